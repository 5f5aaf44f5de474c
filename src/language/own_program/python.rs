//! Finds the statements with which a Python source tries its functions out.

use std::collections::HashSet;
use std::ops::Range;

use crate::language::{Function, Token, TokenKind};

const STREAM_CALLS: [&str; 5] = ["print", "input", "read", "readline", "readlines"];
const CONTINUATIONS: [&str; 4] = ["else", "elif", "except", "finally"];
/// Of names with commas between them. It keeps the work linear.
const LONGEST_LIST: usize = 32;
/// The names that follow one of these get a value.
const BINDERS: [&str; 3] = ["for", "as", "import"];

/// The end of the source, from the first statement after all definitions that reads, prints or
/// asserts. Nothing, if that part could prepare something on which a function depends.
pub fn trials(code: &[Token], functions: &[Function]) -> Vec<Range<usize>> {
    let statements = statements(code);
    let talkers = functions
        .iter()
        .filter(|it| uses_streams(&code[it.body.clone()]));
    let talkers: HashSet<&str> = talkers.map(|it| &*it.name).collect();
    let is_trial = |statement: &&Range<usize>| {
        let tokens = &code[(*statement).clone()];
        tokens[0].text == "assert"
            || uses_streams(tokens)
            || tokens.iter().any(|it| talkers.contains(it.text))
    };
    let last_definition = code
        .iter()
        .rposition(|it| ["def", "class"].contains(&it.text));
    let mut last = statements
        .iter()
        .filter(|it| Some(it.start) > last_definition);
    let Some(start) = last.find(is_trial).map(|it| it.start) else {
        return Vec::new();
    };

    let outer = statements.iter().map(|it| &code[it.clone()]);
    let outer = outer.filter(|it| !["def", "class", "import", "from"].contains(&it[0].text));
    let mut variables: HashSet<&str> = outer.flat_map(bound_in).collect();
    variables.extend(
        code.windows(2)
            .filter(|it| it[0].text == "global")
            .map(|it| it[1].text),
    );
    let tail = &code[start..];
    let mut touched = bound_in(tail);
    touched.extend(
        tail.iter()
            .map(|it| it.text)
            .filter(|word| variables.contains(word)),
    );
    let prepares = |function: &Function| {
        let body = &code[function.body.clone()];
        let is_called = tail.iter().any(|it| it.text == function.name);
        let has_globals = body.iter().any(|it| it.text == "global");
        // Only the trial itself calls a `main`.
        function.name != "main"
            && ((is_called && has_globals) || !free_in(function, body).is_disjoint(&touched))
    };
    if functions.iter().any(prepares) {
        return Vec::new();
    }
    std::iter::once(start..code.len()).collect()
}

/// Those that start at the margin, each with all that it holds.
fn statements(code: &[Token]) -> Vec<Range<usize>> {
    let (mut statements, mut depth) = (Vec::<Range<usize>>::new(), 0_usize);
    for (at, token) in code.iter().enumerate() {
        let is_at_margin = token.gap.ends_with('\n') && !token.gap.contains('\\');
        let starts = is_at_margin && depth == 0 && !CONTINUATIONS.contains(&token.text);
        match statements.last_mut() {
            Some(last) if !starts => last.end = at + 1,
            _ => statements.push(at..at + 1),
        }
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    statements
}

fn uses_streams(code: &[Token]) -> bool {
    (code.windows(2)).any(|pair| STREAM_CALLS.contains(&pair[0].text) && pair[1].text == "(")
}

/// The names before an `=`, and those after a word such as `for`.
fn bound_in<'a>(code: &[Token<'a>]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    let is_listed = |it: &&Token| it.text == "," || (it.kind == TokenKind::Word && it.text != "in");
    for (at, token) in code.iter().enumerate() {
        let on_its_line = |it: &&Token| it.line == token.line && is_listed(it);
        if ["=", ":="].contains(&token.text) {
            names.extend(
                code[..at]
                    .iter()
                    .rev()
                    .take(LONGEST_LIST)
                    .take_while(on_its_line)
                    .map(|it| it.text),
            );
        } else if BINDERS.contains(&token.text) {
            names.extend(
                code[at + 1..]
                    .iter()
                    .take(LONGEST_LIST)
                    .take_while(on_its_line)
                    .map(|it| it.text),
            );
        }
    }
    names.remove(",");
    names
}

/// The words of a function's body that it has not bound itself.
fn free_in<'a>(function: &Function, body: &[Token<'a>]) -> HashSet<&'a str> {
    let mut words: HashSet<&str> = body.iter().map(|it| it.text).collect();
    if !words.contains("global") {
        let local = bound_in(body);
        words.retain(|word| !local.contains(word));
    }
    words.retain(|word| function.parameters.iter().all(|it| it.name != *word));
    words
}

#[cfg(test)]
mod tests {
    use crate::language::built_in;

    #[test]
    fn trials_go_unless_a_function_may_depend_on_them() {
        let python = built_in("python");
        let grader = python.outline(b"import sum\nprint(sum.f(1))");
        let kept = |source: &str| {
            let bytes = python.without_own_program(source.as_bytes(), &grader);
            String::from_utf8(bytes).unwrap().trim_end().to_owned()
        };
        let function = "memo = {}\ndef f(n):\n    r = memo.get(n, k)\n    return r\nk = 3";
        for trial in [
            "n, r = input().split()\nprint(f(n), end='')",
            "for i in (1,\n2):\n    print(f(i))\nelse:\n    pass",
            "assert f(1) == 3",
        ] {
            assert_eq!(kept(&format!("{function}\n{trial}")), function);
        }
        for needed in [
            "k = int(input())",
            "print(1)\nmemo[1] = 2",
            "def g():\n    print(1)",
        ] {
            let source = format!("{function}\n{needed}");
            assert_eq!(kept(&source), source);
        }
    }
}
