//! The teacher's rules for a whole class: the scale, lateness and slips.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;

use super::Scale;
use crate::base::{dates, decimal};
use crate::model::{Decimal, Late, Text, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    pub scale: Option<Scale>,
    pub deadline: Option<Deadline>,
    pub late_penalty: Option<LatePenalty>,
    /// Every slip that cairn can name is forgiven, at this cost.
    pub forgive_slips: Option<Penalty>,
    /// A problem earns all of its points or none, as under ICPC rules.
    pub only_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Penalty {
    Points(f64),
    /// Of the points that were earned.
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatePenalty {
    pub amount: Penalty,
    pub is_daily: bool,
}

/// The last minute that is on time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deadline(pub DateTime);

impl Penalty {
    /// Never below zero.
    pub fn taken_from(self, score: f64) -> f64 {
        let left = match self {
            Self::Points(points) => score - points,
            Self::Percent(percent) => score * (100.0 - percent) / 100.0,
        };
        crate::problem::score::round(left.max(0.0))
    }

    pub fn is_free(self) -> bool {
        self.taken_from(1.0) == 1.0
    }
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

impl fmt::Display for Penalty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written = match self {
            Self::Points(points) => format!("{points} p"),
            Self::Percent(percent) => format!("{percent}%"),
        };
        Decimal(written).fmt(out)
    }
}

impl FromStr for Penalty {
    type Err = Text;

    /// A minus sign changes nothing.
    fn from_str(typed: &str) -> Result<Self, Text> {
        let typed = typed.trim().trim_start_matches(['-', '−', '–']);
        let number = decimal::parse_typed(typed.trim_end_matches(['%', 'p']));
        match (number, typed.ends_with('%')) {
            (Some(percent @ 0.0..=100.0), true) => Ok(Self::Percent(percent)),
            (Some(points @ 0.0..), false) => Ok(Self::Points(points)),
            _ => Err(text!(
                "give points, such as 10, or a share, such as 20%",
                "scrieți puncte, de exemplu 10, sau un procent, de exemplu 20%"
            )),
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
