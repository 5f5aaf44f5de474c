//! Compiles submissions, runs them on a problem's tests and decides their verdicts.
//!
//! A [`Judge`] blocks, can be cancelled, reports progress as [`Event`]s and prints nothing. A
//! student's failure comes back as a verdict, and ours as [`Verdict::NotJudged`] for that
//! submission alone.
//!
//! [`Verdict::NotJudged`]: crate::model::Verdict::NotJudged

mod answer_files;
mod answers;
mod batch;
mod blank_answers;
mod build;
mod built;
mod calls;
mod checker_points;
mod checking;
mod choosing;
mod class_data;
mod compile_errors;
mod compiler;
mod custom_grading;
mod data_files;
mod diagnosis;
mod dialects;
mod dialogue;
mod explain;
#[cfg(test)]
pub mod fixtures;
mod found_checker;
mod fresh;
mod given;
mod grader;
mod headers;
mod included;
mod job;
mod lacks;
mod no_program;
mod plain_errors;
mod pool;
pub mod prepare;
mod program;
mod protocols;
mod ready_toolchain;
mod recipe;
mod relay;
mod result_cache;
mod run;
mod runner;
mod self_test;
mod shared_inputs;
mod specimen;
mod summary;
mod test_results;
mod test_run;
mod testlib;
pub mod time_limit;
mod timing;
mod tool_build;
mod tools;
mod trial;
mod warnings;
mod written_tests;
mod wrong_output;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, RwLock};

use anyhow::Result;
use tempfile::TempDir;

pub use self::answer_files::{MAX_ANSWER_MIB, is_answer_name};
pub use self::answers::examine_answers;
pub use self::built::Built;
pub use self::calls::HARNESS;
pub use self::choosing::quoted_input;
pub use self::compile_errors::{error_line, place_in_message};
pub use self::fresh::{Failed, FreshTests};
pub use self::grader::only_a_function;
pub use self::job::{Event, Job, Scope};
pub use self::no_program::no_program;
pub use self::protocols::Decision;
use self::ready_toolchain::ReadyToolchain;
use self::runner::Runner;
pub use self::specimen::{Checks, Observed, Specimen};
pub use self::test_run::MAX_SHOWN_BYTES;
pub use self::tools::Making;
pub use self::trial::Trial;
use crate::base::cache::{Cache, Key};
use crate::base::locks::lock;
use crate::base::{Cancel, Cancelled, describe_fact, notice};
use crate::language::Languages;
use crate::model::{MIB, Notice, Text, ToolchainSummary, Usage, Work, text};
use crate::problem::Problem;
use crate::sandbox::{self, Abilities, Backend, Scratch};

/// The space that one worker's compiler or program may need.
const ROOM_PER_JOB: u64 = 512 * MIB;

#[derive(Clone)]
pub struct Options {
    pub jobs: usize,
    pub languages: Arc<Languages>,
    /// Go on when the kernel cannot give every protection.
    pub allow_weak_sandbox: bool,
    pub cancel: Cancel,
    pub cache: Arc<Cache>,
    /// Run tests even if the cache has their results.
    pub rejudge: bool,
    pub precompiled_headers: bool,
}

impl Options {
    /// Nobody has to agree to a weak sandbox for the user's own programs, or for cairn's.
    pub fn for_own_programs(self) -> Self {
        Self {
            allow_weak_sandbox: true,
            ..self
        }
    }
}

/// This machine cannot judge anything, for the reason given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(#[source] pub Notice);

impl Unavailable {
    fn because(error: impl Into<anyhow::Error>) -> Self {
        let fact = text!(
            "this machine cannot run programs",
            "acest calculator nu poate rula programe"
        );
        Self(Notice::from(fact).because(notice(&error.into())))
    }
}

/// What else cairn may run at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exclusivity {
    Shared,
    Exclusive,
}

/// Keeps a program or the fault in its source, and never our own failure to build it.
type ToolSlot = Mutex<Option<Result<Arc<tools::Tool>, Text>>>;

pub struct Judge {
    options: Options,
    backend: Box<dyn Backend>,
    /// Set up on first use, by language. A failure is not kept, since a server outlives its cause.
    ready: BTreeMap<String, Mutex<Option<Arc<ReadyToolchain>>>>,
    /// The same for checked builds. A failure is kept, or each program would pay to find it again.
    checked: BTreeMap<String, OnceLock<Option<Arc<ReadyToolchain>>>>,
    /// The problems' own programs, by their source.
    tools: Mutex<HashMap<Key, Arc<ToolSlot>>>,
    /// Declared before `scratch`, so that the launchers end before their folders go.
    idle_runners: Mutex<Vec<Runner>>,
    scratch: Scratch,
    /// Holds the tests that are too large for memory.
    tests_folder: Scratch,
    /// What no program may read, even where it lies inside a toolchain.
    secrets: Vec<PathBuf>,

    /// Every run shares this lock, except one that needs the machine to itself.
    quiet: RwLock<()>,
    this_cairn: Key,
    work: Mutex<Work>,
}

impl Judge {
    /// No program will be able to read the `problems`, their tests or the `private` paths, such as
    /// the class's sources. Unless the options allow it, any missing protection is an error.
    pub fn new(
        options: Options,
        problems: &[Problem],
        private: &[PathBuf],
    ) -> Result<Self, Unavailable> {
        let backend = sandbox::probe().map_err(Unavailable::because)?;
        let folders = problems.iter().filter_map(|problem| problem.folder.clone());
        let zipped = problems.iter().filter_map(|it| it.unpacked_tests.as_ref());
        let folders = folders.chain(zipped.map(|scratch| scratch.path().to_owned()));
        Self::with_backend(backend, options, folders.chain(private.to_vec()).collect())
    }

    fn with_backend(
        backend: Box<dyn Backend>,
        options: Options,
        mut secrets: Vec<PathBuf>,
    ) -> Result<Self, Unavailable> {
        let abilities = backend.abilities();
        if !abilities.protections.is_complete() && !options.allow_weak_sandbox {
            let fact = text!(
                "this machine cannot run submissions safely, so none was graded.",
                "acest calculator nu poate rula lucrările în siguranță, așa că nu a fost evaluată niciuna."
            );
            let fact = fact.then(" ", abilities.protections.risk().unwrap_or_default());
            let Text { en, ro } = Text::join(abilities.gaps.clone(), "\n").unwrap_or_default();
            let remedy = text!(
                "\n{en}\nIf you trust every submission, pass --allow-weak-sandbox.",
                "\n{ro}\nDacă aveți încredere în toate lucrările, folosiți --allow-weak-sandbox."
            );
            return Err(Unavailable(Notice::new(fact, remedy)));
        }
        let scratch = Scratch::for_programs(options.jobs as u64 * ROOM_PER_JOB)
            .map_err(Unavailable::because)?;
        let tests_folder = Scratch::on_disk().map_err(Unavailable::because)?;
        // Any copy of cairn holds the built-in problems' solvers.
        secrets.extend(std::env::current_exe());
        secrets.extend(which::which_all("cairn").into_iter().flatten());
        secrets.extend(crate::base::folders::moodle());
        secrets.extend(
            [options.cache.root(), scratch.path(), tests_folder.path()].map(Path::to_owned),
        );
        let ids = Vec::from_iter(options.languages.every_row().map(|it| it.id.clone())).into_iter();
        Ok(Self {
            ready: ids.clone().map(|id| (id, Mutex::default())).collect(),
            checked: ids.map(|id| (id, OnceLock::new())).collect(),
            options,
            backend,
            tests_folder,
            secrets,
            tools: Mutex::default(),
            idle_runners: Mutex::default(),
            scratch,

            quiet: RwLock::default(),
            this_cairn: Key::of_this_cairn(),
            work: Mutex::default(),
        })
    }

    pub fn abilities(&self) -> &Abilities {
        self.backend.abilities()
    }

    pub fn tests_folder(&self) -> &Path {
        self.tests_folder.path()
    }

    pub fn check_cancelled(&self) -> Result<(), Cancelled> {
        self.options.cancel.check()
    }

    pub fn languages(&self) -> &Arc<Languages> {
        &self.options.languages
    }

    /// Whether tests are run even if the cache has their results.
    pub fn is_rejudging(&self) -> bool {
        self.options.rejudge
    }

    pub fn this_cairn(&self) -> Key {
        self.this_cairn
    }

    pub fn jobs(&self) -> usize {
        self.options.jobs
    }

    pub fn cache(&self) -> &Cache {
        &self.options.cache
    }

    /// Maps `items` on the judge's workers, and keeps their order.
    pub fn each<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let results = Mutex::new(BTreeMap::new());
        let one = |(position, item): (usize, &T)| {
            let result = work(item);
            lock(&results).insert(position, result);
            Vec::new()
        };
        let tasks = items.iter().enumerate().collect();
        pool::run(self.options.jobs, tasks, |_| (0, 0), one);
        std::mem::take(&mut *lock(&results)).into_values().collect()
    }

    /// What has been done so far.
    pub fn work(&self) -> Work {
        *lock(&self.work)
    }

    /// The students' toolchains that have been used so far.
    pub fn toolchains(&self) -> Vec<ToolchainSummary> {
        let offered = (self.ready.keys()).filter(|id| self.languages().get(id).is_some());
        offered.filter_map(|id| self.toolchain(id)).collect()
    }

    /// A language's toolchain, if it has been used. It does not wait for another's set-up.
    pub fn toolchain(&self, id: &str) -> Option<ToolchainSummary> {
        Some(lock(self.ready.get(id)?).as_ref()?.toolchain.summary())
    }

    /// Builds a language's test program and runs it `times` times. The error says what is wrong
    /// with the toolchain.
    pub fn try_language(
        &self,
        id: &str,
        times: usize,
    ) -> Result<(ToolchainSummary, Vec<Usage>), Text> {
        let ready = self.ready_toolchain(id)?;
        let runs = ready
            .self_test(self, times)
            .map_err(|error| describe_fact(&error))?;
        Ok((ready.toolchain.summary(), runs))
    }

    fn ready_toolchain(&self, id: &str) -> Result<Arc<ReadyToolchain>, Text> {
        let Some(ready) = self.ready.get(id) else {
            return Err(text!(
                "cairn knows no language called {id}",
                "cairn nu cunoaște limbajul {id}"
            ));
        };
        let mut slot = lock(ready);
        let ready = match slot.take() {
            Some(ready) if !ready.is_outdated() => ready,
            _ => ReadyToolchain::set_up(self, self.languages().get_or_unknown(id))?,
        };
        Ok(slot.insert(ready).clone())
    }

    /// Lends `job` a runner, which is kept for the next job. A runner that fails is given up, as
    /// its launcher may have been killed, and the job gets one more try at a new one.
    fn with_runner<T>(&self, job: impl Fn(&mut Runner) -> Result<T>) -> Result<T> {
        self.with_runner_once(&job).or_else(|_| {
            // The idle ones may have been killed along with it.
            lock(&self.idle_runners).clear();
            self.lend(None, &job)
        })
    }

    fn with_runner_once<T>(&self, job: impl FnOnce(&mut Runner) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle_runners).pop();
        self.lend(idle, job)
    }

    fn lend<T>(
        &self,
        idle: Option<Runner>,
        job: impl FnOnce(&mut Runner) -> Result<T>,
    ) -> Result<T> {
        self.check_cancelled()?;
        let open = || {
            Runner::new(
                self.new_folder()?,
                self.backend.open(self.options.cancel.clone()),
            )
        };
        let mut runner = idle.map_or_else(open, Ok)?;
        let result = job(&mut runner)?;
        lock(&self.idle_runners).push(runner);
        Ok(result)
    }

    fn count(&self, add: impl FnOnce(&mut Work)) {
        add(&mut lock(&self.work));
    }

    fn with_exclusivity<T>(&self, exclusivity: Exclusivity, run: impl FnOnce() -> T) -> T {
        let _shared = (exclusivity == Exclusivity::Shared).then(|| self.quiet.read());
        let _alone = (exclusivity == Exclusivity::Exclusive).then(|| self.quiet.write());
        run()
    }

    /// Names have one length, because a program's path is on its stack and moves what lies there.
    fn new_folder(&self) -> std::io::Result<TempDir> {
        TempDir::with_prefix_in("", self.scratch.path())
    }
}
