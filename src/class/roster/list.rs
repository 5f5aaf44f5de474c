//! A teacher's own class list: names, perhaps ids, with or without a header.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::enrolment::Enrolment;
use super::names;
use crate::base::names::words;
use crate::base::table::{Line, Table};
use crate::model::{Student, text};

const FULL_NAME: &[&str] = &[
    "fullname",
    "studentname",
    "numecomplet",
    "numesiprenume",
    "numeprenume",
    "prenumenume",
    "prenumesinume",
    "numelesiprenumele",
    "numelesiprenumeleelevului",
    "numesiprenumeelev",
    "numeleelevului",
    "numeelev",
    "name",
    "names",
    "nume",
    "numele",
    "student",
    "students",
    "studenti",
    "pupil",
    "elev",
    "elevul",
    "elevi",
];
const FIRST_NAME: &[&str] = &[
    "firstname",
    "givenname",
    "forename",
    "first",
    "prenume",
    "prenumele",
    "prenumeelev",
    "prenumeleelevului",
];
const LAST_NAME: &[&str] = &[
    "lastname",
    "surname",
    "familyname",
    "last",
    "numedefamilie",
    "numeledefamilie",
];
const ID: &[&str] = &[
    "id",
    "studentid",
    "userid",
    "idnumber",
    "studentnumber",
    "identifier",
    "identificator",
    "idelev",
    "nrmatricol",
    "numarmatricol",
    "matricol",
    "cod",
];
const TITLE_WORDS: &[&str] = &["class", "clasa", "list", "lista", "catalog", "roster"];
/// Without a header, shorter numbers are more likely marks or positions in the list.
const MIN_ID_CHARS: usize = 3;

struct Columns {
    /// Joined, they make the name.
    name: Vec<usize>,
    id: Option<usize>,
    class: Option<usize>,
}

pub fn read(table: &mut Table) -> Result<Vec<Enrolment>> {
    let header = (table.rows.iter().enumerate()).find_map(|(at, row)| Some((at, headed(row)?)));
    // In `Ana Pop,elev` the second word is a role, as the rows below show by repeating it.
    let header = header.filter(|(at, columns)| {
        let cell = |row: usize| table.rows.get(row)?.cells.get(*columns.name.first()?);
        cell(*at) != cell(at + 1)
    });
    let Some((at, mut columns)) = header else {
        let rows = without_titles(&table.rows);
        return entries(rows, &inferred(rows));
    };
    let (header, rows) = (&table.rows[at], &table.rows[at + 1..]);
    if header.cells.len() == 1 {
        // Under a lone heading, the comma of `Pop, Ana` belongs to the name.
        let second = inferred(rows).name.contains(&1);
        columns.name.extend(second.then_some(1));
    }
    // A list that was printed on several pages repeats its header.
    let rows: Vec<_> = (rows.iter().filter(|row| row.cells != header.cells).cloned()).collect();
    entries(&rows, &columns)
}

fn headed(row: &Line) -> Option<Columns> {
    let full = row.column(FULL_NAME);
    // Beside `Prenume`, `Nume` is the last name; beside `Surname`, `Name` is the first.
    let part = row.column(&["name", "nume", "numele", "numeelev", "numeleelevului"]);
    let name = match (row.column(FIRST_NAME), row.column(LAST_NAME), part) {
        (Some(first), Some(last), _)
        | (Some(first), None, Some(last))
        | (None, Some(last), Some(first)) => vec![first, last],
        _ => vec![full?],
    };
    let id = row.column(ID);
    Some(Columns {
        name,
        id,
        class: row.column(&["class", "clasa", "section", "form", "group", "grupa"]),
    })
}

/// Nothing but its words sets a title apart from the names below it.
fn without_titles(rows: &[Line]) -> &[Line] {
    let is_title = |row: &&Line| {
        let text = row.cells.join(" ");
        let is_title_word = |word: &String| TITLE_WORDS.contains(&word.as_str());
        let is_caption = text.starts_with('#') || text.contains(':');
        row.cells.len() == 1 && (is_caption || words(&text).iter().any(is_title_word))
    };
    &rows[rows.iter().take_while(is_title).count()..]
}

fn inferred(rows: &[Line]) -> Columns {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let cells = |column| (rows.iter().map(move |row| row.cell(column))).filter(|c| !c.is_empty());
    let mostly = |column, test: fn(&str) -> bool| {
        2 * cells(column).filter(|cell| test(cell)).count() > cells(column).count()
    };
    let has_letters = |cell: &str| cell.contains(char::is_alphabetic);
    let first = (0..width)
        .find(|&column| mostly(column, is_name))
        .or_else(|| (0..width).find(|&column| mostly(column, has_letters)))
        .unwrap_or(0);
    // A column that few rows fill is what follows the comma in some of the names.
    let is_rest = mostly(first + 1, is_name)
        && (rows.iter().filter(|row| !row.cell(first + 1).is_empty()))
            .any(|row| !unnumbered(row.cell(first)).contains(' '));
    let name: Vec<_> = (first..=first + usize::from(is_rest)).collect();
    let id = (0..width).find(|column| {
        let mut seen = HashSet::new();
        !name.contains(column)
            && mostly(*column, is_id)
            && cells(*column).all(|cell| seen.insert(cell))
    });
    let class = (0..width).find(|at| {
        !name.contains(at)
            && mostly(*at, |cell| {
                cell.len() < 8 && crate::class::intake::is_class(cell)
            })
    });
    Columns { name, id, class }
}

fn is_name(cell: &str) -> bool {
    let cell = unnumbered(cell);
    cell.contains(char::is_alphabetic) && !cell.contains(|c: char| c.is_numeric() || c == '@')
}

fn is_id(cell: &str) -> bool {
    names::id(cell).is_some_and(|id| {
        id.len() >= MIN_ID_CHARS
            && id.contains(char::is_numeric)
            && id.chars().all(char::is_alphanumeric)
    })
}

/// `12. Ana Pop` without its position in the list.
fn unnumbered(cell: &str) -> &str {
    match cell.split_once(['.', ')']) {
        Some((number, name)) if names::is_digits(number) && name.contains(char::is_alphabetic) => {
            name.trim_start()
        }
        _ => cell,
    }
}

fn entries(rows: &[Line], columns: &Columns) -> Result<Vec<Enrolment>> {
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for row in rows {
        let parts: Vec<_> = columns.name.iter().map(|&at| row.cell(at)).collect();
        let name = names::tidy(unnumbered(&parts.join(" ")));
        let id = columns.id.and_then(|column| names::id(row.cell(column)));
        let (class, row) = (row.given(columns.class), row.number);
        ensure!(
            !name.is_empty() || id.is_none(),
            text!(
                "row {row} has an id but no name. Write the name, or delete the row",
                "rândul {row} are un id, dar nu și un nume. Scrieți numele sau ștergeți rândul"
            )
        );
        let student = Student { name, id };
        // Two rows with one name may be two people, but not if they also have one id.
        let is_named = student.name.contains(char::is_alphanumeric) || student.id.is_some();
        if is_named && (student.id.is_none() || seen.insert(student.clone())) {
            entries.push(Enrolment {
                student,
                row,
                class,
            });
        }
    }
    Ok(entries)
}
