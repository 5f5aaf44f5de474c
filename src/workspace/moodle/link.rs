//! Ties an assignment of the term to one of Moodle's, or unties it.

use anyhow::{Result, bail, ensure};

use crate::base::names::squashed;
use crate::class::moodle::Address;
use crate::model::{Lang, text};
use crate::workspace::{Book, Draft, Edit, Stale};

const KEY: &str = "moodle";

impl Book {
    /// The name of the assignment that has this address, even if it is set aside.
    pub fn linked_to(&self, address: &Address) -> Option<String> {
        let has_it = |name: &String| self.link_of(name).as_ref() == Some(address);
        self.names().into_iter().find(has_it)
    }

    fn link_of(&self, assignment: &str) -> Option<Address> {
        self.get(Some(assignment), KEY).parse().ok()
    }
}

impl Draft<'_> {
    /// Gives the assignment's name. One that is new, or has only a number, takes Moodle's `title`.
    pub(super) fn link(
        &mut self,
        assignment: Option<&str>,
        address: &Address,
        title: &str,
        lang: Lang,
    ) -> Result<String> {
        if let Some(other) = self.book.linked_to(address) {
            bail!(text!(
                "“{other}” already takes its work from this address",
                "„{other}” își ia deja lucrările de la această adresă"
            ));
        }
        let title = Some(title.trim()).filter(|it| !squashed(it).is_empty());
        let name = match (assignment, title) {
            (None, Some(title)) => self.book.add(title),
            (None, None) => self.book.add_numbered(lang),
            (Some(name), Some(title)) if Book::is_numbered(name) => self.retitle(name, title)?,
            (Some(name), _) => name.to_owned(),
        };
        ensure!(self.book.link_of(&name).is_none(), Stale::default());
        self.book.set(Some(&name), KEY, &address.to_string())?;
        Ok(name)
    }

    fn retitle(&mut self, name: &str, title: &str) -> Result<String> {
        if squashed(title) == squashed(name) {
            return Ok(name.to_owned());
        }
        let typed = self.book.free_name(title);
        let edit = Edit { typed, was: None };
        self.change_setting(Some(name), "name", &edit)?;
        Ok(edit.typed)
    }

    /// What was fetched stays on the disk.
    pub fn unlink(&mut self, assignment: &str, address: &Address) -> Result<()> {
        let is_as_shown = self.book.link_of(assignment).as_ref() == Some(address);
        ensure!(is_as_shown, Stale::default());
        self.book.set(Some(assignment), KEY, "")
    }
}
