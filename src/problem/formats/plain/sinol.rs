//! Reads the `config.yml` and the `prog` folder of a Polish Sinol package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::listing::Listing;
use super::pairs::Pair;
use super::points::{Scoring, Subtask};
use super::settings::Settings;
use super::{lowercase_name, programs};
use crate::model::{Io, Limits, Text, text};
use crate::problem::Protocol;
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::checked_points;

pub const FILE_NAME: &str = "config.yml";
const KEYS: &str = "scores time_limit time_limits memory_limit memory_limits";

/// `prog/abc.cpp` answers the tests `in/abc1.in`, whose answers a package need not store.
pub fn solution<'a>(listing: &'a Listing) -> Option<&'a PathBuf> {
    let names_the_tests = |file: &PathBuf| {
        let id = stem(file);
        let mut inputs = listing.files.iter().filter(|it| it.starts_with("in"));
        inputs.any(|it| {
            (stem(it).strip_prefix(&id)).is_some_and(|rest| rest.starts_with(char::is_numeric))
        })
    };
    let mut sources = (listing.files.iter())
        .filter(|file| file.parent() == Some(Path::new("prog")) && programs::is_source(file));
    (listing.named(FILE_NAME)).and_then(|_| sources.find(|file| names_the_tests(file)))
}

/// `tests` are those that earn points.
pub fn read(listing: &Listing, tests: &[Pair]) -> Result<Settings> {
    let file = listing.named(FILE_NAME);
    let config = (file.map(|it| listing.yaml(it)).transpose()?).unwrap_or_default();
    for (key, value) in config.pairs()? {
        // The `sinol_` keys are for the authors' tools.
        let is_harmless = key.starts_with("title") || key.starts_with("sinol_");
        if !is_harmless && !KEYS.split(' ').any(|known| known == key) {
            return Err(super::settings::refusal(&value, "Sinol"));
        }
    }
    let time = limit(&config, "time_limit", tests)?
        .map(|it| it.number_as(|ms| Limits::time_from_seconds(ms / 1e3)));
    let memory = limit(&config, "memory_limit", tests)?
        .map(|it| it.number_as(|kib| Limits::size_from_mib(kib / 1024.0)));
    let checker = checker(listing)?.map(|it| programs::stated(listing, it, Protocol::Sinol));
    Ok(Settings {
        title: config.optional("title", Field::as_written)?,
        time: time.transpose()?,
        memory: memory.transpose()?,
        io: file.map(|_| Io::Standard),
        scoring: Some(scoring(&config, tests)?),
        checker: checker.transpose()?,
        used: Vec::from_iter(file.cloned()),
        ..Settings::default()
    })
}

pub fn unchecked_scores(listing: &Listing) -> Option<Text> {
    let config = listing.yaml(listing.named(FILE_NAME)?).ok()?;
    config.has("sinol_expected_scores").then(|| {
        text!(
            "the `sinol_expected_scores` of {FILE_NAME} are not checked",
            "punctajele `sinol_expected_scores` din {FILE_NAME} nu sunt verificate"
        )
    })
}

fn stem(file: &Path) -> String {
    let name = lowercase_name(file);
    name.split('.').next().unwrap_or_default().to_owned()
}

/// A test's own limit comes before its group's, and that before the package's.
fn limit(config: &Field, key: &str, tests: &[Pair]) -> Result<Option<Field>> {
    let Some(table) = config.get(&format!("{key}s")) else {
        return Ok(config.get(key));
    };
    let of_test = |test: &Pair| {
        let id = test.name.trim_start_matches(|c: char| !c.is_ascii_digit());
        (table.get(id))
            .or_else(|| table.get(&test.subtask?.to_string()))
            .or_else(|| config.get(key))
    };
    let amounts = tests.iter().map(|it| of_test(it).map(|it| it.number()));
    let amounts = amounts.map(Option::transpose).collect::<Result<Vec<_>>>()?;
    if amounts.windows(2).any(|two| two[0] != two[1]) {
        return Err(table.refusal(
            text!(
                "limits that differ between tests",
                "limite diferite de la un test la altul"
            ),
            text!(
                "put one `{key}` in their place",
                "puneți în locul lor un singur `{key}`"
            ),
        ));
    }
    Ok(tests.first().and_then(of_test))
}

fn scoring(config: &Field, tests: &[Pair]) -> Result<Scoring> {
    let mut groups: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (at, test) in tests.iter().enumerate() {
        let group = groups.entry(test.subtask.unwrap_or_default()).or_default();
        group.push(at);
    }
    let points = match config.get("scores") {
        Some(scores) => stated_points(&scores, &Vec::from_iter(groups.keys().copied()))?,
        None => equal_points(groups.len()),
    };
    let subtasks = groups.into_values().zip(points);
    Scoring::of_subtasks(Vec::from_iter(
        subtasks.map(|(tests, points)| Subtask { points, tests }),
    ))
}

fn stated_points(scores: &Field, groups: &[u64]) -> Result<Vec<f64>> {
    for (key, value) in scores.pairs()? {
        let has_tests = key.parse().is_ok_and(|group: u64| groups.contains(&group));
        if !has_tests && value.number()? != 0.0 {
            return Err(value.fault(text!(
                "this Sinol group has no tests in `in`; generate them, or get the package with its tests",
                "acest grup Sinol nu are teste în `in`; generați-le sau luați pachetul cu tot cu teste"
            )));
        }
    }
    let of_group = |group: &u64| {
        let value = scores.get(&group.to_string()).ok_or_else(|| {
            scores.fault(text!(
                "group {group} has no points; add them",
                "grupul {group} nu are punctaj; adăugați-l"
            ))
        })?;
        value.number_as(checked_points)
    };
    groups.iter().map(of_group).collect()
}

/// Whole numbers that make 100. The last groups get what is left over.
fn equal_points(count: usize) -> Vec<f64> {
    let of_group = |at: usize| 100 / count + usize::from(count - at <= 100 % count);
    (0..count).map(|at| of_group(at) as f64).collect()
}

/// `prog/abcchk.cpp`. `prog/abcsoc.cpp` makes the task interactive.
fn checker<'a>(listing: &'a Listing) -> Result<Option<&'a PathBuf>> {
    let program = |end: &str| {
        let own = (listing.files.iter())
            .filter(|file| file.parent().is_some_and(|it| it.ends_with("prog")))
            .filter(|file| stem(file).len() > end.len() && stem(file).ends_with(end));
        own.min_by_key(|file| !programs::is_source(file))
    };
    if let Some(interactor) = program("soc") {
        bail!(text!(
            "{file}: cairn does not support Sinol's interactors; describe the problem in a problem.toml, with groups and an `interactor`",
            "{file}: cairn nu acceptă interactorii Sinol; descrieți problema într-un problem.toml, cu grupuri și cu `interactor`",
            file = listing.show(interactor)
        ));
    }
    Ok(program("chk"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_last_groups_get_the_points_that_are_left_over() {
        assert_eq!(super::equal_points(3), [33.0, 33.0, 34.0]);
        assert_eq!(super::equal_points(2), [50.0, 50.0]);
    }
}
