//! The start, the freeze and the end.

use serde_json::json;

use super::server::Server;
use super::{began, contest, database, plan, right_if};
use crate::programs::right;
use crate::support::{Mark, needs};

#[test]
fn nothing_of_the_problems_shows_before_the_start() {
    let desk = contest(&format!("{}duration = '1h'", began(-600)));
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    for path in [
        "/",
        "/scoreboard",
        "/submissions",
        "/api/contest",
        "/api/scoreboard",
    ] {
        ana.get(path).is(200).lacks("double").lacks("Twice");
    }
    for path in ["/problems/double", "/problems/other"] {
        ana.get(path).is(403).lacks("Twice").has("not started");
    }
    ana.try_submit("a.c", "x").refuses(403, "not_started");
    teacher.get("/scoreboard").lacks("double");
    teacher.get("/problems/double").has("Double the number.");
    teacher.submit("x");

    teacher.form("/teacher/start", &[]).leads_to("/teacher");
    ana.get("/problems/double").has("Double the number.");
    ana.get("/problems/double?lang=ro").has("Dublează numărul.");
    ana.submit("x");
}

#[test]
fn after_the_end_only_an_extension_lets_a_program_in() {
    let desk = contest(&format!("{}duration = '1h'", began(600)));
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    ana.try_submit("a.c", "x").refuses(403, "over");
    assert!(server.log().contains("this contest is over"));
    (teacher.form("/teacher/switch", &[("action", "show-tests")])).is(303);
    for minutes in ["0", "-5", "many", "99999999999"] {
        let reply = teacher.form("/teacher/extend", &[("minutes", minutes)]);
        reply.is(400).has("whole number");
    }
    (teacher.form("/teacher/extend", &[("minutes", "10")])).leads_to("/teacher");
    ana.submit("x");
    teacher.get("/teacher").has("the examples only");
    let contest = ana.get("/api/contest").json();
    drop(server);
    let server = Server::start(&desk);
    assert_eq!(ana.at(server.url()).get("/api/contest").json(), contest);
}

#[test]
fn the_freeze_hides_later_results_from_all_but_their_author() {
    if !needs("gcc") {
        return;
    }
    let rules = format!("{}scoring = 'ICPC'\nduration = 300\n", began(100));
    let desk = contest(&rules);
    let server = Server::start(&desk);
    let password = server.teachers_password();
    let [ana, dan, eva] = ["Ana", "Dan", "Eva"].map(|name| server.student(name));
    ana.judged(&right_if("0"));
    ana.judged("does not compile");
    ana.judged(&right());
    drop(server);
    // That moves Ana's submissions to minute 7, well before the freeze.
    let db = database(&desk);
    let back = "UPDATE submissions SET sent = (SELECT start FROM contest) + 7 * 60000 + id";
    db.execute(back, []).unwrap();
    plan(&desk, &format!("{rules}freeze = '4h'"));

    let server = Server::start(&desk);
    let [dan, eva] = [dan, eva].map(|student| student.at(server.url()));
    let teacher = server.log_in("teacher", &password);
    Mark(&dan.judged(&right())).is("AC");
    Mark(&eva.judged("does not compile")).is("CE");
    dan.get("/").has("Solved");
    let fields = [
        "/rank",
        "/name",
        "/score",
        "/penalty",
        "/problems/0/pending",
    ];
    let frozen = json!([
        [1, "Ana", 1, 27, 0],
        [2, "Dan", 0, 0, 1],
        [2, "Eva", 0, 0, 1]
    ]);
    for viewer in [&dan, &eva, &teacher] {
        assert_eq!(viewer.standings("", &fields), frozen);
        let cells = viewer.standings("", &["/problems"]);
        assert_eq!(cells[1], cells[2]);
        let page = viewer.get("/scoreboard").has("Frozen at").text();
        assert_eq!(page.matches("standing full").count(), 1);
    }
    (eva.get("/api/scoreboard?live=true")).refuses(403, "teacher_only");
    let solved = json!([["Ana", 1], ["Dan", 1], ["Eva", 0]]);
    assert_eq!(
        teacher.standings("?live=true", &["/name", "/score"]),
        solved
    );

    let standings = teacher.get("/teacher/reports/standings.csv");
    standings.has("rank,student,score,penalty,pending,double\r\n1,Ana,1,27,0,1\r\n2,Dan,1,");

    drop(server);
    plan(&desk, &format!("{rules}freeze = '1m'"));
    let server = Server::start(&desk);
    let [eva, teacher] = [eva, teacher].map(|viewer| viewer.at(server.url()));
    assert_eq!(eva.standings("", &fields), frozen);
    teacher
        .form("/teacher/extend", &[("minutes", "600")])
        .is(303);
    assert_eq!(eva.standings("", &fields), frozen);
    (teacher.form("/teacher/switch", &[("action", "lift-freeze")])).is(303);
    assert_eq!(eva.standings("", &["/name", "/score"]), solved);
}
