//! An ordinary exercise, from the problem's page to the term's marks.

use super::*;
use crate::serve::driver::Browser;
use crate::support::needs;

const RECURSIVE: &str = "def digits(n):\n    return n if n < 10 else n % 10 + digits(n // 10)\n";
const WITH_LOOP: &str = "int digits(int n) {\n  int s = 0;\n  for (; n; n /= 10) s += n % 10;\n  return s;\n}\nint main() { return digits(5); }\n";
const PRINTS: &str = "def digits(n):\n    print(n if n < 10 else digits(0))\n";

#[test]
fn in_a_browser_a_function_three_calls_a_rule_and_a_manual_group_lead_to_the_terms_marks() {
    const ENTER: char = '\u{e007}';
    let desk = Desk::new();
    let Some(browser) = Browser::chromium(&desk).filter(|_| needs("python3")) else {
        return;
    };
    let work = [
        ("Ana Pop.py", RECURSIVE),
        ("Dan Voicu.c", WITH_LOOP),
        ("Eva Radu.py", PRINTS),
    ];
    desk.write("class.zip", zip(&work));
    let teacher = Teacher::start(&desk);
    browser.go(teacher.server.url());
    browser.follow("nav a[href='/problems']");
    browser.fill("title", "Digits");
    browser.click("[name=task] [value=calls]");
    browser.sees("#problem", "Test calls");
    browser.paste("[name=solution]", RECURSIVE);
    browser.fill("test0", "digits(7)\ndigits(90)\ndigits(1234)");
    browser.fill("require0", "recursion");
    browser.fill("penalty0", "50%");
    browser.fill("manual_name0", "style");
    browser.fill("manual_points0", "20");
    browser.click("#problem .row > button");
    browser.sees("#answers tbody tr:last-child", "10");
    browser.holds("[name=test2]", "digits(1234)");

    browser.click("#trial button");
    browser.sees("#assumed", "the tests call a function");
    let class = desk.path("class.zip");
    browser.types("#download [type=file]", class.to_str().unwrap());
    browser.sees("#found", "Eva Radu");
    browser.click("#grade button");
    browser.sees("#results", "50+?");
    assert_eq!(marks_by_command(&desk).into_values().flatten().count(), 0);

    browser.follow("#queue a.button");
    for (name, shown, points) in [
        ("Ana Pop", "100+?", 20),
        ("Dan Voicu", "Recursion is required", 10),
        ("Eva Radu", "prints its result", 0),
    ] {
        browser.sees("#student", name);
        browser.sees("main", shown);
        browser.press(&format!("g{points}{ENTER}"));
        browser.wait_until("!document.querySelector('#mark').innerText.includes('?')");
        browser.press("n");
    }
    // In per cent of 120: 100 and 20; half of 100, and 10; nothing.
    let marks = Vec::from_iter(marks_by_command(&desk).into_values().flatten());
    assert_eq!(marks, [100.0, 50.0, 0.0]);
    browser.go(teacher.server.url());
    browser.sees("table.term tbody tr:nth-child(2)", "50");
    assert_eq!(browser.complaints(), serde_json::json!([]));
}
