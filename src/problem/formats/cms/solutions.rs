//! What is in `sol/`: the graders, the official solution, and the jury's other solutions.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use regex_lite::Regex;

use super::Task;
use super::sources::{Role, language_of, split, stem};
use super::subtasks::Subtask;
use crate::base::{describe_fact, encoding, pattern};
use crate::model::{Aggregation, Group, Io, Text, Verdict, text};
use crate::problem::formats::{graders, named_scores};
use crate::problem::score::round;
use crate::problem::{Code, Problem, Program, Sample};

const OFFICIAL: [&str; 2] = ["sol/solution", "sol/soluzione"];
const FAILURES: [&str; 6] = [
    "wrong-answer",
    "time-limit-exceeded",
    "wall-time-limit-exceeded",
    "memory-limit-exceeded",
    "runtime-error",
    "zero",
];
/// For a solution of which nothing is said. An old one may not even compile any more.
const ANY_VERDICT: [Verdict; 9] = [
    Verdict::Accepted,
    Verdict::Partial,
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::RuntimeError,
    Verdict::OutputLimit,
    Verdict::NoOutput,
    Verdict::CompileError,
];

pub fn graders_and_official(task: Task, problem: &mut Problem) -> Result<()> {
    if let Some(stub) = task.programs(&["sol/stub"]).first() {
        let what = text!("communication tasks", "probleme de comunicare");
        return Err(task.file(stub).unsupported(what));
    }
    problem.graders = graders_in(task, "sol", &problem.name)?;
    if problem.io == Io::OutputOnly {
        problem.graders.clear();
    }
    let Some(path) = task.programs(&OFFICIAL).into_iter().next() else {
        return Ok(());
    };
    let as_submitted = task.code(&path, Role::Submission)?;
    let has_main = |code: &Code| {
        let language = language_of(&path);
        (code.files.iter()).any(|it| language.outline(&it.bytes).is_whole_program())
    };
    if problem.graders.is_empty() && problem.io != Io::OutputOnly && !has_main(&as_submitted) {
        problem.graders = graders_in(task, "att", &problem.name)?;
        if !problem.graders.is_empty() {
            let assumed = text!(
                "the grader in att/ is the real one, since sol/ has none",
                "graderul din att/ este cel adevărat, fiindcă în sol/ nu este niciunul"
            );
            problem.assumptions.push(assumed.into());
        }
    }
    problem.solution = Some(Program::Source(match problem.graders.is_empty() {
        true => task.code(&path, Role::Tool)?,
        false => as_submitted,
    }));
    Ok(())
}

fn graders_in(task: Task, folder: &str, problem: &str) -> Result<Vec<Arc<Code>>> {
    let named = task.named(&[&format!("{folder}/grader")]);
    for path in &named {
        task.links.source(path)?;
    }
    let found = graders::found(task.files, &format!("{folder}/"), problem)?;
    for file in found.iter().flat_map(|it| &it.files) {
        task.links.source(&format!("{folder}/{}", file.name))?;
    }
    match named.first() {
        Some(path) if found.is_empty() => Err(task
            .file(path)
            .unsupported(text!("this grader", "acest grader"))),
        _ => Ok(found),
    }
}

/// The official solution has to be accepted, and the others to score what their comments say.
pub fn add_samples(task: Task, subtasks: &[Subtask], problem: &mut Problem) -> Result<()> {
    for path in task.programs(&OFFICIAL) {
        let code = task.code(&path, Role::Submission)?;
        problem.samples.push(Sample::new(code, "solution", true));
    }
    let mut others = Vec::new();
    for path in task.sources_in("sol") {
        let name = stem(split(&path).1).to_lowercase();
        if name.starts_with("template") || ["grader", "solution", "soluzione"].contains(&&*name) {
            continue;
        }
        let code = task
            .code(&path, Role::Submission)
            .map_err(|it| describe_fact(&it));
        match code.and_then(|code| sample(code, subtasks, &problem.groups)) {
            Ok(sample) => others.push(sample),
            Err(why) => {
                let unused = text!(
                    "a jury solution is left out",
                    "o soluție a comisiei este omisă"
                );
                problem.assumptions.push(unused.then(": ", why).into());
            }
        }
    }
    let all = problem.samples.iter().chain(&others).map(|it| &it.code);
    let parts = all.chain(&problem.graders).flat_map(|it| &it.files[1..]);
    let parts = Vec::from_iter(parts.cloned());
    for sample in others {
        let main = &sample.code.files[0];
        let is_known = (problem.samples.iter()).any(|it| it.code.files[0].bytes == main.bytes);
        let is_part = parts.iter().any(|it| it.shares_name_with(&main.name));
        if !is_known && (!is_part || sample.score.is_some()) {
            problem.samples.push(sample);
        }
    }
    Ok(())
}

/// A comment such as `@check-accepted: small st*` says how it does on the subtasks of those names.
/// Without one, a name such as `greedy_40pts.cpp` gives its score.
fn sample(code: Arc<Code>, subtasks: &[Subtask], root: &Group) -> Result<Sample, Text> {
    static CHECK: LazyLock<Regex> = LazyLock::new(|| pattern(r"@check-([a-z-]+):(.*)"));
    let (source, shown) = (encoding::decode(&code.files[0].bytes), &code.shown);
    let mut said: Vec<Option<&str>> = vec![None; subtasks.len()];
    for (_, [outcome, names]) in CHECK.captures_iter(&source).map(|it| it.extract()) {
        if !FAILURES.contains(&outcome) && !["accepted", "partial-score"].contains(&outcome) {
            return Err(text!(
                "{shown} has `@check-{outcome}`, which cairn does not know; correct it",
                "{shown} are `@check-{outcome}`, pe care cairn nu îl cunoaște; corectați-l"
            ));
        }
        let ends_comment = |word: &&str| ["*/", "*)", "}"].contains(word);
        for name in names.split_whitespace().take_while(|it| !ends_comment(it)) {
            let meant = subtasks_called(name, subtasks);
            if meant.is_empty() {
                return Err(text!(
                    "{shown} has a check for `{name}`, but no subtask is called so; correct the name",
                    "{shown} are o verificare pentru `{name}`, dar niciun subtask nu se numește așa; corectați numele"
                ));
            }
            for position in meant {
                said[position] = Some(outcome);
            }
        }
    }
    if said.iter().all(Option::is_none) {
        let named = named_scores::stated(shown, root);
        let mut sample = Sample::new(code, "any", false);
        sample.score = named.map(|points| points..=points);
        sample.overall = ANY_VERDICT.to_vec();
        return Ok(sample);
    }
    let (mut least, mut most) = (0.0, 0.0);
    for (subtask, outcome) in subtasks.iter().zip(&said) {
        let has_failure = outcome.is_some_and(|it| FAILURES.contains(&it));
        if *outcome == Some("accepted") {
            least += subtask.points;
        }
        most += match subtask.aggregation {
            _ if !has_failure => subtask.points,
            Aggregation::Min | Aggregation::Custom => 0.0,
            Aggregation::Sum => subtask.points * (1.0 - 1.0 / subtask.tests.len() as f64),
        };
    }
    let mut sample = Sample::new(
        code,
        "@check",
        said.iter().all(|it| *it == Some("accepted")),
    );
    sample.score = Some(round(least)..=round(most));
    Ok(sample)
}

/// `*` and `?` are the only wildcards.
fn subtasks_called(name: &str, subtasks: &[Subtask]) -> Vec<usize> {
    let wild = regex_lite::escape(name)
        .replace(r"\*", ".*")
        .replace(r"\?", ".");
    let Ok(wanted) = Regex::new(&format!("^{wild}$")) else {
        return Vec::new();
    };
    Vec::from_iter((0..subtasks.len()).filter(|at| wanted.is_match(&subtasks[*at].name)))
}
