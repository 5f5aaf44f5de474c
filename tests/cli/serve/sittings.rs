//! A changed `start` sets a contest aside, corrects it or puts it off, and deletes nothing.

use serde_json::{Value, json};

use super::client::Client;
use super::server::Server;
use super::{began, contest, database, plan};
use crate::support::Desk;

/// A contest with one student, which is started again after each change to its file.
struct Club {
    server: Option<Server>,
    desk: Desk,
    ana: Client,
    teacher: Client,
}

impl Club {
    fn new(start: &str) -> Self {
        let desk = contest(&format!("{start}duration = '1h'"));
        let server = Server::start(&desk);
        Self {
            ana: server.student("Ana"),
            teacher: server.teacher(),
            server: Some(server),
            desk,
        }
    }

    /// Returns the warnings.
    fn restart(&mut self) -> String {
        self.server = None;
        let server = self.server.insert(Server::start(&self.desk));
        self.ana = self.ana.at(server.url());
        self.teacher = self.teacher.at(server.url());
        server.warnings()
    }

    fn move_to(&mut self, start: &str) -> String {
        plan(&self.desk, &format!("{start}duration = '1h'"));
        self.restart()
    }

    fn decide(&self, path: &str, fields: &[(&str, &str)]) {
        self.teacher.form(path, fields).is(303);
    }

    /// A question and an announcement that hold `word`, extra time, and more time for all.
    fn prepare(&self, word: &str) {
        let question = format!("Question {word}");
        self.ana.form("/questions", &[("text", &question)]).is(303);
        self.decide("/teacher/announce", &[("text", word)]);
        self.decide("/teacher/students/2", &[("extra", "25")]);
        self.decide("/teacher/extend", &[("minutes", "10")]);
    }

    fn hold(&self, word: &str, points: &str) {
        self.ana.judged("no program");
        self.prepare(word);
        let appeal = [("problem", "double"), ("points", points)];
        self.decide("/teacher/students/2", &appeal);
    }

    /// All that a restart must not lose.
    fn seen(&self) -> Value {
        let contest = self.ana.get("/api/contest").json();
        let questions = self.teacher.get("/questions").text();
        let asked = ["one", "two"].map(|word| questions.contains(&format!("Question {word}")));
        let switches = "SELECT tests_shown, is_released, is_upsolving, joining_closed FROM contest";
        let switches: (bool, bool, bool, bool) = database(&self.desk)
            .query_row(switches, [], |row| row.try_into())
            .unwrap();
        json!({
            "phase": contest["phase"],
            "minutes": (seconds(&contest["end"]) - seconds(&contest["start"])) / 60,
            "announcements": contest["announcements"],
            "asked": asked,
            "scores": self.teacher.standings("?live=true", &["/score"]),
            "switches": switches,
        })
    }
}

fn seconds(moment: &Value) -> i64 {
    let moment: jiff::Timestamp = moment.as_str().unwrap().parse().unwrap();
    moment.as_second()
}

#[test]
fn each_start_brings_back_its_own_contest() {
    let (first_start, second_start) = (began(5), began(-600));
    let mut club = Club::new(&first_start);
    club.hold("one", "70");
    club.decide("/teacher/end", &[]);
    club.decide("/teacher/switch", &[("action", "open-upsolving")]);
    club.decide("/teacher/switch", &[("action", "close-joining")]);
    let first = club.seen();
    assert_eq!(first["phase"], "over");
    assert_eq!(first["scores"], json!([[70]]));

    let warnings = club.move_to(&second_start);
    let fresh = json!({
        "phase": "before",
        "minutes": 60,
        "announcements": [],
        "asked": [false, false],
        "scores": [[0]],
        "switches": [false, false, false, false],
    });
    assert_eq!(club.seen(), fresh);
    club.decide("/teacher/start", &[]);
    club.hold("two", "30");
    let second = club.seen();
    assert_eq!(second["minutes"], 95);

    assert!(club.move_to(&first_start).contains("is back"));
    assert_eq!(club.seen(), first);
    club.move_to(&second_start);
    assert_eq!(club.seen(), second);

    let advice = &warnings[warnings.find("start = ").unwrap()..];
    let advice = Vec::from_iter(advice.split_whitespace().take(4)).join(" ");
    club.move_to(&format!("{advice}\n"));
    assert_eq!(club.seen(), first);
}

#[test]
fn a_start_under_which_the_submissions_still_count_changes_no_decision() {
    let mut club = Club::new(&began(20));
    club.hold("one", "70");
    let running = club.seen();
    club.move_to(&began(10));
    assert_eq!(club.seen(), running);

    club.decide("/teacher/end", &[]);
    club.move_to(&began(-600));
    club.move_to(&began(15));
    let seen = club.seen();
    assert_eq!(seen["phase"], "over");
    assert_eq!(seen["scores"], json!([[70]]));
}

#[test]
fn a_contest_that_is_put_off_keeps_what_was_prepared() {
    let mut club = Club::new(&began(-60));
    club.prepare("one");
    let prepared = club.seen();
    assert_eq!(prepared["minutes"], 95);
    club.move_to(&began(-600));
    assert_eq!(club.seen(), prepared);

    club.decide("/teacher/start", &[]);
    club.ana.judged("no program");
    club.move_to(&began(-6000));
    assert_eq!(club.seen()["asked"], json!([false, false]));
}

#[test]
fn taking_out_a_start_that_was_added_brings_the_contest_back() {
    let mut club = Club::new("");
    club.hold("one", "70");
    let held = club.seen();
    club.move_to(&began(-600));
    assert_ne!(club.seen(), held);
    club.move_to("");
    assert_eq!(club.seen(), held);
}

#[test]
fn decisions_outlast_another_duration_and_a_problem_that_is_taken_out() {
    let start = began(20);
    let mut club = Club::new(&start);
    club.hold("one", "70");
    let held = club.seen();

    let without = format!("problems = ['nim']\n{start}duration = '1h'");
    club.desk.write("contest.toml", without);
    club.restart();
    assert_eq!(club.seen()["scores"], json!([[0]]));
    plan(&club.desk, &format!("{start}duration = '1m'"));
    club.restart();
    club.move_to(&start);
    assert_eq!(club.seen(), held);
}
