//! Expressions, built so that the ways to write one thing give one tree.

use std::collections::HashMap;

use super::lexer::is_word;

/// A name or literal if it has no children, and an operator if it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree<'a> {
    pub label: &'a str,
    pub children: Vec<Tree<'a>>,
}

/// Its children are the function and then the arguments.
pub const CALL: &str = "()";
/// Stands for a value that the program reads.
pub const INPUT: &str = "<input>";
/// The label of a value that the program writes.
pub const OUTPUT: &str = "<output>";

/// An update repeats its target, so nested ones would double in size at each level.
const LARGEST_REPEATED: usize = 24;

impl<'a> Tree<'a> {
    pub fn leaf(label: &'a str) -> Self {
        Self::new(label, Vec::new())
    }

    pub fn new(label: &'a str, children: Vec<Self>) -> Self {
        Self { label, children }
    }

    pub fn binary(operator: &'a str, left: Self, right: Self) -> Self {
        match operator {
            ">" => Self::new("<", vec![right, left]),
            ">=" => Self::new("<=", vec![right, left]),
            "==" | "!=" if left.label == "0" && right.label != "0" => {
                Self::binary(operator, right, left)
            }
            "==" if right.label == "0" => left.negated(),
            "!=" if right.label == "0" => left,
            "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>="
                if left.nodes().len() <= LARGEST_REPEATED =>
            {
                let value = Self::new(operator.trim_end_matches('='), vec![left.clone(), right]);
                Self::new("=", vec![left, value])
            }
            _ => Self::new(operator, vec![left, right]),
        }
    }

    pub fn negated(mut self) -> Self {
        self.label = match self.label {
            "==" => "!=",
            "!=" => "==",
            "<" => "<=",
            "<=" => "<",
            "!" if self.children.len() == 1 => return self.children.remove(0),
            _ => return Self::new("!", vec![self]),
        };
        self.children.reverse();
        self
    }

    pub fn is_commutative(&self) -> bool {
        matches!(
            self.label,
            "+" | "*" | "==" | "!=" | "&&" | "||" | "&" | "|" | "^"
        )
    }

    pub fn name(&self) -> Option<&'a str> {
        (self.children.is_empty() && is_word(self.label)).then_some(self.label)
    }

    /// The name of the function or method, if this is a call.
    pub fn callee(&self) -> Option<&'a str> {
        let function = self.children.first().filter(|_| self.label == CALL)?;
        match function.label {
            "." => function.children.last()?.name(),
            _ => function.name(),
        }
    }

    /// The variables that change when this is assigned to: `a` for `a[i].x`.
    pub fn targets(&self) -> Vec<&'a str> {
        match (self.label, self.children.first()) {
            (",", _) => self.children.iter().flat_map(Self::targets).collect(),
            (_, Some(first)) => first.targets(),
            (_, None) => self.name().into_iter().collect(),
        }
    }

    /// The variables that this expression assigns to.
    pub fn assigned(&self) -> Vec<&'a str> {
        let assignments = self.nodes().into_iter().filter(|node| node.label == "=");
        assignments.flat_map(Self::targets).collect()
    }

    pub fn nodes(&self) -> Vec<&Self> {
        let (mut nodes, mut visited) = (vec![self], 0);
        while let Some(&node) = nodes.get(visited) {
            nodes.extend(&node.children);
            visited += 1;
        }
        nodes
    }

    /// Each as often as it occurs.
    pub fn names(&self) -> Vec<&'a str> {
        self.nodes().into_iter().filter_map(Self::name).collect()
    }

    pub fn rename(&mut self, new_names: &HashMap<&str, &'a str>) {
        let mut trees = vec![self];
        while let Some(tree) = trees.pop() {
            tree.label = new_names.get(tree.label).copied().unwrap_or(tree.label);
            trees.extend(&mut tree.children);
        }
    }

    pub fn replace(&mut self, old: &Self, new: &Self) {
        let mut trees = vec![self];
        while let Some(tree) = trees.pop() {
            if tree == old {
                *tree = new.clone();
            } else {
                trees.extend(&mut tree.children);
            }
        }
    }

    /// The operands of a chain such as `a << b << c`.
    pub fn operands(self, operator: &str) -> Vec<Self> {
        if self.label != operator {
            return vec![self];
        }
        let mut children = self.children.into_iter();
        let first = children.next().map(|first| first.operands(operator));
        first.into_iter().flatten().chain(children).collect()
    }
}
