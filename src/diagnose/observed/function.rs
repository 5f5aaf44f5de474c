//! The mistakes of a task in which a student writes only a function.

use super::{Case, cause};
use crate::judge::only_a_function;
use crate::model::{Finding, FindingKind, Task, Verdict, text};

/// `None` unless the file is something other than the function that was asked for.
pub fn misfit(case: &Case) -> Option<Vec<Finding>> {
    let result = case.result;
    (case.problem.task == Task::Function).then_some(())?;
    let source = &result.files.first()?.bytes;
    let is_only_a_program = case.language.is_only_a_program(source);
    let message = match result.verdict {
        // The verdict's own message says so.
        Verdict::CompileError if is_only_a_program => return Some(Vec::new()),
        Verdict::CompileError if result.compiler_output.contains("undefined reference") => text!(
            "The judge calls a function that is not in your file. Copy its name and the types of its parameters from the statement.",
            "Evaluatorul apelează o funcție care nu este în fișierul tău. Copiază din enunț numele ei și tipurile parametrilor."
        ),
        Verdict::CompileError => return None,
        _ if is_only_a_program && case.language.outline(source).reads_input => only_a_function(),
        _ => return None,
    };
    Some(vec![cause(FindingKind::NotTheFunction, message)])
}
