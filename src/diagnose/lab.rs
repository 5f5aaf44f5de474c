//! Where experiments run programs: in the judge's own sandbox, under the problem's limits.

use std::collections::HashSet;
use std::sync::OnceLock;

use anyhow::Result;

use super::{Case, Tests};
use crate::base::cache::Key;
use crate::judge::{Job, Judge, Trial, prepare};
use crate::model::Submission;
use crate::problem::{ProblemSet, Suite, Test, version};

pub struct Lab<'a> {
    pub judge: &'a Judge,
    /// Every problem of the assignment. A result's `problem` is a position among them.
    pub suites: &'a [Suite],
    /// The experiments are run even if the cache has their findings.
    pub(super) is_afresh: bool,
    term: &'a [ProblemSet],
    /// Made when an experiment first asks for them.
    term_suites: OnceLock<Vec<Suite>>,
    /// Stands for the suites, and for the term.
    version: Key,
}

impl<'a> Lab<'a> {
    /// It takes a pass over the tests, so one lab should serve many programs.
    pub fn new(judge: &'a Judge, suites: &'a [Suite]) -> Self {
        let versions = Vec::from_iter(suites.iter().map(|it| (&it.problem.name, version::of(it))));
        Self {
            judge,
            suites,
            is_afresh: judge.is_rejudging(),
            term: &[],
            term_suites: OnceLock::new(),
            version: Key::of(&versions),
        }
    }

    /// Adds the problems of each assignment of the term.
    pub fn in_term(self, term: &'a [ProblemSet]) -> Self {
        let paths = term
            .iter()
            .flat_map(|set| set.paths.iter().map(|it| set.home.join(it)));
        let version = Key::of(&(self.version, term, Key::of_trees(paths)));
        Self {
            term,
            version,
            ..self
        }
    }

    /// The term's problems that this assignment lacks. One that does not work is left out, since its
    /// own assignment reports that.
    pub(super) fn term_suites(&self) -> &[Suite] {
        self.term_suites.get_or_init(|| {
            let mut names =
                HashSet::<_>::from_iter(self.suites.iter().map(|it| it.problem.name.clone()));
            let problems = self
                .term
                .iter()
                .flat_map(|set| set.open().unwrap_or_default());
            let others = problems.filter(|it| names.insert(it.name.clone()));
            others
                .filter_map(|it| prepare::suite(it, self.judge).ok())
                .collect()
        })
    }

    pub fn suite(&self, case: &Case) -> &'a Suite {
        &self.suites[case.result.problem]
    }

    /// Runs a program, such as a changed copy of the case's own, on one test of its problem.
    pub fn run(&self, case: &Case, program: &Submission, test: &Test) -> Result<Trial> {
        let suite = self.suite(case).with_tests(vec![test.clone()]);
        self.judge.trial(Job::new(program, &suite, 0), true)
    }

    /// Of all that the experiments' findings depend on.
    pub(super) fn key(&self, case: &Case) -> Key {
        let result = case.result;
        let program = (
            &result.language,
            &result.dialect,
            &result.files,
            &result.data,
        );
        let verdicts = Vec::from_iter(result.tests.iter().map(|run| run.verdict));
        let examples = Vec::from_iter(case.problem.tests.iter().map(|test| test.example));
        let is_mended = result.if_forgiven.is_some();
        let tests = (examples, case.tests == Tests::All, verdicts, is_mended);
        let tools = (
            self.judge.this_cairn(),
            self.judge.toolchain(&result.language),
        );
        Key::of(&(
            "findings",
            self.version,
            result.problem,
            program,
            tests,
            tools,
        ))
    }
}
