//! Reads a manifest's tree of `[[group]]` tables.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;

use super::described::Chooser;
use super::manual;
use super::plans::Planner;
use crate::model::{Aggregation, Group, Text, text};
use crate::problem::formats::field::Field;
use crate::problem::inputs::{Description, USUAL_TESTS};
use crate::problem::score;

const KEYS: &[&str] = &[
    "name", "points", "scoring", "example", "requires", "where", "tests", "group", "manual",
];
pub const MAX_POINTS: f64 = 1e6;
/// How many tests are chosen for a group, if there are several such groups.
const SUBTASK_TESTS: usize = 24;

/// Returns the top groups. The tests go to `planner`.
pub fn read(list: &Field, planner: &mut Planner, chooser: Option<&Chooser>) -> Result<Vec<Group>> {
    let leaves = leaf_tables(list);
    let described = (leaves.iter()).filter(|it| it.get("where").is_some() || has_only_points(it));
    let mut reader = Reader {
        planner,
        chooser,
        tests_to_choose: match described.count() {
            0 | 1 => USUAL_TESTS,
            _ => SUBTASK_TESTS,
        },
        leaves_left: leaves.len(),
        has_stored_subtask: false,
        is_whole_covered: false,
        names: HashSet::new(),
        demands: HashMap::new(),
    };
    reader.children(list, "", false, &[])
}

/// The tables that hold no further groups. Faults are left for the reader to find, in their order.
fn leaf_tables(list: &Field) -> Vec<Field> {
    let leaves = |table: Field| match table.get("group") {
        Some(inner) => leaf_tables(&inner),
        None if manual::is_manual(&table) => Vec::new(),
        None => vec![table],
    };
    let tables = list.items().unwrap_or_default();
    tables.into_iter().flat_map(leaves).collect()
}

/// Whether a leaf is worth something, and does not say what for.
fn has_only_points(table: &Field) -> bool {
    let points = table.get("points").and_then(|it| it.number().ok());
    points.is_some_and(|it| it > 0.0)
        && table.get("tests").is_none()
        && table.get("where").is_none()
}

/// The sum of the top groups, which were read from `list`.
pub fn root(list: &Field, problem: &str, children: Vec<Group>) -> Result<Group> {
    let root = parent(problem, Aggregation::Sum, children);
    if root.tests.is_empty() {
        return Err(list.fault(text!(
            "no group has tests; add tests = [{{ file = \"tests/*.in\" }}] to one",
            "niciun grup nu are teste; adăugați la unul tests = [{{ file = \"tests/*.in\" }}]"
        )));
    } else if root.points == 0.0 {
        return Err(list.fault(text!(
            "no group is worth anything; give one `points` above 0",
            "niciun grup nu valorează nimic; dați unuia `points` peste 0"
        )));
    }
    Ok(root)
}

/// A group of these groups, which follow each other, worth the sum of them.
pub fn parent(name: &str, aggregation: Aggregation, children: Vec<Group>) -> Group {
    let start = children.first().map_or(0, |child| child.tests.start);
    let end = children.last().map_or(0, |child| child.tests.end);
    Group {
        name: name.to_owned(),
        points: worth(&children),
        aggregation,
        tests: start..end,
        children,
        ..Group::default()
    }
}

struct Reader<'a, 'files> {
    planner: &'a mut Planner<'files>,
    /// If the manifest has an `input`.
    chooser: Option<&'a Chooser<'a>>,
    tests_to_choose: usize,
    /// How many groups without inner groups are still to be read.
    leaves_left: usize,
    /// Whether a group so far has points and tests, none of which is chosen.
    has_stored_subtask: bool,
    /// Whether the `where` of a group so far allows even the largest inputs.
    is_whole_covered: bool,
    names: HashSet<String>,
    /// For each group read so far, the tests that have to pass for it to earn all its points.
    demands: HashMap<String, Vec<Range<usize>>>,
}

impl Reader<'_, '_> {
    fn children(
        &mut self,
        list: &Field,
        prefix: &str,
        example: bool,
        outer: &[Range<usize>],
    ) -> Result<Vec<Group>> {
        let mut tables = list.items()?;
        if prefix.is_empty() {
            tables.retain(|table| !manual::is_manual(table));
        }
        (tables.iter().zip(1..))
            .map(|(table, number)| self.group(table, &format!("{prefix}{number}"), example, outer))
            .collect()
    }

    fn group(
        &mut self,
        table: &Field,
        number: &str,
        example: bool,
        outer: &[Range<usize>],
    ) -> Result<Group> {
        table.expect_keys(KEYS)?;
        manual::refuse(table)?;
        let names = table.optional("name", super::title)?;
        let name = names.as_ref().map_or(number, |it| &it.en);
        if name.trim().is_empty() || !self.names.insert(name.to_owned()) {
            let remedy = text!(
                "`{name}` is empty or taken; give the group its own name",
                "numele `{name}` este gol sau deja folosit; dați grupului un nume al lui"
            );
            return Err(table.fault_at("name", remedy));
        }
        let example = table.optional("example", Field::flag)?.unwrap_or(example);
        let requires = self.requires(table, outer)?;
        let first = self.planner.count();
        let has_tests = table.get("tests").is_some() || table.get("where").is_some();
        let (children, points, usual) = match table.get("group") {
            None if has_tests || table.get("points").is_some() => {
                let points = self.leaf(table, name, example)?;
                (Vec::new(), points, Aggregation::Min)
            }
            Some(_) if table.get("where").is_some() => {
                let remedy = text!(
                    "move it to each of the groups inside this one",
                    "mutați această cheie în fiecare dintre grupurile din acest grup"
                );
                return Err(table.fault_at("where", remedy));
            }
            Some(list) if !has_tests => {
                let children = self.children(&list, &format!("{number}."), example, &requires)?;
                let sum = worth(&children);
                if let Some(stated) = table.get("points")
                    && points(&stated)? != sum
                {
                    return Err(stated.fault(text!("the groups inside add up to {sum}; change their points or remove this key", "grupurile din el însumează {sum}; schimbați-le punctajele sau ștergeți această cheie")));
                }
                (children, sum, Aggregation::Sum)
            }
            _ => {
                return Err(table.fault(text!(
                    "give a group either `tests` or groups of its own, not both",
                    "dați unui grup fie `tests`, fie grupuri proprii, nu amândouă"
                )));
            }
        };
        let group = Group {
            name: name.to_owned(),
            romanian_name: names
                .as_ref()
                .filter(|it| it.ro != it.en)
                .map(|it| it.ro.clone()),
            is_named_after_tests: false,
            decimals: None,
            points,
            aggregation: table.optional("scoring", scoring)?.unwrap_or(usual),
            requires,
            tests: first..self.planner.count(),
            children,
        };
        let inner = (group.children.iter()).filter_map(|child| self.demands.get(&child.name));
        let demands = (inner.flatten().chain(&group.requires).chain([&group.tests])).cloned();
        self.demands
            .insert(group.name.clone(), distinct(demands.collect()));
        Ok(group)
    }

    /// Plans the tests of a group that holds no further groups, and returns its points.
    fn leaf(&mut self, table: &Field, name: &str, example: bool) -> Result<f64> {
        self.leaves_left = self.leaves_left.saturating_sub(1);
        // Beside an `input`, an empty list is how free points are written.
        let entries = match self.chooser {
            Some(_) => table.optional("tests", Field::list)?,
            None => table.optional("tests", Field::items)?,
        };
        let entries = entries.unwrap_or_default();
        for entry in &entries {
            self.planner.add(entry, name, example)?;
        }
        let points = points(&table.require("points", "10")?)?;
        match (self.chooser, self.description(table)?) {
            (Some(chooser), Some(description)) => {
                self.is_whole_covered |= chooser.whole().is_within(&description);
                let description = description.beside(&self.planner.stored_inputs(name));
                let choice = chooser.choice(description, self.tests_to_choose)?;
                let field = table.get("where").unwrap_or_else(|| table.clone());
                self.planner.add_chosen(&choice, &field, name, example)?;
            }
            _ => self.has_stored_subtask |= points > 0.0 && !entries.is_empty(),
        }
        Ok(points)
    }

    /// That of the tests to choose for a leaf, if it gets any.
    fn description(&self, table: &Field) -> Result<Option<Description>> {
        let is_last_subtask =
            self.leaves_left == 0 && !self.has_stored_subtask && !self.is_whole_covered;
        match (self.chooser, table.get("where")) {
            (Some(chooser), Some(condition)) => chooser.restricted(&condition).map(Some),
            (None, Some(condition)) => Err(condition.fault(text!(
                "this needs a description of the input; add one at the top of the file, such as input = \"n 1..10^9\"",
                "este nevoie de o descriere a intrării; adăugați una la începutul fișierului, de exemplu input = \"n 1..10^9\""
            ))),
            (None, None) => Ok(None),
            (Some(_), None) if !has_only_points(table) => Ok(None),
            (Some(chooser), None) if is_last_subtask => Ok(Some(chooser.whole().clone())),
            (Some(_), None) => Err(table.fault(text!(
                "this group could be a subtask or free points; add where = \"any\" for tests of any size, or tests = [] for free points",
                "acest grup poate fi un subtask sau puncte din oficiu; adăugați where = \"any\" pentru teste de orice mărime sau tests = [] pentru puncte din oficiu"
            ))),
        }
    }

    /// Only an earlier group can be required, so there are no cycles.
    fn requires(&self, table: &Field, outer: &[Range<usize>]) -> Result<Vec<Range<usize>>> {
        let mut requires = outer.to_vec();
        for field in table.optional("requires", Field::list)?.unwrap_or_default() {
            let name = field.text()?;
            let Some(demands) = self.demands.get(name) else {
                let mut earlier: Vec<&str> = self.demands.keys().map(String::as_str).collect();
                earlier.sort_unstable();
                let remedy = match earlier.as_slice() {
                    [] => text!(
                        "move the group that it needs above it",
                        "mutați deasupra lui grupul de care are nevoie"
                    ),
                    names => text!(
                        "move it up, or choose from: {list}",
                        "mutați-l mai sus sau alegeți dintre: {list}",
                        list = names.join(", ")
                    ),
                };
                return Err(field.fault(
                    text!(
                        "no group before this one is `{name}`",
                        "niciun grup dinaintea acestuia nu se numește `{name}`"
                    )
                    .then("; ", remedy),
                ));
            };
            requires.extend_from_slice(demands);
        }
        Ok(distinct(requires))
    }
}

pub fn distinct(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| (range.start, range.end));
    ranges.dedup();
    ranges
}

fn worth(groups: &[Group]) -> f64 {
    score::round(groups.iter().map(|group| group.points).sum())
}

fn points(field: &Field) -> Result<f64> {
    checked_points(field.number()?).map_err(|remedy| field.fault(remedy))
}

/// The error says what is allowed.
pub fn checked_points(points: f64) -> Result<f64, Text> {
    let allowed = (0.0..=MAX_POINTS).contains(&points).then_some(points.abs());
    allowed.ok_or_else(|| {
        text!(
            "give points, from 0 to {MAX_POINTS}",
            "scrieți un punctaj de la 0 la {MAX_POINTS}"
        )
    })
}

fn scoring(field: &Field) -> Result<Aggregation> {
    match field.text()?.to_lowercase().as_str() {
        "min" => Ok(Aggregation::Min),
        "sum" => Ok(Aggregation::Sum),
        _ => Err(field.fault(text!(
            "write \"min\" (all or nothing) or \"sum\" (each earns its part)",
            "scrieți \"min\" (totul sau nimic) sau \"sum\" (fiecare își aduce partea)"
        ))),
    }
}
