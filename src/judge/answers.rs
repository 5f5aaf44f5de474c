//! Judges an output-only task, in which students hand in a file for each test and nothing is run.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use anyhow::{Result, bail, ensure};

use super::test_run::{not_judged, result};
use super::{Job, Judge, summary, wrong_output};
use crate::base::names::squashed;
use crate::base::{Data, tree};
use crate::model::{
    Cause, Excerpt, Failure, MIB, SourceFile, SubmissionResult, TestResult, Usage, text,
};
use crate::problem::{Suite, Test};

const MAX_UNPACKED_MIB: u64 = 256;

pub fn judge(judge: &Judge, job: Job) -> SubmissionResult {
    let files = match unpacked(&job.submission.files) {
        Ok(files) => files,
        Err(_) => {
            let why = text!(
                "the zip is damaged, or holds more than {MAX_UNPACKED_MIB} MB; make it again",
                "arhiva este stricată sau cuprinde peste {MAX_UNPACKED_MIB} MB; fă-o din nou"
            );
            return summary::refused(job, why);
        }
    };
    let tests = job.suite.tests.iter().zip(by_test(job.suite, &files));
    let check = |(test, own): (&Test, Vec<&SourceFile>)| {
        check(judge, job.suite, test, &own)
            .unwrap_or_else(|error| not_judged(error, Excerpt::default()))
    };
    summary::scored(job, tests.map(check).collect())
}

/// A contest takes the answers as one zip.
fn unpacked(files: &[SourceFile]) -> Result<Vec<SourceFile>> {
    let zip = match files {
        [only] if only.bytes.starts_with(b"PK\x03\x04") => only,
        _ => return Ok(files.to_vec()),
    };
    let (mut zip, mut room) = (
        zip::ZipArchive::new(Cursor::new(&zip.bytes))?,
        MAX_UNPACKED_MIB * MIB,
    );
    let mut files = Vec::new();
    for at in 0..zip.len() {
        let entry = zip.by_index(at)?;
        let (name, mut bytes) = (entry.name()?.into_owned(), Vec::new());
        room -= entry.take(room).read_to_end(&mut bytes)? as u64;
        let file = SourceFile {
            name,
            bytes: bytes.into(),
        };
        ensure!(room > 0);
        let is_answer = !file.name.ends_with('/')
            && !file.name.split('/').any(tree::is_litter)
            && !file.name.ends_with(".in");
        files.extend(is_answer.then_some(file));
    }
    Ok(files)
}

/// A file belongs to the test that it is named after, or else to the only one with its number.
fn by_test<'a>(suite: &Suite, files: &'a [SourceFile]) -> Vec<Vec<&'a SourceFile>> {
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
    for file in files {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |it| it.0);
        let numbered = || *numbers.get(&Some(number(stem)?))?;
        if let Some(at) = names
            .get(&squashed(stem))
            .copied()
            .or_else(numbered)
            .or((own.len() == 1).then_some(0))
        {
            own[at].push(file);
        }
    }
    own
}

fn check(judge: &Judge, suite: &Suite, test: &Test, own: &[&SourceFile]) -> Result<TestResult> {
    let (name, usage) = (&test.name, Usage::default());
    let Some(file) = own.first() else {
        let cause = Cause::NoFile {
            created: Vec::new(),
            printed: false,
        };
        let why = text!(
            "no answer was handed in; call its file {name}.out",
            "nu a fost trimis niciun răspuns; fișierul lui se numește {name}.out"
        );
        return Ok(result(0.0, usage, Some(Failure::new(cause, why))));
    };
    if let Some(other) = own.iter().find(|it| it.bytes != file.bytes) {
        let (first, second) = (&file.name, &other.name);
        bail!(text!(
            "{first} and {second} are two answers to one test; keep one",
            "{first} și {second} sunt două răspunsuri la același test; păstrează unul"
        ));
    }
    let output =
        crate::base::test_data::clean(&Data::from(file.bytes.clone()), judge.tests_folder())?;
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
