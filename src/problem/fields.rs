//! Reads TOML so that every complaint names the file, the line, the key and the remedy.

use anyhow::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::{Text, text};

pub struct Document<'a> {
    file: String,
    text: &'a str,
    line_starts: Vec<usize>,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(file: String, text: &'a str) -> Result<Self> {
        let line_ends = text.match_indices('\n').map(|(end, _)| end + 1);
        let line_starts: Vec<usize> = std::iter::once(0).chain(line_ends).collect();
        let root = DeTable::parse(text).map_err(|error| {
            let line = line_of(&line_starts, error.span().map_or(0, |span| span.start));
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
        })?;
        let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
        Ok(Self {
            file,
            text,
            line_starts,
            root,
        })
    }

    pub fn root(&self) -> Field<'_> {
        Field {
            document: self,
            key: String::new(),
            value: &self.root,
        }
    }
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

fn line_of(line_starts: &[usize], offset: usize) -> usize {
    line_starts.partition_point(|&start| start <= offset)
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

/// What is wrong with a value. A form shows only the remedy, beside the field.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct KeyFault {
    #[source]
    message: Text,
    pub remedy: Text,
}

/// A value, and where it was written.
#[derive(Clone)]
pub struct Field<'a> {
    document: &'a Document<'a>,
    key: String,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub fn place(&self) -> Text {
        let line = line_of(&self.document.line_starts, self.value.span().start);
        text!(
            "{file}, line {line}",
            "{file}, linia {line}",
            file = self.document.file
        )
    }

    /// Its place and its key, or only the file for the whole document.
    pub fn label(&self) -> Text {
        match self.key.as_str() {
            "" => Text::verbatim(&self.document.file),
            key => self.place().then(": ", Text::verbatim(format!("`{key}`"))),
        }
    }

    pub fn fault(&self, remedy: Text) -> Error {
        let message = self.label().then(": ", remedy.clone());
        KeyFault { message, remedy }.into()
    }

    /// A fault at a `line` and a `column` of this value's text. Both count from 1.
    pub fn fault_inside(&self, line: usize, column: usize, remedy: Text) -> Error {
        let (document, span) = (self.document, self.value.span());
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
            line = line_of(&document.line_starts, offset),
            column = before.chars().rev().take_while(|&c| c != '\n').count() + 1,
            key = self.key
        );
        let message = place.then(": ", remedy.clone());
        KeyFault { message, remedy }.into()
    }

    /// A table's keys, each with its value.
    pub fn pairs(&self) -> Result<Vec<(String, Self)>> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.fault(text!(
                "write [{key}], and then a line for each key",
                "scrieți [{key}] și apoi câte o linie pentru fiecare cheie",
                key = self.key
            )));
        };
        Ok(table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), self.child(key.get_ref(), value)))
            .collect())
    }

    /// The fault of `key`, or of this table if the key is missing.
    pub fn fault_at(&self, key: &str, remedy: Text) -> Error {
        self.get(key).as_ref().unwrap_or(self).fault(remedy)
    }

    /// Checks that this is a table with no keys but the `known` ones.
    pub fn expect_keys(&self, known: &[&str]) -> Result<()> {
        let keys = known.join(", ");
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.fault(text!(
                "give a table, whose keys can be: {keys}",
                "scrieți un tabel, ale cărui chei pot fi: {keys}"
            )));
        };
        let unknown = (table.iter()).find(|(key, _)| !known.contains(&key.get_ref().as_ref()));
        let Some((key, value)) = unknown else {
            return Ok(());
        };
        let remedy = match super::closest(key.get_ref(), known.iter().copied()) {
            Some(meant) => text!(
                "unknown key; did you mean `{meant}`?",
                "cheie necunoscută; ați vrut să scrieți `{meant}`?"
            ),
            None => text!(
                "unknown key; remove it or move it, as the keys here are: {keys}",
                "cheie necunoscută; ștergeți-o sau mutați-o, fiindcă aici cheile sunt: {keys}"
            ),
        };
        Err(self.child(key.get_ref(), value).fault(remedy))
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(key, self.value.get_ref().get(key)?))
    }

    pub fn require(&self, key: &str, example: &str) -> Result<Self> {
        (self.get(key)).ok_or_else(|| {
            self.fault(text!(
                "`{key}` is missing; add {key} = {example}",
                "lipsește `{key}`; adăugați {key} = {example}"
            ))
        })
    }

    /// Reads `key` with `read`, if it is there.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    fn child(&self, key: &str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let dot = if self.key.is_empty() { "" } else { "." };
        Self {
            document: self.document,
            key: format!("{}{dot}{key}", self.key),
            value,
        }
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        match self.value.get_ref() {
            DeValue::Array(items) if !items.is_empty() => Ok(items
                .iter()
                .map(|value| Self {
                    value,
                    ..self.clone()
                })
                .collect()),
            DeValue::Table(_) => Err(self.fault(text!(
                "write [[{key}]], in double brackets",
                "scrieți [[{key}]], cu paranteze duble",
                key = self.key
            ))),
            _ => Err(self.fault(text!(
                "give a list of one or more items, between [ and ]",
                "scrieți o listă cu cel puțin un element, între [ și ]"
            ))),
        }
    }

    /// Unlike [`Self::items`], it may be empty.
    pub fn list(&self) -> Result<Vec<Self>> {
        match self.value.get_ref() {
            DeValue::Array(items) if items.is_empty() => Ok(Vec::new()),
            DeValue::Array(_) => self.items(),
            _ => Err(self.fault(text!(
                "give a list, such as [\"one\", \"two\"]",
                "scrieți o listă, de exemplu [\"unu\", \"doi\"]"
            ))),
        }
    }

    /// A single text stands for a list of one.
    pub fn one_or_more(&self) -> Result<Vec<Self>> {
        match self.text() {
            Ok(_) => Ok(vec![self.clone()]),
            Err(_) => self.list(),
        }
    }

    /// As [`Self::one_or_more`], and empty if there is no such key.
    pub fn texts_under(&self, key: &str) -> Result<Vec<Self>> {
        Ok(self.optional(key, Self::one_or_more)?.unwrap_or_default())
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value.get_ref(), DeValue::Table(_))
    }

    pub fn text(&self) -> Result<&'a str> {
        (self.value.get_ref().as_str()).ok_or_else(|| {
            self.fault(text!(
                "give text, between \" and \"",
                "scrieți un text, între \" și \""
            ))
        })
    }

    /// Text, or else a number, a date or a time that was left without quotes.
    pub fn as_written(&self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Datetime(moment) => Ok(moment.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        (self.value.get_ref().as_bool()).ok_or_else(|| {
            self.fault(text!(
                "give true or false, with no quotes",
                "scrieți true sau false, fără ghilimele"
            ))
        })
    }

    pub fn whole_number(&self) -> Result<u64> {
        (self.value.get_ref().as_integer())
            .and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok())
            .ok_or_else(|| {
                self.fault(text!(
                    "give a whole number, 0 or more, with no quotes",
                    "scrieți un număr întreg, cel puțin 0, fără ghilimele"
                ))
            })
    }

    pub fn number(&self) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::Integer(number) => (i64::from_str_radix(number.as_str(), number.radix()).ok())
                .map(|number| number as f64),
            _ => None,
        };
        number.ok_or_else(|| {
            self.fault(text!(
                "give a number such as 2 or 0.5, with no quotes or unit",
                "scrieți un număr precum 2 sau 0.5, fără ghilimele și fără unitate"
            ))
        })
    }

    /// A path that stays inside the package, with `/` between its parts.
    pub fn path(&self) -> Result<String> {
        super::formats::manifest::sources::inside(self.text()?).map_err(|why| self.fault(why))
    }
}
