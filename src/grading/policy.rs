//! The teacher's rules for a whole class: the scale, lateness and slips.

use std::str::FromStr;

use jiff::civil::DateTime;

use super::Scale;
use crate::base::dates;
pub use crate::model::Penalty;
use crate::model::{Late, Text, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    pub scale: Option<Scale>,
    /// In place of `scale`, for the grades that go to Moodle.
    pub moodle_scale: Option<Scale>,
    pub deadline: Option<Deadline>,
    pub late_penalty: Option<LatePenalty>,
    /// Every slip that cairn can name is forgiven, at this cost.
    pub forgive_slips: Option<Penalty>,
    /// A problem earns all of its points or none, as under ICPC rules.
    pub only_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatePenalty {
    pub amount: Penalty,
    pub is_daily: bool,
}

/// The last minute that is on time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deadline(pub DateTime);

/// The whole of a last minute is still in time.
pub fn has_passed(last_minute: DateTime, now: DateTime) -> bool {
    now.duration_since(last_minute).as_mins() >= 1
}

impl LatePenalty {
    /// Work that is late by an unknown time counts as one day late.
    pub fn for_being(self, late: Late) -> Penalty {
        let times = f64::from(late.days.filter(|_| self.is_daily).unwrap_or(1));
        match self.amount {
            Penalty::Points(points) => Penalty::Points(points * times),
            Penalty::Percent(percent) => Penalty::Percent((percent * times).min(100.0)),
        }
    }
}

impl FromStr for LatePenalty {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let typed = typed.trim().to_lowercase();
        let daily = ["/day", "per day", "a day", "/zi", "pe zi"]
            .iter()
            .find_map(|it| typed.strip_suffix(it));
        let amount = daily.unwrap_or(&typed).parse().map_err(|_| text!(
            "give points or a share, such as 10 or 20%, and add /day to take that off for each day",
            "scrieți puncte sau un procent, de exemplu 10 sau 20%, și adăugați /zi ca să se scadă pentru fiecare zi"
        ))?;
        Ok(Self {
            amount,
            is_daily: daily.is_some(),
        })
    }
}

impl FromStr for Deadline {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        dates::parse(typed).map(Self).ok_or_else(|| {
            text!(
                "give a date and perhaps a time, such as 2027-03-05 23:59",
                "scrieți data și, dacă vreți, ora, de exemplu 2027-03-05 23:59"
            )
        })
    }
}
