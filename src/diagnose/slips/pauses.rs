//! Statements that clear a console window or keep it open. One whose value is used is left alone.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::base::pattern;
use crate::diagnose::source::Source;
use crate::diagnose::tables::LIBRARIES;
use crate::model::Cause;

const WAITING_LOOPS: [(&str, &str); 2] = [
    ("kbhit|_kbhit", "while ( ! kbhit|_kbhit ( ) )"),
    ("keypressed", "repeat until keypressed"),
];
/// Codes for a terminal, as a literal spells them.
static ESCAPES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\\(?:0?33|x1[bB]|e|u001[bB])|\x1b)(?:c|\[[0-9;?]*[A-Za-z])"));
/// The escape character by its number, before a literal with the rest of a code.
const ESCAPE_CHARACTERS: [&str; 4] = ["chr ( 27 ) +", "# 27", "( char ) 27 <<|+", "char ( 27 ) <<"];
const READS_OR_WRITES: &str = "input|stdin|print|write|stdout|next|nextInt|nextLine|println|printf";

/// Calls that the judge's libraries do not have.
pub fn console_calls(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    if code.language() == "python" && evidence.stderr_has("No module named 'msvcrt'") {
        let is_alone = |&at: &usize| code.statement(at) == (at..at + 5);
        let calls = code
            .find("msvcrt . getch|getwch|getche ( )")
            .filter(is_alone);
        return calls
            .filter_map(|at| code.replace(at..at + 5, "pass", Slip::Pause(code.joined(at..at + 5))))
            .collect();
    }
    let is_unknown = |at: usize| evidence.unknown_names.iter().any(|it| code.is(at, it));
    let call = |at: usize| {
        let end = code.after_call(at);
        let is_last = code.is(end, "; end .") || code.is(end, "end .");
        let start = if is_last && code.follows(at, "* :=") {
            at - 2
        } else {
            at
        };
        let is_alone = code.starts_statement(start) || code.follows(start, ")|else|then|do|return");
        (is_unknown(at) && is_alone && code.is(end, ";|end|else")).then_some(())?;
        let (with, brackets) = if code.is_c_or_cpp() {
            ("0", "()")
        } else {
            ("", "")
        };
        code.replace(
            start..end,
            with,
            Slip::Pause(format!("{}{brackets}", code.text(at))),
        )
    };
    let mut edits = Vec::from_iter(code.find(&LIBRARIES.console_calls).filter_map(call));
    for (name, pattern) in WAITING_LOOPS {
        edits.extend(code.find(pattern).filter_map(|start| {
            let end = start + pattern.split(' ').count();
            let at = (start..end).find(|&at| code.is(at, name) && is_unknown(at))?;
            code.is(end, ";|end").then_some(())?;
            code.replace(start..end, "", Slip::Pause(code.text(at).into()))
        }));
    }
    edits
}

/// Windows' `pause` and `cls`, where failing to start them is an exception. `system` only returns
/// an error, which costs nothing.
pub fn commands(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    const STARTERS: [&str; 3] = ["Runtime .", "new ProcessBuilder", "subprocess ."];
    let is_refused =
        evidence.stderr_has("Cannot run program") || evidence.stderr_has("subprocess.py");
    let edit = |(at, text): (usize, &str)| {
        let is_command = |word: &&str| ["pause", "cls"].contains(&&*word.to_lowercase());
        let command = text.split([' ', '>']).find(is_command)?;
        let statement = code.statement(at);
        STARTERS.iter().find(|it| code.is(statement.start, it))?;
        code.replace(
            statement,
            code.nothing(),
            Slip::Pause(format!("\"{command}\"")),
        )
    };
    code.literals()
        .filter(|_| is_refused)
        .filter_map(edit)
        .collect()
}

/// Codes that clear or colour a window. A person never sees them, and a checker does.
pub fn escape_codes(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let edit = |(at, text): (usize, &str)| {
        let character = ESCAPE_CHARACTERS.iter().find(|it| code.follows(at, it));
        let start = at - character.map_or(0, |it| it.split(' ').count());
        let escape = if character.is_some() { "\x1b" } else { "" };
        let whole = format!("{escape}{text}");
        let rest = ESCAPES.replace_all(&whole, "");
        (rest != whole && !rest.starts_with('\x1b')).then_some(())?;
        let is_whole_line = code.follows(start, "print (") && code.is(at + 1, ")");
        if rest.is_empty() && is_whole_line && code.language() == "python" {
            return code.replace(start..at + 1, "end=''", Slip::Escape);
        }
        code.replace(start..at + 1, &code.requoted(at, &rest)?, Slip::Escape)
    };
    match evidence.is_rejected() {
        true => code.literals().filter_map(edit).collect(),
        false => Vec::new(),
    }
}

/// A read that waits for Enter once all is written, and fails because the input has ended.
pub fn last_read(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let (pattern, name, has_failed) = match code.language() {
        "python" => (
            "input (",
            0,
            evidence.stderr_has("EOFError") || evidence.stderr_has("closed file"),
        ),
        "java" => (
            "* . nextLine|next (",
            2,
            evidence.stderr_has("NoSuchElementException") || evidence.stderr_has("Scanner closed"),
        ),
        // The number of "file not open".
        "pascal" => (
            "readln ;|end",
            0,
            evidence
                .failures()
                .any(|it| it.cause == Cause::ExitCode(103)),
        ),
        _ => return Vec::new(),
    };
    let edit = || {
        (has_failed && evidence.always_fails()).then_some(())?;
        let at = code.find(pattern).next_back()?;
        let end = code.after_call(at + name);
        let is_last = code.find(READS_OR_WRITES).all(|other| other < end);
        (is_last && code.statement(at) == (at..end)).then_some(())?;
        let brackets = if end > at + 1 { "()" } else { "" };
        code.replace(
            at..end,
            code.nothing(),
            Slip::Pause(format!("{}{brackets}", code.text(at + name))),
        )
    };
    Vec::from_iter(edit())
}
