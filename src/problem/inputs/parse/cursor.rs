//! Walks along one line of a description, and places its mistakes.

use crate::model::{Text, text};

/// What is wrong with a description, and where.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
    pub source_line: String,
    pub message: Text,
}

impl Mistake {
    pub fn at(source: &str, line: usize, column: usize, message: Text) -> Self {
        let source_line = source.lines().nth(line - 1).unwrap_or_default();
        Self {
            line,
            column,
            source_line: source_line.replace(char::is_control, " "),
            message,
        }
    }

    /// The message, and then the line with a mark under the place.
    pub fn text(&self) -> Text {
        let (line, column) = (&self.source_line, self.column);
        let shown = format!("  {line}\n  {:>column$}", "^");
        self.message.clone().then("\n", Text::verbatim(shown))
    }
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub line: &'a str,
    pub number: usize,
    /// It never starts with a space.
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str, number: usize) -> Self {
        let rest = line.trim_start_matches('\u{feff}').trim_start();
        Self { line, number, rest }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether nothing is left but a comment.
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn is_at_end_of_item(&self) -> bool {
        self.is_at_end() || self.rest.starts_with(',')
    }

    /// What stands between it and a `later` place on its line.
    pub fn up_to(&self, later: Self) -> &'a str {
        self.rest[..self.rest.len() - later.rest.len()].trim_end()
    }

    pub fn mistake(&self, message: Text) -> Mistake {
        let before = &self.line[..self.line.len() - self.rest.len()];
        Mistake {
            line: self.number,
            ..Mistake::at(self.line, 1, before.chars().count() + 1, message)
        }
    }

    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.advance(
            self.rest
                .find(|it| !is_wanted(it))
                .unwrap_or(self.rest.len()),
        )
    }

    /// Passes the first of these spellings that comes next.
    pub fn sign(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|it| self.rest.starts_with(**it));
        found.map(|it| self.advance(it.len())).is_some()
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let starts = self.rest.starts_with(char::is_alphabetic);
        let is_in_name = |it: char| it.is_alphabetic() || it.is_ascii_digit() || it == '_';
        starts.then(|| self.take_while(is_in_name))
    }

    /// In any letter case.
    pub fn keyword(&mut self, word: &str) -> bool {
        let mut after = *self;
        let is_next = after.name().is_some_and(|it| it.eq_ignore_ascii_case(word));
        if is_next {
            *self = after;
        }
        is_next
    }

    pub fn any_keyword(&mut self, spellings: &[&str]) -> bool {
        spellings.iter().any(|it| self.keyword(it))
    }

    pub fn close(&mut self, bracket: &str) -> Result<(), Mistake> {
        if self.sign(&[bracket]) {
            return Ok(());
        }
        Err(self.mistake(text!(
            "a `{bracket}` is missing here",
            "aici lipsește `{bracket}`"
        )))
    }

    /// What stands between quotation marks, straight or as a word processor curls them.
    /// A `\` is left in, with the character that it protects.
    pub fn quoted(&mut self) -> Result<Option<&'a str>, Mistake> {
        let mut characters = self.rest.char_indices();
        let (opening, closings) = match characters.next() {
            Some((_, mark @ '"')) => (mark, "\""),
            Some((_, mark @ '\'')) => (mark, "'"),
            Some((_, mark @ ('“' | '„' | '”'))) => (mark, "”“\""),
            _ => return Ok(None),
        };
        while let Some((at, character)) = characters.next() {
            if closings.contains(character) {
                let whole = self.advance(at + character.len_utf8());
                return Ok(Some(&whole[opening.len_utf8()..at]));
            } else if character == '\\' {
                characters.next();
            }
        }
        Err(self.mistake(text!(
            "these quotation marks are never closed; write them as in `\"a-z\"`",
            "aceste ghilimele nu se închid; scrieți-le ca în `\"a-z\"`"
        )))
    }
}

/// Each character of a quotation, and whether a `\` protected it.
pub fn unescaped(quoted: &str) -> Vec<(char, bool)> {
    let (mut all, mut characters) = (Vec::new(), quoted.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => all.extend(characters.next().map(|it| (it, true))),
            _ => all.push((character, false)),
        }
    }
    all
}
