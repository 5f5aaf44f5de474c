//! The teacher's last word on a student's points, as `cairn grade` has it in its adjustments.
//!
//! An appeal knows when it was decided, and what the judge had given then. One that is replaced is
//! kept: the teacher can read it, and a frozen scoreboard may still need it.

use std::collections::HashMap;

use rusqlite::{Connection, Row, params};

use super::store::{all, first};
use super::{Account, Contest, Millis, OrRefusal, Refusal, clock};
use crate::base::cache::Key;
use crate::grading::adjustments::{Adjustment, Column, Worth};
use crate::grading::shown;
use crate::model::{ProblemSummary, Text, text};

/// By account and problem.
pub type Appeals<T = Appeal> = HashMap<(i64, usize), T>;

#[derive(Clone, Debug)]
pub struct Appeal {
    pub adjustment: Adjustment,
    /// When it got its points and its penalty.
    pub decided: Millis,
    /// The judge's points, as the teacher last saw them. Earlier releases did not note them.
    pub judged: Option<f64>,
}

/// An appeal that no longer applies.
pub struct Replaced {
    pub appeal: Appeal,
    pub at: Millis,
}

/// What the teacher had before her when she decided, as far as her request says.
#[derive(Clone, Copy, Default)]
pub struct Seen<'a> {
    /// The judge's points.
    pub judged: Option<f64>,
    /// The [`version`] of the appeal that she replaces.
    pub version: Option<&'a str>,
}

/// Points that the teacher set, for work that the judge has since marked otherwise. Hers still count.
pub struct Outdated {
    pub student: Account,
    pub problem: usize,
    pub set: f64,
    /// What the judge gives now.
    pub judged: f64,
}

impl Outdated {
    pub fn fact(&self) -> Text {
        let (set, judged) = (shown(self.set), shown(self.judged));
        text!(
            "You set {set} points, and the judge's result has changed since: it now gives {judged}. Your points still count.",
            "Ați stabilit {set:#} p, iar rezultatul evaluării s-a schimbat între timp: acum este {judged:#} p. Contează în continuare punctajul dumneavoastră."
        )
    }
}

impl Appeal {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let penalty: Option<String> = row.get("penalty")?;
        let comment: String = row.get("comment")?;
        Ok(Self {
            adjustment: Adjustment {
                problem: Some(row.get::<_, u32>("position")? as usize),
                points: row.get("points")?,
                penalty: penalty.and_then(|it| it.parse().ok()),
                comment: Some(comment).filter(|it| !it.is_empty()),
                ..Adjustment::default()
            },
            decided: row.get("decided")?,
            judged: row.get("judged")?,
        })
    }

    fn is_outdated_by(&self, judged: f64) -> bool {
        match (self.adjustment.points, self.judged) {
            (None, _) => false,
            (Some(set), Some(then)) => judged != then && judged != set,
            (Some(set), None) => judged > set,
        }
    }
}

/// Such as `80 p · −10% · The test was wrong`.
pub fn summary(adjustment: &Adjustment) -> Text {
    let parts = [
        adjustment
            .points
            .map(shown)
            .map(|it| text!("{it} p", "{it:#} p")),
        adjustment.penalty.map(|it| text!("−{it}", "−{it:#}")),
        adjustment.comment.as_deref().map(Text::verbatim),
    ];
    Text::join(parts.into_iter().flatten(), " · ").unwrap_or_default()
}

/// Tells one wording of an appeal from any other.
pub fn version(adjustment: &Adjustment) -> String {
    let penalty = adjustment.penalty.map(|it| it.to_string());
    Key::of(&(adjustment.points, penalty, &adjustment.comment)).to_string()
}

/// Reads what was typed for the points or for the penalty, as a table of adjustments would.
pub fn read_field(
    column: Column,
    typed: &str,
    problem: &ProblemSummary,
) -> Result<Adjustment, Text> {
    let cell = |asked| match asked {
        Column::Student => "anyone",
        _ if asked == column => typed.trim(),
        _ => "",
    };
    let worth = Worth {
        problem: problem.name.clone(),
        points: problem.judged_max_score(),
        ..Worth::default()
    };
    Adjustment::read(0, cell, &[worth])
}

impl Contest {
    /// Only its points, penalty and comment count. With none of them, the judge's points count again.
    pub fn adjust(
        &self,
        student: &Account,
        problem: usize,
        new: &Adjustment,
        seen: Seen,
    ) -> OrRefusal<()> {
        let name = &self.problems()[problem].summary.name;
        let judged = match seen.judged {
            Some(judged) => judged,
            None => self.judged_points(student.id)?[problem],
        };
        self.store.write(|db| {
            let old = current(db, student.id, name)?;
            let none = Adjustment::default();
            let old_version = version(old.as_ref().map_or(&none, |it| &it.adjustment));
            let now = clock::now();
            if old_version != version(new) {
                if seen.version.is_some_and(|it| it != old_version) {
                    return Err(Refusal::Malformed(text!(
                        "This appeal was changed on another page, so yours was not saved. Look at what counts now, and save again to replace it.",
                        "Contestația a fost modificată din altă pagină, așa că a dumneavoastră nu s-a salvat. Vedeți ce contează acum și salvați din nou ca să o înlocuiți."
                    )));
                }
                retire(db, student.id, name, now)?;
            }
            let has_same_mark = |old: &Appeal| {
                (old.adjustment.points, old.adjustment.penalty) == (new.points, new.penalty)
            };
            let decided = old.filter(has_same_mark).map_or(now, |it| it.decided);
            if new.changes_a_mark() || new.comment.is_some() {
                let penalty = new.penalty.map(|it| it.to_string());
                let comment = new.comment.as_deref().unwrap_or_default();
                db.execute(
                    "INSERT OR REPLACE INTO adjustments VALUES (?, ?, ?, ?, ?, ?, ?)",
                    params![student.id, name, new.points, penalty, comment, decided, judged],
                )?;
            }
            Ok(())
        })
    }

    pub fn appeals(&self) -> rusqlite::Result<Appeals> {
        let query =
            "SELECT * FROM adjustments JOIN problems ON name = problem WHERE position NOTNULL";
        let read = |row: &Row| Ok((whose(row)?, Appeal::read(row)?));
        let appeals = self.store.read(|db| all(db, query, [], read))?;
        Ok(appeals.into_iter().collect())
    }

    /// Those of this sitting, the latest first.
    pub fn replaced_appeals(&self) -> rusqlite::Result<Appeals<Vec<Replaced>>> {
        let query = "SELECT * FROM replaced_adjustments JOIN problems ON name = problem
                     WHERE position NOTNULL AND sitting = (SELECT sitting FROM contest)
                     ORDER BY replaced DESC";
        let read = |row: &Row| {
            let (appeal, at) = (Appeal::read(row)?, row.get("replaced")?);
            Ok((whose(row)?, Replaced { appeal, at }))
        };
        let mut replaced = Appeals::<Vec<Replaced>>::new();
        for (whose, one) in self.store.read(|db| all(db, query, [], read))? {
            replaced.entry(whose).or_default().push(one);
        }
        Ok(replaced)
    }

    /// What the teacher is asked about, student by student.
    pub fn outdated_appeals(&self) -> OrRefusal<Vec<Outdated>> {
        let (appeals, mut outdated) = (self.appeals()?, Vec::new());
        if appeals.is_empty() {
            return Ok(outdated);
        }
        let tries = self.tries(None)?;
        for student in self.competitors()? {
            for (problem, cell) in self.cells(&tries, student.id).iter().enumerate() {
                let judged = cell.points.unwrap_or(0.0);
                if let Some(appeal) = appeals.get(&(student.id, problem))
                    && let Some(set) = appeal.adjustment.points
                    && appeal.is_outdated_by(judged)
                {
                    outdated.push(Outdated {
                        student: student.clone(),
                        problem,
                        set,
                        judged,
                    });
                }
            }
        }
        Ok(outdated)
    }

    /// Her points on each problem before any appeal, and 0 where she has none.
    pub fn judged_points(&self, student: i64) -> OrRefusal<Vec<f64>> {
        let cells = self.cells(&self.tries(None)?, student);
        Ok(cells.iter().map(|it| it.points.unwrap_or(0.0)).collect())
    }
}

fn whose(row: &Row) -> rusqlite::Result<(i64, usize)> {
    Ok((row.get("account")?, row.get::<_, u32>("position")? as usize))
}

fn current(db: &Connection, account: i64, problem: &str) -> rusqlite::Result<Option<Appeal>> {
    let query = "SELECT * FROM adjustments JOIN problems ON name = problem
                 WHERE account = ? AND problem = ?";
    first(db, query, params![account, problem], Appeal::read)
}

fn retire(db: &Connection, account: i64, problem: &str, now: Millis) -> rusqlite::Result<()> {
    db.execute(
        "INSERT INTO replaced_adjustments SELECT sitting, adjustments.*, ? FROM contest, adjustments
         WHERE account = ? AND problem = ?",
        params![now, account, problem],
    )?;
    let remove = "DELETE FROM adjustments WHERE account = ? AND problem = ?";
    db.execute(remove, params![account, problem]).map(drop)
}
