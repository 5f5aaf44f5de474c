//! Fills in Moodle's grading worksheet.
//!
//! Moodle exports a comment as plain text, imports the cell as HTML, and deletes the comment if the
//! cell is empty. So a comment from its editor must not make the trip: its row is left out, and its
//! grade goes in a second worksheet that has no column of comments.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::{Filled, Sheet, is_written};
use crate::base::table::Table;
use crate::base::{formulas, outputs};
use crate::class::roster::Roster;
use crate::class::roster::moodle::{Columns, Worksheet};
use crate::grading::Grading;
use crate::grading::platform::comment::{OwnSentences, sentences};
use crate::grading::platform::{Grade, Outcome};
use crate::model::{Lang, Text, text};

pub fn fill(
    mut sheet: Sheet,
    form: &Worksheet,
    roster: &Roster,
    grades: &[Grade],
    grading: &Grading,
    lang: Lang,
) -> Result<Filled> {
    let columns = &form.columns;
    defuse(&mut sheet.table, columns);
    for grade in grades.iter().filter(|it| it.outcome != Outcome::TypedStays) {
        if let Some(at) = columns.grade {
            sheet.write(grade, at.grade);
        }
        if grade.entry.moodle.as_ref().is_some_and(|it| it.is_locked) {
            sheet.warn(
                grade.entry,
                text!(
                    "Moodle has locked this grade. Unlock it before uploading",
                    "Moodle a blocat această notă. Deblocați-o înainte de încărcare"
                ),
            );
        }
    }
    let mut grades_only = None;
    if let Some(column) = columns.feedback {
        let kept = write_comments(&mut sheet, column, roster, grades, grading, lang)?;
        let changed = grades
            .iter()
            .filter(|it| is_written(it) && kept.contains(&it.entry.row));
        let changed: HashSet<usize> = changed.map(|it| it.entry.row).collect();
        if !changed.is_empty() {
            grades_only = Some(without_comments(&sheet.table, column, &changed).to_csv()?);
            sheet.warnings.push(text!(
                "some students have a comment of yours in Moodle, which an upload would spoil. Their grades are in {file}: upload that too",
                "unii elevi au în Moodle un comentariu de la dumneavoastră, pe care încărcarea l-ar strica. Notele lor sunt în {file}: încărcați-l și pe acesta",
                file = outputs::MOODLE_GRADES_ONLY
            ));
        }
        sheet.table.rows.retain(|row| !kept.contains(&row.number));
    }
    if columns.has_workflow() || form.is_blind() {
        sheet.warnings.push(text!(
            "this assignment has a marking workflow or blind marking, so students see their marks only once you release them or reveal their names in Moodle",
            "tema are flux de notare sau notare anonimă, așa că elevii își văd notele abia după ce le publicați sau le dezvăluiți numele în Moodle"
        ));
    }
    Ok(Filled {
        name: outputs::MOODLE,
        bytes: sheet.table.to_csv()?,
        grades_only,
        warnings: sheet.warnings,
        remedy: None,
    })
}

/// Gives the numbers of the rows whose comments have to stay in Moodle.
fn write_comments(
    sheet: &mut Sheet,
    column: usize,
    roster: &Roster,
    grades: &[Grade],
    grading: &Grading,
    lang: Lang,
) -> Result<HashSet<usize>> {
    let ours = OwnSentences::new(grading.problems())?;
    let graded = grades.iter().filter(|it| it.outcome != Outcome::TypedStays);
    let graded: HashMap<usize, &Grade> = graded.map(|it| (it.entry.row, it)).collect();
    let mut kept = HashSet::new();
    for entry in &roster.entries {
        let old = entry.moodle.as_ref().map_or("", |it| &it.comment);
        let (theirs, grade) = (ours.rest(old), graded.get(&entry.row));
        // The editor puts all text in paragraphs, which the export ends with spaces.
        if !theirs.trim().is_empty() && old.ends_with(char::is_whitespace) {
            kept.insert(entry.row);
            if theirs != old && grade.is_some_and(|it| is_written(it)) {
                sheet.warn(entry, text!(
                    "your comment in Moodle also holds an earlier score from cairn. Delete that there",
                    "comentariul dumneavoastră din Moodle cuprinde și un punctaj mai vechi de la cairn. Ștergeți-l de acolo"
                ));
            }
        } else if let Some(grade) = grade.filter(|_| theirs.trim().is_empty() || theirs != old) {
            let sentences = sentences(grade.row, grading.problems(), lang);
            let paragraphs = sentences.iter().map(|it| format!("<p>{}</p>", as_html(it)));
            sheet.set(
                entry,
                column,
                String::from_iter(paragraphs) + &as_html(theirs.trim()),
            );
        } else if !theirs.trim().is_empty() {
            sheet.set(entry, column, as_html(old));
        }
    }
    Ok(kept)
}

/// A spreadsheet takes none of it for a formula either.
fn as_html(text: &str) -> String {
    let html = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    if formulas::defused(&html) == html {
        return html;
    }
    html.replace('=', "&#61;")
        .replace('+', "&#43;")
        .replace('-', "&#45;")
        .replace('@', "&#64;")
}

/// Moodle reads back only the identifier, the grade, the time of grading and the comment.
fn defuse(table: &mut Table, columns: &Columns) {
    let read_back = [
        Some(columns.identifier),
        columns.grade.map(|it| it.grade),
        columns.feedback,
    ];
    for row in table.rows.iter_mut().skip(1) {
        for (at, cell) in row.cells.iter_mut().enumerate() {
            if cell.trim() != "-" && !read_back.contains(&Some(at)) {
                *cell = formulas::defused(cell);
            }
        }
    }
}

fn without_comments(table: &Table, column: usize, numbers: &HashSet<usize>) -> Table {
    let (mut table, header) = (table.clone(), table.rows.first().map(|it| it.number));
    table
        .rows
        .retain(|row| Some(row.number) == header || numbers.contains(&row.number));
    for row in table.rows.iter_mut().filter(|row| column < row.cells.len()) {
        row.cells.remove(column);
    }
    table
}

/// Moodle skips a row without a word when its own record looks newer, which it often does.
pub fn steps() -> Text {
    text!(
        "In Moodle, upload moodle-worksheet.csv first, with \"Upload grading worksheet\", in the language in which you downloaded it. Always tick \"Allow updating records that have been modified more recently\". Then upload feedback.zip with \"Upload feedback files in a zip\", which needs \"Feedback files\" on under the assignment's Feedback types.",
        "În Moodle, încărcați întâi moodle-worksheet.csv, ca foaie de notare, în limba în care ați descărcat-o. Bifați mereu căsuța care permite actualizarea înregistrărilor modificate mai recent. Apoi încărcați feedback.zip, ca arhivă cu fișiere de feedback; pentru asta, fișierele de feedback trebuie pornite în setările temei, la tipurile de feedback."
    )
}
