//! Tells whether two words spell the same number. It goes by the digits, so nothing is rounded.

/// `digits` times ten to the power of `exponent`. No zero stands at either end of the digits.
#[derive(PartialEq, Default)]
struct Number {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

pub fn are_equal(a: &[u8], b: &[u8]) -> bool {
    match (parse(a), parse(b)) {
        (Some(a), Some(b)) => a == b,
        _ => false,
    }
}

/// A word such as `007` is a code or a row of digits, in which the zeros count, and so no number.
fn parse(word: &[u8]) -> Option<Number> {
    let word = str::from_utf8(word).ok()?;
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) || (whole.len() > 1 && whole.starts_with('0')) {
        return None;
    }
    let all = format!("{whole}{fraction}");
    let digits = all.trim_matches('0');
    if digits.is_empty() {
        return Some(Number::default());
    }
    let zeros_at_end = all.len() - all.trim_end_matches('0').len();
    Some(Number {
        is_negative: word.starts_with('-'),
        digits: digits.into(),
        exponent: i64::from(exponent) - fraction.len() as i64 + zeros_at_end as i64,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_spelling_may_differ() {
        let equal = |a: &str, b: &str| are_equal(a.as_bytes(), b.as_bytes());
        for (a, b) in [
            ("5", "5.0"),
            ("2.50", "2.500000"),
            ("1000000", "1e+06"),
            ("0.00", "-0.0"),
            ("-0.00015", "-1.5E-4"),
        ] {
            assert!(equal(a, b), "{a} {b}");
        }
        for (a, b) in [
            ("1000000000000000000", "1000000000000000001"),
            ("0.3", "0.30000000000000004"),
            ("5", "-5"),
            ("5", "50"),
            ("11", "0011"),
            ("5", "5."),
            ("inf", "INF"),
        ] {
            assert!(!equal(a, b), "{a} {b}");
        }
    }
}
