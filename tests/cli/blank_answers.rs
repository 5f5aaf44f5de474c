//! A solution that writes nothing never makes a problem, though some answers may be empty.

use crate::support::{CLASS, Desk, Outcome, needs};

/// Grades a program that does nothing. The solution answers the inputs 1 and 2, and `given` is
/// one more test.
fn grade_idle(settings: &str, solution: &str, given: &str) -> Outcome {
    let manifest = format!(
        "format_version = 1\nname = 'p'\nsolution = 'solution.py'\n{settings}\n[[group]]\n\
         points = 100\ntests = [{{ input = '1' }}, {{ input = '2' }}, {given}]"
    );
    let desk = Desk::new();
    desk.write("p/problem.toml", manifest)
        .write("p/solution.py", solution)
        .submit("idle.py", "pass");
    desk.run(&["grade", "p", CLASS, "--format", "json"])
}

const GIVEN: &str = "{ input = '3', answer = '3' }";

#[test]
fn a_silent_solution_is_refused_with_where_it_wrote() {
    if !needs("python3") {
        return;
    }
    let (files, stray) = ("files = 'p'", "open('sum.out', 'w').write('5')");
    for (settings, solution, given, words) in [
        ("", stray, "", "sum.out, but the problem names no files"),
        (
            files,
            stray,
            GIVEN,
            "sum.out, but the problem's file is p.out",
        ),
        (
            files,
            "open('p.out', 'w'); print(5)",
            "",
            "leaves p.out empty",
        ),
        (
            "",
            "import sys; sys.stderr.write('5')",
            "",
            "standard error",
        ),
        ("", "print()", GIVEN, "solution.py gives an empty answer"),
    ] {
        grade_idle(settings, solution, given)
            .exits(2)
            .complains(words);
    }
}

#[test]
fn some_answers_may_be_empty() {
    if !needs("python3") {
        return;
    }
    let prints_for = |input| format!("if input() == '{input}': print({input})");
    for (solution, given) in [(prints_for(2), ""), (prints_for(3), GIVEN)] {
        let graded = grade_idle("", &solution, given).exits(0).graded();
        let idle = graded.of("idle").is("WA");
        idle.holds(idle.tests()[0]["verdict"] == "AC", "a right empty answer");
    }
}

#[test]
fn stored_answers_that_are_all_empty_are_refused() {
    let desk = Desk::new();
    desk.problem("p", "", &[("1", ""), ("2", " ")]);
    let outcome = desk.run(&["tests", "p", "--out", "tests"]);
    outcome.exits(2).complains("every answer of p is empty");
}
