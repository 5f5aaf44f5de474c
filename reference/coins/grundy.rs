//! The Grundy values of Kayles, for an unbroken run of any length.

use std::sync::LazyLock;

const PERIOD: usize = 12;
/// The shortest run from which the values repeat.
const REGULAR_FROM: usize = 71;

pub fn value(run: usize) -> u32 {
    static VALUES: LazyLock<Vec<u32>> = LazyLock::new(|| from_the_rules(REGULAR_FROM + PERIOD));
    let beyond = run.saturating_sub(REGULAR_FROM);
    VALUES[run - beyond + beyond % PERIOD]
}

/// What a move can leave of a run: the heads to its left, and those to its right.
pub fn splits(run: usize) -> impl Iterator<Item = (usize, usize)> {
    (run.saturating_sub(2)..run).flat_map(|rest| (0..=rest).map(move |left| (left, rest - left)))
}

fn from_the_rules(count: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for run in 0..count {
        let reached = splits(run).fold(0_u32, |set, (left, right)| {
            set | 1 << (values[left] ^ values[right])
        });
        values.push(reached.trailing_ones());
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_are_oeis_a002186() {
        let a002186 = [
            0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5,
            4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 3, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 4,
            2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2,
            8, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1,
        ];
        assert_eq!((0..a002186.len()).map(value).collect::<Vec<_>>(), a002186);
    }

    /// By Guy and Smith's theorem, a period that lasts to 2 · (71 + 12) + 2 lasts for ever.
    #[test]
    fn the_period_holds_far_enough_to_hold_for_ever() {
        assert_eq!((0..500).map(value).collect::<Vec<_>>(), from_the_rules(500));
    }
}
