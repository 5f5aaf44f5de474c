//! The switch that opens the term to the class, and `cairn serve` on a term.

use std::fs;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::{Teacher, term};
use crate::serve::Server;
use crate::serve::client::Client;
use crate::support::Desk;

pub const ROSTER: &str = "Name,Class\nAna Pop,9A\nDan Voicu,9A\nEva Radu,9A\nIon Marin,9B\n";

/// A term in which `Week 1` is handed in on the site, with these further keys.
pub fn lab(keys: &str) -> Desk {
    let desk = Desk::new();
    desk.problem("term/double", "", &[("21", "42")]);
    let book = "roster = 'class.csv'\nscale = 10\n\n[[assignment]]\nname = 'Week 1'\n\
        problems = 'double'\nhand_in = true\n";
    desk.write("term/class.csv", ROSTER)
        .write("term/gradebook.toml", format!("{book}{keys}"));
    desk
}

impl Teacher {
    pub fn of_lab(desk: &Desk) -> Self {
        Self::in_lab(desk, "term")
    }

    fn in_lab(desk: &Desk, folder: &str) -> Self {
        let flags = [
            "--no-browser",
            "--format",
            "json",
            "--class-listen",
            "127.0.0.1:0",
        ];
        Self::of(
            desk,
            &mut desk.command(&[&["open", folder], &flags[..]].concat()),
        )
    }

    pub fn open_site(&self) -> String {
        self.post("/class/open", &[]).leads_to("/class");
        self.site_address()
    }

    pub fn site_address(&self) -> String {
        self.get("/class")
            .between("<p class=\"board-address\">", "<")
    }

    /// She logs in with what her slip says.
    pub fn student(&self, name: &str) -> Client {
        let slip = self
            .get("/class/slips")
            .between(&format!("<bdi>{name}</bdi>"), "</code>");
        log_in(&self.site_address(), name, slip.rsplit('>').next().unwrap())
    }

    fn account(&self, name: &str) -> String {
        let page = self.get("/class").text();
        let (before, _) = page.split_once(&format!("<bdi>{name}</bdi>")).unwrap();
        let (_, id) = before.rsplit_once("name=\"student\" value=\"").unwrap();
        id.split('"').next().unwrap().into()
    }
}

#[track_caller]
fn log_in(address: &str, name: &str, password: &str) -> Client {
    let stranger = Client::new(address);
    let reply = stranger.post("/api/login", &json!({ "name": name, "password": password }));
    stranger.with_token(reply.is(200).json()["token"].as_str().unwrap())
}

fn is_listening(address: &str) -> bool {
    TcpStream::connect(address.strip_prefix("http://").unwrap()).is_ok()
}

#[test]
fn the_switch_opens_and_closes_the_port_and_keeps_its_position() {
    let desk = lab("");
    let teacher = Teacher::of_lab(&desk);
    teacher.get("/").lacks("class-open");
    let address = teacher.open_site();
    let ana = teacher.student("Ana Pop");
    for page in ["/", "/problems", "/assignments/week-1/setup", "/nowhere"] {
        teacher.get(page).has(&address);
    }
    assert!(teacher.server.log().contains(&address));

    teacher.post("/class/close", &[]).is(303);
    assert!(!is_listening(&address));
    teacher.get("/").lacks("class-open");
    ana.at(&teacher.open_site()).get("/api/assignments").is(200);
    drop(teacher);

    let teacher = Teacher::of_lab(&desk);
    ana.at(&teacher.site_address())
        .get("/api/assignments")
        .is(200);
    assert!(teacher.server.log().contains("site is open"));
    drop(teacher);

    fs::rename(desk.path("term"), desk.path("copy")).unwrap();
    Teacher::in_lab(&desk, "copy")
        .get("/class")
        .lacks("board-address");
    fs::rename(desk.path("copy"), desk.path("term")).unwrap();

    Teacher::of_lab(&desk).post("/class/close", &[]).is(303);
    Teacher::of_lab(&desk).get("/class").lacks("board-address");
}

#[test]
fn with_no_class_list_the_page_asks_for_one() {
    let desk = term();
    let teacher = Teacher::of_lab(&desk);
    teacher.get("/class").has("Add the class list first");
    teacher.post("/class/open", &[]).is(400).has("class list");
    let list = [("class.csv", ROSTER.as_bytes())];
    assert!(
        teacher
            .drop_at("/class", "roster", &list)
            .header("location")
            .starts_with("/class")
    );
    teacher.open_site();
    teacher.student("Eva Radu");
}

#[test]
fn the_students_port_has_none_of_her_pages_even_with_her_key() {
    let desk = lab("");
    let teacher = Teacher::of_lab(&desk);
    let address = teacher.open_site();
    let (_, key) = teacher.server.url().split_once("/?").unwrap();
    let mut ana = teacher.student("Ana Pop");
    ana.cookie = format!("{}; {}", ana.cookie, teacher.client.cookie);
    let pages = [
        "/class",
        "/class/slips",
        "/projector",
        "/teacher",
        "/teacher/slips",
        "/files/gradebook.csv",
        "/assignments/week-1/setup",
        "/assignments/week-1/lesson/9A",
    ];
    for visitor in [ana, teacher.client.at(&address)] {
        visitor.get(&format!("/?{key}")).lacks("Dan Voicu");
        for page in pages {
            let reply = visitor.get(&format!("{page}?{key}")).lacks("Dan Voicu");
            assert_ne!(reply.status, 200, "{page}");
        }
        visitor.bare_form(&format!("/class/close?{key}"), &[]);
        assert!(is_listening(&address));
    }
}

#[test]
fn she_gives_a_new_password_and_follows_the_class_list() {
    let desk = lab("");
    let teacher = Teacher::of_lab(&desk);
    let address = teacher.open_site();
    let (ana, account) = (teacher.student("Ana Pop"), teacher.account("Ana Pop"));
    teacher.get("/class/slips").lacks("Ana Pop");
    let page = teacher.post("/class", &[("action", "password"), ("student", &account)]);
    let password = page.between("id=\"password\" class=\"secret\">", "<");
    ana.get("/api/assignments").is(401);
    let ana = log_in(&address, "Ana Pop", &password);
    ana.hand_in("int main() {}");

    let list = ROSTER.replace("Ana Pop", "Ana Popa") + "Zoe Luca,9B\n";
    teacher
        .drop_at("/class", "roster", &[("new.csv", list.as_bytes())])
        .is(303);
    teacher.get("/class").has("is no longer on the class list");
    let same = [
        ("action", "renamed"),
        ("student", &account),
        ("name", "Ana Popa"),
    ];
    teacher.post("/class", &same).is(303);
    assert_eq!(teacher.account("Ana Popa"), account);
    let slip = format!("/class/slips?student={}", teacher.account("Zoe Luca"));
    teacher.get(&slip).has("Zoe Luca").lacks("Dan Voicu");
}

#[test]
fn serve_takes_a_term_file_of_any_name() {
    let desk = lab("");
    fs::rename(
        desk.path("term/gradebook.toml"),
        desk.path("term/autumn.toml"),
    )
    .unwrap();
    let server = Server::of(&desk, &mut Server::command(&desk, &["term/autumn.toml"]));
    let banner = &server.banner;
    assert_eq!(
        [&banner["join_code"], &banner["teacher"]],
        [&Value::Null; 2]
    );
    let first = &banner["accounts"][0];
    let ana = server.log_in("Ana Pop", first["password"].as_str().unwrap());
    assert_eq!(ana.assignment(0)["name"], "Week 1");

    let (site, key) = banner["teacher_address"]
        .as_str()
        .unwrap()
        .split_once("/?")
        .unwrap();
    let mut teacher = Client::new(site);
    teacher.get("/class").is(403);
    teacher.cookie = teacher
        .get(&format!("/class?{key}"))
        .has(server.url())
        .cookie();
    teacher
        .bare_form(
            "/assignments/week-1/hand-in",
            &[("action", "release"), ("sure", "yes")],
        )
        .is(303);
    assert!(super::read(&desk, "term/autumn.toml").contains("released = true"));
    assert!(!desk.path("term/gradebook.toml").exists());
    #[cfg(unix)]
    assert_eq!(server.interrupt(), Some(0));
}

#[test]
fn serve_refuses_by_name_the_flags_that_are_not_for_a_term() {
    let desk = lab("");
    for flag in [
        "--data=x",
        "--reset-teacher",
        "--rejudge",
        "--time-limit=2",
        "--stdio",
    ] {
        let call = [
            "serve",
            "term/gradebook.toml",
            "--listen",
            "127.0.0.1:0",
            flag,
        ];
        let name = flag.split('=').next().unwrap();
        let outcome = desk.run(&call).exits(2);
        assert!(
            outcome
                .stderr
                .contains(&format!("{name} is not for a term"))
        );
    }
}
