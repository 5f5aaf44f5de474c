//! Undoes two ways to disguise a copy: moving some of its lines into a function, and giving a name
//! to a part of an expression.

use std::collections::HashMap;

use super::program::{ARGUMENT, IF, LOOP, RETURN, Statement};
use super::pruning::is_parameter;
use super::tree::{CALL, INPUT, Tree};

/// How many functions deep the calls are followed.
const MAX_DEPTH: usize = 8;
/// In nodes. A call's statement is repeated for each `return`, and temporaries can form a chain.
const LARGEST_MOVED: usize = 48;

/// Puts the body of each function that is called from one place where that call is. `None` if there
/// is no such function.
pub fn inline_functions<'a>(statements: &[Statement<'a>]) -> Option<Vec<Statement<'a>>> {
    let bodies = bodies_called_once(statements);
    if bodies.is_empty() {
        return None;
    }
    let mut inliner = Inliner {
        source: statements,
        bodies,
        moved_to: vec![None; statements.len()],
        is_done: vec![false; statements.len()],
        inlined: Vec::new(),
    };
    // Callers go first, so that what is left over is only what none of them took in.
    let (callees, callers): (Vec<usize>, Vec<usize>) =
        (0..statements.len()).partition(|&at| inliner.bodies.contains_key(statements[at].function));
    for at in callers.into_iter().chain(callees) {
        if !inliner.is_done[at] {
            let statement = Statement {
                guard: inliner.guard_of(at),
                ..statements[at].clone()
            };
            inliner.add(at, statement, 0);
        }
    }
    Some(inliner.inlined)
}

/// The positions of each such function's statements.
fn bodies_called_once<'a>(statements: &[Statement<'a>]) -> HashMap<&'a str, Vec<usize>> {
    let mut mentions = HashMap::<&str, usize>::new();
    for statement in statements {
        for name in statement.tree.names() {
            *mentions.entry(name).or_default() += 1;
        }
    }
    let mut bodies = HashMap::<&str, Vec<usize>>::new();
    for (at, statement) in statements.iter().enumerate() {
        if statement.function != "main" && mentions.get(statement.function) == Some(&1) {
            bodies.entry(statement.function).or_default().push(at);
        }
    }
    bodies
}

struct Inliner<'s, 'a> {
    source: &'s [Statement<'a>],
    /// Of the functions that are still to be inlined.
    bodies: HashMap<&'a str, Vec<usize>>,
    /// For each statement of the source, its position in `inlined`.
    moved_to: Vec<Option<usize>>,
    is_done: Vec<bool>,
    inlined: Vec<Statement<'a>>,
}

impl<'a> Inliner<'_, 'a> {
    fn guard_of(&self, at: usize) -> Option<usize> {
        self.moved_to[self.source[at].guard?]
    }

    /// `statement` is what has become of the source's statement `at`.
    fn add(&mut self, at: usize, statement: Statement<'a>, depth: usize) {
        self.is_done[at] = true;
        match self.call_to_inline(&statement.tree) {
            Some(call) if depth < MAX_DEPTH => self.add_body(&statement, call, depth),
            _ => {
                self.moved_to[at] = Some(self.inlined.len());
                self.inlined.push(statement);
            }
        }
    }

    /// A condition keeps its calls, since it cannot be repeated for each `return`.
    fn call_to_inline<'t>(&self, tree: &'t Tree<'a>) -> Option<&'t Tree<'a>> {
        let nodes = tree.nodes();
        if tree.label == IF || tree.label == LOOP || nodes.len() > LARGEST_MOVED {
            return None;
        }
        nodes.into_iter().find(|node| {
            let function = node.children.first().filter(|_| node.label == CALL);
            let body = function.and_then(|it| self.bodies.get(it.label));
            body.is_some_and(|body| !self.is_done[body[0]])
        })
    }

    fn add_body(&mut self, caller: &Statement<'a>, call: &Tree<'a>, depth: usize) {
        let mut parts = call.children.iter();
        let body = parts.next().and_then(|it| self.bodies.remove(it.label));
        let mut renamed = HashMap::new();
        // After `if (…) return`, the rest of the function is that condition's `else`.
        let mut outer_guard = caller.guard;
        for at in body.unwrap_or_default() {
            let own = &self.source[at];
            self.is_done[at] = true;
            let mut tree = own.tree.clone();
            tree.rename(&renamed);
            let guard = self.guard_of(at).or(outer_guard);
            if is_parameter(&tree) {
                let Some(argument) = parts.next() else {
                    continue;
                };
                if let Some(name) = argument.name() {
                    renamed.insert(own.tree.children[0].label, name);
                    continue;
                }
                tree.replace(&Tree::leaf(ARGUMENT), argument);
            } else if tree.label == RETURN {
                if own.guard.is_some_and(|it| self.is_outermost_if(it)) {
                    outer_guard = guard;
                }
                let Some(value) = tree.children.pop() else {
                    continue;
                };
                tree = caller.tree.clone();
                tree.replace(call, &value);
            }
            let statement = Statement {
                tree,
                lines: own.lines.clone(),
                guard,
                function: caller.function,
            };
            self.add(at, statement, depth + 1);
        }
    }

    fn is_outermost_if(&self, at: usize) -> bool {
        self.source[at].tree.label == IF && self.source[at].guard.is_none()
    }
}

/// Puts a variable's value in its place if it is used once, by the statement after its assignment.
pub fn inline_temporaries(statements: Vec<Statement<'_>>) -> Vec<Statement<'_>> {
    let mut mentions = HashMap::<(&str, &str), usize>::new();
    for statement in &statements {
        for name in statement.tree.names() {
            *mentions.entry((statement.function, name)).or_default() += 1;
        }
    }
    let (mut kept, mut moved_to) = (Vec::<Statement>::new(), Vec::new());
    for mut statement in statements {
        statement.guard = statement.guard.map(|it| moved_to[it]);
        while let Some(last) = kept.last()
            && let Some((name, value)) = plain_assignment(&last.tree)
            && (last.function, last.guard) == (statement.function, statement.guard)
            && mentions.get(&(last.function, name)) == Some(&2)
            && reads(&statement.tree, name)
        {
            statement.tree.replace(&Tree::leaf(name), value);
            let first_line = *last.lines.start().min(statement.lines.start());
            statement.lines = first_line..=*statement.lines.end();
            kept.pop();
        }
        moved_to.push(kept.len());
        kept.push(statement);
    }
    kept
}

/// The variable and the value of `name = value`, if the program computes that value.
fn plain_assignment<'t, 'a>(tree: &'t Tree<'a>) -> Option<(&'a str, &'t Tree<'a>)> {
    let ("=", [target, value]) = (tree.label, tree.children.as_slice()) else {
        return None;
    };
    let is_computed = value.label != INPUT && value.label != ARGUMENT;
    (is_computed && value.nodes().len() <= LARGEST_MOVED).then_some((target.name()?, value))
}

fn reads(tree: &Tree, name: &str) -> bool {
    tree.names().contains(&name) && !tree.assigned().contains(&name)
}
