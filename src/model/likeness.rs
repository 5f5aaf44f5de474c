//! Evidence that two submissions may be copies of each other.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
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

/// Lines of the two main files that match, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub a: RangeInclusive<usize>,
    pub b: RangeInclusive<usize>,
}
