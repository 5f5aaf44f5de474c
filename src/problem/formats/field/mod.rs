//! Values of a file of settings that know where they were written, so that every complaint names
//! the file, the key, the remedy and, if the parser gives it, the line.
//!
//! Each syntax is parsed into the one tree of [`value`]. A key with no value counts as missing.

mod document;
mod lines;
#[cfg(test)]
mod tests;
mod toml;
mod value;
mod xml;
mod yaml;

use std::sync::Arc;

use anyhow::{Error, Result};

use self::document::{Document, Syntax};
use self::value::{Kind, Value};
use crate::model::{Text, text};
use crate::problem::closest;

/// What is wrong with a value. A form shows only the remedy, beside the field.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct KeyFault {
    #[source]
    message: Text,
    pub remedy: Text,
}

/// A value, and where it was written. The default one is empty, and has no keys.
#[derive(Clone, Default)]
pub struct Field {
    document: Arc<Document>,
    key: String,
    value: Arc<Value>,
}

impl Field {
    /// A file as a whole, for the faults of one that is not parsed into values.
    pub fn of_file(file: String) -> Self {
        Document::new(file, Syntax::default(), "").with_root(Arc::default())
    }

    pub fn place(&self) -> Text {
        let file = &self.document.file;
        let Some(span) = &self.value.span else {
            return Text::verbatim(file);
        };
        let line = self.document.line_of(span.start);
        text!("{file}, line {line}", "{file}, linia {line}")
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
        // Forms edit only TOML, so a fault in another file has no field to stand beside.
        match self.document.syntax {
            Syntax::Toml => KeyFault { message, remedy }.into(),
            _ => message.into(),
        }
    }

    /// The fault of something that its format allows, and cairn does not follow.
    pub fn refusal(&self, Text { en, ro }: Text, remedy: Text) -> Error {
        self.fault(text!("cairn does not support {en}", "cairn nu acceptă {ro}").then("; ", remedy))
    }

    /// A [`Self::refusal`] that no small change to the package would mend.
    pub fn unsupported(&self, what: Text) -> Error {
        let remedy = text!(
            "describe the problem in a problem.toml instead",
            "descrieți problema într-un problem.toml"
        );
        self.refusal(what, remedy)
    }

    /// A table's keys, each with its value.
    pub fn pairs(&self) -> Result<Vec<(String, Self)>> {
        if !self.is_table() && !self.value.is_empty() {
            return Err(self.fault(self.document.syntax.table_remedy(&self.key)));
        }
        let members = self.value.members().unwrap_or_default().iter();
        Ok(members
            .filter(|(_, value)| !value.is_empty())
            .map(|(key, value)| (key.clone(), self.child(key, value)))
            .collect())
    }

    /// The fault of `key`, or of this table if the key is missing.
    pub fn fault_at(&self, key: &str, remedy: Text) -> Error {
        self.get(key).as_ref().unwrap_or(self).fault(remedy)
    }

    /// Checks that this is a table with no keys but the `known` ones. Each of those may hold
    /// several, with spaces between them.
    pub fn expect_keys(&self, known: &[&str]) -> Result<()> {
        let known = Vec::from_iter(known.iter().flat_map(|keys| keys.split_whitespace()));
        let keys = known.join(", ");
        let Ok(pairs) = self.pairs() else {
            return Err(self.fault(text!(
                "give a table, whose keys can be: {keys}",
                "scrieți un tabel, ale cărui chei pot fi: {keys}"
            )));
        };
        let unknown = pairs.iter().find(|(key, _)| !known.contains(&key.as_str()));
        let Some((key, value)) = unknown else {
            return Ok(());
        };
        let remedy = match closest(key, known.iter().copied()) {
            Some(meant) => text!(
                "unknown key; did you mean `{meant}`?",
                "cheie necunoscută; ați vrut să scrieți `{meant}`?"
            ),
            None => text!(
                "unknown key; remove it or move it, as the keys here are: {keys}",
                "cheie necunoscută; ștergeți-o sau mutați-o, fiindcă aici cheile sunt: {keys}"
            ),
        };
        Err(value.fault(remedy))
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        let value = self.value.member(key).filter(|value| !value.is_empty())?;
        Some(self.child(key, value))
    }

    /// As [`Self::get`], but a missing key gives an empty value, whose faults still name it.
    pub fn at(&self, key: &str) -> Self {
        self.get(key)
            .unwrap_or_else(|| self.child(key, &Arc::default()))
    }

    /// Even with no value.
    pub fn has(&self, key: &str) -> bool {
        self.value.member(key).is_some()
    }

    /// What is written for `key`, if that is a single value.
    pub fn text_at(&self, key: &str) -> Option<&str> {
        self.value.member(key)?.written()
    }

    /// Every value at a path such as `tests/test`, whose keys can repeat.
    pub fn all(&self, path: &str) -> Vec<Self> {
        let mut found = vec![self.clone()];
        for key in path.split('/') {
            for parent in std::mem::take(&mut found) {
                let members = parent.value.members().unwrap_or_default().iter();
                let meant = members.filter(|(name, _)| name == key);
                found.extend(meant.map(|(_, value)| parent.child(key, value)));
            }
        }
        found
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

    fn child(&self, key: &str, value: &Arc<Value>) -> Self {
        let key = match self.key.is_empty() || !self.document.syntax.has_dotted_keys() {
            true => key.to_owned(),
            false => format!("{}.{key}", self.key),
        };
        Self {
            document: self.document.clone(),
            key,
            value: value.clone(),
        }
    }

    /// Only a list has any.
    pub fn items_if_any(&self) -> Vec<Self> {
        let Kind::List(items) = &self.value.kind else {
            return Vec::new();
        };
        let item = |value: &Arc<Value>| Self {
            value: value.clone(),
            ..self.clone()
        };
        items.iter().map(item).collect()
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        match &self.value.kind {
            Kind::List(items) if !items.is_empty() => Ok(self.items_if_any()),
            Kind::Table(_) => Err(self.fault(text!(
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
        match self.value.kind {
            Kind::List(_) => Ok(self.items_if_any()),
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

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        match self.value.kind {
            Kind::List(_) => self.items_if_any().iter().map(Self::as_written).collect(),
            _ => Ok(self.text()?.split_whitespace().map(Into::into).collect()),
        }
    }

    pub fn is_table(&self) -> bool {
        self.value.members().is_some()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.value.kind, Kind::Number { .. })
    }

    pub fn text(&self) -> Result<&str> {
        let syntax = self.document.syntax;
        let counts = !syntax.is_typed() || matches!(self.value.kind, Kind::Text(_));
        let text = self.value.written().filter(|_| counts);
        text.ok_or_else(|| self.fault(syntax.text_remedy()))
    }

    /// Text, or else a number, a date or a time that was left without quotes.
    pub fn as_written(&self) -> Result<String> {
        match &self.value.kind {
            Kind::Number { written, .. } | Kind::Moment(written) => Ok(written.clone()),
            _ => self.text().map(str::to_owned),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        match self.value.kind {
            Kind::Flag(flag) => Ok(flag),
            _ => Err(self.fault(text!(
                "give true or false, with no quotes",
                "scrieți true sau false, fără ghilimele"
            ))),
        }
    }

    pub fn whole_number(&self) -> Result<u64> {
        match self.value.kind {
            Kind::Number {
                whole: Some(whole), ..
            } => Ok(whole),
            _ => Err(self.fault(text!(
                "give a whole number, 0 or more, with no quotes",
                "scrieți un număr întreg, cel puțin 0, fără ghilimele"
            ))),
        }
    }

    pub fn number(&self) -> Result<f64> {
        let syntax = self.document.syntax;
        let number = match self.value.kind {
            Kind::Number { amount, .. } => amount,
            _ => self.value.written().and_then(|text| syntax.number_in(text)),
        };
        number.ok_or_else(|| self.fault(syntax.number_remedy()))
    }

    /// What `check` makes of the number, such as a limit or points.
    pub fn number_as<T>(&self, check: impl FnOnce(f64) -> Result<T, Text>) -> Result<T> {
        check(self.number()?).map_err(|why| self.fault(why))
    }

    /// A path that stays inside the package, with `/` between its parts.
    pub fn path(&self) -> Result<String> {
        super::manifest::sources::inside(self.text()?).map_err(|why| self.fault(why))
    }
}
