//! Sums a submission's build and tests up as its verdict, mark and message.

use super::{Job, Judge, custom_grading};
use crate::judge::build::CompileFailure;
use crate::judge::no_program;
use crate::judge::recipe::Recipe;
use crate::model::{SubmissionResult, TestResult, Text, Verdict, text};
use crate::problem::{Test, score};

pub fn not_judged(job: Job, message: Text) -> SubmissionResult {
    SubmissionResult::of(
        job.submission.clone(),
        job.problem,
        Verdict::NotJudged,
        message,
    )
}

/// It runs on no test, by its author's fault.
pub fn refused(job: Job, message: Text) -> SubmissionResult {
    SubmissionResult {
        verdict: Verdict::CompileError,
        score: Some(score::total(&job.suite.problem.groups, &[])),
        ..not_judged(job, message)
    }
}

pub fn not_compiled(job: Job, recipe: &Recipe, failure: CompileFailure) -> SubmissionResult {
    let mut result = SubmissionResult {
        compiler_output: failure.output,
        ..refused(job, failure.message)
    };
    // The compiler would speak of a missing `main`, from inside the linker.
    if let Some(message) = no_program(&result, recipe.language()) {
        (result.message, result.compiler_output) = (message, String::new());
    }
    completed(result, job, recipe)
}

pub fn tested(
    judge: &Judge,
    job: Job,
    recipe: &Recipe,
    warnings: String,
    tests: Vec<TestResult>,
) -> SubmissionResult {
    let mut result = SubmissionResult {
        compiler_output: warnings,
        ..scored(job, tests)
    };
    custom_grading::revise(&mut result, &job.suite.problem, judge);
    completed(result, job, recipe)
}

pub fn scored(job: Job, tests: Vec<TestResult>) -> SubmissionResult {
    let unjudged = tests.iter().position(|it| it.verdict == Verdict::NotJudged);
    let deciding = unjudged.or_else(|| tests.iter().position(|test| test.failure.is_some()));
    let (verdict, message) = match deciding {
        Some(at) => (tests[at].verdict, on_test(&job.suite.tests[at], &tests[at])),
        None => (
            Verdict::Accepted,
            text!("every test passed", "toate testele au trecut"),
        ),
    };
    let mut result = SubmissionResult {
        verdict,
        tests,
        ..not_judged(job, message)
    };
    if unjudged.is_some() {
        return result;
    }
    let credits: Vec<f64> = result.tests.iter().map(|test| test.credit).collect();
    let groups = &job.suite.problem.groups;
    let best = Vec::from_iter(
        result
            .tests
            .iter()
            .map(|it| if it.has_run() { it.credit } else { 1.0 }),
    );
    if verdict == Verdict::NotSubmitted
        || score::total(groups, &best) != score::total(groups, &credits)
    {
        return result;
    }
    result.score = Some(score::total(groups, &credits));
    result.groups = score::by_group(groups, &credits);
    result
}

fn on_test(test: &Test, result: &TestResult) -> Text {
    let reason = result.failure.as_ref().map(|it| it.message.clone());
    let input = test.input.excerpt().unwrap_or_default();
    input.about_test(&test.name, &reason.unwrap_or_default())
}

fn completed(mut result: SubmissionResult, job: Job, recipe: &Recipe) -> SubmissionResult {
    let (problem, language) = (&job.suite.problem, recipe.language());
    if result.verdict != Verdict::NotJudged {
        result.language.clone_from(&language.id);
        result.dialect = recipe.dialect();
    }
    let is_own = |it: &&std::sync::Arc<crate::problem::Code>| language.claims(&it.files[0].name);
    if let Some(grader) = problem.graders.iter().find(is_own).or(problem
        .graders
        .first()
        .filter(|_| problem.included.sets.is_empty()))
    {
        super::grader::revise(&mut result, language, grader);
    }
    result
}
