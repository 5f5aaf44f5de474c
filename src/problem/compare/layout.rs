//! Tells how an output that has the answer's words is laid out, going by the start of each.

use crate::model::Layout;

/// A drawing or a table shows its shape well within this much.
pub const SAMPLE_BYTES: u64 = 4096;

/// A word, and the white space before it.
struct Placed<'a> {
    word: &'a [u8],
    /// From 0.
    line: usize,
    /// What stands between it and the word before it, or the start of its line.
    gap: &'a [u8],
    starts_line: bool,
}

/// `None` if a comparison by lines would find no difference.
pub fn of(answer: &[u8], output: &[u8]) -> Option<Layout> {
    if answer == output {
        return None;
    }
    let (answer, output) = (placed(answer), placed(output));
    let pairs = || answer.iter().zip(&output);
    if pairs().all(|(a, b)| a.line == b.line && a.gap == b.gap) {
        return None;
    }
    let breaks_elsewhere = pairs().any(|(a, b)| a.starts_line != b.starts_line);
    let shifts = pairs()
        .filter(|(a, _)| a.starts_line)
        .map(|(a, b)| a.gap.len() as isize - b.gap.len() as isize);
    let loses_a_column = pairs().any(|(a, b)| !a.starts_line && a.gap != b" " && a.gap != b.gap);
    let is_visible = breaks_elsewhere || varies(shifts) || loses_a_column;
    if is_visible && (has_shape(&answer) || has_shape(&output)) {
        Some(Layout::OtherShape)
    } else {
        Some(Layout::OtherSpacing)
    }
}

fn placed(text: &[u8]) -> Vec<Placed<'_>> {
    let mut words = Vec::new();
    for (line, mut rest) in text.split(|&byte| byte == b'\n').enumerate() {
        let mut starts_line = true;
        while let Some(start) = rest.iter().position(|it| !it.is_ascii_whitespace()) {
            let (gap, from_word) = rest.split_at(start);
            let end = from_word.iter().position(u8::is_ascii_whitespace);
            let (word, after) = from_word.split_at(end.unwrap_or(from_word.len()));
            words.push(Placed {
                word,
                line,
                gap,
                starts_line,
            });
            (rest, starts_line) = (after, false);
        }
    }
    words
}

/// A table, an indented text or a drawing. A list is none, whether it goes across or down.
fn has_shape(words: &[Placed]) -> bool {
    let rows = Vec::from_iter(words.chunk_by(|a, b| a.line == b.line));
    let is_table = rows.iter().filter(|row| row.len() > 1).count() > 1;
    let is_indented = varies(rows.iter().map(|row| row[0].gap.len()));
    let is_drawn = |it: &Placed| !it.word.iter().any(u8::is_ascii_alphanumeric);
    is_table || is_indented || (rows.len() > 1 && words.iter().all(is_drawn))
}

fn varies<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    let first = items.next();
    items.any(|item| Some(item) != first)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(answer: &str, output: &str) -> Option<Layout> {
        of(answer.as_bytes(), output.as_bytes())
    }

    #[test]
    fn a_drawing_or_a_table_of_another_shape_is_told_from_mere_spacing() {
        for (answer, output) in [
            (" *\n**\n", "*\n**\n"),
            ("1\n12\n", " 1\n12\n"),
            ("*\n**\n", "* **"),
            ("1 2\n3 4\n", "1 2 3 4\n"),
            ("* * *\n*   *\n", "* * *\n* *\n"),
        ] {
            assert_eq!(layout(answer, output), Some(Layout::OtherShape), "{output}");
        }
        for (answer, output) in [
            ("1 2 3\n", "1\n2\n3\n"),
            ("3\n1 2 3\n", "3 1 2 3"),
            ("7\n", "\n 7\n"),
            ("1 2\n3 4\n", " 1  2\n\n 3  4\n"),
        ] {
            let found = layout(answer, output);
            assert_eq!(found, Some(Layout::OtherSpacing), "{output}");
        }
        assert_eq!(layout("1 2\n3 4\n", "1 2 \r\n3 4 \r\n\n"), None);
    }
}
