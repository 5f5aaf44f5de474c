//! Finds a worksheet's columns by their order and by what they hold. Moodle writes them so, leaving out
//! those in brackets unless the assignment's settings call for them:
//!
//! identifier, (name, e-mail and other fields), status, (opening, due and cut-off dates), (group),
//! (marker), grade, maximum or scale, (workflow), can be changed, time of sending, (online text),
//! time of grading, (comment).

use std::collections::HashSet;
use std::ops::Range;

use crate::base::decimal;
use crate::base::table::Line;

const IDENTIFIER: &[&str] = &["identifier", "identificator"];
/// Whether the grade can be changed, and the times of sending and of grading.
const COLUMNS_AFTER_TOP: usize = 3;

#[derive(Clone, Debug)]
pub struct Columns {
    pub identifier: usize,
    /// `None` under blind marking.
    pub name: Option<usize>,
    pub email: Option<usize>,
    pub status: Option<usize>,
    /// Only where somebody has an override.
    pub due: Option<usize>,
    pub possible_groups: Range<usize>,
    /// `None` when the assignment is not graded.
    pub grade: Option<GradeColumns>,
    pub changeable: Option<usize>,
    pub sent: Option<usize>,
    pub feedback: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct GradeColumns {
    pub grade: usize,
    /// The maximum, or a scale's items.
    pub top: usize,
}

impl Columns {
    pub fn find(header: &Line, rows: &[Line]) -> Self {
        let (identifier, width) = (identifier_column(header), header.cells.len());
        let grade = grade_columns(header, rows);
        let before_grade = identifier + 1..grade.map_or(width, |it| it.grade);
        let any =
            |column: usize, holds: fn(&str) -> bool| rows.iter().any(|row| holds(row.cell(column)));
        let all =
            |column: usize, holds: fn(&str) -> bool| rows.iter().all(|row| holds(row.cell(column)));

        let name = header.column(&["fullname", "numecomplet"]);
        let stated_status = header.column(&["status", "stare"]).or_else(|| {
            before_grade
                .clone()
                .find(|&at| all(at, |cell| cell.ends_with(" -")))
        });
        let has_names = match stated_status {
            Some(status) => status > identifier + 1,
            None => holds_names(rows, identifier, grade),
        };
        let name = name.or(has_names.then_some(identifier + 1));
        let email = before_grade
            .clone()
            .find(|&at| Some(at) != name && any(at, |cell| cell.contains('@')));
        let status = stated_status.or_else(|| {
            let mut impersonal = before_grade
                .clone()
                .filter(|&at| Some(at) > name.max(email));
            impersonal.next()
        });

        let due = status.map(|status| status + 2).filter(|&due| {
            let dates = due - 1..due + 2;
            dates.end <= before_grade.end
                && dates.clone().any(|at| any(at, has_time))
                && dates
                    .clone()
                    .all(|at| all(at, |cell| cell.is_empty() || has_time(cell)))
        });
        let after_grade = grade.map_or(due.map_or(identifier + 1, |due| due + 2), |it| it.top + 1);
        let sent = header
            .column(&["lastmodifiedsubmission"])
            .or_else(|| (after_grade..width).find(|&at| all(at, is_time_or_dash)));
        let last = width - 1;
        let may_be_feedback =
            sent.is_some_and(|sent| last > sent + 1) && !all(last, is_time_or_dash);
        Self {
            identifier,
            name,
            email,
            status,
            due,
            possible_groups: name.unwrap_or(identifier) + 1..before_grade.end,
            grade,
            changeable: sent.map(|at| at - 1).filter(|&at| at >= after_grade),
            sent,
            feedback: header
                .column(&["feedbackcomments", "comentariidefeedback"])
                .or(may_be_feedback.then_some(last)),
        }
    }

    /// Marks then reach the students only once they are released.
    pub fn has_workflow(&self) -> bool {
        self.grade
            .zip(self.changeable)
            .is_some_and(|(grade, changeable)| changeable > grade.top + 1)
    }
}

fn has_time(cell: &str) -> bool {
    let bytes = cell.as_bytes();
    let has_year = bytes
        .windows(4)
        .any(|run| run.iter().all(u8::is_ascii_digit));
    // A spreadsheet may have saved the year with two digits.
    let has_clock = bytes
        .windows(3)
        .any(|run| matches!(run, [b'0'..=b'9', b':', b'0'..=b'9']));
    has_year
        || has_clock
        || (!cell.is_ascii() && cell.chars().filter(|c| c.is_numeric()).count() >= 7)
}

fn is_time_or_dash(cell: &str) -> bool {
    cell == "-" || has_time(cell)
}

fn identifier_column(header: &Line) -> usize {
    let first = || header.cells.iter().position(|cell| !cell.trim().is_empty());
    header.column(IDENTIFIER).or_else(first).unwrap_or(0)
}

/// Whether the first of these rows is the header of a worksheet.
pub fn is_header(rows: &[Line]) -> bool {
    let [header, rows @ ..] = rows else {
        return false;
    };
    let column = identifier_column(header);
    // Under a known header, a stray row must not turn the worksheet into a class list.
    let is_known = header.column(IDENTIFIER).is_some();
    let mut near = rows.iter().take(if is_known { 3 } else { 1 });
    let Some((word, _)) = near.find_map(|row| participant(row.cell(column))) else {
        return false;
    };
    // The word is translated too, but so looks a list of `Elev 1`, `Elev 2`, which has no grades.
    header.cells.len() > 1
        && participant(header.cell(column)).is_none()
        && (word.eq_ignore_ascii_case("participant")
            || (header.cells.len() > 2 + COLUMNS_AFTER_TOP
                && grade_columns(header, rows).is_some()))
}

/// The word and the number of `Participant 123`.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = cell.strip_prefix(word)?;
    (!id.is_empty() && word.contains(char::is_alphabetic)).then_some((word.trim(), id))
}

/// From the worst. Moodle parts them by three or four spaces, and a scale has two or more.
pub fn scale_items(cell: &str) -> Option<Vec<&str>> {
    let items = cell.split("   ").map(str::trim).filter(|it| !it.is_empty());
    Some(Vec::from_iter(items)).filter(|items| items.len() > 1)
}

fn grade_columns(header: &Line, rows: &[Line]) -> Option<GradeColumns> {
    let grade = header.column(&["grade", "nota"]);
    if let Some((grade, top)) = grade.zip(header.column(&["maximumgrade", "notamaxima", "scale"])) {
        return Some(GradeColumns { grade, top });
    }
    let fits = |&column: &usize| {
        let top = rows.first().map_or("", |row| row.cell(column));
        let (items, maximum) = (scale_items(top), decimal::parse_cell(top));
        let is_grade = |cell: &str| match &items {
            Some(items) => items.contains(&cell),
            None => decimal::parse_cell(cell).is_some(),
        };
        let agrees = |row: &Line| {
            let (grade, next) = (row.cell(column - 1), row.cell(column + 1));
            (row.cell(column) == top
                || (maximum.is_some() && decimal::parse_cell(row.cell(column)) == maximum))
                && (matches!(grade, "" | "-") || is_grade(grade))
                && next.contains(char::is_alphabetic)
        };
        (items.is_some() || maximum.is_some_and(|it| it > 0.0)) && rows.iter().all(agrees)
    };
    let end = header.cells.len().saturating_sub(COLUMNS_AFTER_TOP);
    let top = (2..end).rev().find(fits)?;
    Some(GradeColumns {
        grade: top - 1,
        top,
    })
}

/// With blind marking the identifier is followed by the status, which repeats, and not by the name.
fn holds_names(rows: &[Line], identifier: usize, grade: Option<GradeColumns>) -> bool {
    let cells = rows.iter().map(|row| row.cell(identifier + 1));
    let distinct: HashSet<&str> = cells.filter(|cell| !cell.contains('@')).collect();
    grade.is_none_or(|columns| columns.grade > identifier + 2) && 2 * distinct.len() >= rows.len()
}
