//! An output or an answer, as the numbers, words and signs that a reader sees in it.

use std::ops::Range;

/// In characters.
pub const LONGEST_QUOTE: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Number,
    Word,
    /// One character that is no letter, digit or white space.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub kind: ItemKind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl Item<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub struct Items<'a> {
    pub text: &'a str,
    pub all: Vec<Item<'a>>,
}

impl<'a> Items<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::without(text, &[])
    }

    /// Passes over the `skipped` bytes, which are in order and do not overlap.
    pub fn without(text: &'a str, skipped: &[Range<usize>]) -> Self {
        let (mut all, mut start) = (Vec::new(), 0);
        for gap in skipped.iter().chain([&(text.len()..text.len())]) {
            while let Some(first) = text[start..gap.start].chars().next() {
                let rest = &text[start..gap.start];
                // In `3-5` the dash is no minus.
                let may_be_negative = !text[..start].ends_with(char::is_alphanumeric);
                let (kind, length) = match number_length(rest, may_be_negative) {
                    Some(length) => (ItemKind::Number, length),
                    None if first.is_alphabetic() => {
                        (ItemKind::Word, run(rest, char::is_alphabetic))
                    }
                    None => (ItemKind::Sign, first.len_utf8()),
                };
                if !first.is_ascii_whitespace() {
                    let text = &rest[..length];
                    all.push(Item { kind, text, start });
                }
                start += length;
            }
            start = gap.end;
        }
        Self { text, all }
    }

    pub fn of_kind(&self, kind: ItemKind) -> Vec<Item<'a>> {
        self.all
            .iter()
            .copied()
            .filter(|it| it.kind == kind)
            .collect()
    }

    /// The numbers and the words.
    pub fn values(&self) -> Vec<Item<'a>> {
        let items = self.all.iter().copied();
        items.filter(|it| it.kind != ItemKind::Sign).collect()
    }

    /// The pairs that differ. `None` unless both have equally many items.
    pub fn differing(&self, other: &Self) -> Option<Vec<(Item<'a>, Item<'a>)>> {
        let pairs = self.all.iter().copied().zip(other.all.iter().copied());
        let pairs = pairs.filter(|(a, b)| a.text != b.text);
        (self.all.len() == other.all.len()).then(|| pairs.collect())
    }

    /// The text of `bytes` with the rest of its line or, if that is long, with the words beside it.
    pub fn around(&self, bytes: Range<usize>) -> &'a str {
        let widened = |is_end: fn(char) -> bool| {
            let start = self.text[..bytes.start]
                .rfind(is_end)
                .map_or(0, |at| at + 1);
            start..bytes.end + run(&self.text[bytes.end..], |c| !is_end(c))
        };
        let line = widened(|c| c == '\n' || c == '\r');
        let words = widened(|c| c.is_ascii_whitespace());
        if line.len() <= LONGEST_QUOTE {
            &self.text[line]
        } else if bytes.start - words.start <= LONGEST_QUOTE / 2 {
            &self.text[words]
        } else {
            &self.text[bytes.start..words.end]
        }
    }
}

pub fn texts<'a>(items: &[Item<'a>]) -> Vec<&'a str> {
    items.iter().map(|item| item.text).collect()
}

/// The bytes from the first of some items to the last.
pub fn span(items: &[Item]) -> Option<Range<usize>> {
    Some(items.first()?.start..items.last()?.bytes().end)
}

/// How many items both start with.
pub fn shared_start(a: &[Item], b: &[Item]) -> usize {
    a.iter()
        .zip(b)
        .take_while(|(a, b)| a.text == b.text)
        .count()
}

/// The first of `whole` that `part` leaves out, if `part` is `whole` with some items left out.
pub fn first_left_out<'a>(part: &[Item], whole: &[Item<'a>]) -> Option<Item<'a>> {
    let mut rest = whole.iter();
    let is_part = part.iter().all(|item| rest.any(|it| it.text == item.text));
    whole
        .get(shared_start(part, whole))
        .copied()
        .filter(|_| is_part)
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn number_length(text: &str, may_be_negative: bool) -> Option<usize> {
    let digits_after = |at: usize, mark: &str| {
        let digits = run(text[at..].strip_prefix(mark)?, |c| c.is_ascii_digit());
        (digits > 0).then_some(at + mark.len() + digits)
    };
    let negative = digits_after(0, "-").filter(|_| may_be_negative);
    let end = negative.or_else(|| digits_after(0, ""))?;
    let end = digits_after(end, ".").unwrap_or(end);
    let mut exponents = ["e+", "e-", "E+", "E-"].into_iter();
    Some(
        exponents
            .find_map(|mark| digits_after(end, mark))
            .unwrap_or(end),
    )
}
