//! Times cairn side by side with a hand-made loop and with oj, and prints a Markdown table.
//!
//! Contenders take turns, so that a change in the machine's speed touches them all. A run counts
//! only if it accepts exactly the students that it should.

mod baselines;
mod binary;
mod cairn;
mod cases;
mod inputs;
mod pages;
mod samples;
mod table;

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Run as `cargo bench --bench graders -- [OPTIONS] [FILTERS]`. CAIRN_BIN names another cairn to time, and
/// OJ_PYTHON a Python that already has online-judge-tools.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose name contains one of these: empty, unseen, again, oj, explain, one-test,
    /// scale-students, scale-tests, similar, term, open, run-box, class-check, million, calls
    filters: Vec<String>,
    /// Measurements behind each median
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Programs to build or run at once, for every contender
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Cargo passes this under `cargo bench`, and not under `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, case: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| case.contains(filter))
    }
}

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let options = Options::parse();
    let rows = cases::measure(&options)?;
    ensure!(!rows.is_empty(), "no case has such a name; see --help");
    println!(
        "Median (range) of {} runs, with {} jobs.\n",
        options.runs, options.jobs
    );
    table::print(&rows);
    Ok(())
}

/// What a command that has to succeed prints.
fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot start {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed: {complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
