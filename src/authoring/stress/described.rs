//! The search for one program's failing input, in a problem that describes its input.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Counterexample, Outcome};
use crate::diagnose::{self, Tests};
use crate::judge::{Built, Failed, FreshTests, Job, Judge};
use crate::model::{Submission, Verdict};
use crate::problem::Suite;

/// So many small inputs come before the tests and the large inputs, and within half the budget.
const FIRST_TRIED: usize = 240;

pub fn search(
    fresh: &FreshTests,
    suite: &Suite,
    submission: &Submission,
    budget: Duration,
    seed: u64,
    judge: &Judge,
) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let program = match judge.build(Job::new(submission, suite, 0)) {
        Ok(program) => program,
        Err(mut result) => {
            judge.check_cancelled()?;
            let problem = suite.summary()?;
            result.findings = diagnose::observe(&result, &problem, judge.languages(), Tests::All);
            outcome.halted = Some(*result);
            return Ok(outcome);
        }
    };
    let started = Instant::now();
    let mut own = Vec::from_iter(&suite.tests);
    own.sort_by_cached_key(|test| test.input.size().ok());

    let solved = |input: Vec<u8>| fresh.test(&input).transpose();
    let first = fresh.inputs(seed).take(FIRST_TRIED);
    let first = first.take_while(|_| started.elapsed() < budget / 2);
    let rest = fresh.large_inputs(seed);
    let rest = rest.chain(fresh.inputs(seed).skip(FIRST_TRIED));
    let rest = rest.take_while(|_| started.elapsed() < budget);
    let tests = first
        .filter_map(solved)
        .chain(own.into_iter().cloned().map(Ok))
        .chain(rest.filter_map(solved));

    let mut seen = HashSet::new();
    for test in tests {
        let test = test?;
        if !seen.insert(test.fingerprint) {
            continue;
        }
        outcome.tried += 1;
        if let Some(failed) = Failed::of(&program, &test) {
            let failed = fresh.shrink(&program, failed, budget / 2, &|_| true)?;
            conclude(&mut outcome, &program, failed, suite, judge)?;
            break;
        }
    }
    Ok(outcome)
}

fn conclude(
    outcome: &mut Outcome,
    program: &Built,
    Failed { test, run }: Failed,
    suite: &Suite,
    judge: &Judge,
) -> Result<()> {
    let (input, answer) = (test.input.read()?, test.answer.read()?);
    let suite = suite.with_tests(vec![test]);
    let mut result = program.result(&suite, vec![run]);
    result.findings = diagnose::observe(&result, &suite.summary()?, judge.languages(), Tests::All);
    match result.tests.first().and_then(|run| run.failure.as_deref()) {
        Some(failure) if result.verdict != Verdict::NotJudged => {
            outcome.found = Some(Counterexample {
                input,
                answer,
                size: None,
                verdict: result.verdict,
                failure: failure.clone(),
                hints: result.hints(),
            });
        }
        _ => outcome.halted = Some(result),
    }
    Ok(())
}
