//! What `cairn serve` prints at the start, and what it refuses to start with.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use super::server::Server;
use super::{contest, plan};
use crate::support::{Desk, Outcome};

fn refused(desk: &Desk) -> Outcome {
    Outcome::of(&mut Server::command(desk, &["contest.toml"])).exits(2)
}

#[test]
fn it_prints_the_address_the_code_and_the_teachers_login() {
    let desk = Desk::new();
    let mut command = desk.command(&["serve", "gramada", "--listen", "localhost:0"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let lines = lines.map(Result::unwrap);
    let banner: Vec<String> = lines.take_while(|line| !line.contains("Ctrl-C")).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    let value = |label| {
        let rest = banner.iter().find_map(|line| line.strip_prefix(label));
        rest.unwrap().split_whitespace().next().unwrap()
    };
    assert!(value("Address:").starts_with("http://127.0.0.1:"));
    assert_eq!(value("Teacher:"), "teacher");
    assert!(banner.iter().all(|line| line.chars().count() <= 80));

    let server = Server::of(&desk, &mut Server::command(&desk, &["gramada"]));
    assert_eq!(server.banner["join_code"], value("Join code:"));
    server.log_in("teacher", value("Password:"));
}

#[test]
fn a_mistake_in_the_contest_file_is_named_with_its_line_and_remedy() {
    let desk = contest("");
    for (rules, remedy) in [
        ("scoring = 'acm'", "\"icpc\""),
        ("start = 'Friday'", "\"14:00\""),
        ("start = 2027-03-05", "a date and a time"),
        ("duration = 'long'", "\"90m\""),
        ("duration = 0", "no end"),
        ("freeze = '30m'", "add a duration"),
        ("freeze = '3h'\nduration = '2h'", "longer than the contest"),
        ("durration = '2h'", "`duration`"),
    ] {
        plan(&desk, rules);
        refused(&desk)
            .complains("contest.toml, line 4")
            .complains(remedy);
    }
    desk.write("contest.toml", "join_code = 'x'\nproblem = ['nim']");
    refused(&desk).complains("did you mean `problems`");
    (desk.run(&["serve", "club.toml"]).exits(2)).complains("no file `club.toml`");
    assert!(!desk.path("contest-data").exists());
}

#[test]
fn a_contest_never_becomes_open_practice() {
    let desk = contest("");
    desk.write("b.toml", "problems = ['nim']")
        .write("round/final.toml", "problems = ['sum']")
        .write("round/sum/1.in", "1")
        .write("round/sum/1.ok", "2");
    for (names, contest) in [
        (&["contest.toml", "b.toml"][..], "contest.toml is a contest"),
        (&["gramada", "b.toml"], "b.toml is a contest"),
        (&["round"], "final.toml is a contest"),
    ] {
        let refused = Outcome::of(&mut Server::command(&desk, names));
        refused.exits(2).complains(contest);
    }
    let server = Server::of(&desk, &mut Server::command(&desk, &["round/sum", "nim"]));
    server.teacher().get("/").has("Open practice");
}

#[test]
fn a_contest_file_from_windows_reads_like_a_clean_one() {
    let desk = contest("");
    let file = "\u{feff}name = \"Clubul de vineri, Iași\"\r\nproblems = [\".\\\\double\"]\r\n\
                join_code = 2027\r\nstart = 2020-03-05 09:00:00Z\r\nduration = \"1,5 H\"\r\n";
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("contest.toml", utf16);
    let server = Server::start(&desk);
    assert_eq!(server.banner["join_code"], "2027");
    let contest = server.teacher().get("/api/contest").json();
    assert_eq!(contest["name"], "Clubul de vineri, Iași");
    assert_eq!(contest["end"], "2020-03-05T10:30:00.000Z");
}

#[test]
fn a_port_or_a_data_folder_that_is_in_use_is_refused() {
    let desk = contest("");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let outcome = desk.run(&["serve", "contest.toml", "--listen", &address]);
    outcome.exits(2).complains("Choose another port");
    let _server = Server::start(&desk);
    refused(&desk).complains("another cairn is serving");
}

#[test]
fn a_database_that_is_not_for_this_cairn_is_left_as_it_is() {
    let desk = contest("");
    let path = desk.path("contest-data/contest.db");
    let left_alone = |cause: &str| {
        let before = std::fs::read(&path).unwrap();
        refused(&desk).complains("contest.db").complains(cause);
        assert_eq!(std::fs::read(&path).unwrap(), before);
        std::fs::remove_dir_all(desk.path("contest-data")).unwrap();
    };
    let change = |sql| {
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(sql)
    };
    drop(Server::start(&desk));
    change("PRAGMA user_version = 99").unwrap();
    left_alone("newer cairn");
    desk.write("contest-data/contest.db", "");
    change("CREATE TABLE recipes (name)").unwrap();
    left_alone("another program");
    desk.write("contest-data/contest.db", "These are my notes. ".repeat(99));
    left_alone("not a database");
}
