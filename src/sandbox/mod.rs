//! Runs one command at a time under limits, cut off from the rest of the machine.
//!
//! A [`RunSpec`] goes into a [`Sandbox`] and a [`RunOutcome`] comes out. It knows no verdicts,
//! languages or problems. What belongs to one operating system is in its folder, which provides a
//! [`Backend`] through [`probe`], and the facts about folders and executables that are re-exported here.

mod disk;
#[cfg(test)]
pub mod fake;
mod grants;
#[cfg(target_os = "linux")]
mod linux;
mod scratch;
mod spec;
#[cfg(windows)]
mod windows;

#[cfg(not(any(target_os = "linux", windows)))]
compile_error!(
    "cairn has a sandbox for Linux and Windows only. Build it in a Linux virtual machine."
);

pub use backend::{
    EMPTY_FILE, PROGRAM, SYSTEM_LIBRARIES, WRITES_CRLF, cancel_on_interrupt, free_space, inspect,
    link, make_executable, make_read_only, make_secret, pipe, plain_path, probe, raise_file_limit,
    serve_if_launcher, set_stack, was_double_clicked,
};
pub use grants::readable_without;
#[cfg(target_os = "linux")]
use linux as backend;
pub use scratch::{Scratch, path_in};
pub use spec::{
    Abilities, Backend, Budget, Crash, Ending, Error, Executable, Role, RunOutcome, RunSpec,
    Sandbox, Stop, Streams,
};
#[cfg(windows)]
use windows as backend;
