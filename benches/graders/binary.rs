//! The cairn that both benchmarks time.

use std::fs;
use std::path::Path;
use std::process::Command;

/// With its cache in `home`, and none of the user's settings.
pub fn command(home: &Path) -> Command {
    let binary = std::env::var_os("CAIRN_BIN");
    let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_cairn").into()));
    command.env("XDG_CACHE_HOME", home);
    command.env("XDG_CONFIG_HOME", home.join("config"));
    command.env_remove("CAIRN_CONFIG");
    command.env_remove("CAIRN_CACHE_LIMIT");
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// `None` once the process has ended. `getrusage` would give the peak of the compilers instead.
pub fn peak_kib(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}
