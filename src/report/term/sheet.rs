//! A term as a spreadsheet: a row for each student, and a column for each assignment.

use anyhow::Result;

use crate::grading::term::{Standing, Term, TermRow};
use crate::model::{Lang, text};
use crate::report::sheet::{Cell, Table, to_csv, to_xlsx};

pub fn csv(term: &Term, lang: Lang) -> Result<Vec<u8>> {
    to_csv(table(term, term.students.iter(), lang))
}

/// Everyone, and then each class if there are several.
pub fn xlsx(term: &Term, lang: Lang) -> Result<Vec<u8>> {
    let mut sheets = vec![("gradebook", table(term, term.students.iter(), lang))];
    let classes = term.classes();
    for (name, rows) in classes.iter().filter(|_| classes.len() > 1) {
        let rows = rows.iter().map(|&at| &term.students[at]);
        sheets.push((name.unwrap_or_default(), table(term, rows, lang)));
    }
    to_xlsx(&sheets)
}

/// The assignments come last, so that a new one moves no column.
fn table<'a>(term: &Term, rows: impl Iterator<Item = &'a TermRow>, lang: Lang) -> Table {
    let names = term.book.assignments.iter().map(|it| &*it.name);
    let header = ["student", "student_id", "class", "mark", "average"]
        .into_iter()
        .chain(names);
    let cells = |row: &TermRow| {
        let name = row.student.full_name();
        let words = [Some(&name), row.student.id.as_ref(), row.class.as_ref()];
        let mut cells = Vec::from_iter(words.map(|it| Cell::text(it.map_or("", |it| it))));
        let average = row.average.map(|it| (it * 100.0).round() / 100.0);
        cells.extend([row.mark, average].map(Cell::number));
        cells.extend(row.entries.iter().map(|entry| match entry.standing {
            Standing::Open => Cell::text(text!("not graded", "fără notă").get(lang)),
            _ => Cell::number(entry.mark),
        }));
        cells
    };
    [header.map(Cell::text).collect()]
        .into_iter()
        .chain(rows.map(cells))
        .collect()
}
