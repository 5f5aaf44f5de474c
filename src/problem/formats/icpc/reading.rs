//! Chooses between the two meanings of the legacy scoring keys.
//!
//! The format pays `accept_score` for each test, and lets folders inherit it. DOMjudge pays it once,
//! to the folder that states it. What the package declares has to tell which is meant.

use anyhow::{Result, bail};

use super::data::Folder;
use super::grader::{self, Dialect};
use super::plan::Plan;
use crate::model::{Aggregation, Group, text};
use crate::problem::score::leaves;

const USUAL_POINTS: f64 = 100.0;

/// What a package shows of the judge that it was made for.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// Tools for other judges write a `.timelimit` too.
    pub has_time_file: bool,
    pub has_ini: bool,
    /// `validation` says that the validator scores every test, which DOMjudge's never does.
    pub declares_scores: bool,
    pub writes_scores: bool,
    /// The highest `@EXPECTED_SCORE@` of its solutions. Early Kattis packages have that tag too.
    pub expected_score: Option<f64>,
}

struct Reading<'a> {
    root: Group,
    plan: Plan<'a>,
}

impl Evidence {
    fn points_to_domjudge(self) -> bool {
        self.has_ini
            || (self.has_time_file && (self.writes_scores || self.expected_score.is_some()))
    }
}

/// Returns the root. The tests go to `plan`.
pub fn groups<'a>(data: &Folder, evidence: Evidence, plan: &mut Plan<'a>) -> Result<Group> {
    let read = |dialect, is_scored| -> Result<Reading<'a>> {
        let mut plan = plan.clone();
        let root = grader::groups(data, dialect, is_scored, &mut plan)?;
        Ok(Reading { root, plan })
    };
    let legacy = read(Dialect::Legacy, evidence.declares_scores);
    let is_possible = evidence.points_to_domjudge()
        || evidence.has_time_file
        || evidence.expected_score.is_some()
        || (evidence.writes_scores && legacy.is_err());
    let domjudge = (is_possible && !evidence.declares_scores)
        .then(|| read(Dialect::Domjudge, evidence.writes_scores).ok())
        .flatten()
        .filter(|reading| reading.root.points > 0.0);
    let chosen = match (legacy, domjudge) {
        (Ok(legacy), Some(domjudge)) => match is_domjudges(data, evidence, &legacy, &domjudge)? {
            true => noted(domjudge),
            false => legacy,
        },
        (Err(_), Some(domjudge))
            if evidence.points_to_domjudge()
                || domjudge.root.points == evidence.expected_score.unwrap_or(USUAL_POINTS)
                || grader::declares_total(data)? =>
        {
            noted(domjudge)
        }
        (legacy, _) => legacy?,
    };
    *plan = chosen.plan;
    Ok(chosen.root)
}

/// For a package that can be read both ways.
fn is_domjudges(
    data: &Folder,
    evidence: Evidence,
    legacy: &Reading,
    domjudge: &Reading,
) -> Result<bool> {
    let (by_test, by_group) = (legacy.root.points, domjudge.root.points);
    if by_test == by_group {
        let are_alike = !evidence.writes_scores && earners(&legacy.root) == earners(&domjudge.root);
        return Ok(evidence.points_to_domjudge() && !are_alike);
    }
    match evidence.expected_score {
        Some(expected) if expected == by_group || expected > by_test => Ok(true),
        Some(expected) if expected == by_test || expected > by_group => Ok(false),
        _ if by_test == USUAL_POINTS && !evidence.points_to_domjudge() => Ok(false),
        _ if by_group == USUAL_POINTS && evidence.points_to_domjudge() => Ok(true),
        _ => bail!(text!(
            "{shown}: the tests are worth {by_test} by the ICPC format, which pays `accept_score` for each test, and {by_group} on DOMjudge, which pays it once for a group; say which with `range: 0 {by_test}` or `range: 0 {by_group}` in its testdata.yaml",
            "{shown}: testele valorează {by_test} după formatul ICPC, care dă `accept_score` pentru fiecare test, și {by_group} în DOMjudge, care îl dă o dată pentru o grupă; alegeți scriind `range: 0 {by_test}` sau `range: 0 {by_group}` în testdata.yaml",
            shown = data.shown
        )),
    }
}

/// For each group that has points: its first test, its points, and whether it can earn a part of them.
fn earners(root: &Group) -> Vec<(usize, f64, bool)> {
    let describe = |group: &Group| {
        let is_divided = group.aggregation == Aggregation::Sum && group.tests.len() > 1;
        (group.tests.start, group.points, is_divided)
    };
    let groups = leaves(root).into_iter();
    groups.filter(|it| it.points > 0.0).map(describe).collect()
}

fn noted(mut reading: Reading) -> Reading {
    reading.plan.assumptions.push(text!(
        "points are counted as on DOMjudge: a group earns its `accept_score` once, or else what the validator gives its tests",
        "punctele se socotesc ca în DOMjudge: o grupă primește o singură dată `accept_score` sau, în lipsa lui, cât dă verificatorul testelor ei"
    ));
    reading
}
