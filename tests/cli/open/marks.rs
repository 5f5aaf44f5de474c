//! The pages give the marks that the files give, whatever happens to those.

use super::{ADJUST, Teacher, WEEK, WRONG, eventually, term};
use crate::programs::right;

#[test]
fn one_click_leaves_every_zero_and_a_later_one_is_asked_about() {
    let desk = term();
    desk.write("term/week/Eva Radu.c", "broken")
        .write("term/week/Ion Alb.c", "int main() { return 1; }");
    let teacher = Teacher::start(&desk);
    let page = teacher
        .grade()
        .has("Eva Radu: does not compile")
        .has("Ion Alb: test 1")
        .has("Leave them all");
    let shown = page.between("name=\"works\" value=\"", "\"");
    let leave = || {
        teacher
            .post(ADJUST, &[("leave", "zero"), ("works", &shown)])
            .is(303)
    };
    leave();
    teacher.results().has("Nothing is left to decide");
    desk.write("term/week/Zeno Vis.c", "broken too");
    teacher.grade();
    // From a tab that never showed it.
    leave();
    teacher
        .results()
        .has("Zeno Vis: does not compile")
        .lacks("Eva Radu: does");
}

#[test]
fn a_replacement_that_is_edited_on_the_disk_is_graded_again() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher
        .upload("a", "new.c", format!("{WRONG} // mended"))
        .is(204);
    teacher
        .post(
            ADJUST,
            &[
                ("student", "Ana Pop"),
                ("problem", "double"),
                ("batch", "a"),
            ],
        )
        .is(303);
    teacher.results();
    assert_eq!(teacher.scores(), ["0", "100"]);
    desk.write("term/week-1/replaced/ana-pop/new.c", right() + "// by hand");
    teacher.get("/").has("ready to grade");
    teacher.grade();
    assert_eq!(teacher.scores(), ["100", "100"]);
}

#[test]
fn a_student_who_could_not_be_judged_keeps_nobody_else_open_after_a_restart() {
    let desk = term();
    let checker =
        "#include <stdio.h>\nint main() { int n = 0; scanf(\"%d\", &n); return n ? 42 : 1; }";
    desk.problem(
        "term/double",
        "checker = { program = 'check.c', protocol = 'icpc' }",
        &[("21", "42")],
    );
    desk.write("term/double/check.c", checker);
    Teacher::start(&desk)
        .grade()
        .has("Some work was not judged");
    let teacher = Teacher::start(&desk);
    teacher.get("/").lacks("ready to grade");
    assert_eq!(teacher.scores(), ["", "100"]);
}

#[test]
fn an_edit_to_a_workbook_that_a_table_took_over_from_is_told() {
    let desk = term();
    let workbook = |points: u8| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook
            .add_worksheet()
            .write_row(0, 0, ["student", "points"])
            .unwrap();
        sheet
            .write(1, 0, "Ana Pop")
            .unwrap()
            .write(1, 1, points)
            .unwrap();
        desk.write("term/appeals.xlsx", workbook.save_to_buffer().unwrap());
    };
    workbook(50);
    desk.write(
        "term/gradebook.toml",
        super::read(&desk, "term/gradebook.toml") + "adjustments = 'appeals.xlsx'\n",
    );
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher
        .post(
            ADJUST,
            &[
                ("student", "Dan Voicu"),
                ("problem", "double"),
                ("comment", "Neat"),
            ],
        )
        .is(303);
    teacher.results().lacks("has been edited");
    workbook(60);
    teacher.results().has("appeals.xlsx has been edited");
}

#[test]
fn explanations_follow_the_marks_and_are_there_at_the_next_start() {
    let desk = term();
    desk.problem("term/double", "", &[("1", "2"), ("21", "42")]);
    // Mended, it passes one test and gains nothing, so only an experiment names the cause.
    desk.write("term/week/Eva Radu.py", "print('\\033c', 2)");
    let cause = "Clears the window";
    let teacher = Teacher::start(&desk);
    teacher.grade();
    eventually(|| teacher.get(WEEK).text().contains(cause).then_some(()));
    drop(teacher);
    Teacher::start(&desk).get(WEEK).has(cause);
}
