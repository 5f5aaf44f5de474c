//! A term's earlier weeks, written straight into their folders of hand-ins.
//!
//! Every try is one of three tiny programs, so thousands of them cost three builds.

use std::fs;
use std::path::Path;

use anyhow::Result;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde_json::json;

const CLASS_SIZE: u32 = 30;
pub const FIRST_CLASS: &str = "A";

struct Program {
    /// It doubles the numbers up to this one.
    right_up_to: u32,
    points: f64,
}

/// In the order in which a student sends them.
#[rustfmt::skip]
const PROGRAMS: [Program; 3] = [
    Program { right_up_to: 1, points: 20.0 },
    Program { right_up_to: 3, points: 60.0 },
    Program { right_up_to: 5, points: 100.0 },
];

pub fn student_name(student: u32) -> String {
    format!("Student {student:03}")
}

fn class_name(student: u32) -> String {
    match student / CLASS_SIZE {
        0 => FIRST_CLASS.into(),
        class => format!("B{class}"),
    }
}

fn tries(student: u32, week: u32) -> &'static [Program] {
    &PROGRAMS[..=(student + week) as usize % PROGRAMS.len()]
}

pub fn mark(student: u32, week: u32) -> f64 {
    let points = tries(student, week).iter().map(|it| it.points);
    points.fold(0.0, f64::max)
}

/// Writes the roster and the weeks before `this_week`, and returns the term's file up to there.
pub fn write(folder: &Path, students: u32, this_week: u32) -> Result<String> {
    let mut roster = String::from("Name,Class\n");
    for student in 0..students {
        roster += &format!("{},{}\n", student_name(student), class_name(student));
    }
    write_file(&folder.join("class.csv"), &roster)?;
    let mut book = String::from("roster = 'class.csv'\nmissing = 0\n");
    for week in 1..this_week {
        let sent = Timestamp::now() - Span::new().hours(i64::from(this_week - week) * 7 * 24);
        let deadline = TimeZone::system().to_datetime(sent).date().tomorrow()?;
        let problem = format!("double{week}");
        write_problem(&folder.join(&problem))?;
        let hand_ins = folder.join(format!("week-{week}/hand-ins"));
        write_tries(&hand_ins, &problem, students, week, sent)?;
        let name = format!("Week {week}");
        let label = json!({ "format_version": 1, "assignment": name, "problems": [problem] });
        write_file(&hand_ins.join(".cairn-hand-ins.json"), &label.to_string())?;
        book += &format!(
            "[[assignment]]\nname = '{name}'\nproblems = '{problem}'\nhand_in = true\n\
             deadline = '{deadline}'\ncloses = '{deadline}'\nreleased = true\n"
        );
    }
    Ok(book)
}

fn write_problem(folder: &Path) -> Result<()> {
    for n in 1..=5 {
        write_file(&folder.join(format!("{n}.in")), &format!("{n}\n"))?;
        write_file(&folder.join(format!("{n}.ok")), &format!("{}\n", 2 * n))?;
    }
    let statement = "# Twice\n\nRead a number $n$, and print $2n$.\n";
    write_file(&folder.join("statement.en.md"), statement)
}

fn write_tries(
    folder: &Path,
    problem: &str,
    students: u32,
    week: u32,
    sent: Timestamp,
) -> Result<()> {
    let mut entries = Vec::new();
    for student in 0..students {
        let name = student_name(student);
        let mut files = Vec::new();
        for (number, Program { right_up_to, .. }) in (1..).zip(tries(student, week)) {
            let path = format!("{name}/{problem}-{number}/{problem}.c");
            let source = format!(
                "#include <stdio.h>\nint main() {{\n  int n;\n  scanf(\"%d\", &n);\n  \
                 printf(\"%d\\n\", n <= {right_up_to} ? 2 * n : 99);\n}}\n"
            );
            write_file(&folder.join(&path), &source)?;
            files.push(json!({ "path": path, "problem": problem, "try": number, "sent": sent }));
        }
        entries.push(json!({ "name": name, "class": class_name(student), "files": files }));
    }
    let list = json!({ "format_version": 1, "students": entries });
    write_file(&folder.join("hand-ins.json"), &list.to_string())
}

fn write_file(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::write(path, text)?)
}
