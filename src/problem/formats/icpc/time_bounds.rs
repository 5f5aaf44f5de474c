//! Works out on which tests a solution bounds the time limit, from the rules that apply to it.
//!
//! A rule that does not permit TLE bounds it from below, and one that requires TLE from above.

use std::collections::BTreeSet;

use anyhow::Result;

use super::submissions::{pattern, verdicts};
use crate::model::{Verdict, text};
use crate::problem::TimeBounds;
use crate::problem::formats::field::Field;

const USE: &str = "use_for_time_limit";

/// What one rule implies.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    lower: bool,
    upper: bool,
}

impl Demand {
    pub fn of(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self {
            lower: !permitted.is_empty() && !permitted.contains(&Verdict::TimeLimit),
            upper: required == [Verdict::TimeLimit],
        }
    }

    /// What `rule` leaves out is taken from `self`.
    fn changed_by(self, rule: &Field) -> Result<Self> {
        let list = |key| rule.get(key).map(|list| verdicts(&list)).transpose();
        let implied = Self {
            lower: list("permitted")?.map_or(self.lower, |list| Self::of(&list, &[]).lower),
            upper: list("required")?.map_or(self.upper, |list| Self::of(&[], &list).upper),
        };
        let Some(stated) = rule.get(USE) else {
            return Ok(implied);
        };
        match stated.text()? {
            "true" => Ok(implied),
            "false" => Ok(Self::default()),
            "lower" => Ok(Self {
                lower: true,
                ..implied
            }),
            "upper" => Ok(Self {
                upper: true,
                ..implied
            }),
            _ => Err(stated.fault(text!(
                "write false, lower or upper",
                "scrieți false, lower sau upper"
            ))),
        }
    }
}

/// `usual` is the folder's demand. Each rule comes with whether it is the folder's own, and `paths`
/// are those of the tests.
pub fn read<'a>(
    mut usual: Demand,
    rules: impl Iterator<Item = (bool, &'a Field)>,
    paths: &[String],
) -> Result<TimeBounds> {
    let all = BTreeSet::from_iter(0..paths.len());
    let (mut demands, mut usual_tests) = (Vec::new(), all.clone());
    for (is_folders, rule) in rules {
        let mut parts = Vec::new();
        if is_folders {
            usual = usual.changed_by(rule)?;
        } else {
            parts.push((rule.clone(), all.clone()));
        }
        for (glob, part) in rule.pairs()? {
            if let Some(pattern) = pattern(&glob).filter(|_| part.is_table() && glob != "authors") {
                let tests = (0..paths.len()).filter(|&at| pattern.is_match(&paths[at]));
                parts.push((part, tests.collect()));
            }
        }
        for (part, tests) in parts {
            if only_opts_out(&part) {
                usual_tests.retain(|test| !tests.contains(test));
            } else if !says_false(rule) || part.get(USE).is_some() {
                demands.push((Demand::default().changed_by(&part)?, tests));
            }
        }
    }
    let mut bounds = TimeBounds::default();
    for (demand, tests) in demands.into_iter().chain([(usual, usual_tests)]) {
        if demand.lower {
            bounds.lower.extend(&tests);
        }
        if demand.upper && !tests.is_empty() {
            bounds.upper.push(tests);
        }
    }
    Ok(bounds)
}

fn says_false(rule: &Field) -> bool {
    rule.get(USE)
        .is_some_and(|it| it.text().is_ok_and(|it| it == "false"))
}

/// With no demand of its own to cancel, such a rule can only mean the folder's.
fn only_opts_out(rule: &Field) -> bool {
    says_false(rule) && rule.get("permitted").or(rule.get("required")).is_none()
}
