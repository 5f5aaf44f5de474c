//! The limits and the other settings in `task.yaml`. Most keys have an English name and an Italian one.

use anyhow::Result;

use super::ORIGINAL;
use crate::model::{Io, Limits, Text, text};
use crate::problem::formats::foreign::Descriptor;
use crate::problem::formats::icpc::Yaml;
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

pub fn read(file: Descriptor, yaml: &Yaml) -> Result<Problem> {
    if let Some(key) = FOREIGN.into_iter().find(|key| yaml.has(key)) {
        let what = text!(
            "this key, which is not of CMS's Italian format",
            "această cheie, care nu ține de formatul italian al CMS"
        );
        return Err(file.refusal(key, what));
    }
    let mut problem = limits_and_names(file, yaml)?;
    problem.stated_defines = Some([problem.defines(), vec!["EVAL".into()]].concat());
    for key in ["output_only_testcases", "output_optional_testcases"] {
        if is_set(yaml, key)? {
            let what = text!(
                "tasks that take both programs and answers",
                "probleme la care se predau și programe, și răspunsuri"
            );
            return Err(file.refusal(key, what));
        }
    }
    if is_set(yaml, "output_only")? {
        problem.io = Io::OutputOnly;
        problem.guessed.clear();
    }
    let notices = [score_mode(file, yaml)?, unknown_keys(file, yaml)?];
    (problem.assumptions).extend(notices.into_iter().flatten().map(Into::into));
    Ok(problem)
}

fn limits_and_names(file: Descriptor, yaml: &Yaml) -> Result<Problem> {
    let first = |keys: [&'static str; 2]| {
        let found = keys.into_iter().find_map(|key| Some((key, yaml.get(key)?)));
        (found.map(|(key, value)| anyhow::Ok((key, value.text()?)))).transpose()
    };
    let (mut limits, mut guessed) = (Limits::default(), Vec::new());
    match first(["time_limit", "timeout"])? {
        Some((key, time)) => limits.time = file.time(key, file.number(key, &time)?)?,
        None => guessed.push(Setting::Time),
    }
    match first(["memory_limit", "memlimit"])? {
        Some((key, mib)) => limits.memory = file.memory(key, file.number(key, &mib)?)?,
        None => guessed.push(Setting::Memory),
    }
    let is_original = file.name == ORIGINAL;
    let stream = |key, usual: &str| match yaml.get(key) {
        Some(name) => name.text(),
        None if is_original || yaml.has(key) => Ok(String::new()),
        None => Ok(usual.to_owned()),
    };
    let input = stream("infile", "input.txt")?;
    let output = stream("outfile", "output.txt")?;
    let title = first(["title", "nome"])?.map(|(_, title)| Text::verbatim(title));
    let name = first(["name", "nome_breve"])?.map(|(_, name)| name);
    Ok(Problem {
        io: file.io(("infile", &input), ("outfile", &output))?,
        guessed,
        ..file.problem(name.as_deref(), title, limits)?
    })
}

fn is_set(yaml: &Yaml, key: &str) -> Result<bool> {
    let value = yaml.get(key).map(|it| it.text()).transpose()?;
    Ok(!["false", "no", "off", ""].contains(&&*value.unwrap_or_default().to_lowercase()))
}

/// It says how a student's submissions add up, so no single one's mark depends on it.
fn score_mode(file: Descriptor, yaml: &Yaml) -> Result<Option<Text>> {
    let mode = yaml.get("score_mode").map(|it| it.text()).transpose()?;
    match mode.as_deref() {
        None | Some("max_subtask") => Ok(None),
        Some(mode @ ("max" | "max_tokened_last")) => Ok(Some(text!(
            "a contest adds up submissions by its own rules, and not by `score_mode: {mode}`",
            "un concurs adună trimiterile după regulile lui, nu după `score_mode: {mode}`"
        ))),
        Some(other) => Err(file.refusal("score_mode", text!("`{other}`", "`{other}`"))),
    }
}

fn unknown_keys(file: Descriptor, yaml: &Yaml) -> Result<Option<Text>> {
    let is_known = |key: &str| {
        let mut known = READ.split_whitespace().chain(HARMLESS.split_whitespace());
        known.any(|it| it == key) || HARMLESS_STARTS.iter().any(|it| key.starts_with(it))
    };
    let keys = yaml.entries()?.into_iter().map(|(key, _)| key);
    let unknown = Vec::from_iter(keys.filter(|key| !is_known(key))).join("`, `");
    Ok((!unknown.is_empty()).then(|| {
        text!(
            "no mark depends on `{unknown}` in {name}, which cairn does not know",
            "nicio notă nu depinde de `{unknown}` din {name}, pe care cairn nu le cunoaște",
            name = file.name
        )
    }))
}
