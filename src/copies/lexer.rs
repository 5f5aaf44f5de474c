//! Cuts any text into tokens, without comments or layout. Python's layout becomes `;`, `{` and `}`.

use crate::language::Language;

/// What lies beyond this many tokens of a source is not compared.
pub const MAX_TOKENS: usize = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Also Java, and any language that is not known.
    C,
    JavaScript,
    Pascal,
    Python,
    Rust,
}

impl Syntax {
    pub fn of(language: &str) -> Self {
        match language {
            "javascript" => Self::JavaScript,
            "pascal" => Self::Pascal,
            "python" => Self::Python,
            "rust" => Self::Rust,
            _ => Self::C,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub line: usize,
    /// Whether it touches the token before it.
    pub glued: bool,
}

impl<'a> Token<'a> {
    /// Another token in the same place.
    pub fn spelt(self, text: &'a str) -> Self {
        Self { text, ..self }
    }
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_quoted(text: &str) -> bool {
    text.len() > 1 && text.starts_with(['"', '\'', '`'])
}

pub fn tokens<'a>(source: &'a str, language: &Language) -> Vec<Token<'a>> {
    let (mut tokens, mut layout) = (Vec::new(), Layout::default());
    let is_indented = Syntax::of(&language.syntax_name) == Syntax::Python;
    for found in language.syntax.code(source) {
        let token = Token {
            text: found.text,
            line: found.line,
            glued: found.gap.is_empty(),
        };
        if is_indented {
            let margin = found
                .gap
                .rsplit_once('\n')
                .filter(|(before, _)| !before.ends_with('\\'));
            let indent = margin.map(|(_, margin)| margin.replace('\t', "        ").len());
            layout.before(token, indent, &mut tokens);
        }
        tokens.push(token);
        if tokens.len() >= MAX_TOKENS {
            break;
        }
    }
    tokens
}

#[derive(Default)]
struct Layout {
    indents: Vec<usize>,
    brackets: usize,
}

impl Layout {
    fn before<'a>(&mut self, token: Token<'a>, indent: Option<usize>, out: &mut Vec<Token<'a>>) {
        if let (Some(indent), Some(&last), 0) = (indent, out.last(), self.brackets) {
            if indent > self.indents.last().copied().unwrap_or(0) {
                self.indents.push(indent);
                out.push(last.spelt("{"));
            } else {
                out.push(last.spelt(";"));
            }
            while self.indents.pop_if(|open| *open > indent).is_some() {
                out.push(last.spelt("}"));
            }
        }
        match token.text {
            "(" | "[" | "{" => self.brackets += 1,
            ")" | "]" | "}" => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
    }
}
