//! Gives the tests of a plain folder their groups and their points.

use anyhow::{Result, bail, ensure};

use super::names;
use super::pairs::Pair;
use super::settings::Settings;
use crate::base::{Explain, decimal};
use crate::model::{Aggregation, Group, Text, text};
use crate::problem::formats::manifest::groups::{MAX_POINTS, checked_points, distinct, parent};
use crate::problem::score;

pub const FILE_NAMES: [&str; 4] = ["teste.txt", "tests.txt", "punctaj.txt", "points.txt"];
pub const USUAL_TOTAL: f64 = 100.0;

/// Tests go by their positions.
#[derive(Clone, PartialEq)]
pub enum Scoring {
    Tests(Vec<f64>),
    Subtasks(Vec<Subtask>),
}

/// It may share tests with others.
#[derive(Clone, PartialEq)]
pub struct Subtask {
    pub points: f64,
    pub tests: Vec<usize>,
}

impl Scoring {
    pub fn of_subtasks(subtasks: Vec<Subtask>) -> Result<Self> {
        ensure!(
            subtasks.iter().any(|it| it.points > 0.0)
                && subtasks.iter().all(|it| !it.tests.is_empty()),
            text!(
                "give every subtask some tests, and at least one some points",
                "dați teste fiecărui subtask și puncte măcar unuia"
            )
        );
        Ok(Self::Subtasks(subtasks))
    }
}

/// Reads lines of `TEST POINTS`, and returns the points of each of `tests`.
pub fn read(text: &str, shown: &str, tests: &[&str], notes: &mut Vec<Text>) -> Result<Vec<f64>> {
    let mut points = vec![None; tests.len()];
    let numbers: Vec<_> = tests.iter().map(|test| names::split(test).1).collect();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        let is_heading = number == 1 && !line.contains(|c: char| c.is_ascii_digit());
        let line = line.replace(['"', ';'], " ");
        if is_heading || line.trim_matches(is_separator).is_empty() {
            continue;
        }
        let mut assign = || {
            let (test, worth) = entry(&line).explain(|| {
                text!(
                    "write a test and its points, from 0 to {MAX_POINTS}, such as `1 10`",
                    "scrieți un test și punctajul lui, de la 0 la {MAX_POINTS}, de exemplu `1 10`"
                )
            })?;
            let wanted = test.parse().ok();
            let numbered = (0..tests.len()).filter(|&at| wanted.is_some() && numbers[at] == wanted);
            let named = tests
                .iter()
                .position(|name| *name == test.trim_end_matches(".in"));
            let position = match (named, &numbered.collect::<Vec<_>>()[..]) {
                (Some(position), _) | (None, &[position]) => position,
                (None, []) => bail!(text!(
                    "there is no test {test}; add it, or remove this line",
                    "nu există testul {test}; adăugați-l sau ștergeți această linie"
                )),
                _ => bail!(text!(
                    "several tests have the number {test}; write the test's whole name",
                    "mai multe teste au numărul {test}; scrieți numele întreg al testului"
                )),
            };
            let earlier = points[position].replace(worth);
            ensure!(
                earlier.is_none(),
                text!(
                    "test {test} is listed twice; remove one line",
                    "testul {test} apare de două ori; ștergeți o linie"
                )
            );
            Ok(())
        };
        assign().explain(|| Text::verbatim(format!("{shown}:{number}")))?;
    }
    let missing = tests
        .iter()
        .zip(&points)
        .filter(|(_, worth)| worth.is_none());
    let missing = super::list(missing.map(|(test, _)| test));
    let is_complete = score::round(points.iter().flatten().sum()) == USUAL_TOTAL;
    notes.extend((is_complete && !missing.is_empty()).then(|| worthless(&missing)));
    ensure!(
        missing.is_empty() || is_complete,
        text!(
            "{shown} gives no points to {missing}; add a line such as `1 10` for each test",
            "{shown} nu dă puncte pentru {missing}; adăugați câte o linie precum `1 10` pentru fiecare test"
        )
    );
    let points: Vec<f64> = points.into_iter().map(Option::unwrap_or_default).collect();
    ensure!(
        points.iter().any(|&worth| worth > 0.0),
        text!(
            "{shown}: no test is worth anything; give one some points",
            "{shown}: niciun test nu valorează nimic; dați puncte măcar unuia"
        )
    );
    Ok(points)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn entry(line: &str) -> Option<(&str, f64)> {
    let (test, worth) = line.trim().split_once(is_separator)?;
    let worth = decimal::parse(worth.trim_matches(is_separator))?;
    Some((test, checked_points(worth).ok()?))
}

fn worthless(tests: &str) -> Text {
    text!(
        "these tests were given no points, so they earn none: {tests}",
        "aceste teste nu au primit puncte, deci nu aduc niciunul: {tests}"
    )
}

/// The groups, and the positions in `pairs` in the order that they give them. The examples come
/// first in `pairs`, and the positions in `said` start after them.
pub fn groups(
    problem: &str,
    pairs: &[Pair],
    said: &Settings,
    notes: &mut Vec<Text>,
) -> (Group, Vec<usize>) {
    let examples = pairs.partition_point(|pair| pair.is_example);
    let (mut groups, order) = graded_groups(&pairs[examples..], said, notes);
    for group in &mut groups {
        for range in group.requires.iter_mut().chain([&mut group.tests]) {
            *range = range.start + examples..range.end + examples;
        }
    }
    if examples > 0 {
        let group = Group {
            name: "examples".into(),
            tests: 0..examples,
            ..Group::default()
        };
        groups.insert(0, group);
    }
    let order = (0..examples).chain(order.into_iter().map(|at| at + examples));
    (parent(problem, Aggregation::Sum, groups), order.collect())
}

fn graded_groups(
    pairs: &[Pair],
    said: &Settings,
    notes: &mut Vec<Text>,
) -> (Vec<Group>, Vec<usize>) {
    let tests = Vec::from_iter(pairs.iter().map(|pair| pair.name.as_str()));
    let as_found = (0..tests.len()).collect();
    let (mut groups, order) = match &said.scoring {
        Some(Scoring::Subtasks(subtasks)) => stated_groups(subtasks, &tests, notes),
        Some(Scoring::Tests(points)) => (
            named_groups(pairs, Some(points), USUAL_TOTAL, notes),
            as_found,
        ),
        None => (
            named_groups(
                pairs,
                None,
                (USUAL_TOTAL - said.free_points).max(1.0),
                notes,
            ),
            as_found,
        ),
    };
    groups.extend((said.free_points > 0.0).then(|| Group {
        name: "default score".into(),
        points: said.free_points,
        tests: tests.len()..tests.len(),
        ..Group::default()
    }));
    (groups, order)
}

/// A test belongs to the first subtask that has it, and the later ones require it.
fn stated_groups(
    subtasks: &[Subtask],
    tests: &[&str],
    notes: &mut Vec<Text>,
) -> (Vec<Group>, Vec<usize>) {
    let (mut groups, mut order) = (Vec::new(), Vec::new());
    let mut places = vec![None; tests.len()];
    for (subtask, number) in subtasks.iter().zip(1..) {
        let (start, mut requires) = (order.len(), Vec::new());
        for test in std::collections::BTreeSet::from_iter(subtask.tests.iter().copied()) {
            match places[test] {
                Some(place) => requires.push(place..place + 1),
                None => {
                    places[test] = Some(order.len());
                    order.push(test);
                }
            }
        }
        groups.push(Group {
            name: format!("subtask {number}"),
            points: subtask.points,
            tests: start..order.len(),
            requires: distinct(requires),
            ..Group::default()
        });
    }
    let left = Vec::from_iter((0..tests.len()).filter(|&test| places[test].is_none()));
    if !left.is_empty() {
        notes.push(worthless(&super::list(
            left.iter().map(|&test| tests[test]),
        )));
        groups.push(Group {
            name: "other tests".into(),
            tests: order.len()..tests.len(),
            ..Group::default()
        });
        order.extend(left);
    }
    (groups, order)
}

/// Subtasks are all or nothing. Without them, neighbours of equal worth make a group.
fn named_groups(
    pairs: &[Pair],
    points: Option<&[f64]>,
    total: f64,
    notes: &mut Vec<Text>,
) -> Vec<Group> {
    let tests = Vec::from_iter(pairs.iter().map(|pair| pair.name.as_str()));
    let subtasks = Vec::from_iter(pairs.iter().map(|pair| pair.subtask));
    let has_subtasks = subtasks.iter().any(Option::is_some);
    let positions: Vec<usize> = (0..tests.len()).collect();
    let runs: Vec<&[usize]> = (positions.chunk_by(|&a, &b| match points {
        Some(points) if !has_subtasks => points[a] == points[b],
        _ => subtasks[a] == subtasks[b],
    }))
    .collect();
    let group = |run: &&[usize]| {
        let range = run[0]..run[0] + run.len();
        Group {
            name: match (subtasks[range.start], &tests[range.clone()]) {
                (Some(number), _) => format!("subtask {number}"),
                (None, [first, .., last]) => format!("{first} … {last}"),
                (None, only) => only.concat(),
            },
            points: points.map_or(total / runs.len() as f64, |points| {
                score::round(points[range.clone()].iter().sum())
            }),
            aggregation: match subtasks[range.start] {
                Some(_) => Aggregation::Min,
                None => Aggregation::Sum,
            },
            is_named_after_tests: subtasks[range.start].is_none(),
            tests: range,
            ..Group::default()
        }
    };
    let children: Vec<Group> = runs.iter().map(group).collect();
    notes.extend(match (points, has_subtasks) {
        (Some(_), _) => None,
        (None, true) => Some(text!(
            "the subtasks share {total} points equally",
            "subtaskurile împart în mod egal {total} de puncte"
        )),
        (None, false) => Some(text!(
            "the tests share {total} points equally",
            "testele împart în mod egal {total} de puncte"
        )),
    });
    if has_subtasks {
        notes.push(text!(
            "a subtask earns its points only if all its tests pass",
            "un subtask primește punctele doar dacă trec toate testele lui"
        ));
    }
    children
}
