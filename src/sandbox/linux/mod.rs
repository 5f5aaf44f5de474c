//! The Linux back end: Landlock for files, seccomp for system calls, rlimits and polling for
//! resources. It needs no root, cgroups or namespaces.
//!
//! ```text
//! cairn ──socket──▶ launcher ──vfork, exec──▶ command
//! ```
//!
//! Each sandbox keeps one launcher, which is cairn's own binary started again. It exists
//! because a child's peak memory starts at its parent's, so the parent must be tiny, and because a
//! long seccomp filter is dear to install and free to inherit. When the socket closes, for whatever
//! reason, the launcher kills the command and exits.

mod bpf;
mod client;
mod files;
mod host;
mod launcher;
mod nameless;
mod policy;
mod procfs;
#[allow(unsafe_code)]
mod sys;
mod watch;
mod wire;

pub use client::probe;
pub use host::{
    EMPTY_FILE, PROGRAM, SYSTEM_LIBRARIES, WRITES_CRLF, allows_programs, can_name,
    cancel_on_interrupt, free_space, inspect, is_own_folder, link, make_executable, make_read_only,
    make_secret, memory_folder, pipe, plain_path, private_folder, raise_file_limit, set_stack,
    spare_folder, was_double_clicked,
};
pub use launcher::serve_if_launcher;
