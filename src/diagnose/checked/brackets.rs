//! Walks over the brackets and statements of a source, which may be unbalanced.

use crate::diagnose::source::Source;

/// How many tokens its main file has. They come first.
pub fn main_end(source: &Source) -> usize {
    source.tokens().partition_point(|token| token.file == 0)
}

/// The position after the token at `at` or, if that opens a bracket, after the closing one.
pub fn skip(source: &Source, at: usize) -> usize {
    let mut depth = 0;
    for position in at..source.tokens().len() {
        match source.text(position) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return position + 1;
        }
    }
    source.tokens().len().max(at + 1)
}

/// The first token from `at` on that fits `pattern` and is in no further bracket, or the end.
pub fn next(source: &Source, mut at: usize, pattern: &str) -> usize {
    while at < source.tokens().len() && !source.is(at, pattern) {
        at = skip(source, at);
    }
    at
}

/// The position after the statement that starts at `at`, in a language with C's statements.
pub fn after_statement(source: &Source, at: usize) -> usize {
    match source.text(at) {
        "{" => skip(source, at),
        "for" | "while" | "switch" => after_statement(source, skip(source, at + 1)),
        "if" => {
            let end = after_statement(source, skip(source, at + 1));
            match source.text(end) {
                "else" => after_statement(source, end + 1),
                _ => end,
            }
        }
        "do" => next(source, after_statement(source, at + 1), ";|}") + 1,
        _ => next(source, at, ";|}") + 1,
    }
}

/// Whether a token is on a line for the preprocessor.
pub fn is_in_directive(source: &Source, at: usize) -> bool {
    source.is(source.line_start(at), "#")
}
