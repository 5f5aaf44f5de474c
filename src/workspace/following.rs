//! Decisions follow their work. After a change, a program may count for another student than before:
//! it was given to her, that was taken back, or a class list now says who she is.
//!
//! A program is known by its path in its download. One case is left alone: when a student on the list
//! is gone altogether, her decisions are set aside, and wait for her.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::{Draft, Stage};
use crate::class::{Sender, Sent};
use crate::grading::Plan;
use crate::grading::adjustments::{Adjustment, Column, Decision, Pardon};

/// Who has each program after a change.
struct Holders<'a> {
    plan: &'a Plan,
    /// By the problem's name and the program's whole path.
    senders: HashMap<(&'a str, String), Vec<&'a Sender>>,
}

impl Draft<'_> {
    pub(super) fn follow_the_work(&mut self, name: &str, before: &Stage) -> Result<()> {
        let Some(assignment) = self.book.saved.named(name) else {
            return Ok(());
        };
        let after = self.workspace.stage(assignment);
        let (Some(old), Some(new)) = (&before.plan, &after.plan) else {
            return Ok(());
        };
        if Arc::ptr_eq(old, new) || before.adjustments.rows.is_empty() {
            return Ok(());
        }
        let holders = Holders::new(new);
        let mut heirs = BTreeMap::new();
        for sender in &old.class.senders {
            for (decision, heir) in holders.heirs(sender, before, old) {
                heirs.insert(decision.id(), after.label(heir.student()));
            }
        }
        if heirs.is_empty() {
            return Ok(());
        }
        self.adjust(name, |sheet| {
            for decision in sheet.decisions() {
                if let Some(heir) = heirs.get(&decision.id()) {
                    sheet.move_to(&decision, heir)?;
                }
            }
            Ok(())
        })
    }
}

impl<'a> Holders<'a> {
    fn new(plan: &'a Plan) -> Self {
        let mut senders: HashMap<_, Vec<&Sender>> = HashMap::new();
        for sender in &plan.class.senders {
            for (problem, sent) in plan.problems.iter().zip(&sender.work) {
                for path in paths(sent, plan) {
                    let holders = senders.entry((&*problem.name, path)).or_default();
                    if holders
                        .last()
                        .is_none_or(|it| it.student() != sender.student())
                    {
                        holders.push(sender);
                    }
                }
            }
        }
        Self { plan, senders }
    }

    /// The one who now has the program that `sender` had for a problem.
    fn of(&self, sender: &Sender, problem: usize, old: &Plan) -> Option<&'a Sender> {
        let name = &*old.problems[problem].name;
        let path = paths(&sender.work[problem], old).next()?;
        match self.senders.get(&(name, path))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Those of a student's decisions that have to move, each with the student to move it to.
    fn heirs<'b>(
        &self,
        sender: &Sender,
        before: &'b Stage,
        old: &Plan,
    ) -> Vec<(&'b Decision, &'a Sender)> {
        let (everyone, mut heirs) = (&self.plan.everyone, Vec::new());
        let problems = 0..old.problems.len();
        for problem in problems.clone() {
            for row in before.decisions.on(sender.student(), problem) {
                let decisions = before.counting_in(row.row);
                if let Ok(at) = everyone.find_typed(&row.student) {
                    let has_lost_it =
                        |heir: &&Sender| *heir.student() != everyone.people()[at].student;
                    if let Some(heir) = self.of(sender, problem, old).filter(has_lost_it)
                        && is_about_the_program(row, sender, problem, before)
                    {
                        heirs.extend(
                            decisions
                                .filter(|it| it.column != Column::File)
                                .map(|it| (it, heir)),
                        );
                    }
                } else if let Some(heir) = problems.clone().find_map(|at| self.of(sender, at, old))
                    && (heir.entry.is_some() || sender.entry.is_none())
                {
                    heirs.extend(decisions.map(|it| (it, heir)));
                }
            }
        }
        heirs
    }
}

/// And not about the student herself, or about another program that she once had.
fn is_about_the_program(row: &Adjustment, sender: &Sender, problem: usize, before: &Stage) -> bool {
    let judged = before
        .grading
        .as_ref()
        .and_then(|it| it.row(sender.student()));
    let is_for_other_work = judged.is_some_and(|it| {
        let (result, name) = (&it.works[problem].result, &before.problems[problem].name);
        before.decisions.seen.was_for_other_work(row, result, name)
    });
    row.problem.is_some() && !row.forgive.contains(&Pardon::Missing) && !is_for_other_work
}

/// The files from a download, the likeliest first. Each starts with its download, however many there are.
fn paths(sent: &Sent, plan: &Plan) -> impl Iterator<Item = String> {
    let programs = sent.candidates().iter().map(|it| &it.paths[0]);
    let programs = programs.filter(|it| plan.class.sources.contains(*it));
    let unusable = match sent {
        Sent::Unusable(_, file) => Some(&file.path),
        _ => None,
    };
    programs
        .chain(unusable)
        .map(|path| match &plan.downloads[..] {
            [only] if Some(&**path) == only.rsplit('/').next() => only.clone(),
            [only] => format!("{only}/{path}"),
            _ => path.clone(),
        })
}
