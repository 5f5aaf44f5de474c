//! One element of the JSON result's `results`.

use serde::Serialize;

use super::Number;
use super::manual::ManualView;
use crate::grading::MarkedWork;
use crate::model::{
    Excerpt, Finding, Io, Lang, ProblemSummary, SubmissionResult, TestResult, TestSummary, Verdict,
};
use crate::report::{remarks, units};

#[derive(Serialize)]
pub struct ResultView<'a> {
    student: String,
    student_id: Option<&'a str>,
    problem: &'a str,
    source: &'a str,
    language: &'a str,
    dialect: Option<&'a str>,
    verdict: Verdict,
    score: Option<Number>,
    judged_score: Option<Number>,
    adjustment: Option<AdjustmentView<'a>>,
    late: bool,
    days_late: Option<u32>,
    if_forgiven: Option<ForgivenView<'a>>,
    max_score: Number,
    mark: Option<Number>,
    choice: Option<&'a str>,
    message: &'a str,
    findings: Vec<FindingView<'a>>,
    hints: Vec<String>,
    borderline: bool,
    groups: Vec<GroupView<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    manual_groups: Vec<ManualView<'a>>,
    compiler_output: &'a str,
    smallest_failure: Option<CaseView<'a>>,
    tests: Vec<TestView<'a>>,
}

impl<'a> ResultView<'a> {
    /// With `hide_tests`, what `privacy` has blanked is null, or left out of the smallest failure.
    pub fn new(
        work: &'a MarkedWork,
        problem: &'a ProblemSummary,
        lang: Lang,
        hide_tests: bool,
    ) -> Self {
        let result = &*work.result;
        let is_shown = |test: &TestSummary| test.is_shown(hide_tests);
        let groups = result.groups.iter().map(|group| GroupView {
            name: &group.name,
            score: Number(group.score),
            max_score: Number(group.max_score),
        });
        let names =
            (problem.groups.iter()).flat_map(|group| group.tests.clone().map(|_| &*group.name));
        let tests = problem.tests.iter().zip(&result.tests).zip(names);
        Self {
            student: result.student.full_name(),
            student_id: result.student.id.as_deref(),
            problem: &problem.name,
            source: &result.source,
            language: &result.language,
            dialect: result.dialect.as_deref(),
            verdict: result.verdict,
            score: work.score.map(Number),
            judged_score: result.score.map(Number),
            adjustment: AdjustmentView::new(work, lang),
            late: work.marking.late.is_some(),
            days_late: work.marking.late.and_then(|late| late.days),
            if_forgiven: (result.if_forgiven.as_ref()).map(|it| ForgivenView {
                slip: it.slip.get(lang),
                score: Number(it.score),
            }),
            max_score: Number(problem.max_score),
            mark: work.mark.map(Number),
            choice: result.choice.as_ref().map(|choice| choice.get(lang)),
            message: result.message.get(lang),
            findings: findings(result, Some(problem), lang),
            hints: (result.hints().iter().map(|hint| hint.get(lang).into())).collect(),
            borderline: result.is_borderline(),
            groups: groups.collect(),
            manual_groups: ManualView::of_work(work),
            compiler_output: &result.compiler_output,
            smallest_failure: (result.smallest_failure_among(problem, is_shown))
                .and_then(|position| CaseView::new(result, problem, position)),
            tests: (tests
                .map(|((test, run), group)| TestView::new(test, group, run, lang, is_shown(test))))
            .collect(),
        }
    }
}

#[derive(Serialize)]
pub struct FindingView<'a> {
    kind: &'static str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    test: Option<&'a str>,
    would_score: Option<Number>,
    #[serde(flatten)]
    fresh_input: Option<FreshInputView<'a>>,
}

#[derive(Serialize)]
struct FreshInputView<'a> {
    input: &'a str,
    expected: &'a str,
    output: &'a str,
}

/// Without a `problem` the program ran on an input of its author's own, which has no name.
pub fn findings<'a>(
    result: &'a SubmissionResult,
    problem: Option<&'a ProblemSummary>,
    lang: Lang,
) -> Vec<FindingView<'a>> {
    let view = |finding: &'a Finding| FindingView {
        kind: finding.kind.code(),
        message: finding.message().get(lang),
        file: finding.place.as_ref().map(|place| &*place.file),
        line: finding.place.as_ref().map(|place| place.line),
        test: finding
            .test
            .and_then(|at| Some(&*problem?.tests.get(at)?.name)),
        would_score: finding.would_score.map(Number),
        fresh_input: finding.fresh_input.as_ref().map(|fresh| FreshInputView {
            input: &fresh.input.text,
            expected: &fresh.answer.text,
            output: &fresh.output.text,
        }),
    };
    result.all_findings().map(view).collect()
}

#[derive(Serialize)]
struct ForgivenView<'a> {
    slip: &'a str,
    score: Number,
}

#[derive(Serialize)]
struct AdjustmentView<'a> {
    change: Number,
    reason: String,
    comments: Vec<CommentView<'a>>,
}

#[derive(Serialize)]
struct CommentView<'a> {
    line: Option<usize>,
    text: &'a str,
}

impl<'a> AdjustmentView<'a> {
    fn new(work: &'a MarkedWork, lang: Lang) -> Option<Self> {
        let marking = &work.marking;
        let comments = marking.comments.iter().map(|it| CommentView {
            line: it.line,
            text: &it.text,
        });
        (!marking.changes.is_empty() || !marking.comments.is_empty()).then(|| Self {
            change: Number(remarks::adjustment(work).unwrap_or(0.0)),
            reason: marking.reason().unwrap_or_default().get(lang).to_owned(),
            comments: comments.collect(),
        })
    }
}

#[derive(Serialize)]
struct GroupView<'a> {
    name: &'a str,
    score: Number,
    max_score: Number,
}

#[derive(Serialize)]
struct CaseView<'a> {
    test: &'a str,
    input: &'a str,
    expected: &'a str,
    output: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<&'a str>,
    stderr: &'a str,
    truncated: bool,
}

impl<'a> CaseView<'a> {
    fn new(
        result: &'a SubmissionResult,
        problem: &'a ProblemSummary,
        position: usize,
    ) -> Option<Self> {
        let test = problem.tests.get(position)?;
        let failure = result.tests.get(position)?.failure.as_ref()?;
        let shown = [&test.input, &test.answer, &failure.output];
        let (expected, output, transcript) = match problem.io {
            Io::Interactive => ("", "", Some(&*failure.output.text)),
            _ => (&*test.answer.text, &*failure.output.text, None),
        };
        Some(Self {
            test: &test.name,
            input: &test.input.text,
            expected,
            output,
            transcript,
            stderr: &failure.stderr,
            truncated: shown.into_iter().any(Excerpt::is_cut),
        })
    }
}

#[derive(Serialize)]
struct TestView<'a> {
    name: &'a str,
    group: &'a str,
    verdict: Verdict,
    cpu_ms: Option<f64>,
    wall_ms: Option<f64>,
    memory_kib: Option<u64>,
    borderline: bool,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    teacher_message: Option<&'a str>,
}

impl<'a> TestView<'a> {
    fn new(
        test: &'a TestSummary,
        group: &'a str,
        run: &'a TestResult,
        lang: Lang,
        is_shown: bool,
    ) -> Self {
        let usage = is_shown.then_some(run.usage);
        let failure = run.failure.as_deref();
        Self {
            name: &test.name,
            group,
            verdict: run.verdict,
            cpu_ms: usage.map(|usage| units::milliseconds(usage.cpu)),
            wall_ms: usage.map(|usage| units::milliseconds(usage.wall)),
            memory_kib: usage.map(|usage| usage.memory.div_ceil(1024)),
            borderline: run.borderline,
            message: failure.map_or("", |failure| failure.message.get(lang)),
            teacher_message: failure.and_then(|failure| failure.teacher_message.as_deref()),
        }
    }
}
