//! A task's scoring: `score_type_parameters` if they are stated, else the subtasks of its script,
//! else equal points for every test.

use anyhow::Result;
use regex_lite::Regex;

use super::script::{Script, too_large};
use super::{ORIGINAL, Task};
use crate::model::{Aggregation, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::foreign::{MAX_TESTS, checked_count, test_count};
use crate::problem::formats::manifest::groups::checked_points;
use crate::problem::score::round;

const PARAMETERS: &str = "score_type_parameters";
/// Scores are kept to this many decimals anyway.
const MOST_DECIMALS: f64 = 6.0;

pub struct Subtask {
    /// Empty if it has none.
    pub name: String,
    pub points: f64,
    pub aggregation: Aggregation,
    /// By their numbers, from 0.
    pub tests: Vec<usize>,
}

/// `has_shares` says whether a test can earn a part of its credit.
pub(super) fn read(task: Task, script: &Script, has_shares: bool) -> Result<Vec<Subtask>> {
    let yaml = task.yaml;
    let count = match yaml.get("n_input") {
        Some(count) => test_count(&count)?,
        None if script.tests.is_empty() => stored_count(task)?,
        None => checked_count(script.tests.len(), &task.file(script.name))?,
    };
    let aggregation = match yaml.optional("score_type", Field::as_written)?.as_deref() {
        None => None,
        Some("Sum" | "sum") => Some(Aggregation::Sum),
        Some("GroupMin" | "Min" | "min") => Some(Aggregation::Min),
        Some("GroupMul") if !has_shares => Some(Aggregation::Min),
        Some(other) => {
            return Err(yaml
                .at("score_type")
                .unsupported(text!("`{other}`", "`{other}`")));
        }
    };
    let whole = |points, aggregation| {
        vec![Subtask {
            name: String::new(),
            points: round(points),
            aggregation,
            tests: (0..count).collect(),
        }]
    };
    let listed = script.tests.len();
    let mut subtasks = match (aggregation, yaml.get(PARAMETERS)) {
        (Some(Aggregation::Sum), Some(each)) if each.items_if_any().is_empty() => whole(
            each.number_as(checked_points)? * count as f64,
            Aggregation::Sum,
        ),
        (Some(aggregation), Some(list)) => stated(&list, count, aggregation)?,
        (None, Some(list)) => {
            let remedy = text!(
                "add a `score_type`, such as GroupMin, or remove this key",
                "adăugați un `score_type`, de exemplu GroupMin, sau scoateți această cheie"
            );
            return Err(list.fault(remedy));
        }
        _ if listed > 0 && listed != count => {
            let remedy = text!(
                "{name} has {listed} tests; make the two agree",
                "{name} are {listed} teste; puneți-le de acord",
                name = script.name
            );
            return Err(yaml.fault_at("n_input", remedy));
        }
        _ if script.parts.is_empty() => whole(
            yaml.optional("total_value", |it| it.number_as(checked_points))?
                .unwrap_or(100.0),
            aggregation.unwrap_or(Aggregation::Sum),
        ),
        _ => scripted(task, script, aggregation)?,
    };
    if subtasks.len() == script.parts.len() {
        for (subtask, part) in subtasks.iter_mut().zip(&script.parts) {
            subtask.name.clone_from(&part.name);
        }
    }
    subtasks.retain(|it| !it.tests.is_empty() || it.points > 0.0);
    if subtasks.is_empty() || subtasks.iter().any(|it| it.tests.is_empty()) {
        let remedy = text!(
            "a subtask has no tests; add some, or remove it",
            "un subtask nu are teste; adăugați câteva sau scoateți-l"
        );
        return Err(task.yaml.fault(remedy));
    }
    Ok(subtasks)
}

/// The decimals to which a score is rounded, if the task states them and some score has more.
pub fn decimals(yaml: &Field, subtasks: &[Subtask], has_shares: bool) -> Result<Option<u8>> {
    let Some(stated) = yaml.get("score_precision") else {
        return Ok(None);
    };
    let decimals = stated.number()?;
    if decimals < 0.0 || decimals.fract() != 0.0 {
        return Err(stated.fault(text!(
            "give a number of decimals, such as 0 or 2",
            "scrieți un număr de zecimale, de exemplu 0 sau 2"
        )));
    }
    let has_more = |subtask: &Subtask| {
        let step = match subtask.aggregation {
            Aggregation::Min | Aggregation::Custom => subtask.points,
            Aggregation::Sum => subtask.points / subtask.tests.len() as f64,
        };
        round(step * 10_f64.powf(decimals)).fract() != 0.0
    };
    let matters = decimals < MOST_DECIMALS && (has_shares || subtasks.iter().any(has_more));
    Ok(matters.then_some(decimals as u8))
}

/// The inputs have to be numbered from 0, with no gap.
fn stored_count(task: Task) -> Result<usize> {
    let mut names = task.files.list("input");
    names.retain(|name| !crate::base::tree::is_litter(name));
    if names.is_empty() {
        let remedy = text!(
            "the task has no tests; add gen/GEN or gen/cases.gen, or input/input0.txt and those after it",
            "problema nu are teste; adăugați gen/GEN sau gen/cases.gen, ori input/input0.txt și următoarele"
        );
        return Err(task.yaml.fault(remedy));
    }
    let count = checked_count(names.len(), &task.file("input"))?;
    let is_in_turn = |name: &String| {
        let name = name.to_lowercase();
        let number = name.trim_start_matches("input").trim_end_matches(".txt");
        (number.parse::<usize>()).is_ok_and(|it| it < count && name == format!("input{it}.txt"))
    };
    match names.iter().filter(|name| !is_in_turn(name)).max() {
        None => Ok(count),
        Some(stray) => Err(task.file(&format!("input/{stray}")).fault(
            text!(
                "call the inputs input0.txt, input1.txt and so on, with no gap, or give their number in `n_input`",
                "numiți intrările input0.txt, input1.txt și așa mai departe, fără goluri, sau scrieți numărul lor în `n_input`"
            ),
        )),
    }
}

fn scripted(task: Task, script: &Script, stated: Option<Aggregation>) -> Result<Vec<Subtask>> {
    // Only task-maker reads that file, and it adds up the tests of a lone subtask.
    let usual = match task.yaml_name == ORIGINAL && script.parts.len() == 1 {
        true => Aggregation::Sum,
        false => Aggregation::Min,
    };
    let file = &task.file(script.name);
    let (mut subtasks, mut total) = (Vec::new(), 0);
    for (position, part) in script.parts.iter().enumerate() {
        let tests = script.tests_of(position, file)?;
        total += tests.len();
        if total > MAX_TESTS {
            return Err(too_large(file));
        }
        subtasks.push(Subtask {
            name: String::new(),
            points: part.points,
            aggregation: stated.unwrap_or(usual),
            tests,
        });
    }
    Ok(subtasks)
}

/// Each item has the points, and a number of tests, a pattern for their names or a list of those.
fn stated(list: &Field, count: usize, aggregation: Aggregation) -> Result<Vec<Subtask>> {
    let fault = || {
        let remedy = text!(
            "give the points and the tests of each subtask, such as [[30, 2], [70, 5]], within the {count} tests",
            "scrieți punctajul și testele fiecărui subtask, de exemplu [[30, 2], [70, 5]], în limita celor {count} teste"
        );
        list.fault(remedy)
    };
    let (mut subtasks, mut total) = (Vec::new(), 0);
    for item in list.items_if_any() {
        let parts = match item.is_table() {
            true => Vec::from_iter(
                ["max_score", "testcases"]
                    .iter()
                    .filter_map(|it| item.get(it)),
            ),
            false => item.items_if_any(),
        };
        let [points, tests, ..] = &parts[..] else {
            return Err(fault());
        };
        let tests = members(tests, total, count).ok_or_else(fault)?;
        total += tests.len();
        if total > MAX_TESTS {
            return Err(fault());
        }
        subtasks.push(Subtask {
            name: String::new(),
            points: points.number_as(checked_points)?,
            aggregation,
            tests,
        });
    }
    Ok(subtasks)
}

/// `taken` is how many tests the earlier subtasks have.
fn members(tests: &Field, taken: usize, count: usize) -> Option<Vec<usize>> {
    let Ok(written) = tests.text() else {
        let number = |name: &String| name.parse().ok().filter(|it: &usize| *it < count);
        let mut numbers: Vec<usize> = tests
            .words()
            .ok()?
            .iter()
            .map(number)
            .collect::<Option<_>>()?;
        numbers.sort_unstable();
        numbers.dedup();
        return Some(numbers);
    };
    if tests.is_number() {
        let end = taken.checked_add(written.parse().ok()?)?;
        return (end <= count).then(|| (taken..end).collect());
    }
    let pattern = Regex::new(&format!("^(?:{written})")).ok()?;
    Some(Vec::from_iter(
        (0..count).filter(|it| pattern.is_match(&format!("{it:03}"))),
    ))
}
