//! Reads a stream as words between whitespace, in constant memory however long a word is.

use std::io::{self, BufRead, Chain, Cursor, Read, Write};

use crate::base::encoding::UTF8_BOM;

/// How much of a word is held at a time, unless it is read as a number.
pub const PIECE_BYTES: usize = 32;
/// A word as long as this is no number.
const NUMBER_BYTES: usize = 2048;
const QUOTED_BYTES: usize = 64;

pub struct Words<R> {
    reader: Chain<Cursor<Vec<u8>>, R>,
    line: u64,
    piece: Vec<u8>,
}

impl<R: BufRead> Words<R> {
    /// Skips a byte order mark.
    pub fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        (reader.by_ref().take(UTF8_BOM.len() as u64)).read_to_end(&mut start)?;
        if start == UTF8_BOM {
            start.clear();
        }
        Ok(Self {
            reader: Cursor::new(start).chain(reader),
            line: 1,
            piece: Vec::with_capacity(PIECE_BYTES),
        })
    }

    /// Skips whitespace and reads the first piece of a word. Returns false at the end.
    pub fn next_word(&mut self) -> io::Result<bool> {
        self.next_word_after(|_| {})
    }

    /// Shows the white space that it skips to `see`, in one part or several.
    pub(super) fn next_word_after(&mut self, mut see: impl FnMut(&[u8])) -> io::Result<bool> {
        loop {
            let buffer = self.reader.fill_buf()?;
            // Here and in `read_up_to`, iterators would slow the unoptimised build that tests run.
            let mut spaces = 0;
            while spaces < buffer.len() && is_space(buffer[spaces]) {
                self.line += u64::from(buffer[spaces] == b'\n');
                spaces += 1;
            }
            let done = spaces < buffer.len() || buffer.is_empty();
            see(&buffer[..spaces]);
            self.reader.consume(spaces);
            if done {
                self.next_piece()?;
                return Ok(!self.piece.is_empty());
            }
        }
    }

    /// Reads on in the same word. A piece is short only at the word's end.
    pub fn next_piece(&mut self) -> io::Result<()> {
        self.piece.clear();
        self.read_up_to(PIECE_BYTES)
    }

    /// The current word as a finite number. The piece grows to hold it.
    pub(super) fn number(&mut self) -> io::Result<Option<f64>> {
        self.read_up_to(NUMBER_BYTES)?;
        let word = str::from_utf8(&self.piece).ok();
        let number = word.and_then(|word| word.parse::<f64>().ok());
        Ok(number.filter(|number| number.is_finite() && self.piece.len() < NUMBER_BYTES))
    }

    /// Skips whole words that both streams have buffered and spell alike, with the same spaces.
    /// Both must be at the end of a word. Returns whether there were any.
    pub(super) fn skip_shared(&mut self, other: &mut Words<impl BufRead>) -> io::Result<bool> {
        let same = common_prefix(self.reader.fill_buf()?, other.reader.fill_buf()?);
        let ends_word = |pair: &[u8]| !is_space(pair[0]) && is_space(pair[1]);
        let Some(last) = same.windows(2).rposition(ends_word) else {
            return Ok(false);
        };
        let lines = count_lines(&same[..=last]);
        self.line += lines;
        other.line += lines;
        self.reader.consume(last + 1);
        other.reader.consume(last + 1);
        Ok(true)
    }

    /// Writes all the words that are left, with one space after each.
    pub fn write_spaced(mut self, out: &mut impl Write) -> io::Result<()> {
        let (mut spaced, mut is_in_word) = (Vec::new(), false);
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return out.write_all(if is_in_word { b" " } else { b"" });
            }
            spaced.clear();
            for &byte in buffer {
                if !is_space(byte) {
                    spaced.push(byte);
                } else if is_in_word {
                    spaced.push(b' ');
                }
                is_in_word = !is_space(byte);
            }
            let length = buffer.len();
            self.reader.consume(length);
            out.write_all(&spaced)?;
        }
    }

    fn read_up_to(&mut self, most: usize) -> io::Result<()> {
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = buffer.len().min(most - self.piece.len());
            let mut length = 0;
            while length < room && !is_space(buffer[length]) {
                length += 1;
            }
            let done = length < buffer.len() || buffer.is_empty();
            self.piece.extend_from_slice(&buffer[..length]);
            self.reader.consume(length);
            if done {
                return Ok(());
            }
        }
    }

    pub fn piece(&self) -> &[u8] {
        &self.piece
    }

    /// The line of the current word, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The current piece for a message, with an ellipsis if the word goes on.
    pub fn quote(&mut self) -> io::Result<String> {
        let next = self.reader.fill_buf()?.first();
        let more = next.is_some_and(|&byte| !is_space(byte));
        let quoted = self.piece.get(..QUOTED_BYTES).unwrap_or(&self.piece);
        let more = more || quoted.len() < self.piece.len();
        Ok(visible(quoted) + if more { "…" } else { "" })
    }
}

pub fn common_prefix<'a>(a: &'a [u8], b: &[u8]) -> &'a [u8] {
    const BLOCK: usize = 256;
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let start = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let rest = a[start..].iter().zip(&b[start..]);
    &a[..start + rest.take_while(|(a, b)| a == b).count()]
}

pub fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// As C's `isspace`, which unlike Rust's counts the vertical tab.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Spells out what would not show, so that two different words never look the same.
pub fn visible(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}
