//! The features of two or three items together.

use std::collections::BTreeSet;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};

use super::{Found, MOST_COMPARED, MUST, SHOULD, flags, sign};
use crate::problem::inputs::shape::ItemId;

impl Found {
    pub(super) fn relations(
        &mut self,
        singles: &[(ItemId, &IBig)],
        lists: &[(ItemId, Vec<&IBig>)],
    ) {
        for (at, &(first, a)) in singles.iter().enumerate() {
            for (next, &(second, b)) in singles.iter().enumerate().skip(at + 1) {
                self.subject = [first, second];
                self.two_numbers(a, b);
                for &(_, c) in singles.get(next + 1).into_iter() {
                    self.three_numbers([a, b, c]);
                }
            }
            for (list, numbers) in lists.iter().take(MOST_COMPARED) {
                self.subject = [first, *list];
                let times = numbers.iter().filter(|it| **it == a).count();
                let place = [
                    times > 0,
                    times > 1,
                    numbers.first() == Some(&a),
                    numbers.last() == Some(&a),
                ];
                let beyond = [
                    numbers.iter().all(|it| *it > a),
                    numbers.iter().all(|it| *it < a),
                ];
                self.add(
                    "among",
                    flags(&[&place[..], &beyond, &[numbers.len() > 2]].concat()),
                    SHOULD,
                );
            }
        }
        for pair in lists.windows(2) {
            self.subject = [pair[0].0, pair[1].0];
            let [a, b] = [&pair[0].1, &pair[1].1].map(BTreeSet::from_iter);
            let has_equal_pair = pair[0].1.iter().zip(&pair[1].1).any(|(a, b)| a == b);
            self.add(
                "shared",
                flags(&[
                    a.is_disjoint(&b),
                    a.is_subset(&b),
                    b.is_subset(&a),
                    has_equal_pair,
                ]),
                SHOULD,
            );
        }
    }

    fn two_numbers(&mut self, a: &IBig, b: &IBig) {
        let order = a.cmp(b) as i64;
        self.add("order", order, MUST / 2);
        let divides = |a: &IBig, b: &IBig| !a.is_zero() && (b % a).is_zero();
        self.add(
            "signs",
            2 * (3 * sign(a) + sign(b)) + i64::from(divides(b, a)),
            SHOULD,
        );
        self.add_if((a - b).abs().is_one(), "neighbours", SHOULD);
        self.add_if((a * b).bit_len() > 32, "product past 32 bits", MUST / 2);
        self.add_if((a + b).bit_len() > 31, "sum past 31 bits", MUST / 2);
        if a.bit_len().abs_diff(b.bit_len()) > 26 {
            self.add("far apart", order, SHOULD);
        }
        if a.bit_len() > 1 && b.bit_len() > 1 {
            let has_common = [2, 3, 5, 7].iter().any(|it| (a % it) == 0 && (b % it) == 0);
            self.add(
                "factors",
                flags(&[
                    divides(a, b),
                    divides(b, a),
                    has_common,
                    a.bit_len().min(b.bit_len()) > 24,
                ]),
                SHOULD,
            );
        }
    }

    fn three_numbers(&mut self, [a, b, c]: [&IBig; 3]) {
        self.add(
            "order of three",
            9 * a.cmp(b) as i64 + 3 * b.cmp(c) as i64 + a.cmp(c) as i64,
            SHOULD,
        );
        for (place, [x, y, z]) in [[a, b, c], [b, c, a], [c, a, b]].into_iter().enumerate() {
            if !x.is_zero() && !y.is_zero() {
                self.add(
                    "against the sum",
                    3 * place as i64 + (x + y).cmp(z) as i64,
                    SHOULD,
                );
                if x * x + y * y == z * z {
                    self.add("right triangle", place as i64, SHOULD);
                }
            }
        }
    }

    pub(super) fn two_texts(&mut self, a: &str, b: &str) {
        let [sorted_a, sorted_b] = [a, b].map(|it| {
            let mut characters = Vec::from_iter(it.chars());
            characters.sort_unstable();
            characters
        });
        let same_set = BTreeSet::from_iter(&sorted_a) == BTreeSet::from_iter(&sorted_b);
        self.add(
            "likeness",
            flags(&[
                a == b,
                a.eq_ignore_ascii_case(b),
                sorted_a == sorted_b,
                same_set,
            ]),
            SHOULD,
        );
        self.add(
            "part",
            flags(&[
                a.starts_with(b),
                a.ends_with(b),
                a.contains(b),
                a.matches(b).count() > 1,
                b.contains(a),
            ]),
            SHOULD,
        );
        self.add(
            "order",
            3 * a.cmp(b) as i64 + a.len().cmp(&b.len()) as i64,
            SHOULD,
        );
    }
}
