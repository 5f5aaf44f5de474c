//! A whole school round in Chromium, from the slips to the final ranking.

use serde_json::json;

use super::driver::Browser;
use super::server::Server;
use super::{contest, right_if};
use crate::support::needs;

/// Each try is right on the small test, on the large one, on both or on neither.
const TRIES: [(&str, &[(bool, bool)]); 4] = [
    ("Ana Pop", &[(true, false), (false, true)]),
    ("Dan Rus", &[(true, false), (false, false)]),
    ("Eva Ilie", &[(false, true)]),
    ("Ion Albu", &[(true, true)]),
];
const APPEAL: (&str, u32) = ("Dan Rus", 75);

/// Worked out from the tries alone, as the scoreboard writes its rows.
fn ranking() -> Vec<String> {
    let totals = TRIES.map(|(name, tries)| {
        let small = 40 * u32::from(tries.iter().any(|it| it.0));
        let large = 60 * u32::from(tries.iter().any(|it| it.1));
        (
            name,
            if name == APPEAL.0 {
                APPEAL.1
            } else {
                small + large
            },
        )
    });
    let rank = |total| 1 + totals.iter().filter(|it| it.1 > total).count();
    let mut rows = totals.map(|(name, total)| format!("{}\t{name}\t{total}", rank(total)));
    rows.sort();
    rows.into()
}

pub fn log_in(browser: &Browser, server: &Server, name: &str, password: &str) {
    browser.go(&format!("{}/login", server.url()));
    browser.fill("name", name);
    browser.fill("password", password);
    browser.follow("main button");
}

fn agree(browser: &Browser, button: &str) {
    browser.evaluate("(window.confirm = () => true, 0)");
    browser.follow(button);
}

#[test]
fn a_round_with_a_crash_in_the_middle_ends_in_the_right_ranking() {
    let desk = contest("roster = 'class.txt'\nfeedback = 'examples'\nduration = '2h'");
    desk.write("class.txt", TRIES.map(|it| it.0).join("\n"));
    let Some(browser) = Browser::chromium(&desk).filter(|_| needs("gcc")) else {
        return;
    };
    let mut server = Server::start(&desk);
    let teachers = server.teachers_password();
    log_in(&browser, &server, "teacher", &teachers);
    browser.go(&format!("{}/teacher/slips", server.url()));
    let slips = browser
        .evaluate("[...document.querySelectorAll('.slips .secret')].map(it => it.innerText)");

    for (at, (name, tries)) in TRIES.into_iter().enumerate() {
        browser.follow(".self button");
        log_in(&browser, &server, name, slips[at].as_str().unwrap());
        for &(small, large) in tries {
            browser.go(&format!("{}/problems/double", server.url()));
            let program = right_if(&format!(
                "(n == 1 || (n == 21 ? {} : {}))",
                u8::from(small),
                u8::from(large)
            ));
            let count = "document.querySelectorAll('#history tr').length";
            let before = browser.evaluate(count);
            browser.evaluate(&format!(
                "document.querySelector('[name=source]').value = {}",
                json!(program)
            ));
            browser.click("#submit");
            browser.wait_until(&format!("{count} > {before}"));
        }
        if at == 1 {
            assert_eq!(browser.complaints(), json!([]));
            browser.go("about:blank");
            drop(server);
            server = Server::start(&desk);
            browser.go(&format!("{}/problems/double", server.url()));
        }
        browser.sees("#result", "Passes the examples");
    }
    browser.follow("nav a[href='/questions']");
    browser.fill("text", "Is n positive?");
    browser.follow("#ask button");
    browser.follow(".self button");

    log_in(&browser, &server, "teacher", &teachers);
    browser.follow("#news a");
    browser.fill("text", "Yes");
    browser.follow("[value=all]");
    browser.sees("#questions", "answered for everyone");
    browser.go(&format!("{}/teacher", server.url()));
    agree(&browser, "[formaction='/teacher/end']");
    agree(&browser, "[value=release]");
    browser.follow("nav a[href='/teacher/students']");
    browser.follow(".people tr:nth-child(2) a");
    browser.fill("points", &APPEAL.1.to_string());
    browser.follow("#appeal-1 button");
    browser.follow("nav a[href='/scoreboard']");
    for row in ranking() {
        browser.sees("#board", &row);
    }
    assert_eq!(browser.complaints(), json!([]));
}
