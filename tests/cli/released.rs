//! What earlier releases stored and promised. Each one's binary wrote the files in its folder of
//! `tests/fixtures`, which must never be edited: `released-0.1` is commit 514fde6.

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::serve::client::Client;
use crate::serve::{PASSWORD, Server};
use crate::support::{Desk, needs, repo};

fn desk(release: &str) -> Desk {
    let desk = Desk::new();
    let root = repo(&format!("tests/fixtures/released-{release}"));
    for entry in WalkDir::new(&root) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&root).unwrap();
            desk.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    desk
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

fn database(desk: &Desk) -> rusqlite::Connection {
    rusqlite::Connection::open(desk.path("data/contest.db")).unwrap()
}

/// Makes the folder `data` from a dump, whose tables come in no order that suits their references.
fn restore(desk: &Desk, dump: &str) {
    desk.write("data/contest.db", "");
    let statements = format!("PRAGMA foreign_keys = OFF; {}", read(desk, dump));
    database(desk).execute_batch(&statements).unwrap();
}

#[track_caller]
fn assert_nothing_rejudged(desk: &Desk) {
    let rejudged = "SELECT count(*) FROM submissions WHERE rejudges > 0 OR waiting NOTNULL";
    let count = database(desk).query_row(rejudged, [], |row| row.get(0));
    assert_eq!(count, Ok(0));
}

/// `new` has every field of `old`, with the same value unless the field is among `unstable`.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, unstable: &[&str], place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                assert!(new.contains_key(key), "{place}.{key} is gone");
                if !unstable.contains(&key.as_str()) {
                    assert_keeps(value, &new[key], unstable, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (at, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, unstable, &format!("{place}[{at}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn every_flag_is_still_there() {
    let desk = desk("0.1");
    for line in read(&desk, "flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = desk.run(&[command, "-h"]).exits(0).stdout;
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            let name = flag.trim_end_matches('=');
            let is_it =
                |pair: &[&str]| pair[0] == name && pair[1].starts_with('<') == flag.ends_with('=');
            assert!(words.windows(2).any(is_it), "{command} has lost {flag}");
        }
    }
}

/// Its problems use each way of checking. A finished contest refuses to start if one has changed.
#[test]
fn a_finished_contest_opens_whole_with_nothing_rejudged() {
    if !needs("python3") {
        return;
    }
    let desk = desk("0.1");
    restore(&desk, "contest.sql");
    let arguments = ["contest/contest.toml", "--data", "data"];
    let server = Server::of(&desk, &mut Server::command(&desk, &arguments));

    let old: Value = serde_json::from_str(&read(&desk, "contest-api.json")).unwrap();
    let students = ["Ana", "Ștefan"].map(|name| server.log_in(name, PASSWORD));
    let scoreboard = students[0].get("/api/scoreboard").json();
    assert_keeps(&old["scoreboard"], &scoreboard, &[], "scoreboard");
    for submission in old["submissions"].as_array().unwrap() {
        let author = &students[usize::from(submission["student"] != "Ana")];
        let new = author.submission(submission["id"].as_u64().unwrap());
        assert_keeps(submission, &new, &["hints"], "submission");
    }
    assert_nothing_rejudged(&desk);
}

#[test]
fn a_results_folder_is_taken_over_and_keeps_its_fields() {
    if !needs("python3") {
        return;
    }
    let desk = desk("0.1");
    let names = ["results.json", "grades.csv", "moodle-worksheet.csv"];
    let files = || names.map(|name| read(&desk, &format!("results/{name}")));
    let [old_json, old_grades, old_worksheet] = files();
    let flags = "--roster worksheet.csv --scale 10 --out results";
    let flags: Vec<&str> = flags.split(' ').collect();
    desk.grade("contest/exact", &flags).outcome.exits(0);

    let [json, grades, worksheet] = files();
    assert_ne!(json, old_json, "the folder was not written");
    let [old_json, json] = [old_json, json].map(|text| serde_json::from_str(&text).unwrap());
    let of_the_machine = "cpu_ms wall_ms memory_kib elapsed_ms version compile landlock_abi";
    let mut unstable: Vec<&str> = of_the_machine.split(' ').collect();
    if cfg!(windows) {
        unstable.extend(["protections", "toolchains"]);
    }
    assert_keeps(&old_json, &json, &unstable, "results.json");
    assert_eq!(grades.lines().count(), old_grades.lines().count());
    for (old, new) in old_grades.lines().zip(grades.lines()) {
        assert!(new.starts_with(old), "{old} became {new}");
    }
    assert_eq!(worksheet, old_worksheet);
}

/// The pages of `cairn open` wrote it: namesakes, a worksheet, and every kind of adjustment.
#[test]
fn a_teachers_folder_keeps_its_marks_with_nothing_rejudged() {
    let desk = desk("6db9579");
    let old: Value = serde_json::from_str(&read(&desk, "term.json")).unwrap();
    let arguments = ["gradebook", "term/gradebook.toml", "--format", "json"];
    let new = desk.run(&arguments).exits(0).json();
    assert_keeps(&old, &new, &["message"], "term");
    assert_eq!(new["assignments"][0]["work"]["compiled"], 0);
}

#[test]
fn a_practice_folder_keeps_its_tries() {
    if !needs("python3") {
        return;
    }
    let desk = desk("6db9579");
    restore(&desk, "practice.sql");
    let arguments = "practice --data data --no-browser --listen 127.0.0.1:0 --format json";
    let server = Server::of(
        &desk,
        &mut desk.command(&Vec::from_iter(arguments.split(' '))),
    );
    let (site, key) = server.url().split_once("/?").unwrap();
    let mut student = Client::new(site);
    student.cookie = student.get(&format!("/icon.svg?{key}")).is(200).cookie();
    student.get("/submissions/1").is(200).has("Wrong answer");
    student.get("/submissions/2").is(200).has("Accepted");
    student
        .get("/submissions/2/source")
        .has("not (True and best)");
    assert_nothing_rejudged(&desk);
}

#[test]
fn a_contest_keeps_its_appeals_and_questions() {
    if !needs("python3") {
        return;
    }
    let desk = desk("6db9579");
    restore(&desk, "contest.sql");
    database(&desk)
        .execute("UPDATE contest SET tests_shown = 1", [])
        .unwrap();
    let arguments = ["contest/contest.toml", "--data", "data"];
    let server = Server::of(&desk, &mut Server::command(&desk, &arguments));

    let old: Value = serde_json::from_str(&read(&desk, "contest-api.json")).unwrap();
    let log_in = |account: &Value| {
        let [name, password] = ["name", "password"].map(|key| account[key].as_str().unwrap());
        server.log_in(name, password)
    };
    let teacher = log_in(&old["teacher"]);
    let scoreboard = teacher.get("/api/scoreboard").json();
    assert_keeps(&old["scoreboard"], &scoreboard, &[], "scoreboard");
    for submission in old["submissions"].as_array().unwrap() {
        let new = teacher.submission(submission["id"].as_u64().unwrap());
        assert_keeps(submission, &new, &["hints"], "submission");
    }
    teacher.get("/teacher").lacks("class list").lacks("You set");
    let used_slip = old["accounts"][0]["password"].as_str().unwrap();
    teacher.get("/teacher/slips").lacks(used_slip);
    teacher
        .form("/teacher/students/1", &[("extra", "5")])
        .is(303);
    teacher.get("/teacher").has("wait for their own end");
    let student = log_in(&old["accounts"][2]);
    let questions = student.get("/questions").is(200);
    questions
        .has("Can the number be negative?")
        .has("No, never.");
    assert_nothing_rejudged(&desk);
}
