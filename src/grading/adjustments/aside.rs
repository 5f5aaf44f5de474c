//! Sets aside the decisions that once applied, and no longer do. They stay in the table, and count
//! again as soon as they fit. What never applied is left for [`Adjustments::resolve`] to refuse.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Adjustment, Adjustments, Cells, Column, Decision, Worth};
use crate::base::names::squashed;
use crate::class::matching::Directory;
use crate::model::{Student, Text, text};

const MOST_NAMED: usize = 10;

/// Why a decision does not count now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    NoStudent,
    Namesakes,
    NoProblem,
    /// Such as more points than the problem now has.
    Unfit,
    NoFile,
    /// A later one gives the same work other points, or another file.
    Overruled,
}

impl Lapse {
    /// A clause.
    pub fn text(self) -> Text {
        match self {
            Self::NoStudent => text!(
                "this student is not in the assignment now",
                "acest elev nu este acum la această temă"
            ),
            Self::Namesakes => text!(
                "several students have this name",
                "mai mulți elevi au acest nume"
            ),
            Self::NoProblem => text!(
                "its problem is not in the assignment now",
                "problema ei nu este acum în temă"
            ),
            Self::Unfit => text!(
                "it does not fit the problem as it is now",
                "nu se potrivește cu problema așa cum este acum"
            ),
            Self::NoFile => text!(
                "that file is gone, or is no program that cairn can grade",
                "acel fișier lipsește sau nu este un program pe care cairn îl poate evalua"
            ),
            Self::Overruled => text!(
                "a later decision counts in its place",
                "în locul ei contează o hotărâre mai nouă"
            ),
        }
    }
}

impl Adjustments {
    /// `None` if the decision counts.
    pub fn lapse(&self, decision: &Decision) -> Option<Lapse> {
        let of_row = self.set_aside.get(&decision.row)?;
        let found = of_row.iter().find(|(own, _)| own == decision);
        found.map(|(_, lapse)| *lapse)
    }

    /// From now on, what the table holds is set aside if it ceases to fit, and not refused.
    pub fn note_as_applied(&self) {
        // In a folder that cannot be written, the adjustments still apply.
        let _ = self
            .applied
            .clone()
            .add(self.decisions.iter().map(Decision::id));
    }

    /// Reads a row without those of its decisions that the problems no longer allow.
    pub(super) fn add_row(&mut self, mut cells: Cells, problems: &[Worth]) -> Result<(), Text> {
        let decisions = cells.decisions();
        self.decisions.extend(decisions.clone());
        if let Ok(row) = cells.read(problems) {
            self.rows.push(row);
            return Ok(());
        }
        let named = squashed(cells.get(Column::Problem));
        let has_problem = problems.iter().any(|it| squashed(&it.problem) == named)
            || (named.is_empty() && problems.len() == 1);
        let lapse = if has_problem {
            Lapse::Unfit
        } else {
            Lapse::NoProblem
        };
        for decision in decisions {
            if self.applied.has(&decision.id()) && decision.cells().read(problems).is_err() {
                cells.remove(&decision);
                self.put_aside(decision, lapse);
            }
        }
        if self.applied.is_empty() || !cells.decisions().is_empty() {
            self.rows.push(cells.read(problems)?);
        }
        Ok(())
    }

    pub(super) fn set_aside_strangers(&mut self, students: &Directory) {
        for row in std::mem::take(&mut self.rows) {
            let has_lapsed = !row.student.is_empty()
                && self.has_applied(&row)
                && students.find_typed(&row.student).is_err();
            if !has_lapsed {
                self.rows.push(row);
            } else if students.with_name(&row.student).len() > 1 {
                self.put_row_aside(&row, Lapse::Namesakes);
            } else {
                self.put_row_aside(&row, Lapse::NoStudent);
            }
        }
    }

    /// Two pieces of work may come to be one student's, each with its points or its file.
    pub(super) fn set_aside_overruled(&mut self, students: &Directory) {
        let mut latest: HashMap<_, Adjustment> = HashMap::new();
        for at in (0..self.rows.len()).rev() {
            let row = self.rows[at].clone();
            let group = row.group_points().map(|(group, _)| group);
            for (column, is_given) in [
                (Column::Points, row.points.is_some() || group.is_some()),
                (Column::File, row.file.is_some()),
            ] {
                if !is_given || !self.cell_has_applied(&row, column) {
                    continue;
                }
                let Ok(student) = students.find_typed(&row.student) else {
                    continue;
                };
                let key = (
                    student,
                    row.problem,
                    column,
                    group.filter(|_| column == Column::Points),
                );
                let later = latest.entry(key).or_insert_with(|| row.clone());
                if row.contradicts(later, column) {
                    self.put_cell_aside(at, column, Lapse::Overruled);
                }
            }
        }
    }

    /// Rows about the students of other classes play no part.
    pub fn keep_only(&mut self, kept: &HashSet<&Student>, everyone: &Directory) {
        for row in std::mem::take(&mut self.rows) {
            let found = everyone.find_typed(&row.student).ok();
            if found.is_none_or(|at| kept.contains(&everyone.people()[at].student)) {
                self.rows.push(row);
            } else if self.has_applied(&row) {
                self.put_row_aside(&row, Lapse::NoStudent);
            }
        }
    }

    /// Says whose decisions do not count.
    pub(super) fn note_on_set_aside(&self) -> Option<Text> {
        let all = Vec::from_iter(self.set_aside.values().flatten());
        let names = BTreeSet::from_iter(all.iter().map(|(decision, _)| &*decision.student));
        let mut names = Vec::from_iter(names.into_iter().filter(|it| !it.is_empty()));
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED);
            names.push("…");
        }
        let note = text!(
            "decisions that are set aside, since they do not apply now: {count}",
            "hotărâri puse deoparte, fiindcă nu se aplică acum: {count}",
            count = all.len()
        );
        match (all.len(), &names[..]) {
            (0, _) => None,
            (_, []) => Some(note),
            _ => Some(note.then(" ", Text::verbatim(format!("({})", names.join(", "))))),
        }
    }

    pub(super) fn cell_has_applied(&self, row: &Adjustment, column: Column) -> bool {
        let mut decisions = self.in_row(row.row).iter();
        decisions.any(|it| it.column == column && self.applied.has(&it.id()))
    }

    fn has_applied(&self, row: &Adjustment) -> bool {
        let mut decisions = self.in_row(row.row).iter();
        !self.applied.is_empty() && decisions.all(|it| self.applied.has(&it.id()))
    }

    /// Takes the points or the file out of the row at this position.
    pub(super) fn put_cell_aside(&mut self, at: usize, column: Column, lapse: Lapse) {
        let row = &mut self.rows[at];
        match (column, &mut row.in_group) {
            (Column::Points, Some(in_group)) => in_group.points = None,
            (Column::Points, None) => row.points = None,
            _ => row.file = None,
        }
        let number = row.row;
        let decision = self.in_row(number).iter().find(|it| it.column == column);
        if let Some(decision) = decision.cloned() {
            self.put_aside(decision, lapse);
        }
    }

    fn put_row_aside(&mut self, row: &Adjustment, lapse: Lapse) {
        for decision in self.in_row(row.row).to_vec() {
            self.put_aside(decision, lapse);
        }
    }

    fn put_aside(&mut self, decision: Decision, lapse: Lapse) {
        if self.lapse(&decision).is_none() {
            let of_row = self.set_aside.entry(decision.row).or_default();
            of_row.push((decision, lapse));
        }
    }
}
