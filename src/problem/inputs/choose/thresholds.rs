//! Finds where the answer changes, such as the least score that passes, by halving between two inputs.
//! It is there that `<` and `<=` differ.

use std::collections::BTreeMap;

use anyhow::Result;
use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::features::{Feature, MUST};
use super::{Candidate, Tried, answers, try_all};
use crate::problem::inputs::shape::Shape;
use crate::problem::inputs::values::{Input, Value};
use crate::problem::inputs::{Solve, read};

const MOST_SOUGHT: usize = 16;
/// Enough for numbers of 64 bits.
const MOST_HALVINGS: usize = 64;

/// Adds the inputs that it tries, and gives those on either side of each change a feature.
pub fn find(shape: &Shape, tried: &mut Vec<Tried>, solve: Solve) -> Result<()> {
    if !shape.has_only_singles()
        || !answers::are_few(&Vec::from_iter(tried.iter().map(|it| it.answer.as_str())))
    {
        return Ok(());
    }
    let mut pairs = closest_pairs(shape, tried);
    for _ in 0..MOST_HALVINGS {
        let (mut halved, mut middles) = (Vec::new(), Vec::new());
        for (at, [low, high]) in pairs.iter().enumerate() {
            if let Some(middle) = middle(shape, &tried[*low].candidate, &tried[*high].candidate) {
                halved.push(at);
                middles.push(middle);
            }
        }
        if halved.is_empty() {
            break;
        }
        for (at, middle) in halved.into_iter().zip(try_all(middles, solve)?) {
            let side = usize::from(middle.answer != tried[pairs[at][0]].answer);
            let known = tried
                .iter()
                .position(|it| it.candidate.bytes == middle.candidate.bytes);
            pairs[at][side] = known.unwrap_or(tried.len());
            if known.is_none() {
                tried.push(middle);
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    for (number, pair) in pairs.into_iter().enumerate() {
        for (side, at) in pair.into_iter().enumerate() {
            tried[at].candidate.features.push(Feature {
                name: "threshold",
                subject: [number, side],
                detail: 0,
                weight: 4 * MUST,
            });
        }
    }
    Ok(())
}

fn values<'a>(shape: &'a Shape, input: &'a Input) -> impl Iterator<Item = &'a Value> {
    (0..shape.items.len()).flat_map(|item| input.values(shape, item))
}

/// For each answer that follows another as the numbers grow, the two nearest inputs that show it.
fn closest_pairs(shape: &Shape, tried: &[Tried]) -> Vec<[usize; 2]> {
    let all = Vec::from_iter(
        tried
            .iter()
            .map(|it| Vec::from_iter(values(shape, &it.candidate.input))),
    );
    let mut order = Vec::from_iter(0..tried.len());
    order.sort_by_key(|at| &all[*at]);
    let mut closest = BTreeMap::<[&str; 2], (IBig, [usize; 2])>::new();
    for (position, &low) in order.iter().enumerate() {
        // With one number, only neighbours in that order can have a single change between them.
        let reach = if shape.items.len() == 1 {
            1
        } else {
            order.len()
        };
        for &high in order[position + 1..].iter().take(reach) {
            let answers = [low, high].map(|at| tried[at].answer.as_str());
            if answers[0] != answers[1]
                && let Some(distance) = distance(&all[low], &all[high])
                && closest
                    .get(&answers)
                    .is_none_or(|(least, _)| distance < *least)
            {
                closest.insert(answers, (distance, [low, high]));
            }
        }
    }
    let mut pairs = Vec::from_iter(closest.into_values());
    pairs.sort();
    pairs
        .into_iter()
        .map(|(_, pair)| pair)
        .take(MOST_SOUGHT)
        .collect()
}

/// `None` if they differ in more than numbers.
fn distance(low: &[&Value], high: &[&Value]) -> Option<IBig> {
    let between = |(low, high): (&&Value, &&Value)| match (low, high) {
        (Value::Number(low), Value::Number(high)) => Some((high - low).abs()),
        _ => (low == high).then_some(IBig::ZERO),
    };
    low.iter().zip(high).map(between).sum()
}

/// `None` if they are neighbours, or what lies halfway is no valid input.
fn middle(shape: &Shape, low: &Candidate, high: &Candidate) -> Option<Candidate> {
    let mut input = low.input.clone();
    // Halves are rounded up and down in turn, so that in the end a single number differs, by 1.
    let mut rounds_up = false;
    for (item, far) in values(shape, &high.input).enumerate() {
        if let (Some(Value::Number(near)), Value::Number(far)) =
            (input.values_mut(shape, item).next(), far)
        {
            let gap = far - &*near;
            let rest = &gap % IBig::from(2);
            *near += gap / 2;
            if rounds_up {
                *near += &rest;
            }
            rounds_up ^= !rest.is_zero();
        }
    }
    let bytes = input.write(shape);
    let is_new = bytes != low.bytes && bytes != high.bytes && read::input(shape, &bytes).is_ok();
    is_new.then_some(Candidate {
        bytes,
        input,
        features: Vec::new(),
    })
}
