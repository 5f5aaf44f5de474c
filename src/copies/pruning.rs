//! Finds the statements that matter to what a program prints, so that padding counts for nothing.

use std::collections::{HashMap, HashSet};

use super::lexer::is_number;
use super::program::{ARGUMENT, IF, LOOP, RETURN, Statement};
use super::tree::{OUTPUT, Tree};

/// Puts numbers in place of the names that are only ever given that number.
pub fn inline_constants(statements: &mut [Statement]) {
    let mut values: HashMap<&str, Option<&str>> = HashMap::new();
    for Statement { tree, .. } in statements.iter() {
        let number = match (tree.label, tree.children.as_slice()) {
            ("=", [name, value]) if name.name().is_some() => Some(value.label),
            _ => None,
        };
        for name in tree.assigned() {
            let number = number.filter(|number| is_number(number));
            values
                .entry(name)
                .and_modify(|value| *value = None)
                .or_insert(number);
        }
    }
    let numbers = values
        .into_iter()
        .filter_map(|(name, number)| Some((name, number?)));
    let numbers = HashMap::from_iter(numbers);
    for statement in statements {
        statement.tree.rename(&numbers);
    }
}

/// One answer for each statement. All of them matter in a program that prints nothing.
pub fn live(statements: &[Statement]) -> Vec<bool> {
    let functions: HashSet<&str> = statements.iter().map(|s| s.function).collect();
    let mut waiting: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut never = vec![false; statements.len()];
    let mut needs = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        let Statement {
            tree,
            guard,
            function,
            ..
        } = statement;
        let is_false = matches!(tree.children.as_slice(), [only] if only.label == "0");
        never[at] = is_false && is_condition(tree) || guard.is_some_and(|guard| never[guard]);
        let variables = changed(tree, &functions);
        for name in variables.iter().flatten().chain([function]) {
            waiting.entry(name).or_default().push(at);
        }
        needs.push(variables);
    }

    let parameters = statements.iter().filter(|s| is_parameter(&s.tree));
    let parameters: HashSet<_> = parameters
        .map(|s| (s.function, s.tree.assigned()))
        .collect();
    let mut used: HashSet<&str> = HashSet::new();
    let mut live = vec![false; statements.len()];
    let mut pending: Vec<usize> = (0..statements.len()).collect();
    while let Some(at) = pending.pop() {
        let function = statements[at].function;
        if live[at] || never[at] || !(is_entry(function) || used.contains(function)) {
            continue;
        }
        // A parameter may be a reference to the caller's variable.
        let is_seen =
            |name: &&str| used.contains(name) || parameters.contains(&(function, vec![*name]));
        let matters = needs[at]
            .as_ref()
            .is_none_or(|names| names.iter().any(is_seen));
        let mut next = matters.then_some(at);
        while let Some(at) = next.filter(|&at| !live[at]) {
            live[at] = true;
            for name in statements[at].tree.names() {
                used.insert(name);
                pending.extend(waiting.remove(name).into_iter().flatten());
            }
            next = statements[at].guard;
        }
    }
    let prints = (statements.iter().zip(&live)).any(|(s, &live)| live && s.tree.label == OUTPUT);
    live.into_iter().map(|live| live || !prints).collect()
}

/// The variables through which a statement can matter, or `None` if it matters whenever it runs.
fn changed<'a>(tree: &Tree<'a>, functions: &HashSet<&str>) -> Option<Vec<&'a str>> {
    let mut callees = tree.nodes().into_iter().filter_map(Tree::callee);
    let is_method = tree
        .children
        .first()
        .is_some_and(|first| first.label == ".");
    match tree.label {
        _ if tree.label == "=" || is_condition(tree) => Some(tree.assigned()),
        _ if callees.any(|name| functions.contains(name)) => None,
        _ if tree.callee().is_some() && is_method => Some(tree.targets()),
        _ => None,
    }
}

fn is_condition(tree: &Tree) -> bool {
    tree.label == IF || tree.label == LOOP
}

pub fn is_parameter(tree: &Tree) -> bool {
    tree.children
        .last()
        .is_some_and(|value| value.label == ARGUMENT)
}

/// Whether a statement only ends `main` as it would end anyway.
pub fn is_formality(statement: &Statement) -> bool {
    statement.tree.label == RETURN && statement.function == "main" && statement.guard.is_none()
}

/// Whether a function can run without being called by name.
fn is_entry(function: &str) -> bool {
    matches!(function, "" | "main" | "operator" | "constructor") || function.starts_with("__")
}
