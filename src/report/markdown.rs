//! A Markdown statement, set for the terminal. Like the report, it reads well without its colours.

use std::io;
use std::mem::take;

use anstyle::Style;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::page::{Line, Page};
use super::style::{ACCENT, FAINT, PLAIN};
use crate::problem::statement::{formula, markup};

pub fn write(page: &mut Page, markdown: &str) -> io::Result<()> {
    let mut setter = Setter {
        page,
        text: Line::default(),
        styles: Vec::new(),
        margins: Vec::new(),
        marker: None,
        lists: Vec::new(),
        links: Vec::new(),
        code: None,
        table: Vec::new(),
        cell: Vec::new(),
        script: None,
        in_cell: false,
    };
    (markup::read(markdown).events.into_iter()).try_for_each(|event| setter.event(event))?;
    setter.flush()
}

struct Setter<'a, 'out> {
    page: &'a mut Page<'out>,
    /// The paragraph, heading or table cell so far.
    text: Line,
    styles: Vec<Style>,
    /// The columns that each open list item or quotation takes.
    margins: Vec<usize>,
    /// The bullet or number of an item that has written nothing yet.
    marker: Option<Line>,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    /// What to write after each open link.
    links: Vec<String>,
    code: Option<String>,
    /// Its rows, their cells, and the lines of each.
    table: Vec<Vec<Vec<Line>>>,
    /// The open cell's earlier lines.
    cell: Vec<Line>,
    /// The text so far of an open `<sup>` or `<sub>`.
    script: Option<String>,
    in_cell: bool,
}

impl Setter<'_, '_> {
    fn event(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Start(tag) => return self.start(tag),
            Event::End(tag) => return self.end(tag),
            Event::InlineHtml(tag) => return self.html(&tag),
            Event::InlineMath(tex) => self.add(self.style(), &formula::plain(&tex)),
            Event::DisplayMath(tex) => {
                self.break_line()?;
                self.add(self.style(), &formula::plain(&tex));
                return self.break_line();
            }
            Event::Text(text) => match self.script.as_mut().or(self.code.as_mut()) {
                Some(code) => *code += &text,
                None if self.text.width() == 0 && text.trim().is_empty() => {}
                None => self.add(self.style(), &text.replace(['\t', '\r', '\n'], " ")),
            },
            Event::Code(code) => self.add(ACCENT.effects(self.style().get_effects()), &code),
            Event::SoftBreak => self.add(PLAIN, " "),
            Event::HardBreak => return self.break_line(),
            Event::Rule => {
                self.new_block()?;
                return self.rule("─", self.page.width());
            }
            _ => {}
        }
        Ok(())
    }

    /// Sets a tag as the Markdown that means the same.
    fn html(&mut self, tag: &str) -> io::Result<()> {
        let is_end = tag.starts_with("</");
        let name = tag.trim_matches(['<', '/', '>']).split(' ').next();
        let same = match name.unwrap_or_default() {
            name @ ("sup" | "sub") => {
                let shift = if name == "sup" {
                    formula::raised
                } else {
                    formula::lowered
                };
                let text = std::mem::replace(&mut self.script, (!is_end).then(String::new));
                self.add(self.style(), &shift(&text.unwrap_or_default()));
                return Ok(());
            }
            "b" | "strong" => Tag::Strong,
            "i" | "em" | "var" => Tag::Emphasis,
            "td" | "th" => Tag::TableCell,
            _ if self.in_cell => return Ok(()),
            "table" => Tag::Table(Vec::new()),
            "tr" => Tag::TableRow,
            "pre" => Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented),
            "ul" => Tag::List(None),
            "ol" => Tag::List(Some(1)),
            "li" => {
                self.flush()?;
                Tag::Item
            }
            "p" | "section" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "dt" | "dd" | "caption" => {
                Tag::Paragraph
            }
            _ => return Ok(()),
        };
        if is_end {
            self.end(same.to_end())
        } else {
            self.start(same)
        }
    }

    fn break_line(&mut self) -> io::Result<()> {
        if !self.in_cell {
            return self.flush();
        }
        self.cell.push(take(&mut self.text));
        Ok(())
    }

    fn start(&mut self, tag: Tag) -> io::Result<()> {
        match tag {
            Tag::Paragraph | Tag::Table(_) | Tag::HtmlBlock => self.new_block()?,
            Tag::Heading { .. } => {
                self.new_block()?;
                self.styles.push(self.style().bold());
            }
            Tag::Strong => self.styles.push(self.style().bold()),
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::CodeBlock(_) => {
                self.new_block()?;
                self.code = Some(String::new());
            }
            Tag::BlockQuote(_) => {
                self.new_block()?;
                self.margins.push(4);
            }
            Tag::List(first) => {
                self.flush()?;
                if self.lists.is_empty() {
                    self.page.gap()?;
                }
                self.lists.push(first);
            }
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "• ".into(),
                };
                self.marker = Some(self.margin().and(PLAIN, &marker));
                self.margins.push(marker.chars().count());
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(format!(" ({dest_url})"));
            }
            Tag::TableHead => {
                self.styles.push(self.style().bold());
                self.table.push(Vec::new());
            }
            Tag::TableCell => self.in_cell = true,
            Tag::TableRow => self.table.push(Vec::new()),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) -> io::Result<()> {
        match tag {
            TagEnd::Paragraph => self.flush()?,
            TagEnd::Heading(level) => {
                let width = self.text.width();
                self.styles.pop();
                self.flush()?;
                self.rule(
                    if level == HeadingLevel::H1 {
                        "═"
                    } else {
                        "─"
                    },
                    width,
                )?;
            }
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::TableHead => drop(self.styles.pop()),
            TagEnd::CodeBlock => {
                let code = self.code.take().unwrap_or_default();
                let margin = self.margin().and(PLAIN, "    ");
                self.page.block(&margin, ACCENT, &code)?;
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush()?;
                self.margins.pop();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Link | TagEnd::Image => {
                let address = self.links.pop().unwrap_or_default();
                self.add(FAINT, &address);
            }
            TagEnd::TableCell => {
                self.in_cell = false;
                self.cell.push(take(&mut self.text));
                let cell = take(&mut self.cell);
                if let Some(row) = self.table.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => self.set_table()?,
            _ => {}
        }
        Ok(())
    }

    /// The last column wraps if the table is too wide.
    fn set_table(&mut self) -> io::Result<()> {
        const GAP: usize = 3;
        let rows = take(&mut self.table);
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .flatten()
                .map(Line::width)
                .max()
        };
        let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
        let is_tall = rows.iter().flatten().any(|cell| cell.len() > 1);
        for (position, row) in rows.into_iter().enumerate() {
            if is_tall && position > 1 {
                self.page.gap()?;
            }
            for at in 0..row.iter().map(Vec::len).max().unwrap_or(1) {
                let line_of = |cell: &Vec<Line>| cell.get(at).cloned().unwrap_or_default();
                let mut lines = Vec::from_iter(row.iter().map(line_of));
                let last = lines.pop().unwrap_or_default();
                let cells = lines.into_iter().zip(&widths);
                let left = cells.fold(self.margin(), |left, (cell, width)| {
                    left.then(&cell.pad(width + GAP))
                });
                self.page.hang(left, last)?;
            }
            if position == 0 {
                self.rule(
                    "─",
                    widths.iter().sum::<usize>() + GAP * columns.saturating_sub(1),
                )?;
            }
        }
        Ok(())
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or(PLAIN)
    }

    fn margin(&self) -> Line {
        Line::default().pad(self.margins.iter().sum())
    }

    fn add(&mut self, style: Style, text: &str) {
        self.text = take(&mut self.text).and(style, text);
    }

    fn rule(&mut self, stroke: &str, width: usize) -> io::Result<()> {
        let margin = self.margin();
        let room = self.page.width().saturating_sub(margin.width());
        (self.page).line(margin.and(FAINT, stroke.repeat(width.min(room))))
    }

    fn new_block(&mut self) -> io::Result<()> {
        self.flush()?;
        self.page.gap()
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.text.width() == 0 {
            return Ok(());
        }
        let label = self.marker.take().unwrap_or_else(|| self.margin());
        self.page.hang(label, take(&mut self.text))
    }
}
