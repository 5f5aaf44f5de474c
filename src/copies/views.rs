//! The ways in which a program is looked at. Each gives a set of traits, and none decides alone.

use std::collections::{HashMap, HashSet};

use super::Source;
use super::lexer::MAX_TOKENS;
use super::profile::{Profile, hash};
use crate::language::{Token, TokenKind};

/// How likely a copy is if one view matches in full, in the order of [`Views::traits`].
pub const WEIGHTS: [f64; 6] = [0.8, 0.7, 0.7, 0.2, 0.3, 0.15];
/// Positions among the views.
pub const STRUCTURE: usize = 0;
pub const PLAIN: usize = 1;
const PLAIN_RUN: usize = 8;
const TYPED_RUN: usize = 4;
const PHRASE: usize = 3;
/// Shorter programs can have the same tokens by chance.
const FEWEST_TELLING_TOKENS: usize = 100;

pub struct Views {
    /// Its structure; runs of tokens without names; runs as they were typed; names; the words of
    /// strings and comments; and wrong outputs.
    pub traits: [Vec<u64>; WEIGHTS.len()],
    /// The same for programs that differ in nothing but names, numbers and layout.
    pub origin: u64,
}

impl Views {
    pub fn of(source: &Source) -> Self {
        let all = tokens(source);
        let plain = plain(source, &all);
        let typed = Vec::from_iter(all.iter().map(|it| hash((it.gap, it.text))));
        let (mut names, mut phrases) = (Vec::new(), Vec::new());
        for token in &all {
            match token.kind {
                TokenKind::Word | TokenKind::Number => names.push(hash(token.text)),
                TokenKind::Literal | TokenKind::Comment => {
                    let words = Vec::from_iter(token.inside.split_whitespace());
                    phrases.extend(words.windows(PHRASE).chain([&*words]).map(hash));
                }
                TokenKind::Keyword | TokenKind::Symbol => {}
            }
        }
        let origin = match plain.len() < FEWEST_TELLING_TOKENS {
            true => hash(source.text.trim()),
            false => hash(Vec::from_iter(
                plain
                    .iter()
                    .filter(|it| it.0 != TokenKind::Number)
                    .map(|it| it.1),
            )),
        };
        let plain = Vec::from_iter(plain.into_iter().map(|it| it.1));
        let runs = |tokens: &[u64], length| tokens.windows(length).map(hash).collect();
        let mut traits = [
            Profile::of(source).traits,
            runs(&plain, PLAIN_RUN),
            runs(&typed, TYPED_RUN),
            names,
            phrases,
            source.wrong_outputs.clone(),
        ];
        for view in &mut traits {
            view.sort_unstable();
            view.dedup();
            view.shrink_to_fit();
        }
        Self { traits, origin }
    }
}

pub fn tokens<'a>(source: &'a Source) -> Vec<Token<'a>> {
    source
        .language
        .syntax
        .tokens(source.text.trim_end())
        .take(MAX_TOKENS)
        .collect()
}

/// A name becomes the number of names since its last use, which renaming does not change.
fn plain(source: &Source, all: &[Token]) -> Vec<(TokenKind, u64)> {
    let syntax = &source.language.syntax;
    let keywords: HashSet<&str> = syntax.keywords.split_whitespace().collect();
    let (mut last_uses, mut names) = (HashMap::new(), 0);
    let code = all
        .iter()
        .filter(|it| it.kind != TokenKind::Comment && !matches!(it.text, "{" | "}"));
    let blanked = code.map(|token| {
        let text = if syntax.ignore_case {
            token.text.to_lowercase()
        } else {
            token.text.into()
        };
        let value = match token.kind {
            TokenKind::Word if !keywords.contains(&*text) => {
                names += 1;
                hash(
                    last_uses
                        .insert(text, names)
                        .map_or(0, |last| PLAIN_RUN.min(names - last)),
                )
            }
            TokenKind::Literal => 0,
            _ => hash(text),
        };
        (token.kind, value)
    });
    blanked.collect()
}
