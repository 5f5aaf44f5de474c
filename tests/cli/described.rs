//! Problems whose tests are chosen from a description of the input.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, needs};

const PRIME: &str = "#include <stdio.h>\nint main(void) {\n  long long n;\n  scanf(\"%lld\", &n);\n  \
    int prime = n > 1;\n  for (long long d = 2; d * d <= n && prime; d++) if (n % d == 0) prime = 0;\n  \
    puts(prime ? \"yes\" : \"no\");\n}\n";
const DOUBLE: &str = "#include <stdio.h>\nint main(void) {\n  long long n;\n  scanf(\"%lld\", &n);\n  \
    printf(\"%lld\\n\", 2 * n);\n}\n";
const LARGE: &str = "input = 'n 1..2*10^9'\n";
const EXAMPLES: &str = "[[group]]\nname = 'examples'\npoints = 0\nexample = true\n";

/// The problem `p`, whose manifest has `rest` from its fourth line.
fn desk_with(solution: &str, rest: &str) -> Desk {
    let desk = Desk::new();
    let manifest = format!("format_version = 1\nname = 'p'\nsolution = 'solution.c'\n{rest}");
    desk.write("p/problem.toml", manifest)
        .write("p/solution.c", solution);
    desk
}

#[derive(Debug, PartialEq)]
struct Written {
    group: String,
    input: u64,
    answer: String,
}

/// The tests of `p`, each of which is one number.
fn written(desk: &Desk, out: &str) -> Vec<Written> {
    let listed = desk.run(&["tests", "p", "--out", out, "--format", "json"]);
    let read = |test: &Value, end: &str| {
        let path = format!("{out}/{}.{end}", test["name"].as_str().unwrap());
        fs::read_to_string(desk.path(&path)).unwrap()
    };
    let test = |test: &Value| Written {
        group: test["group"].as_str().unwrap().into(),
        input: read(test, "in").trim().parse().unwrap(),
        answer: read(test, "ok").trim().into(),
    };
    let listed = listed.exits(0).json();
    (listed["tests"].as_array().unwrap().iter())
        .map(test)
        .collect()
}

fn test_count(rest: &str) -> u64 {
    let shown = desk_with(DOUBLE, rest).run(&["show", "p", "--format", "json"]);
    shown.exits(0).json()["test_count"].as_u64().unwrap()
}

#[track_caller]
fn refuses(rest: &str, words: &str) {
    let desk = desk_with(DOUBLE, rest);
    desk.run(&["show", "p"]).exits(2).complains(words);
}

fn verified(desk: &Desk, status: i32) -> Value {
    let outcome = desk.run(&["verify", "p", "--format", "json"]);
    outcome.exits(status).json()
}

#[test]
fn a_description_and_a_solution_catch_the_usual_mistakes() {
    if !needs("gcc") {
        return;
    }
    let desk = desk_with(PRIME, "input = 'n 0..2*10^9'");
    desk.submit("right.c", PRIME)
        .submit("one.c", PRIME.replace("n > 1", "1"))
        .submit("square.c", PRIME.replace("<= n", "< n"))
        .submit("never.c", PRIME.replace("n > 1", "0"));
    let graded = desk.grade("p", &[]);
    graded.of("right").is("AC").scores(100);
    graded.of("one").is("WA");
    graded.of("square").is("WA");
    let never = graded.of("never").0["score"].as_f64().unwrap();
    assert!((20.0..75.0).contains(&never), "{never}");
    desk.run(&["verify", "p"]).exits(0).prints("solution.c");
    desk.run(&["show", "p"]).prints("n 0..2*10^9");
}

#[test]
fn the_tests_follow_the_seed_and_not_the_cache() {
    if !needs("gcc") {
        return;
    }
    let first = written(&desk_with(DOUBLE, LARGE), "out");
    assert_eq!(first.len(), 36);
    assert_eq!(first, written(&desk_with(DOUBLE, LARGE), "out"));
    let reseeded = desk_with(DOUBLE, &format!("seed = 5\n{LARGE}"));
    assert_ne!(first, written(&reseeded, "out"));
}

#[test]
fn the_folders_tests_count_beside_the_chosen_ones() {
    if !needs("gcc") {
        return;
    }
    let example = format!("{EXAMPLES}tests = [{{ file = 'tests/1.in' }}]");
    // An example earns nothing, so its input is still chosen for the group that has the points.
    for (groups, first_group, expected) in [
        ("", "tests", "4 100 2 6"),
        (&*example, "examples", "4 100 2 4 6"),
    ] {
        let desk = desk_with(DOUBLE, &format!("input = 'n 1..3'\n{groups}"));
        desk.write("p/tests/1.in", "2\n")
            .write("p/tests/1.ok", "4\n")
            .write("p/tests/2.in", "50\n");
        let tests = written(&desk, "out");
        let answers = Vec::from_iter(tests.iter().map(|it| &*it.answer));
        assert_eq!(answers.join(" "), expected);
        assert_eq!([&tests[0].group, &tests[1].group], [first_group, "tests"]);

        // The test that breaks the description is a fault, but stops no grading.
        desk.submit("ana.c", DOUBLE);
        desk.grade("p", &[]).of("ana").scores(100);
        let outcome = desk.run(&["verify", "p"]);
        outcome.exits(1).prints("does not fit the description");
    }
}

#[test]
fn where_makes_subtasks() {
    if !needs("gcc") {
        return;
    }
    let groups = "[[group]]\nname = 'free'\npoints = 10\ntests = []\n\
        [[group]]\nname = 'small'\npoints = 30\nwhere = 'n <= 1000'\ntests = [{ input = '77' }]\n\
        [[group]]\nname = 'large'\npoints = 60\n";
    let desk = desk_with(DOUBLE, &format!("{LARGE}{groups}"));
    let tests = written(&desk, "out");
    let inputs = |group| {
        Vec::from_iter(
            tests
                .iter()
                .filter(|it| it.group == group)
                .map(|it| it.input),
        )
    };
    let (small, large) = (inputs("small"), inputs("large"));
    assert_eq!(
        (small.len(), small[0], small.iter().max()),
        (25, 77, Some(&1000))
    );
    assert_eq!(
        (large.len(), large.iter().max()),
        (24, Some(&2_000_000_000))
    );
    desk.submit("int.c", DOUBLE.replace("2 * n", "(long long)(int)(2 * n)"));
    desk.grade("p", &[]).of("int").scores(40);

    let misplaced = desk_with(DOUBLE, &format!("{LARGE}{}", groups.replace("77", "7777")));
    let outcome = misplaced.run(&["verify", "p"]);
    outcome.exits(1).prints("`where`");
}

#[test]
fn a_group_with_only_points_is_never_guessed_at() {
    let bare = "[[group]]\npoints = 10\n";
    let group = |line: &str| format!("[[group]]\npoints = 90\n{line}\n");
    let small = group("where = 'n <= 100'");
    for groups in [
        format!("{bare}{small}"),
        group("where = 'any'") + bare,
        group("where = 'n <= 10^10'") + bare,
        group("tests = [{ input = '1' }]") + bare,
    ] {
        refuses(&format!("{LARGE}{groups}"), "or tests = [] for free points");
    }
    assert_eq!(test_count(&format!("{LARGE}{small}{bare}")), 48);
    assert_eq!(test_count(&format!("{LARGE}{bare}")), 36);
    assert_eq!(
        test_count(&format!("{LARGE}{}", group("where = 'all'"))),
        36
    );
    let only_free = format!("{LARGE}{EXAMPLES}tests = [{{ input = '1' }}]\n{bare}tests = []");
    refuses(&only_free, "all the points are free");
}

#[test]
fn a_mistake_is_shown_at_its_place_in_the_file() {
    refuses("input = 'n 1..zz'", "line 4, column 15: `input`");
    refuses("input = \"n 1..9\\nm 1..zz\"", "line 4, column 23");
    refuses(
        "input = \"\"\"\r\nn 1..9\r\n  m 1..zz\r\n\"\"\"",
        "line 6, column 8",
    );
    let group = "[[group]]\npoints = 1\nwhere = 'n < zz'";
    refuses(
        &format!("{LARGE}{group}"),
        "line 7, column 14: `group.where`",
    );
}

#[test]
fn a_mistake_in_the_toml_around_a_description_says_what_was_meant() {
    refuses(
        r#"input = "s word 1..80 "a-z"""#,
        r#"input = 's word 1..80 "a-z"'"#,
    );
    refuses("input = \"n 1..9\na[n] 1..9\"", "several lines");
    for (table, key) in [("[limits]", "limits"), ("[[group]]", "group")] {
        let words = format!("line 5: `{key}.input`: a key belongs to the [table] above");
        refuses(&format!("{table}\n{LARGE}"), &words);
    }
}

#[test]
fn a_new_problem_has_its_comments_in_the_teachers_language() {
    let desk = Desk::new();
    desk.write("old/1.in", "1\n").write("old/1.ok", "2\n");
    for folder in ["fresh", "old"] {
        desk.run(&["new", folder, "--lang", "ro"]).exits(0);
        let manifest = fs::read_to_string(desk.path(folder).join("problem.toml")).unwrap();
        assert!(manifest.contains("acest dosar"), "{manifest}");
        desk.run(&["show", folder]).exits(0);
    }
}

#[test]
fn a_description_is_refused_where_it_cannot_work() {
    refuses(
        "[[group]]\npoints = 1\nwhere = 'n < 5'",
        "needs a description",
    );
    refuses(&format!("{LARGE}kind = 'output-only'"), "output-only task");
    refuses(
        &format!("{LARGE}interactor = 'builtin:discs/interact'"),
        "interactive problem",
    );
    let outer = "[[group]]\nwhere = 'any'\n[[group.group]]\npoints = 1";
    refuses(&format!("{LARGE}{outer}"), "each of the groups inside");
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("format_version = 1\n{LARGE}"));
    desk.run(&["show", "p"])
        .exits(2)
        .complains("add solution =");
}

#[test]
fn the_input_on_which_the_teachers_program_fails_is_shown() {
    if !needs("gcc") {
        return;
    }
    let fails = DOUBLE.replace("printf", "if (n == 1) return 3;\n  printf");
    let desk = desk_with(&fails, LARGE);
    desk.submit("ana.c", DOUBLE);
    (desk.run(&["grade", "p", "class"]).exits(2))
        .complains("the input `1`, but the solution failed")
        .complains("`where n != 1`")
        .complains("exit code 3");

    let desk = desk_with(DOUBLE, &format!("validator = 'v.c'\n{LARGE}"));
    desk.write("p/v.c", fails);
    let fault = verified(&desk, 1)["faults"][0]["message"].to_string();
    assert!(
        fault.contains("the input `1`, but the validator"),
        "{fault}"
    );
}

#[test]
fn a_students_own_input_is_held_to_the_whole_description() {
    if !needs("gcc") {
        return;
    }
    let group = "[[group]]\npoints = 1\nwhere = 'n <= 3'";
    let desk = desk_with(DOUBLE, &format!("input = 'n 1..100'\n{group}"));
    desk.write("fits", "50\n").write("breaks", "101\n");
    let run = |input| desk.run(&["run", "p", "p/solution.c", "--input", input]);
    run("fits").exits(0).prints("100");
    run("breaks")
        .exits(2)
        .complains("does not allow this input");
}

#[test]
fn verify_says_when_a_description_adds_no_test() {
    if !needs("gcc") {
        return;
    }
    let listed = "[[group]]\npoints = 100\ntests = [{ file = 'tests/*.in' }]";
    for groups in [listed, ""] {
        let desk = desk_with(DOUBLE, &format!("{LARGE}{groups}"));
        desk.write("p/tests/1.in", "1\n")
            .write("p/tests/2.in", "2\n")
            .write("p/points.txt", "1 45\n2 55\n");
        let json = verified(&desk, 0);
        assert_eq!(json["counts"]["tests"], 2);
        assert_eq!(json["warnings"][0]["kind"], "no_chosen_tests");
    }
}

#[test]
fn verify_says_what_a_few_tests_leave_unchecked() {
    if !needs("gcc") {
        return;
    }
    let typed = |inputs: [u32; 5]| {
        let tests = inputs.map(|it| format!("{{ input = '{it}' }}")).join(", ");
        let group = format!("[[group]]\npoints = 100\nscoring = 'sum'\ntests = [{tests}]");
        desk_with(PRIME, &group)
    };
    let desk = typed([4, 6, 7, 8, 10]);
    let json = verified(&desk, 0);
    assert!(json["unchecked"].to_string().contains("few tests (5)"));
    let warning = &json["warnings"][0];
    assert_eq!(
        warning["tests"],
        serde_json::json!(["01", "02", "04", "05"])
    );
    assert!(
        warning["message"]
            .to_string()
            .contains("`no` scores 80 of 100")
    );
    let text = desk.run(&["verify", "p"]).prints("few tests");
    assert!(!text.stdout.contains("No faults found"));

    let json = verified(&desk_with(DOUBLE, LARGE), 0);
    assert_eq!(json["unchecked"], Value::Null);
    assert_eq!(json["warnings"], serde_json::json!([]));
}

#[test]
fn verify_holds_a_generator_to_its_seed() {
    if !needs("gcc") {
        return;
    }
    let verify = |number: &str, status| {
        let group = "[[group]]\npoints = 1\ntests = [{ generate = '1' }, { generate = '2' }]";
        let desk = desk_with(DOUBLE, &format!("generator = 'make.c'\n{group}"));
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
             int main(int count, char **words) {{ printf(\"%ld\\n\", (long){number}); }}"
        );
        desk.write("p/make.c", source);
        verified(&desk, status)
    };
    let fault = verify("time(0)", 1)["faults"][0]["message"].to_string();
    assert!(fault.contains("another input each time"), "{fault}");
    assert_eq!(
        verify("atol(words[1])", 0)["warnings"][0]["kind"],
        "seed_ignored"
    );
    assert_eq!(
        verify("atol(words[2])", 0)["warnings"],
        serde_json::json!([])
    );
}

#[test]
fn an_exported_problem_gives_the_same_marks() {
    if !needs("gcc") {
        return;
    }
    let desk = desk_with(PRIME, "input = 'n 0..1000'");
    desk.run(&["export", "p", "--out", "icpc"]).exits(0);
    desk.submit("right.c", PRIME)
        .submit("one.c", PRIME.replace("n > 1", "1"));
    let (own, exported) = (desk.grade("p", &[]), desk.grade("icpc", &[]));
    exported.of("right").scores(100);
    let [own, exported] = [own, exported].map(|it| it.of("one").0["score"].as_f64().unwrap());
    assert!(
        own < 100.0 && (own - exported).abs() < 0.01,
        "{own} {exported}"
    );
}

#[test]
fn a_solution_that_overflows_is_named_with_its_line() {
    if !needs("gcc") {
        return;
    }
    let narrow = DOUBLE.replace("long long", "int").replace("%lld", "%d");
    let desk = desk_with(&narrow, LARGE);
    desk.run(&["verify", "p"]).exits(1).prints("line 5");
    desk.submit("right.c", DOUBLE);
    let review = &desk.grade("p", &[]).json["review"];
    assert_eq!(review[0]["kind"], "solution", "{review}");
    assert!(review[0].to_string().contains("too large"), "{review}");

    desk.write("p/solution.c", DOUBLE);
    desk.submit("narrow.c", narrow);
    assert_eq!(desk.grade("p", &[]).json["review"], serde_json::json!([]));
}

#[test]
fn a_solution_that_the_class_outvotes_is_a_question() {
    if !needs("gcc") {
        return;
    }
    let desk = desk_with(&PRIME.replace("n > 1", "n > 0"), "input = 'n 0..1000'");
    for name in ["ana", "bia", "dan"] {
        desk.submit(&format!("{name}.c"), format!("// {name}\n{PRIME}"));
    }
    desk.submit("eva.c", PRIME.replace("n > 1", "n > 0"));
    let review = &desk.grade("p", &[]).json["review"];
    assert_eq!(review[0]["kind"], "solution", "{review}");
    let words = "On the input `1` the solution gives `yes`, but 3 programs";
    assert!(review[0].to_string().contains(words), "{review}");
}

#[test]
fn a_solution_that_fails_a_stored_test_answers_no_other() {
    if !needs("gcc") {
        return;
    }
    let desk = desk_with(DOUBLE, LARGE);
    desk.write("p/tests/1.in", "2\n")
        .write("p/tests/1.ok", "6\n");
    desk.submit("ana.c", DOUBLE);
    desk.run(&["grade", "p", "class"])
        .exits(2)
        .complains("it gives `4`, not `6`");
}

#[test]
fn a_first_stored_test_does_not_change_where_programs_read() {
    let desk = desk_with(DOUBLE, LARGE);
    let io = || desk.run(&["show", "p", "--format", "json"]).json()["io"].clone();
    let before = io();
    assert_ne!(before, Value::Null);
    desk.write("p/tests/case-1.in", "2\n");
    assert_eq!(io(), before);
}
