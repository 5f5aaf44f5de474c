//! Points by hand on the pages: a manual group, its deductions, and an assignment with no problem.

use super::*;
use crate::manual::{STYLE, append};
use crate::serve::driver::{Browser, ENTER};

const MANUAL: &str = "/assignments/week-1/manual";
const TAB: &str = "\u{e004}";

fn act(teacher: &Teacher, student: &str, group: &str, fields: &[(&str, &str)]) -> Reply {
    teacher.post(
        MANUAL,
        &[&[("student", student), ("group", group)], fields].concat(),
    )
}

fn first_deduction(teacher: &Teacher) -> String {
    let page = teacher.get(&format!("{WEEK}/results/double/Ana%20Pop"));
    page.between("name=\"deduction\" value=\"", "\"")
}

#[test]
fn a_deduction_is_written_once_and_changed_for_everyone() {
    let desk = term();
    append(&desk, "term/double/problem.toml", STYLE);
    let teacher = Teacher::start(&desk);
    teacher.grade().has("Mark them").lacks("was not judged");
    assert_eq!(teacher.scores(), ["", ""]);
    let style = |student, fields: &[(&str, &str)]| act(&teacher, student, "style", fields);
    let on_first = |student, fields: &[(&str, &str)]| {
        style(
            student,
            &[&[("deduction", &*first_deduction(&teacher))], fields].concat(),
        )
        .is(303);
    };

    style(
        "Ana Pop",
        &[("action", "new"), ("words", "=no comments"), ("cost", "−2")],
    )
    .is(303);
    assert_eq!(teacher.scores(), ["18", ""]);
    on_first("Ana Pop", &[("action", "toggle"), ("on", "false")]);
    assert_eq!(teacher.scores(), ["", ""]);
    for student in ["Ana Pop", "Dan Voicu", "Dan Voicu"] {
        on_first(student, &[("action", "toggle"), ("on", "true")]);
    }
    style("Dan Voicu", &[("group_points", "15")]).is(303);
    assert_eq!(teacher.scores(), ["18", "113"]);
    style("Dan Voicu", &[("group_points", "21")]).is(400);
    style(
        "Dan Voicu",
        &[("group_points", "9"), ("was.group_points", "")],
    )
    .is(400);
    style("Dan Voicu", &[("action", "full"), ("work", "another")]).is(409);

    // A change for everyone does not vouch for a program that came since.
    desk.write("term/week/Dan Voicu.c", right() + "// again");
    teacher.grade().has("For you to decide: 2");
    on_first(
        "Ana Pop",
        &[
            ("action", "change"),
            ("words", "too few comments"),
            ("cost", "2,5"),
        ],
    );
    assert_eq!(teacher.scores(), ["17.5", "112.5"]);
    teacher
        .results()
        .has("For you to decide: 2")
        .has("style: too few comments, −2.5");

    on_first("Ana Pop", &[("action", "remove")]);
    assert_eq!(teacher.scores(), ["20", "115"]);
    teacher.undo();
    assert_eq!(teacher.scores(), ["17.5", "112.5"]);
    assert_eq!(marks_by_command(&desk)["Dan Voicu"], Some(9.38));
}

#[test]
fn a_manual_group_is_added_renamed_and_removed_on_the_problems_page() {
    const PAGE: &str = "/problems/double";
    let desk = term();
    let book = read(&desk, "term/gradebook.toml").replace("'double'", "'problems/double'");
    desk.write("term/gradebook.toml", book);
    let teacher = Teacher::start(&desk);
    let solution = right();
    let new = [
        ("title", "Double"),
        ("extension", "c"),
        ("solution", &solution),
        ("test0", "21"),
        ("test_points", "80"),
        ("manual_name0", "style"),
        ("manual_points0", "20"),
    ];
    teacher.post("/problems", &new).leads_to(PAGE);
    let save = |fields: &[(&str, &str)]| {
        teacher.post(PAGE, fields).is(303);
        eventually(|| Some(()).filter(|()| !teacher.get(PAGE).text().contains("data-follow")));
        teacher.grade();
    };
    save(&[]);
    teacher
        .get(PAGE)
        .has("name=\"manual_name1\"")
        .lacks("written by hand");
    act(&teacher, "Dan Voicu", "style", &[("group_points", "15")]).is(303);
    assert_eq!(teacher.scores(), ["", "95"]);

    let taken = [
        ("manual_name0", "style"),
        ("manual_name1", "Style"),
        ("manual_points1", "5"),
    ];
    teacher.refusal(PAGE, &taken, "manual_name1");
    teacher.refusal(
        PAGE,
        &[("manual_name0", "style"), ("manual_points0", "0")],
        "manual_points0",
    );
    save(&[("manual_name0", "looks"), ("was.manual_name0", "style")]);
    assert_eq!(teacher.scores(), ["", "95"]);
    save(&[("manual_name0", ""), ("was.manual_name0", "looks")]);
    assert_eq!(teacher.scores(), ["0", "80"]);
    teacher.results().has("looks: 15").has("Set aside");
    save(&[("manual_name0", "looks"), ("manual_points0", "20")]);
    assert_eq!(teacher.scores(), ["", "95"]);
}

#[test]
fn marks_of_an_assignment_with_no_problem_are_typed_and_kept() {
    const MARKS: &str = "/assignments/oral/marks";
    let desk = Desk::new();
    desk.write(
        "term/gradebook.toml",
        "scale = '1-10'\nroster = 'class.csv'\n",
    );
    desk.write("term/class.csv", "Name\nAna\nDan\n");
    let teacher = Teacher::start(&desk);
    let create = [("action", "by-hand"), ("by_hand", "Oral")];
    teacher.post("/", &create).leads_to("/");
    teacher.refusal("/", &create, "by_hand");
    let mark = |student, typed| {
        teacher
            .post(MARKS, &[("student", student), ("mark", typed)])
            .is(303)
    };
    let marks = || Vec::from_iter(marks_by_command(&desk).into_values());

    mark("Ana", "8,5");
    teacher.get("/").has("1 to mark");
    teacher.refusal(MARKS, &[("student", "Dan"), ("mark", "11")], "mark");
    teacher.refusal(
        MARKS,
        &[("student", "Ana"), ("mark", "3"), ("was.mark", "")],
        "mark",
    );
    mark("Dan", "-");
    teacher.get("/").lacks("1 to mark");
    mark("Dan", "100%");
    mark("Ana", "7");
    teacher.undo();
    assert_eq!(marks(), [Some(8.5), Some(10.0)]);

    desk.write("term/class.csv", "Name\nAna\nEva\n");
    teacher
        .get("/assignments/oral/setup")
        .has("Dan:")
        .has("Set aside");
    teacher
        .post("/assignments/oral/setup", &[("missing", "4")])
        .is(303);
    assert_eq!(marks(), [Some(8.5), Some(4.0)]);
}

#[test]
fn she_goes_through_the_class_by_keyboard() {
    let desk = term();
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    append(&desk, "term/double/problem.toml", STYLE);
    add_to_book(&desk, "\n[[assignment]]\nname = 'Oral'\n");
    desk.write("term/week/Eva Radu.c", right())
        .write("term/week/Ion Alb.c", right());
    let teacher = Teacher::start(&desk);
    teacher.grade();
    let visit = |path: &str| browser.go(&teacher.server.url().replace("/?", &format!("{path}?")));
    let next = |name| {
        browser.press("n");
        browser.sees("#student", name);
    };

    visit(WEEK);
    browser.follow("#queue a.button");
    browser.sees("#mark", "0+?");
    browser.press(&format!("dno comments{TAB}2{ENTER}"));
    browser.sees("#mark", "18");
    browser.press(&format!("dpoor names{TAB}3{ENTER}"));
    browser.sees("#mark", "15");
    browser.press("72");
    browser.sees("#mark", "18");
    next("Dan Voicu");
    // The last key comes before the next page does, and must not mark the student who is left.
    browser.evaluate("[...'12n0'].forEach((key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true })))");
    browser.sees("#student", "Eva Radu");
    browser.sees("#told", "marked nobody");
    browser.press("0");
    next("Ion Alb");
    browser.press(&format!("g12{ENTER}"));
    browser.sees("#unmarked", "Everyone is marked");
    assert_eq!(teacher.scores(), ["18", "115", "120", "112"]);
    assert!(!read(&desk, "term/week-1/adjustments.csv").contains("Dan Voicu,double,100%"));

    visit("/");
    browser.types(
        ".hand-mark [name=mark]",
        &format!("9{ENTER}7{ENTER}-{ENTER}50%{ENTER}"),
    );
    browser.sees("table.term tr:last-child .hand-mark", "5");
    let term = desk
        .run(&["gradebook", "term/gradebook.toml", "--format", "json"])
        .json();
    let students = term["students"].as_array().unwrap().iter();
    let orals = Vec::from_iter(students.map(|it| it["assignments"][1]["mark"].as_f64()));
    assert_eq!(orals, [Some(9.0), Some(7.0), None, Some(5.0)]);
    assert_eq!(browser.complaints(), serde_json::json!([]));
}
