//! cairn grades solutions to contest problems. `docs/architecture.md` is the map of the modules.

mod archive;
mod cache;
mod class;
mod classroom;
mod cli;
mod compare;
mod contest;
mod encoding;
mod export;
mod hints;
mod judge;
mod language;
mod locks;
mod model;
mod package;
mod prepare;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod roster;
mod sandbox;
mod score;
#[cfg(test)]
mod seeded;
mod server;
mod similarity;
mod starter;
mod stress;
mod tree;
mod verify;

fn main() -> std::process::ExitCode {
    sandbox::serve_if_launcher().unwrap_or_else(cli::run)
}
