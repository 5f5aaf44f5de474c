//! Reads the words that follow `one of`.

use super::conditions::word;
use super::cursor::{Cursor, Mistake};
use crate::model::text;

pub fn read(cursor: &mut Cursor) -> Result<Vec<String>, Mistake> {
    let mut words = Vec::new();
    loop {
        let at = *cursor;
        let word = word(cursor, ",")?;
        if word.is_empty() || word.contains(|it: char| it.is_whitespace() || it.is_control()) {
            return Err(not_single_words(at));
        }
        if !words.contains(&word) {
            words.push(word);
        }
        if is_comma_between_words(*cursor) {
            return Err(not_single_words(*cursor));
        } else if cursor.is_at_end_of_item() && !is_hash_a_word(cursor.rest()) {
            return Ok(words);
        }
    }
}

fn not_single_words(at: Cursor) -> Mistake {
    at.mistake(text!(
        "single words follow `one of`, with spaces and no commas between them, as in `op one of + - *`",
        "după `one of` urmează cuvinte, cu spații și fără virgule între ele, ca în `op one of + - *`"
    ))
}

/// What follows it is no item, which has a name and then more.
fn is_comma_between_words(mut cursor: Cursor) -> bool {
    cursor.sign(&[","]) && (cursor.name().is_none() || cursor.is_at_end_of_item())
}

/// It is a wall in `one of . # S`. Followed by a longer word, it starts a comment.
fn is_hash_a_word(rest: &str) -> bool {
    let Some(after) = rest.strip_prefix('#') else {
        return false;
    };
    let own_part = after.split([',', '#']).next().unwrap_or_default();
    (own_part.split_whitespace()).all(|word| word.chars().count() == 1)
}
