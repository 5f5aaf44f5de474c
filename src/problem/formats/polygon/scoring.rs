//! Turns a test set's points, groups and dependencies into groups. With no points, it is pass-fail.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use crate::model::{Aggregation, Group, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::{checked_points, parent};
use crate::problem::score::round;

const MAX_GROUPS: usize = 1000;
/// The name of the tests that are in no group.
const UNGROUPED: &str = "tests";

pub struct Place {
    /// In the test set.
    pub position: usize,
    pub group: String,
    /// The points that depend on this test alone, or on its all-or-nothing group.
    pub worth: f64,
}

/// A group as the package has it.
struct Subtask<'a> {
    name: &'a str,
    /// Empty if the package does not declare the group.
    element: Field,
    /// The position and the points of each.
    tests: Vec<(usize, f64)>,
}

pub struct Scoring {
    pub root: Group,
    /// In the root's order: the tests of a group follow each other.
    pub places: Vec<Place>,
    /// The package's own groups, if it leaves their points to the checker. `root` is pass-fail then.
    pub unpriced: Option<Group>,
}

/// With `gives_points`, the checker has a scale of its own.
pub fn read(testset: &Field, count: usize, name: &str, gives_points: bool) -> Result<Scoring> {
    let listed = testset.all("tests/test");
    let subtasks = subtasks(testset, &listed, count)?;
    let mut places = Vec::new();
    let mut groups = (subtasks.iter())
        .map(|subtask| group(subtask, &mut places))
        .collect::<Result<Vec<_>>>()?;
    let has_no_points = groups.iter().all(|group| group.points == 0.0);
    let uses_points = listed.iter().any(|test| test.has("points"));
    if has_no_points && !(uses_points && gives_points) {
        return Ok(pass_fail(name, Vec::from_iter(0..count)));
    }
    let direct = dependencies(testset, &subtasks)?;
    for index in 0..groups.len() {
        let (mut needed, mut waiting) = (BTreeSet::new(), direct[index].clone());
        while let Some(other) = waiting.pop() {
            if needed.insert(other) {
                waiting.extend(&direct[other]);
            }
        }
        groups[index].requires = needed
            .iter()
            .map(|&other| groups[other].tests.clone())
            .collect();
    }
    let root = parent(name, Aggregation::Sum, groups);
    if has_no_points {
        return Ok(Scoring {
            unpriced: Some(root),
            ..pass_fail(name, places.iter().map(|place| place.position).collect())
        });
    }
    Ok(Scoring {
        root,
        places,
        unpriced: None,
    })
}

fn pass_fail(name: &str, positions: Vec<usize>) -> Scoring {
    let mut places = Vec::new();
    let whole = leaf(UNGROUPED, positions, Aggregation::Min, 100.0, &mut places);
    Scoring {
        root: parent(name, Aggregation::Sum, vec![whole]),
        places,
        unpriced: None,
    }
}

fn stated_points(element: Option<&Field>) -> Result<Option<f64>> {
    let points = element.and_then(|it| it.get("points"));
    points.map(|it| it.number_as(checked_points)).transpose()
}

fn subtasks<'a>(testset: &Field, listed: &'a [Field], count: usize) -> Result<Vec<Subtask<'a>>> {
    let declared = testset.all("groups/group");
    let mut subtasks: Vec<Subtask> = Vec::new();
    for position in 0..count {
        let element = listed.get(position);
        let name = element
            .and_then(|it| it.text_at("group"))
            .unwrap_or(UNGROUPED);
        let test = (position, stated_points(element)?.unwrap_or(0.0));
        match subtasks.iter_mut().find(|subtask| subtask.name == name) {
            Some(subtask) => subtask.tests.push(test),
            None => subtasks.push(Subtask {
                name,
                element: declared
                    .iter()
                    .find(|it| it.text_at("name") == Some(name))
                    .cloned()
                    .unwrap_or_default(),
                tests: vec![test],
            }),
        }
        if subtasks.len() > MAX_GROUPS {
            let what = text!("over {MAX_GROUPS} groups", "peste {MAX_GROUPS} de grupe");
            return Err(testset.at("groups").unsupported(what));
        }
    }
    Ok(subtasks)
}

fn group(subtask: &Subtask, places: &mut Vec<Place>) -> Result<Group> {
    let Subtask {
        name,
        element,
        tests,
    } = subtask;
    let stated = stated_points(Some(element))?;
    let sum = round(tests.iter().map(|(_, points)| points).sum());
    let (aggregation, points) = match element.text_at("points-policy").unwrap_or("each-test") {
        "complete-group" => (Aggregation::Min, stated.unwrap_or(sum)),
        "each-test" if sum == 0.0 => (Aggregation::Sum, stated.unwrap_or(sum)),
        "each-test"
            if let Some(stated) = stated.filter(|it| *it > 0.0 && (it - sum).abs() > 0.5) =>
        {
            let remedy = text!(
                "the group `{name}` is worth {stated}, but its tests add up to {sum}; make them agree",
                "grupa `{name}` valorează {stated}, dar testele ei însumează {sum}; puneți-le de acord"
            );
            return Err(element.fault_at("points", remedy));
        }
        "each-test" if tests.windows(2).all(|pair| pair[0].1 == pair[1].1) => {
            (Aggregation::Sum, sum)
        }
        "each-test" => {
            let single = |&(position, points): &(usize, f64)| {
                let name = format!("{name}/{:02}", position + 1);
                leaf(&name, [position], Aggregation::Min, points, places)
            };
            return Ok(parent(
                name,
                Aggregation::Sum,
                tests.iter().map(single).collect(),
            ));
        }
        other => {
            return Err(element
                .at("points-policy")
                .unsupported(text!("`{other}`", "`{other}`")));
        }
    };
    let positions = tests.iter().map(|(position, _)| *position);
    Ok(leaf(name, positions, aggregation, points, places))
}

fn leaf(
    name: &str,
    positions: impl IntoIterator<Item = usize, IntoIter: ExactSizeIterator>,
    aggregation: Aggregation,
    points: f64,
    places: &mut Vec<Place>,
) -> Group {
    let (start, positions) = (places.len(), positions.into_iter());
    let worth = match aggregation {
        Aggregation::Min | Aggregation::Custom => points,
        Aggregation::Sum => points / positions.len() as f64,
    };
    places.extend(positions.map(|position| Place {
        position,
        group: name.into(),
        worth,
    }));
    Group {
        name: name.into(),
        points,
        aggregation,
        tests: start..places.len(),
        ..Group::default()
    }
}

/// For each subtask, the indices of those that it names.
fn dependencies(testset: &Field, subtasks: &[Subtask]) -> Result<Vec<Vec<usize>>> {
    let indices: HashMap<_, _> = subtasks.iter().map(|it| it.name).zip(0..).collect();
    let index = |name: Option<&str>| {
        let name = name.unwrap_or_default();
        let remedy = text!(
            "the group `{name}` has no tests; add some, or remove it",
            "grupa `{name}` nu are teste; adăugați câteva sau scoateți-o"
        );
        indices
            .get(name)
            .copied()
            .ok_or_else(|| testset.at("groups").fault(remedy))
    };
    for group in testset.all("groups/group") {
        if stated_points(Some(&group))?.is_some_and(|points| points > 0.0) {
            index(group.text_at("name"))?;
        }
    }
    let named = |subtask: &Subtask| {
        let named = subtask.element.all("dependencies/dependency");
        named.iter().map(|it| index(it.text_at("group"))).collect()
    };
    subtasks.iter().map(named).collect()
}
