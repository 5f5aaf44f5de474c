//! Reads what follows `where`.

use super::arithmetic::{Names, indexed};
use super::cursor::{Cursor, Mistake, unescaped};
use super::separators::Grouped;
use crate::model::text;
use crate::problem::inputs::expression::{Comparison, Condition};
use crate::problem::inputs::shape::{ItemId, Kind};

/// A longer spelling comes before any that it starts with.
const COMPARISONS: [(&[&str], Comparison); 6] = [
    (&["!=", "<>", "≠"], Comparison::Unequal),
    (&["<=", "≤"], Comparison::AtMost),
    (&[">=", "≥"], Comparison::AtLeast),
    (&["==", "="], Comparison::Equal),
    (&["<"], Comparison::Less),
    (&[">"], Comparison::Greater),
];

/// Commas join conditions as "and" does, and bind more loosely than "or".
pub fn list(names: Names, cursor: &mut Cursor) -> Result<Condition, Mistake> {
    let mut parts = vec![any(names, cursor)?];
    while cursor.sign(&[","]) {
        parts.push(any(names, cursor)?);
    }
    Ok(Condition::All(parts))
}

fn any(names: Names, cursor: &mut Cursor) -> Result<Condition, Mistake> {
    let mut parts = vec![all(names, cursor)?];
    while cursor.keyword("or") || cursor.sign(&["||"]) {
        parts.push(all(names, cursor)?);
    }
    Ok(match parts.len() {
        1 => Condition::All(parts),
        _ => Condition::Any(parts),
    })
}

fn all(names: Names, cursor: &mut Cursor) -> Result<Condition, Mistake> {
    let mut parts = vec![one(names, cursor)?];
    while cursor.keyword("and") || cursor.sign(&["&&"]) {
        parts.push(one(names, cursor)?);
    }
    Ok(Condition::All(parts))
}

fn one(names: Names, cursor: &mut Cursor) -> Result<Condition, Mistake> {
    if cursor.keyword("not") {
        return Ok(Condition::Not(one(names, cursor)?.into()));
    }
    if opens_a_condition(cursor.rest()) && cursor.sign(&["("]) {
        let inner = any(names, cursor)?;
        cursor.close(")")?;
        return Ok(inner);
    }
    let mut after = *cursor;
    if let Some(item) = text_item(names, &mut after) {
        *cursor = after;
        return on_text(names, item, cursor);
    }
    let start = *cursor;
    let (mut left, mut parts) = (names.side(cursor)?, Vec::new());
    while let Some(comparison) = comparison(cursor) {
        let right = names.side(cursor)?;
        let places = left.places.max(right.places);
        parts.push(Condition::Compare(
            left.in_places(places),
            comparison,
            right.clone().in_places(places),
        ));
        left = right;
    }
    if parts.is_empty() {
        return Err(cursor.mistake(text!(
            "a condition compares two things, as in `n <= 1000` or `a != b`",
            "o condiție compară două lucruri, ca în `n <= 1000` sau `a != b`"
        )));
    }
    let condition = Condition::All(parts);
    let is_whole = |item: &ItemId| names.shape.items[*item].kind.places() == 0;
    match Grouped::find(start, *cursor) {
        Some(number) if condition.items().iter().all(is_whole) => Err(number.in_condition()),
        _ => Ok(condition),
    }
}

fn comparison(cursor: &mut Cursor) -> Option<Comparison> {
    let found = COMPARISONS
        .iter()
        .find(|(spellings, _)| cursor.sign(spellings));
    found.map(|(_, comparison)| *comparison)
}

/// Tells `(a < b or c < d)` from `(a + b) < c`.
fn opens_a_condition(text: &str) -> bool {
    let mut depth = 0;
    for character in text.chars() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return false;
        } else if "<>=≤≥≠".contains(character) {
            return true;
        }
    }
    false
}

fn text_item(names: Names, cursor: &mut Cursor) -> Option<ItemId> {
    let item = names.find(cursor.name()?)?;
    let is_number = matches!(names.shape.items[item].kind, Kind::Number { .. });
    (!is_number && !cursor.rest().starts_with('(')).then_some(item)
}

fn on_text(names: Names, item: ItemId, cursor: &mut Cursor) -> Result<Condition, Mistake> {
    let (name, at) = (&names.shape.items[item].name, *cursor);
    if cursor.rest().starts_with('[') {
        return Err(indexed(name, at));
    }
    let Some(comparison @ (Comparison::Equal | Comparison::Unequal)) = comparison(cursor) else {
        return Err(at.mistake(text!(
            "`{name}` is not a number; write `{name} != \"word\"`, or `len({name}) <= 10` for its length",
            "`{name}` nu este un număr; scrieți `{name} != \"cuvânt\"` sau, pentru lungime, `len({name}) <= 10`"
        )));
    };
    let mut after = *cursor;
    let same = match text_item(names, &mut after) {
        Some(other) => {
            *cursor = after;
            Condition::SameText(item, other)
        }
        None => Condition::IsWord(item, compared_word(names, item, cursor)?),
    };
    Ok(match comparison {
        Comparison::Equal => same,
        _ => Condition::Not(same.into()),
    })
}

fn compared_word(names: Names, item: ItemId, cursor: &mut Cursor) -> Result<String, Mistake> {
    let at = *cursor;
    let word = word(cursor, ",)")?;
    match &names.shape.items[item].kind {
        Kind::Choice(words) if !words.contains(&word) => {
            let words = words.join(" ");
            Err(at.mistake(text!(
                "write one of these here: {words}",
                "scrieți aici una dintre: {words}"
            )))
        }
        _ => Ok(word),
    }
}

/// In quotation marks, or else up to a space or one of `ends`.
pub fn word(cursor: &mut Cursor, ends: &str) -> Result<String, Mistake> {
    Ok(match cursor.quoted()? {
        Some(quoted) => unescaped(quoted).iter().map(|(it, _)| it).collect(),
        None => cursor
            .take_while(|it| !it.is_whitespace() && !ends.contains(it))
            .into(),
    })
}
