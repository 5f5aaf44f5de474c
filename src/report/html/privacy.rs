//! Takes out of a result what its author may not see.
//!
//! A program can copy a test's input into anything that it controls: its output, an exception, a
//! file's name, its exit code or the memory that it asks for. Of a hidden test, only the verdict
//! is kept.

use crate::encoding;
use crate::hints::{self, Evidence};
use crate::model::{
    Cause, Excerpt, Failure, Grading, ProblemSummary, SubmissionResult, TestResult, Text, Usage,
    Verdict, text,
};

/// Hidden tests go by their numbers, since a name such as `n-1000` would give one away.
pub fn problem(problem: &ProblemSummary, hide_tests: bool) -> ProblemSummary {
    let mut problem = problem.clone();
    for (number, test) in (1..).zip(&mut problem.tests) {
        if hide_tests && !test.example {
            test.name = format!("#{number}");
            (test.input, test.answer) = Default::default();
        }
    }
    problem
}

pub fn result(grading: &Grading, result: &SubmissionResult, hide_tests: bool) -> SubmissionResult {
    let mut result = result.clone();
    if result.verdict == Verdict::NotJudged {
        // The cause is for the teacher to mend, and may quote the checker.
        result.message = text!(
            "Your program could not be judged. That is not your fault, and it is not a zero.",
            "Programul tău nu a putut fi evaluat. Nu este vina ta și nu înseamnă zero puncte."
        );
        result.tests.clear();
        result.compiler_output.clear();
    }
    for failure in result.tests.iter_mut().flat_map(|run| &mut run.failure) {
        failure.teacher_message = None;
    }
    if hide_tests && !result.tests.is_empty() {
        hide(grading, &mut result);
    }
    result
}

fn hide(grading: &Grading, result: &mut SubmissionResult) {
    let problem = &grading.problems[result.problem];
    let first_failed = result.tests.iter().position(|run| run.failure.is_some());
    for (position, (run, test)) in result.tests.iter_mut().zip(&problem.tests).enumerate() {
        if !test.example {
            blank(run);
            if first_failed == Some(position) {
                result.message = text!(
                    "The program fails on tests that your teacher keeps hidden.",
                    "Programul pică teste pe care profesorul le ține ascunse."
                );
            }
        }
    }

    // A hint that can be given without the hidden tests' contents quotes none of them.
    let toolchain = (grading.toolchains.iter()).find(|tools| tools.language == result.language);
    let allowance = toolchain.map(|tools| tools.allowance).unwrap_or_default();
    let harmless = hints::find(&Evidence {
        language: &result.language,
        source: &encoding::program_text(&result.files),
        io: &problem.io,
        limits: problem.limits.with(allowance),
        verdict: result.verdict,
        compiler_output: &result.compiler_output,
        tests: &result.tests,
    });
    result.hints.retain(|hint| harmless.contains(hint));
}

fn blank(run: &mut TestResult) {
    run.usage = Usage::default();
    let Some(failure) = &mut run.failure else {
        return;
    };
    let cause = match &failure.cause {
        Cause::ExitCode(_) | Cause::Signal(_) => Cause::ExitCode(1),
        &Cause::NoFile { printed, .. } => Cause::NoFile {
            created: Vec::new(),
            printed,
        },
        cause => cause.clone(),
    };
    **failure = Failure {
        cause,
        message: Text::default(),
        teacher_message: None,
        output: Excerpt {
            text: String::new(),
            size: failure.output.size.min(1),
        },
        stderr: String::new(),
    };
}
