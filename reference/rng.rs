//! SplitMix64. Its stream must never change, because the built-in tests are drawn from it.

use std::ops::RangeInclusive;

pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number in `range`, which must not be empty.
    pub fn pick(&mut self, range: RangeInclusive<u64>) -> u64 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.next()) * count) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_stream_is_that_of_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.pick(0..=u64::MAX), 0xE220_A839_7B1D_CDAF);
        assert_eq!(rng.pick(0..=u64::MAX), 0x6E78_9E6A_A1B9_65F4);
    }

    #[test]
    fn picks_cover_the_range_and_stay_in_it() {
        let mut rng = Rng::new(1);
        let picks: BTreeSet<u64> = (0..100).map(|_| rng.pick(3..=6)).collect();
        assert!(picks.into_iter().eq(3..=6));
    }
}
