//! Reads the table of adjustments. Nothing in it is passed over in silence.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{Adjustments, Cells, Column, Worth};
use crate::base::names::squashed;
use crate::base::table::{Line, Table};
use crate::base::{Explain, decimal, formulas};
use crate::grading::applied::Applied;
use crate::model::{Text, text};

/// Without the apostrophes that keep its text from being formulas.
pub fn load(path: &Path) -> Result<Table> {
    let mut table = Table::load(path)?;
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = formulas::restored(cell);
    }
    Ok(table)
}

/// Among the table's rows.
pub fn find_header(table: &Table) -> Option<usize> {
    table
        .rows
        .iter()
        .position(|row| Column::Student.position(row).is_some())
}

pub fn read(path: &Path, problems: &[Worth]) -> Result<Adjustments> {
    let table = load(path)?;
    let mut all = Adjustments {
        path: Some(path.into()),
        notes: table.notes.clone(),
        applied: Applied::beside(path),
        ..Adjustments::default()
    };
    let Some(at) = find_header(&table) else {
        ensure!(
            table.rows.is_empty(),
            text!(
                "it has no column `student`. Start it with the headings student, problem, points, penalty, file, comment",
                "nu are coloana `student`. Începeți cu antetul student, problem, points, penalty, file, comment"
            )
        );
        return Ok(all);
    };
    let (above, header, lines) = (&table.rows[..at], &table.rows[at], &table.rows[at + 1..]);
    let columns = Column::ALL.map(|it| it.position(header));
    for line in above {
        all.notes.push(passed_over(line, &columns, path)?);
    }
    let unknown = unknown_columns(header, &columns, lines, path)?;
    let holds_marks = problems.iter().any(|it| it.scale.is_some());
    ensure!(
        !holds_marks || unknown.is_empty() || Column::Points.position(header).is_some(),
        text!(
            "it has no column `points`, so its marks would be lost. Write that heading over the marks",
            "nu are coloana `puncte`, așa că notele din el s-ar pierde. Scrieți acest antet deasupra notelor"
        )
    );
    all.notes.extend(unknown);
    for line in lines.iter().filter(|line| line.cells != header.cells) {
        check_cells(line, header, &columns, table.is_split_at_commas)
            .and_then(|()| all.add_row(Cells::of(line, &columns), problems))
            .explain(|| text!("row {number}", "rândul {number}", number = line.number))?;
    }
    Ok(all)
}

/// A title above the header is harmless. A decision there must not be lost.
fn passed_over(line: &Line, columns: &[Option<usize>], path: &Path) -> Result<Text> {
    let cell = |column: Column| columns[column as usize].map_or("", |at| line.cell(at));
    let is_number = |column| decimal::parse(cell(column).trim_end_matches('%')).is_some();
    let (number, shown, words) = (line.number, path.display(), line.cells.join(" "));
    ensure!(
        cell(Column::Student).is_empty()
            || !(is_number(Column::Points) || is_number(Column::Penalty)),
        text!(
            "row {number} stands above the headings. Move it below them, or delete it",
            "rândul {number} se află deasupra antetului. Mutați-l sub el sau ștergeți-l"
        )
    );
    Ok(text!(
        "row {number} of {shown}, {words:.60?}, stands above the headings, and was taken for a title",
        "rândul {number} din {shown}, {words:.60?}, se află deasupra antetului și a fost socotit un titlu"
    ))
}

fn unknown_columns(
    header: &Line,
    columns: &[Option<usize>],
    lines: &[Line],
    path: &Path,
) -> Result<Vec<Text>> {
    let (shown, mut notes) = (path.display(), Vec::new());
    for (at, heading) in header
        .cells
        .iter()
        .enumerate()
        .filter(|(at, _)| !columns.contains(&Some(*at)))
    {
        let is_meant =
            |own: &&str| strsim::damerau_levenshtein(own, &squashed(heading)) <= own.len() / 4;
        if let Some(meant) = Column::ALL.map(Column::heading).into_iter().find(is_meant) {
            bail!(text!(
                "the heading {heading:?} is repeated or misspelt. Write {meant}, once",
                "antetul {heading:?} se repetă sau este greșit. Scrieți {meant}, o singură dată"
            ));
        }
        if lines.iter().any(|row| !row.cell(at).is_empty()) {
            notes.push(text!(
                "the column {heading:?} of {shown} means nothing to cairn, and was passed over",
                "coloana {heading:?} din {shown} nu înseamnă nimic pentru cairn și a fost ignorată"
            ));
        }
    }
    Ok(notes)
}

/// A comma that was typed into a cell shifts the cells after it.
fn check_cells(
    line: &Line,
    header: &Line,
    columns: &[Option<usize>],
    is_split_at_commas: bool,
) -> Result<(), Text> {
    if line.cells.len() > header.cells.len() {
        return Err(text!(
            "it has more cells than the header. Put quotation marks around a cell that holds a comma",
            "are mai multe celule decât antetul. Puneți între ghilimele celula care conține o virgulă"
        ));
    }
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|it| it.is_ascii_digit());
    let numeric = [Column::Points, Column::Penalty, Column::Line].map(|it| columns[it as usize]);
    for at in numeric[..2].iter().flatten().filter(|_| is_split_at_commas) {
        let (whole, next) = (line.cell(*at), line.cell(at + 1));
        let may_be_decimals =
            is_digits(whole) && is_digits(next.trim_end_matches('%')) && next.len() <= 3;
        // A program writes every cell of a row, and a person only those that she needs.
        let may_be_meant =
            line.saved_cells >= header.cells.len() && numeric.contains(&Some(at + 1));
        if may_be_decimals && !may_be_meant {
            return Err(text!(
                "{whole},{next} may be one number or two cells. Write {whole}.{next}, or give the row all of its commas",
                "{whole},{next} poate fi un număr sau două celule. Scrieți {whole}.{next} sau puneți pe rând toate virgulele"
            ));
        }
    }
    Ok(())
}
