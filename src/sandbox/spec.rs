//! The sandbox's interface: what to run, and how it went.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::Cancel;
use crate::model::{MIB, Protections, Text, Usage};

/// One system's way of confining programs. Tests put a fake in its place.
pub trait Backend: Send + Sync {
    fn abilities(&self) -> &Abilities;
    fn open(&self, cancel: Cancel) -> Box<dyn Sandbox>;
}

/// Runs one command at a time.
pub trait Sandbox: Send {
    /// When this returns, with an error or without, no process of the run is left.
    fn run(&mut self, spec: &RunSpec, streams: Streams) -> Result<RunOutcome, Error>;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunSpec {
    /// The first word is the executable's absolute path.
    pub command: Vec<String>,
    /// The whole environment, as `NAME=value`.
    pub env: Vec<String>,
    /// The working directory, and the only place where the command may write.
    pub folder: PathBuf,
    /// Files and folders that it may read and execute. Missing ones are passed over.
    pub readable: Vec<PathBuf>,
    pub role: Role,
    pub budget: Budget,
}

#[derive(Clone, Copy)]
pub struct Streams<'a> {
    pub stdin: &'a File,
    pub stdout: &'a File,
    pub stderr: &'a File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// One process.
    Program,
    /// A tree of processes, each of which has the budget to itself.
    Compiler,
}

/// Where the sandbox stops a command. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub cpu: Duration,
    /// Wall time spent asleep. Time spent waiting for a free processor is not counted. A compiler
    /// has to sleep this long in one stretch, with all its processes.
    pub idle: Duration,
    /// All wall time. Only a command that the machine starves gets this far.
    pub wall: Duration,
    /// Resident size, less what the system can tell is not the command's own.
    pub memory: u64,
    pub stack: u64,
    /// The command is built with a sanitizer, which maps terabytes and touches little of them. Its
    /// page tables then count as memory, since no limit on address space bounds them.
    pub has_shadow: bool,
    /// Of each file, and of a program's nameless files together.
    pub file_size: u64,
    /// The files under the folder, standard output and standard error, together.
    pub disk: u64,
    /// How many files and folders the folder may hold, at any depth.
    pub files: usize,
}

impl Budget {
    pub const MAX_FILES: usize = 64;
    pub const MAX_THREADS: u64 = 128;
    /// An eighth of the largest address space, and the sanitizer's heap.
    const SHADOW: u64 = 48 << 40;

    /// How much writable memory a process may ask for, touched or not.
    ///
    /// A refused request looks like a crash and not like a breach of the memory limit, so a
    /// program's ceiling is far above that limit. It only bounds the harm between two polls.
    pub fn reservable(&self, role: Role) -> u64 {
        match role {
            Role::Program if self.has_shadow => Self::SHADOW,
            // Each thread of a runtime reserves a stack of the full size.
            Role::Program => 2 * self.memory + 16 * self.stack.min(512 * MIB) + 2048 * MIB,
            Role::Compiler => self.memory,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RunOutcome {
    pub ending: Ending,
    pub usage: Usage,
    /// The [`Budget::reservable`] that was in force.
    pub reservable: u64,
    /// It asked for more memory than [`Budget::reservable`], and was turned down.
    pub memory_refused: bool,
    /// At some moment of the run, so a write may have failed through no fault of the command.
    pub disk_was_full: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
    /// The sandbox ended it.
    Stopped(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    BadAccess,
    /// Where the system tells it from a bad access.
    StackOverflow,
    BadArithmetic,
    Aborted,
    Trapped,
    /// Killed outright and not by us: by itself, a user, or a system that ran out of memory.
    Killed,
    Signal(i32),
}

/// The part of the [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Idle,
    Wall,
    Memory,
    Disk,
    Threads,
}

/// What can be told about a compiled program without running it.
#[derive(Clone, Copy, Debug)]
pub struct Executable {
    /// The memory that its code and globals span.
    pub size: u64,
    pub needs_libraries: bool,
}

/// What this machine lets the sandbox do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Abilities {
    pub protections: Protections,
    /// The system's names for what enforces them.
    pub means: Vec<Text>,
    /// Why [`Abilities::protections`] is not complete, a sentence for each cause.
    pub gaps: Vec<Text>,
    /// Address randomisation is off, so that a program near its stack limit always ends alike.
    pub fixed_addresses: bool,
    /// Large requests for memory are seen, and with them [`RunOutcome::memory_refused`].
    pub sees_requests: bool,
}

/// The sandbox's own failure. It says nothing about the command.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Cancelled,
    #[error("the sandbox's launcher failed: {0}")]
    Launcher(#[from] io::Error),
    #[error("{0}")]
    Start(String),
    /// The machine's own rules refuse the command. It says which, and what to do.
    #[cfg_attr(
        not(windows),
        expect(dead_code, reason = "only Windows has such rules")
    )]
    #[error("{0}")]
    Forbidden(#[source] Text),
}
