//! A manual group in a contest, which scores only what is judged.

use serde_json::{Value, json};

use super::server::Server;
use super::{contest, page_of};
use crate::manual::{STYLE, append};
use crate::programs::right;
use crate::support::needs;

#[test]
fn a_contest_shows_the_judged_part_and_leaves_the_mark_open() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("duration = '1h'");
    append(&desk, "double/problem.toml", STYLE);
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    ana.judged(&right());
    assert_eq!(ana.standings("", &["/score"]), json!([[100]]));
    ana.get("/problems/double")
        .has("the teacher marks by hand: style (20 p)")
        .has("/ 100")
        .lacks("/ 120");
    let appeal = [("problem", "double"), ("penalty", "10")];
    teacher.form(&page_of(&teacher, "Ana"), &appeal).is(303);
    let report = teacher.get("/teacher/reports/results.json").json();
    assert_eq!(report["students"][0]["total"], Value::Null);
    assert_eq!(report["review"][0]["kind"], "unmarked");

    desk.write(
        "sources.zip",
        teacher.get("/teacher/reports/sources.zip").is(200).bytes,
    );
    desk.write("a.csv", "student,group,points\nAna,style,15\n");
    let grade = [
        "grade",
        "double",
        "sources.zip",
        "--adjust",
        "a.csv",
        "--format",
        "json",
    ];
    desk.run(&grade).graded().of("Ana").scores(105);
}
