//! Packages as teachers write them, mistakes included.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::model::{Aggregation, Io, MIB, Ruling};

const HEAD: &str = "format_version = 1\nname = \"sum\"\n";
const GROUP: &str = "[[group]]\npoints = 100\ntests = [{ input = \"1 2\", answer = \"3\" }]\n";

fn package(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn load(manifest: &str) -> Result<Problem> {
    open(package(&[(FILE_NAME, manifest), ("lone.in", "1")]).path())
}

fn names(problem: &Problem) -> Vec<&str> {
    problem.tests.iter().map(|test| &*test.name).collect()
}

#[test]
fn a_builtin_is_found_in_any_case_and_a_slip_is_corrected() {
    assert_eq!(open(Path::new("GraMada")).unwrap().name, "gramada");
    for slip in ["gramda", "Grămadă", "gramada.cpp"] {
        let error = open(Path::new(slip)).unwrap_err().to_string();
        assert!(error.ends_with("did you mean `gramada`?"), "{error}");
    }
    let error = open(package(&[]).path()).unwrap_err().to_string();
    assert!(error.contains("has no problem.toml"), "{error}");
}

#[test]
fn a_builtin_reads_the_same_from_disk() {
    for embedded in builtins().unwrap() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("problems")
            .join(&embedded.name);
        let on_disk = open(&folder.join(FILE_NAME)).unwrap();
        assert_eq!(on_disk.folder, dunce::canonicalize(folder).ok());
        assert_eq!(
            (on_disk.groups, on_disk.limits),
            (embedded.groups, embedded.limits)
        );
        assert_eq!(on_disk.statement, Some(embedded.statement.unwrap()));
    }
}

#[test]
fn what_is_left_out_has_a_default() {
    let problem = load(&format!("\u{feff}{HEAD}{GROUP}").replace('\n', "\r\n")).unwrap();
    let limits = problem.limits;
    assert_eq!(limits.time, Duration::from_secs(1));
    assert_eq!(
        [limits.memory, limits.stack, limits.output],
        [256 * MIB, 256 * MIB, 64 * MIB]
    );
    assert_eq!((&*problem.title.ro, problem.io), ("sum", Io::Standard));
    let problem = load(&format!(
        "{HEAD}title.ro = 'Sumă'\nlimits.memory = 8\n{GROUP}"
    ))
    .unwrap();
    assert_eq!(
        (&*problem.title.en, problem.limits.stack),
        ("Sumă", 8 * MIB)
    );
}

#[test]
fn groups_nest() {
    let inner = GROUP
        .replace("[[group]]", "[[group.group]]")
        .replace("100", "0.1");
    let root = load(&format!("{HEAD}{GROUP}[[group]]\n{}", inner.repeat(3)))
        .unwrap()
        .groups;
    let outer = &root.children[1];
    assert_eq!(
        (root.points, outer.points, &outer.tests),
        (100.3, 0.3, &(1..4))
    );
    assert_eq!(outer.aggregation, Aggregation::Sum);
    let last = &outer.children[2];
    assert_eq!((&*last.name, last.aggregation), ("2.3", Aggregation::Min));
}

#[test]
fn tests_keep_the_order_that_stored_contests_know() {
    let names = ["a1", "a-1", "B2", "b10", "ă1", "1", "2"];
    assert!(names.map(manifest::plans::test_order).is_sorted());
}

#[test]
fn stored_tests_are_ordered_paired_cleaned_and_checked() {
    let manifest = format!("{HEAD}[[group]]\npoints = 9\ntests = [{{ file = 'tests\\*.in' }}]\n");
    let folder = package(&[
        ("Problem.TOML", &manifest),
        ("Tests/10-s.in", "\u{feff}1 2\r\n"),
        ("Tests/10-S.OK", "3\r\n"),
        ("Tests/2-s.IN", "2 2"),
        ("Tests/2-s.ok", "4"),
        ("Tests/._2-s.in", ""),
    ]);
    let suite = crate::judge::fixtures::suite(open(folder.path()).unwrap(), folder.path()).unwrap();
    assert_eq!(names(&suite.problem), ["2-s", "10-s"]);
    assert_eq!(suite.summary().unwrap().tests[1].input.text, "1 2\n");
    let rule = |test: &Test| {
        crate::problem::compare::tokens(test.answer.open().unwrap(), &b"3"[..]).unwrap()
    };
    assert_ne!(rule(&suite.tests[0]), Ruling::Right);
    assert_eq!(rule(&suite.tests[1]), Ruling::Right);
}

#[test]
fn a_program_brings_the_headers_that_it_includes_and_nothing_else() {
    let manifest = format!("{HEAD}solution = 'src/solve.cpp'\ngenerator = 'gen/'\n{GROUP}");
    let folder = package(&[
        (FILE_NAME, &manifest),
        (
            "src/solve.cpp",
            "\u{feff}# include \"lib/a.h\"\r\n#include \"stdio.h\"\n#include \"../up.h\"",
        ),
        ("src/lib/a.h", "#include \"../testlib.h\"\n#include \"a.h\""),
        ("src/TestLib.h", ""),
        ("src/other.cpp", ""),
        ("up.h", ""),
        ("gen/helper.py", ""),
        ("gen/main.py", ""),
        ("gen/.DS_Store", ""),
    ]);
    let files = |manifest: String| {
        fs::write(folder.path().join(FILE_NAME), manifest).unwrap();
        let Some(Program::Source(code)) = open(folder.path()).unwrap().solution else {
            panic!("no solution");
        };
        code.files
            .iter()
            .map(|file| file.name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        files(manifest.clone()),
        ["solve.cpp", "lib/a.h", "testlib.h"]
    );
    assert_eq!(
        files(manifest.replace("src/solve.cpp", "gen")),
        ["main.py", "helper.py"]
    );
}

#[test]
fn an_olympiad_checker_is_told_each_test_s_number_and_points() {
    let manifest = format!(
        "{HEAD}checker = {{ program = 'c.cpp', protocol = 'olympiad', arguments = ['{{number}}', '{{points}}'] }}\n\
         {}[[group]]\npoints = 10\nscoring = 'sum'\ntests = [{{ file = '*.in' }}]",
        GROUP.replace("100", "0")
    );
    let tests = [
        "0-pro3.in",
        "0-pro3.out",
        "pro3.7.in",
        "pro3.7.ans",
        "c.cpp",
    ]
    .map(|name| (name, ""));
    let folder = package(&[&tests[..], &[(FILE_NAME, &manifest)]].concat());
    let call = |test: &TestPlan| match &test.checker {
        Checker::Program(program) => {
            format!("{} of {}", program.arguments.join(" "), program.full_points)
        }
        other => panic!("{other:?}"),
    };
    let calls: Vec<_> = open(folder.path())
        .unwrap()
        .tests
        .iter()
        .map(call)
        .collect();
    assert_eq!(calls, ["1 5 of 5", "7 5 of 5", "0 5 of 5"]);
}

#[test]
fn requirements_carry_over() {
    let manifest = format!("{HEAD}{GROUP}{GROUP}requires = ['1']\n{GROUP}requires = ['2']");
    assert_eq!(
        load(&manifest).unwrap().groups.children[2].requires,
        [0..1, 1..2]
    );
}

#[test]
fn no_two_tests_share_a_name() {
    let manifest = format!("{HEAD}{GROUP}[[group]]\npoints = 9\ntests = [{{ file = '01.in' }}]\n");
    let folder = package(&[(FILE_NAME, &manifest), ("01.in", ""), ("01.ok", "")]);
    assert_eq!(names(&open(folder.path()).unwrap()), ["01", "02-01"]);
}

#[test]
fn a_mistake_gets_its_file_line_key_and_remedy() {
    let refuses = |manifest: String, expected: &str| {
        let error = format!("{:#}", load(&manifest).unwrap_err());
        assert!(error.contains(&format!("{FILE_NAME}{expected}")), "{error}");
    };
    refuses(String::new(), ": `format_version` is missing; add");
    refuses(
        "format_version = 2\nnovelty = 1".into(),
        ", line 1: `format_version`: this cairn reads version 1, not 2",
    );
    let error = open(package(&[(FILE_NAME, HEAD)]).path()).unwrap_err();
    assert!(format!("{error:#}").contains("problem.toml: there are no tests; add"));
    let error = load(HEAD).unwrap_err();
    assert!(error.to_string().contains("lone.in has no answer"));
    refuses(
        format!("{HEAD}{}", GROUP.replace("100", "0")),
        ", line 3: `group`: no group is worth",
    );
    refuses(
        format!("{HEAD}[group]"),
        ", line 3: `group`: write [[group]]",
    );
    refuses(
        format!("{HEAD}{GROUP}[[group]]\ntests = [{{ input = '', answer = '' }}]"),
        ", line 6: `group`: `points` is missing",
    );

    refuses(
        format!("{HEAD}{GROUP}{GROUP}requires = ['2']"),
        ", line 9: `group.requires`: no group before this one is `2`; move it up, or choose from: 1",
    );

    for (line, expected) in [
        ("titel = 'x'", "`titel`: unknown key; did you mean `title`?"),
        ("title = Sum", "cannot read `title = Sum`"),
        ("limits.time = '1s'", "`limits.time`: give a number"),
        ("limits.time = nan", "`limits.time`: give seconds"),
        ("limits.memory = -1", "`limits.memory`: give MiB"),
        ("files = '../x'", "`files`: give a plain name"),
        (
            "checker = 'check.cpp'",
            "`checker`: write \"tokens\", \"lines\"",
        ),
        (
            "checker.tolerance = -1",
            "`checker.tolerance`: give a tolerance",
        ),
        (
            "checker.program = 'lone.in'",
            "`checker`: `protocol` is missing",
        ),
        (
            "checker = { program = 'lone.in', protocol = 'x' }",
            "`checker.protocol`: write \"testlib\" or",
        ),
        (
            "checker = { program = 'lone.in', protocol = 'cms', full_points = 5 }",
            "`checker.full_points`: a CMS checker",
        ),
        (
            "checker = { program = 'lone.in', protocol = 'cms', arguments = ['{test}'] }",
            "`checker.arguments`: between braces",
        ),
        (
            "interactor = { program = 'lone.in', protocol = 'cms' }",
            "`interactor.protocol`: write",
        ),
        (
            "files = 'x'\ninteractor = 'x'",
            "`files`: a program talks to an interactor",
        ),
        (
            "checker = 'lines'\ninteractor = { program = 'lone.in', protocol = 'icpc' }",
            "`checker`: the interactor gives the verdict",
        ),
        ("solution = 'solve.cpp'", "`solution`: there is no file"),
        ("solution = '.'", "`solution`: name a source file"),
        ("stress.generate = '5'", "`stress.generate`: write {size}"),
        ("stress.generate = '{size}'", "`stress`: name a `generator`"),
        (
            "stress = { generate = '{size}', max = 0 }",
            "`stress.max`: `max` is 0",
        ),
        (
            "solution = 'builtin:gramada/check'",
            "`solution`: `builtin:gramada/check` cannot go here",
        ),
        (
            "sample = [{ file = 'a.cpp' }]",
            "`sample.file`: there is no file",
        ),
        (
            "sample = [{ file = 'lone.in', verdict = 'OK' }]",
            "`sample.verdict`: choose from",
        ),
    ] {
        refuses(
            format!("{HEAD}{line}\n{GROUP}"),
            &format!(", line 3: {expected}"),
        );
    }
    for (test, expected) in [
        ("'1 2'", "`: give a table"),
        ("{ input = '1' }", "`: a test has no answer"),
        (
            "{ input = '1', file = 'lone.in' }",
            "`: give a test just one",
        ),
        ("{ generate = 'x' }", ".generate`: name a `generator`"),
        (
            "{ file = 'lone.in' }",
            ".file`: a test has no answer; add the file",
        ),
        ("{ file = 'x*.in' }", ".file`: no file matches"),
        ("{ file = '../lone.in' }", ".file`: copy the file into"),
    ] {
        let manifest = format!("{HEAD}[[group]]\npoints = 1\ntests = [\n{test}]");
        refuses(manifest, &format!(", line 6: `group.tests{expected}"));
    }
}

#[test]
fn a_bad_test_stops_the_preparation() {
    for (test, expected) in [
        ("input = '1', answer = '0'", "the validator refused it"),
        ("input = '17', answer = '1'", "the test's answer is wrong"),
    ] {
        let programs = "validator = 'builtin:gramada/validate'\nchecker = 'builtin:gramada/check'";
        let problem = load(&format!(
            "{HEAD}{programs}\n[[group]]\npoints = 1\ntests = [{{ {test} }}]"
        ));
        let error =
            crate::judge::fixtures::suite(problem.unwrap(), Path::new("unused")).unwrap_err();
        assert!(
            format!("{error:#}").contains(&format!("line 7: test 01: {expected}")),
            "{error:#}"
        );
    }
}
