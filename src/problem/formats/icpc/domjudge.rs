//! Reads `domjudge-problem.ini`, and DOMjudge's early packages, whose tests lie beside that file.

use std::time::Duration;

use anyhow::Result;

use super::tags::Tags;
use crate::language::built_in;
use crate::model::{Aggregation, Group, Limits, Text, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::files::Files;
use crate::problem::formats::foreign::Descriptor;
use crate::problem::formats::manifest::groups::parent;
use crate::problem::{Answer, Checker, Input, Problem, Sample, Setting, TestPlan};

pub const FILE_NAME: &str = "domjudge-problem.ini";

pub struct Ini<'a> {
    file: Descriptor<'a>,
    text: String,
}

impl<'a> Ini<'a> {
    /// A file that is missing is like an empty one.
    pub fn read(files: &'a Files) -> Result<Self> {
        let text = files.text(FILE_NAME)?.unwrap_or_default();
        Ok(Self {
            file: Descriptor {
                files,
                name: FILE_NAME,
            },
            text,
        })
    }

    fn get(&self, key: &str) -> Option<&str> {
        let mut settings = self
            .text
            .lines()
            .rev()
            .filter_map(|line| line.split_once('='));
        let value = settings
            .find(|it| it.0.trim().eq_ignore_ascii_case(key))?
            .1
            .trim();
        let value = match value.chars().next()? {
            quote @ ('"' | '\'') => value.split(quote).nth(1),
            _ => value.split(';').next(),
        };
        value.map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn title(&self) -> Option<Text> {
        self.get("name").map(Text::verbatim)
    }

    pub fn time(&self) -> Result<Option<Duration>> {
        let time = |seconds| {
            self.file
                .time("timelimit", self.file.number("timelimit", seconds)?)
        };
        self.get("timelimit").map(time).transpose()
    }

    /// These keys name programs on a DOMjudge server, for which only the package's own can stand in.
    pub fn expect_no_scripts(&self, has_validator: bool, is_interactive: bool) -> Result<()> {
        for (key, usual, is_replaced) in [
            ("special_compare", "compare", has_validator),
            ("special_run", "run", is_interactive),
        ] {
            if let Some(name) = self.get(key).filter(|name| *name != usual && !is_replaced) {
                let what = text!(
                    "`{name}`, a program that is not in the package",
                    "`{name}`, un program care nu este în pachet"
                );
                return Err(self.file.refusal(key, what));
            }
        }
        Ok(())
    }
}

/// `None` if there is no such file, or no `.in` beside it.
pub fn load_flat(files: &Files) -> Result<Option<Problem>> {
    let mut names = files.list("");
    names.retain(|name| name.to_ascii_lowercase().ends_with(".in") && !name.starts_with('.'));
    if names.is_empty() || files.find(FILE_NAME).is_none() {
        return Ok(None);
    }
    names.sort();
    let ini = Ini::read(files)?;
    ini.expect_no_scripts(false, false)?;
    let mut problem = ini.file.problem(None, ini.title(), Limits::default())?;
    match ini.time()? {
        Some(time) => problem.limits.time = time,
        None => problem.guessed.push(Setting::Time),
    }
    problem.guessed.push(Setting::Memory);
    let mut checkers = files.list("");
    checkers.retain(|name| name.to_lowercase().starts_with("check") && !names.contains(name));
    if let Some(name) = checkers
        .iter()
        .filter(|name| !name.ends_with(".out") && !name.ends_with(".ans"))
        .min()
    {
        let note = text!(
            "{name} is not a checker, as {FILE_NAME} does not name it",
            "{name} nu este verificator, fiindcă {FILE_NAME} nu îl numește"
        );
        problem.assumptions.push(note.into());
    }
    for name in &names {
        let stem = &name[..name.len() - ".in".len()];
        let find = |end| files.find(&format!("{stem}.{end}"));
        let answer = ["out", "ans", "ok"].into_iter().find_map(find);
        problem.tests.push(TestPlan {
            name: stem.into(),
            group: "tests".into(),
            example: false,
            input: Input::Given(files.find(name).ok_or_else(|| ini.file.missing(name))?),
            answer: Answer::Given(answer.ok_or_else(|| ini.file.missing(&format!("{stem}.out")))?),
            checker: Checker::Compare(Mode::Tokens(TokenRules {
                ignore_case: true,
                ..TokenRules::default()
            })),
            validators: Vec::new(),
            origin: Text::verbatim(files.show(name)),
        });
    }
    let whole = Group {
        name: "tests".into(),
        points: 100.0,
        tests: 0..names.len(),
        ..Group::default()
    };
    problem.samples = tagged_solutions(ini.file);
    problem.groups = parent(&problem.name, Aggregation::Sum, vec![whole]);
    Ok(Some(problem))
}

/// The sources beside the tests that say what they have to get.
fn tagged_solutions(file: Descriptor) -> Vec<Sample> {
    let languages = ["c", "cpp", "pascal", "python", "java"].map(built_in);
    let mut names = file.files.list("");
    names.retain(|name| languages.iter().any(|language| language.claims(name)));
    names.sort();
    let tagged = |name: &String| {
        let code = file.code("", name).ok()?;
        let mut sample = Sample::new(code.clone(), "", true);
        Tags::of(&code).set_verdicts(&mut sample);
        (!sample.overall.is_empty()).then_some(sample)
    };
    names.iter().filter_map(tagged).collect()
}
