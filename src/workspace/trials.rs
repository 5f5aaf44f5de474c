//! Tries the teacher's own problems in the background, once for each version of their files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::{Stage, Workspace};
use crate::authoring::verify::{self, Verification};
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancel, describe_fact};
use crate::grading::Request;
use crate::judge::{self, Judge, prepare};
use crate::model::{ProblemSummary, Text};
use crate::problem::{self, Answer, Problem, Program};

/// By the problem's folder.
pub type Trials = HashMap<PathBuf, Attempt>;

pub struct Attempt {
    /// Stands for the problem's files.
    files: Key,
    cancel: Cancel,
    outcome: Arc<OnceLock<Arc<Trial>>>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct Trial {
    /// `None` if the problem could not be opened.
    pub verification: Option<Verification>,
    /// With the answers, if they could be made.
    pub summary: Option<ProblemSummary>,
    /// They do not say where the problem's files are.
    pub faults: Vec<Text>,
    /// What was not checked, and where the tests are weaker than they look.
    pub doubts: Vec<Text>,
}

/// Whether the tests of an assignment's problems can be made, as far as trials have shown.
pub enum Prospect {
    Good,
    /// The answers of these problems come from solutions that have had no trial as they are now.
    Untried(Vec<PathBuf>),
    BeingTried,
    Bad(Text),
}

impl Workspace {
    /// Starts a trial, unless these files have had one. `None` while it is under way.
    pub fn trial(&self, name: &str) -> Result<Option<Arc<Trial>>> {
        self.trial_at(&self.problem_folder(name)?)
    }

    pub(super) fn trial_at(&self, folder: &Path) -> Result<Option<Arc<Trial>>> {
        let folder = folder.to_owned();
        let files = Key::of_trees([folder.clone()]);
        let mut trials = lock(&self.trials);
        if let Some(attempt) = trials.get(&folder) {
            if attempt.files == files {
                return Ok(attempt.outcome.get().cloned());
            }
            attempt.cancel.set();
        }
        let (cancel, outcome) = (Cancel::default(), Arc::new(OnceLock::new()));
        let options = judge::Options {
            cancel: cancel.clone(),
            ..self.options.clone().for_own_programs()
        };
        let (own_folder, home, shared) = (folder.clone(), self.folder.clone(), outcome.clone());
        let thread = thread::Builder::new().spawn(move || {
            shared.get_or_init(|| Arc::new(Trial::of(&own_folder, home, options)));
        })?;
        let attempt = Attempt {
            files,
            cancel,
            outcome,
            thread,
        };
        trials.insert(folder, attempt);
        Ok(None)
    }

    /// Where the tests of one of an assignment's problems are weaker than they look. It starts no trial.
    pub fn doubts(&self, stage: &Stage, position: usize) -> Vec<Text> {
        let problem = &stage.problems[position];
        // The tests of a built-in problem are not hers to mend.
        let Some(folder) = &problem.folder else {
            return Vec::new();
        };
        if let Some(trial) = self.finished_trial(folder) {
            return trial
                .doubts
                .iter()
                .cloned()
                .map(Text::capitalised)
                .collect();
        }
        let graded = stage.grading.as_ref();
        let made = graded.and_then(|it| it.problems().get(position));
        let notices = verify::evident_weaknesses(problem, made);
        notices
            .into_iter()
            .map(|it| it.fact.capitalised())
            .collect()
    }

    /// Of the problem's files as they are now.
    fn finished_trial(&self, folder: &Path) -> Option<Arc<Trial>> {
        let trials = lock(&self.trials);
        let attempt = trials.get(folder)?;
        let trial = attempt.outcome.get()?;
        (attempt.files == Key::of_trees([folder.to_owned()])).then(|| trial.clone())
    }

    /// Starts afresh, since a compiler may have been installed meanwhile.
    pub fn try_again(&self, name: &str) -> Result<()> {
        self.end_trial(&self.problem_folder(name)?);
        self.trial(name).map(drop)
    }

    /// Returns once its programs have ended.
    pub(super) fn end_trial(&self, folder: &Path) {
        let attempt = lock(&self.trials).remove(folder);
        if let Some(attempt) = attempt {
            attempt.cancel.set();
            let _ = attempt.thread.join();
        }
    }

    pub fn end_trials(&self) {
        let folders = Vec::from_iter(lock(&self.trials).keys().cloned());
        for folder in folders {
            self.end_trial(&folder);
        }
    }

    /// Making the tests of a solution that loops takes seconds, for which no page should wait.
    pub(super) fn prospect(&self, request: &Request, problems: &[Problem]) -> Prospect {
        let trials = lock(&self.trials);
        let mut untried = Vec::new();
        for folder in request.problems.iter().map(|it| request.home.join(it)) {
            let attempt = trials.get(&folder);
            if attempt.is_some_and(|it| it.outcome.get().is_none()) {
                return Prospect::BeingTried;
            }
            let current = attempt.filter(|it| it.files == Key::of_trees([folder.clone()]));
            match current.and_then(|it| it.outcome.get()) {
                Some(trial) if trial.summary.is_none() => {
                    return Prospect::Bad(trial.faults.first().cloned().unwrap_or_default());
                }
                None if is_solved_by_a_source(&folder, problems) => untried.push(folder),
                _ => {}
            }
        }
        if untried.is_empty() {
            Prospect::Good
        } else {
            Prospect::Untried(untried)
        }
    }
}

fn is_solved_by_a_source(folder: &Path, problems: &[Problem]) -> bool {
    let mut tests = problems
        .iter()
        .filter(|problem| problem.folder.as_deref() == Some(folder))
        .flat_map(|problem| &problem.tests);
    tests.any(|test| matches!(test.answer, Answer::SolvedBy(Program::Source(_))))
}

impl Trial {
    fn of(folder: &Path, home: PathBuf, options: judge::Options) -> Self {
        Self::run(folder, home, options).unwrap_or_else(|error| Self {
            faults: vec![super::without_folder(
                &folder.with_file_name(""),
                &describe_fact(&error),
            )],
            ..Self::default()
        })
    }

    fn run(folder: &Path, home: PathBuf, options: judge::Options) -> Result<Self> {
        let mut problem = problem::open(folder)?;
        // She knows a test by its name, and has not seen the line that defines it.
        for test in &mut problem.tests {
            test.origin = Text::verbatim(&problem.name);
        }
        let judge = Judge::new(options, std::slice::from_ref(&problem), &[home])?;
        let verification = verify::run(problem.clone(), &judge)?;
        let suite = verification
            .counts
            .and_then(|_| prepare::suite(problem, &judge).ok());
        let findings = verification.faults.iter().chain(&verification.not_judged);
        let unchecked = verification
            .unchecked
            .iter()
            .filter(|_| verification.faults.is_empty());
        let warnings = verification.warnings.iter().map(|it| &it.notice);
        Ok(Self {
            doubts: (unchecked.chain(warnings))
                .map(|it| super::without_folder(folder, &it.fact))
                .collect(),
            faults: findings
                .map(|it| super::without_folder(folder, &it.message))
                .collect(),
            summary: suite.and_then(|it| it.summary().ok()),
            verification: Some(verification),
        })
    }
}
