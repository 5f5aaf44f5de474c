//! Parses lines of the form `key=value`. Keys are put in small letters, and the last of a name holds.

use std::collections::BTreeMap;

use super::Field;
use super::document::{Document, Syntax};
use super::value::{Kind, Value};

impl Field {
    /// A value may be in quotes, or else end at a `;`. An empty one takes back an earlier one.
    pub(in crate::problem) fn ini(file: String, text: &str) -> Self {
        parse(file, Syntax::Ini, text, |written| {
            let value = match written.chars().next() {
                Some(quote @ ('"' | '\'')) => written.split(quote).nth(1),
                _ => written.split(';').next(),
            };
            Some(match value.unwrap_or_default().trim() {
                "" => Kind::Empty,
                value => Kind::Text(value.to_owned()),
            })
        })
    }

    /// A value is the rest of its line. A line with none says nothing.
    pub(in crate::problem) fn properties(file: String, text: &str) -> Self {
        parse(file, Syntax::Properties, text, |written| {
            (!written.is_empty()).then(|| Kind::Text(written.to_owned()))
        })
    }
}

fn parse(file: String, syntax: Syntax, text: &str, read: fn(&str) -> Option<Kind>) -> Field {
    let (mut members, mut start) = (BTreeMap::new(), 0);
    for line in text.split_inclusive('\n') {
        let span = start..start + line.len();
        start = span.end;
        if let Some((key, written)) = line.split_once('=')
            && let Some(kind) = read(written.trim())
        {
            members.insert(key.trim().to_lowercase(), Value::new(kind, Some(span)));
        }
    }
    let root = Value::new(Kind::Table(members.into_iter().collect()), None);
    Document::new(file, syntax, text).with_root(root)
}
