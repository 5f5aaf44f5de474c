//! Values of a YAML file that know their file and key, so that every complaint names both.

use anyhow::{Error, Result};
use serde_json::Value;

use super::tree::Node;
use crate::model::{Text, text};
use crate::problem::closest;
use crate::problem::files::Files;

#[derive(Clone, Default)]
pub struct Yaml {
    file: String,
    key: String,
    value: Value,
}

impl Yaml {
    /// A file that is missing is like an empty one.
    pub fn read(files: &Files, file: Option<&Node>) -> Result<Self> {
        file.map_or_else(|| Ok(Self::default()), |file| Self::open(files, &file.path))
    }

    pub fn open(files: &Files, path: &str) -> Result<Self> {
        let (text, file) = (files.text(path)?.unwrap_or_default(), files.show(path));
        let value = serde_saphyr::from_str(&text).map_err(|error| {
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
        Ok(Self {
            file,
            key: String::new(),
            value,
        })
    }

    pub fn fault(&self, what: Text) -> Error {
        let place = match self.key.as_str() {
            "" => self.file.clone(),
            key => format!("{}: `{key}`", self.file),
        };
        Text::verbatim(place).then(": ", what).into()
    }

    pub fn refusal(&self, Text { en, ro }: Text, remedy: Text) -> Error {
        self.fault(text!("cairn does not support {en}", "cairn nu acceptă {ro}").then("; ", remedy))
    }

    /// A key with no value counts as missing.
    pub fn get(&self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        let dot = if self.key.is_empty() { "" } else { "." };
        Some(Self {
            file: self.file.clone(),
            key: format!("{}{dot}{key}", self.key),
            value: value.clone(),
        })
    }

    /// Even with no value.
    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    pub fn is_number(&self) -> bool {
        self.value.is_number()
    }

    pub fn is_map(&self) -> bool {
        self.value.is_object()
    }

    pub fn entries(&self) -> Result<Vec<(&str, Self)>> {
        match &self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(map) => Ok((map.keys())
                .filter_map(|key| Some((key.as_str(), self.get(key)?)))
                .collect()),
            _ => Err(self.fault(text!(
                "write lines of the form `key: value` here",
                "scrieți aici linii de forma `cheie: valoare`"
            ))),
        }
    }

    /// Each of `known` holds keys with spaces between them.
    pub fn expect_keys(&self, known: &[&str]) -> Result<()> {
        let known = || known.iter().flat_map(|keys| keys.split_whitespace());
        let mut entries = self.entries()?.into_iter();
        match entries.find(|(key, _)| !known().any(|word| word == *key)) {
            None => Ok(()),
            Some((key, value)) => Err(value.fault(match closest(key, known()) {
                Some(meant) => text!(
                    "this key is unknown here; did you mean `{meant}`?",
                    "cheie necunoscută aici; ați vrut să scrieți `{meant}`?"
                ),
                None => text!(
                    "this key is unknown here; check the format's version, or remove it",
                    "cheie necunoscută aici; verificați versiunea formatului sau ștergeți-o"
                ),
            })),
        }
    }

    pub fn text(&self) -> Result<String> {
        match &self.value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(self.value.to_string()),
            _ => Err(self.fault(text!(
                "give a single value, not a list or a map",
                "scrieți o singură valoare, nu o listă sau un dicționar"
            ))),
        }
    }

    pub fn number(&self) -> Result<f64> {
        (self.text()?.trim().parse().ok())
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| {
                self.fault(text!(
                    "give a number, such as 2 or 0.5",
                    "scrieți un număr, de exemplu 2 sau 0.5"
                ))
            })
    }

    /// The items of a list, or the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        if !self.value.is_array() {
            return Ok(self.text()?.split_whitespace().map(Into::into).collect());
        }
        self.items().iter().map(Self::text).collect()
    }

    /// Only a list has any.
    pub fn items(&self) -> Vec<Self> {
        let item = |value: &Value| Self {
            file: self.file.clone(),
            key: self.key.clone(),
            value: value.clone(),
        };
        self.value
            .as_array()
            .into_iter()
            .flatten()
            .map(item)
            .collect()
    }
}
