//! Moodle's grading worksheet. Its headings and its words are in the teacher's language, which may
//! be any, so nothing here depends on knowing them.

mod columns;
mod status;

use anyhow::{Result, bail};

pub use self::columns::{Columns, scale_items};
use super::{Entry, cells};
use crate::base::names::squashed;
use crate::base::table::{Line, Table};
use crate::class::Arrival;
use crate::class::matching::{Person, spelling};
use crate::model::{Student, text};

/// How "Grade can be changed" is denied, in Moodle's commoner languages.
const NO: [&str; 9] = ["no", "nu", "nem", "nein", "non", "nie", "ne", "não", "нет"];

#[derive(Clone, Debug)]
pub struct Worksheet {
    pub columns: Columns,
    /// `Participant` in the teacher's language, [`squashed`].
    participant: String,
}

/// One student's row.
#[derive(Clone, Debug)]
pub struct Row {
    pub arrival: Arrival,
    /// Moodle's words for a state other than "submitted", if she has uploaded something.
    pub unsubmitted: Option<String>,
    /// Each cell that may be the name of her group, with its column.
    pub possible_groups: Vec<(usize, String)>,
    pub grade: String,
    /// The maximum grade, or the items of a scale.
    pub top: String,
    pub is_locked: bool,
    /// As plain text, whatever it is in Moodle.
    pub comment: String,
}

impl Worksheet {
    pub fn is_blind(&self) -> bool {
        self.columns.name.is_none()
    }

    /// Whether this is what a download calls a student under blind marking.
    pub fn is_anonymous(&self, name: &str) -> bool {
        let name = squashed(name);
        let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
        word == self.participant || word == "participant"
    }
}

/// `None` if the table is not a worksheet. Otherwise it is left starting at its header.
pub fn read(table: &mut Table) -> Result<Option<(Worksheet, Vec<Entry>)>> {
    let Some(header) = (0..table.rows.len()).find(|&at| columns::is_header(&table.rows[at..]))
    else {
        return Ok(None);
    };
    table.start_at(header);
    table.check_alignment()?;
    let [header, rows @ ..] = table.rows.as_slice() else {
        return Ok(None);
    };
    let columns = Columns::find(header, rows);
    let statuses = status::Reader::new(&columns, rows);
    let (mut entries, mut participant) = (Vec::new(), String::new());
    for row in rows {
        let cell = row.cell(columns.identifier);
        let Some((word, id)) = columns::participant(cell) else {
            bail!(text!(
                "row {number} has {cell:?} where Moodle writes an identifier such as \"Participant 123\". \
                 Delete the row, or download the worksheet again",
                "rândul {number} are {cell:?} acolo unde Moodle scrie un identificator precum \"Participant 123\". Ștergeți rândul sau descărcați din nou foaia de notare",
                number = row.number
            ));
        };
        participant = squashed(word);
        let name = row.given(columns.name).unwrap_or_else(|| cell.to_owned());
        let person = Person {
            logins: cells::logins(row, columns.email.as_slice()),
            ..Person::new(Student::new(&spelling::tidy(&name), Some(id.into())))
        };
        entries.push(Entry {
            person,
            row: row.number,
            moodle: Some(typed(row, &columns, &statuses)),
        });
    }
    Ok(Some((
        Worksheet {
            columns,
            participant,
        },
        entries,
    )))
}

fn typed(row: &Line, columns: &Columns, statuses: &status::Reader) -> Row {
    let cell = |column: Option<usize>| row.given(column).unwrap_or_default();
    let groups = columns
        .possible_groups
        .clone()
        .map(|at| (at, spelling::tidy(row.cell(at))));
    Row {
        arrival: statuses.arrival(row),
        unsubmitted: statuses.unsubmitted(row),
        possible_groups: groups
            .filter(|(_, name)| name.contains(char::is_alphanumeric))
            .collect(),
        grade: cell(columns.grade.map(|it| it.grade)),
        top: cell(columns.grade.map(|it| it.top)),
        is_locked: NO.contains(&&*cell(columns.changeable).to_lowercase()),
        // Untrimmed: the spaces at its end tell of paragraphs.
        comment: columns
            .feedback
            .and_then(|at| row.cells.get(at))
            .cloned()
            .unwrap_or_default(),
    }
}
