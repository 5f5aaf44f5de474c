//! The tree that a file of settings is parsed into, whatever its syntax.

use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub struct Value {
    pub kind: Kind,
    /// Its bytes in the file, if the parser gives them.
    pub span: Option<Range<usize>>,
}

pub type Member = (String, Arc<Value>);

#[derive(Default)]
pub enum Kind {
    /// A key with no value, or a file with no keys.
    #[default]
    Empty,
    Text(String),
    Flag(bool),
    Number {
        written: String,
        amount: Option<f64>,
        /// Apart from `amount`, which cannot hold every seed.
        whole: Option<u64>,
    },
    /// A date or a time.
    Moment(String),
    List(Vec<Arc<Value>>),
    Table(Vec<Member>),
    /// Its members are its attributes and its inner elements, whose names can repeat.
    Element {
        text: String,
        members: Vec<Member>,
    },
}

impl Value {
    pub fn new(kind: Kind, span: Option<Range<usize>>) -> Arc<Self> {
        Arc::new(Self { kind, span })
    }

    pub fn members(&self) -> Option<&[Member]> {
        match &self.kind {
            Kind::Table(members) | Kind::Element { members, .. } => Some(members),
            _ => None,
        }
    }

    pub fn member(&self, key: &str) -> Option<&Arc<Self>> {
        let (_, value) = self.members()?.iter().find(|(name, _)| name == key)?;
        Some(value)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.kind, Kind::Empty)
    }

    /// A single value of any kind, as text.
    pub fn written(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) | Kind::Moment(text) | Kind::Element { text, .. } => Some(text),
            Kind::Number { written, .. } => Some(written),
            Kind::Flag(true) => Some("true"),
            Kind::Flag(false) => Some("false"),
            Kind::Empty | Kind::List(_) | Kind::Table(_) => None,
        }
    }
}
