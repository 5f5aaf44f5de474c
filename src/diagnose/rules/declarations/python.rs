//! In Python, whatever gives a name a value declares it.

use std::ops::Range;

use super::{Declaration, Kind};
use crate::diagnose::rules::code::Code;

const HEADERS: &str = "if elif else for while try except finally with def class async";
const ASSIGNMENTS: &str = "= += -= *= /= //= %= &= |= ^= <<= >>=";
/// Of the tokens of a loop's variables, or of a lambda's parameters.
const LONGEST_LIST: usize = 32;

pub fn find(code: &Code, holders: &[Option<usize>]) -> Vec<Declaration> {
    let (mut found, mut is_in_class) = (Vec::new(), false);
    for statement in statements(code) {
        let first = statement.start;
        if code.tokens[first].gap.ends_with('\n') {
            is_in_class = code.text(first) == "class";
        }
        let kind = match code.text(first) {
            "import" | "from" => Kind::Type,
            _ if is_in_class && holders[first].is_none() => Kind::Field,
            _ => Kind::Variable,
        };
        if code.text(first) == "global" {
            let names = statement.clone().skip(1).filter(|&at| code.is_word(at));
            found.extend(names.map(|at| Declaration::new(at, Kind::Global)));
        } else if !code.is(first, HEADERS) {
            found.extend(assigned(code, statement.clone(), kind));
        }
        for at in statement {
            found.extend(after_keyword(code, at, kind));
        }
    }
    found
}

/// A header such as `if a:` is a statement of its own.
fn statements(code: &Code) -> Vec<Range<usize>> {
    let (mut statements, mut start) = (Vec::new(), 0);
    for at in code.outermost(code.all()) {
        let ends_header = code.before(at) == ":" && code.is(start, HEADERS);
        if at > start && (code.starts_line(at) || code.before(at) == ";" || ends_header) {
            statements.push(start..at);
            start = at;
        }
    }
    statements.push(start..code.tokens.len());
    statements.retain(|it| !it.is_empty());
    statements
}

fn assigned(code: &Code, statement: Range<usize>, kind: Kind) -> Vec<Declaration> {
    let (mut found, mut start, mut is_annotated) = (Vec::new(), statement.start, false);
    for at in code.outermost(statement.clone()) {
        if code.text(at) == "lambda" {
            break;
        }
        if code.is(at, ASSIGNMENTS) || code.text(at) == ":" {
            if !is_annotated {
                found.extend(targets(code, start..at, kind));
            }
            (start, is_annotated) = (at + 1, code.text(at) == ":");
        }
    }
    for declaration in &mut found {
        declaration.value = start..statement.end;
    }
    found
}

/// In `a, (b, c), d[e], self.f` they are `a`, `b`, `c` and the field `f`.
fn targets(code: &Code, range: Range<usize>, kind: Kind) -> Vec<Declaration> {
    let (mut found, mut at) = (Vec::new(), range.start);
    while at < range.end {
        if code.is_word(at) && !code.is(at + 1, ". [ (") {
            let is_field = code.is_member(at);
            found.push(Declaration::new(
                at,
                if is_field { Kind::Field } else { kind },
            ));
        }
        let is_index = at > range.start && (code.is_word(at - 1) || code.follows(at, ") ]"));
        at = if is_index { code.after(at) } else { at + 1 };
    }
    found
}

/// The names that the token at `at` brings in, if it is a keyword that does so.
fn after_keyword(code: &Code, at: usize, kind: Kind) -> Vec<Declaration> {
    let until = |end: &str| (at..at + LONGEST_LIST).find(|&it| code.text(it) == end);
    match code.text(at) {
        "class" => vec![Declaration::new(at + 1, Kind::Type)],
        "as" if code.is_word(at + 1) => vec![Declaration::new(at + 1, kind)],
        ":=" if at > 0 => vec![Declaration::new(at - 1, kind)],
        "for" => {
            let is_comprehension = code.opener(at).is_some();
            let kind = if is_comprehension {
                Kind::Parameter
            } else {
                kind
            };
            targets(code, at + 1..until("in").unwrap_or(at), kind)
        }
        "lambda" => parameters(code, at + 1..until(":").unwrap_or(at)),
        "def" => parameters(code, at + 3..code.after(at + 2)),
        _ => Vec::new(),
    }
}

fn parameters(code: &Code, list: Range<usize>) -> Vec<Declaration> {
    let is_name = |&at: &usize| code.is_word(at) && code.follows(at, "lambda ( , * **");
    let names = code.outermost(list).filter(is_name);
    Vec::from_iter(names.map(|at| Declaration::new(at, Kind::Parameter)))
}
