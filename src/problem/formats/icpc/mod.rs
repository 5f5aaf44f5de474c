//! Loads an ICPC (Kattis) package: legacy, 2023-07-draft or 2025-09.
//!
//! Whatever would change a mark and has no exact counterpart in [`Problem`] is refused by name.

mod custom;
mod data;
pub mod domjudge;
mod flags;
mod grader;
mod identity;
mod include;
mod metadata;
mod plan;
mod program;
mod reading;
mod scoring;
mod scripts;
mod statement;
mod submissions;
mod tags;
#[cfg(test)]
mod tests;
mod time_bounds;
mod validators;

use anyhow::{Result, bail};
use data::Folder;
pub use identity::is_package;
use metadata::Metadata;
use plan::Plan;
use reading::Evidence;
use validators::Validators;

use super::field::Field;
use super::files::{Files, Node};
use super::graders;
use super::plain::spare::{self, Place};
use crate::model::{Io, Text, text};
use crate::problem::Problem;

pub const FILE_NAME: &str = "problem.yaml";
/// The parts of a package that matter to judging.
const PARTS: &[&str] = &[
    ".timelimit",
    "data",
    "graders",
    "include",
    "input_format_validators",
    "input_validators",
    "output_validator",
    "output_validators",
    "problem.yaml",
    "problem_statement",
    "statement",
    "static_validator",
    "submissions",
];

pub fn load(files: &Files) -> Result<Problem> {
    let yaml = Field::yaml(files, FILE_NAME)?;
    identity::expect_icpc(files, &yaml)?;
    let top = Node::of_package(files, PARTS)?;
    identity::expect_generated(files, data::secret_inputs(&top))?;
    let is_described = files.find(FILE_NAME).is_some();
    let metadata = match is_described {
        true => Metadata::read(yaml)?,
        false => Metadata::infer(files, &top, yaml)?,
    };
    if let Some(Node { shown, .. }) = top.any(&["static_validator"]) {
        bail!(text!(
            "{shown}: cairn does not support static validation; remove the folder to judge without it",
            "{shown}: cairn nu acceptă validarea statică; ștergeți dosarul, ca să evaluați fără el"
        ));
    }
    let name = top.absolute.file_name().unwrap_or_default();
    let name = name.to_string_lossy().into_owned();
    let includes = include::read(&top, &name)?;
    let (limits, time_rule) = metadata.limits(files, &top)?;
    let validators = Validators::read(&top, &metadata)?;
    let ini = domjudge::Ini::read(files)?;
    ini.expect_no_scripts(validators.has_output_validator(), metadata.interactive)?;
    let evidence = Evidence {
        has_time_file: top.get(".timelimit").is_some(),
        has_ini: files.find(domjudge::FILE_NAME).is_some(),
        declares_scores: metadata.scored,
        writes_scores: validators.writes_scores(),
        expected_score: submissions::highest_tagged_score(&top),
    };
    let mut plan = Plan::new(&validators, !metadata.interactive);
    let data = Folder::read(files, &top, &metadata)?;
    let mut groups = scoring::groups(&data, &metadata, evidence, &mut plan)?;
    let samples = submissions::read(files, &top, &metadata, &groups, &mut plan)?;
    if metadata.scoring && !grader::declares_total(&data)? {
        submissions::expect_reachable(&samples, groups.points)?;
    }
    if !is_described && (!evidence.has_ini || metadata.scoring || metadata.custom) {
        plan.assumptions.push(metadata.as_inferred());
    }
    plan.assumptions
        .extend(graders::assumption(&includes.drivers));
    if !validators.unused.is_empty() {
        let unused = validators.unused.join(", ");
        plan.assumptions.push(text!(
            "the inputs satisfy {unused}, which cairn cannot run",
            "datele de intrare respectă {unused}, pe care cairn nu îl poate rula",
        ));
    }

    groups.name.clone_from(&name);
    let has_scored_tests = evidence.declares_scores || evidence.writes_scores;
    let stated = crate::problem::statement::find(files, &name)?;
    let title = statement::title(&metadata.yaml, stated.statement.as_ref())?;
    let mut problem = Problem {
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
        custom_grading: custom::grading(&top, plan.graded, has_scored_tests)?,
        tests: plan.tests,
        folder: Some(top.absolute.clone()),
        graders: includes.drivers,
        included: includes.included,
        samples,
        assumptions: plan.assumptions.into_iter().map(Into::into).collect(),
        compares_by_default: true,
        ..stated
    };
    problem.unread = spare::find(files, &problem, place);
    Ok(problem)
}

fn place(path: &str) -> Place {
    const UNJUDGED: &str = "attachments generators solution solutions answer_validators \
        input_visualizer output_visualizer domjudge-problem.ini";
    const UNDER_DATA: &str = "sample secret bad fuzz valid_output valid_outputs testing_tool_test";
    let mut parts = path.split('/');
    let (top, next) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
    let is_usual = next.starts_with("invalid_") || UNDER_DATA.split(' ').any(|it| it == next);
    if top == "data" && !is_usual && path.ends_with(".ans") {
        Place::StrayTest
    } else if PARTS.contains(&top) || UNJUDGED.split_whitespace().any(|it| it == top) {
        Place::Known
    } else {
        Place::Unknown
    }
}

/// A file that is missing is like an empty one.
fn read_yaml(files: &Files, file: Option<&Node>) -> Result<Field> {
    file.map_or_else(
        || Ok(Field::default()),
        |file| Field::yaml(files, &file.path),
    )
}
