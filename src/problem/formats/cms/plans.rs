//! Plans a task's tests: where each input and answer comes from, and what validates it.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::script::{Call, Case, Script, Source};
use super::sources::Role;
use super::subtasks::Subtask;
use super::{Task, gen_file};
use crate::base::describe_fact;
use crate::model::{Aggregation, Group, Io, Text, text};
use crate::problem::formats::foreign;
use crate::problem::formats::manifest::groups::parent;
use crate::problem::formats::manifest::sources::inside;
use crate::problem::{Answer, Checker, Code, Input, Problem, Program, TestPlan, Validator};

/// A test that is in several subtasks is planned once for each.
pub fn add(
    task: Task,
    script: &Script,
    subtasks: &[Subtask],
    checker: &Checker,
    problem: &mut Problem,
) -> Result<()> {
    let mut planner = Planner {
        task,
        script,
        usual_validator: gen_file::usual_validator(task),
        generators: BTreeMap::new(),
        validators: BTreeMap::new(),
    };
    let (mut groups, mut used) = (Vec::new(), HashSet::new());
    for (subtask, position) in subtasks.iter().zip(1..) {
        let start = problem.tests.len();
        for &number in &subtask.tests {
            let (name, validator) = if used.insert(number) {
                (format!("{number:03}"), planner.validator(number, position))
            } else if problem.io == Io::OutputOnly {
                let what = text!(
                    "an output-only test in two subtasks",
                    "un test output-only în două subtaskuri"
                );
                return Err(task.yaml.at("score_type_parameters").unsupported(what));
            } else {
                (format!("{number:03}-{position}"), None)
            };
            let input = planner.input(number)?;
            problem.tests.push(TestPlan {
                name,
                group: position.to_string(),
                example: false,
                answer: answer(task, number, &input, problem.solution.as_ref())?,
                input,
                checker: checker.clone(),
                validators: Vec::from_iter(validator),
                origin: task.yaml.label(),
            });
        }
        groups.push(Group {
            name: position.to_string(),
            points: subtask.points,
            aggregation: subtask.aggregation,
            tests: start..problem.tests.len(),
            ..Group::default()
        });
    }
    problem.groups = parent(&problem.name, Aggregation::Sum, groups);
    for why in planner.validators.into_values().filter_map(Result::err) {
        let unused = text!("a validator is left out", "un validator este omis");
        problem.assumptions.push(unused.then(": ", why).into());
    }
    Ok(())
}

fn answer(task: Task, number: usize, input: &Input, solution: Option<&Program>) -> Result<Answer> {
    let path = format!("output/output{number}.txt");
    // A generator may print something else here than where the answer was made.
    if matches!(input, Input::Given(_))
        && let Some(stored) = task.links.data(&path)?
    {
        return Ok(Answer::Given(stored));
    }
    let Some(solution) = solution else {
        let remedy = text!(
            "test {number} needs an answer; add the official solution as sol/solution.cpp, or store every test in input/ and output/",
            "testul {number} are nevoie de un răspuns; adăugați soluția oficială ca sol/solution.cpp sau puneți toate testele în input/ și output/"
        );
        return Err(task.file(&path).fault(remedy));
    };
    Ok(Answer::SolvedBy(solution.clone()))
}

/// Reads each program once, when a test first needs it.
struct Planner<'a> {
    task: Task<'a>,
    script: &'a Script,
    usual_validator: Option<String>,
    generators: BTreeMap<String, Arc<Code>>,
    /// No mark depends on a validator, so one that cannot be read stops nothing.
    validators: BTreeMap<String, Result<Arc<Code>, Text>>,
}

impl Planner<'_> {
    fn input(&mut self, number: usize) -> Result<Input> {
        let (task, script) = (self.task, self.script);
        let path = format!("input/input{number}.txt");
        if let Some(stored) = task.links.data(&path)? {
            return Ok(Input::Given(stored));
        }
        match script.tests.get(number).map(|it| &it.source) {
            Some(Source::Copy(path)) => {
                let path = inside(path).map_err(|why| task.file(path).fault(why))?;
                let copied = task.links.data(&path)?;
                (copied.map(Input::Given)).ok_or_else(|| foreign::missing(task.files, &path))
            }
            Some(Source::Run(call)) if task.links.is_command(&call.path, "echo") => {
                echoed(task, call)
            }
            Some(Source::Run(call)) => Ok(Input::Generated {
                generator: Program::Source(self.generator(&call.path)?),
                arguments: call.arguments.clone(),
                seed: None,
            }),
            Some(Source::Unknown) => {
                let remedy = text!(
                    "its lines need a generator; add the source as gen/generator.cpp or gen/generator.py, or store every test in input/",
                    "rândurile lui au nevoie de un generator; adăugați sursa ca gen/generator.cpp sau gen/generator.py, ori puneți toate testele în input/"
                );
                Err(task.file(script.name).fault(remedy))
            }
            None => Err(foreign::missing(task.files, &path)),
        }
    }

    fn generator(&mut self, path: &str) -> Result<Arc<Code>> {
        if let Some(code) = self.generators.get(path) {
            return Ok(code.clone());
        }
        let mut arguments = Vec::new();
        for case in &self.script.tests {
            if let Source::Run(call) = &case.source
                && call.path == path
            {
                arguments.extend(call.arguments.iter().map(String::as_str));
            }
        }
        let code = self.task.code(path, Role::Tool)?;
        // The sandbox makes this call fail, and the generator would go on with half a test.
        if code.mentions("os.system(") {
            let what = text!(
                "generators that start other programs",
                "generatoare care pornesc alte programe"
            );
            return Err(self.task.file(path).unsupported(what));
        }
        let code = self.task.with_readable(&code, path, &arguments)?;
        self.generators.insert(path.to_owned(), code.clone());
        Ok(code)
    }

    /// `position` is that of the first subtask with this test, from 1. The script knows better.
    fn validator(&mut self, number: usize, position: usize) -> Option<Validator> {
        let (call, part) = match self.script.tests.get(number) {
            Some(Case {
                validator, part, ..
            }) => (validator.clone()?, part.unwrap_or(0)),
            None => (
                gen_file::validation(self.usual_validator.as_ref()?, position),
                position - 1,
            ),
        };
        let (task, path) = (self.task, &call.path);
        if task.links.is_command(path, "true") {
            return None;
        }
        let code = self.validators.entry(path.clone()).or_insert_with(|| {
            let code = task.code(path, Role::Tool);
            (code.and_then(|it| task.with_readable(&it, path, &[])))
                .map_err(|it| describe_fact(&it))
        });
        let mut env = vec![
            format!("TM_SUBTASK={part}"),
            format!("TM_TESTCASE={number}"),
        ];
        if let Some(part) = self.script.parts.get(part).filter(|it| !it.name.is_empty()) {
            env.push(format!("TM_SUBTASK_NAME={}", part.name));
        }
        Some(Validator::OfFile {
            code: code.clone().ok()?,
            arguments: call.arguments,
            env,
        })
    }
}

/// What `echo` would print. Nothing is run.
fn echoed(task: Task, call: &Call) -> Result<Input> {
    let is_option = |word: &&String| {
        let letters = word.strip_prefix('-').unwrap_or_default();
        !letters.is_empty() && letters.chars().all(|it| "neE".contains(it))
    };
    if let Some(option) = call.arguments.first().filter(is_option) {
        let what = text!("`echo {option}`", "`echo {option}`");
        return Err(task.file(&call.path).unsupported(what));
    }
    Ok(Input::Given(
        format!("{}\n", call.arguments.join(" ")).into(),
    ))
}
