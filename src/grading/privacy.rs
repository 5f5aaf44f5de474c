//! Takes out of a result what its author may not see.
//!
//! A program can copy a test's input into anything that it controls: its output, an exception, a
//! file's name, its exit code or the memory that it asks for. Of a hidden test, only the verdict
//! is kept, and a finding in the wording that quotes nothing.

use crate::diagnose::{self, Tests};
use crate::language::Languages;
use crate::model::{
    Cause, Excerpt, Failure, Finding, FindingKind, GroupSummary, ProblemSummary, SubmissionResult,
    TestResult, Text, Usage, Verdict, text,
};

/// Whether students' pages hold the tests that are not examples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrecy {
    /// Only those of a built-in problem, which anybody can read.
    #[default]
    Usual,
    Hide,
    Show,
}

impl Secrecy {
    pub fn hides(self, problem: &ProblemSummary) -> bool {
        match self {
            Self::Usual => !problem.is_built_in,
            Self::Hide => true,
            Self::Show => false,
        }
    }

    /// For the teacher: which of the two holds for a problem.
    pub fn describe(self, problem: &ProblemSummary) -> Text {
        let has_examples = problem.tests.iter().any(|test| test.example);
        match (self.hides(problem), has_examples) {
            (false, _) => text!(
                "Students' pages show the tests that they failed, with the answers.",
                "Paginile elevilor arată testele picate, cu răspunsurile lor."
            ),
            (true, true) => text!(
                "Students' pages show only the examples. The other tests stay secret.",
                "Paginile elevilor arată doar exemplele. Celelalte teste rămân secrete."
            ),
            (true, false) => text!(
                "Students' pages show no test's data: the tests are secret, and none is an example.",
                "Paginile elevilor nu arată datele niciunui test: testele sunt secrete și niciunul nu este exemplu."
            ),
        }
    }
}

/// Hidden tests go by their numbers, since a name such as `n-1000` would give one away.
pub fn problem(problem: &ProblemSummary, hide_tests: bool) -> ProblemSummary {
    let mut shown = problem.clone();
    if !hide_tests {
        return shown;
    }
    for group in &mut shown.groups {
        let name = group_name(problem, group);
        if name != group.name {
            (group.title, group.name) = (Text::verbatim(&name), name);
        }
    }
    for (number, test) in (1..).zip(&mut shown.tests) {
        if !test.example {
            test.name = format!("#{number}");
            (test.input, test.answer) = Default::default();
        }
    }
    shown
}

/// The problem as if it had no test but its examples.
pub fn examples(problem: &ProblemSummary) -> ProblemSummary {
    let tests = Vec::from_iter(problem.tests.iter().filter(|it| it.example).cloned());
    let title = text!("examples", "exemple");
    let group = GroupSummary {
        name: title.en.clone(),
        title,
        points: 0.0,
        tests: 0..tests.len(),
        is_named_after_tests: false,
        sums_tests: false,
    };
    ProblemSummary {
        groups: vec![group],
        tests,
        ..problem.clone()
    }
}

/// What a result would be if [`examples`] were all that had run. It has no score.
pub fn on_examples(
    problem: &ProblemSummary,
    languages: &Languages,
    result: &SubmissionResult,
) -> SubmissionResult {
    let mut shown = SubmissionResult {
        score: None,
        groups: Vec::new(),
        ..result.clone()
    };
    if !result.tests.is_empty() {
        let examples = || {
            problem
                .tests
                .iter()
                .zip(&result.tests)
                .filter(|(test, _)| test.example)
        };
        shown.tests = examples().map(|(_, run)| run.clone()).collect();
        (shown.verdict, shown.message) = match examples()
            .find_map(|(test, run)| Some((&test.name, run.verdict, run.failure.as_ref()?)))
        {
            Some((name, verdict, failure)) => (
                verdict,
                text!("test {name}", "testul {name}").then(": ", failure.message.clone()),
            ),
            None if shown.tests.is_empty() => (
                Verdict::Accepted,
                text!(
                    "it compiles, and the problem has no examples",
                    "se compilează, iar problema nu are exemple"
                ),
            ),
            None => (
                Verdict::Accepted,
                text!("it passes the examples", "trece exemplele"),
            ),
        };
        shown.findings = diagnose::observe(&shown, &self::examples(problem), languages, Tests::All);
    }
    shown
}

/// An explanation that rests on no secret test, with each test's position among the examples.
pub fn among_examples(problem: &ProblemSummary, explanation: &[Finding]) -> Vec<Finding> {
    let position = |test: usize| problem.tests[..test].iter().filter(|it| it.example).count();
    let mut kept = without_secrets(problem, explanation);
    for finding in &mut kept {
        finding.test = finding.test.map(position);
    }
    kept
}

fn without_secrets(problem: &ProblemSummary, findings: &[Finding]) -> Vec<Finding> {
    findings
        .iter()
        .filter(|it| !is_secret(problem, it))
        .cloned()
        .collect()
}

fn is_secret(problem: &ProblemSummary, finding: &Finding) -> bool {
    (finding.test).is_some_and(|test| problem.tests.get(test).is_none_or(|it| !it.example))
}

/// As [`result`], for a student who can send her program again. A program could choose its own
/// cause or line by a test's data, so of a hidden test she learns only what its verdict tells.
pub fn in_contest(
    problem: &ProblemSummary,
    languages: &Languages,
    whole: &SubmissionResult,
    explanation: &[Finding],
    hide_tests: bool,
) -> SubmissionResult {
    let mut shown = result(problem, languages, whole, hide_tests);
    if hide_tests {
        shown.findings = diagnose::observe(&shown, problem, languages, Tests::Examples);
        diagnose::join(&mut shown, &without_secrets(problem, explanation));
    } else {
        diagnose::join(&mut shown, explanation);
    }
    shown
}

/// A group that is called after hidden tests goes by their numbers too.
fn group_name(problem: &ProblemSummary, group: &GroupSummary) -> String {
    let (first, last) = (group.tests.start + 1, group.tests.end);
    match &problem.tests[group.tests.clone()] {
        tests if !group.is_named_after_tests || tests.iter().all(|test| test.example) => {
            group.name.clone()
        }
        [_] => format!("#{first}"),
        _ => format!("#{first} … #{last}"),
    }
}

/// `problem` is the whole one.
pub fn result(
    problem: &ProblemSummary,
    languages: &Languages,
    result: &SubmissionResult,
    hide_tests: bool,
) -> SubmissionResult {
    let mut result = result.clone();
    // With no files, what she sent could not be opened, and the message says what to send instead.
    if result.verdict == Verdict::NotJudged && !result.files.is_empty() {
        // The cause is for the teacher to mend, and may quote the checker.
        result.message = text!(
            "Your program could not be judged. That is not your fault, and it is not a zero. Tell your teacher.",
            "Programul tău nu a putut fi evaluat. Nu este vina ta și nu înseamnă zero puncte. Spune-i profesorului."
        );
        result.tests.clear();
        result.compiler_output.clear();
    }
    for failure in result.tests.iter_mut().flat_map(|run| &mut run.failure) {
        failure.teacher_message = None;
    }
    if hide_tests && !result.tests.is_empty() {
        hide(problem, languages, &mut result);
    }
    result
}

fn hide(problem: &ProblemSummary, languages: &Languages, result: &mut SubmissionResult) {
    for (score, group) in result.groups.iter_mut().zip(&problem.groups) {
        score.name = group_name(problem, group);
    }
    let first_failed = result.tests.iter().position(|run| run.failure.is_some());
    for (run, test) in result.tests.iter_mut().zip(&problem.tests) {
        if !test.example {
            blank(run);
        }
    }
    if let Some(position) = first_failed.filter(|&at| !problem.tests[at].example) {
        result.message = result.message_on_hidden(position);
    }

    for finding in &mut result.findings {
        if is_secret(problem, finding) {
            *finding = finding.clone().without_values();
        }
    }
    // Nothing says which tests the hints of an earlier release quote, so they are worked out anew.
    if result
        .findings
        .iter()
        .any(|it| it.kind == FindingKind::Hint)
    {
        let mut kept = std::mem::take(&mut result.findings);
        kept.retain(|finding| finding.kind != FindingKind::Hint);
        result.findings = diagnose::observe(result, problem, languages, Tests::Examples);
        diagnose::join(result, &kept);
    }
}

fn blank(run: &mut TestResult) {
    run.usage = Usage::default();
    run.layout = None;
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
        output: Excerpt {
            text: String::new(),
            size: failure.output.size.min(1),
        },
        ..Failure::new(cause, Text::default())
    };
}
