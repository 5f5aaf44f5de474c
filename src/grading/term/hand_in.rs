//! The rules by which students hand an assignment in on the class's own site.

use std::path::PathBuf;

use anyhow::Result;
use jiff::civil::DateTime;

use crate::base::decimal;
use crate::grading::policy::Deadline;
use crate::model::text;
use crate::problem::Field;

pub const KEYS: &[&str] = &[
    "hand_in",
    "opens",
    "closes",
    "tries",
    "feedback",
    "released",
    "extensions",
    "extra_tries",
];
const MOST_TRIES: f64 = 1000.0;

/// Times are on the teacher's clock. Students are named as in the adjustments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandInRules {
    /// The site takes work for it. What came earlier counts either way.
    pub is_on: bool,
    /// From the term's folder. It stays the same when the assignment is renamed, and so stands for it.
    pub folder: PathBuf,
    /// The first minute in which students see it.
    pub opens: Option<DateTime>,
    /// The last minute in which work is taken.
    pub closes: Option<Deadline>,
    /// For each problem.
    pub tries: Option<u32>,
    pub extra_tries: Vec<(String, u32)>,
    /// Until the marks are released, a student learns only how the examples went.
    pub only_examples: bool,
    /// Students see their marks and the teacher's comments.
    pub is_released: bool,
}

impl HandInRules {
    /// With no folder yet.
    pub(super) fn read(table: &Field, deadline: Option<Deadline>) -> Result<Self> {
        let extra_tries = table.optional("extra_tries", Field::pairs)?;
        let extra_tries = extra_tries.into_iter().flatten();
        let rules = Self {
            is_on: table.optional("hand_in", Field::flag)? == Some(true),
            folder: PathBuf::new(),
            opens: table.optional("opens", first_minute)?,
            closes: table.optional("closes", last_minute)?,
            tries: table.optional("tries", count)?,
            extra_tries: extra_tries
                .map(|(student, more)| Ok((student, count(&more)?)))
                .collect::<Result<_>>()?,
            only_examples: table.optional("feedback", only_examples)? == Some(true),
            is_released: table.optional("released", Field::flag)? == Some(true),
        };
        let (deadline, closes) = (deadline.map(|it| it.0), rules.closes.map(|it| it.0));
        if closes.is_some() && closes < deadline {
            return Err(table.fault_at("closes", text!(
                "it comes before the deadline; make it the same, or later to take late work",
                "este înaintea termenului; puneți aceeași dată sau una mai târzie, ca să primiți și lucrări întârziate"
            )));
        }
        if deadline
            .or(closes)
            .is_some_and(|end| Some(end) < rules.opens)
        {
            return Err(table.fault_at(
                "opens",
                text!(
                    "it comes after the work is due; make it earlier",
                    "este după termen; puneți o dată mai devreme"
                ),
            ));
        }
        Ok(rules)
    }
}

/// The students who have a deadline of their own.
pub(super) fn extensions(table: &Field) -> Result<Vec<(String, Deadline)>> {
    let pairs = table.optional("extensions", Field::pairs)?;
    let each = pairs.into_iter().flatten();
    each.map(|(student, date)| Ok((student, last_minute(&date)?)))
        .collect()
}

/// The key `feedback`, of a contest too.
pub fn only_examples(field: &Field) -> Result<bool> {
    match &*field.text()?.trim().to_lowercase() {
        "full" => Ok(false),
        "examples" => Ok(true),
        _ => Err(field.fault(text!(
            "write \"full\" or \"examples\"",
            "scrieți \"full\" sau \"examples\""
        ))),
    }
}

fn last_minute(field: &Field) -> Result<Deadline> {
    field.as_written()?.parse().map_err(|why| field.fault(why))
}

/// A date alone stands for its start.
fn first_minute(field: &Field) -> Result<DateTime> {
    let Deadline(typed) = last_minute(field)?;
    let is_date_alone =
        !field.as_written()?.contains(':') && (typed.hour(), typed.minute()) == (23, 59);
    Ok(if is_date_alone {
        typed.start_of_day()
    } else {
        typed
    })
}

fn count(field: &Field) -> Result<u32> {
    let number = decimal::parse_typed(&field.as_written()?);
    let whole = number.filter(|it| it.fract() == 0.0 && (1.0..=MOST_TRIES).contains(it));
    whole.map(|it| it as u32).ok_or_else(|| {
        field.fault(text!(
            "give a whole number from 1 to {MOST_TRIES}",
            "scrieți un număr întreg de la 1 la {MOST_TRIES}"
        ))
    })
}
