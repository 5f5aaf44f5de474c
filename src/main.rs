//! cairn grades solutions to contest problems. `docs/architecture.md` is the map of the modules.

mod model;
mod report;

fn main() {}
