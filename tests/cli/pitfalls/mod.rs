//! Mistakes that graders commonly make, each with the right result. Marks that change with load
//! are covered by `class`, and isolation by `containment`.

mod compiling;
mod encodings;
mod files;
mod hints;
mod resources;
mod running;
mod scratch_files;
