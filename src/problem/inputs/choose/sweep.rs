//! Looks for rare answers, such as the Armstrong numbers, by going through a small domain in order.
//! No feature marks them, so drawing finds them only by luck.

use std::collections::HashSet;
use std::iter::successors;

use anyhow::Result;
use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::{BATCH, Candidate, ENOUGH_RARE, Tried, commonest, features, try_all};
use crate::problem::inputs::Solve;
use crate::problem::inputs::draw::Drawn;
use crate::problem::inputs::scope::{Interval, Scope};
use crate::problem::inputs::shape::{Kind, Shape};
use crate::problem::inputs::values::{Cell, Input, Row, Value};

/// A domain is small if listing it takes no more values than this. `n 0..10^5` is.
const MOST_LISTED: usize = 110_000;
/// The solution gets so many further inputs, or the second number while it has given only one answer.
const USUAL_RUNS: usize = 2000;
const MOST_RUNS: usize = 10_000;

/// Adds the inputs that it finds with another answer than the commonest.
pub fn find(shape: &Shape, tried: &mut Vec<Tried>, solve: Solve) -> Result<()> {
    let (usual, usual_count) = commonest(tried);
    let (usual, mut rare) = (usual.to_owned(), tried.len() - usual_count);
    if rare >= ENOUGH_RARE || !shape.has_only_singles() {
        return Ok(());
    }
    let known = HashSet::<Vec<u8>>::from_iter(tried.iter().map(|it| it.candidate.bytes.clone()));
    let domain = domain(shape).unwrap_or_default();
    let candidates = domain.iter().map(|values| candidate(shape, values));
    let mut waiting = candidates.filter(|it| !known.contains(&it.bytes));
    for runs in (0..MOST_RUNS).step_by(BATCH) {
        if rare >= ENOUGH_RARE || (rare > 0 && runs >= USUAL_RUNS) {
            break;
        }
        let batch = Vec::from_iter(waiting.by_ref().take(BATCH));
        if batch.is_empty() {
            break;
        }
        let mut found = try_all(batch, solve)?;
        found.retain(|it| it.answer != usual);
        rare += found.len();
        tried.extend(found);
    }
    Ok(())
}

/// The values of every input, the nearest to 0 first. `None` if they are many, or have text.
fn domain(shape: &Shape) -> Option<Vec<Vec<Value>>> {
    let (mut starts, mut listed) = (vec![Vec::new()], 0);
    for (id, item) in shape.items.iter().enumerate() {
        let mut longer = Vec::new();
        for start in starts {
            let mut scope = Scope::new(shape);
            for (earlier, value) in start.iter().enumerate() {
                scope.set(earlier, Value::clone(value));
            }
            let values = match &item.kind {
                Kind::Choice(words) => words.iter().cloned().map(Value::Text).collect(),
                Kind::Number { .. } => scope.allowed(id).map_or(Some(Vec::new()), numbers)?,
                Kind::Word(_) | Kind::Text(_) => return None,
            };
            listed += values.len();
            if listed > MOST_LISTED {
                return None;
            }
            for value in values {
                if scope.set(id, value.clone()).is_none() {
                    longer.push([start.as_slice(), &[value]].concat());
                }
            }
        }
        starts = longer;
    }
    starts.sort_by_cached_key(|values| {
        let numbers = values.iter().filter_map(Value::number);
        numbers.map(|it| it.abs()).sum::<IBig>()
    });
    Some(starts)
}

/// `None` if they are too many.
fn numbers(interval: Interval) -> Option<Vec<Value>> {
    let count = usize::try_from(interval.span() + 1).ok()?;
    let all = successors(Some(interval.low), |it| Some(it + 1));
    (count <= MOST_LISTED).then(|| all.take(count).map(Value::Number).collect())
}

fn candidate(shape: &Shape, values: &[Value]) -> Candidate {
    let (mut scope, mut intervals) = (Scope::new(shape), Vec::new());
    for (id, value) in values.iter().enumerate() {
        intervals.push(match &shape.items[id].kind {
            Kind::Choice(words) => Some(Interval::of_positions(words.len())),
            _ => scope.allowed(id),
        });
        scope.set(id, value.clone());
    }
    let rows = shape.lines.iter().map(|line| {
        let cells = values[line.items.clone()].iter().cloned().map(Cell::One);
        vec![Row {
            edge: None,
            cells: cells.collect(),
        }]
    });
    let drawn = Drawn {
        input: Input(rows.collect()),
        intervals,
        is_extreme: false,
    };
    Candidate {
        bytes: drawn.input.write(shape),
        features: features::of(shape, &drawn),
        input: drawn.input,
    }
}
