//! Moodle's grading worksheet.
//!
//! Its headers are in the teacher's language and its columns depend on the assignment's settings,
//! so where the headers are unknown the columns are told by their order and what they hold.

use std::collections::HashSet;

use anyhow::{Result, bail};
use regex_lite::Regex;

use super::enrolment::Enrolment;
use super::marks::{Graded, Marks, Maximum};
use super::names;
use crate::base::table::{Line, Table};
use crate::base::{Explain, decimal};
use crate::grading::{Grading, Scale, StudentRow};
use crate::model::{Lang, Student, SubmissionResult, Verdict, text};

/// After the maximum: whether the grade can be changed, and the dates of submission and grading.
const COLUMNS_AFTER_MAXIMUM: usize = 3;

/// How "Grade can be changed" is denied, in Moodle's commoner languages.
const NO: [&str; 9] = ["no", "nu", "nem", "nein", "non", "nie", "ne", "não", "нет"];

#[derive(Clone, Debug)]
pub struct Worksheet {
    pub status: usize,
    /// `None` when the assignment is graded in words, or not at all.
    grade: Option<GradeColumns>,

    feedback: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct GradeColumns {
    grade: usize,
    maximum: usize,
}

/// `None` if the table is not a worksheet. Otherwise it is left starting at its header.
pub fn read(table: &mut Table) -> Result<Option<(Worksheet, Vec<Enrolment>)>> {
    let Some(header) = (0..table.rows.len()).find(|&at| is_header(&table.rows[at..])) else {
        return Ok(None);
    };
    table.start_at(header);
    table.check_alignment()?;
    let [header, rows @ ..] = table.rows.as_slice() else {
        return Ok(None);
    };
    let identifier = identifier_column(header);
    let grade = grade_columns(header, rows);
    let name = (header.column(&["fullname", "numecomplet"]))
        .or_else(|| holds_names(rows, identifier, grade).then_some(identifier + 1));

    let mut entries = Vec::new();
    for row in rows {
        let cell = row.cell(identifier);
        let Some((_, id)) = participant(cell) else {
            bail!(text!(
                "row {number} has {cell:?} where Moodle writes an identifier such as \"Participant 123\". \
                 Delete the row, or download the worksheet again",
                "rândul {number} are {cell:?} acolo unde Moodle scrie un identificator precum \"Participant 123\". Ștergeți rândul sau descărcați din nou foaia de notare",
                number = row.number
            ));
        };
        let name = name.map(|at| row.cell(at)).filter(|name| !name.is_empty());
        let student = Student {
            name: names::tidy(name.unwrap_or(cell)),
            id: Some(id.into()),
        };
        let (class, row) = (row.given(header.column(&["group", "grup"])), row.number);
        entries.push(Enrolment {
            student,
            row,
            class,
        });
    }

    // The last column is otherwise a date, and no date is ever empty, so none is written over.
    let last = header.cells.len() - 1;
    let has_room = grade.is_some_and(|columns| last > columns.maximum + COLUMNS_AFTER_MAXIMUM);
    let is_known = header.column(&["maximumgrade"]).is_some();
    let worksheet = Worksheet {
        status: header.column(&["status", "stare"]).unwrap_or_else(|| {
            let is_personal = |at: &usize| {
                Some(*at) == name || rows.iter().any(|row| row.cell(*at).contains('@'))
            };
            (identifier + 1..last)
                .find(|at| !is_personal(at))
                .unwrap_or(last)
        }),
        grade,

        feedback: (header.column(&["feedbackcomments", "comentariidefeedback"]))
            .or((has_room && !is_known).then_some(last)),
    };
    Ok(Some((worksheet, entries)))
}

fn identifier_column(header: &Line) -> usize {
    (header.column(&["identifier", "identificator"]))
        .or_else(|| header.cells.iter().position(|cell| !cell.trim().is_empty()))
        .unwrap_or(0)
}

/// Whether the first of these rows is the header of a worksheet.
fn is_header(rows: &[Line]) -> bool {
    let [header, rows @ ..] = rows else {
        return false;
    };
    let column = identifier_column(header);
    // Under a known header, a stray row must not turn the worksheet into a class list.
    let is_known = header.column(&["identifier", "identificator"]).is_some();
    let mut near = rows.iter().take(if is_known { 3 } else { 1 });
    let Some((word, _)) = near.find_map(|row| participant(row.cell(column))) else {
        return false;
    };
    // The word is translated too, but so looks a list of `Elev 1`, `Elev 2`, which has no grades.
    header.cells.len() > 1
        && participant(header.cell(column)).is_none()
        && (word.eq_ignore_ascii_case("participant")
            || (header.cells.len() > 2 + COLUMNS_AFTER_MAXIMUM
                && grade_columns(header, rows).is_some()))
}

/// The word and the number of `Participant 123`.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = cell.strip_prefix(word)?;
    (!id.is_empty() && word.contains(char::is_alphabetic)).then_some((word.trim(), id))
}

fn grade_columns(header: &Line, rows: &[Line]) -> Option<GradeColumns> {
    let grade = header.column(&["grade", "nota"]);
    if let Some((grade, maximum)) = grade.zip(header.column(&["maximumgrade", "notamaxima"])) {
        return Some(GradeColumns { grade, maximum });
    }
    let fits = |&maximum: &usize| {
        let top = rows
            .first()
            .and_then(|row| decimal::parse_cell(row.cell(maximum)));
        top.is_some_and(|top| top > 0.0)
            && rows.iter().all(|row| {
                let (grade, changeable) = (row.cell(maximum - 1), row.cell(maximum + 1));
                decimal::parse_cell(row.cell(maximum)) == top
                    && (grade.is_empty() || decimal::parse_cell(grade).is_some())
                    && changeable.contains(char::is_alphabetic)
            })
    };
    let end = header.cells.len().saturating_sub(COLUMNS_AFTER_MAXIMUM);
    let maximum = (2..end).rev().find(fits)?;
    let grade = maximum - 1;
    Some(GradeColumns { grade, maximum })
}

/// With blind marking the identifier is followed by the status, which repeats, and not by the name.
fn holds_names(rows: &[Line], identifier: usize, grade: Option<GradeColumns>) -> bool {
    let distinct: HashSet<_> = rows
        .iter()
        .map(|row| row.cell(identifier + 1))
        .filter(|cell| !cell.contains('@'))
        .collect();
    grade.is_none_or(|columns| columns.grade > identifier + 2) && 2 * distinct.len() >= rows.len()
}

impl Worksheet {
    pub fn fill(
        &self,
        marks: &mut Marks,
        graded: &[Graded],
        grading: &Grading,
        lang: Lang,
    ) -> Result<()> {
        let columns = self.grade.explain(|| text!("it has no columns for a grade and a maximum grade. In Moodle, set the assignment's \
             grade type to Point and download the worksheet again", "nu are coloane pentru notă și pentru nota maximă. În Moodle, alegeți pentru temă notarea cu puncte și descărcați din nou foaia de notare"),
        )?;
        let ours = own_comments(grading)?;
        for (entry, row) in graded {
            let Some(total) = row.total else { continue };
            let top = marks.cell(entry, columns.maximum);
            let maximum = Maximum::read(&top).explain(|| {
                text!("the maximum grade in row {number} is {top:?}, not a number above zero. Download \
                     the worksheet again", "nota maximă de pe rândul {number} este {top:?}, nu un număr mai mare ca zero. Descărcați din nou foaia de notare", number = entry.row)
            })?;
            let scale = Scale::or_up_to(grading.scale.as_ref(), maximum.top);
            let mark = scale.mark(total, grading.max_score());
            // A grade that agrees with cairn's own comment beside it is cairn's.
            let old_comment = self
                .feedback
                .map(|column| marks.cell(entry, column))
                .unwrap_or_default();
            let old_scores = ours
                .captures_iter(&old_comment)
                .filter_map(|it| it.get(1)?.as_str().parse::<f64>().ok());
            let old_mark = old_scores
                .reduce(|a, b| a + b)
                .map(|it| scale.mark(it, grading.max_score()));
            let is_ours = old_mark
                .zip(decimal::parse_cell(&marks.cell(entry, columns.grade)))
                .is_some_and(|(a, b)| (a - b).abs() < 0.011);
            let results = Vec::from_iter(grading.results_of(row).into_iter().flatten());
            if !is_ours && marks.keeps_typed_grade(entry, columns.grade, mark, &results) {
                continue;
            }
            marks.grade(entry, columns.grade, mark, maximum);
            // A marking workflow puts its state between the maximum and this answer.
            let mut after =
                (1..=2).map(|step| marks.cell(entry, columns.maximum + step).to_lowercase());
            if after.any(|cell| NO.contains(&&*cell)) {
                marks.warn(
                    entry,
                    text!(
                        "Moodle has locked this grade. Unlock it before uploading",
                        "Moodle a blocat această notă. Deblocați-o înainte de încărcare"
                    ),
                );
            }
            if let Some(column) = self.feedback {
                let old = marks.cell(entry, column);
                let theirs = ours.replace_all(&old, "");
                if theirs.is_empty() || theirs != old {
                    marks.set(entry, column, comment(row, grading, lang) + theirs.trim());
                }
            }
        }
        Ok(())
    }
}

/// Matches what [`comment`] wrote on an earlier run, which has to follow the new grade.
fn own_comments(grading: &Grading) -> Result<Regex> {
    let either = |words: Vec<String>| {
        Vec::from_iter(words.iter().map(|it| regex_lite::escape(it))).join("|")
    };
    let problems = either(grading.problems.iter().map(|it| it.name.clone()).collect());
    let verdicts = Verdict::OF_PROGRAMS
        .into_iter()
        .chain([Verdict::NotSubmitted])
        .map(Verdict::name);
    let verdicts = either(verdicts.flat_map(|name| [name.en, name.ro]).collect());
    let score = r"(?:(?:score|punctaj) ([\d.]+) (?:out of|din) [\d.]+\. )?";
    Ok(Regex::new(&format!(
        r"(?:<p[^<>]*>)?(?:{problems}): {score}(?:{verdicts})\.(?:</p>)?\s*"
    ))?)
}

/// HTML. It leaves out the result's message, which may quote a test.
fn comment(row: &StudentRow, grading: &Grading, lang: Lang) -> String {
    let mut html = String::new();
    for (result, problem) in grading.results_of(row).iter().zip(&grading.problems) {
        let line = format!(
            "{}: {}",
            problem.name,
            outcome(*result, problem.max_score, lang)
        );
        let line = (line.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
        html += &format!("<p>{line}</p>");
    }
    html
}

fn outcome(result: Option<&SubmissionResult>, max_score: f64, lang: Lang) -> String {
    let verdict = result.map_or(Verdict::NotSubmitted, |result| result.verdict);
    let verdict = verdict.name();
    let verdict = verdict.get(lang);
    let Some(score) = result.and_then(|result| result.score) else {
        return format!("{verdict}.");
    };
    let score = Scale::up_to(max_score).mark(score, max_score);
    let sentence = text!(
        "score {score} out of {max_score}. {verdict}.",
        "punctaj {score} din {max_score}. {verdict}."
    );
    sentence.get(lang).into()
}
