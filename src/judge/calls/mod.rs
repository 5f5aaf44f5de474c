//! Builds a student's functions into a program that makes one call, and runs it.
//!
//! The program is her file and a *harness*. It learns its call from standard input and never sees
//! an answer. [`exchange`] has the protocol, and each language has a file that fits the harness to
//! the functions which she wrote. Her lines keep their numbers.

mod c;
pub mod exchange;
mod java;
mod pascal;
mod python;

use crate::language::blanking::{byte_for_byte, span};
use crate::language::{Function, Language, Languages, Layout, Token};
use crate::model::{SourceFile, Text, text};
use crate::problem::calls::{Calls, Shape};

/// Every name in a harness starts so, in some letter case, and so does that of its file.
pub const HARNESS: &str = "cairn";

/// `own` is her program as it would be built by itself. `language` is one that suits the calls.
pub fn layout(language: &Language, calls: &Calls, own: Layout) -> Layout {
    match language.id.as_str() {
        "python" => python::layout(calls, own),
        "java" => java::layout(language, calls, own),
        "pascal" => pascal::layout(language, calls, own),
        _ => c::layout(language, calls, own),
    }
}

/// The names of the languages in which a function can be handed in.
pub fn languages_for(languages: &Languages, calls: &Calls) -> String {
    let suited = languages.all().iter().filter(|it| calls.suits(&it.id));
    Vec::from_iter(suited.map(|it| it.name.as_str())).join(", ")
}

pub fn wrong_language_of_solution(shown: &str, languages: &Languages, calls: &Calls) -> Text {
    let names = languages_for(languages, calls);
    text!(
        "{shown} cannot take these calls, which suit only {names}; write it in such a language, or give the calls only numbers, strings in quotes and lists in [ ]",
        "{shown} nu poate primi aceste apeluri, potrivite doar pentru {names}; scrieți soluția într-un astfel de limbaj sau dați apelurilor doar numere, șiruri între ghilimele și liste între [ ]"
    )
}

/// What a harness does for the calls of one shape.
enum Target<'a> {
    Function(&'a Function),
    Missing,
    /// She has a function of that name, but for another number of arguments.
    OtherArguments,
}

impl<'a> Target<'a> {
    fn find(language: &Language, functions: &'a [Function], shape: &Shape) -> Self {
        let is_named = |it: &&Function| language.syntax.equates(&it.name, &shape.name);
        let named = Vec::from_iter(
            functions
                .iter()
                .filter(is_named)
                .filter(|it| !it.is_inner()),
        );
        let fitting = named.iter().filter(|it| it.takes(shape.arguments.len()));
        match fitting.min_by_key(|it| it.owners.len()) {
            Some(function) => Self::Function(function),
            None if named.is_empty() => Self::Missing,
            None => Self::OtherArguments,
        }
    }
}

/// The offset of the first of these tokens in the text that they were read from, or else its end.
fn start_of(text: &str, tokens: &[Token]) -> usize {
    match tokens {
        [] => text.len(),
        _ => span(text, tokens).start,
    }
}

/// A file as text whose offsets are those of its bytes, in any encoding.
fn scannable(file: &SourceFile) -> String {
    match str::from_utf8(&file.bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => byte_for_byte(&file.bytes),
    }
}

fn add_source(layout: &mut Layout, name: String, text: String) {
    layout.sources.insert(0, name.clone());
    layout
        .files
        .retain(|file| !file.name.eq_ignore_ascii_case(&name));
    let bytes = text.into_bytes().into();
    layout.files.push(SourceFile { name, bytes });
}
