//! What stands between the braces of a Python f-string is code.

use crate::language::{Syntax, Token, TokenKind};

const PREFIXES: [&str; 8] = ["f", "rf", "fr", "r", "b", "rb", "br", "u"];

/// Each f-string is followed by its expressions, in brackets. No string's prefix is left as a word.
pub fn opened<'a>(syntax: &Syntax, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let mut all: Vec<Token> = Vec::new();
    for mut token in tokens {
        let touches_last = token.kind == TokenKind::Literal && token.gap.is_empty();
        let is_prefix = |it: &mut Token| PREFIXES.contains(&it.text.to_lowercase().as_str());
        let Some(prefix) = all.pop_if(|last| touches_last && is_prefix(last)) else {
            all.push(token);
            continue;
        };
        token.gap = prefix.gap;
        all.push(token);
        if prefix.text.contains(['f', 'F']) {
            all.extend(expressions(syntax, token));
        }
    }
    all
}

fn expressions<'a>(syntax: &Syntax, string: Token<'a>) -> Vec<Token<'a>> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), string.inside, string.line);
    let bracket = |text, line| Token {
        kind: TokenKind::Symbol,
        text,
        inside: text,
        gap: "",
        line,
    };
    while let Some((words, after)) = rest.split_once('{') {
        line += words.matches('\n').count();
        if let Some(more_words) = after.strip_prefix('{') {
            rest = more_words;
            continue;
        }
        let expression;
        (expression, rest) = after.split_at(expression_length(syntax, after));
        tokens.push(bracket("(", line));
        tokens.extend(syntax.code(expression).map(|token| Token {
            line: line + token.line - 1,
            ..token
        }));
        line += expression.matches('\n').count();
        tokens.push(bracket(")", line));
    }
    tokens
}

/// It ends at its closing brace, or where its format starts.
fn expression_length(syntax: &Syntax, text: &str) -> usize {
    let (mut length, mut depth) = (0, 0_usize);
    for token in syntax.tokens(text) {
        match token.text {
            "}" | ":" | ":=" | "::" | "!" | "=" if depth == 0 => break,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        length += token.gap.len() + token.text.len();
    }
    length
}
