//! Guesses the condition that a description lacks, from an input on which the solution fails.

use dashu_int::IBig;

use super::read;
use super::shape::{Item, Kind, Shape};
use super::values::{Input, Value, spelt};

/// One that `bytes` does not meet.
pub fn condition(shape: &Shape, bytes: &[u8]) -> Option<String> {
    let input = read::input(shape, bytes).ok()?;
    let ids = (0..shape.items.len()).filter(|id| shape.is_single(*id));
    let singles = ids.filter_map(|id| Some((&shape.items[id], input.values(shape, id).next()?)));
    let (choices, others): (Vec<_>, Vec<_>) =
        singles.partition(|(item, _)| matches!(item.kind, Kind::Choice(_)));
    let suspect = zero(shape, &input).or_else(|| equal_pair(&others));
    let mut parts = Vec::from_iter(choices.iter().map(|(item, value)| differs(item, value)));
    parts.extend(suspect.or_else(|| others.first().map(|(item, value)| differs(item, value))));
    (!parts.is_empty()).then(|| parts.join(" or "))
}

/// The last, since a divisor follows what it divides.
fn zero(shape: &Shape, input: &Input) -> Option<String> {
    let zero = Value::Number(IBig::ZERO);
    let id = (0..shape.items.len()).rfind(|id| input.values(shape, *id).any(|it| *it == zero))?;
    Some(format!("{} != 0", shape.items[id].name))
}

fn equal_pair(singles: &[(&Item, &Value)]) -> Option<String> {
    let [(first, first_value), (second, second_value)] = singles else {
        return None;
    };
    (first_value == second_value).then(|| format!("{} != {}", first.name, second.name))
}

fn differs(item: &Item, value: &Value) -> String {
    let name = &item.name;
    match value {
        Value::Number(number) => format!("{name} != {}", spelt(number, item.kind.places())),
        Value::Text(text) => format!("{name} != {text:?}"),
    }
}
