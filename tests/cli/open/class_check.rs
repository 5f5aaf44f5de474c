//! One button has the class check the tests, and one click adds an input.

use super::*;
use crate::class_check::{DESCRIBED, printing, write_class};

const MANIFEST: &str = "term/problems/double/problem.toml";
const SOLUTION: &str = "term/problems/double/solution.c";
const ADD: &str = "/assignments/week-1/tests";

fn described_term() -> Desk {
    let desk = Desk::new();
    let book =
        "[[assignment]]\nname = 'Week 1'\nproblems = 'problems/double'\ndownloads = 'week'\n";
    desk.write("term/gradebook.toml", book)
        .write(MANIFEST, DESCRIBED)
        .write(SOLUTION, printing("2 * n"));
    write_class(&desk, "term/week");
    desk
}

fn check(teacher: &Teacher) -> Reply {
    teacher.post("/assignments/week-1/check", &[]).is(303);
    teacher.results()
}

#[test]
fn one_click_adds_an_input_and_grades_again_and_can_be_undone() {
    let desk = described_term();
    let teacher = Teacher::start(&desk);
    teacher.grade().has("Try new inputs");
    let page = check(&teacher)
        .has("3 of 5 accepted programs fail")
        .has(">1000<");
    let before = ["100", "100", "100", "100", "0", "100"];
    assert_eq!(teacher.scores(), before);

    // The check takes the place of explaining, which has to follow it.
    let eve = "/assignments/week-1/results/double/eve";
    eventually(|| teacher.get(eve).text().contains("Try it").then_some(()));

    let first = page.between("class=\"quiet\" name=\"inputs\" value=\"", "\"");
    teacher.post(ADD, &[("inputs", &first)]).is(303);
    teacher
        .results()
        .has("It is one of the tests now")
        .has("Add this test");
    assert_eq!(teacher.scores(), ["50", "100", "50", "100", "50", "100"]);

    teacher.undo();
    assert_eq!(read(&desk, MANIFEST), DESCRIBED);
    teacher.results().has("Add them all");
    assert_eq!(teacher.scores(), before);

    // The answers that the page showed were another solution's.
    desk.write(SOLUTION, printing("n == 0 ? 5 : 2 * n"));
    teacher.post(ADD, &[("inputs", &first)]).is(409);
    assert_eq!(read(&desk, MANIFEST), DESCRIBED);
    teacher.grade();
    check(&teacher).has("the solution may be the wrong one");
}

#[test]
fn a_students_fresh_input_is_kept_with_the_marks() {
    let desk = described_term();
    desk.write(MANIFEST, DESCRIBED.replace("'21'", "'900'"));
    let bob = "/assignments/week-1/results/double/bob";
    let teacher = Teacher::start(&desk);
    teacher.grade();
    eventually(|| {
        teacher
            .get(bob)
            .text()
            .contains("none of the tests")
            .then_some(())
    });
    drop(teacher);

    let teacher = Teacher::start(&desk);
    eventually(|| teacher.get(bob).text().contains(">1000<").then_some(()));
}

#[test]
fn checking_again_keeps_what_was_found() {
    let desk = described_term();
    desk.write(MANIFEST, DESCRIBED.replace("0..1000", "0..10^9"));
    // Each fails on a few random inputs, which another seed is unlikely to draw.
    for rest in 0..8 {
        let program = printing(&format!("n > 9999 && n % 211 == {} ? 0 : 2 * n", 20 + rest));
        desk.write(&format!("term/week/rare{rest}.c"), program);
    }
    let teacher = Teacher::start(&desk);
    teacher.grade();
    let caught = || {
        let found = check(&teacher).between("id=\"class-check\"", "</section>");
        Vec::from_iter((0..8).filter(|rest| found.contains(&format!(">rare{rest}<"))))
    };
    let (first, second) = (caught(), caught());
    assert!(!first.is_empty());
    assert!(
        first.iter().all(|it| second.contains(it)),
        "{first:?} {second:?}"
    );
}

#[test]
fn adding_is_not_offered_where_it_cannot_work() {
    let desk = described_term();
    desk.write(MANIFEST, DESCRIBED.split("# Mine").next().unwrap())
        .write("term/problems/double/tests/1.in", "21\n")
        .write("term/problems/double/tests/1.ok", "42\n")
        .write("term/problems/double/points.txt", "1 50\n");
    let teacher = Teacher::start(&desk);
    teacher.grade();
    check(&teacher)
        .has("double: problems/double/points.txt gives no points")
        .lacks("name=\"inputs\"");

    desk.write("far/problem.toml", DESCRIBED)
        .write("far/solution.c", printing("2 * n"));
    let book = read(&desk, "term/gradebook.toml").replace("problems/double", "../far");
    desk.write("term/gradebook.toml", book);
    teacher.grade();
    check(&teacher)
        .has("is outside this term")
        .lacks("name=\"inputs\"");
}

#[test]
fn weak_tests_are_named_where_she_sets_up_and_reviews() {
    let desk = described_term();
    fs::remove_dir_all(desk.path("term/problems/double")).unwrap();
    desk.write("term/problems/double/1.in", "21\n")
        .write("term/problems/double/1.ok", "42\n");
    let teacher = Teacher::start(&desk);
    for page in [teacher.get(SETUP), teacher.grade()] {
        page.has("has few tests (1)")
            .has("A program that always prints <code>42</code>")
            .has("/problems/double#describe");
    }
}
