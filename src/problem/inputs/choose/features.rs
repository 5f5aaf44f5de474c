//! What is remarkable about an input: the things that programs tend to get wrong.

use std::collections::BTreeSet;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};

use crate::problem::inputs::draw::{Class, Drawn, exact_root, is_prime};
use crate::problem::inputs::read::components;
use crate::problem::inputs::scope::Interval;
use crate::problem::inputs::shape::{ItemId, Kind, Shape};
use crate::problem::inputs::values::{Row, Value, power_of_ten};

/// How much it matters that some test has a feature.
pub const MUST: u64 = 400;
pub const SHOULD: u64 = 40;
pub const MAY: u64 = 8;
/// Only the first items are compared with each other, and only the first values of an item looked at.
const MOST_COMPARED: usize = 5;
const MOST_VALUES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub name: &'static str,
    /// The items that it is about.
    pub subject: [usize; 2],
    /// Tells apart the features of one name.
    pub detail: i64,
    pub weight: u64,
}

pub fn of(shape: &Shape, drawn: &Drawn) -> Vec<Feature> {
    let mut found = Found::default();
    let (mut singles, mut lists, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for (id, item) in shape.items.iter().enumerate() {
        found.subject = [id, id];
        let values = Vec::from_iter(drawn.input.values(shape, id).take(MOST_VALUES));
        let numbers = Vec::from_iter(values.iter().filter_map(|it| it.number()));
        let words = Vec::from_iter(values.iter().filter_map(|it| it.text()));
        let Some(interval) = drawn.intervals[id].as_ref().filter(|_| !values.is_empty()) else {
            continue;
        };
        match &item.kind {
            Kind::Number { .. } if item.is_size && shape.is_single(id) => {
                found.size(numbers[0], interval);
                singles.push((id, numbers[0]));
            }
            Kind::Number { places, .. } if shape.is_single(id) => {
                found.number(numbers[0], interval, *places);
                singles.push((id, numbers[0]));
            }
            Kind::Number { .. } => {
                found.sequence(&numbers);
                found.numbers(&numbers, interval);
                lists.push((id, numbers));
            }
            Kind::Choice(choices) if shape.is_single(id) => {
                let position = choices.iter().position(|it| it == words[0]);
                found.add(CHOICE, position.unwrap_or(0) as i64, MUST);
            }
            Kind::Choice(_) => found.sequence(&words),
            Kind::Word(characters) | Kind::Text(characters) => {
                found.size(&Value::measure(values[0]), interval);
                found.text(words[0], &characters.alphabet);
                found.sequence(&words);
                texts.push((id, words[0]));
            }
        }
    }
    singles.truncate(MOST_COMPARED);
    found.relations(&singles, &lists);
    for pair in texts.windows(2) {
        found.subject = [pair[0].0, pair[1].0];
        found.two_texts(pair[0].1, pair[1].1);
    }
    for (line, rows) in drawn.input.0.iter().enumerate() {
        found.subject = [line, line];
        found.graph(rows);
    }
    found.all
}

/// The name of the feature that says which word a `one of` has.
pub const CHOICE: &str = "choice";

#[derive(Default)]
struct Found {
    all: Vec<Feature>,
    subject: [usize; 2],
}

/// Several answers to yes-or-no questions, as one detail.
fn flags(flags: &[bool]) -> i64 {
    flags.iter().fold(0, |all, it| 2 * all + i64::from(*it))
}

fn sign(number: &IBig) -> i64 {
    number.cmp(&IBig::ZERO) as i64
}

fn small(number: &IBig, most: i64) -> Option<i64> {
    i64::try_from(number)
        .ok()
        .filter(|it| (-most..=most).contains(it))
}

impl Found {
    fn add(&mut self, name: &'static str, detail: i64, weight: u64) {
        let subject = self.subject;
        self.all.push(Feature {
            name,
            subject,
            detail,
            weight,
        });
    }

    fn add_if(&mut self, holds: bool, name: &'static str, weight: u64) {
        if holds {
            self.add(name, 0, weight);
        }
    }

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

    fn size(&mut self, size: &IBig, interval: &Interval) {
        self.bounds(size, interval);
        self.add(
            "size",
            small(size, 5).unwrap_or(6 + i64::from(size.bit(0))),
            SHOULD,
        );
        self.add_if(size.bit_len() > 4, "long", SHOULD);
    }

    fn number(&mut self, number: &IBig, interval: &Interval, places: usize) {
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

    /// Of any list.
    fn sequence<T: Ord>(&mut self, values: &[T]) {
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

    fn numbers(&mut self, numbers: &[&IBig], interval: &Interval) {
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

    fn text(&mut self, text: &str, alphabet: &[char]) {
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

    fn two_texts(&mut self, a: &str, b: &str) {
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

    fn relations(&mut self, singles: &[(ItemId, &IBig)], lists: &[(ItemId, Vec<&IBig>)]) {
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

    fn graph(&mut self, rows: &[Row]) {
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
