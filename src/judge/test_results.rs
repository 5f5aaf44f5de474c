//! The results of one submission's tests, filled in from the cache and from runs in any order.

use super::result_cache::{CachedResults, Settled};
use super::test_run::is_mute;
use crate::model::{Cause, Io, TestResult, Verdict};
use crate::problem::{Suite, score};

const STALLS_TO_BE_SURE: usize = 2;

pub struct TestResults<'a> {
    suite: &'a Suite,
    tests: Vec<Option<Settled>>,
    missing: usize,
    unjudged: Option<usize>,
}

impl<'a> TestResults<'a> {
    pub fn new(suite: &'a Suite, cached: &CachedResults) -> Self {
        let mut results = Self {
            suite,
            tests: vec![None; suite.tests.len()],
            missing: suite.tests.len(),
            unjudged: None,
        };
        for (position, test) in suite.tests.iter().enumerate() {
            if let Some(settled) = cached.recall(test, || results.is_decisive(position)) {
                results.record(position, settled);
            }
        }
        results
    }

    /// False once an earlier test has timed out and taken this one's points with it.
    pub fn is_decisive(&self, position: usize) -> bool {
        let earlier = score::shared_fate(&self.suite.problem.groups, position).start..position;
        let mut failures = self.tests[earlier]
            .iter()
            .flatten()
            .filter_map(|s| s.result.failure.as_ref());
        !failures.any(|failure| failure.cause == Cause::TooSlow)
    }

    /// Whether the program has waited for the interactor on every test so far, as one that does not flush.
    pub fn is_stalling(&self) -> bool {
        let has_stalled = |settled: &Settled| {
            let failure = settled.result.failure.as_ref();
            failure.is_some_and(|it| it.cause == Cause::Waited && is_mute(&it.output))
        };
        let runs = || self.settled().filter(|it| it.result.has_run());
        self.suite.problem.io == Io::Interactive
            && runs().all(has_stalled)
            && runs().count() >= STALLS_TO_BE_SURE
    }

    /// Whether neither the verdict nor the score can depend on this test any more.
    pub fn is_moot(&self, position: usize) -> bool {
        let groups = &self.suite.problem.groups;
        let has_failed = self.tests[..position]
            .iter()
            .flatten()
            .any(|it| it.result.failure.is_some());
        has_failed && !score::is_custom_graded(groups, position) && {
            let best = |it: &Option<Settled>| {
                it.as_ref()
                    .filter(|it| it.result.has_run())
                    .map_or(1.0, |it| it.result.credit)
            };
            let mut credits = Vec::from_iter(self.tests.iter().map(best));
            let most = score::total(groups, &credits);
            credits[position] = 0.0;
            score::total(groups, &credits) == most
        }
    }

    /// The submission has no score then, and further tests could only cost time.
    pub fn unjudged(&self) -> Option<TestResult> {
        self.unjudged
            .and_then(|position| Some(self.tests[position].as_ref()?.result.clone()))
    }

    pub fn record(&mut self, position: usize, settled: Settled) {
        if settled.result.verdict == Verdict::NotJudged {
            self.unjudged.get_or_insert(position);
        }
        self.missing -= usize::from(self.tests[position].replace(settled).is_none());
    }

    pub fn missing(&self) -> Vec<usize> {
        (0..self.tests.len())
            .filter(|&position| self.tests[position].is_none())
            .collect()
    }

    pub fn is_full(&self) -> bool {
        self.missing == 0
    }

    pub fn settled(&self) -> impl Iterator<Item = &Settled> {
        self.tests.iter().flatten()
    }

    pub fn results(&self) -> Vec<TestResult> {
        self.settled()
            .map(|settled| settled.result.clone())
            .collect()
    }
}
