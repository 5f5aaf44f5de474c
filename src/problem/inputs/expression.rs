//! Arithmetic and conditions on the values of earlier items. All of it is on whole numbers: the
//! parser scales decimals.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivEuclid, RemEuclid};

use super::shape::ItemId;
use super::values::Value;

/// A little over 100,000 digits.
const MOST_BITS: usize = 340_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(IBig),
    /// An item's number, or the length of its text.
    Item(ItemId),
    Absolute(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Debug)]
pub enum Condition {
    Compare(Expression, Comparison, Expression),
    IsWord(ItemId, String),
    SameText(ItemId, ItemId),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Expression {
    pub fn number(value: impl Into<IBig>) -> Self {
        Self::Number(value.into())
    }

    /// It is worked out at once if it names no item, unless it has no value.
    pub fn with(self, operator: Operator, right: Self) -> Self {
        if let (Self::Number(left), Self::Number(right)) = (&self, &right)
            && let Some(value) = operator.apply(left.clone(), right.clone())
        {
            return Self::Number(value);
        }
        Self::Binary(operator, self.into(), right.into())
    }

    /// `None` after a division by zero, a negative power, or a number that is far too long.
    pub fn value(&self, values: &[Value]) -> Option<IBig> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Item(item) => Some(values[*item].measure()),
            Self::Absolute(inner) => Some(inner.value(values)?.abs()),
            Self::Binary(operator, left, right) => {
                operator.apply(left.value(values)?, right.value(values)?)
            }
        }
    }

    /// Those that it names.
    pub fn items(&self) -> Vec<ItemId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Item(item) => vec![*item],
            Self::Absolute(inner) => inner.items(),
            Self::Binary(_, left, right) => [left.items(), right.items()].concat(),
        }
    }

    pub fn names(&self, item: ItemId) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Item(named) => *named == item,
            Self::Absolute(inner) => inner.names(item),
            Self::Binary(_, left, right) => left.names(item) || right.names(item),
        }
    }

    /// Whether it is `a * item + b`, where neither `a` nor `b` names the item.
    pub fn is_linear_in(&self, item: ItemId) -> bool {
        match self {
            Self::Item(_) => true,
            Self::Binary(Operator::Add | Operator::Subtract, left, right) => {
                left.is_linear_in(item) && right.is_linear_in(item)
            }
            Self::Binary(Operator::Multiply, left, right) if !left.names(item) => {
                right.is_linear_in(item)
            }
            Self::Binary(Operator::Multiply, left, right) if !right.names(item) => {
                left.is_linear_in(item)
            }
            _ => !self.names(item),
        }
    }
}

impl Operator {
    fn apply(self, left: IBig, right: IBig) -> Option<IBig> {
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => (left.bit_len() + right.bit_len() <= MOST_BITS).then(|| left * right),
            Self::Divide | Self::Remainder if right.is_zero() => None,
            Self::Divide => Some(left.div_euclid(right)),
            Self::Remainder => Some(left.rem_euclid(right).into()),
            Self::Power => {
                let exponent = usize::try_from(right).ok().filter(|it| *it <= MOST_BITS)?;
                let least_bits = (&left).abs().bit_len().saturating_sub(1) * exponent;
                let power = (least_bits <= MOST_BITS).then(|| left.pow(exponent));
                power.filter(|it| it.bit_len() <= MOST_BITS)
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl Condition {
    /// A comparison with something that has no value does not hold.
    pub fn holds(&self, values: &[Value]) -> bool {
        match self {
            Self::Compare(left, comparison, right) => {
                match (left.value(values), right.value(values)) {
                    (Some(left), Some(right)) => comparison.allows(left.cmp(&right)),
                    _ => false,
                }
            }
            Self::IsWord(item, word) => values[*item].text() == Some(word),
            Self::SameText(left, right) => values[*left] == values[*right],
            Self::Not(inner) => !inner.holds(values),
            Self::All(parts) => parts.iter().all(|it| it.holds(values)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(values)),
        }
    }

    pub fn items(&self) -> Vec<ItemId> {
        match self {
            Self::Compare(left, _, right) => [left.items(), right.items()].concat(),
            Self::IsWord(item, _) => vec![*item],
            Self::SameText(left, right) => vec![*left, *right],
            Self::Not(inner) => inner.items(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::items).collect(),
        }
    }

    /// The conditions that it joins with "and".
    pub fn into_parts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.into_iter().flat_map(Self::into_parts).collect(),
            whole => vec![whole],
        }
    }
}

impl Comparison {
    pub fn allows(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::AtLeast => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }
}
