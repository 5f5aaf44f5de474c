//! The rules that all three sites share.

use std::fs;

use serde_json::json;

use crate::open::{Teacher, term};
use crate::serve::client::Client;
use crate::serve::driver::{Browser, ESCAPE};
use crate::serve::{CODE, PASSWORD, Server, contest};
use crate::support::Desk;

fn once_key(client: &Client, path: &str) -> String {
    client.get(path).between("data-once=\"", "\"")
}

#[test]
fn a_repeated_form_counts_once_and_one_from_before_a_restart_is_refused() {
    let desk = contest("");
    let server = Server::start(&desk);
    let teacher = server.teacher();
    let announce = |teacher: &Client, key: &str| {
        teacher.form("/teacher/announce", &[("text", "Hurry"), ("once", key)])
    };
    let count = |teacher: &Client| teacher.get("/").text().matches("Hurry").count();

    let first = once_key(&teacher, "/teacher");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| announce(&teacher, &first).is(303));
        }
    });
    assert_eq!(count(&teacher), 1);
    let second = once_key(&teacher, "/teacher");
    announce(&teacher, &second).is(303);
    assert_eq!(count(&teacher), 2);

    drop(server);
    let server = Server::start(&desk);
    let teacher = teacher.at(server.url());
    announce(&teacher, &second).is(409).has("started again");
    assert_eq!(count(&teacher), 2);
}

#[test]
fn the_teachers_repeat_gets_the_first_answer() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    let key = once_key(&teacher.client, "/");
    let fields = [("action", "sample"), ("once", &key)];
    let first = teacher.client.bare_form("/", &fields).is(303);
    let repeat = teacher.client.bare_form("/", &fields);
    repeat.leads_to(first.header("location"));
    let book = fs::read_to_string(desk.path("term/gradebook.toml")).unwrap();
    assert_eq!(book.matches("[[assignment]]").count(), 2);
}

#[test]
fn a_second_cairn_on_a_folder_leads_to_the_first_and_a_killed_one_leaves_it_free() {
    for call in [&["open", "own"][..], &["practice", "--data", "own"]] {
        let desk = Desk::new();
        let call = [call, &["--no-browser", "--format=json"]].concat();
        let anywhere = [&call[..], &["--listen=127.0.0.1:0"]].concat();
        let first = Server::of(&desk, &mut desk.command(&anywhere));
        let address = first.url().to_owned();
        assert_eq!(desk.run(&call).exits(0).json()["address"], address);

        let (site, key) = address.split_once("/?key=").unwrap();
        for file in walkdir::WalkDir::new(desk.path("own")) {
            let bytes = fs::read(file.unwrap().path()).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&bytes).contains(key));
        }

        drop(first);
        let next = Server::of(&desk, &mut desk.command(&call));
        let (next_site, next_key) = next.url().split_once("/?key=").unwrap();
        assert_eq!(next_site, site);
        assert_ne!(next_key, key);
    }
}

#[test]
fn another_user_is_kept_out_of_the_folder_and_gets_no_key() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    let mut other = desk.command(&["open", "term", "--no-browser"]);
    for name in ["XDG_DATA_HOME", "APPDATA"] {
        other.env(name, desk.path("other"));
    }
    let refused = crate::support::Outcome::of(&mut other).exits(2);
    assert_eq!(refused.complains("another user").stdout, "");
    teacher.get("/").is(200);

    #[cfg(unix)]
    for file in walkdir::WalkDir::new(desk.path("data/cairn/addresses")) {
        let permissions = fs::metadata(file.unwrap().path()).unwrap().permissions();
        let mode = std::os::unix::fs::PermissionsExt::mode(&permissions);
        assert_eq!(mode & 0o077, 0);
    }
}

#[test]
fn in_a_contest_typing_is_kept_for_its_own_account() {
    const QUESTION: &str = "#ask [name=text]";
    let desk = contest("");
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let server = Server::start(&desk);
    let dan = server.student("Dan");
    let visit = |path: &str| browser.go(&format!("{}{path}", server.url()));
    let log_in = |name: &str, password: &str| {
        browser.follow(".self button");
        browser.fill("name", name);
        browser.fill("password", password);
        browser.follow("main button");
        visit("/questions");
    };

    visit("/join");
    browser.fill("join_code", "sticks");
    browser.fill("name", "Ana");
    browser.fill("password", PASSWORD);
    browser.click("main button");
    browser.sees("label:has([name=join_code]) + .error", "not the join code");
    browser.evaluate(&format!(
        "document.querySelector('[name=join_code]').value = '{CODE}'"
    ));
    browser.follow("main button");

    visit("/password");
    browser.fill("old", PASSWORD);
    visit("/questions");
    browser.types(QUESTION, "May n be 0?");
    browser.follow("nav a");
    browser.back();
    browser.holds(QUESTION, "May n be 0?");
    browser.sees("#ask", "not saved yet");

    log_in("Dan", PASSWORD);
    browser.holds(QUESTION, "");
    assert_eq!(browser.evaluate("localStorage.length"), 0);
    log_in("Ana", PASSWORD);
    browser.holds(QUESTION, "May n be 0?");
    browser.double_click("#ask .row button");
    browser.sees("#questions", "May n be 0?");
    browser.holds(QUESTION, "");
    let questions = server.teacher().get("/questions").text();
    assert_eq!(questions.matches("May n be 0?").count(), 1);

    // The list grows while an answer is typed, and the answer stays with its question.
    log_in("teacher", &server.teachers_password());
    browser.types("#questions [name=text]", "It may");
    dan.form("/questions", &[("text", "Is n even?")]).is(303);
    browser.sees("#questions", "Is n even?");
    browser.press(" not");
    let answers = "[...document.querySelectorAll('#questions [name=text]')]
        .map((it) => [it.form.elements.question.value, it.value]).sort()";
    assert_eq!(
        browser.evaluate(answers),
        json!([["1", "It may not"], ["2", ""]])
    );

    // The button that opens the joining again takes this one's place.
    visit("/teacher");
    browser.double_click("[value=close-joining]");
    browser.sees("[value=open-joining]", "Open");
    visit("/questions");
    server.teacher().get("/teacher").has("Nobody else can join");

    browser.hands_in_typing();
    for file in walkdir::WalkDir::new(desk.path("contest-data/.cairn-typing")) {
        let kept = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        assert!(!kept.contains(PASSWORD), "{kept}");
    }
}

#[test]
fn the_teachers_typing_outlives_a_second_tab_and_a_restart() {
    const STATEMENT: &str = "[name=statement]";
    let desk = term();
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let open_problems = |server: &Server| browser.go(&server.url().replace("/?", "/problems?"));
    let teacher = Teacher::start(&desk);
    let (older, newer) = (browser.new_tab(), browser.new_tab());
    browser.switch_to(&older);
    open_problems(&teacher.server);
    browser.types(STATEMENT, &format!("Add{ESCAPE}"));
    browser.fill("test0", "1 2");
    browser.fill("test1", "3 4");
    browser.reload();
    browser.holds(STATEMENT, "Add");
    browser.holds("[name=test1]", "3 4");

    browser.switch_to(&newer);
    open_problems(&teacher.server);
    browser.types(STATEMENT, " two numbers");
    browser.hands_in_typing();
    browser.switch_to(&older);
    browser.types(STATEMENT, "!");
    browser.hands_in_typing();

    let port = teacher.server.url().split('/').nth(2).unwrap().to_owned();
    drop(teacher);
    let same_port = [
        "open",
        "term",
        "--no-browser",
        "--format=json",
        "--listen",
        &port,
    ];
    let server = Server::of(&desk, &mut desk.command(&same_port));
    browser.fill("title", "Sum");
    browser.sees("#offline", "cairn was started again");
    browser.switch_to(&newer);
    open_problems(&server);
    browser.holds("[name=title]", "Sum");

    let any_port = [&same_port[..5], &["127.0.0.1:0"]].concat();
    drop(server);
    let server = Server::of(&desk, &mut desk.command(&any_port));
    open_problems(&server);
    browser.holds(STATEMENT, "Add!");
    browser.click(".other-version summary");
    browser.click(".other-version [data-act=use]");
    browser.holds(STATEMENT, "Add two numbers");
    browser.wait_until("document.querySelector('.other-version pre').textContent == 'Add!'");
}
