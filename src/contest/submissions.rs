//! Takes submissions in, and lists them for those who may see them.

use rusqlite::{Connection, Row, named_params, params};

use super::clock::MINUTE;
use super::limits::{MAX_PER_MINUTE, MAX_SUBMISSIONS, MAX_WAITING};
use super::store::all;
use super::{Account, Contest, Millis, OrRefusal, Refusal, Sending, State, Upload};
use crate::model::Verdict;

/// The end of a query on this contest's submissions `s`, with their accounts `a`, problems `p` and
/// results `r`. The teacher may try the problems out before the start.
pub const CURRENT: &str = "FROM submissions s
    JOIN accounts a ON a.id = s.account
    JOIN problems p ON p.name = s.problem
    LEFT JOIN results r ON r.submission = s.id
    WHERE p.position IS NOT NULL AND (a.is_teacher OR s.sent >= (SELECT start FROM contest))";

const COLUMNS: &str = "s.id, s.account, a.name, p.position, s.sent, s.file_name, s.language,
    s.waiting NOTNULL AS waits, s.is_ignored, s.is_upsolved, r.verdict, r.score, r.is_partial, r.examples_verdict";

/// A submission, without its source and its tests.
#[derive(Clone, Debug)]
pub struct SubmissionInfo {
    pub id: i64,
    pub account: i64,
    pub student: String,
    /// A position in [`Contest::problems`].
    pub problem: usize,
    pub at: Millis,
    pub file_name: String,
    pub language: String,
    pub status: Status,
    /// Known as soon as no test that is left can change it.
    pub score: Option<f64>,
    pub is_ignored: bool,
    pub is_upsolved: bool,
}

impl Status {
    pub fn is_waiting(self) -> bool {
        !matches!(self, Self::Done { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Queued,
    Running,
    Done {
        verdict: Verdict,
        score: Option<f64>,
    },
}

/// Narrows a list of submissions down.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub account: Option<i64>,
    pub problem: Option<usize>,
    pub verdict: Option<Verdict>,
    /// Only those with a smaller id.
    pub before: Option<i64>,
}

impl Contest {
    /// Returns the new submission's id, once it is on disk.
    pub fn submit(&self, account: &Account, upload: Upload) -> OrRefusal<i64> {
        let task = &self.problems()[self.find_problem(account, upload.problem)?];
        let problem = &task.summary.name;
        let (file_name, language) = self.examine(upload, &task.suite)?;
        // Read before the wait for the disk, which must not make anyone late.
        let state = self.state()?;
        let sending = self.access_at(account, &state).sending;
        if upload
            .key
            .is_some_and(|it| it.chars().count() > super::MAX_KEY_CHARS)
        {
            let most = super::MAX_KEY_CHARS;
            return Err(Refusal::Malformed(crate::model::text!(
                "Give a key of at most {most} characters.",
                "Dă o cheie de cel mult {most} de caractere."
            )));
        }
        let is_upsolved = sending == Sending::Upsolving;
        // A browser sends the lines of a text area with CRLF, whatever was typed.
        let source = match (upload.file_name, str::from_utf8(upload.source)) {
            (None, Ok(typed)) => typed.replace("\r\n", "\n").into_bytes(),
            _ => upload.source.to_vec(),
        };
        let id = self.store.write(|db| {
            let same = "SELECT id FROM submissions WHERE account = ? AND key = ?";
            if let Some(id) = super::store::first(db, same, params![account.id, upload.key], |row| row.get(0))? {
                return Ok(id);
            } else if sending == Sending::Refused {
                return Err(Refusal::Over);
            }
            check_pace(db, account, &state)?;
            db.execute(
                "INSERT INTO submissions (account, problem, sent, file_name, language, key, is_upsolved)
                 VALUES (?, ?, ?, ?, ?, ?, ?)", params![account.id, problem, state.now, file_name, language, upload.key, is_upsolved],
            )?;
            let id = db.last_insert_rowid();
            db.execute(
                "INSERT INTO sources VALUES (?, ?)",
                params![id, source],
            )?;
            OrRefusal::Ok(id)
        })?;
        self.queue.wake();
        Ok(id)
    }

    /// Another student's submission is refused just like one that does not exist.
    pub fn submission(&self, viewer: &Account, id: i64) -> OrRefusal<SubmissionInfo> {
        let sent = self.seen(id, !self.access(viewer)?.sees_scores)?;
        (sent.filter(|sent| viewer.is_teacher || sent.account == viewer.id))
            .ok_or(Refusal::NotFound)
    }

    /// The newest first. A student gets only their own, whatever the filter says.
    pub fn submissions(
        &self,
        viewer: &Account,
        filter: Filter,
        most: u32,
    ) -> OrRefusal<Vec<SubmissionInfo>> {
        let account = match viewer.is_teacher {
            true => filter.account,
            false => Some(viewer.id),
        };
        let is_sealed = !self.access(viewer)?.sees_scores;
        // Two queries, so that the usual one can use the index.
        let whose = account.map_or(":account IS NULL", |_| "s.account = :account");
        let query = format!(
            "SELECT {COLUMNS} {CURRENT} AND {whose} AND s.id < :before
             AND (:problem IS NULL OR p.position = :problem)
             AND (:verdict IS NULL OR r.verdict = :verdict AND s.waiting ISNULL)
             ORDER BY s.id DESC LIMIT :most"
        );
        let values = named_params! {
            ":account": account,
            ":before": filter.before.unwrap_or(i64::MAX),
            ":problem": filter.problem.map(|position| position as i64),
            ":verdict": filter.verdict.filter(|_| !is_sealed).map(Verdict::code),
            ":most": most,
        };
        let running = self.queue.running();
        Ok(
            (self.store)
                .read(|db| all(db, &query, values, |row| read(row, &running, is_sealed)))?,
        )
    }

    pub fn source(&self, sent: &SubmissionInfo) -> rusqlite::Result<Vec<u8>> {
        let query = "SELECT bytes FROM sources WHERE submission = ?";
        (self.store).read(|db| db.query_row(query, [sent.id], |row| row.get(0)))
    }

    pub(super) fn by_id(&self, id: i64) -> rusqlite::Result<Option<SubmissionInfo>> {
        self.seen(id, false)
    }

    fn seen(&self, id: i64, is_sealed: bool) -> rusqlite::Result<Option<SubmissionInfo>> {
        let query = format!("SELECT {COLUMNS} {CURRENT} AND s.id = ?");
        let running = self.queue.running();
        (self.store)
            .read(|db| super::store::first(db, &query, [id], |row| read(row, &running, is_sealed)))
    }
}

/// Where `is_sealed`, it is done once its examples are, and has no score.
fn read(row: &Row, running: &[i64], is_sealed: bool) -> rusqlite::Result<SubmissionInfo> {
    let (id, waits): (_, bool) = (row.get("id")?, row.get("waits")?);
    let is_settled =
        !is_sealed && (!waits || row.get::<_, Option<bool>>("is_partial")? == Some(true));
    let status = match (waits, row.get("verdict")?) {
        (_, Some(_)) if is_sealed => Status::Done {
            verdict: row
                .get::<_, Option<_>>("examples_verdict")?
                .unwrap_or(Verdict::NotSubmitted),
            score: None,
        },
        (false, Some(verdict)) => Status::Done {
            verdict,
            score: row.get("score")?,
        },
        _ if running.contains(&id) => Status::Running,
        _ => Status::Queued,
    };
    Ok(SubmissionInfo {
        id,
        account: row.get("account")?,
        student: row.get("name")?,
        problem: row.get::<_, u32>("position")? as usize,
        at: row.get("sent")?,
        file_name: row.get("file_name")?,
        language: row.get("language")?,
        status,
        score: row.get::<_, Option<f64>>("score")?.filter(|_| is_settled),
        is_ignored: row.get("is_ignored")?,
        is_upsolved: row.get("is_upsolved")?,
    })
}

/// A submission that waits through no doing of its student's does not count against them.
fn check_pace(db: &Connection, account: &Account, state: &State) -> OrRefusal<()> {
    let query = format!(
        "SELECT count(*), count(*) FILTER (WHERE s.waiting = 'first' AND s.rejudges = 0),
                count(*) FILTER (WHERE s.sent > ?2), min(s.sent) FILTER (WHERE s.sent > ?2)
         {CURRENT} AND s.account = ?1"
    );
    let counts: (u32, u32, u32, Option<Millis>) =
        db.query_row(&query, [account.id, state.now - MINUTE], |row| {
            row.try_into()
        })?;
    match counts {
        (MAX_SUBMISSIONS.., ..) => Err(Refusal::QuotaUsed),
        (_, MAX_WAITING.., ..) => Err(Refusal::TooManyWaiting),
        (.., MAX_PER_MINUTE.., Some(oldest)) => Err(Refusal::TooFast {
            seconds: (oldest + MINUTE - state.now).unsigned_abs().div_ceil(1000),
        }),
        _ => Ok(()),
    }
}
