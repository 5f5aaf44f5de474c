//! A class list that is edited while its accounts are in use.

use serde_json::{Value, json};

use super::client::Client;
use super::server::Server;
use super::{contest, database, page_of};
use crate::support::Desk;

fn password(server: &Server, name: &str) -> String {
    let accounts = server.banner["accounts"].as_array().unwrap();
    let account = accounts.iter().find(|it| it["name"] == name).unwrap();
    account["password"].as_str().unwrap().into()
}

fn names(visitor: &Client) -> Value {
    let rows = visitor.standings("", &["/name"]);
    rows.as_array()
        .unwrap()
        .iter()
        .map(|it| it[0].clone())
        .collect()
}

fn restart(server: Server, desk: &Desk, list: &str) -> Server {
    drop(server);
    desk.write("class.csv", list);
    Server::start(desk)
}

fn settle(teacher: &Client, name: &str, has: &str, new_name: &str) {
    let page = page_of(teacher, name);
    let student = page.rsplit('/').next().unwrap();
    let fields = [("student", student), ("has", has), ("name", new_name)];
    teacher.form("/teacher/missing", &fields).is(303);
}

#[test]
fn a_corrected_list_is_followed_where_that_is_sure() {
    let desk = contest("roster = 'class.csv'");
    let list = "ID,Name,Class\n7,Ana Pob,9A\n8,Dan Rus,9A\n9,Eva Ilie,9A\n";
    desk.write("class.csv", list);
    let server = Server::start(&desk);
    let (teacher, [anas, evas]) = (
        server.teacher(),
        ["Ana Pob", "Eva Ilie"].map(|it| password(&server, it)),
    );
    let id = server.log_in("Ana Pob", &anas).submit("x");
    let kept: String = database(&desk)
        .query_row("SELECT group_concat(slip) FROM accounts", [], |row| {
            row.get(0)
        })
        .unwrap();
    assert!(!kept.contains(&anas) && kept.contains(&evas), "{kept}");
    let rename = |name| teacher.form(&page_of(&teacher, "Dan Rus"), &[("name", name)]);
    rename("eva ilie").is(400).has("Another account");
    rename("Dănuț Rus").is(303);

    let server = restart(server, &desk, "ID,Name,Class\n7,Ana Pop,9A\n8,Dan Rus,9C\n");
    let teacher = teacher.at(server.url());
    assert_eq!(server.banner["accounts"], json!([]));
    assert!(server.warnings().contains("Eva Ilie is no longer"));
    assert_eq!(names(&teacher), json!(["Ana Pop", "Dănuț Rus"]));
    teacher
        .get("/teacher/students")
        .has("9C")
        .has("Off the class list")
        .lacks("/teacher/missing");
    for name in ["Ana Pob", "Ana Pop"] {
        assert_eq!(
            server.log_in(name, &anas).submission(id)["student"],
            "Ana Pop"
        );
    }
    let login = json!({ "name": "Eva Ilie", "password": evas });
    server
        .stranger()
        .post("/api/login", &login)
        .refuses(403, "suspended");

    let server = restart(server, &desk, list);
    server.stranger().post("/api/login", &login).is(200);
}

#[test]
fn the_teacher_is_asked_about_the_rest_and_no_work_changes_hands_before() {
    let desk = contest("roster = 'class.csv'");
    desk.write("class.csv", "Name\nAna Pop\nDan Rus\nEva Ilie\n");
    let server = Server::start(&desk);
    let (teacher, anas) = (server.teacher(), password(&server, "Ana Pop"));
    let ids = ["Ana Pop", "Dan Rus", "Eva Ilie"]
        .map(|it| server.log_in(it, &password(&server, it)).submit("x"));

    let list = "Name\nAna Ionescu\nIon Albu\n";
    let server = restart(server, &desk, list);
    let teacher = teacher.at(server.url());
    assert_eq!(server.banner["accounts"], json!([]));
    assert_eq!(names(&teacher), json!(["Ana Pop", "Dan Rus", "Eva Ilie"]));
    teacher
        .get("/teacher")
        .has("no longer on the class list: 3");
    for _ in 0..2 {
        settle(&teacher, "Dan Rus", "left", "");
    }
    settle(&teacher, "Ana Pop", "another-name", "Ana Ionescu");
    settle(&teacher, "Eva Ilie", "stayed", "");
    let settled = json!(["Ana Ionescu", "Eva Ilie", "Ion Albu"]);
    assert_eq!(names(&teacher), settled);
    teacher
        .get("/teacher/slips")
        .has("Ion Albu")
        .lacks("Ionescu");
    server.log_in("Ana Ionescu", &anas).submission(ids[0]);

    let server = restart(server, &desk, list);
    let teacher = teacher.at(server.url());
    assert!(!server.warnings().contains("class list"));
    assert_eq!(names(&teacher), settled);
    teacher.submission(ids[1]);
}
