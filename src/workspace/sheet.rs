//! An assignment's adjustments, edited one decision at a time.
//!
//! A new decision gets a row of its own. One that shares a row with others is taken out of it before it
//! is changed, so that they stay as they are. So do the teacher's other rows and columns.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Draft, Stage, Stale};
use crate::base::locks::lock;
use crate::base::table::{Line, Table};
use crate::base::tree::slashed;
use crate::base::{Explain, formulas};
use crate::grading::adjustments::{Cells, Column, Decision, Rewrite, Seen, Worth, table};
use crate::grading::applied::Applied;
use crate::grading::term::Assignment;
use crate::model::text;

pub struct Sheet {
    pub stage: Stage,
    /// What its rows are read against.
    pub(super) worths: Vec<Worth>,
    table: Table,
    /// Its position among the rows.
    header: usize,
    /// The place of each of [`Column::ALL`].
    positions: [Option<usize>; Column::ALL.len()],
    next_row: usize,
    /// For each row that was written, the one that it carries on. `None` if it was decided just now.
    origins: BTreeMap<usize, Option<Cells>>,
    /// The ids of the decisions that were written.
    written: Vec<String>,
}

impl Sheet {
    pub fn load(assignment: &Assignment, stage: Stage) -> Result<Self> {
        let path = assignment
            .request
            .adjustments
            .as_deref()
            .filter(|it| it.exists());
        let mut table = path.map(table::load).transpose()?.unwrap_or_default();
        let next_row = table.rows.last().map_or(1, |row| row.number + 1);
        let header = table::find_header(&table).unwrap_or(table.rows.len());
        if header == table.rows.len() {
            // Most problems have no manual group, so that column waits for its first cell.
            let usual = Column::ALL.into_iter().filter(|it| *it != Column::Group);
            table.push(next_row, usual.map(|it| it.heading().to_owned()).collect())?;
        }
        let worths = if assignment.is_by_hand {
            vec![Worth::of_marks(&assignment.request)]
        } else {
            Worth::of_each(&stage.problems)
        };
        Ok(Self {
            worths,
            stage,
            positions: Column::ALL.map(|it| it.position(&table.rows[header])),
            table,
            header,
            next_row: next_row + 1,
            origins: BTreeMap::new(),
            written: Vec::new(),
        })
    }

    fn rows(&self) -> impl Iterator<Item = Cells> {
        let header = &self.table.rows[self.header];
        let lines = self.table.rows[self.header + 1..].iter();
        let lines = lines.filter(|line| line.cells != header.cells);
        lines.map(|line| Cells::of(line, &self.positions))
    }

    /// Also where the table is at fault.
    pub fn decisions(&self) -> Vec<Decision> {
        self.rows().flat_map(|row| row.decisions()).collect()
    }

    /// The last of those that have this id.
    pub fn find(&self, id: &str) -> Result<Decision, Stale> {
        let found = self.decisions().into_iter().rfind(|it| it.id() == id);
        found.ok_or_else(Stale::default)
    }

    /// Those that count already are not added again.
    pub fn add(&mut self, decisions: impl IntoIterator<Item = Decision>) -> Result<()> {
        let existing = self.decisions();
        let counts = |it: &&Decision| self.stage.adjustments.lapse(it).is_none();
        let counting: HashSet<String> = existing.iter().filter(counts).map(Decision::id).collect();
        for decision in decisions {
            decision.cells().read(&self.worths)?;
            let id = decision.id();
            if counting.contains(&id) {
                continue;
            }
            let is_same = |it: &&Decision| it.value == decision.value && it.id() == id;
            if let Some(overruled) = existing.iter().find(is_same) {
                self.remove(overruled)?;
            }
            self.append(decision.cells(), None);
        }
        Ok(())
    }

    pub fn remove(&mut self, decision: &Decision) -> Result<()> {
        let old = self.row_of(decision)?;
        let mut rest = old.clone();
        rest.remove(decision);
        if rest.decisions().is_empty() {
            rest.set(Column::Reviewed, "");
        }
        let origin = self.origin(&old);
        self.write(&rest, origin);
        let naming = [Column::Student, Column::Problem].map(|it| self.positions[it as usize]);
        let says_more = |line: &Line| {
            (0..line.cells.len()).any(|at| !naming.contains(&Some(at)) && !line.cell(at).is_empty())
        };
        self.table
            .rows
            .retain(|line| line.number != old.row || says_more(line));
        Ok(())
    }

    /// Gives a decision another value, on the work as it is now.
    pub fn replace(&mut self, decision: &Decision, value: &str) -> Result<()> {
        let mut cells = decision.cells();
        cells.set(decision.column, value);
        cells.read(&self.worths)?;
        self.put_in_place_of(decision, cells)
    }

    /// Keeps a decision for the work as it is now.
    pub fn confirm(&mut self, decision: &Decision) -> Result<()> {
        let mut cells = self.alone(decision)?;
        cells.confirm();
        self.put_in_place_of(decision, cells)
    }

    /// Makes it another student's. It comes last, so that it overrules any points or file that she had.
    pub fn move_to(&mut self, decision: &Decision, student: &str) -> Result<()> {
        let old = self.row_of(decision)?;
        let origin = self.origin(&old);
        let mut cells = self.alone(decision)?;
        cells.set(Column::Student, student);
        if old.decisions().len() == 1 {
            // The row goes whole, with what she wrote in her own columns.
            cells.row = self.send_to_the_end(old.row);
            self.write_decision(&cells, origin);
        } else {
            self.remove(decision)?;
            self.append(cells, origin);
        }
        Ok(())
    }

    /// Writes a problem's name into each row that names a student and no problem.
    pub(super) fn name_problem(&mut self, problem: &str) {
        for old in Vec::from_iter(self.rows()) {
            if matches!(old.get(Column::Problem), "" | "-") && !old.get(Column::Student).is_empty()
            {
                let mut cells = old.clone();
                cells.set(Column::Problem, problem);
                self.write_decision(&cells, Some(old));
            }
        }
    }

    /// Changes cells of a row that goes on being about the work that it was first applied to.
    pub(super) fn reword(&mut self, row: usize, changes: &[(Column, &str)]) {
        let Some(old) = self.table.row(row).map(|it| Cells::of(it, &self.positions)) else {
            return;
        };
        let mut cells = old.clone();
        for (column, value) in changes {
            cells.set(*column, value);
        }
        self.write_decision(&cells, self.origin(&old));
    }

    fn row_of(&self, decision: &Decision) -> Result<Cells, Stale> {
        let cells = self
            .table
            .row(decision.row)
            .map(|line| Cells::of(line, &self.positions));
        cells
            .filter(|it| it.decisions().contains(decision))
            .ok_or_else(Stale::default)
    }

    /// Its row, without the other decisions.
    fn alone(&self, decision: &Decision) -> Result<Cells, Stale> {
        let mut cells = self.row_of(decision)?;
        for other in cells.decisions().iter().filter(|it| *it != decision) {
            cells.remove(other);
        }
        Ok(cells)
    }

    fn origin(&self, row: &Cells) -> Option<Cells> {
        match self.origins.get(&row.row) {
            Some(origin) => origin.clone(),
            None => Some(row.clone()),
        }
    }

    fn put_in_place_of(&mut self, decision: &Decision, cells: Cells) -> Result<()> {
        if self.row_of(decision)?.decisions().len() == 1 {
            self.write_decision(&cells, None);
        } else {
            self.remove(decision)?;
            self.append(cells, None);
        }
        Ok(())
    }

    fn append(&mut self, mut cells: Cells, origin: Option<Cells>) {
        cells.row = self.push(Vec::new());
        self.write_decision(&cells, origin);
    }

    /// Gives the row's new number.
    fn send_to_the_end(&mut self, row: usize) -> usize {
        let cells = self.table.row(row).map(|line| line.cells.clone());
        self.table.rows.retain(|line| line.number != row);
        self.push(cells.unwrap_or_default())
    }

    fn push(&mut self, cells: Vec<String>) -> usize {
        let number = self.next_row;
        self.next_row += 1;
        self.table.rows.push(Line {
            number,
            saved_cells: cells.len(),
            cells,
        });
        number
    }

    fn write_decision(&mut self, cells: &Cells, origin: Option<Cells>) {
        self.written
            .extend(cells.decisions().iter().map(Decision::id));
        self.write(cells, origin);
    }

    fn write(&mut self, cells: &Cells, origin: Option<Cells>) {
        self.origins.insert(cells.row, origin);
        for column in Column::ALL {
            let (value, position) = (cells.get(column), &mut self.positions[column as usize]);
            if position.is_none() && !value.is_empty() {
                let header = &mut self.table.rows[self.header];
                *position = Some(header.cells.len());
                header.cells.push(column.heading().into());
            }
            if let (Some(at), Some(line)) = (*position, self.table.row_mut(cells.row))
                && line.cell(at) != value
            {
                line.set(at, value.into());
            }
        }
    }

    /// Tells the hidden files beside the table what was written. It was read from `from`.
    fn leave_word(&self, from: &Path, to: &Path) -> Result<()> {
        let problems = self.worths.clone();
        let rewrite = |(row, origin): (&usize, &Option<Cells>)| {
            Some(Rewrite {
                new: Cells::of(self.table.row(*row)?, &self.positions)
                    .read(&problems)
                    .ok()?,
                old: origin.as_ref().and_then(|it| it.read(&problems).ok()),
            })
        };
        fs::create_dir_all(to.with_file_name(""))?;
        Seen::follow(
            from,
            to,
            &Vec::from_iter(self.origins.iter().filter_map(rewrite)),
            &problems,
        );
        let earlier = Applied::beside(from);
        let kept = self
            .decisions()
            .into_iter()
            .map(|it| it.id())
            .filter(|id| earlier.has(id));
        Ok(Applied::beside(to).add(kept.chain(self.written.clone()))?)
    }

    fn into_csv(mut self) -> Result<Vec<u8>> {
        for cell in self.table.rows.iter_mut().flat_map(|row| &mut row.cells) {
            *cell = formulas::defused(cell);
        }
        let bytes = self.table.to_own_csv()?;
        // It must be possible to read it again.
        Table::parse(&bytes)?;
        Ok(bytes)
    }
}

impl Draft<'_> {
    /// Where the adjustments are saved. A workbook is left whole, and a CSV beside it takes over.
    pub(super) fn adjustments_path(&self, assignment: &str) -> PathBuf {
        let named = self.book.get(Some(assignment), "adjustments");
        let named = PathBuf::from(named.replace('\\', "/"));
        let first = match named.extension() {
            Some(end) if end.eq_ignore_ascii_case("csv") => return named,
            _ if named != Path::new("") => named.with_extension("csv"),
            _ => Path::new(&self.folder_of(assignment)).join("adjustments.csv"),
        };
        let numbered = (2..).map(|number| first.with_extension(format!("{number}.csv")));
        let mut paths = [first.clone()].into_iter().chain(numbered);
        paths
            .find(|it| !self.workspace.folder.join(it).exists())
            .unwrap_or_default()
    }

    /// A draft can do this once for each assignment.
    pub fn adjust(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let (workspace, assignment) = (self.workspace, self.assignment(name)?);
        let mut sheet = Sheet::load(assignment, workspace.stage(assignment))?;
        edit(&mut sheet)?;
        if sheet.origins.is_empty() {
            return Ok(());
        }
        let path = self.adjustments_path(name);
        let to = workspace.inside(&path)?;
        let from = assignment.request.adjustments.as_ref().unwrap_or(&to);
        // Working out a stage writes the same hidden files.
        let turn = lock(&workspace.stages);
        sheet.leave_word(from, &to).explain(|| {
            text!(
                "cannot save {shown}",
                "nu se poate salva {shown}",
                shown = path.display()
            )
        })?;
        drop(turn);
        self.book.set(Some(name), "adjustments", &slashed(&path))?;
        self.decided.append(&mut sheet.written);
        self.files.push((path, sheet.into_csv()?));
        Ok(())
    }
}
