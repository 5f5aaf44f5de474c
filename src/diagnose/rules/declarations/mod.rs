//! Finds the places at which a program brings in a name of its own.

mod braces;
mod pascal;
mod python;

use std::ops::Range;

use super::code::{Code, Family};

pub struct Declaration {
    /// The name's token.
    pub at: usize,
    pub kind: Kind,
    /// What it is first given. Empty if nothing, or if that is not written beside it.
    pub value: Range<usize>,
    /// Its type is that of a file, or of a stream to read or write.
    pub is_stream: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Outside every routine it is a global one.
    Variable,
    Constant,
    /// Also a variable of a comprehension.
    Parameter,
    /// Of a class or a record.
    Field,
    /// A class, a namespace, or another name for a type or a module.
    Type,
    /// A function's heading, with or without its body.
    Heading,
    /// Python's `global`, which gives a function the module's variable.
    Global,
}

impl Declaration {
    fn new(at: usize, kind: Kind) -> Self {
        Self {
            at,
            kind,
            value: 0..0,
            is_stream: false,
        }
    }
}

/// `holders` has the routine of each token.
pub fn find(code: &Code, holders: &[Option<usize>]) -> Vec<Declaration> {
    match code.family {
        Family::C | Family::Java => braces::find(code, holders),
        Family::Pascal => pascal::find(code),
        Family::Python => python::find(code, holders),
    }
}
