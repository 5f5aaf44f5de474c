//! Tells when two spellings are the same name: they are if they share a key.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::base::names::words;

pub const MAX_CHARS: usize = 200;
/// Each lost letter doubles the spellings of a name.
const MAX_LOST_LETTERS: usize = 5;

/// For display: composed letters, single spaces and nothing invisible.
pub fn tidy(name: &str) -> String {
    let visible = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}');
    let name: String = name.nfc().filter(visible).collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Moodle's name for a student under blind marking.
pub fn is_blind(name: &str) -> bool {
    name.rsplit_once(' ').is_some_and(|(word, id)| {
        is_digits(id) && crate::base::names::fold(word).starts_with("particip")
    })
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

/// An id as the platform wrote it, before a spreadsheet took it for a number.
pub fn id(cell: &str) -> Option<String> {
    let id = match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if is_digits(whole) => whole,
        _ => cell.trim_start_matches('\''),
    };
    (!matches!(id, "" | "-")).then(|| id.into())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
