//! Reads a bound or a count.

use dashu_int::IBig;

use super::cursor::{Cursor, Mistake};
use super::separators::{self, Grouped};
use crate::model::text;
use crate::problem::closest;
use crate::problem::inputs::expression::{Expression, Operator};
use crate::problem::inputs::shape::{ItemId, Kind, Shape};
use crate::problem::inputs::values::power_of_ten;

const MINUS: &[&str] = &["-", "−", "–"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// Those of C that are the same on every usual machine.
const TYPE_LIMITS: [(&str, i128); 6] = [
    ("INT_MIN", i32::MIN as i128),
    ("INT_MAX", i32::MAX as i128),
    ("UINT_MAX", u32::MAX as i128),
    ("LLONG_MIN", i64::MIN as i128),
    ("LLONG_MAX", i64::MAX as i128),
    ("ULLONG_MAX", u64::MAX as i128),
];
const MOST_PLACES: usize = 30;
/// It bounds the stack that reading takes.
pub const MOST_BRACKETS: usize = 30;

/// A number of the last of so many decimal places.
#[derive(Clone)]
pub struct Scaled {
    pub units: Expression,
    pub places: usize,
}

impl Scaled {
    fn whole(units: Expression) -> Self {
        Self { units, places: 0 }
    }

    /// `places` is no less than its own.
    pub fn in_places(self, places: usize) -> Expression {
        match places - self.places {
            0 => self.units,
            more => self
                .units
                .with(Operator::Multiply, Expression::Number(power_of_ten(more))),
        }
    }

    fn with(self, operator: Operator, right: Self, at: Cursor) -> Result<Self, Mistake> {
        let common = self.places.max(right.places);
        let (left, right, places) = match operator {
            Operator::Multiply => (self.units, right.units, self.places + right.places),
            Operator::Divide => (self.in_places(common + right.places), right.units, common),
            Operator::Power if common > 0 => {
                return Err(at.mistake(text!(
                    "`^` takes only whole numbers, as in `10^6`",
                    "`^` se folosește doar cu numere întregi, ca în `10^6`"
                )));
            }
            _ => (self.in_places(common), right.in_places(common), common),
        };
        let units = left.with(operator, right);
        let has_no_value = units.items().is_empty() && units.value(&[]).is_none();
        if has_no_value || places > MOST_PLACES {
            return Err(at.mistake(text!(
                "this cannot be worked out: it divides by 0, has a negative power, or has over 100,000 digits or {MOST_PLACES} decimals",
                "aceasta nu se poate calcula: împarte la 0, are exponent negativ ori are peste 100.000 de cifre sau {MOST_PLACES} de zecimale"
            )));
        }
        Ok(Self { units, places })
    }
}

/// The items that have been described so far.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub shape: &'a Shape,
    /// The line whose bound or count is read. A condition has none, and may name any item.
    pub line: Option<usize>,
}

impl Names<'_> {
    pub fn find(&self, name: &str) -> Option<ItemId> {
        self.shape.items.iter().position(|it| it.name == name)
    }

    /// `at` is where the name starts.
    fn item(&self, name: &str, at: Cursor) -> Result<ItemId, Mistake> {
        let Some(id) = self.find(name) else {
            let known = self.shape.items.iter().map(|it| it.name.as_str());
            let is_limit = ["_MAX", "_MIN"]
                .iter()
                .any(|it| name.to_uppercase().ends_with(it));
            let remedy = match closest(name, known) {
                Some(meant) => text!("did you mean `{meant}`?", "ați vrut să scrieți `{meant}`?"),
                None if is_limit => text!(
                    "write the number, or one of: {limits}",
                    "scrieți numărul sau una dintre: {limits}",
                    limits = TYPE_LIMITS.map(|(limit, _)| limit).join(", ")
                ),
                None => text!(
                    "describe it first, as in `{name} 1..100`",
                    "descrieți-l întâi, ca în `{name} 1..100`"
                ),
            };
            let fact = text!(
                "nothing before this is called `{name}`",
                "nimic dinainte nu se numește `{name}`"
            );
            return Err(at.mistake(fact.then("; ", remedy)));
        };
        match self.line {
            Some(line) if !has_one_value(self.shape, id, line) => Err(many_values(name, at)),
            _ => Ok(id),
        }
    }

    pub fn whole(&self, cursor: &mut Cursor) -> Result<Expression, Mistake> {
        let at = *cursor;
        let Scaled { units, places } = self.sum(cursor)?;
        if places == 0 {
            return Ok(units);
        } else if let Some(number) = Grouped::find(at, *cursor) {
            return Err(number.as_whole());
        }
        Err(at.mistake(text!(
            "a count is a whole number, such as `n` or `10`",
            "aici trebuie un număr întreg, precum `n` sau `10`"
        )))
    }

    /// A bound, or one side of a comparison.
    pub fn side(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let start = *cursor;
        let side = self.sum(cursor)?;
        separators::refuse_comma(start, *cursor)?;
        Ok(side)
    }

    pub fn sum(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let mut sum = self.product(cursor)?;
        loop {
            let at = *cursor;
            let operator = if cursor.sign(&["+"]) {
                Operator::Add
            } else if cursor.sign(MINUS) {
                Operator::Subtract
            } else {
                return Ok(sum);
            };
            sum = sum.with(operator, self.product(cursor)?, at)?;
        }
    }

    fn product(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let mut product = self.signed(cursor)?;
        loop {
            let at = *cursor;
            let operator = if cursor.sign(&["*", "×", "·", "⋅"]) {
                Operator::Multiply
            } else if cursor.sign(&["/"]) {
                Operator::Divide
            } else if cursor.sign(&["%"]) {
                Operator::Remainder
            } else {
                return Ok(product);
            };
            product = product.with(operator, self.signed(cursor)?, at)?;
        }
    }

    fn signed(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let start = *cursor;
        let is_negative = cursor.sign(MINUS);
        let mut value = self.operand(cursor)?;
        let at = *cursor;
        if cursor.sign(&["^", "**"]) {
            value = value.with(Operator::Power, self.signed(cursor)?, at)?;
        } else if let Some(exponent) = superscript(cursor) {
            value = value.with(Operator::Power, exponent, at)?;
        }
        if is_negative {
            return Scaled::whole(Expression::number(0)).with(Operator::Subtract, value, start);
        }
        Ok(value)
    }

    fn operand(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let at = *cursor;
        if cursor.sign(&["("]) {
            let inner = self.sum(cursor)?;
            cursor.close(")")?;
            return Ok(inner);
        }
        let Some(name) = cursor.name() else {
            return literal(cursor);
        };
        if cursor.sign(&["("]) {
            let value = self.function(name, at, cursor)?;
            cursor.close(")")?;
            return Ok(value);
        }
        let limit = TYPE_LIMITS.iter().find(|(limit, _)| *limit == name);
        if let (None, Some((_, limit))) = (self.find(name), limit) {
            return Ok(Scaled::whole(Expression::number(*limit)));
        }
        let item = self.item(name, at)?;
        if cursor.rest().starts_with('[') && !self.shape.is_single(item) {
            return Err(indexed(name, *cursor));
        }
        match self.shape.items[item].kind {
            Kind::Number { places, .. } => Ok(Scaled {
                units: Expression::Item(item),
                places,
            }),
            _ => Err(at.mistake(text!(
                "`{name}` is not a number; its length is `len({name})`",
                "`{name}` nu este un număr; lungimea lui este `len({name})`"
            ))),
        }
    }

    fn function(&self, name: &str, at: Cursor, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let operator = match name.to_lowercase().as_str() {
            "len" => return self.length(cursor),
            "abs" => {
                let Scaled { units, places } = self.sum(cursor)?;
                let units = Expression::Absolute(units.into());
                return Ok(Scaled { units, places });
            }
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => {
                return Err(at.mistake(text!(
                    "the functions are `min(a, b)`, `max(a, b)`, `abs(a)` and `len(s)`; a product is written `a*(b+1)`",
                    "funcțiile sunt `min(a, b)`, `max(a, b)`, `abs(a)` și `len(s)`; un produs se scrie `a*(b+1)`"
                )));
            }
        };
        let mut value = self.sum(cursor)?;
        cursor.close(",")?;
        loop {
            value = value.with(operator, self.sum(cursor)?, at)?;
            if !cursor.sign(&[","]) {
                return Ok(value);
            }
        }
    }

    fn length(&self, cursor: &mut Cursor) -> Result<Scaled, Mistake> {
        let at = *cursor;
        let item = cursor.name().map(|name| self.item(name, at)).transpose()?;
        match item.filter(|it| matches!(self.shape.items[*it].kind, Kind::Word(_) | Kind::Text(_)))
        {
            Some(item) => Ok(Scaled::whole(Expression::Item(item))),
            None => Err(at.mistake(text!(
                "`len` takes the name of a word or a text, as in `len(s)`",
                "`len` primește numele unui cuvânt sau al unui text, ca în `len(s)`"
            ))),
        }
    }
}

/// Whether, for an item of `line`, there is no doubt which of `item`'s values is meant.
pub fn has_one_value(shape: &Shape, item: ItemId, line: usize) -> bool {
    let named = &shape.items[item];
    (named.line == line && named.count.is_none()) || shape.is_single(item)
}

pub fn many_values(name: &str, at: Cursor) -> Mistake {
    at.mistake(text!(
        "`{name}` has many values, so nothing after it can depend on it; use a single number, as in `k 1..n`",
        "`{name}` are mai multe valori, deci nimic de după el nu poate depinde de el; folosiți un singur număr, ca în `k 1..n`"
    ))
}

pub fn indexed(name: &str, at: Cursor) -> Mistake {
    at.mistake(text!(
        "a condition is about all of `{name}`, so it takes no `[…]`; describe a value that differs as an item of its own, as in `first 1..9, {name}[n-1] 0..9`",
        "o condiție se referă la tot `{name}`, deci nu primește `[…]`; descrieți separat valoarea care diferă, ca în `primul 1..9, {name}[n-1] 0..9`"
    ))
}

/// The exponent of `10⁹`.
fn superscript(cursor: &mut Cursor) -> Option<Scaled> {
    let raised = cursor.take_while(|it| SUPERSCRIPTS.contains(it));
    let digit = |raised| SUPERSCRIPTS.chars().position(|it| it == raised);
    let digits = raised.chars().filter_map(digit).map(IBig::from);
    let exponent = digits.reduce(|number, digit| number * 10 + digit)?;
    Some(Scaled::whole(Expression::Number(exponent)))
}

/// Such as `12`, `1_000_000`, `0.50` or `1e9`.
fn literal(cursor: &mut Cursor) -> Result<Scaled, Mistake> {
    let (at, text) = (*cursor, cursor.rest());
    separators::refuse_several_points(at)?;
    let digits_after = |start: usize, mark: &[char]| {
        let rest = text[start..].strip_prefix(mark)?;
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        (length > 0).then(|| &rest[..length])
    };
    let mut end = text
        .bytes()
        .take_while(|it| it.is_ascii_digit() || *it == b'_')
        .count();
    let whole = text[..end].replace('_', "");
    let fraction = digits_after(end, &['.']);
    end += fraction.map_or(0, |it| it.len() + 1);
    let exponent = digits_after(end, &['e', 'E']);
    end += exponent.map_or(0, |it| it.len() + 1);
    cursor.advance(end);

    let fraction = fraction.unwrap_or_default();
    let units = format!("{whole}{fraction}").parse::<IBig>().ok();
    let Some(units) = units.filter(|_| !whole.is_empty() && fraction.len() <= MOST_PLACES) else {
        return Err(at.mistake(text!(
            "a number is needed here, such as `100`, `-0.50`, `2*10^9` or an earlier name",
            "aici trebuie un număr, precum `100`, `-0.50`, `2*10^9` sau un nume dinainte"
        )));
    };
    let mut value = Scaled {
        units: Expression::Number(units),
        places: fraction.len(),
    };
    if let Some(exponent) = exponent.and_then(|it| it.parse::<IBig>().ok()) {
        // `2.5e6` is a whole number.
        let cancelled = usize::try_from(&exponent)
            .unwrap_or(usize::MAX)
            .min(value.places);
        value.places -= cancelled;
        let [ten, exponent] =
            [IBig::from(10), exponent - cancelled].map(|it| Scaled::whole(Expression::Number(it)));
        value = value.with(
            Operator::Multiply,
            ten.with(Operator::Power, exponent, at)?,
            at,
        )?;
    }
    if text[end..].starts_with(char::is_alphabetic) {
        return Err(cursor.mistake(text!(
            "a product needs a `*`, as in `2*n`",
            "un produs are nevoie de `*`, ca în `2*n`"
        )));
    }
    Ok(value)
}
