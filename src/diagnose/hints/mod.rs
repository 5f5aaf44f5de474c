//! Names the likely cause of a verdict, in words that a beginner can act on.
//!
//! A hint never changes a verdict. A rule speaks only when it has evidence: it ignores comments,
//! and it says "if" where the evidence leaves room for doubt. An accepted program hears only of
//! what would fail on another judge.

mod answer;
mod compile;
mod crash;
mod exceptions;
mod files;
mod function;
mod libraries;
mod names;
mod online_judge;
mod portability;
mod resources;
mod source;
#[cfg(test)]
mod tests;

use std::mem::discriminant;

pub use self::libraries::{UnknownName, unknown_names};
use self::source::Source;
use crate::base::encoding;
use crate::judge::no_program;
use crate::language::Language;
use crate::model::{
    Failure, Finding, FindingKind, Io, Limits, Role, SubmissionResult, Task, TestResult, Text,
    Verdict, text,
};

const MAX_HINTS: usize = 3;

/// All that is known of one judged submission, besides its source.
struct Evidence<'a> {
    /// A key of the language table.
    language: &'a str,
    /// Empty if the language has none.
    dialect: &'a str,
    /// Whether the language's other dialects were open to it.
    had_choice: bool,
    defines: &'a [String],
    io: &'a Io,
    /// With the runtime's allowance.
    limits: Limits,
    verdict: Verdict,
    /// Errors, or warnings if it compiled.
    compiler_output: &'a str,
    /// In the problem's order, which says nothing of their size.
    tests: &'a [TestResult],
}

type Rule = fn(&Evidence, &Source) -> Option<Text>;
type FailureRule = fn(&Evidence, &Source, &Failure) -> Option<Text>;

/// Slips that make every run go wrong, in ways that it would mislead to explain one by one.
const FILE_RULES: &[Rule] = &[
    files::commented_out,
    files::wrong_input_name,
    files::wrong_output_name,
    files::answer_on_screen,
    files::reads_keyboard,
    files::unwanted_files,
];

/// For each kind of failure, the first of these that has something to say.
const FAILURE_RULES: &[FailureRule] = &[
    exceptions::file_not_found,
    answer::unclosed_output,
    answer::empty_output,
    answer::prompt,
    answer::short_integer,
    answer::overflow,
    crash::missing_return,
    crash::void_main,
    exceptions::pascal_error,
    exceptions::named,
    crash::by_cause,
    resources::by_cause,
];

const PORTABILITY_RULES: &[Rule] = &[
    online_judge::undefined,
    portability::windows_format,
    portability::pause,
    portability::crt,
    portability::gets,
    portability::untouched_memory,
];

pub fn found(case: &super::Case) -> Vec<Finding> {
    let (result, problem) = (case.result, case.problem);
    let mut hints = of(
        result,
        case.language,
        problem.limits,
        &problem.io,
        &problem.defines,
    );
    if problem.task == Task::Function {
        function::revise(result, case.language, &mut hints);
    }
    let finding = |hint| Finding::new(FindingKind::Hint, Role::Aside, hint);
    hints.into_iter().map(finding).collect()
}

/// The hints for one submission, the likeliest first. `limits` are the problem's own.
pub fn of(
    result: &SubmissionResult,
    language: &Language,
    limits: Limits,
    io: &Io,
    defines: &[String],
) -> Vec<Text> {
    let evidence = &Evidence {
        language: &language.id,
        dialect: result.dialect.as_deref().unwrap_or_default(),
        had_choice: result.dialect.is_some() && language.dialects.len() > 1,
        defines,
        io,
        limits: limits.with(language.allowance),
        verdict: result.verdict,
        compiler_output: &result.compiler_output,
        tests: &result.tests,
    };
    let text = encoding::program_text(&result.files);
    let source = Source::scan(&language.syntax, &text);
    let apply = |rules: &[Rule]| -> Vec<Text> {
        let found = rules.iter().filter_map(|rule| rule(evidence, &source));
        found.collect()
    };
    let causes = match evidence.verdict {
        Verdict::NotJudged | Verdict::NotSubmitted => return Vec::new(),
        Verdict::Accepted => Vec::new(),
        _ if let Some(lack) = no_program(result, language) => return vec![send_again(lack)],
        Verdict::CompileError => compile::explain(evidence, &source),
        _ => match apply(FILE_RULES) {
            slips if slips.is_empty() => explain_failures(evidence, &source),
            slips => slips,
        },
    };
    let mut hints = Vec::new();
    for hint in causes.into_iter().chain(apply(PORTABILITY_RULES)) {
        if hints.len() < MAX_HINTS && !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    hints
}

fn send_again(Text { en, ro }: Text) -> Text {
    text!(
        "There is no program to run: {en}. Open it in your editor, save the program as UTF-8, and send it again.",
        "Nu există niciun program de rulat: {ro}. Deschide-l în editor, salvează programul ca UTF-8 și trimite-l din nou."
    )
}

/// Explains the first failure of each kind.
fn explain_failures(evidence: &Evidence, source: &Source) -> Vec<Text> {
    let mut kinds = Vec::new();
    let mut hints = Vec::new();
    for failure in evidence.failures() {
        let kind = discriminant(&failure.cause);
        if !kinds.contains(&kind) {
            kinds.push(kind);
            hints.extend((FAILURE_RULES.iter()).find_map(|rule| rule(evidence, source, failure)));
        }
    }
    hints
}

impl Evidence<'_> {
    fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.tests.iter().filter_map(|test| test.failure.as_deref())
    }

    fn passed_any(&self) -> bool {
        self.tests.iter().any(|test| test.failure.is_none())
    }

    /// Whether it gave no answer at all, on any test.
    fn is_silent(&self) -> bool {
        !self.passed_any() && self.failures().all(|failure| failure.output.size == 0)
    }

    fn is_c_or_cpp(&self) -> bool {
        matches!(self.language, "c" | "cpp")
    }
}

/// The text between the first `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
