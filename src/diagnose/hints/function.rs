//! The mistakes of a task in which a student writes only a function.

use crate::judge::only_a_function;
use crate::language::Language;
use crate::model::{SubmissionResult, Text, Verdict, text};

/// Fits the hints that any program would get to a function.
pub fn revise(result: &SubmissionResult, language: &Language, hints: &mut Vec<Text>) {
    // The usual hints on a wrong answer are about reading and writing, which the grader does.
    if matches!(result.verdict, Verdict::WrongAnswer | Verdict::NoOutput) {
        hints.clear();
    }
    let outline = language.outline(result.files.first().map_or(&[], |it| &it.bytes));
    match result.verdict {
        Verdict::CompileError if outline.is_whole_program() => hints.clear(),
        Verdict::CompileError if result.compiler_output.contains("undefined reference") => {
            *hints = vec![text!(
                "The judge calls a function that is not in your file. Copy its name and the types of its parameters from the statement.",
                "Evaluatorul apelează o funcție care nu este în fișierul tău. Copiază din enunț numele ei și tipurile parametrilor."
            )];
        }
        Verdict::Accepted | Verdict::CompileError => {}
        _ if outline.is_whole_program() && outline.reads_input => {
            hints.insert(0, only_a_function());
        }
        _ => {}
    }
}
