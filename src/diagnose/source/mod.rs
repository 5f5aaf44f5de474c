//! The one model of a student's program: the tokens that its compiler sees, each with its place.
//!
//! A token is known by its position. A pattern is tokens with spaces between them, in which `a|b`
//! is either and `*` is any. A language whose syntax is unknown has no tokens.

mod conditions;
pub mod files;
pub mod streams;

use std::ops::Range;

use crate::base::encoding;
use crate::language::{Language, TokenKind};
use crate::model::{Place, SourceFile};

/// No search from a token goes further, which keeps the time linear.
const REACH: usize = 64;

pub struct Source<'a> {
    language: &'a Language,
    pub files: &'a [SourceFile],
    /// One for each file.
    pub texts: Vec<String>,
    tokens: Vec<Token>,
    /// With the comments, and what a condition hides.
    typed: Vec<Token>,
}

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// A position among the files.
    pub file: usize,
    pub line: usize,
    /// Within the file's text.
    pub bytes: Range<usize>,
    /// The same, without a literal's quotes or a comment's marks.
    pub inside: Range<usize>,
}

impl<'a> Source<'a> {
    pub fn scan(language: &'a Language, files: &'a [SourceFile], defines: &[String]) -> Self {
        let texts = Vec::from_iter(files.iter().map(|file| encoding::decode(&file.bytes)));
        let syntax = &language.syntax;
        let is_known = !syntax.is_guess && !syntax.comments.is_empty();
        let mut all = Vec::new();
        for (file, text) in texts.iter().enumerate().filter(|_| is_known) {
            let bytes_of = |part: &str| {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                start..start + part.len()
            };
            all.extend(syntax.tokens(text).map(|token| Token {
                kind: token.kind,
                file,
                line: token.line,
                bytes: bytes_of(token.text),
                inside: bytes_of(token.inside),
            }));
        }
        Self {
            language,
            files,
            tokens: conditions::compiled(&all, &texts, defines),
            typed: all,
            texts,
        }
    }

    /// A key of the language table.
    pub fn language(&self) -> &'a str {
        &self.language.id
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.language(), "c" | "cpp")
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// Empty past either end.
    pub fn text(&self, at: usize) -> &str {
        let token = self.tokens.get(at);
        token.map_or("", |token| &self.texts[token.file][token.bytes.clone()])
    }

    /// Every token that was typed, even if the compiler does not see it, with its text.
    pub fn typed(&self) -> impl Iterator<Item = (&Token, &str)> {
        (self.typed.iter()).map(|token| (token, &self.texts[token.file][token.bytes.clone()]))
    }

    pub fn place(&self, at: usize) -> Option<Place> {
        Some(self.place_of(self.tokens.get(at)?))
    }

    pub fn place_of(&self, token: &Token) -> Place {
        Place {
            file: self.files[token.file].name.clone(),
            line: token.line,
        }
    }

    /// Of the first token that `pattern` matches.
    pub fn first_place(&self, pattern: &str) -> Option<Place> {
        self.place(self.find(pattern).next()?)
    }

    pub fn line_has(&self, place: &Place, pattern: &str) -> bool {
        (self.find(pattern)).any(|at| self.place(at).as_ref() == Some(place))
    }

    /// The first token of a token's line.
    pub fn line_start(&self, at: usize) -> usize {
        let first = at.saturating_sub(REACH);
        (first..=at)
            .rfind(|&it| self.starts_line(it))
            .unwrap_or(first)
    }

    /// Whether the program uses `name` as one uses a variable.
    pub fn is_variable(&self, name: &str) -> bool {
        self.has(&format!("{name} [|=|:=|++|--|+=|-="))
    }

    /// Whether it includes this header of C or C++, or all of them at once.
    pub fn includes(&self, header: &str) -> bool {
        let tokens = header.replace('.', " . ");
        self.has("< bits / stdc") || self.has(&format!("include < {tokens} >"))
    }

    /// The tokens with nothing between them.
    pub fn joined(&self, tokens: Range<usize>) -> String {
        tokens.map(|at| self.text(at)).collect()
    }

    /// What is between the quotes, as it was typed.
    pub fn literal(&self, at: usize) -> Option<&str> {
        let token = self.tokens.get(at)?;
        (token.kind == TokenKind::Literal).then(|| &self.texts[token.file][token.inside.clone()])
    }

    pub fn literals(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.tokens.len()).filter_map(|at| Some((at, self.literal(at)?)))
    }

    pub fn is(&self, at: usize, pattern: &str) -> bool {
        pattern.split(' ').enumerate().all(|(offset, choices)| {
            let text = self.text(at.saturating_add(offset));
            choices == "*"
                || choices
                    .split('|')
                    .any(|it| self.language.syntax.equates(it, text))
        })
    }

    /// Whether `pattern` ends just before `at`.
    pub fn follows(&self, at: usize, pattern: &str) -> bool {
        (at.checked_sub(pattern.split(' ').count())).is_some_and(|start| self.is(start, pattern))
    }

    pub fn find(&self, pattern: &str) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&at| self.is(at, pattern))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).next().is_some()
    }

    /// The position after a name and its arguments, if it has any.
    pub fn after_call(&self, name: usize) -> usize {
        let mut depth = 0;
        let end = (name + 1..name + REACH).find(|&at| {
            depth += i32::from(self.text(at) == "(") - i32::from(self.text(at) == ")");
            depth <= 0
        });
        end.filter(|_| self.text(name + 1) == "(").unwrap_or(name) + 1
    }

    pub fn starts_line(&self, at: usize) -> bool {
        let place = |at: usize| self.tokens.get(at).map(|it| (it.file, it.line));
        place(at) != place(at.wrapping_sub(1))
    }

    /// Whether a statement starts here that runs whenever the next one of its block does.
    pub fn starts_statement(&self, at: usize) -> bool {
        match self.language() {
            "python" => {
                self.follows(at, ";") || (self.starts_line(at) && !self.follows(at, "(|[|,|+"))
            }
            "pascal" => self.follows(at, ";|begin|repeat"),
            _ => self.follows(at, ";|{|}"),
        }
    }

    /// The statement that holds a token, without the mark that ends it.
    pub fn statement(&self, at: usize) -> Range<usize> {
        let first = at.saturating_sub(REACH);
        let start = (first..=at).rfind(|&it| self.starts_statement(it));
        let is_end = |&it: &usize| match self.language() {
            "python" => self.is(it, ";|") || (it > at && self.starts_statement(it)),
            "pascal" => self.is(it, ";|end|until|"),
            _ => self.is(it, ";|{|}|"),
        };
        start.unwrap_or(first)..(at..at + REACH).find(is_end).unwrap_or(at + REACH)
    }
}
