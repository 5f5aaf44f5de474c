//! A package's solutions, and what their tags expect of them.

use anyhow::Result;

use super::programs::if_present;
use crate::model::Verdict::*;
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::formats::named_scores;
use crate::problem::{Expectation, Problem, Program, Sample};

/// `test_groups` has the package's group of each test, in the problem's order.
pub fn read(
    files: &Files,
    root: &Field,
    test_groups: &[Option<&str>],
    problem: &mut Problem,
) -> Result<()> {
    for solution in root.all("assets/solutions/solution") {
        let tag = solution.text_at("tag").unwrap_or_default();
        let (Some(whole), Some(source)) = (meaning(tag), solution.get("source")) else {
            continue;
        };
        let Some(code) = if_present(files, &source, problem)? else {
            continue;
        };
        if tag == "main" {
            problem.solution = Some(Program::Source(code.clone()));
        }
        let most = problem.groups.points;
        let named = named_scores::stated(&code.shown, &problem.groups);
        let is_right = whole.permitted == [Accepted];
        let extra_tags = solution.all("extra-tags/extra-tag");
        let mut sample = Sample {
            permitted: whole.permitted,
            required: whole.required,
            parts: (extra_tags.iter().filter_map(|it| in_group(it, test_groups))).collect(),
            ..Sample::new(code, tag, is_right)
        };
        if let Some(points) = named.filter(|points| !is_right && *points < most) {
            sample.expect_score(points..=points, most);
        }
        problem.samples.push(sample);
    }
    Ok(())
}

/// A tag for one group of the test set that counts.
fn in_group(extra_tag: &Field, test_groups: &[Option<&str>]) -> Option<Expectation> {
    let group = extra_tag.text_at("group")?;
    let tests = (0..test_groups.len()).filter(|&at| test_groups[at] == Some(group));
    let part = Expectation {
        name: group.to_owned(),
        tests: tests.collect(),
        ..meaning(extra_tag.text_at("tag")?)?
    };
    let counts = extra_tag.text_at("testset").is_none_or(|it| it == "tests");
    (counts && !part.tests.is_empty()).then_some(part)
}

/// `None` for a tag such as `do-not-run`, or `failed`, which breaks the checker.
fn meaning(tag: &str) -> Option<Expectation> {
    let failures = match tag {
        "main" | "accepted" => Vec::new(),
        "wrong-answer" | "presentation-error" => vec![WrongAnswer, NoOutput, Partial],
        "time-limit-exceeded" | "time-limit-exceeded-or-accepted" => vec![TimeLimit],
        "time-limit-exceeded-or-memory-limit-exceeded" => vec![TimeLimit, MemoryLimit],
        "memory-limit-exceeded" => vec![MemoryLimit],
        "rejected" => vec![
            WrongAnswer,
            NoOutput,
            Partial,
            TimeLimit,
            MemoryLimit,
            RuntimeError,
            OutputLimit,
        ],
        _ => return None,
    };
    Some(Expectation {
        permitted: [vec![Accepted], failures.clone()].concat(),
        required: match tag.ends_with("accepted") {
            true => Vec::new(),
            false => failures,
        },
        ..Expectation::default()
    })
}
