//! Where experiments run programs: in the judge's own sandbox, under the problem's limits.

use anyhow::Result;

use super::{Case, Tests};
use crate::base::cache::Key;
use crate::judge::{Job, Judge, Trial};
use crate::model::Submission;
use crate::problem::{Suite, Test, version};

pub struct Lab<'a> {
    pub judge: &'a Judge,
    /// Every problem of the assignment. A result's `problem` is a position among them.
    pub suites: &'a [Suite],
    /// The experiments are run even if the cache has their findings.
    pub(super) is_afresh: bool,
    /// Stands for the suites.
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
            version: Key::of(&versions),
        }
    }

    pub fn suite(&self, case: &Case) -> &'a Suite {
        &self.suites[case.result.problem]
    }

    /// Runs a program, such as a changed copy of the case's own, on one test of its problem.
    #[allow(dead_code, reason = "no experiment is listed yet")]
    pub fn run(&self, case: &Case, program: &Submission, test: &Test) -> Result<Trial> {
        let suite = self.suite(case).with_tests(vec![test.clone()]);
        self.judge.trial(Job::new(program, &suite, 0), true)
    }

    /// Of all that the experiments' findings depend on.
    pub(super) fn key(&self, case: &Case) -> Key {
        let result = case.result;
        let program = (&result.language, &result.dialect, &result.files);
        let verdicts = Vec::from_iter(result.tests.iter().map(|run| run.verdict));
        let examples = Vec::from_iter(case.problem.tests.iter().map(|test| test.example));
        let tests = (examples, case.tests == Tests::All, verdicts);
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
