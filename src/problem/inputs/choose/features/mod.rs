//! What is remarkable about an input: the things that programs tend to get wrong.

mod lists;
mod numbers;
mod relations;

use dashu_int::IBig;

use crate::problem::inputs::draw::Drawn;
use crate::problem::inputs::shape::{ItemId, Kind, Shape};
use crate::problem::inputs::values::Value;

/// How much it matters that some test has a feature.
pub const MUST: u64 = 400;
pub const SHOULD: u64 = 40;
pub const MAY: u64 = 8;
/// More than all the other features of an input together, even for the second input that has it.
const ALWAYS: u64 = 10_000 * MUST;
/// Only the first items are compared with each other, and only the first values of an item looked at.
const MOST_COMPARED: usize = 5;
const MOST_VALUES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub name: &'static str,
    /// The items that it is about.
    pub subject: [usize; 2],
    /// Tells apart the features of one name.
    pub detail: i64,
    pub weight: u64,
}

pub fn of(shape: &Shape, drawn: &Drawn) -> Vec<Feature> {
    let mut found = Found::default();
    found.add_if(drawn.is_extreme, "extreme", ALWAYS);
    let (mut singles, mut lists, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for (id, item) in shape.items.iter().enumerate() {
        found.subject = [id, id];
        let values = Vec::from_iter(drawn.input.values(shape, id).take(MOST_VALUES));
        let numbers = Vec::from_iter(values.iter().filter_map(|it| it.number()));
        let words = Vec::from_iter(values.iter().filter_map(|it| it.text()));
        let Some(interval) = drawn.intervals[id].as_ref().filter(|_| !values.is_empty()) else {
            continue;
        };
        match &item.kind {
            Kind::Number { .. } if item.is_size && shape.is_single(id) => {
                found.size(numbers[0], interval);
                singles.push((id, numbers[0]));
            }
            Kind::Number { places, .. } if shape.is_single(id) => {
                found.number(numbers[0], interval, *places);
                singles.push((id, numbers[0]));
            }
            Kind::Number { .. } => {
                found.sequence(&numbers);
                found.numbers(&numbers, interval);
                lists.push((id, numbers));
            }
            Kind::Choice(choices) if shape.is_single(id) => {
                let position = choices.iter().position(|it| it == words[0]);
                found.add(CHOICE, position.unwrap_or(0) as i64, MUST);
            }
            Kind::Choice(_) => found.sequence(&words),
            Kind::Word(characters) | Kind::Text(characters) => {
                found.size(&Value::measure(values[0]), interval);
                found.text(words[0], &characters.alphabet);
                found.sequence(&words);
                texts.push((id, words[0]));
            }
        }
    }
    found.zeros(&singles, &lists);
    singles.truncate(MOST_COMPARED);
    found.relations(&singles, &lists);
    for pair in texts.windows(2) {
        found.subject = [pair[0].0, pair[1].0];
        found.two_texts(pair[0].1, pair[1].1);
    }
    for (line, rows) in drawn.input.0.iter().enumerate() {
        found.subject = [line, line];
        found.graph(rows);
    }
    found.all
}

/// The name of the feature that says which word a `one of` has.
pub const CHOICE: &str = "choice";
/// The name of the feature of an item that has a 0.
pub const ZERO: &str = "zero";

#[derive(Default)]
struct Found {
    all: Vec<Feature>,
    subject: [usize; 2],
}

/// Several answers to yes-or-no questions, as one detail.
fn flags(flags: &[bool]) -> i64 {
    flags.iter().fold(0, |all, it| 2 * all + i64::from(*it))
}

fn sign(number: &IBig) -> i64 {
    number.cmp(&IBig::ZERO) as i64
}

impl Found {
    fn add(&mut self, name: &'static str, detail: i64, weight: u64) {
        let subject = self.subject;
        self.all.push(Feature {
            name,
            subject,
            detail,
            weight,
        });
    }

    /// `0 0` does not show what a program makes of `0 5`, so a single number has to be the only 0.
    fn zeros(&mut self, singles: &[(ItemId, &IBig)], lists: &[(ItemId, Vec<&IBig>)]) {
        let zeros = Vec::from_iter(singles.iter().filter(|(_, number)| number.is_zero()));
        if let [(id, _)] = zeros[..] {
            self.subject = [*id, *id];
            self.add(ZERO, 0, 8 * MUST);
        }
        for (id, numbers) in lists {
            self.subject = [*id, *id];
            self.add_if(numbers.iter().any(|it| it.is_zero()), ZERO, 8 * MUST);
        }
    }

    fn add_if(&mut self, holds: bool, name: &'static str, weight: u64) {
        if holds {
            self.add(name, 0, weight);
        }
    }
}
