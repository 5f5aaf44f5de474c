//! Tests that are calls of a student's function, such as `top([3, 1, 2], 2)`.
//!
//! A test's input is the text of its call, and its answer is the text of a [`Value`]. A call whose
//! arguments are numbers, strings and lists suits every language. Anything else is an expression
//! for Python alone.

mod compare;
mod parse;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;

use serde::Serialize;

pub use self::compare::{clipped, rule, same_value};
pub use self::value::Value;
use crate::language::{TokenKind, built_in};
use crate::model::{Text, text};

/// A function's name with arguments that are all literals.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Value>,
}

/// What the tests of a problem ask of a student's file. It holds no test's data, so it may be built into her program.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Calls {
    /// What she has to define, even if her language has something of that name.
    pub names: Vec<String>,
    pub shapes: Vec<Shape>,
    /// Some test is more than a call with numbers, strings and lists.
    pub needs_python: bool,
    pub has_lists: bool,
}

/// The calls that have one name and one number of arguments.
#[derive(Clone, Debug, Serialize)]
pub struct Shape {
    pub name: String,
    pub arguments: Vec<Kind>,
}

/// What an argument is, or what the innermost items of a list are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Kind {
    Boolean,
    Whole,
    Real,
    Text,
}

impl Calls {
    /// `tests` are the texts of the calls. `solved` are the names that the reference solution defines.
    pub fn new(tests: &[String], solved: &[String]) -> Self {
        let mut calls = Self::default();
        for test in tests {
            match Call::parse(test) {
                Some(call) => calls.add_call(&call),
                None => calls.add_expression(test, solved),
            }
        }
        calls
    }

    fn add_call(&mut self, call: &Call) {
        self.add_name(&call.name);
        self.needs_python |= !call.is_portable();
        self.has_lists |= call.arguments.iter().any(|it| matches!(it, Value::List(_)));
        let kinds = call.arguments.iter().map(Kind::of);
        match self.shape_of(call) {
            Some(position) => {
                for (known, kind) in self.shapes[position].arguments.iter_mut().zip(kinds) {
                    *known = kind.max(*known);
                }
            }
            None => self.shapes.push(Shape {
                name: call.name.clone(),
                arguments: kinds.collect(),
            }),
        }
    }

    /// In `sorted(top(…))`, only the solution can tell which name is the student's.
    fn add_expression(&mut self, expression: &str, solved: &[String]) {
        self.needs_python = true;
        let called = called_names(expression);
        for name in &called {
            if called.len() == 1 || solved.contains(name) {
                self.add_name(name);
            }
        }
    }

    fn add_name(&mut self, name: &str) {
        if !self.names.iter().any(|known| known == name) {
            self.names.push(name.to_owned());
        }
    }

    /// A position among the shapes.
    pub fn shape_of(&self, call: &Call) -> Option<usize> {
        let fits = |it: &Shape| it.name == call.name && it.arguments.len() == call.arguments.len();
        self.shapes.iter().position(fits)
    }

    /// Whether its tests can be put to a function in this language.
    pub fn suits(&self, language: &str) -> bool {
        match language {
            "python" => true,
            "c" | "cpp" | "java" => !self.needs_python,
            "pascal" => !self.needs_python && !self.has_lists,
            _ => false,
        }
    }

    /// What a call looks like, with nothing of any test.
    pub fn pattern(&self) -> String {
        match self.shapes.first() {
            Some(shape) => format!(
                "{}({})",
                shape.name,
                vec!["…"; shape.arguments.len()].join(", ")
            ),
            None => format!("{}(…)", self.names.first().map_or("f", String::as_str)),
        }
    }

    /// Whether a student may try this call of her own. Any other expression could make the
    /// reference solution give its source away.
    pub fn allows(&self, typed: &str) -> bool {
        Call::parse(typed).is_some_and(|call| match self.needs_python {
            true => self.names.contains(&call.name),
            false => call.is_portable() && self.shape_of(&call).is_some(),
        })
    }
}

impl Call {
    /// Whether compiled languages can take all its arguments.
    pub fn is_portable(&self) -> bool {
        self.arguments.iter().all(Value::is_portable)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let arguments = Vec::from_iter(self.arguments.iter().map(Value::to_string));
        write!(out, "{}({})", self.name, arguments.join(", "))
    }
}

impl Kind {
    fn of(value: &Value) -> Self {
        match value {
            Value::Whole(_) => Self::Whole,
            Value::Real(_) => Self::Real,
            Value::Text(_) => Self::Text,
            Value::List(items) => items.iter().map(Self::of).max().unwrap_or(Self::Boolean),
            _ => Self::Boolean,
        }
    }
}

/// Why this can be no test, in any language.
pub fn mistake_in(test: &str) -> Option<Text> {
    let mut open = Vec::new();
    let mut is_balanced = true;
    for token in built_in("python").syntax.code(test) {
        match token.text {
            "(" => open.push(")"),
            "[" => open.push("]"),
            "{" => open.push("}"),
            ")" | "]" | "}" => is_balanced &= open.pop() == Some(token.text),
            _ => {}
        }
    }
    if !is_balanced || !open.is_empty() {
        Some(text!(
            "a bracket or a quote is not closed; write a call such as top([3, 1, 2], 2)",
            "o paranteză sau o ghilimea nu este închisă; scrieți un apel precum top([3, 1, 2], 2)"
        ))
    } else if called_names(test).is_empty() {
        Some(text!(
            "no function is called here; write a call such as top([3, 1, 2], 2)",
            "aici nu este apelată nicio funcție; scrieți un apel precum top([3, 1, 2], 2)"
        ))
    } else {
        None
    }
}

/// Each once. Methods are left out.
fn called_names(expression: &str) -> Vec<String> {
    let syntax = &built_in("python").syntax;
    let code = Vec::from_iter(syntax.code(expression));
    let is_keyword = |word: &str| syntax.keywords.split_whitespace().any(|it| it == word);
    let mut names = Vec::new();
    for (at, pair) in code.windows(2).enumerate() {
        let is_method = at > 0 && code[at - 1].text == ".";
        let is_called = pair[0].kind == TokenKind::Word && pair[1].text == "(";
        if is_called && !is_method && !is_keyword(pair[0].text) {
            names.push(pair[0].text.to_owned());
        }
    }
    names.sort();
    names.dedup();
    names
}
