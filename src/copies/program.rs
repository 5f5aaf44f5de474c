//! Reads a source as a flat list of statements, in which every kind of loop is a `while`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::Source;
use super::dialect::{self, TYPE, among};
use super::effects;
use super::expression::{Cursor, OPERAND};
use super::lexer::{Syntax, is_word};
use super::tree::Tree;
use crate::language::Language;

pub const IF: &str = "<if>";
pub const LOOP: &str = "<loop>";
pub const RETURN: &str = "<return>";
/// Assigned to each parameter.
pub const ARGUMENT: &str = "<argument>";

const MAX_NESTING: usize = 64;
const LONGEST_HEADER: usize = 120;

#[derive(Clone)]
pub struct Statement<'a> {
    pub tree: Tree<'a>,
    pub lines: RangeInclusive<usize>,
    /// The position of the condition that decides whether this runs.
    pub guard: Option<usize>,
    /// Empty outside functions.
    pub function: &'a str,
}

/// What [`parse`] is to read. It knows Pascal's words in lower case only.
pub fn text_of<'a>(source: &'a Source) -> Cow<'a, str> {
    match Syntax::of(&source.language.syntax_name) {
        Syntax::Pascal => source.text.to_lowercase().into(),
        _ => source.text.as_str().into(),
    }
}

pub fn parse<'a>(source: &'a str, language: &Language) -> Vec<Statement<'a>> {
    let syntax = Syntax::of(&language.syntax_name);
    let tokens = dialect::tokens(source, language);
    let mut parser = Parser {
        cursor: Cursor::new(&tokens, syntax),
        statements: Vec::new(),
        guard: None,
        function: "",
        class: "",
        nesting: 0,
    };
    while !parser.cursor.rest.is_empty() {
        parser.statement();
        parser.cursor.eat("}");
    }
    parser.statements
}

/// Of its variables and functions. Any other name is the library's.
pub fn own_names<'a>(statements: &[Statement<'a>]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for statement in statements {
        names.extend(statement.tree.assigned());
        names.insert(statement.function);
    }
    names
}

struct Parser<'t, 'a> {
    cursor: Cursor<'t, 'a>,
    statements: Vec<Statement<'a>>,
    guard: Option<usize>,
    function: &'a str,
    /// The last one that was opened.
    class: &'a str,
    nesting: usize,
}

impl<'a> Parser<'_, 'a> {
    /// Takes at least one token, unless the next is `}`.
    fn statement(&mut self) {
        let left = self.cursor.rest.len();
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            self.by_keyword();
            self.nesting -= 1;
        }
        if self.cursor.rest.len() == left && self.cursor.peek(0) != "}" {
            self.cursor.take();
        }
    }

    fn by_keyword(&mut self) {
        let keywords = "{ if elif switch match while until for do return def else class struct \
            impl import from global";
        let line = self.cursor.rest.first().map_or(0, |token| token.line);
        if !among(self.cursor.peek(0), keywords) {
            return self.simple(line);
        }
        match self.cursor.take() {
            "{" => {
                while !self.cursor.eat("}") && !self.cursor.rest.is_empty() {
                    self.statement();
                }
            }
            "if" | "elif" | "switch" | "match" => {
                let condition = self.condition();
                let guard = self.push(Tree::new(IF, Vec::from_iter(condition)), line);
                self.body(guard);
                if self.cursor.peek(0) == "elif" || self.cursor.eat("else") {
                    self.body(guard);
                }
            }
            "while" => {
                let condition = self.condition();
                self.repeat(condition, Vec::new(), line);
            }
            "for" => self.for_loop(line),
            "do" => {
                let guard = self.push(Tree::leaf(LOOP), line);
                self.body(guard);
                let until = self.cursor.take() == "until";
                let condition = self
                    .condition()
                    .map(|c| if until { c.negated() } else { c });
                self.statements[guard].tree.children.extend(condition);
            }
            "return" => {
                let value = self.cursor.expression(0);
                self.push(Tree::new(RETURN, Vec::from_iter(value)), line);
                self.cursor.eat(";");
            }
            "def" => self.function(line),
            "class" | "struct" | "impl" => self.class = self.cursor.take(),
            "import" | "from" | "global" => {
                while self.cursor.rest.first().is_some_and(|t| t.line == line)
                    && !self.cursor.eat(";")
                {
                    self.cursor.take();
                }
            }
            _ => {}
        }
    }

    fn simple(&mut self, line: usize) {
        let mut declared = false;
        let braces = !matches!(self.cursor.syntax, Syntax::Python | Syntax::Pascal);
        while self.cursor.peek(0) == TYPE
            || braces && is_word(self.cursor.peek(0)) && is_word(self.cursor.peek(1))
        {
            self.cursor.take();
            declared = true;
            if self.cursor.peek(0) == "def" {
                return;
            }
        }
        if braces && self.cursor.syntax != Syntax::Rust && self.at_function() {
            return self.function(line);
        }
        for tree in self.expressions(declared) {
            self.push(tree, line);
        }
        self.cursor.eat(";");
    }

    /// The effects of expressions that are parted by commas.
    fn expressions(&mut self, declared: bool) -> Vec<Tree<'a>> {
        let mut trees = Vec::new();
        while let Some(tree) = self.cursor.expression(0) {
            trees.extend(effects::of(tree, declared, self.cursor.syntax));
            if !self.cursor.eat(",") {
                break;
            }
        }
        trees
    }

    fn at_function(&self) -> bool {
        let ahead = |n| self.cursor.peek(n);
        let open = if ahead(0) == "operator" { 2 } else { 1 };
        let end = (open..LONGEST_HEADER).find(|&n| matches!(ahead(n), ")" | ";"));
        let body = |n| ahead(n) == ")" && among(ahead(n + 1), "{ : throws §");
        is_word(ahead(0)) && ahead(open) == "(" && end.is_some_and(body)
    }

    fn function(&mut self, line: usize) {
        let name = self.cursor.take();
        let name = if name == self.class {
            "constructor"
        } else {
            name
        };
        let outer = std::mem::replace(&mut self.function, name);
        let guard = self.guard.take();
        let mut inside = false;
        while !matches!(self.cursor.peek(0), "" | "{" | "def") {
            let text = self.cursor.take();
            inside = text == "(" || inside && text != ")";
            if inside && is_word(text) && among(self.cursor.peek(0), ", ) : = [") {
                self.push(
                    Tree::binary("=", Tree::leaf(text), Tree::leaf(ARGUMENT)),
                    line,
                );
            } else if !inside && text == ":" && self.cursor.syntax == Syntax::Python {
                break;
            }
        }
        self.statement();
        (self.function, self.guard) = (outer, guard);
    }

    fn condition(&mut self) -> Option<Tree<'a>> {
        if matches!(self.cursor.syntax, Syntax::C | Syntax::JavaScript) && self.cursor.eat("(") {
            return self.cursor.list().pop();
        }
        self.cursor.expression(0)
    }

    fn for_loop(&mut self, line: usize) {
        let three_parts = matches!(self.cursor.syntax, Syntax::C | Syntax::JavaScript);
        let (mut condition, mut steps) = (None, Vec::new());
        if three_parts {
            self.cursor.eat("(");
            self.simple(line);
            if self.cursor.eat(":") {
                condition = self.cursor.expression(0);
            } else if self.cursor.peek(0) != ")" {
                condition = self.cursor.expression(0);
                self.cursor.eat(";");
                steps = self.expressions(false);
            }
            self.cursor.eat(")");
        } else if let Some(header) = self.cursor.expression(0) {
            let word = among(self.cursor.peek(0), "to downto").then(|| self.cursor.take());
            let limit = word.and_then(|word| Some((word, self.cursor.expression(OPERAND)?)));
            match effects::counting(&header, limit) {
                Some([start, test, step]) => {
                    self.push(start, line);
                    (condition, steps) = (Some(test), vec![step]);
                }
                None => condition = Some(header),
            }
        }
        self.repeat(condition, steps, line);
    }

    fn repeat(&mut self, condition: Option<Tree<'a>>, steps: Vec<Tree<'a>>, line: usize) {
        let condition = condition.filter(|condition| condition.label != "1");
        let guard = self.push(Tree::new(LOOP, Vec::from_iter(condition)), line);
        self.body(guard);
        for step in steps {
            let step = self.push(step, line);
            self.statements[step].guard = Some(guard);
            self.statements[step].lines = line..=line;
        }
    }

    fn body(&mut self, guard: usize) {
        let outer = self.guard.replace(guard);
        self.cursor.eat(":");
        self.statement();
        self.guard = outer;
    }

    fn push(&mut self, tree: Tree<'a>, line: usize) -> usize {
        self.statements.push(Statement {
            tree,
            lines: line..=self.cursor.line.max(line),
            guard: self.guard,
            function: self.function,
        });
        self.statements.len() - 1
    }
}
