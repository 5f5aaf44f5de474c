//! Tells a file that holds no program from one that holds a faulty program.

use crate::base::encoding;
use crate::language::Language;
use crate::model::{SubmissionResult, Text, Verdict, text};

/// Says so if the files hold no program at all. Any other words about them would mislead.
pub fn no_program(result: &SubmissionResult, language: &Language) -> Option<Text> {
    let text = encoding::program_text(&result.files);
    Some(if result.files.is_empty() {
        return None;
    } else if text.trim().is_empty() {
        text!("the file is empty", "fișierul este gol")
    } else if result.verdict == Verdict::CompileError && text.contains('\0') {
        text!("the file is not plain text", "fișierul nu este text simplu")
    } else if language.syntax.code(&text).next().is_none() {
        text!(
            "the file is empty except for comments",
            "fișierul conține doar comentarii"
        )
    } else {
        return None;
    })
}
