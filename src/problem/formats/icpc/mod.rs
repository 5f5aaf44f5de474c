//! Loads an ICPC (Kattis) package: legacy, 2023-07-draft or 2025-09.
//!
//! Whatever would change a mark and has no exact counterpart in [`Problem`] is refused by name.

mod data;
pub mod domjudge;
mod grader;
mod metadata;
mod plan;
mod scoring;
mod statement;
mod submissions;
#[cfg(test)]
mod tests;
mod time_bounds;
mod tree;
mod validators;
mod yaml;

use anyhow::{Result, bail};
use data::Folder;
use metadata::Metadata;
use plan::Plan;
use tree::Node;
use validators::Validators;
pub use yaml::Yaml;

use crate::model::{Io, Text, text};
use crate::problem::Problem;
use crate::problem::files::Files;

pub const FILE_NAME: &str = "problem.yaml";

/// DOMjudge does without `problem.yaml`.
pub fn is_package(files: &Files) -> bool {
    let has = |name| files.find(name).is_some();
    has(FILE_NAME) || has(domjudge::FILE_NAME) && !files.list("data/secret").is_empty()
}

pub fn load(files: &Files) -> Result<Problem> {
    let top = Node::of(files)?;
    let metadata = Metadata::read(Yaml::open(files, FILE_NAME)?)?;
    for (folder, Text { en, ro }) in [
        (
            "include",
            text!(
                "code that is added to submissions",
                "cod adăugat la soluții"
            ),
        ),
        (
            "static_validator",
            text!("static validation", "validarea statică"),
        ),
    ] {
        if let Some(Node { shown, .. }) = top.any(&[folder]) {
            bail!(text!(
                "{shown}: cairn does not support {en}; remove the folder to judge without it",
                "{shown}: cairn nu acceptă {ro}; ștergeți dosarul, ca să evaluați fără el"
            ));
        }
    }
    let (limits, time_rule) = metadata.limits(files, &top)?;
    let validators = Validators::read(&top, &metadata)?;
    let ini = domjudge::Ini::read(files)?;
    ini.expect_no_scripts(validators.has_output_validator(), metadata.interactive)?;
    let mut plan = Plan::new(&validators, !metadata.interactive);
    let data = Folder::read(files, &top, &metadata)?;
    let mut groups = scoring::groups(&data, &metadata, &mut plan)?;
    let samples = submissions::read(files, &top, &metadata, groups.points, &mut plan)?;
    if !validators.unused.is_empty() {
        let unused = validators.unused.join(", ");
        plan.assumptions.push(text!(
            "the inputs satisfy {unused}, which cairn cannot run",
            "datele de intrare respectă {unused}, pe care cairn nu îl poate rula",
        ));
    }

    let name = top.absolute.file_name().unwrap_or_default();
    let name = name.to_string_lossy().into_owned();
    groups.name.clone_from(&name);
    let stated = crate::problem::statement::find(files, &name)?;
    let title = statement::title(&metadata.yaml, stated.statement.as_ref())?;
    Ok(Problem {
        title: title
            .or(ini.title())
            .unwrap_or_else(|| Text::verbatim(&name)),
        name,
        limits,
        default_output: (metadata
            .yaml
            .get("limits")
            .and_then(|table| table.get("output"))
            .is_none())
        .then_some(limits.output),
        io: match metadata.interactive {
            true => Io::Interactive,
            false => Io::Standard,
        },
        time_rule,
        groups,
        tests: plan.tests,
        folder: Some(top.absolute.clone()),
        samples,
        assumptions: plan.assumptions.into_iter().map(Into::into).collect(),
        ..stated
    })
}
