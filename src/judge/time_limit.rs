//! Derives a time limit from the times of a package's own solutions.

use super::timing::{self, Timing};
use super::{Job, Judge};
use crate::base::Cancelled;
use crate::model::{Notice, SubmissionResult, Verdict, text};
use crate::problem::{Sample, Suite, TimeRule};

/// Replaces the placeholder in `suite`, and says so among its assumptions.
pub fn settle(suite: &mut Suite, rule: TimeRule, judge: &Judge) -> Result<(), Cancelled> {
    let timings = timing::measure(suite, judge)?;
    let counted = timings.iter().filter(|timing| timing.counts());
    let slowest = counted.map(|timing| timing.slowest).max();
    let steps = slowest
        .unwrap_or_default()
        .mul_f64(rule.factor)
        .div_duration_f64(rule.step);
    let mut time = rule.step.mul_f64(steps.ceil().max(1.0));
    let assumptions = if timings.iter().any(Timing::has_passed) {
        vec![measured(&timings, rule)]
    } else {
        time = time.max(suite.problem.limits.time);
        guessed(&timings)
    };
    suite.problem.limits.time = time;
    suite.problem.assumptions.extend(assumptions);
    Ok(())
}

fn measured(timings: &[Timing], TimeRule { factor, .. }: TimeRule) -> Notice {
    let fact = text!(
        "the time limit is {factor} times the slowest time of the solutions that have to keep to it, on this machine, rounded up",
        "limita de timp este de {factor} ori cel mai mare timp al soluțiilor care trebuie să se încadreze în ea, pe acest calculator, rotunjit în sus"
    );
    if timings.iter().all(|timing| timing.waiting.is_empty()) {
        return fact.into();
    }
    let part = text!(
        "they are slow, so only the largest tests were timed",
        "ele sunt lente, așa că s-au cronometrat doar cele mai mari teste"
    );
    fact.then("; ", part).into()
}

/// A right solution that fails may mean that cairn has misread the package.
fn guessed(timings: &[Timing]) -> Vec<Notice> {
    let mut notices = vec![Notice::new(
        text!(
            "the time limit is a guess, since none of the package's right solutions ran here",
            "limita de timp este presupusă, fiindcă nicio soluție corectă din pachet nu a rulat aici"
        ),
        text!("; set --time-limit", "; folosiți --time-limit"),
    )];
    let has_failed = |it: &&Timing| it.sample.accepted && it.verdict != Verdict::NotJudged;
    if let Some(failed) = timings.iter().find(has_failed) {
        let (source, code) = (&failed.sample.code.shown, failed.verdict.code());
        notices.push(Notice::new(
            text!(
                "the problem is sound, although {source}, which should be right, gets {code}",
                "problema este în regulă, deși {source}, care ar trebui să fie corectă, primește {code}"
            ),
            text!("; see `cairn verify`", "; vedeți `cairn verify`"),
        ));
    }
    notices
}

/// Whether a solution that has to be too slow would be in time with `margin` times the limit.
/// It runs on those tests alone, since it may take very long on the others.
pub fn is_too_near(
    sample: &Sample,
    suite: &Suite,
    margin: f64,
    judge: &Judge,
) -> Result<bool, Cancelled> {
    let Some(submission) = judge.submission(&sample.code) else {
        return Ok(false);
    };
    let time = suite.problem.limits.time.mul_f64(margin);
    let sets = sample.time_bounds.upper.iter().filter(|it| !it.is_empty());
    let parts = sets.map(|tests| timing::on_tests(suite, &Vec::from_iter(tests.clone()), time));
    let parts = Vec::from_iter(parts);
    let jobs = Vec::from_iter(parts.iter().map(|part| Job::new(&submission, part, 0)));
    let is_in_time = |result: &SubmissionResult| {
        let mut verdicts = result.tests.iter().map(|test| test.verdict);
        result.verdict != Verdict::NotJudged && verdicts.all(|it| it != Verdict::TimeLimit)
    };
    Ok(judge.grade(&jobs, &|_| {})?.iter().any(is_in_time))
}
