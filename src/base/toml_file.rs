//! Edits a TOML file in place, so that the teacher's own layout and comments survive.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use toml_edit::{DocumentMut, Item, TableLike, Value};
use toml_parser::lexer::TokenKind;

use crate::base::{Explain, encoding};
use crate::model::text;

#[derive(Clone)]
pub struct TomlFile {
    pub document: DocumentMut,
    /// The document as it was first written out.
    unchanged: String,
    has_crlf: bool,
}

impl TomlFile {
    /// `text` is what [`read_text`] gave for `path`, or what a new file there starts with.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let document: DocumentMut = encoding::plain_spaces(text).parse()?;
        Ok(Self {
            unchanged: document.to_string(),
            has_crlf: std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r')),
            document,
        })
    }

    /// `None` if nothing was changed. A comment whose key is gone moves to the end.
    pub fn new_text(&self) -> Option<String> {
        let mut new = self.document.to_string();
        if new == self.unchanged {
            return None;
        }
        let kept: HashSet<String> = comments(&new).map(String::from).collect();
        for lost in comments(&self.unchanged).filter(|it| !kept.contains(*it)) {
            new.extend([lost, "\n"]);
        }
        if self.has_crlf {
            new = new.replace('\n', "\r\n");
        }
        Some(new)
    }
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|it| it.kind() == TokenKind::Comment);
    comments.map(|it| &text[it.span().start()..it.span().end()])
}

/// `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let shown = path.display();
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => {
            let bytes =
                bytes.explain(|| text!("cannot read {shown}", "nu se poate citi {shown}"))?;
            Ok(Some(encoding::decode(&bytes)))
        }
    }
}

/// As a form shows it.
pub fn as_typed(value: &Value) -> String {
    match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.clone().decorated("", "").to_string(),
    }
}

/// Empty if there is no such value.
pub fn typed_in(item: Option<&Item>) -> String {
    item.and_then(Item::as_value)
        .map(as_typed)
        .unwrap_or_default()
}

/// Whether this is a `[[group]]` of a manifest that the teacher marks by hand.
pub fn is_manual_group(group: &toml_edit::Table) -> bool {
    group.get("manual").and_then(Item::as_bool) == Some(true)
}

/// A number or a truth needs no quotes.
pub fn from_typed(typed: &str) -> Value {
    let bare = typed.parse().ok();
    let bare = bare.filter(|it: &Value| it.is_integer() || it.is_float() || it.is_bool());
    bare.unwrap_or_else(|| typed.into())
}

/// `None` removes the key.
pub fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => {
            table.insert(key, new.into());
        }
        (_, None) => {
            table.remove(key);
        }
    }
}
