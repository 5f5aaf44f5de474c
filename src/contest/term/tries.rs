//! Students' tries as the database has them, and what they add up to.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Connection, Row};

use super::{Conditions, LateCost, local};
use crate::base::tree;
use crate::contest::Millis;
use crate::contest::store::all;
use crate::model::{FindingKind, Verdict};

/// While a try is judged again, its old result stands.
const QUERY: &str = "SELECT s.id, s.account, s.problem, s.sent, h.attempt,
        s.waiting NOTNULL AND r.score ISNULL AS waits, coalesce(h.explained, h.observed) AS finding,
        coalesce(r.verdict, held.verdict) AS verdict, coalesce(r.score, held.score) AS score
    FROM submissions s JOIN hand_ins h ON h.submission = s.id
    LEFT JOIN results r ON r.submission = s.id LEFT JOIN held ON held.submission = s.id";

pub struct Try {
    pub submission: i64,
    pub sent: Millis,
    pub attempt: u32,
    /// Its score is not settled.
    pub is_waiting: bool,
    pub verdict: Option<Verdict>,
    /// After the penalties of the problem's rules, and before the one for lateness.
    pub score: Option<f64>,
    /// Why it fails, if that was found.
    pub finding: Option<FindingKind>,
}

#[derive(Clone, Copy)]
pub struct BestTry {
    pub submission: i64,
    pub attempt: u32,
    /// After every penalty.
    pub score: f64,
    pub late: Option<LateCost>,
}

/// By the problem's [`key`], the oldest first.
pub type Tries = HashMap<String, Vec<Try>>;

/// The database ignores the letter case of a problem's key.
pub fn key(problem: &str) -> String {
    problem.to_ascii_lowercase()
}

impl Try {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let finding: Option<String> = row.get("finding")?;
        Ok(Self {
            submission: row.get("id")?,
            sent: row.get("sent")?,
            attempt: row.get("attempt")?,
            is_waiting: row.get("waits")?,
            verdict: row.get("verdict")?,
            score: row.get("score")?,
            finding: finding.and_then(|it| FindingKind::of_code(&it)),
        })
    }

    /// Not even whether it compiles is known yet.
    pub fn is_unseen(&self) -> bool {
        self.verdict.is_none()
    }

    /// One that waits counts, or else she could send many at once.
    fn is_used_up(&self) -> bool {
        !matches!(
            self.verdict,
            Some(Verdict::CompileError | Verdict::NotJudged)
        )
    }
}

pub fn of_student(db: &Connection, account: i64) -> rusqlite::Result<Tries> {
    let query = format!("{QUERY} WHERE s.account = ? ORDER BY s.sent, s.id");
    Ok(read(db, &query, account)?
        .remove(&account)
        .unwrap_or_default())
}

/// By account.
pub fn of_assignment(db: &Connection, folder: &Path) -> rusqlite::Result<HashMap<i64, Tries>> {
    let query = format!("{QUERY} WHERE h.folder = ? ORDER BY s.sent, s.id");
    read(db, &query, tree::slashed(folder))
}

fn read(
    db: &Connection,
    query: &str,
    value: impl rusqlite::ToSql,
) -> rusqlite::Result<HashMap<i64, Tries>> {
    let mut tries = HashMap::<i64, Tries>::new();
    all(db, query, [value], |row| {
        let own = tries.entry(row.get("account")?).or_default();
        let problem = key(&row.get::<_, String>("problem")?);
        own.entry(problem).or_default().push(Try::read(row)?);
        Ok(())
    })?;
    Ok(tries)
}

/// `None` if they are not limited.
pub fn left(conditions: &Conditions, tries: &[Try]) -> Option<u32> {
    let used = tries.iter().filter(|it| it.is_used_up()).count();
    Some(conditions.tries()?.saturating_sub(used as u32))
}

/// Of equals, one that was on time, and then the latest, as in grading.
pub fn best(conditions: &Conditions, tries: &[Try]) -> Option<BestTry> {
    let worth = |one: &Try| {
        let (score, late) = (one.score?, conditions.late_cost(local(one.sent)));
        Some(BestTry {
            submission: one.submission,
            attempt: one.attempt,
            score: late.map_or(score, |it| it.taken_from(score)),
            late,
        })
    };
    tries.iter().filter_map(worth).max_by(|a, b| {
        let by_time = a.late.is_none().cmp(&b.late.is_none());
        a.score.total_cmp(&b.score).then(by_time)
    })
}
