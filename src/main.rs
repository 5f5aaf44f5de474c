//! cairn grades solutions to contest problems. `docs/architecture.md` is the map of the modules.

mod model;

fn main() {}
