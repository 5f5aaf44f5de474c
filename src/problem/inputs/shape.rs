//! What a description says, once it is parsed.

use std::ops::Range;

use super::expression::{Condition, Expression};

/// A position among [`Shape::items`].
pub type ItemId = usize;

#[derive(Debug, Default)]
pub struct Shape {
    pub lines: Vec<Line>,
    /// In the order of the input. Each refers only to those before it.
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Line {
    pub repeat: Repeat,
    pub items: Range<ItemId>,
    /// In the description, from 1.
    pub number: usize,
}

#[derive(Debug)]
pub enum Repeat {
    Once,
    Times(Expression),
    /// Each line starts with two vertices, counted from 1. No edge is a loop, or comes twice.
    Edges {
        vertices: Expression,
        edges: Expression,
        is_connected: bool,
    },
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    /// A position among [`Shape::lines`].
    pub line: usize,
    pub kind: Kind,
    /// Of a list.
    pub count: Option<Expression>,
    pub is_sorted: bool,
    pub is_distinct: bool,
    /// Those that name no later item. They hold for each of its values.
    pub conditions: Vec<Requirement>,
    /// The length of the input depends on it.
    pub is_size: bool,
}

#[derive(Debug)]
pub struct Requirement {
    pub condition: Condition,
    /// The description's line that asks for it, and its number.
    pub source: String,
    pub line: usize,
}

#[derive(Debug)]
pub enum Kind {
    /// A decimal is kept as a whole number of its last places, and so are its bounds.
    Number {
        bounds: Bounds,
        places: usize,
    },
    Word(Characters),
    /// The rest of its line.
    Text(Characters),
    Choice(Vec<String>),
}

#[derive(Debug)]
pub struct Characters {
    pub length: Bounds,
    /// Sorted.
    pub alphabet: Vec<char>,
}

#[derive(Debug)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

impl Shape {
    /// Whether it has one value in the whole input.
    pub fn is_single(&self, item: ItemId) -> bool {
        let item = &self.items[item];
        item.count.is_none() && matches!(self.lines[item.line].repeat, Repeat::Once)
    }

    /// Whether it has no list, no lines that repeat and no graph.
    pub fn has_only_singles(&self) -> bool {
        self.lines.iter().all(|it| it.repeat.count().is_none())
            && self.items.iter().all(|it| it.count.is_none())
    }
}

impl Repeat {
    /// How many lines it stands for, unless that is one.
    pub fn count(&self) -> Option<&Expression> {
        match self {
            Self::Once => None,
            Self::Times(count) | Self::Edges { edges: count, .. } => Some(count),
        }
    }
}

impl Kind {
    /// Of a number, or of a length.
    pub fn bounds(&self) -> Option<&Bounds> {
        match self {
            Self::Number { bounds, .. } => Some(bounds),
            Self::Word(characters) | Self::Text(characters) => Some(&characters.length),
            Self::Choice(_) => None,
        }
    }

    pub fn places(&self) -> usize {
        match self {
            Self::Number { places, .. } => *places,
            _ => 0,
        }
    }
}
