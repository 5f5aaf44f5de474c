//! What the teacher does while the contest runs. The caller makes sure that it is the teacher.

use rusqlite::params;

use super::clock::{self};
use super::store::all;
use super::submissions::CURRENT;
use super::{Contest, Millis, OrRefusal, Refusal};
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
    /// Those that have no result at all yet.
    pub new: u32,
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

    pub fn set(&self, switch: Switch, is_on: bool) -> OrRefusal<()> {
        let change = match switch {
            Switch::FreezeLifted => "UPDATE contest SET freeze_lifted = ?",
            Switch::Released => "UPDATE contest SET is_released = ?",
            Switch::Upsolving if is_on && !self.state()?.is_over_for_all => {
                return Err(Refusal::Malformed(text!(
                    "End the contest first.",
                    "Încheiați întâi concursul."
                )));
            }
            Switch::Upsolving => {
                "UPDATE contest SET is_upsolving = ?1, tests_shown = max(tests_shown, ?1), is_released = max(is_released, ?1)"
            }
            Switch::TestsShown => "UPDATE contest SET tests_shown = ?",
            Switch::JoiningClosed => "UPDATE contest SET joining_closed = ?",
        };
        self.store.write(|db| db.execute(change, [is_on]))?;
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

    pub fn tally(&self) -> OrRefusal<Tally> {
        let query = format!(
            "SELECT count(*), count(waiting),
                    count(*) FILTER (WHERE waiting ISNULL AND verdict = 'JE' AND NOT is_ignored),
             count(*) FILTER (WHERE waiting = 'first'), (SELECT count(*) FROM held)
             {CURRENT}"
        );
        let read = |row: &rusqlite::Row| {
            Ok(Tally {
                sent: row.get(0)?,
                waiting: row.get(1)?,
                not_judged: row.get(2)?,
                new: row.get(3)?,
                held: row.get(4)?,
            })
        };
        Ok((self.store).read(|db| db.prepare_cached(&query)?.query_row([], read))?)
    }
}
