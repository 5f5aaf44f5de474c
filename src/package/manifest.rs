//! Loads a package that `problem.toml` describes. `docs/problems.md` defines the format.

use std::time::Duration;

use anyhow::{Context, Result};

use super::fields::{Document, Field};
use super::files::Files;
use super::groups;
use super::plans::Planner;
use super::{Checker, Problem, Program};
use crate::model::{Io, Limits, MIB, Text, Verdict};
use crate::reference::{self, Reference};

pub const FILE_NAME: &str = "problem.toml";
const FORMAT_VERSION: u64 = 1;
const KEYS: &[&str] = &[
    "format_version",
    "name",
    "title",
    "files",
    "limits",
    "solution",
    "generator",
    "seed",
    "validator",
    "checker",
    "group",
    "sample",
];

pub fn load(files: &Files, file_name: &str) -> Result<Problem> {
    let shown = files.show(file_name);
    let text = (files.text(file_name)?).with_context(|| format!("cannot find {shown}"))?;
    let text = crate::encoding::plain_spaces(&text);
    let document = Document::parse(shown, &text)?;
    let root = document.root();
    // The version comes first: keys that are unknown here may be right in a newer format.
    check_version(&root.require("format_version", "1 as the first line")?)?;
    root.expect_keys(KEYS)?;

    let name = name(&root.require("name", "\"NAME\"")?)?;
    let program =
        |key, role| root.optional(key, |field| builtin(field, role).map(Program::Builtin));
    let mut planner = Planner::new(
        files,
        program("solution", "solve")?,
        program("generator", "generate")?,
        root.optional("seed", Field::whole_number)?.unwrap_or(0),
    );
    let groups = groups::read(&root, &name, &mut planner)?;
    for sample in root.optional("sample", Field::items)?.unwrap_or_default() {
        check_sample(&sample, files, groups.points)?;
    }
    let checker = root
        .optional("checker", checker)?
        .unwrap_or(Checker::Compare(Default::default()));
    let validator = root.optional("validator", |field| {
        builtin(field, "validate").map(super::Validator::Builtin)
    })?;
    let mut tests = planner.finish();
    for test in &mut tests {
        test.checker = checker.clone();
        test.validators.extend(validator.clone());
    }
    Ok(Problem {
        title: (root.optional("title", title)?).unwrap_or_else(|| Text::verbatim(&name)),
        name,
        statement: statement(files)?,
        limits: limits(&root)?,
        io: root.optional("files", io)?.unwrap_or(Io::Standard),
        time_rule: None,
        groups,
        tests,
        solution: program("solution", "solve")?,
        samples: Vec::new(),
        stress: None,
        assumptions: Vec::new(),
        folder: match files {
            Files::Embedded(_) => None,
            Files::Folder { absolute, .. } => Some(absolute.clone()),
        },
    })
}

pub fn check_version(field: &Field) -> Result<()> {
    match field.whole_number()? {
        FORMAT_VERSION => Ok(()),
        0 => Err(field.fault("versions start at 1; write format_version = 1")),
        newer => Err(field.fault(format!(
            "this cairn reads version {FORMAT_VERSION}, not {newer}; install a newer cairn"
        ))),
    }
}

fn name(field: &Field) -> Result<String> {
    let name = field.text()?;
    let plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "-_".contains(c));
    if !plain || name.is_empty() || name.len() > 100 {
        return Err(field.fault("give a short name of letters, digits, - and _"));
    }
    Ok(name.to_owned())
}

fn title(field: &Field) -> Result<Text> {
    if let Ok(title) = field.text() {
        return Ok(Text::verbatim(title));
    }
    field.expect_keys(&["en", "ro"])?;
    let read = |lang| field.optional(lang, |title| title.text().map(String::from));
    either_language(read("en")?, read("ro")?)
        .ok_or_else(|| field.fault("give \"TITLE\" or { en = \"TITLE\", ro = \"TITLU\" }"))
}

fn statement(files: &Files) -> Result<Option<Text>> {
    let plain = files.text("statement.md")?;
    let en = files.text("statement.en.md")?.or(plain.clone());
    Ok(either_language(
        en,
        files.text("statement.ro.md")?.or(plain),
    ))
}

fn either_language(en: Option<String>, ro: Option<String>) -> Option<Text> {
    match (en, ro) {
        (Some(en), Some(ro)) => Some(Text { en, ro }),
        (en, ro) => en.or(ro).map(Text::verbatim),
    }
}

fn io(field: &Field) -> Result<Io> {
    Io::named(field.text()?).map_err(|remedy| field.fault(remedy))
}

fn limits(root: &Field) -> Result<Limits> {
    root.optional("limits", |table| {
        table.expect_keys(&["time", "memory", "stack", "output"])
    })?;
    let field = |key| root.get("limits").and_then(|table| table.get(key));
    let size = |key, default| match field(key) {
        Some(field) => Limits::size_from_mib(field.number()?).map_err(|remedy| field.fault(remedy)),
        None => Ok(default),
    };
    let time = match field("time") {
        Some(field) => {
            Limits::time_from_seconds(field.number()?).map_err(|remedy| field.fault(remedy))?
        }
        None => Duration::from_secs(1),
    };
    let memory = size("memory", 256 * MIB)?;
    Ok(Limits {
        time,
        memory,
        stack: size("stack", memory)?,
        output: size("output", 64 * MIB)?,
    })
}

fn checker(field: &Field) -> Result<Checker> {
    if field.text()?.eq_ignore_ascii_case("tokens") {
        return Ok(Checker::Compare(Default::default()));
    }
    builtin(field, "check").map(Checker::Builtin)
}

fn builtin(field: &Field, role: &str) -> Result<&'static dyn Reference> {
    let written = field.text()?;
    let lowercase = written.to_lowercase();
    let Some(path) = lowercase.strip_prefix("builtin:") else {
        let remedy = match role {
            "check" => "write checker = \"tokens\" to compare outputs word by word",
            "validate" => "remove the key",
            _ => "remove the key and store the tests as .in and .ok files",
        };
        return Err(field.fault(format!(
            "this cairn runs only `builtin:` programs for a problem, not `{written}`; {remedy}"
        )));
    };
    (path
        .strip_suffix(&format!("/{role}"))
        .and_then(reference::find))
    .ok_or_else(|| {
        let known: Vec<String> = (reference::ALL.iter())
            .map(|reference| format!("builtin:{}/{role}", reference.name()))
            .collect();
        field.fault(format!(
            "`{written}` cannot go here; choose from: {}",
            known.join(", ")
        ))
    })
}

fn check_sample(sample: &Field, files: &Files, max_score: f64) -> Result<()> {
    use Verdict::*;
    const VERDICTS: [Verdict; 8] = [
        Accepted,
        WrongAnswer,
        TimeLimit,
        MemoryLimit,
        RuntimeError,
        OutputLimit,
        NoOutput,
        CompileError,
    ];
    sample.expect_keys(&["file", "verdict", "score"])?;
    let file = sample.require("file", "\"solutions/NAME.cpp\"")?;
    let path = file.path()?;
    if files.find(&path).is_none() {
        return Err(file.fault(format!(
            "there is no file {}; correct the path",
            files.show(&path)
        )));
    }
    let verdict = sample.require("verdict", "\"AC\"")?;
    let codes = VERDICTS.map(Verdict::code);
    if !codes.contains(&verdict.text()?.to_uppercase().as_str()) {
        return Err(verdict.fault(format!("choose from: {}", codes.join(", "))));
    }
    match sample.get("score") {
        Some(score) if !(0.0..=max_score).contains(&score.number()?) => {
            Err(score.fault(format!("give points, from 0 to {max_score}")))
        }
        _ => Ok(()),
    }
}
