//! Runs the experiments on submissions that have their verdicts, while no new one waits.
//!
//! The line is kept in memory: a restart costs some findings, and never a mark.

use std::sync::Mutex;
use std::time::Duration;
use std::{slice, thread};

use anyhow::Result;
use rusqlite::params;

use super::{Contest, term};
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
            if has_work && self.count_new().is_ok_and(|count| count == 0) {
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
        let Ok(task) = self.problem(sent.problem) else {
            return Ok(());
        };
        let Ok(Some(mut judged)) = self.result(&sent) else {
            return Ok(());
        };
        let (problem, mut result) = (&task.summary, judged.result.clone());
        // A finding may name another problem of the lab, and a term has some that she may not know of.
        let own_lab = (self.is_term()).then(|| Lab::new(&self.judge, slice::from_ref(&task.suite)));
        if own_lab.is_some() {
            result.problem = 0;
        }
        let lab = own_lab.as_ref().unwrap_or(lab);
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
        diagnose::join(&mut judged.result, &explanation.findings);
        let findings: Vec<StoredFinding> = convert(explanation.findings);
        let findings = serde_json::to_string(&findings)?;
        let change = "UPDATE results SET detail = json_set(detail, '$.explanation', json(?))
             WHERE submission IN (SELECT id FROM submissions WHERE id = ? AND rejudges = ?)";
        let values = params![findings, request.submission, request.rejudges];
        self.store.write(|db| {
            if db.execute(change, values)? > 0 {
                term::note_explanation(db, request.submission, &judged.result)?;
            }
            Ok(())
        })
    }
}
