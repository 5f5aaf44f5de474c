//! Collects a package's tests in order, and builds the groups that hold them.

use std::collections::HashSet;

use anyhow::Result;

use super::data::Case;
use super::validators::Validators;
use crate::base::Data;
use crate::model::{Aggregation, Group, Text};
use crate::problem::custom_grading::GradedGroup;
use crate::problem::formats::field::Field;
use crate::problem::formats::manifest::groups::{checked_points, parent};
use crate::problem::{Answer, Input, TestPlan, score};

#[derive(Clone)]
pub struct Plan<'a> {
    validators: &'a Validators,
    /// An interactor's files are its secret, even in `sample`.
    has_examples: bool,
    names: HashSet<String>,
    pub tests: Vec<TestPlan>,
    /// Of the tests, from `data/` on and with no extension.
    pub paths: Vec<String>,
    pub graded: Vec<GradedGroup>,
    pub assumptions: Vec<Text>,
}

impl<'a> Plan<'a> {
    pub fn new(validators: &'a Validators, has_examples: bool) -> Self {
        Self {
            validators,
            has_examples,
            names: HashSet::new(),
            tests: Vec::new(),
            paths: Vec::new(),
            graded: Vec::new(),
            assumptions: Vec::new(),
        }
    }

    /// Adds a group of tests. A `score.txt` that says `full_points` earns a whole one.
    pub fn leaf(
        &mut self,
        name: &str,
        cases: &[&Case],
        (aggregation, points): (Aggregation, f64),
        full_points: f64,
    ) -> Result<Group> {
        let first = self.tests.len();
        for case in cases {
            let mut unique = case.name.replace(['/', '\\'], "-");
            while !self.names.insert(unique.to_lowercase()) {
                unique.push('_');
            }
            let setting = |key| case.settings.get(key);
            self.paths.push(case.name.clone());
            self.tests.push(TestPlan {
                name: unique,
                group: name.to_owned(),
                example: self.has_examples && case.name.starts_with("sample/"),
                input: Input::Given(Data::File(case.input.absolute.clone())),
                answer: Answer::Given(Data::File(case.answer.absolute.clone())),
                checker: (self.validators)
                    .for_output(setting("output_validator_args"), full_points)?,
                validators: self.validators.for_input(setting("input_validator_args"))?,
                origin: Text::verbatim(&case.input.shown),
            });
        }
        Ok(Group {
            name: name.to_owned(),
            points: score::round(points),
            aggregation,
            tests: first..self.tests.len(),
            ..Group::default()
        })
    }

    /// A group that is worth the least that any of `children` earns. `None` if that is not the
    /// same share of each, which is all that a [`Group`] can express.
    pub fn least(&self, name: &str, children: Vec<Group>) -> Option<Group> {
        let points = || children.iter().map(|child| child.points);
        let least = points().reduce(f64::min)?;
        let is_exact = least == 0.0
            || points().all(|points| points == least)
            || !self.validators.has_output_validator()
                && children.iter().all(score::is_all_or_nothing);
        is_exact.then(|| scaled(parent(name, Aggregation::Min, children), least))
    }
}

/// The same group, worth `points`.
pub fn scaled(mut group: Group, points: f64) -> Group {
    let (before, count) = (group.points, group.children.len() as f64);
    let scale = |child: Group| {
        let share = match before > 0.0 {
            true => child.points / before,
            false => 1.0 / count,
        };
        scaled(child, points * share)
    };
    group.children = group.children.into_iter().map(scale).collect();
    group.points = score::round(points);
    group
}

pub fn points(value: &Field) -> Result<f64> {
    value.number_as(checked_points)
}
