//! What a student left beside her function, after she had tried it out.

use std::collections::HashSet;
use std::ops::Range;

use super::edit::Edit;
use super::evidence::Evidence;
use super::prompts::PRINTS;
use super::slip::Slip;
use crate::diagnose::source::files::Way;
use crate::diagnose::source::{Source, streams};
use crate::language::TokenKind;

/// In a script, a statement outside every function that prints, or that only calls one of them.
pub fn trial_calls(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let is_script = matches!(code.language(), "python" | "javascript");
    let is_whole_program = streams::first_use(code, Way::In).is_some();
    if !is_script || is_whole_program || evidence.failures().next().is_none() {
        return Vec::new();
    }
    let functions: HashSet<_> = code
        .find("def|function")
        .map(|at| code.text(at + 1))
        .collect();
    let is_trial = |statement: &Range<usize>| {
        let has = |pattern| statement.clone().any(|at| code.is(at, pattern));
        let start = statement.start;
        // One without arguments more likely prepares something.
        let is_call = functions.contains(code.text(start)) && !code.is(start + 1, "( )");
        let prints = has("print (") || has("console . log");
        let is_inert = has("def|class|function|lambda|=>") || has("__name__");
        (is_call || prints || code.is(start, "assert")) && !is_inert
    };
    (outer_statements(code).into_iter().filter(is_trial))
        .filter_map(|statement| code.replace(statement, code.nothing(), Slip::TrialCall))
        .collect()
}

/// Those that start at the margin, each with all that it holds.
fn outer_statements(code: &Source) -> Vec<Range<usize>> {
    let (mut starts, mut depth) = (Vec::new(), 0);
    for (at, token) in code.tokens().iter().enumerate() {
        let before = &code.texts[token.file][..token.bytes.start];
        let is_at_margin = before.is_empty() || before.ends_with('\n');
        if depth == 0 && is_at_margin && !code.is(at, "else|elif|except|finally|{") {
            starts.push(at);
        }
        if token.kind != TokenKind::Literal {
            depth += i32::from(code.is(at, "(|[|{")) - i32::from(code.is(at, ")|]|}"));
        }
    }
    starts.push(code.tokens().len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Statements that print, in a function whose output was turned down.
pub fn prints(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    if !evidence.is_rejected() || streams::first_use(code, Way::In).is_some() {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for pattern in PRINTS.into_iter().chain(["console . log ("]) {
        for start in code.find(pattern) {
            let end = match pattern.ends_with('(') {
                true => code.after_call(start + pattern.split(' ').count() - 2),
                false => code.statement(start).end,
            };
            let stands_alone =
                code.starts_statement(start) || code.follows(start, ")|:|else|then|do");
            let has_effect = (start..end).any(|at| code.is(at, "++|--|+=|-=|:="));
            if stands_alone && !has_effect {
                edits.extend(code.replace(start..end, code.nothing(), Slip::LeftoverPrint));
            }
        }
    }
    edits
}
