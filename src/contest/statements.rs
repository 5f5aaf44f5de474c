//! A file such as `suma.pdf` may be the statement or the solution, and only its name speaks for it.
//! In a contest, students get it once the teacher has looked at it and said so.

use std::collections::HashMap;

use rusqlite::params;

use super::store::{Store, all};
use super::{Contest, ContestProblem, OrRefusal, Refusal, Rules};
use crate::model::{Text, text};
use crate::problem::Problem;

/// Such a file, and the teacher's word on it.
#[derive(Clone)]
pub struct GuessedFile {
    /// From the problem's folder.
    pub path: String,
    /// `None` until she has said.
    pub is_statement: Option<bool>,
}

pub fn guessed_files(
    problem: &Problem,
    rules: &Rules,
    store: &Store,
) -> rusqlite::Result<Vec<GuessedFile>> {
    if rules.practice {
        return Ok(Vec::new());
    }
    let query = "SELECT path, is_statement FROM statement_files WHERE problem = ?";
    let said = store.read(|db| all(db, query, [&problem.name], |row| row.try_into()))?;
    let said: HashMap<String, bool> = said.into_iter().collect();
    let file = |path: &String| GuessedFile {
        path: path.clone(),
        is_statement: said.get(path).copied(),
    };
    Ok(problem.guessed_statements.iter().map(file).collect())
}

/// For the teacher, at the start.
pub fn warnings(problems: &[ContestProblem]) -> Vec<Text> {
    let mut warnings = Vec::new();
    for problem in problems {
        for file in problem
            .guessed_files
            .iter()
            .filter(|it| it.is_statement.is_none())
        {
            warnings.push(text!(
                "{name}: {path} may be the statement or a solution, so students do not get it yet. Look at it and answer at the teacher's desk",
                "{name}: {path} poate fi enunțul sau o soluție, așa că elevii nu îl primesc încă. Deschideți-l și răspundeți la catedră",
                name = problem.summary.name,
                path = file.path
            ));
        }
    }
    warnings
}

impl Contest {
    /// It holds for the file of that name, so a correction during the contest hides nothing.
    pub fn confirm_statement(
        &self,
        problem: usize,
        path: &str,
        is_statement: bool,
    ) -> OrRefusal<()> {
        let problem = &self.problems()[problem];
        if !problem.guessed_files.iter().any(|it| it.path == path) {
            return Err(Refusal::NotFound);
        }
        let values = params![problem.summary.name, path, is_statement];
        let keep = "INSERT OR REPLACE INTO statement_files VALUES (?, ?, ?)";
        self.store.write(|db| db.execute(keep, values))?;
        Ok(self.show_statements_again()?)
    }
}
