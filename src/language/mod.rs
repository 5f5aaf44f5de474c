//! Programming languages as rows of a table, and the toolchains that serve them on this machine.
//!
//! A row of `languages.toml`, or of the user's config file, is all that a language needs in order to
//! be built, run, scanned and coloured.

pub mod blanking;
mod checked;
mod cleaning;
mod dialect;
mod functions;
mod includes;
mod interpreter;
mod java;
mod layout;
mod outline;
mod own_program;
mod packages;
mod probe;
mod scanner;
mod script;
mod table;
mod template;
mod toolchain;
mod uses;

pub use dialect::{Dialect, Variant, dialect_named};
pub use functions::{Function, Owner, Parameter};
pub use interpreter::Interpreter;
pub use layout::Layout;
pub use outline::Outline;
pub use scanner::{Syntax, Token, TokenKind, is_name_char};
pub use table::{Language, Languages, built_in};
pub use toolchain::{Toolchain, add_options};
