//! `cairn serve`, through its pages and its API, on a loopback port that the system picks.

mod accounts;
mod appeals;
mod chromium;
pub mod client;
mod clock;
mod desk;
pub mod driver;
mod edits;
mod forms;
#[cfg(unix)]
mod judging;
mod lists;
mod manual;
mod marionette;
mod olympiad;
mod own_end;
mod play;
#[cfg(unix)]
mod restarts;
mod roster;
mod round;
mod rules;
mod secrecy;
pub mod server;
mod sittings;
mod starting;
mod statements;
mod teacher;

use self::client::Client;
pub use self::server::Server;
use crate::programs::c_main;
use crate::support::{Desk, LIMITS};

pub const CODE: &str = "stones";
pub const PASSWORD: &str = "pebbles";
/// The input of the one test of `double` that is large.
pub const SECRET: &str = "73519284";

/// A desk with `contest.toml`, whose problem `double` has the example 1, the secret test 21 for 40
/// points, and the secret test [`SECRET`] for 60.
pub fn contest(rules: &str) -> Desk {
    let desk = Desk::new();
    let mut manifest = format!("format_version = 1\nname = 'double'\ntitle = 'Twice'\n{LIMITS}");
    for (name, points, input) in [
        ("example", 0, "1"),
        ("small", 40, "21"),
        ("large", 60, SECRET),
    ] {
        let answer = 2 * input.parse::<u32>().unwrap();
        desk.write(&format!("double/{name}-test.in"), format!("{input}\n"));
        desk.write(&format!("double/{name}-test.ok"), format!("{answer}\n"));
        manifest += &format!(
            "[[group]]\nname = '{name}'\npoints = {points}\nexample = {}\n\
             tests = [{{ file = '{name}-test.in' }}]\n",
            points == 0
        );
    }
    desk.write("double/problem.toml", manifest)
        .write("double/statement.en.md", "# Twice\n\nDouble the number.")
        .write("double/statement.ro.md", "# Dublul\n\nDublează numărul.");
    plan(&desk, rules);
    desk
}

fn plan(desk: &Desk, rules: &str) {
    let file = format!("name = 'Club'\nproblems = ['double']\njoin_code = '{CODE}'\n{rules}");
    desk.write("contest.toml", file);
}

fn database(desk: &Desk) -> rusqlite::Connection {
    rusqlite::Connection::open(desk.path("contest-data/contest.db")).unwrap()
}

/// A C program that is right where `condition` holds of `n`, and elsewhere prints `-n`.
pub fn right_if(condition: &str) -> String {
    let body = format!(r#"int n; scanf("%d", &n); printf("%d\n", {condition} ? 2 * n : -n);"#);
    c_main("", &body)
}

/// The `start` of a contest that began so many minutes ago.
fn began(minutes_ago: i64) -> String {
    let start = jiff::Timestamp::now().as_second() - 60 * minutes_ago;
    format!("start = {}\n", jiff::Timestamp::from_second(start).unwrap())
}

fn switch(teacher: &Client, action: &str) {
    (teacher.form("/teacher/switch", &[("action", action)])).leads_to("/teacher");
}

/// The path of the teacher's page about her.
fn page_of(teacher: &Client, name: &str) -> String {
    let list = teacher.get("/teacher/students").text();
    let (before, _) = list.split_once(&format!("\"><bdi>{name}<")).unwrap();
    before.rsplit('"').next().unwrap().into()
}

fn moment(visitor: &Client, field: &str) -> i64 {
    let contest = visitor.get("/api/contest").json();
    let moment: jiff::Timestamp = contest[field].as_str().unwrap().parse().unwrap();
    moment.as_second()
}
