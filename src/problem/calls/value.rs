//! An argument of a call, or what a function gives back. It is written as Python would write it.

use std::fmt::{self, Write};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Boolean(bool),
    /// Its digits, of which there may be any number, with no leading zero or plus sign.
    Whole(String),
    Real(f64),
    Text(String),
    List(Vec<Self>),
    Tuple(Vec<Self>),
    Set(Vec<Self>),
    Dictionary(Vec<(Self, Self)>),
}

impl Value {
    /// Whether compiled languages can take it as an argument.
    pub fn is_portable(&self) -> bool {
        match self {
            Self::Boolean(_) | Self::Text(_) => true,
            Self::Whole(digits) => digits.parse::<i64>().is_ok(),
            Self::Real(number) => number.is_finite(),
            Self::List(items) => items.iter().all(Self::is_portable),
            Self::None | Self::Tuple(_) | Self::Set(_) | Self::Dictionary(_) => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Boolean(true) => out.write_str("True"),
            Self::Boolean(false) => out.write_str("False"),
            Self::Whole(digits) => out.write_str(digits),
            Self::Real(number) if number.is_nan() => out.write_str("nan"),
            Self::Real(number) => write!(out, "{number:?}"),
            Self::Text(text) => write_text(out, text),
            Self::List(items) => write_items(out, "[", items, "]"),
            Self::Tuple(items) if items.len() == 1 => write_items(out, "(", items, ",)"),
            Self::Tuple(items) => write_items(out, "(", items, ")"),
            Self::Set(items) if items.is_empty() => out.write_str("set()"),
            Self::Set(items) => write_items(out, "{", items, "}"),
            Self::Dictionary(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key}: {value}"));
                write_items(out, "{", entries, "}")
            }
        }
    }
}

fn write_text(out: &mut fmt::Formatter, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' => write!(out, "\\{letter}")?,
            '\n' => out.write_str("\\n")?,
            '\t' => out.write_str("\\t")?,
            _ if letter.is_control() => write!(out, "\\x{:02x}", u32::from(letter))?,
            _ => out.write_char(letter)?,
        }
    }
    out.write_char('"')
}

fn write_items(
    out: &mut fmt::Formatter,
    open: &str,
    items: impl IntoIterator<Item = impl fmt::Display>,
    close: &str,
) -> fmt::Result {
    out.write_str(open)?;
    for (position, item) in items.into_iter().enumerate() {
        let comma = if position == 0 { "" } else { ", " };
        write!(out, "{comma}{item}")?;
    }
    out.write_str(close)
}
