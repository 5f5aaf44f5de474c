//! Grades many submissions on one pool of workers, which compile some while they test others.
//!
//! Each test is a task of its own, so even a single submission keeps every core busy.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use super::build::{self, Build, Program};
use super::kit::Kit;
use super::trial::Trial;
use super::{Cancelled, Entry, Event, Judge, lock, pool, summary};
use crate::language::Layout;
use crate::model::{Cause, SubmissionResult, TestResult, Text};
use crate::score;

/// How many submissions per worker are compiled ahead of their tests. Tests are the smaller tasks,
/// so a stock of them evens out the end, while only a few programs at a time take up space.
const BUILD_AHEAD: usize = 4;

/// Tasks run in order of `turn`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Task<'a> {
    turn: usize,
    step: Step<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step<'a> {
    SetUp { language: &'a str },
    Build { entry: usize },
    Test { entry: usize, test: usize },
}

/// A submission between its build and its last test.
struct Testing {
    kit: Arc<Kit>,
    program: Program,
    warnings: String,
    results: Mutex<Results>,
}

struct Results {
    tests: Vec<Option<TestResult>>,
    missing: usize,
}

struct Batch<'a> {
    judge: &'a Judge,
    entries: &'a [Entry<'a>],
    testing: Vec<Mutex<Option<Arc<Testing>>>>,
    finished: Vec<OnceLock<SubmissionResult>>,
    on_event: &'a (dyn Fn(Event) + Sync),
}

impl Judge {
    /// Returns a result for each entry, in order.
    pub fn grade(
        &self,
        entries: &[Entry],
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<SubmissionResult>, Cancelled> {
        let batch = Batch {
            judge: self,
            entries,
            testing: entries.iter().map(|_| Mutex::default()).collect(),
            finished: entries.iter().map(|_| OnceLock::new()).collect(),
            on_event,
        };
        let languages: BTreeSet<&str> = entries
            .iter()
            .map(|e| e.submission.language.as_str())
            .collect();
        let set_up = |language| Task {
            turn: 0,
            step: Step::SetUp { language },
        };
        let first = languages.into_iter().map(set_up).collect();
        pool::run(self.options.jobs, first, |task| batch.work(task.step));
        self.check_cancelled()?;
        let results = batch.finished.into_iter().map(OnceLock::into_inner);
        results.collect::<Option<_>>().ok_or(Cancelled)
    }
}

impl<'a> Batch<'a> {
    fn work(&self, step: Step) -> Vec<Task<'a>> {
        match step {
            _ if self.judge.options.cancel.is_set() => Vec::new(),
            Step::SetUp { language } => self.set_up(language),
            Step::Build { entry } => self.build(entry),
            Step::Test { entry, test } => {
                self.test(entry, test);
                Vec::new()
            }
        }
    }

    /// Done as a task of its own, so that no worker waits for a toolchain while there is other work.
    fn set_up(&self, language: &str) -> Vec<Task<'a>> {
        // Each build reports the failure for its own submission.
        let _ = self.judge.kit(language);
        (0..self.entries.len())
            .filter(|&entry| self.entries[entry].submission.language == language)
            .map(|entry| Task {
                turn: entry,
                step: Step::Build { entry },
            })
            .collect()
    }

    fn build(&self, index: usize) -> Vec<Task<'a>> {
        let entry = self.entries[index];
        let count = entry.suite.tests.len();
        match self.compile(entry) {
            Ok(testing) => *lock(&self.testing[index]) = Some(Arc::new(testing)),
            Err(result) => {
                (self.on_event)(Event::TestsDone(count));
                self.finish(index, *result);
                return Vec::new();
            }
        }
        let turn = index + BUILD_AHEAD * self.judge.options.jobs;
        let task = |test| Task {
            turn,
            step: Step::Test { entry: index, test },
        };
        (0..count).map(task).collect()
    }

    /// The error is the final result of a submission that cannot be tested.
    fn compile(&self, entry: Entry) -> Result<Testing, Box<SubmissionResult>> {
        let not_judged = |message: Text| Box::new(summary::not_judged(entry, message));
        let kit = self
            .judge
            .kit(&entry.submission.language)
            .map_err(not_judged)?;
        let language = &kit.toolchain.language;
        let layout = Layout::new(language, &entry.submission.files);
        let built = build::build(self.judge, &kit, &layout, entry.suite.problem.limits);
        match built.map_err(|error| not_judged(Text::verbatim(format!("{error:#}"))))? {
            Build::Failed { message, output } => Err(Box::new(summary::not_compiled(
                entry, language, message, output,
            ))),
            Build::Ready { program, warnings } => {
                let missing = entry.suite.tests.len();
                let results = Mutex::new(Results {
                    tests: vec![None; missing],
                    missing,
                });
                Ok(Testing {
                    kit,
                    program,
                    warnings,
                    results,
                })
            }
        }
    }

    fn test(&self, index: usize, test: usize) {
        let entry = self.entries[index];
        let Some(testing) = lock(&self.testing[index]).clone() else {
            return;
        };
        let problem = &entry.suite.problem;
        let language = &testing.kit.toolchain.language;
        let earlier = score::shared_fate(&problem.groups, test).start..test;
        let decisive = !lock(&testing.results).tests[earlier]
            .iter()
            .flatten()
            .any(timed_out);
        let trial = Trial {
            judge: self.judge,
            program: &testing.program,
            language,
            problem,
            test: &entry.suite.tests[test],
            decisive,
        };
        let result = trial.run();
        (self.on_event)(Event::TestsDone(1));

        let mut results = lock(&testing.results);
        results.tests[test] = Some(result);
        results.missing -= 1;
        if results.missing == 0 {
            let tests = results.tests.drain(..).flatten().collect();
            lock(&self.testing[index]).take();
            self.finish(
                index,
                summary::tested(entry, language, testing.warnings.clone(), tests),
            );
        }
    }

    fn finish(&self, index: usize, result: SubmissionResult) {
        self.finished[index].get_or_init(|| result);
        (self.on_event)(Event::SubmissionDone);
    }
}

fn timed_out(result: &TestResult) -> bool {
    (result.failure.as_ref()).is_some_and(|failure| failure.cause == Cause::TooSlow)
}
