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
    /// The earliest due date. Those who have an override have a later one.
    due: Option<DateTime>,
    usual_state: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(columns: &'a Columns, rows: &'a [Line]) -> Self {
        let mut reader = Self {
            columns,
            due: None,
            usual_state: "",
        };
        reader.due = rows
            .iter()
            .filter_map(|row| dates::parse(&row.given(columns.due)?))
            .min();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for row in rows.iter().filter(|row| reader.has_uploaded(row)) {
            *counts.entry(reader.state(row)).or_default() += 1;
        }
        let usual = counts.into_iter().max_by_key(|(_, count)| *count);
        reader.usual_state = usual.map_or("", |(state, _)| state);
        reader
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
        let is_among = |starts: &[&str]| starts.iter().any(|it| fold(state).starts_with(it));
        let is_other = is_among(&DRAFT) || (state != self.usual_state && !is_among(&SUBMITTED));
        (self.has_uploaded(row) && is_other).then(|| state.to_owned())
    }

    pub fn arrival(&self, row: &'a Line) -> Arrival {
        let numbered = self
            .phrases(row)
            .skip(1)
            .filter(|it| it.contains(char::is_numeric));
        let (extensions, lengths): (Vec<&str>, Vec<&str>) = numbered.partition(|it| holds_date(it));
        // "Overdue by: …" counts to the day of the download, and says nothing of any work.
        let late = lengths.iter().find(|it| !it.contains([':', '：']));
        let is_submitted = SUBMITTED
            .iter()
            .any(|it| fold(self.state(row)).starts_with(it));
        if !self.has_uploaded(row) && !is_submitted {
            return Arrival::UNKNOWN;
        }
        let due = match (
            extensions.first(),
            row.given(self.columns.due).and_then(|it| dates::parse(&it)),
        ) {
            (Some(phrase), _) => Due::Extended(
                phrase
                    .split_once(": ")
                    .and_then(|(_, date)| dates::parse(date)),
            ),
            (None, Some(own)) if Some(own) > self.due => Due::Extended(Some(own)),
            (None, Some(own)) => Due::ForClass(own),
            (None, None) => Due::NotStated,
        };
        let stated = match late {
            None => Lateness::OnTime,
            // Beside a draft it may be the time overdue, in a language that words that without a colon.
            Some(_) if self.unsubmitted(row).is_some() => Lateness::Unknown(None),
            Some(length) => Lateness::Late(Late {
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
