//! Draws one number.

use std::iter::successors;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, SquareRoot, UnsignedAbs};

use super::dice::Dice;
use super::primes::prime_up_to;
use super::recipe::Numbers;
use crate::problem::inputs::scope::Interval;
use crate::problem::inputs::values::power_of_ten;

const PERFECT: [u64; 5] = [6, 28, 496, 8128, 33_550_336];
/// Where a type of 16, 32, 53 or 64 bits ends, or a square does in one.
const TYPE_ENDS: [u64; 8] = [
    1 << 15,
    46_341,
    1 << 16,
    1 << 31,
    3_037_000_500,
    1 << 32,
    (1 << 53) + 1,
    1 << 63,
];

/// What a number is drawn from.
pub struct Source<'a> {
    pub interval: &'a Interval,
    pub places: usize,
    /// The numbers of the input that it may be related to.
    pub earlier: &'a [IBig],
}

impl Source<'_> {
    /// It is always in the interval.
    pub fn draw(&self, sort: Numbers, dice: &mut Dice) -> IBig {
        let wanted = match sort {
            Numbers::Lowest => self.interval.low.clone(),
            Numbers::Highest => self.interval.high.clone(),
            Numbers::Uniform => dice.within(self.interval),
            Numbers::Within(reach) => self.near_origin(reach, dice),
            Numbers::AnyLength => self.of_any_length(dice),
            Numbers::Edge => self.edge(dice),
            Numbers::Special => self.special(dice),
            Numbers::Related if self.earlier.is_empty() => self.near_origin(15, dice),
            Numbers::Related => self.related(dice),
        };
        match self.interval.contains(&wanted) {
            true => wanted,
            false => self.of_any_length(dice),
        }
    }

    fn unit(&self) -> IBig {
        power_of_ten(self.places)
    }

    fn near_origin(&self, reach: u32, dice: &mut Dice) -> IBig {
        let (origin, reach) = (self.interval.origin(), self.unit() * reach);
        let number = dice.within(&Interval {
            low: self.interval.nearest(&origin - &reach),
            high: self.interval.nearest(origin + reach),
        });
        // Whole numbers and halves are where rounding goes wrong.
        if self.places > 0 && dice.one_in(2) {
            let half: IBig = self.unit() / 2;
            return number / &half * half;
        }
        number
    }

    fn of_any_length(&self, dice: &mut Dice) -> IBig {
        let origin = self.interval.origin();
        if self.is_downwards(dice) {
            &origin - dice.of_any_length(&(&origin - &self.interval.low))
        } else {
            dice.of_any_length(&(&self.interval.high - &origin)) + origin
        }
    }

    fn is_downwards(&self, dice: &mut Dice) -> bool {
        self.interval.low < IBig::ZERO && (self.interval.high <= IBig::ZERO || dice.one_in(3))
    }

    fn edge(&self, dice: &mut Dice) -> IBig {
        let Interval { low, high } = self.interval;
        let unit = self.unit();
        let edges = [
            low.clone(),
            low + 1,
            high - 1,
            high.clone(),
            IBig::ZERO,
            IBig::ONE,
            -&unit,
            &unit * 2,
            unit,
        ];
        self.interval.nearest(dice.among(&edges).clone())
    }

    fn special(&self, dice: &mut Dice) -> IBig {
        let is_negative = self.is_downwards(dice);
        let end = if is_negative {
            -&self.interval.low
        } else {
            self.interval.high.clone()
        };
        let step = if dice.one_in(4) {
            IBig::ONE
        } else {
            self.unit()
        };
        let most = match dice.up_to(3) {
            0 => end,
            1 => dice.within(self.interval).abs().min(end),
            _ => self.of_any_length(dice).abs().min(end),
        } / &step;
        let mut number = special_up_to(&most, dice) * step;
        if dice.one_in(6) {
            number += if dice.one_in(2) { 1 } else { -1 };
        }
        if is_negative { -number } else { number }
    }

    fn related(&self, dice: &mut Dice) -> IBig {
        let (a, b) = (dice.among(self.earlier), dice.among(self.earlier));
        let factor = IBig::from(2 + dice.up_to(5));
        match dice.up_to(12) {
            0 => a + 1,
            1 => a - 1,
            2 => -a,
            3 | 4 => a + b,
            5 => (a - b).abs(),
            6 => a * factor,
            7 => a / factor,
            8 => a / &factor * (factor + 1),
            9 => a * b,
            _ => a.clone(),
        }
    }

    /// The third side of a right triangle with the last two numbers, if there is one.
    pub fn third_side(&self) -> Option<IBig> {
        let [.., a, b] = self.earlier else {
            return None;
        };
        let squares = [a * a + b * b, a * a - b * b];
        let mut roots = squares.iter().filter_map(|it| exact_root(&it.abs()));
        roots.find(|it| !it.is_zero() && it != a && it != b && self.interval.contains(it))
    }
}

pub fn exact_root(square: &IBig) -> Option<IBig> {
    let root = IBig::from(square.unsigned_abs().sqrt());
    (&root * &root == *square).then_some(root)
}

/// One with some property, which is near `most` and rarely above it.
fn special_up_to(most: &IBig, dice: &mut Dice) -> IBig {
    let small = u64::try_from(most).unwrap_or(u64::MAX);
    let last_up_to = |all: &mut dyn Iterator<Item = u64>| {
        IBig::from(all.take_while(|it| *it <= small).last().unwrap_or(0))
    };
    let prime_root = || u128::from(prime_up_to(small.isqrt()));
    match dice.up_to(17) {
        0..=2 => prime_up_to(small).into(),
        3 | 4 => prime_root().pow(2).into(),
        5 => (prime_root() * u128::from(prime_up_to(prime_root() as u64 - 1))).into(),
        6 => most.unsigned_abs().sqrt().pow(2).into(),
        7 => IBig::ONE << most.bit_len().saturating_sub(1),
        8 => {
            let base = *dice.among(&[3, 5, 6, 7, 10, 10]);
            last_up_to(&mut successors(Some(1_u64), |it| it.checked_mul(base)))
        }
        9 => {
            let pairs = successors(Some((1_u64, 1_u64)), |(a, b)| {
                Some((*b, a.checked_add(*b)?))
            });
            last_up_to(&mut pairs.map(|(_, fibonacci)| fibonacci))
        }
        10 => match dice.up_to(2) {
            0 => last_up_to(&mut (1..=20).map(|last| (1..=last).product())),
            1 => last_up_to(&mut PERFECT.into_iter()),
            _ => last_up_to(&mut TYPE_ENDS.into_iter()),
        },
        _ => by_digits(most, dice),
    }
}

/// Round, or all of one digit, or the same from both ends, or with a zero inside.
fn by_digits(most: &IBig, dice: &mut Dice) -> IBig {
    let mut digits = most.to_string().into_bytes();
    let length = digits.len();
    match dice.up_to(7) {
        0 => digits = vec![b'9'; (length - 1).max(1)],
        1 => {
            let first = digits[0];
            digits.fill(first);
        }
        2 => (0..length / 2).for_each(|at| digits[length - 1 - at] = digits[at]),
        3 => digits[length / 2] = b'0',
        4 => return power_of_ten(length - 1),
        _ => digits[(1 + dice.up_to(1)).min(length)..].fill(b'0'),
    }
    String::from_utf8_lossy(&digits).parse().unwrap_or_default()
}
