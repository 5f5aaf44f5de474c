//! The file that a value was written in, and all that depends on its syntax.

use std::sync::Arc;

use super::Field;
use super::value::Value;
use crate::base::decimal;
use crate::model::{Text, text};

#[derive(Default)]
pub struct Document {
    /// What messages call it.
    pub file: String,
    pub syntax: Syntax,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(file: String, syntax: Syntax, text: &str) -> Self {
        let line_ends = text.match_indices('\n').map(|(end, _)| end + 1);
        Self {
            file,
            syntax,
            text: text.to_owned(),
            line_starts: std::iter::once(0).chain(line_ends).collect(),
        }
    }

    /// From 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn with_root(self, value: Arc<Value>) -> Field {
        Field {
            document: Arc::new(self),
            key: String::new(),
            value,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Syntax {
    Toml,
    #[default]
    Yaml,
    Xml,
    Ini,
    Properties,
}

impl Syntax {
    /// Whether `"2"` is only a text, and `2` only a number.
    pub fn is_typed(self) -> bool {
        self == Self::Toml
    }

    /// Whether a message names the keys above a key too, as in `limits.time`.
    pub fn has_dotted_keys(self) -> bool {
        self != Self::Xml
    }

    /// The number that a text stands for.
    pub fn number_in(self, text: &str) -> Option<f64> {
        match self {
            Self::Toml => None,
            Self::Properties => decimal::parse(text),
            _ => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
        }
    }

    pub fn table_remedy(self, key: &str) -> Text {
        match self {
            Self::Toml => text!(
                "write [{key}], and then a line for each key",
                "scrieți [{key}] și apoi câte o linie pentru fiecare cheie"
            ),
            _ => text!(
                "write lines of the form `key: value` here",
                "scrieți aici linii de forma `cheie: valoare`"
            ),
        }
    }

    pub fn text_remedy(self) -> Text {
        match self {
            Self::Toml => text!(
                "give text, between \" and \"",
                "scrieți un text, între \" și \""
            ),
            _ => text!(
                "give a single value, not a list or a map",
                "scrieți o singură valoare, nu o listă sau un dicționar"
            ),
        }
    }

    pub fn number_remedy(self) -> Text {
        match self {
            Self::Toml => text!(
                "give a number such as 2 or 0.5, with no quotes or unit",
                "scrieți un număr precum 2 sau 0.5, fără ghilimele și fără unitate"
            ),
            _ => text!(
                "give a number, such as 2 or 0.5",
                "scrieți un număr, de exemplu 2 sau 0.5"
            ),
        }
    }
}
