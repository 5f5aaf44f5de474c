//! Where a student has handed in several tries, the one that earns her most counts.
//!
//! That is after the penalties for lateness and for broken rules, and after whatever is forgiven her.
//! Points that the teacher gives play no part, so that giving them never puts another program before her.

use std::collections::HashSet;

use anyhow::Result;

use super::adjustments::{Adjustment, Decisions, Pardon};
use super::{JudgedWork, Plan, mark};
use crate::class::candidate::Candidate;
use crate::class::{Class, Sender, Sent};
use crate::model::{ProblemSummary, SubmissionResult};

/// Gives the result of a program for a problem.
pub type ResultOf<'a> = dyn Fn(usize, &Candidate) -> Option<&'a SubmissionResult> + 'a;

pub struct Tries<'a> {
    plan: &'a Plan,
    decisions: Decisions,
}

impl<'a> Tries<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self> {
        let decisions = plan.adjustments.resolve(&plan.everyone)?;
        Ok(Self { plan, decisions })
    }

    /// The tries whose slips would be forgiven, each with its problem.
    pub fn forgivable(&self) -> Vec<(usize, &'a Candidate)> {
        let mut all = Vec::new();
        for sender in &self.plan.class.senders {
            for (problem, sent) in sender.work.iter().enumerate() {
                let rows = self.pardons(sender, problem);
                if self.plan.policy.forgive_slips.is_some()
                    || mark::is_pardoned(&rows, Pardon::Slip)
                {
                    all.extend(tries_in(sent).map(|it| (problem, it)));
                }
            }
        }
        all
    }

    /// The class, as if each student had handed in only her best try.
    pub fn best(&self, problems: &[ProblemSummary], result_of: &ResultOf) -> Class {
        let mut class = self.plan.class.clone();
        let mut passed_over: HashSet<String> = HashSet::new();
        for (sender, whole) in class.senders.iter_mut().zip(&self.plan.class.senders) {
            for (at, (sent, problem)) in sender.work.iter_mut().zip(problems).enumerate() {
                let rows = self.pardons(whole, at);
                let tries = tries_in(sent).filter_map(|it| Some((it, result_of(at, it)?)));
                let best = self.best_of(Vec::from_iter(tries), problem, &rows);
                if let Sent::Programs(programs) = sent {
                    let others = programs.extract_if(.., |it| {
                        it.attempt.is_some() && it.faults.is_empty() && it.attempt != best
                    });
                    passed_over.extend(others.flat_map(|it| it.paths));
                }
            }
        }
        class.leftovers.retain(|it| !passed_over.contains(&it.path));
        class
    }

    /// Of equals, one that was on time, and then the latest. One that could not be judged may be the
    /// best, so it keeps her mark open unless another has all the points.
    fn best_of(
        &self,
        tries: Vec<(&Candidate, &SubmissionResult)>,
        problem: &ProblemSummary,
        rows: &[&Adjustment],
    ) -> Option<u32> {
        let worth = |(program, result): (&Candidate, &SubmissionResult)| {
            let mut work = JudgedWork::new(result.clone());
            work.arrival = program.arrival;
            let marked = mark::of_work(&work, problem, rows, &self.plan.policy);
            let score = marked.score.or(marked.marking.so_far);
            let is_on_time = marked.marking.late.is_none();
            let most = score.unwrap_or(problem.judged_max_score());
            (most, (score.is_some(), is_on_time, program.attempt))
        };
        let all = tries.into_iter().map(worth);
        let (_, (.., attempt)) = all.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        attempt
    }

    fn pardons(&self, sender: &Sender, problem: usize) -> Vec<&Adjustment> {
        let mut rows = self.decisions.on(sender.student(), problem);
        rows.retain(|row| !row.forgive.is_empty() && row.points.is_none());
        rows
    }
}

fn tries_in(sent: &Sent) -> impl Iterator<Item = &Candidate> {
    sent.to_build()
        .filter(|it| it.attempt.is_some() && it.faults.is_empty())
}
