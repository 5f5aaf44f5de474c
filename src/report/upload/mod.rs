//! The files that go back to a learning platform: its own table with the grades filled in.

mod canvas;
mod marks;
mod moodle;

use anyhow::Result;

pub use self::marks::moodle_marks;
pub use self::moodle::steps as moodle_steps;
use crate::base::Explain;
use crate::base::table::Table;
use crate::class::roster::{Entry, Form};
use crate::grading::platform::{self, Grade, Outcome};
use crate::grading::{Grading, MarkedWork};
use crate::model::{Lang, Text, text};

/// A platform's own file, ready to upload.
#[derive(Debug)]
pub struct Filled {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// A second worksheet with no comments, for the students whose comments Moodle has to keep.
    pub grades_only: Option<Vec<u8>>,
    pub warnings: Vec<Text>,
    /// What a flag can do about the warnings.
    pub remedy: Option<Text>,
}

/// A copy of the roster that is being filled in.
struct Sheet {
    table: Table,
    warnings: Vec<Text>,
}

/// `None` for a class list, and for another assignment's worksheet.
pub fn filled(grading: &Grading, lang: Lang) -> Result<Option<Filled>> {
    let Some(roster) = grading
        .judged
        .enrolment
        .as_ref()
        .filter(|it| !it.is_foreign)
        .map(|it| &it.roster)
    else {
        return Ok(None);
    };
    let fill = || {
        let mut sheet = Sheet {
            table: roster.table.clone(),
            warnings: Vec::new(),
        };
        for row in grading
            .students
            .iter()
            .filter(|row| row.works.iter().any(MarkedWork::is_open))
        {
            if let Some(at) = row.entry {
                sheet.warn(&roster.entries[at], why_open(&row.works));
            }
        }
        let grades = platform::grades(grading)?;
        match &roster.form {
            Form::List => Ok(None),
            Form::Moodle(form) => {
                moodle::fill(sheet, form, roster, &grades, grading, lang).map(Some)
            }
            Form::Canvas(form) => canvas::fill(sheet, form, &grades, grading).map(Some),
        }
    };
    let shown = roster.path.display();
    fill().explain(|| text!("cannot fill in {shown}", "nu se poate completa {shown}"))
}

fn why_open(works: &[MarkedWork]) -> Text {
    if works.iter().any(MarkedWork::is_unjudged) {
        return text!(
            "a submission was not judged, so it has no grade",
            "o lucrare nu a fost evaluată, așa că nu are notă"
        );
    }
    text!(
        "a submission waits for your points by hand, so it has no grade",
        "o lucrare așteaptă punctele date manual, așa că nu are notă"
    )
}

impl Sheet {
    fn warn(&mut self, entry: &Entry, warning: Text) {
        let (name, row) = (&entry.student().name, entry.row);
        let place = text!(
            "{name:?}, in row {row} of the roster",
            "{name:?}, pe rândul {row} din catalog"
        );
        self.warnings.push(place.then(": ", warning));
    }

    fn set(&mut self, entry: &Entry, column: usize, value: String) {
        if let Some(row) = self.table.row_mut(entry.row) {
            row.set(column, value);
        }
    }

    /// Writes a grade if it is to be written, and says so if it replaces another.
    fn write(&mut self, grade: &Grade, column: usize) {
        let Grade {
            entry, old, new, ..
        } = grade;
        if !is_written(grade) {
            return;
        }
        if !matches!(old.as_str(), "" | "-") {
            self.warn(
                entry,
                text!(
                    "the grade {old:?} becomes {new}",
                    "nota {old:?} devine {new}"
                ),
            );
        }
        self.set(entry, column, new.clone());
    }
}

fn is_written(grade: &Grade) -> bool {
    matches!(grade.outcome, Outcome::Written | Outcome::ReplacesTyped)
}
