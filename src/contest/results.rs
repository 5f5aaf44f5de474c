//! Stores a submission's result, and reads it back whole.

use rusqlite::params;

use super::store::{Json, first};
use super::submissions::CURRENT;
use super::{Contest, ContestProblem, OrRefusal, SubmissionInfo, standings, term};
use crate::grading::MarkedWork;
use crate::grading::stored::{Detail, Judged};
use crate::model::{SourceFile, Student, Submission, SubmissionResult};

impl ContestProblem {
    /// The judge's score, less the penalties of the problem's rules. It is the one that is stored.
    pub(super) fn counted_score(&self, result: &SubmissionResult) -> Option<f64> {
        if result.breaches.is_empty() {
            return result.score;
        }
        MarkedWork::under_rules(result.clone().into(), self.summary.free_points).score
    }
}

impl Contest {
    /// The latest result, even while the submission waits to be judged again. It is whole, secret
    /// tests and all.
    pub fn result(&self, sent: &SubmissionInfo) -> OrRefusal<Option<Judged>> {
        Ok(self.stored_result(sent)?)
    }

    pub(super) fn stored_result(&self, sent: &SubmissionInfo) -> rusqlite::Result<Option<Judged>> {
        let query = "SELECT verdict, score, detail FROM results WHERE submission = ?";
        let stored = (self.store).read(|db| first(db, query, [sent.id], |row| row.try_into()))?;
        let Some((verdict, score, Json::<Detail>(detail))) = stored else {
            return Ok(None);
        };
        Ok(Some(detail.restore(
            self.program(sent)?,
            sent.problem,
            verdict,
            score,
        )))
    }

    pub(super) fn program(&self, sent: &SubmissionInfo) -> rusqlite::Result<Submission> {
        let program = Submission {
            student: Student::named(&sent.student),
            source: sent.file_name.clone(),
            language: sent.language.clone(),
            files: vec![SourceFile {
                name: sent.file_name.clone(),
                bytes: self.source(sent)?.into(),
            }],
            data: Vec::new(),
            choice: None,
        };
        Ok(self.with_starter(sent.problem, program))
    }

    /// The result and the end of the wait are one transaction, so a kill leaves both or neither.
    /// The submission goes on waiting if tests are left, or if it has had more than `rejudges` by
    /// now. Our own failure never replaces a mark.
    pub(super) fn record(
        &self,
        id: i64,
        rejudges: i64,
        problem: &ContestProblem,
        result: &SubmissionResult,
        is_recalled: bool,
    ) -> anyhow::Result<()> {
        let counted = problem.counted_score(result);
        let mut parts = standings::parts(&problem.suite, &result.groups);
        if let Some((counted, judged)) = counted.zip(result.score)
            && counted < judged
        {
            // Or else the best of each part, in any submission, would give the penalty back.
            for part in &mut parts {
                *part *= counted / judged;
            }
        }
        let examples =
            crate::grading::privacy::on_examples(&problem.summary, self.all_languages(), result)
                .verdict;
        let is_partial = result.verdict != crate::model::Verdict::NotJudged
            && !result.tests.iter().all(|it| it.has_run());
        let (verdict, score, detail) = (
            result.verdict,
            counted,
            Detail::new(result.clone(), &self.judge),
        );
        let parts = serde_json::to_string(&parts)?;
        let detail = serde_json::to_string(&detail)?;
        self.store.write(|db| {
            let change = "UPDATE submissions SET waiting = iif(?, 'again', NULL) WHERE id = ? AND rejudges = ?";
            if db.execute(change, params![is_partial, id, rejudges])? == 0 {
                return Ok(());
            }
            db.execute(
                // What was found on the examples outlasts the tests that were left over.
                "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                 ON CONFLICT DO UPDATE SET (verdict, score, parts, examples_verdict) = (?2, ?3, ?4, ?7),
                 detail = iif(is_partial AND ?8, json_set(?5, '$.explanation', detail -> '$.explanation'), ?5)
                 WHERE ?3 NOTNULL OR score ISNULL",
                params![id, verdict.code(), score, parts, detail, is_partial, examples.code(), rejudges == 0],
            )?;
            db.execute("UPDATE results SET is_partial = ? WHERE submission = ?", params![is_partial, id])?;
            term::note_result(db, id, result, is_recalled)?;
            let release = format!(
                "DELETE FROM held WHERE NOT EXISTS
                 (SELECT 1 {CURRENT} AND s.waiting NOTNULL AND s.id IN (SELECT submission FROM held))"
            );
            Ok(db.execute(&release, []).map(drop)?)
        })
    }
}

/// Keeps these submissions' marks for the standings, until all that are held have new ones.
pub fn hold(
    db: &rusqlite::Connection,
    condition: &str,
    value: impl rusqlite::ToSql,
) -> rusqlite::Result<usize> {
    let copy = format!(
        "INSERT OR IGNORE INTO held SELECT s.id, r.verdict, r.score, r.parts {CURRENT} AND r.score NOTNULL AND {condition}"
    );
    db.execute(&copy, [value])
}
