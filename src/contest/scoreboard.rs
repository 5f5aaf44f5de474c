//! The standings as the public and the teacher see them, worked out once for each change.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::appeals::Appeals;
use super::clock::MINUTE;
use super::standings::{self, Decision, Mark, Standing, Try};
use super::store::{Json, all};
use super::submissions::CURRENT;
use super::{Access, Account, Cell, Contest, Filter, Millis, OrRefusal, State};
use crate::base::locks::lock;

pub struct Board {
    /// That of the database when the board was made.
    revision: i64,
    pub frozen_since: Option<Millis>,
    pub rows: Vec<Standing>,
}

/// The latest board for each moment from which submissions are hidden, with any scores or with none.
#[derive(Default)]
pub struct Boards(Mutex<HashMap<View, Arc<Board>>>);

type View = (Option<Millis>, bool);

/// By account and problem.
pub type Tries = HashMap<(i64, usize), Vec<Try>>;

impl Contest {
    pub fn board(&self, access: Access) -> OrRefusal<Arc<Board>> {
        let revision = self.store.revision()?;
        let view = (access.board_hidden_from, access.sees_scores);
        let mut kept = lock(&self.boards.0);
        kept.retain(|_, board| board.revision >= revision);
        if let Some(board) = kept.get(&view) {
            return Ok(board.clone());
        }
        let board = Arc::new(Board {
            revision,
            frozen_since: access.board_hidden_from,
            rows: self.standings(access)?,
        });
        kept.insert(view, board.clone());
        Ok(board)
    }

    fn standings(&self, access: Access) -> OrRefusal<Vec<Standing>> {
        let (state, tries) = (self.state()?, self.tries(access.board_hidden_from)?);
        let appeals = self.appeals_on_board(access, &tries)?;
        let cell = |student: &Account, position: usize, max_score: f64| {
            let whose = (student.id, position);
            let tries = tries.get(&whose).map_or(&[][..], Vec::as_slice);
            let Some(appeal) = appeals.get(&whose) else {
                return standings::cell(self.rules.scoring, max_score, tries);
            };
            let her_end = state.with_extra(student.extra).end.unwrap_or(Millis::MAX);
            let decision = Decision {
                adjustment: &appeal.adjustment,
                at: appeal.decided,
                minute: (appeal.decided.min(her_end) - state.start).max(0) / MINUTE,
            };
            standings::decided_cell(self.rules.scoring, max_score, tries, &decision)
        };
        let students = self.competitors()?.map(|student| {
            let problems = self.problems().iter().enumerate();
            let cells = problems
                .map(|(at, it)| cell(&student, at, it.summary.judged_max_score()))
                .collect();
            (student.id, student.name, cells)
        });
        Ok(standings::rank(self.rules.scoring, students))
    }

    /// An appeal may speak of a submission that the freeze hides. Where there is one, the board keeps
    /// the appeal as it stood when that was sent.
    fn appeals_on_board(&self, access: Access, tries: &Tries) -> OrRefusal<Appeals> {
        if !access.sees_scores {
            return Ok(Appeals::new());
        }
        let mut appeals = self.appeals()?;
        let Some(freeze) = access.board_hidden_from else {
            return Ok(appeals);
        };
        let mut replaced = self.replaced_appeals()?;
        for (whose, own) in tries {
            let Some(hidden) = own.iter().find(|it| it.sent >= freeze) else {
                continue;
            };
            let earlier = replaced.remove(whose).into_iter().flatten();
            let earlier = earlier.filter(|it| it.at > hidden.sent).map(|it| it.appeal);
            let mut versions = appeals.remove(whose).into_iter().chain(earlier);
            if let Some(appeal) = versions.find(|it| it.decided < hidden.sent) {
                appeals.insert(*whose, appeal);
            }
        }
        Ok(appeals)
    }

    /// A student's own results, which no freeze hides from them. Empty for the teacher.
    pub fn own_cells(&self, account: &Account) -> OrRefusal<Vec<Cell>> {
        let access = self.access(account)?;
        match access.sees_scores {
            true => self.true_cells(account.id),
            false => self.cells_on(access, account.id),
        }
    }

    /// As far as she may know. What she sent after the end counts here too.
    pub fn has_solved(&self, account: &Account, problem: usize) -> OrRefusal<bool> {
        let is_solved =
            |cells: Vec<Cell>| cells.get(problem).is_some_and(|it| it.solved_at.is_some());
        if !self.is_term() && is_solved(self.own_cells(account)?) {
            return Ok(true);
        }
        let own = Filter {
            account: Some(account.id),
            problem: Some(problem),
            ..Filter::default()
        };
        let full = Some(self.problem(problem)?.summary.judged_max_score());
        let tries = self.submissions(account, own, u32::MAX)?;
        let mut off_board = tries.iter().filter(|it| it.is_upsolved || self.is_term());
        Ok(off_board.any(|it| it.score >= full))
    }

    /// For the teacher.
    pub fn true_cells(&self, account: i64) -> OrRefusal<Vec<Cell>> {
        self.cells_on(Access::TEACHERS, account)
    }

    fn cells_on(&self, access: Access, account: i64) -> OrRefusal<Vec<Cell>> {
        let board = self.board(access)?;
        let own = board.rows.iter().find(|row| row.account == account);
        Ok(own.map(|row| row.cells.clone()).unwrap_or_default())
    }

    pub(super) fn cells(&self, tries: &Tries, account: i64) -> Vec<Cell> {
        let cell = |(position, problem): (usize, &super::ContestProblem)| {
            let tries = tries.get(&(account, position));
            let tries = tries.map(Vec::as_slice).unwrap_or_default();
            standings::cell(
                self.rules.scoring,
                problem.summary.judged_max_score(),
                tries,
            )
        };
        self.problems().iter().enumerate().map(cell).collect()
    }

    pub(super) fn tries(&self, frozen_since: Option<Millis>) -> OrRefusal<Tries> {
        let query = format!(
            "SELECT s.id, s.account, p.position, s.sent, coalesce(h.score, r.score), coalesce(h.verdict, r.verdict), coalesce(h.parts, r.parts)
             {} AND NOT s.is_ignored AND NOT s.is_upsolved AND s.sent - a.extra < ? ORDER BY s.id",
             CURRENT.replace("WHERE", "LEFT JOIN held h ON h.submission = s.id WHERE")
        );
        let State { start, end, .. } = self.state()?;
        let end = end.unwrap_or(Millis::MAX);
        let read = |row: &rusqlite::Row| {
            let sent: Millis = row.get(3)?;
            let is_hidden = frozen_since.is_some_and(|freeze| sent >= freeze);
            let mark = match row.get(4)? {
                Some(score) if !is_hidden => Some(Mark {
                    score,
                    verdict: row.get(5)?,
                    parts: row.get::<_, Json<_>>(6)?.0,
                }),
                _ => None,
            };
            let one = Try {
                id: row.get(0)?,
                sent,
                minute: (sent - start) / MINUTE,
                mark,
            };
            Ok(((row.get(1)?, row.get::<_, u32>(2)? as usize), one))
        };
        let mut tries = Tries::new();
        for (whose, one) in self.store.read(|db| all(db, &query, [end], read))? {
            tries.entry(whose).or_default().push(one);
        }
        Ok(tries)
    }
}
