//! A file that was handed in for the wrong problem: it passes every test of another one.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::{Case, Lab, Tests};
use crate::judge::Job;
use crate::model::{Cause, Finding, FindingKind, Role, Task, Text, Verdict, text};
use crate::problem::{Suite, Test};

/// A wrong program may print a shorter answer by chance.
const TELLING_BYTES: u64 = 8;

pub fn found(case: &Case, lab: &Lab) -> Result<Vec<Finding>> {
    let Some(failed) = case.failed else {
        return Ok(Vec::new());
    };
    let runs = case.problem.tests.iter().zip(&case.result.tests);
    let runs = Vec::from_iter(runs.filter(|(test, _)| case.tests.allow(test)));
    let passed = runs.iter().filter(|(_, run)| run.failure.is_none()).count();
    // Each try of a program that never ends would cost a whole time limit.
    let is_endless = matches!(failed.failure.cause, Cause::TooSlow | Cause::Waited);
    if 2 * passed > runs.len() || is_endless {
        return Ok(Vec::new());
    }
    let own = &lab.suite(case).problem.name;
    let in_assignment = lab.suites.iter().filter(|it| it.problem.name != *own);
    // A term has many problems, so they are tried only with a program that is nowhere near right.
    let in_term = if passed == 0 { lab.term_suites() } else { &[] };
    for other in in_assignment.chain(in_term) {
        if solves(case, lab, other)? {
            let message = message(&other.problem.name, case.tests);
            // A faulty try at "leave out this letter" may well solve "print the line".
            let role = if passed == 0 {
                Role::Proved
            } else {
                Role::Aside
            };
            let finding = Finding::new(FindingKind::OtherProblem, role, message);
            return Ok(vec![finding.on_test(failed.position)]);
        }
    }
    Ok(Vec::new())
}

fn solves(case: &Case, lab: &Lab, other: &Suite) -> Result<bool> {
    let is_allowed = |test: &&Test| case.tests == Tests::All || test.example;
    let mut tests = Vec::from_iter(other.tests.iter().filter(is_allowed));
    if other.problem.task() != Task::Program
        || case.problem.task != Task::Program
        || !are_telling(&tests)?
    {
        return Ok(false);
    }
    tests.sort_by_cached_key(|test| test.input.size().unwrap_or(u64::MAX));
    let program = case.result.submission();
    for test in tests {
        let one = other.with_tests(vec![test.clone()]);
        let result = lab.judge.trial(Job::new(&program, &one, 0), true)?.result;
        ensure!(result.verdict != Verdict::NotJudged, result.message);
        if result.verdict != Verdict::Accepted {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether passing all of these tests shows anything.
fn are_telling(tests: &[&Test]) -> Result<bool> {
    let answers: HashSet<_> = tests.iter().map(|test| test.contents[1]).collect();
    match tests.first() {
        Some(test) => Ok(answers.len() > 1 || test.answer.size()? >= TELLING_BYTES),
        None => Ok(false),
    }
}

fn message(name: &str, tests: Tests) -> Text {
    let fact = match tests {
        Tests::All => text!(
            "Your program passes every test of another problem, `{name}`.",
            "Programul tău trece toate testele altei probleme, `{name}`."
        ),
        Tests::Examples => text!(
            "Your program passes the examples of another problem, `{name}`.",
            "Programul tău trece exemplele altei probleme, `{name}`."
        ),
    };
    fact.then(
        " ",
        text!(
            "Check that you sent the right file.",
            "Verifică dacă ai trimis fișierul potrivit."
        ),
    )
}
