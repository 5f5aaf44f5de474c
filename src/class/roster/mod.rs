//! The teacher's list of students: a class list, a Moodle grading worksheet or a Canvas gradebook,
//! as CSV or XLSX. Each is read once, into an [`Entry`] for each student.

pub mod canvas;
mod cells;
mod list;
pub mod moodle;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use self::cells::Maximum;
use super::accounts::Accounts;
use super::matching::{Directory, Person, qualify_by_class, spelling};
use crate::base::Explain;
use crate::base::names::squashed;
use crate::base::table::Table;
use crate::model::{Student, text};

#[derive(Clone, Debug)]
pub struct Roster {
    pub path: PathBuf,
    /// From the header down, if there is one.
    pub table: Table,
    pub form: Form,
    /// No two have the same student.
    pub entries: Vec<Entry>,
    /// Its positions are those of the entries.
    pub directory: Directory,
}

#[derive(Clone, Debug)]
pub enum Form {
    List,
    Moodle(moodle::Worksheet),
    Canvas(canvas::Gradebook),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub person: Person,
    /// The number of the row, as a spreadsheet shows it.
    pub row: usize,
    /// What else a Moodle worksheet says of her.
    pub moodle: Option<moodle::Row>,
}

impl Roster {
    pub fn load(path: &Path) -> Result<Self> {
        Table::load(path)
            .and_then(|table| Self::recognise(path, table))
            .explain(|| {
                text!(
                    "cannot use the roster {shown}",
                    "nu se poate folosi catalogul {shown}",
                    shown = path.display()
                )
            })
    }

    /// For the term in the folder `home`, whose site knows the students' earlier names.
    pub fn load_for_term(path: &Path, home: &Path) -> Result<Self> {
        let mut roster = Self::load(path)?;
        roster.directory = Accounts::read(home).join(&roster.directory);
        for (entry, person) in roster.entries.iter_mut().zip(roster.directory.people()) {
            entry.person.account.clone_from(&person.account);
        }
        Ok(roster)
    }

    fn recognise(path: &Path, mut table: Table) -> Result<Self> {
        let (form, mut entries) = if let Some((sheet, entries)) = moodle::read(&mut table)? {
            (Form::Moodle(sheet), entries)
        } else if let Some((book, entries)) = canvas::read(&mut table)? {
            (Form::Canvas(book), entries)
        } else {
            (Form::List, list::read(&mut table)?)
        };
        ensure!(
            !entries.is_empty(),
            text!(
                "it names no students. Write one name on each line, or give a Moodle grading \
             worksheet or a Canvas gradebook",
                "nu conține niciun elev. Scrieți câte un nume pe rând sau dați o foaie de notare din Moodle ori un catalog din Canvas"
            )
        );
        check(&entries)?;
        tell_namesakes_apart(&mut entries);
        Ok(Self {
            path: path.into(),
            table,
            form,
            directory: Directory::new(entries.iter().map(|it| it.person.clone()).collect()),
            entries,
        })
    }

    /// Whether it is no platform's file.
    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::List)
    }

    pub fn worksheet(&self) -> Option<&moodle::Worksheet> {
        match &self.form {
            Form::Moodle(sheet) => Some(sheet),
            _ => None,
        }
    }

    /// Those whom a name fits. A teacher who hands out ids may ask for files that are named after
    /// them, but nobody knows her number on a platform.
    pub fn named(&self, name: &str) -> super::matching::Positions {
        let mut fitting = self.directory.with_name(name);
        if self.is_list() {
            fitting.extend(self.directory.with_code(name));
        }
        if fitting.is_empty() {
            return self.directory.with_former_name(name);
        }
        fitting
    }

    /// Those who are named among the words of a text.
    pub fn named_within(&self, text: &str) -> super::matching::Positions {
        let mut fitting = self.directory.with_name_within(text);
        if self.is_list() {
            fitting.extend(self.directory.with_leading_code(text));
        }
        fitting
    }

    /// Whether this name, or a name among its words, is on the roster.
    pub fn has(&self, name: &str) -> bool {
        !self.named(name).is_empty() || !self.named_within(name).is_empty()
    }

    /// Everyone is in an empty list of classes.
    pub fn is_in(&self, position: usize, classes: &[String]) -> bool {
        let own = self.entries[position].person.class.as_deref().map(squashed);
        classes.is_empty() || classes.iter().any(|class| Some(squashed(class)) == own)
    }

    /// The roster, if it has each of these classes.
    pub fn having<'a>(roster: Option<&'a Self>, classes: &[String]) -> Result<&'a Self> {
        let has = |it: &&Self| {
            classes
                .chunks(1)
                .all(|class| (0..it.entries.len()).any(|at| it.is_in(at, class)))
        };
        let list = classes.join(", ");
        Ok(roster.filter(has).ok_or_else(|| text!(
        "no roster has the classes {list}. Give one with a column Class, and check their names",
        "niciun catalog nu are clasele {list}. Dați unul cu o coloană Clasa și verificați numele lor"
    ))?)
    }
}

impl Entry {
    pub fn student(&self) -> &Student {
        &self.person.student
    }
}

/// Namesakes with no id get their class, and if that is not enough the number of their row.
fn tell_namesakes_apart(entries: &mut [Entry]) {
    qualify_by_class(entries.iter_mut().map(|it| &mut it.person).collect());
    let mut taken = HashSet::new();
    for Entry { person, row, .. } in entries {
        if !taken.insert(person.student.clone()) {
            person.student.qualifiers.push(format!("row {row}"));
        }
    }
}

fn check(entries: &[Entry]) -> Result<()> {
    let mut rows = HashMap::new();
    for entry in entries {
        let (student, row) = (entry.student(), entry.row);
        ensure!(
            student.name.chars().count() <= spelling::MAX_CHARS,
            text!(
                "the name in row {row} is longer than {most} characters. Put one student in each row",
                "numele de pe rândul {row} are peste {most} de caractere. Puneți un singur elev pe fiecare rând",
                most = spelling::MAX_CHARS
            )
        );
        if let Some(id) = &student.id
            && let Some(first) = rows.insert(id, row)
        {
            bail!(text!(
                "rows {first} and {row} both have the id {id:?}. Correct or delete one of them",
                "rândurile {first} și {row} au același id, {id:?}. Corectați sau ștergeți unul dintre ele"
            ));
        }
    }
    Ok(())
}
