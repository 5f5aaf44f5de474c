//! What the teacher does while the contest runs. The caller makes sure that it is the teacher.

use rusqlite::{Connection, params};

use super::clock;
use super::store::all;
use super::submissions::CURRENT;
use super::{Contest, Millis, Opening, OrRefusal, Phase, Refusal, State};
use crate::model::text;

pub struct Announcement {
    pub id: i64,
    pub sent: Millis,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Switch {
    FreezeLifted,
    TestsShown,
    JoiningClosed,
    Released,
    Upsolving,
}

impl Switch {
    fn column(self) -> &'static str {
        match self {
            Self::FreezeLifted => "freeze_lifted",
            Self::TestsShown => "tests_shown",
            Self::JoiningClosed => "joining_closed",
            Self::Released => "is_released",
            Self::Upsolving => "is_upsolving",
        }
    }
}

/// For whom the teacher means to open a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    /// Those whose time is over, even if the clock has been put back since she looked at it.
    Finished,
}

#[derive(Clone, Copy)]
pub enum Rejudge {
    Submission(i64),
    /// A position in [`Contest::problems`].
    Problem(usize),
    NotJudged,
    All,
}

/// Counts of submissions.
pub struct Tally {
    pub sent: u32,
    pub waiting: u32,
    pub not_judged: u32,
    /// Those whose old marks stand until a rejudge is done.
    pub held: u32,
}

impl Contest {
    pub fn announce(&self, text: &str) -> OrRefusal<()> {
        let text = super::questions::checked_text(text)?;
        let add = "INSERT INTO announcements (sent, text) VALUES (?, ?)";
        (self.store).write(|db| db.execute(add, params![clock::now(), text]))?;
        Ok(())
    }

    pub fn withdraw(&self, announcement: i64) -> OrRefusal<()> {
        let remove =
            "UPDATE announcements SET is_withdrawn = 1 WHERE id = ? AND set_aside_with ISNULL";
        self.store.write(|db| db.execute(remove, [announcement]))?;
        Ok(())
    }

    /// The newest first.
    pub fn announcements(&self) -> OrRefusal<Vec<Announcement>> {
        let query = "SELECT id, sent, text FROM announcements
                     WHERE NOT is_withdrawn AND set_aside_with ISNULL ORDER BY id DESC";
        let read = |row: &rusqlite::Row| {
            Ok(Announcement {
                id: row.get(0)?,
                sent: row.get(1)?,
                text: row.get(2)?,
            })
        };
        Ok(self.store.read(|db| all(db, query, [], read))?)
    }

    pub fn turn_on(&self, switch: Switch, audience: Audience) -> OrRefusal<()> {
        self.store.write(|db| {
            let state = State::read(db)?;
            let is_over = state.phase() == Phase::Over;
            // After the common end, nothing is opened to the few who are still working.
            let opening = match is_over || audience == Audience::Finished {
                true => Opening::AtOwnEnd,
                false => Opening::ToAll,
            };
            match switch {
                Switch::JoiningClosed => db.execute("UPDATE contest SET joining_closed = 1", [])?,
                Switch::Upsolving => {
                    if !is_over || (audience == Audience::Everyone && !state.is_over_for_all()) {
                        return Err(Refusal::Malformed(text!(
                            "End the contest first.",
                            "Încheiați întâi concursul."
                        )));
                    }
                    open(db, Switch::TestsShown, opening)?;
                    open(db, Switch::Released, opening)?;
                    db.execute("UPDATE contest SET is_upsolving = 1", [])?
                }
                secret => open(db, secret, opening)?,
            };
            Ok(())
        })
    }

    pub fn turn_off(&self, switch: Switch) -> OrRefusal<()> {
        let change = format!("UPDATE contest SET {} = 0", switch.column());
        self.store.write(|db| db.execute(&change, []))?;
        Ok(())
    }

    /// As [`Self::rejudge`], once any corrected tests are taken up.
    pub fn correct_and_rejudge(&self, which: Rejudge) -> OrRefusal<()> {
        self.read_problems_again(true)
            .map_err(|error| Refusal::Malformed(crate::base::describe_fact(&error)))?;
        Ok(self.rejudge(which)?)
    }

    /// The old marks stay on the scoreboard until all the new ones are there.
    pub fn rejudge(&self, which: Rejudge) -> rusqlite::Result<()> {
        let (condition, value) = match which {
            Rejudge::Submission(id) => ("s.id = ?", id),
            Rejudge::Problem(position) => ("p.position = ?", position as i64),
            Rejudge::NotJudged => ("? AND r.verdict = 'JE'", 1),
            Rejudge::All => ("?", 1),
        };
        let change = format!(
            "UPDATE submissions SET waiting = coalesce(waiting, 'again'), rejudges = rejudges + 1
             WHERE id IN (SELECT s.id {CURRENT} AND {condition})"
        );
        let restart = format!(
            "UPDATE results SET is_partial = 0 WHERE submission IN (SELECT s.id {CURRENT} AND {condition})"
        );
        self.store.write(|db| {
            super::results::hold(db, condition, value)?;
            db.execute(&restart, [value])?;
            db.execute(&change, [value])
        })?;
        self.queue.wake();
        Ok(())
    }

    /// An ignored submission is kept and shown, and counts for nothing.
    pub fn ignore(&self, submission: i64, is_ignored: bool) -> OrRefusal<()> {
        let change = "UPDATE submissions SET is_ignored = ? WHERE id = ?";
        (self.store).write(|db| db.execute(change, params![is_ignored, submission]))?;
        Ok(())
    }

    /// The submissions that have no result at all yet.
    pub(super) fn count_new(&self) -> rusqlite::Result<u32> {
        let query =
            format!("SELECT count(*) {CURRENT} AND s.waiting NOTNULL AND s.waiting = 'first'");
        (self.store).read(|db| db.prepare_cached(&query)?.query_row([], |row| row.get(0)))
    }

    pub fn tally(&self) -> OrRefusal<Tally> {
        let query = format!(
            "SELECT count(*), count(waiting),
                    count(*) FILTER (WHERE waiting ISNULL AND verdict = 'JE' AND NOT is_ignored),
             (SELECT count(*) FROM held)
             {CURRENT}"
        );
        let read = |row: &rusqlite::Row| {
            Ok(Tally {
                sent: row.get(0)?,
                waiting: row.get(1)?,
                not_judged: row.get(2)?,
                held: row.get(3)?,
            })
        };
        Ok((self.store).read(|db| db.prepare_cached(&query)?.query_row([], read))?)
    }
}

/// One that is already open stays as it is.
fn open(db: &Connection, secret: Switch, opening: Opening) -> rusqlite::Result<usize> {
    let column = secret.column();
    let change = format!("UPDATE contest SET {column} = ? WHERE {column} = ?");
    db.execute(&change, [opening as i64, Opening::Closed as i64])
}
