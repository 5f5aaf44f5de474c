//! Runs a program on one test, and keeps what it wrote whatever the verdict.

use std::sync::Mutex;

use anyhow::Result;

use super::test_run::{Observer, Written};
use super::{Job, Judge};
use crate::base::locks::lock;
use crate::model::SubmissionResult;

pub struct Trial {
    pub result: SubmissionResult,
    pub written: Written,
}

impl Judge {
    /// The job's suite has one test. Unless `is_checked`, any output is accepted, and a slow run is
    /// not repeated, so that it holds up nobody.
    pub fn trial(&self, job: Job, is_checked: bool) -> Result<Trial> {
        let observer = Observer {
            is_checked,
            seen: Mutex::default(),
        };
        let result = match self.build(job) {
            Ok(program) => {
                let run = |test| program.run_observed(test, Some(&observer));
                program.result(job.suite, job.suite.tests.iter().map(run).collect())
            }
            Err(result) => *result,
        };
        self.check_cancelled()?;
        let written = std::mem::take(&mut *lock(&observer.seen));
        Ok(Trial { result, written })
    }
}
