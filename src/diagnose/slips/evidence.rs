//! What a program's latest result says of it.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::diagnose::hints;
use crate::diagnose::hints::UnknownName;
use crate::model::{Failure, SubmissionResult, Verdict};
use crate::problem::{Problem, Suite};

pub struct Evidence<'a> {
    result: &'a SubmissionResult,
    suite: &'a Suite,
    pub problem: &'a Problem,
    /// Empty if it compiled.
    pub errors: &'a str,
    pub unknown_names: Vec<UnknownName>,
    /// The start of each, in lower case.
    answers: OnceCell<Vec<String>>,
}

impl<'a> Evidence<'a> {
    pub fn new(result: &'a SubmissionResult, suite: &'a Suite) -> Self {
        let errors = match result.verdict {
            Verdict::CompileError => &result.compiler_output,
            _ => "",
        };
        Self {
            result,
            suite,
            problem: &suite.problem,
            errors,
            unknown_names: hints::unknown_names(errors),
            answers: OnceCell::new(),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &'a Failure> + use<'a> {
        self.result
            .tests
            .iter()
            .filter_map(|test| test.failure.as_deref())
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
