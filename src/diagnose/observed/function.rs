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
        Verdict::CompileError if starts_in_grader(&result.compiler_output) => text!(
            "The judge's own program does not compile with your file. Check that every bracket is closed, and copy the names and the parameters from the statement.",
            "Programul evaluatorului nu se compilează împreună cu fișierul tău. Verifică dacă toate parantezele sunt închise și copiază din enunț numele și parametrii."
        ),
        Verdict::CompileError => return None,
        _ if is_only_a_program && case.language.outline(source).reads_input => only_a_function(),
        _ => return None,
    };
    Some(vec![cause(FindingKind::NotTheFunction, message)])
}

fn starts_in_grader(compiler_output: &str) -> bool {
    let mut lines = compiler_output.lines().map(str::to_lowercase);
    let first_error = lines.find(|line| line.contains("error"));
    first_error.is_some_and(|line| line.starts_with("grader."))
}
