//! The values that a walk through an input has met, and what they allow the next item to be.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid};

use super::expression::{Comparison, Condition, Expression};
use super::shape::{ItemId, Kind, Requirement, Shape};
use super::values::Value;

pub struct Scope<'a> {
    pub shape: &'a Shape,
    /// The latest of each item.
    values: Vec<Value>,
}

/// Both ends belong to it.
#[derive(Clone, Debug)]
pub struct Interval {
    pub low: IBig,
    pub high: IBig,
}

impl Interval {
    /// Among so many things, of which there is at least one.
    pub fn of_positions(count: usize) -> Self {
        Self {
            low: IBig::ZERO,
            high: (count - 1).into(),
        }
    }

    pub fn contains(&self, number: &IBig) -> bool {
        self.low <= *number && *number <= self.high
    }

    pub fn nearest(&self, number: IBig) -> IBig {
        if number < self.low {
            self.low.clone()
        } else if number > self.high {
            self.high.clone()
        } else {
            number
        }
    }

    /// Its simplest number.
    pub fn origin(&self) -> IBig {
        self.nearest(IBig::ZERO)
    }

    pub fn span(&self) -> IBig {
        &self.high - &self.low
    }

    pub fn greatest_magnitude(&self) -> IBig {
        (&self.low).abs().max((&self.high).abs())
    }
}

impl<'a> Scope<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let values = vec![Value::Number(IBig::ZERO); shape.items.len()];
        Self { shape, values }
    }

    pub fn value(&self, expression: &Expression) -> Option<IBig> {
        expression.value(&self.values)
    }

    pub fn count(&self, expression: &Expression) -> Option<usize> {
        let count = self.value(expression).filter(|it| *it >= IBig::ZERO)?;
        Some(usize::try_from(count).unwrap_or(usize::MAX))
    }

    /// Takes this as the item's value, and gives the first of its conditions that then fails.
    pub fn set(&mut self, item: ItemId, value: Value) -> Option<&'a Requirement> {
        self.values[item] = value;
        let mut conditions = self.shape.items[item].conditions.iter();
        conditions.find(|it| !it.condition.holds(&self.values))
    }

    /// Of its number or its length, as the item itself states them.
    pub fn bounds(&self, item: ItemId) -> Option<Interval> {
        let kind = &self.shape.items[item].kind;
        let bounds = kind.bounds()?;
        let (low, high) = (self.value(&bounds.low)?, self.value(&bounds.high)?);
        let low = match kind {
            Kind::Word(_) => low.max(IBig::ONE),
            Kind::Text(_) => low.max(IBig::ZERO),
            _ => low,
        };
        Some(Interval { low, high })
    }

    /// The bounds, less what a condition such as `n * m <= 10^6` rules out. `None` if nothing is left.
    pub fn allowed(&mut self, item: ItemId) -> Option<Interval> {
        let mut interval = self.bounds(item)?;
        for requirement in &self.shape.items[item].conditions {
            if let Condition::Compare(left, comparison, right) = &requirement.condition
                && left.is_linear_in(item)
                && right.is_linear_in(item)
            {
                let mut difference_at = |number: IBig| {
                    self.values[item] = Value::Number(number);
                    Some(self.value(left)? - self.value(right)?)
                };
                let offset = difference_at(IBig::ZERO)?;
                let slope = difference_at(IBig::ONE)? - &offset;
                narrow(&mut interval, &slope, &offset, *comparison)?;
            }
        }
        (interval.low <= interval.high).then_some(interval)
    }
}

/// Keeps the `x` for which `slope * x + offset` compares so with 0. `None` if that cannot be.
fn narrow(
    interval: &mut Interval,
    slope: &IBig,
    offset: &IBig,
    comparison: Comparison,
) -> Option<()> {
    if slope.is_zero() {
        return comparison.allows(offset.cmp(&IBig::ZERO)).then_some(());
    }
    // Between whole numbers, `< 0` is `+ 1 <= 0`.
    let margin = IBig::from(!comparison.allows(Ordering::Equal));
    let mut keep_at_most_zero = |slope: IBig, offset: IBig| {
        if slope > IBig::ZERO {
            interval.high = (-offset).div_euclid(slope).min(interval.high.clone());
        } else {
            interval.low = (-(-offset).div_euclid(-slope)).max(interval.low.clone());
        }
    };
    if !comparison.allows(Ordering::Greater) {
        keep_at_most_zero(slope.clone(), offset + &margin);
    }
    if !comparison.allows(Ordering::Less) {
        keep_at_most_zero(-slope, margin - offset);
    }
    Some(())
}
