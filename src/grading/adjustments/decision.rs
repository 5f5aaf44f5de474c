//! A row of the adjustments as it is written, and the single decisions that it holds.

use super::{Adjustment, Column, Worth};
use crate::base::cache::Key;
use crate::base::table::Line;
use crate::model::{Doubt, Text};

/// One thing that the teacher decided, in the words of her table.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The number of the row that holds it.
    pub row: usize,
    /// Empty if it closes a question about the whole class.
    pub student: String,
    /// Empty if it is about every problem, or about the only one.
    pub problem: String,
    pub column: Column,
    /// The whole cell, or one word of a cell that lists several.
    pub value: String,
    /// The line that a comment is on, or else empty.
    pub line: String,
    /// The manual group whose points or deduction it is, or else empty.
    pub group: String,
    /// What a deduction is for, or else empty.
    pub words: String,
}

/// The cells of one row, by [`Column`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    pub row: usize,
    cells: [String; Column::ALL.len()],
}

impl Decision {
    /// One that is in no table yet, and names no problem.
    pub fn new(student: &str, column: Column, value: &str) -> Self {
        Self {
            row: 0,
            student: student.into(),
            problem: String::new(),
            column,
            value: value.trim().replace("\r\n", "\n"),
            line: String::new(),
            group: String::new(),
            words: String::new(),
        }
    }

    /// It stays the same wherever the row moves, and whatever else is in that row.
    pub fn id(&self) -> String {
        let heading = self.column.heading();
        let said = (
            &self.student,
            &self.problem,
            heading,
            &self.value,
            &self.line,
        );
        // Ids are stored, so one with no group stays what it always was.
        let key = match &*self.group {
            "" => Key::of(&said),
            group => Key::of(&(said, group, &self.words)),
        };
        key.to_string()[..16].to_owned()
    }

    pub fn is_deduction(&self) -> bool {
        self.column == Column::Penalty && !self.group.is_empty()
    }

    /// As a row of its own.
    pub fn cells(&self) -> Cells {
        let mut cells = Cells {
            row: self.row,
            ..Cells::default()
        };
        cells.set(Column::Student, &self.student);
        cells.set(Column::Problem, &self.problem);
        cells.set(Column::Group, &self.group);
        cells.set(Column::Comment, &self.words);
        cells.set(self.column, &self.value);
        cells.set(Column::Line, &self.line);
        cells
    }

    /// Whether the teacher is asked again when the work changes under it.
    pub fn depends_on_the_work(&self) -> bool {
        match self.column {
            Column::File => false,
            Column::Comment => !self.line.is_empty(),
            _ => true,
        }
    }
}

impl Cells {
    /// `positions` has the place of each of [`Column::ALL`] in the table.
    pub fn of(line: &Line, positions: &[Option<usize>]) -> Self {
        Self {
            row: line.number,
            cells: Column::ALL.map(|it| line.given(positions[it as usize]).unwrap_or_default()),
        }
    }

    pub fn get(&self, column: Column) -> &str {
        &self.cells[column as usize]
    }

    pub fn set(&mut self, column: Column, value: &str) {
        self.cells[column as usize] = value.trim().replace("\r\n", "\n");
    }

    pub fn read(&self, problems: &[Worth]) -> Result<Adjustment, Text> {
        Adjustment::read(self.row, |column| self.get(column), problems)
    }

    pub fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for column in Column::ALL {
            let line = match column {
                Column::Comment => self.get(Column::Line).trim_matches('-'),
                _ => "",
            };
            let group = match column {
                Column::Points | Column::Penalty => self.given(Column::Group),
                _ => "",
            };
            let words = match column {
                Column::Penalty if self.has_deduction() => self.given(Column::Comment),
                _ => "",
            };
            decisions.extend(self.values(column).into_iter().map(|value| Decision {
                row: self.row,
                student: self.get(Column::Student).to_owned(),
                problem: self.get(Column::Problem).to_owned(),
                column,
                value: value.to_owned(),
                line: line.to_owned(),
                group: group.to_owned(),
                words: words.to_owned(),
            }));
        }
        decisions
    }

    /// Takes one decision out, and leaves the others as they are.
    pub fn remove(&mut self, decision: &Decision) {
        let mut rest = Vec::new();
        if matches!(decision.column, Column::Forgive | Column::Reviewed) {
            rest.extend(words(self.get(decision.column)).filter(|it| *it != decision.value));
        }
        self.set(decision.column, &rest.join(" "));
        if decision.column == Column::Comment {
            self.set(Column::Line, "");
        }
        if decision.is_deduction() {
            self.set(Column::Comment, "");
        }
        if self.given(Column::Points).is_empty() && self.given(Column::Penalty).is_empty() {
            self.set(Column::Group, "");
        }
    }

    /// A dash stands for an empty cell.
    fn given(&self, column: Column) -> &str {
        match self.get(column) {
            "-" => "",
            cell => cell,
        }
    }

    /// Then its comment is no decision of its own.
    fn has_deduction(&self) -> bool {
        !self.given(Column::Group).is_empty() && !self.given(Column::Penalty).is_empty()
    }

    /// A row that reads differently is taken to be about the work as it is now.
    pub fn confirm(&mut self) {
        let reviewed = format!("{} {}", self.get(Column::Reviewed), Doubt::CHANGED);
        self.set(Column::Reviewed, &reviewed);
    }

    /// What a column decides. The word that [`Self::confirm`] adds decides nothing.
    fn values(&self, column: Column) -> Vec<&str> {
        let mut values = match column {
            Column::Student | Column::Problem | Column::Line | Column::Group => Vec::new(),
            Column::Comment if self.has_deduction() => Vec::new(),
            Column::Forgive => words(self.get(column)).collect(),
            Column::Reviewed => words(self.get(column))
                .filter(|it| !it.eq_ignore_ascii_case(Doubt::CHANGED))
                .collect(),
            _ => vec![self.get(column)],
        };
        values.retain(|it| !matches!(*it, "" | "-"));
        values
    }
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || ",;/+".contains(it);
    cell.split(is_gap).filter(|it| !it.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_decision_of_a_row_is_removed_alone_and_the_others_keep_their_ids() {
        let row = [
            "Ana",
            "suma",
            "5",
            "10%",
            "a.c",
            "Why?",
            "3",
            "slip, late",
            "zero changed",
            "",
        ];
        let cells = Cells {
            row: 2,
            cells: row.map(String::from),
        };
        let all = cells.decisions();
        assert_eq!(all.len(), 7);
        for (at, decision) in all.iter().enumerate() {
            let (mut rest, mut others) = (cells.clone(), all.clone());
            rest.remove(decision);
            others.remove(at);
            assert_eq!(rest.decisions(), others);
            assert_eq!(decision.cells().decisions()[0].id(), decision.id());
        }
    }
}
