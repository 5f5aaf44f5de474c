//! Judges one program on one test, repeating the run wherever load could have changed the verdict.
//!
//! Neighbours on the same core and cache can nearly double a program's CPU time. So a program may
//! run to twice its limit, and one that ends between the limit and that cutoff runs again while
//! cairn runs nothing else.

use std::time::Duration;

use anyhow::Result;

use super::program::Program;
use super::station::{Order, Run, Station};
use super::{Company, Judge, diagnosis, explain};
use crate::language::Language;
use crate::model::{
    Cause, Excerpt, Failure, Limits, MIB, Ruling, TestResult, Text, Usage, Verdict,
};
use crate::package::{Problem, Test};
use crate::sandbox::{Crash, Ending, Stop};

const REPEATS: usize = 2;
/// A run that takes this many times its limit with the machine to itself is not tried again.
const BEYOND_NOISE: f64 = 1.25;
/// More than any local array that a crash could be blamed on.
const HUGE_STACK: u64 = 1024 * MIB;

pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub program: &'a Program,
    pub language: &'a Language,
    pub problem: &'a Problem,
    pub test: &'a Test,
    /// False once an earlier test has timed out and taken this one's points with it. Nothing is then
    /// gained by letting the program run on past its limit.
    pub decisive: bool,
}

impl Trial<'_> {
    pub fn run(&self) -> TestResult {
        let result = self.judge.at_station(|station| self.run_at(station));
        result.unwrap_or_else(|error| {
            let message = Text::verbatim(format!("{error:#}"));
            failed(
                Usage::default(),
                Failure {
                    cause: Cause::NotJudged,
                    message,
                    teacher_message: None,
                    output: Excerpt::default(),
                    stderr: String::new(),
                },
            )
        })
    }

    fn run_at(&self, station: &mut Station) -> Result<TestResult> {
        let limits = self.problem.limits.with(self.language.allowance);
        let order = Order {
            program: self.program,
            io: &self.problem.io,
            input: &self.test.input,
            limits,
            cutoff: limits.time * if self.decisive { 2 } else { 1 },
        };
        let mut run = self.among_others(station, order)?;
        let mut repeats = 0;
        while repeats < REPEATS && is_doubtful(&run, limits, repeats > 0) {
            run = self
                .judge
                .in_company(Company::Alone, || station.run(order))?;
            repeats += 1;
        }
        let mut result = self.decide(station, order, run)?;
        result.borderline = repeats > 0;
        Ok(result)
    }

    fn among_others(&self, station: &mut Station, order: Order) -> Result<Run> {
        self.judge
            .in_company(Company::Others, || station.run(order))
    }

    fn decide(&self, station: &mut Station, order: Order, mut run: Run) -> Result<TestResult> {
        self.count_globals(&mut run);
        let usage = run.outcome.usage;
        let cause = diagnosis::cause(&run, order.limits, self.language, self.test.answer.size()?);
        let mut reason = None;
        if let (None, Some(output)) = (&cause, &run.output) {
            match self.problem.checker.check(self.test, output)? {
                Ruling::Right => return Ok(accepted(usage)),
                Ruling::Wrong(why) => reason = Some(why),
            }
        }
        station.ensure_room(MIB)?;
        let output = run
            .output
            .as_ref()
            .map(|output| output.excerpt())
            .transpose()?;
        let cause = match cause.unwrap_or(Cause::Rejected) {
            Cause::BadAccess if self.lacked_stack(station, order, usage) => Cause::StackOverflow,
            cause => cause,
        };
        let own_folder = format!("{}/", self.program.folder().display());
        run.stderr = run.stderr.replace(&own_folder, "");
        let message =
            reason.unwrap_or_else(|| explain::message(&cause, &run, order.limits, order.io));
        Ok(failed(
            usage,
            Failure {
                cause,
                message,
                teacher_message: None,
                output: output.unwrap_or_default(),
                stderr: run.stderr,
            },
        ))
    }

    /// Globals are mapped by exec, where the sandbox hears of no request. A runtime's requests, on
    /// the other hand, say nothing about the student's program.
    fn count_globals(&self, run: &mut Run) {
        let outcome = &mut run.outcome;
        let Some(size) = self.program.static_size else {
            outcome.usage.reserved = 0;
            return;
        };
        outcome.usage.reserved = outcome.usage.reserved.max(size);
        outcome.memory_refused |= size > outcome.reservable;
    }

    /// An overflow and a bad pointer end in the same signal. Only the first is cured, or put off,
    /// by a larger stack.
    fn lacked_stack(&self, station: &mut Station, order: Order, first: Usage) -> bool {
        let limits = Limits {
            stack: order.limits.stack + HUGE_STACK,
            memory: first.memory + 2 * MIB,
            ..order.limits
        };
        let cutoff = 2 * first.cpu + Duration::from_millis(20);
        (self.among_others(
            station,
            Order {
                limits,
                cutoff,
                ..order
            },
        ))
        .is_ok_and(|run| run.outcome.ending != Ending::Crashed(Crash::BadAccess))
    }
}

fn is_doubtful(run: &Run, limits: Limits, ran_alone: bool) -> bool {
    let usage = run.outcome.usage;
    match run.outcome.ending {
        Ending::Stopped(Stop::Wall) => true,
        Ending::Stopped(_) => false,
        _ if usage.memory > limits.memory => false,
        _ if ran_alone && usage.cpu > limits.time.mul_f64(BEYOND_NOISE) => false,
        Ending::Crashed(Crash::Killed) => true,
        _ => usage.cpu > limits.time,
    }
}

fn accepted(usage: Usage) -> TestResult {
    TestResult {
        verdict: Verdict::Accepted,
        credit: 1.0,
        usage,
        borderline: false,
        failure: None,
    }
}

fn failed(usage: Usage, failure: Failure) -> TestResult {
    TestResult {
        verdict: diagnosis::verdict(&failure.cause),
        credit: 0.0,
        usage,
        borderline: false,
        failure: Some(Box::new(failure)),
    }
}
