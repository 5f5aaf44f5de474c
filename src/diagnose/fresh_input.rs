//! Finds a small input of her own for a student who fails only secret tests.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::{Case, Explanation, Lab, Tests, excuses};
use crate::base::Cancelled;
use crate::base::cache::{Key, Kind};
use crate::judge::{Built, Failed, FreshTests, Job};
use crate::model::{
    Excerpt, Finding, FindingKind, FreshInput, ProblemSummary, Role, SubmissionResult, Text,
    Verdict, text,
};
use crate::problem::Suite;

const MOST_TRIED: usize = 300;
/// The program's processor time for the search, and as much again for shrinking.
const PATIENCE: Duration = Duration::from_secs(2);
/// A longer test has too many words to be the same as an input that is shown whole.
const LONGEST_COMPARED: u64 = 16 * Excerpt::MAX_BYTES;

impl Explanation {
    /// It gives away a right answer, so it is not for a contest.
    pub fn with_fresh_input(
        mut self,
        result: &SubmissionResult,
        problem: &ProblemSummary,
        lab: &Lab,
    ) -> Result<Self, Cancelled> {
        let mut findings = self.findings.iter().chain(&result.findings);
        let is_beside_the_point = findings.any(|it| {
            excuses(it, problem)
                || (it.kind == FindingKind::OtherProblem && it.role == Role::Proved)
        });
        let case = Case::new(result, problem, lab.judge.languages(), Tests::All);
        if let Some(case) = case.filter(|it| !is_beside_the_point && fails_only_secrets(it)) {
            let outcome = match FreshTests::new(lab.suite(&case), lab.judge) {
                Ok(None) => return Ok(self),
                Ok(Some(fresh)) => recall_or_search(&fresh, &case, lab),
                Err(error) => Err(error),
            };
            match outcome {
                Ok(Some(finding)) => self.findings.push(finding),
                Ok(None) if self.names_a_cause() => {}
                Ok(None) => self.findings.push(special_case()),
                Err(_) => self.is_complete = false,
            }
            lab.judge.check_cancelled()?;
        }
        Ok(self)
    }

    fn names_a_cause(&self) -> bool {
        let mut roles = self.findings.iter().map(|it| it.role);
        roles.any(|role| matches!(role, Role::Proved | Role::Cause))
    }
}

/// For a program that fails on nothing that she may be shown. It says nothing of any test's values.
fn special_case() -> Finding {
    let message = text!(
        "Outside the tests, no small input was found on which the program fails. Check the special cases, such as the smallest and the largest values that the statement allows.",
        "În afara testelor, nu s-a găsit nicio intrare mică pe care programul să pice. Verifică toate cazurile speciale, precum cele mai mici și cele mai mari valori permise de enunț."
    );
    Finding::new(FindingKind::SpecialCase, Role::Aside, message)
}

fn fails_only_secrets(case: &Case) -> bool {
    let mut runs = case.problem.tests.iter().zip(&case.result.tests);
    case.failed.is_some() && !runs.any(|(test, run)| test.example && run.failure.is_some())
}

fn recall_or_search(fresh: &FreshTests, case: &Case, lab: &Lab) -> Result<Option<Finding>> {
    let (suite, cache) = (lab.suite(case), lab.judge.cache());
    let key = Key::of(&("fresh input", lab.key(case), suite.problem.fresh_basis()));
    if let Some(finding) = cache.get(Kind::Results, key).filter(|_| !lab.is_afresh) {
        return Ok(finding);
    }
    let submission = case.result.submission();
    let program = lab.judge.build(Job::new(&submission, suite, 0));
    let program = program.map_err(|result| result.message)?;
    let finding = match search(fresh, suite, &program)? {
        Some(failed) => finding(suite, &program, failed)?,
        None => None,
    };
    cache.put(Kind::Results, key, &finding);
    Ok(finding)
}

fn search(fresh: &FreshTests, suite: &Suite, program: &Built) -> Result<Option<Failed>> {
    let mut secrets = HashSet::new();
    for test in &suite.tests {
        if test.input.size()? <= LONGEST_COMPARED {
            secrets.insert(words(&test.input.read()?));
        }
    }
    let is_new = |input: &[u8]| !secrets.contains(&words(input));
    // The problem's own seed would lead to its tests.
    let seed = suite.problem.described.as_ref().map_or(0, |it| !it.seed);
    let inputs = fresh.inputs_with_smallest(seed);
    let stopwatch = program.stopwatch();
    for input in inputs.into_iter().filter(|it| is_new(it)).take(MOST_TRIED) {
        if !stopwatch.is_within(PATIENCE) {
            break;
        }
        if let Some(failed) = fresh.test(&input)?.and_then(|it| Failed::of(program, &it)) {
            return fresh.shrink(program, failed, PATIENCE, &is_new).map(Some);
        }
    }
    Ok(None)
}

/// Stands for an input whatever its spacing.
fn words(input: &[u8]) -> Key {
    let words = input.split(u8::is_ascii_whitespace);
    Key::of(&Vec::from_iter(words.filter(|it| !it.is_empty())))
}

/// `None` if the input is too long to be shown whole.
fn finding(suite: &Suite, program: &Built, failed: Failed) -> Result<Option<Finding>> {
    let (input, answer) = (failed.test.input.excerpt()?, failed.test.answer.excerpt()?);
    let result = program.result(&suite.with_tests(vec![failed.test]), vec![failed.run]);
    anyhow::ensure!(result.verdict != Verdict::NotJudged, result.message);
    let failure = result.tests.into_iter().find_map(|run| run.failure);
    let Some(failure) = failure.filter(|_| !input.is_cut()) else {
        return Ok(None);
    };
    let Text { en, ro } = &failure.message;
    let message = match input.quotable() {
        Some(input) => text!(
            "The program also fails on `{input}`, which is none of the tests: {en}.",
            "Programul pică și pe `{input}`, care nu este printre teste: {ro}."
        ),
        None => text!(
            "The program also fails on a small input that is none of the tests: {en}.",
            "Programul pică și pe o intrare mică, care nu este printre teste: {ro}."
        ),
    };
    let mut finding = Finding::new(FindingKind::FreshInput, Role::Aside, message);
    finding.fresh_input = Some(Box::new(FreshInput {
        input,
        answer,
        output: failure.output,
    }));
    Ok(Some(finding))
}
