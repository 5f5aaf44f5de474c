//! The teacher's pages of a contest in Chromium, under a hurried hand.

use serde_json::json;

use super::driver::Browser;
use super::round::log_in;
use super::server::Server;
use super::{contest, moment, page_of};

#[test]
fn no_click_counts_twice_and_no_typing_is_lost() {
    let desk = contest("duration = '1h'");
    let picture =
        |width| format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='9'/>");
    desk.write("double/statement.en.md", "<img src=a.svg width=120>")
        .write("double/a.svg", picture(10));
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let go = |path: &str| browser.go(&format!("{}{path}", server.url()));
    log_in(&browser, &server, "teacher", &server.teachers_password());

    let end = moment(&ana, "end");
    browser.evaluate("(window.confirm = () => true, window.isOld = true)");
    browser.double_click("#extend button");
    browser.wait_until("!window.isOld");
    browser.fill("text", "Good luck");
    browser.double_click("[action='/teacher/announce'] button");
    browser.sees("#announcements", "Good luck");
    assert_eq!(moment(&ana, "end"), end + 600);
    assert_eq!(
        ana.get("/api/contest").json()["announcements"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let ask = |text| ana.form("/questions", &[("text", text)]).is(303);
    ask("First?");
    ask("Second?");
    go("/questions");
    browser.types("#question-2 [name=text]", "Half an answ");
    ask("Third?");
    browser.sees("#questions", "Third?");
    browser.types("#question-1 [name=text]", "Yes");
    browser.follow("#question-1 [value=one]");
    browser.holds("#question-2 [name=text]", "Half an answ");
    browser.holds("#question-3 [name=text]", "");

    go(&page_of(&teacher, "Ana"));
    browser.fill("points", "many");
    browser.fill("comment", "A fair try");
    browser.click("#appeal-1 button");
    browser.sees("#appeal-1 .error", "no number of points");
    browser.wait_until("document.querySelector('[aria-invalid]').name == 'points'");
    browser.sees("#appeal-1 .error", "The rest was saved");
    browser.types("#rename [name=name]", " Pop");
    browser.follow("#rename button");
    browser.sees("h1", "Pop");
    browser.holds("[name=comment]", "A fair try");

    go("/problems/double");
    let shows = |natural| {
        let picture = "document.querySelector('#statement img')";
        browser.wait_until(&format!(
            "{picture}.naturalWidth == {natural} && {picture}.width == 120"
        ));
    };
    shows(10);
    desk.write("double/a.svg", picture(200));
    shows(200);
    assert_eq!(ana.standings("", &["/score"]), json!([[0]]));

    go("/teacher");
    drop(server);
    browser.fill("text", "Too late");
    browser.click("[action='/teacher/announce'] button");
    browser.sees(
        "[action='/teacher/announce'] .error",
        "may not have arrived",
    );
}
