//! Reads the teacher's list of students, joins submitters to it, and fills in a platform's grades.
//!
//! A roster is a class list, a Moodle grading worksheet or a Canvas gradebook, as CSV or XLSX.
//! A mark in the wrong row is worse than none, so every doubt goes on the review list.

mod canvas;
mod directory;
mod enrolment;
mod identify;
mod index;
mod lateness;
mod list;
mod marks;
mod moodle;
mod names;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use self::directory::Directory;
use self::enrolment::Enrolment;
use crate::base::Explain;
use crate::base::names::squashed;
use crate::base::outputs;
use crate::base::table::Table;
use crate::class::senders::Class;
use crate::grading::Grading;
use crate::grading::policy::Deadline;
use crate::grading::review::Question;
use crate::model::{Lang, Late, Student, Text, text};

#[derive(Clone, Debug)]
pub struct Roster {
    path: PathBuf,
    /// From the header down, if there is one.
    table: Table,
    index: index::Index,
    form: Form,
    joined: identify::Joined,
}

#[derive(Clone, Debug)]
enum Form {
    List,
    Moodle(moodle::Worksheet),
    Canvas(canvas::Gradebook),
}

/// A platform's own file, ready to upload.
#[derive(Debug)]
pub struct Filled {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub warnings: Vec<Text>,
    /// What a flag can do about the warnings.
    pub remedy: Option<Text>,
    questions: Vec<Question>,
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

    fn recognise(path: &Path, mut table: Table) -> Result<Self> {
        let (form, entries) = if let Some((sheet, entries)) = moodle::read(&mut table)? {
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
        let kinds = (
            matches!(form, Form::Moodle(_)),
            matches!(form, Form::Canvas(_)),
        );
        let index = index::Index::new(entries, &table, kinds.0, kinds.1);
        Ok(Self {
            path: path.into(),
            table,
            index,
            form,
            joined: Default::default(),
        })
    }

    /// Whether it is no platform's file.
    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::List)
    }

    /// Whether this name, or a name among its words, is on the roster.
    pub fn has(&self, name: &str) -> bool {
        !self.index.with_name(name).is_empty() || !self.index.within(name).is_empty()
    }

    /// Gives each sender the roster's name and id, where it is certain who they are, and adds those
    /// who sent nothing.
    pub fn enrol(&mut self, class: &mut Class, problems: usize) {
        self.joined = identify::join(&self.index, class, problems);
    }

    /// Each student with her class, in order.
    pub fn students(&self) -> impl Iterator<Item = (Student, Option<String>)> {
        (self.index.entries.iter().enumerate())
            .map(|(at, entry)| (self.index.student(at), entry.class.clone()))
    }

    /// Of a student whom [`Self::enrol`] has named.
    pub fn position(&self, student: &Student) -> Option<usize> {
        self.joined.positions.get(student).copied()
    }

    /// Of the one student whom a teacher means by this name or id.
    pub fn position_of(&self, typed: &str) -> Option<usize> {
        let students = Vec::from_iter(self.students().map(|(student, _)| student));
        Directory::new(students.iter()).find(typed).ok()
    }

    /// Of a student from another list, who may be in one of these classes.
    pub fn position_by_name(&self, student: &Student, classes: &[String]) -> Option<usize> {
        let name = student
            .name
            .split_once(" (")
            .map_or(&*student.name, |(name, _)| name);
        let places = Vec::from_iter(classes.iter().chain([&student.name]).map(String::as_str));
        let mut rows = self.index.in_class(self.index.with_name(name), &places);
        if rows.len() > 1 {
            rows.retain(|&at| self.index.entries[at].student.id == student.id);
        }
        rows.first().copied().filter(|_| rows.len() == 1)
    }

    pub fn class_of(&self, student: &Student) -> Option<String> {
        self.index.entries[self.position(student)?].class.clone()
    }

    /// Everyone is in an empty list of classes.
    pub fn is_in(&self, position: usize, classes: &[String]) -> bool {
        let own = self.index.entries[position].class.as_deref().map(squashed);
        classes.is_empty() || classes.iter().any(|class| Some(squashed(class)) == own)
    }

    /// The roster, if it has each of these classes.
    pub fn having<'a>(roster: Option<&'a Self>, classes: &[String]) -> Result<&'a Self> {
        let has = |it: &&Self| {
            classes
                .chunks(1)
                .all(|class| (0..it.index.entries.len()).any(|at| it.is_in(at, class)))
        };
        let list = classes.join(", ");
        Ok(roster.filter(has).ok_or_else(|| text!(
        "no roster has the classes {list}. Give one with a column Class, and check their names",
        "niciun catalog nu are clasele {list}. Dați unul cu o coloană Clasa și verificați numele lor"
    ))?)
    }

    pub fn lateness(&self, student: &Student, deadline: Option<Deadline>) -> Option<Late> {
        let Form::Moodle(sheet) = &self.form else {
            return None;
        };
        let row = self
            .table
            .row(self.index.entries[self.position(student)?].row)?;
        lateness::of(row, sheet.status, deadline).filter(|_| !self.joined.is_foreign)
    }

    /// The grades in the platform's file that a person typed, and that differ from cairn's.
    pub fn typed_grades(&self, grading: &Grading) -> Vec<Question> {
        let filled = self.filled(grading, Lang::En).ok().flatten();
        filled.map(|filled| filled.questions).unwrap_or_default()
    }

    /// What the teacher should know about how the file was read.
    pub fn notes(&self) -> &[Text] {
        &self.table.notes
    }

    /// Whether Moodle would take a page for this student.
    pub fn takes_feedback(&self, student: &Student) -> bool {
        self.index.is_moodle
            && !self.joined.is_foreign
            && self.joined.positions.contains_key(student)
    }

    /// The roster with its grades filled in, or `None` for a class list. The grading's scale counts
    /// only where the file states no maximum of its own.
    pub fn filled(&self, grading: &Grading, lang: Lang) -> Result<Option<Filled>> {
        let mut marks = marks::Marks::new(self.table.clone());
        let graded = marks.pair(&self.index.entries, &self.joined.positions, grading);
        let (name, done) = match &self.form {
            _ if self.joined.is_foreign => return Ok(None),
            Form::List => return Ok(None),
            Form::Moodle(sheet) => (
                outputs::MOODLE,
                sheet.fill(&mut marks, &graded, grading, lang),
            ),
            Form::Canvas(book) => (outputs::CANVAS, book.fill(&mut marks, &graded, grading)),
        };
        done.explain(|| {
            text!(
                "cannot fill in {shown}",
                "nu se poate completa {shown}",
                shown = self.path.display()
            )
        })?;
        marks.warn_of_formulas(name);
        Ok(Some(Filled {
            name,
            bytes: marks.table.to_csv()?,
            warnings: marks.warnings,
            remedy: marks.remedy,
            questions: marks.questions,
        }))
    }
}

fn check(entries: &[Enrolment]) -> Result<()> {
    let mut rows = HashMap::new();
    for Enrolment { student, row, .. } in entries {
        ensure!(
            student.name.chars().count() <= names::MAX_CHARS,
            text!(
                "the name in row {row} is longer than {most} characters. Put one student in each row",
                "numele de pe rândul {row} are peste {most} de caractere. Puneți un singur elev pe fiecare rând",
                most = names::MAX_CHARS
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
