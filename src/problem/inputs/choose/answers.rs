//! Sorts answers into kinds, such as "yes", "a negative number" or "several numbers".

use std::collections::HashSet;

/// With no more different answers or words than this, each is a kind of its own.
pub const FEW: usize = 12;
/// Only the start of an answer counts, so that it does not matter how much of it the caller reads.
const LOOKED_AT: usize = 1024;
const WORDS_IN_KIND: usize = 3;

/// Its words, with single spaces.
pub fn cleaned(answer: &[u8]) -> String {
    let start = String::from_utf8_lossy(&answer[..answer.len().min(LOOKED_AT)]);
    Vec::from_iter(start.split_ascii_whitespace()).join(" ")
}

pub fn are_few(answers: &[&str]) -> bool {
    HashSet::<&&str>::from_iter(answers).len() <= FEW
}

pub fn kinds(answers: &[&str]) -> Vec<String> {
    if are_few(answers) {
        return answers.iter().map(|it| (*it).to_owned()).collect();
    }
    let words = answers
        .iter()
        .flat_map(|it| it.split(' ').take(WORDS_IN_KIND));
    let has_few_words = are_few(&Vec::from_iter(
        words.filter(|it| kind_of_number(it).is_none()),
    ));
    let kind = |answer: &&str| {
        // Of a long list, only its being one counts.
        let shown = if answer.split(' ').count() > WORDS_IN_KIND {
            1
        } else {
            WORDS_IN_KIND
        };
        let kinds = answer
            .split(' ')
            .take(shown)
            .map(|word| match kind_of_number(word) {
                Some(kind) => kind,
                None if has_few_words || word.is_empty() => word,
                None => "word",
            });
        format!("{shown} {}", Vec::from_iter(kinds).join(" "))
    };
    answers.iter().map(kind).collect()
}

fn kind_of_number(word: &str) -> Option<&'static str> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_number = !whole.is_empty()
        && whole
            .bytes()
            .chain(fraction.bytes())
            .all(|it| it.is_ascii_digit());
    let is_whole = fraction.bytes().all(|it| it == b'0');
    is_number.then(|| match (word.starts_with('-'), whole.parse::<i32>()) {
        (_, Ok(0)) if is_whole => "0",
        (true, Ok(1)) if is_whole => "-1",
        (false, Ok(1)) if is_whole => "1",
        (_, Err(_)) => "past 31 bits",
        (true, _) => "negative",
        (false, _) if is_whole => "positive",
        (false, _) => "fraction",
    })
}
