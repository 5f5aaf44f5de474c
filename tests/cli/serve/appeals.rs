//! An appeal on a frozen scoreboard, beside a later result, and in a printed ranking.

use serde_json::json;

use super::client::Client;
use super::server::Server;
use super::{began, contest, database, page_of, right_if};
use crate::programs::right;
use crate::support::needs;

fn appeal(teacher: &Client, name: &str, fields: &[(&str, &str)]) {
    let fields = [fields, &[("problem", "double")]].concat();
    teacher.form(&page_of(teacher, name), &fields).is(303);
}

#[test]
fn an_appeal_outlasts_the_freeze_and_is_asked_about_when_the_result_changes() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'\nfreeze = '1m'");
    let server = Server::start(&desk);
    let ([ana, dan], teacher) = (
        ["Ana", "Dan"].map(|it| server.student(it)),
        server.teacher(),
    );
    ana.judged(&right_if("n < 99"));
    appeal(
        &teacher,
        "Ana",
        &[("points", "80"), ("comment", "A fair try")],
    );
    let freeze = "UPDATE contest SET frozen_since = ?";
    let now = jiff::Timestamp::now().as_millisecond();
    database(&desk).execute(freeze, [now]).unwrap();
    appeal(&teacher, "Dan", &[("points", "10")]);
    let public = || dan.standings("", &["/score", "/problems/0/pending"]);
    assert_eq!(public(), json!([[80, 0], [10, 0]]));
    teacher.get("/teacher").lacks("You set");

    ana.judged(&right());
    let report = || teacher.get("/teacher/reports/results.json").json();
    let is_asked = || {
        let asked = teacher.get("/teacher").text().contains("You set");
        assert_eq!(report()["review"].to_string().contains("changed"), asked);
        asked
    };
    assert!(is_asked());
    teacher
        .get(&page_of(&teacher, "Ana"))
        .has("it now gives 100");
    appeal(&teacher, "Ana", &[("keep", "100")]);
    assert!(!is_asked());
    assert_eq!(report()["students"][0]["total"], 80);

    // From a page that still showed the judge's 40.
    appeal(
        &teacher,
        "Ana",
        &[("points", "90"), ("comment", "Kept"), ("judged", "40")],
    );
    assert!(is_asked());
    let page = page_of(&teacher, "Ana");
    let version = teacher
        .get(&page)
        .between("name=\"version\" value=\"", "\"");
    appeal(&teacher, "Ana", &[("drop", "100"), ("version", &version)]);
    assert!(!is_asked());
    assert_eq!(report()["students"][0]["total"], 100);
    ana.get("/problems/double").has("Kept");
    assert_eq!(public(), json!([[80, 1], [10, 0]]));

    let stale = [
        ("problem", "double"),
        ("comment", "From an old tab"),
        ("version", &version),
    ];
    let refused = teacher.form(&page, &stale).is(400).has("on another page");
    refused
        .has("value=\"From an old tab\"")
        .has("80 p · A fair try");
}

#[test]
fn a_bad_field_of_an_appeal_keeps_its_value_and_the_rest_is_saved() {
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let page = page_of(&teacher, "Ana");
    let refused = |points, penalty| {
        let fields = [
            ("problem", "double"),
            ("points", points),
            ("penalty", penalty),
        ];
        teacher.form(&page, &fields).is(400)
    };
    let score = || ana.standings("", &["/score"]);

    refused("many", "").lacks("The rest was saved");
    refused("80", "ten").has("The rest was saved");
    assert_eq!(score(), json!([[80]]));
    refused("9O", "10").has("The rest was saved");
    assert_eq!(score(), json!([[70]]));
}

#[test]
fn a_printed_ranking_is_the_scoreboards() {
    if !needs("gcc") {
        return;
    }
    let desk = contest(&format!("{}scoring = 'icpc'\nduration = '1h'", began(30)));
    let server = Server::start(&desk);
    let [ana, ..] = ["Ana", "Dan", "Eva"].map(|it| server.student(it));
    let teacher = server.teacher();
    ana.judged(&right_if("0"));
    ana.judged(&right());
    appeal(&teacher, "Dan", &[("points", "100")]);
    let board = ana.standings("", &["/rank", "/name", "/score", "/penalty"]);
    let order = [0, 1, 2].map(|at| &board[at][1]);
    assert_eq!(order, ["Dan", "Ana", "Eva"]);
    assert!(board[0][3].as_i64() >= Some(30), "{board}");

    let printed = teacher
        .get("/teacher/reports/score-sheets.html")
        .lacks("Ranking by points");
    let table = printed.between("<tbody>", "</tbody>");
    let texts = table
        .split('<')
        .filter_map(|it| Some(it.split_once('>')?.1.trim()));
    let words = Vec::from_iter(texts.filter(|it| !it.is_empty())).join(" ");
    for row in board.as_array().unwrap() {
        let name = row[1].as_str().unwrap();
        let line = format!("{} {name} {} {}", row[0], row[2], row[3]);
        assert!(words.contains(&line), "no {line} in {words}");
    }
    assert!(words.contains(" +1 "), "{words}");
}
