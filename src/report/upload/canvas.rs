//! Fills in Canvas's gradebook: a column for each problem.

use anyhow::Result;

use super::{Filled, Sheet};
use crate::base::outputs;
use crate::class::roster::canvas::Gradebook;
use crate::grading::Grading;
use crate::grading::platform::{Grade, Outcome, unstated_maximum};
use crate::model::text;

pub fn fill(
    mut sheet: Sheet,
    book: &Gradebook,
    grades: &[Grade],
    grading: &Grading,
) -> Result<Filled> {
    let mut remedy = None;
    for (position, problem) in grading.problems().iter().enumerate() {
        let (name, unstated) = (&problem.name, unstated_maximum(grading, position));
        let top = unstated.top;
        let column = match Gradebook::column_of(&sheet.table, name)? {
            Some(column) => column,
            None => {
                sheet.warnings.push(text!(
                    "the gradebook had no column for {name}, so one was added. Canvas will ask which assignment it is; its grades are out of {top}",
                    "catalogul nu avea o coloană pentru {name}, așa că s-a adăugat una. Canvas va întreba despre ce temă este vorba; nota maximă este {top}"
                ));
                book.add_column(&mut sheet.table, name, unstated)
            }
        };
        if book.maximum(&sheet.table, column, name)?.is_none() {
            sheet.warnings.push(text!(
                "the gradebook gives no Points Possible for {name}, so its grades are out of {top}",
                "catalogul nu dă Points Possible pentru {name}, așa că nota maximă este {top}"
            ));
            remedy = Some(text!(
                "Use --scale to change what the grades are out of",
                "Nota maximă se schimbă cu --scale"
            ));
        }
        for grade in grades.iter().filter(|it| it.problem == Some(position)) {
            if grade.outcome == Outcome::Excused {
                sheet.warn(
                    grade.entry,
                    text!(
                        "excused from {name}, and left so",
                        "are scutire la {name}, care rămâne neschimbată"
                    ),
                );
            }
            sheet.write(grade, column);
        }
    }
    warn_of_formulas(&mut sheet);
    Ok(Filled {
        name: outputs::CANVAS,
        bytes: sheet.table.to_csv()?,
        grades_only: None,
        warnings: sheet.warnings,
        remedy,
    })
}

/// Canvas reads the students' names back, and would keep an apostrophe that disarmed a formula.
fn warn_of_formulas(sheet: &mut Sheet) {
    let is_formula = |cell: &String| {
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.contains(char::is_alphabetic)
    };
    if let Some(row) = sheet
        .table
        .rows
        .iter()
        .find(|row| row.cells.iter().any(is_formula))
    {
        sheet.warnings.push(text!(
            "row {number} of the roster has text that a spreadsheet would run as a formula, and {file} keeps it. Upload that file as it is, and open grades.xlsx to read the grades",
            "rândul {number} din catalog are un text pe care un program de calcul tabelar l-ar rula ca formulă, iar {file} îl păstrează. Încărcați acel fișier așa cum este și citiți notele din grades.xlsx",
            number = row.number, file = outputs::CANVAS
        ));
    }
}
