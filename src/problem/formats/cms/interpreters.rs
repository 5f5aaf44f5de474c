//! Tells which interpreter a task's script is written for.

use crate::base::encoding;
use crate::language::{Interpreter, Token, TokenKind, built_in};
use crate::model::SourceFile;

/// `files` has the main one first. `Ok(None)` if that is no script, and the error is the name of an
/// interpreter that cairn lacks.
pub fn of(files: &[SourceFile]) -> Result<Option<Interpreter>, String> {
    let Some(main) = files.first() else {
        return Ok(None);
    };
    let is_python = built_in("python").claims(&main.name);
    let is_shell = main.name.to_lowercase().ends_with(".sh");
    if !is_python && !is_shell && main.name.contains('.') {
        return Ok(None);
    }
    let text = encoding::decode(&main.bytes);
    let named = named_on_first_line(&text).unwrap_or_default();
    let starts = |names: [&str; 2]| names.iter().any(|it| named.starts_with(it));
    // PyPy seldom has it.
    let uses_numpy = encoding::program_text(files).contains("numpy");
    Ok(Some(match named {
        "sh" | "dash" => Interpreter::Sh,
        "bash" => Interpreter::Bash,
        "" if is_shell => Interpreter::Bash,
        "pypy" | "pypy2" if !uses_numpy => Interpreter::PyPy2,
        "pypy" => Interpreter::Python2,
        _ if named.starts_with("pypy3") && !uses_numpy => Interpreter::PyPy3,
        _ if starts(["python2", "pypy2"]) => Interpreter::Python2,
        _ if starts(["python3", "pypy3"]) => Interpreter::Python3,
        // A bare `python` has meant both, so the text has to tell.
        _ if named == "python" || is_python => match files.iter().any(needs_python_2) {
            true => Interpreter::Python2,
            false => Interpreter::Python3,
        },
        other => return Err(other.to_owned()),
    }))
}

fn named_on_first_line(text: &str) -> Option<&str> {
    let words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let commands = words.filter(|word| !word.starts_with('-') && !word.contains('='));
    let mut names = commands.filter_map(|word| word.rsplit('/').next());
    names.find(|name| *name != "env")
}

fn needs_python_2(file: &SourceFile) -> bool {
    let text = encoding::decode(&file.bytes);
    let code = Vec::from_iter(built_in("python").syntax.code(&text));
    let is_print_statement = |pair: &[Token]| {
        let is_value = match pair[1].kind {
            TokenKind::Word => {
                !["if", "else", "for", "in", "is", "as", "and", "or"].contains(&pair[1].text)
            }
            TokenKind::Number | TokenKind::Literal => true,
            _ => pair[1].text.starts_with('>'),
        };
        pair[0].text == "print" && pair[0].line == pair[1].line && is_value
    };
    let has = |first: &str, second: &str| {
        (code.windows(2)).any(|pair| pair[0].text == first && pair[1].text == second)
    };
    let takes_for_granted = |name: &&str| has(name, "(") && !has(name, "=") && !has("def", name);
    code.windows(2).any(is_print_statement) || ["xrange", "raw_input"].iter().any(takes_for_granted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_decides_and_then_the_text() {
        use Interpreter::{Bash, PyPy2, PyPy3, Python2, Python3, Sh};
        for (name, text, wanted) in [
            ("a.py", "#!/usr/bin/env pypy\nprint(1)", Ok(Some(PyPy2))),
            ("a.py", "#!/bin/pypy\nimport numpy", Ok(Some(Python2))),
            ("a.py", "#! /usr/bin/python2.7 -u\r\n", Ok(Some(Python2))),
            ("a.py", "#!/usr/bin/env -S pypy3 -O\n", Ok(Some(PyPy3))),
            ("a.py", "#!/usr/bin/python\nprint 1", Ok(Some(Python2))),
            ("a.py", "if a: print >> b, c", Ok(Some(Python2))),
            ("a.py", "for i in xrange(3): pass", Ok(Some(Python2))),
            ("a.py", "xrange = range\nxrange(3)", Ok(Some(Python3))),
            (
                "a.py",
                "p = print\nx = 'print a' # print b",
                Ok(Some(Python3)),
            ),
            ("a", "#!/usr/bin/env python\nprint(1)", Ok(Some(Python3))),
            ("a.sh", "#!/bin/sh\n", Ok(Some(Sh))),
            ("a.sh", "echo 1", Ok(Some(Bash))),
            ("a", "#!/usr/bin/perl\n", Err("perl".to_owned())),
            ("a.cpp", "int main() {}", Ok(None)),
        ] {
            let file = SourceFile {
                name: name.into(),
                bytes: text.into(),
            };
            assert_eq!(of(&[file]), wanted, "{text}");
        }
    }
}
