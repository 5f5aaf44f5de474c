//! Splits a program into code, string literals and comments, so that a rule never takes one for another.

pub use crate::language::is_name_char;
use crate::language::{Syntax, TokenKind};

#[derive(Default)]
pub struct Source<'a> {
    /// Without comments, and with empty literals. In lower case for Pascal, which ignores case.
    pub code: String,
    pub literals: Vec<Literal<'a>>,
    pub comments: Vec<&'a str>,
}

pub struct Literal<'a> {
    /// As it was typed, between its quotes.
    pub text: &'a str,
    /// Inside an `#if`, where the compiler may never see it.
    pub conditional: bool,
    position: usize,
}

impl<'a> Source<'a> {
    /// A language whose syntax is unknown gives an empty source, about which no rule speaks.
    pub fn scan(syntax: &Syntax, text: &'a str) -> Self {
        let (mut source, mut open_ifs) = (Self::default(), 0_usize);
        if syntax.is_guess || syntax.comments.is_empty() {
            return source;
        }
        for token in syntax.tokens(text) {
            if source.code.ends_with('#') {
                open_ifs += usize::from(token.text.starts_with("if"));
                open_ifs = open_ifs.saturating_sub((token.text == "endif").into());
            }
            source.code += token.gap;
            // Python's long strings serve as comments.
            let is_long = ["\"\"\"", "'''"]
                .iter()
                .any(|it| token.text.starts_with(it));
            if token.kind == TokenKind::Comment || is_long {
                source.comments.push(token.inside);
                source.code.push(' ');
            } else if token.kind == TokenKind::Literal {
                source.literals.push(Literal {
                    text: token.inside,
                    conditional: open_ifs > 0,
                    position: source.code.len(),
                });
                source.code += "\"\"";
            } else {
                source.code += token.text;
            }
        }
        if syntax.ignore_case {
            source.code.make_ascii_lowercase();
        }
        source
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.after_word(word).next().is_some()
    }

    pub fn has_any_word(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.has_word(word))
    }

    /// The code that follows each use of a whole word, from its first visible character.
    pub fn after_word<'s>(&'s self, word: &'s str) -> impl Iterator<Item = &'s str> {
        self.code.match_indices(word).filter_map(|(start, word)| {
            let (before, after) = (&self.code[..start], &self.code[start + word.len()..]);
            (!before.ends_with(is_name_char) && !after.starts_with(is_name_char))
                .then(|| after.trim_start())
        })
    }

    /// The code before a literal, on its line. It is cut short, since one line may hold them all.
    pub fn line_before(&self, literal: &Literal) -> &str {
        let before = &self.code[..literal.position];
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
        before.rsplit('\n').next().unwrap_or(before).trim()
    }

    /// The literals that the compiler is sure to see.
    pub fn sure_literals(&self) -> impl Iterator<Item = &Literal<'a>> {
        self.literals.iter().filter(|literal| !literal.conditional)
    }
}
