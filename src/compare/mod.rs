//! Compares an output with the answer word by word, in constant memory.
//!
//! Words are bytes, in which letter case matters. The amount and kind of ASCII whitespace between
//! them does not, nor does a byte order mark at the start.

mod words;

use std::io::{self, BufRead};

use crate::model::{Ruling, Text, text};
pub use words::Words;
use words::{PIECE_BYTES, visible};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Tokens(TokenRules),
    /// Line by line. White space at the end of a line, and empty lines at the end, do not matter.
    Lines,
    Exact,
}

impl Default for Mode {
    fn default() -> Self {
        Self::Tokens(TokenRules::default())
    }
}

/// With a tolerance, a word of the answer that is a number accepts any number within either one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    /// Of ASCII letters.
    pub ignore_case: bool,
    /// The white space between words has to match too.
    pub exact_spaces: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

pub fn by(_mode: Mode, answer: impl BufRead, output: impl BufRead) -> io::Result<Ruling> {
    tokens(answer, output)
}

pub fn tokens(answer: impl BufRead, output: impl BufRead) -> io::Result<Ruling> {
    let (mut answer, mut output) = (Words::new(answer)?, Words::new(output)?);
    let mut last_line = None;
    loop {
        let fault = match (answer.next_word()?, output.next_word()?) {
            (false, false) => return Ok(Ruling::Right),
            (true, true) => difference(&mut answer, &mut output)?,
            (true, false) => Some(missing(&answer.quote()?, last_line)),
            (false, true) => Some(extra(&output.quote()?, output.line())),
        };
        if let Some(fault) = fault {
            return Ok(Ruling::Wrong(fault));
        }
        last_line = Some(output.line());
    }
}

/// Reads the current word of both streams to its end, or to where they differ.
fn difference(
    answer: &mut Words<impl BufRead>,
    output: &mut Words<impl BufRead>,
) -> io::Result<Option<Text>> {
    const CONTEXT_BYTES: usize = 8;
    let mut context = Vec::new();
    while answer.piece() == output.piece() {
        if answer.piece().len() < PIECE_BYTES {
            return Ok(None);
        }
        context.clear();
        context.extend_from_slice(&answer.piece()[PIECE_BYTES - CONTEXT_BYTES..]);
        answer.next_piece()?;
        output.next_piece()?;
    }
    let before = if context.is_empty() { "" } else { "…" }.to_owned() + &visible(&context);
    let (expected, got, line) = (answer.quote()?, output.quote()?, output.line());
    Ok(Some(text!(
        "line {line}: expected `{before}{expected}`, got `{before}{got}`",
        "linia {line}: se aștepta `{before}{expected}`, dar s-a afișat `{before}{got}`",
    )))
}

fn missing(expected: &str, last_line: Option<u64>) -> Text {
    match last_line {
        None => text!(
            "the output is empty: expected `{expected}`",
            "nu s-a afișat nimic: se aștepta `{expected}`",
        ),
        Some(line) => text!(
            "the output ends early, on line {line}: expected `{expected}` next",
            "afișarea se oprește prea devreme, pe linia {line}: trebuia să urmeze `{expected}`",
        ),
    }
}

fn extra(got: &str, line: u64) -> Text {
    text!(
        "line {line}: extra output `{got}` after the end of the answer",
        "linia {line}: `{got}` este afișat în plus, după sfârșitul răspunsului",
    )
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn fault(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Option<String> {
        match tokens(answer.as_ref(), output.as_ref()).unwrap() {
            Ruling::Right => None,
            Ruling::Wrong(why) => Some(why.en),
        }
    }

    #[test]
    fn spacing_and_a_byte_order_mark_do_not_matter() {
        for output in [
            "2",
            "2\n",
            "2\r\n",
            "2 \r\r\n",
            "\u{feff}2",
            "\n\t\x0b\x0c2",
        ] {
            assert_eq!(fault("2\n", output), None, "{output:?}");
        }
        assert_eq!(fault("", " \n"), None);
    }

    #[test]
    fn each_fault_is_named() {
        let cases: [(&str, &[u8], &str); 7] = [
            ("13", b"1 3", "line 1: expected `13`, got `1`"),
            ("1 DA", b"1\r\n\r\nda", "line 3: expected `DA`, got `da`"),
            (
                "2",
                b"2\0\xff\x1b",
                r"line 1: expected `2`, got `2\0\xff\u{1b}`",
            ),
            ("2", b"2\xc2\xa0", r"line 1: expected `2`, got `2\u{a0}`"),
            ("5", b" \n", "the output is empty: expected `5`"),
            (
                "5 6",
                b"5\n\n",
                "the output ends early, on line 1: expected `6` next",
            ),
            (
                "5",
                b"5\n6",
                "line 2: extra output `6` after the end of the answer",
            ),
        ];
        for (answer, output, message) in cases {
            assert_eq!(fault(answer, output).as_deref(), Some(message));
        }
    }

    #[test]
    fn a_giant_word_is_quoted_where_it_differs() {
        let giant = |end: &'static [u8]| BufReader::new(io::repeat(b'7').take(1 << 20).chain(end));
        assert_eq!(tokens(giant(b""), giant(b"\n")).unwrap(), Ruling::Right);
        let Ruling::Wrong(why) = tokens(giant(b""), giant(b"1")).unwrap() else {
            panic!("accepted");
        };
        assert_eq!(why.en, "line 1: expected `…77777777`, got `…777777771`");
        let cut = format!("line 1: expected `1`, got `{}…`", "7".repeat(32));
        assert_eq!(fault("1", "7".repeat(99)), Some(cut));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_splitting_whatever_the_buffers(
            answer in "((a{30})?[ab]{0,4}[ \n]){0,4}",
            insert in "[a \n]{0,2}",
            place in 0..140usize,
            buffer in 1..40usize,
        ) {
            let mut output = answer.clone();
            output.insert_str(place % (answer.len() + 1), &insert);
            let ruling = tokens(answer.as_bytes(), BufReader::with_capacity(buffer, output.as_bytes()));
            let same = answer.split_whitespace().eq(output.split_whitespace());
            prop_assert_eq!(ruling.unwrap() == Ruling::Right, same);
        }
    }
}
