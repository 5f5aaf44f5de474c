//! Takes submissions in, and lists them for those who may see them.

use rusqlite::{Connection, Row, named_params, params};

use super::access::Viewpoint;
use super::clock::MINUTE;
use super::limits::{MAX_PER_MINUTE, MAX_SUBMISSIONS, MAX_WAITING};
use super::store::{all, first};
use super::{Access, Account, Contest, Millis, OrRefusal, Refusal, Sending, Upload};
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
    /// Its position, for [`Contest::problem`].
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

/// The answer to a program that was sent.
#[derive(Clone, Copy)]
pub struct Receipt {
    pub id: i64,
    /// It is an earlier try with the very same program, and no new one was made.
    pub is_earlier: bool,
}

impl Receipt {
    pub(super) fn new(id: i64) -> Self {
        Self {
            id,
            is_earlier: false,
        }
    }
}

/// A submission on its way into the database.
pub(super) struct NewSubmission<'a> {
    pub account: i64,
    /// Its key.
    pub problem: &'a str,
    pub sent: Millis,
    pub file_name: &'a str,
    pub language: &'a str,
    pub source: &'a [u8],
    pub key: Option<&'a str>,
    pub is_upsolved: bool,
}

impl NewSubmission<'_> {
    /// The one that she has already sent with this key.
    pub fn repeats(&self, db: &Connection) -> rusqlite::Result<Option<i64>> {
        let same = "SELECT id FROM submissions WHERE account = ? AND key = ?";
        first(db, same, params![self.account, self.key], |row| row.get(0))
    }

    /// Her first one with the very same program, unless cairn failed to judge that.
    pub fn twin(&self, db: &Connection) -> rusqlite::Result<Option<i64>> {
        let same = "SELECT s.id FROM submissions s JOIN sources ON sources.submission = s.id
            LEFT JOIN results r ON r.submission = s.id
            WHERE s.account = ? AND s.problem = ? AND s.language = ? AND s.file_name = ? AND bytes = ?
            AND r.verdict IS NOT 'JE' ORDER BY s.id";
        let values = params![
            self.account,
            self.problem,
            self.language,
            self.file_name,
            self.source
        ];
        first(db, same, values, |row| row.get(0))
    }

    pub fn insert(&self, db: &Connection) -> rusqlite::Result<i64> {
        db.execute(
            "INSERT INTO submissions (account, problem, sent, file_name, language, key, is_upsolved)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                self.account,
                self.problem,
                self.sent,
                self.file_name,
                self.language,
                self.key,
                self.is_upsolved
            ],
        )?;
        let id = db.last_insert_rowid();
        db.execute(
            "INSERT INTO sources VALUES (?, ?)",
            params![id, self.source],
        )?;
        Ok(id)
    }
}

impl Contest {
    /// Returns once the submission is on disk.
    pub fn submit(&self, account: &Account, upload: Upload) -> OrRefusal<Receipt> {
        // Read before any wait for the tests or the disk, which must not make anyone late.
        let state = self.state()?;
        let position = self.find_problem(account, upload.problem)?;
        let problem = self.problem(position)?;
        let (file_name, language) = self.examine(upload, &problem.suite)?;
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
        // A browser sends the lines of a text area with CRLF, whatever was typed.
        let source = match (upload.file_name, str::from_utf8(upload.source)) {
            (None, Ok(typed)) => typed.replace("\r\n", "\n").into_bytes(),
            _ => upload.source.to_vec(),
        };
        let sending = self.access_at(account, &state).sending;
        let new = NewSubmission {
            account: account.id,
            problem: &problem.key,
            sent: state.now,
            file_name: &file_name,
            language,
            source: &source,
            key: upload.key,
            is_upsolved: sending == Sending::Upsolving,
        };
        if let Some(term) = &self.term {
            return self.hand_in(term, position, &new);
        }
        let id = self.store.write(|db| {
            if let Some(id) = new.repeats(db)? {
                return Ok(id);
            } else if sending == Sending::Refused {
                return Err(Refusal::Over);
            }
            check_pace(db, account.id, state.now)?;
            Ok(new.insert(db)?)
        })?;
        self.queue.wake();
        Ok(Receipt::new(id))
    }

    /// Another student's submission is refused just like one that does not exist.
    pub fn submission(&self, viewer: &Account, id: i64) -> OrRefusal<SubmissionInfo> {
        let viewpoint = self.viewpoint(viewer)?;
        let is_hers = |sent: &SubmissionInfo| {
            sent.account == viewer.id
                && (!self.is_term() || viewpoint.to(sent.problem).sees_problems)
        };
        let sent = self.seen(id, &viewpoint)?;
        (sent.filter(|sent| viewer.is_teacher || is_hers(sent))).ok_or(Refusal::NotFound)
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
        let viewpoint = self.viewpoint(viewer)?;
        let sees_verdicts = self.access(viewer)?.sees_scores;
        let only = viewpoint
            .only_problems()
            .map(|it| serde_json::json!(it).to_string());
        // Two queries, so that the usual one can use the index.
        let whose = account.map_or(":account IS NULL", |_| "s.account = :account");
        let query = format!(
            "SELECT {COLUMNS} {CURRENT} AND {whose} AND s.id < :before
             AND (:problem IS NULL OR p.position = :problem)
             AND (:only IS NULL OR p.position IN (SELECT value FROM json_each(:only)))
             AND (:verdict IS NULL OR r.verdict = :verdict AND s.waiting ISNULL)
             ORDER BY s.id DESC LIMIT :most"
        );
        let values = named_params! {
            ":account": account,
            ":before": filter.before.unwrap_or(i64::MAX),
            ":problem": filter.problem.map(|position| position as i64),
            ":only": only,
            ":verdict": filter.verdict.filter(|_| sees_verdicts).map(Verdict::code),
            ":most": most,
        };
        let running = self.queue.running();
        Ok((self.store)
            .read(|db| all(db, &query, values, |row| read(row, &running, &viewpoint)))?)
    }

    pub fn source(&self, sent: &SubmissionInfo) -> rusqlite::Result<Vec<u8>> {
        let query = "SELECT bytes FROM sources WHERE submission = ?";
        (self.store).read(|db| db.query_row(query, [sent.id], |row| row.get(0)))
    }

    pub(super) fn by_id(&self, id: i64) -> rusqlite::Result<Option<SubmissionInfo>> {
        self.seen(id, &Viewpoint::Contest(Access::TEACHERS))
    }

    fn seen(&self, id: i64, viewpoint: &Viewpoint) -> rusqlite::Result<Option<SubmissionInfo>> {
        let query = format!("SELECT {COLUMNS} {CURRENT} AND s.id = ?");
        let running = self.queue.running();
        (self.store).read(|db| first(db, &query, [id], |row| read(row, &running, viewpoint)))
    }
}

/// For one who sees no scores, it is done once its examples are.
fn read(row: &Row, running: &[i64], viewpoint: &Viewpoint) -> rusqlite::Result<SubmissionInfo> {
    let problem = row.get::<_, u32>("position")? as usize;
    let is_sealed = !viewpoint.to(problem).sees_scores;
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
        problem,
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
pub(super) fn check_pace(db: &Connection, account: i64, now: Millis) -> OrRefusal<()> {
    let query = format!(
        "SELECT count(*), count(*) FILTER (WHERE s.waiting = 'first' AND s.rejudges = 0),
                count(*) FILTER (WHERE s.sent > ?2), min(s.sent) FILTER (WHERE s.sent > ?2)
         {CURRENT} AND s.account = ?1"
    );
    let counts: (u32, u32, u32, Option<Millis>) =
        db.query_row(&query, [account, now - MINUTE], |row| row.try_into())?;
    match counts {
        (MAX_SUBMISSIONS.., ..) => Err(Refusal::QuotaUsed),
        (_, MAX_WAITING.., ..) => Err(Refusal::TooManyWaiting),
        (.., MAX_PER_MINUTE.., Some(oldest)) => Err(Refusal::TooFast {
            seconds: (oldest + MINUTE - now).unsigned_abs().div_ceil(1000),
        }),
        _ => Ok(()),
    }
}
