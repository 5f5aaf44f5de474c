//! Each command, its JSON, and the exit codes.

use std::fs;

use crate::programs::{c, double, right};
use crate::support::{CLASS, Desk, Outcome, needs, repo};

#[test]
fn problems_lists_the_built_ins() {
    let desk = Desk::new();
    desk.run(&["problems"])
        .exits(0)
        .prints("gramada")
        .prints("The Heap");
    let json = desk.run(&["problems", "--format", "json"]).exits(0).json();
    let problems = json["problems"].as_array().unwrap();
    assert!(problems.iter().any(|problem| problem["name"] == "gramada"));
}

#[test]
fn show_prints_the_statement_and_the_limits() {
    let desk = Desk::new();
    let shown = desk.run(&["show", "gramada"]).exits(0);
    shown
        .prints("The Heap")
        .prints("gramada.in")
        .prints("0.1 s")
        .prints("16 M");
    let romanian = desk
        .run(&["show", "gramada", "--lang", "ro"])
        .exits(0)
        .prints("Grămada");
    assert!(!romanian.stdout.contains("The Heap"));
    let json = desk
        .run(&["show", "gramada", "--format", "json"])
        .exits(0)
        .json()
        .to_string();
    for part in [r#""name":"gramada""#, r#""time_ms":100"#, r#""statement":"#] {
        assert!(json.contains(part), "no {part} in {json}");
    }
}

#[test]
fn tests_writes_every_input_and_answer() {
    let desk = Desk::new();
    desk.run(&["tests", "gramada", "--out", "a/b"]).exits(0);
    let read = |name: &str| fs::read_to_string(desk.path(name)).unwrap();
    assert_eq!([read("a/b/03.in"), read("a/b/03.ok")], ["17\n", "4\n"]);
    assert_eq!(desk.path("a/b").read_dir().unwrap().count(), 2 * 42);

    let json = desk
        .run(&["tests", "gramada", "--out", "again", "--format", "json"])
        .exits(0)
        .json();
    assert!(json.is_object());
    for file in desk.path("a/b").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_eq!(read(&format!("a/b/{name}")), read(&format!("again/{name}")));
    }
}

#[test]
#[cfg(unix)]
fn doctor_reports_compilers_and_protections() {
    let desk = Desk::new();
    let path = desk.path_with(&["gcc", "as", "ld", "ld.gold"]);
    let doctor = |arguments: &[&str]| Outcome::of(desk.command(arguments).env("PATH", &path));
    doctor(&["doctor"])
        .exits(0)
        .prints("gcc")
        .prints("fp-compiler")
        .prints("Landlock")
        .prints("seccomp");
    let json = doctor(&["doctor", "--format", "json"]).exits(0).json();
    assert_eq!(json["protections"]["complete"], true);
    assert!(json.to_string().contains("fp-compiler"), "{json}");
}

#[test]
fn bash_completes_commands_and_flags() {
    if !needs("bash") {
        return;
    }
    let desk = Desk::new();
    let script = desk.run(&["completions", "bash"]).exits(0).stdout;
    desk.write("script", script);
    let complete = r#"source ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                      _cairn cairn "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}""#;
    for (typed, offered) in [("cairn doc", "doctor"), ("cairn grade --ros", "--roster")] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", complete, "bash"]).args(typed.split(' '));
        let outcome = Outcome::of(bash.current_dir(desk.path(""))).exits(0);
        assert_eq!(outcome.stdout.trim(), offered);
    }
}

#[test]
fn the_manual_has_a_page_for_a_command() {
    let desk = Desk::new();
    desk.run(&["manual", "man/man1"]).exits(0);
    let read = |name| fs::read_to_string(desk.path("man/man1").join(name)).unwrap();
    assert!(read("cairn.1").contains(r"cairn\-grade(1)"));
    assert!(read("cairn-grade.1").contains(r"\-\-roster"));
    desk.run(&["manual", "man/man1/cairn.1"])
        .exits(2)
        .complains("cannot write in");
}

#[test]
fn the_json_of_grade_has_the_promised_fields() {
    // It works for several ticks of the coarsest clock.
    let source = c("", "n++; spin(50);");
    let graded = double()
        .submit("ana.c", source)
        .grade("double", &["--time-limit", "5"]);
    assert_eq!(graded.json["format_version"], 1);
    assert_eq!(graded.json["skipped"], serde_json::json!([]));
    assert_eq!(graded.json["protections"]["complete"], cfg!(unix));
    let mark = graded.of("ana").is("WA").scores(0);
    let texts = ["problem", "source", "language"].map(|field| mark.text(field));
    assert_eq!(texts, ["double", "ana.c", "c"]);
    assert_eq!(mark.0.get("student_id"), Some(&serde_json::Value::Null));
    assert_eq!(mark.0["max_score"], 100);
    assert_eq!(mark.0["smallest_failure"]["output"], "44\n");
    assert_eq!(mark.tests()[0]["name"], "1");
    for field in ["cpu_ms", "wall_ms", "memory_kib"] {
        mark.holds(mark.peak(field) > 0.0, field);
    }
}

#[test]
fn only_check_turns_a_verdict_into_an_exit_code() {
    let desk = double();
    desk.submit("right.c", right())
        .submit("wrong.c", c("", "n++;"));
    desk.run(&["grade", "double", CLASS]).exits(0).prints("WA");
    desk.run(&["grade", "double", CLASS, "--check"])
        .exits(1)
        .prints("WA");
    desk.run(&["grade", "double", "class/right.c", "--check"])
        .exits(0)
        .prints("AC");
}

#[test]
fn something_not_judged_outranks_a_failed_check() {
    let desk = double();
    desk.submit("wrong.c", c("", "n++;"))
        .submit("ana.pas", "begin end.");
    desk.write(
        "config/cairn/config.toml",
        "[language.pascal]\ntool = ['no-such-compiler']",
    );
    desk.run(&["grade", "double", CLASS, "--check"])
        .exits(3)
        .prints("no-such-compiler");
}

#[test]
fn a_bad_call_exits_with_2_and_names_the_cause() {
    let desk = double();
    desk.submit("ana.c", right())
        .write("notes.txt", "")
        .write("bad/problem.toml", "format_version = 1\nnmae = 'x'");
    fs::create_dir(desk.path("nobody")).unwrap();
    for (call, cause) in [
        ("", "Usage"),
        ("grdae", "grade"),
        ("grade", "PROBLEM"),
        ("grade double", "PATH"),
        ("grade gramda class", "did you mean `gramada`"),
        ("grade double absent.c", "absent.c"),
        ("grade double nobody", "nobody"),
        ("grade double notes.txt", "notes.txt"),
        ("grade bad class", "nmae"),
        ("grade double class --jobs 0", "--jobs"),
        ("grade double class --time-limit 0", "--time-limit"),
        ("grade double class --time-limit NaN", "--time-limit"),
        ("grade double class --time-limit 1e30", "--time-limit"),
        ("grade double class --memory-limit=-1", "--memory-limit"),
        ("grade double class --stack-limit lots", "--stack-limit"),
        ("grade double class --stdio --files x", "--stdio"),
        ("grade double class --files ../x", "../x"),
        ("grade double class --format yaml", "json"),
        ("show nothing", "nothing"),
        ("show gramada --lang xx", "--lang"),
        ("tests gramada", "--out"),
        ("tests gramada --out notes.txt", "notes.txt"),
    ] {
        let outcome = desk.run(&call.split_whitespace().collect::<Vec<_>>());
        let is_refused = outcome.code == Some(2) && outcome.stdout.is_empty();
        assert!(
            is_refused && outcome.stderr.contains(cause),
            "cairn {call}: {outcome:#?}"
        );
    }
}

#[test]
fn a_built_in_name_beats_a_folder_of_that_name() {
    let desk = Desk::new();
    let source = fs::read(repo("problems/gramada/solutions/accepted.cpp")).unwrap();
    desk.write("gramada/ana.cpp", source);
    let graded = desk
        .run(&["grade", "gramada", "gramada", "--format", "json"])
        .exits(0)
        .graded();
    assert_eq!(graded.of("ana").is("AC").tests().len(), 42);
}
