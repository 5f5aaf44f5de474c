//! The questions about a problem that may be at fault, and a program that solves another problem.

use serde_json::Value;

use crate::programs::{c_main, right};
use crate::support::{Desk, Graded};

/// A plain folder `p`.
fn with_tests(tests: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in (1..).zip(tests) {
        desk.write(&format!("p/{number}.in"), input);
        desk.write(&format!("p/{number}.ok"), answer);
    }
    desk
}

#[track_caller]
fn only_question<'a>(graded: &'a Graded, kind: &str) -> &'a Value {
    let review = graded.json["review"].as_array().unwrap();
    assert_eq!(review.len(), 1, "{review:?}");
    assert_eq!(review[0]["kind"], kind);
    &review[0]
}

/// Grades with the flag that the question names, after which nothing is left to ask.
#[track_caller]
fn follow(desk: &Desk, question: &Value) -> Graded {
    let flag = question["message"]
        .as_str()
        .unwrap()
        .split('`')
        .find(|it| it.starts_with("--"));
    let graded = desk.grade("p", &[flag.unwrap()]);
    assert_eq!(graded.json["review"], serde_json::json!([]));
    graded
}

#[test]
fn an_untidy_input_is_one_question_and_changes_no_mark_by_itself() {
    let desk = with_tests(&[
        ("abc\n", "3\n"),
        ("hello", "5\n"),
        ("hi \n", "2\n"),
        ("x\n", "1\n"),
    ]);
    let length =
        "char s[99]; int n = 0; fgets(s, 99, stdin); while (s[n]) n++; printf(\"%d\", n - 1);";
    desk.submit("ana.c", c_main("", length))
        .submit("eva.c", c_main("", "puts(\"1\");"));
    let graded = desk.grade("p", &[]);
    graded
        .of("ana")
        .scores(50)
        .hints("once the input is tidied");
    let question = only_question(&graded, "untidy_input");
    assert_eq!(question["options"], serde_json::json!(["ana"]));
    assert_eq!(
        question["programs"][0]["message"],
        "ana: 100 in place of 50"
    );
    let tidied = follow(&desk, question);
    tidied.of("ana").scores(100);
    tidied.of("eva").scores(25);
}

#[test]
fn equal_numbers_are_asked_about_and_close_ones_are_not() {
    let desk = with_tests(&[("5\n", "2.5\n"), ("10\n", "5\n")]);
    let half = |more: &str| {
        c_main(
            "",
            &format!("double x; scanf(\"%lf\", &x); printf(\"%f\", x / 2{more});"),
        )
    };
    desk.submit("eva.c", half(" + 0.001"))
        .submit("dan.c", c_main("", "puts(\"5\");"));
    assert_eq!(desk.grade("p", &[]).json["review"], serde_json::json!([]));
    desk.submit("ana.c", half(""));
    let graded = desk.grade("p", &[]);
    graded.of("ana").scores(0).hints("spelt differently");
    let lenient = follow(&desk, only_question(&graded, "number_spelling"));
    lenient.of("ana").scores(100);
    lenient.of("eva").scores(0);
    desk.grade("p", &["--compare", "0.01"])
        .of("eva")
        .scores(100);
}

#[test]
fn answers_that_hold_the_typed_input_are_asked_about() {
    let desk = with_tests(&[("2\n", "n = 2\n4\n"), ("7\n", "n = 7\n14\n")]);
    desk.submit(
        "ana.c",
        c_main(
            "",
            "int n; printf(\"n = \"); scanf(\"%d\", &n); printf(\"%d\", 2 * n);",
        ),
    );
    let graded = desk.grade("p", &["--explain"]);
    let ana = graded.of("ana").scores(0).hints("as it was typed");
    ana.holds(
        graded.json["results"][0]["hints"].as_array().unwrap().len() == 1,
        "no other cause",
    );
    follow(&desk, only_question(&graded, "typed_input"))
        .of("ana")
        .scores(100);
}

#[test]
fn a_drawing_of_another_shape_is_asked_about_until_the_comparison_is_chosen() {
    let desk = with_tests(&[("2\n", " *\n**\n")]);
    desk.submit("ana.c", c_main("", "puts(\" * \\n**\");"))
        .submit("eva.c", c_main("", "puts(\"*\\n**\");"));
    let graded = desk.grade("p", &[]);
    graded.of("eva").scores(100);
    let by_lines = follow(&desk, only_question(&graded, "output_shape"));
    by_lines.of("ana").scores(100);
    by_lines.of("eva").scores(0);
    assert_eq!(
        desk.grade("p", &["--compare", "words"]).json["review"],
        serde_json::json!([])
    );
}

#[test]
fn a_comparison_that_cannot_hold_is_refused() {
    let desk = with_tests(&[("1\n", "2\n")]);
    desk.submit("ana.c", right());
    for (rules, words) in [
        ("loosely", "no way to compare"),
        ("q/lines", "no problem `q`"),
        ("exact,any-case", "allows no difference"),
    ] {
        desk.run(&["grade", "p", "class", "--compare", rules])
            .exits(2)
            .complains(words);
    }
}

#[test]
fn a_program_is_told_which_problem_of_the_assignment_or_term_it_solves() {
    let desk = Desk::new();
    desk.problem("double", "", &[("1", "2"), ("5", "10")])
        .problem("square", "", &[("3", "9"), ("5", "25")])
        .problem("zero", "", &[("3", "0"), ("4", "0")])
        .problem("next", "", &[("3", "4"), ("5", "6")]);
    let times = |by: &str| {
        c_main(
            "",
            &format!("int n; scanf(\"%d\", &n); printf(\"%d\", n * {by});"),
        )
    };
    desk.write("one/ana/next.c", times("2"))
        .write("one/dan/next.c", times("n"));
    desk.write("one/eva/next.c", times("0"))
        .write("one/ion/next.c", times("3"));
    desk.write(
        "gradebook.toml",
        "[[assignment]]\nname = 'one'\nproblems = ['next', 'double']\ndownloads = 'one'\n\
         [[assignment]]\nname = 'two'\nproblems = ['square', 'zero']\n",
    );
    desk.run(&["gradebook", "gradebook.toml", "--out", "out"])
        .exits(0);
    let results = std::fs::read(desk.path("out/one/results.json")).unwrap();
    let results: Value = serde_json::from_slice(&results).unwrap();
    let told = |student: &str| {
        let mut all = results["results"].as_array().unwrap().iter();
        let hers = all.find(|it| it["student"] == student && it["problem"] == "next");
        hers.unwrap()["hints"].to_string()
    };
    assert!(
        told("ana").contains("another problem, `double`"),
        "{}",
        told("ana")
    );
    assert!(
        told("dan").contains("another problem, `square`"),
        "{}",
        told("dan")
    );
    assert!(!(told("eva") + &told("ion")).contains("another problem"));
}

#[test]
fn a_real_try_that_also_solves_another_problem_keeps_its_own_finding() {
    let desk = Desk::new();
    desk.problem("upper", "", &[("AB", "AB"), ("cd", "CD"), ("efg", "EFG")])
        .problem("echo", "", &[("one", "one"), ("Two", "Two")]);
    desk.write(
        "class/ana/upper.c",
        c_main("", "char s[9]; scanf(\"%8s\", s); puts(s);"),
    );
    desk.write(
        "both.toml",
        "format_version = 1\nproblems = ['upper', 'echo']\n",
    );
    let arguments = [
        "grade",
        "both.toml",
        "class",
        "--explain",
        "--format",
        "json",
    ];
    let results = desk.run(&arguments).exits(0).json();
    let findings = results["results"][0]["findings"].as_array().unwrap().iter();
    let kinds = Vec::from_iter(findings.map(|it| it["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["letter-case", "other-problem"]);
}

#[test]
fn an_untidy_test_does_not_hide_why_the_test_that_is_shown_fails() {
    let desk = with_tests(&[("0\n", "0\n"), ("hello", "5\n")]);
    let length = "char s[99]; int n = 0; fgets(s, 99, stdin); while (s[n]) n++;\n\
                  volatile int digit = s[0] - '0', ratio = 9 / digit; printf(\"%d\", n - 1);";
    desk.submit("ana.c", c_main("", length));
    let graded = desk.grade("p", &[]);
    let findings = graded.of("ana").0["findings"].as_array().unwrap().iter();
    let kinds = Vec::from_iter(findings.map(|it| it["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["division-by-zero", "problem-at-fault"]);
}
