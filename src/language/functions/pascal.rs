//! Pascal's functions and procedures.

use std::ops::Range;

use super::{Function, MOST_OWNERS, Owner, Parameter, Tokens};

/// Inside a body, each of these has its own `end`.
const OPENERS: [&str; 4] = ["begin", "case", "try", "asm"];
/// Of the tokens of a function's type.
const LONGEST_TYPE: usize = 16;

pub fn find(tokens: &Tokens) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    // The positions of those whose body has not ended yet.
    let mut open: Vec<usize> = Vec::new();
    let mut depth = 0;
    // A unit's interface repeats the headings.
    let implementation = (0..tokens.all.len()).find(|&at| is(tokens, at, &["implementation"]));
    for at in implementation.unwrap_or(0)..tokens.all.len() {
        if depth == 0 && is(tokens, at, &["begin"]) {
            depth = 1;
            if let Some(&innermost) = open.last() {
                functions[innermost].body.start = at;
            }
        } else if depth == 0 {
            if let Some(mut function) = heading_at(tokens, at) {
                let owner = |&outer: &usize| Owner::Function(functions[outer].name.clone());
                function.owners = open.iter().take(MOST_OWNERS).map(owner).collect();
                open.push(functions.len());
                functions.push(function);
            }
        } else if is(tokens, at, &OPENERS) {
            depth += 1;
        } else if is(tokens, at, &["end"]) {
            depth -= 1;
            if let Some(innermost) = open.pop_if(|_| depth == 0) {
                functions[innermost].body.end = at + 1;
                functions[innermost].whole.end = at + 1;
            }
        }
    }
    functions.retain(|function| !function.body.is_empty());
    functions
}

fn is(tokens: &Tokens, at: usize, words: &[&str]) -> bool {
    (words.iter()).any(|word| word.eq_ignore_ascii_case(tokens.text(at)))
}

/// Its body is empty so far. `None` for a heading that only announces one.
fn heading_at(tokens: &Tokens, start: usize) -> Option<Function> {
    if !is(tokens, start, &["function", "procedure"]) || !tokens.is_word(start + 1) {
        return None;
    }
    let (mut parameters, mut after) = (Vec::new(), start + 2);
    if tokens.text(after) == "(" {
        let close = tokens.closer(after)?;
        for section in tokens.split(after + 1..close, ";") {
            parameters.extend(parameters_of(tokens, section));
        }
        after = close + 1;
    }
    let end = (after..after + LONGEST_TYPE).find(|&at| tokens.text(at) == ";")?;
    if is(tokens, end + 1, &["forward", "external"]) {
        return None;
    }
    Some(Function {
        name: tokens.text(start + 1).into(),
        line: tokens.all[start].line,
        returns: tokens.texts(after + 1..end),
        parameters,
        whole: start..start,
        ..Function::default()
    })
}

/// Those of a section such as `var a, b: integer`.
fn parameters_of(tokens: &Tokens, section: Range<usize>) -> Vec<Parameter> {
    let find = |text| section.clone().find(|&at| tokens.text(at) == text);
    let (colon, default) = (find(":").unwrap_or(section.end), find("="));
    let declared = colon + 1..default.unwrap_or(section.end).min(colon + LONGEST_TYPE);
    let is_name = |&at: &usize| tokens.is_word(at) && !is(tokens, at, &["var", "const", "out"]);
    let parameter = |at| Parameter {
        name: tokens.text(at).into(),
        declared: tokens.texts(declared.clone()),
        extents: Vec::new(),
        is_optional: default.is_some(),
    };
    (section.start..colon)
        .filter(is_name)
        .map(parameter)
        .collect()
}
