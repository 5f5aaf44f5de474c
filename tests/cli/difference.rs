//! The kind of difference between an output and the answer, where it takes real runs to see it.

use crate::support::Desk;

#[test]
fn a_difference_far_into_a_long_output_is_found() {
    let desk = Desk::new();
    let answer = format!("{}done", "12345\n".repeat(300));
    desk.problem("long", "", &[("300", &answer)]);
    desk.submit("ana.py", "print('12345\\n' * int(input()))\nprint('Done')");
    let graded = desk.grade("long", &["--explain"]);
    graded.of("ana").hints("Line 2: Only capital and small");
}

#[test]
fn a_function_that_returns_nothing_is_named() {
    let desk = Desk::new();
    desk.problem("twice", "grader = 'grader.py'", &[("4", "8")])
        .write(
            "twice/grader.py",
            "import twice\nprint(twice.f(int(input())))",
        );
    desk.submit("ana.py", "\ndef f(n):\n    n *= 2");
    let graded = desk.grade("twice", &[]);
    graded.of("ana").hints("Line 2: This function gives `None`");
}
