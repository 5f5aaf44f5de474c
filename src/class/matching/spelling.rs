//! Tells when two spellings are the same name: they are if they share a key.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::base::names::words;

pub const MAX_CHARS: usize = 200;
/// Of a name, with its initial.
const MOST_WORDS: usize = 6;
/// Each lost letter doubles the spellings of a name.
const MAX_LOST_LETTERS: usize = 5;

/// For display: composed letters, single spaces and nothing invisible.
pub fn tidy(name: &str) -> String {
    let visible = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}');
    let name: String = name.nfc().filter(visible).collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The roster's name, with each word that has lost a letter taken from the name that was sent.
pub fn mended(listed: &str, sent: &str) -> String {
    let whole = |word: &str| {
        let fits = |other: &&str| {
            let mut pairs = word.chars().zip(other.chars());
            word.chars().count() == other.chars().count()
                && pairs.all(|(a, b)| a == b || (a == '?' && !b.is_ascii()))
        };
        sent.split([' ', '_', ','])
            .find(fits)
            .unwrap_or(word)
            .to_owned()
    };
    Vec::from_iter(listed.split(' ').map(whole)).join(" ")
}

pub fn keys(name: &str) -> BTreeSet<String> {
    keys_of(words(&name[..name.floor_char_boundary(4 * MAX_CHARS)]))
}

/// A roster's name also answers without the father's initial that Romanian registers add, and with
/// ș or ț for each `?`, which is what Excel writes for them in a Windows-1250 file.
pub fn roster_keys(name: &str) -> BTreeSet<String> {
    let mut spellings = vec![name.to_owned()];
    for _ in name.matches('?').take(MAX_LOST_LETTERS) {
        spellings = (spellings.iter())
            .flat_map(|name| ["s", "t"].map(|letter| name.replacen('?', letter, 1)))
            .collect();
    }
    let mut keys = BTreeSet::new();
    for mut words in spellings.iter().map(|name| words(name)) {
        keys.extend(keys_of(words.clone()));
        words.retain(|word| !matches!(word.as_bytes(), [b'a'..=b'z']));
        if words.len() > 1 {
            keys.extend(keys_of(words));
        }
    }
    keys
}

/// The words in any order, and run together starting from any of them, as in Canvas's `popana`.
fn keys_of(mut words: Vec<String>) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    // Run together in another order, the numbers of `elev 1 12` would also spell `elev 11 2`.
    let numbers = words.iter().filter(|word| word.contains(char::is_numeric));
    if numbers.count() > 1 {
        return BTreeSet::from([words.join(" ")]);
    }
    for _ in 0..words.len() {
        keys.insert(words.concat());
        words.rotate_left(1);
    }
    words.sort();
    keys.extend((!words.is_empty()).then(|| words.join(" ")));
    keys
}

/// The runs of words that may be a name inside a longer text, such as `suma - Vlad Albu` or `PopAna9A`.
pub fn names_within(text: &str) -> Vec<String> {
    let text = &text[..text.floor_char_boundary(4 * MAX_CHARS)];
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in text.chars() {
        if letter.is_numeric() != before.is_numeric()
            || (letter.is_uppercase() && before.is_lowercase())
        {
            spaced.push(' ');
        }
        spaced.push(letter);
        before = letter;
    }
    let words = words(&spaced);
    let runs = (1..=MOST_WORDS).flat_map(|length| words.windows(length));
    runs.map(|run| run.join(" ")).collect()
}

/// From 0 to 1: how likely `typed` is to be a slip for `listed`.
pub fn likeness(typed: &str, listed: &str) -> f64 {
    let (typed, listed) = (
        words(&typed[..typed.floor_char_boundary(MAX_CHARS)]),
        words(listed),
    );
    let best = |word: &String| {
        let each = typed
            .iter()
            .map(|it| strsim::normalized_damerau_levenshtein(it, word));
        each.fold(0.0, f64::max)
    };
    let by_words = listed.iter().map(best).sum::<f64>() / listed.len().max(1) as f64;
    by_words.max(strsim::normalized_damerau_levenshtein(
        &typed.concat(),
        &listed.concat(),
    ))
}
