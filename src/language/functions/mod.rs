//! Finds the functions that a source defines, with their parameters and their bodies.
//!
//! It reads tokens that are not comments, in time that is linear in their number. A source that does
//! not compile gives whatever can be recognised in it.

mod braces;
mod pascal;
mod python;

use std::ops::Range;

use super::{Language, Token, TokenKind};

/// Its ranges are positions among the tokens that it was found in.
#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub line: usize,
    /// What it is defined in, the outermost first.
    pub owners: Vec<Owner>,
    /// The tokens of its type and its modifiers. Empty for a Pascal procedure, and in Python.
    pub returns: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub whole: Range<usize>,
    pub body: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    Class(String),
    Namespace(String),
    Function(String),
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    pub name: String,
    /// The tokens of its type, without the brackets after its name. Empty in Python.
    pub declared: Vec<String>,
    /// What each pair of those brackets holds.
    pub extents: Vec<String>,
    /// A call may leave it out.
    pub is_optional: bool,
}

impl Function {
    /// Whether it is where a C program starts.
    pub fn is_main(&self) -> bool {
        self.name == "main" && self.owners.is_empty()
    }

    /// Whether it is defined inside another function.
    pub fn is_inner(&self) -> bool {
        matches!(self.owners.last(), Some(Owner::Function(_)))
    }

    /// Whether a call may give it so many arguments.
    pub fn takes(&self, count: usize) -> bool {
        let needed = self.parameters.iter().filter(|it| !it.is_optional);
        (needed.count()..=self.parameters.len()).contains(&count)
    }
}

impl Language {
    /// The tokens that are not comments, up to where a compiler stops reading: in Pascal, at `end.`
    pub fn code<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        let mut code = Vec::from_iter(self.syntax.code(source));
        let is_end =
            |pair: &[Token]| pair[0].text.eq_ignore_ascii_case("end") && pair[1].text == ".";
        if self.syntax_name == "pascal"
            && let Some(end) = code.windows(2).position(is_end)
        {
            code.truncate(end + 2);
        }
        code
    }

    /// In the order of their names in the source.
    pub fn functions(&self, code: &[Token]) -> Vec<Function> {
        let tokens = Tokens::new(code);
        match self.syntax_name.as_str() {
            "python" => python::find(&tokens),
            "pascal" => pascal::find(&tokens),
            _ => braces::find(&tokens),
        }
    }
}

/// Deeper owners are left out, which keeps the work linear.
const MOST_OWNERS: usize = 16;

/// A source's tokens, with their brackets paired.
struct Tokens<'a> {
    all: &'a [Token<'a>],
    /// For each opening bracket, the position of its closing one.
    closers: Vec<Option<usize>>,
}

impl<'a> Tokens<'a> {
    fn new(all: &'a [Token<'a>]) -> Self {
        let (mut closers, mut open) = (vec![None; all.len()], Vec::new());
        for (at, token) in all.iter().enumerate() {
            match token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => {
                    if let Some(opener) = open.pop() {
                        closers[opener] = Some(at);
                    }
                }
                _ => {}
            }
        }
        Self { all, closers }
    }

    /// Empty past the end.
    fn text(&self, at: usize) -> &'a str {
        self.all.get(at).map_or("", |token| token.text)
    }

    fn is_word(&self, at: usize) -> bool {
        (self.all.get(at)).is_some_and(|token| token.kind == TokenKind::Word)
    }

    fn closer(&self, at: usize) -> Option<usize> {
        *self.closers.get(at)?
    }

    fn texts(&self, range: Range<usize>) -> Vec<String> {
        range.map(|at| self.text(at).to_owned()).collect()
    }

    /// The parts that `separator` cuts a range into, outside any brackets, angled ones included.
    fn split(&self, range: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut angles) = (Vec::new(), range.start, 0_usize);
        let mut at = range.start;
        while at < range.end {
            match self.text(at) {
                "<" => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                ">>" => angles = angles.saturating_sub(2),
                text if text == separator && angles == 0 => {
                    parts.push(start..at);
                    start = at + 1;
                }
                _ => {}
            }
            at = self.closer(at).unwrap_or(at) + 1;
        }
        parts.push(start..range.end);
        parts.retain(|part| !part.is_empty());
        parts
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::language::built_in;

    /// Each as `owners.name(type name[extent], …) type: first token of the body…last`.
    fn found(language: &str, source: &str) -> Vec<String> {
        let language = built_in(language);
        let code = Vec::from_iter(language.syntax.code(source));
        let parameter = |it: &Parameter| {
            let extents = String::from_iter(it.extents.iter().map(|size| format!("[{size}]")));
            let optional = if it.is_optional { "?" } else { "" };
            let words = [
                it.declared.join(" "),
                format!("{}{extents}{optional}", it.name),
            ];
            words.join(" ").trim().to_owned()
        };
        let owner =
            |(Owner::Class(name) | Owner::Namespace(name) | Owner::Function(name)): &Owner| {
                format!("{name}.")
            };
        let describe = |it: &Function| {
            format!(
                "{}{}({}) {}: {}…{}",
                String::from_iter(it.owners.iter().map(owner)),
                it.name,
                Vec::from_iter(it.parameters.iter().map(parameter)).join(", "),
                it.returns.join(" "),
                code[it.body.start].text,
                code[it.body.end - 1].text
            )
        };
        language.functions(&code).iter().map(describe).collect()
    }

    #[test]
    fn in_c_and_its_kin() {
        let source = "#include <map>\n#define F(x) { x }\nlong long f(const map<int, int> &m, int v[][9], int k = g(1, 2)) { if (k) { } }\n\
            int g(int); namespace n { struct S { public: int h(void) const { return 1; } }; }";
        assert_eq!(
            found("cpp", source),
            [
                "f(const map < int , int > & m, int v[][9], int k?) long long: {…}",
                "n.S.h() int: {…}"
            ]
        );
        let source = "class A extends B { @Override public static int[] f(int[] a) throws E, F { new T() { }; } }";
        assert_eq!(
            found("java", source),
            ["A.f(int [ ] a) @ Override public static int [ ]: {…}"]
        );
    }

    #[test]
    fn in_python() {
        let source = "def f(a, b: int = (1,\n2)):\n  def g(): pass\n  return [\n1]\nclass C:\n\tdef m(self, *rest): x\nprint(f)";
        assert_eq!(
            found("python", source),
            [
                "f(a, b?) : def…]",
                "f.g() : pass…pass",
                "C.m(self, rest?) : x…x"
            ]
        );
    }

    #[test]
    fn in_pascal() {
        let source = "function g: real; forward;\nFUNCTION f(a, b: integer; var s: string): Int64;\n\
            type r = record x: byte end; procedure p; begin end;\nbegin case a of 1: begin end end End;\nbegin end.";
        assert_eq!(
            found("pascal", source),
            [
                "f(integer a, integer b, string s) Int64: begin…End",
                "f.p() : begin…end"
            ]
        );
        let unit =
            "unit u; interface function f: byte; implementation function f: byte; begin end; end.";
        assert_eq!(found("pascal", unit), ["f() byte: begin…end"]);
    }

    proptest! {
        #![proptest_config(crate::base::seeded::config(25))]

        #[test]
        fn any_tokens_give_ranges_among_them(
            source in "((def|class|f|int|function|begin|end|[(){}:;,=#<]|\\[|\\])[ \n]{1,2}){0,40}"
        ) {
            for language in ["cpp", "python", "pascal"].map(built_in) {
                let code = Vec::from_iter(language.syntax.code(&source));
                for Function { whole, body, .. } in language.functions(&code) {
                    prop_assert!(whole.start <= body.start && body.start <= body.end);
                    prop_assert!(body.end <= whole.end && whole.end <= code.len());
                }
            }
        }
    }
}
