//! What a kill, a restart and an upgrade leave.

use std::process::Command;

use rustix::process::{Resource, getrlimit};
use serde_json::json;

use super::server::{Server, eventually};
use super::{PASSWORD, contest, database};
use crate::programs::c;
use crate::support::{Mark, needs};

#[test]
fn after_a_kill_each_submission_gets_exactly_one_result() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let mut server = Server::start(&desk);
    let (code, password) = (
        server.banner["join_code"].clone(),
        server.teachers_password(),
    );
    let students = ["Ana", "Dan", "Eva"].map(|name| server.student(name));
    let mut sent = Vec::new();
    for round in 0..3 {
        for (number, student) in students.iter().enumerate() {
            let wrong = number == round;
            let source = c(
                "",
                &format!("spin(40); n += {}; // {round} {number}", u8::from(wrong)),
            );
            let id = student.at(server.url()).submit(&source);
            sent.push((student, id, if wrong { "WA" } else { "AC" }));
        }
        if round > 0 {
            let (student, id, _) = sent[sent.len() - 1];
            let status = || student.at(server.url()).submission(id)["status"].take();
            eventually(|| (status() != "queued").then_some(()));
        }
        drop(server);
        server = Server::start(&desk);
    }
    assert_eq!(server.banner["join_code"], code);
    assert!(server.banner["teacher"]["password"].is_null());
    server.log_in("teacher", &password);
    server.log_in("Ana", PASSWORD);
    for (student, id, verdict) in sent {
        Mark(&student.at(server.url()).result(id)).is(verdict);
    }
    let counts = "SELECT (SELECT count(*) FROM submissions), count(*) FROM results";
    let counts = database(&desk).query_row(counts, [], |row| row.try_into());
    assert_eq!(counts, Ok((9, 9)));
}

#[test]
fn ctrl_c_leaves_a_running_submission_waiting() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let serve = || {
        Server::of(
            &desk,
            &mut Server::command(&desk, &["contest.toml", "--time-limit", "2"]),
        )
    };
    let server = serve();
    let ana = server.student("Ana");
    let id = ana.submit(&c("", "spin(700);"));
    eventually(|| (ana.submission(id)["status"] != "queued").then_some(()));
    assert_eq!(server.interrupt(), Some(0));
    let unjudged = "SELECT count(*) FROM results WHERE verdict != 'AC'";
    assert_eq!(
        database(&desk).query_row(unjudged, [], |row| row.get(0)),
        Ok(0)
    );
    let server = serve();
    Mark(&ana.at(server.url()).result(id)).is("AC");
}

#[test]
fn what_cannot_be_saved_is_not_acknowledged() {
    let desk = contest("");
    let serve = Server::command(&desk, &["contest.toml"]);
    // With that signal ignored, a write past the limit fails as on a full disk.
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh"]);
    command.arg(serve.get_program()).args(serve.get_args());
    desk.isolate(command.current_dir(desk.path("")));
    let server = Server::of(&desk, &mut command);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let journal = desk.path("contest-data/contest.db-wal");
    server.limit_files(Some(journal.metadata().unwrap().len()));
    ana.try_submit("a.c", "x")
        .refuses(500, "failure")
        .has("nothing was saved");
    teacher.get("/teacher").has("Free some space");
    assert!(server.log().contains("Free some space"), "{}", server.log());

    server.limit_files(getrlimit(Resource::Fsize).current);
    assert_eq!(ana.submit("x"), 1);
    teacher.get("/teacher").lacks("Free some space");
}

#[test]
fn a_lost_teachers_password_can_be_replaced() {
    let desk = contest("");
    let old = Server::start(&desk).teacher();
    let mut command = Server::command(&desk, &["contest.toml", "--reset-teacher"]);
    let server = Server::of(&desk, &mut command);
    old.at(server.url()).get("/teacher").leads_to("/login");
    server.teacher().get("/teacher").is(200);
}

/// `version-1.sql` is a dump of a real contest, and must never be edited. With no compiler at hand,
/// a result that was judged again would be JE.
#[test]
fn a_database_of_version_1_opens_whole() {
    let desk = contest("");
    desk.write("contest-data/contest.db", "");
    (database(&desk).execute_batch(include_str!("version-1.sql"))).unwrap();
    let mut command = Server::command(&desk, &["contest.toml"]);
    let server = Server::of(&desk, command.env("PATH", desk.path_with(&[])));
    let ana = server.log_in("Ana", PASSWORD);
    Mark(&ana.result(1)).is("WA").scores(40);
    Mark(&ana.result(2)).is("RTE").says("3");
    Mark(&ana.result(3)).is("CE");
    ana.get("/submissions/1/source").has("2 * n");
    ana.get("/").has("Good luck");
    let standings = ana.standings("", &["/name", "/score"]);
    assert_eq!(standings, json!([["Ștefan", 100], ["Ana", 40]]));
    assert_eq!(server.log(), "");
}
