//! An assignment that students hand in on the site: its rules, the lesson, and the marks.

use serde_json::{Value, json};

use super::class_site::lab;
use super::{SETUP, Teacher, WEEK, WRONG, add_to_book, marks_by_command, read};
use crate::programs::right;
use crate::serve::client::Client;
use crate::serve::server::eventually;

const HAND_IN: &str = "/assignments/week-1/hand-in";
const BOOK: &str = "term/gradebook.toml";

impl Client {
    /// Among those that the site shows her.
    pub fn assignment(&self, position: usize) -> Value {
        self.get("/api/assignments").is(200).json()["assignments"][position].take()
    }

    /// Waits for its result.
    #[track_caller]
    pub fn hand_in(&self, source: &str) -> u64 {
        let problem = &self.assignment(0)["problems"][0]["key"];
        let program = json!({ "problem": problem, "filename": "a.c", "source": source });
        let id = self.post("/api/submissions", &program).is(200).json()["id"]
            .as_u64()
            .unwrap();
        self.result(id);
        id
    }

    /// Waits until the site gives her this mark for that assignment.
    #[track_caller]
    fn gets(&self, name: &str, mark: Option<f64>) {
        eventually(|| {
            let all = self.get("/api/assignments").json();
            let own = all["assignments"]
                .as_array()?
                .iter()
                .find(|it| it["name"] == name)?;
            (own["mark"].is_object() && own["mark"]["mark"].as_f64() == mark).then_some(())
        });
    }
}

impl Teacher {
    /// Waits for the grading in the background.
    #[track_caller]
    fn sees_scores(&self, scores: &[&str]) {
        eventually(|| {
            let grades = self.get(&format!("{WEEK}/files/grades.csv"));
            (grades.status == 200 && super::scores_in(&grades) == scores).then_some(())
        });
    }
}

#[test]
fn the_lesson_shows_who_needs_help_and_the_projector_shows_no_name() {
    let desk = lab("tries = 5\n");
    let teacher = Teacher::of_lab(&desk);
    teacher.open_site();
    let ana = teacher.student("Ana Pop");
    let tries = Vec::from_iter((0..3).map(|n| ana.hand_in(&format!("{WRONG} // own words {n}"))));
    teacher.student("Dan Voicu").hand_in(WRONG);
    teacher
        .post(
            HAND_IN,
            &[("action", "another-try"), ("student", "Ana Pop")],
        )
        .is(303);

    teacher
        .get(&format!("{WEEK}/lesson"))
        .leads_to(&format!("{WEEK}/lesson/9A"));
    let page = teacher
        .get(&format!("{WEEK}/lesson/9A"))
        .has("from try 3 · 3 of 6 sent");
    let card = |id: &str| page.between(&format!("id=\"{id}\""), "</section>");
    assert!(card("stuck").contains("Ana Pop") && !card("stuck").contains("Dan Voicu"));
    assert!(card("commonest").contains("Dan Voicu"));
    assert!(card("not-begun").contains("Eva Radu"));
    assert!(!page.between("<table>", "</table>").contains("Ion Marin"));
    let last = format!("{WEEK}/tries/{}", tries[2]);
    page.has(&last);
    teacher.get(&last).has("own words 2").has("42");

    let is_safe = |path: &str| {
        let page = teacher.get(path).is(200);
        let secrets = ["Ana", "Voicu", "Radu", "own words", "Week 1", "Undo:"];
        secrets
            .into_iter()
            .fold(page, |page, words| page.lacks(words))
    };
    is_safe("/projector/week-1/9A").has("<b>2<small>/3</small></b>");
    is_safe("/projector/removed");
    add_to_book(&desk, "'Ana Pop' = 1\n");
    is_safe("/projector/week-1/9A").has("board-address");
}

#[test]
fn marks_follow_the_hand_ins_and_reach_the_student_once_released() {
    let desk = lab("\n[[assignment]]\nname = 'Oral'\nadjustments = 'oral.csv'\nreleased = true\n");
    desk.write(
        "term/oral.csv",
        "student,points,comment\nAna Pop,7,Fluent\n",
    );
    let teacher = Teacher::of_lab(&desk);
    teacher.open_site();
    let (ana, dan) = (teacher.student("Ana Pop"), teacher.student("Dan Voicu"));
    ana.gets("Oral", Some(7.0));
    ana.get("/").has("Fluent");
    dan.gets("Oral", None);
    desk.write("term/oral.csv", "student,points\nAna Pop,8\n");
    ana.gets("Oral", Some(8.0));

    desk.write(BOOK, read(&desk, BOOK).replace("released = true", ""));
    eventually(|| (ana.assignment(0)["name"] == "Week 1").then_some(()));
    ana.hand_in(WRONG);
    teacher.sees_scores(&["0", "", "", ""]);
    dan.hand_in(&right());
    teacher.get(WEEK).is(200);
    teacher.sees_scores(&["0", "100", "", ""]);
    assert_eq!(dan.assignment(0)["mark"], Value::Null);

    teacher.post(HAND_IN, &[("action", "release")]).is(409);
    teacher
        .post(HAND_IN, &[("action", "release"), ("sure", "yes")])
        .is(303);
    dan.gets("Week 1", Some(10.0));
    ana.gets("Week 1", Some(0.0));
    teacher.decide("Ana Pop", "points", "60");
    ana.gets("Week 1", Some(6.0));
    teacher.get(&format!("{WEEK}/lesson/9A")).has(">60</a>");
    teacher.undo();
    ana.gets("Week 1", Some(0.0));
    ana.hand_in(&right());
    ana.gets("Week 1", Some(10.0));
}

#[test]
fn a_renamed_assignment_keeps_its_work() {
    let desk = lab("");
    let teacher = Teacher::of_lab(&desk);
    teacher.open_site();
    let ana = teacher.student("Ana Pop");
    ana.hand_in(&right());
    let changes = [("name", "Loops"), ("deadline", "2099-01-01")];
    teacher
        .post(SETUP, &changes)
        .leads_to("/assignments/loops/setup");
    assert!(read(&desk, BOOK).contains("week-1/hand-ins"));
    eventually(|| (ana.assignment(0)["name"] == "Loops").then_some(()));
    assert_eq!(ana.assignment(0)["problems"][0]["tries"], 1);
    assert_eq!(marks_by_command(&desk)["Ana Pop"], Some(10.0));
}

#[test]
fn the_rules_are_ordinary_changes_to_the_term_file() {
    let desk = lab("extra_tries = { 'Pop Ana' = 1 }\n");
    let before = read(&desk, BOOK);
    let teacher = Teacher::of_lab(&desk);
    teacher
        .post(SETUP, &[("tries", "3"), ("feedback", "examples")])
        .is(303);
    assert!(
        teacher
            .refusal(SETUP, &[("tries", "many")], "tries")
            .contains("whole number")
    );
    let ana = ("student", "Ana Pop");
    teacher
        .post(HAND_IN, &[("action", "another-try"), ana])
        .is(303);
    teacher.refusal(
        HAND_IN,
        &[("action", "more-time"), ana, ("until", "soon")],
        "until",
    );
    teacher
        .post(
            HAND_IN,
            &[("action", "more-time"), ana, ("until", "2099-03-08 18:00")],
        )
        .is(303);

    teacher.get(SETUP).has("Show the tests all the same?");
    teacher.post(HAND_IN, &[("action", "show-tests")]).is(409);
    teacher
        .post(HAND_IN, &[("action", "show-tests"), ("sure", "yes")])
        .is(303);
    let book = read(&desk, BOOK);
    for line in [
        "tries = 3",
        "feedback = \"examples\"",
        "Ana' = 2",
        "2099-03-08 18:00",
        "show_tests = true",
    ] {
        assert!(book.contains(line), "{book}");
    }
    (0..5).for_each(|_| teacher.undo());
    assert_eq!(read(&desk, BOOK), before);

    teacher
        .post(
            HAND_IN,
            &[
                ("action", "take-back"),
                ("what", "extra_tries"),
                ("student", "Pop Ana"),
            ],
        )
        .is(303);
    assert!(!read(&desk, BOOK).contains("extra_tries"));
    let made = teacher.post("/new", &[("action", "hand-in")]).is(303);
    teacher
        .get(made.header("location"))
        .has("How students hand in");
}

#[test]
fn releasing_offers_to_close_and_the_grid_names_the_try_that_scored() {
    for rules in ["", "deadline = '2099-01-01'\n"] {
        let desk = lab(rules);
        let teacher = Teacher::of_lab(&desk);
        teacher.open_site();
        let ana = teacher.student("Ana Pop");
        ana.hand_in(&right());
        ana.hand_in(WRONG);
        teacher
            .get(&format!("{WEEK}/lesson/9A"))
            .has("from try 1 · 2 sent");
        teacher
            .get(SETUP)
            .has("Release the marks all the same?")
            .has("moodle_bands");
        teacher
            .post(HAND_IN, &[("action", "close-and-release")])
            .is(303);
        ana.gets("Week 1", Some(10.0));
        assert_eq!(ana.assignment(0)["open"], false);
    }
}
