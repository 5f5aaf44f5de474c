//! A problem's `warnings`: the compiler's remarks on the student's own files, and on no others.
//!
//! No flag such as `-Werror` is used, since that would blame her for a grader's warnings too.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Serialize;

use crate::base::pattern;
use crate::language::{Layout, blanking};
use crate::model::{SourceFile, Text, text};
use crate::problem::Warnings;

/// A line that starts what a compiler has to say of a file: `a.c:7:`, `a.c: In`, or `a.pas(7,3)`.
static ABOUT_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:In file included from )?(?:\./)?(?<file>(?:\w:)?[^\s:(][^:(]*\.\w+|<[\w-]+>)",
        r"(?:[:(](?<line>\d+)[:,)]|:)"
    ))
});
static WARNING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(\S[^:(]*(?::\d+(?::\d+)?:|\(\d+(?:,\d+)?\))) \w*[Ww]arning:"));

#[derive(Clone, Serialize)]
pub struct Watch {
    files: Vec<OwnFile>,
    is_strict: bool,
}

/// A harness for calls may rename it and add lines to its end, but leaves it in its place.
#[derive(Clone, Serialize)]
struct OwnFile {
    /// Among the layout's files.
    position: usize,
    lines: usize,
}

/// What a compiler said of a program that it built.
pub enum Remarks {
    Harmless(String),
    /// They are worded as errors, so that their line is found and marked like any other's.
    Refused {
        message: Text,
        output: String,
    },
}

impl Watch {
    /// `own` are her files as they were before anything of the problem's was put with them.
    pub fn new(warnings: Warnings, own: &[SourceFile], layout: &Layout) -> Self {
        let mut files = Vec::new();
        for (position, file) in layout.files.iter().enumerate() {
            if own
                .iter()
                .any(|it| blanking::is_left_of(&file.bytes, &it.bytes))
            {
                let lines = file.bytes.split(|&byte| byte == b'\n').count();
                files.push(OwnFile { position, lines });
            }
        }
        Self {
            files,
            is_strict: warnings == Warnings::Error,
        }
    }

    fn is_hers(&self, layout: &Layout, name: &str, line: usize) -> bool {
        self.files.iter().any(|own| {
            let file = layout.files.get(own.position);
            file.is_some_and(|it| it.name == name) && line <= own.lines
        })
    }

    pub fn review(&self, layout: &Layout, output: &str) -> Remarks {
        let (mut lines, mut is_hers) = (Vec::new(), false);
        for line in output.lines() {
            if let Some(found) = ABOUT_FILE.captures(line) {
                let number = found.name("line").and_then(|it| it.as_str().parse().ok());
                is_hers = self.is_hers(layout, &found["file"], number.unwrap_or(0));
            }
            if is_hers {
                lines.push(line);
            }
        }
        if !self.is_strict || !lines.iter().any(|line| WARNING.is_match(line)) {
            return Remarks::Harmless(String::from_iter(lines.iter().flat_map(|it| [it, "\n"])));
        }
        let as_error = |line: &&str| WARNING.replace(line, "$1 error:").into_owned() + "\n";
        let output = String::from_iter(lines.iter().map(as_error));
        let why = text!(
            "in this problem, the compiler's warnings count as errors",
            "la această problemă, avertismentele compilatorului contează ca erori"
        );
        Remarks::Refused {
            message: super::compiler::rejection(&output).then("; ", why),
            output,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn review(output: &str) -> Result<String, String> {
        let own = ["main.c", "a.c", "a.pas", "a.py"].map(|name| SourceFile {
            name: name.into(),
            bytes: "1\n2\n".into(),
        });
        let layout = Layout::new(crate::language::built_in("c"), &own);
        match Watch::new(Warnings::Error, &own, &layout).review(&layout, output) {
            Remarks::Harmless(output) => Ok(output),
            Remarks::Refused { output, .. } => Err(output),
        }
    }

    #[test]
    fn only_her_own_files_count() {
        let theirs = "g.c: In function 'main':\ng.c:3:1: warning: w\n    3 | secret\n<calls>:1:1: warning: w\n";
        assert_eq!(review(theirs), Ok(String::new()));
        assert_eq!(
            review(&format!("a.c:2:1: warning: w\n    2 | x\n{theirs}")),
            Err("a.c:2:1: error: w\n    2 | x\n".into())
        );
        assert!(review("a.pas(2,1) Note: unused").is_ok());
        assert!(review("a.pas(2,1) Warning: w").is_err());
        assert!(review("a.pas(9,1) Warning: in a harness").is_ok());
        assert!(review("a.py:2: SyntaxWarning: w").is_err());
    }
}
