//! Draws the numbers of a list, and puts any list in order.

use dashu_int::IBig;

use super::dice::Dice;
use super::numbers::Source;
use super::recipe::{Fill, Numbers, Order};
use crate::problem::inputs::scope::Interval;

/// A longer list repeats its special numbers, which take long to find.
pub const MOST_SPECIAL: usize = 64;

pub fn numbers(
    source: &Source,
    count: usize,
    sort: Numbers,
    fill: Fill,
    dice: &mut Dice,
) -> Vec<IBig> {
    let Interval { low, high } = source.interval;
    let part = |low: IBig, high: IBig, dice: &mut Dice| {
        let [low, high] = [low, high].map(|it| source.interval.nearest(it));
        let span = high - &low;
        Vec::from_iter((0..count).map(|_| dice.number_up_to(&span) + &low))
    };
    let repeated = |different: usize, dice: &mut Dice| {
        let few = Vec::from_iter((0..different).map(|_| source.draw(sort, dice)));
        Vec::from_iter((0..count).map(|_| dice.among(&few).clone()))
    };
    let is_slow = matches!(sort, Numbers::Special | Numbers::Edge | Numbers::Related);
    match fill {
        Fill::Each if is_slow && count > MOST_SPECIAL => repeated(MOST_SPECIAL, dice),
        Fill::Each | Fill::First | Fill::Last => {
            (0..count).map(|_| source.draw(sort, dice)).collect()
        }
        Fill::Uniform => part(low.clone(), high.clone(), dice),
        Fill::Equal => repeated(1, dice),
        Fill::Few => repeated(2 + dice.up_to(1), dice),
        Fill::Low => part(low.clone(), low + source.interval.span() / 10, dice),
        Fill::High => part(high - source.interval.span() / 10, high.clone(), dice),
        Fill::Negative if *low < IBig::ZERO => part(IBig::from(-20), IBig::NEG_ONE, dice),
        Fill::Negative => part(low.clone(), low + 3, dice),
        Fill::Consecutive => {
            let start = source
                .draw(sort, dice)
                .min(high - count + 1)
                .max(low.clone());
            let mut all = Vec::from_iter((0..count).map(|at| source.interval.nearest(&start + at)));
            dice.shuffle(&mut all);
            all
        }
    }
}

pub fn sort_numbers(numbers: &mut Vec<IBig>) {
    // Machine words sort several times as fast.
    match Result::<Vec<i64>, _>::from_iter(numbers.iter().map(i64::try_from)) {
        Ok(mut small) => {
            small.sort_unstable();
            *numbers = small.into_iter().map(IBig::from).collect();
        }
        Err(_) => numbers.sort_unstable(),
    }
}

/// Moves equal numbers apart, each to the nearest free one that `is_allowed`, and leaves them sorted.
pub fn spread(
    numbers: &mut Vec<IBig>,
    interval: &Interval,
    is_allowed: &mut dyn FnMut(&IBig) -> bool,
) -> Option<()> {
    const REACH: usize = 128;
    sort_numbers(numbers);
    let mut least = interval.low.clone();
    for number in numbers.iter_mut() {
        if *number < least {
            *number = (0..REACH)
                .map(|it| &least + it)
                .find(|it| *it > interval.high || is_allowed(it))?;
        }
        least = &*number + 1;
    }
    let mut most = interval.high.clone();
    for number in numbers.iter_mut().rev() {
        if *number > most {
            *number = (0..REACH).map(|it| &most - it).find(|it| is_allowed(it))?;
        }
        most = &*number - 1;
    }
    (most + 1 >= interval.low).then_some(())
}

/// Mirroring repeats values. No other order changes them.
pub fn arrange<T: Clone>(
    values: &mut Vec<T>,
    order: Order,
    sort: fn(&mut Vec<T>),
    dice: &mut Dice,
) {
    let length = values.len();
    if length < 2 {
        return;
    }
    match order {
        Order::AsDrawn => {}
        Order::Rising => sort(values),
        Order::Falling => {
            sort(values);
            values.reverse();
        }
        Order::AlmostRising => {
            sort(values);
            let at = dice.up_to(length - 2);
            values.swap(at, at + 1);
        }
        Order::Mirrored | Order::AlmostMirrored => {
            let spared = (order == Order::AlmostMirrored).then(|| dice.up_to(length / 2 - 1));
            for at in (0..length / 2).filter(|at| Some(*at) != spared) {
                values[length - 1 - at] = values[at].clone();
            }
        }
    }
}
