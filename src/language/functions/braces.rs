//! Functions whose body is in braces, as in C, C++, Java, JavaScript and Rust.

use std::ops::Range;

use super::{Function, MOST_OWNERS, Owner, Parameter, Tokens};

const STATEMENTS: [&str; 7] = [
    "if",
    "for",
    "while",
    "switch",
    "catch",
    "try",
    "synchronized",
];
const CLASSES: [&str; 5] = ["class", "struct", "interface", "enum", "record"];
const NUMBER_TYPES: [&str; 6] = ["int", "long", "short", "char", "float", "double"];
/// Of what may stand between the parameters and the body.
const LONGEST_TAIL: usize = 32;

pub fn find(tokens: &Tokens) -> Vec<Function> {
    let mut functions = Vec::new();
    // One for each open brace.
    let mut scopes: Vec<Option<Owner>> = Vec::new();
    let (mut declaration, mut declared) = (0, None);
    let mut at = 0;
    while at < tokens.all.len() {
        let mut next = at + 1;
        match tokens.text(at) {
            "#" => {
                next = after_directive(tokens, at);
                declaration = next;
            }
            ";" => (declaration, declared) = (next, None),
            ":" if declared.is_none() => declaration = next,
            "{" => {
                scopes.push(declared.take());
                declaration = next;
            }
            "}" => {
                scopes.pop();
                declaration = next;
            }
            word if tokens.is_word(next) && word == "namespace" => {
                declared = Some(Owner::Namespace(tokens.text(next).into()));
            }
            word if tokens.is_word(next) && CLASSES.contains(&word) => {
                declared = Some(Owner::Class(tokens.text(next).into()));
            }
            _ => {
                if let Some(mut function) = defined_at(tokens, declaration, at) {
                    let owners = scopes.iter().take(MOST_OWNERS).flatten();
                    function.owners = owners.cloned().collect();
                    next = function.whole.end;
                    (declaration, declared) = (next, None);
                    functions.push(function);
                }
            }
        }
        at = next;
    }
    functions
}

fn after_directive(tokens: &Tokens, start: usize) -> usize {
    let goes_on = |at: usize| {
        let token = tokens.all[at];
        token.line == tokens.all[at - 1].line || token.gap.contains('\\')
    };
    let end = (start + 1..tokens.all.len()).find(|&at| !goes_on(at));
    end.unwrap_or(tokens.all.len())
}

/// The function whose name is at `name`, in the declaration that begins at `start`.
fn defined_at(tokens: &Tokens, start: usize, name: usize) -> Option<Function> {
    let before = name.checked_sub(1).map_or("", |at| tokens.text(at));
    if !tokens.is_word(name)
        || tokens.text(name + 1) != "("
        || STATEMENTS.contains(&tokens.text(name))
        || ["new", ".", "record"].contains(&before)
    {
        return None;
    }
    let close = tokens.closer(name + 1)?;
    let ends_tail =
        |at: &usize| ["{", "}", ";", "=", "(", ")", "=>", "#"].contains(&tokens.text(*at));
    let old_style = old_style_body(tokens, name + 1, close);
    let open = match old_style {
        Some(open) => open,
        None => (close + 1..close + LONGEST_TAIL).find(ends_tail)?,
    };
    if tokens.text(open) != "{" {
        return None;
    }
    let end = tokens.closer(open)? + 1;
    let parameters = tokens.split(name + 2..close, ",").into_iter();
    let parameters = parameters.filter(|part| tokens.texts(part.clone()) != ["void"]);
    Some(Function {
        name: tokens.text(name).into(),
        line: tokens.all[name].line,
        owners: Vec::new(),
        returns: tokens.texts(start..name),
        parameters: parameters
            .map(|part| parameter(tokens, part, old_style.is_some()))
            .collect(),
        whole: start..end,
        body: open..end,
    })
}

/// The brace in `f(a, b) int a, b; {`, as C was first written.
fn old_style_body(tokens: &Tokens, open: usize, close: usize) -> Option<usize> {
    let mut tail = close + 1..close + LONGEST_TAIL;
    let end = tail.find(|&at| ["{", "}", "(", "=", "#"].contains(&tokens.text(at)))?;
    let is_old_style = tokens.is_word(open + 1)
        && [",", ")"].contains(&tokens.text(open + 2))
        && tokens.is_word(close + 1)
        && (tokens.text(end - 1), tokens.text(end)) == (";", "{");
    is_old_style.then_some(end)
}

fn parameter(tokens: &Tokens, part: Range<usize>, is_old_style: bool) -> Parameter {
    let default = part.clone().find(|&at| tokens.text(at) == "=");
    let mut end = default.unwrap_or(part.end);
    let mut extents = Vec::new();
    while end > part.start
        && tokens.text(end - 1) == "]"
        && let Some(open) = (part.start..end).rfind(|&at| tokens.text(at) == "[")
    {
        extents.push(tokens.texts(open + 1..end - 1).join(" "));
        end = open;
    }
    extents.reverse();
    let last = end.saturating_sub(1).max(part.start);
    // C++ lets a parameter that is not used go without a name.
    let is_only_a_type = !tokens.is_word(last)
        || NUMBER_TYPES.contains(&tokens.text(last))
        || (part.start..last).all(|at| tokens.text(at) == "const")
        || tokens.text(last.saturating_sub(1)) == "::";
    let name = if is_only_a_type && !is_old_style {
        last + 1
    } else {
        last
    };
    Parameter {
        name: tokens.texts(name..last + 1).concat(),
        declared: tokens.texts(part.start..name),
        extents,
        is_optional: default.is_some(),
    }
}
