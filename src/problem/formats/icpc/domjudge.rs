//! Reads `domjudge-problem.ini`, and DOMjudge's early packages, whose tests lie beside that file.

use std::time::Duration;

use anyhow::Result;

use super::tags::Tags;
use crate::language::built_in;
use crate::model::{Aggregation, Group, Limits, Text, text};
use crate::problem::compare::{Mode, TokenRules};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::{Files, Node};
use crate::problem::formats::foreign;
use crate::problem::formats::manifest::groups::parent;
use crate::problem::formats::manifest::sources;
use crate::problem::{Answer, Checker, Input, Problem, Sample, Setting, TestPlan};

pub const FILE_NAME: &str = "domjudge-problem.ini";

pub struct Ini(Field);

impl Ini {
    /// A file that is missing is like an empty one.
    pub fn read(files: &Files) -> Result<Self> {
        let text = files.text(FILE_NAME)?.unwrap_or_default();
        Ok(Self(Field::ini(files.show(FILE_NAME), &text)))
    }

    pub fn title(&self) -> Option<Text> {
        self.0.text_at("name").map(Text::verbatim)
    }

    pub fn time(&self) -> Result<Option<Duration>> {
        self.0
            .optional("timelimit", |it| it.number_as(Limits::time_from_seconds))
    }

    /// These keys name programs on a DOMjudge server, for which only the package's own can stand in.
    pub fn expect_no_scripts(&self, has_validator: bool, is_interactive: bool) -> Result<()> {
        for (key, usual, is_replaced) in [
            ("special_compare", "compare", has_validator),
            ("special_run", "run", is_interactive),
        ] {
            if let Some(name) = self
                .0
                .text_at(key)
                .filter(|name| *name != usual && !is_replaced)
            {
                let what = text!(
                    "`{name}`, a program that is not in the package",
                    "`{name}`, un program care nu este în pachet"
                );
                return Err(self.0.at(key).unsupported(what));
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
    Node::of_whole_package(files)?;
    names.sort();
    let ini = Ini::read(files)?;
    ini.expect_no_scripts(false, false)?;
    let mut problem = foreign::problem(files, None, ini.title(), Limits::default())?;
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
            input: Input::Given(
                files
                    .find(name)
                    .ok_or_else(|| foreign::missing(files, name))?,
            ),
            answer: Answer::Given(
                answer.ok_or_else(|| foreign::missing(files, &format!("{stem}.out")))?,
            ),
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
    problem.samples = tagged_solutions(files);
    problem.groups = parent(&problem.name, Aggregation::Sum, vec![whole]);
    Ok(Some(problem))
}

/// The sources beside the tests that say what they have to get.
fn tagged_solutions(files: &Files) -> Vec<Sample> {
    let languages = ["c", "cpp", "pascal", "python", "java"].map(built_in);
    let mut names = files.list("");
    names.retain(|name| languages.iter().any(|language| language.claims(name)));
    names.sort();
    let tagged = |name: &String| {
        let code =
            sources::code_at(&sources::inside(name).ok()?, files, &anyhow::Error::from).ok()?;
        let mut sample = Sample::new(code.clone(), "", true);
        Tags::of(&code).set_verdicts(&mut sample);
        (!sample.overall.is_empty()).then_some(sample)
    };
    names.iter().filter_map(tagged).collect()
}
