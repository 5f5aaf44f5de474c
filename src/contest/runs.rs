//! Runs that are not submissions: a student's own input, and the search for one that fails.
//!
//! They start only while no submission waits, and take no seat from one.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::fair_semaphore::FairSemaphore;
use super::limits::MAX_RUNS_PER_MINUTE;
use super::{Account, Contest, OrRefusal, Refusal, Upload};
use crate::authoring::own_input::{self, BadInput, OwnRun};
use crate::authoring::stress;
use crate::base::locks::lock;
use crate::base::{Data, FieldError, describe_fact};
use crate::model::{Io, SourceFile, Student, Submission, Text, text};
use crate::problem::Suite;

const SEARCH_TIME: Duration = Duration::from_secs(4);
const PATIENCE: Duration = Duration::from_secs(20);
const NAP: Duration = Duration::from_millis(50);

pub struct Runs {
    seats: FairSemaphore,
    /// When each account's runs of the last minute began.
    recent: Mutex<HashMap<i64, VecDeque<Instant>>>,
    running: Mutex<HashSet<i64>>,
}

impl Runs {
    pub fn new(jobs: usize) -> Self {
        Self {
            seats: FairSemaphore::new(jobs.div_ceil(2)),
            recent: Mutex::default(),
            running: Mutex::default(),
        }
    }
}

impl Contest {
    pub fn run_input(&self, account: &Account, upload: Upload, input: &Data) -> OrRefusal<OwnRun> {
        let position = self.find_problem(account, upload.problem)?;
        let may_tell = self.access_to(account, position)?.sees_solutions;
        self.aside(account, position, upload, |suite, program| {
            own_input::run(suite, program, input, may_tell, &self.judge)
        })
    }

    /// The smallest failing input that was found, and how many were tried.
    pub fn search(&self, account: &Account, upload: Upload) -> OrRefusal<stress::Outcome> {
        let position = self.find_problem(account, upload.problem)?;
        let problem = &self.problem(position)?.summary;
        if !self.access_to(account, position)?.sees_solutions
            || matches!(problem.io, Io::Interactive | Io::OutputOnly)
        {
            return Err(Refusal::NotFound);
        }
        self.aside(account, position, upload, |suite, program| {
            stress::search(suite, program, SEARCH_TIME, 1, &self.judge)
        })
    }

    fn aside<T>(
        &self,
        account: &Account,
        position: usize,
        upload: Upload,
        work: impl FnOnce(&Suite, &Submission) -> anyhow::Result<T>,
    ) -> OrRefusal<T> {
        let problem = self.problem(position)?;
        let (name, language) = self.examine(upload, &problem.suite)?;
        let program = Submission {
            student: Student::named(&account.name),
            source: name.clone(),
            language: language.into(),
            files: vec![SourceFile {
                name,
                bytes: upload.source.to_vec().into(),
            }],
            data: Vec::new(),
            choice: None,
        };
        let program = self.with_starter(position, program);
        self.count_run(account)?;
        let outcome = self.await_quiet().and_then(|_seat| {
            work(&problem.suite, &program).map_err(|error| {
                let Text { en, ro } = describe_fact(&error);
                let why = text!("Nothing was run: {en}.", "Nu s-a rulat nimic: {ro}.");
                match error.is::<BadInput>() {
                    true => Refusal::Field(FieldError {
                        field: "input".into(),
                        why,
                    }),
                    false => Refusal::Malformed(why),
                }
            })
        });
        lock(&self.runs.running).remove(&account.id);
        outcome
    }

    fn count_run(&self, account: &Account) -> OrRefusal<()> {
        let (minute, mut recent) = (Duration::from_mins(1), lock(&self.runs.recent));
        let own = recent.entry(account.id).or_default();
        own.retain(|began| began.elapsed() < minute);
        if let Some(oldest) = own
            .front()
            .filter(|_| own.len() >= MAX_RUNS_PER_MINUTE[usize::from(self.rules.practice)])
        {
            return Err(Refusal::TooManyRuns {
                seconds: minute.saturating_sub(oldest.elapsed()).as_secs() + 1,
            });
        } else if !lock(&self.runs.running).insert(account.id) {
            return Err(Refusal::TooManyRuns { seconds: 1 });
        }
        own.push_back(Instant::now());
        Ok(())
    }

    fn await_quiet(&self) -> OrRefusal<super::fair_semaphore::Seat<'_>> {
        let (asked, seat) = (Instant::now(), self.runs.seats.enter());
        while self.count_new()? as usize > self.queue.running().len().min(self.judge.jobs() - 1) {
            if asked.elapsed() > PATIENCE {
                return Err(Refusal::TooManyRuns {
                    seconds: PATIENCE.as_secs(),
                });
            }
            std::thread::sleep(NAP);
        }
        Ok(seat)
    }
}
