//! Changes to a copy of a program.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::slip::Slip;
use crate::base::encoding;
use crate::diagnose::source::{Source, Token};
use crate::model::SourceFile;

pub struct Edit {
    file: usize,
    bytes: Range<usize>,
    with: String,
    slip: Slip,
}

impl Source<'_> {
    /// A statement that does nothing.
    pub fn nothing(&self) -> &'static str {
        if self.language() == "python" {
            "pass"
        } else {
            ""
        }
    }

    /// An empty range stands for the place before its token.
    pub fn replace(&self, tokens: Range<usize>, with: &str, slip: Slip) -> Option<Edit> {
        let first = self.tokens().get(tokens.start)?;
        let last = self.tokens().get(tokens)?.last();
        last.is_none_or(|last| last.file == first.file)
            .then(|| Edit {
                file: first.file,
                bytes: first.bytes.start..last.map_or(first.bytes.start, |it| it.bytes.end),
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
        let files = self.tokens().chunk_by(|a, b| a.file == b.file);
        let edit = |tokens: &[Token]| Edit {
            file: tokens[0].file,
            bytes: 0..0,
            with: format!("{line}\n"),
            slip: Slip::Missing(line.into()),
        };
        files.map(edit).collect()
    }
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
