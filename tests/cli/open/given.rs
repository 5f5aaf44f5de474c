//! Given files are added and taken out on a problem's page.

use super::*;
use crate::serve::driver::Browser;

const MANIFEST: &str = "term/problems/shop/problem.toml";
const KEPT: &str = "term/problems/shop/given/prices.csv";

#[test]
fn a_file_is_dropped_replaced_and_taken_out() {
    let desk = Desk::new();
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let teacher = Teacher::start(&desk);
    browser.go(teacher.server.url());
    browser.follow("nav a[href='/problems']");
    let give = |prices: &str| {
        desk.write("prices.csv", prices);
        browser.types(
            "#given [type=file]",
            desk.path("prices.csv").to_str().unwrap(),
        );
        browser.sees("#given output", "1/1");
        browser.click("#problem .row button");
    };
    browser.fill("title", "Shop");
    browser.fill("test0", "tea");
    browser.fill(
        "solution",
        "#include <cstdio>\nint main() { char s[9]; puts(fgets(s, 9, fopen(\"prices.csv\", \"r\"))); }",
    );
    give("tea,33");
    browser.sees("#answers", "tea,33");
    give("tea,44");
    browser.sees("#answers", "tea,44");
    assert!(read(&desk, MANIFEST).contains("given = [\"given/prices.csv\"]"));

    browser.click("#given [type=checkbox]");
    browser.click("#problem .row button");
    browser.sees("#faults", "crashed");
    assert!(!read(&desk, MANIFEST).contains("given"));
    assert_eq!(read(&desk, "term/deleted-problems/prices.csv"), "tea,44");
    teacher.undo();
    assert_eq!(read(&desk, KEPT), "tea,44");
}
