//! How a penalty is written, and what it leaves of a score.

use std::str::FromStr;

use super::score;
use crate::base::decimal;
use crate::model::{Penalty, Text, text};

impl Penalty {
    /// Never below zero.
    pub fn taken_from(self, score: f64) -> f64 {
        let left = match self {
            Self::Points(points) => score - points,
            Self::Percent(percent) => score * (100.0 - percent) / 100.0,
        };
        score::round(left.max(0.0))
    }

    pub fn is_free(self) -> bool {
        self.taken_from(1.0) == 1.0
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
