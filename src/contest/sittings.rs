//! One data folder can hold the contest many times. Each time is a *sitting*, with its own clock,
//! switches, extra time, appeals, questions and announcements.
//!
//! The contest file's `start` says which one is current. The others are set aside whole, and
//! nothing is ever deleted.

use rusqlite::{Connection, Result, params};

use super::Millis;
use super::store::first;

/// The columns that `contest` and `sittings` share.
const CLOCK: &str = "sitting, start, duration, freeze, extension, fixed_end, frozen_since,
    freeze_lifted, tests_shown, joining_closed, is_released, is_upsolving";
const ADJUSTMENT: &str = "account, problem, points, penalty, comment, decided, judged";

pub type Sitting = i64;

/// A start that the contest file has had before.
pub struct EarlierStart {
    /// Before the planned moment, if the teacher started early.
    pub moment: Millis,
    pub sitting: Sitting,
}

pub fn current(db: &Connection) -> Result<Sitting> {
    db.query_row("SELECT sitting FROM contest", [], |row| row.get(0))
}

/// Whether any student has submitted in the current one, or been given a mark.
pub fn is_used(db: &Connection) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT 1 FROM adjustments) OR EXISTS (
                     SELECT 1 FROM submissions JOIN accounts ON account = accounts.id
                     WHERE NOT is_teacher AND sent >= (SELECT start FROM contest))";
    db.query_row(query, [], |row| row.get(0))
}

/// Notes that the current start, and what was sent since, are the current sitting's.
pub fn remember_start(db: &Connection) -> Result<()> {
    db.execute_batch(
        "INSERT OR REPLACE INTO starts SELECT plan, start, sitting FROM contest;
         UPDATE submissions SET sitting = (SELECT sitting FROM contest)
         WHERE sitting ISNULL AND sent >= (SELECT start FROM contest)",
    )
}

/// The one that was written as `plan`, or else began in the same second as `moment`.
pub fn earlier_start(db: &Connection, plan: &str, moment: Millis) -> Result<Option<EarlierStart>> {
    let query = "SELECT start, sitting FROM starts
                 WHERE plan = ?1 OR (?1 != '' AND start / 1000 = ?2 / 1000)
                 ORDER BY plan = ?1 DESC";
    first(db, query, params![plan, moment], |row| {
        Ok(EarlierStart {
            moment: row.get(0)?,
            sitting: row.get(1)?,
        })
    })
}

/// It is the current one again.
pub fn forget_start(db: &Connection, plan: &str) -> Result<()> {
    db.execute("DELETE FROM starts WHERE plan = ?", [plan])?;
    Ok(())
}

/// The sitting whose submissions would count between these moments. The current one goes first.
pub fn covered(db: &Connection, start: Millis, end: Millis) -> Result<Option<Sitting>> {
    let query = "SELECT sitting FROM submissions JOIN accounts ON account = accounts.id
                 WHERE NOT is_teacher AND NOT is_upsolved AND sitting NOTNULL
                 AND sent >= ? AND sent < ?
                 ORDER BY sitting = (SELECT sitting FROM contest) DESC, sent";
    first(db, query, [start, end], |row| row.get(0))
}

/// A new sitting takes the current one's place, with the same clock and nothing else.
pub fn set_aside(db: &Connection) -> Result<()> {
    remember_start(db)?;
    db.execute_batch(&format!(
        "INSERT INTO sittings ({CLOCK}) SELECT {CLOCK} FROM contest;
         INSERT INTO set_aside_adjustments SELECT sitting, adjustments.* FROM contest, adjustments;
         DELETE FROM adjustments;
         INSERT INTO set_aside_extra
         SELECT sitting, accounts.id, extra FROM contest, accounts WHERE extra > 0;
         UPDATE accounts SET extra = 0;
         UPDATE questions SET set_aside_with = (SELECT sitting FROM contest)
         WHERE set_aside_with ISNULL;
         UPDATE announcements SET set_aside_with = (SELECT sitting FROM contest)
         WHERE set_aside_with ISNULL;
         UPDATE contest SET sitting = (SELECT max(sitting) + 1 FROM sittings)"
    ))
}

/// In the place of the empty one that [`set_aside`] has left.
pub fn bring_back(db: &Connection, sitting: Sitting) -> Result<()> {
    let changes = [
        &format!("UPDATE contest SET ({CLOCK}) = (SELECT {CLOCK} FROM sittings WHERE sitting = ?)"),
        "DELETE FROM sittings WHERE sitting = ?",
        &format!(
            "INSERT INTO adjustments SELECT {ADJUSTMENT} FROM set_aside_adjustments
             WHERE sitting = ?"
        ),
        "DELETE FROM set_aside_adjustments WHERE sitting = ?",
        "UPDATE accounts SET extra = kept.extra FROM set_aside_extra kept
         WHERE kept.account = accounts.id AND kept.sitting = ?",
        "DELETE FROM set_aside_extra WHERE sitting = ?",
        "UPDATE questions SET set_aside_with = NULL WHERE set_aside_with = ?",
        "UPDATE announcements SET set_aside_with = NULL WHERE set_aside_with = ?",
    ];
    for change in changes {
        db.execute(change, [sitting])?;
    }
    Ok(())
}
