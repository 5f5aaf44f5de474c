//! Who a student is, when her work came, and what is asked rather than guessed. The students are invented.

mod moodle;
mod properties;
mod term;
mod tries;

use std::fs;

use serde_json::{Value, json};

use crate::programs::{c_main, double, right};
use crate::support::{Desk, Graded, LIMITS, Outcome};

const WRONG: &str = "#include <stdio.h>\nint main() { puts(\"0\"); }";

/// The kind and the student of each entry of the review list.
fn review(json: &Value) -> Value {
    let entries = json["review"].as_array().unwrap().iter();
    entries
        .map(|it| json!([it["kind"], it["student"]]))
        .collect()
}

/// Each student's total, by name.
fn totals(json: &Value) -> Value {
    let students = json["students"].as_array().unwrap().iter();
    Value::Object(
        students
            .map(|it| (it["student"].as_str().unwrap().into(), it["total"].clone()))
            .collect(),
    )
}

fn read(desk: &Desk, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(desk.path(name)).unwrap()).into()
}

/// `line` has the arguments of `cairn grade`, parted by spaces.
fn grade(desk: &Desk, line: &str) -> Graded {
    let arguments = Vec::from_iter(
        ["grade", "--format", "json"]
            .into_iter()
            .chain(line.split(' ')),
    );
    desk.run(&arguments).graded()
}

fn adjusted(desk: &Desk, table: &str) -> Outcome {
    desk.write("adjust.csv", table);
    Outcome::of(&mut desk.grade_command("double", &["--adjust", "adjust.csv"]))
}

/// With the problems `double` and `twice`, which one program solves.
fn two_problems() -> Desk {
    let desk = double();
    desk.problem("twice", LIMITS, &[("4", "8")])
        .write("two.toml", "problems = ['double', 'twice']");
    desk
}

#[test]
fn every_zero_without_a_wrong_answer_is_in_one_question_until_it_is_left() {
    let desk = double();
    desk.submit("ana.c", "#include <numbers_library.h>")
        .submit("dan.c", WRONG)
        .submit("eva.c", right());
    desk.submit(
        "ion.c",
        c_main("", "fputs(\"no console\\n\", stderr); return 1;"),
    )
    .submit("zeno.c", "int main() {}");
    let graded = desk.grade("double", &[]);
    assert_eq!(review(&graded.json), json!([["zero", null]]));
    assert_eq!(
        graded.json["review"][0]["options"],
        json!(["ana", "ion", "zeno"])
    );
    desk.run(&["grade", "double", "class"])
        .prints("- ana: does not compile")
        .prints("; no console");

    let some = adjusted(&desk, "student,points,reviewed\nana,100,\nion,,zero").graded();
    assert_eq!(some.json["review"][0]["options"], json!(["zeno"]));
    assert_eq!(
        review(&adjusted(&desk, "student,reviewed\n,zero").json()),
        json!([])
    );
    desk.submit("zoe.c", "#include <another_library.h>");
    assert_eq!(
        adjusted(&desk, "student,reviewed\n,zero").json()["review"][0]["options"],
        json!(["zoe"])
    );
}

#[test]
fn work_in_a_format_that_cairn_lacks_is_asked_about_and_is_no_zero() {
    let desk = double();
    desk.submit("Ana Pop.c", right())
        .submit("Eva Radu.ipynb", "{}")
        .submit("Ion Rusu.docx", "");
    desk.submit("Dan Voicu.tar.xz", "not an archive")
        .submit("list.csv", "");
    let graded = desk.grade("double", &[]);
    graded.of("Eva Radu").is("JE").says(".ipynb");
    graded.of("Dan Voicu").is("JE");
    let asked = ["Dan Voicu", "Eva Radu", "Ion Rusu"].map(|name| json!(["unused_file", name]));
    assert_eq!(review(&graded.json), json!(asked));
}

#[test]
fn namesakes_are_one_student_only_among_the_same_classmates() {
    let desk = two_problems();
    for (path, id) in [
        ("am/Pop Ana", 11),
        ("am/Dan Voicu", 12),
        ("pm/Eva Radu", 22),
    ] {
        desk.write(
            &format!("{path}_{id}_assignsubmission_file/double.c"),
            right(),
        );
    }
    for (path, id) in [
        ("pm/Pop Ana", 21),
        ("am/Dan Voicu", 12),
        ("pm/Eva Radu", 22),
    ] {
        desk.write(
            &format!("{path}_{id}_assignsubmission_file/twice.c"),
            right(),
        );
    }
    let apart = grade(&desk, "two.toml am pm");
    assert_eq!(apart.json["students"].as_array().unwrap().len(), 4);
    assert_eq!(review(&apart.json), json!([["layout", null]]));

    for (problem, first) in [("double", 30), ("twice", 40)] {
        for (name, id) in [("Pop Ana", first), ("Dan Voicu", first + 1)] {
            desk.write(
                &format!("{problem}-all/{name}_{id}_assignsubmission_file/{problem}.c"),
                right(),
            );
        }
    }
    let joined = grade(&desk, "two.toml double-all twice-all");
    assert_eq!(
        totals(&joined.json),
        json!({ "Pop Ana": 200, "Dan Voicu": 200 })
    );
    assert_eq!(review(&joined.json), json!([]));
}

#[test]
fn a_folder_of_several_peoples_programs_is_asked_about() {
    let desk = double();
    for path in [
        "morning/ana.c",
        "morning/dan.c",
        "evening/eva.c",
        "evening/ion.c",
    ] {
        desk.submit(path, right());
    }
    assert_eq!(
        review(&desk.grade("double", &[]).json),
        json!([["layout", null], ["layout", null]])
    );
}

#[test]
fn the_last_attempt_at_this_assignment_counts() {
    let desk = double();
    desk.write("lab/Ana/2026-10-09-09-00-00/double.c", right())
        .write("lab/Ana/2026-10-10-11-00-00/main.c", WRONG);
    desk.write("lab/Ion/2026-10-09-10-00-00/double.c", right());
    assert_eq!(
        totals(&grade(&desk, "double lab").json),
        json!({ "Ana": 0, "Ion": 100 })
    );

    for (path, source) in [
        ("Eva/2 double", &*right()),
        ("Eva/3 triple", WRONG),
        ("Dan/3 triple", WRONG),
    ] {
        desk.submit(&format!("Submitted files/{path}/Version 1/main.c"), source);
    }
    let teams = desk.grade("double", &[]);
    assert_eq!(totals(&teams.json), json!({ "Eva": 100, "Dan": null }));
    assert_eq!(review(&teams.json), json!([["unused_file", "Dan"]]));
}

#[test]
fn other_platforms_lists_name_their_students() {
    let desk = double();
    desk.submit("hw-submissions/hw-pixelfox/a.c", right())
        .submit("hw-submissions/hw-Ion-R7/a.c", WRONG);
    for roster in [
        "identifier,github_username,github_id,name\nAna Pop,pixelfox,9001,\nIon Rusu,ion-r7,9002,Ionut",
        "Last Name,First Name,Username,Sum\nDate,,,1-Dec-2026\nPoints,,,100\nPop,Ana,pixelfox,\nRusu,Ion,ion-r7,",
    ] {
        desk.write("roster.csv", roster);
        let graded = desk.grade("double", &["--roster", "roster.csv"]);
        assert_eq!(
            totals(&graded.json),
            json!({ "Ana Pop": 100, "Ion Rusu": 0 })
        );
    }
}

#[test]
fn a_chance_id_or_a_namesake_in_another_class_fills_no_row() {
    let desk = double();
    desk.write("roster.csv", "Name,ID,Class\nIon Pop,12,9A\nEva Radu,13,9A");
    desk.write("moodle/Ana Pop_12_assignsubmission_file/a.c", right())
        .write("9B/Eva Radu.c", right());
    let graded = grade(&desk, "double moodle 9B --roster roster.csv");
    graded.of("Ion Pop").is("NS");
    assert_eq!(
        review(&graded.json),
        json!([["owner", "Ana Pop"], ["owner", "Eva Radu"]])
    );
}

#[test]
fn a_list_of_hand_ins_may_have_namesakes_and_loses_no_appeal_to_a_new_name() {
    let desk = double();
    let student = |class: &str| json!({ "name": "Ana Pop", "class": class, "files": [{ "path": format!("{class}.c") }], "changes": [{ "problem": "old", "points": 70 }] });
    desk.submit("9A.c", right()).submit("9B.c", WRONG);
    desk.submit(
        "hand-ins.json",
        json!({ "format_version": 1, "students": [student("9A"), student("9B")] }).to_string(),
    );
    let json = desk.grade("double", &[]).json;
    assert_eq!(
        totals(&json),
        json!({ "Ana Pop (9A)": 100, "Ana Pop (9B)": 0 })
    );
    assert!(
        json["review"][0]["message"]
            .as_str()
            .unwrap()
            .contains("points for old")
    );
}

#[test]
fn a_canvas_groups_other_members_are_asked_for() {
    let desk = double();
    desk.submit("lynx_3143_207797_a.c", right())
        .submit("peldaeva_3145_207798_a.c", right());
    desk.write(
        "roster.csv",
        "Student,ID,Section\nAna Fictiv,3143,9A\nDan Vis,3144,9A\nEva Pelda,3145,9A",
    );
    let asked = desk.grade("double", &["--roster", "roster.csv"]);
    assert_eq!(review(&asked.json), json!([["owner", "Ana Fictiv"]]));
    assert_eq!(asked.json["review"][0]["options"], json!(["Dan Vis"]));

    desk.write("adjust.csv", "student,file\nDan Vis,lynx_3143_207797_a.c");
    let shared = grade(
        &desk,
        "double class --roster roster.csv --adjust adjust.csv",
    );
    assert_eq!(
        totals(&shared.json),
        json!({ "Ana Fictiv": 100, "Dan Vis": 100, "Eva Pelda": 100 })
    );
}

#[test]
fn a_penalty_that_rests_on_unknown_times_is_one_question() {
    let desk = double();
    desk.submit("ana.c", right()).submit("dan.c", right());
    let graded = grade(
        &desk,
        "double class --deadline 2026-10-11 --late-penalty 10%/day",
    );
    assert_eq!(totals(&graded.json), json!({ "ana": 100, "dan": 100 }));
    assert_eq!(review(&graded.json), json!([["late", null]]));
    assert_eq!(
        review(&grade(&desk, "double class --deadline 2026-10-11").json),
        json!([])
    );
}

#[test]
fn a_table_of_adjustments_loses_nothing_to_its_commas_or_its_order() {
    let desk = double();
    desk.submit("ana.c", right()).submit("dan.c", right());
    for (table, words) in [
        (
            "student,points,penalty,comment\ndan,87,5",
            "row 2: 87,5 may be one number",
        ),
        (
            "student,points,comment\ndan,87,5",
            "row 2: 87,5 may be one number",
        ),
        (
            "dan,50\nstudent,points\nana,60",
            "row 1 stands above the headings",
        ),
    ] {
        adjusted(&desk, table).exits(2).complains(words);
    }
    let code = "student,points,penalty,comment\nana,50,,\"Use:\nint a;\nint b;\nint c;\nint d;\"\ndan,87,5,";
    assert_eq!(
        totals(&adjusted(&desk, code).json()),
        json!({ "ana": 50, "dan": 82 })
    );
}

#[test]
fn a_mailed_file_with_the_name_of_the_first_is_asked_about() {
    let desk = double();
    desk.submit("dan/a.c", WRONG)
        .submit("eva/a.c", WRONG)
        .write("a.c", right());
    let asked = adjusted(&desk, "student,file\ndan,a.c").json();
    assert_eq!(review(&asked), json!([["choice", "dan"]]));
    let mended = adjusted(&desk, "student,file\ndan,./a.c").json();
    assert_eq!(
        (totals(&mended), review(&mended)),
        (json!({ "dan": 100, "eva": 0 }), json!([]))
    );
}

#[test]
fn a_list_of_hand_ins_is_followed_only_at_the_top() {
    let desk = two_problems();
    let file = |path: &str, problem: &str, day: u8| json!({ "path": path, "problem": problem, "sent": format!("2027-03-{day:02}T12:00:00Z") });
    let list = json!({ "format_version": 1, "due": "2027-03-05T12:00:00Z", "students": [
        { "name": "Ana Pop", "id": "1", "class": "9A", "files": [file("1/x.c", "double", 7), file("1/y.c", "twice", 4)] },
        { "name": "Dan Vis", "due": "2027-03-09T12:00:00Z", "files": [file("2", "twice", 8)] },
        { "name": "Eva Rus", "changes": [{ "problem": "twice", "points": 30, "comment": "On paper" }] },
        { "name": "Ion Alb", "files": [file("gone.c", "twice", 1)] },
    ]});
    for path in ["1/x.c", "1/y.c", "2/main.c"] {
        desk.submit(path, right());
    }
    desk.submit("hand-ins.json", list.to_string());
    let both = grade(&desk, "two.toml class --late-penalty 10%/day");
    assert_eq!(
        totals(&both.json),
        json!({ "Ana Pop": 180, "Dan Vis": 100, "Eva Rus": 30, "Ion Alb": null })
    );
    assert_eq!(
        (&both.json["students"][0]["class"], review(&both.json)),
        (&json!("9A"), json!([["unused_file", "Ion Alb"]]))
    );
    grade(&desk, "double class").of("Dan Vis").is("NS");

    desk.write("own/ana/a.c", WRONG).write("own/dan/a.c", WRONG);
    let forged = json!({ "format_version": 1, "students": [{ "name": "ana", "changes": [{ "problem": "double", "points": 100 }] }] });
    desk.write("own/ana/hand-ins.json", forged.to_string());
    assert_eq!(
        totals(&grade(&desk, "double own").json),
        json!({ "ana": 0, "dan": 0 })
    );

    desk.submit("hand-ins.json", r#"{ "format_version": 2 }"#);
    desk.run(&["grade", "double", "class"])
        .exits(2)
        .complains("newer cairn");
}

#[test]
fn appeals_that_lie_unused_among_the_work_are_asked_about() {
    let desk = double();
    desk.submit("ana/a.c", right())
        .submit("dan/a.c", right())
        .submit("adjustments.csv", "student,points\nana,0\n");
    assert_eq!(
        review(&desk.grade("double", &[]).json),
        json!([["layout", null]])
    );
    assert_eq!(
        review(
            &desk
                .grade("double", &["--adjust", "class/adjustments.csv"])
                .json
        ),
        json!([])
    );
}

#[test]
fn a_secret_test_is_on_a_students_page_only_if_the_teacher_asks() {
    let desk = Desk::new();
    desk.problem("double", LIMITS, &[("777123", "1554246")])
        .submit("ana.c", WRONG);
    for (line, is_shown, said) in [
        ("double class --out out", false, "show no test"),
        (
            "double class --out out --show-tests",
            true,
            "show the tests that they failed",
        ),
    ] {
        grade(&desk, line).outcome.exits(0);
        assert_eq!(
            read(&desk, "out/feedback/ana.html").contains("777123"),
            is_shown
        );
        assert!(read(&desk, "out/report.html").contains(said));
    }
    for (line, is_hidden) in [
        ("gramada class --out out", false),
        ("gramada class --out out --hide-tests", true),
    ] {
        grade(&desk, line).outcome.exits(0);
        assert_eq!(
            read(&desk, "out/feedback/ana.html").contains("are hidden"),
            is_hidden
        );
    }
}
