//! The features of a list, of a text and of a graph.

use std::collections::BTreeSet;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{Found, MAY, MOST_VALUES, MUST, SHOULD, flags, sign};
use crate::problem::inputs::draw::{Class, exact_root, is_prime};
use crate::problem::inputs::read::components;
use crate::problem::inputs::scope::Interval;
use crate::problem::inputs::values::Row;

impl Found {
    /// Of any list.
    pub(super) fn sequence<T: Ord>(&mut self, values: &[T]) {
        let (count, different) = (values.len(), BTreeSet::from_iter(values).len());
        if count < 2 {
            return;
        }
        self.add(
            "repeats",
            flags(&[different == 1, different == count, different == 2]),
            MUST / 2,
        );
        if different == 1 {
            return;
        }
        let steps = Vec::from_iter(values.windows(2).map(|it| it[0].cmp(&it[1])));
        let has = |ordering| steps.contains(&ordering);
        use std::cmp::Ordering::*;
        self.add(
            "steps",
            flags(&[has(Less), has(Equal), has(Greater)]),
            SHOULD,
        );
        self.add(
            "first and last step",
            3 * steps[0] as i64 + steps[count - 2] as i64,
            MAY,
        );
        let falls = steps.iter().filter(|it| it.is_gt()).count();
        if falls == 1 && count > 3 {
            self.add(
                "one fall",
                flags(&[steps[0].is_gt(), steps[count - 2].is_gt()]),
                SHOULD,
            );
        }
        for (name, extreme) in [
            ("greatest", values.iter().max()),
            ("least", values.iter().min()),
        ] {
            let is_repeated = values.iter().filter(|it| Some(*it) == extreme).count() > 1;
            self.add(
                name,
                flags(&[
                    values.first() == extreme,
                    values.last() == extreme,
                    is_repeated,
                ]),
                SHOULD,
            );
        }
        self.mirror(values);
    }

    fn mirror<T: PartialEq>(&mut self, values: &[T]) {
        let (count, half) = (values.len(), values.len() / 2);
        let differing =
            Vec::from_iter((0..half).filter(|at| values[*at] != values[count - 1 - at]));
        match differing[..] {
            [] => self.add("mirrored", count as i64 % 2, SHOULD),
            [only] if count > 3 => self.add(
                "almost mirrored",
                flags(&[only == 0, only == half - 1, count % 2 == 1]),
                SHOULD,
            ),
            _ => {}
        }
    }

    pub(super) fn numbers(&mut self, numbers: &[&IBig], interval: &Interval) {
        let has = |wanted: &dyn Fn(&IBig) -> bool| numbers.iter().any(|it| wanted(it));
        let is_several = numbers.len() > 1;
        let signs = [-1, 0, 1].map(|wanted| has(&|it| sign(it) == wanted));
        self.add("signs", 2 * flags(&signs) + i64::from(is_several), SHOULD);
        self.add_if(
            signs == [true, false, false] && is_several,
            "all negative",
            MUST,
        );
        self.add(
            "parities",
            flags(&[has(&|it| it.bit(0)), has(&|it| !it.bit(0))]),
            SHOULD,
        );
        for (name, bound) in [
            ("holds the lowest", &interval.low),
            ("holds the highest", &interval.high),
        ] {
            let others = BTreeSet::from_iter(numbers.iter().filter(|it| **it != bound));
            if has(&|it| it == bound) {
                self.add(name, others.len().min(2) as i64, SHOULD);
            }
        }
        self.add_if(has(&|it| it.is_one()), "holds 1", SHOULD);
        self.add_if(
            has(&|it| u64::try_from(it).is_ok_and(is_prime)),
            "holds a prime",
            SHOULD,
        );
        self.add_if(
            has(&|it| it.bit_len() > 2 && exact_root(it).is_some()),
            "holds a square",
            SHOULD,
        );
        let sum: IBig = numbers.iter().copied().sum();
        self.add_if(sum.bit_len() > 32, "sum past 32 bits", MUST);
        self.add(
            "sum",
            2 * sign(&sum) + i64::from((&sum % IBig::from(numbers.len())).is_zero()),
            SHOULD,
        );
        let is_varied = has(&|it| it != numbers[0]);
        self.add_if(
            is_varied && has(&|it| it * numbers.len() == sum),
            "holds the mean",
            SHOULD,
        );
        let holds_rounded = has(&|it| *it == &sum / numbers.len() && it * numbers.len() != sum);
        if holds_rounded {
            self.add("holds the rounded mean", sign(&sum), SHOULD);
        }
    }

    pub(super) fn text(&mut self, text: &str, alphabet: &[char]) {
        let characters = Vec::from_iter(text.chars().take(MOST_VALUES));
        let classes = Vec::from_iter(characters.iter().map(|it| Class::of(*it)));
        let (Some(first), Some(last)) = (classes.first(), classes.last()) else {
            return;
        };
        self.add(
            "classes",
            flags(&Class::ALL.map(|it| classes.contains(&it))),
            MAY,
        );
        self.add("first class", *first as i64, SHOULD);
        self.add("last class", *last as i64, SHOULD);
        self.add_if(
            classes.iter().all(|it| *it > Class::Capital),
            "no letter",
            SHOULD,
        );
        for pair in BTreeSet::from_iter(classes.windows(2)) {
            self.add(
                "classes in a row",
                5 * pair[0] as i64 + pair[1] as i64,
                SHOULD / 2,
            );
        }
        for character in BTreeSet::from_iter(&characters) {
            let is_absent = |step: i32| {
                char::from_u32((*character as i32 + step) as u32)
                    .is_none_or(|it| !alphabet.contains(&it))
            };
            self.add(
                "character",
                *character as i64,
                if is_absent(-1) || is_absent(1) {
                    SHOULD
                } else {
                    2
                },
            );
        }
        let folded = Vec::from_iter(
            characters
                .iter()
                .filter(|it| **it != ' ')
                .map(char::to_ascii_lowercase),
        );
        let is_mirrored = |it: &[char]| it.iter().eq(it.iter().rev());
        self.add_if(
            is_mirrored(&folded) && !is_mirrored(&characters),
            "mirrored but for case or spaces",
            SHOULD,
        );
        self.sequence(&characters);
    }

    pub(super) fn graph(&mut self, rows: &[Row]) {
        let ends = Vec::from_iter(
            rows.iter()
                .take(MOST_VALUES)
                .filter_map(|it| it.edge)
                .flatten(),
        );
        let Some(&last) = ends
            .iter()
            .max()
            .filter(|_| (3..=MOST_VALUES).contains(&rows.len()))
        else {
            return;
        };
        let degree = |vertex: &usize| ends.iter().filter(|it| *it == vertex).count();
        let busiest = ends.iter().map(degree).max().unwrap_or(0);
        let parts = components(last, rows);
        self.add_if(busiest == rows.len(), "star", MUST);
        self.add_if(busiest == 2 && parts == 1, "path", MUST);
        self.add(
            "parts and cycles",
            flags(&[parts > 1, rows.len() + parts > last]),
            MUST / 2,
        );
        self.add("first vertex", degree(&1).min(2) as i64, SHOULD);
    }
}
