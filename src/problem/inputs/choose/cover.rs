//! Orders candidates so that the first few have, between them, as many features as can be.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// A feature is worth a quarter as much each time that a test has it again.
const FADING_BITS: u32 = 2;
const SCALE: u64 = 1 << 16;

/// Each candidate is a list of features with their weights. Gives their positions.
pub fn order<K: Eq + Hash>(
    candidates: impl Iterator<Item = Vec<(K, u64)>>,
) -> impl Iterator<Item = usize> {
    let (mut numbers, mut worth) = (HashMap::new(), Vec::new());
    let mut number_of = |(feature, weight): (K, u64)| {
        *numbers.entry(feature).or_insert_with(|| {
            worth.push(weight * SCALE);
            worth.len() - 1
        })
    };
    let candidates =
        Vec::from_iter(candidates.map(|it| Vec::from_iter(it.into_iter().map(&mut number_of))));
    let mut queue = BinaryHeap::from_iter((0..candidates.len()).map(|at| (u64::MAX, Reverse(at))));
    std::iter::from_fn(move || {
        // A gain only ever falls, so one that is still the best when it is worked out anew is the best.
        loop {
            let (known, Reverse(at)) = queue.pop()?;
            let gain: u64 = candidates[at].iter().map(|it| worth[*it]).sum();
            if gain < known {
                queue.push((gain, Reverse(at)));
                continue;
            }
            for feature in &candidates[at] {
                worth[*feature] >>= FADING_BITS;
            }
            return Some(at);
        }
    })
}
