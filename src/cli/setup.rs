//! Turns flags and the environment into a [`Judge`] and a problem that is ready to be judged.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;

use super::args::{CacheArgs, Conditions, MachineArgs};
use super::console;
use crate::base::cache::Cache;
use crate::base::{Cancel, folders};
use crate::judge::{Judge, Options};
use crate::language::Languages;
use crate::model::{Io, MIB};
use crate::problem::{Overrides, Problem};

/// Without a file of settings, the user's usual one applies.
pub fn languages(config: Option<PathBuf>) -> Result<Languages> {
    let usual = || Some(folders::config()?.join("config.toml"));
    let config = config.or_else(|| usual().filter(|path| path.exists()));
    Languages::load(config.as_deref())
}

/// With no home folder there is no cache.
pub fn cache(args: &CacheArgs) -> Cache {
    let root = folders::cache();
    let limit = if root.is_some() { args.cache_limit } else { 0 };
    Cache::new(root.unwrap_or_default(), u64::from(limit) * MIB)
}

/// The one flag that Ctrl-C sets, from the first call on.
pub fn cancel() -> Result<Cancel> {
    static REGISTERED: OnceLock<Cancel> = OnceLock::new();
    if let Some(cancel) = REGISTERED.get() {
        return Ok(cancel.clone());
    }
    let cancel = Cancel::default();
    crate::sandbox::cancel_on_interrupt(&cancel)?;
    Ok(REGISTERED.get_or_init(|| cancel).clone())
}

/// From here on, Ctrl-C cancels the judge, so that it can clean up.
pub fn options(args: &MachineArgs) -> Result<Options> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    Ok(Options {
        jobs: args.jobs.map_or_else(cores, usize::from),
        languages: languages(args.config.clone())?.into(),
        allow_weak_sandbox: args.allow_weak_sandbox,
        cancel: cancel()?,
        cache: cache(&args.cache).into(),
        rejudge: false,
        precompiled_headers: !args.no_precompiled_headers,
    })
}

/// [`Judge::new`], with a warning for each protection that is missing.
pub fn judge(options: Options, problems: &[Problem], private: &[PathBuf]) -> Result<Judge> {
    let judge = Judge::new(options, problems, private)?;
    (judge.abilities().gaps.iter()).for_each(console::warning);
    Ok(judge)
}

/// For a command that runs no program but the problem's own.
pub fn judge_for(args: &MachineArgs, problem: &Problem) -> Result<Judge> {
    let (options, problems) = (options(args)?, std::slice::from_ref(problem));
    match problem.folder {
        Some(_) => judge(options, problems, &[]),
        None => Ok(Judge::new(options.for_own_programs(), problems, &[])?),
    }
}

impl Conditions {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            time: self.time_limit,
            memory: self.memory_limit,
            stack: self.stack_limit,
            io: self.files.clone().or(self.stdio.then_some(Io::Standard)),
            examples: self.examples.clone(),
            compare: self.compare.clone(),
            tidy_inputs: self.tidy_inputs.clone(),
        }
    }
}
