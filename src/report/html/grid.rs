//! The table of students and tests.
//!
//! A test is one character, and a stretch of passed tests is one element, so a large class makes
//! a page with far fewer elements than its 100,000 tests.

use std::collections::BTreeSet;
use std::ops::Range;

use askama::Template;

use super::{Points, Translator};
use crate::model::{ProblemSummary, SubmissionResult, Verdict};
use crate::report::named::NamedResult;

/// More tests than this take several lines in each row.
const TESTS_IN_LINE: usize = 90;
/// More tests than this get small cells.
const ROOMY_TESTS: usize = 50;
/// More groups than this share one column.
const MAX_COLUMNS: usize = 20;

#[derive(Template)]
#[template(path = "grid.html")]
pub struct Grid<'a> {
    t: Translator,
    links: Option<&'a str>,
    columns: Vec<&'a str>,
    dense: bool,
    /// Some name is too long for its column, so all are turned on their side.
    turned: bool,
    has_classes: bool,
    has_marks: bool,
    rows: Vec<GridRow<'a>>,
    legend: Legend,
}

struct GridRow<'a> {
    entry: NamedResult<'a>,
    mark: Option<Points>,
    strips: Vec<Strip>,
}

impl<'a> Grid<'a> {
    /// The addresses of results then begin with `links`, and lead out of the page.
    pub fn linked_to(self, links: &'a str) -> Self {
        Self {
            links: Some(links),
            ..self
        }
    }
    pub fn new(
        t: Translator,
        problem: &'a ProblemSummary,
        entries: &[NamedResult<'a>],
        has_marks: bool,
    ) -> Self {
        let count = problem.tests.len();
        let groups = problem.groups.iter();
        let mut columns = Vec::from_iter(groups.map(|it| (it.title.get(t.0), it.tests.clone())));
        if columns.len() > MAX_COLUMNS {
            columns = vec![(t.say("all tests", "toate testele"), 0..count)];
        }
        let lines = count.div_ceil(TESTS_IN_LINE).max(1);
        let row = |entry: &NamedResult<'a>| GridRow {
            entry: *entry,
            mark: has_marks.then_some(t.points(entry.work.mark)),
            strips: (columns.iter().map(|column| column.1.clone()))
                .filter(|_| !entry.result.tests.is_empty())
                .map(|tests| {
                    let width = tests.len().div_ceil(lines);
                    Strip::new(problem, entry.result, tests, width)
                })
                .collect(),
        };
        Self {
            t,
            links: None,
            dense: count > ROOMY_TESTS,
            turned: columns.iter().any(|(name, tests)| {
                let room = 2 * tests.len().div_ceil(lines) + 2;
                let is_long = |word: &str| word.chars().count() > room;
                name.split(' ').any(is_long) || name.chars().count() > 3 * room
            }),
            has_classes: entries.iter().any(|entry| entry.class.is_some()),
            has_marks,
            rows: entries.iter().map(row).collect(),
            columns: columns.iter().map(|column| column.0).collect(),
            legend: Legend::new(t, entries.iter().map(|entry| entry.result)),
        }
    }
}

/// Some of one submission's tests, a character for each.
#[derive(Template)]
#[template(path = "strip.html")]
pub struct Strip {
    passed: usize,
    stretches: Vec<Stretch>,
}

struct Stretch {
    verdict: Verdict,
    /// Symbols, with the name of their test if it failed.
    pieces: Vec<(Option<String>, String)>,
}

impl Strip {
    /// A line holds `width` tests.
    pub fn new(
        problem: &ProblemSummary,
        result: &SubmissionResult,
        tests: Range<usize>,
        width: usize,
    ) -> Self {
        let pairs = problem.tests.iter().zip(&result.tests);
        let pairs: Vec<_> = pairs.take(tests.end).skip(tests.start).collect();
        let mut written: usize = 0;
        let mut stretches = Vec::new();
        for alike in pairs.chunk_by(|a, b| a.1.verdict == b.1.verdict) {
            let mut pieces: Vec<(Option<String>, String)> = Vec::new();
            for (test, run) in alike {
                let starts_line = written > 0 && written.is_multiple_of(width);
                let symbol = String::from_iter(
                    starts_line
                        .then_some('\n')
                        .into_iter()
                        .chain([run.symbol()]),
                );
                match (pieces.last_mut(), &run.failure) {
                    (Some((_, passed)), None) => *passed += &symbol,
                    (_, failure) => {
                        pieces.push((failure.as_ref().map(|_| test.name.clone()), symbol))
                    }
                }
                written += 1;
            }
            let verdict = alike[0].1.verdict;
            stretches.push(Stretch { verdict, pieces });
        }
        let passed = pairs.iter().filter(|pair| pair.1.failure.is_none()).count();
        Self { passed, stretches }
    }
}

#[derive(Template)]
#[template(path = "legend.html")]
pub struct Legend {
    t: Translator,
    verdicts: BTreeSet<Verdict>,
    borderline: bool,
}

impl Legend {
    pub fn new<'a>(t: Translator, results: impl IntoIterator<Item = &'a SubmissionResult>) -> Self {
        let (mut verdicts, mut borderline) = (BTreeSet::new(), false);
        for run in results.into_iter().flat_map(|result| &result.tests) {
            verdicts.insert(run.verdict);
            borderline |= run.borderline;
        }
        Self {
            t,
            verdicts,
            borderline,
        }
    }
}
