//! What a school round needs before, during and after it.

use std::io::Cursor;

use serde_json::{Value, json};

use super::client::Client;
use super::server::{Server, eventually};
use super::{PASSWORD, SECRET, began, contest, database, moment, page_of, right_if, switch};
use crate::programs::right;
use crate::support::{Mark, needs};

#[test]
fn a_roster_gives_accounts_once_and_she_can_pick_her_own_password() {
    let desk = contest("roster = 'class.csv'");
    desk.write(
        "class.csv",
        "\u{feff}Name;Class\r\nAna Pop;9A\r\nȘtefan Ilie;9B\r\n",
    );
    let server = Server::start(&desk);
    let (accounts, teacher) = (server.banner["accounts"].clone(), server.teacher());
    assert_eq!(accounts[1]["name"], "Ștefan Ilie");
    let slip = accounts[0]["password"].as_str().unwrap();
    teacher.get("/teacher/slips").has(slip).has("9B");
    let (ana, elsewhere) = (
        server.log_in("ana pop", slip),
        server.log_in("Ana Pop", slip),
    );
    ana.get("/teacher/slips").is(403);

    let change = |old| ana.form("/password", &[("old", old), ("new", PASSWORD)]);
    assert_ne!(change("a guess").status, 303);
    change(slip).is(303);
    elsewhere.get("/api/contest").is(401);
    teacher.get("/teacher/slips").lacks(slip).has("Ștefan");

    drop(server);
    desk.write("class.csv", "Name\nAna Pop\nȘtefan Ilie\nDan Rus\n");
    let server = Server::start(&desk);
    assert_eq!(server.banner["accounts"].as_array().unwrap().len(), 1);
    assert_eq!(server.banner["accounts"][0]["name"], "Dan Rus");
    server.log_in("Ana Pop", PASSWORD);

    // A namesake arrives, and a name is turned round: only the newcomer needs an account.
    drop(server);
    desk.write(
        "class.csv",
        "Name,Class\nAna Pop,9C\nAna Pop,9A\nIlie Stefan,9B\nDan Rus,\n",
    );
    let accounts = Server::start(&desk).banner["accounts"].clone();
    assert_eq!(accounts.as_array().unwrap().len(), 1);
    assert_eq!(accounts[0]["name"], "Ana Pop (9C)");
}

#[test]
#[cfg(unix)]
fn only_languages_that_are_listed_and_installed_are_taken() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("languages = ['C', 'python']");
    let mut command = Server::command(&desk, &["contest.toml"]);
    let server = Server::of(
        &desk,
        command.env("PATH", desk.path_with(&["gcc", "g++", "as", "ld"])),
    );
    let ana = server.student("Ana");
    assert_eq!(ana.get("/api/contest").json()["languages"], json!(["c"]));
    for name in ["a.cpp", "a.py"] {
        ana.try_submit(name, "x").refuses(400, "unknown_language");
    }
    assert!(server.log().contains("Python"), "{}", server.log());
    drop(server);
    super::plan(&desk, "languages = ['klingon']");
    let refused = desk.run(&["serve", "contest.toml", "--listen", "127.0.0.1:0"]);
    refused.complains("klingon");
}

#[test]
fn an_answer_reaches_one_student_or_all_and_is_new_until_it_is_read() {
    let desk = contest("");
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    for text in ["Can <n> be 0?", "Can <n> be 0?", "May I leave?"] {
        ana.form("/questions", &[("problem", "double"), ("text", text)])
            .is(303);
    }
    teacher.get("/").has("wait for you: 2");
    let answer = |who: &Client, id, text, to| {
        who.form(
            "/questions",
            &[("question", id), ("text", text), ("to", to)],
        )
    };
    answer(&dan, "1", "Surely", "all").is(403);
    answer(&teacher, "1", "Never", "all").is(303);
    answer(&teacher, "2", "Quietly", "one").is(303);
    ana.get("/").has("from the jury: 2");
    dan.get("/").has("from the jury: 1");
    dan.get("/questions")
        .has("Never")
        .lacks("<n>")
        .lacks("Quietly")
        .lacks("leave")
        .lacks("Ana");
    dan.get("/").lacks("from the jury");
    ana.get("/questions").has("Never").has("Quietly");
}

#[test]
fn time_is_given_to_one_taken_back_and_ended() {
    let desk = contest(&format!("{}duration = '1h'", began(50)));
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    let end = moment(&dan, "end");
    teacher
        .form(&page_of(&teacher, "Ana"), &[("extra", "30")])
        .is(303);
    teacher
        .form("/teacher/extend", &[("minutes", "1000")])
        .is(303);
    teacher
        .form("/teacher/extend", &[("minutes", "1000"), ("back", "")])
        .is(303);
    assert_eq!(
        [moment(&dan, "end"), moment(&ana, "end")],
        [end, end + 1800]
    );
    teacher.form("/teacher/end", &[]).is(303);
    for student in [&ana, &dan] {
        student.try_submit("a.c", "x").refuses(403, "over");
    }

    let desk = contest(&format!("{}duration = '1h'", began(70)));
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    teacher
        .form(&page_of(&teacher, "Ana"), &[("extra", "30")])
        .is(303);
    ana.submit("x");
    dan.try_submit("a.c", "x").refuses(403, "over");
    let upsolving = teacher.form("/teacher/switch", &[("action", "open-upsolving")]);
    upsolving.has("End the contest first");
}

#[test]
fn a_freeze_that_has_begun_keeps_its_moment() {
    let desk = contest(&format!("{}duration = '1h'\nfreeze = '20m'", began(45)));
    let server = Server::start(&desk);
    let teacher = server.teacher();
    let frozen = moment(&teacher, "freeze");
    teacher
        .form("/teacher/extend", &[("minutes", "10")])
        .is(303);
    switch(&teacher, "lift-freeze");
    switch(&teacher, "restore-freeze");
    assert_eq!(moment(&teacher, "freeze"), frozen);
}

#[test]
fn a_second_tap_is_the_same_submission() {
    let desk = contest("");
    let server = Server::start(&desk);
    let send = |student: &Client| {
        let program = json!({ "problem": "double", "filename": "a.c", "source": "x", "key": "k" });
        student.post("/api/submissions", &program).is(200).json()["id"].take()
    };
    let (ana, dan) = (server.student("Ana"), server.student("Dan"));
    assert_eq!([send(&ana), send(&ana), send(&dan)], [1, 1, 2]);
}

#[test]
fn a_corrected_statement_and_test_are_taken_up_without_a_restart() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    desk.write("double/small-test.ok", "41\n");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    Mark(&ana.judged(&right())).scores(60);
    desk.write("double/small-test.ok", "42\n")
        .write("double/statement.en.md", "# Twice\n\nPrint 2n.");
    eventually(|| {
        ana.get("/problems/double")
            .text()
            .contains("Print 2n.")
            .then_some(())
    });
    eventually(|| {
        teacher
            .get("/teacher")
            .text()
            .contains("changed on the disk")
            .then_some(())
    });
    assert_eq!(ana.standings("", &["/score"]), json!([[60]]));
    teacher.form("/teacher/rejudge", &[("what", "all")]).is(303);
    eventually(|| {
        let score = ana.standings("", &["/score"])[0][0].take();
        assert!(score == 60 || score == 100, "the ranking fell to {score}");
        (score == 100).then_some(())
    });
    teacher.get("/teacher").lacks("changed on the disk");
}

#[test]
fn with_feedback_on_examples_a_right_and_a_wrong_program_look_the_same() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("feedback = 'examples'\nduration = '1h'");
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    let ids = [ana.submit(&right()), dan.submit(&right_if("n < 9"))];
    Mark(&teacher.result(ids[0])).scores(100);
    Mark(&teacher.result(ids[1])).scores(0);
    let seen = |student: &Client, id| {
        let (result, sent) = (student.result(id), student.submission(id));
        assert_eq!([&result["score"], &sent["score"]], [&Value::Null; 2]);
        for path in [
            "/",
            "/submissions",
            "/problems/double",
            &format!("/submissions/{id}"),
            "/scoreboard",
        ] {
            student
                .get(path)
                .is(200)
                .lacks("badge WA")
                .lacks("100 <small")
                .lacks(SECRET);
        }
        let list = student.get("/api/submissions").json();
        let tests = Mark(&result).tests().iter().map(|it| &it["verdict"]);
        json!([
            result["verdict"],
            Vec::from_iter(tests),
            list["submissions"][0]["result"]
        ])
    };
    assert_eq!(seen(&ana, ids[0]), seen(&dan, ids[1]));
    assert_eq!(
        ana.standings("", &["/rank", "/score"]),
        json!([[1, 0], [1, 0]])
    );
    Mark(&dan.judged(&right_if("n > 1"))).is("WA");

    switch(&teacher, "release");
    Mark(&ana.result(ids[0])).scores(100);
    assert_eq!(ana.standings("", &["/name"])[0], json!(["Ana"]));
}

#[test]
fn appeals_count_upsolving_does_not_and_the_sources_read_back_to_the_same_scores() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let ([ana, dan, eva], teacher) = (
        ["Ana", "Dan", "Eva"].map(|it| server.student(it)),
        server.teacher(),
    );
    ana.judged(&right_if("n < 99"));
    ana.judged(&right_if("n != 21"));
    dan.judged(&right_if("n < 99"));
    let typed = right_if("n != 21") + "\n\n";
    let sent = [("source", &*typed.replace('\n', "\r\n")), ("language", "c")];
    eva.form("/problems/double", &sent).is(303);
    eva.result(4);
    teacher.form("/teacher/end", &[]).is(303);
    let appeal = |points| {
        teacher.form(
            &page_of(&teacher, "Dan"),
            &[
                ("problem", "double"),
                ("points", points),
                ("comment", "On appeal"),
            ],
        )
    };
    appeal("many").is(400);
    appeal("72,5").is(303);
    dan.get("/problems/double").has("On appeal");
    ana.get("/problems/double").lacks("On appeal");
    let ranking = json!([["Ana", 100], ["Dan", 72.5], ["Eva", 60]]);
    assert_eq!(ana.standings("", &["/name", "/score"]), ranking);

    switch(&teacher, "open-upsolving");
    Mark(&eva.judged(&right())).scores(100);
    assert!(dan.judged(&right_if("n < 99")).to_string().contains(SECRET));
    assert_eq!(ana.standings("", &["/name", "/score"]), ranking);

    let zip = teacher.get("/teacher/reports/sources.zip").is(200).bytes;
    let mut archive = zip::ZipArchive::new(Cursor::new(&zip)).unwrap();
    assert_eq!(
        archive
            .file_names()
            .flatten()
            .filter(|it| it.contains(".tries"))
            .count(),
        6
    );
    let evas = std::io::read_to_string(archive.by_name("Eva/double.c").unwrap());
    assert_eq!(evas.unwrap(), typed);
    let table = std::io::read_to_string(archive.by_name("adjustments.csv").unwrap()).unwrap();
    desk.write("sources.zip", &zip)
        .write("adjustments.csv", table);
    let graded = desk
        .run(&[
            "grade",
            "contest.toml",
            "sources.zip",
            "--adjust",
            "adjustments.csv",
            "--format",
            "json",
        ])
        .graded();
    let scores = graded
        .results()
        .map(|it| json!([it.0["student"], it.0["score"]]));
    assert_eq!(Value::from_iter(scores), ranking);
}

#[test]
fn a_score_is_told_before_the_tests_that_cannot_change_it() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let manifest = std::fs::read_to_string(desk.path("double/problem.toml")).unwrap();
    let large = "{ file = 'large-test.in' }";
    let more = format!("{large}, {{ file = 'more.in' }}");
    desk.write("double/problem.toml", manifest.replace(large, &more));
    desk.write("double/more.in", "99999999\n")
        .write("double/more.ok", "199999998\n");
    let server = Server::start(&desk);
    // Only the first write of a result gets through.
    let trap = "CREATE TRIGGER once BEFORE INSERT ON results WHEN NOT new.is_partial
                BEGIN SELECT raise(ABORT, 'not yet'); END";
    database(&desk).execute_batch(trap).unwrap();
    let ana = server.student("Ana");
    let id = ana.submit(&right_if("n < 99"));
    let early = eventually(|| Some(ana.submission(id)).filter(|it| it["score"] == 40));
    assert!(
        early["status"] != "done" && early["result"].is_null(),
        "{early}"
    );
    assert_eq!(ana.standings("", &["/score"]), json!([[40]]));
    database(&desk).execute_batch("DROP TRIGGER once").unwrap();
    let result = ana.result(id);
    let verdicts = Mark(&result).tests().iter().map(|it| it["verdict"].clone());
    assert_eq!(Value::from_iter(verdicts), json!(["AC", "AC", "WA", "WA"]));
}

#[test]
fn a_problem_that_verify_would_fault_gets_a_warning_at_the_start() {
    if !needs("python3") {
        return;
    }
    let desk = contest("");
    let manifest = std::fs::read_to_string(desk.path("double/problem.toml")).unwrap();
    desk.write(
        "double/problem.toml",
        format!("validator = 'v.py'\n{manifest}"),
    )
    .write("double/v.py", "assert int(input()) < 99, 'too large'");
    let server = Server::start(&desk);
    eventually(|| server.log().contains("double has a fault").then_some(()));
}
