//! A student's pages: the editor and its drafts, the run box, and what a phone needs.

use serde_json::json;

use crate::practice::gramada;
use crate::programs::c_main;
use crate::serve::Server;
use crate::serve::client::Client;
use crate::serve::driver::Browser;
use crate::support::{Desk, needs};

const SOURCE: &str = "[name=source]";
const LANGUAGE: &str = "[name=language]";

fn practice(desk: &Desk, address: &str) -> Server {
    let call = ["practice", "--no-browser", "--format=json", "--listen"];
    Server::of(desk, desk.command(&call).arg(address))
}

fn visit(browser: &Browser, server: &Server, path: &str) {
    let (site, key) = server.url().split_once("/?").unwrap();
    let joint = if path.contains('?') { '&' } else { '?' };
    browser.go(&format!("{site}{path}{joint}{key}"));
}

#[track_caller]
fn offers(browser: &Browser, versions: &[&str]) {
    let offered =
        "[...document.querySelectorAll('.other-version pre')].map((it) => it.textContent)";
    let wanted = json!(versions);
    browser.wait_until(&format!(
        "JSON.stringify({offered}.sort()) == JSON.stringify({wanted}.sort())"
    ));
}

#[test]
fn no_draft_is_lost_to_an_older_tab_a_file_or_a_restart() {
    let desk = Desk::new();
    let Some(browser) = Browser::chromium(&desk).filter(|_| needs("python3")) else {
        return;
    };
    let server = practice(&desk, "127.0.0.1:0");
    let (older, newer) = (browser.new_tab(), browser.new_tab());
    browser.switch_to(&older);
    visit(&browser, &server, "/problems/nim");
    // As an earlier release left it.
    let key = "document.forms.send.dataset.oldDraft";
    browser.evaluate(&format!(r#"localStorage[{key}] = '[["source", "old"]]'"#));
    browser.reload();
    browser.holds(SOURCE, "old");
    browser.hands_in_typing();

    browser.switch_to(&newer);
    visit(&browser, &server, "/problems/nim");
    browser.types(SOURCE, " and new");
    browser.hands_in_typing();
    browser.switch_to(&older);
    browser.types(SOURCE, "!");
    offers(&browser, &["old and new"]);

    desk.write("mine.py", b"print(0) # gr\xE3mad\xE3\r\n");
    browser.fill("file", desk.path("mine.py").to_str().unwrap());
    let opened = "print(0) # grămadă\n";
    browser.holds(SOURCE, opened);
    browser.holds(LANGUAGE, "python");
    offers(&browser, &["old and new", "old!"]);
    desk.write("mine.exe", b"MZ\0\0\0\0\x01");
    browser.fill("file", desk.path("mine.exe").to_str().unwrap());
    browser.sees("#send .row + .error", "not source code");
    browser.holds(SOURCE, opened);
    browser.hands_in_typing();

    let address = server.url().split('/').nth(2).unwrap().to_owned();
    drop(server);
    let server = practice(&desk, &address);
    for button in ["[name=test]", "#submit"] {
        browser.click(button);
        browser.sees("#refusal", "cairn was started again");
    }

    drop(server);
    let server = practice(&desk, "127.0.0.1:0");
    visit(&browser, &server, "/problems/nim");
    browser.holds(SOURCE, opened);
    browser.holds(LANGUAGE, "python");
    offers(&browser, &["old and new", "old!"]);
    browser.types(SOURCE, "# edited");
    browser.click("#submit");
    browser.follow("#result a.note");
    browser.sees("#result", "grămadă");
    browser.sees("#result", "# edited");
}

#[test]
fn what_is_on_the_screen_is_current_and_within_reach_on_a_phone() {
    let desk = Desk::new();
    let Some(browser) = Browser::chromium(&desk).filter(|_| needs("python3")) else {
        return;
    };
    let server = practice(&desk, "127.0.0.1:0");
    browser.set_width(390);
    visit(&browser, &server, "/problems/gramada");
    desk.write("mine.py", "print(1)\n");
    browser.fill("file", desk.path("mine.py").to_str().unwrap());
    browser.holds(LANGUAGE, "python");
    browser.paste(SOURCE, &gramada(false));
    browser.holds(LANGUAGE, "c");

    browser.click("[name=test]");
    browser.sees("#outcome", "Accepted");
    browser.paste("#input", "1");
    browser.sees("#outcome", "before your last change");
    browser.click("[name=run]");
    browser.sees("#run + .error", "from 2 to 1000000000");
    assert_eq!(browser.evaluate("outcome.innerText"), "");

    browser.click("#submit");
    browser.sees("#result .message", "larger winning move");
    let reason = "document.querySelector('#result .message').getBoundingClientRect()";
    browser.wait_until(&format!(
        "{reason}.top >= 0 && {reason}.bottom <= innerHeight"
    ));
    let language = browser.evaluate("document.querySelector('[name=language]').offsetWidth");
    assert!(language.as_u64() > Some(200), "{language}");

    visit(&browser, &server, "/problems/nim");
    let example = browser.evaluate("document.querySelector('#statement td').innerText");
    assert_eq!(example, "3 normal\n3 4 5");
    browser.follow("a[href$=editorial]");
    browser.follow("a[href='?show']");
    browser.follow("a[lang=ro]");
    browser.sees("main", "Modul misere");

    // A tap only aims, since a finger covers many places.
    visit(&browser, &server, "/problems/discs/play?start=30+10+5");
    browser.tap(".piece[aria-label='14 5']");
    browser.sees("#aim a", "14 5");
    browser.click("[data-direction=ArrowRight]");
    browser.click("#aim a");
    browser.sees("#said", "Ai jucat 15 5");
}

#[test]
fn a_run_says_what_each_part_is_and_help_is_in_her_words() {
    let desk = Desk::new();
    let server = practice(&desk, "127.0.0.1:0");
    let (site, key) = server.url().split_once("/?").unwrap();
    let mut student = Client::new(site);
    let key = student.get(&format!("/icon.svg?{key}")).cookie();
    student.cookie = key.clone();
    student.cookie = format!("{key}; {}", student.get("/").cookie());
    let page = student.get("/problems/nim");
    let proof = page.between("name=\"csrf\" value=\"", "\"");
    let run = |problem: &str, body: &str, input: &str| {
        let source = c_main("", body);
        let fields = [
            ("source", &*source),
            ("run", ""),
            ("input", input),
            ("csrf", &proof),
        ];
        student.bare_form(&format!("/problems/{problem}"), &fields)
    };

    run("gramada", r#"puts("thinking");"#, "17")
        .has("wrote in gramada.out")
        .has("not judged</figcaption><pre>thinking");
    run(
        "gramada-play",
        r#"puts("1"); fflush(stdout); puts("2");"#,
        "4",
    )
    .has("Dialogue: &lt; the judge, &gt; your program");
    let answers = ["1 1", "2 1", "3 1"].map(|it| {
        let page = run("nim", &format!(r#"puts("{it}");"#), "3 normal\n1 1 1");
        page.has("the answer is right").text()
    });
    let others = answers
        .iter()
        .filter(|it| it.contains("Another right answer"));
    assert_eq!(others.count(), 2);

    run("take-away?lang=ro", "", "5 1 2 x")
        .is(400)
        .has("modul trebuie să fie <code>normal</code>")
        .lacks("MODE");
    for query in ["start=2+1+4+7", "start=2+1+4+7&move=x", "start=x"] {
        let page = student.get(&format!("/problems/signs/play?{query}"));
        page.is(200).lacks("`");
    }
}
