//! Reads expressions from tokens. It never fails: what it does not understand, it steps over.

use super::dialect::TYPE;
use super::lexer::{Syntax, Token, is_number, is_quoted, is_word};
use super::tree::{CALL, Tree};

/// Together these bound the height of a tree, and so every recursion over one.
const MAX_NESTING: usize = 24;
const MAX_CHAIN: usize = 16;

const UNARY: u8 = 15;
/// Binds tighter than a comma or an assignment in any language.
pub const OPERAND: u8 = 4;

pub struct Cursor<'t, 'a> {
    pub rest: &'t [Token<'a>],
    pub syntax: Syntax,
    /// Of the last token that was taken.
    pub line: usize,
    nesting: usize,
}

impl<'t, 'a> Cursor<'t, 'a> {
    pub fn new(rest: &'t [Token<'a>], syntax: Syntax) -> Self {
        Self {
            rest,
            syntax,
            line: 1,
            nesting: 0,
        }
    }

    /// Empty at the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |token| token.text)
    }

    pub fn take(&mut self) -> &'a str {
        self.rest.split_off_first().map_or("", |token| {
            self.line = token.line;
            token.text
        })
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek(0) == text && !self.take().is_empty()
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    pub fn expression(&mut self, weakest: u8) -> Option<Tree<'a>> {
        if self.nesting >= MAX_NESTING {
            return None;
        }
        self.nesting += 1;
        let tree = self.operand().map(|first| self.chain(first, weakest));
        self.nesting -= 1;
        tree
    }

    fn chain(&mut self, mut left: Tree<'a>, weakest: u8) -> Tree<'a> {
        for _ in 0..MAX_CHAIN {
            let Some(power) = self.power().filter(|&power| power >= weakest) else {
                break;
            };
            left = match self.take() {
                "(" => Tree::new(CALL, [left].into_iter().chain(self.list()).collect()),
                "[" => Tree::new("[]", [left].into_iter().chain(self.list()).collect()),
                step @ ("++" | "--") => stepped(step, left),
                "?" => {
                    let yes = self.expression(OPERAND);
                    let no = self.eat(":").then(|| self.expression(power)).flatten();
                    Tree::new("?", [left].into_iter().chain(yes).chain(no).collect())
                }
                operator => match self.expression(power + u8::from(operator != "=")) {
                    Some(right) => Tree::binary(operator, left, right),
                    None => left,
                },
            };
        }
        left
    }

    fn power(&self) -> Option<u8> {
        Some(match self.peek(0) {
            "," if self.syntax == Syntax::Python && self.nesting <= 2 => 3,
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => 2,
            "?" | ".." | "..=" => 4,
            "||" => 5,
            "&&" => 6,
            "in" if self.syntax == Syntax::Rust => 3,
            "in" if self.syntax != Syntax::C => 7,
            "==" | "!=" => 7,
            "<" | "<=" | ">" | ">=" => 8,
            "|" => 9,
            "^" => 10,
            "&" => 11,
            "<<" | ">>" => 12,
            "+" | "-" => 13,
            "*" | "/" | "%" | "**" => 14,
            "(" | "[" | "." | "++" | "--" => 16,
            _ => return None,
        })
    }

    fn operand(&mut self) -> Option<Tree<'a>> {
        while self.eat(TYPE) {}
        let text = self.peek(0);
        let opens = matches!(
            text,
            "(" | "[" | "{" | "!" | "-" | "+" | "~" | "*" | "&" | "++" | "--"
        );
        if !(opens || is_word(text) || is_number(text) || is_quoted(text)) {
            return None;
        }
        Some(match self.take() {
            "(" => {
                let mut items = self.list();
                let only = (items.len() == 1).then(|| items.remove(0));
                only.unwrap_or(Tree::new(",", items))
            }
            "[" | "{" => Tree::new("{}", self.list()),
            "!" if self.syntax == Syntax::Python => self.expression(7)?.negated(),
            "!" => self.expression(UNARY)?.negated(),
            "&" | "+" => self.expression(UNARY)?,
            "++" | "--" => stepped(text, self.expression(UNARY)?),
            _ if opens => Tree::new(text, vec![self.expression(UNARY)?]),
            _ => Tree::leaf(text),
        })
    }

    /// The items up to a closing bracket. A bracket that was left open ends with its statement.
    pub fn list(&mut self) -> Vec<Tree<'a>> {
        let mut items = Vec::new();
        // Keeps Python's commas from binding here, where they part items.
        self.nesting += 2;
        while !matches!(self.peek(0), "" | ";" | ")" | "]" | "}") {
            let left = self.rest.len();
            items.extend(self.expression(0));
            if self.rest.len() == left {
                self.take();
            }
        }
        self.nesting -= 2;
        if self.peek(0) != ";" {
            self.take();
        }
        items
    }
}

fn stepped<'a>(step: &str, variable: Tree<'a>) -> Tree<'a> {
    Tree::binary(
        if step == "++" { "+=" } else { "-=" },
        variable,
        Tree::leaf("1"),
    )
}
