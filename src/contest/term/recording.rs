//! Shares results with the term's record, so that neither the site nor a grading judges a try twice.

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::TermSite;
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::contest::Contest;
use crate::contest::store::{all, first};
use crate::contest::submissions::CURRENT;
use crate::grading::{Recall, Record};
use crate::judge::Job;
use crate::model::{Role, SubmissionResult, Verdict};

/// So many results are held in memory at once.
const BATCH: usize = 200;

const UNRECORDED: &str = "SELECT s.id, s.rejudges, p.position
    FROM hand_ins h INDEXED BY hand_ins_unrecorded
    CROSS JOIN submissions s ON s.id = h.submission
    JOIN problems p ON p.name = s.problem JOIN results r ON r.submission = s.id
    WHERE NOT h.is_recorded AND s.waiting ISNULL AND p.position NOTNULL AND r.verdict != 'JE'";

/// A complete result that the record lacks.
struct Unrecorded {
    submission: i64,
    rejudges: i64,
}

/// The code of the finding that says why it fails.
fn cause(result: &SubmissionResult) -> Option<&'static str> {
    let finding = result.findings.first().filter(|it| it.role != Role::Aside);
    finding.map(|it| it.kind.code())
}

/// Call this in the transaction that stores a result. In a contest it does nothing.
pub fn note_result(
    db: &Connection,
    submission: i64,
    result: &SubmissionResult,
    is_recorded: bool,
) -> rusqlite::Result<()> {
    db.execute(
        "UPDATE hand_ins SET is_recorded = ?2, observed = ?3,
         explained = iif((SELECT rejudges FROM submissions WHERE id = ?1) = 0, explained, NULL)
         WHERE submission = ?1",
        params![submission, is_recorded, cause(result)],
    )?;
    Ok(())
}

/// `result` has the experiments' findings among its own.
pub fn note_explanation(
    db: &Connection,
    submission: i64,
    result: &SubmissionResult,
) -> rusqlite::Result<()> {
    let note = "UPDATE hand_ins SET explained = ? WHERE submission = ?";
    db.execute(note, params![cause(result), submission])?;
    Ok(())
}

impl Contest {
    /// Whether no try waits to be judged, and every result is in the term's record.
    pub fn is_idle(&self) -> bool {
        let is_empty = |query: &str| {
            let found = self.store.read(|db| first(db, query, [], |_| Ok(())));
            matches!(found, Ok(None))
        };
        let is_unsure = |term: &TermSite| {
            let course = term.course();
            let mut problems = course.problems().map(|at| term.problem(at));
            problems.any(|it| it.may_have_changed && !it.is_settled())
        };
        !self.term.as_ref().is_some_and(is_unsure)
            && is_empty(&format!("SELECT 1 {CURRENT} AND s.waiting NOTNULL"))
            && is_empty(UNRECORDED)
    }

    /// The result that the term's record has for this program, if it has one with a score.
    pub(in crate::contest) fn recall(&self, job: Job) -> Option<SubmissionResult> {
        let folder = self.term.as_ref()?.problem(job.problem).record.as_deref();
        let record = Record::new(&self.judge, Some(folder?), Recall::Only);
        let result = record.grade(&[job], &|_| {}).ok()?.pop()?;
        (result.verdict != Verdict::NotJudged).then_some(result)
    }

    /// Returns when the judge is cancelled, with nothing left to record.
    pub(in crate::contest) fn record_results(&self) {
        let Some(term) = &self.term else {
            return;
        };
        let record = || {
            let trouble = self.record_waiting(term).err();
            *lock(&term.record_trouble) = trouble.map(|it| describe_fact(&it));
        };
        self.repeat(record);
        record();
    }

    /// One problem's trouble does not keep the others' results out.
    fn record_waiting(&self, term: &TermSite) -> Result<()> {
        let mut by_problem = BTreeMap::<u32, Vec<Unrecorded>>::new();
        let rows = (self.store).read(|db| all(db, UNRECORDED, [], |row| row.try_into()))?;
        for (submission, rejudges, position) in rows {
            by_problem.entry(position).or_default().push(Unrecorded {
                submission,
                rejudges,
            });
        }
        let mut outcome = Ok(());
        for (position, waiting) in by_problem {
            for batch in waiting.chunks(BATCH) {
                outcome = outcome.and(self.record_batch(term, position as usize, batch));
            }
        }
        outcome
    }

    fn record_batch(&self, term: &TermSite, position: usize, batch: &[Unrecorded]) -> Result<()> {
        let version = term.problem(position);
        // A problem that cannot be prepared has a notice of its own.
        let Ok(problem) = self.problem(position) else {
            return Ok(());
        };
        let (mut programs, mut results, mut done) = (Vec::new(), Vec::new(), Vec::new());
        for one in batch {
            if let Some(sent) = self.by_id(one.submission)?
                && !sent.status.is_waiting()
                && let Some(judged) = self.stored_result(&sent)?
            {
                programs.push(self.program(&sent)?);
                // Grading looks for breaches itself, so that a changed rule needs no run.
                results.push(SubmissionResult {
                    breaches: Vec::new(),
                    ..judged.result
                });
                done.push(one);
            }
        }
        if !std::ptr::eq(version, term.problem(position)) {
            return Ok(());
        }
        let jobs = programs
            .iter()
            .map(|it| Job::new(it, &problem.suite, position));
        let record = Record::new(&self.judge, version.record.as_deref(), Recall::Only);
        record.add(&Vec::from_iter(jobs), &results)?;
        let note = "UPDATE hand_ins SET is_recorded = 1
                    WHERE submission IN (SELECT id FROM submissions WHERE id = ? AND rejudges = ?)";
        self.store.write(|db| {
            for one in done {
                db.execute(note, [one.submission, one.rejudges])?;
            }
            Ok(())
        })
    }
}
