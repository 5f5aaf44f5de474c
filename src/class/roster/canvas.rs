//! Canvas's gradebook: a column for each assignment, under a row of the points possible.

use anyhow::{Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::{Entry, Maximum, cells};
use crate::base::decimal;
use crate::base::names::{squashed, words};
use crate::base::table::{Line, Table};
use crate::class::matching::{Person, spelling};
use crate::model::{Student, text};

/// A problem may share a name with one of these, and must not be graded into it.
const STUDENT_HEADINGS: [&str; 3] = ["Student", "ID", "Section"];
/// The endings of the headings of Canvas's own totals, which must stay last.
const TOTALS: [&str; 6] = [
    "currentscore",
    "currentpoints",
    "currentgrade",
    "finalscore",
    "finalpoints",
    "finalgrade",
];

#[derive(Clone, Debug)]
pub struct Gradebook {
    /// The position of the Points Possible row in the table.
    points: Option<usize>,
    /// The first column after those that describe the student.
    assignments: usize,
}

/// `None` if the table is not a gradebook. Otherwise it is left starting at its header.
pub fn read(table: &mut Table) -> Result<Option<(Gradebook, Vec<Entry>)>> {
    let has_points = table.rows.iter().any(is_points_row);
    let is_header = |row: &Line| {
        student_columns(row).is_some() && (has_points || row.column(&["section"]).is_some())
    };
    let Some(header) = table.rows.iter().position(is_header) else {
        return Ok(None);
    };
    table.start_at(header);
    table.check_alignment()?;
    let [header, rows @ ..] = table.rows.as_slice() else {
        return Ok(None);
    };
    let Some((name_columns, id)) = student_columns(header) else {
        return Ok(None);
    };

    let (section, login) = (header.column(&["section"]), header.column(&["sisloginid"]));
    let mut entries = Vec::new();
    for row in rows.iter().filter(|row| !is_points_row(row)) {
        let parts: Vec<_> = name_columns.iter().map(|&at| row.cell(at)).collect();
        let name = spelling::tidy(&parts.join(" "));
        // The row of posting policies has no name, and the teacher's view as a student has this one.
        if matches!(&*squashed(&name), "" | "teststudent" | "studenttest") {
            continue;
        }
        let Some(id) = cells::id(row.cell(id)) else {
            bail!(text!(
                "row {number} has no ID. Delete the row, or export the gradebook again",
                "rândul {number} nu are ID. Ștergeți rândul sau exportați din nou catalogul",
                number = row.number
            ));
        };
        let person = Person {
            class: row.given(section),
            logins: cells::logins(row, login.as_slice()),
            ..Person::new(Student::new(&name, Some(id)))
        };
        entries.push(Entry {
            person,
            row: row.number,
            moodle: None,
        });
    }
    let gradebook = Gradebook {
        points: table.rows.iter().position(is_points_row),
        assignments: section.unwrap_or(id) + 1,
    };
    Ok(Some((gradebook, entries)))
}

/// Those of the name, and that of the id.
fn student_columns(header: &Line) -> Option<(Vec<usize>, usize)> {
    let id = header.column(&["id"])?;
    if let Some(name) = header.column(&["student"]) {
        return Some((vec![name], id));
    }
    // Canvas can export the name in two parts, and then it writes no space in their headings.
    let column = |heading| header.cells.iter().position(|cell| cell.trim() == heading);
    Some((vec![column("FirstName")?, column("LastName")?], id))
}

fn is_points_row(row: &Line) -> bool {
    row.column(&["pointspossible"]).is_some()
}

impl Gradebook {
    /// The Points Possible of a column, if it states any.
    pub fn maximum(&self, table: &Table, column: usize, name: &str) -> Result<Option<Maximum>> {
        let points = self.points.and_then(|at| table.rows.get(at));
        let (row, top) = points.map_or((0, ""), |row| (row.number, row.cell(column)));
        ensure!(
            top.is_empty() || decimal::parse_cell(top).is_some(),
            text!(
                "the Points Possible for {name} in row {row} is {top:?}, not a number. Correct it, \
                 or export the gradebook again",
                "Points Possible pentru {name}, pe rândul {row}, este {top:?}, nu un număr. Corectați valoarea sau exportați din nou catalogul"
            )
        );
        Ok(Maximum::read(top))
    }

    pub fn column_of(table: &Table, problem: &str) -> Result<Option<usize>> {
        let wanted = words(problem);
        let is_wanted = |heading: &str| {
            let heading: String = heading.nfkc().collect();
            words(title(&heading)) == wanted && !STUDENT_HEADINGS.contains(&heading.trim())
        };
        let mut columns = headings(table)
            .enumerate()
            .filter(|(_, heading)| is_wanted(heading));
        match (columns.next(), columns.next()) {
            (Some((_, first)), Some((_, second))) => bail!(text!(
                "the columns {first:?} and {second:?} are both named after {problem}. Delete the \
                 one that should not be graded",
                "coloanele {first:?} și {second:?} poartă amândouă numele {problem}. Ștergeți-o pe cea care nu trebuie notată"
            )),
            (found, _) => Ok(found.map(|(column, _)| column)),
        }
    }

    /// Before the totals. Returns its position.
    pub fn add_column(&self, table: &mut Table, problem: &str, maximum: Maximum) -> usize {
        let is_total = |heading: &str| {
            let heading = squashed(heading);
            TOTALS.iter().any(|ending| heading.ends_with(ending))
        };
        let before =
            (headings(table).skip(self.assignments)).take_while(|heading| !is_total(heading));
        let column = self.assignments + before.count();
        for (position, row) in table.rows.iter_mut().enumerate() {
            row.insert(column);
            if position == 0 {
                row.set(column, problem.into());
            } else if Some(position) == self.points {
                row.set(column, maximum.write(maximum.top));
            }
        }
        column
    }
}

fn headings(table: &Table) -> impl Iterator<Item = &String> {
    table.rows.iter().take(1).flat_map(|row| &row.cells)
}

/// `gramada (123)` without the assignment's number.
fn title(heading: &str) -> &str {
    match (heading.trim().strip_suffix(')')).and_then(|rest| rest.rsplit_once('(')) {
        Some((title, number)) if cells::is_digits(number) => title,
        _ => heading,
    }
}
