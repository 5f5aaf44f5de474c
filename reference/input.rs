//! Reads a built-in problem's input strictly, so that one reader serves solver and validator.

use std::io::BufRead;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use crate::base::Data;
use crate::model::text;
use crate::problem::compare::{PIECE_BYTES, Words};

const LONGEST_WORD: usize = 1 << 20;

/// What the statement calls a value, in English and in Romanian. A letter is the same in both.
#[derive(Clone, Copy)]
pub struct Name([&'static str; 2]);

impl From<&'static str> for Name {
    fn from(letter: &'static str) -> Self {
        Self([letter; 2])
    }
}

impl From<[&'static str; 2]> for Name {
    fn from(words: [&'static str; 2]) -> Self {
        Self(words)
    }
}

pub struct Input<'a> {
    words: Words<Box<dyn BufRead + 'a>>,
}

impl<'a> Input<'a> {
    pub fn new(data: &'a Data) -> Result<Self> {
        Ok(Self {
            words: Words::new(data.open()?)?,
        })
    }

    pub fn word(&mut self, name: impl Into<Name>) -> Result<String> {
        let name = name.into();
        self.start_word(name)?;
        self.whole_word(name)
    }

    fn start_word(&mut self, Name([name, ro]): Name) -> Result<()> {
        ensure!(
            self.words.next_word()?,
            text!(
                "the input ends before {name}",
                "datele de intrare se termină prea devreme: lipsește {ro}"
            )
        );
        Ok(())
    }

    fn whole_word(&mut self, Name([name, ro]): Name) -> Result<String> {
        let mut word = self.words.piece().to_vec();
        while self.words.piece().len() == PIECE_BYTES {
            ensure!(
                word.len() <= LONGEST_WORD,
                text!("{name} is too long", "{ro} are prea multe caractere")
            );
            self.words.next_piece()?;
            word.extend(self.words.piece());
        }
        Ok(String::from_utf8_lossy(&word).into_owned())
    }

    pub fn number(&mut self, name: impl Into<Name>, range: RangeInclusive<u64>) -> Result<u64> {
        let name = name.into();
        self.start_word(name)?;
        let (low, high) = range.into_inner();
        if let Some(number) = plain_number(self.words.piece())
            && low <= number
            && number <= high
        {
            return Ok(number);
        }
        let (word, Name([name, ro])) = (self.whole_word(name)?, name);
        bail!(text!(
            "{name} must be a whole number from {low} to {high}, not `{word:.30}`",
            "{ro} trebuie să fie un număr întreg de la {low} la {high}, nu `{word:.30}`"
        ))
    }

    pub fn is_misere(&mut self) -> Result<bool> {
        match self.word(["the mode", "modul"])?.as_str() {
            "normal" => Ok(false),
            "misere" => Ok(true),
            other => bail!(text!(
                "the mode must be `normal` or `misere`, not `{other:.30}`",
                "modul trebuie să fie `normal` sau `misere`, nu `{other:.30}`"
            )),
        }
    }

    pub fn end(&mut self) -> Result<()> {
        ensure!(
            !self.words.next_word()?,
            text!(
                "the input goes on after its end",
                "datele de intrare continuă după sfârșitul lor"
            )
        );
        Ok(())
    }
}

/// Digits alone, with no zero in front.
fn plain_number(word: &[u8]) -> Option<u64> {
    match word {
        [b'0'] | [b'1'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
        _ => None,
    }
}
