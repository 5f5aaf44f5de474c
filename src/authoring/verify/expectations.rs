//! Compares what a solution got with what its package expects of it.

use std::ops::RangeInclusive;

use crate::model::{Decimal, SubmissionResult, Text, Verdict, text};
use crate::problem::{Expectation, Sample, Suite, score};

/// Scores this close are the same: packages give them to two decimals.
const SCORE_TOLERANCE: f64 = 0.005;

/// How the result differs from what the package expects, as a clause.
pub fn surprise(sample: &Sample, result: &SubmissionResult, suite: &Suite) -> Option<Text> {
    let most = suite.problem.groups.points;
    let expected = (sample.score.clone()).or(sample.accepted.then_some(most..=most));
    let other_score = other_score(expected.as_ref(), result.score);
    let verdict = result.verdict;
    if !allows(&sample.overall, verdict)
        || (sample.accepted && verdict != Verdict::Accepted)
        || (verdict == Verdict::CompileError && sample.overall.is_empty())
    {
        let got = text!("got {code}", "a primit {code}", code = verdict.code());
        return Some(with_score(got, other_score).then(": ", account(result)));
    }
    let whole = Expectation {
        tests: Vec::from_iter(0..suite.tests.len()),
        permitted: sample.permitted.clone(),
        required: sample.required.clone(),
        ..Expectation::default()
    };
    // The submission's own verdict may be one that no test has.
    let missing = missing_verdict(&whole, result).filter(|_| !allows(&sample.required, verdict));
    if let Some((got, why)) = forbidden_verdict(&whole, result, suite) {
        return Text::join([with_score(got, other_score)].into_iter().chain(why), ": ");
    }
    if let Some(missing) = missing {
        return Some(with_score(missing, other_score));
    }
    let mut parts = sample.parts.iter();
    other_score.or_else(|| parts.find_map(|part| surprise_in(part, result, suite)))
}

fn surprise_in(part: &Expectation, result: &SubmissionResult, suite: &Suite) -> Option<Text> {
    let mut groups = score::leaves(&suite.problem.groups)
        .into_iter()
        .zip(&result.groups);
    let own = groups.find(|(group, _)| group.tests.clone().eq(part.tests.iter().copied()));
    let surprise = forbidden_verdict(part, result, suite)
        .map(|(got, _)| got)
        .or_else(|| missing_verdict(part, result))
        .or_else(|| other_score(part.score.as_ref(), own.map(|(_, it)| it.score)))?;
    let name = &part.name;
    Some(text!("in `{name}`", "în `{name}`").then(" ", surprise))
}

/// The first test whose verdict is not permitted, and why it failed.
fn forbidden_verdict(
    part: &Expectation,
    result: &SubmissionResult,
    suite: &Suite,
) -> Option<(Text, Option<Text>)> {
    let mut runs = (part.tests.iter()).filter_map(|&at| Some((at, result.tests.get(at)?)));
    let (at, run) = runs.find(|(_, run)| !allows(&part.permitted, run.verdict))?;
    let (code, name) = (run.verdict.code(), &suite.tests[at].name);
    let got = text!(
        "got {code} on test {name}",
        "a primit {code} la testul {name}"
    );
    Some((got, run.failure.as_ref().map(|it| it.message.clone())))
}

fn missing_verdict(part: &Expectation, result: &SubmissionResult) -> Option<Text> {
    let mut runs = part.tests.iter().filter_map(|&at| result.tests.get(at));
    if part.required.is_empty() || runs.any(|run| part.required.contains(&run.verdict)) {
        return None;
    }
    let codes = Vec::from_iter(part.required.iter().map(|verdict| verdict.code()));
    Some(text!(
        "no test gave it {en}",
        "nu a primit {ro} la niciun test",
        en = codes.join(" or "),
        ro = codes.join(" sau ")
    ))
}

fn other_score(expected: Option<&RangeInclusive<f64>>, score: Option<f64>) -> Option<Text> {
    let (least, most, score) = (*expected?.start(), *expected?.end(), score?);
    if (least - SCORE_TOLERANCE..=most + SCORE_TOLERANCE).contains(&score) {
        return None;
    }
    let (score, from, to) = (Decimal(score), Decimal(least), Decimal(most));
    Some(match least == most {
        true => text!(
            "scored {score} instead of {from}",
            "are punctajul {score:#} în loc de {from:#}"
        ),
        false => text!(
            "scored {score} instead of {from} to {to}",
            "are punctajul {score:#} în loc de {from:#}–{to:#}"
        ),
    })
}

fn with_score(clause: Text, other_score: Option<Text>) -> Text {
    match other_score {
        Some(score) => clause.then(" ", text!("and", "și")).then(" ", score),
        None => clause,
    }
}

fn allows(verdicts: &[Verdict], verdict: Verdict) -> bool {
    verdicts.is_empty() || verdicts.contains(&verdict)
}

/// The result's message, with what only a teacher may see.
pub fn account(result: &SubmissionResult) -> Text {
    let deciding = result.tests.iter().find(|t| t.verdict == result.verdict);
    let details = match result.verdict {
        Verdict::CompileError => Some(result.compiler_output.as_str()),
        _ => deciding.and_then(|test| test.failure.as_ref()?.teacher_message.as_deref()),
    };
    match details.unwrap_or_default().trim_end() {
        "" => result.message.clone(),
        details => result.message.clone().then("\n", Text::verbatim(details)),
    }
}
