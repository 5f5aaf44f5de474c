//! Rewrites what a compiler said of a function and its grader, for the function's author.
//!
//! Java's compiler, for one, quotes the grader's line that calls a missing method.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::only_a_function;
use crate::base::encoding::program_text;
use crate::base::pattern;
use crate::language::Language;
use crate::model::{SubmissionResult, Text, Verdict, text};
use crate::problem::Code;

/// A shorter line of a grader gives nothing away, and may be anybody's.
const SHORTEST_SECRET: usize = 10;

static SECRET_STEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bg[0-9a-f]{16}\b"));

pub fn revise(result: &mut SubmissionResult, language: &Language, grader: &Code) {
    let (source, own) = (program_text(&grader.files), program_text(&result.files));
    let mut secrets = Vec::from_iter(source.lines().map(str::trim));
    secrets.retain(|line| line.len() >= SHORTEST_SECRET && !own.contains(line));
    let said = result.compiler_output.split_inclusive('\n');
    result.compiler_output = said
        .filter(|line| !secrets.iter().any(|secret| line.contains(secret)))
        .collect();
    if result.verdict == Verdict::CompileError
        && let Some(message) = why_refused(result, language, grader)
    {
        result.message = message;
    }
    let Text { en, ro } = &mut result.message;
    for said in [en, ro, &mut result.compiler_output] {
        *said = SECRET_STEM.replace_all(said, "grader").into_owned();
    }
}

fn why_refused(result: &SubmissionResult, language: &Language, grader: &Code) -> Option<Text> {
    let mut names = grader.files.iter().skip(1).map(|file| &file.name);
    let is_missed = |name: &&String| {
        result
            .compiler_output
            .contains(&format!(" {name}: No such file"))
    };
    if let Some(name) = names.find(is_missed) {
        return Some(text!(
            "{name} belongs to the judge's own program, and your function cannot use it. Delete the line that includes it",
            "{name} ține de programul evaluatorului, iar funcția ta nu îl poate folosi. Șterge linia care îl include"
        ));
    }
    language
        .is_only_a_program(&result.files.first()?.bytes)
        .then(only_a_function)
}
