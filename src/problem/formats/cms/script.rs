//! What `gen/GEN` or `gen/cases.gen` says: how each test is made, and which subtask it is in.

use std::collections::BTreeSet;

use anyhow::{Error, Result};

use super::{Task, cases, gen_file};
use crate::model::{Text, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::foreign::MAX_TESTS;

pub const GEN: &str = "gen/GEN";
pub const CASES: &str = "gen/cases.gen";
const MAX_PARTS: usize = 200;

#[derive(Default)]
pub struct Script {
    /// [`GEN`] or [`CASES`].
    pub name: &'static str,
    pub tests: Vec<Case>,
    pub parts: Vec<Part>,
}

pub struct Case {
    pub source: Source,
    pub validator: Option<Call>,
    /// Its position in [`Script::parts`].
    pub part: Option<usize>,
}

pub enum Source {
    Copy(String),
    Run(Call),
    /// A line for a generator that the task lacks.
    Unknown,
}

#[derive(Clone)]
pub struct Call {
    pub path: String,
    pub arguments: Vec<String>,
}

/// A subtask, as the script describes it.
#[derive(Default)]
pub struct Part {
    pub points: f64,
    pub name: String,
    /// The names of the parts whose tests it has too. `*` stands for all.
    pub needs: Vec<String>,
}

impl Script {
    /// task-maker writes [`GEN`] from [`CASES`]. With neither, the script is empty.
    pub fn read(task: Task) -> Result<Self> {
        let script = if let Some(text) = task.links.text(CASES)? {
            cases::read(&task.file(CASES), &text)?
        } else if let Some(text) = task.links.text(GEN)? {
            gen_file::read(task, &task.file(GEN), &text)?
        } else {
            Self::default()
        };
        if script.tests.is_empty() && task.files.find("gen/gen.toml").is_some() {
            let what = text!(
                "tests described in this file",
                "teste descrise în acest fișier"
            );
            return Err(task.file("gen/gen.toml").unsupported(what));
        }
        if script.parts.len() > MAX_PARTS {
            return Err(too_large(&task.file(script.name)));
        }
        Ok(script)
    }

    pub fn add(&mut self, source: Source, validator: Option<Call>) {
        self.tests.push(Case {
            source,
            validator,
            part: self.parts.len().checked_sub(1),
        });
    }

    /// A part's own tests and those of all that it depends on, by their numbers.
    pub fn tests_of(&self, part: usize, file: &Field) -> Result<Vec<usize>> {
        let (mut reached, mut waiting) = (BTreeSet::from([part]), vec![part]);
        while let Some(next) = waiting.pop() {
            for name in &self.parts[next].needs {
                let is_meant = |at: &usize| name == "*" || self.parts[*at].name == *name;
                let meant = Vec::from_iter((0..self.parts.len()).filter(is_meant));
                if meant.is_empty() {
                    let remedy = text!(
                        "no subtask is called `{name}`; correct the name",
                        "niciun subtask nu se numește `{name}`; corectați numele"
                    );
                    return Err(file.at("STDEP").fault(remedy));
                }
                waiting.extend(meant.into_iter().filter(|at| reached.insert(*at)));
            }
        }
        let is_in = |number: &usize| {
            self.tests[*number]
                .part
                .is_some_and(|it| reached.contains(&it))
        };
        Ok((0..self.tests.len()).filter(is_in).collect())
    }
}

pub fn too_large(file: &Field) -> Error {
    let limit = text!(
        "a task is limited to {MAX_PARTS} subtasks, with {MAX_TESTS} tests in all; remove some",
        "o problemă poate avea cel mult {MAX_PARTS} de subtaskuri, cu {MAX_TESTS} de teste în total; scoateți o parte"
    );
    file.fault(limit)
}

/// `index` counts from 0.
pub fn at_line(file: &Field, index: usize, what: Text) -> Error {
    let number = index + 1;
    let place = file
        .label()
        .then(", ", text!("line {number}", "linia {number}"));
    place.then(": ", what).into()
}
