//! The Windows back end: a job for resources and for ending every process, a restricted token of
//! low integrity for files, and polling.
//!
//! Nothing here keeps a program from reading files or using the network. What is stopped is not
//! assumed either: [`canaries`] finds it out on each machine.

mod canaries;
mod command_line;
mod executable;
mod host;
mod retry;
mod run;
#[allow(unsafe_code)]
mod sys;
mod watch;

pub use canaries::{probe, serve_if_launcher};
pub use executable::{inspect, set_stack};
pub use host::{
    EMPTY_FILE, PROGRAM, SYSTEM_LIBRARIES, WRITES_CRLF, allows_programs, can_name, is_own_folder,
    link, make_executable, make_read_only, make_secret, memory_folder, pipe, private_folder,
    raise_file_limit, spare_folder,
};
pub use sys::host::{cancel_on_interrupt, free_space, plain_path, was_double_clicked};
