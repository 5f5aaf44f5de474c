//! From an empty folder to a filled worksheet, in each browser.

use super::*;
use crate::serve::driver::{Browser, ENTER, ESCAPE};

fn first_class(desk: &Desk, browser: &Browser) {
    let slip = crate::programs::c("", "printf(\"n=\");");
    desk.write(
        "class.zip",
        zip(&[
            ("Ana Pop_11_assignsubmission_file/a.c", &slip),
            ("Dan Voicu_12_assignsubmission_file/a.c", WRONG),
            ("Ștefan Țurcă_13_assignsubmission_file/a.c", &right()),
        ]),
    );
    desk.write("double.zip", zip(&[("1.in", "21\n"), ("1.ok", "42\n")]));
    let rows = ["11,Ana Pop", "12,Dan Voicu", "13,Ștefan Țurcă"]
        .map(|it| format!("Participant {it},Submitted,,10.00,Yes,-,-,\n"));
    desk.write(
        "sheet.csv",
        format!(
            "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Last modified (grade),Feedback comments\n{}",
            rows.concat()
        ),
    );

    let teacher = Teacher::start(desk);
    browser.go(teacher.server.url());
    browser.sees("h1", "Grade your first class");
    let drop = |form: &str, file| {
        browser.types(
            &format!("{form} [type=file]"),
            desk.path(file).to_str().unwrap(),
        )
    };
    drop("#download", "class.zip");
    browser.sees("#found", "Ștefan Țurcă");
    drop("#tests", "double.zip");
    browser.sees("#assumed", "a time limit of 1 s");
    browser.fill("time_limit", &format!("0,5{ENTER}"));
    browser.sees("#assumed", "0.5 s");
    drop("#roster", "sheet.csv");
    browser.sees("main", "sheet.csv");
    assert_eq!(
        browser.evaluate("document.body.innerText.includes('--')"),
        false
    );
    browser.click("#grade button");
    browser.click("[name=forgive]");
    browser.sees("#settled", "Nothing is left");

    browser.follow("#results a");
    browser.sees("#mark", "100");
    browser.press("j");
    browser.sees("#student", "Dan Voicu");
    browser.press(&format!("p45{ENTER}{ESCAPE}cNearly there{ESCAPE}"));
    browser.sees("#case", "Nearly there");
    browser.click("#sources li:nth-child(3)");
    browser.press(&format!("Read n first{ENTER}"));
    browser.sees("#sources li:nth-child(3)", "Read n first");
    browser.fill("penalty", &format!("20{ENTER}"));
    browser.sees("#mark", "25");
    browser.press_with_control('z');
    browser.sees("#mark", "45");
    assert_eq!(
        browser.evaluate("document.querySelector('[name=penalty]').value"),
        ""
    );

    browser.follow(".steps li:last-child a");
    browser.click("#platform .button");
    let sheet = eventually(|| {
        fs::read_to_string(desk.path("downloads/moodle-worksheet.csv"))
            .ok()
            .filter(|it| it.contains("Țurcă"))
    });
    let grades = Vec::from_iter(
        csv::Reader::from_reader(sheet.as_bytes())
            .records()
            .map(|row| row.unwrap()[3].to_owned()),
    );
    assert_eq!(grades, ["10", "4.5", "10"]);
    desk.run(&["gradebook", "term/gradebook.toml", "--out", "out"])
        .exits(0);
    assert_eq!(read(desk, "out/Assignment 1/moodle-worksheet.csv"), sheet);

    browser.follow("nav a");
    browser.follow("a[lang=ro]");
    browser.follow("a[href='/students/Dan%20Voicu']");
    browser.sees("main", "Comentariu: Nearly there");
}

#[test]
fn a_hurried_teacher_loses_nothing_and_does_only_what_she_meant() {
    const COMMENT: &str = "#adjust [name=comment]";
    let desk = term();
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    let slip = crate::programs::c("", "printf(\"n=\");");
    desk.write("term/week/Eva Radu.c", &slip)
        .write("term/week/Ion Alb.c", slip + "// too");
    let teacher = Teacher::start(&desk);
    teacher.grade();
    let visit = |path: &str| {
        browser.go(&teacher
            .server
            .url()
            .replace("/?", &format!("{WEEK}{path}?")))
    };
    let (first, second) = (browser.new_tab(), browser.new_tab());
    browser.switch_to(&first);

    visit("");
    browser.double_click("[name=forgive]");
    browser.sees("#undo", "Eva Radu, the slip is forgiven");
    browser.sees("#queue", "Ion Alb");
    browser.evaluate("document.activeElement.blur()");
    browser.press("Bun");
    assert_eq!(teacher.scores(), ["0", "100", "100", "0"]);
    browser.press_with_control('z');
    browser.sees("#told", "Undone: Eva Radu, the slip is forgiven");
    assert_eq!(teacher.scores(), ["0", "100", "0", "0"]);
    browser.press_with_control('y');
    browser.sees("#told", "Redone: Eva Radu");

    // The answer to one Enter gives the focus to the next student's button.
    browser.press_with_control('z');
    browser.sees("#told", "Undone: Eva Radu");
    browser.evaluate("document.querySelector('[name=forgive]').focus()");
    browser.press_twice(ENTER);
    browser.wait_until("!document.body.classList.contains('busy')");
    assert_eq!(teacher.scores(), ["0", "100", "100", "0"]);

    // A bad penalty holds up nothing beside it, and no word that is typed astray lands in a field.
    visit("/results/double/Ana%20Pop");
    browser.types("#on-line [name=comment]", "Not sent yet");
    browser.fill("penalty", "lots");
    browser.types(COMMENT, &format!("Nearly{ESCAPE}"));
    browser.sees("#case", "Nearly");
    browser.sees(".row:has([name=penalty]) + .error", "such as 10");
    browser.press(&format!("c there{ESCAPE}"));
    browser.sees("#case", "Nearly there");
    browser.press(&format!("top 5{ESCAPE}"));
    browser.holds("[name=points]", "");
    browser.follow("a[rel=next]");
    browser.holds("#on-line [name=comment]", "");
    browser.back();
    browser.holds("#on-line [name=comment]", "Not sent yet");
    browser.holds("[name=penalty]", "lots");
    browser.click("#adjust [data-act=discard]");

    browser.switch_to(&second);
    visit("/results/double/Ana%20Pop");
    browser.types(COMMENT, &format!(", says one tab{ESCAPE}"));
    browser.sees("#case", "says one tab");
    browser.switch_to(&first);
    browser.fill("points", "45");
    browser.types(COMMENT, &format!("!{ESCAPE}"));
    browser.sees("#mark", "45");
    browser.sees("#case", "says one tab");
    browser.wait_until("document.querySelector('#case').innerText.includes('!')");

    // The form outlives its assignment's renaming, and so does the typing in it.
    visit("/setup");
    browser.click("#more summary");
    browser.types("#assignment [name=name]", "0\u{e004}3");
    browser.sees("h1", "Week 10");
    browser.press(ENTER);
    browser.sees("#undo", "Weight");
    assert!(read(&desk, "term/gradebook.toml").contains("weight = 3\n"));

    // A new problem keeps its dropped inputs through a refusal.
    browser.follow("nav a[href='/problems']");
    desk.write("big.txt", "5000");
    browser.types(
        "#problem [type=file]",
        desk.path("big.txt").to_str().unwrap(),
    );
    browser.fill(
        "solution",
        "#include <cstdio>\nint main() { puts(\"77\"); }",
    );
    browser.click("#problem .row button");
    browser.sees("label:has([name=title]) + .error", "a title");
    browser.fill("title", &format!("Sevens{ENTER}"));
    browser.sees("#answers", "5000");

    // A path that starts a message gets no capital.
    desk.write("term/double/problem.toml", "name = ");
    visit("/setup");
    browser.sees("main .error.message", "double/problem.toml, line 1");
}

#[test]
fn in_chromium() {
    let desk = Desk::new();
    if let Some(browser) = Browser::chromium(&desk) {
        first_class(&desk, &browser);
        assert_eq!(browser.complaints(), serde_json::json!([]));
    }
}

#[test]
fn in_firefox() {
    let desk = Desk::new();
    if let Some(browser) = Browser::firefox(&desk) {
        first_class(&desk, &browser);
    }
}
