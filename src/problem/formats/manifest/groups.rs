//! Reads a manifest's tree of `[[group]]` tables.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;

use super::plans::Planner;
use crate::model::{Aggregation, Group, Text, text};
use crate::problem::fields::Field;
use crate::problem::score;

const KEYS: &[&str] = &[
    "name", "points", "scoring", "example", "requires", "tests", "group",
];
pub const MAX_POINTS: f64 = 1e6;

/// Returns the root, which is the sum of the top groups. The tests go to `planner`.
pub fn read(manifest: &Field, problem: &str, planner: &mut Planner) -> Result<Group> {
    let list = manifest.get("group").ok_or_else(|| {
        manifest.fault(
            text!("there are no tests; add a [[group]] with points = 100, scoring = \"sum\" and \
             tests = [{{ file = \"tests/*.in\" }}]", "nu există teste; adăugați un [[group]] cu points = 100, scoring = \"sum\" și tests = [{{ file = \"tests/*.in\" }}]"),
        )
    })?;
    let mut reader = Reader {
        planner,
        names: HashSet::new(),
        demands: HashMap::new(),
    };
    let children = reader.children(&list, "", false, &[])?;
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
        (list.items()?.iter().zip(1..))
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
        let (children, points, usual) = match (table.get("tests"), table.get("group")) {
            (Some(tests), None) => {
                for test in tests.items()? {
                    self.planner.add(&test, name, example)?;
                }
                (
                    Vec::new(),
                    points(&table.require("points", "10")?)?,
                    Aggregation::Min,
                )
            }
            (None, Some(list)) => {
                let children = self.children(&list, &format!("{number}."), example, &requires)?;
                let sum = worth(&children);
                if let Some(stated) = table.get("points")
                    && points(&stated)? != sum
                {
                    return Err(stated.fault(text!("the groups inside add up to {sum}; change their points or remove this key", "grupurile din el însumează {sum}; schimbați-le punctajele sau ștergeți această cheie")));
                }
                (children, sum, Aggregation::Sum)
            }
            (None, None) if table.get("points").is_some() => (
                Vec::new(),
                points(&table.require("points", "10")?)?,
                Aggregation::Min,
            ),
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
