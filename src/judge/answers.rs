//! Judges an output-only task, in which students hand in a file for each test and nothing is run.

use std::collections::HashMap;

use anyhow::Result;
use bytes::Bytes;

use super::answer_files::{AnswerFiles, is_answer_name};
use super::test_run::{not_judged, result};
use super::{Job, Judge, summary, wrong_output};
use crate::base::names::squashed;
use crate::base::{Data, test_data};
use crate::model::{
    Cause, Excerpt, Failure, SourceFile, SubmissionResult, TestResult, Text, Usage, text,
};
use crate::problem::{Suite, Test};

pub fn judge(judge: &Judge, job: Job) -> SubmissionResult {
    match check_all(judge, job) {
        Ok(tests) => summary::scored(job, tests),
        Err(why) => summary::refused(job, why),
    }
}

/// Says why a file that is sent to a contest could earn nothing. It inflates nothing.
pub fn examine_answers(suite: &Suite, file: &SourceFile) -> Result<(), Text> {
    let mut names = AnswerFiles::open(std::slice::from_ref(file))?.names();
    names.retain(|name| is_answer_name(name));
    if by_test(suite, &names).iter().any(|own| !own.is_empty()) {
        return Ok(());
    }
    Err(text!(
        "{name} holds no answer. Send a zip with a file for each test, such as {test}.out",
        "{name} nu conține niciun răspuns. Trimite o arhivă zip cu câte un fișier pentru fiecare \
         test, de exemplu {test}.out",
        name = file.name,
        test = suite.tests.first().map_or("1", |test| &test.name)
    ))
}

/// An error is the student's to mend.
fn check_all(judge: &Judge, job: Job) -> Result<Vec<TestResult>, Text> {
    let mut files = AnswerFiles::open(&job.submission.files)?;
    let names = files.names();
    let mut results = Vec::new();
    for (test, own) in job.suite.tests.iter().zip(by_test(job.suite, &names)) {
        let checked = match answer(&mut files, &own)? {
            Answer::Missing => Ok(missing(test)),
            Answer::One(bytes) => check(judge, job.suite, test, bytes),
            Answer::Two(first, second) => Err(text!(
                "{first} and {second} are two answers to one test; keep one",
                "{first} și {second} sunt două răspunsuri la același test; păstrează unul",
                first = names[first],
                second = names[second]
            )
            .into()),
        };
        results.push(checked.unwrap_or_else(|error| not_judged(error, Excerpt::default())));
    }
    Ok(results)
}

enum Answer {
    Missing,
    One(Bytes),
    /// The positions of two files that differ.
    Two(usize, usize),
}

fn answer(files: &mut AnswerFiles, positions: &[usize]) -> Result<Answer, Text> {
    let mut found: Option<(usize, Bytes)> = None;
    for &position in positions {
        let Some(bytes) = files.read(position)? else {
            continue;
        };
        match &found {
            Some((first, known)) if *known != bytes => return Ok(Answer::Two(*first, position)),
            Some(_) => {}
            None => found = Some((position, bytes)),
        }
    }
    Ok(found.map_or(Answer::Missing, |(_, bytes)| Answer::One(bytes)))
}

/// A file belongs to the test that it is named after, or else to the only one with its number.
/// Gives positions in `files`.
fn by_test(suite: &Suite, files: &[String]) -> Vec<Vec<usize>> {
    let problem = suite.problem.name.to_lowercase();
    let number = |name: &str| {
        let name = name.to_lowercase();
        let name = if problem.contains(char::is_alphabetic) {
            name.replace(&problem, "")
        } else {
            name
        };
        name.trim_matches(|c: char| !c.is_ascii_digit())
            .parse::<u64>()
            .ok()
    };
    let (mut names, mut numbers) = (HashMap::new(), HashMap::new());
    for (at, test) in suite.tests.iter().enumerate() {
        names.insert(squashed(&test.name), at);
        numbers
            .entry(number(&test.name))
            .and_modify(|it| *it = None)
            .or_insert(Some(at));
    }
    let mut own = vec![Vec::new(); suite.tests.len()];
    for (position, file) in files.iter().enumerate() {
        let name = file.rsplit('/').next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |it| it.0);
        let numbered = || *numbers.get(&Some(number(stem)?))?;
        if let Some(at) = names
            .get(&squashed(stem))
            .copied()
            .or_else(numbered)
            .or((own.len() == 1).then_some(0))
        {
            own[at].push(position);
        }
    }
    own
}

fn missing(test: &Test) -> TestResult {
    let cause = Cause::NoFile {
        created: Vec::new(),
        printed: false,
    };
    let why = text!(
        "no answer was handed in; call its file {name}.out",
        "nu a fost trimis niciun răspuns; fișierul lui se numește {name}.out",
        name = test.name
    );
    result(0.0, Usage::default(), Some(Failure::new(cause, why)))
}

fn check(judge: &Judge, suite: &Suite, test: &Test, answer: Bytes) -> Result<TestResult> {
    let usage = Usage::default();
    // A server would otherwise keep the cleaned copy of every large answer.
    let scratch = tempfile::tempdir_in(judge.tests_folder())?;
    let output = test_data::clean(&Data::from(answer), scratch.path())?;
    let decision = judge.check(&suite.problem, test, &output)?;
    if decision.credit >= 1.0 {
        return Ok(result(1.0, usage, None));
    }
    let cause = if decision.credit > 0.0 {
        Cause::PartlyRight
    } else {
        Cause::Rejected
    };
    let failure = Failure {
        teacher_message: decision.teacher_message,
        output: output.excerpt()?,
        output_hash: Some(wrong_output::hash(&output)?),
        difference: wrong_output::difference(test, &output)?.map(Box::new),
        ..Failure::new(
            cause,
            decision
                .message
                .unwrap_or_else(|| text!("the answer is wrong", "răspunsul este greșit")),
        )
    };
    Ok(result(decision.credit, usage, Some(failure)))
}
