//! `cairn gradebook`: a term of four classes, against marks worked out here from the rules alone.

use std::fmt::Write;
use std::fs::read_to_string;

use calamine::{Reader, Xlsx, open_workbook};
use serde_json::Value;

use crate::support::{Desk, LIMITS, Outcome};

const STUDENTS: usize = 4 * 28;
const APPEALS: usize = 5;
const IS_LATE: usize = 40;
const JOINS: usize = 111;

fn name(student: usize) -> String {
    let first = ["Ana", "Dan", "Eva", "Ion", "Luca", "Mara", "Ștefan", "Vlad"];
    let last = "Albu Barbu Cozma Dinu Enache Florea Grosu Horia Iancu Jianu Lupu Manea Neagu Oprea";
    format!(
        "{} {}",
        first[student % 8],
        last.split(' ').nth(student / 8).unwrap()
    )
}

/// How many of the four tests her program passes, if she sent one.
fn passes(student: usize, week: usize) -> Option<usize> {
    let is_absent = (student * 7 + week * 3).is_multiple_of(23) || (student == JOINS && week < 4);
    (!is_absent).then_some((student * 3 + week * week) % 5)
}

fn weight(week: usize) -> f64 {
    if week.is_multiple_of(5) { 3.0 } else { 1.0 }
}

fn write_term(desk: &Desk, weeks: usize) {
    let mut book = format!(
        "format_version = 1\nroster = 'roster.csv'\nscale = '1-10'\nround = 1\nmissing = 1\n\
         late_penalty = '10%/day'\n[joined]\n'{}' = 'Week 4'\n",
        name(JOINS)
    );
    for week in 1..=weeks {
        let problem = if week == 7 { "seventh" } else { "double" };
        let (weight, deadline) = (weight(week), format!("2027-03-{:02}", week * 2));
        write!(
            book,
            "[[assignment]]\nname = 'Week {week}'\nproblems = '{problem}'\nweight = {weight}\n\
            downloads = 'w{week}'\ndeadline = {deadline}\n"
        )
        .unwrap();
        book += match week {
            2 => "adjustments = 'appeals.csv'\n",
            6 => "worksheet = 'w6.csv'\n",
            _ => "",
        };
    }
    desk.write("gradebook.toml", book);
}

fn school() -> Desk {
    let desk = Desk::new();
    for (problem, last) in [("double", 8), ("seventh", 9)] {
        let group = |(n, answer)| {
            format!("[[group]]\npoints = 25\ntests = [{{ input = '{n}', answer = '{answer}' }}]\n")
        };
        let groups = [(1, 2), (2, 4), (3, 6), (4, last)].map(group).concat();
        desk.write(
            &format!("{problem}/problem.toml"),
            format!("format_version = 1\nname = '{problem}'\n{LIMITS}{groups}"),
        );
    }
    let roster =
        (0..STUDENTS).map(|at| format!("{};9{}\r\n", name(at), ['A', 'B', 'C', 'D'][at / 28]));
    desk.write(
        "roster.csv",
        format!("Nume;Clasa\r\n{}", String::from_iter(roster)),
    );
    let mut sheet = String::from(
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n",
    );
    for (week, student) in (1..=10).flat_map(|week| (0..STUDENTS).map(move |at| (week, at))) {
        let (name, id) = (name(student), week * 1000 + student);
        if let Some(passes) = passes(student, week) {
            let source = format!(
                "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\", n <= {passes} ? 2 * n : 0); }}"
            );
            desk.write(
                &format!("w{week}/{name}_{id}_assignsubmission_file/main.c"),
                source,
            );
        }
        if week == 6 {
            let day = if student == IS_LATE {
                "Sunday, 14"
            } else {
                "Friday, 12"
            };
            writeln!(
                sheet,
                "Participant {id},{name},Submitted,,10.00,\"{day} March 2027, 9:30 PM\""
            )
            .unwrap();
        }
    }
    desk.write("w6.csv", sheet);
    desk.write(
        "appeals.csv",
        format!(
            "student,points,comment\n{},90,Appeal upheld\n",
            name(APPEALS)
        ),
    );
    desk
}

/// The marks of the weeks, and the final one.
fn expected(student: usize, weeks: usize, is_corrected: bool) -> (Vec<Option<f64>>, f64) {
    let mark = |week| {
        let points = match (student, week, passes(student, week)) {
            (JOINS, ..4, _) => return None,
            (.., None) => return Some(1.0),
            (APPEALS, 2, _) => 90,
            (IS_LATE, 6, Some(passes)) => passes * 20,
            (_, 7, Some(4)) if !is_corrected => 75,
            (.., Some(passes)) => passes * 25,
        };
        Some(((100 + 9 * points + 50) / 100) as f64)
    };
    let marks: Vec<Option<f64>> = (1..=weeks).map(mark).collect();
    let counted = || {
        (1..)
            .zip(&marks)
            .filter_map(|(week, mark)| Some((weight(week), (*mark)?)))
    };
    let average = counted().map(|(weight, mark)| weight * mark).sum::<f64>()
        / counted().map(|it| it.0).sum::<f64>();
    (marks, (average + 0.5).floor())
}

fn check(term: &Value, weeks: usize, is_corrected: bool) {
    let students = term["students"].as_array().unwrap();
    assert_eq!(students.len(), STUDENTS);
    for (at, student) in students.iter().enumerate() {
        let marks = student["assignments"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["mark"].as_f64());
        let found = (marks.collect(), student["mark"].as_f64().unwrap());
        assert_eq!(student["student"], name(at));
        assert_eq!(found, expected(at, weeks, is_corrected), "{student}");
    }
}

/// Only week 6 says when its work came, so each of the others is asked about once.
fn besides_lateness(term: &Value) -> Vec<Value> {
    let review = term["review"].as_array().unwrap().iter().cloned();
    let (late, rest): (Vec<Value>, Vec<Value>) = review.partition(|it| it["kind"] == "late");
    assert_eq!(
        late.len(),
        term["assignments"].as_array().unwrap().len() - 1
    );
    assert!(late.iter().all(|it| it["assignment"] != "Week 6"));
    rest
}

#[test]
fn a_term_with_an_appeal_a_late_file_a_newcomer_and_a_corrected_test() {
    assert!(passes(IS_LATE, 6) > Some(0) && passes(APPEALS, 2).is_some());
    let desk = school();
    let call = [
        "gradebook",
        "gradebook.toml",
        "--out",
        "out",
        "--format",
        "json",
    ];
    write_term(&desk, 8);
    let term = desk.run(&call).exits(0).json();
    check(&term, 8, false);
    let review = besides_lateness(&term);
    assert!(
        matches!(&review[..], [it] if it["assignment"] == "Week 7" && it["kind"] == "whole_class"),
        "{review:?}"
    );

    // With no cache and no compiler, the old weeks stand.
    std::fs::remove_dir_all(desk.path("cache")).unwrap();
    let bare = Outcome::of(desk.command(&call).env("PATH", desk.path_with(&[])));
    check(&bare.exits(0).json(), 8, false);

    let seventh = read_to_string(desk.path("seventh/problem.toml")).unwrap();
    desk.write(
        "seventh/problem.toml",
        seventh.replace("answer = '9'", "answer = '8'"),
    );
    write_term(&desk, 10);
    let term = desk.run(&call).exits(0).json();
    check(&term, 10, true);
    assert_eq!(besides_lateness(&term), Vec::<Value>::new());

    let mut workbook: Xlsx<_> = open_workbook(desk.path("out/gradebook.xlsx")).unwrap();
    assert_eq!(
        workbook.sheet_names(),
        ["gradebook", "9A", "9B", "9C", "9D"]
    );
    let last = workbook.worksheet_range("9D").unwrap();
    assert_eq!(
        last[28][..4],
        [
            name(JOINS).into(),
            calamine::Data::Empty,
            "9D".into(),
            expected(JOINS, 10, true).1.into()
        ]
    );
    let page = |student| {
        read_to_string(desk.path(&format!("out/students/{}.html", name(student)))).unwrap()
    };
    assert!(page(APPEALS).contains("Appeal upheld") && page(IS_LATE).contains("2 days late"));
    assert!(
        !page(0).contains("Appeal upheld")
            && !page(0).contains(&name(1))
            && !page(JOINS).contains("Week 3")
    );
    assert!(desk.path("out/Week 6/moodle-worksheet.csv").exists());
}

#[test]
fn missing_work_stays_empty_and_a_mistake_in_the_file_is_named() {
    let desk = crate::programs::double();
    desk.write("a/Ana Pop.c", crate::programs::right())
        .write("a/Dan Voicu.c", "int main() {}");
    desk.write("b/Voicu Dan.c", crate::programs::right());
    let week = |name| {
        format!("[[assignment]]\nname = '{name}'\nproblems = ['double']\ndownloads = ['{name}']\n")
    };
    let run = |top: &str| {
        desk.write("g.toml", [top, &week("a"), &week("b")].concat())
            .run(&["gradebook", "g.toml", "--out", "out"])
    };
    run("")
        .exits(0)
        .prints("Ana Pop    100    –      100   100");
    assert_eq!(
        read_to_string(desk.path("out/gradebook.csv")).unwrap(),
        "\u{feff}student,student_id,class,mark,average,a,b\r\nAna Pop,,,100,100,100,\r\nDan Voicu,,,50,50,0,100\r\n"
    );
    run("scael = 10\n")
        .exits(2)
        .complains("g.toml")
        .complains("`scale`");
    run("format_version = 2\n").exits(2).complains("newer");
    run("[joined]\n'Ana Popa' = 'b'\n")
        .exits(2)
        .complains("The nearest name is \"Ana Pop\"");
}
