//! Functions whose body is indented.

use std::ops::Range;

use super::{Function, MOST_OWNERS, Owner, Parameter, Tokens};

/// A `def` or a `class` whose body has not ended yet.
struct Block {
    indent: usize,
    owner: Owner,
    /// A position among the functions that were found.
    function: Option<usize>,
}

pub fn find(tokens: &Tokens) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    let mut blocks: Vec<Block> = Vec::new();
    let (mut at, mut indent) = (0, 0);
    while at < tokens.all.len() {
        if let Some(own) = indent_of(tokens, at) {
            indent = own;
            while let Some(block) = blocks.pop_if(|block| block.indent >= indent) {
                if let Some(function) = block.function.map(|it| &mut functions[it]) {
                    function.whole.end = at;
                    function.body = function.body.start.min(at)..at;
                }
            }
        }
        let name = tokens.text(at + 1).to_owned();
        if tokens.text(at) == "class" && tokens.is_word(at + 1) {
            blocks.push(Block {
                indent,
                owner: Owner::Class(name),
                function: None,
            });
        } else if let Some(mut function) = defined_at(tokens, at) {
            let owners = blocks.iter().take(MOST_OWNERS);
            function.owners = owners.map(|block| block.owner.clone()).collect();
            blocks.push(Block {
                indent,
                owner: Owner::Function(name),
                function: Some(functions.len()),
            });
            functions.push(function);
        }
        at = tokens.closer(at).unwrap_or(at) + 1;
    }
    functions
}

/// If the token starts a line.
fn indent_of(tokens: &Tokens, at: usize) -> Option<usize> {
    let gap = tokens.all[at].gap;
    let (_, spaces) = gap.rsplit_once('\n').filter(|_| !gap.contains('\\'))?;
    Some(spaces.len())
}

/// Its body reaches to the end of the source, until a line with less indent cuts it short.
fn defined_at(tokens: &Tokens, def: usize) -> Option<Function> {
    if tokens.text(def) != "def" || !tokens.is_word(def + 1) || tokens.text(def + 2) != "(" {
        return None;
    }
    let close = tokens.closer(def + 2)?;
    let mut on_line =
        (close..tokens.all.len()).take_while(|&at| tokens.all[at].line == tokens.all[close].line);
    let colon = on_line.find(|&at| [":", "def"].contains(&tokens.text(at)))?;
    let parts = tokens.split(def + 3..close, ",").into_iter();
    Some(Function {
        name: tokens.text(def + 1).into(),
        line: tokens.all[def].line,
        parameters: parts.filter_map(|part| parameter(tokens, part)).collect(),
        whole: def..tokens.all.len(),
        body: colon + 1..tokens.all.len(),
        ..Function::default()
    })
}

/// `None` for a lone `*` or `/`.
fn parameter(tokens: &Tokens, mut part: Range<usize>) -> Option<Parameter> {
    let name = part.clone().find(|&at| tokens.is_word(at))?;
    Some(Parameter {
        name: tokens.text(name).into(),
        is_optional: name > part.start || part.any(|at| tokens.text(at) == "="),
        ..Parameter::default()
    })
}
