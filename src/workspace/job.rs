//! Grades in the background, one assignment at a time, so that no two disturb each other's timing.
//!
//! Once all have their marks, the same thread explains them. That gives way to the next grading.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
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
    /// `None` once the marks are there.
    progress: Arc<Mutex<Option<Progress>>>,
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

impl Job {
    fn progress(&self) -> Option<Progress> {
        lock(&self.progress)
            .clone()
            .filter(|_| !self.thread.is_finished())
    }

    /// Returns once every program has ended.
    fn stop(self) {
        self.cancel.set();
        let _ = self.thread.join();
    }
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
        let mut job = self.vacate_job()?;
        let fresh = |assignment: &Assignment| Progress {
            assignment: assignment.name.clone(),
            ..Progress::default()
        };
        let first = assignments.first().map(fresh).unwrap_or_default();
        let progress = Arc::new(Mutex::new(Some(first)));
        let (cancel, workspace, shared) = (Cancel::default(), self.clone(), progress.clone());
        let options = judge::Options {
            cancel: cancel.clone(),
            rejudge,
            ..self.grading_options()
        };
        let thread = thread::Builder::new().spawn(move || {
            for assignment in assignments.iter().take_while(|_| !options.cancel.is_set()) {
                *lock(&shared) = Some(fresh(assignment));
                let Some(plan) = workspace.stage(assignment).plan else {
                    continue;
                };
                let judged = grading::judge(&plan, &options, Recall::of(&options), &|event| {
                    if let Some(progress) = lock(&shared).as_mut() {
                        progress.note(event);
                    }
                });
                workspace.settle(assignment, &plan, judged);
            }
            *lock(&shared) = None;
            workspace.explain_all(&assignments, options);
        })?;
        *job = Some(Job {
            cancel,
            progress,
            thread,
        });
        Ok(())
    }

    /// Runs `work` in the background. Like explaining, which follows it, it gives way to a grading.
    pub(super) fn between_gradings(
        self: &Arc<Self>,
        work: impl FnOnce(&Self, &judge::Options) + Send + 'static,
    ) -> Result<()> {
        let mut job = self.vacate_job()?;
        let (cancel, workspace) = (Cancel::default(), self.clone());
        let options = judge::Options {
            cancel: cancel.clone(),
            ..self.grading_options()
        };
        let thread = thread::Builder::new().spawn(move || {
            work(&workspace, &options);
            workspace.explain_all(&[], options);
        })?;
        *job = Some(Job {
            cancel,
            progress: Arc::default(),
            thread,
        });
        Ok(())
    }

    /// Stops whatever runs in the background, unless that is a grading.
    fn vacate_job(&self) -> Result<MutexGuard<'_, Option<Job>>> {
        ensure!(self.may_grade(), NoConsent);
        let mut job = lock(&self.job);
        ensure!(
            job.as_ref().is_none_or(|it| it.progress().is_none()),
            text!(
                "another grading is under way. Wait for it, or cancel it",
                "o altă evaluare este în curs. Așteptați-o sau opriți-o"
            )
        );
        if let Some(explaining) = job.take() {
            explaining.stop();
        }
        Ok(job)
    }

    /// The others follow those that were just graded, in case this grading cut their explaining short.
    fn explain_all(&self, graded: &[Assignment], options: judge::Options) {
        let options = judge::Options {
            rejudge: false,
            ..options
        };
        let mut others = self
            .book()
            .map(|book| book.saved.assignments)
            .unwrap_or_default();
        others.retain(|other| graded.iter().all(|it| it.name != other.name));
        for assignment in graded
            .iter()
            .chain(&others)
            .take_while(|_| !options.cancel.is_set())
        {
            // The marks are whole without it, so there is nobody to warn.
            let _ = self.explain(assignment, &options);
        }
    }

    /// `None` if nothing is being graded.
    pub fn progress(&self) -> Option<Progress> {
        lock(&self.job).as_ref()?.progress()
    }

    /// Whether the marks are there, and more findings may follow.
    pub fn is_explaining(&self) -> bool {
        let job = lock(&self.job);
        job.as_ref()
            .is_some_and(|it| it.progress().is_none() && !it.thread.is_finished())
    }

    /// Returns once every program has ended.
    pub fn cancel(&self) {
        if let Some(job) = lock(&self.job).take() {
            job.stop();
        }
    }
}
