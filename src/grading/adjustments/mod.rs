//! The teacher's word on single students, from a small table. `docs/adjustments.md` defines it.
//!
//! It is an input like the downloads, so it survives every regrade.

mod files;
mod seen;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::policy::Penalty;
use crate::base::names::{squashed, words};
use crate::base::table::{Line, Table};
use crate::base::{Explain, decimal};
use crate::class::roster::Directory;
use crate::model::{Text, text};

/// Each column's own heading, and then the others by which it is known.
pub const COLUMNS: [&[&str]; 9] = [
    &[
        "student",
        "elev",
        "name",
        "nume",
        "fullname",
        "numecomplet",
        "studentid",
    ],
    &["problem", "problema"],
    &["points", "puncte", "punctaj", "score"],
    &["penalty", "penalizare", "depunctare"],
    &["file", "fisier"],
    &[
        "comment",
        "comentariu",
        "comments",
        "observatii",
        "reason",
        "motiv",
    ],
    &["line", "linia", "linie"],
    &["forgive", "iertare"],
    &["reviewed", "verificat"],
];

#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    path: PathBuf,
    pub rows: Vec<Adjustment>,
    /// What the teacher should know about how the file was read.
    pub notes: Vec<Text>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adjustment {
    /// As a spreadsheet numbers it.
    pub row: usize,
    /// Empty only in a row that closes questions about the whole class.
    pub student: String,
    /// `None` stands for every problem, which only some columns allow.
    pub problem: Option<usize>,
    pub points: Option<f64>,
    pub penalty: Option<Penalty>,
    pub file: Option<String>,
    pub comment: Option<String>,
    pub line: Option<usize>,
    pub forgive: Vec<Pardon>,
    /// The kinds of question on the review list that the teacher leaves as they are.
    pub reviewed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pardon {
    Slip,
    Late,
    Missing,
}

impl Adjustments {
    /// They mean nothing until there is a problem.
    pub fn of(request: &super::Request, problems: &[crate::problem::Problem]) -> Result<Self> {
        let path = request
            .adjustments
            .as_ref()
            .filter(|_| !problems.is_empty());
        path.map_or(Ok(Self::default()), |path| {
            Self::load(path, &worths(problems))
        })
    }

    /// `problems` has the name and the points of each.
    fn load(path: &Path, problems: &[(&str, f64)]) -> Result<Self> {
        let mut all = Self {
            path: path.into(),
            ..Self::default()
        };
        let shown = path.display();
        all.read(problems).explain(|| {
            text!(
                "cannot use the adjustments in {shown}",
                "nu se pot folosi ajustările din {shown}"
            )
        })?;
        Ok(all)
    }

    fn read(&mut self, problems: &[(&str, f64)]) -> Result<()> {
        let table = table(&self.path)?;
        let is_header = |row: &Line| row.column(COLUMNS[0]).is_some();
        let Some(header) = table.rows.iter().position(is_header) else {
            return match table.rows.is_empty() {
                true => Ok(()),
                false => bail!(text!(
                    "it has no column `student`. Start it with the headings student, problem, points, penalty, file, comment",
                    "nu are coloana `student`. Începeți cu antetul student, problem, points, penalty, file, comment"
                )),
            };
        };
        let (header, rows) = (&table.rows[header], &table.rows[header + 1..]);
        let columns = COLUMNS.map(|headings| header.column(headings));
        let shown = self.path.display();
        for (at, heading) in header
            .cells
            .iter()
            .enumerate()
            .filter(|(at, _)| !columns.contains(&Some(*at)))
        {
            let is_meant =
                |own: &&str| strsim::damerau_levenshtein(own, &squashed(heading)) <= own.len() / 4;
            if let Some(meant) = COLUMNS.iter().map(|it| it[0]).find(is_meant) {
                bail!(text!(
                    "the heading {heading:?} is repeated or misspelt. Write {meant}, once",
                    "antetul {heading:?} se repetă sau este greșit. Scrieți {meant}, o singură dată"
                ));
            } else if rows.iter().any(|row| !row.cell(at).is_empty()) {
                self.notes.push(text!("the column {heading:?} of {shown} means nothing to cairn, and was passed over", "coloana {heading:?} din {shown} nu înseamnă nimic pentru cairn și a fost ignorată"));
            }
        }
        for line in rows.iter().filter(|line| line.cells != header.cells) {
            let (cells, row) = (
                columns.map(|at| at.map_or("", |at| line.cell(at))),
                line.number,
            );
            let read = match line.cells.len() > header.cells.len() {
                true => Err(text!(
                    "it has more cells than the header. Put quotation marks around a cell that holds a comma",
                    "are mai multe celule decât antetul. Puneți între ghilimele celula care conține o virgulă"
                )),
                false => Adjustment::read(row, cells, problems),
            };
            self.rows
                .push(read.explain(|| text!("row {row}", "rândul {row}"))?);
        }
        self.notes.extend(table.notes.clone());
        Ok(())
    }

    /// Each row with its student's position in the directory.
    pub fn resolved(&self, students: &Directory) -> Result<Vec<(Option<usize>, &Adjustment)>> {
        let mut settings = std::collections::HashMap::new();
        let mut resolved = Vec::new();
        for row in &self.rows {
            let student = (!row.student.is_empty()).then(|| students.find(&row.student));
            let student = student.transpose().explain(|| self.place(row))?;
            let set = [
                (2, row.points.map(|it| it.to_string())),
                (4, row.file.clone()),
            ];
            for (column, value) in set
                .into_iter()
                .filter_map(|(column, value)| Some((COLUMNS[column][0], value?)))
            {
                if let Some((earlier, other)) =
                    settings.insert((student, row.problem, column), (row.row, value.clone()))
                    && other != value
                    && row.problem.is_some()
                {
                    let fault = text!(
                        "row {earlier} gives this student other {column}. Delete one of them",
                        "rândul {earlier} dă acestui elev altă valoare la {column}. Ștergeți unul dintre ele"
                    );
                    return Err(fault).explain(|| self.place(row));
                }
            }
            resolved.push((student, row));
        }
        Ok(resolved)
    }

    fn place(&self, Adjustment { row, .. }: &Adjustment) -> Text {
        let shown = self.path.display();
        text!("{shown}, row {row}", "{shown}, rândul {row}")
    }
}

/// The name and the points of each.
pub fn worths(problems: &[crate::problem::Problem]) -> Vec<(&str, f64)> {
    problems
        .iter()
        .map(|it| (&*it.name, it.groups.points))
        .collect()
}

/// Without the apostrophes that keep its text from being formulas.
pub fn table(path: &Path) -> Result<Table> {
    let mut table = Table::load(path)?;
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = crate::base::formulas::restored(cell);
    }
    Ok(table)
}

impl Adjustment {
    pub fn read(row: usize, cells: [&str; 9], problems: &[(&str, f64)]) -> Result<Self, Text> {
        let [
            student,
            problem,
            points,
            penalty,
            file,
            comment,
            line,
            forgive,
            reviewed,
        ] = cells.map(|cell| Some(cell).filter(|cell| !matches!(*cell, "" | "-")));
        let list = Vec::from_iter(problems.iter().map(|it| it.0)).join(", ");
        let unnamed = || {
            text!(
                "name one of the problems: {list}",
                "scrieți una dintre problemele: {list}"
            )
        };
        let problem = match problem {
            Some(name) => Some(
                problems
                    .iter()
                    .position(|it| squashed(it.0) == squashed(name))
                    .ok_or_else(unnamed)?,
            ),
            None => (problems.len() == 1).then_some(0),
        };
        let penalty = penalty.map(str::parse).transpose()?;
        let is_exact =
            points.is_some() || line.is_some() || matches!(penalty, Some(Penalty::Points(_)));
        let most = match problem {
            None if is_exact => return Err(unnamed()),
            _ => problems[problem.unwrap_or(0)].1,
        };
        let read_points = |typed: &str| {
            let points = match typed.strip_suffix('%') {
                Some(percent) => decimal::parse_typed(percent).map(|it| it * most / 100.0),
                None => decimal::parse_typed(typed),
            };
            points.filter(|it| (0.0..=most).contains(it) && !typed.starts_with('+')).ok_or_else(|| text!(
                "{typed:?} is no number of points from 0 to {most}. Write the points that the student gets in all",
                "{typed:?} nu este un punctaj de la 0 la {most}. Scrieți punctajul întreg pe care îl primește elevul"
            ))
        };
        let read_line = |typed: &str| {
            (typed.parse().ok().filter(|&line| line > 0)).ok_or_else(|| {
                text!(
                    "{typed:?} is no line's number",
                    "{typed:?} nu este un număr de linie"
                )
            })
        };
        let pardon = |word: String| match &*word {
            "slip" | "scapare" => Ok(Pardon::Slip),
            "late" | "intarziere" => Ok(Pardon::Late),
            "missing" | "lipsa" => Ok(Pardon::Missing),
            _ => Err(text!(
                "under forgive, write slip, late or missing",
                "la forgive scrieți slip, late sau missing"
            )),
        };
        let reviewed = reviewed
            .unwrap_or_default()
            .split([' ', ',', ';'])
            .filter(|it| !it.is_empty());
        let adjustment = Self {
            row,
            student: student.unwrap_or_default().into(),
            problem,
            points: points.map(read_points).transpose()?,
            penalty,
            file: file.map(|path| path.replace('\\', "/")),
            comment: comment.map(String::from),
            line: line.map(read_line).transpose()?,
            forgive: words(forgive.unwrap_or_default())
                .into_iter()
                .map(pardon)
                .collect::<Result<_, _>>()?,
            reviewed: reviewed.map(str::to_lowercase).collect(),
        };
        match student.is_none()
            && (adjustment.changes_a_mark() || file.is_some() || adjustment.reviewed.is_empty())
        {
            true => Err(text!(
                "it names no student. Write the name, or delete the row",
                "nu numește niciun elev. Scrieți numele sau ștergeți rândul"
            )),
            false => Ok(adjustment),
        }
    }

    pub fn changes_a_mark(&self) -> bool {
        self.points.is_some() || self.penalty.is_some() || !self.forgive.is_empty()
    }

    pub fn covers(&self, problem: usize) -> bool {
        self.problem.is_none_or(|own| own == problem)
    }
}
