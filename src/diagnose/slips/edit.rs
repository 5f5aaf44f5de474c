//! Changes to a copy of a program.

use std::ops::Range;

use super::slip::{Mend, Slip};
use crate::base::encoding;
use crate::diagnose::source::{Source, Token};
use crate::model::{Place, SourceFile};

pub struct Edit {
    file: usize,
    /// The one on which `bytes` start.
    line: usize,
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
                line: first.line,
                bytes: first.bytes.start..last.map_or(first.bytes.start, |it| it.bytes.end),
                with: with.into(),
                slip,
            })
    }

    /// Gives a literal other words between the same quotes.
    pub fn reword(&self, at: usize, words: &str, slip: Slip) -> Option<Edit> {
        self.replace(at..at + 1, &self.requoted(at, words)?, slip)
    }

    /// `words`, between the quotes of the literal at this position.
    pub fn requoted(&self, at: usize, words: &str) -> Option<String> {
        let (text, inside) = (self.text(at), self.literal(at)?);
        let quote = (text.len() - inside.len()).div_ceil(2);
        let (open, close) = (text.get(..quote)?, text.get(quote + inside.len()..)?);
        Some(format!("{open}{words}{close}"))
    }

    /// Puts a line at the top of each file.
    pub fn prepend(&self, line: &str, slip: &Slip) -> Vec<Edit> {
        let files = self.tokens().chunk_by(|a, b| a.file == b.file);
        let edit = |tokens: &[Token]| Edit {
            file: tokens[0].file,
            line: 1,
            bytes: 0..0,
            with: format!("{line}\n"),
            slip: slip.clone(),
        };
        files.map(edit).collect()
    }
}

/// The files of a program that is being mended.
#[derive(Clone)]
pub struct Draft {
    pub files: Vec<SourceFile>,
    /// For each line of each file, the student's line that it came from.
    origins: Vec<Vec<usize>>,
}

impl Draft {
    pub fn new(files: &[SourceFile]) -> Self {
        let lines = |file: &SourceFile| {
            let breaks = file.bytes.iter().filter(|&&byte| byte == b'\n');
            Vec::from_iter(1..=breaks.count() + 1)
        };
        Self {
            files: files.to_vec(),
            origins: files.iter().map(lines).collect(),
        }
    }

    /// The student's own line, for one of the draft as it is now.
    pub fn origin(&self, file: usize, line: usize) -> Option<Place> {
        Some(Place {
            file: self.files[file].name.clone(),
            line: *self.origins[file].get(line.checked_sub(1)?)?,
        })
    }

    /// `texts` are the files as they were scanned. Of two edits that overlap and differ, the one
    /// that starts first is made.
    pub fn apply(&mut self, mut edits: Vec<Edit>, texts: &[String]) -> Vec<Mend> {
        edits.sort_by_key(|edit| (edit.file, edit.bytes.start, !edit.bytes.is_empty()));
        (edits.chunk_by(|a, b| a.file == b.file))
            .flat_map(|edits| self.apply_to_file(edits, &texts[edits[0].file]))
            .collect()
    }

    fn apply_to_file(&mut self, edits: &[Edit], text: &str) -> Vec<Mend> {
        let (file, mut mends, mut made) = (edits[0].file, Vec::new(), Vec::new());
        let (mut mended, mut done) = (String::new(), 0);
        for edit in edits {
            if let Some(between) = text.get(done..edit.bytes.start) {
                mended.extend([between, &edit.with]);
                done = edit.bytes.end;
                made.push(edit);
            } else if !(edit.bytes.end == done && mended.ends_with(&edit.with)) {
                continue;
            }
            // What is only added stands on no line of hers.
            let place = self.origin(file, edit.line);
            mends.push(Mend {
                slip: edit.slip.clone(),
                place: place.filter(|_| !edit.bytes.is_empty()),
            });
        }
        mended += &text[done..];
        for edit in made.into_iter().rev() {
            follow_lines(&mut self.origins[file], edit, text);
        }
        let bytes = &mut self.files[file].bytes;
        *bytes = encoding::encode_like(bytes, &mended).into();
        mends
    }
}

fn follow_lines(origins: &mut Vec<usize>, edit: &Edit, text: &str) {
    let removed = text[edit.bytes.clone()].matches('\n').count();
    let added = edit.with.matches('\n').count();
    let first = edit.line.saturating_sub(1);
    if added != removed && first + removed < origins.len() {
        let lines = vec![origins[first]; added];
        origins.splice(first..first + removed, lines);
    }
}
