//! A program as the tokens that its compiler sees, to be searched and edited.
//!
//! A pattern is tokens with spaces between them, in which `a|b` is either and `*` is any.

use std::collections::HashSet;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::slip::Slip;
use crate::base::encoding;
use crate::language::{Syntax, TokenKind};
use crate::model::SourceFile;

/// No search from a token goes further, which keeps the time linear.
const REACH: usize = 64;

pub struct Code<'a> {
    syntax: &'a Syntax,
    /// A key of the language table.
    pub language: &'a str,
    tokens: Vec<Placed<'a>>,
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    kind: TokenKind,
    text: &'a str,
    inside: &'a str,
    file: usize,
    line: usize,
    start: usize,
}

pub struct Edit {
    file: usize,
    bytes: Range<usize>,
    with: String,
    slip: Slip,
}

impl<'a> Code<'a> {
    pub fn scan(
        syntax: &'a Syntax,
        language: &'a str,
        texts: &'a [String],
        defines: &[String],
    ) -> Self {
        let mut all = Vec::new();
        for (file, text) in texts.iter().enumerate() {
            let mut end = 0;
            for token in syntax.tokens(text) {
                let start = end + token.gap.len();
                end = start + token.text.len();
                all.push(Placed {
                    kind: token.kind,
                    text: token.text,
                    inside: token.inside,
                    file,
                    line: token.line,
                    start,
                });
            }
        }
        let tokens = compiled(&all, defines);
        Self {
            syntax,
            language,
            tokens,
        }
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.language, "c" | "cpp")
    }

    /// Empty past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The tokens with nothing between them.
    pub fn joined(&self, tokens: Range<usize>) -> String {
        tokens.map(|at| self.text(at)).collect()
    }

    /// What is between the quotes, as it was typed.
    pub fn literal(&self, at: usize) -> Option<&'a str> {
        let token = self.tokens.get(at)?;
        (token.kind == TokenKind::Literal).then_some(token.inside)
    }

    pub fn literals(&self) -> impl Iterator<Item = (usize, &'a str)> {
        (0..self.tokens.len()).filter_map(|at| Some((at, self.literal(at)?)))
    }

    pub fn is(&self, at: usize, pattern: &str) -> bool {
        pattern.split(' ').enumerate().all(|(offset, choices)| {
            let text = self.text(at.saturating_add(offset));
            choices == "*" || choices.split('|').any(|it| self.syntax.equates(it, text))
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
        match self.language {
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
        let is_end = |&it: &usize| match self.language {
            "python" => self.is(it, ";|") || (it > at && self.starts_statement(it)),
            "pascal" => self.is(it, ";|end|until|"),
            _ => self.is(it, ";|{|}|"),
        };
        start.unwrap_or(first)..(at..at + REACH).find(is_end).unwrap_or(at + REACH)
    }

    /// A statement that does nothing.
    pub fn nothing(&self) -> &'static str {
        if self.language == "python" {
            "pass"
        } else {
            ""
        }
    }

    /// An empty range stands for the place before its token.
    pub fn replace(&self, tokens: Range<usize>, with: &str, slip: Slip) -> Option<Edit> {
        let first = self.tokens.get(tokens.start)?;
        let last = self.tokens.get(tokens)?.last();
        last.is_none_or(|last| last.file == first.file)
            .then(|| Edit {
                file: first.file,
                bytes: first.start..last.map_or(first.start, |it| it.start + it.text.len()),
                with: with.into(),
                slip,
            })
    }

    /// Gives a literal other words between the same quotes.
    pub fn reword(&self, at: usize, words: &str, slip: Slip) -> Option<Edit> {
        let (text, inside) = (self.text(at), self.literal(at)?);
        let quote = (text.len() - inside.len()).div_ceil(2);
        let (open, close) = (text.get(..quote)?, text.get(quote + inside.len()..)?);
        self.replace(at..at + 1, &format!("{open}{words}{close}"), slip)
    }

    /// Puts a line at the top of each file.
    pub fn prepend(&self, line: &str) -> Vec<Edit> {
        let files = self.tokens.chunk_by(|a, b| a.file == b.file);
        let edit = |tokens: &[Placed]| Edit {
            file: tokens[0].file,
            bytes: 0..0,
            with: format!("{line}\n"),
            slip: Slip::Missing(line.into()),
        };
        files.map(edit).collect()
    }
}

/// Leaves out comments, and what an `#ifdef` or a `{$ifdef}` is sure to hide.
fn compiled<'a>(all: &[Placed<'a>], defines: &[String]) -> Vec<Placed<'a>> {
    let names = defines.iter().filter_map(|it| it.split('=').next());
    let mut defined: HashSet<_> = (names.chain(["fpc", "linux", "unix"]))
        .map(str::to_lowercase)
        .collect();
    // For each open condition whether it holds, if that is known.
    let (mut open, mut kept) = (Vec::<Option<bool>>::new(), Vec::new());
    let same_part = |a: &Placed, b: &Placed| {
        (a.file, a.line) == (b.file, b.line)
            && ![a, b].iter().any(|it| it.kind == TokenKind::Comment)
    };
    for part in all.chunk_by(same_part) {
        let directive = match part {
            [hash, rest @ ..] if hash.text == "#" => {
                Vec::from_iter(rest.iter().map(|it| it.text)).join(" ")
            }
            [comment] if comment.text.starts_with("{$") => comment.inside[1..].into(),
            _ => String::new(),
        };
        let directive = directive.to_lowercase().replace(['(', ')'], " ");
        let is_hidden = open.iter().take(REACH).any(|&holds| holds == Some(false));
        // The compiler's own names start with two underscores.
        let is_set = |name: &str| (!name.starts_with("__")).then(|| defined.contains(name));
        match Vec::from_iter(directive.split_whitespace())[..] {
            ["ifdef", name] | ["if", "defined", name] => open.push(is_set(name)),
            ["ifndef", name] | ["if", "!", "defined", name] => {
                open.push(is_set(name).map(|it| !it))
            }
            ["if", "0"] => open.push(Some(false)),
            ["if" | "ifdef" | "ifndef" | "ifopt", ..] => open.push(None),
            [word @ ("else" | "elif"), ..] => {
                let held = open.pop().flatten();
                open.push(held.map(|it| !it).filter(|&holds| word == "else" || !holds));
            }
            ["endif" | "ifend", ..] => open.truncate(open.len().saturating_sub(1)),
            _ if is_hidden => {}
            ref words => {
                if let ["define", name, ..] = words {
                    defined.insert((*name).into());
                }
                kept.extend(part.iter().filter(|it| it.kind != TokenKind::Comment));
            }
        }
    }
    kept
}

/// Edits `files`, whose `texts` were scanned, and gives the slips that this mended. Of two edits
/// that overlap and differ, the one that starts first is made.
pub fn apply(mut edits: Vec<Edit>, texts: &[String], files: &mut [SourceFile]) -> Vec<Slip> {
    edits.sort_by_key(|edit| (edit.file, edit.bytes.start, !edit.bytes.is_empty()));
    let mut slips = Vec::new();
    for edits in edits.chunk_by(|a, b| a.file == b.file) {
        let (text, bytes) = (&texts[edits[0].file], &mut files[edits[0].file].bytes);
        let (mut mended, mut done) = (String::new(), 0);
        for edit in edits {
            if let Some(between) = text.get(done..edit.bytes.start) {
                mended.extend([between, &edit.with]);
                done = edit.bytes.end;
            } else if !(edit.bytes.end == done && mended.ends_with(&edit.with)) {
                continue;
            }
            slips.push(edit.slip.clone());
        }
        mended += &text[done..];
        // Its other literals must keep their bytes.
        let saved_in = Encoding::for_bom(bytes).map_or_else(|| encoding::detect(bytes), |_| UTF_8);
        *bytes = saved_in.encode(&mended).0.into_owned().into();
    }
    slips
}
