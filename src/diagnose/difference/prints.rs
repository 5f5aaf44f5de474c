//! What a program's strings and print statements can write, to trace an output back to a line.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;
use crate::diagnose::source::Source;

const CALLS: &str = "printf|fprintf|puts|fputs|putchar|print|println|write|writeln|Write|WriteLine|log|Print|Println|Printf|input";
/// Beside one of these, a string is looked at and not written.
const COMPARISONS: &str = "==|!=|<|>|<=|>=|<>|case|in|include";
const ERROR_STREAMS: &str = "stderr|cerr|clog|err";
/// Tokens in one statement, statements in a program, and bytes in a line of output. These keep the
/// work small whatever a program holds.
const LONGEST_STATEMENT: usize = 128;
const MOST_STATEMENTS: usize = 100;
const LONGEST_LINE: usize = 1000;
const MOST_PHRASES: usize = 500;

/// A pattern for a value of which nothing is known.
const ANY_VALUE: &str = ".+";
const ANY_CHARACTER: &str = ".";

pub struct Prints {
    /// In the order of the source.
    pub phrases: Vec<Phrase>,
    statements: Vec<Statement>,
}

/// The fixed text of a string, between its values and line breaks.
pub struct Phrase {
    pub text: String,
    pub token: usize,
}

pub struct Writer {
    /// The first token of its statement.
    pub token: usize,
    /// Otherwise it is the first of several that print in the same way.
    pub is_alone: bool,
}

struct Statement {
    token: usize,
    parts: Vec<Part>,
}

#[derive(Clone, PartialEq)]
enum Part {
    Fixed(String),
    /// As a regular expression.
    Value(String),
    LineBreak,
}

impl Prints {
    pub fn of(source: &Source) -> Self {
        let found = (0..source.tokens().len()).filter_map(|at| Some((at, arguments(source, at)?)));
        let found = Vec::from_iter(found.take(MOST_STATEMENTS));
        let is_printed = |token| found.iter().any(|(_, tokens)| tokens.contains(&token));
        let mut phrases = Vec::new();
        for (token, typed) in source.literals() {
            let is_compared =
                source.follows(token, COMPARISONS) || source.is(token + 1, COMPARISONS);
            let is_read = source.follows(token, "scanf (") || source.follows(token, "fscanf ( * ,");
            let has_words = typed.matches(char::is_alphabetic).count() >= 3;
            if is_compared || is_read || !(has_words || is_printed(token)) {
                continue;
            }
            for part in parts_of_string(source, token) {
                if let Part::Fixed(text) = part
                    && !text.trim().is_empty()
                {
                    let text = text.trim().into();
                    phrases.push(Phrase { text, token });
                }
            }
        }
        phrases.truncate(MOST_PHRASES);
        let statement = |(token, tokens)| Statement {
            token,
            parts: parts_of_arguments(source, tokens),
        };
        let statements = found.into_iter().map(statement).collect();
        Self {
            phrases,
            statements,
        }
    }

    /// The longest phrase that stands in `output` over all of `bytes`.
    pub fn phrase_at(&self, output: &str, bytes: Range<usize>) -> Option<&Phrase> {
        let covers = |phrase: &&Phrase| {
            let mut starts = bytes.end.saturating_sub(phrase.text.len())..=bytes.start;
            starts.any(|start| output.as_bytes()[start..].starts_with(phrase.text.as_bytes()))
        };
        // Of equals, this takes the first in the source.
        self.phrases
            .iter()
            .rev()
            .filter(covers)
            .max_by_key(|it| it.text.len())
    }

    /// The statement that fits `output` best over `bytes`, which are on one line.
    pub fn writer_at(&self, output: &str, bytes: Range<usize>) -> Option<Writer> {
        let start = output[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
        let line = output[start..].lines().next()?;
        if line.len() > LONGEST_LINE {
            return None;
        }
        let bytes = bytes.start - start..bytes.end - start;
        let mut fitting = Vec::new();
        for statement in &self.statements {
            let lines = Vec::from_iter(statement.parts.split(|it| *it == Part::LineBreak));
            for (at, &parts) in lines.iter().enumerate().take(LONGEST_STATEMENT) {
                let opening = if at > 0 { "^" } else { "" };
                let closing = if at + 1 < lines.len() { "$" } else { "" };
                if can_write(
                    &format!("{opening}{}{closing}", expression(parts)),
                    line,
                    &bytes,
                ) {
                    fitting.push((statement.token, parts));
                }
            }
        }
        let best = fitting.iter().map(|(_, parts)| closeness(parts)).max()?;
        fitting.retain(|(_, parts)| closeness(parts) == best);
        let (token, parts) = fitting[0];
        // Branches that print in the same way have the same fault, but bare values are no such sign.
        let is_alone = fitting.iter().all(|(other, _)| *other == token);
        let are_alike = fitting.iter().all(|(_, other)| *other == parts);
        let is_bare = matches!(parts, [Part::Value(_)]);
        (is_alone || (are_alike && !is_bare)).then_some(Writer { token, is_alone })
    }
}

fn expression(parts: &[Part]) -> String {
    let of_part = |part: &Part| match part {
        Part::Fixed(text) => regex_lite::escape(text),
        Part::Value(pattern) => pattern.clone(),
        Part::LineBreak => String::new(),
    };
    parts.iter().map(of_part).collect()
}

fn can_write(pattern: &str, line: &str, bytes: &Range<usize>) -> bool {
    Regex::new(pattern).is_ok_and(|regex| {
        let mut found = regex.find_iter(line);
        found.any(|it| it.start() <= bytes.start && bytes.end <= it.end())
    })
}

/// A fit says more with more fixed text, and then with values of known forms.
fn closeness(parts: &[Part]) -> (usize, bool) {
    let length = |part: &Part| match part {
        Part::Fixed(text) => text.len(),
        _ => 0,
    };
    let is_vague =
        |part: &Part| matches!(part, Part::Value(it) if it == ANY_VALUE || it == ANY_CHARACTER);
    (parts.iter().map(length).sum(), !parts.iter().any(is_vague))
}

/// The tokens that say what is printed, if a statement that prints starts at `at`.
fn arguments(source: &Source, at: usize) -> Option<Range<usize>> {
    let is_stream = source.language() == "cpp"
        && source.text(at + 1) == "<<"
        && (source.text(at) == "cout" || source.follows(at, ";|{|}|)|else"));
    let start = if is_stream {
        at + 2
    } else if !source.is(at, CALLS) {
        return None;
    } else if source.is(at, "fprintf ( * ,") {
        at + 4
    } else if source.is(at + 1, "(") {
        at + 2
    } else {
        source.is(at + 1, "! (").then_some(at + 3)?
    };
    let mut depth = 0;
    let end = (start..start + LONGEST_STATEMENT).find(|&it| {
        depth += nesting(source.text(it));
        depth < 0 || matches!(source.text(it), ";" | "")
    })?;
    let is_error =
        source.follows(at, "err|stderr .") || (at..end).any(|it| source.is(it, ERROR_STREAMS));
    (!is_error).then_some(start..end)
}

fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

fn parts_of_arguments(source: &Source, tokens: Range<usize>) -> Vec<Part> {
    let joins_with_plus =
        !source.is_c_or_cpp() && tokens.clone().any(|at| source.literal(at).is_some());
    let (mut parts, mut start, mut depth) = (Vec::new(), tokens.start, 0);
    for at in tokens.start..=tokens.end {
        let text = source.text(at);
        let is_between = matches!(text, "," | "<<") || (text == "+" && joins_with_plus);
        if at < tokens.end && (depth > 0 || !is_between) {
            depth += nesting(text);
            continue;
        }
        let first =
            start + usize::from(source.is(start, "f|$") && source.literal(start + 1).is_some());
        let own = parts_of_string(source, first);
        if own.iter().any(|part| matches!(part, Part::Value(_))) {
            // The arguments after a format fill its holes.
            parts.extend(own);
            return parts;
        } else if first + 1 == at && source.literal(first).is_some() {
            parts.extend(own);
        } else if source.follows(at, "endl") {
            parts.push(Part::LineBreak);
        } else if source.follows(start, "putchar (") {
            parts.push(Part::Value(ANY_CHARACTER.into()));
        } else if start < at && !is_setting(source, start) {
            parts.push(Part::Value(ANY_VALUE.into()));
        }
        if text == "," && source.language() == "python" && !is_setting(source, at + 1) {
            parts.push(Part::Value(" ?".into()));
        }
        start = at + 1;
    }
    parts
}

/// Whether the argument at `at` says how to print, and not what.
fn is_setting(source: &Source, at: usize) -> bool {
    let name = if source.is(at, "std ::") { at + 2 } else { at };
    source.is(name, "fixed|setprecision|setw|setfill|flush") || source.is(at, "end|sep|file =")
}

/// Empty if there is no string at `token`.
fn parts_of_string(source: &Source, token: usize) -> Vec<Part> {
    static SPECIAL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"%%|%[-+0#]*\d*(\.\d*)?(?:l|ll|h|L|z|I64)?([diufFegGcsxXn])",
            r"|\\.|\$?\{[^{}]*\}"
        ))
    });
    let typed = source.literal(token).unwrap_or_default();
    let has_escapes = source.language() != "pascal";
    let has_braces = has_escapes && !matches!(source.language(), "c" | "cpp" | "java");
    let (mut parts, mut done) = (Vec::new(), 0);
    let mut add = |part: Part| match (parts.last_mut(), part) {
        (_, Part::Fixed(more)) if more.is_empty() => {}
        (Some(Part::Fixed(text)), Part::Fixed(more)) => text.push_str(&more),
        (_, part) => parts.push(part),
    };
    for found in SPECIAL.captures_iter(typed).filter(|_| has_escapes) {
        let Some(whole) = found.get(0) else { continue };
        add(Part::Fixed(typed[done..whole.start()].into()));
        done = whole.end();
        let precision = found.get(1).map(|it| &it.as_str()[1..]);
        add(match (whole.as_str(), found.get(2)) {
            ("\\n" | "%n", _) => Part::LineBreak,
            (_, Some(letter)) => Part::Value(converted(letter.as_str(), precision)),
            ("\\t", _) => Part::Fixed("\t".into()),
            ("\\0", _) => Part::Fixed("\0".into()),
            (escape, _) if escape.starts_with(['\\', '%']) => Part::Fixed(escape[1..].into()),
            _ if has_braces => Part::Value(ANY_VALUE.into()),
            (braces, _) => Part::Fixed(braces.into()),
        });
    }
    add(Part::Fixed(typed[done..].into()));
    parts
}

/// A pattern for what `printf` makes of a conversion.
fn converted(letter: &str, precision: Option<&str>) -> String {
    match (letter, precision) {
        ("d" | "i" | "u", _) | ("f" | "F", Some("" | "0")) => r" *-?\d+".into(),
        ("f" | "F", _) => format!(r" *-?\d+\.\d{{{}}}", precision.unwrap_or("6")),
        ("c", _) => ANY_CHARACTER.into(),
        _ => ANY_VALUE.into(),
    }
}
