//! Works out what a program would have scored but for a slip that cairn can name.
//!
//! A rule finds a slip by the source and by how the program failed, and mends a copy. The copy is
//! judged like any other program, and how it fails may show the next slip. No rule touches what a
//! program computes or filters what it wrote, and a program without a slip is not run again.

mod advice;
mod dialect;
mod edit;
mod evidence;
mod files;
mod headers;
mod keyboard;
mod leftovers;
mod mending;
mod pauses;
mod prompts;
mod slip;
mod streams;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;

pub(super) use self::advice::no_files;
use self::mending::Mending;
pub(super) use self::slip::Slip;
use super::{Case, Lab, MOST_SHOWN};
use crate::judge::{Job, Scope};
use crate::language::Languages;
use crate::model::{Finding, Forgiven, Io, Role, SubmissionResult, TestResult, Verdict};
use crate::problem::Suite;

/// How often one program is judged again. A compiler may name only one missing header at a time.
const MOST_ROUNDS: usize = 8;

/// Judges a batch, and gives a result for each job in order.
pub type Grade<'a> = &'a dyn Fn(&[Job]) -> Result<Vec<SubmissionResult>>;

/// The best of a program's mended copies.
#[derive(Clone)]
struct Gain {
    mending: Mending,
    outcome: SubmissionResult,
}

/// Where a mended copy beats the score, fills in `if_forgiven` and adds the slips to the findings.
pub fn forgive(
    results: &mut [SubmissionResult],
    suites: &[Suite],
    languages: &Languages,
    grade: Grade,
) -> Result<()> {
    let gains = gains(results, suites, languages, grade)?;
    let mut summaries = HashMap::new();
    for (result, gain) in results.iter_mut().zip(gains) {
        let Some(Gain { mending, outcome }) = gain else {
            continue;
        };
        let problem = match summaries.entry(result.problem) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(suites[result.problem].summary()?),
        };
        let test = result.smallest_failure(problem);
        let passes = |test| {
            outcome
                .tests
                .get(test)
                .is_some_and(|it: &TestResult| it.failure.is_none())
        };
        let role = if test.is_none_or(passes) {
            Role::Proved
        } else {
            Role::Aside
        };
        let mut findings = mending.findings(result, role, test);
        // The score is that of mending them all.
        if findings.len() <= MOST_SHOWN
            && let Some(last) = findings.last_mut()
        {
            last.would_score = outcome.score;
        }
        super::join(result, &findings);
        result.if_forgiven = outcome.score.map(|score| Forgiven {
            slip: mending.description(),
            score,
        });
    }
    Ok(())
}

/// The experiment for a program that [`forgive`] has not helped, as in practice: does a mended copy
/// pass the failed test, or one test if the program did not compile?
pub(super) fn on_failed_test(case: &Case, lab: &Lab) -> Result<Vec<Finding>> {
    let (result, suite) = (case.result, lab.suite(case));
    let failed = case.failed.map(|failed| failed.position);
    let position = match result.verdict {
        Verdict::CompileError => case
            .problem
            .tests
            .iter()
            .position(|it| case.tests.allow(it)),
        _ => failed,
    };
    let Some(position) = position.filter(|_| result.if_forgiven.is_none()) else {
        return Ok(Vec::new());
    };
    let one_test = [suite.with_tests(vec![suite.tests[position].clone()])];
    let on_one_test = [SubmissionResult {
        problem: 0,
        score: Some(0.0),
        tests: Vec::from_iter(result.tests.get(position).cloned()),
        ..result.clone()
    }];
    let grade = |jobs: &[Job]| {
        let judge = |job: &Job| Ok(lab.judge.grade_one(*job, false, Scope::All, &|_| {})?);
        jobs.iter().map(judge).collect()
    };
    let gain = gains(&on_one_test, &one_test, lab.judge.languages(), &grade)?.remove(0);
    let proof = gain.filter(|it| it.outcome.verdict == Verdict::Accepted);
    Ok(proof.map_or_else(Vec::new, |it| {
        it.mending.findings(result, Role::Proved, failed)
    }))
}

/// For each result, the first mended copy that scores most, if that beats the program.
fn gains(
    results: &[SubmissionResult],
    suites: &[Suite],
    languages: &Languages,
    grade: Grade,
) -> Result<Vec<Option<Gain>>> {
    let can_gain = |last: &SubmissionResult| {
        let most = suites[last.problem].problem.groups.points;
        last.verdict != Verdict::Accepted && last.score.is_some_and(|score| score < most)
    };
    let mended = |mut mending: Mending, last: &SubmissionResult| {
        let is_changed = mending.mend(last, &suites[last.problem], languages);
        is_changed.then_some(mending)
    };
    let failed = results.iter().enumerate().filter(|it| can_gain(it.1));
    let mut open = Vec::from_iter(failed.filter_map(|(at, it)| mended(Mending::new(at, it), it)));
    let (mut gains, mut lenient) = (vec![None::<Gain>; results.len()], HashMap::new());
    for _ in 0..MOST_ROUNDS {
        if open.is_empty() {
            break;
        }
        for mending in open.iter().filter(|it| it.needs_both_ways()) {
            let problem = results[mending.result].problem;
            (lenient.entry(problem)).or_insert_with(|| with_both_ways(&suites[problem]));
        }
        let jobs = Vec::from_iter(open.iter().map(|mending| {
            let problem = results[mending.result].problem;
            let suite = lenient.get(&problem).filter(|_| mending.needs_both_ways());
            Job::new(&mending.program, suite.unwrap_or(&suites[problem]), problem)
        }));
        let judged = grade(&jobs)?;
        for (mending, outcome) in open.iter().zip(&judged) {
            let best = &mut gains[mending.result];
            let to_beat = best
                .as_ref()
                .map_or(&results[mending.result], |it| &it.outcome);
            if outcome.score > to_beat.score {
                *best = Some(Gain {
                    mending: mending.clone(),
                    outcome: outcome.clone(),
                });
            }
        }
        let next = open.into_iter().zip(&judged).filter(|it| can_gain(it.1));
        open = next
            .filter_map(|(mending, last)| mended(mending, last))
            .collect();
    }
    Ok(gains)
}

fn with_both_ways(suite: &Suite) -> Suite {
    let [input, output] = files::right_names(&suite.problem);
    let mut suite = suite.clone();
    suite.problem.reroute(Io::Either { input, output });
    suite
}
