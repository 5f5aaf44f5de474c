//! What judging found: a problem as it was graded, and each submission's result.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Allowance, Difference, Excerpt, Finding, Io, Limits, SourceFile, Student, Task, Text, Verdict,
    text,
};
use crate::model::Submission;

/// How much was done afresh, and how much the cache saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Work {
    pub compiled: usize,
    pub programs_reused: usize,
    pub tests_run: usize,
    pub tests_reused: usize,
    pub headers_built: usize,
    pub compiled_with_header: usize,
}

/// A problem as it was graded, the command line's changes included.
#[derive(Clone, Debug)]
pub struct ProblemSummary {
    pub name: String,
    pub title: Text,
    pub limits: Limits,
    pub io: Io,
    pub task: Task,
    /// The names of the files that every program finds beside it.
    pub given: Vec<String>,
    pub defines: Vec<String>,
    /// What the package does not say, and cairn took for granted.
    pub assumptions: Vec<Text>,
    /// The same, without the flags that change them.
    pub assumed_facts: Vec<Text>,
    /// With the manual groups.
    pub max_score: f64,
    pub manual_groups: Vec<super::ManualGroup>,
    /// What a program gets that passes no test.
    pub free_points: f64,
    /// It comes with cairn, so anybody can read its tests.
    pub is_built_in: bool,
    /// Those that hold tests, in order.
    pub groups: Vec<GroupSummary>,
    pub tests: Vec<TestSummary>,
}

impl ProblemSummary {
    /// The most that the judge can give.
    pub fn judged_max_score(&self) -> f64 {
        if self.manual_groups.is_empty() {
            return self.max_score;
        }
        let rest = self.max_score - super::ManualGroup::worth(&self.manual_groups);
        // A full score has to equal it exactly, so the noise of the subtraction goes.
        (rest * 1e6).round() / 1e6
    }
}

#[derive(Clone, Debug)]
pub struct GroupSummary {
    pub name: String,
    /// What readers see.
    pub title: Text,
    pub points: f64,
    /// Positions in [`ProblemSummary::tests`].
    pub tests: Range<usize>,
    pub is_named_after_tests: bool,
    /// Each test earns an equal part of the points. Otherwise the worst decides them all.
    pub sums_tests: bool,
}

#[derive(Clone, Debug)]
pub struct TestSummary {
    pub name: String,
    /// Whether students are given this test with the statement.
    pub example: bool,
    pub input: Excerpt,
    pub answer: Excerpt,
    pub matching: Matching,
}

/// How close to a test's answer an output has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    AsText,
    WithTolerance,
    /// It is what a function returned.
    AsValue,
    /// Other outputs may be right too.
    ByChecker,
}

impl TestSummary {
    /// Whether a student may see its data.
    pub fn is_shown(&self, hide_tests: bool) -> bool {
        self.example || !hide_tests
    }
}

#[derive(Clone, Debug)]
pub struct SubmissionResult {
    pub student: Student,
    /// A position among the problems that were graded.
    pub problem: usize,
    pub source: String,
    /// The one that it was compiled as, which for C++ in a `.c` file is `cpp`.
    pub language: String,
    /// Such as `C++20`. `None` if it was not judged, or its language has no dialects.
    pub dialect: Option<String>,
    /// What was graded, as it was saved, the main file first.
    pub files: Vec<SourceFile>,
    /// See [`Submission::data`].
    pub data: Vec<SourceFile>,
    /// Why this file was graded, if the student sent others.
    pub choice: Option<Text>,
    /// That of the first failed test, unless some test was not judged.
    pub verdict: Verdict,
    /// Before any rule or decision. There is none for [`Verdict::NotJudged`] and [`Verdict::NotSubmitted`].
    pub score: Option<f64>,
    pub if_forgiven: Option<super::Forgiven>,
    /// One for each of [`ProblemSummary::groups`]. Empty when no test ran.
    pub groups: Vec<GroupScore>,
    /// One sentence on the verdict.
    pub message: Text,
    /// Why it fails. The one that accounts for most comes first.
    pub findings: Vec<Finding>,
    /// Where its source departs from the problem's rules.
    pub breaches: Vec<super::Breach>,
    /// Errors or warnings, cut to a readable length.
    pub compiler_output: String,
    /// One for each of [`ProblemSummary::tests`], in that order. Empty when no test ran.
    pub tests: Vec<TestResult>,
}

impl SubmissionResult {
    /// The result of a student with no score, and nothing that was built or run.
    pub fn unscored(student: Student, problem: usize, verdict: Verdict, message: Text) -> Self {
        Self {
            student,
            problem,
            source: String::new(),
            language: String::new(),
            dialect: None,
            files: Vec::new(),
            data: Vec::new(),
            choice: None,
            verdict,
            score: None,
            if_forgiven: None,
            groups: Vec::new(),
            message,
            findings: Vec::new(),
            breaches: Vec::new(),
            compiler_output: String::new(),
            tests: Vec::new(),
        }
    }

    /// The result of a submission that has no score yet.
    pub fn of(submission: Submission, problem: usize, verdict: Verdict, message: Text) -> Self {
        Self {
            source: submission.source,
            language: submission.language,
            files: submission.files,
            data: submission.data,
            choice: submission.choice,
            ..Self::unscored(submission.student, problem, verdict, message)
        }
    }

    /// The program that was judged.
    pub fn submission(&self) -> Submission {
        Submission {
            student: self.student.clone(),
            source: self.source.clone(),
            language: self.language.clone(),
            files: self.files.clone(),
            data: self.data.clone(),
            choice: None,
        }
    }

    /// Why it fails, and then where it breaks a rule.
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        let breaches = self.breaches.iter().map(|it| &it.finding);
        self.findings.iter().chain(breaches)
    }

    /// Each finding's message, with its line.
    pub fn hints(&self) -> Vec<Text> {
        let names_file = self.files.len() > 1;
        (self.all_findings().map(|it| it.with_line(names_file))).collect()
    }

    /// The position of the failed test that is shown and explained: the one with the shortest input,
    /// among those that have the submission's verdict. An example goes before a secret test. Among
    /// equally long inputs it takes the first in text order, which for a single number is the smallest.
    pub fn smallest_failure(&self, problem: &ProblemSummary) -> Option<usize> {
        self.smallest_failure_among(problem, |_| true)
    }

    pub fn smallest_failure_among(
        &self,
        problem: &ProblemSummary,
        counts: impl Fn(&TestSummary) -> bool,
    ) -> Option<usize> {
        (self.tests.iter().zip(&problem.tests).enumerate())
            .filter(|(_, (run, test))| run.failure.is_some() && counts(test))
            .min_by_key(|(_, (run, test))| {
                let has_other_verdict = run.verdict != self.verdict;
                let is_secret = !test.example && !problem.is_built_in;
                (
                    has_other_verdict,
                    is_secret,
                    test.input.size,
                    &test.input.text,
                )
            })
            .map(|(position, _)| position)
    }

    /// The sentence that goes with the failed test at `shown`, which need not be the first.
    pub fn message_on(&self, problem: &ProblemSummary, shown: Option<usize>) -> Text {
        let first = self.tests.iter().position(|run| run.failure.is_some());
        let other = shown.filter(|_| shown != first && self.verdict != Verdict::NotJudged);
        let Some((at, failure)) = other.and_then(|at| Some((at, self.tests[at].failure.as_ref()?)))
        else {
            return self.message.clone();
        };
        if failure.message.en.is_empty() {
            return self.message_on_hidden(at);
        }
        let test = &problem.tests[at];
        test.input.about_test(&test.name, &failure.message)
    }

    /// All that a student is told of a secret test.
    pub fn message_on_hidden(&self, position: usize) -> Text {
        let (number, Text { en, ro }) = (position + 1, self.tests[position].verdict.name());
        text!(
            "{en} on test {number}, whose data is hidden.",
            "{ro} la testul {number}, ale cărui date sunt ascunse."
        )
    }

    /// The failed test that the first finding is about.
    pub fn explained_test(&self) -> Option<usize> {
        let test = self.findings.first()?.test?;
        self.tests.get(test)?.failure.as_ref().map(|_| test)
    }

    /// What to put above [`Self::compiler_output`].
    pub fn compiler_heading(&self) -> Text {
        match self.verdict {
            Verdict::CompileError | Verdict::NotJudged => {
                text!("The compiler says", "Mesajul compilatorului")
            }
            _ => text!("The compiler warns", "Avertismentele compilatorului"),
        }
    }

    pub fn dialect_note(&self) -> Option<Text> {
        let dialect = self.dialect.as_ref()?;
        Some(match self.verdict {
            Verdict::CompileError if self.compiler_output.is_empty() => return None,
            Verdict::CompileError => text!(
                "The errors are those of {dialect}.",
                "Erorile sunt cele din {dialect}."
            ),
            _ => text!("Compiled as {dialect}.", "Compilat ca {dialect}."),
        })
    }

    pub fn is_borderline(&self) -> bool {
        self.tests.iter().any(|test| test.borderline)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    pub verdict: Verdict,
    /// The share of the test's worth that was earned, from 0 to 1.
    pub credit: f64,
    /// The number that the checker gave an accepted output, which a custom grader reads.
    pub checker_score: Option<f64>,
    pub usage: Usage,
    /// The run was repeated, because it ended near the time limit or the machine starved it.
    pub borderline: bool,
    /// Of an output that was accepted word by word, if it is not laid out as the answer is.
    pub layout: Option<Layout>,
    /// `None` exactly when the test was accepted.
    pub failure: Option<Box<Failure>>,
}

/// The names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Such as a list that goes down and not across.
    OtherSpacing,
    /// Anyone would see that it is another drawing or table.
    OtherShape,
}

impl TestResult {
    pub const BORDERLINE_PASS: char = '~';

    /// Stands for a test that is left for later.
    pub fn not_run() -> Self {
        let failure = Failure::new(
            Cause::NotJudged,
            text!("it has not been run yet", "încă nu a fost rulat"),
        );
        Self {
            verdict: Verdict::NotSubmitted,
            credit: 0.0,
            checker_score: None,
            usage: Usage::default(),
            borderline: false,
            layout: None,
            failure: Some(failure.into()),
        }
    }

    pub fn has_run(&self) -> bool {
        self.verdict != Verdict::NotSubmitted
    }

    /// Its cell in a grid. A borderline failure gets a small letter.
    pub fn symbol(&self) -> char {
        match (self.verdict, self.borderline) {
            (Verdict::Accepted, true) => Self::BORDERLINE_PASS,
            (verdict, true) => verdict.symbol().to_ascii_lowercase(),
            (verdict, false) => verdict.symbol(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident size, in bytes.
    pub memory: u64,
    /// The most that a native program asked for in one piece, as globals or from the heap, touched
    /// or not. Zero when that is small or unknown.
    pub reserved: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    /// For the student: a clause with no capital and no full stop.
    pub message: Text,
    /// For the teacher alone: it may give an answer away.
    pub teacher_message: Option<String>,
    /// What the program gave as its answer or, in an interactive problem, the whole dialogue: the
    /// judge's lines start with `< ` and the program's with `> `.
    pub output: Excerpt,
    /// The end of its standard error, where runtimes name the fault.
    pub stderr: String,
    /// Of all the words of an output that was turned down.
    pub output_hash: Option<u64>,
    /// `None` if the excerpts have to do.
    pub difference: Option<Box<Difference>>,
}

impl Failure {
    /// Where the output goes wrong, unless it and the `answer` can be shown whole.
    pub fn far_difference(&self, answer: &Excerpt) -> Option<&Difference> {
        (self.difference.as_deref()).filter(|_| answer.is_cut() || self.output.is_cut())
    }

    /// With nothing that the program wrote.
    pub fn new(cause: Cause, message: Text) -> Self {
        Self {
            cause,
            message,
            teacher_message: None,
            output: Excerpt::default(),
            stderr: String::new(),
            output_hash: None,
            difference: None,
        }
    }
}

/// Why a test failed, in more detail than its verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The checker turned the output down.
    Rejected,
    /// The checker gave the output a part of the credit.
    PartlyRight,
    TooSlow,
    /// It slept, or waited for something that never came.
    Waited,
    OutOfMemory,
    TooMuchOutput,
    StackOverflow,
    /// It touched memory that is not its own.
    BadAccess,
    /// An integer division by zero, or one that overflows.
    BadArithmetic,
    /// A failed assertion, or a C++ exception that nothing caught.
    Aborted,
    /// The processor met a trap, such as the one after a function with no `return`.
    Trapped,
    /// Any other signal, by number.
    Signal(i32),
    ExitCode(i32),
    TooManyThreads,
    /// The output file is missing.
    NoFile {
        /// The files that it created instead.
        created: Vec<String>,
        /// Whether it wrote to standard output.
        printed: bool,
    },
    /// Our fault or the problem's.
    NotJudged,
    Call(super::CallFault),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ToolchainSummary {
    /// A key of the language table, such as `cpp`.
    pub language: String,
    /// Such as `C++`.
    pub name: String,
    pub version: String,
    /// The compiler's command, which names the flags and the linker.
    pub compile: Vec<String>,
    pub allowance: Allowance,
}
