//! The limits and the other settings in `task.yaml`. Most keys have an English name and an Italian one.

use anyhow::Result;

use super::{ORIGINAL, Task};
use crate::model::{Io, Limits, Text, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::foreign::{self, Stream};
use crate::problem::{Problem, Setting};

const READ: &str = "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile \
    n_input score_type score_type_parameters score_mode score_precision total_value output_only \
    output_only_testcases output_optional_testcases";
/// No mark depends on these, nor on the keys about tokens and how often one may submit.
const HARMLESS: &str = "primary_language public_testcases risultati feedback_level difficulty diff \
    syllabuslevel description viz_testcases user_io num_processes";
const HARMLESS_STARTS: [&str; 6] = [
    "token_",
    "max_submission",
    "min_submission",
    "max_user_test",
    "min_user_test",
    "controller_",
];
/// Other formats have a `task.yaml` too, and say with these how to judge.
const FOREIGN: [&str; 5] = ["task_type", "subtasks", "checker", "grader", "extends"];

pub(super) fn read(task: Task) -> Result<Problem> {
    let yaml = task.yaml;
    if let Some(key) = FOREIGN.into_iter().find(|key| yaml.has(key)) {
        let what = text!(
            "this key, which is not of CMS's Italian format",
            "această cheie, care nu ține de formatul italian al CMS"
        );
        return Err(yaml.at(key).unsupported(what));
    }
    let mut problem = limits_and_names(task)?;
    problem.stated_defines = Some([problem.defines(), vec!["EVAL".into()]].concat());
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if is_set(yaml, key)? {
            let what = text!(
                "tasks that take both programs and answers",
                "probleme la care se predau și programe, și răspunsuri"
            );
            return Err(yaml.at(key).unsupported(what));
        }
    }
    if is_set(yaml, "output_only")? {
        problem.io = Io::OutputOnly;
        problem.guessed.clear();
    }
    let notices = [score_mode(yaml)?, unknown_keys(task)?];
    (problem.assumptions).extend(notices.into_iter().flatten().map(Into::into));
    Ok(problem)
}

fn limits_and_names(task: Task) -> Result<Problem> {
    let yaml = task.yaml;
    let first = |keys: [&str; 2]| keys.into_iter().find_map(|key| yaml.get(key));
    let (mut limits, mut guessed) = (Limits::default(), Vec::new());
    match first(["time_limit", "timeout"]) {
        Some(time) => limits.time = time.number_as(Limits::time_from_seconds)?,
        None => guessed.push(Setting::Time),
    }
    match first(["memory_limit", "memlimit"]) {
        Some(mib) => limits.memory = mib.number_as(Limits::size_from_mib)?,
        None => guessed.push(Setting::Memory),
    }
    let stream = |key, usual: &str| {
        let name = match yaml.get(key) {
            Some(name) => name.as_written()?,
            None if task.yaml_name == ORIGINAL || yaml.has(key) => String::new(),
            None => usual.to_owned(),
        };
        anyhow::Ok(Stream {
            name,
            source: yaml.at(key),
        })
    };
    let input = stream("infile", "input.txt")?;
    let output = stream("outfile", "output.txt")?;
    let written = |keys| first(keys).as_ref().map(Field::as_written).transpose();
    let title = written(["title", "nome"])?.map(Text::verbatim);
    let name = written(["name", "nome_breve"])?;
    Ok(Problem {
        io: foreign::io(&input, &output)?,
        guessed,
        ..foreign::problem(task.files, name.as_deref(), title, limits)?
    })
}

fn is_set(yaml: &Field, key: &str) -> Result<bool> {
    let value = yaml.optional(key, Field::as_written)?;
    Ok(!["false", "no", "off", ""].contains(&&*value.unwrap_or_default().to_lowercase()))
}

/// It says how a student's submissions add up, so no single one's mark depends on it.
fn score_mode(yaml: &Field) -> Result<Option<Text>> {
    let mode = yaml.optional("score_mode", Field::as_written)?;
    match mode.as_deref() {
        None | Some("max_subtask") => Ok(None),
        Some(mode @ ("max" | "max_tokened_last")) => Ok(Some(text!(
            "a contest adds up submissions by its own rules, and not by `score_mode: {mode}`",
            "un concurs adună trimiterile după regulile lui, nu după `score_mode: {mode}`"
        ))),
        Some(other) => Err(yaml
            .at("score_mode")
            .unsupported(text!("`{other}`", "`{other}`"))),
    }
}

fn unknown_keys(task: Task) -> Result<Option<Text>> {
    let is_known = |key: &str| {
        let mut known = READ.split_whitespace().chain(HARMLESS.split_whitespace());
        known.any(|it| it == key) || HARMLESS_STARTS.iter().any(|it| key.starts_with(it))
    };
    let keys = task.yaml.pairs()?.into_iter().map(|(key, _)| key);
    let unknown = Vec::from_iter(keys.filter(|key| !is_known(key))).join("`, `");
    Ok((!unknown.is_empty()).then(|| {
        text!(
            "no mark depends on `{unknown}` in {name}, which cairn does not know",
            "nicio notă nu depinde de `{unknown}` din {name}, pe care cairn nu le cunoaște",
            name = task.yaml_name
        )
    }))
}
