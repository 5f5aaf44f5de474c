//! Reads the limits and CMS's score parameters that a jury copied into a note beside its tests.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;
use serde::Deserialize;

use super::points::{Scoring, Subtask};
use super::settings::Settings;
use crate::base::{Explain, decimal, pattern};
use crate::model::{Limits, text};
use crate::problem::formats::manifest::groups::checked_points;

/// A line that starts with the limit's name, and has a number and perhaps its unit.
static LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?m)^\W*(?:(?<time>time[ _]?limit|limit[aă] de timp|timp maxim)",
        r"|(?<memory>memory[ _]?limit|limit[aă] de memorie|memorie total))",
        r"[^\d\n]{0,40}(?<number>\d+(?:[.,]\d+)?)[ \t]*(?<unit>[a-z]*)",
    ))
});
static LIST_START: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[\s*\[\s*\d"));
static ABOUT_POINTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)group|grup|scor|punct|point|subtask|cms|^\s*\["));

/// The tests of a subtask.
#[derive(Deserialize)]
#[serde(untagged)]
enum Members {
    Next(usize),
    Matching(String),
    Named(Vec<String>),
}

pub fn read(text: &str, tests: &[&str], has_checker: bool) -> Result<Settings> {
    let lower = text.to_lowercase();
    let seconds = amount("time", &lower, |unit| match unit {
        "" | "s" => Some(1.0),
        _ if unit == "ms" || unit.starts_with("mil") => Some(1e-3),
        _ => unit.starts_with("sec").then_some(1.0),
    });
    let mib = amount("memory", &lower, |unit| match unit.chars().next() {
        None | Some('m') => Some(1.0),
        Some('k') => Some(1.0 / 1024.0),
        Some('g') => Some(1024.0),
        _ => None,
    });
    // Only a checker gives part of a test, and without that a product is the minimum.
    let is_other_type =
        lower.contains("groupthreshold") || (has_checker && lower.contains("groupmul"));
    ensure!(
        !is_other_type,
        text!(
            "GroupThreshold, and GroupMul with a checker, are not supported; write the groups in a problem.toml",
            "GroupThreshold și GroupMul cu evaluator nu sunt acceptate; scrieți grupurile într-un problem.toml"
        )
    );
    Ok(Settings {
        // Without a unit, 1000 is hardly seconds.
        time: (seconds.filter(|&it| it <= 60.0)).and_then(|it| Limits::time_from_seconds(it).ok()),
        memory: (mib.filter(|&it| it <= 8192.0)).and_then(|it| Limits::size_from_mib(it).ok()),
        scoring: parameters(text).map(|it| subtasks(it, tests)).transpose()?,
        ..Settings::default()
    })
}

/// `None` unless all the lines that give it agree.
fn amount(limit: &str, text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let mut amounts = (LIMIT
        .captures_iter(text)
        .filter(|found| found.name(limit).is_some()))
    .map(|found| Some(decimal::parse(&found["number"])? * scale(&found["unit"])?));
    let first = amounts.next()?;
    first.filter(|_| amounts.all(|other| other == first))
}

pub fn has_limits(text: &str) -> bool {
    let lower = text.to_lowercase();
    LIMIT.is_match(&lower) && !lower.contains("limit exceeded")
}

pub fn has_parameters(text: &str) -> bool {
    parameters(text).is_some()
}

fn parameters(text: &str) -> Option<Vec<(f64, Members)>> {
    let list = LIST_START
        .find(text)
        .filter(|_| ABOUT_POINTS.is_match(text))?;
    let json = serde_json::Deserializer::from_str(&text[list.start()..]);
    json.into_iter().next()?.ok()
}

/// As in CMS, counts take the tests in alphabetical order, and a pattern fits a name's start.
fn subtasks(parameters: Vec<(f64, Members)>, tests: &[&str]) -> Result<Scoring> {
    let mut order = Vec::from_iter(0..tests.len());
    order.sort_by_key(|&at| tests[at]);
    let (mut subtasks, mut counted) = (Vec::new(), 0usize);
    for ((points, members), number) in parameters.into_iter().zip(1..) {
        let those = |fits: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..tests.len()).filter(|&at| fits(tests[at])))
        };
        let members = match members {
            Members::Next(count) => {
                let next = order.iter().copied().skip(counted).take(count);
                counted = counted.saturating_add(count);
                next.collect()
            }
            Members::Matching(start) => {
                let start = Regex::new(&format!("(?i)^(?:{start})")).ok().explain(|| {
                    text!(
                        "cannot read the pattern `{start}`; simplify it",
                        "nu se poate citi șablonul `{start}`; simplificați-l"
                    )
                })?;
                those(&|test| start.is_match(test))
            }
            Members::Named(names) => {
                let found = those(&|test| names.iter().any(|name| name.to_lowercase() == test));
                if found.len() == names.len() {
                    found
                } else {
                    Vec::new()
                }
            }
        };
        if members.is_empty() && counted <= tests.len() {
            bail!(text!(
                "tests of subtask {number} are missing; add them, or correct the score parameters",
                "lipsesc teste din subtaskul {number}; adăugați-le sau corectați parametrii de punctare"
            ));
        }
        subtasks.push(Subtask {
            points: checked_points(points)?,
            tests: members,
        });
    }
    let count = tests.len();
    ensure!(
        counted == 0 || counted == count,
        text!(
            "the score parameters are for {counted} tests, but there are {count}; correct one or the other",
            "numărul de teste din parametrii de punctare este {counted}, dar există {count}; corectați-i sau corectați testele"
        )
    );
    Scoring::of_subtasks(subtasks)
}
