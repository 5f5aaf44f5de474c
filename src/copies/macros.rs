//! Expands C's macros, turns type aliases into a plain type, and drops the other directives.

use std::collections::HashMap;

use super::lexer::{MAX_TOKENS, Token, is_word};

/// Tokens that all expansions together may produce, since a macro can mention itself.
const BUDGET: usize = 2 * MAX_TOKENS;

struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    body: Vec<Token<'a>>,
}

pub fn expand<'a>(mut pending: Vec<Token<'a>>, source: &str) -> Vec<Token<'a>> {
    let continued: Vec<bool> = source.lines().map(|line| line.ends_with('\\')).collect();
    let mut macros: HashMap<&str, Macro> = HashMap::new();
    let (mut out, mut budget) = (Vec::new(), BUDGET);
    pending.reverse();
    while let Some(token) = pending.pop().filter(|_| out.len() < MAX_TOKENS) {
        match token.text {
            "#" => {
                let more = continued.iter().skip(token.line - 1).take_while(|&&c| c);
                let last = token.line + more.count();
                macros.extend(definition(&take(&mut pending, |next| next.line <= last)));
            }
            "typedef" | "using" if pending.last().is_some_and(|next| next.text != "struct") => {
                let words = take(&mut pending, |next| next.text != ";");
                let alias = match words.as_slice() {
                    [name, equals, ..] if equals.text == "=" => Some(name),
                    _ => words.last().filter(|_| token.text == "typedef"),
                };
                if let Some(alias) = alias.filter(|alias| is_word(alias.text)) {
                    let (parameters, body) = (None, vec![token.spelt("int")]);
                    macros.insert(alias.text, Macro { parameters, body });
                }
            }
            name => match macros
                .get(name)
                .and_then(|m| m.apply(&mut pending, &mut budget))
            {
                Some(body) => {
                    for part in body.into_iter().rev() {
                        pending.push(token.spelt(if part == name { "int" } else { part }));
                    }
                }
                None => out.push(token),
            },
        }
    }
    out
}

fn take<'a>(pending: &mut Vec<Token<'a>>, wanted: impl Fn(&Token) -> bool) -> Vec<Token<'a>> {
    std::iter::from_fn(|| pending.pop_if(|next| wanted(next))).collect()
}

fn definition<'a>(directive: &[Token<'a>]) -> Option<(&'a str, Macro<'a>)> {
    let [keyword, name, rest @ ..] = directive else {
        return None;
    };
    let (parameters, body) = match rest.first() {
        Some(open) if open.text == "(" && open.glued => {
            let (list, body) = rest.split_at(rest.iter().position(|t| t.text == ")")? + 1);
            let names = list.iter().map(|t| t.text).filter(|text| is_word(text));
            (Some(names.take(16).collect()), body.to_vec())
        }
        _ => (None, rest.to_vec()),
    };
    (keyword.text == "define").then_some((name.text, Macro { parameters, body }))
}

impl<'a> Macro<'a> {
    /// Takes the arguments from `pending`, and gives the replacement.
    fn apply(&self, pending: &mut Vec<Token<'a>>, budget: &mut usize) -> Option<Vec<&'a str>> {
        *budget = budget.checked_sub(self.body.len() + 1)?;
        let mut arguments: Vec<Vec<&str>> = Vec::new();
        if self.parameters.is_some() {
            pending.pop_if(|next| next.text == "(")?;
            let (mut depth, mut argument) = (0, Vec::new());
            while depth >= 0 {
                let text = pending.pop()?.text;
                depth += i32::from(text == "(") - i32::from(text == ")");
                match (text, depth) {
                    (",", 0) | (_, -1) => arguments.push(std::mem::take(&mut argument)),
                    _ => argument.push(text),
                }
            }
        }
        let mut replacement = Vec::new();
        for token in &self.body {
            let position = self
                .parameters
                .iter()
                .flatten()
                .position(|p| *p == token.text);
            match position.and_then(|position| arguments.get(position)) {
                Some(argument) => {
                    *budget = budget.checked_sub(argument.len())?;
                    replacement.extend(argument);
                }
                None => replacement.push(token.text),
            }
        }
        Some(replacement)
    }
}
