//! Takes code out of a source, and leaves every other token on its line and in its column.

use std::ops::Range;

use super::Token;

/// A source in any encoding, as text in which each character stands where its byte did.
pub fn byte_for_byte(source: &[u8]) -> String {
    let plain = |&byte: &u8| {
        if byte.is_ascii() {
            char::from(byte)
        } else {
            '_'
        }
    };
    source.iter().map(plain).collect()
}

/// The bytes of `text` that a run of its tokens spans.
pub fn span(text: &str, tokens: &[Token]) -> Range<usize> {
    let start = |token: &Token| token.text.as_ptr().addr() - text.as_ptr().addr();
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => start(first)..start(last) + last.text.len(),
        _ => 0..0,
    }
}

pub fn blank(source: &[u8], spans: impl IntoIterator<Item = Range<usize>>) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for at in spans.into_iter().flatten() {
        if bytes[at] != b'\n' {
            bytes[at] = b' ';
        }
    }
    bytes
}

/// Whether `bytes` is `source` with some of it blanked, or none.
pub fn is_left_of(bytes: &[u8], source: &[u8]) -> bool {
    let is_same_or_blank = |(&byte, &original): (&u8, &u8)| byte == original || byte == b' ';
    bytes.len() == source.len() && bytes.iter().zip(source).all(is_same_or_blank)
}
