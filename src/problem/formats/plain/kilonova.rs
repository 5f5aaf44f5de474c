//! Reads the `grader.properties` of an archive from Kilonova.

use std::collections::HashMap;

use anyhow::Result;

use super::names;
use super::points::{Scoring, Subtask};
use super::settings::Settings;
use crate::base::{Explain, decimal};
use crate::model::{Io, Limits, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::checked_points;
use crate::problem::{Unread, UnreadKind};

pub const FILE_NAME: &str = "grader.properties";

const KEYS: &str = "time memory console_input test_name problem_name groups weights dependencies \
    default_score scoring_strategy task_type";
/// These change no mark of a batch problem.
const HARMLESS_KEYS: &str =
    "source tags editors author score_precision source_size communication_processes";

/// Messages call the file `shown`.
pub fn read(text: &str, shown: &str, tests: &[&str]) -> Result<Settings> {
    let file = Field::properties(shown.to_owned(), text);
    let get = |key: &str| file.text_at(key);
    let is = |key, word: &str| get(key).is_some_and(|it| it.eq_ignore_ascii_case(word));
    if let Some(kind) = get("task_type").filter(|_| !is("task_type", "batch")) {
        return Err(file.at("task_type").refusal(
            text!(
                "Kilonova's {kind} tasks",
                "problemele Kilonova de tip {kind}"
            ),
            text!(
                "describe the problem in a problem.toml, with groups and an `interactor`",
                "descrieți problema într-un problem.toml, cu grupuri și cu `interactor`"
            ),
        ));
    }
    let scoring = match get("groups") {
        _ if is("scoring_strategy", "acm-icpc") => Some(Scoring::Subtasks(vec![Subtask {
            points: 100.0,
            tests: (0..tests.len()).collect(),
        }])),
        Some(groups) => Some(subtasks(&file, groups, tests)?),
        None => None,
    };
    let io = match get("test_name") {
        _ if is("console_input", "true") => Some(Io::Standard),
        Some(name) if is("console_input", "false") => {
            Some(Io::named(name).map_err(|why| file.fault_at("test_name", why))?)
        }
        _ => None,
    };
    let free = file.optional("default_score", |it| it.number_as(checked_points));
    Ok(Settings {
        title: get("problem_name").map(String::from),
        time: file.optional("time", |it| it.number_as(Limits::time_from_seconds))?,
        memory: file.optional("memory", |it| it.number_as(Limits::size_from_mib))?,
        free_points: free?.unwrap_or(0.0),
        io,
        scoring,
        unread: Vec::from_iter(unknown_keys(&file.pairs()?, shown)),
        ..Settings::default()
    })
}

fn unknown_keys(pairs: &[(String, Field)], shown: &str) -> Option<Unread> {
    let is_known = |key: &str| {
        KEYS.split(' ')
            .chain(HARMLESS_KEYS.split(' '))
            .any(|it| it == key)
    };
    let keys = pairs.iter().map(|(key, _)| key);
    let unknown = Vec::from_iter(keys.filter(|key| !is_known(key) && !key.starts_with(['#', ';'])));
    let keys = super::list(&unknown);
    (!unknown.is_empty()).then(|| Unread {
        kind: UnreadKind::Settings,
        file: shown.to_owned(),
        fact: text!(
            "cairn did not follow {keys} in {FILE_NAME} (Kilonova)",
            "cairn nu a respectat {keys} din {FILE_NAME} (Kilonova)"
        ),
    })
}

/// A subtask also takes the tests of those it depends on, but not of those that they depend on.
fn subtasks(file: &Field, groups: &str, tests: &[&str]) -> Result<Scoring> {
    let (weights, needs) = (file.text_at("weights"), file.text_at("dependencies"));
    let groups = Vec::from_iter(groups.split(','));
    let weights = Vec::from_iter(weights.iter().flat_map(|it| it.split(',')));
    let needs = needs.map_or(vec![""; groups.len()], |it| it.split(',').collect());
    if weights.len() != groups.len() || needs.len() != groups.len() {
        return Err(file.fault(text!(
            "give `weights`, and any `dependencies`, one entry for each of the `groups`",
            "scrieți la `weights`, și la `dependencies` dacă există, câte o valoare pentru fiecare grup din `groups`"
)));
    }
    let mut by_number = HashMap::new();
    for (at, test) in tests.iter().enumerate() {
        // A number that two tests share names neither.
        (by_number.entry(names::split(test).1))
            .and_modify(|it| *it = None)
            .or_insert(Some(at));
    }
    let own = (groups.iter())
        .map(|group| members(group, |number| *by_number.get(&Some(number))?))
        .collect::<Result<Vec<_>>>()
        .explain(|| file.at("groups").label())?;
    let subtask = |at: usize| {
        let needed = members(needs[at], |number| {
            own.get(usize::try_from(number).ok()?.checked_sub(1)?)
        });
        let needed = needed.explain(|| file.at("dependencies").label())?;
        let weight = decimal::parse(weights[at]).unwrap_or(f64::NAN);
        Ok(Subtask {
            points: checked_points(weight).map_err(|why| file.fault_at("weights", why))?,
            tests: needed
                .into_iter()
                .flatten()
                .chain(&own[at])
                .copied()
                .collect(),
        })
    };
    let subtasks = (0..groups.len()).map(subtask).collect::<Result<_>>()?;
    Scoring::of_subtasks(subtasks).explain(|| file.label())
}

/// What a list such as `1-3;7` names.
fn members<T>(list: &str, find: impl Fn(u64) -> Option<T>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    for part in list.split(';').filter(|part| !part.trim().is_empty()) {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
        let (first, last): (u64, u64) =
            ends.filter(|(first, last)| first <= last).explain(|| {
                text!(
                    "`{part}` is no number or range; write such as 1-3;7",
                    "`{part}` nu este număr sau interval; scrieți de exemplu 1-3;7"
                )
            })?;
        for number in first..=last {
            found.push(find(number).explain(|| {
                text!(
                    "none has the number {number}, or several do; correct the list",
                    "numărul {number} lipsește sau apare de mai multe ori; corectați lista"
                )
            })?);
        }
    }
    Ok(found)
}
