//! What is secret is asked for each student, by her own end of the contest.

use serde_json::{Value, json};

use super::client::Client;
use super::server::Server;
use super::{SECRET, began, contest, moment, page_of, right_if, switch};
use crate::programs::right;
use crate::support::{Mark, needs};

/// Every way to a secret, and whether it leads there. `id` is a submission that fails the large test.
fn secrets(student: &Client, id: u64) -> Value {
    let has = |path: &str, words: &str| student.get(path).text().contains(words);
    let board = student.get("/api/scoreboard").json();
    json!({
        "score": student.submission(id)["score"] == 40,
        "listed score": has("/api/submissions", "\"WA\""),
        "own points": has("/", "40 / 100"),
        "feedback": student.get("/api/contest").json()["feedback"] == "full",
        "test in the API": has(&format!("/api/submissions/{id}"), SECRET),
        "test on the page": has(&format!("/submissions/{id}"), SECRET),
        "test in the run box": has("/problems/double?test=2", SECRET),
        "editorial": has("/problems/double/editorial?show", "Multiply"),
        "board in the API": board["frozen"] == false,
        "board on the page": has("/scoreboard", "standing some"),
    })
}

#[track_caller]
fn sees_secrets(student: &Client, id: u64, expected: bool) {
    for (way, is_open) in secrets(student, id).as_object().unwrap() {
        assert_eq!(is_open, expected, "{way}");
    }
}

#[test]
fn what_is_opened_after_the_end_waits_for_each_students_own() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'\nfreeze = '1h'\nfeedback = 'examples'");
    desk.write("double/editorial.md", "Multiply by two.");
    let server = Server::start(&desk);
    let ([ana, dan], teacher) = (
        ["Ana", "Dan"].map(|it| server.student(it)),
        server.teacher(),
    );
    let [anas, dans] = [&ana, &dan].map(|it| it.submit(&right_if("n < 99")));
    for id in [anas, dans] {
        teacher.result(id);
    }
    let give = |name, minutes| {
        let given = teacher.form(
            &page_of(&teacher, name),
            &[("from", "now"), ("extra", minutes)],
        );
        teacher.get(given.is(303).header("location"))
    };
    teacher.form("/teacher/end", &[]).is(303);
    give("Ana", "30").has("Ana can submit until");
    let page = teacher.get("/teacher");
    assert!(page.between("id=\"working\"", "</p>").contains("Ana"));
    for button in ["show-tests", "lift-freeze", "release", "open-upsolving"] {
        let question = page.between(&format!("value=\"{button}\""), ">");
        assert!(question.contains("Still working: Ana."), "{question}");
    }
    for action in ["show-tests", "lift-freeze", "release"] {
        switch(&teacher, action);
    }
    sees_secrets(&ana, anas, false);
    sees_secrets(&dan, dans, true);
    teacher
        .get("/scoreboard")
        .has("still working")
        .lacks("standing some");
    let handed_out = || {
        let zip = teacher.get("/teacher/reports/results.zip").bytes;
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap();
        std::io::read_to_string(zip.by_name("feedback/Ana.html").unwrap()).unwrap()
    };
    assert!(!handed_out().contains(SECRET));

    let upsolving = [("action", "open-upsolving"), ("to", "finished")];
    teacher.form("/teacher/switch", &upsolving).is(303);
    dan.get("/problems/double/editorial").lacks("Multiply");
    let [in_time, late] = [ana.submit("x"), dan.submit(&right())];
    Mark(&dan.result(late)).scores(100);
    assert_eq!(ana.submission(in_time)["upsolved"], false);
    dan.get(&format!("/submissions/{late}"))
        .has("sent after the end");
    dan.get("/problems/double/editorial").has("Multiply");
    teacher.result(in_time);
    assert_eq!(dan.standings("", &["/score"]), json!([[40], [40]]));

    give("Ana", "0").has("Time for Ana ended");
    sees_secrets(&ana, anas, true);
    assert!(handed_out().contains(SECRET));
    teacher
        .get("/teacher/students")
        .has("until")
        .lacks("+0 min");

    teacher
        .get(&page_of(&teacher, "Dan"))
        .has("may already have seen")
        .has("The others keep it");
    give("Dan", "5");
    sees_secrets(&dan, dans, false);
    sees_secrets(&ana, anas, true);
}

#[test]
fn before_the_end_the_desk_says_who_would_see_the_answers() {
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let (_ana, teacher) = (server.student("Ana"), server.teacher());
    teacher
        .form(&page_of(&teacher, "Ana"), &[("extra", "20")])
        .is(303);
    let question = teacher.get("/teacher").between("value=\"show-tests\"", ">");
    for words in ["the right answers?", "can still submit", "extra time: Ana."] {
        assert!(question.contains(words), "{question}");
    }
    switch(&teacher, "show-tests");
    teacher
        .get("/teacher")
        .has("includes those who are still working");
}

#[test]
fn time_that_is_given_after_the_end_counts_from_now_and_once() {
    let desk = contest(&format!("{}duration = '1h'", began(600)));
    let server = Server::start(&desk);
    let ([ana, dan], teacher) = (
        ["Ana", "Dan"].map(|it| server.student(it)),
        server.teacher(),
    );
    let minutes_left =
        |student| (moment(student, "end") - jiff::Timestamp::now().as_second() + 50) / 60;
    teacher
        .form(&page_of(&teacher, "Ana"), &[("extra", "20")])
        .is(303);
    assert_eq!(minutes_left(&ana), 20);
    dan.try_submit("a.c", "x").refuses(403, "over");

    let end = teacher
        .get("/teacher")
        .between("name=\"version\" value=\"", "\"");
    let extend = || teacher.form("/teacher/extend", &[("minutes", "10"), ("version", &end)]);
    extend().is(303);
    extend().is(400).has("already been moved");
    assert_eq!([minutes_left(&ana), minutes_left(&dan)], [30, 10]);

    // This page was made after the end, and so never asked about those who are working.
    let stale = [("action", "show-tests"), ("to", "finished")];
    teacher.form("/teacher/switch", &stale).is(303);
    teacher.get("/teacher").has("wait for their own end");
}
