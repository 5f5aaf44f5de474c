//! The chances that drawing needs, on the project's one fixed stream of random numbers.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::problem::inputs::scope::Interval;
use crate::reference::Rng;

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.pick(0..=u64::MAX)
    }

    /// From 0 to `most`.
    pub fn up_to(&mut self, most: usize) -> usize {
        self.0.pick(0..=most as u64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.up_to(times - 1) == 0
    }

    /// `all` is not empty.
    pub fn among<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.up_to(all.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, all: &mut [T]) {
        for last in (1..all.len()).rev() {
            all.swap(last, self.up_to(last));
        }
    }

    /// From 0 to `most`, which is not negative.
    pub fn number_up_to(&mut self, most: &IBig) -> IBig {
        if let Ok(most) = u64::try_from(most) {
            return self.0.pick(0..=most).into();
        }
        let words = most.bit_len() / 64 + 2;
        let bytes = Vec::from_iter((0..words).flat_map(|_| self.seed().to_le_bytes()));
        dashu_int::UBig::from_le_bytes(&bytes).as_ibig() % (most + 1)
    }

    /// As [`Self::number_up_to`], with every length about as likely.
    pub fn of_any_length(&mut self, most: &IBig) -> IBig {
        let shift = self.up_to(most.bit_len().saturating_sub(1));
        self.number_up_to(&(most >> shift))
    }

    pub fn within(&mut self, interval: &Interval) -> IBig {
        self.number_up_to(&interval.span()) + &interval.low
    }
}
