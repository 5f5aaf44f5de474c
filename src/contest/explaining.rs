//! Runs the experiments on submissions that have their verdicts, while no new one waits.
//!
//! The line is kept in memory: a restart costs some findings, and never a mark.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rusqlite::params;

use super::Contest;
use crate::base::locks::lock;
use crate::diagnose::{self, Lab, Tests};
use crate::grading::privacy;
use crate::grading::stored::{StoredFinding, convert};
use crate::model::TestResult;

const NAP: Duration = Duration::from_millis(100);

/// The latest comes last, and is explained first, since its author is still looking at it.
#[derive(Default)]
pub struct Unexplained(Mutex<Vec<Request>>);

#[derive(Clone, Copy)]
pub struct Request {
    pub submission: i64,
    pub rejudges: i64,
    pub tests: Tests,
}

impl Unexplained {
    pub fn add(&self, request: Request) {
        lock(&self.0).push(request);
    }
}

impl Contest {
    /// Returns when the judge is cancelled.
    pub(super) fn explain_submissions(&self) {
        while self.await_unexplained() {
            let problems = self.problems();
            let suites = Vec::from_iter(problems.iter().map(|it| it.suite.clone()));
            let lab = Lab::new(&self.judge, &suites);
            while self.await_unexplained() && std::ptr::eq(problems, self.problems()) {
                let next = lock(&self.unexplained.0).pop();
                if let Some(request) = next {
                    // The result is whole without it, so there is nobody to warn.
                    let _ = self.explain_one(request, &lab);
                }
            }
        }
    }

    /// False once the judge is cancelled.
    fn await_unexplained(&self) -> bool {
        while self.judge.check_cancelled().is_ok() {
            let has_work = !lock(&self.unexplained.0).is_empty();
            if has_work && self.tally().is_ok_and(|tally| tally.new == 0) {
                return true;
            }
            thread::sleep(NAP);
        }
        false
    }

    fn explain_one(&self, request: Request, lab: &Lab) -> Result<()> {
        let Some(sent) = self.by_id(request.submission)? else {
            return Ok(());
        };
        let Ok(Some(judged)) = self.result(&sent) else {
            return Ok(());
        };
        let problem = &self.problems()[sent.problem].summary;
        let mut result = judged.result.clone();
        if request.tests == Tests::Examples {
            // No experiment can then be swayed by how a secret test went.
            result.verdict = privacy::on_examples(problem, self.all_languages(), &result).verdict;
            let runs = result.tests.iter_mut().zip(&problem.tests);
            for (run, _) in runs.filter(|(_, test)| !test.example) {
                *run = TestResult::not_run();
            }
        }
        let mut explanation = diagnose::explain(&result, problem, lab, request.tests)?;
        // In a contest, the right answer to any input is a secret.
        if self.rules.practice {
            explanation = explanation.with_fresh_input(&judged.result, problem, lab)?;
        }
        if explanation.findings.is_empty() {
            return Ok(());
        }
        let findings: Vec<StoredFinding> = convert(explanation.findings);
        let findings = serde_json::to_string(&findings)?;
        let change = "UPDATE results SET detail = json_set(detail, '$.explanation', json(?))
             WHERE submission IN (SELECT id FROM submissions WHERE id = ? AND rejudges = ?)";
        let values = params![findings, request.submission, request.rejudges];
        self.store
            .write(|db| anyhow::Ok(db.execute(change, values)?))?;
        Ok(())
    }
}
