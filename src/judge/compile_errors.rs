//! Reads a compiler's errors: which lines they are, and how far into the program it got.

use std::cmp::Ordering;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::pattern;
use crate::model::SourceFile;

const SIGNS: [&str; 4] = ["undefined reference", "error:", "error[", "fatal:"];
/// GCC's words for a feature of a later standard.
pub const WANTS_NEWER: &str = "only available";
/// A line of one of the program's own files, whose paths are relative: `a.c:7`, `a.pas(7`,
/// `"a.py", line 7` or `(a.py, line 7)`.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?m)(?:^|[ "(])([^/ "(\n][^ :("\n]*\.\w+)(?::|\(|"?, line )(\d+)"#)
});
static LINKER: LazyLock<Regex> =
    LazyLock::new(|| pattern("undefined reference|multiple definition|relocation truncated"));

/// Where a compiler met its first error.
#[derive(Debug, PartialEq, Eq)]
pub enum Reach<'a> {
    /// Before it read the source, as when it lacks the dialect or is broken.
    Nowhere,
    Line(&'a str, u64),
    Linker,
}

pub fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter(|line| is_error(line))
}

fn is_error(line: &str) -> bool {
    // Indented lines quote the source.
    !line.starts_with(' ') && SIGNS.iter().any(|sign| line.to_lowercase().contains(sign))
}

/// The line of her own file at which a program's first compile error stands.
pub fn error_line(result: &crate::model::SubmissionResult) -> Option<usize> {
    match reach(&result.compiler_output) {
        _ if result.verdict != crate::model::Verdict::CompileError || result.files.len() > 1 => {
            None
        }
        Reach::Line(file, line) if !file.to_lowercase().starts_with("grader.") => {
            line.try_into().ok()
        }
        _ => None,
    }
}

/// The first file and line of the program that a compiler's message names.
pub fn place_in_message(message: &str) -> Option<(&str, usize)> {
    let groups = PLACE.captures(message)?;
    Some((groups.get(1)?.as_str(), groups[2].parse().ok()?))
}

pub fn reach(output: &str) -> Reach<'_> {
    if lines(output).any(|line| LINKER.is_match(line)) {
        return Reach::Linker;
    }
    // An error inside a library comes after the line of the program that led there.
    let mut place = None;
    let mut has_failed = false;
    for line in output.lines() {
        has_failed |= is_error(line);
        place = PLACE.captures(line).or(place);
        if has_failed && place.is_some() {
            break;
        }
    }
    let line = place.and_then(|it| Some(Reach::Line(it.get(1)?.as_str(), it[2].parse().ok()?)));
    line.unwrap_or(Reach::Nowhere)
}

/// Whether the compiler stopped at its own command line, as it does for a dialect that it lacks.
pub fn refuses_a_flag(output: &str) -> bool {
    reach(output) == Reach::Nowhere && output.contains("unrecognized command")
}

/// Whether the first error is in a header that one of `own_files` included, with no line of theirs
/// that led to it.
pub fn starts_in_a_header(output: &str, own_files: &[SourceFile]) -> bool {
    let mut is_included = false;
    for line in output.lines() {
        if own_files.iter().any(|file| line.starts_with(&file.name)) {
            return false;
        } else if is_error(line) {
            return is_included;
        }
        is_included |= line.starts_with("In file included from");
    }
    false
}

/// Whether `new` comes from a dialect that understood more of the program than `old` did: it got
/// further, or found fewer errors, or has something else to say of the same line.
pub fn is_more_useful(new: &str, old: &str, is_same_tool: bool) -> bool {
    let stage = |reach: &Reach| match reach {
        Reach::Nowhere => 0,
        Reach::Line(..) => 1,
        Reach::Linker => 2,
    };
    let further = match (reach(new), reach(old)) {
        (Reach::Line(file, line), Reach::Line(same, other)) if file == same => line.cmp(&other),
        (new, old) => stage(&new).cmp(&stage(&old)),
    };
    let fewer = || lines(old).count().cmp(&lines(new).count());
    let gave_up = |output: &str| output.contains("compilation terminated");
    // A compiler that stops at a missing header has one error because it looked for no other.
    match further
        .then(gave_up(old).cmp(&gave_up(new)))
        .then_with(fewer)
    {
        Ordering::Equal if is_same_tool && matches!(reach(old), Reach::Line(..)) => {
            lines(new).next() != lines(old).next()
                || (old.contains(WANTS_NEWER) && !new.contains(WANTS_NEWER))
        }
        order => order.is_gt(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compiler_names_its_line() {
        for (output, file) in [
            (
                "a.c:2:1: warning: w\na.c:7:1: error: e\na.c:9:1: error: e",
                "a.c",
            ),
            (
                "a.cpp:7:3:   required from here\n/usr/include/x.h:90:1: error: e",
                "a.cpp",
            ),
            ("a.pas(7,3) Error: e", "a.pas"),
            ("error[E0425]: e\n --> a.rs:7:5", "a.rs"),
            ("  File \"a.py\", line 7\nSyntaxError: e", "a.py"),
        ] {
            assert_eq!(reach(output), Reach::Line(file, 7), "{output}");
        }
    }

    #[test]
    fn the_dialect_that_understood_most_is_nearest() {
        let worst_first = [
            "g++: error: unrecognized command-line option '-std=gnu++23'",
            "a.c:1:1: fatal error: iostream: No such file\ncompilation terminated.",
            "a.c:1:1: error: e\na.c:5:1: error: e",
            "a.c:1:1: error: e",
            "a.c:5:1: error: e\na.c:6:1: error: e",
            "a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1",
        ];
        for (i, new) in worst_first.iter().enumerate() {
            for (j, old) in worst_first.iter().enumerate() {
                assert_eq!(is_more_useful(new, old, true), i > j, "{new}\nafter\n{old}");
            }
        }
    }
}
