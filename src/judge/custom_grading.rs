//! Runs a package's custom grader, which turns the results of a group's tests into its points.
//!
//! The points go into the submission's result, so a stored result never needs the program again.

use anyhow::{Result, ensure};

use super::{Judge, test_run};
use crate::base::cache::{Key, Kind};
use crate::base::{Data, Explain, describe_fact, encoding};
use crate::model::{
    Aggregation, Decimal, Group, SubmissionResult, TestResult, Text, Usage, Verdict, text,
};
use crate::problem::custom_grading::CustomGrading;
use crate::problem::{Code, Problem, score};

const REPLY_BYTES: u64 = 4096;
/// Graders print their scores rounded.
const ROUNDING: f64 = 1e-4;

/// Builds the grader. Where the best result is known, it has to earn each group's whole range.
pub fn check(problem: &Problem, judge: &Judge) -> Result<()> {
    let Some(grading) = &problem.custom_grading else {
        return Ok(());
    };
    judge.tool(&grading.program)?;
    if grading.has_scored_tests {
        return Ok(());
    }
    let best = vec![test_run::result(1.0, Usage::default(), None); problem.tests.len()];
    for group in graded_groups(problem) {
        let (earned, most) = (points(grading, group, &best, judge)?, group.points);
        ensure!(
            earned == most,
            text!(
                "{shown} gives {earned} points to the group `{name}` when every test is passed, but its `range` ends at {most}; make them agree",
                "{shown} dă {earned} puncte grupei `{name}` când trec toate testele, dar `range` se termină la {most}; puneți-le de acord",
                shown = grading.program.shown,
                name = group.name
            )
        );
    }
    Ok(())
}

/// Replaces the score that the tests' credits alone would give.
pub fn revise(result: &mut SubmissionResult, problem: &Problem, judge: &Judge) {
    let (Some(grading), Some(_)) = (&problem.custom_grading, result.score) else {
        return;
    };
    let groups = graded_groups(problem);
    if groups.is_empty() {
        return;
    }
    result.score = None;
    result.groups.clear();
    let mut graded_tests = groups.iter().flat_map(|group| group.tests.clone());
    if !graded_tests.all(|at| result.tests[at].has_run()) {
        return;
    }
    let mut credits = Vec::from_iter(result.tests.iter().map(|test| test.credit));
    for group in groups {
        match points(grading, group, &result.tests, judge) {
            Ok(points) => credits[group.tests.clone()].fill(points / group.points),
            Err(error) => {
                result.verdict = Verdict::NotJudged;
                result.message = describe_fact(&error);
                return;
            }
        }
    }
    let (total, most) = (
        score::total(&problem.groups, &credits),
        problem.groups.points,
    );
    result.score = Some(total);
    result.groups = score::by_group(&problem.groups, &credits);
    if result.verdict == Verdict::Accepted && total < most {
        let (total, most) = (Decimal(total), Decimal(most));
        result.verdict = Verdict::Partial;
        result.message = text!(
            "every test passed, and the problem's own scoring gives that {total} of {most} points",
            "toate testele au trecut, iar regula de punctare a problemei dă {total:#} p din {most:#}"
        );
    }
}

fn graded_groups(problem: &Problem) -> Vec<&Group> {
    let mut groups = score::leaves(&problem.groups);
    groups.retain(|group| group.aggregation == Aggregation::Custom && group.points > 0.0);
    groups
}

fn points(
    grading: &CustomGrading,
    group: &Group,
    tests: &[TestResult],
    judge: &Judge,
) -> Result<f64> {
    let (shown, name, most) = (&grading.program.shown, &group.name, group.points);
    let place = || Text::verbatim(shown).then(", ", text!("group `{name}`", "grupa `{name}`"));
    let ask = |arguments: &[String], input: &str| reply(&grading.program, arguments, input, judge);
    let graded = grading.group(name).explain(place)?;
    let points = graded.score(tests, &ask).explain(place)?;
    if (points - most).abs() <= ROUNDING {
        return Ok(most);
    }
    ensure!(
        (0.0..most).contains(&points),
        text!(
            "{shown} gives {points} points to the group `{name}`, which is worth from 0 to {most}; correct it, or the group's `range`",
            "{shown} dă {points} puncte grupei `{name}`, care valorează de la 0 la {most}; corectați-l sau schimbați `range` în grupă"
        )
    );
    Ok(points)
}

/// Most of a class asks the same few questions, so the cache keeps the replies.
fn reply(grader: &Code, arguments: &[String], input: &str, judge: &Judge) -> Result<String> {
    let tool = judge.tool(grader)?;
    let key = Key::of(&("custom grader", tool.key, arguments, input));
    if let Some(reply) = judge.cache().get(Kind::Results, key) {
        return Ok(reply);
    }
    let input = Data::from(input.as_bytes().to_vec());
    let reply = judge.run_tool(tool.request(&input, arguments, &[])?, |run, _| {
        tool.expect_success(run)?;
        let printed = run.output.as_ref().map(|output| output.start(REPLY_BYTES));
        Ok(encoding::decode(&printed.transpose()?.unwrap_or_default()))
    })?;
    judge.cache().put(Kind::Results, key, &reply);
    Ok(reply)
}
