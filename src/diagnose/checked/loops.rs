//! Finds the loops of a program's main file, and gives each a probe that counts its turns.
//!
//! The probes report on standard error, each time that the turns have grown by a quarter. A report
//! is a line `cairn-time MILLISECONDS` and, for each loop that has turned since the last report,
//! `cairn-loop NUMBER TURNS CHANGED`. `CHANGED` is 0 if the variables that steer it stood still.

use std::ops::Range;

use super::brackets::{after_statement, is_in_directive, main_end, next, skip};
use super::copy::ProbedCopy;
use super::declarations::Variable;
use crate::diagnose::source::Source;
use crate::language::TokenKind;

/// The probes have room for this many.
const MOST_LOOPS: usize = 256;

/// Its parts are positions of tokens.
pub struct Loop {
    /// The word that a finding points to.
    pub keyword: usize,
    /// With its body.
    pub whole: Range<usize>,
    pub condition: Range<usize>,
    /// The probe follows it.
    opener: usize,
    /// The names in its condition and in those of its `if`s, where the probe can read them.
    pub steering: Vec<String>,
}

pub fn find(source: &Source, variables: &[Variable]) -> Vec<Loop> {
    let mut loops: Vec<Loop> = Vec::new();
    for at in 0..main_end(source) {
        let ends_a_do = loops.iter().any(|it| it.keyword == at);
        let found = match source.language() {
            _ if ends_a_do || loops.len() == MOST_LOOPS => None,
            "c" | "cpp" | "java" | "javascript" => like_c(source, at, variables),
            "python" => in_python(source, at),
            "pascal" => in_pascal(source, at),
            _ => None,
        };
        loops.extend(found);
    }
    loops
}

fn like_c(source: &Source, at: usize, variables: &[Variable]) -> Option<Loop> {
    let keyword = match source.text(at) {
        "for" | "while" => at,
        "do" => after_statement(source, at + 1),
        _ => return None,
    };
    if !source.is(keyword, "for|while (") || is_in_directive(source, at) {
        return None;
    }
    let (whole, close) = (
        at..after_statement(source, at),
        skip(source, keyword + 1) - 1,
    );
    let mut condition = keyword + 2..close;
    if source.is(keyword, "for") {
        let start = next(source, condition.start, ";|)") + 1;
        condition = start.min(close)..next(source, start, ";|)").min(close);
    }
    let opener = if keyword == at { close } else { at };
    let ifs = whole.clone().filter(|&it| source.is(it, "if ("));
    let tested = condition
        .clone()
        .chain(ifs.flat_map(|it| it + 1..skip(source, it + 1)));
    let is_in_reach = |&name: &usize| {
        let is_same = |at: usize| source.text(at) == source.text(name);
        let is_declared = if source.language() == "javascript" {
            let declares = |&at: &usize| is_same(at) && source.follows(at, "let|var|const");
            let is_set = |at: usize| is_same(at) && source.is(at + 1, "=");
            (0..opener).any(is_set) && !(opener..whole.end).any(|at| declares(&at))
        } else {
            let nearest = variables
                .iter()
                .rfind(|it| is_same(it.name) && it.name < whole.end);
            // Java does not let a probe read what may have no value yet.
            let is_barred = |it: &Variable| {
                source.language() == "java" && it.is_unset && !condition.clone().any(is_same)
            };
            nearest.is_some_and(|it| !it.is_array && it.name < opener && !is_barred(it))
        };
        is_declared && is_plain_name(source, name)
    };
    Some(Loop {
        steering: steering(source, tested, is_in_reach),
        keyword,
        whole,
        condition,
        opener,
    })
}

/// A `for` has no condition, and no room for a probe.
fn in_python(source: &Source, at: usize) -> Option<Loop> {
    if !source.is(at, "while") {
        return None;
    }
    let (whole, condition) = (indented(source, at), at + 1..next(source, at, ":"));
    let ifs = whole
        .clone()
        .filter(|&it| source.is(it, "if|elif") && source.starts_line(it));
    let tested = condition
        .clone()
        .chain(ifs.flat_map(|it| it..next(source, it, ":")));
    let is_word = |&it: &usize| source.tokens()[it].kind == TokenKind::Word;
    Some(Loop {
        steering: names(source, tested.filter(is_word)),
        keyword: at,
        whole,
        condition,
        opener: at,
    })
}

fn in_pascal(source: &Source, at: usize) -> Option<Loop> {
    if !source.is(at, "while|for|repeat") {
        return None;
    }
    let (whole, opener) = (indented(source, at), next(source, at, "do|repeat"));
    let condition = match source.is(at, "repeat") && source.is(whole.end, "until") {
        true => whole.end..next(source, whole.end, ";|end"),
        false => at..opener,
    };
    let ifs = whole.clone().filter(|&it| source.is(it, "if"));
    let tested = condition
        .clone()
        .chain(ifs.flat_map(|it| it..next(source, it, "then")));
    let is_variable = |&name: &usize| {
        let declaration = format!("var|;|,|( {} ,|:", source.text(name));
        is_plain_name(source, name) && source.has(&declaration)
    };
    Some(Loop {
        steering: steering(source, tested, is_variable),
        keyword: at,
        whole,
        condition,
        opener,
    })
}

/// Empty if an object steers the loop too, since a probe cannot see it change.
fn steering(
    source: &Source,
    tested: impl Iterator<Item = usize>,
    is_variable: impl Fn(&usize) -> bool,
) -> Vec<String> {
    let tested = Vec::from_iter(tested);
    let is_member = |&at: &usize| source.is(at, ".|->|^") && !source.is(at + 1, "length|charAt");
    if tested.iter().any(is_member) {
        return Vec::new();
    }
    names(source, tested.into_iter().filter(is_variable))
}

/// Not a call, an array or a member.
fn is_plain_name(source: &Source, at: usize) -> bool {
    source
        .tokens()
        .get(at)
        .is_some_and(|it| it.kind == TokenKind::Word)
        && !source.follows(at, ".|->|::")
        && !source.is(at + 1, "(|[|.|->|^")
}

/// From a token to the next line that is indented no further than the token's own.
fn indented(source: &Source, at: usize) -> Range<usize> {
    let indent = |at: usize| {
        let before = &source.texts[0][..source.tokens()[at].bytes.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        line.len() - line.trim_start().len()
    };
    let is_past =
        |&it: &usize| source.starts_line(it) && indent(it) <= indent(at) && !source.is(it, "begin");
    at..(at + 1..main_end(source))
        .find(is_past)
        .unwrap_or(main_end(source))
}

fn names(source: &Source, tokens: impl Iterator<Item = usize>) -> Vec<String> {
    let mut names = Vec::from_iter(tokens.map(|at| source.text(at).to_owned()));
    names.sort();
    names.dedup();
    names
}

pub fn add_probes(copy: &mut ProbedCopy, loops: &[Loop]) {
    let source = copy.source();
    copy.define(match source.language() {
        _ if loops.is_empty() => return,
        "python" => include_str!("probes/loops.py"),
        "pascal" => include_str!("probes/loops.pas"),
        "java" => include_str!("probes/loops.java"),
        "javascript" => include_str!("probes/loops.js"),
        _ => include_str!("probes/loops.c"),
    });
    for (number, it) in loops.iter().enumerate() {
        let turn = turn(source.language(), number, &it.steering);
        // An `if` with an empty first branch goes before any body, and takes no `else` of hers.
        let probe = match source.language() {
            "python" => {
                copy.before(it.condition.end, ")".into());
                format!(" {turn} and (")
            }
            "pascal" if source.is(it.opener, "repeat") => format!(" {turn};"),
            "pascal" => format!(" if {turn} then else "),
            _ => format!(" if ({turn}) {{}} else "),
        };
        copy.after(it.opener, probe);
    }
}

/// The call that counts one turn, with one number mixed from the steering variables.
fn turn(language: &str, number: usize, steering: &[String]) -> String {
    let mix = |state: String, name: &String| match language {
        "pascal" => format!("cairn_mix({state}, {name}, sizeof({name}))"),
        "java" => format!("CairnLoops.mix({state}, {name})"),
        "javascript" => format!("cairn_mix({state}, typeof {name} === 'number' ? {name} : NaN)"),
        _ => format!("cairn_mix({state}, &{name}, sizeof {name})"),
    };
    let state = steering.iter().fold("0".to_owned(), mix);
    match language {
        "python" => format!("_cairn_turn({number}, '{}')", steering.join(" ")),
        "java" => format!("CairnLoops.turn({number}, {state})"),
        _ => format!("cairn_turn({number}, {state})"),
    }
}
