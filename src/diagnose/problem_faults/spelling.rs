//! Outputs that are turned down only for how a number is spelt, or for capital and small letters.

use anyhow::Result;

use super::{Class, Credits, Fault, Rescored};
use crate::model::{Cause, Excerpt, ProblemFault, Ruling, SubmissionResult, Text, text};
use crate::problem::compare::{self, Aspect, Mode, Rule};
use crate::problem::{Checker, Test};

/// Enough for all the words of an excerpt, however they are spelt.
const ANSWER_BYTES: u64 = 8 * Excerpt::MAX_BYTES;
const LONGEST_QUOTED: usize = 40;
const USUAL_TOLERANCE: f64 = 1e-6;

/// What a more lenient comparison would change.
struct Leniency {
    scores: Vec<Rescored>,
    /// Says of one test what was printed, and what the answer has.
    example: Text,
}

pub fn numbers(class: &Class) -> Result<Option<Fault>> {
    Ok(allow(class, Rule::EqualNumbers)?.map(|found| Fault {
        kind: ProblemFault::NumberSpelling,
        evidence: text!(
            "Points are lost to the spelling of an equal number",
            "Se pierd puncte pentru felul în care este scris un număr egal"
        )
        .then(": ", found.example),
        scores: found.scores,
    }))
}

/// Only where answers have decimals, and accepting equal numbers would not be enough.
pub fn rounding(class: &Class) -> Result<Option<Fault>> {
    let has_decimals = |test: &Test| {
        let start = test.answer.start(ANSWER_BYTES).unwrap_or_default();
        (start.windows(2)).any(|two| two[0] == b'.' && two[1].is_ascii_digit())
    };
    let has_rejections = (class.programs.iter()).any(|it| rejected(it).next().is_some());
    if !has_rejections || !class.suite.tests.iter().any(has_decimals) {
        return Ok(None);
    }
    let Some(close) = allow(class, Rule::Within(USUAL_TOLERANCE))? else {
        return Ok(None);
    };
    let is_enough = |equal: Leniency| {
        (equal.scores.iter().zip(&close.scores)).all(|(equal, close)| equal.score >= close.score)
    };
    if allow(class, Rule::EqualNumbers)?.is_some_and(is_enough) {
        return Ok(None);
    }
    Ok(Some(Fault {
        kind: ProblemFault::NumberRounding,
        evidence: text!(
            "Points are lost to numbers that are equal or very close",
            "Se pierd puncte pentru numere egale sau foarte apropiate"
        )
        .then(": ", close.example),
        scores: close.scores,
    }))
}

/// A few students have overlooked the statement. Much of the class suggests that it did not say.
pub fn letter_case(class: &Class) -> Result<Option<Fault>> {
    let is_much = |found: &Leniency| match class.count_gaining(&found.scores) {
        1 => class.programs.len() <= 2,
        count => 4 * count >= class.programs.len(),
    };
    let found = allow(class, Rule::AnyCase)?.filter(is_much);
    Ok(found.map(|found| Fault {
        kind: ProblemFault::LetterCase,
        evidence: text!(
            "Points are lost to capital and small letters alone",
            "Se pierd puncte doar din cauza literelor mari și mici"
        )
        .then(": ", found.example),
        scores: found.scores,
    }))
}

/// `None` if nobody would gain by the rule.
fn allow(class: &Class, rule: Rule) -> Result<Option<Leniency>> {
    let problem = &class.suite.problem;
    let is_open = |mode: &Mode| match rule.aspect() {
        Aspect::Numbers => {
            let stated = mode.rules().and_then(|rules| Aspect::Numbers.among(&rules));
            (problem.is_comparison_assumed || problem.compares_by_default)
                && !matches!(stated, Some(Rule::Within(_)))
                && (problem.is_comparison_assumed || mode.rules().is_some())
        }
        _ => problem.is_comparison_assumed,
    };
    let Some(strict) = problem.comparison().filter(is_open) else {
        return Ok(None);
    };
    let Some(lenient) = strict.with(&[rule]).ok().filter(|it| *it != strict) else {
        return Ok(None);
    };
    let answers = class.suite.tests.iter();
    let answers = Result::<Vec<_>, _>::from_iter(answers.map(|it| it.answer.start(ANSWER_BYTES)))?;

    let (mut example, mut known, mut unknown) = (None, Vec::new(), Vec::new());
    for program in &class.programs {
        let (mut credits, mut cut, mut is_affected) = (Credits::new(), Vec::new(), false);
        for (position, output) in rejected(program) {
            let answer = String::from_utf8_lossy(&answers[position]);
            if output.is_cut() {
                cut.push(position);
            } else if accepts(lenient, &answer, &output.text) {
                credits.insert(position, 1.0);
            } else {
                continue;
            }
            let mut pairs = answer
                .split_ascii_whitespace()
                .zip(output.text.split_ascii_whitespace());
            if let Some((expected, got)) = pairs.find(|(a, b)| !accepts(strict, a, b))
                && accepts(lenient, expected, got)
            {
                is_affected = true;
                let test = &class.suite.tests[position];
                example.get_or_insert_with(|| describe(test, expected, got));
            }
        }
        known.push(credits);
        unknown.push(if is_affected { cut } else { Vec::new() });
    }
    let Some(example) = example else {
        return Ok(None);
    };
    let mut credits = class.run_again(&unknown, &|test| {
        test.checker = Checker::Compare(lenient);
        Ok(())
    })?;
    for (credits, known) in credits.iter_mut().zip(known) {
        credits.extend(known);
    }
    let scores = class.scores(&credits);
    Ok((class.count_gaining(&scores) > 0).then_some(Leniency { scores, example }))
}

/// The outputs that the comparison turned down, each with its test's position.
pub(super) fn rejected(program: &SubmissionResult) -> impl Iterator<Item = (usize, &Excerpt)> {
    program.tests.iter().enumerate().filter_map(|(at, run)| {
        let failure = run.failure.as_ref()?;
        (failure.cause == Cause::Rejected).then_some((at, &failure.output))
    })
}

pub(super) fn accepts(mode: Mode, answer: &str, output: &str) -> bool {
    compare::by(mode, answer.as_bytes(), output.as_bytes()).is_ok_and(|it| it == Ruling::Right)
}

fn describe(test: &Test, expected: &str, got: &str) -> Text {
    let [expected, got] = [expected, got].map(|it| &it[..it.floor_char_boundary(LONGEST_QUOTED)]);
    text!(
        "on test {name} a program prints `{got}`, and the answer has `{expected}`.",
        "la testul {name} un program afișează `{got}`, iar răspunsul are `{expected}`.",
        name = test.name
    )
}
