//! The comparison is shown, offered by a question, and changed with one click.

use super::*;
use crate::programs::c_main;

const BOOK: &str = "term/gradebook.toml";

#[test]
fn one_click_changes_the_comparison_and_grades_again() {
    let desk = term();
    desk.write("term/week/Ana Pop.c", c_main("", "puts(\"42.0\");"));
    let teacher = Teacher::start(&desk);
    teacher
        .grade()
        .has("Accept equal numbers")
        .has("100 in place of 0");
    assert_eq!(teacher.scores(), ["0", "100"]);

    teacher
        .post(
            ADJUST,
            &[("problem", "double"), ("mend", "number_spelling")],
        )
        .is(303);
    teacher.results().has("Nothing is left to decide");
    assert_eq!(teacher.scores(), ["100", "100"]);
    assert_eq!(marks_by_command(&desk)["Ana Pop"], Some(10.0));
    teacher.get(SETUP).has("value=\"equal-numbers\" selected");

    teacher.undo();
    assert_eq!(teacher.scores(), ["0", "100"]);
    teacher
        .post(
            ADJUST,
            &[("problem", "double"), ("leave", "number_spelling")],
        )
        .is(303);
    teacher.results().has("Nothing is left to decide");
    assert_eq!(teacher.scores(), ["0", "100"]);
}

#[test]
fn an_assignments_comparison_is_chosen_and_leaves_with_its_problem() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    let chosen = [
        ("compare", "double"),
        ("letters", "any-case"),
        ("inputs", "tidy"),
    ];
    teacher.post(ADJUST, &chosen).is(303);
    let book = read(&desk, BOOK);
    assert!(
        book.contains("double/any-case") && book.contains("tidy_inputs"),
        "{book}"
    );

    teacher.refusal(
        ADJUST,
        &[("compare", "double"), ("spacing", "exact")],
        "spacing",
    );
    assert_eq!(read(&desk, BOOK), book);

    teacher
        .post(SETUP, &[("action", "problem"), ("path", "gramada")])
        .is(303);
    teacher
        .post(SETUP, &[("action", "no-problem"), ("path", "double")])
        .is(303);
    assert!(!read(&desk, BOOK).contains("double"));
}

#[test]
fn a_problem_of_her_own_keeps_its_comparison_in_its_manifest() {
    let desk = Desk::new();
    let (teacher, solution) = (Teacher::start(&desk), right());
    let fields = [
        ("title", "Twice"),
        ("extension", "c"),
        ("solution", &solution),
        ("test0", "2"),
        ("spacing", "lines"),
        ("numbers", "0.01"),
    ];
    teacher.post("/problems", &fields).is(303);
    teacher
        .get("/problems/twice")
        .has("value=\"lines\" selected")
        .has("value=\"0.01\" selected");
    desk.submit("near.c", c_main("", "puts(\"4.001\");"))
        .submit("indented.c", c_main("", "puts(\" 4\");"));
    let graded = desk.grade("term/problems/twice", &[]);
    graded.of("near").scores(100);
    graded.of("indented").scores(0);
}
