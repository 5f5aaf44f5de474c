//! The features of one number.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};

use super::{Found, MAY, MUST, SHOULD, flags, sign};
use crate::problem::inputs::draw::{exact_root, is_prime};
use crate::problem::inputs::scope::Interval;
use crate::problem::inputs::values::power_of_ten;

fn small(number: &IBig, most: i64) -> Option<i64> {
    i64::try_from(number)
        .ok()
        .filter(|it| (-most..=most).contains(it))
}

impl Found {
    fn bounds(&mut self, number: &IBig, interval: &Interval) {
        self.add_if(*number == interval.low, "lowest", MUST);
        self.add_if(*number == interval.high, "highest", MUST);
        self.add_if(*number == &interval.low + 1, "next to the lowest", MUST / 2);
        self.add_if(
            *number == &interval.high - 1,
            "next to the highest",
            MUST / 2,
        );
    }

    pub(super) fn size(&mut self, size: &IBig, interval: &Interval) {
        self.bounds(size, interval);
        self.add(
            "size",
            small(size, 5).unwrap_or(6 + i64::from(size.bit(0))),
            SHOULD,
        );
        self.add_if(size.bit_len() > 4, "long", SHOULD);
    }

    pub(super) fn number(&mut self, number: &IBig, interval: &Interval, places: usize) {
        self.bounds(number, interval);
        let (magnitude, unit) = (number.abs(), power_of_ten(places));
        // 0 if it is small, 2 if it is about as long as it can be, and else 1.
        let is_great = magnitude.bit_len() + 1 >= interval.greatest_magnitude().bit_len();
        let scale = if magnitude < &unit * 100 {
            0
        } else {
            1 + i64::from(is_great)
        };
        self.add("scale", 3 * sign(number) + scale, SHOULD);
        self.add(
            "bits",
            [15, 31, 32, 53, 63].partition_point(|it| *it < magnitude.bit_len()) as i64,
            SHOULD,
        );
        let fraction = &magnitude % &unit;
        if places > 0 {
            self.add(
                "fraction",
                flags(&[
                    fraction.is_zero(),
                    &fraction * 2 < unit,
                    &fraction * 2 == unit,
                ]),
                SHOULD,
            );
        }
        if !fraction.is_zero() {
            return;
        }
        let whole = number / unit;
        match small(&whole, 12) {
            Some(tiny @ -1..=2) => self.add("value", tiny, MUST),
            Some(other) => self.add("value", other, MAY),
            None => {}
        }
        self.factors(&whole.clone().abs(), scale);
        self.digits(&whole.abs().to_string(), scale);
    }

    fn factors(&mut self, number: &IBig, scale: i64) {
        if number.bit_len() < 2 {
            return;
        }
        let is_a_prime = |it: &IBig| u64::try_from(it).is_ok_and(is_prime);
        let root = exact_root(number);
        let has_small_factor = [2, 3, 5, 7].iter().any(|it| (number % it) == 0);
        for (holds, name, weight) in [
            (is_a_prime(number), "prime", MUST / 2),
            (
                root.as_ref().is_some_and(is_a_prime),
                "square of a prime",
                MUST / 4,
            ),
            (root.is_some(), "square", SHOULD),
            (
                !has_small_factor && !is_a_prime(number) && root.is_none(),
                "product of large primes",
                SHOULD,
            ),
            (
                number.trailing_zeros() == Some(number.bit_len() - 1),
                "power of two",
                SHOULD,
            ),
        ] {
            if holds {
                self.add(name, scale, weight);
            }
        }
        let twos = number.trailing_zeros().unwrap_or(0).min(4) as i64;
        let fives = [5, 25, 125].iter().filter(|it| (number % *it) == 0).count() as i64;
        let is_round = fives >= 2 && twos >= 2;
        self.add(
            "twos and fives",
            4 * twos + fives,
            if is_round { SHOULD } else { MAY },
        );
        self.add(
            "divisors",
            flags(&[2, 3, 5].map(|it| (number % it) == 0)),
            MAY,
        );
    }

    fn digits(&mut self, digits: &str, scale: i64) {
        let trimmed = digits.trim_end_matches('0');
        self.add("length", digits.len().min(20) as i64, MAY);
        if digits.len() > 1 {
            self.add_if(trimmed.contains('0'), "zero inside", SHOULD);
            self.add_if(trimmed.len() < digits.len(), "zero at the end", SHOULD);
            self.add_if(digits.bytes().all(|it| it == b'9'), "nines", SHOULD);
            if trimmed == "1" {
                self.add("power of ten", scale, SHOULD);
            }
            if digits.bytes().eq(digits.bytes().rev()) {
                self.add("palindrome", digits.len() as i64 % 2, SHOULD);
            }
            self.add(
                "first and last digit",
                digits.as_bytes()[0].cmp(&digits.as_bytes()[digits.len() - 1]) as i64,
                MAY,
            );
        }
    }
}
