//! Respells every language's tokens in one C-like dialect, in which all types are [`TYPE`].

use super::lexer::{self, Syntax, Token, is_number, is_word};
use super::macros;
use crate::language::Language;

pub const TYPE: &str = "§";

const TYPES: &str = "int long short char bool float double unsigned signed void auto const static \
    inline register constexpr explicit extern size_t int32_t int64_t uint32_t uint64_t __int128 \
    string String FILE ifstream ofstream fstream boolean final public private protected let var mut \
    pub new i32 i64 u32 u64 usize f64";
const TEMPLATES: &str = "vector set map pair stack queue deque list array bitset multiset multimap \
    tuple unordered_map unordered_set priority_queue greater less function template static_cast \
    Vec List ArrayList Map HashMap Set HashSet TreeMap TreeSet Deque ArrayDeque PriorityQueue";
const LONGEST_TYPE: usize = 40;

/// Whether `word` is one of the space-separated `words`.
pub fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// A Pascal source has to be in lower case.
pub fn tokens<'a>(source: &'a str, language: &Language) -> Vec<Token<'a>> {
    let (tokens, syntax) = (
        lexer::tokens(source, language),
        Syntax::of(&language.syntax_name),
    );
    let mut tokens = match syntax {
        Syntax::C => without_types(&macros::expand(tokens, source), syntax),
        Syntax::JavaScript | Syntax::Rust => without_types(&tokens, syntax),
        Syntax::Pascal => from_pascal(&tokens),
        Syntax::Python => tokens,
    };
    for token in &mut tokens {
        token.text = match token.text {
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            "===" => "==",
            "!==" | "<>" => "!=",
            "//" => "/",
            "//=" => "/=",
            "->" if syntax == Syntax::C => ".",
            "fn" if syntax == Syntax::Rust => "def",
            "function" => "def",
            "true" | "True" => "1",
            "false" | "False" | "NULL" | "nullptr" => "0",
            "endl" => "\"\\n\"",
            other => other,
        };
    }
    tokens
}

fn without_types<'a>(tokens: &[Token<'a>], syntax: Syntax) -> Vec<Token<'a>> {
    let mut out: Vec<Token> = Vec::new();
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        rest = after;
        let next = after.first().map_or("", |next| next.text);
        let back = |n| out.iter().rev().nth(n).map_or("", |token| token.text);
        let arguments =
            (next == "<" && among(token.text, TEMPLATES)).then(|| type_arguments(after));
        let is_type = match arguments.flatten() {
            Some(after) => {
                rest = after;
                true
            }
            None => is_word(token.text) && among(token.text, TYPES),
        };
        match token.text {
            "::" => {}
            _ if next == "::" => {}
            "!" if syntax == Syntax::Rust && token.glued && is_word(back(0)) => {}
            "*" | "&" | "**" if back(0) == TYPE => {}
            "[" if back(0) == TYPE && next == "]" => rest = &after[1..],
            ")" if back(0) == TYPE && back(1) == "(" && !is_word(back(2)) => {
                out.truncate(out.len() - 2);
            }
            _ if is_type && back(0) == TYPE => {}
            _ if is_type => out.push(token.spelt(TYPE)),
            _ => out.push(*token),
        }
    }
    out
}

/// What follows the `<…>` that `tokens` start with.
fn type_arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().take(LONGEST_TYPE) {
        match token.text {
            "<" => depth += 1,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            text if is_word(text) || is_number(text) || among(text, ", :: * ( ) +") => {}
            _ => return None,
        }
        if depth <= 0 {
            return tokens.get(at + 1..);
        }
    }
    None
}

fn from_pascal<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut out = Vec::new();
    let (mut section, mut depth) = ("begin", 0);
    for token in tokens {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        let sections = "program uses label type var const function procedure begin";
        if depth <= 0 && among(token.text, sections) {
            section = token.text;
        }
        let respelt: &[&str] = match token.text {
            _ if among(section, "program uses label type var") => &[],
            "=" if section == "const" => &["="],
            "const" | "var" => &[],
            "procedure" => &["def"],
            "begin" | "of" => &["{"],
            "end" => &["}"],
            "then" | "do" => &[":"],
            "repeat" => &["do", "{"],
            "until" => &["}", "until"],
            "case" => &["switch"],
            ":=" => &["="],
            "=" => &["=="],
            "div" => &["/"],
            "mod" => &["%"],
            "shl" => &["<<"],
            "shr" => &[">>"],
            "xor" => &["^"],
            _ => &[token.text],
        };
        out.extend(respelt.iter().map(|text| token.spelt(text)));
    }
    out
}
