//! What filling in any platform's file takes: whose row is whose, and numbers in its own style.

use std::collections::HashMap;

use super::enrolment::Enrolment;
use crate::base::decimal;
use crate::base::table::Table;
use crate::grading::review::{Doubt, Question};
use crate::grading::{Grading, StudentRow};
use crate::model::{Student, SubmissionResult, Text, Verdict, text};

/// A copy of the roster that is being filled in.
pub struct Marks {
    pub table: Table,
    pub warnings: Vec<Text>,
    pub remedy: Option<Text>,
    pub questions: Vec<Question>,
}

/// A student on the roster, with their results.
pub type Graded<'a> = (&'a Enrolment, &'a StudentRow);

/// The top of a column's scale, and how the file writes numbers.
#[derive(Clone, Copy, Debug)]
pub struct Maximum {
    pub top: f64,
    pub decimal_comma: bool,
}

impl Maximum {
    pub fn read(cell: &str) -> Option<Self> {
        Some(Self {
            top: decimal::parse_cell(cell).filter(|&top| top > 0.0)?,
            decimal_comma: decimal::has_comma(cell),
        })
    }

    pub fn write(self, number: f64) -> String {
        let separator = if self.decimal_comma { "," } else { "." };
        number.to_string().replace('.', separator)
    }
}

impl Marks {
    pub fn new(table: Table) -> Self {
        Self {
            table,
            warnings: Vec::new(),
            remedy: None,
            questions: Vec::new(),
        }
    }

    pub fn pair<'a>(
        &mut self,
        entries: &'a [Enrolment],
        positions: &HashMap<Student, usize>,
        grading: &'a Grading,
    ) -> Vec<Graded<'a>> {
        let place = |row: &'a StudentRow| Some((&entries[*positions.get(&row.student)?], row));
        let graded: Vec<Graded> = grading.students.iter().filter_map(place).collect();
        for (entry, row) in &graded {
            if (grading.results_of(row).iter().flatten())
                .any(|it| it.verdict == Verdict::NotJudged && it.score.is_none())
            {
                self.warn(
                    entry,
                    text!(
                        "a submission was not judged, so it has no grade",
                        "o lucrare nu a fost evaluată, așa că nu are notă"
                    ),
                );
            }
        }
        graded
    }

    pub fn warn(&mut self, entry: &Enrolment, warning: Text) {
        let (name, row) = (&entry.student.name, entry.row);
        let place = text!(
            "{name:?}, in row {row} of the roster",
            "{name:?}, pe rândul {row} din catalog"
        );
        self.warnings.push(place.then(": ", warning));
    }

    /// The platform reads the cells back, and would keep an apostrophe that disarmed a formula.
    pub fn warn_of_formulas(&mut self, file: &str) {
        let is_formula = |cell: &String| {
            let cell = cell.trim_start();
            cell.starts_with(['=', '+', '-', '@']) && cell.contains(char::is_alphabetic)
        };
        if let Some(row) = (self.table.rows.iter()).find(|row| row.cells.iter().any(is_formula)) {
            self.warnings.push(text!("row {number} of the roster has text that a spreadsheet would run as a formula, and \
                 {file} keeps it. Upload that file as it is, and open grades.xlsx to read the grades", "rândul {number} din catalog are un text pe care un program de calcul tabelar l-ar rula ca formulă, iar {file} îl păstrează. Încărcați acel fișier așa cum este și citiți notele din grades.xlsx", number = row.number));
        }
    }

    pub fn cell(&mut self, entry: &Enrolment, column: usize) -> String {
        (self.table.row_mut(entry.row)).map_or_else(String::new, |row| row.cell(column).into())
    }

    pub fn set(&mut self, entry: &Enrolment, column: usize, value: String) {
        if let Some(row) = self.table.row_mut(entry.row) {
            row.set(column, value);
        }
    }

    /// Asks about another grade that stands in the cell. A higher one may have been granted on appeal,
    /// so it stays until the teacher has had her say on these results.
    pub fn keeps_typed_grade(
        &mut self,
        entry: &Enrolment,
        column: usize,
        mark: f64,
        results: &[&SubmissionResult],
    ) -> bool {
        let cell = self.cell(entry, column);
        let is_decided = results.iter().any(|it| it.marking.is_decided);
        let typed =
            decimal::parse_cell(&cell).filter(|typed| (typed - mark).abs() > 0.005 && !is_decided);
        let (Some(typed), [first, rest @ ..]) = (typed, results) else {
            return false;
        };
        let fact = match typed > mark {
            true => text!(
                "The platform's file has the grade {cell}, and the work earns {mark}. The higher grade stays in the file.",
                "Fișierul platformei are nota {cell}, iar lucrarea ia {mark}. Nota mai mare rămâne în fișier."
            ),
            false => text!(
                "The platform's file has the grade {cell}, and the work earns {mark}, which replaces it.",
                "Fișierul platformei are nota {cell}, iar lucrarea ia {mark}, care o înlocuiește."
            ),
        };
        let problem = rest.is_empty().then_some(first.problem);
        self.questions.push(Question {
            problem,
            ..Question::about(first, Doubt::TypedGrade, fact)
        });
        typed > mark
    }

    /// Writes a grade, and says so if it replaces another.
    pub fn grade(&mut self, entry: &Enrolment, column: usize, mark: f64, maximum: Maximum) {
        let (old, new) = (self.cell(entry, column), maximum.write(mark));
        if decimal::parse_cell(&old) == Some(mark) {
            return;
        }
        if !matches!(old.as_str(), "" | "-") {
            self.warn(
                entry,
                text!(
                    "the grade {old:?} becomes {new}",
                    "nota {old:?} devine {new}"
                ),
            );
        }
        self.set(entry, column, new);
    }
}
