//! Judges a search's inputs in batches, and keeps the smallest one that fails.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::base::Data;
use crate::base::cache::Key;
use crate::diagnose::{self, Tests};
use crate::judge::{Job, Judge, prepare};
use crate::model::{Failure, Group, Submission, SubmissionResult, Text, Verdict};
use crate::problem::{Suite, Test, TestPlan};

const LEAST_BATCH: usize = 2;
const GREATEST_BATCH: usize = 128;
/// After so many inputs in a row that bring nothing new, there is likely to be nothing left.
const PATIENCE: usize = 500;

pub enum Case<'a> {
    Own(&'a Test),
    /// With the size that the generator is asked for.
    Made(Box<TestPlan>, Option<u64>),
}

#[derive(Default)]
pub struct Outcome {
    /// How many different inputs were judged.
    pub tried: usize,
    pub found: Option<Counterexample>,
    /// The result that ended the search: it did not compile, or was not judged.
    pub halted: Option<SubmissionResult>,
}

pub struct Counterexample {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub size: Option<u64>,
    pub verdict: Verdict,
    pub failure: Failure,
    pub hints: Vec<Text>,
}

pub struct Bench<'a> {
    /// Its tests are those of the current batch.
    suite: Suite,
    submission: &'a Submission,
    judge: &'a Judge,
    budget: Duration,
    /// Set after the first batch, which pays for the compiling.
    started: Option<Instant>,
    batch: usize,
    seen: HashSet<Key>,
    pub outcome: Outcome,
}

impl<'a> Bench<'a> {
    pub fn new(
        suite: &Suite,
        submission: &'a Submission,
        budget: Duration,
        judge: &'a Judge,
    ) -> Self {
        Self {
            suite: suite.clone(),
            submission,
            judge,
            budget,
            started: None,
            batch: LEAST_BATCH,
            seen: HashSet::new(),
            outcome: Outcome::default(),
        }
    }

    /// Like [`Bench::run`], but does nothing once there is a finding.
    pub fn run_until_found(
        &mut self,
        cases: impl Iterator<Item = Case<'a>>,
        until: f64,
    ) -> Result<()> {
        if self.outcome.found.is_none() {
            self.run(cases, until)?;
        }
        Ok(())
    }

    /// Tries cases until one is the smallest failure so far, and says whether one was. It gives up
    /// when the share `until` of the budget is spent.
    pub fn run(&mut self, mut cases: impl Iterator<Item = Case<'a>>, until: f64) -> Result<bool> {
        let mut fruitless = 0;
        while self.outcome.halted.is_none() && self.spent() < until {
            self.judge.check_cancelled()?;
            let batch: Vec<Case> = cases.by_ref().take(self.batch).collect();
            if batch.is_empty() || (fruitless >= PATIENCE && until.is_finite()) {
                break;
            }
            let tried = self.outcome.tried;
            fruitless += batch.len();
            let improved = self.try_batch(batch)?;
            self.started.get_or_insert_with(Instant::now);
            if improved {
                self.batch = LEAST_BATCH;
                return Ok(true);
            }
            if self.outcome.found.is_none() && self.outcome.tried > tried {
                fruitless = 0;
            }
            // A batch cannot be stopped, so even one that times out throughout has to fit.
            let affordable = self.budget.div_duration_f64(self.suite.problem.limits.time) as usize;
            self.batch = (self.batch * 2).min(affordable.clamp(LEAST_BATCH, GREATEST_BATCH));
        }
        Ok(false)
    }

    fn spent(&self) -> f64 {
        (self.started).map_or(0.0, |at| at.elapsed().div_duration_f64(self.budget))
    }

    fn try_batch(&mut self, cases: Vec<Case>) -> Result<bool> {
        let folder = tempfile::tempdir_in(self.judge.tests_folder())?;
        let sizes = self.load(cases, folder.path())?;
        if sizes.is_empty() {
            return Ok(false);
        }
        let job = Job::new(self.submission, &self.suite, 0);
        let Some(mut result) = self.judge.grade_part(&[job], &|_| {})?.pop() else {
            return Ok(false);
        };
        let problem = self.suite.with_tests(self.suite.tests.clone()).summary()?;
        result.findings = diagnose::observe(&result, &problem, self.judge.languages(), Tests::All);
        let mut improved = false;
        for ((test, run), size) in self.suite.tests.iter().zip(&result.tests).zip(sizes) {
            if run.verdict == Verdict::NotJudged {
                continue;
            }
            self.outcome.tried += 1;
            if let Some(failure) = &run.failure
                && self.would_be_smallest(&test.input)?
            {
                improved = true;
                self.outcome.found = Some(Counterexample {
                    input: test.input.read()?,
                    answer: test.answer.read()?,
                    size,
                    verdict: run.verdict,
                    failure: (**failure).clone(),
                    hints: result.hints(),
                });
            }
        }
        if matches!(result.verdict, Verdict::CompileError | Verdict::NotJudged) {
            self.outcome.halted = Some(result);
        }
        Ok(improved)
    }

    /// Fills the suite with those of the cases that are worth a run, and returns their sizes.
    fn load(&mut self, cases: Vec<Case>, folder: &Path) -> Result<Vec<Option<u64>>> {
        let (mut tests, mut plans, mut asked) = (Vec::new(), Vec::new(), Vec::new());
        for case in cases {
            match case {
                Case::Own(test) => tests.push((test.clone(), None)),
                Case::Made(plan, size) => {
                    plans.push(*plan);
                    asked.push(size);
                }
            }
        }
        let made = prepare::tests(&self.suite.problem, &plans, Some(self.judge), folder)?;
        tests.extend(made.into_iter().zip(asked));
        let mut sizes = Vec::new();
        self.suite.tests.clear();
        for (test, size) in tests {
            if self.seen.insert(test.fingerprint) && self.would_be_smallest(&test.input)? {
                self.suite.tests.push(test);
                sizes.push(size);
            }
        }
        // All or nothing, so that after one timeout the others are cut short.
        self.suite.problem.groups = Group {
            points: 1.0,
            tests: 0..sizes.len(),
            ..Group::default()
        };
        Ok(sizes)
    }

    fn would_be_smallest(&self, input: &Data) -> Result<bool> {
        let Some(found) = &self.outcome.found else {
            return Ok(true);
        };
        let (size, least) = (input.size()?, found.input.len() as u64);
        Ok(size < least || (size == least && input.read()? < found.input))
    }
}
