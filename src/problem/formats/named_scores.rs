//! The score that a jury writes in a solution's file name, where it can mean nothing else.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;
use crate::model::{Aggregation, Group, SourceFile};
use crate::problem::score::leaves;

/// `2p` stands for two pointers, and a lone `2` for a second attempt.
const LEAST_WITHOUT_A_WORD: u32 = 10;

/// As in `greedy_40pts.cpp` or `40p.py`, in a problem that gives partial scores.
pub fn stated(path: &str, root: &Group) -> Option<f64> {
    static POINTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(\d{1,4})(p|pt|pts|points?|pct|puncte)$"));
    let read = |word: &str| {
        let found = POINTS.captures(word)?;
        let points: u32 = found[1].parse().ok()?;
        (found[2].len() > 1 || points >= LEAST_WITHOUT_A_WORD).then_some(f64::from(points))
    };
    let is_scored = !crate::problem::score::is_all_or_nothing(root)
        && !matches!(leaves(root)[..], [only] if only.aggregation == Aggregation::Min);
    only(words(path).filter_map(read)).filter(|_| is_scored)
}

/// Whether these names, of partly right solutions, each hold a bare number that is its score.
/// That takes several names, and every number has to be what some of the subtasks add up to.
pub fn are_bare_scores(paths: &[&str], root: &Group) -> bool {
    let mut sums = BTreeSet::from([0]);
    for group in leaves(root).into_iter().filter(|it| it.points > 0.0) {
        if group.aggregation != Aggregation::Min || group.points.fract() != 0.0 {
            return false;
        }
        let more = Vec::from_iter(sums.iter().map(|sum| sum + group.points as u64));
        sums.extend(more.into_iter().filter(|sum| *sum < 1000));
    }
    let is_a_sum =
        |path: &&str| bare(path).is_some_and(|it| it < root.points && sums.contains(&(it as u64)));
    paths.len() > 1 && paths.iter().all(is_a_sum)
}

/// As in `greedy_40.cpp`.
pub fn bare(path: &str) -> Option<f64> {
    let numbers = words(path).filter_map(|word| word.parse::<u32>().ok());
    only(numbers)
        .filter(|number| *number >= LEAST_WITHOUT_A_WORD)
        .map(f64::from)
}

fn words(path: &str) -> impl Iterator<Item = &str> {
    let name = SourceFile::name_in(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.split(['_', '-', ' '])
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
