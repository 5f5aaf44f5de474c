//! A rule's penalty counts on the scoreboard, and follows the rule when that changes.

use serde_json::json;

use super::server::Server;
use super::{contest, right_if};
use crate::support::{Desk, Mark, needs};

fn set_rule(desk: &Desk, penalty: &str) {
    let manifest = std::fs::read_to_string(desk.path("double/problem.toml")).unwrap();
    let without = manifest.split("[[rule]]").next().unwrap();
    let rule = format!("[[rule]]\nforbid = 'abs'\npenalty = '{penalty}'");
    desk.write("double/problem.toml", format!("{without}{rule}"));
}

#[test]
fn the_scoreboard_has_the_score_that_counts() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'");
    set_rule(&desk, "50%");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    ana.get("/problems/double").has("costs 50%");
    Mark(&ana.judged(&right_if("abs(n)")))
        .scores(50)
        .hints("Using `abs` is not allowed");
    ana.get("/submissions/1").has("data-sign").has("now 50");
    assert_eq!(ana.standings("", &["/score"]), json!([[50]]));

    // The small group without a penalty, and half of the large one.
    ana.judged(&right_if("n < 99"));
    let total =
        || teacher.get("/teacher/reports/results.json").json()["students"][0]["total"].clone();
    assert_eq!(ana.standings("", &["/score"]), json!([[70]]));
    assert_eq!(total(), 70);

    set_rule(&desk, "10%");
    teacher.form("/teacher/rejudge", &[("what", "all")]).is(303);
    Mark(&ana.result(1)).scores(90);
    ana.result(2);
    assert_eq!(ana.standings("", &["/score"]), json!([[94]]));
    assert_eq!(total(), 94);
}

#[test]
fn under_icpc_rules_a_penalised_program_solves_nothing() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'\nscoring = 'icpc'");
    set_rule(&desk, "10");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    ana.judged(&right_if("abs(n)"));
    assert_eq!(ana.standings("", &["/score"]), json!([[0]]));
    ana.judged(&right_if("n"));
    assert_eq!(ana.standings("", &["/score"]), json!([[1]]));
}

#[test]
fn a_breach_with_no_penalty_waits_on_the_desk_until_she_decides() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'");
    crate::manual::append(&desk, "double/problem.toml", "[[rule]]\nforbid = 'abs'\n");
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    dan.judged(&right_if("n"));
    teacher.get("/teacher").lacks("is not allowed");
    ana.judged(&right_if("abs(n)"));
    teacher
        .get("/teacher")
        .has("<code>abs</code> is not allowed");
    let appeal = [("problem", "double"), ("comment", "Fine this time")];
    teacher
        .form(&super::page_of(&teacher, "Ana"), &appeal)
        .is(303);
    teacher.get("/teacher").lacks("is not allowed");
}
