//! The grades as a table, with a row for each student.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Cell, Table, to_csv, to_xlsx};
use crate::base::names::natural;
use crate::grading::{Grading, MarkedWork, StudentRow};
use crate::model::{Lang, Late, Text, text};
use crate::report::own_names::OwnNames;
use crate::report::remarks;

pub fn csv(grading: &Grading, lang: Lang) -> Result<Vec<u8>> {
    to_csv(table(grading, lang))
}

/// Everyone on the first sheet and, if there are several classes, each on a sheet of its own.
pub fn xlsx(grading: &Grading, lang: Lang) -> Result<Vec<u8>> {
    let all = table(grading, lang);
    let mut classes = BTreeMap::new();
    for (row, cells) in grading.students.iter().zip(&all[1..]) {
        if let Some(class) = row.class.as_deref() {
            let table = classes.entry((natural(class), class));
            table
                .or_insert_with(|| vec![all[0].clone()])
                .push(cells.clone());
        }
    }
    let mut sheets = vec![("grades", all)];
    if classes.len() > 1 {
        sheets.extend(
            classes
                .into_iter()
                .map(|((_, class), table)| (class, table)),
        );
    }
    to_xlsx(&sheets)
}

/// The header, and then the students.
fn table(grading: &Grading, lang: Lang) -> Table {
    let mut header = vec!["student".to_owned(), "student_id".into()];
    let mark = grading.scale.as_ref().map(|_| "mark".to_owned());
    if grading.problems().len() == 1 {
        header.extend(["score", "max_score"].map(String::from));
        header.extend(mark);
        header.extend(["verdict", "source", "message"].map(String::from));
    } else {
        for name in grading.problems().iter().map(|problem| &problem.name) {
            header.extend([format!("{name}_score"), format!("{name}_verdict")]);
        }
        header.push("total".into());
        header.extend(mark);
    }
    let mut table = vec![header.iter().map(|heading| Cell::text(heading)).collect()];
    table.extend(grading.students.iter().map(|row| cells(grading, row, lang)));
    for (heading, cells) in further_columns(grading, lang) {
        let column = std::iter::once(Cell::text(&heading)).chain(cells);
        (table.iter_mut().zip(column)).for_each(|(row, cell)| row.push(cell));
    }
    table
}

/// Those that some row needs, each with its heading.
fn further_columns(grading: &Grading, lang: Lang) -> Vec<(String, Vec<Cell>)> {
    let is_needed = |cells: &[Cell]| cells.iter().any(|cell| *cell != Cell::Empty);
    let words = |text: Option<Text>| text.map_or(Cell::Empty, |it| Cell::text(it.get(lang)));
    let class = |row: &StudentRow| Cell::text(row.class.as_deref().unwrap_or_default());
    let mut columns = vec![("class".into(), grading.students.iter().map(class).collect())];
    for (position, problem) in grading.problems().iter().enumerate() {
        let column = |name: &str, cell: &dyn Fn(&MarkedWork) -> Cell| {
            let cells = grading
                .students
                .iter()
                .map(|row| cell(&row.works[position]));
            match grading.problems().len() {
                1 => (name.to_owned(), Vec::from_iter(cells)),
                _ => (format!("{}_{name}", problem.name), Vec::from_iter(cells)),
            }
        };
        let adjustment = column("adjustment", &|it| Cell::number(remarks::adjustment(it)));
        if is_needed(&adjustment.1) || !problem.manual_groups.is_empty() {
            let judged = column("judged_score", &|it| Cell::number(it.result.score));
            columns.extend([judged, adjustment]);
        }
        for (at, group) in problem.manual_groups.iter().enumerate() {
            let heading = format!("manual_{}", group.name());
            columns.push(column(&heading, &|it| manual_cell(it, at, lang)));
        }
        let said = [
            column("reason", &|it| words(remarks::reason(&it.marking))),
            column("late", &|it| words(it.marking.late.map(Late::text))),
            column("if_forgiven", &|it| {
                words(it.result.if_forgiven.as_ref().map(remarks::forgiven))
            }),
        ];
        columns.extend(said.into_iter().filter(|(_, cells)| is_needed(cells)));
    }
    if !is_needed(&columns[0].1) {
        columns.remove(0);
    }
    columns
}

fn manual_cell(work: &MarkedWork, group: usize, lang: Lang) -> Cell {
    match work.marking.manual.get(group).map(|it| it.score) {
        Some(None) => Cell::text(text!("not marked", "nepunctat").get(lang)),
        score => Cell::number(score.flatten()),
    }
}

fn cells(grading: &Grading, row: &StudentRow, lang: Lang) -> Vec<Cell> {
    let id = row.student.id.as_deref().unwrap_or_default();
    let mut cells = vec![Cell::text(&row.student.full_name()), Cell::text(id)];
    let (total, max_score) = (row.total, grading.max_score());
    let mark = grading.scale.as_ref().map(|_| Cell::number(row.mark));
    if let [MarkedWork { result, .. }] = &row.works[..] {
        cells.extend([total, Some(max_score)].map(Cell::number));
        cells.extend(mark);
        let message = OwnNames::new(&grading.judged.setup.languages, result).text(&result.message);
        cells.extend([result.verdict.code(), &result.source, message.get(lang)].map(Cell::text));
    } else {
        for work in &row.works {
            cells.push(Cell::number(work.score));
            cells.push(Cell::text(work.result.verdict.code()));
        }
        cells.push(Cell::number(total));
        cells.extend(mark);
    }
    cells
}
