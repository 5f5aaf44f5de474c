//! Takes one mark to Moodle. A class takes minutes, in which a colleague may be marking it too, so each
//! student is looked at again just before her mark is saved, and read back just after.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::change::Change;
use super::form::{self, Files};
use super::ledger::{Entry, Ledger};
use super::{State, standing};
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::class::moodle::assignment::Assignment;
use crate::class::moodle::http::Unreachable;
use crate::class::moodle::{LoginNeeded, Session};
use crate::model::{Text, text};

pub struct Courier<'a> {
    pub session: &'a Session,
    pub assignment: &'a Assignment,
    pub notify: bool,
    pub ledger: Mutex<Ledger>,
    /// Once the site stops answering, the rest are not tried.
    pub is_cut_off: AtomicBool,
}

pub struct Delivery {
    pub state: State,
    pub note: Option<Text>,
}

impl Courier<'_> {
    /// It fails only if the login has expired.
    pub fn deliver(&self, change: &Change) -> Result<Delivery> {
        if self.is_cut_off.load(Ordering::Relaxed) {
            return Ok(failed(text!(
                "Moodle stopped answering before this one. It is safe to send again.",
                "Moodle a încetat să răspundă înainte de această notă. Puteți trimite din nou fără grijă."
            )));
        }
        match self.save(change) {
            Err(error) if !error.is::<LoginNeeded>() => {
                self.is_cut_off
                    .fetch_or(error.is::<Unreachable>(), Ordering::Relaxed);
                Ok(failed(
                    describe_fact(&error)
                        .capitalised()
                        .then("", Text::verbatim(".")),
                ))
            }
            outcome => outcome,
        }
    }

    fn save(&self, change: &Change) -> Result<Delivery> {
        let (session, assignment, mut change) = (self.session, self.assignment, change.clone());
        let (draft, note) = match form::upload_files(session, &change)? {
            Files::NotTaken => (None, None),
            Files::Uploaded(draft) => (Some(draft), None),
            Files::LeftAlone(why) => {
                change.content.page = None;
                (None, Some(why))
            }
        };
        if standing::read_one(session, assignment, change.student)? != change.standing {
            return Ok(failed(text!(
                "Somebody has just changed this student's grade or feedback in Moodle, so it was left alone.",
                "Cineva tocmai a schimbat în Moodle nota sau feedbackul acestui elev, așa că au rămas neatinse."
            )));
        }
        let entry = Entry {
            content: change.content,
            before: change.standing.saved,
            confirmed: None,
        };
        let id = &change.mark.id;
        self.note(id, |ledger| ledger.announce(id, entry))?;

        let submitted = form::submit(session, assignment, &change, draft, self.notify);
        let now = standing::read_one(session, assignment, change.student)?;
        let dropped = change.dropped(&now);
        // A request whose reply was lost may have been carried out all the same.
        if dropped.is_some() || now.saved == change.standing.saved {
            submitted?;
        }
        if let Some(why) = dropped {
            return Ok(failed(why));
        }
        self.note(id, |ledger| ledger.confirm(id, change.content, now.saved))?;
        Ok(Delivery {
            state: State::Sent,
            note,
        })
    }

    fn note(&self, student: &str, edit: impl FnOnce(&mut Ledger)) -> Result<()> {
        let mut ledger = lock(&self.ledger);
        edit(&mut ledger);
        ledger.save_student(student)
    }
}

fn failed(why: Text) -> Delivery {
    Delivery {
        state: State::Failed(why),
        note: None,
    }
}
