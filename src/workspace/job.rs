//! Grades in the background, one assignment at a time, so that no two disturb each other's timing.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};

use super::{NoConsent, Workspace};
use crate::base::Cancel;
use crate::base::locks::lock;
use crate::grading::term::Assignment;
use crate::grading::{self, Event, Recall};
use crate::judge;
use crate::model::{Student, TestResult, Verdict, text};

pub struct Job {
    cancel: Cancel,
    progress: Arc<Mutex<Progress>>,
    thread: JoinHandle<()>,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub assignment: String,
    pub tests: usize,
    pub done: usize,
    /// By student and problem: the verdict, the score and a symbol for each test.
    pub results: HashMap<(Student, usize), (Verdict, Option<f64>, String)>,
}

impl Progress {
    fn note(&mut self, event: Event) {
        match event {
            Event::Started { tests, .. } => self.tests = tests,
            Event::Judged(judge::Event::TestsDone(count)) => self.done += count,
            Event::Judged(judge::Event::SubmissionDone(result)) => {
                let symbols = result.tests.iter().map(TestResult::symbol).collect();
                self.results.insert(
                    (result.student.clone(), result.problem),
                    (result.verdict, result.score, symbols),
                );
            }
            Event::Unprotected(_)
            | Event::Judged(judge::Event::Starting | judge::Event::Ran(..)) => {}
        }
    }
}

impl Workspace {
    /// Starts on these assignments, in order.
    pub fn grade(self: &Arc<Self>, assignments: Vec<Assignment>, rejudge: bool) -> Result<()> {
        ensure!(self.may_grade(), NoConsent);
        let mut job = lock(&self.job);
        ensure!(
            job.as_ref().is_none_or(|it| it.thread.is_finished()),
            text!(
                "another grading is under way. Wait for it, or cancel it",
                "o altă evaluare este în curs. Așteptați-o sau opriți-o"
            )
        );
        let fresh = |assignment: &Assignment| Progress {
            assignment: assignment.name.clone(),
            ..Progress::default()
        };
        let progress = Arc::new(Mutex::new(
            assignments.first().map(fresh).unwrap_or_default(),
        ));
        let (cancel, workspace, shared) = (Cancel::default(), self.clone(), progress.clone());
        let options = judge::Options {
            cancel: cancel.clone(),
            rejudge,
            ..self.grading_options()
        };
        let thread = thread::Builder::new().spawn(move || {
            for assignment in assignments.iter().take_while(|_| !options.cancel.is_set()) {
                *lock(&shared) = fresh(assignment);
                let Some(plan) = workspace.stage(assignment).plan else {
                    continue;
                };
                let judged = grading::judge(&plan, &options, Recall::of(&options), &|event| {
                    lock(&shared).note(event)
                });
                workspace.settle(assignment, &plan, judged);
            }
        })?;
        *job = Some(Job {
            cancel,
            progress,
            thread,
        });
        Ok(())
    }

    /// `None` if nothing is being graded.
    pub fn progress(&self) -> Option<Progress> {
        let job = lock(&self.job);
        Some(lock(&job.as_ref().filter(|it| !it.thread.is_finished())?.progress).clone())
    }

    /// Returns once every program has ended.
    pub fn cancel(&self) {
        if let Some(job) = lock(&self.job).take() {
            job.cancel.set();
            let _ = job.thread.join();
        }
    }
}
