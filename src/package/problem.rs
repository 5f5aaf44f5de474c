//! What every loader yields, and what it becomes once its tests exist.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use crate::cache::Key;
use crate::compare;
use crate::model::{Data, Group, Io, Limits, ProblemSummary, Ruling, TestSummary, Text};
use crate::reference::Reference;

/// A problem as its package describes it. Nothing has been generated or solved yet.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: Text,
    /// Markdown.
    pub statement: Option<Text>,
    pub limits: Limits,
    pub io: Io,
    pub checker: Checker,
    pub validator: Option<Program>,
    pub groups: Group,
    pub tests: Vec<TestPlan>,
    /// The absolute path of a package on disk. It holds answers, so no submission may read it.
    pub folder: Option<PathBuf>,
}

/// A solution, generator or validator that belongs to the problem.
#[derive(Clone, Debug)]
pub enum Program {
    Builtin(&'static dyn Reference),
}

#[derive(Clone, Debug)]
pub struct TestPlan {
    /// Unique in the problem, and fit to be a file's name.
    pub name: String,
    pub group: String,
    pub example: bool,
    pub input: Input,
    pub answer: Answer,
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
    /// Of the input and the answer.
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
            max_score: self.problem.groups.points,
            tests: self
                .tests
                .iter()
                .map(summarise)
                .collect::<io::Result<_>>()?,
        })
    }
}

#[derive(Clone, Debug)]
pub enum Checker {
    Tokens,
    Builtin(&'static dyn Reference),
}

impl Checker {
    /// A built-in's code is part of cairn, whose build is in every result's key already.
    pub fn fingerprint(&self) -> Key {
        Key::of(&format!("{self:?}"))
    }

    /// An error means that the output was not judged.
    pub fn check(&self, test: &Test, output: &Data) -> Result<Ruling> {
        match self {
            Self::Tokens => Ok(compare::tokens(test.answer.open()?, output.open()?)?),
            Self::Builtin(reference) => reference.check(&test.input, &test.answer, output),
        }
    }
}
