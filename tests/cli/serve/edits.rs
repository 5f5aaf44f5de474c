//! Restarts after the contest file or a problem was changed.

use serde_json::json;

use super::server::Server;
use super::{began, contest, database, plan, right_if};
use crate::programs::right;
use crate::support::{Desk, Mark, Outcome, needs, repo};

/// The hash of a folder whose one test is 21 and 42, if programs must use the standard streams.
const WITH_STANDARD_STREAMS: &str =
    "ba7b357f0e023293413ae96cd28c3f92f74a3086f9c0ce8e8e2be146700b287b";

/// As if everything so far had happened a day earlier.
fn a_day_passes(desk: &Desk) {
    let earlier = "UPDATE contest SET start = start - 86400000;
                   UPDATE submissions SET sent = sent - 86400000";
    database(desk).execute_batch(earlier).unwrap();
}

#[test]
fn a_corrected_test_corrects_the_marks() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    desk.write("double/small-test.ok", "41\n");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    Mark(&ana.judged(&right())).scores(60);
    drop(server);
    desk.write("double/small-test.ok", "42\n");
    let server = Server::start(&desk);
    Mark(&ana.at(server.url()).result(1)).scores(100);
    assert!(server.log().contains("judged again"), "{}", server.log());
}

#[test]
fn defines_are_part_of_a_problem_and_an_output_limit_that_grew_for_nothing_is_not() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let starts_afresh = |settings: &str, answer: &str| {
        desk.problem("double", settings, &[("21", answer)]);
        let server = Server::start(&desk);

        server
            .student(&format!("S{}", settings.len() + answer.len()))
            .judged("no program");
        server.log().contains("judged again")
    };
    let large = "1".repeat(33 << 20);
    assert!(!starts_afresh("[limits]\noutput = 64", &large));
    assert!(!starts_afresh("", &large));
    assert!(starts_afresh("", "42"));
    assert!(starts_afresh("defines = []", "42"));
    assert!(starts_afresh("defines = ['A']", "42"));
}

#[test]
fn files_that_are_no_longer_required_correct_the_marks() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    plan(&desk, "");
    let manifest = |files: &str| {
        desk.write(
            "double/problem.toml",
            format!("format_version = 1\n{files}"),
        );
    };
    manifest("files = 'double'");
    desk.write("double/1.in", "21").write("double/1.ok", "42");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    Mark(&ana.judged(&right())).scores(0);
    manifest("");
    teacher.form("/teacher/rejudge", &[("what", "all")]).is(303);
    Mark(&ana.result(1)).scores(100);
}

/// Version 1 had guessed at standard streams for this folder, where files now work too.
#[test]
fn only_a_database_of_version_1_has_its_problems_converted() {
    for (version, is_rejudged) in [(1, false), (2, true)] {
        let desk = contest("");
        desk.write("contest-data/contest.db", "");
        let old = database(&desk);
        old.execute_batch(include_str!("version-1.sql")).unwrap();
        if version == 2 {
            let upgrade = include_str!("../../../src/contest/version-2.sql");
            old.execute_batch(upgrade).unwrap();
            old.pragma_update(None, "user_version", 2).unwrap();
        }
        let edition = "UPDATE problems SET edition = ?";
        old.execute(edition, [WITH_STANDARD_STREAMS]).unwrap();
        desk.write("contest.toml", "problems = ['plain/double']")
            .write("plain/double/1.in", "21\n")
            .write("plain/double/1.ok", "42\n");
        let warnings = Server::start(&desk).warnings();
        assert_eq!(warnings.contains("judged again"), is_rejudged, "{warnings}");
        assert!(!Server::start(&desk).warnings().contains("judged again"));

        if !is_rejudged {
            let mut stdio = Server::command(&desk, &["contest.toml", "--stdio"]);
            assert!(
                Server::of(&desk, &mut stdio)
                    .warnings()
                    .contains("judged again")
            );
        }
    }
}

#[test]
fn what_a_change_sets_aside_counts_again_when_it_is_undone() {
    if !needs("gcc") {
        return;
    }
    let first = began(5);
    let desk = contest(&first);
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    ana.judged(&right_if("n < 100"));
    drop(server);
    let restart = |score: u32| {
        let server = Server::start(&desk);
        assert_eq!(
            ana.at(server.url()).standings("", &["/score"]),
            json!([[score]])
        );
        assert_eq!(server.log().contains("count again"), score == 0);
    };
    plan(&desk, "");
    restart(40);
    desk.write("contest.toml", "problems = ['nim']");
    restart(0);
    for (rules, score) in [
        ("", 40),
        ("duration = 1", 0),
        ("", 40),
        (&began(-5), 0),
        (&first, 40),
    ] {
        plan(&desk, rules);
        restart(score);
    }
}

#[test]
fn a_finished_contest_changes_only_on_request() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    ana.judged(&right());
    (server
        .teacher()
        .form("/teacher/announce", &[("text", "Old news")]))
    .is(303);
    drop(server);
    a_day_passes(&desk);
    let refused = |arguments| Outcome::of(&mut Server::command(&desk, arguments)).exits(2);
    refused(&["double", "--data", "contest-data"]).complains("holds a contest");
    desk.write("double/small-test.ok", "41\n");
    refused(&["contest.toml"]).complains("add --rejudge");

    let server = Server::of(
        &desk,
        &mut Server::command(&desk, &["contest.toml", "--rejudge"]),
    );
    Mark(&ana.at(server.url()).result(1)).scores(60);
    ana.at(server.url())
        .get("/")
        .has("Ended at")
        .has("Old news");
    drop(server);
    plan(&desk, &format!("{}duration = '1h'", began(1)));
    let server = Server::start(&desk);
    ana.at(server.url())
        .get("/")
        .has("Ends at")
        .lacks("Old news");
}

#[test]
fn a_trial_run_does_not_use_the_contest_up() {
    let desk = contest("duration = '1h'");
    Server::start(&desk).teacher().submit("x");
    a_day_passes(&desk);
    Server::start(&desk).student("Ana").submit("x");
}

#[test]
fn a_measured_time_limit_is_kept_and_a_flag_is_not() {
    if !(needs("g++") && needs("python3")) {
        return;
    }
    let desk = contest("");
    let package = repo("tests/fixtures/icpc/legacy");
    let limit = |flags: &[&str]| {
        let arguments = [
            &[&package, "--data", "contest-data", "--reset-teacher"],
            flags,
        ]
        .concat();
        let server = Server::of(&desk, &mut Server::command(&desk, &arguments));
        server.teacher().get("/api/contest").json()["problems"][0]["limits"]["time_ms"].take()
    };
    limit(&[]);
    // As if it had been measured on a very busy machine.
    (database(&desk).execute("UPDATE timings SET micros = 77000000", [])).unwrap();
    assert_eq!(limit(&["--time-limit", "0.05"]), 50);
    assert_eq!(limit(&[]), 77_000);
}
