//! Turns the commands of a LaTeX text into Markdown. One that is unknown leaves its text.

use std::collections::HashMap;

use super::is_among;
use super::vocabulary::{self, Style};

/// Deeper braces are dropped, which bounds the recursion.
const MAX_DEPTH: usize = 50;
const MAX_MACRO_BYTES: usize = 1000;
/// They mark the ends of cells and rows until their table is put together.
const CELL: char = '\u{1}';
const ROW: char = '\u{2}';

pub fn to_markdown(latex: &str) -> String {
    let mut reader = Reader {
        rest: latex,
        depth: 0,
        in_table: false,
        in_code: false,
        macros: HashMap::new(),
    };
    reader.text()
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
    /// A table is HTML, since a formula in a cell may hold a `|`.
    in_table: bool,
    in_code: bool,
    /// The author's own commands that take no arguments, as Markdown.
    macros: HashMap<&'a str, String>,
}

impl<'a> Reader<'a> {
    /// All that is left.
    fn text(&mut self) -> String {
        let mut text = String::new();
        while let Some(next) = self.rest.chars().next() {
            if next == '{' {
                text += &self.argument();
            } else if self.eat("\\") {
                let shown = self.command();
                // An empty line would put a list's items in paragraphs.
                let starts_line = text.trim_end_matches([' ', '\t']).ends_with('\n');
                let skipped = usize::from(starts_line && shown.starts_with("\n- "));
                text += &shown[skipped..];
            } else if self.eat("``") || self.eat("''") {
                text.push('"');
            } else if !self.in_code && self.eat("---") {
                text.push('—');
            } else {
                self.rest = &self.rest[next.len_utf8()..];
                match next {
                    '}' => {}
                    '~' => text.push(' '),
                    '`' => text.push('\''),
                    '&' if self.in_table => text.push(CELL),
                    '*' | '_' | '<' if self.in_code => text += &entity(next),
                    _ => text.push(next),
                }
            }
        }
        text
    }

    /// What follows a backslash.
    fn command(&mut self) -> String {
        let name = self.word();
        if name.is_empty() {
            return self.symbol();
        }
        self.eat("*");
        if let Some(text) = self.macros.get(name) {
            return text.clone();
        }
        if let Some(style) = vocabulary::style(name) {
            return self.styled(style, vocabulary::is_declaration(name));
        }
        if let Some(count) = vocabulary::silent_arguments(name) {
            self.skip_arguments(count);
            return String::new();
        }
        if let Some(text) = vocabulary::replacement(name) {
            return text.to_owned();
        }
        match name {
            "begin" => self.environment(),
            "end" => match is_among(self.raw_argument(), vocabulary::BLOCKS) {
                true => "\n\n".into(),
                false => String::new(),
            },
            "problemname" => format!("# {}\n", self.argument().trim()),
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                format!("\n\n## {}\n\n", self.argument().trim())
            }
            "item" => {
                let label = self.option().map(|it| self.nested(it) + " ");
                self.rest = self.rest.trim_start();
                let start = if self.in_table { "<br>" } else { "\n" };
                format!("{start}- {}", label.unwrap_or_default())
            }
            "includegraphics" => {
                self.option();
                self.picture()
            }
            "illustration" => {
                self.raw_argument();
                format!("\n\n{}\n\n{}\n\n", self.picture(), self.argument())
            }
            "mbox" | "text" | "textrm" | "underline" | "caption" => self.argument(),
            "url" => self.raw_argument().to_owned(),
            "newcommand" | "renewcommand" | "providecommand" | "def" => self.definition(),
            "tabularnewline" => ROW.into(),
            "c" | "u" | "v" | "H" if self.rest.starts_with('{') => self.accented(name),
            _ => self.unknown(name),
        }
    }

    fn symbol(&mut self) -> String {
        let Some(symbol) = self.rest.chars().next() else {
            return String::new();
        };
        let (written, rest) = self.rest.split_at(symbol.len_utf8());
        self.rest = rest;
        match symbol {
            '\\' => {
                self.eat("*");
                if self.rest.starts_with('[') && self.rest[1..].starts_with(char::is_numeric) {
                    self.option();
                }
                (if self.in_table { ROW } else { '\n' }).into()
            }
            ',' | ';' | ':' | ' ' | '\n' => " ".into(),
            '-' | '/' | '!' | '@' => String::new(),
            '\'' | '`' | '"' | '^' | '~' => self.accented(written),
            '&' if self.in_table => "&amp;".into(),
            '_' | '$' | '*' => entity(symbol),
            _ => symbol.into(),
        }
    }

    fn accented(&mut self, accent: &str) -> String {
        let letter = match self.rest.chars().next() {
            Some('{') => self.argument(),
            Some(letter) if letter.is_alphabetic() => {
                self.rest = &self.rest[letter.len_utf8()..];
                letter.into()
            }
            _ => String::new(),
        };
        vocabulary::accented(&letter, accent)
    }

    /// Its arguments, or else its name.
    fn unknown(&mut self, name: &str) -> String {
        self.option();
        self.skip_arguments(vocabulary::settings_before_text(name));
        let mut arguments = Vec::new();
        while self.rest.starts_with('{') {
            arguments.push(self.argument());
        }
        arguments.retain(|argument| !argument.is_empty());
        match arguments.is_empty() && vocabulary::settings_before_text(name) == 0 {
            true => name.to_owned(),
            false => arguments.join(" "),
        }
    }

    /// A declaration such as `\bf` lasts to the end of its group. Polygon also gives it an argument.
    fn styled(&mut self, style: Style, is_declaration: bool) -> String {
        let was_code = self.in_code;
        self.in_code |= style == Style::Code;
        let inner = if !is_declaration || self.rest.starts_with('{') {
            self.argument()
        } else {
            self.rest = self.rest.trim_start_matches(' ');
            let scope = self.rest_of_scope();
            self.nested(scope)
        };
        self.in_code = was_code;
        let words = inner.trim();
        if words.is_empty() || words.contains("\n\n") || words.contains("\n-") {
            return inner;
        }
        let (start, end) = style.marks(self.in_table);
        let before = &inner[..inner.len() - inner.trim_start().len()];
        let after = &inner[inner.trim_end().len()..];
        format!("{before}{start}{words}{end}{after}")
    }

    /// Up to the end of the group, the cell, the environment or the paragraph.
    fn rest_of_scope(&mut self) -> &'a str {
        let mut end = closing(self.rest);
        let ends: &[&str] = match self.in_table {
            true => &["&", r"\\"],
            false if self.depth == 0 => &[r"\end", "\n\n"],
            false => &[r"\end"],
        };
        for mark in ends {
            end = self.rest[..end].find(mark).unwrap_or(end);
        }
        let (scope, rest) = self.rest.split_at(end);
        self.rest = rest;
        scope
    }

    fn environment(&mut self) -> String {
        let name = self.raw_argument();
        if name == "problem" {
            let title = self.argument();
            while self.rest.trim_start().starts_with('{') && !self.rest.starts_with("\n\n") {
                self.raw_argument();
            }
            return format!("# {}\n\n", title.trim());
        }
        self.option();
        self.skip_arguments(vocabulary::environment_arguments(name));
        if is_among(name, vocabulary::UNSHOWN) {
            self.body(name);
        } else if is_among(name, vocabulary::TABLES) {
            return self.table(name);
        }
        String::new()
    }

    fn table(&mut self, name: &str) -> String {
        let body = self.body(name);
        let was_table = std::mem::replace(&mut self.in_table, true);
        let cells = self.nested(body).replace('\n', " ");
        self.in_table = was_table;
        let rows = cells.split(ROW).filter(|row| !row.trim().is_empty());
        let rows = rows.map(|row| format!("<tr><td>{}</td></tr>", row.replace(CELL, "</td><td>")));
        format!("\n\n<table>{}</table>\n\n", String::from_iter(rows))
    }

    /// All up to the end of the environment, which may hold others of its kind.
    fn body(&mut self, name: &str) -> &'a str {
        let (begin, end) = (format!(r"\begin{{{name}}}"), format!(r"\end{{{name}}}"));
        let all = self.rest;
        let (mut open, mut done) = (1, 0);
        for (at, _) in all.match_indices(&end) {
            open += all[done..at].matches(&begin).count();
            open -= 1;
            done = at + end.len();
            if open == 0 {
                self.rest = &all[done..];
                return &all[..at];
            }
        }
        std::mem::take(&mut self.rest)
    }

    fn picture(&mut self) -> String {
        let path = self.raw_argument().trim();
        match self.in_table {
            true => format!("<img src=\"{path}\">"),
            false => format!("![](<{path}>)"),
        }
    }

    fn definition(&mut self) -> String {
        let name = match self.eat("\\") {
            true => self.word(),
            false => self.raw_argument().trim_start_matches('\\'),
        };
        let (parameters, rest) = self.rest.split_at(self.rest.find('{').unwrap_or(0));
        self.rest = rest;
        let text = self.argument();
        if parameters.trim().is_empty() && text.len() <= MAX_MACRO_BYTES {
            self.macros.insert(name, text);
        }
        String::new()
    }

    fn argument(&mut self) -> String {
        let raw = self.raw_argument();
        self.nested(raw)
    }

    fn nested(&mut self, latex: &'a str) -> String {
        if self.depth == MAX_DEPTH {
            return latex.replace(['{', '}', '\\'], "");
        }
        let outer = std::mem::replace(&mut self.rest, latex);
        self.depth += 1;
        let text = self.text();
        self.depth -= 1;
        self.rest = outer;
        text
    }

    /// What the next braces hold. Empty if none follow.
    fn raw_argument(&mut self) -> &'a str {
        let Some(inside) = self.rest.trim_start().strip_prefix('{') else {
            return "";
        };
        let (argument, rest) = inside.split_at(closing(inside));
        self.rest = rest.strip_prefix('}').unwrap_or(rest);
        argument
    }

    fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            self.option();
            // As in `\cmidrule(lr){1-2}`.
            if let Some((_, rest)) = (self.rest.strip_prefix('(')).and_then(|it| it.split_once(')'))
            {
                self.rest = rest;
            }
            // As in `\setlength\parindent{0pt}`.
            if self.eat("\\") {
                self.word();
            } else {
                self.raw_argument();
            }
        }
    }

    /// What the square brackets right here hold.
    fn option(&mut self) -> Option<&'a str> {
        let (option, rest) = self.rest.strip_prefix('[')?.split_once(']')?;
        self.rest = rest;
        Some(option)
    }

    fn word(&mut self) -> &'a str {
        let rest = (self.rest).trim_start_matches(|it: char| it.is_ascii_alphabetic());
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        word
    }

    fn eat(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}

/// The position of the brace that closes the group that `text` is in, or else its end.
fn closing(text: &str) -> usize {
    let (mut open, mut is_escaped) = (0, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => {}
            b'{' => open += 1,
            b'}' if open == 0 => return at,
            b'}' => open -= 1,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

/// It means the character itself in Markdown and in HTML alike.
fn entity(character: char) -> String {
    format!("&#{};", u32::from(character))
}
