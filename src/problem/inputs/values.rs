//! One input as values, and how it is written.

use std::fmt::Write;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::shape::{ItemId, Shape};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(IBig),
    Text(String),
}

/// What one item has on one line.
#[derive(Clone, Debug)]
pub enum Cell {
    One(Value),
    List(Vec<Value>),
}

/// One line of an input.
#[derive(Clone, Debug)]
pub struct Row {
    pub edge: Option<Edge>,
    pub cells: Vec<Cell>,
}

pub type Edge = [usize; 2];

/// The rows of each line of the description.
#[derive(Clone, Debug, Default)]
pub struct Input(pub Vec<Vec<Row>>);

impl Value {
    pub fn number(&self) -> Option<&IBig> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(_) => None,
        }
    }

    pub fn text(&self) -> Option<&String> {
        match self {
            Self::Number(_) => None,
            Self::Text(text) => Some(text),
        }
    }

    /// What its bounds are about: a number itself, and a text's length.
    pub fn measure(&self) -> IBig {
        match self {
            Self::Number(number) => number.clone(),
            Self::Text(text) => text.chars().count().into(),
        }
    }
}

impl Cell {
    pub fn values(&self) -> &[Value] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::List(values) => values,
        }
    }

    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            Self::One(value) => std::slice::from_mut(value),
            Self::List(values) => values,
        }
    }
}

impl Input {
    /// The item's, on each of its rows.
    pub fn cells(&self, shape: &Shape, item: ItemId) -> impl Iterator<Item = &Cell> {
        let line = shape.items[item].line;
        let position = item - shape.lines[line].items.start;
        self.0[line].iter().map(move |row| &row.cells[position])
    }

    pub fn cells_mut(&mut self, shape: &Shape, item: ItemId) -> impl Iterator<Item = &mut Cell> {
        let line = shape.items[item].line;
        let position = item - shape.lines[line].items.start;
        self.0[line]
            .iter_mut()
            .map(move |row| &mut row.cells[position])
    }

    pub fn values(&self, shape: &Shape, item: ItemId) -> impl Iterator<Item = &Value> {
        self.cells(shape, item).flat_map(Cell::values)
    }

    pub fn values_mut(&mut self, shape: &Shape, item: ItemId) -> impl Iterator<Item = &mut Value> {
        self.cells_mut(shape, item).flat_map(Cell::values_mut)
    }

    /// Single spaces part the values, and every line is ended.
    pub fn write(&self, shape: &Shape) -> Vec<u8> {
        let mut text = String::new();
        for (line, rows) in shape.lines.iter().zip(&self.0) {
            for row in rows {
                if let Some([from, to]) = row.edge {
                    let _ = write!(text, "{from} {to} ");
                }
                for (item, cell) in shape.items[line.items.clone()].iter().zip(&row.cells) {
                    for value in cell.values() {
                        match value {
                            Value::Number(number) => {
                                write_number(&mut text, number, item.kind.places())
                            }
                            Value::Text(word) => text.push_str(word),
                        }
                        text.push(' ');
                    }
                }
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            }
        }
        text.into_bytes()
    }
}

pub fn spelt(number: &IBig, places: usize) -> String {
    let mut text = String::new();
    write_number(&mut text, number, places);
    text
}

fn write_number(text: &mut String, number: &IBig, places: usize) {
    if *number < IBig::ZERO {
        text.push('-');
    }
    let magnitude = number.unsigned_abs();
    let width = places + 1;
    // A machine word is written several times as fast.
    let _ = match u64::try_from(&magnitude) {
        Ok(small) if places == 0 => write!(text, "{small}"),
        Ok(small) => write!(text, "{small:0width$}"),
        Err(_) => write!(text, "{magnitude:0width$}"),
    };
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
}

pub fn power_of_ten(exponent: usize) -> IBig {
    IBig::from(10).pow(exponent)
}
