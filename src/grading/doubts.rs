//! Questions that only the runs can raise: about the limits, and about the problem itself.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::{
    Cause, Decimal, Doubt, Question, SubmissionResult, TestResult, Text, Verdict, text,
};
use crate::problem::{Setting, Suite, score};

/// A run that takes up to this many times the limit might pass on another day or machine.
const NEAR_LIMIT: f64 = 1.25;
/// Fewer programs than this can fail alike by chance.
const SMALLEST_CLASS: usize = 3;

/// Points that were lost to a limit which was only assumed, or only just broken.
pub fn limits(result: &SubmissionResult, suite: &Suite, allowance_ms: u32) -> Vec<Question> {
    let problem = &suite.problem;
    let lost_to = |is_cause: &dyn Fn(&TestResult) -> bool| {
        let credit = |run: &TestResult| if is_cause(run) { 1.0 } else { run.credit };
        let best = score::total(
            &problem.groups,
            &Vec::from_iter(result.tests.iter().map(credit)),
        );
        let lost = super::shown(best - result.score?);
        (lost.0 > 0.0 && result.tests.iter().any(is_cause)).then_some(lost)
    };
    let is_slow = |run: &TestResult| {
        run.failure
            .as_ref()
            .is_some_and(|it| it.cause == Cause::TooSlow)
    };
    let seconds = Decimal(problem.limits.time.as_secs_f64());
    let near = (seconds.0 + f64::from(allowance_ms) / 1e3) * NEAR_LIMIT;
    let mut questions = Vec::new();
    let mut ask = |doubt, fact| questions.push(Question::about(result, doubt, fact));
    if let Some(lost) = lost_to(&is_slow).filter(|_| problem.guessed.contains(&Setting::Time)) {
        ask(
            Doubt::AssumedTime,
            text!(
                "Up to {lost} points were lost to a time limit of {seconds} s, which was only assumed.",
                "Până la {lost:#} p s-au pierdut din cauza limitei de {seconds:#} s, care este doar presupusă."
            ),
        );
    } else if let Some(lost) = lost_to(&|run| is_slow(run) && run.usage.cpu.as_secs_f64() <= near) {
        ask(
            Doubt::NearLimit,
            text!(
                "Up to {lost} points were lost by less than a quarter of the time limit.",
                "Până la {lost:#} p s-au pierdut la mai puțin de un sfert peste limita de timp."
            ),
        );
    }
    let is_large = |run: &TestResult| {
        run.failure.as_ref().is_some_and(|it| match it.cause {
            Cause::OutOfMemory => true,
            // Python counts its calls, whatever the memory.
            Cause::StackOverflow => !it.stderr.contains("\nRecursionError"),
            _ => false,
        })
    };
    if let Some(lost) = lost_to(&is_large).filter(|_| problem.guessed.contains(&Setting::Memory)) {
        let mib = crate::model::Limits::in_mib(problem.limits.memory);
        ask(
            Doubt::AssumedMemory,
            text!(
                "Up to {lost} points were lost to a memory limit of {mib} MB, which was only assumed.",
                "Până la {lost:#} p s-au pierdut din cauza limitei de {mib} MB, care este doar presupusă."
            ),
        );
    }
    questions
}

/// When everyone fails in one way, the fault is more likely the problem's than theirs.
pub fn whole_class(
    results: &[Arc<SubmissionResult>],
    problem: usize,
    suite: &Suite,
) -> Option<Question> {
    let scored = results
        .iter()
        .filter(|it| it.problem == problem && it.score.is_some());
    let scored: Vec<&Arc<SubmissionResult>> = scored.collect();
    let ran: Vec<_> = scored.iter().filter(|it| !it.tests.is_empty()).collect();
    let all_zero = || {
        let Text { en, ro } = most(scored.iter().map(|it| it.verdict))?.name();
        let is_so = suite.problem.groups.points > 0.0
            && scored
                .iter()
                .all(|it| it.score == Some(score::total(&suite.problem.groups, &[])));
        is_so.then(|| {
            text!(
                "No program earns a point, and most have the same verdict: {en}.",
                "Niciun program nu ia vreun punct, iar cele mai multe au același verdict: {ro}."
            )
        })
    };
    let one_test = |(position, test): (usize, &crate::problem::Test)| {
        let symptom = |at: usize| {
            let run = ran[at].tests.get(position)?;
            let output = run.failure.as_ref()?.output.text.split_ascii_whitespace();
            Some((
                run.verdict,
                Vec::from_iter(output.filter(|_| run.verdict == Verdict::WrongAnswer)),
            ))
        };
        let symptoms: Vec<_> = (0..ran.len()).map(symptom).collect::<Option<_>>()?;
        let (name, Text { en, ro }) = (&test.name, most(symptoms.into_iter())?.0.name());
        Some(text!(
            "No program passes test {name}, and most fail it in the same way: {en}.",
            "Niciun program nu trece testul {name}, iar cele mai multe îl pică la fel: {ro}."
        ))
    };
    let fact = all_zero().or_else(|| suite.tests.iter().enumerate().find_map(one_test))?;
    Some(Question {
        doubt: Doubt::WholeClass,
        student: None,
        problem: Some(problem),
        fact,
    })
}

/// What more than half of a class has.
fn most<T: Eq + std::hash::Hash>(items: impl ExactSizeIterator<Item = T>) -> Option<T> {
    let (size, mut counts) = (items.len(), HashMap::<T, usize>::new());
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut common = counts.into_iter().filter(|(_, count)| 2 * count > size);
    common
        .next()
        .filter(|_| size >= SMALLEST_CLASS)
        .map(|(item, _)| item)
}
