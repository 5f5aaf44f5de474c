//! `cairn export`, whose packages cairn reads back.

use std::fs;

use crate::support::{Desk, needs};

#[test]
#[cfg(unix)]
fn gramada_keeps_its_marks_on_standard_input_and_output() {
    let desk = Desk::new();
    let export = ["export", "gramada", "--out", "heap"];
    desk.run(&export).exits(0).complains("stack limit");
    desk.run(&export).exits(2).complains("is not empty");
    desk.run(&["show", "heap"])
        .exits(0)
        .prints("read standard input");
    if !needs("g++") {
        return;
    }
    for (student, path) in [
        ("ana", "accepted/accepted.cpp"),
        ("dan", "partially_accepted/smallest_move.cpp"),
        ("eva", "wrong_answer/twice_is_safe.cpp"),
    ] {
        let source = fs::read(desk.path("heap/submissions").join(path)).unwrap();
        desk.submit(&format!("{student}.cpp"), source);
    }
    let graded = desk.grade("heap", &[]);
    graded.of("ana").is("AC").scores(100);
    graded.of("dan").scores(10);
    graded.of("eva").is("WA").scores(0);
}

#[test]
fn a_tolerance_and_letter_case_carry_over() {
    if !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.problem("near", "checker.tolerance = 0.01", &[("1", "YES 0.5")]);
    desk.run(&["export", "near", "--out", "icpc"])
        .exits(0)
        .complains("needs an accepted solution");
    desk.submit("ana.py", "print('YES 0.501')")
        .submit("dan.py", "print('yes 0.5')")
        .submit("eva.py", "print('YES 0.6')");
    let graded = desk.grade("icpc", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("WA");
    graded.of("eva").is("WA");
}

#[test]
fn a_solution_gets_a_name_that_the_format_allows() {
    let desk = Desk::new();
    desk.problem("sum", "solution = 'my best.c'", &[("1 2", "3")])
        .write("sum/my best.c", "int main() {}");
    desk.run(&["export", "sum", "--out", "icpc"]).exits(0);
    assert!(
        desk.path("icpc/submissions/accepted/my-best/main_my-best.c")
            .is_file()
    );
}

#[test]
fn what_would_be_judged_differently_is_refused_by_name() {
    let desk = Desk::new();
    let refuses = |settings: &str, words: &str| {
        desk.problem("sum", settings, &[("1 2", "3")]);
        desk.run(&["export", "sum", "--out", "icpc"])
            .exits(2)
            .complains(words);
        assert!(!desk.path("icpc").exists());
    };
    refuses(
        "checker = 'lines'",
        "the \"lines\" checker cannot be exported",
    );
    let group = "[[group]]\npoints = 1\ntests = [{ input = '1', answer = '1' }]\n";
    refuses(
        &format!("{group}{group}scoring = 'sum'\nrequires = ['1']"),
        "has both `requires`",
    );
    if needs("python3") {
        desk.write("sum/check.py", "print(1)");
        refuses(
            "checker = { program = 'check.py', protocol = 'cms' }",
            "check.py is in the CMS protocol",
        );
    }
}

#[test]
#[cfg(unix)]
fn a_testlib_checker_keeps_its_verdicts() {
    if !needs("g++") || !needs("python3") {
        return;
    }
    let desk = Desk::new();
    let checker = "#include <cstdio>
        int read(char *path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }
        int main(int, char **v) { return read(v[2]) == 9 ? 3 : read(v[2]) < read(v[3]); }";
    desk.problem(
        "most",
        "checker = { program = 'check.cpp', protocol = 'testlib' }",
        &[("1", "5")],
    )
    .write("most/check.cpp", checker);
    desk.run(&["export", "most", "--out", "icpc"]).exits(0);
    desk.submit("ana.py", "print(6)")
        .submit("dan.py", "print(4)");
    let graded = desk.grade("icpc", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("WA");
    desk.submit("eva.py", "print(9)");
    let failed = crate::support::Outcome::of(&mut desk.grade_command("icpc", &[]));
    failed.graded().of("eva").is("JE");

    desk.write("most/check.cpp", format!("{checker} // quitp"));
    desk.run(&["export", "most", "--out", "other"])
        .exits(2)
        .complains("partial points");
}

#[test]
fn a_built_in_checker_still_accepts_every_winning_move() {
    if !needs("g++") || !needs("python3") {
        return;
    }
    let desk = Desk::new();
    desk.problem(
        "piles",
        "checker = 'builtin:nim/check'",
        &[("3 normal\n1 1 1\n", "1 1")],
    );
    desk.run(&["export", "piles", "--out", "icpc"]).exits(0);
    desk.submit("ana.py", "print(3, 1)")
        .submit("dan.py", "print(3, 2)")
        .submit("eva.py", "print(0)");
    let graded = desk.grade("icpc", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("WA");
    graded.of("eva").is("WA");
}

#[test]
fn free_points_are_left_out_by_name() {
    let desk = Desk::new();
    desk.problem("p", "[[group]]\npoints = 10", &[("1", "2")]);
    desk.run(&["export", "p", "--out", "out"])
        .exits(0)
        .complains("free points (10) are left out");
    let groups = fs::read_dir(desk.path("out/data/secret")).unwrap();
    assert_eq!(groups.count(), 1);
}
