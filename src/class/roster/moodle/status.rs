//! What a row of a worksheet says of when the work came.
//!
//! A status is a few phrases parted by dashes: the state of the work, and then perhaps how late it
//! was, for how long it has been overdue, or until when she has an extension. Of these only the
//! last holds a date, and only the first two a length of time.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::Columns;
use crate::base::dates;
use crate::base::names::fold;
use crate::base::table::Line;
use crate::class::{Arrival, Due, Lateness};
use crate::model::Late;

/// How the state of work that was handed in, and of a draft, begin in the commoner languages. In any
/// other, work that was handed in is in the state that most work is in.
const SUBMITTED: [&str; 4] = ["submitted", "trimis", "zur bewertung", "enviado"];
const DRAFT: [&str; 5] = ["draft", "ciorn", "schit", "entwurf", "borrador"];

pub struct Reader<'a> {
    columns: &'a Columns,
    /// The due date that most students have, which is none if their cells are empty.
    usual_due: Option<DateTime>,
    earliest_due: Option<DateTime>,
    /// That of more than half of the work.
    usual_state: Option<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(columns: &'a Columns, rows: &'a [Line]) -> Self {
        let mut reader = Self {
            columns,
            usual_due: None,
            earliest_due: None,
            usual_state: None,
        };
        let dates = Vec::from_iter(rows.iter().map(|row| reader.due_date(row)));
        reader.earliest_due = dates.iter().flatten().min().copied();
        reader.usual_due = commonest(&dates).and_then(|(date, _)| date);
        let uploaded = rows.iter().filter(|row| reader.has_uploaded(row));
        let states = Vec::from_iter(uploaded.map(|row| reader.state(row)));
        reader.usual_state = commonest(&states)
            .filter(|(_, count)| 2 * count > states.len())
            .map(|(state, _)| state);
        reader
    }

    fn due_date(&self, row: &Line) -> Option<DateTime> {
        dates::parse(&row.given(self.columns.due)?)
    }

    /// The worksheet does not say which due date is the assignment's own, and which are overrides.
    fn due(&self, row: &Line) -> Due {
        match (self.due_date(row), self.earliest_due) {
            (Some(own), _) if Some(own) > self.usual_due => Due::Extended(Some(own)),
            (Some(own), Some(earliest)) if Some(own) == self.usual_due && own > earliest => {
                Due::MaybeExtended { own, earliest }
            }
            (Some(own), _) => Due::ForClass(own),
            (None, _) => Due::NotStated,
        }
    }

    fn phrases(&self, row: &'a Line) -> impl Iterator<Item = &'a str> + use<'a> {
        let status = self.columns.status.map_or("", |at| row.cell(at));
        status
            .split(" - ")
            .map(|phrase| phrase.trim_matches([' ', '-']))
    }

    fn state(&self, row: &'a Line) -> &'a str {
        self.phrases(row).next().unwrap_or_default()
    }

    fn has_uploaded(&self, row: &Line) -> bool {
        row.given(self.columns.sent).is_some_and(|cell| cell != "-")
    }

    pub fn unsubmitted(&self, row: &'a Line) -> Option<String> {
        let state = self.state(row);
        let is_other = is_draft(state) || (Some(state) != self.usual_state && !is_submitted(state));
        (self.has_uploaded(row) && is_other).then(|| state.to_owned())
    }

    pub fn arrival(&self, row: &'a Line) -> Arrival {
        let numbered = self
            .phrases(row)
            .skip(1)
            .filter(|it| it.contains(char::is_numeric));
        let (extensions, lengths): (Vec<&str>, Vec<&str>) = numbered.partition(|it| holds_date(it));
        if !self.has_uploaded(row) && !is_submitted(self.state(row)) {
            return Arrival::UNKNOWN;
        }
        let due = match extensions.first() {
            Some(phrase) => Due::Extended(
                phrase
                    .split_once(": ")
                    .and_then(|(_, date)| dates::parse(date)),
            ),
            None => self.due(row),
        };
        // Work that is not handed in may be "overdue by: …", which counts to the day of the download.
        let stated = match (lengths.first(), self.unsubmitted(row)) {
            (None, _) => Lateness::OnTime,
            (Some(length), Some(_)) if length.contains(':') && is_draft(self.state(row)) => {
                Lateness::OnTime
            }
            (Some(_), Some(_)) => Lateness::Unknown(None),
            (Some(length), None) => Lateness::Late(Late {
                days: dates::days_begun(length),
            }),
        };
        Arrival {
            sent: row
                .given(self.columns.sent)
                .and_then(|it| dates::parse(&it)),
            due,
            stated,
        }
    }
}

/// A length of time has two numbers at most, and a date with its time has four or more.
fn holds_date(phrase: &str) -> bool {
    phrase
        .split(|c: char| !c.is_numeric())
        .filter(|run| !run.is_empty())
        .count()
        > 2
}

fn is_submitted(state: &str) -> bool {
    SUBMITTED.iter().any(|it| fold(state).starts_with(it))
}

fn is_draft(state: &str) -> bool {
    DRAFT.iter().any(|it| fold(state).starts_with(it))
}

/// With how often it occurs. Among equals, the least.
fn commonest<T: Copy + Ord>(values: &[T]) -> Option<(T, usize)> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    for &value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}
