//! Points by hand on the command line: manual groups, and assignments with no problem.

use std::fs;

use serde_json::{Value, json};

use crate::programs::{double, right};
use crate::support::{Desk, Graded, needs, repo};

pub const STYLE: &str =
    "\n[[group]]\nname = { en = 'style', ro = 'stil' }\npoints = 20\nmanual = true\n";

pub fn append(desk: &Desk, file: &str, lines: &str) {
    desk.write(file, fs::read_to_string(desk.path(file)).unwrap() + lines);
}

/// Ana is right, Dan's program does not compile, and Eva sent nothing.
fn class() -> Desk {
    let desk = double();
    append(&desk, "double/problem.toml", STYLE);
    desk.submit("Ana.c", right())
        .submit("Dan.c", "int main() { junk }");
    desk.write("roster.csv", "Name\nAna\nDan\nEva\n");
    desk
}

fn adjusted(desk: &Desk, rows: &str) -> Graded {
    desk.write(
        "a.csv",
        format!("student,group,points,penalty,comment\n{rows}"),
    );
    desk.grade("double", &["--roster", "roster.csv", "--adjust", "a.csv"])
}

fn each(list: &Value, pointer: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items
        .map(|it| it.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn a_mark_is_open_until_its_manual_group_is_marked() {
    if !needs("gcc") {
        return;
    }
    let desk = class();
    let open = adjusted(&desk, "Ana,style,,,\n");
    assert_eq!(open.outcome.code, Some(0));
    assert_eq!(
        each(&open.json["students"], "/total"),
        json!([null, null, null])
    );
    assert_eq!(
        each(&open.json["results"], "/judged_score"),
        json!([100, 0, null])
    );
    let unmarked = json!([{ "name": "style", "max_score": 20, "score": null, "deductions": [] }]);
    assert_eq!(
        each(&open.json["results"], "/manual_groups"),
        json!([unmarked, unmarked, null])
    );
    assert_eq!(
        each(&open.json["review"], "/kind"),
        json!(["unmarked", "zero"])
    );
    desk.run(&["grade", "double", "class", "--out", "out"])
        .exits(0)
        .prints("100+?")
        .prints("(style): 2");
    assert!(
        fs::read_to_string(desk.path("out/grades.csv"))
            .unwrap()
            .contains("not marked")
    );
    desk.run(&["grade", "double", "class/Ana.c"])
        .exits(0)
        .prints("100/120 points so far")
        .prints("has yet to give");

    // Points for the tests say nothing of the style.
    let half = adjusted(&desk, "Ana,,70,,\nDan,Stil,50%,,\n");
    assert_eq!(
        each(&half.json["students"], "/total"),
        json!([null, 10, null])
    );
    assert_eq!(
        each(&half.json["review"], "/kind"),
        json!(["unmarked", "zero"])
    );

    let rows =
        "Ana,style,,2,<b>no comments\nAna,style,,10%,names\nAna,,,50%,\nDan,style,3,5,junk\n";
    let marked = adjusted(&desk, rows);
    assert_eq!(
        each(&marked.json["students"], "/total"),
        json!([58, 0, null])
    );
    desk.run(&[
        "grade", "double", "class", "--adjust", "a.csv", "--out", "out",
    ])
    .exits(0);
    let page = fs::read_to_string(desk.path("out/feedback/Ana.html")).unwrap();
    assert!(
        page.contains("16/20 (&lt;b&gt;no comments, −2; names, −2)"),
        "{page}"
    );

    desk.submit("Ana.c", right() + "// again");
    let again = adjusted(&desk, rows);
    again.of("Ana").scores(58);
    assert!(again.json["review"].to_string().contains("\"changed\""));
}

#[test]
fn a_bad_row_or_group_is_refused_by_name() {
    let desk = class();
    for (rows, words) in [
        ("Ana,looks,5,,", "Name one of these: style"),
        (
            "Ana,style,21,,",
            "from 0 to 20, which is what style is worth",
        ),
        ("Ana,,115,,", "which is what the tests are worth"),
        (",style,5,,", "it names no student"),
        (
            "Ana,style,5,,\nAna,style,6,,",
            "gives this student other points",
        ),
    ] {
        desk.write(
            "a.csv",
            format!("student,group,points,penalty,comment\n{rows}\n"),
        );
        desk.run(&["grade", "double", "class", "--adjust", "a.csv"])
            .exits(2)
            .complains(words);
    }
    let manifest = fs::read_to_string(desk.path("double/problem.toml")).unwrap();
    for (lines, words) in [
        ("tests = []", "only a name and points"),
        (
            "[[group]]\nname = 'Stil'\npoints = 1\nmanual = true",
            "is taken",
        ),
        ("[[group]]\npoints = 1\nmanual = true", "`name`"),
        (
            "[[group]]\nname = 'x'\npoints = 0\nmanual = true",
            "above 0",
        ),
        (
            "[[group]]\n[[group.group]]\nname = 'x'\npoints = 1\nmanual = true",
            "inside another",
        ),
    ] {
        desk.write("double/problem.toml", format!("{manifest}{lines}\n"));
        desk.run(&["show", "double"]).exits(2).complains(words);
    }
}

#[test]
fn lateness_comes_off_the_whole_and_an_open_mark_is_not_uploaded() {
    if !needs("gcc") {
        return;
    }
    let desk = double();
    append(&desk, "double/problem.toml", STYLE);
    let mut sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Last modified (grade),Feedback comments\n"
        .to_owned();
    for (id, name) in [(11, "Ana Pop"), (12, "Dan Voicu")] {
        desk.submit(&format!("{name}_{id}_assignsubmission_file/a.c"), right());
        sheet += &format!(
            "Participant {id},{name},Submitted for grading - 2 hours late,,120.00,Yes,-,-,\n"
        );
    }
    desk.write("sheet.csv", sheet).write(
        "a.csv",
        "student,group,penalty,comment\nAna Pop,style,10,untidy\n",
    );
    let flags = [
        "--roster",
        "sheet.csv",
        "--adjust",
        "a.csv",
        "--late-penalty",
        "10%",
        "--out",
        "out",
    ];
    let graded = desk.grade("double", &flags);
    graded.of("Ana Pop").scores(99);
    graded.outcome.complains("waits for your points by hand");
    let mut filled = csv::Reader::from_path(desk.path("out/moodle-worksheet.csv")).unwrap();
    let rows = Vec::from_iter(filled.records().map(Result::unwrap));
    assert_eq!(&rows[0][3], "99");
    assert!(rows[0][8].contains("untidy, −10"), "{rows:?}");
    assert!(rows[1..].iter().all(|row| row[3].is_empty()), "{rows:?}");
}

#[test]
fn a_manual_group_changes_no_test_and_needs_no_run() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let manifest = "format_version = 1\nname = 'double'\nsolution = 'solution.c'\ninput = 'n 1..5'\n\
        [[sample]]\nfile = 'solution.c'\nverdict = 'AC'\nscore = 100\n";
    desk.write("double/problem.toml", manifest)
        .write("double/solution.c", right())
        .submit("Ana.c", right());
    desk.write(
        "term.toml",
        "[[assignment]]\nname = 'One'\nproblems = 'double'\ndownloads = 'class'\n",
    );
    let term = || {
        desk.run(&["gradebook", "term.toml", "--format", "json"])
            .exits(0)
            .json()
    };
    assert_eq!(term()["students"][0]["mark"], 100);

    append(&desk, "double/problem.toml", STYLE);
    let open = term();
    let work = &open["assignments"][0]["work"];
    // Not even from the cache: the results on record still count.
    assert_eq!([&work["tests_run"], &work["tests_reused"]], [0, 0]);
    assert_eq!(open["students"][0]["assignments"][0]["state"], "open");
    assert_eq!(open["students"][0]["average"], Value::Null);
    desk.run(&["verify", "double"]).exits(0);
    let exported = desk.run(&["export", "double", "--out", "package"]).exits(0);
    assert!((exported.stdout + &exported.stderr).contains("`style` (20 p) is left out"));
}

#[test]
fn an_assignment_with_no_problem_takes_its_marks_from_its_adjustments() {
    let desk = Desk::new();
    let book = "roster = 'roster.csv'\nscale = '1-10'\nmissing = 1\n[[assignment]]\nname = 'Later'\n\
        [[assignment]]\nname = 'Oral'\nadjustments = 'oral.csv'\n";
    desk.write("term.toml", book)
        .write("roster.csv", "Name\nAna\nDan\nEva\nIon\n");
    desk.write(
        "oral.csv",
        "student,points,forgive,comment\nAna,9,,Fluent\nDan,10/20,,\nEva,,missing,\n",
    );
    let run = || desk.run(&["gradebook", "term.toml", "--format", "json", "--out", "out"]);
    let term = run().exits(0).json();
    assert_eq!(
        each(&term["students"], "/mark"),
        json!([9, 5.5, null, null])
    );
    let states = json!(["graded", "graded", "not_due", "open"]);
    assert_eq!(each(&term["students"], "/assignments/1/state"), states);
    assert_eq!(each(&term["review"], "/kind"), json!(["unmarked"]));
    assert!(
        fs::read_to_string(desk.path("out/students/Ana.html"))
            .unwrap()
            .contains("Fluent")
    );

    append(&desk, "term.toml", "missing = 2\n");
    assert_eq!(run().json()["students"][3]["mark"], 2);
    for (table, words) in [
        ("student,points\nAna,85\n", "no mark from 1 to 10"),
        ("student,points\nAnna,8\n", "The nearest name is \"Ana\""),
        ("student,penalty\nAna,1\n", "`penalty` means nothing"),
    ] {
        desk.write("oral.csv", table);
        run().exits(2).complains(words);
    }

    desk.write("term.toml", book.replace("roster = 'roster.csv'\n", ""));
    desk.write("oral.csv", "student,points\nAna Pop,8\npop ana,8\n");
    assert_eq!(
        each(&run().exits(0).json()["students"], "/student"),
        json!(["Ana Pop"])
    );
}

/// The fixture is what the pages wrote, before the problem lost its group `oral`.
#[test]
fn rows_that_the_pages_wrote_for_manual_groups_keep_their_meaning() {
    if !needs("gcc") {
        return;
    }
    let desk = class();
    for name in [
        "adjustments.csv",
        ".adjustments.csv.applied.json",
        ".adjustments.csv.seen.json",
    ] {
        desk.write(
            name,
            fs::read(repo(&format!("tests/fixtures/manual-groups-1/{name}"))).unwrap(),
        );
    }
    let graded = desk.grade("double", &["--adjust", "adjustments.csv"]);
    assert_eq!(each(&graded.json["students"], "/total"), json!([118, 18]));
    // They were written for other programs than these.
    assert_eq!(
        each(&graded.json["review"], "/kind"),
        json!(["zero", "changed", "changed"])
    );
    graded
        .outcome
        .complains("set aside, since they do not apply now: 1");
}

#[test]
fn a_class_check_adds_its_tests_beside_a_manual_group_and_never_to_it() {
    if !needs("gcc") {
        return;
    }
    let desk = Desk::new();
    let manifest = "format_version = 1\nname = 'double'\nsolution = 'solution.c'\ninput = 'n 1..50'\n\
        [[group]]\npoints = 80\ntests = [{ input = '1' }]\n";
    desk.write("double/problem.toml", format!("{manifest}{STYLE}"))
        .write("double/solution.c", right());
    desk.submit("Ana.c", right())
        .submit("Dan.c", crate::programs::c("", "if (n > 20) n = 0;"));
    desk.run(&["stress", "double", "class", "--add"])
        .exits(1)
        .prints("in problem.toml");
    assert!(
        fs::read_to_string(desk.path("double/problem.toml"))
            .unwrap()
            .ends_with(STYLE)
    );
    assert_eq!(
        each(&desk.grade("double", &[]).json["results"], "/judged_score"),
        json!([80, 0])
    );
}

#[test]
fn marks_under_an_unknown_heading_are_refused_and_not_dropped() {
    let desk = Desk::new();
    desk.write(
        "term.toml",
        "format_version = 1\n[[assignment]]\nname = 'Oral'\nadjustments = 'oral.csv'\n",
    )
    .write("oral.csv", "elev;nota\nAna Pop;4\n");
    desk.run(&["gradebook", "term.toml"])
        .exits(2)
        .complains("no column `points`");
}
