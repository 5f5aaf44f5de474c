//! Evidence that submissions may be copies of each other.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::model::{Lang, Text};

#[derive(Clone, Debug)]
pub struct Group {
    /// Positions in the list that was compared, in order.
    pub members: Vec<usize>,
    pub closest: SimilarPair,
    pub is_identical: bool,
    /// Sentences.
    pub evidence: Vec<Text>,
}

impl Group {
    pub fn words(&self, lang: Lang) -> String {
        Vec::from_iter(self.evidence.iter().map(|it| it.get(lang))).join(" ")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SimilarPair {
    /// Positions in the list that was compared.
    pub a: usize,
    pub b: usize,
    /// From 0 to 1.
    pub score: f64,
    /// Alike enough to be worth a teacher's look.
    pub flagged: bool,
    /// Filled in for flagged pairs only.
    pub passages: Vec<Passage>,
}

impl SimilarPair {
    pub fn highest_first(&self, other: &Self) -> Ordering {
        other
            .score
            .total_cmp(&self.score)
            .then((self.a, self.b).cmp(&(other.a, other.b)))
    }

    /// Rounded down, so that a pair just short of being flagged never shows the threshold.
    pub fn percent(&self) -> f64 {
        (self.score * 100.0).floor()
    }
}

/// Lines of two programs that match, counted from 1 through all of each one's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub a: RangeInclusive<usize>,
    pub b: RangeInclusive<usize>,
}
