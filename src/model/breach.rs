//! Where a program departs from one of its problem's rules, and what that costs.

use std::fmt;

use super::{Decimal, Finding, FindingKind, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    /// A position among the problem's rules. However often a rule is broken, it is charged once.
    pub rule: usize,
    /// The part of the rule that it goes against, as a sentence.
    pub demand: Text,
    /// What the rule states.
    pub penalty: Option<Penalty>,
    /// It rests on the source alone, so it holds no secret.
    pub finding: Finding,
}

impl Breach {
    /// `None` leaves it to the teacher: the rule states no penalty, or cairn is not sure.
    pub fn cost(&self) -> Option<Penalty> {
        let is_sure = self.finding.kind == FindingKind::BrokenRule;
        self.penalty.filter(|_| is_sure)
    }

    /// Those of one program that the teacher is asked about: no breach of their rule has a cost.
    pub fn unsettled(all: &[Self]) -> Vec<&Self> {
        let is_settled = |rule: usize| all.iter().any(|it| it.rule == rule && it.cost().is_some());
        all.iter().filter(|it| !is_settled(it.rule)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Penalty {
    Points(f64),
    /// Of the points that were earned.
    Percent(f64),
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
