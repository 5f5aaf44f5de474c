//! What the teacher sees of one assignment while the class works on it. No student's page may use it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::tries::{self, Tries, Try};
use super::{Conditions, local};
use crate::base::Explain;
use crate::contest::store::all;
use crate::contest::{Contest, Millis, SubmissionInfo};
use crate::diagnose;
use crate::model::{FindingKind, ProblemSummary, SubmissionResult, Text, Verdict, text};

pub struct Lesson {
    pub problems: Vec<ProblemSummary>,
    /// Those for whom it is set, in the roster's order.
    pub students: Vec<LessonRow>,
}

pub struct LessonRow {
    pub account: i64,
    /// As the teacher would type it.
    pub label: String,
    pub class: Option<String>,
    pub has_logged_in: bool,
    /// One for each problem.
    pub cells: Vec<LessonCell>,
}

#[derive(Clone, Debug, Default)]
pub struct LessonCell {
    /// All that she sent, be they used up or not.
    pub tries: u32,
    pub tries_left: Option<u32>,
    pub is_waiting: bool,
    /// After penalties.
    pub best: Option<f64>,
    pub best_from: Option<ScoreFrom>,
    /// A try has all the points of the tests, late or not.
    pub is_solved: bool,
    /// Of her best try, or of her latest while none has a score.
    pub is_late: bool,
    pub last_sent: Option<Millis>,
    pub last_submission: Option<i64>,
    /// Why her latest judged try fails. It quotes no test and no code.
    pub cause: Option<Text>,
    /// How many of her latest judged tries in a row failed for that cause, with the same score.
    pub same_failure: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum ScoreFrom {
    /// With its number.
    Try(u32),
    /// A download, or a file that the teacher chose.
    Elsewhere,
}

/// A submission with nothing taken out.
pub struct WholeSubmission {
    pub sent: SubmissionInfo,
    pub problem: ProblemSummary,
    pub source: Vec<u8>,
    /// `None` while it waits.
    pub result: Option<SubmissionResult>,
}

#[derive(PartialEq)]
struct Failure {
    verdict: Verdict,
    finding: Option<FindingKind>,
    score: f64,
}

impl Failure {
    fn of(one: &Try) -> Option<Self> {
        Some(Self {
            verdict: one.verdict.filter(|&it| it != Verdict::Accepted)?,
            finding: one.finding,
            score: one.score?,
        })
    }

    /// As the class's report heads its group.
    fn title(&self) -> Text {
        match (self.finding, self.verdict) {
            (Some(kind), _) => kind.title(),
            (None, Verdict::CompileError) => self.verdict.name(),
            (None, _) => {
                let Text { en, ro } = self.verdict.name();
                text!("{en}, with no cause found", "{ro}, fără o cauză găsită")
            }
        }
    }
}

impl LessonCell {
    fn new(conditions: &Conditions, problem: &ProblemSummary, tries: &[Try]) -> Self {
        let (best, last) = (tries::best(conditions, tries), tries.last());
        let judged = tries.iter().rev().filter(|it| it.score.is_some());
        let failure = judged.clone().next().and_then(Failure::of);
        let alike = judged.take_while(|it| failure.is_some() && Failure::of(it) == failure);
        let late = match best {
            Some(best) => best.late,
            None => last.and_then(|it| conditions.late_cost(local(it.sent))),
        };
        let is_full = |one: &Try| one.score >= Some(problem.judged_max_score());
        Self {
            tries: tries.len() as u32,
            tries_left: tries::left(conditions, tries),
            is_waiting: tries.iter().any(|it| it.is_waiting),
            best: best.map(|it| it.score),
            best_from: best.map(|it| ScoreFrom::Try(it.attempt)),
            is_solved: tries.iter().any(is_full),
            is_late: late.is_some(),
            last_sent: last.map(|it| it.sent),
            last_submission: last.map(|it| it.submission),
            same_failure: alike.count() as u32,
            cause: failure.map(|it| it.title()),
        }
    }
}

impl Contest {
    /// Of the assignment that has this folder of hand-ins.
    pub fn lesson(&self, folder: &Path) -> Result<Lesson> {
        let unknown = || {
            text!(
                "the class's site does not have this assignment",
                "site-ul clasei nu are această temă"
            )
        };
        let term = self.term.as_ref().explain(unknown)?;
        let course = term.course();
        let at = course.offers.iter().position(|it| it.folder() == folder);
        let at = at.explain(unknown)?;
        let mut problems = Vec::new();
        for &position in &course.offers[at].problems {
            // One that cannot be prepared has a notice of its own.
            problems.extend(self.problem(position).ok());
        }
        let mut tries = self.store.read(|db| tries::of_assignment(db, folder))?;
        let query = "SELECT id, slip ISNULL FROM accounts WHERE departure ISNULL";
        let present = self
            .store
            .read(|db| all(db, query, [], |row| row.try_into()))?;
        let has_logged_in: HashMap<i64, bool> = present.into_iter().collect();

        let row = |account: i64| {
            let conditions = course
                .conditions(account, at)
                .filter(|it| it.is_for_her_class)?;
            let mut own: Tries = tries.remove(&account).unwrap_or_default();
            let cells = problems.iter().map(|problem| {
                let tries = own.remove(&tries::key(&problem.key)).unwrap_or_default();
                LessonCell::new(&conditions, &problem.summary, &tries)
            });
            Some(LessonRow {
                account,
                label: conditions.member.label.clone(),
                class: conditions.member.person.class.clone(),
                has_logged_in: *has_logged_in.get(&account)?,
                cells: cells.collect(),
            })
        };
        Ok(Lesson {
            students: course.class.in_order().filter_map(row).collect(),
            problems: problems.iter().map(|it| it.summary.clone()).collect(),
        })
    }

    /// For the teacher. `None` if there is no such submission.
    pub fn whole_submission(&self, id: i64) -> Result<Option<WholeSubmission>> {
        let Some(sent) = self.by_id(id)? else {
            return Ok(None);
        };
        let problem = self.problem(sent.problem).map_err(|it| it.text())?;
        let judged = self.stored_result(&sent)?;
        let result = judged.filter(|_| !sent.status.is_waiting()).map(|mut it| {
            diagnose::join(&mut it.result, &it.explanation);
            it.result
        });
        Ok(Some(WholeSubmission {
            problem: problem.summary.clone(),
            source: self.source(&sent)?,
            sent,
            result,
        }))
    }
}
