//! Follows `#ifdef` and its like, as far as that can be done without a compiler.

use std::collections::HashSet;

use super::{REACH, Token};
use crate::language::TokenKind;

/// Leaves out comments, and what an `#ifdef` or a `{$ifdef}` is sure to hide.
pub fn compiled(all: &[Token], texts: &[String], defines: &[String]) -> Vec<Token> {
    let text = |token: &Token| &texts[token.file][token.bytes.clone()];
    let names = defines.iter().filter_map(|it| it.split('=').next());
    let mut defined: HashSet<_> = (names.chain(["fpc", "linux", "unix"]))
        .map(str::to_lowercase)
        .collect();
    // For each open condition whether it holds, if that is known.
    let (mut open, mut kept) = (Vec::<Option<bool>>::new(), Vec::new());
    let same_part = |a: &Token, b: &Token| {
        (a.file, a.line) == (b.file, b.line)
            && ![a, b].iter().any(|it| it.kind == TokenKind::Comment)
    };
    for part in all.chunk_by(same_part) {
        let directive = match part {
            [hash, rest @ ..] if text(hash) == "#" => {
                Vec::from_iter(rest.iter().map(text)).join(" ")
            }
            [comment] if text(comment).starts_with("{$") => {
                texts[comment.file][comment.inside.clone()][1..].into()
            }
            _ => String::new(),
        };
        let directive = directive.to_lowercase().replace(['(', ')'], " ");
        let is_hidden = open.iter().take(REACH).any(|&holds| holds == Some(false));
        // The compiler's own names start with two underscores.
        let is_set = |name: &str| (!name.starts_with("__")).then(|| defined.contains(name));
        match Vec::from_iter(directive.split_whitespace())[..] {
            ["ifdef", name] | ["if", "defined", name] => open.push(is_set(name)),
            ["ifndef", name] | ["if", "!", "defined", name] => {
                open.push(is_set(name).map(|it| !it))
            }
            ["if", "0"] => open.push(Some(false)),
            ["if" | "ifdef" | "ifndef" | "ifopt", ..] => open.push(None),
            [word @ ("else" | "elif"), ..] => {
                let held = open.pop().flatten();
                open.push(held.map(|it| !it).filter(|&holds| word == "else" || !holds));
            }
            ["endif" | "ifend", ..] => open.truncate(open.len().saturating_sub(1)),
            _ if is_hidden => {}
            ref words => {
                if let ["define", name, ..] = words {
                    defined.insert((*name).into());
                }
                kept.extend(
                    part.iter()
                        .filter(|it| it.kind != TokenKind::Comment)
                        .cloned(),
                );
            }
        }
    }
    kept
}
