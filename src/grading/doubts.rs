//! Questions that only the runs can raise: about the limits, and about the problem itself.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnose;
use crate::judge::{Judge, quoted_input};
use crate::model::{
    Cause, Decimal, Doubt, Failure, Question, SubmissionResult, TestResult, Text, Verdict, text,
};
use crate::problem::{Checker, Input, Setting, Suite, Unread, UnreadKind, score};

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

/// One question for all the files of the problem's folder that were not followed. A checker could
/// change nothing while no output is wrong.
pub fn unread_files(
    results: &[Arc<SubmissionResult>],
    problem: usize,
    suite: &Suite,
) -> Option<Question> {
    let own = results.iter().filter(|it| it.problem == problem);
    let mut runs = own.flat_map(|result| &result.tests);
    let has_wrong_output = runs.any(|run| run.verdict == Verdict::WrongAnswer);
    let matters = |unread: &&Unread| unread.kind != UnreadKind::Checker || has_wrong_output;
    let facts = suite.problem.open_doubts().filter(matters);
    let Text { en, ro } = Text::join(facts.map(|it| it.fact.clone()), "; ")?;
    Some(Question {
        doubt: Doubt::UnreadFile,
        student: None,
        problem: Some(problem),
        fact: text!("{name}: {en}.", "{name}: {ro}.", name = suite.problem.name),
    })
}

/// It is asked only once some program has earned points by that answer.
pub fn same_answers(
    results: &[Arc<SubmissionResult>],
    problem: usize,
    suite: &Suite,
) -> Option<Question> {
    let (first, others) = suite.tests.split_first()?;
    let is_compared = suite
        .tests
        .iter()
        .all(|test| matches!(test.checker, Checker::Compare(_) | Checker::Value(_)));
    let are_alike = !others.is_empty()
        && others
            .iter()
            .all(|test| test.contents[1] == first.contents[1]);
    let has_passed =
        |it: &Arc<SubmissionResult>| it.problem == problem && it.verdict == Verdict::Accepted;
    if !is_compared || !are_alike || !results.iter().any(has_passed) {
        return None;
    }
    let Text { en, ro } = quoted_input(&first.answer);
    Some(Question {
        doubt: Doubt::SameAnswers,
        student: None,
        problem: Some(problem),
        fact: text!(
            "Every test has the answer {en}, so a program that only prints that gets all the points.",
            "Toate testele au răspunsul {ro}, deci un program care doar îl afișează ia toate punctele."
        ),
    })
}

/// A teacher's own grader may be meant to see what a file prints as it is imported, so leaving that out is a guess.
pub fn trial_code(
    results: &[Arc<SubmissionResult>],
    problem: usize,
    suite: &Suite,
    judge: &Judge,
) -> Option<Question> {
    let python = judge.languages().get("python")?;
    let mut graders = suite
        .problem
        .graders
        .iter()
        .filter_map(|it| it.files.first());
    let grader = python.outline(&graders.find(|it| python.claims(&it.name))?.bytes);
    let was_cut = |result: &&Arc<SubmissionResult>| {
        let main = result
            .files
            .first()
            .filter(|_| result.language == python.id);
        result.problem == problem
            && main.is_some_and(|it| python.without_own_program(&it.bytes, &grader) != it.bytes)
    };
    let cut = Vec::from_iter(results.iter().filter(was_cut).map(|it| it.source.as_str()));
    let files = cut.join(", ");
    (!cut.is_empty()).then(|| Question {
        doubt: Doubt::TrialCode,
        student: None,
        problem: Some(problem),
        fact: text!(
            "These files end with lines that try the function out, and were graded without them: {files}.",
            "Aceste fișiere se încheie cu linii care încearcă funcția și au fost evaluate fără ele: {files}."
        ),
    })
}

/// The solution answers tests that the teacher has never seen, so a mistake in it costs right programs points.
pub fn solution(
    results: &[Arc<SubmissionResult>],
    problem: usize,
    suite: &Suite,
    judge: &Judge,
) -> Option<Question> {
    let ran = results
        .iter()
        .filter(|it| it.problem == problem && !it.tests.is_empty());
    let ran = Vec::from_iter(ran);
    let is_disputed = |&position: &usize| {
        (ran.iter()).any(|it| it.tests[position].verdict == Verdict::WrongAnswer)
    };
    let disputed = Vec::from_iter((0..suite.tests.len()).filter(is_disputed));
    let fact = match diagnose::solution_fault(judge, suite, &disputed) {
        Ok(Some(Text { en, ro })) => text!(
            "Some programs lose points on a doubtful test: {en}.",
            "Unele programe pierd puncte la un test îndoielnic: {ro}."
        ),
        _ => (disputed.iter()).find_map(|&position| outvoted(&ran, position, suite))?,
    };
    Some(Question {
        doubt: Doubt::Solution,
        student: None,
        problem: Some(problem),
        fact,
    })
}

/// If more programs share one other answer to a chosen test than share the solution's.
fn outvoted(ran: &[&Arc<SubmissionResult>], position: usize, suite: &Suite) -> Option<Text> {
    if !matches!(suite.problem.tests[position].input, Input::Chosen { .. }) {
        return None;
    }
    // A program that fails most tests is no witness.
    let witnesses = ran.iter().filter(|result| {
        let passed = result.tests.iter().filter(|it| it.failure.is_none());
        2 * passed.count() > result.tests.len()
    });
    let failures = Vec::from_iter(witnesses.map(|it| it.tests[position].failure.as_deref()));
    let hash_of = |failure: &Option<&Failure>| (*failure)?.output_hash;
    let common = most(failures.iter().map(hash_of))??;
    let sharing = Vec::from_iter(failures.iter().filter(|it| hash_of(it) == Some(common)));
    let output = sharing.first()?.as_ref()?.output.text.clone();
    let test = &suite.tests[position];
    let input = quoted_input(&test.input);
    let (theirs, solutions) = (
        quoted_input(&output.into_bytes().into()),
        quoted_input(&test.answer),
    );
    Some(Text {
        en: format!(
            "On the input {} the solution gives {}, but {} programs that are otherwise mostly right give {}.",
            input.en,
            solutions.en,
            sharing.len(),
            theirs.en
        ),
        ro: format!(
            "La intrarea {} soluția dă {}, dar mai multe programe ({}), în rest aproape corecte, dau {}.",
            input.ro,
            solutions.ro,
            sharing.len(),
            theirs.ro
        ),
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
