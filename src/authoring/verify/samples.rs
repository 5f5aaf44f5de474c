//! Grades the solutions that come with a problem, and holds each to what the package expects.

use std::time::Duration;

use super::expectations::{account, surprise};
use super::{Part, Verification};
use crate::base::Cancelled;
use crate::judge::{Job, Judge, time_limit};
use crate::model::{Io, Limits, Text, Verdict, text};
use crate::problem::{Problem, Program, Sample, Suite, TimeRule};

pub struct Solution {
    pub source: String,
    pub language: String,
    /// In the package's own words.
    pub expected: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub as_expected: bool,
    /// The most over all tests.
    pub cpu: Duration,
    pub memory: u64,
    /// The problem's, with what the language gets on top.
    pub limits: Limits,
}

impl Solution {
    pub fn time_share(&self) -> f64 {
        self.cpu.div_duration_f64(self.limits.time)
    }

    pub fn memory_share(&self) -> f64 {
        self.memory as f64 / self.limits.memory as f64
    }
}

impl Verification {
    pub(super) fn samples(&mut self, suite: &Suite, judge: &Judge) -> Result<(), Cancelled> {
        let reference = judged_reference(&suite.problem);
        let mut runnable = Vec::new();
        for sample in reference.iter().chain(&suite.problem.samples) {
            match judge.runnable(&sample.code) {
                Ok(submission) => runnable.push((sample, submission)),
                Err(skipped) => self.skip(skipped),
            }
        }
        let jobs = Vec::from_iter(runnable.iter().map(|(_, it)| Job::new(it, suite, 0)));
        for ((sample, _), result) in runnable.iter().zip(judge.grade(&jobs, &|_| {})?) {
            let (source, judged) = (&result.source, result.verdict != Verdict::NotJudged);
            let surprise = judged.then(|| surprise(sample, &result, suite)).flatten();
            if !judged {
                let message = Text::verbatim(source).then(": ", account(&result));
                self.not_judged.push(Part::Solution.finding(message));
            } else if let Some(surprise) = &surprise {
                let message = text!(
                    "{source} is marked {label}, but",
                    "{source} este marcată {label}, dar",
                    label = sample.label
                )
                .then(" ", surprise.clone());
                self.faults.push(Part::Solution.finding(message));
            }
            let language = judge.languages().get_or_unknown(&result.language);
            let usages = || result.tests.iter().map(|test| test.usage);
            self.solutions.push(Solution {
                expected: sample.label.clone(),
                verdict: result.verdict,
                score: result.score,
                as_expected: judged && surprise.is_none(),
                cpu: usages().map(|usage| usage.cpu).max().unwrap_or_default(),
                memory: usages().map(|usage| usage.memory).max().unwrap_or_default(),
                limits: suite.problem.limits.with(language.allowance),
                source: result.source,
                language: result.language,
            });
        }
        Ok(())
    }

    /// A derived limit is sound only if the solutions that have to exceed it do so by far.
    pub(super) fn time_margins(
        &mut self,
        suite: &Suite,
        rule: Option<TimeRule>,
        judge: &Judge,
    ) -> Result<(), Cancelled> {
        let Some(TimeRule { margin, .. }) = rule else {
            return Ok(());
        };
        for sample in &suite.problem.samples {
            let source = &sample.code.shown;
            let is_sound = |it: &Solution| it.source == *source && it.as_expected;
            if self.solutions.iter().any(is_sound)
                && time_limit::is_too_near(sample, suite, margin, judge)?
            {
                self.faults.push(Part::Solution.finding(text!("{source} has to be too slow, but needs less than {margin} times the time limit; \
                     add a harder test, or set `limits.time_limit`", "{source} trebuie să fie prea lentă, dar are nevoie de mai puțin de {margin} ori limita de timp; adăugați un test mai greu sau stabiliți `limits.time_limit`")));
            }
        }
        Ok(())
    }
}

/// With no answers to compare, an interactive problem's reference is checked by playing. So is that
/// of chosen tests, whose largest the teacher has never timed, if it is written as a submission is.
fn judged_reference(problem: &Problem) -> Option<Sample> {
    let Some(Program::Source(code)) = &problem.solution else {
        return None;
    };
    let listed = (problem.samples.iter()).any(|s| s.code.fingerprint == code.fingerprint);
    let is_judged = match problem.io {
        Io::Interactive | Io::Calls => true,
        Io::Standard | Io::Either { .. } => {
            problem.has_chosen_tests() && problem.graders.is_empty()
        }
        Io::Files { .. } | Io::OutputOnly => false,
    };
    (is_judged && !listed).then(|| Sample::new(code.clone(), Verdict::Accepted.code(), true))
}
