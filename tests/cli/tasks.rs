//! Tasks that ask for a function, or for the answers alone.

use crate::support::{Desk, Mark, needs};

const TESTS: &[(&str, &str)] = &[("1", "2"), ("21", "42")];
const GRADER: &str = "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n;\n\
    scanf(\"%d\", &n); // the secret line\nprintf(\"%d\\n\", twice(n)); /* also secret */ }\n";

#[test]
fn a_function_is_built_with_the_grader_of_its_language() {
    let languages = [
        (
            "gcc",
            "grader.c",
            GRADER,
            "#include \"twice.h\"\nint twice(int n) { return 2 * n; }",
        ),
        (
            "g++",
            "grader.cpp",
            "#include <cstdio>\n#include \"mine.cpp\"\nint main() { int n; scanf(\"%d\", &n); show(n); }",
            "void show(int n) { printf(\"%d\", 2 * n); }",
        ),
        (
            "fpc",
            "grader.pas",
            "uses twice; var n: longint; begin readln(n); writeln(f(n)) end.",
            "unit twice; interface function f(n: longint): longint; implementation function f(n: longint): longint; begin f := 2 * n end; end.",
        ),
        (
            "python3",
            "grader.py",
            "import twice\nprint(twice.f(int(input())))",
            "def f(n):\n    return 2 * n",
        ),
        (
            "javac",
            "Grader.java",
            "public class Grader { public static void main(String[] a) { System.out.println(Twice.f(new java.util.Scanner(System.in).nextInt())); } }",
            "public class Twice { static int f(int n) { return 2 * n; } }",
        ),
    ];
    let (desk, mut names) = (Desk::new(), Vec::new());
    for (tool, name, grader, function) in languages.into_iter().filter(|it| needs(it.0)) {
        desk.write(&format!("twice/{name}"), grader).submit(
            &format!("{tool}.{}", name.split('.').nth(1).unwrap()),
            function,
        );
        names.push(name);
    }
    desk.problem("twice", &format!("grader = {names:?}"), TESTS)
        .write("twice/twice.h", "int twice(int);");
    desk.write(
        "twice/mine.cpp",
        "the jury's own, which is no part of the grader",
    );
    let graded = desk.grade("twice", &[]);
    graded.results().for_each(|it| _ = it.is("AC"));
    assert_eq!(graded.results().count(), names.len());
}

#[test]
#[cfg(unix)]
fn a_students_mistakes_are_explained_and_the_grader_stays_hidden() {
    let desk = Desk::new();
    let right = "int twice(int n) { return 2 * n; }";
    desk.problem("twice", "grader = 'grader.c'\nsolution = 'jury.c'", TESTS)
        .write("twice/jury.c", right);
    desk.write("twice/grader.c", GRADER)
        .write("twice/twice.h", "int twice(int);");
    std::fs::remove_file(desk.path("twice/tests/2.ok")).unwrap();
    desk.submit("both/twice.c", right).submit(
        "both/main.c",
        "int twice(int);\nint main() { return twice(1); }",
    );
    desk.submit("main/a.c", "int main() {}")
        .submit("name/a.c", "int twise(int n) { return n; }");
    desk.submit("python/a.py", "def twice(n): return 2 * n")
        .submit("include/a.c", "#include \"grader.c\"\n#include \"main.c\"");
    desk.submit("reader/a.c", "#include <dirent.h>\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n\
        int twice(int n) { char p[999] = \"\"; extern char *program_invocation_name; strcpy(p, program_invocation_name); *strrchr(p, '/') = 0;\n\
        DIR *d = opendir(p); struct dirent *e; int seen = 0; while (d && (e = readdir(d))) seen += e->d_name[0] == 'g';\n\
        return d && !seen ? 2 * n : 0; }");
    let graded = desk.grade("twice", &[]);
    graded.of("both").is("AC");
    graded.of("reader").is("AC");
    graded.of("main").is("CE").says("asks only for a function");
    graded.of("name").is("CE").hints("not in your file");
    graded
        .of("python")
        .is("CE")
        .says("one of these languages: C");
    graded.of("include").is("CE");
    assert!(
        !graded.outcome.stdout.contains("secret"),
        "{}",
        graded.outcome.stdout
    );
}

#[test]
fn a_python_traceback_quotes_no_line_of_the_grader() {
    let desk = Desk::new();
    desk.problem("twice", "grader = 'grader.py'", TESTS).write(
        "twice/grader.py",
        "import twice\nprint(twice.f(int(input())))  # secret",
    );
    desk.submit("ana.py", "def f(n):\n    return n // 0")
        .submit("dan.py", "print(2 * int(input()))");
    let graded = desk.grade("twice", &[]);
    graded.of("dan").hints("asks only for a function");
    assert!(
        graded.outcome.stdout.contains("ZeroDivisionError")
            && !graded.outcome.stdout.contains("secret")
    );
}

#[test]
fn answer_files_are_matched_by_name_or_number() {
    let desk = Desk::new();
    desk.problem("twice", "kind = 'output-only'", TESTS);
    desk.submit("ana/1.out", "2")
        .submit("ana/2.out", "\u{feff}42\r\n")
        .submit("ana/solve.py", "print(1)");
    desk.submit("dan/output_001.txt", "2")
        .submit("dan/twice2.OUT", "42")
        .submit("eva/1.out", "2")
        .submit("ion/a.c", "int main() {}");
    desk.submit("two/1.out", "2")
        .submit("two/old/1.out", "3")
        .submit("zoe/1.out", "2")
        .submit("zoe/2.out", "41");
    let graded = desk.grade("twice", &[]).did(0, 0);
    graded.of("ana").scores(100);
    graded.of("dan").scores(100);
    graded.of("eva").is("NO").says("call its file 2.out");
    graded.of("ion").is("NS").says("takes no program");
    graded.of("two").is("JE").says("two answers");
    graded.of("zoe").is("WA");
    assert_eq!(graded.json["copies"], serde_json::json!([]));
    for alone in [&["class/ana"][..], &["class/ana/1.out", "class/ana/2.out"]] {
        desk.run(&[&["grade", "twice", "--format", "json"], alone].concat())
            .graded()
            .of("ana")
            .scores(100);
    }
}

#[test]
fn a_contest_gives_the_inputs_and_takes_a_zip_of_answers() {
    let desk = Desk::new();
    desk.problem("double", "kind = 'output-only'", TESTS).write(
        "contest.toml",
        "problems = ['double', 'nim']\njoin_code = 'stones'",
    );
    let server = crate::serve::Server::start(&desk);
    let ana = server.student("Ana");
    let inputs = zip::ZipArchive::new(std::io::Cursor::new(
        ana.get("/problems/double/inputs.zip").is(200).bytes,
    ))
    .unwrap();
    assert_eq!(inputs.len(), 2);
    ana.get("/problems/nim/inputs.zip").is(404);
    ana.upload("a.c", b"int main() {}")
        .is(400)
        .has("takes no program");
    ana.upload(
        "answers.zip",
        &crate::open::zip(&[("x/1.out", "2"), ("x/2.out", "42")]),
    )
    .is(303);
    assert_eq!(ana.result(1)["score"], 100);

    let with_others = crate::open::zip(&[
        ("1.out", "2"),
        ("output_002.txt", "42"),
        ("sol1.cpp", "int main() {}"),
        ("sol2.out", "\x7fELF"),
        ("input_001.txt", "1"),
        ("2.in", "21"),
        ("__MACOSX/1.out", "?"),
    ]);
    ana.upload("answers.zip", &with_others).is(303);
    assert_eq!(ana.result(2)["score"], 100);
    desk.submit("ana.zip", with_others);
    desk.grade("double", &[]).of("ana").scores(100);
}

/// A zip of right answers, whose table of contents gives `1.out` so many bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = crate::open::zip(&[("1.out", "2"), ("2.out", "42")]);
    let entry = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    zip[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_contest_holds_a_zip_of_answers_to_its_limits() {
    let desk = Desk::new();
    desk.problem("double", "kind = 'output-only'", TESTS);
    desk.write(
        "contest.toml",
        "problems = ['double']\njoin_code = 'stones'",
    );
    let server = crate::serve::Server::start(&desk);
    let ana = server.student("Ana");
    let only_a_program = crate::open::zip(&[("sol1.cpp", "int main() {}")]);
    for (name, content, cause) in [
        ("a.zip", &claiming((64 << 20) + 1)[..], "64 MB"),
        ("a.zip", &claiming(257 << 20), "256 MB"),
        ("a.zip", &claiming(1)[..50], "damaged"),
        ("a.zip", &only_a_program, "holds no answer"),
        ("1.rar", b"Rar!", "holds no answer"),
        (&format!("{}.zip", "a".repeat(99)), &claiming(1), "too long"),
    ] {
        ana.upload(name, content).is(400).has(cause);
    }
    let padded = |size: usize| format!("2{}", " ".repeat(size - 1)).into_bytes();
    ana.upload("1.out", &padded((1 << 20) + 1))
        .is(413)
        .has("1 MB");
    ana.upload("1.out", &padded(1 << 20))
        .leads_to("/submissions/1");
    assert_eq!(ana.result(1)["tests"][0]["verdict"], "AC");

    ana.upload("a.zip", &claiming(0)).is(303);
    Mark(&ana.result(2)).scores(0).says("damaged");
}
