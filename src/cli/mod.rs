//! The command line: parses the call, runs one command and turns its end into an exit status.
//!
//! Results go to standard output. Progress, warnings and errors go to standard error.

mod args;
mod authoring;
mod cache;
mod class_check;
mod console;
mod doctor;
mod grade;
mod gradebook;
mod local;
mod manual;
mod moodle;
mod open;
mod play;
mod practice;
mod problems;
mod progress;
mod run;
mod serve;
mod serve_term;
mod setup;
mod similar;
mod start;
mod stress;
mod usage;
mod verify;
mod watch;

use std::process::ExitCode;

use anyhow::Result;

use self::args::{Cli, Command};
use self::console::Console;
use crate::base::Cancelled;
use crate::judge::Unavailable;

/// The numbers are a contract with scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    /// Whatever the verdicts.
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    NotJudged = 3,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

pub fn run() -> ExitCode {
    let cli = usage::parse();
    console::speak(cli.lang);
    let exit = dispatch(&cli).unwrap_or_else(|error| {
        console::error(&crate::base::describe(&error));
        match error {
            _ if error.is::<Cancelled>() => Exit::Interrupted,
            _ if error.is::<Unavailable>() => Exit::NotJudged,
            _ => Exit::BadInput,
        }
    });
    ExitCode::from(exit as u8)
}

fn dispatch(cli: &Cli) -> Result<Exit> {
    let console = Console::new(cli.format, cli.lang);
    match &cli.command {
        Command::Grade(args) if args.watch => watch::run(args, &console),
        Command::Grade(args) => grade::run(args, &console),
        Command::Open(args) => open::run(args, &console),
        Command::Practice(args) => practice::run(args, &console),
        Command::Start(args) => start::run(args, &console),
        Command::Run(args) => run::run(args, &console),
        Command::Gradebook(args) => gradebook::run(args, &console),
        Command::Moodle(command) => moodle::run(command, &console),
        Command::Similar(args) => similar::run(args, &console),
        Command::Stress(args) => stress::run(args, &console),
        Command::Verify(args) => verify::run(args, &console),
        Command::Serve(args) if serve_term::is_meant(args) => serve_term::run(args, &console),
        Command::Serve(args) => serve::run(args, &console),
        Command::Problems => problems::list(&console),
        Command::Show { problem, editorial } => problems::show(problem, *editorial, &console),
        Command::Play { problem, position } => play::run(problem, position, &console),
        Command::Tests(args) => problems::write_tests(args, &console),
        Command::New { folder } => authoring::new(folder, &console),
        Command::Export(args) => authoring::export(args, &console),
        Command::Cache { action, cache } => cache::run(*action, cache, &console),
        Command::Doctor(args) => doctor::run(args, &console),
        Command::Completions { shell } => manual::completions(*shell),
        Command::Manual { folder } => manual::write(folder),
    }
}
