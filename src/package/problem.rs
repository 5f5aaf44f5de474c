//! What every loader yields, and what it becomes once its tests exist.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::{Checker, Program, Sample, Stress, Validator};
use crate::cache::Key;
use crate::model::{Data, Group, Io, Limits, ProblemSummary, TestSummary, Text};

/// A problem as its package describes it. Nothing has been generated or solved yet.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: Text,
    /// Markdown.
    pub statement: Option<Text>,
    pub limits: Limits,
    pub io: Io,
    /// If set, `limits.time` is a placeholder until the accepted samples have been timed.
    pub time_rule: Option<TimeRule>,
    pub groups: Group,
    pub tests: Vec<TestPlan>,
    /// The absolute path of a package on disk. It holds answers, so no submission may read it.
    pub folder: Option<PathBuf>,
    /// The reference solution.
    pub solution: Option<Program>,
    pub samples: Vec<Sample>,
    pub stress: Option<Stress>,
    /// What the package does not say, and cairn took for granted.
    pub assumptions: Vec<Text>,
}

/// The time limit is the slowest accepted sample's time, times `factor`, rounded up to `step`.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

#[derive(Clone, Debug)]
pub struct TestPlan {
    /// Unique in the problem, and fit to be a file's name.
    pub name: String,
    pub group: String,
    pub example: bool,
    pub input: Input,
    pub answer: Answer,
    pub checker: Checker,
    pub validators: Vec<Validator>,
    /// Where the package defines the test, for messages.
    pub origin: String,
}

#[derive(Clone, Debug)]
pub enum Input {
    Given(Data),
    Generated {
        generator: Program,
        arguments: Vec<String>,
        seed: u32,
    },
}

#[derive(Clone, Debug)]
pub enum Answer {
    Given(Data),
    SolvedBy(Program),
}

/// A problem that is ready to judge. Its tests are in the order of [`Problem::tests`].
#[derive(Clone, Debug)]
pub struct Suite {
    pub problem: Problem,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// The innermost group that holds the test.
    pub group: String,
    pub example: bool,
    pub input: Data,
    pub answer: Data,
    pub checker: Checker,
    /// Of the input, the answer and the checker.
    pub fingerprint: Key,
}

impl Suite {
    pub fn summary(&self) -> io::Result<ProblemSummary> {
        let summarise = |test: &Test| {
            Ok(TestSummary {
                name: test.name.clone(),
                group: test.group.clone(),
                example: test.example,
                input: test.input.excerpt()?,
                answer: test.answer.excerpt()?,
            })
        };
        Ok(ProblemSummary {
            name: self.problem.name.clone(),
            title: self.problem.title.clone(),
            limits: self.problem.limits,
            io: self.problem.io.clone(),
            assumptions: self.problem.assumptions.clone(),
            max_score: self.problem.groups.points,
            tests: self
                .tests
                .iter()
                .map(summarise)
                .collect::<io::Result<_>>()?,
        })
    }
}
