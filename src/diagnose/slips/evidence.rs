//! What a program's latest result says of it.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use crate::diagnose::errors::Errors;
use crate::model::{Cause, Failure, SubmissionResult, Verdict};
use crate::problem::{Problem, Suite};

pub struct Evidence<'a> {
    result: &'a SubmissionResult,
    suite: &'a Suite,
    pub problem: &'a Problem,
    /// Empty if it compiled.
    pub errors: Errors,
    pub unknown_names: BTreeSet<String>,
    /// The start of each, in lower case.
    answers: OnceCell<Vec<String>>,
}

impl<'a> Evidence<'a> {
    pub fn new(result: &'a SubmissionResult, suite: &'a Suite) -> Self {
        let errors = Errors::new(match result.verdict {
            Verdict::CompileError => &result.compiler_output,
            _ => "",
        });
        Self {
            result,
            suite,
            problem: &suite.problem,
            unknown_names: errors.unknown_names().map(String::from).collect(),
            errors,
            answers: OnceCell::new(),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &'a Failure> + use<'a> {
        self.result
            .tests
            .iter()
            .filter_map(|test| test.failure.as_deref())
    }

    /// Whether it ended well on some test, and its output was turned down.
    pub fn is_rejected(&self) -> bool {
        self.failures().any(|it| it.cause == Cause::Rejected)
    }

    /// Whether it ran, and passed no test.
    pub fn always_fails(&self) -> bool {
        let tests = &self.result.tests;
        !tests.is_empty() && tests.iter().all(|test| test.failure.is_some())
    }

    /// Whether it ran, and may never have got its input or had its output seen. Such a program can
    /// pass by luck, but hardly tests with different answers.
    pub fn may_be_cut_off(&self) -> bool {
        let tests = self.result.tests.iter().zip(&self.suite.tests);
        let passed = tests.filter(|(result, _)| result.failure.is_none());
        let answers: HashSet<_> = passed.map(|(_, test)| test.contents[1]).collect();
        !self.result.tests.is_empty() && answers.len() < 2
    }

    pub fn stderr_has(&self, words: &str) -> bool {
        self.failures()
            .any(|failure| failure.stderr.contains(words))
    }

    /// Whether these words could be a part of the answer that the problem asks for.
    pub fn is_expected(&self, words: &str) -> bool {
        let answers = self.answers.get_or_init(|| {
            let starts = self
                .suite
                .tests
                .iter()
                .filter_map(|test| test.answer.excerpt().ok());
            starts.map(|start| start.text.to_lowercase()).collect()
        });
        let words = words.to_lowercase();
        answers.iter().any(|answer| answer.contains(&words))
    }
}
