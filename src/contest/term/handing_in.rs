//! Takes a try in: into the database, then into its assignment's folder, and only then acknowledges it.

use std::path::Path;

use anyhow::Result;

use super::folder::{Folder, plain_name};
use super::tries::{self, Try};
use super::{Conditions, TermSite, local};
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::class::intake;
use crate::contest::submissions::{NewSubmission, check_pace};
use crate::contest::{Access, Contest, OrRefusal, Receipt, Refusal, Sending};
use crate::model::{Text, text};

/// Why she cannot send now, if she cannot. `tries` are hers at the problem.
pub fn obstacle(conditions: &Conditions, access: Access, tries: &[Try]) -> Option<Refusal> {
    if access.sending == Sending::Refused {
        return Some(Refusal::Closed);
    }
    (tries::left(conditions, tries) == Some(0)).then(|| Refusal::NoTriesLeft {
        may_get_one_back: tries.iter().any(Try::is_unseen),
    })
}

impl Contest {
    /// The name under which the term's intake reads it as the same program.
    pub(in crate::contest) fn name_in_term(
        &self,
        problem: &str,
        language: &str,
        sent: &str,
    ) -> String {
        let known = self.all_languages().get(language);
        match known.and_then(|it| it.extensions.first()) {
            Some(ending) => format!("{}.{ending}", plain_name(problem)),
            None if intake::is_zip(sent) => format!("{}.zip", plain_name(problem)),
            // The name of a single answer says which test it is for.
            None => plain_name(sent),
        }
    }

    pub(in crate::contest) fn hand_in(
        &self,
        term: &TermSite,
        position: usize,
        new: &NewSubmission,
    ) -> OrRefusal<Receipt> {
        let _alone = lock(&term.writing);
        let course = term.course();
        let conditions = course.conditions_on(new.account, position);
        let conditions = conditions.ok_or(Refusal::NotFound)?;
        let access = Access::in_term(&conditions, local(new.sent));
        let (offer, problem) = (conditions.offer, &term.definition(position).name);
        let folder = Folder::open(&course, offer).inspect_err(|error| {
            lock(&term.behind).insert(offer.folder().into(), trouble(offer.folder(), error));
        })?;
        let receipt = self.store.write(|db| {
            folder.import(db, term, self.all_languages())?;
            if let Some(id) = new.repeats(db)? {
                return Ok(Receipt::new(id));
            }
            if access.sending != Sending::Refused
                && let Some(id) = new.twin(db)?
            {
                return Ok(Receipt {
                    id,
                    is_earlier: true,
                });
            }
            let mut own = tries::of_student(db, new.account)?;
            let own = own.remove(&tries::key(new.problem)).unwrap_or_default();
            if let Some(refusal) = obstacle(&conditions, access, &own) {
                return Err(refusal);
            }
            check_pace(db, new.account, new.sent)?;
            let (id, last) = (new.insert(db)?, own.iter().map(|it| it.attempt).max());
            let member = conditions.member;
            folder.place(db, id, member, problem, new.file_name, last.unwrap_or(0))?;
            Ok(Receipt::new(id))
        })?;
        self.queue.wake();
        match term.note_outcome(offer.folder(), folder.save(&self.store)) {
            true => Ok(receipt),
            false => Err(Refusal::NotDelivered),
        }
    }

    /// Gives the folder and the database each what only the other has.
    pub(super) fn mend_folder(&self, term: &TermSite, path: &Path) {
        let _alone = lock(&term.writing);
        let course = term.course();
        let mend = || {
            let Some(offer) = course.offers.iter().find(|it| it.folder() == path) else {
                return Ok(());
            };
            let folder = Folder::open(&course, offer)?;
            (self.store).write(|db| folder.import(db, term, self.all_languages()))?;
            self.queue.wake();
            folder.save(&self.store)
        };
        term.note_outcome(path, mend());
    }

    pub(super) fn catch_folders_up(&self, term: &TermSite) {
        let behind = Vec::from_iter(lock(&term.behind).keys().cloned());
        for folder in behind {
            self.mend_folder(term, &folder);
        }
    }
}

impl TermSite {
    /// Returns whether the folder is up to date.
    fn note_outcome(&self, folder: &Path, saved: Result<()>) -> bool {
        let mut behind = lock(&self.behind);
        match &saved {
            Ok(()) => behind.remove(folder),
            Err(error) => behind.insert(folder.into(), trouble(folder, error)),
        };
        saved.is_ok()
    }
}

fn trouble(folder: &Path, error: &anyhow::Error) -> Text {
    let (shown, Text { en, ro }) = (folder.display(), describe_fact(error));
    text!(
        "the students' work cannot be put in {shown}, so their marks may lack some of it: {en}. cairn keeps trying",
        "lucrările elevilor nu pot fi puse în {shown}, așa că unele pot lipsi din note: {ro}. cairn încearcă în continuare"
    )
}
