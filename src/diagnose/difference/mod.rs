//! Says what kind of difference there is between an output and the answer, and which line wrote it.
//!
//! A rule speaks only if its kind accounts for the whole difference on the failing test, or says
//! that it does not. A line is named only if no line of another shape could have written the text.
//! The plain wordings are fixed sentences, so they hold nothing of a test.

mod extra_text;
mod items;
mod numbers;
mod outputs;
mod prints;
mod spacing;
mod strays;
#[cfg(test)]
mod tests;
mod trends;
mod values;
mod words;

use anyhow::Result;

use self::outputs::Outputs;
use super::case::FailedTest;
use super::{Case, Lab};
use crate::base::encoding;
use crate::model::{Cause, Finding, Io, Matching};

/// Of a longer output or answer, only the start is looked at.
const LONGEST: u64 = 60 << 10;

type Rule = fn(&Outputs) -> Option<Finding>;

/// These hold even if only the start of an output is known, or a test has many right answers.
const STRAYS: &[Rule] = &[strays::no_output, strays::unprintable, strays::no_value];

/// The right values, written in another way.
const SPELLINGS: &[Rule] = &[
    spacing::slash_n,
    values::order_of_lines,
    spacing::gaps,
    words::letter_case,
    numbers::lost_fraction,
    numbers::format,
    words::punctuation,
    words::misspelt,
    words::other_wording,
];

const VALUES: &[Rule] = &[
    values::order,
    values::repeated,
    values::missing_or_extra,
    values::lines_of_drawing,
    values::cut_word,
    trends::off_by_one,
    trends::opposite,
    trends::constant,
];

/// Works from the excerpts that the judged run left.
pub fn in_excerpts(case: &Case) -> Vec<Finding> {
    let Some(failed) = rejected(case) else {
        return Vec::new();
    };
    let (output, answer) = (&failed.failure.output, &failed.test.answer);
    let is_whole = !output.is_cut() && !answer.is_cut();
    describe(
        &Outputs::new(case, failed, &output.text, &answer.text),
        is_whole,
    )
}

/// Runs the test again if the excerpts do not hold all of it.
pub fn in_long_output(case: &Case, lab: &Lab) -> Result<Vec<Finding>> {
    let Some(failed) = rejected(case) else {
        return Ok(Vec::new());
    };
    let (output, answer) = (&failed.failure.output, &failed.test.answer);
    let is_long = output.is_cut() || answer.is_cut();
    let fits = output.size.max(answer.size) <= LONGEST;
    if !is_long || !fits || failed.test.matching == Matching::ByChecker {
        return Ok(Vec::new());
    }
    if !in_excerpts(case).is_empty() {
        return Ok(Vec::new());
    }
    let test = &lab.suite(case).tests[failed.position];
    let trial = lab.run(case, &case.result.submission(), test)?;
    let again = trial.result.tests.first();
    let again = again.and_then(|run| run.failure.as_deref());
    if again.is_none_or(|again| again.output_hash != failed.failure.output_hash) {
        return Ok(Vec::new());
    }
    let answer = encoding::for_display(&test.answer.read()?, false);
    let outputs = Outputs::new(case, failed, &trial.written.output, &answer);
    Ok(describe(&outputs, true))
}

fn rejected<'a>(case: &Case<'a>) -> Option<FailedTest<'a>> {
    let failed = case.failed?;
    let is_text = case.problem.io != Io::Interactive && failed.test.matching != Matching::AsValue;
    (is_text && failed.failure.cause == Cause::Rejected).then_some(failed)
}

fn describe(outputs: &Outputs, is_whole: bool) -> Vec<Finding> {
    let can_compare = is_whole && outputs.failed.test.matching != Matching::ByChecker;
    let first = |rules: &[Rule], outputs: &Outputs| rules.iter().find_map(|rule| rule(outputs));
    let comparing = |rules, outputs: &Outputs| can_compare.then(|| first(rules, outputs)).flatten();
    if let Some(finding) = first(STRAYS, outputs).or_else(|| comparing(SPELLINGS, outputs)) {
        return vec![finding];
    }
    let Some(extra) = extra_text::find(outputs, can_compare) else {
        return Vec::from_iter(comparing(VALUES, outputs));
    };
    let besides = comparing(&[words::letter_case, numbers::format], &extra.rest);
    [extra.finding].into_iter().chain(besides).collect()
}
