use super::program;
use crate::model::Cause;

fn no_file(created: &[&str], printed: bool) -> Cause {
    let created = created.iter().map(|name| name.to_string()).collect();
    Cause::NoFile { created, printed }
}

#[test]
fn a_wrong_input_name_is_quoted_and_explains_the_crash() {
    for (name, phrase) in [
        (
            "Gramada.in",
            "`Gramada.in`, but the name must be `gramada.in`. On Linux",
        ),
        (
            "gramada.txt",
            "`gramada.txt`, but the name must be exactly `gramada.in`",
        ),
        ("gramada.in ", "`gramada.in `"),
        (
            r"C:\\My Files\\gramada.in",
            r"`C:\My Files\gramada.in`, a path",
        ),
    ] {
        let source =
            format!(r#"f = fopen("{name}", "r"); g = fopen("gramada.out", "w"); scanf("%d");"#);
        program("c", &source)
            .fails(Cause::BadAccess)
            .hears(&[phrase]);
    }
    let pascal = program("pascal", r"assign(f,'D:\gramada.in'); readln(f,n)");
    pascal.fails(Cause::ExitCode(2)).hears(&[r"D:\gramada.in"]);
}

#[test]
fn a_name_that_may_be_right_is_left_alone() {
    for (language, source) in [
        ("cpp", r#"freopen("./gramada.in", "r", stdin); cin >> n;"#),
        ("cpp", r#"freopen(TASK ".in", "r", stdin); cin >> n;"#),
        (
            "cpp",
            r#"ifstream cin("gramada.in"); // ifstream cin("test.txt");"#,
        ),
        (
            "cpp",
            "#ifdef HOME\nifstream f(\"a.txt\");\n#else\nifstream f(name);\n#endif",
        ),
        ("python", "sys.stdin = open(f'{task}.in')"),
        ("go", r#"os.Open("test.txt")"#),
    ] {
        program(language, source).answers("1").hears(&[]);
    }
}

#[test]
fn a_wrong_output_name_is_the_nearest_file_created() {
    let source = r#"ifstream f("gramada.in"); ofstream g("gramezi.out"), d("log.txt");"#;
    let cause = no_file(&["log.txt", "gramezi.out"], true);
    program("cpp", source)
        .fails(cause)
        .hears(&["`gramezi.out`"]);
    let source = r#"ifstream f("gramada.in"); ofstream g("/home/ana/gramada.out");"#;
    program("cpp", source)
        .fails(no_file(&[], false))
        .hears(&["a path"]);
}

#[test]
fn a_program_that_passes_a_test_writes_the_right_file() {
    let source = r#"ofstream g(name), log("debug.out");"#;
    program("cpp", source).passes(1).answers("1").hears(&[]);
}

#[test]
fn the_screen_and_the_keyboard() {
    let printed = |source| program("cpp", source).fails(no_file(&[], true));
    printed("cin >> n;\ncout << n;").hears(&[
        "Line 2: The program prints",
        "Line 1: The program reads from the keyboard",
    ]);
    printed(r#"ifstream cin("gramada.in"); cout << n;"#).hears(&["screen"]);
    printed("//freopen(\"gramada.in\",\"r\",stdin);\ncin >> n;").hears(&["commented out"]);
    printed("// reads gramada.in\ncout << 1;").hears(&["screen"]);
    program("cpp", "")
        .fails(no_file(&[], false))
        .hears(&["without creating"]);
}

#[test]
fn an_output_that_is_opened_for_reading() {
    let opens = |language, line| {
        let source = format!("f = open(\"gramada.in\");\n{line}");
        program(language, &source).fails(no_file(&[], false))
    };
    opens("c", r#"g = fopen("gramada.out", "r");"#)
        .hears(&["Line 2: `\"r\"` opens gramada.out for reading"]);
    opens("cpp", r#"ifstream g("gramada.out");"#).hears(&["use `ofstream`"]);
    opens("python", "g = open('gramada.out')").hears(&["Line 2: `open(…)` opens"]);
}

#[test]
fn files_where_none_are_wanted() {
    let standard = |source| program("cpp", source).with_standard_io();
    standard(r#"ifstream f("a.in");"#)
        .answers("0")
        .hears(&["uses no files"]);
    standard(r#"ifstream f("a.in");"#)
        .passes(1)
        .answers("0")
        .hears(&[]);
    for source in [
        "#ifndef ONLINE_JUDGE\nfreopen(\"a.out\",\"w\",stdout);\n#endif",
        "#ifdef LOCAL\nfreopen(\"a.in\",\"r\",stdin);\n#endif",
        "if (fopen(\"a.in\", \"r\"))\nfreopen(\"a.in\", \"r\", stdin);",
        "cout << \"a.txt\";",
    ] {
        standard(source).answers("").hears(&[]);
    }
    for source in ["open('a.in')", "open(name)"] {
        let crashed =
            program("python", source).fails_with(Cause::ExitCode(1), "", "FileNotFoundError");
        crashed.clone().interactive().hears(&["uses no files"]);
        crashed.with_standard_io().hears(&["uses no files"]);
    }
    let pascal = program("pascal", "reset(f)").interactive();
    pascal.fails(Cause::ExitCode(2)).hears(&["uses no files"]);
}

#[test]
fn output_that_is_never_closed() {
    let empty = |language, source| program(language, source).answers("");
    empty("pascal", "Rewrite(G); close(f)").hears(&["`close(g)`"]);
    empty("pascal", "rewrite(g); Close( G )").hears(&["leaves it empty"]);
    empty("pascal", "rewrite(output)").hears(&["leaves it empty"]);
    empty("java", "new PrintWriter(f); // out.close();").hears(&["`close()`"]);
    empty("java", "try (var w = new PrintWriter(f)) {}").hears(&["leaves it empty"]);
    empty("rust", "BufWriter::new(f); exit(0);").hears(&["`flush()`"]);
    empty("cpp", "").passes(1).hears(&[]);
}
