//! Reads literals as Python writes them, and `true`, `false` and `null` as other languages do.

use super::{Call, Value};
use crate::language::is_name_char;

/// A value that is nested deeper is compared as text.
const DEEPEST: usize = 64;

impl Value {
    /// `None` unless all of the text is one literal.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader { rest: text };
        let value = reader.value(0)?;
        reader.rest.trim().is_empty().then_some(value)
    }
}

impl Call {
    /// `None` for any other expression. A statement's semicolon may follow.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader { rest: text };
        let name = reader.word();
        if !name.starts_with(|it: char| it.is_alphabetic() || it == '_') || !reader.takes("(") {
            return None;
        }
        let arguments = reader.items(")", 0)?;
        reader.takes(";");
        reader.rest.trim().is_empty().then(|| Self {
            name: name.to_owned(),
            arguments,
        })
    }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn takes(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        match self.rest.strip_prefix(symbol) {
            Some(rest) => {
                self.rest = rest;
                true
            }
            None => false,
        }
    }

    fn word(&mut self) -> &'a str {
        let start = self.rest.trim_start();
        let word;
        (word, self.rest) =
            start.split_at(start.find(|it| !is_name_char(it)).unwrap_or(start.len()));
        word
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            None
        } else if self.takes("[") {
            self.items("]", depth).map(Value::List)
        } else if self.takes("(") {
            self.in_parentheses(depth)
        } else if self.takes("{") {
            self.in_braces(depth)
        } else if self.takes("\"") {
            self.text('"')
        } else if self.takes("'") {
            self.text('\'')
        } else if self.takes("set()") {
            Some(Value::Set(Vec::new()))
        } else {
            self.word_or_number()
        }
    }

    /// Those up to `close`, which a comma may stand before.
    fn items(&mut self, close: &str, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(self.value(depth + 1)?);
            if !self.takes(",") {
                return self.takes(close).then_some(items);
            }
        }
        Some(items)
    }

    fn in_parentheses(&mut self, depth: usize) -> Option<Value> {
        if self.takes(")") {
            return Some(Value::Tuple(Vec::new()));
        }
        let first = self.value(depth + 1)?;
        if !self.takes(",") {
            return self.takes(")").then_some(first);
        }
        let mut items = vec![first];
        items.extend(self.items(")", depth)?);
        Some(Value::Tuple(items))
    }

    fn in_braces(&mut self, depth: usize) -> Option<Value> {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        while !self.takes("}") {
            keys.push(self.value(depth + 1)?);
            if self.takes(":") {
                values.push(self.value(depth + 1)?);
            }
            if !self.takes(",") && !self.rest.starts_with('}') {
                return None;
            }
        }
        if values.len() == keys.len() {
            Some(Value::Dictionary(keys.into_iter().zip(values).collect()))
        } else {
            values.is_empty().then_some(Value::Set(keys))
        }
    }

    /// After its opening quote.
    fn text(&mut self, quote: char) -> Option<Value> {
        let (mut letters, mut text) = (self.rest.chars(), String::new());
        loop {
            match letters.next()? {
                '\\' => text.push(escaped(&mut letters)?),
                letter if letter == quote => break,
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Some(Value::Text(text))
    }

    fn word_or_number(&mut self) -> Option<Value> {
        let is_part = |it: char| it.is_ascii_alphanumeric() || "+-._".contains(it);
        let end = self.rest.find(|it| !is_part(it)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end);
        match word {
            "None" | "null" => Some(Value::None),
            "True" | "true" => Some(Value::Boolean(true)),
            "False" | "false" => Some(Value::Boolean(false)),
            _ if word.starts_with('_') => None,
            _ => number(&word.replace('_', "")),
        }
    }
}

/// The letter that follows a backslash stands for.
fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    let digits = match letters.next()? {
        'n' => return Some('\n'),
        't' => return Some('\t'),
        'r' => return Some('\r'),
        letter @ ('\\' | '"' | '\'') => return Some(letter),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let code = String::from_iter(letters.take(digits));
    char::from_u32(u32::from_str_radix(&code, 16).ok()?)
}

fn number(word: &str) -> Option<Value> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    if unsigned.is_empty() || !unsigned.bytes().all(|it| it.is_ascii_digit()) {
        return word.parse().ok().map(Value::Real);
    }
    Some(Value::Whole(match unsigned.trim_start_matches('0') {
        "" => "0".into(),
        digits if word.starts_with('-') => format!("-{digits}"),
        digits => digits.into(),
    }))
}
