//! Reads a stream as words between whitespace, in constant memory however long a word is.

use std::io::{self, BufRead, Chain, Cursor, Read};

use crate::encoding::UTF8_BOM;

/// The most of a word that is held, and so the most that a message quotes.
pub const PIECE_BYTES: usize = 32;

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
        loop {
            let buffer = self.reader.fill_buf()?;
            let spaces = buffer.iter().take_while(|&&byte| is_space(byte)).count();
            let done = spaces < buffer.len() || buffer.is_empty();
            self.line += buffer[..spaces].iter().filter(|&&b| b == b'\n').count() as u64;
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
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = buffer.iter().take(PIECE_BYTES - self.piece.len());
            let length = room.take_while(|&&byte| !is_space(byte)).count();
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
        Ok(visible(&self.piece) + if more { "…" } else { "" })
    }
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
