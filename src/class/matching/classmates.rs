//! The students of one download. They tell two namesakes apart, and one student from week to week.

use std::collections::BTreeSet;

use crate::base::names::squashed;

#[derive(Debug, Default)]
pub struct Classmates {
    names: BTreeSet<String>,
    /// The [`letters_of`] each name.
    letters: BTreeSet<Vec<char>>,
}

impl Classmates {
    pub fn add(&mut self, name: &str) {
        self.names.insert(squashed(name));
        self.letters.insert(letters_of(name));
    }

    /// Each is [`squashed`].
    pub fn names(&self) -> &BTreeSet<String> {
        &self.names
    }

    pub fn count(&self) -> usize {
        self.letters.len()
    }

    /// How many the two downloads have in common, besides the student of this name.
    pub fn shared_with(&self, other: &Self, besides: &str) -> usize {
        let own = letters_of(besides);
        let shared = self.letters.intersection(&other.letters);
        shared.filter(|it| **it != own).count()
    }
}

/// Sorted, since one platform writes `Ana Pop` where another writes `Pop, Ana` or `popana`. Digits
/// keep their order, so `elev12` is not `elev21`.
fn letters_of(name: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(squashed(name).chars());
    letters.sort_by_key(|&it| (!it.is_numeric()).then_some(it));
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_words_does_not_count_and_that_of_digits_does() {
        assert_eq!(letters_of("Ana Pop 12"), letters_of("12_popana"));
        assert_ne!(letters_of("elev12"), letters_of("elev21"));
    }
}
