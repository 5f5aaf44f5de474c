//! The teacher's last word on a student's points, as `cairn grade` has it in its adjustments.

use std::collections::HashMap;

use rusqlite::{Row, params};

use super::store::all;
use super::{Contest, OrRefusal, Refusal};
use crate::grading::adjustments::{Adjustment, Column, Worth};

/// By account and problem.
pub type Appeals = HashMap<(i64, usize), Adjustment>;

impl Contest {
    /// From the fields of a form. With all three empty, the judge's points count again.
    pub fn adjust(
        &self,
        account: i64,
        problem: usize,
        [points, penalty, comment]: [&str; 3],
    ) -> OrRefusal<()> {
        let problem = &self
            .problems()
            .get(problem)
            .ok_or(Refusal::NotFound)?
            .summary;
        let name = self.student(account)?.name;
        let cell = |column| match column {
            Column::Student => &name,
            Column::Points => points.trim(),
            Column::Penalty => penalty.trim(),
            _ => "",
        };
        let worth = Worth {
            problem: problem.name.clone(),
            points: problem.max_score,
        };
        let row = Adjustment::read(0, cell, &[worth]).map_err(Refusal::Malformed)?;
        let values = params![
            account,
            problem.name,
            row.points,
            row.penalty.map(|it| it.to_string()),
            comment.trim()
        ];
        self.store.write(|db| {
            db.execute(
                "INSERT OR REPLACE INTO adjustments VALUES (?, ?, ?, ?, ?)",
                values,
            )?;
            db.execute(
                "DELETE FROM adjustments WHERE points ISNULL AND penalty ISNULL AND comment = ''",
                [],
            )
        })?;
        Ok(())
    }

    pub fn appeals(&self) -> rusqlite::Result<Appeals> {
        let query = "SELECT account, position, points, penalty, comment
                     FROM adjustments JOIN problems ON name = problem WHERE position NOTNULL";
        let read = |row: &Row| {
            let (account, position, points, penalty, comment): (_, u32, _, Option<String>, String) =
                row.try_into()?;
            let adjustment = Adjustment {
                problem: Some(position as usize),
                points,
                penalty: penalty.and_then(|it| it.parse().ok()),
                comment: Some(comment).filter(|it| !it.is_empty()),
                ..Adjustment::default()
            };
            Ok(((account, position as usize), adjustment))
        };
        Ok(self
            .store
            .read(|db| all(db, query, [], read))?
            .into_iter()
            .collect())
    }
}
