//! The students' side of a term's hand-in site, on a loopback port that the system picks.

mod following;
mod keeping;
mod names;
mod privacy;
mod rules;

use std::fs;

use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde_json::{Value, json};

use crate::serve::client::{Client, Reply};
use crate::serve::server::eventually;
use crate::serve::{Server, contest, right_if};
use crate::support::Desk;

const ANA: &str = "Ana Pop";
const DAN: &str = "Dan Rusu";
const EVA: &str = "Eva Ilie";
const ROSTER: &str = "ID,Name,Class\n7,Ana Pop,9A\n8,Dan Rusu,9A\n9,Eva Ilie,9B\n";
/// The key of `double` in the assignment `Week 1`.
const FIRST: &str = "week-1.double";
const DAY: i64 = 24 * 60;

/// A desk with the problem `double`, a roster, and these assignments.
fn term(assignments: &[String]) -> Desk {
    let desk = contest("");
    desk.write("class.csv", ROSTER);
    plan(&desk, assignments);
    desk
}

fn plan(desk: &Desk, assignments: &[String]) {
    let top = "format_version = 1\nname = 'Autumn'\nroster = 'class.csv'\nmissing = 0\n";
    desk.write("gradebook.toml", top.to_owned() + &assignments.concat());
}

fn assignment(name: &str, rules: &str) -> String {
    format!("[[assignment]]\nname = '{name}'\nproblems = ['double']\nhand_in = true\n{rules}\n")
}

/// As the term's file gives a time, so many minutes from now.
fn at(minutes: i64) -> String {
    let moment = Timestamp::now() + Span::new().minutes(minutes);
    let local = TimeZone::system().to_datetime(moment);
    local.strftime("'%Y-%m-%d %H:%M'").to_string()
}

fn open(desk: &Desk) -> Server {
    Server::of(desk, &mut Server::command(desk, &["gradebook.toml"]))
}

fn log_in(server: &Server, name: &str) -> Client {
    let accounts = server.banner["accounts"].as_array().unwrap();
    let account = accounts.iter().find(|it| it["name"] == name).unwrap();
    server.log_in(name, account["password"].as_str().unwrap())
}

fn right() -> String {
    right_if("1")
}

/// It earns 40 points.
fn partly_right() -> String {
    right_if("n < 100")
}

fn try_send(student: &Client, key: &str, source: &str) -> Reply {
    let program = json!({ "problem": key, "filename": "mine.c", "source": source });
    student.post("/api/submissions", &program)
}

#[track_caller]
fn send(student: &Client, key: &str, source: &str) -> u64 {
    try_send(student, key, source).is(200).json()["id"]
        .as_u64()
        .unwrap()
}

fn assignments(student: &Client) -> Value {
    student.get("/api/assignments").is(200).json()["assignments"].take()
}

/// How she stands on the first problem that she sees.
fn standing(student: &Client) -> Value {
    assignments(student)[0]["problems"][0].clone()
}

#[track_caller]
fn until(mut holds: impl FnMut() -> bool) {
    eventually(|| holds().then_some(()));
}

/// The list of `Week 1`: each student's name, with the numbers of her tries.
fn listed(desk: &Desk) -> Value {
    let list = fs::read(desk.path("week-1/hand-ins/hand-ins.json")).unwrap_or_default();
    let list: Value = serde_json::from_slice(&list).unwrap_or_default();
    let entry = |student: &Value| {
        let files = student["files"].as_array().unwrap();
        json!([
            student["name"],
            Value::from_iter(files.iter().map(|it| it["try"].clone()))
        ])
    };
    list["students"]
        .as_array()
        .into_iter()
        .flatten()
        .map(entry)
        .collect()
}

fn gradebook(desk: &Desk) -> Value {
    desk.run(&["gradebook", "gradebook.toml", "--format", "json"])
        .json()
}

fn first_mark(book: &Value, name: &str) -> Value {
    let students = book["students"].as_array().unwrap();
    let row = students.iter().find(|it| it["student"] == name).unwrap();
    row["assignments"][0]["mark"].clone()
}
