//! Decides where a manifest's tests come from: its groups, its folder, or its `input`.

use std::sync::Arc;

use anyhow::Result;

use super::described::Chooser;
use super::plans::Planner;
use super::{groups, manual};
use crate::model::{Aggregation, Group, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::formats::plain::{self, USUAL_TOTAL, Unanswered};
use crate::problem::inputs::{Described, USUAL_TESTS};
use crate::problem::{Answer, Problem, Program, TestPlan, score};
use crate::sandbox::Scratch;

/// What the top of a manifest says of its tests.
pub struct Settings<'a> {
    pub name: Option<String>,
    pub solution: Option<Program>,
    pub generator: Option<Program>,
    /// For a test that is given none.
    pub usual_answer: Option<Answer>,
    pub seed: u64,
    pub described: Option<&'a Described>,
    /// The paths of the given files.
    pub given: Vec<String>,
}

pub struct Layout {
    pub name: String,
    pub groups: Group,
    pub tests: Vec<TestPlan>,
    /// The folder as a problem, if it has tests and the manifest has no groups.
    pub found: Option<Problem>,
    /// See [`Problem::unpacked_tests`].
    pub unpacked_tests: Option<Arc<Scratch>>,
    /// The texts of the tests that are calls.
    pub calls: Vec<String>,
}

pub fn read(root: &Field, files: &Files, settings: &Settings) -> Result<Layout> {
    match manual::judged_list(root) {
        Some(list) => of_groups(root, &list, files, settings),
        None => of_folder(root, files, settings),
    }
}

fn of_groups(root: &Field, list: &Field, files: &Files, settings: &Settings) -> Result<Layout> {
    let name = super::name(&root.require("name", "\"NAME\"")?)?;
    let chooser = settings.chooser(root, None);
    let mut planner = settings.planner(files);
    let mut children = groups::read(list, &mut planner, chooser.as_ref())?;
    let mut unpacked_tests = None;
    if let Some(chooser) = &chooser {
        if children.iter().all(|group| group.points == 0.0) {
            let found = settings.folder(files)?.unwrap_or_default();
            let main = main_group(&children, &found.tests, chooser, &mut planner)?;
            children.push(main);
            unpacked_tests = found.unpacked_tests;
        }
        let mut leaves = children.iter().flat_map(score::leaves);
        if !leaves.any(|group| group.points > 0.0 && !group.tests.is_empty()) {
            return Err(list.fault(text!(
                "all the points are free; add a [[group]] with `points` and where = \"any\"",
                "toate punctele sunt din oficiu; adăugați un [[group]] cu `points` și where = \"any\""
            )));
        }
    }
    Ok(Layout {
        groups: groups::root(list, &name, children)?,
        name,
        calls: planner.calls.clone(),
        tests: planner.finish(),
        found: None,
        unpacked_tests,
    })
}

fn of_folder(root: &Field, files: &Files, settings: &Settings) -> Result<Layout> {
    let found = settings.folder(files)?;
    let chooser = settings.chooser(root, found.as_ref());
    match (found, chooser) {
        (None, None) => Err(root.fault(text!(
            "there are no tests; add a `solution` and describe the `input`, or add a [[group]] with \
             points = 100, scoring = \"sum\" and tests = [{{ file = \"tests/*.in\" }}]",
            "nu există teste; adăugați o soluție la `solution` și descrieți intrarea la `input`, sau \
             adăugați un [[group]] cu points = 100, scoring = \"sum\" și tests = [{{ file = \"tests/*.in\" }}]"
        ))),
        (None, Some(chooser)) => with_chosen_tests(None, &chooser, files, settings),
        (Some(found), Some(chooser)) if chooser.solution.is_some() && has_equal_tests(&found) => {
            with_chosen_tests(Some(found), &chooser, files, settings)
        }
        (Some(found), _) => Ok(Layout {
            name: found.name.clone(),
            groups: found.groups.clone(),
            tests: found.tests.clone(),
            unpacked_tests: found.unpacked_tests.clone(),
            found: Some(found),
            calls: Vec::new(),
        }),
    }
}

/// Otherwise the folder gives its tests points or subtasks, which further tests would upset.
fn has_equal_tests(found: &Problem) -> bool {
    matches!(&found.groups.children[..], [only]
        if only.aggregation == Aggregation::Sum && only.points == USUAL_TOTAL)
}

fn with_chosen_tests(
    found: Option<Problem>,
    chooser: &Chooser,
    files: &Files,
    settings: &Settings,
) -> Result<Layout> {
    let name = match (&found, &settings.name) {
        (Some(Problem { name, .. }), _) | (None, Some(name)) => name.clone(),
        (None, None) => plain::name_of(files),
    };
    let mut planner = settings.planner(files);
    let stored = found.as_ref().map_or(&[][..], |it| &it.tests);
    let main = main_group(&[], stored, chooser, &mut planner)?;
    Ok(Layout {
        groups: groups::parent(&name, Aggregation::Sum, vec![main]),
        name,
        tests: planner.finish(),
        unpacked_tests: found.as_ref().and_then(|it| it.unpacked_tests.clone()),
        found,
        calls: Vec::new(),
    })
}

/// The group that has all the points when the manifest gives none: the `stored` tests that no
/// `earlier` group lists, and then the chosen ones.
fn main_group(
    earlier: &[Group],
    stored: &[TestPlan],
    chooser: &Chooser,
    planner: &mut Planner,
) -> Result<Group> {
    let mut suffix = String::new();
    while has_name(earlier, &format!("tests{suffix}")) {
        suffix.push('+');
    }
    let name = format!("tests{suffix}");
    let first = planner.count();
    planner.add_unlisted(stored, &name);
    let description = (chooser.whole().clone()).beside(&planner.stored_inputs(&name));
    let choice = chooser.choice(description, USUAL_TESTS)?;
    planner.add_chosen(&choice, &chooser.field, &name, false)?;
    Ok(Group {
        name,
        romanian_name: Some(format!("teste{suffix}")),
        points: USUAL_TOTAL,
        aggregation: Aggregation::Sum,
        tests: first..planner.count(),
        ..Group::default()
    })
}

fn has_name(groups: &[Group], name: &str) -> bool {
    (groups.iter()).any(|group| group.name == name || has_name(&group.children, name))
}

impl Settings<'_> {
    fn planner<'a>(&self, files: &'a Files) -> Planner<'a> {
        let (answer, generator) = (self.usual_answer.clone(), self.generator.clone());
        Planner::new(files, answer, generator, self.seed)
    }

    fn chooser<'a>(&'a self, root: &Field, found: Option<&Problem>) -> Option<Chooser<'a>> {
        Some(Chooser {
            field: root.get("input")?,
            described: self.described?,
            solution: (self.solution.clone()).or_else(|| found?.solution.clone()),
        })
    }

    fn folder(&self, files: &Files) -> Result<Option<Problem>> {
        let unanswered = match (&self.usual_answer, self.described) {
            (Some(answer), Some(_)) => Unanswered::Any(answer.clone()),
            (Some(answer), None) => Unanswered::All(answer.clone()),
            (None, _) => Unanswered::Unstated,
        };
        plain::load_with(files, self.name.as_deref(), unanswered, &self.given)
    }
}
