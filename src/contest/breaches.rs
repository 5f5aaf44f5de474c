//! The breaches of a problem's rules that cost nothing by themselves, and so wait for the teacher.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Row;

use super::store::{Json, all};
use super::submissions::CURRENT;
use super::{Account, Contest, OrRefusal};
use crate::grading::stored::{StoredBreach, convert};
use crate::model::{Breach, Text};

pub struct OpenBreach {
    pub student: Account,
    pub problem: usize,
    pub submission: i64,
    pub fact: Text,
}

impl Contest {
    /// For each student and problem, that of the best submission which has one. Any appeal settles it.
    pub fn open_breaches(&self) -> OrRefusal<Vec<OpenBreach>> {
        if (self.problems().iter()).all(|it| it.suite.problem.rules.is_empty()) {
            return Ok(Vec::new());
        }
        let query = format!(
            "SELECT s.account, p.position, s.id, r.detail -> '$.breaches' AS breaches {CURRENT}
             AND r.score > 0 AND NOT s.is_ignored AND breaches NOTNULL ORDER BY r.score, s.id"
        );
        let read = |row: &Row| {
            let (account, problem, id, Json(stored)): (i64, u32, i64, Json<Vec<StoredBreach>>) =
                row.try_into()?;
            Ok(((account, problem as usize), id, convert(stored)))
        };
        let appeals = self.appeals()?;
        let students: HashMap<i64, Account> = self.competitors()?.map(|it| (it.id, it)).collect();
        let mut open = BTreeMap::new();
        for (whose, submission, breaches) in self.store.read(|db| all(db, &query, [], read))? {
            if let Some(student) = students.get(&whose.0)
                && let Some(breach) = Breach::unsettled(&breaches).first()
                && !appeals.contains_key(&whose)
            {
                let found = OpenBreach {
                    student: student.clone(),
                    problem: whose.1,
                    submission,
                    fact: breach.finding.with_line(false),
                };
                open.insert(whose, found);
            }
        }
        Ok(open.into_values().collect())
    }
}
