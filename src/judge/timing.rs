//! Times a package's solutions, on as many tests as a fixed amount of CPU time allows.
//!
//! Each first gets its largest test. What is left goes to the slowest, since they set the limit.
//! The cache keeps the times, so a second grading picks the same runs.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use super::{Job, Judge};
use crate::base::Cancelled;
use crate::model::{Group, Submission, SubmissionResult, Verdict};
use crate::problem::{Problem, Sample, Suite};

/// What a solution gets on one test while it is being timed.
const TIMING_LIMIT: Duration = Duration::from_secs(20);
/// No further run is started once the solutions have used this much.
const BUDGET: Duration = Duration::from_secs(15);
/// A run is expected to take at least this.
const SHORTEST_RUN: Duration = Duration::from_millis(1);
/// How many solutions get their first test together.
const STARTED_TOGETHER: usize = 4;

pub struct Timing<'a> {
    pub sample: &'a Sample,
    submission: Submission,
    /// The positions of the tests still to run, the largest input first.
    pub waiting: Vec<usize>,
    pub tests_run: usize,
    pub slowest: Duration,
    /// That of its first failure.
    pub verdict: Verdict,
}

/// One for each solution that has to keep to the limit, in a language that cairn knows.
pub fn measure<'a>(suite: &'a Suite, judge: &Judge) -> Result<Vec<Timing<'a>>, Cancelled> {
    let samples = suite.problem.samples.iter();
    let mut timings = Vec::from_iter(samples.filter_map(|it| Timing::new(it, suite, judge)));
    let mut left = BUDGET;
    loop {
        let round = next_round(&timings, left);
        if round.is_empty() {
            return Ok(timings);
        }
        let part = |&(at, count): &(usize, usize)| {
            on_tests(suite, &timings[at].waiting[..count], TIMING_LIMIT)
        };
        let parts = Vec::from_iter(round.iter().map(part));
        let jobs = round.iter().zip(&parts);
        let jobs =
            Vec::from_iter(jobs.map(|(it, part)| Job::new(&timings[it.0].submission, part, 0)));
        let results = judge.grade_part(&jobs, &|_| {})?;
        for ((at, count), result) in round.into_iter().zip(results) {
            left = left.saturating_sub(result.tests.iter().map(|test| test.usage.cpu).sum());
            timings[at].record(count, &result);
        }
    }
}

/// The solutions to run next, by position, each with the number of its waiting tests to run.
fn next_round(timings: &[Timing], mut left: Duration) -> Vec<(usize, usize)> {
    let mut open = Vec::from_iter((0..timings.len()).filter(|&at| !timings[at].waiting.is_empty()));
    let untried = open.iter().filter(|&&at| timings[at].tests_run == 0);
    let first_runs = Vec::from_iter(untried.take(STARTED_TOGETHER).map(|&at| (at, 1)));
    let has_a_time = timings.iter().any(Timing::has_passed);
    if !first_runs.is_empty() && (!left.is_zero() || !has_a_time) {
        return first_runs;
    }
    open.sort_by_key(|&at| Reverse(timings[at].slowest));
    let mut round = Vec::new();
    for at in open {
        let timing = &timings[at];
        let each = timing.slowest.max(SHORTEST_RUN);
        // Later tests may be far slower than those so far, so the steps grow gradually.
        let wanted = timing.waiting.len().min(3 * timing.tests_run + 1);
        let count = wanted.min(left.div_duration_f64(each) as usize);
        if count > 0 {
            left = left.saturating_sub(each.mul_f64(count as f64));
            round.push((at, count));
        }
    }
    round
}

impl<'a> Timing<'a> {
    fn new(sample: &'a Sample, suite: &Suite, judge: &Judge) -> Option<Self> {
        let mut waiting = Vec::from_iter(sample.time_bounds.lower.iter().copied());
        let mut seen = HashSet::new();
        // Groups often share their tests.
        waiting.retain(|&at| seen.insert(suite.tests[at].fingerprint));
        // Among inputs of one size, the later ones are usually the harder.
        waiting.sort_by_cached_key(|&at| Reverse((suite.tests[at].input.size().unwrap_or(0), at)));
        Some(Self {
            sample,
            submission: judge
                .submission(&sample.code)
                .filter(|_| !waiting.is_empty())?,
            waiting,
            tests_run: 0,
            slowest: Duration::ZERO,
            verdict: Verdict::Accepted,
        })
    }

    pub fn has_passed(&self) -> bool {
        self.tests_run > 0 && self.verdict == Verdict::Accepted
    }

    /// A right solution that fails here has not shown how long it needs.
    pub fn counts(&self) -> bool {
        !self.sample.accepted || self.has_passed()
    }

    fn record(&mut self, count: usize, result: &SubmissionResult) {
        self.waiting.drain(..count);
        self.tests_run += count;
        let (stopped, finished): (Vec<_>, Vec<_>) =
            (result.tests.iter()).partition(|test| test.verdict == Verdict::TimeLimit);
        let times = finished.iter().map(|test| test.usage.cpu);
        self.slowest = times.fold(self.slowest, Duration::max);
        if self.verdict == Verdict::Accepted {
            self.verdict = result.verdict;
        }
        if !self.counts() || !stopped.is_empty() || result.tests.is_empty() {
            self.waiting.clear();
        }
    }
}

/// The problem with only the tests at these positions, and this time limit.
pub fn on_tests(suite: &Suite, tests: &[usize], time: Duration) -> Suite {
    let mut problem = Problem {
        groups: Group {
            tests: 0..tests.len(),
            ..Group::default()
        },
        ..suite.problem.clone()
    };
    problem.limits.time = time;
    problem.tests = tests.iter().map(|&at| problem.tests[at].clone()).collect();
    let tests = tests.iter().map(|&at| suite.tests[at].clone()).collect();
    Suite { problem, tests }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Student;
    use crate::problem::Code;

    /// Of 200 tests, on the `tests_run` first of which it needed up to `millis`.
    fn timing(sample: &Sample, tests_run: usize, millis: u64) -> Timing<'_> {
        Timing {
            sample,
            submission: Submission {
                student: Student::named(""),
                source: String::new(),
                language: String::new(),
                files: Vec::new(),
                data: Vec::new(),
                choice: None,
            },
            waiting: (tests_run..200).collect(),
            tests_run,
            slowest: Duration::from_millis(millis),
            verdict: Verdict::Accepted,
        }
    }

    #[test]
    fn each_solution_gets_a_test_and_the_slowest_get_the_time_that_is_left() {
        let sample = Sample::new(Code::new(String::new(), Vec::new()), "", true);
        let mut timings = vec![timing(&sample, 1, 1000), timing(&sample, 1, 3000)];
        let seconds = Duration::from_secs;
        assert_eq!(next_round(&timings, seconds(11)), [(1, 3), (0, 2)]);
        timings.push(timing(&sample, 0, 0));
        assert_eq!(next_round(&timings, seconds(11)), [(2, 1)]);
        assert_eq!(next_round(&timings, seconds(0)), []);
    }
}
