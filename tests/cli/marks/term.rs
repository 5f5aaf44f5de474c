//! Who is who across the assignments of a term.

use serde_json::{Value, json};

use super::{WRONG, review, two_problems};
use crate::programs::{double, right};
use crate::support::Desk;

/// `weeks` has the downloads of each assignment, as TOML.
fn term(desk: &Desk, top: &str, weeks: &[&str]) -> Value {
    let week = |(at, downloads): (usize, &&str)| {
        format!("[[assignment]]\nname = 'W{at}'\nproblems = 'double'\ndownloads = {downloads}\n")
    };
    desk.write(
        "term.toml",
        format!(
            "{top}\n{}",
            String::from_iter(weeks.iter().enumerate().map(week))
        ),
    );
    desk.run(&["gradebook", "term.toml", "--format", "json"])
        .json()
}

fn marks(term: &Value) -> Value {
    let students = term["students"].as_array().unwrap().iter();
    Value::Object(
        students
            .map(|it| (it["student"].as_str().unwrap().into(), it["mark"].clone()))
            .collect(),
    )
}

#[test]
fn namesakes_keep_their_own_rows_by_their_classmates() {
    let desk = double();
    for week in ["w1", "w2"] {
        desk.write(&format!("{week}-am/Ana Radu.c"), right())
            .write(&format!("{week}-am/Andrei Pop.c"), right());
        desk.write(&format!("{week}-pm/Eva Stan.c"), right())
            .write(&format!("{week}-pm/Andrei Pop.c"), WRONG);
    }
    let term = term(&desk, "", &["['w1-am', 'w1-pm']", "['w2-pm', 'w2-am']"]);
    let expected = json!({ "Ana Radu": 100, "Andrei Pop (w1-am)": 100, "Andrei Pop (w1-pm)": 0, "Eva Stan": 100 });
    assert_eq!((marks(&term), review(&term)), (expected, json!([])));
}

#[test]
fn a_class_stays_one_when_a_week_spells_its_names_the_other_way_round() {
    let desk = double();
    let names = ["Ana Pop", "Dan Voicu", "Eva Stan", "Ion Rus", "Mia Albu"];
    for (number, name) in (100..).zip(names) {
        let (first, last) = name.split_once(' ').unwrap();
        let canvas = format!("{last}{first}_{number}_7{number}_double.c").to_lowercase();
        desk.write(&format!("w1/{name}.c"), right())
            .write(&format!("w2/{last} {first}.c"), WRONG)
            .write(&format!("w3/{canvas}"), right())
            .write(&format!("w4/{last}, {first}.c"), WRONG);
    }
    let term = term(&desk, "", &["'w1'", "'w2'", "'w3'", "'w4'"]);
    let expected = Value::from_iter(names.map(|name| (name, 50)));
    assert_eq!(marks(&term), expected);
}

#[test]
fn the_terminal_tells_which_assignments_have_copies() {
    let desk = double();
    desk.write("w1/Ana Pop.c", right())
        .write("w1/Dan Rus.c", right())
        .write("w2/Ana Pop.c", right());
    term(&desk, "", &["'w1'", "'w2'"]);
    desk.run(&["gradebook", "term.toml"])
        .prints("W0  (groups that look alike: 1")
        .prints("W1\n");
}

#[test]
fn swapped_names_are_two_students_and_namesakes_who_cannot_be_told_apart_are_asked_about() {
    let desk = double();
    for (path, source) in [
        ("w1/Ion Marin_1", &*right()),
        ("w1/Marin Ion_2", WRONG),
        ("w2/Marin Ion_12", WRONG),
        ("w3/Ion Marin_21", WRONG),
        ("w3/Ion Marin_22", WRONG),
    ] {
        desk.write(&format!("{path}_assignsubmission_file/a.c"), source);
    }
    let swapped = term(&desk, "missing = 'skip'", &["'w1'", "'w2'"]);
    assert_eq!(
        (marks(&swapped), review(&swapped)),
        (json!({ "Ion Marin": 100, "Marin Ion": 0 }), json!([]))
    );

    let doubtful = term(&desk, "missing = 0", &["'w1'", "'w3'"]);
    assert_eq!(marks(&doubtful)["Ion Marin"], json!(null));
    assert_eq!(
        review(&doubtful),
        json!([["owner", "Ion Marin"], ["owner", "Ion Marin"]])
    );
}

#[test]
fn students_who_are_seen_together_only_later_are_kept_apart_from_the_start() {
    let desk = double();
    for week in ["a", "c"] {
        for path in ["am/Ion Marin.c", "am/Ana Pop.c"] {
            desk.write(&format!("{week}-{path}"), right());
        }
    }
    for week in ["b", "c"] {
        desk.write(&format!("{week}-pm/Eva Stan.c"), right());
        for path in ["am/Marin Ion.c", "pm/Ana Pop.c"] {
            desk.write(&format!("{week}-{path}"), WRONG);
        }
    }
    let term = term(
        &desk,
        "missing = 'skip'",
        &["'a-am'", "['b-am', 'b-pm']", "['c-am', 'c-pm']"],
    );
    let expected = json!({ "Ana Pop": 100, "Ana Pop (W1)": 0, "Eva Stan": 100, "Ion Marin": 100, "Marin Ion": 0 });
    assert_eq!((marks(&term), review(&term)), (expected, json!([])));
}

#[test]
fn missing_work_with_no_mark_for_it_is_asked_about_once() {
    let desk = double();
    for path in ["a/Ana.c", "a/Dan.c", "b/Dan.c", "b/Eva.c"] {
        desk.write(path, right());
    }
    assert_eq!(
        review(&term(&desk, "", &["'a'", "'b'"])),
        json!([["missing", null]])
    );
    let stated = term(&desk, "missing = 0", &["'a'", "'b'"]);
    assert_eq!(
        (marks(&stated), review(&stated)),
        (json!({ "Ana": 50, "Dan": 100, "Eva": 50 }), json!([]))
    );
}

#[test]
fn an_excuse_covers_half_done_work_and_a_replacement_is_no_student() {
    let desk = two_problems();
    for path in [
        "a/Ana.c",
        "a/Dan.c",
        "b/Ana/double.c",
        "b/Dan/double.c",
        "b/replaced/dan/new.c",
    ] {
        desk.write(path, right());
    }
    desk.write(
        "b/adjust.csv",
        "student,problem,file,forgive\nAna,,,missing\nDan,twice,replaced/dan/new.c,",
    );
    desk.write("term.toml", "[[assignment]]\nname = 'A'\nproblems = 'double'\ndownloads = 'a'\n\
        [[assignment]]\nname = 'B'\nproblems = ['double', 'twice']\ndownloads = 'b'\nadjustments = 'b/adjust.csv'");
    let term = desk
        .run(&["gradebook", "term.toml", "--format", "json"])
        .json();
    assert_eq!(marks(&term), json!({ "Ana": 100, "Dan": 100 }));
}
