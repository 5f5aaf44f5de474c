//! The part of an input or an output that a report shows.

use serde::{Deserialize, Serialize};

use super::{Text, text};

/// The start of some data, as text. Whatever shows it must escape it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    /// The size of the whole, in bytes.
    pub size: u64,
}

impl Excerpt {
    pub const MAX_BYTES: u64 = 512;

    pub fn lines(&self) -> Vec<&str> {
        Self::lines_of(&self.text)
    }

    /// Without the white space at their ends, which no checker counts.
    pub fn lines_of(text: &str) -> Vec<&str> {
        let lines = text.trim_ascii_end().lines();
        lines.map(str::trim_ascii_end).collect()
    }

    /// The lines of both, as far as they are known whole on both sides.
    pub fn comparable(both: [&Self; 2]) -> [Vec<&str>; 2] {
        let mut lines = both.map(Self::lines);
        let known = (both.iter().zip(&lines))
            .filter(|(excerpt, _)| excerpt.is_cut())
            .map(|(_, lines)| lines.len().saturating_sub(1))
            .min();
        (lines.iter_mut()).for_each(|lines| lines.truncate(known.unwrap_or(usize::MAX)));
        lines
    }

    /// The whole of it, if it is one line that is short enough to stand in a sentence.
    pub fn quotable(&self) -> Option<&str> {
        let text = self.text.trim();
        (self.size <= 32 && !text.is_empty() && !text.contains('\n')).then_some(text)
    }

    /// Why the test with this input failed, after its name and, if it is short, the input.
    pub fn about_test(&self, name: &str, Text { en, ro }: &Text) -> Text {
        // What is said of a call starts with the call.
        let is_quoted = |input: &str| en.starts_with(&format!("`{input}` "));
        match self.quotable().filter(|input| !is_quoted(input)) {
            Some(input) => text!(
                "test {name} (input {input}): {en}",
                "testul {name} (intrarea {input}): {ro}",
            ),
            None => text!("test {name}: {en}", "testul {name}: {ro}"),
        }
    }

    pub fn is_cut(&self) -> bool {
        self.size > Self::MAX_BYTES
    }
}

/// Where an output first differs from the answer, which may be far past their excerpts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub answer: Window,
    pub output: Window,
}

/// A few lines around one place in some data. An ellipsis stands for the rest of a long line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// How many lines come before these.
    pub skipped: usize,
    pub lines: Vec<String>,
    /// The position of the place's line among them, or one beyond them if the data has ended.
    pub at: usize,
    pub has_more: bool,
}
