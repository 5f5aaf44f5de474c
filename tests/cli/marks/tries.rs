//! Which of a student's tries counts, from a folder of hand-ins with no site running.

use serde_json::{Value, json};

use crate::support::{Desk, needs};

const FOLDER: &str = "week-1/hand-ins";
const DUE: &str = "deadline = '2020-03-05 18:00'\n";

/// Each try is the points that it earns, and the day of March on which it came.
fn school(tries: &[(&str, &[(u32, u32)])]) -> Option<Desk> {
    let desk = Desk::new();
    for number in 1..=10 {
        desk.write(&format!("echo/{number}.in"), format!("{number}\n"));
        desk.write(&format!("echo/{number}.ok"), format!("{number}\n"));
    }
    let mut students = Vec::new();
    for (name, own) in tries {
        let mut files = Vec::new();
        for (number, (points, day)) in (1..).zip(*own) {
            let path = format!("{name}/{number}/echo.py");
            let source = format!(
                "n = int(input())\nprint(n if n <= {} else 99)\n",
                points / 10
            );
            desk.write(&format!("{FOLDER}/{path}"), source);
            let sent = format!("2020-03-{day:02}T12:00:00Z");
            files.push(json!({"path": path, "problem": "echo", "try": number, "sent": sent}));
        }
        students.push(json!({"name": name, "files": files}));
    }
    let list = json!({"format_version": 1, "students": students});
    desk.write(&format!("{FOLDER}/hand-ins.json"), list.to_string());
    let label = json!({"format_version": 1, "assignment": "Week 1", "problems": ["echo"], "deadline": "2020-03-05T18:00:00"});
    desk.write(&format!("{FOLDER}/.cairn-hand-ins.json"), label.to_string());
    desk.write("list.txt", "Ana Pop\nDan Rus\nEva Sas\n");
    needs("python3").then_some(desk)
}

fn term(desk: &Desk, name: &str, keys: &str) -> Value {
    let top = "roster = 'list.txt'\nmissing = 1\nlate_penalty = '10%/day'";
    let assignment = format!("name = '{name}'\nproblems = 'echo'\nhand_in = true\n{keys}");
    desk.write("term.toml", format!("{top}\n[[assignment]]\n{assignment}"));
    let mut command = desk.command(&["gradebook", "term.toml", "--format", "json"]);
    crate::support::Outcome::of(command.env("TZ", "UTC")).json()
}

fn marks(term: &Value) -> Value {
    let students = term["students"].as_array().unwrap().iter();
    students.map(|it| it["mark"].clone()).collect()
}

#[test]
fn the_best_try_counts_after_its_penalty_whatever_is_changed_later() {
    let ana: &[_] = &[(40, 4), (80, 5), (100, 8), (10, 9)];
    let Some(desk) = school(&[("Ana Pop", ana), ("Dan Rus", &[(50, 5), (100, 7)])]) else {
        return;
    };
    let first = term(&desk, "Week 1", DUE);
    assert_eq!(
        (marks(&first), &first["review"]),
        (json!([80, 80, 1]), &json!([]))
    );

    desk.write("appeals.csv", "student,forgive\nAna Pop,late\n");
    let keys = format!(
        "{DUE}adjustments = 'appeals.csv'\nextensions = {{ 'Dan Rus' = '2020-03-06 18:00' }}"
    );
    let later = term(&desk, "Week 1", &keys);
    assert_eq!(marks(&later), json!([100, 90, 1]));
    assert_eq!(later["assignments"][0]["work"]["tests_run"], 0);
}

#[test]
fn a_try_that_is_gone_keeps_the_mark_open() {
    let Some(desk) = school(&[("Ana Pop", &[(100, 4), (20, 5)])]) else {
        return;
    };
    std::fs::remove_file(desk.path(&format!("{FOLDER}/Ana Pop/1/echo.py"))).unwrap();
    assert_eq!(marks(&term(&desk, "Week 1", DUE)), json!([null, 1, 1]));
}

#[test]
fn nobody_is_missing_while_she_has_time() {
    let Some(desk) = school(&[("Ana Pop", &[(70, 4)])]) else {
        return;
    };
    for (keys, expected) in [
        (
            "deadline = '2999-01-01'".to_owned(),
            json!([70, null, null]),
        ),
        (String::new(), json!([70, null, null])),
        ("released = true".to_owned(), json!([70, 1, 1])),
        (
            format!("{DUE}extensions = {{ 'Eva Sas' = '2999-01-01' }}"),
            json!([70, 1, null]),
        ),
    ] {
        assert_eq!(marks(&term(&desk, "Week 1", &keys)), expected, "{keys}");
    }
}

#[test]
fn work_follows_a_renamed_assignment_or_is_asked_about() {
    let Some(desk) = school(&[("Ana Pop", &[(70, 4)])]) else {
        return;
    };
    assert_eq!(marks(&term(&desk, "Loops", DUE)), json!([70, 1, 1]));
    let other = term(&desk, "Retake", "deadline = '2020-04-01'");
    assert_eq!(marks(&other), json!([null, null, null]));
    assert!(other["review"].to_string().contains(FOLDER), "{other:#}");
}

#[test]
fn points_by_hand_take_part_in_choosing_the_try() {
    let Some(desk) = school(&[("Ana Pop", &[(60, 4), (100, 6)])]) else {
        return;
    };
    let tests =
        "[[group]]\nname = 'all'\npoints = 100\nscoring = 'sum'\ntests = [{ file = '*.in' }]\n";
    desk.write(
        "echo/problem.toml",
        format!(
            "format_version = 1\nname = 'echo'\n{tests}{}",
            crate::manual::STYLE
        ),
    );
    let keys = format!("{DUE}late_penalty = '38%'\nadjustments = 'style.csv'");
    for (style, score) in [(20, 80.0), (0, 62.0)] {
        desk.write(
            "style.csv",
            format!("student,group,points\nAna Pop,style,{style}\n"),
        );
        let mark = marks(&term(&desk, "Week 1", &keys))[0].as_f64().unwrap();
        assert!((mark - score / 1.2).abs() < 0.01, "{style}: {mark}");
    }
}
