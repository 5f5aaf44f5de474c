//! Numbered lines under a caption: a source, or a test's input or output.

use std::ops::RangeInclusive;

use askama::Template;

use super::Translator;
use super::prose::Prose;
use crate::base::encoding;
use crate::language::{Language, TokenKind};
use crate::model::{Comment, Excerpt, Window};
use crate::report::units;

const MAX_SOURCE_LINES: usize = 1000;
const MAX_SOURCE_BYTES: usize = 64 << 10;
const MAX_DATA_LINES: usize = 15;

#[derive(Template)]
#[template(path = "listing.html")]
pub struct Listing {
    caption: String,
    /// How many lines come before those shown.
    skipped: usize,
    lines: Vec<Line>,
    /// Says what was left out.
    note: Option<String>,
}

#[derive(Default)]
struct Line {
    /// Each with its class in the style sheet.
    pieces: Vec<(Option<&'static str>, String)>,
    /// Shown in the margin of a marked line.
    sign: Option<String>,
    findings: Vec<Prose>,
    comments: Vec<Prose>,
}

impl Line {
    fn plain(text: &str) -> Self {
        Self {
            pieces: vec![(None, text.into())],
            ..Self::default()
        }
    }
}

impl Listing {
    pub fn source(t: Translator, caption: &str, language: &Language, source: &[u8]) -> Self {
        let whole = encoding::decode(if source.starts_with(b"PK\x03\x04") {
            b"(zip)"
        } else {
            source
        });
        let whole = whole.trim_end();
        let start = &whole[..whole.floor_char_boundary(MAX_SOURCE_BYTES)];
        let breaks = start.match_indices('\n').map(|(at, _)| at);
        let shown = &start[..{ breaks }.nth(MAX_SOURCE_LINES - 1).unwrap_or(start.len())];
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for (kind, piece) in language.syntax.pieces(shown) {
            for (position, part) in piece.split('\n').enumerate() {
                if position > 0 {
                    lines.push(std::mem::take(&mut line));
                }
                line.pieces.push((kind.and_then(class), part.into()));
            }
        }
        lines.push(line);
        Self {
            caption: caption.into(),
            skipped: 0,
            lines,
            note: (shown.len() < whole.len()).then(|| t.read(&units::in_all(source.len() as u64))),
        }
    }

    /// The lines of `data` that follow the first `skipped`.
    pub fn data(t: Translator, caption: &str, data: &Excerpt, skipped: usize) -> Self {
        let all = data.lines();
        let shown = all.iter().skip(skipped).take(MAX_DATA_LINES);
        let lines: Vec<_> = shown.copied().map(Line::plain).collect();
        let note = units::left_out(data, all.len(), lines.len()).map(|it| t.read(&it));
        Self {
            caption: caption.into(),
            skipped,
            lines,
            note,
        }
    }

    /// The lines around a difference, with `sign` on its line. `data` is what they are a part of.
    pub fn window(
        t: Translator,
        caption: &str,
        window: &Window,
        data: &Excerpt,
        sign: &str,
    ) -> Self {
        let has_ended = window.at >= window.lines.len();
        let mut listing = Self {
            caption: caption.into(),
            skipped: window.skipped,
            lines: window.lines.iter().map(|line| Line::plain(line)).collect(),
            note: match window.has_more {
                true => Some(t.read(&units::in_all(data.size))),
                false => has_ended.then(|| t.read(&units::ends_here())),
            },
        };
        let number = window.skipped + window.at + 1;
        listing.mark(number..=number, sign);
        listing
    }

    /// Of a long dialogue it keeps both ends, since the fault is usually in the last lines.
    pub fn transcript(t: Translator, transcript: &Excerpt) -> Self {
        let mut lines = transcript.lines();
        if lines.len() > 2 * MAX_DATA_LINES {
            lines.splice(MAX_DATA_LINES..lines.len() - MAX_DATA_LINES, ["…"]);
        }
        let caption = t.say(
            "Dialogue: < the judge, > the program",
            "Dialog: < evaluatorul, > programul",
        );
        Self {
            caption: caption.into(),
            skipped: 0,
            note: (lines.is_empty()).then(|| t.say("(nothing)", "(nimic)").into()),
            lines: lines.into_iter().map(Line::plain).collect(),
        }
    }

    /// Sets it under its line, if it has one that is shown.
    pub fn comment(&mut self, comment: &Comment) {
        if let Some(line) = comment.line.and_then(|number| self.line(number)) {
            line.comments.push(Prose(comment.text.clone()));
        }
    }

    /// Marks the line of that `number`, and sets the sentence under it.
    pub fn explain(&mut self, number: usize, sentence: Prose) {
        self.mark(number..=number, "✗");
        if let Some(line) = self.line(number) {
            line.findings.push(sentence);
        }
    }

    /// Picks out where two lines of data differ, between what they start and end with alike.
    pub fn contrast(&mut self, number: usize, other: &mut Self, other_number: usize) {
        let (Some(ours), Some(theirs)) = (self.line(number), other.line(other_number)) else {
            return;
        };
        let ([(_, a)], [(_, b)]) = (&ours.pieces[..], &theirs.pieces[..]) else {
            return;
        };
        let alike = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
        let start: usize = a.chars().zip(b.chars()).map_while(alike).sum();
        let backwards = a[start..].chars().rev().zip(b[start..].chars().rev());
        let end: usize = backwards.map_while(alike).sum();
        if start + end > 0 {
            let parted = |line: &str| {
                let (before, rest) = line.split_at(start);
                let (odd, after) = rest.split_at(rest.len() - end);
                vec![
                    (None, before.into()),
                    (Some("odd"), odd.into()),
                    (None, after.into()),
                ]
            };
            (ours.pieces, theirs.pieces) = (parted(a), parted(b));
        }
    }

    fn line(&mut self, number: usize) -> Option<&mut Line> {
        self.lines.get_mut(number.checked_sub(self.skipped + 1)?)
    }

    /// `numbers` count from 1, and may name lines that are not shown.
    pub fn mark(&mut self, numbers: RangeInclusive<usize>, sign: &str) {
        for (number, line) in (self.skipped + 1..).zip(&mut self.lines) {
            if numbers.contains(&number) {
                line.sign.get_or_insert_with(|| sign.into());
            }
        }
    }
}

fn class(kind: TokenKind) -> Option<&'static str> {
    match kind {
        TokenKind::Word | TokenKind::Symbol => None,
        TokenKind::Keyword => Some("kw"),
        TokenKind::Literal => Some("str"),
        TokenKind::Number => Some("num"),
        TokenKind::Comment => Some("rem"),
    }
}
