//! Text, files, archives, the cache and cancelling. Nothing here knows of problems or students.

pub mod archive;
pub mod cache;
mod cancel;
mod data;
pub mod dates;
pub mod decimal;
pub mod encoding;
mod errors;
pub mod folders;
pub mod formulas;
pub mod libraries;
pub mod locks;
pub mod names;
pub mod outputs;
mod pattern;
#[cfg(test)]
pub mod seeded;
pub mod table;
pub mod test_data;
pub mod toml_file;
pub mod tree;

pub use cancel::{Cancel, Cancelled};
pub use data::Data;
pub use errors::{Explain, FieldError, InField, describe, describe_fact, describe_io, notice};
pub use pattern::pattern;
