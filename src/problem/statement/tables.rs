//! Markdown ends a table's cell at any `|`, even that of `$|S|$`, and drops the cells that are then too many.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex_lite::{Captures, Regex};

use crate::base::pattern;

pub struct Mended {
    pub markdown: String,
    /// The rows that still have more cells than their table has columns.
    pub cut_rows: Vec<String>,
}

/// Escapes the bars in formulas and code, in each row that has too many cells.
pub fn mend(markdown: &str) -> Mended {
    let mut lines = Vec::from_iter(markdown.split_inclusive('\n').map(String::from));
    let mut cut_rows = Vec::new();
    for (at, columns) in rows(markdown) {
        if cells(&lines[at]) > columns {
            lines[at] = with_escaped_bars(&lines[at]);
        }
        if cells(&lines[at]) > columns {
            cut_rows.push(lines[at].trim().to_owned());
        }
    }
    Mended {
        markdown: lines.concat(),
        cut_rows,
    }
}

/// The position of each line that is a row, with its table's number of columns. The parser cannot
/// tell: to it, a heading with too many cells starts no table at all.
fn rows(markdown: &str) -> Vec<(usize, usize)> {
    static RULE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[\s>]*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*$"));
    let listings = Parser::new(markdown)
        .into_offset_iter()
        .filter_map(|(event, range)| {
            matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)).then_some(range)
        });
    let mut listings = listings.peekable();
    let (mut rows, mut columns, mut end) = (Vec::new(), None, 0);
    for (at, line) in markdown.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        while listings
            .next_if(|it: &Range<usize>| it.end <= start)
            .is_some()
        {}
        if line.trim().is_empty() || listings.peek().is_some_and(|it| it.start < end) {
            columns = None;
        } else if let Some(columns) = columns {
            rows.push((at, columns));
        } else if at > 0 && RULE.is_match(line) {
            columns = Some(cells(line));
            rows.push((at - 1, cells(line)));
        }
    }
    rows
}

fn cells(row: &str) -> usize {
    let row = row.replace(r"\|", "");
    let row = row.trim_start_matches([' ', '\t', '>']).trim_end();
    let row = row.strip_prefix('|').unwrap_or(row);
    row.strip_suffix('|').unwrap_or(row).split('|').count()
}

fn with_escaped_bars(row: &str) -> String {
    static SPAN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\\$|`[^`]+`|\$\$[^$]+\$\$|\$[^\s$](?:[^$]*[^\s$])?\$"));
    let escape = |span: &Captures| span[0].replace(r"\|", "|").replace('|', r"\|");
    SPAN.replace_all(row, escape).into_owned()
}
