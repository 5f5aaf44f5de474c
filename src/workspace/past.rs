//! Keeps work from earlier years with an assignment, or with the whole term.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Draft, Scope, Workspace};
use crate::class::intake::{self, Past};
use crate::grading::term::PAST;
use crate::model::{Text, text};

pub fn adding_past() -> Text {
    text!(
        "adding work from earlier years",
        "adăugarea lucrărilor din anii trecuți"
    )
}

impl Workspace {
    /// Every assignment is compared with these from now on. They stay where they are.
    pub fn keep_past(&self, paths: &[PathBuf]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        // The term may have no assignment yet, and so nothing else that would read them.
        let options = intake::Options::new(&self.options.languages);
        let past = Past::read(paths, intake::NamedBy::Command, &[], &options)?;
        self.change(Scope::Term, adding_past(), |draft| {
            for place in &past.places {
                draft.include_past(None, &self.name_of_past(place)?, true)?;
            }
            Ok(())
        })
    }

    /// As the term's file lists it. `place` is absolute.
    fn name_of_past(&self, place: &Path) -> Result<String> {
        let shown = place.display();
        // One assignment's work would be another's past, and every change would seem to alter it.
        ensure!(
            !self.folder.starts_with(place),
            text!(
                "{shown} holds this term's own work. Name a folder with only the work from earlier years",
                "{shown} cuprinde chiar lucrările acestui semestru. Alegeți un dosar doar cu lucrările din anii trecuți"
            )
        );
        if place.starts_with(&self.folder) {
            Ok(self.relative(place))
        } else {
            Ok(shown.to_string())
        }
    }
}

impl Draft<'_> {
    /// Takes what was dropped on the assignment's page.
    pub fn add_past(&mut self, assignment: &str, batch: &str) -> Result<()> {
        let folder = format!("{}/{PAST}", self.folder_of(assignment));
        let path = self.place(batch, &folder, PAST)?;
        self.include_past(Some(assignment), &path, true)
    }

    /// `assignment` is `None` for the whole term. No file is deleted.
    pub fn include_past(
        &mut self,
        assignment: Option<&str>,
        path: &str,
        is_on: bool,
    ) -> Result<()> {
        let mut paths = self.book.list(assignment, PAST);
        if !is_on {
            paths.retain(|it| it != path);
        } else if !paths.iter().any(|it| it == path) {
            paths.push(path.to_owned());
        }
        self.book.set_list(assignment, PAST, paths)
    }
}
