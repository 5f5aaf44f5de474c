//! Where a student has handed in several tries, the one that earns her most counts.
//!
//! That is her final score: with the points of manual groups, every penalty, and whatever is forgiven
//! her. Only points that take the place of the judge's play no part, since they make all tries equal.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::adjustments::{Adjustment, Decisions, Pardon};
use super::{JudgedWork, Plan, mark};
use crate::class::candidate::{Candidate, Choice};
use crate::class::{Class, Sender, Sent};
use crate::model::{ProblemSummary, SubmissionResult, Verdict};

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
                let rows = self.rows(sender, problem);
                if self.plan.policy.forgive_slips.is_some()
                    || mark::is_pardoned(&Vec::from_iter(&rows), Pardon::Slip)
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
                let rows = self.rows(whole, at);
                let tries = one_of_each_try(sent, |it| result_of(at, it));
                let best = self.best_of(&tries, problem, &Vec::from_iter(&rows));
                if let (Sent::Programs(programs), Some(_)) = (sent, best) {
                    let others =
                        programs.extract_if(.., |it| it.attempt.is_some() && it.attempt != best);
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
        tries: &[(&Candidate, &SubmissionResult)],
        problem: &ProblemSummary,
        rows: &[&Adjustment],
    ) -> Option<u32> {
        let marked = |program: &Candidate, result: SubmissionResult| {
            let mut work = JudgedWork::new(result);
            work.arrival = program.arrival;
            mark::of_work(&work, problem, rows, &self.plan.policy)
        };
        let worth = |&(program, result): &(&Candidate, &SubmissionResult)| {
            let mut result = result.clone();
            let is_judged = result.score.is_some();
            if !is_judged {
                result.score = Some(problem.judged_max_score());
                result.verdict = Verdict::Accepted;
            }
            let marked = marked(program, result);
            let most = marked.score.or(marked.marking.so_far).unwrap_or(0.0);
            let is_on_time = marked.marking.late.is_none();
            (most, (is_judged, is_on_time, program.attempt))
        };
        let all = tries.iter().map(worth);
        let (_, (.., attempt)) = all.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        attempt
    }

    fn rows(&self, sender: &Sender, problem: usize) -> Vec<Adjustment> {
        let rows = self.decisions.on(sender.student(), problem).into_iter();
        rows.filter_map(Adjustment::for_choosing_tries).collect()
    }
}

fn tries_in(sent: &Sent) -> impl Iterator<Item = &Candidate> {
    sent.to_build().filter(|it| it.attempt.is_some())
}

/// A download may hold several programs. The one that would count there is its try.
fn one_of_each_try<'s, 'r>(
    sent: &'s Sent,
    result_of: impl Fn(&Candidate) -> Option<&'r SubmissionResult>,
) -> Vec<(&'s Candidate, &'r SubmissionResult)> {
    let mut tries = BTreeMap::<_, Vec<&Candidate>>::new();
    for program in tries_in(sent) {
        tries.entry(program.attempt).or_default().push(program);
    }
    let builds =
        |it: &Candidate| result_of(it).is_some_and(|it| it.verdict != Verdict::CompileError);
    let counted = |programs: Vec<&'s Candidate>| {
        let own = Vec::from_iter(programs.iter().copied().cloned());
        Some((
            *programs.first()?,
            result_of(Choice::among(&own, builds)?.winner)?,
        ))
    };
    tries.into_values().filter_map(counted).collect()
}
