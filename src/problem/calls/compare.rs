//! Compares what a function gave with the answer, as values.

use super::Value;
use crate::model::{Ruling, Text, text};
use crate::problem::compare::TokenRules;

/// Two right ways to work out a decimal rarely give the same last digits.
const RELATIVE_TOLERANCE: f64 = 1e-6;
const ABSOLUTE_TOLERANCE: f64 = 1e-9;
/// A whole number may differ from the answer only as far as the solution's own rounding goes.
const ROUNDING: f64 = 1e-13;
/// Past this, a decimal is whole only because it has no room for a fraction.
const LARGEST_COUNT: f64 = 1e15;
/// How many characters of a call or a value a sentence holds.
const LONGEST_QUOTED: usize = 70;

/// The three are the texts of a call and of two values.
pub fn rule(rules: TokenRules, call: &str, answer: &str, given: &str) -> Ruling {
    if same_value(rules, answer, given) {
        return Ruling::Right;
    }
    let (short_call, short_answer, short_given) = (clipped(call), clipped(answer), clipped(given));
    let message = text!(
        "`{short_call}` gave `{short_given}`, not `{short_answer}`",
        "`{short_call}` a dat `{short_given}`, nu `{short_answer}`"
    );
    let is_clipped = short_answer != answer.trim() || short_given != given.trim();
    Ruling::Wrong(match first_difference(rules, answer, given) {
        Some(difference) if is_clipped => message.then("; ", difference),
        _ => message,
    })
}

/// What is no literal, such as an object of a class, has to be written as the answer is.
pub fn same_value(rules: TokenRules, answer: &str, given: &str) -> bool {
    match (Value::parse(answer), Value::parse(given)) {
        (Some(answer), Some(given)) => equal(rules, &answer, &given),
        // A teacher may leave out the quotes of a word.
        (None, Some(Value::Text(given))) => equal_texts(rules, answer.trim(), &given),
        _ => answer.trim() == given.trim(),
    }
}

fn equal(rules: TokenRules, answer: &Value, given: &Value) -> bool {
    let all_equal = |answers: &[&Value], given: &[&Value]| {
        let mut pairs = answers.iter().zip(given);
        answers.len() == given.len() && pairs.all(|(answer, given)| equal(rules, answer, given))
    };
    match (answer, given) {
        (Value::None, Value::None) => true,
        (Value::Text(answer), Value::Text(given)) => equal_texts(rules, answer, given),
        (Value::List(answers), Value::List(given))
        | (Value::Tuple(answers), Value::Tuple(given)) => {
            all_equal(&Vec::from_iter(answers), &Vec::from_iter(given))
        }
        (Value::Set(answers), Value::Set(given)) => all_equal(&in_order(answers), &in_order(given)),
        (Value::Dictionary(answers), Value::Dictionary(given)) => {
            all_equal(&by_keys(answers), &by_keys(given))
        }
        _ => equal_numbers(rules, answer, given),
    }
}

fn equal_texts(rules: TokenRules, answer: &str, given: &str) -> bool {
    answer == given || (rules.ignore_case && answer.to_lowercase() == given.to_lowercase())
}

/// `True` is 1, as in Python and C. A whole answer has to be met exactly, unless the problem has a tolerance.
fn equal_numbers(mut rules: TokenRules, answer: &Value, given: &Value) -> bool {
    let (Some(expected), Some(got)) = (real(answer), real(given)) else {
        return false;
    };
    if !rules.has_tolerance() {
        if !matches!(answer, Value::Real(_)) {
            return digits(answer) == digits(given);
        }
        let are_both_whole = expected.fract() == 0.0 && got.fract() == 0.0;
        let is_counted =
            !matches!(given, Value::Real(_)) || (are_both_whole && expected.abs() < LARGEST_COUNT);
        rules.absolute_tolerance = Some(ABSOLUTE_TOLERANCE);
        rules.relative_tolerance = Some(if is_counted {
            ROUNDING
        } else {
            RELATIVE_TOLERANCE
        });
    }
    if expected.is_finite() && got.is_finite() {
        rules.tolerates(expected, got)
    } else {
        answer.to_string() == given.to_string()
    }
}

fn real(value: &Value) -> Option<f64> {
    match value {
        Value::Real(number) => Some(*number),
        _ => digits(value)?.parse().ok(),
    }
}

/// Those of a number that is whole.
fn digits(value: &Value) -> Option<String> {
    match value {
        Value::Boolean(truth) => Some(u8::from(*truth).to_string()),
        Value::Whole(digits) => Some(digits.clone()),
        // Adding zero takes the sign off a negative zero.
        Value::Real(number) if number.fract() == 0.0 => Some(format!("{:.0}", number + 0.0)),
        _ => None,
    }
}

/// Equal values have equal keys, whichever way a whole number is written.
fn order_key(value: &Value) -> String {
    match value {
        Value::Tuple(items) => format!(
            "({})",
            Vec::from_iter(items.iter().map(order_key)).join(",")
        ),
        _ => digits(value).unwrap_or_else(|| value.to_string()),
    }
}

fn in_order(items: &[Value]) -> Vec<&Value> {
    let mut sorted = Vec::from_iter(items);
    sorted.sort_by_cached_key(|item| order_key(item));
    sorted
}

/// Each key, and then its value.
fn by_keys(entries: &[(Value, Value)]) -> Vec<&Value> {
    let mut sorted = Vec::from_iter(entries);
    sorted.sort_by_cached_key(|(key, _)| order_key(key));
    let pairs = sorted.into_iter().map(|(key, value)| [key, value]);
    pairs.flatten().collect()
}

/// For two lists or strings that are too long to show.
fn first_difference(rules: TokenRules, answer: &str, given: &str) -> Option<Text> {
    let items = |text: &str| match Value::parse(text)? {
        Value::List(items) | Value::Tuple(items) => Some(items),
        Value::Text(text) => Some(text.chars().map(|it| Value::Text(it.into())).collect()),
        _ => None,
    };
    let (answers, given) = (items(answer)?, items(given)?);
    let mut pairs = answers.iter().zip(&given).enumerate();
    if let Some((index, (answer, given))) = pairs.find(|(_, (a, b))| !equal(rules, a, b)) {
        let (answer, given) = (clipped(&answer.to_string()), clipped(&given.to_string()));
        return Some(text!(
            "at index {index} it has `{given}`, not `{answer}`",
            "la indicele {index} are `{given}`, nu `{answer}`"
        ));
    }
    let (expected, got) = (answers.len(), given.len());
    (expected != got).then(|| {
        text!(
            "its length is {got}, not {expected}",
            "lungimea este {got}, nu {expected}"
        )
    })
}

/// On one line, and short enough for a sentence.
pub fn clipped(text: &str) -> String {
    let mut letters = text
        .trim()
        .chars()
        .map(|it| if it == '\n' { ' ' } else { it });
    let mut short = String::from_iter(letters.by_ref().take(LONGEST_QUOTED));
    if letters.next().is_some() {
        short.push('…');
    }
    short
}
