//! A term's gradebook: one table in every format, and the folder that holds it with each
//! assignment's results and each student's page.

mod json;
mod sheet;
mod terminal;

use std::path::Path;

use anyhow::Result;

pub use self::json::json;
pub use self::sheet::{csv, xlsx};
pub use self::terminal::terminal;
use super::bundle::Sink;
use super::html::{self, FileNames};
use super::{bundle, units};
use crate::base::outputs;
use crate::grading::term::{Entry, Gradebook, Standing, Term};
use crate::model::{Lang, Student, Text, text};

impl Standing {
    /// Empty for what needs no word.
    pub fn text(self) -> Text {
        match self {
            Self::Graded | Self::NotDue => Text::default(),
            Self::Missing => text!("nothing was sent", "nu a trimis nimic"),
            Self::Open => text!("not graded yet", "încă fără notă"),
        }
    }

    /// The names are part of the JSON contract.
    pub fn code(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::Missing => "missing",
            Self::Open => "open",
            Self::NotDue => "not_due",
        }
    }
}

impl Entry {
    /// As a table shows it. [`legend`] explains the signs.
    pub fn sign(&self) -> String {
        match (self.standing, self.mark.map(units::points)) {
            (Standing::Missing, Some(mark)) => format!("({mark})"),
            (Standing::Missing, None) => "–".into(),
            (Standing::Open, _) => "?".into(),
            (_, mark) => mark.unwrap_or_default(),
        }
    }
}

pub fn legend() -> Text {
    text!(
        "A dash or brackets: nothing was sent. A question mark: not graded yet, and the average waits for it.",
        "Linie sau paranteze: nu a trimis nimic. Semnul întrebării: încă fără notă, iar media o așteaptă."
    )
}

pub fn check_folder(out: &Path, book: &Gradebook) -> Result<()> {
    let downloads = book.assignments.iter().flat_map(|it| {
        it.request
            .submissions
            .iter()
            .map(|path| it.request.home.join(path))
    });
    bundle::check_folder(out, &Vec::from_iter(downloads))
}

/// As [`bundle::each`], for a whole term.
pub fn each(term: &Term, lang: Lang, warn: &dyn Fn(&Text), put: &mut Sink) -> Result<Result<()>> {
    put(outputs::TERM_XLSX, &|out| {
        Ok(out.write_all(&xlsx(term, lang)?)?)
    })?;
    put(outputs::TERM_CSV, &|out| {
        Ok(out.write_all(&csv(term, lang)?)?)
    })?;
    put(outputs::TERM_PAGE, &|out| {
        Ok(out.write_all(html::term::page(term, lang)?.as_bytes())?)
    })?;
    let mut names = FileNames::default();
    for row in &term.students {
        let path = format!("{}/{}", outputs::STUDENTS_FOLDER, names.claim(&row.student));
        put(&path, &|out| {
            Ok(out.write_all(html::term::student_page(term, row, lang)?.as_bytes())?)
        })?;
    }

    let mut names = FileNames::default();
    let mut folder_of = |name: &str| names.claim_folder(&Student::named(name));
    for taken in [
        outputs::TERM_XLSX,
        outputs::TERM_CSV,
        outputs::TERM_PAGE,
        outputs::STUDENTS_FOLDER,
    ] {
        folder_of(taken);
    }
    let mut filled = Ok(());
    for (assignment, grading) in term.book.assignments.iter().zip(&term.gradings) {
        let (folder, secrecy) = (folder_of(&assignment.name), assignment.secrecy);
        if let Some(grading) = grading {
            let options = html::Options { lang, secrecy };
            filled = filled.and(bundle::each(grading, &options, warn, &mut |name, fill| {
                put(&format!("{folder}/{name}"), fill)
            })?);
        }
    }
    Ok(filled)
}
