//! Finds a problem and loads it. Built-in packages and a teacher's own go through one loader.
//!
//! Loading runs no program and reads no test; `prepare` does that.

mod checkers;
mod contest;
mod fields;
mod files;
mod groups;
mod manifest;
mod plans;
mod problem;
mod programs;
mod sources;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use files::Files;
use manifest::FILE_NAME;
pub use problem::{Answer, Input, Problem, Suite, Test, TestPlan, TimeRule};
pub use programs::{
    Checker, Code, Interactor, Program, Protocol, Referee, Sample, Stress, Validator,
};

static BUILTINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

/// Opens the problems that a contest file names, or else one problem.
pub fn open_all(path: &Path) -> Result<Vec<Problem>> {
    contest::load(path)?.map_or_else(|| Ok(vec![open(path)?]), Ok)
}

/// Opens a folder with a `problem.toml`, that file, or else the built-in problem of that name.
pub fn open(problem: &Path) -> Result<Problem> {
    open_from(Path::new(""), problem)
}

/// A relative path is taken from `base`.
fn open_from(base: &Path, name: &Path) -> Result<Problem> {
    let problem = &base.join(name);
    let shown = problem.display();
    if problem.is_dir() {
        let files = folder(problem)?;
        if files.find(FILE_NAME).is_some() {
            return manifest::load(&files, FILE_NAME);
        }
    }
    let is_meant = |package: &&Dir| package.path().as_os_str().eq_ignore_ascii_case(name);
    if let Some(package) = BUILTINS.dirs().find(is_meant) {
        return manifest::load(&Files::Embedded(package), FILE_NAME);
    }
    if let (Some(parent), Some(name)) = (problem.parent(), problem.file_name())
        && problem.is_file()
        && problem
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
    {
        return manifest::load(&folder(parent)?, &name.to_string_lossy());
    }

    let names = || {
        BUILTINS
            .dirs()
            .filter_map(|package| package.path().to_str())
    };
    let remedy = match closest(&name.to_string_lossy(), names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(
            "name a folder that has a {FILE_NAME}, or a built-in problem: {}",
            names().collect::<Vec<_>>().join(", ")
        ),
    };
    if problem.is_dir() {
        bail!("the folder `{shown}` is not a problem, as it has no {FILE_NAME}; {remedy}");
    } else if problem.exists() {
        bail!("the file `{shown}` is not a problem; {remedy}");
    }
    bail!("there is no problem `{shown}`; {remedy}")
}

/// Every built-in problem, by name.
pub fn builtins() -> Result<Vec<Problem>> {
    (BUILTINS.dirs())
        .map(|package| manifest::load(&Files::Embedded(package), FILE_NAME))
        .collect()
}

fn folder(path: &Path) -> Result<Files> {
    let absolute = (Path::new(".").join(path).canonicalize())
        .and_then(|absolute| absolute.read_dir().map(|_| absolute))
        .with_context(|| format!("cannot open the folder {}", path.display()))?;
    Ok(Files::Folder {
        absolute,
        shown: path.to_owned(),
    })
}

/// The known word that `typed` is likely to be a slip for.
fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = typed.nfd().filter(|&c| !is_combining_mark(c));
    let typed = letters.collect::<String>().to_lowercase();
    known
        .map(|word| (strsim::jaro_winkler(&typed, word), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
