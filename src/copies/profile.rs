//! Describes a program as a set of traits that hold no names and depend on no order of lines.
//!
//! A statement's *shape* is its tree with the variables left blank. The traits are the shapes, their
//! parts, which shape guards which, and which shape gives a variable the value that another uses.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use super::dialect::among;
use super::lexer::{is_number, is_quoted};
use super::program::{self, RETURN, Statement};
use super::tree::{CALL, Tree};
use super::{Source, counting, inlining, pruning};

/// How many assignments in other functions a use is linked to.
const MAX_ORIGINS: usize = 3;
/// A trait counts again each time it recurs, up to this many times.
const MAX_REPEATS: usize = 3;

pub struct Profile {
    /// No trait is listed twice.
    pub traits: Vec<u64>,
    /// In the order of their lines.
    pub marks: Vec<Mark>,
}

/// A statement, as evidence.
pub struct Mark {
    pub shape: u64,
    /// The shape, together with where its values come from.
    pub context: u64,
    pub lines: RangeInclusive<usize>,
}

impl Profile {
    pub fn of(source: &Source) -> Self {
        let text = program::text_of(source);
        let mut statements = program::parse(&text, source.language);
        pruning::inline_constants(&mut statements);
        counting::count_from_zero(&mut statements);
        let inlined = inlining::inline_functions(&statements);
        let mut profile = Self::describe(&inlining::inline_temporaries(statements));
        // It has the traits of both forms, since its copy may call a function once more.
        if let Some(inlined) = inlined {
            let inlined = Self::describe(&inlining::inline_temporaries(inlined));
            profile.traits.extend(inlined.traits);
            profile.traits.sort_unstable();
            profile.traits.dedup();
        }
        profile
    }

    fn describe(statements: &[Statement]) -> Self {
        let live = &pruning::live(statements);
        let own = program::own_names(statements);
        let shapes: Vec<Shape> = (statements.iter())
            .map(|statement| Shape::of(&statement.tree, false, &own))
            .collect();
        let kept = || {
            let all = statements.iter().zip(&shapes).zip(live);
            all.filter_map(|(pair, &live)| (live && !pruning::is_formality(pair.0)).then_some(pair))
        };

        let mut anywhere: HashMap<&str, Vec<u64>> = HashMap::new();
        for (statement, shape) in kept().filter(|(s, _)| !pruning::is_parameter(&s.tree)) {
            let result = (statement.tree.label == RETURN).then_some(statement.function);
            for name in statement.tree.assigned().into_iter().chain(result) {
                let origins = anywhere.entry(name).or_default();
                origins.push(shape.hash);
                origins.sort_unstable();
                origins.dedup();
                origins.truncate(MAX_ORIGINS);
            }
        }

        let (mut traits, mut marks) = (Vec::new(), Vec::new());
        let mut latest: HashMap<(&str, &str), u64> = HashMap::new();
        for (statement, shape) in kept() {
            if !pruning::is_parameter(&statement.tree) {
                let mut context = shape.hash;
                for &(name, role) in &shape.uses {
                    let origins = match latest.get(&(statement.function, name)) {
                        Some(origin) => std::slice::from_ref(origin),
                        None => anywhere.get(name).map_or(&[][..], Vec::as_slice),
                    };
                    for origin in origins {
                        let flow = hash((shape.hash, role, origin));
                        traits.push(flow);
                        context = context.wrapping_add(flow);
                    }
                }
                traits.extend(&shape.parts);
                traits.push(hash((
                    shape.hash,
                    statement.guard.map(|guard| shapes[guard].hash),
                )));
                let (shape, lines) = (shape.hash, statement.lines.clone());
                marks.push(Mark {
                    shape,
                    context,
                    lines,
                });
            }
            for name in statement.tree.assigned() {
                latest.insert((statement.function, name), shape.hash);
            }
        }
        marks.sort_by_key(|mark| *mark.lines.start());
        traits.sort_unstable();
        let repeats = traits.chunk_by(|a, b| a == b);
        let traits = repeats.flat_map(|same| same.iter().take(MAX_REPEATS).enumerate().map(hash));
        Self {
            traits: traits.collect(),
            marks,
        }
    }
}

struct Shape<'a> {
    hash: u64,
    /// The names that are read, each with its place in the tree.
    uses: Vec<(&'a str, u64)>,
    /// The shapes of the operations inside, this one included.
    parts: Vec<u64>,
}

impl<'a> Shape<'a> {
    /// Only the library's functions keep their names: all else is the student's to rename.
    fn of(tree: &Tree<'a>, called: bool, own: &HashSet<&str>) -> Self {
        if tree.children.is_empty() {
            return Self::of_leaf(tree, called && !own.contains(tree.label));
        }
        let is_called =
            |at| (tree.label == CALL && at == 0) || (called && tree.label == "." && at == 1);
        let mut children: Vec<Self> = (tree.children.iter().enumerate())
            .map(|(at, child)| Self::of(child, is_called(at), own))
            .collect();
        if let ("=", [target, _]) = (tree.label, tree.children.as_slice())
            && target.name().is_some()
        {
            // Tells `s = s + x` from `s = a + b`.
            let updates = children[1]
                .uses
                .iter()
                .any(|&(name, _)| name == target.label);
            children[0].hash = hash(updates);
            children[0].uses.clear();
        }
        if tree.is_commutative() {
            children.sort_by_key(|child| child.hash);
        }
        let hashes: Vec<u64> = children.iter().map(|child| child.hash).collect();
        let own_hash = hash((tree.label, hashes));
        let (mut uses, mut parts) = (Vec::new(), vec![own_hash]);
        for (at, child) in (0..).zip(children) {
            let place = if tree.is_commutative() {
                child.hash
            } else {
                at
            };
            uses.extend(
                child
                    .uses
                    .iter()
                    .map(|&(name, role)| (name, hash((place, role)))),
            );
            parts.extend(child.parts);
        }
        Self {
            hash: own_hash,
            uses,
            parts,
        }
    }

    fn of_leaf(leaf: &Tree<'a>, in_library: bool) -> Self {
        let (mut uses, mut parts) = (Vec::new(), Vec::new());
        let label = match leaf.label {
            // A bound is easily changed, so it is a trait apart from the shape around it.
            number if is_number(number) => match number.trim_end_matches(['l', 'L', 'u', 'U']) {
                small @ ("0" | "1" | "2") => small,
                large => {
                    parts.push(hash(large));
                    "<number>"
                }
            },
            text if is_quoted(text) => "<text>",
            "emplace_back" => "push_back",
            name if leaf.name().is_some() && !in_library && !among(name, "break continue") => {
                uses.push((name, 0));
                "<name>"
            }
            other => other,
        };
        Self {
            hash: hash(label),
            uses,
            parts,
        }
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
