//! Pairs the statements of two programs, and joins neighbours into passages.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;

use super::pair::Passage;
use super::profile::Mark;

/// Lines without a match, such as braces and comments, that a passage may span.
const MAX_GAP: usize = 2;

/// In the order of `a`'s lines. Statements whose context is in `given` are no evidence.
pub fn between(a: &[Mark], b: &[Mark], given: &HashSet<u64>) -> Vec<Passage> {
    let mut partners: Vec<Option<usize>> = vec![None; a.len()];
    let mut taken = vec![false; b.len()];
    let keys: [fn(&Mark) -> u64; 2] = [|mark| mark.context, |mark| mark.shape];
    for key in keys {
        let mut free: HashMap<u64, BTreeSet<usize>> = HashMap::new();
        for (at, mark) in b.iter().enumerate().filter(|&(at, _)| !taken[at]) {
            free.entry(key(mark)).or_default().insert(at);
        }
        let mut previous = 0;
        for (mark, partner) in a.iter().zip(&mut partners) {
            if let (None, Some(free)) = (*partner, free.get_mut(&key(mark)))
                && let Some(&at) = free.range(previous..).next().or(free.last())
            {
                free.remove(&at);
                (*partner, taken[at]) = (Some(at), true);
            }
            previous = partner.unwrap_or(previous);
        }
    }

    let mut passages: Vec<Passage> = Vec::new();
    for (mark, partner) in a.iter().zip(partners) {
        let Some(partner) = partner.filter(|_| !given.contains(&mark.context)) else {
            continue;
        };
        let (a, b) = (mark.lines.clone(), b[partner].lines.clone());
        let mut passage = Passage { a, b };
        while let Some(last) =
            passages.pop_if(|last| near(&last.a, &passage.a) && near(&last.b, &passage.b))
        {
            passage.a = span(&last.a, &passage.a);
            passage.b = span(&last.b, &passage.b);
        }
        passages.push(passage);
    }
    passages
}

fn near(x: &RangeInclusive<usize>, y: &RangeInclusive<usize>) -> bool {
    *x.start() <= y.end() + MAX_GAP + 1 && *y.start() <= x.end() + MAX_GAP + 1
}

fn span(x: &RangeInclusive<usize>, y: &RangeInclusive<usize>) -> RangeInclusive<usize> {
    *x.start().min(y.start())..=*x.end().max(y.end())
}
