//! A result as contests and gradebooks keep it. These shapes and values are a stored format, and
//! are spelled out here so that no rename elsewhere can change them. A new field needs a default.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::Judge;
use crate::model::{
    Allowance, Breach, Cause, Difference, Excerpt, Failure, Finding, FindingKind, FreshInput,
    GroupScore, Layout, Mechanisms, Penalty, Place, Protections, Role, Submission,
    SubmissionResult, TestResult, Text, ToolchainSummary, Usage, Verdict, Window,
};

/// All of a result but its verdict and score.
#[derive(Clone, Serialize, Deserialize)]
pub struct Detail {
    pub message: StoredText,
    /// What earlier releases had in place of findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<StoredText>,
    #[serde(default)]
    pub findings: Vec<StoredFinding>,
    /// What the experiments found, which a contest adds later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<StoredFinding>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaches: Vec<StoredBreach>,
    /// With breaches, the score before their penalties. A contest keeps the one after them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged_score: Option<f64>,
    pub compiler_output: String,
    #[serde(default)]
    pub dialect: Option<String>,
    pub groups: Vec<StoredGroup>,
    pub tests: Vec<StoredTest>,
    pub toolchain: Option<StoredToolchain>,
    pub protections: StoredMechanisms,
}

impl Detail {
    pub fn new(result: SubmissionResult, judge: &Judge) -> Self {
        Self {
            toolchain: judge.toolchain(&result.language).map(Into::into),
            protections: judge.abilities().protections.mechanisms.into(),
            message: result.message.into(),
            hints: Vec::new(),
            explanation: None,
            findings: convert(result.findings),
            judged_score: result.score.filter(|_| !result.breaches.is_empty()),
            breaches: convert(result.breaches),
            compiler_output: result.compiler_output,
            dialect: result.dialect,
            groups: convert(result.groups),
            tests: convert(result.tests),
        }
    }

    pub fn restore(
        self,
        program: Submission,
        problem: usize,
        verdict: Verdict,
        score: Option<f64>,
    ) -> Judged {
        let hint = |hint: StoredText| Finding::new(FindingKind::Hint, Role::Symptom, hint.into());
        let hints = self.hints.into_iter().map(hint);
        let result = SubmissionResult {
            score: self.judged_score.or(score),
            breaches: convert(self.breaches),
            groups: convert(self.groups),
            findings: hints.chain(convert(self.findings)).collect(),
            compiler_output: self.compiler_output,
            dialect: self.dialect,
            tests: convert(self.tests),
            ..SubmissionResult::of(program, problem, verdict, self.message.into())
        };
        Judged {
            explanation: convert(self.explanation.unwrap_or_default()),
            result,
            toolchain: self.toolchain.map(Into::into),
            protections: Mechanisms::from(self.protections).into(),
        }
    }
}

/// A result, and what judged it.
pub struct Judged {
    pub result: SubmissionResult,
    /// Apart from the result's own findings, which may rest on secret tests.
    pub explanation: Vec<Finding>,
    pub toolchain: Option<ToolchainSummary>,
    pub protections: Protections,
}

/// Declares the stored twin of a struct, with conversions both ways. It stops compiling when the
/// struct's fields change. `[T]` is an optional, boxed field whose stored type is `T`.
/// Like any `Option`, it may be missing from what an earlier release stored.
macro_rules! twins {
    ($($twin:ident = $live:ident { $($field:ident: $kind:ty),* $(; $boxed:ident: [$inner:ty])? })*) => {$(
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $twin { $($field: $kind,)* $($boxed: Option<$inner>)? }

        impl From<$live> for $twin {
            fn from(it: $live) -> Self {
                Self { $($field: it.$field.into(),)* $($boxed: it.$boxed.map(|it| (*it).into()))? }
            }
        }

        impl From<$twin> for $live {
            fn from(it: $twin) -> Self {
                Self { $($field: it.$field.into(),)* $($boxed: it.$boxed.map(|it| Box::new(it.into())))? }
            }
        }
    )*};
}

twins! {
    StoredText = Text { en: String, ro: String }
    StoredPlace = Place { file: String, line: usize }
    StoredGroup = GroupScore { name: String, score: f64, max_score: f64 }
    StoredTest = TestResult {
        verdict: Verdict, credit: f64, usage: StoredUsage, borderline: bool,
        checker_score: Option<f64>, layout: Option<Layout>; failure: [StoredFailure]
    }
    StoredUsage = Usage { cpu: Duration, wall: Duration, memory: u64, reserved: u64 }
    StoredFailure = Failure {
        cause: StoredCause, message: StoredText, teacher_message: Option<String>,
        output: StoredExcerpt, stderr: String, output_hash: Option<u64>; difference: [StoredDifference]
    }
    StoredDifference = Difference { answer: StoredWindow, output: StoredWindow }
    StoredWindow = Window { skipped: usize, lines: Vec<String>, at: usize, has_more: bool }
    StoredFreshInput = FreshInput { input: StoredExcerpt, answer: StoredExcerpt, output: StoredExcerpt }
    StoredExcerpt = Excerpt { text: String, size: u64 }
    StoredToolchain = ToolchainSummary {
        language: String, name: String, version: String, compile: Vec<String>,
        allowance: StoredAllowance
    }
    StoredAllowance = Allowance { time_ms: u32, memory_mib: u32, stack_mib: u32 }
    StoredMechanisms = Mechanisms { landlock_abi: Option<u32>, seccomp: bool }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredFinding {
    kind: String,
    #[serde(with = "RoleNames")]
    role: Role,
    plain: StoredText,
    quoting: Option<StoredText>,
    place: Option<StoredPlace>,
    test: Option<usize>,
    would_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fresh_input: Option<StoredFreshInput>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Role")]
enum RoleNames {
    Proved,
    Cause,
    Symptom,
    Aside,
}

impl From<Finding> for StoredFinding {
    fn from(finding: Finding) -> Self {
        let (plain, quoting) = finding.wordings();
        Self {
            kind: finding.kind.code().into(),
            role: finding.role,
            plain: plain.clone().into(),
            quoting: quoting.cloned().map(Into::into),
            place: finding.place.map(Into::into),
            test: finding.test,
            would_score: finding.would_score,
            fresh_input: finding.fresh_input.map(|it| (*it).into()),
        }
    }
}

impl From<StoredFinding> for Finding {
    fn from(stored: StoredFinding) -> Self {
        let kind = FindingKind::of_code(&stored.kind).unwrap_or(FindingKind::Hint);
        let mut finding = Self::new(kind, stored.role, stored.plain.into());
        finding.place = stored.place.map(Into::into);
        finding.would_score = stored.would_score;
        finding.fresh_input = stored.fresh_input.map(|it| Box::new(it.into()));
        match (stored.test, stored.quoting) {
            (Some(test), Some(wording)) => finding.quoting(test, wording.into()),
            (Some(test), None) => finding.on_test(test),
            (None, _) => finding,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredBreach {
    rule: usize,
    demand: StoredText,
    penalty: Option<StoredPenalty>,
    finding: StoredFinding,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredPenalty(#[serde(with = "PenaltyNames")] Penalty);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Penalty")]
enum PenaltyNames {
    Points(f64),
    Percent(f64),
}

impl From<Breach> for StoredBreach {
    fn from(breach: Breach) -> Self {
        Self {
            rule: breach.rule,
            demand: breach.demand.into(),
            penalty: breach.penalty.map(StoredPenalty),
            finding: breach.finding.into(),
        }
    }
}

impl From<StoredBreach> for Breach {
    fn from(stored: StoredBreach) -> Self {
        Self {
            rule: stored.rule,
            demand: stored.demand.into(),
            penalty: stored.penalty.map(|it| it.0),
            finding: stored.finding.into(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredCause(#[serde(with = "CauseNames")] Cause);

impl From<Cause> for StoredCause {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl From<StoredCause> for Cause {
    fn from(stored: StoredCause) -> Self {
        stored.0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cause")]
#[rustfmt::skip]
enum CauseNames {
    Rejected, PartlyRight, TooSlow, Waited, OutOfMemory, TooMuchOutput, StackOverflow, BadAccess,
    BadArithmetic, Aborted, Trapped, Signal(i32), ExitCode(i32), TooManyThreads,
    NoFile { created: Vec<String>, printed: bool }, NotJudged, Call(crate::model::CallFault),
}

pub fn convert<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}
