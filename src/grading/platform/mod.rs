//! What each mark comes to on a learning platform, and whether it may replace what stands there.

pub mod comment;
mod range;

use anyhow::Result;

use self::comment::OwnSentences;
pub use self::range::Range;
use super::{Grading, MarkedWork, Scale, StudentRow};
use crate::base::Explain;
use crate::class::roster::canvas::Gradebook;
use crate::class::roster::{Entry, Form, Maximum, Roster, moodle};
use crate::model::{Doubt, Question, text};

/// Grades closer than this differ only by how a platform rounds them.
const SAME_GRADE: f64 = 0.005;

/// One cell of the platform's file. A student with no score has none, and so never gets a zero.
pub struct Grade<'a> {
    pub row: &'a StudentRow,
    pub entry: &'a Entry,
    /// `None` for the total.
    pub problem: Option<usize>,
    pub old: String,
    /// As the file writes grades.
    pub new: String,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Same,
    Written,
    /// A person typed another, which is lower.
    ReplacesTyped,
    /// A higher one may have been granted on appeal, so it stays until the teacher has had her say.
    TypedStays,
    Excused,
}

/// Empty for a class list, and for another assignment's worksheet.
pub fn grades(grading: &Grading) -> Result<Vec<Grade<'_>>> {
    let Some(roster) = grading
        .judged
        .enrolment
        .as_ref()
        .filter(|it| !it.is_foreign)
        .map(|it| &it.roster)
    else {
        return Ok(Vec::new());
    };
    match &roster.form {
        Form::List => Ok(Vec::new()),
        Form::Moodle(sheet) => in_moodle(grading, roster, sheet),
        Form::Canvas(book) => in_canvas(grading, roster, book),
    }
}

/// The grades that a person typed, and that differ from cairn's.
pub fn typed_grades(grading: &Grading) -> Vec<Question> {
    let question = |Grade {
                        row,
                        problem,
                        old,
                        new,
                        outcome,
                        ..
                    }: Grade| {
        let fact = match outcome {
            Outcome::TypedStays => text!(
                "The platform's file has the grade {old}, and the work earns {new}. The higher grade stays in the file.",
                "Fișierul platformei are nota {old}, iar lucrarea ia {new}. Nota mai mare rămâne în fișier."
            ),
            Outcome::ReplacesTyped => text!(
                "The platform's file has the grade {old}, and the work earns {new}, which replaces it.",
                "Fișierul platformei are nota {old}, iar lucrarea ia {new}, care o înlocuiește."
            ),
            _ => return None,
        };
        let problem = problem.or((row.works.len() == 1).then_some(0));
        Some(Question {
            problem,
            ..Question::about_student(&row.student, Doubt::TypedGrade, fact)
        })
    };
    // Why a file cannot be filled in is said when it is asked for.
    grades(grading)
        .unwrap_or_default()
        .into_iter()
        .filter_map(question)
        .collect()
}

/// What Canvas's grades are out of where its file does not say.
pub fn unstated_maximum(grading: &Grading, problem: usize) -> Maximum {
    let top = grading
        .scale
        .as_ref()
        .map_or(grading.problems()[problem].max_score, Scale::high);
    Maximum {
        top,
        decimal_comma: false,
    }
}

fn enrolled<'a>(
    grading: &'a Grading,
    roster: &'a Roster,
) -> impl Iterator<Item = (&'a StudentRow, &'a Entry)> {
    grading
        .students
        .iter()
        .filter_map(|row| Some((row, &roster.entries[row.entry?])))
}

fn in_moodle<'a>(
    grading: &'a Grading,
    roster: &'a Roster,
    sheet: &moodle::Worksheet,
) -> Result<Vec<Grade<'a>>> {
    sheet.columns.grade.explain(|| text!(
        "it has no columns for a grade and a maximum grade. In Moodle, set the assignment's grade type to Point and download the worksheet again",
        "nu are coloane pentru notă și pentru nota maximă. În Moodle, alegeți pentru temă notarea cu puncte și descărcați din nou foaia de notare"
    ))?;
    let (ours, mut grades) = (OwnSentences::new(grading.problems())?, Vec::new());
    for (row, entry) in enrolled(grading, roster) {
        let (Some(total), Some(cells)) = (row.total, &entry.moodle) else {
            continue;
        };
        let range = Range::read(&cells.top, grading.platform_scale.as_ref(), entry.row)?;
        let (old, new) = (
            range.value(&cells.grade),
            range.grade(total, grading.max_score()),
        );
        // A grade that agrees with cairn's own comment beside it is cairn's.
        let commented = ours
            .total(&cells.comment)
            .map(|it| range.grade(it, grading.max_score()));
        let is_ours = commented
            .zip(old)
            .is_some_and(|(a, b)| (a - b).abs() <= range.rounding(&cells.top) + SAME_GRADE);
        grades.push(Grade {
            row,
            entry,
            problem: None,
            old: cells.grade.clone(),
            new: range.write(new),
            outcome: outcome(old, new, is_ours || is_decided(&row.works)),
        });
    }
    Ok(grades)
}

fn in_canvas<'a>(
    grading: &'a Grading,
    roster: &'a Roster,
    book: &Gradebook,
) -> Result<Vec<Grade<'a>>> {
    let mut grades = Vec::new();
    for (at, problem) in grading.problems().iter().enumerate() {
        let column = Gradebook::column_of(&roster.table, &problem.name)?;
        let stated = column
            .map(|it| book.maximum(&roster.table, it, &problem.name))
            .transpose()?;
        let range = Range::points(
            stated.flatten().unwrap_or(unstated_maximum(grading, at)),
            grading.scale.as_ref(),
        );
        for (row, entry) in enrolled(grading, roster) {
            let Some(score) = row.works[at].score else {
                continue;
            };
            let old = roster
                .table
                .row(entry.row)
                .and_then(|it| it.given(column))
                .unwrap_or_default();
            let new = range.grade(score, problem.max_score);
            let outcome = if old.eq_ignore_ascii_case("EX") {
                Outcome::Excused
            } else {
                outcome(range.value(&old), new, is_decided(&row.works[at..=at]))
            };
            grades.push(Grade {
                row,
                entry,
                problem: Some(at),
                old,
                new: range.write(new),
                outcome,
            });
        }
    }
    Ok(grades)
}

fn is_decided(works: &[MarkedWork]) -> bool {
    works.iter().any(|it| it.marking.is_decided)
}

fn outcome(old: Option<f64>, new: f64, may_replace: bool) -> Outcome {
    match old {
        Some(old) if (old - new).abs() <= SAME_GRADE => Outcome::Same,
        Some(old) if !may_replace && old > new => Outcome::TypedStays,
        Some(_) if !may_replace => Outcome::ReplacesTyped,
        _ => Outcome::Written,
    }
}
