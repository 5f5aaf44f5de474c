//! Parses YAML. Its values know their keys, and not their lines.

use std::sync::Arc;

use anyhow::Result;
use serde_json::Value as Parsed;

use super::Field;
use super::document::{Document, Syntax};
use super::value::{Kind, Value};
use crate::model::text;
use crate::problem::formats::files::Files;

impl Field {
    /// A file that is missing is like an empty one.
    pub(in crate::problem) fn yaml(files: &Files, path: &str) -> Result<Self> {
        let (text, file) = (files.text(path)?.unwrap_or_default(), files.show(path));
        let parsed = serde_saphyr::from_str(&text).map_err(|error| {
            let place = error
                .location()
                .map(|it| format!(" la linia {}", it.line()));
            let (place, error) = (place.unwrap_or_default(), error.to_string());
            let cause = error.lines().next().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            text!(
                "{file} is not valid YAML; correct it: {cause}",
                "{file} nu este YAML valid; corectați-l{place}"
            )
        })?;
        Ok(Document::new(file, Syntax::Yaml, &text).with_root(value(parsed)))
    }
}

fn value(parsed: Parsed) -> Arc<Value> {
    let kind = match parsed {
        Parsed::Null => Kind::Empty,
        Parsed::String(text) => Kind::Text(text),
        Parsed::Bool(flag) => Kind::Flag(flag),
        Parsed::Number(number) => Kind::Number {
            written: number.to_string(),
            amount: number.as_f64(),
            whole: number.as_u64(),
        },
        Parsed::Array(items) => Kind::List(items.into_iter().map(value).collect()),
        Parsed::Object(map) => {
            Kind::Table(map.into_iter().map(|(key, it)| (key, value(it))).collect())
        }
    };
    Value::new(kind, None)
}
