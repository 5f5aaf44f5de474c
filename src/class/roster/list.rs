//! A teacher's own class list: names, perhaps ids, with or without a header.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::{Entry, cells};
use crate::base::names::words;
use crate::base::table::{Line, Table};
use crate::class::matching::{Person, spelling};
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
const LOGINS: &[&str] = &[
    "email",
    "emailaddress",
    "mail",
    "adresadeemail",
    "username",
    "login",
    "utilizator",
    GITHUB_LOGIN,
];
/// GitHub Classroom keeps the roster's name under `identifier`, and the account's nickname under `name`.
const GITHUB_LOGIN: &str = "githubusername";
const TITLE_WORDS: &[&str] = &["class", "clasa", "list", "lista", "catalog", "roster"];
/// Without a header, shorter numbers are more likely marks or positions in the list.
const MIN_ID_CHARS: usize = 3;

struct Columns {
    /// Joined, they make the name.
    name: Vec<usize>,
    id: Option<usize>,
    class: Option<usize>,
    logins: Vec<usize>,
}

pub fn read(table: &mut Table) -> Result<Vec<Entry>> {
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
    let (captions, rows) = rows.split_at(count_captions(&rows, &columns));
    table.notes.extend(captions.iter().map(|row| text!(
        "row {number} of the roster, {name:?}, has half a name and no address, and was not taken for a student",
        "rândul {number} din catalog, {name:?}, are doar jumătate de nume și nicio adresă, așa că nu a fost socotit elev",
        number = row.number, name = columns.name_in(row)
    )));
    entries(rows, &columns)
}

/// Google Classroom puts each assignment's date and points under the header. Such a row lacks a part
/// of the name and the address that every student below it has.
fn count_captions(rows: &[Line], columns: &Columns) -> usize {
    let has_login = |row: &Line| !cells::logins(row, &columns.logins).is_empty();
    let is_caption =
        |row: &&Line| !has_login(row) && columns.name.iter().any(|&at| row.cell(at).is_empty());
    let count = rows.iter().take_while(is_caption).count();
    if count < rows.len() && rows[count..].iter().all(has_login) {
        count
    } else {
        0
    }
}

impl Columns {
    fn name_in(&self, row: &Line) -> String {
        let parts: Vec<_> = self.name.iter().map(|&at| row.cell(at)).collect();
        spelling::tidy(unnumbered(&parts.join(" ")))
    }
}

fn headed(row: &Line) -> Option<Columns> {
    let logins = Vec::from_iter(LOGINS.chunks(1).filter_map(|heading| row.column(heading)));
    if let (Some(name), Some(_)) = (row.column(&["identifier"]), row.column(&[GITHUB_LOGIN])) {
        return Some(Columns {
            name: vec![name],
            id: None,
            class: None,
            logins,
        });
    }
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
        logins,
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
    let column_cells =
        |column| (rows.iter().map(move |row| row.cell(column))).filter(|c| !c.is_empty());
    let mostly = |column, test: fn(&str) -> bool| {
        2 * column_cells(column).filter(|cell| test(cell)).count() > column_cells(column).count()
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
            && column_cells(*column).all(|cell| seen.insert(cell))
    });
    let class = (0..width).find(|at| {
        !name.contains(at)
            && mostly(*at, |cell| {
                cell.len() < 8 && crate::class::intake::is_class(cell)
            })
    });
    let logins =
        (0..width).filter(|&at| !name.contains(&at) && mostly(at, |cell| cell.contains('@')));
    Columns {
        logins: logins.collect(),
        name,
        id,
        class,
    }
}

fn is_name(cell: &str) -> bool {
    let cell = unnumbered(cell);
    cell.contains(char::is_alphabetic) && !cell.contains(|c: char| c.is_numeric() || c == '@')
}

fn is_id(cell: &str) -> bool {
    cells::id(cell).is_some_and(|id| {
        id.len() >= MIN_ID_CHARS
            && id.contains(char::is_numeric)
            && id.chars().all(char::is_alphanumeric)
    })
}

/// `12. Ana Pop` without its position in the list.
fn unnumbered(cell: &str) -> &str {
    match cell.split_once(['.', ')']) {
        Some((number, name)) if cells::is_digits(number) && name.contains(char::is_alphabetic) => {
            name.trim_start()
        }
        _ => cell,
    }
}

fn entries(rows: &[Line], columns: &Columns) -> Result<Vec<Entry>> {
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for row in rows {
        let name = columns.name_in(row);
        let id = columns.id.and_then(|column| cells::id(row.cell(column)));
        let (class, logins) = (
            row.given(columns.class),
            cells::logins(row, &columns.logins),
        );
        let row = row.number;
        ensure!(
            !name.is_empty() || id.is_none(),
            text!(
                "row {row} has an id but no name. Write the name, or delete the row",
                "rândul {row} are un id, dar nu și un nume. Scrieți numele sau ștergeți rândul"
            )
        );
        let student = Student::new(&name, id);
        // Two rows with one name may be two people, but not if they also have one id.
        let is_named = student.name.contains(char::is_alphanumeric) || student.id.is_some();
        if is_named && (student.id.is_none() || seen.insert(student.clone())) {
            let person = Person {
                class,
                logins,
                ..Person::new(student)
            };
            entries.push(Entry {
                person,
                row,
                moodle: None,
            });
        }
    }
    Ok(entries)
}
