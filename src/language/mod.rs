//! Programming languages as rows of a table, and the toolchains that serve them on this machine.
//!
//! No code here or elsewhere branches on a language's name: a row of `languages.toml`, or of the
//! user's config file, says all there is to say.

mod includes;
mod java;
mod layout;
mod table;
mod template;
mod toolchain;

pub use layout::Layout;
pub use table::{Language, Languages};
pub use toolchain::Toolchain;
