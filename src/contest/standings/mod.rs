//! The rules that turn submissions into scores and ranks. `docs/contests.md` states them.

use std::cmp::Reverse;

use crate::contest::Scoring;
use crate::grading::{self, adjustments::Adjustment};
use crate::model::{Group, GroupScore, Verdict};
use crate::problem::{Suite, score};

/// Minutes, for each rejection before a problem is solved.
const PENALTY: i64 = 20;
/// Scores closer than this differ only by rounding.
const TOLERANCE: f64 = 1e-4;

/// One submission. A student's tries at a problem are given in the order in which they were sent.
#[derive(Clone, Debug)]
pub struct Try {
    pub id: i64,
    /// Whole minutes since the start.
    pub minute: i64,
    /// `None` while it waits, if it could not be judged, and if the freeze hides it.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: f64,
    pub parts: Vec<f64>,
}

/// One student on one problem.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    /// Points. `None` until a submission has a mark.
    pub points: Option<f64>,
    /// The minute in which it was solved.
    pub solved_at: Option<i64>,
    /// Before it was solved. A compile error is no rejection.
    pub rejected: u32,
    /// Submissions without a mark, which could still change this cell.
    pub pending: u32,
}

impl Cell {
    /// Full points that the teacher grants solve the problem in `last_minute`, that of the last try.
    pub fn adjust(&mut self, adjustment: &Adjustment, max_score: f64, last_minute: i64) {
        let points = grading::decided_score(self.points, &[adjustment]);
        if adjustment.points.is_some() {
            self.pending = 0;
        }
        if points != self.points && (points >= Some(max_score)) != self.solved_at.is_some() {
            self.rejected = if self.solved_at.is_some() {
                self.rejected + 1
            } else {
                self.rejected.saturating_sub(1)
            };
            self.solved_at = self.solved_at.is_none().then_some(last_minute);
        }
        self.points = points;
    }

    /// What it adds to the row's score.
    pub fn score(&self, scoring: Scoring) -> Option<f64> {
        self.points.map(|points| match scoring {
            Scoring::Ioi => points,
            Scoring::Icpc => u8::from(self.solved_at.is_some()).into(),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Standing {
    /// Equal results share a rank.
    pub rank: usize,
    pub account: i64,
    pub name: String,
    /// Points under IOI rules, and problems solved under ICPC rules.
    pub score: f64,
    pub solved: usize,
    /// Minutes. Only ICPC rules rank by it.
    pub penalty: i64,
    pub cells: Vec<Cell>,
}

/// The best submission counts on each part of a problem. A part is a group, except that tests which
/// stand alone form part 0 together: otherwise programs that each print one likely answer could
/// collect them.
pub fn part_of_each_group(suite: &Suite) -> Vec<usize> {
    let groups = (1..).zip(score::leaves(&suite.problem.groups));
    let part = |(number, group): (usize, &Group)| match suite.tests.get(group.tests.clone()) {
        Some([only]) if only.name == group.name => 0,
        _ => number,
    };
    groups.map(part).collect()
}

/// The points that were earned on each part.
pub fn parts(suite: &Suite, scores: &[GroupScore]) -> Vec<f64> {
    let mut parts = vec![0.0; scores.len() + 1];
    for (part, group) in part_of_each_group(suite).into_iter().zip(scores) {
        parts[part] += group.score;
    }
    parts
}

pub fn cell(scoring: Scoring, max_score: f64, tries: &[Try]) -> Cell {
    let (mut cell, mut best) = (Cell::default(), Best::default());
    for one in tries {
        let is_open = cell.solved_at.is_none();
        let Some(mark) = &one.mark else {
            cell.pending += u32::from(is_open);
            continue;
        };
        best.add(mark);
        let (points, is_solved) = match scoring {
            Scoring::Icpc => (best.whole, mark.verdict == Verdict::Accepted),
            Scoring::Ioi => {
                let points = best.by_parts(max_score);
                (points, points >= max_score)
            }
        };
        cell.points = Some(points);
        if is_open && is_solved {
            cell.solved_at = Some(one.minute);
        } else if is_open && mark.verdict != Verdict::CompileError {
            cell.rejected += 1;
        }
    }
    if scoring == Scoring::Ioi && cell.solved_at.is_some() {
        cell.pending = 0;
    }
    cell
}

/// The best score so far, and the best on each part.
#[derive(Default)]
struct Best {
    whole: f64,
    parts: Vec<f64>,
}

impl Best {
    fn add(&mut self, mark: &Mark) {
        self.whole = self.whole.max(mark.score);
        (self.parts).resize(self.parts.len().max(mark.parts.len()), 0.0);
        for (most, part) in self.parts.iter_mut().zip(&mark.parts) {
            *most = most.max(*part);
        }
    }

    fn by_parts(&self, max_score: f64) -> f64 {
        match self.parts.iter().sum() {
            sum if sum < self.whole + TOLERANCE => self.whole,
            sum if sum > max_score - TOLERANCE => max_score,
            sum => score::round(sum),
        }
    }
}

/// Students who tie keep the order in which they are given.
pub fn rank(
    scoring: Scoring,
    students: impl Iterator<Item = (i64, String, Vec<Cell>)>,
) -> Vec<Standing> {
    let mut rows: Vec<Standing> = students.map(|student| row(scoring, student)).collect();
    let standing = |row: &Standing| {
        let last = row.cells.iter().filter_map(|cell| cell.solved_at).max();
        let time = (scoring == Scoring::Icpc).then_some((row.penalty, last));
        (Reverse((row.score / TOLERANCE).round() as i64), time)
    };
    rows.sort_by_cached_key(standing);
    let mut ahead = 0;
    for tied in rows.chunk_by_mut(|a, b| standing(a) == standing(b)) {
        tied.iter_mut().for_each(|row| row.rank = ahead + 1);
        ahead += tied.len();
    }
    rows
}

fn row(scoring: Scoring, (account, name, cells): (i64, String, Vec<Cell>)) -> Standing {
    let cost = |cell: &Cell| Some(cell.solved_at? + PENALTY * i64::from(cell.rejected));
    let solved = cells.iter().filter_map(cost).count();
    let scores = cells.iter().filter_map(|cell| cell.score(scoring));
    Standing {
        rank: 0,
        account,
        name,
        score: score::round(scores.fold(0.0, |sum, score| sum + score)),
        solved,
        penalty: cells.iter().filter_map(cost).sum(),
        cells,
    }
}

#[cfg(test)]
mod tests;
