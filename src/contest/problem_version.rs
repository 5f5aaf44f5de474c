//! Tells whether a problem is still the one that its stored results were judged on.

use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, params};

use super::store::{Store, first};
use crate::base::cache::Key;
use crate::model::Io;
use crate::problem::{Suite, TimeRule, version};

pub struct ProblemVersion {
    pub problem: String,
    /// Of all that a result depends on.
    hash: String,
}

impl ProblemVersion {
    /// A time limit that was measured by `rule` goes back to its first value, or else a restart
    /// under another load could change the marks.
    pub fn settle(store: &Store, suite: &mut Suite, rule: Option<TimeRule>) -> Result<Self> {
        if let Some(rule) = rule {
            let (basis, problem) = (version::timing_basis(suite, rule), &mut suite.problem);
            let keep = "INSERT INTO timings VALUES (?, ?)
                        ON CONFLICT DO UPDATE SET micros = micros RETURNING micros";
            let values = params![basis, problem.limits.time.as_micros() as i64];
            let kept: i64 = store.write(|db| db.query_row(keep, values, |row| row.get(0)))?;
            problem.limits.time = Duration::from_micros(kept.unsigned_abs());
        }
        convert_from_version_1(store, suite)?;
        Ok(Self {
            problem: suite.problem.name.clone(),
            hash: version::with_rules(suite),
        })
    }

    /// In a term, results also depend on the assignment's starter files.
    pub fn in_term(key: &str, suite: &Suite, starter: Key) -> Self {
        Self {
            problem: key.into(),
            hash: format!("{} {starter}", version::with_rules(suite)),
        }
    }

    /// Whether the database knows the problem just as it is now.
    pub fn is_current(&self, db: &Connection) -> rusqlite::Result<bool> {
        let query = "SELECT edition FROM problems WHERE name = ?";
        let stored: Option<String> = first(db, query, [&self.problem], |row| row.get(0))?;
        Ok(stored.as_ref() == Some(&self.hash))
    }

    /// Gives the problem its place in the contest. Returns whether that put any result out of date.
    pub fn enter(&self, db: &Connection, position: u32) -> Result<bool> {
        let (name, is_current) = (&self.problem, self.is_current(db)?);
        db.execute(
            "INSERT INTO problems (name, position, edition) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET position = ?2, edition = ?3",
            params![name, position, self.hash],
        )?;
        if is_current {
            return Ok(false);
        }
        super::results::hold(db, "s.problem = ?", name)?;
        let stale =
            "UPDATE submissions SET waiting = coalesce(waiting, 'again'), rejudges = rejudges + 1
                     WHERE problem = ?";
        db.execute(stale, [name])?;
        let stale = "DELETE FROM results
                     WHERE submission IN (SELECT id FROM submissions WHERE problem = ?)";
        Ok(db.execute(stale, [name])? > 0)
    }
}

/// Where both ways of reading and writing now work, version 1 of the database guessed at one. Its
/// results stand. This needs the problem's files, so the migration leaves it for their first reading.
fn convert_from_version_1(store: &Store, suite: &Suite) -> rusqlite::Result<()> {
    let name = &suite.problem.name;
    let query = "SELECT edition FROM problems WHERE name = ? AND is_from_version_1";
    let Some(mut hash) =
        store.read(|db| first(db, query, [name], |row| row.get::<_, String>(0)))?
    else {
        return Ok(());
    };
    if let Io::Either { input, output } = suite.problem.io.clone() {
        for guess in [Io::Standard, Io::Files { input, output }] {
            let mut guessed = suite.clone();
            guessed.problem.io = guess;
            if version::of(&guessed) == hash {
                hash = version::of(suite);
            }
        }
    }
    let convert = "UPDATE problems SET edition = ?, is_from_version_1 = 0 WHERE name = ?";
    store.write(|db| db.execute(convert, [&hash, name]).map(drop))
}
