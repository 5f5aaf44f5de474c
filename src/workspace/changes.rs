//! Saves a change whole or not at all.
//!
//! A change is made to the files as they are at that moment, and touches only what it names. So two
//! tabs, or a tab and an editor, get in each other's way only over the very same thing.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::history::Step;
use super::{Book, Stage, Workspace};
use crate::authoring::stress::adding::Addition;
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::grading::adjustments::Lapse;
use crate::grading::term::Assignment;
use crate::model::{Text, text};

/// What a request names is no longer there, or no longer as its page showed it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Stale(#[source] pub Text);

impl Default for Stale {
    fn default() -> Self {
        Self(text!(
            "nothing was saved, because this was changed meanwhile, by hand or in another tab. The page now shows it as it is: check it, and try again",
            "nu s-a salvat nimic, fiindcă între timp s-a schimbat ceva, de mână sau în altă filă. Pagina arată acum situația la zi: verificați-o și încercați din nou"
        ))
    }
}

/// What has to be as fit to grade after a change as it was before.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// By its name.
    Assignment(&'a str),
    Term,
    /// A problem is saved whatever its programs do.
    Nothing,
}

/// A change that is being put together. Only uploads move before it is saved.
pub struct Draft<'a> {
    pub book: Book,
    pub(super) workspace: &'a Workspace,
    pub(super) files: Vec<(PathBuf, Vec<u8>)>,
    /// Each from one path to another.
    pub(super) moves: Vec<(PathBuf, PathBuf)>,
    /// Removed again if the change is refused.
    pub(super) placed: Vec<PathBuf>,
    /// The ids of the decisions that it makes. It is refused if one would be set aside at once.
    pub(super) decided: Vec<String>,
    /// The change is refused unless these tests count once it is saved.
    pub(super) additions: Vec<Addition>,
}

/// The assignments in a change's scope, at one moment.
#[derive(Default)]
struct Survey {
    stages: Vec<(Assignment, Stage)>,
    faults: Vec<Text>,
}

impl Workspace {
    /// `about` completes "Undo: …".
    pub fn change<T>(
        &self,
        scope: Scope,
        about: Text,
        edit: impl FnOnce(&mut Draft) -> Result<T>,
    ) -> Result<T> {
        let mut history = lock(&self.history);
        let (mut draft, mut step) = (self.draft()?, Step::new(about));
        let before = self.survey(scope, &draft.book);
        let outcome = edit(&mut draft).and_then(|value| {
            draft.save(&mut step)?;
            draft.additions.iter().try_for_each(Addition::confirm)?;
            let mut next = self.draft()?;
            let after = self.survey(scope, &next.book);
            after.check(&before, &draft.decided)?;
            for (assignment, stage) in &before.stages {
                next.follow_the_work(&assignment.name, stage)?;
            }
            next.save(&mut step)?;
            Ok(value)
        });
        if outcome.is_ok() {
            history.push(step);
        } else {
            step.take_back();
            for path in &draft.placed {
                let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
            }
        }
        outcome
    }

    fn draft(&self) -> Result<Draft<'_>> {
        Ok(Draft {
            book: self.book()?,
            workspace: self,
            files: Vec::new(),
            moves: Vec::new(),
            placed: Vec::new(),
            decided: Vec::new(),
            additions: Vec::new(),
        })
    }

    fn survey(&self, scope: Scope, book: &Book) -> Survey {
        let assignments = match scope {
            Scope::Assignment(name) => Vec::from_iter(book.saved.named(name)),
            Scope::Term => Vec::from_iter(&book.saved.assignments),
            Scope::Nothing => Vec::new(),
        };
        let mut survey = Survey::default();
        for assignment in assignments {
            let stage = self.stage(assignment);
            survey.faults.extend(stage.refusal.clone());
            survey.stages.push((assignment.clone(), stage));
        }
        let gradings = survey.stages.iter().map(|(_, stage)| stage.grading.clone());
        if let Scope::Term = scope
            && let Err(error) = Self::term_of(&book.saved, gradings.collect())
        {
            survey.faults.push(describe_fact(&error));
        }
        survey
    }
}

impl Survey {
    /// A change may leave a fault that was there, since it may take several to mend them all.
    fn check(&self, before: &Self, decided: &[String]) -> Result<()> {
        if self.faults.len() > before.faults.len()
            && let Some(fault) = self.faults.iter().find(|it| !before.faults.contains(it))
        {
            bail!(fault.clone());
        }
        for (_, Stage { adjustments, .. }) in &self.stages {
            for decision in &adjustments.decisions {
                match adjustments.lapse(decision) {
                    None | Some(Lapse::Overruled) => {}
                    Some(lapse) if decided.contains(&decision.id()) => bail!(lapse.text()),
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }
}

impl Draft<'_> {
    /// What it has written so far is no new decision, and may stay set aside.
    pub fn carries_on_decisions(&mut self) {
        self.decided.clear();
    }

    pub(super) fn assignment(&self, name: &str) -> Result<&Assignment> {
        Ok(self.book.saved.named(name).ok_or_else(Stale::default)?)
    }

    /// The gradebook comes after the files that it names, and before those that it names no more.
    fn save(&mut self, step: &mut Step) -> Result<()> {
        if let Some(text) = self.book.new_text()? {
            self.files.push((self.workspace.file.clone(), text.into()));
        }
        let inside = |path: PathBuf| self.workspace.inside(&path);
        for (path, bytes) in self.files.drain(..) {
            step.write(inside(path)?, bytes)?;
        }
        for (from, to) in self.moves.drain(..) {
            step.rename(inside(from)?, inside(to)?)?;
        }
        Ok(())
    }
}
