//! Parses TOML, and finds the place in the file of a character inside one of its texts.

use std::sync::Arc;

use anyhow::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{Document, Syntax};
use super::value::{Kind, Value};
use super::{Field, KeyFault};
use crate::model::{Text, text};

impl Field {
    /// `file` is what messages call it.
    pub fn toml(file: String, text: &str) -> Result<Self> {
        let document = Document::new(file, Syntax::Toml, text);
        let root = DeTable::parse(text).map_err(|error| unreadable(&document, &error))?;
        let root = Value::new(table(root.get_ref()), Some(0..0));
        Ok(document.with_root(root))
    }

    /// A fault at a `line` and a `column` of this value's text. Both count from 1.
    pub fn fault_inside(&self, line: usize, column: usize, remedy: Text) -> Error {
        let (document, span) = (&self.document, self.value.span.clone().unwrap_or_default());
        let lines = self.text().unwrap_or_default().split_inclusive('\n');
        let above = lines.take(line.saturating_sub(1)).flat_map(str::chars);
        let position = above.count() + column.saturating_sub(1);
        let offsets = character_offsets(document.text.get(span.clone()).unwrap_or_default());
        let offset = span.start + offsets.get(position).unwrap_or(&0);

        let before = document.text.get(..offset).unwrap_or_default();
        let place = text!(
            "{file}, line {line}, column {column}: `{key}`",
            "{file}, linia {line}, coloana {column}: `{key}`",
            file = document.file,
            line = document.line_of(offset),
            column = before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            key = self.key
        );
        let message = place.then(": ", remedy.clone());
        KeyFault { message, remedy }.into()
    }
}

fn table(parsed: &DeTable) -> Kind {
    let members = parsed
        .iter()
        .map(|(key, it)| (key.get_ref().to_string(), value(it)));
    Kind::Table(members.collect())
}

fn value(parsed: &Spanned<DeValue>) -> Arc<Value> {
    let kind = match parsed.get_ref() {
        DeValue::String(text) => Kind::Text(text.to_string()),
        DeValue::Boolean(flag) => Kind::Flag(*flag),
        DeValue::Integer(number) => {
            let (digits, radix) = (number.as_str(), number.radix());
            Kind::Number {
                written: number.to_string(),
                amount: i64::from_str_radix(digits, radix).ok().map(|it| it as f64),
                whole: u64::from_str_radix(digits, radix).ok(),
            }
        }
        DeValue::Float(number) => Kind::Number {
            written: number.to_string(),
            amount: number.as_str().parse().ok(),
            whole: None,
        },
        DeValue::Datetime(moment) => Kind::Moment(moment.to_string()),
        DeValue::Array(items) => Kind::List(items.iter().map(value).collect()),
        DeValue::Table(inner) => table(inner),
    };
    Value::new(kind, Some(parsed.span()))
}

fn unreadable(document: &Document, error: &toml::de::Error) -> Text {
    let Document { file, text, .. } = document;
    let line = document.line_of(error.span().map_or(0, |span| span.start));
    let written_on = |line: usize| text.lines().nth(line - 1).unwrap_or_default().trim();
    // A text that is not closed is noticed only on the next line.
    for line in (line - 1).max(1)..=line {
        let written = written_on(line);
        if let Some(Text { en, ro }) = quoting_remedy(written) {
            return text!(
                "{file}, line {line}: cannot read `{written:.60}`: {en}",
                "{file}, linia {line}: nu se poate citi `{written:.60}`: {ro}"
            );
        }
    }
    let written = written_on(line);
    text!(
        "{file}, line {line}: cannot read `{written:.60}`: {why}; write each key once, as \
                 key = 1.5 or key = \"text\", with straight quotes, and / in paths",
        "{file}, linia {line}: nu se poate citi `{written:.60}`; scrieți fiecare cheie o \
                 singură dată, sub forma cheie = 1.5 sau cheie = \"text\", cu ghilimele drepte, \
                 cu parantezele închise și cu / în căi",
        why = error.message()
    )
}

/// For a line that cannot be read, if the quotation marks of its text are the reason.
fn quoting_remedy(line: &str) -> Option<Text> {
    let (key, value) = line.split_once('=')?;
    let (key, value) = (key.trim(), value.trim());
    let mark = value.chars().next().filter(|it| ['"', '\''].contains(it))?;
    let after = value.strip_prefix(mark)?;
    // A line that is right by itself has some other fault, such as a key that came before.
    if after.starts_with(mark) || DeTable::parse(line).is_ok() {
        return None;
    }
    let Some((inside, _)) = after.rsplit_once(mark) else {
        return Some(text!(
            "the text is not closed; end it with {mark}, or put \"\"\" before and after a text of several lines",
            "textul nu se închide; încheiați-l cu {mark} sau puneți \"\"\" înainte și după un text de mai multe linii"
        ));
    };
    let other = if mark == '"' { '\'' } else { '"' };
    inside.contains(mark).then(|| {
        text!(
            "the text ends at its second {mark}; put other marks around it, as in {key} = {other}{inside}{other}",
            "textul se termină la al doilea {mark}; puneți-l între alte semne, ca în {key} = {other}{inside}{other}"
        )
    })
}

/// Where each character of a TOML string is `written`, in bytes from its opening quote.
fn character_offsets(written: &str) -> Vec<usize> {
    let is_long = written.starts_with("\"\"\"") || written.starts_with("'''");
    let mut rest = written
        .get(if is_long { 3 } else { 1 }..)
        .unwrap_or_default();
    // A line end right after the opening quotes is no part of the text.
    rest = (rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'))).unwrap_or(rest);
    let mut offsets = Vec::new();
    while let Some(first) = rest.chars().next() {
        let escaped = rest.strip_prefix('\\').filter(|_| written.starts_with('"'));
        if let Some(joined) = escaped.filter(|it| it.starts_with(char::is_whitespace)) {
            rest = joined.trim_start();
            continue;
        }
        offsets.push(written.len() - rest.len());
        let length = match escaped.and_then(|it| it.chars().next()) {
            Some('U') => 10,
            Some('u') => 6,
            Some('x') => 4,
            Some(_) => 2,
            None => first.len_utf8(),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    offsets
}
