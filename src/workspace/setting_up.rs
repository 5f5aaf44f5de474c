//! Changes what an assignment or the term is made of: its name, its settings, its problems and lists.
//!
//! A refusal here is in a form's words, and names no file, line or key.

use anyhow::{Result, ensure};

use super::{Book, Draft, Edit, PROBLEMS, Stale};
use crate::base::decimal;
use crate::base::locks::lock;
use crate::base::names::squashed;
use crate::grading::Scale;
use crate::model::{Decimal, Text, text};
use crate::problem::{self, KeyFault};

impl Draft<'_> {
    /// `assignment` is `None` for the term's own settings.
    pub fn change_setting(
        &mut self,
        assignment: Option<&str>,
        key: &str,
        edit: &Edit,
    ) -> Result<()> {
        edit.check_against(&self.book.get(assignment, key))?;
        match assignment {
            Some(old) if key == "name" => self.rename(old, edit.typed.trim())?,
            _ => self.book.set(assignment, key, &edit.typed)?,
        }
        self.book.check()?;
        if key == "missing" {
            self.book.check_missing_mark()?;
        }
        Ok(())
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        ensure!(
            !squashed(new).is_empty(),
            text!(
                "give the assignment a name, with a letter or a digit in it",
                "dați temei un nume, cu măcar o literă sau o cifră"
            )
        );
        if squashed(new) != squashed(old) && self.book.place(new).is_some() {
            ensure!(
                self.book.saved.named(new).is_none(),
                text!(
                    "another assignment has this name",
                    "altă temă are acest nume"
                )
            );
            // One that is set aside gives way.
            self.book.set_aside(new, false)?;
            self.pin_hand_ins(new)?;
            self.book.set_aside(new, true)?;
            self.book.rename(new, &self.book.free_name(new))?;
        }
        self.pin_hand_ins(old)?;
        lock(&self.workspace.renames).push([old, new].map(squashed));
        self.book.rename(old, new)
    }

    /// `path` is a built-in problem's name, or the path of one of her own.
    pub fn add_problem(&mut self, assignment: &str, path: &str) -> Result<()> {
        let is_builtin =
            || problem::builtins().is_ok_and(|all| all.iter().any(|it| it.name == path));
        let is_own = self
            .workspace
            .problem_names()
            .iter()
            .any(|it| format!("{PROBLEMS}/{it}") == path);
        ensure!(is_own || is_builtin(), Stale::default());
        self.include_problem(assignment, path, true)
    }

    pub fn include_problem(&mut self, assignment: &str, path: &str, is_on: bool) -> Result<()> {
        if self.book.saved.named(assignment).is_some() {
            self.name_the_only_problem(assignment)?;
        }
        self.book.include(assignment, "problems", path, is_on)?;
        if !is_on {
            self.forget_comparisons(assignment)?;
        }
        Ok(())
    }

    pub fn remove_download(&mut self, assignment: &str, path: &str) -> Result<()> {
        self.book.include(assignment, "downloads", path, false)
    }

    /// Takes away an assignment's worksheet, or else the term's class list, if it is still at `path`.
    pub fn remove_roster(&mut self, assignment: Option<&str>, path: &str) -> Result<()> {
        let key = if assignment.is_some() {
            "worksheet"
        } else {
            "roster"
        };
        ensure!(self.book.get(assignment, key) == path, Stale::default());
        self.book.set(assignment, key, "")?;
        let book = self.book.now()?;
        let mut assignments = book.assignments.iter();
        if let Some(needy) = assignments.find(|it| !it.classes.is_empty() && book.roster.is_none())
        {
            let (name, classes) = (&needy.name, needy.classes.join(", "));
            ensure!(
                self.book.saved.roster.is_none(),
                text!(
                    "“{name}” is set only for {classes}, and this list says who is in which class. Drop another list in its place, or first set that assignment for everyone",
                    "„{name}” este doar pentru {classes}, iar această listă arată cine în ce clasă este. Trageți altă listă în locul ei sau dați întâi acea temă tuturor"
                )
            );
        }
        Ok(())
    }
}

impl Book {
    /// Whether it can be read, with the changes so far.
    pub(super) fn check(&self) -> Result<()> {
        match self.now().map_err(anyhow::Error::downcast::<KeyFault>) {
            Ok(_) => Ok(()),
            Err(Ok(fault)) => Err(fault.remedy.into()),
            Err(Err(error)) => Err(error),
        }
    }

    /// A mark for sending nothing that is off the term's scale counts as the nearest one on it.
    pub fn check_missing_mark(&self) -> Result<(), Text> {
        let scale = self.saved.scale.clone().unwrap_or(Scale::up_to(100.0));
        let Some(mark) = decimal::parse_typed(&self.get(None, "missing")) else {
            return Ok(());
        };
        if scale.within(mark) == mark {
            return Ok(());
        }
        let [mark, low, high] = [mark, scale.low(), scale.high()].map(Decimal);
        Err(text!(
            "{mark} is not on your scale of marks. Give a mark from {low} to {high}, or skip",
            "{mark:#} nu este pe scara de note. Scrieți o notă de la {low:#} la {high:#} sau ignoră"
        ))
    }
}
