//! cairn grades solutions to contest problems. `docs/architecture.md` is the map of the modules.

mod compare;
mod encoding;
mod hints;
mod model;
mod package;
mod prepare;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod score;

fn main() {}
