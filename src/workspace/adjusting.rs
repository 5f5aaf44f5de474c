//! Edits an assignment's adjustments, and leaves the teacher's other rows and columns as they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Draft, Stage, Stale, slug};
use crate::base::formulas;
use crate::base::table::{Line, Table};
use crate::base::tree::slashed;

use crate::grading::adjustments::{Adjustment, Adjustments, Column, Worth, table};
use crate::grading::term::Assignment;

pub struct Sheet {
    table: Table,
    header: usize,
    /// Empty if the rows cannot be understood.
    rows: Vec<Adjustment>,
    stage: Stage,
}

impl Sheet {
    pub fn load(assignment: &Assignment, stage: Stage) -> Result<Self> {
        let path = assignment
            .request
            .adjustments
            .as_deref()
            .filter(|it| it.exists());
        let mut table = path.map(table::load).transpose()?.unwrap_or_default();
        let header = table::find_header(&table).unwrap_or(table.rows.len());
        if header == table.rows.len() {
            table.push(
                next_number(&table),
                Column::ALL.map(|it| it.heading().to_owned()).into(),
            )?;
        }
        let rows = stage
            .adjustments(&assignment.request)
            .unwrap_or_default()
            .rows;
        Ok(Self {
            table,
            header,
            rows,
            stage,
        })
    }

    /// Each row's number, and its cells by [`Column`].
    pub fn lines(&self) -> Vec<(usize, [String; 9])> {
        let columns = Column::ALL.map(|it| it.position(&self.table.rows[self.header]));
        let cells = |line: &Line| {
            (
                line.number,
                columns.map(|at| line.given(at).unwrap_or_default()),
            )
        };
        self.table.rows[self.header + 1..]
            .iter()
            .map(cells)
            .collect()
    }

    /// The rows that apply to this student's work on this problem.
    pub fn rows_of(&self, student: &str, problem: usize) -> Vec<&Adjustment> {
        let Some(directory) = self.stage.plan.as_ref().map(|it| it.class.directory()) else {
            return Vec::new();
        };
        let meant = directory.find_typed(student).ok();
        let is_hers = |row: &&Adjustment| {
            row.covers(problem)
                && meant.is_some()
                && directory.find_typed(&row.student).ok() == meant
        };
        self.rows.iter().filter(is_hers).collect()
    }

    /// Replaces what the column said of this work. Comments on lines stay.
    pub fn set(
        &mut self,
        student: &str,
        problem: usize,
        column: Column,
        value: &str,
    ) -> Result<()> {
        let own = self
            .rows_of(student, problem)
            .into_iter()
            .filter(|it| it.problem.is_some() && it.line.is_none());
        let numbers = Vec::from_iter(own.map(|it| it.row));
        for (at, &number) in numbers.iter().enumerate() {
            self.write(number, column, if at == 0 { value } else { "" })?;
        }
        if numbers.is_empty() {
            let row = self.add(student, Some(problem), &[(column, value)])?;
            self.rows.push(Adjustment {
                row,
                student: student.into(),
                problem: Some(problem),
                ..Adjustment::default()
            });
        }
        Ok(())
    }

    /// Returns the row's number.
    pub fn add(
        &mut self,
        student: &str,
        problem: Option<usize>,
        cells: &[(Column, &str)],
    ) -> Result<usize> {
        let problem = problem
            .map(|at| self.stage.problems.get(at).context(Stale))
            .transpose()?;
        let (number, problem) = (
            next_number(&self.table),
            problem.map(|it| it.name.clone()).unwrap_or_default(),
        );
        self.table.rows.push(Line {
            number,
            cells: Vec::new(),
            saved_cells: 0,
        });
        for (column, value) in [(Column::Student, student), (Column::Problem, &problem)]
            .iter()
            .chain(cells)
        {
            self.write(number, *column, value)?;
        }
        Ok(number)
    }

    pub fn remove(&mut self, number: usize) {
        let header = self.table.rows[self.header].number;
        self.table
            .rows
            .retain(|row| row.number != number || number <= header);
    }

    /// A row that reads differently is taken to be about the work as it is now.
    pub fn confirm(&mut self, number: usize) -> Result<()> {
        let (_, cells) = self
            .lines()
            .into_iter()
            .find(|it| it.0 == number)
            .context(Stale)?;
        self.write(
            number,
            Column::Reviewed,
            &format!("{} changed", cells[Column::Reviewed as usize]),
        )
    }

    fn write(&mut self, number: usize, column: Column, value: &str) -> Result<()> {
        let header = &mut self.table.rows[self.header];
        let at = column.position(header).unwrap_or(header.cells.len());
        if at == header.cells.len() {
            header.set(at, column.heading().into());
        }
        self.table
            .row_mut(number)
            .context(Stale)?
            .set(at, value.trim().replace("\r\n", "\n"));
        if matches!(column, Column::Points | Column::Penalty | Column::Line) {
            let (_, cells) = self
                .lines()
                .into_iter()
                .find(|it| it.0 == number)
                .context(Stale)?;
            Adjustment::read(
                number,
                |column| &cells[column as usize],
                &Worth::of_each(&self.stage.problems),
            )?;
        }
        Ok(())
    }

    /// Without the rows that only name somebody.
    fn into_csv(mut self) -> Result<Vec<u8>> {
        let header = self.table.rows[self.header].clone();
        let naming = [Column::Student, Column::Problem].map(|it| it.position(&header));
        let says_more = |row: &Line| {
            (0..row.cells.len()).any(|at| !naming.contains(&Some(at)) && !row.cell(at).is_empty())
        };
        self.table
            .rows
            .retain(|row| row.number <= header.number || says_more(row));
        for cell in self.table.rows.iter_mut().flat_map(|row| &mut row.cells) {
            *cell = formulas::defused(cell);
        }
        self.table.to_csv()
    }
}

fn next_number(table: &Table) -> usize {
    table.rows.last().map_or(1, |row| row.number + 1)
}

impl Draft<'_> {
    fn assignment(&self, at: usize) -> Result<&Assignment> {
        self.book.saved.assignments.get(at).context(Stale)
    }

    /// Where the adjustments are saved. A workbook is left whole, and a CSV beside it takes over.
    fn adjustments_path(&self, at: usize) -> Result<PathBuf> {
        let named = PathBuf::from(self.book.get(Some(at), "adjustments").replace('\\', "/"));
        let first = match named.extension() {
            Some(end) if end.eq_ignore_ascii_case("csv") => return Ok(named),
            _ if named != Path::new("") => named.with_extension("csv"),
            _ => Path::new(&slug(&self.assignment(at)?.name)).join("adjustments.csv"),
        };
        let mut paths = [first.clone()]
            .into_iter()
            .chain((2..).map(|n| first.with_extension(format!("{n}.csv"))));
        Ok(paths
            .find(|it| !self.workspace.folder.join(it).exists())
            .unwrap_or_default())
    }

    pub fn adjust(&mut self, at: usize, edit: impl FnOnce(&mut Sheet) -> Result<()>) -> Result<()> {
        let (assignment, path) = (self.assignment(at)?, self.adjustments_path(at)?);
        let mut sheet = Sheet::load(assignment, self.workspace.stage(assignment))?;
        edit(&mut sheet)?;
        self.book.set(Some(at), "adjustments", &slashed(&path))?;
        self.files.push((path, sheet.into_csv()?));
        Ok(())
    }

    /// Has an upload graded in place of what the student sent.
    pub fn replace_file(
        &mut self,
        at: usize,
        student: &str,
        problem: usize,
        batch: &str,
    ) -> Result<()> {
        let adjustments = Path::new(".").join(self.adjustments_path(at)?);
        let beside = slashed(&adjustments.with_file_name(""));
        let folder = Adjustments::replaced_folder(&adjustments).join(slug(student));
        let placed = self.place(batch, &slashed(&folder), "program")?;
        self.adjust(at, |sheet| {
            sheet.set(student, problem, Column::File, &placed[beside.len()..])
        })
    }
}
