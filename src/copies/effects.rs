//! What a statement does, whichever library or idiom it uses to do it.

use super::dialect::among;
use super::lexer::{Syntax, is_quoted};
use super::tree::{CALL, INPUT, OUTPUT, Tree};

const PLUMBING: &str = "open fopen freopen close fclose assign reset rewrite flush fflush tie \
    sync_with_stdio setrecursionlimit assert";
const READERS: &str = "scanf fscanf read readln";
const SUPPLIERS: &str = "input read readline readLine next nextInt nextLong nextLine";
const WRITERS: &str = "printf fprintf puts putchar print println write writeln";

/// Nothing for a bare declaration, or for opening a file; one tree for each value read or written.
pub fn of(tree: Tree<'_>, declared: bool, syntax: Syntax) -> Vec<Tree<'_>> {
    let calls = |tree: &Tree, names| tree.callee().is_some_and(|name| among(name, names));
    let is_debugging = tree
        .nodes()
        .iter()
        .any(|node| among(node.label, "cerr clog stderr"));
    let method = tree
        .children
        .first()
        .is_some_and(|first| first.label == ".");
    let opens = tree.label == "=" && tree.children.iter().any(|value| calls(value, "open fopen"));
    if is_debugging || opens || calls(&tree, PLUMBING) && !(method && calls(&tree, "assign reset"))
    {
        return Vec::new();
    }
    let skipped = 1 + usize::from(calls(&tree, "fscanf fprintf"));
    match tree.label {
        ">>" => read(tree.operands(">>").into_iter().skip(1)),
        "<<" => written(tree.operands("<<").into_iter().skip(1)),
        // A prototype, a stream, or an object with its constructor's arguments.
        CALL if declared => Vec::new(),
        CALL if calls(&tree, READERS) && !method => read(tree.children.into_iter().skip(skipped)),
        CALL if calls(&tree, WRITERS) || method && calls(&tree, "log") => {
            written(tree.children.into_iter().skip(skipped))
        }
        CALL if syntax == Syntax::Pascal && calls(&tree, "inc dec") => {
            let operator = if calls(&tree, "inc") { "+=" } else { "-=" };
            let mut arguments = tree.children.into_iter().skip(1);
            let (variable, amount) = (
                arguments.next(),
                arguments.next().unwrap_or(Tree::leaf("1")),
            );
            Vec::from_iter(variable.map(|variable| Tree::binary(operator, variable, amount)))
        }
        "=" if tree
            .nodes()
            .iter()
            .any(|node| calls(node, SUPPLIERS) && node.children.len() == 1) =>
        {
            read(tree.children.into_iter().take(1))
        }
        "with" | "as" | "pass" => Vec::new(),
        _ if declared && tree.label != "=" => Vec::new(),
        _ if is_quoted(tree.label) || tree.label == "." => Vec::new(),
        _ => vec![tree],
    }
}

fn read<'a>(places: impl Iterator<Item = Tree<'a>>) -> Vec<Tree<'a>> {
    let places = places.filter(|place| !is_quoted(place.label));
    places
        .map(|place| Tree::binary("=", place, Tree::leaf(INPUT)))
        .collect()
}

/// Formats and separators are left out, unless nothing else is written.
fn written<'a>(values: impl Iterator<Item = Tree<'a>>) -> Vec<Tree<'a>> {
    let values = values.filter(|value| !is_quoted(value.label) && value.label != "=");
    let mut outputs: Vec<_> = values.map(|value| Tree::new(OUTPUT, vec![value])).collect();
    if outputs.is_empty() {
        outputs.push(Tree::leaf(OUTPUT));
    }
    outputs
}

/// The start, test and step of `i in range(…)`, `i in a..b`, or `i = a` with a `to` or `downto`.
pub fn counting<'a>(header: &Tree<'a>, limit: Option<(&str, Tree<'a>)>) -> Option<[Tree<'a>; 3]> {
    let [counter, values] = header.children.as_slice() else {
        return None;
    };
    let (zero, one) = (Tree::leaf("0"), Tree::leaf("1"));
    let is_range = values.callee() == Some("range");
    let (start, test, end, operator, step) = match (&limit, values.children.as_slice()) {
        (Some(("to", end)), _) => (values, "<=", end, "+=", &one),
        (Some((_, end)), _) => (values, ">=", end, "-=", &one),
        (None, [start, end]) if values.label == ".." => (start, "<", end, "+=", &one),
        (None, [start, end]) if values.label == "..=" => (start, "<=", end, "+=", &one),
        (None, [_, end]) if is_range => (&zero, "<", end, "+=", &one),
        (None, [_, start, end]) if is_range => (start, "<", end, "+=", &one),
        (None, [_, start, end, step]) if is_range => match (step.label, step.children.as_slice()) {
            ("-", [size]) => (start, ">", end, "-=", size),
            _ => (start, "<", end, "+=", step),
        },
        _ => return None,
    };
    let parts = [("=", start), (test, end), (operator, step)];
    Some(parts.map(|(operator, value)| Tree::binary(operator, counter.clone(), value.clone())))
}
