//! A teacher's own checkers and interactors, and what happens when they fail.

use crate::programs::c_main;
use crate::support::{Desk, LIMITS, Mark, needs};

const READ: &str = r#"int get(const char *name) {
    FILE *file = name ? fopen(name, "r") : stdin;
    int n = -1;
    fscanf(file, "%d", &n);
    return n;
}
void put(const char *folder, const char *name, const char *text) {
    char path[99];
    sprintf(path, "%s%s", folder, name);
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}"#;

fn checker_source(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n{READ}\nint main(int n, char **arg) {{ {body} }}"
    )
}

/// The one test's input is 21, and its answer 42.
fn desk(key: &str, protocol: &str, body: &str) -> Desk {
    let desk = Desk::new();
    let settings = format!("{key} = {{ program = 'judge.c', protocol = '{protocol}' }}\n{LIMITS}");
    desk.problem("p", &settings, &[("21", "42")])
        .write("p/judge.c", checker_source(body));
    desk
}

fn printing(number: u32) -> String {
    c_main("", &format!(r#"puts("{number}");"#))
}

fn unscored(mark: Mark) -> Mark {
    mark.is("JE").holds(mark.0["score"].is_null(), "no score")
}

#[test]
fn each_protocol_gives_full_partial_and_no_credit() {
    let checkers = [
        (
            "testlib",
            r#"int off = get(arg[3]) - get(arg[2]); if (get(arg[1]) != 21) return 3;
            fputs(off == 1 ? "points 0.5 close" : "far", stderr); return off == 1 ? 7 : off != 0;"#,
        ),
        (
            "cms",
            r#"int off = get(arg[2]) - get(arg[3]);
            puts(off == 1 ? "0.5" : off ? "0" : "1.0"); fputs(off == 1 ? "close" : "far", stderr);"#,
        ),
        (
            "olympiad",
            r#"int off = get("p.ok") - get("p.out");
            puts(off == 1 ? "50 close" : off ? "0 far" : "100 Corect");"#,
        ),
        (
            "icpc",
            r#"int off = get(arg[2]) - get(0);
            put(arg[3], "teammessage.txt", off == 1 ? "close" : "far");
            if (off == 1) put(arg[3], "score_multiplier.txt", "0.5");
            return off > 1 ? 43 : 42;"#,
        ),
    ];
    for (protocol, body) in checkers {
        let desk = desk("checker", protocol, body);
        desk.submit("ana.c", printing(42))
            .submit("bob.c", printing(41))
            .submit("dan.c", printing(7));
        let graded = desk.grade("p", &[]);
        graded.of("ana").is("AC").scores(100);
        graded.of("bob").is("PA").scores(50).says("close");
        graded.of("dan").is("WA").scores(0).says("far");
    }
}

#[test]
fn testlib_points_are_read_from_the_verdict_and_not_from_the_exit_code() {
    let desk = Desk::new();
    let settings = "checker = { program = 'c.c', protocol = 'testlib', full_points = 100 }";
    let body = r#"int got = get(arg[2]); for (int i = 0; i < 999; i++) fputs("the jury has 42\n", stderr);
        fprintf(stderr, got == 25 ? "points %d some" : "partially correct (%d) some", got);
        fprintf(stderr, "%3000s", "");
        return got == 25 ? 7 : got;"#;
    desk.problem("p", settings, &[("21", "42")])
        .write("p/c.c", checker_source(body));
    let all = [0, 3, 7, 25, 50];
    for points in all {
        desk.submit(&format!("{points}.c"), printing(points));
    }
    let graded = desk.grade("p", &[]);
    for points in all {
        graded
            .of(&points.to_string())
            .scores(points)
            .says("): some");
    }
}

#[test]
fn a_cms_admin_message_is_for_the_teacher_alone() {
    let body = r#"puts("0"); fputs("Too low\nADMIN_MESSAGE: by 35\n", stderr);"#;
    let desk = desk("checker", "cms", body);
    let graded = desk
        .submit("ana.c", printing(7))
        .grade("p", &["--out", "out", "--show-tests"]);
    assert_eq!(graded.of("ana").tests()[0]["teacher_message"], "by 35");
    let page = std::fs::read_to_string(desk.path("out/feedback/ana.html")).unwrap();
    assert!(page.contains("Too low") && !page.contains("by 35"));
}

#[test]
fn an_olympiad_checker_gets_the_number_and_the_points_unless_told_otherwise() {
    let halves_the_first = r#"printf("%d", atoi(arg[2]) / (atoi(arg[1]) == 1 ? 2 : 1));"#;
    for (points, keys, body, score) in [
        (20, "", halves_the_first, Some(15.0)),
        (5, "", halves_the_first, Some(3.75)),
        (5, ", full_points = 10", halves_the_first, Some(3.75)),
        (5, "", r#"puts("2.5");"#, Some(5.0)),
        (5, "", r#"puts("10");"#, None),
        (
            20,
            ", arguments = []",
            r#"printf("%d", n == 1 ? 10 : 0);"#,
            Some(20.0),
        ),
    ] {
        let manifest = format!(
            "format_version = 1\nname = 'p'
            checker = {{ program = 'c.c', protocol = 'olympiad'{keys} }}
            [[group]]\npoints = {points}\nscoring = 'sum'
            tests = [{{ input = '1', answer = '2' }}, {{ input = '2', answer = '4' }}]"
        );
        let desk = Desk::new();
        desk.write("p/problem.toml", manifest)
            .write("p/c.c", checker_source(body))
            .submit("ana.c", printing(2));
        let graded = desk.grade("p", &[]);
        assert_eq!(
            graded.of("ana").0["score"].as_f64(),
            score,
            "{points}{keys}: {body}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_checker_that_crashes_or_hangs_costs_only_that_submission_its_verdict() {
    let body = "int got = get(0); if (got == 1) abort(); if (got == 2) sleep(25); return got == 3 ? 0 : 42;";
    let desk = desk("checker", "icpc", body);
    for (student, number) in [("crash", 1), ("hang", 2), ("zero", 3), ("ana", 42)] {
        desk.submit(&format!("{student}.c"), printing(number));
    }
    let graded = desk.grade("p", &[]);
    unscored(graded.of("crash")).says("judge.c crashed");
    unscored(graded.of("hang")).says("did not finish");
    unscored(graded.of("zero")).says("instead of 42 or 43");
    graded.of("ana").is("AC");
    graded.outcome.exits(3);
}

#[test]
fn an_exception_in_a_python_checker_is_not_a_wrong_answer() {
    if needs("python3") {
        let desk = Desk::new();
        desk.problem(
            "p",
            "checker = { program = 'c.py', protocol = 'testlib' }",
            &[("21", "42")],
        );
        desk.write(
            "p/c.py",
            "import os\nos.write(2, b'reading\\n')\nprint(1 / 0)",
        )
        .submit("ana.c", printing(42));
        unscored(desk.grade("p", &[]).of("ana")).says("ZeroDivisionError");
    }
}

#[test]
#[cfg(unix)]
fn a_checker_is_sandboxed_and_a_change_to_it_is_noticed() {
    let desk = desk("checker", "icpc", "return 43;");
    desk.write("canary", "alive").submit("ana.c", printing(42));
    desk.grade("p", &[]).of("ana").is("WA");
    let canary = desk.path("canary");
    desk.write(
        "p/judge.c",
        checker_source(&format!("return fopen({canary:?}, \"r\") ? 43 : 42;")),
    );
    desk.grade("p", &[]).of("ana").is("AC");
    desk.write("p/judge.c", "not C");
    desk.run(&["grade", "p", "class"])
        .exits(2)
        .complains("judge.c: does not compile");
}

const ASK: &str = r#"printf("%d\n", get(arg[1])); fflush(stdout); int got = get(0);"#;

fn player(then: &str) -> String {
    checker_source(&format!("int x = get(0); {then}"))
}

#[test]
fn the_verdict_is_right_whichever_side_ends_first() {
    let body =
        format!(r#"{ASK} put(arg[3], "judgemessage.txt", "secret"); return got == 42 ? 42 : 43;"#);
    let desk = desk("interactor", "icpc", &body);
    let right = r#"printf("%d\n", 2 * x); fflush(stdout);"#;
    let wrong = r#"puts("7"); fflush(stdout);"#;
    let players = [
        ("right", "AC", right.to_owned()),
        ("wrong", "WA", wrong.to_owned()),
        ("silent", "WA", String::new()),
        ("crashes_first", "RTE", "abort();".to_owned()),
        (
            "crashes_when_dropped",
            "WA",
            format!("{wrong} if (get(0) < 0) abort();"),
        ),
        ("spins_when_dropped", "WA", format!("{wrong} for (;;);")),
        (
            "crashes_after_winning",
            "RTE",
            format!("{right} get(0); abort();"),
        ),
        ("spins_after_winning", "TLE", format!("{right} for (;;);")),
        ("talks_on", "AC", format!("{right} get(0); {wrong}")),
        (
            "forgets_to_flush",
            "TLE",
            r#"printf("%d\n", 2 * x); read(0, &x, 1);"#.to_owned(),
        ),
    ];
    for (name, _, then) in &players {
        desk.submit(&format!("{name}.c"), player(then));
    }
    let graded = desk.grade("p", &[]);
    for (name, verdict, _) in &players {
        graded.of(name).is(verdict);
    }
    graded.of("forgets_to_flush").says("flush").hints("fflush");
    let wrong = graded.of("wrong");
    assert_eq!(wrong.0["smallest_failure"]["transcript"], "< 21\n> 7\n");
    assert_eq!(wrong.tests()[0]["teacher_message"], "secret");
    assert!(!wrong.text("message").contains("secret"));
}

#[test]
fn a_slow_interactor_costs_the_student_nothing() {
    let think =
        "struct timespec t; do clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t); while (t.tv_sec < 3);";
    let desk = desk("interactor", "icpc", "");
    let body = format!("{think} {ASK} return got == 42 ? 42 : 43;");
    desk.write(
        "p/judge.c",
        format!("#include <time.h>\n{}", checker_source(&body)),
    );
    desk.submit("ana.c", player(r#"printf("%d\n", 2 * x);"#));
    desk.grade("p", &[]).of("ana").is("AC");
}

#[test]
#[cfg(unix)]
fn an_interactor_that_crashes_is_not_the_students_fault() {
    let desk = desk("interactor", "icpc", "abort();");
    desk.submit("ana.c", player("if (x < 0) abort();"));
    unscored(desk.grade("p", &[]).of("ana")).says("judge.c crashed");
}

#[test]
fn a_testlib_interactor_hands_its_file_to_the_checker() {
    let desk = Desk::new();
    let settings = "interactor = { program = 'i.c', protocol = 'testlib' }
        checker = { program = 'c.c', protocol = 'testlib' }";
    desk.problem("p", settings, &[("21", "42")]);
    desk.write(
        "p/i.c",
        checker_source(&format!(r#"{ASK} fprintf(fopen(arg[2], "w"), "%d", got);"#)),
    );
    desk.write(
        "p/c.c",
        checker_source("return get(arg[2]) != get(arg[3]);"),
    );
    desk.submit("ana.c", player(r#"printf("%d\n", 2 * x);"#))
        .submit("dan.c", player(r#"puts("1");"#));
    let graded = desk.grade("p", &[]);
    graded.of("ana").is("AC");
    graded.of("dan").is("WA");
}
