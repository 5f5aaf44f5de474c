//! Lays the tests out under `data/`, with the settings that give the same marks.

use anyhow::{Result, bail};
use serde_json::json;

use super::{Package, numbered};
use crate::model::{Aggregation, Group, text};
use crate::problem::{Problem, Suite, score};

/// One of the parts whose points add up to the mark.
pub struct Subtask<'a> {
    pub group: &'a Group,
    /// Positions in the suite. A group that requires others holds their tests too.
    tests: Vec<usize>,
}

pub fn subtasks(suite: &Suite) -> Result<Vec<Subtask<'_>>> {
    let mut subtasks = Vec::new();
    collect(&suite.problem.groups, &[], &mut subtasks)?;
    let is_example = |&test: &usize| suite.tests.get(test).is_some_and(|test| test.example);
    subtasks.retain(|subtask| subtask.group.points > 0.0 || !subtask.tests.iter().all(is_example));
    // The format refuses a group with no tests.
    subtasks.retain(|subtask| !subtask.tests.is_empty());
    Ok(subtasks)
}

/// The points that every program gets, which the package leaves out.
pub fn free_points(problem: &Problem) -> f64 {
    score::total(&problem.groups, &[])
}

pub fn is_scored(subtasks: &[Subtask]) -> bool {
    !matches!(subtasks, [only] if only.group.aggregation == Aggregation::Min)
}

fn collect<'a>(group: &'a Group, outer: &[usize], found: &mut Vec<Subtask<'a>>) -> Result<()> {
    let name = &group.name;
    let mut tests = outer.to_vec();
    tests.extend(group.requires.iter().cloned().flatten());
    match group.aggregation {
        Aggregation::Sum if !group.children.is_empty() => {
            return (group.children.iter()).try_for_each(|child| collect(child, &tests, found));
        }
        Aggregation::Sum if !tests.is_empty() => bail!(text!(
            "the group `{name}` has both `requires` and scoring = \"sum\", which cannot be \
             exported; remove one of them",
            "grupa `{name}` are și `requires`, și scoring = \"sum\", ceea ce nu se poate \
             exporta; ștergeți una dintre ele"
        )),
        Aggregation::Sum => {}
        Aggregation::Min | Aggregation::Custom => tests.extend(required_inside(group)?),
    }
    tests.extend(group.tests.clone());
    tests.sort_unstable();
    tests.dedup();
    found.push(Subtask { group, tests });
    Ok(())
}

/// What the groups inside an all-or-nothing group require.
fn required_inside(group: &Group) -> Result<Vec<usize>> {
    let mut tests = Vec::new();
    for child in &group.children {
        if child.aggregation == Aggregation::Sum {
            bail!(text!(
                "the group `{name}` has scoring = \"sum\" inside a \"min\" group, which cannot \
                 be exported; give both the same scoring",
                "grupa `{name}` are scoring = \"sum\" într-o grupă \"min\", ceea ce nu se poate \
                 exporta; dați-le același scoring",
                name = child.name
            ));
        }
        tests.extend(child.requires.iter().cloned().flatten());
        tests.extend(required_inside(child)?);
    }
    Ok(tests)
}

/// `flags` are those of the output validator.
pub fn add(suite: &Suite, subtasks: &[Subtask], flags: &str, package: &mut Package) {
    let mut add_tests = |folder: &str, positions: &[usize]| {
        for &position in positions {
            let test = &suite.tests[position];
            let name = numbered(position, suite.tests.len(), &test.name);
            package.add(format!("data/{folder}/{name}.in"), test.input.clone());
            package.add(format!("data/{folder}/{name}.ans"), test.answer.clone());
        }
    };
    let examples = (suite.tests.iter().enumerate()).filter(|(_, test)| test.example);
    let examples: Vec<usize> = examples.map(|(position, _)| position).collect();
    add_tests("sample", &examples);
    let folder = |position, subtask: &Subtask| {
        format!(
            "secret/{}",
            numbered(position, subtasks.len(), &subtask.group.name)
        )
    };
    for (position, subtask) in subtasks.iter().enumerate() {
        add_tests(&folder(position, subtask), &subtask.tests);
    }

    let flags = format!("output_validator_flags: {}\n", json!(flags));
    if !is_scored(subtasks) {
        return package.add("data/testdata.yaml", flags);
    }
    let total = score::round(suite.problem.groups.points - free_points(&suite.problem));
    package.add(
        "data/testdata.yaml",
        flags + &settings("continue", "ignore_sample", total),
    );
    package.add(
        "data/secret/testdata.yaml",
        settings("continue", SUM, total),
    );
    if !examples.is_empty() {
        let sample = settings("continue", "first_error", 0.0) + "accept_score: 0\n";
        package.add("data/sample/testdata.yaml", sample);
    }
    for (position, subtask) in subtasks.iter().enumerate() {
        let points = subtask.group.points;
        let (settings, each) = match subtask.group.aggregation {
            Aggregation::Min | Aggregation::Custom => (settings("break", "min", points), points),
            Aggregation::Sum => (
                settings("continue", SUM, points),
                points / subtask.tests.len() as f64,
            ),
        };
        package.add(
            format!("data/{}/testdata.yaml", folder(position, subtask)),
            format!("{settings}accept_score: {each}\n"),
        );
    }
}

const SUM: &str = "sum first_error accept_if_any_accepted";

fn settings(on_reject: &str, grader_flags: &str, points: f64) -> String {
    format!("on_reject: {on_reject}\ngrader_flags: {grader_flags}\nrange: 0 {points}\n")
}
