//! Runs a program on one test, and keeps what it wrote whatever the verdict.

use std::sync::Mutex;

use anyhow::Result;

use super::build::Build;
use super::dialects::Source;
use super::test_run::{Observer, TestRun, Written};
use super::{Job, Judge, grader, headers, summary};
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::model::{SubmissionResult, Task};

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
        let result = self
            .observed(job, &observer)
            .unwrap_or_else(|error| summary::not_judged(job, describe_fact(&error)));
        self.check_cancelled()?;
        let mut written = std::mem::take(&mut *lock(&observer.seen));
        if let Some((_, code)) = grader::of(self.languages(), &job.suite.problem, job.submission) {
            let redact = grader::redactor(code, &job.submission.files);
            redact(&mut written.output);
            redact(&mut written.screen);
            redact(&mut written.stderr);
        }
        Ok(Trial { result, written })
    }

    fn observed(&self, job: Job, observer: &Observer) -> Result<SubmissionResult> {
        let (submission, problem) = (job.submission, &job.suite.problem);
        if problem.task() == Task::Function
            && grader::of(self.languages(), problem, submission).is_none()
        {
            return Ok(summary::refused(
                job,
                grader::wrong_language(self.languages(), problem),
            ));
        }
        let source = Source::of_job(self, job);
        let header = source
            .builder()?
            .and_then(|it| headers::on_demand(self, &it.recipe, it.includes()?));
        Ok(match source.build(header.as_ref())? {
            (builder, Build::Failed(failure)) => {
                summary::not_compiled(job, &builder.recipe, failure)
            }
            (builder, Build::Ready { program, warnings }) => {
                let (language, observer) = (builder.recipe.language(), Some(observer));
                let run = |test| {
                    TestRun {
                        judge: self,
                        program: &program,
                        language,
                        problem,
                        test,
                        decisive: true,
                        is_stalling: false,
                        observer,
                    }
                    .run()
                };
                summary::tested(
                    job,
                    &builder.recipe,
                    warnings,
                    job.suite.tests.iter().map(run).collect(),
                )
            }
        })
    }
}
