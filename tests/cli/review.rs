//! The review list, and the choice among a student's programs.

use serde_json::{Value, json};

use crate::programs::{c, c_main, double, right};
use crate::support::{Desk, Graded};

const WRONG: &str = "#include <stdio.h>\nint main() { puts(\"0\"); }";

/// The kind and the student of each entry.
fn review(graded: &Graded) -> Value {
    let entries = graded.json["review"].as_array().unwrap().iter();
    entries
        .map(|it| json!([it["kind"], it["student"]]))
        .collect()
}

fn message(graded: &Graded) -> &str {
    graded.json["review"][0]["message"].as_str().unwrap()
}

#[test]
fn a_clean_class_has_nothing_to_review() {
    let desk = double();
    desk.submit("ana/double.c", right())
        .submit("ana/gen.c", WRONG);
    desk.submit("dan/double.c", WRONG)
        .submit("eva/a.c", right());
    assert_eq!(review(&desk.grade("double", &[])), json!([]));
}

#[test]
fn a_choice_that_changes_a_mark_comes_first_with_each_score() {
    let desk = double();
    desk.submit("ana/one.c", right())
        .submit("ana/two.c", WRONG)
        .submit("dan/a.c", right());
    let graded = desk.grade("double", &["--out", "out"]);
    graded.of("ana").scores(0);
    assert_eq!(review(&graded), json!([["choice", "ana"]]));
    let words = "ana/two.c was graded, and scores 0. ana/one.c would score 100.";
    assert!(message(&graded).starts_with(words));
    let printed = desk.run(&["grade", "double", "class"]).stdout;
    assert!(
        printed.starts_with("To review before you give the marks\n  1. ana: ana/two.c"),
        "{printed}"
    );
    let report = std::fs::read_to_string(desk.path("out/report.html")).unwrap();
    assert!(report.find(words).unwrap() < report.find("id=\"grid-1\"").unwrap());
}

#[test]
fn a_program_that_builds_comes_before_a_name_and_a_draft_cannot_break_it() {
    let desk = double();
    desk.submit("ana/double.c", "int main() { broken }")
        .submit("ana/a.c", right());
    desk.submit("dan/a.c", right())
        .submit("dan/old.c", "int scanf(int n) { broken }");
    let graded = desk.grade("double", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("AC");
    assert_eq!(review(&graded), json!([["choice", "ana"]]));
}

#[test]
fn code_that_was_not_tried_is_listed_only_when_points_are_lost() {
    for other in ["double.txt", "double.rar", "bin/double.c", ".double.c"] {
        let desk = double();
        desk.submit("ana/main.c", WRONG)
            .submit("dan/main.c", right());
        for student in ["ana", "dan"] {
            desk.submit(&format!("{student}/{other}"), right());
        }
        let expected = json!([["unused_file", "ana"]]);
        assert_eq!(review(&desk.grade("double", &[])), expected, "{other}");
    }
}

#[test]
fn a_right_program_that_is_passed_over_is_never_lost_in_silence() {
    let desk = double();
    let asserting = right() + "\nvoid f() { assert(1); }";
    desk.submit("ana/test.c", format!("#include <assert.h>\n{asserting}"));
    desk.submit("ana/gen.c", WRONG).submit("dan/a.c", right());
    for version in 1..=5 {
        desk.submit(&format!("dan/v{version}.c"), WRONG);
    }
    desk.submit("ion/a.c", right() + "\nextern int n; int *p = &n;")
        .submit("ion/data.c", "int n;");
    let graded = desk.grade("double", &[]);
    graded.of("ion").is("AC");
    assert_eq!(
        review(&graded),
        json!([["choice", "ana"], ["choice", "dan"]])
    );
    assert!(message(&graded).contains("ana/test.c would score 100"));
}

#[test]
fn a_file_that_a_crashing_program_may_lack_is_listed() {
    if crate::support::needs("python3") {
        let desk = double();
        desk.submit("ana/a.py", "print(__import__('b').twice(int(input())))")
            .submit("ana/b.py", "def twice(n): return 2 * n");
        desk.submit("dan/a.c", right());
        assert_eq!(
            review(&desk.grade("double", &[])),
            json!([["unused_file", "ana"], ["zero", null]])
        );
    }
}

#[test]
fn a_stray_project_takes_in_nobody_on_the_roster() {
    let desk = double();
    desk.write("list.csv", "Ana Pop\nDan Voicu\n");
    desk.submit("w/main.c", WRONG).submit("w/w.cbp", "");
    desk.submit("w/Ana Pop.c", right())
        .submit("w/Dan Voicu.c", right());
    let graded = desk.grade("double", &["--roster", "list.csv"]);
    graded.of("Ana Pop").is("AC");
    graded.of("Dan Voicu").is("AC");
}

#[test]
fn an_unmatched_name_and_a_file_in_no_language_are_asked_about() {
    let desk = double();
    desk.write("list.csv", "Ana Pop\nDan Voicu\n");
    desk.submit("Ana Popp.c", right())
        .submit("voicu_dan.txt", right());
    let graded = desk.grade("double", &["--roster", "list.csv"]);
    assert_eq!(
        review(&graded),
        json!([["owner", "Ana Popp"], ["unused_file", "Dan Voicu"]])
    );
}

#[test]
fn points_lost_to_an_assumed_limit_are_listed_until_it_is_given() {
    let desk = Desk::new();
    desk.write("p/1.in", "21").write("p/1.ok", "42");
    desk.submit("ana.c", c_main("", "for (volatile int i;;) i++;"));
    let graded = desk.grade("p", &[]);
    assert_eq!(
        review(&graded),
        json!([["assumed_limit", "ana"], ["zero", null]])
    );
    assert!(message(&graded).contains("--time-limit"));
    assert_eq!(
        review(&desk.grade("p", &["--time-limit", "0.05"])),
        json!([["zero", null]])
    );
}

#[test]
#[cfg(unix)]
fn points_lost_within_a_quarter_of_the_limit_are_listed() {
    let desk = double();
    desk.submit("ana.c", c("", "spin(330);"))
        .submit("dan.c", c("", "spin(450);"));
    let graded = desk.grade("double", &["--time-limit", "0.3"]);
    assert_eq!(
        review(&graded),
        json!([["near_limit", "ana"], ["zero", null]])
    );
}

#[test]
fn a_test_that_the_whole_class_fails_alike_is_listed() {
    let desk = Desk::new();
    desk.write("p/1.in", "1")
        .write("p/1.ok", "2")
        .write("p/2.in", "2")
        .write("p/2.ok", "5");
    for name in ["ana", "dan", "eva"] {
        desk.submit(&format!("{name}.c"), right());
    }
    let graded = desk.grade("p", &[]);
    assert_eq!(review(&graded), json!([["whole_class", null]]));
    assert!(message(&graded).contains("No program passes test 2"));
}
