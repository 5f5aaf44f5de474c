//! Reads DMOJ's `init.yml`, which lists the tests and their points.

use std::path::PathBuf;

use anyhow::Result;

use super::listing::Listing;
use super::pairs::Pair;
use super::points::{Scoring, Subtask};
use super::settings::{self, Settings};
use crate::model::{Io, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::formats::manifest::groups::checked_points;

pub const FILE_NAME: &str = "init.yml";
/// These change no mark.
const HARMLESS_KEYS: [&str; 3] = ["output_prefix_length", "wall_time_factor", "hints"];

pub struct Init(Field);

impl Init {
    pub fn find(package: &Files) -> Result<Option<Self>> {
        let yaml = Field::yaml(package, FILE_NAME)?;
        Ok((yaml.has("test_cases") || yaml.has("archive")).then_some(Self(yaml)))
    }

    /// The zip that holds the tests, if one does.
    pub fn archive(&self, package: &Files) -> Result<Option<PathBuf>> {
        let Some(value) = self.0.get("archive") else {
            return Ok(None);
        };
        let path = value.path()?;
        package.find(&path).ok_or_else(|| missing(&value, &path))?;
        Ok(Some(path.into()))
    }

    pub fn read(&self, listing: &Listing) -> Result<(Vec<Pair>, Settings)> {
        expect_only(&self.0, &["archive", "test_cases", "points"])?;
        let items = self.0.get("test_cases").unwrap_or_default().items_if_any();
        if items.is_empty() {
            return Err(self.0.fault(text!(
                "cairn does not follow DMOJ's patterns for tests; list them under `test_cases`",
                "cairn nu urmează șabloanele DMOJ pentru teste; enumerați-le la `test_cases`"
            )));
        }
        let (mut pairs, mut subtasks) = (Vec::new(), Vec::new());
        let mut batches: Vec<Vec<usize>> = Vec::new();
        // Failing a test that is worth nothing ends the judging.
        let mut gates = Vec::new();
        for item in &items {
            let mut tests = gates.clone();
            if let Some(batch) = item.get("batched") {
                expect_only(item, &["batched", "points", "dependencies"])?;
                for case in batch.items_if_any() {
                    expect_only(&case, &["in", "out"])?;
                    tests.push(add_test(&case, listing, &mut pairs)?);
                }
                tests.extend(dependencies(item, &batches)?);
                batches.push(tests.clone());
            } else {
                expect_only(item, &["in", "out", "points"])?;
                tests.push(add_test(item, listing, &mut pairs)?);
            }
            tests.sort_unstable();
            tests.dedup();
            let points = self.points(item)?;
            if points == 0.0 {
                gates.clone_from(&tests);
            }
            subtasks.push(Subtask { points, tests });
        }
        let settings = Settings {
            io: Some(Io::Standard),
            scoring: Some(Scoring::of_subtasks(subtasks)?),
            used: Vec::from_iter(listing.named(FILE_NAME).cloned()),
            ..Settings::default()
        };
        Ok((pairs, settings))
    }

    fn points(&self, item: &Field) -> Result<f64> {
        let value = (item.get("points").or_else(|| self.0.get("points"))).ok_or_else(|| {
            item.fault(text!(
                "give every test or batch its `points`",
                "dați fiecărui test sau grup punctajul lui, la `points`"
            ))
        })?;
        value.number_as(checked_points)
    }
}

fn expect_only(table: &Field, known: &[&str]) -> Result<()> {
    for (key, value) in table.pairs()? {
        let is_usual_checker = key == "checker" && value.text().is_ok_and(|it| it == "standard");
        if !is_usual_checker
            && !known.contains(&key.as_str())
            && !HARMLESS_KEYS.contains(&key.as_str())
        {
            return Err(settings::refusal(&value, "DMOJ"));
        }
    }
    Ok(())
}

/// The tests of the earlier batches that this one names.
fn dependencies(batch: &Field, earlier: &[Vec<usize>]) -> Result<Vec<usize>> {
    let mut tests = Vec::new();
    for number in batch.get("dependencies").unwrap_or_default().items_if_any() {
        let position = (number.text()?.parse().ok()).and_then(|it: usize| it.checked_sub(1));
        let needed = position.and_then(|at| earlier.get(at)).ok_or_else(|| {
            number.fault(text!(
                "give the numbers of earlier batches, from 1",
                "scrieți numerele unor grupuri anterioare, de la 1"
            ))
        })?;
        tests.extend_from_slice(needed);
    }
    Ok(tests)
}

/// Gives its position. A test that is listed again keeps the one it has.
fn add_test(case: &Field, listing: &Listing, pairs: &mut Vec<Pair>) -> Result<usize> {
    let file = |key| {
        let value = case.get(key).ok_or_else(|| {
            case.fault(text!(
                "give every test its `in` and its `out`",
                "dați fiecărui test `in` și `out`"
            ))
        })?;
        let path = value.text()?;
        let found = listing.named(path).cloned();
        found.ok_or_else(|| missing(&value, path))
    };
    let (input, answer) = (file("in")?, Some(file("out")?));
    let is_same = |pair: &Pair| pair.input == input && pair.answer == answer;
    if let Some(position) = pairs.iter().position(is_same) {
        return Ok(position);
    }
    let own = super::lowercase_name(&input);
    let mut name = own.strip_suffix(".in").unwrap_or(&own).to_owned();
    while pairs.iter().any(|pair| pair.name == name) {
        name = format!("{name}-{}", pairs.len() + 1);
    }
    pairs.push(Pair::new(name, input, answer));
    Ok(pairs.len() - 1)
}

fn missing(value: &Field, path: &str) -> anyhow::Error {
    value.fault(text!(
        "there is no file {path}; add it, or correct the path",
        "nu există fișierul {path}; adăugați-l sau corectați calea"
    ))
}
