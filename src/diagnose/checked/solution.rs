//! Runs the teacher's own solution in a checked build.
//!
//! She has never seen a chosen input, so nothing else tells her that her `int` overflows on it, and
//! that right programs are then marked wrong.

use std::time::Duration;

use anyhow::Result;

use super::signatures;
use crate::base::cache::{Key, Kind};
use crate::diagnose::{Case, Tests};
use crate::judge::{Checks, Job, Judge, Specimen, quoted_input};
use crate::model::{Submission, SubmissionResult, Text, Verdict, text};
use crate::problem::{Input, Program, Suite, Test};

/// For each test.
const TIME: Duration = Duration::from_secs(2);

/// The first fault that the solution shows on the chosen tests among `positions`, as a clause.
pub fn solution_fault(judge: &Judge, suite: &Suite, positions: &[usize]) -> Result<Option<Text>> {
    let is_chosen = |at: &&usize| matches!(suite.problem.tests[**at].input, Input::Chosen { .. });
    let chosen = positions.iter().filter(is_chosen);
    let tests = Vec::from_iter(chosen.map(|&at| &suite.tests[at]));
    let (Some(Program::Source(code)), [_, ..]) = (&suite.problem.solution, &tests[..]) else {
        return Ok(None);
    };
    let Some(solution) = judge.submission(code) else {
        return Ok(None);
    };
    let key = Key::of(&(
        "solution's fault",
        (&code.shown, code.fingerprint),
        Vec::from_iter(tests.iter().map(|test| test.contents)),
        (judge.this_cairn(), judge.toolchain(&solution.language)),
    ));
    if let Some(fault) = judge.cache().get(Kind::Results, key) {
        return Ok(fault);
    }
    let fault = first_fault(judge, suite, &solution, &tests)?;
    judge.cache().put(Kind::Results, key, &fault);
    Ok(fault)
}

fn first_fault(
    judge: &Judge,
    suite: &Suite,
    solution: &Submission,
    tests: &[&Test],
) -> Result<Option<Text>> {
    let Some(specimen) = checked_build(judge, Job::new(solution, suite, 0))? else {
        return Ok(None);
    };
    let result = SubmissionResult::of(solution.clone(), 0, Verdict::Accepted, Text::default());
    let summary = suite.summary()?;
    let Some(case) = Case::new(&result, &summary, judge.languages(), Tests::All) else {
        return Ok(None);
    };
    let runs = judge.each(tests, |test| specimen.run(test, &[], TIME));
    for (test, run) in tests.iter().zip(runs) {
        // A checked build needs more stack than the solution itself does.
        if let Some(fault) = signatures::fault(&case, &specimen, &run?, false)? {
            let (source, line) = (&solution.source, fault.place.line);
            let Text { en, ro } = quoted_input(&test.input);
            let what = fault.kind.title();
            return Ok(Some(text!(
                "on the input {en}, the solution goes wrong on line {line} of {source} ({what_en}), so its answer may be wrong",
                "la intrarea {ro}, soluția greșește pe linia {line} din {source} ({what_ro}), deci răspunsul ei poate fi greșit",
                what_en = what.en.to_lowercase(),
                what_ro = what.ro.to_lowercase()
            )));
        }
    }
    Ok(None)
}

/// In the first dialect that it compiles in.
fn checked_build<'a>(judge: &'a Judge, job: Job<'a>) -> Result<Option<Specimen<'a>>> {
    let language = judge.languages().get_or_unknown(&job.submission.language);
    for dialect in language.own_dialects() {
        if let Some(specimen) = judge.specimen(job, Some(&dialect.name), Checks::On)? {
            return Ok(Some(specimen));
        }
    }
    Ok(None)
}
