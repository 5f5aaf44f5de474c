//! Says what one place of the inputs holds: whole numbers, decimals, a choice, words or text.

use std::collections::BTreeSet;

const MOST_CHOICES: usize = 8;
/// Bounds up to this are powers of ten. Larger ones may also start with 2 or 5.
const SMALL: u128 = 1000;
/// Rounding never passes these, so that a solution's `int` or `long long` still holds every value.
const TYPE_LIMITS: [u128; 2] = [i32::MAX as u128, i64::MAX as u128];
/// A number of more digits than this is bounded by their count alone.
const MOST_DIGITS: usize = 36;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bounds {
    Rounded,
    Tight,
}

pub enum Values {
    Numbers(Numbers),
    Choice(Vec<String>),
    Words(Characters),
}

#[derive(Default)]
pub struct Numbers {
    /// `None` if none is below zero.
    most_negative: Option<Magnitude>,
    most_positive: Magnitude,
    has_below_one: bool,
    /// The most digits after a decimal point.
    pub places: usize,
}

/// A number without its sign, rounded up to a whole one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Magnitude {
    Exactly(u128),
    OfDigits(usize),
}

pub struct Characters {
    longest: usize,
    seen: BTreeSet<char>,
}

/// A number as programs write it. `007` and `+5` are words.
struct Number<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: &'a str,
}

pub fn is_number(word: &str) -> bool {
    Number::read(word).is_some()
}

impl<'a> Number<'a> {
    fn read(word: &'a str) -> Option<Self> {
        let are_digits = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let (whole, fraction) = match unsigned.split_once('.') {
            Some((whole, fraction)) if are_digits(fraction) => (whole, fraction),
            _ => (unsigned, ""),
        };
        let is_padded = whole.len() > 1 && whole.starts_with('0');
        (are_digits(whole) && !is_padded).then_some(Self {
            is_negative: unsigned.len() < word.len(),
            whole,
            fraction,
        })
    }

    fn magnitude(&self) -> Magnitude {
        let has_fraction = self.fraction.bytes().any(|digit| digit != b'0');
        match self.whole.parse::<u128>() {
            Ok(whole) if self.whole.len() <= MOST_DIGITS => {
                Magnitude::Exactly(whole + u128::from(has_fraction))
            }
            _ => Magnitude::OfDigits(self.whole.len()),
        }
    }
}

impl Values {
    pub fn of(words: &[&str]) -> Self {
        if let Some(numbers) = Numbers::of(words) {
            return Self::Numbers(numbers);
        }
        match choices(words) {
            Some(choices) => Self::Choice(choices),
            None => Self::Words(Characters::of(words)),
        }
    }

    /// What follows an item's name.
    pub fn describe(&self, bounds: Bounds) -> String {
        match self {
            Self::Numbers(numbers) => {
                format!("{}..{}", numbers.lower(bounds), numbers.upper(bounds))
            }
            Self::Choice(choices) => format!("one of {}", choices.join(" ")),
            Self::Words(characters) => format!("word {}", characters.describe(bounds)),
        }
    }
}

/// Signs are a choice as soon as they are seen. Words are one only if they keep coming back.
fn choices(words: &[&str]) -> Option<Vec<String>> {
    let mut distinct: Vec<&str> = Vec::new();
    for word in words {
        if !distinct.contains(word) {
            distinct.push(word);
        }
        if distinct.len() > MOST_CHOICES || word.contains([',', '"', '#']) {
            return None;
        }
    }
    let is_sign = |word: &&str| word.len() <= 2 && !word.contains(char::is_alphanumeric);
    let keep_coming = distinct.len() > 1 && words.len() >= 2 * distinct.len();
    (keep_coming || distinct.iter().all(is_sign))
        .then(|| distinct.into_iter().map(String::from).collect())
}

impl Numbers {
    fn of(words: &[&str]) -> Option<Self> {
        let mut numbers = Self::default();
        for word in words {
            let number = Number::read(word)?;
            let magnitude = number.magnitude();
            if number.is_negative {
                numbers.most_negative = numbers.most_negative.max(Some(magnitude));
            } else {
                numbers.most_positive = numbers.most_positive.max(magnitude);
            }
            numbers.has_below_one |= number.whole == "0";
            numbers.places = numbers.places.max(number.fraction.len());
        }
        Some(numbers)
    }

    pub fn are_whole_and_not_negative(&self) -> bool {
        self.places == 0 && self.most_negative.is_none()
    }

    pub fn lower(&self, bounds: Bounds) -> String {
        match self.most_negative {
            Some(_) => format!("-{}", self.upper(bounds)),
            None => self.write(u128::from(!self.has_below_one)),
        }
    }

    fn upper(&self, bounds: Bounds) -> String {
        let widest = self
            .most_positive
            .max(self.most_negative.unwrap_or_default());
        match (widest, bounds) {
            (Magnitude::Exactly(most), Bounds::Rounded) => self.write(round_up(most)),
            (Magnitude::Exactly(most), Bounds::Tight) => self.write(most),
            (Magnitude::OfDigits(digits), _) => format!("10^{digits}"),
        }
    }

    fn write(&self, bound: u128) -> String {
        match self.places {
            0 => with_power(bound),
            places => format!("{bound}.{}", "0".repeat(places)),
        }
    }
}

impl Default for Magnitude {
    fn default() -> Self {
        Self::Exactly(0)
    }
}

/// The nearest bound that a statement would give.
fn round_up(most: u128) -> u128 {
    let powers = (1..=MOST_DIGITS as u32).map(|exponent| 10u128.pow(exponent));
    let usual = powers.flat_map(|power| [power, 2 * power, 5 * power]);
    let usual = usual.filter(|&it| it > SMALL || matches!(it, 10 | 100 | SMALL));
    let bounds = usual.chain(TYPE_LIMITS).filter(|&bound| bound >= most);
    bounds.min().unwrap_or(most)
}

/// `200000` is `2*10^5`.
fn with_power(number: u128) -> String {
    let digits = number.to_string();
    let start = digits.trim_end_matches('0');
    let zeros = digits.len() - start.len();
    match start {
        _ if zeros < 4 || start.len() > 1 => digits,
        "1" => format!("10^{zeros}"),
        _ => format!("{start}*10^{zeros}"),
    }
}

impl Characters {
    pub fn of(texts: &[&str]) -> Self {
        let lengths = texts.iter().map(|text| text.chars().count());
        let mut seen = BTreeSet::new();
        seen.extend(texts.iter().flat_map(|text| text.chars()));
        Self {
            longest: lengths.max().unwrap_or(1),
            seen,
        }
    }

    /// The lengths, and then the characters.
    pub fn describe(&self, bounds: Bounds) -> String {
        let longest = self.longest as u128;
        let most = match bounds {
            Bounds::Rounded if longest > 1 => round_up(longest),
            _ => longest,
        };
        format!("1..{} \"{}\"", with_power(most), self.alphabet())
    }

    /// One letter stands for all the letters, but 0 and 1 alone are bits.
    fn alphabet(&self) -> String {
        let mut rest = self.seen.clone();
        let mut alphabet = String::new();
        let are_bits = rest.iter().all(|it| matches!(it, '0' | '1'));
        for range in ['a'..='z', 'A'..='Z', '0'..='9'] {
            if !are_bits && rest.iter().any(|it| range.contains(it)) {
                alphabet.extend([*range.start(), '-', *range.end()]);
                rest.retain(|it| !range.contains(it));
            }
        }
        // Anywhere but at the end, a dash would make a range.
        let dash = rest.take(&'-');
        for character in rest.into_iter().chain(dash) {
            if matches!(character, '"' | '\\') {
                alphabet.push('\\');
            }
            alphabet.push(character);
        }
        alphabet
    }
}
