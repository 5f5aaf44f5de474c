//! Compares an output with the answer, in constant memory.
//!
//! By default it goes word by word. Words are bytes, in which letter case matters. The amount and
//! kind of ASCII whitespace between them does not, nor does a byte order mark at the start.

mod exact;
mod gap;
pub mod layout;
mod numbers;
mod rule;
mod spellings;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, BufRead};

use gap::{Gap, Spacing};
pub use rule::{Aspect, Rule};
pub use spellings::spellings;
use words::visible;
pub use words::{PIECE_BYTES, Words};

use crate::model::{Ruling, Text, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Tokens(TokenRules),
    /// Line by line. White space at the end of a line, and empty lines at the end, do not matter.
    Lines(TokenRules),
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
    /// A number accepts any spelling of its exact value, as 5 does 5.0.
    pub equal_numbers: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl TokenRules {
    pub fn has_tolerance(self) -> bool {
        self.absolute_tolerance
            .or(self.relative_tolerance)
            .is_some()
    }

    pub(super) fn tolerates(self, expected: f64, got: f64) -> bool {
        let absolute = self.absolute_tolerance.unwrap_or(0.0);
        let relative = self.relative_tolerance.unwrap_or(0.0) * expected.abs();
        let allowed = absolute.max(relative);
        // All these were written in decimal, so an error of exactly the tolerance can come out a
        // little above it. A tolerance that is finer than the rounding must still mean something.
        let rounding = f64::EPSILON * (expected.abs().max(got.abs()) + 3.0 * allowed);
        (got - expected).abs() <= allowed + rounding.min(allowed / 2.0)
    }

    fn equates(self, a: &[u8], b: &[u8]) -> bool {
        a == b || (self.ignore_case && a.eq_ignore_ascii_case(b))
    }
}

pub fn by(mode: Mode, answer: impl BufRead, output: impl BufRead) -> io::Result<Ruling> {
    let (rules, spacing) = match mode {
        Mode::Exact => return exact::compare(answer, output),
        Mode::Lines(rules) => (rules, Spacing::ByLine),
        Mode::Tokens(rules) if rules.exact_spaces => (rules, Spacing::Exact),
        Mode::Tokens(rules) => (rules, Spacing::Free),
    };
    let (mut answer, mut output) = (Words::new(answer)?, Words::new(output)?);
    let mut last_line = None;
    loop {
        if answer.skip_shared(&mut output)? {
            last_line = Some(output.line());
        }
        let (mut expected_gap, mut gap) = (Gap::new(spacing), Gap::new(spacing));
        let fault = match (
            answer.next_word_after(|spaces| expected_gap.add(spaces))?,
            output.next_word_after(|spaces| gap.add(spaces))?,
        ) {
            (false, false) if spacing == Spacing::Exact && !gap.matches(&expected_gap) => {
                Some(text!(
                    "the spaces or line breaks at the end of the output differ from the answer's",
                    "spațiile sau liniile de la sfârșitul afișării diferă de cele din răspuns",
                ))
            }
            (false, false) => return Ok(Ruling::Right),
            (true, true) if spacing == Spacing::ByLine && answer.line() != output.line() => {
                Some(misplaced(
                    &answer.quote()?,
                    answer.line(),
                    &output.quote()?,
                    output.line(),
                ))
            }
            (true, true) if !gap.matches(&expected_gap) => {
                Some(badly_spaced(&output.quote()?, output.line()))
            }
            (true, true) => word_fault(rules, &mut answer, &mut output)?,
            (true, false) => Some(missing(&answer.quote()?, last_line)),
            (false, true) => Some(extra(&output.quote()?, output.line())),
        };
        if let Some(fault) = fault {
            return Ok(Ruling::Wrong(fault));
        }
        last_line = Some(output.line());
    }
}

pub fn tokens(answer: impl BufRead, output: impl BufRead) -> io::Result<Ruling> {
    by(Mode::default(), answer, output)
}

fn word_fault(
    rules: TokenRules,
    answer: &mut Words<impl BufRead>,
    output: &mut Words<impl BufRead>,
) -> io::Result<Option<Text>> {
    if (rules.has_tolerance() || rules.equal_numbers)
        && let (Some(expected), Some(got)) = (answer.number()?, output.number()?)
    {
        if rules.has_tolerance() {
            if rules.tolerates(expected, got) {
                return Ok(None);
            }
            let (expected, got, line) = (answer.quote()?, output.quote()?, output.line());
            return Ok(Some(text!(
                "line {line}: expected `{expected}`, got `{got}`, which is not close enough",
                "linia {line}: se aștepta `{expected}`, dar s-a afișat `{got}`, care nu este destul de aproape",
            )));
        }
        if numbers::are_equal(answer.piece(), output.piece()) {
            return Ok(None);
        }
    }
    difference(rules, answer, output)
}

/// Reads the current word of both streams to its end, or to where they differ.
fn difference(
    rules: TokenRules,
    answer: &mut Words<impl BufRead>,
    output: &mut Words<impl BufRead>,
) -> io::Result<Option<Text>> {
    const CONTEXT_BYTES: usize = 8;
    let mut context = Vec::new();
    while rules.equates(answer.piece(), output.piece()) {
        if answer.piece().len() < PIECE_BYTES {
            return Ok(None);
        }
        context.clear();
        context.extend_from_slice(&answer.piece()[answer.piece().len() - CONTEXT_BYTES..]);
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

fn misplaced(expected: &str, expected_line: u64, got: &str, line: u64) -> Text {
    text!(
        "expected `{expected}` on line {expected_line}, got `{got}` on line {line}",
        "se aștepta `{expected}` pe linia {expected_line}, dar s-a afișat `{got}` pe linia {line}",
    )
}

fn badly_spaced(got: &str, line: u64) -> Text {
    text!(
        "line {line}: the white space before `{got}` differs from the answer's",
        "linia {line}: spațiile dinaintea lui `{got}` diferă de cele din răspuns",
    )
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
