//! Takes out the main program with which a student tried her function, so that a grader can call it.

mod python;

use std::ops::Range;

use super::blanking::{blank, byte_for_byte, span};
use super::{Function, Language, Outline, Token};

impl Language {
    /// Every other token keeps its place. The source stays whole wherever the grader might need
    /// its main program.
    pub fn without_own_program(&self, source: &[u8], grader: &Outline) -> Vec<u8> {
        let text = byte_for_byte(source);
        let code = self.code(&text);
        let functions = self.functions(&code);
        let is_called = |it: &Function| grader.words.contains(&it.name);
        let is_included = grader.includes.iter().any(|it| self.claims(it));
        let runs = match &*self.syntax_name {
            "c" if grader.has_entry => {
                let mains = functions.iter().filter(|it| it.is_main());
                mains.map(|it| it.whole.clone()).collect()
            }
            "pascal" if is_included => pascal_frame(&code, &functions),
            "python" if functions.iter().any(is_called) => python::trials(&code, &functions),
            _ => Vec::new(),
        };
        let mut spans = Vec::from_iter(runs.into_iter().map(|run| span(&text, &code[run])));
        // Pascal ignores what follows `end.`, but a grader that includes the file would not.
        if self.syntax_name == "pascal" && !spans.is_empty() {
            spans.push(span(&text, &code).end..text.len());
        }
        blank(source, spans)
    }

    /// Whether it is a whole program, from which no function can be taken.
    pub fn is_only_a_program(&self, source: &[u8]) -> bool {
        let text = byte_for_byte(source);
        let code = self.code(&text);
        let functions = self.functions(&code);
        let has_function = match &*self.syntax_name {
            "c" | "java" => functions.iter().any(|it| it.name != "main"),
            "python" => {
                functions.iter().any(|it| it.name != "main")
                    && !python::trials(&code, &functions).is_empty()
            }
            _ => false,
        };
        !has_function && self.outline(source).is_whole_program()
    }
}

/// A program's heading, and all that follows its last function.
fn pascal_frame(code: &[Token], functions: &[Function]) -> Vec<Range<usize>> {
    let is = |at: usize, word: &str| {
        code.get(at)
            .is_some_and(|it| it.text.eq_ignore_ascii_case(word))
    };
    let Some(last_end) = functions.iter().map(|it| it.whole.end).max() else {
        return Vec::new();
    };
    if is(0, "unit") || !is(code.len() - 1, ".") {
        return Vec::new();
    }
    let heading_end = (0..code.len()).find(|&at| is(0, "program") && is(at, ";"));
    let heading = 0..heading_end.map_or(0, |semicolon| semicolon + 1);
    // The function's own semicolon stays.
    vec![heading, (last_end + 1).min(code.len())..code.len()]
}
