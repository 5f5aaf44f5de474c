//! Submissions, their limits, and the queue.

use serde_json::json;

use super::server::{Server, eventually};
use super::{contest, right_if};
use crate::programs::{c, right};
use crate::support::{Mark, needs};

/// A PATH on which C counts as installed, though nothing can be built.
fn broken_gcc(desk: &crate::support::Desk) -> std::path::PathBuf {
    desk.write("bin/gcc", "#!/no/such/shell\n")
        .chmod("bin/gcc", 0o755);
    desk.path("bin")
}

#[test]
fn the_best_score_on_each_group_counts() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let server = Server::start(&desk);
    let [ana, dan, eva] = ["Ana", "Dan", "Eva"].map(|name| server.student(name));
    server.student("Idle");
    Mark(&ana.judged(&right_if("n < 100"))).is("WA").scores(40);
    Mark(&ana.judged(&right_if("n > 100"))).is("WA").scores(60);
    Mark(&dan.judged(&right())).is("AC").scores(100);
    Mark(&dan.judged("int main( {")).is("CE").scores(0);
    Mark(&eva.judged(&right_if("n < 100"))).scores(40);
    Mark(&server.teacher().judged(&right())).is("AC");
    assert_eq!(
        eva.standings("", &["/rank", "/name", "/score"]),
        json!([
            [1, "Ana", 100],
            [1, "Dan", 100],
            [3, "Eva", 40],
            [4, "Idle", 0]
        ])
    );
}

#[test]
fn what_cannot_be_judged_is_refused_at_once() {
    let desk = contest("");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    (server.stranger().try_submit("a.c", "x")).refuses(401, "not_logged_in");
    ana.try_submit("a.c", " \n").refuses(400, "empty_source");
    ana.try_submit("a.docx", "x")
        .refuses(400, "unknown_language");
    (ana.try_submit(&format!("{}.c", "a".repeat(99)), "x")).refuses(400, "malformed");
    for size in [(128 << 10) + 1, 5 << 20] {
        let reply = ana.try_submit("a.c", &"x".repeat(size));
        reply.refuses(413, "too_large").has("128 KB");
    }
    let question = ana.form("/questions", &[("text", &"?".repeat(33 << 10))]);
    question.is(413).has("2000 characters");
    let elsewhere = json!({ "problem": "../double", "filename": "a.c", "source": "x" });
    (ana.post("/api/submissions", &elsewhere)).refuses(400, "unknown_problem");
    assert_eq!(ana.get("/api/submissions").json()["submissions"], json!([]));

    // Each of these characters takes six bytes of JSON.
    (ana.try_submit("..\\..\\a.C.txt", &"\u{1}".repeat(128 << 10))).is(200);
    assert_eq!(ana.submission(1)["filename"], "a.C");
}

#[test]
fn one_student_can_neither_flood_nor_hold_up_the_queue() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let tests: Vec<_> = (0..300)
        .map(|n| (n.to_string(), (2 * n).to_string()))
        .collect();
    let tests: Vec<_> = tests.iter().map(|(n, twice)| (&**n, &**twice)).collect();
    desk.problem("double", "[limits]\ntime = 1\nmemory = 64", &tests);
    let mut command = Server::command(&desk, &["contest.toml", "--jobs", "1"]);
    let server = Server::of(&desk, &mut command);
    let (hog, ana) = (server.student("Hog"), server.student("Ana"));
    let slow = c("", "spin(900);");
    let first = hog.submit(&slow);
    for _ in 1..10 {
        hog.submit(&slow);
    }
    (hog.try_submit("a.c", &slow)).refuses(429, "too_many_submissions");
    eventually(|| (hog.submission(first)["status"] == "running").then_some(()));

    Mark(&ana.judged("not a program")).is("CE");
    assert_eq!(hog.submission(first)["status"], "running");
    assert_eq!(hog.submission(first + 1)["status"], "queued");
    assert_eq!(server.interrupt(), Some(0));
}

#[test]
fn a_student_may_send_thirty_programs_in_a_minute() {
    let desk = contest("");
    let mut command = Server::command(&desk, &["contest.toml"]);
    let server = Server::of(&desk, command.env("PATH", broken_gcc(&desk)));
    let (ana, dan) = (server.student("Ana"), server.student("Dan"));
    let refusal = eventually(|| {
        let reply = ana.try_submit("a.c", "x");
        reply.headers.contains_key("retry-after").then_some(reply)
    });
    refusal.refuses(429, "too_many_submissions").has("30");
    dan.submit("x");
}

#[test]
fn a_broken_compiler_is_no_zero_and_a_rejudge_mends_it() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("scoring = 'icpc'");
    let mut command = Server::command(&desk, &["contest.toml"]);
    let server = Server::of(&desk, command.env("PATH", broken_gcc(&desk)));
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let id = ana.submit(&right());
    let result = ana.result(id);
    Mark(&result).is("JE").says("not your fault");
    assert!(result["score"].is_null());
    Mark(&teacher.result(id)).says("install");
    assert!(server.log().contains("by Ana, was not judged"));
    let cell = [
        "/problems/0/score",
        "/problems/0/rejected",
        "/problems/0/pending",
    ];
    assert_eq!(ana.standings("", &cell), json!([[null, 0, 1]]));
    let report = teacher.get("/teacher/reports/results.json").json();
    assert!(report["results"][0]["score"].is_null(), "{report}");

    std::fs::remove_file(desk.path("bin/gcc")).unwrap();
    desk.path_with(&["gcc", "as", "ld"]);
    (teacher.form("/teacher/rejudge", &[("what", "not-judged")])).leads_to("/teacher");
    Mark(&ana.result(id)).is("AC");
    assert_eq!(ana.standings("", &cell), json!([[1, 0, 0]]));

    drop(server);
    std::fs::remove_dir_all(desk.path("bin")).unwrap();
    let server = Server::of(&desk, command.arg("--rejudge"));
    Mark(&ana.at(server.url()).result(id)).is("AC");
    assert!(server.log().contains("was not judged"));
}

#[test]
fn a_compiler_that_breaks_and_is_mended_costs_nobody_anything() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let working = format!(
        "#!/bin/sh\nexec {:?} \"$@\"\n",
        which::which("gcc").unwrap()
    );
    let path = desk.path_with(&["as", "ld"]);
    desk.write("bin/gcc", &working).chmod("bin/gcc", 0o755);
    let mut command = Server::command(&desk, &["contest.toml"]);
    // The second server knows from the cache that the compiler once worked.
    for round in ["a", "b"] {
        let server = Server::of(&desk, command.env("PATH", &path));
        let ana = server.student(round);
        Mark(&ana.judged(&right())).is("AC");
        desk.write(
            "bin/gcc",
            "#!/bin/sh\necho 'main.c:1: error: damaged'; exit 1\n",
        );
        let sent = c(&format!("int {round};"), "");
        Mark(&ana.judged(&sent)).is("JE");
        desk.write("bin/gcc", &working);
        Mark(&ana.judged(&format!("int {round}( {{"))).is("CE");
        assert_eq!(Mark(&ana.judged(&sent)).is("AC").0["dialect"], "C17");
    }
}
