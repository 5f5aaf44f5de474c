//! Changes how students hand an assignment in on the class's site, and what they see of it there.

use anyhow::{Result, ensure};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{Draft, Stale};
use crate::base::{Explain, InField, tree};
use crate::grading::privacy::Secrecy;
use crate::model::text;

/// What one student may be given beyond the others.
#[derive(Clone, Copy)]
pub enum Allowance {
    Time,
    Tries,
}

impl Allowance {
    pub const ALL: [Self; 2] = [Self::Time, Self::Tries];

    /// In the term file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Time => "extensions",
            Self::Tries => "extra_tries",
        }
    }
}

impl Draft<'_> {
    pub fn take_hand_ins(&mut self, assignment: &str, is_on: bool) -> Result<()> {
        if self
            .book
            .saved
            .named(assignment)
            .is_some_and(|it| it.is_by_hand)
        {
            self.book.start_list(assignment, "problems")?;
        }
        self.set_flag(assignment, "hand_in", is_on)
    }

    pub fn release(&mut self, assignment: &str, is_released: bool) -> Result<()> {
        self.set_flag(assignment, "released", is_released)
    }

    /// Those who were given more time keep it, unless the class's own dates are still ahead. Those
    /// dates are never moved, which could make work late.
    pub fn close(&mut self, assignment: &str) -> Result<()> {
        let ended = TimeZone::system().to_datetime(Timestamp::now() - SignedDuration::from_mins(1));
        let found = self.assignment(assignment)?;
        let dates = [
            found.hand_in.opens,
            found.request.policy.deadline.map(|it| it.0),
        ];
        if dates.into_iter().flatten().any(|it| it > ended) {
            return self.take_hand_ins(assignment, false);
        }
        let closes = ended.strftime("%Y-%m-%d %H:%M").to_string();
        self.book.set(Some(assignment), "closes", &closes)
    }

    pub fn show_tests(&mut self, assignment: &str, are_shown: bool) -> Result<()> {
        self.set_flag(assignment, "hide_tests", false)?;
        self.set_flag(assignment, "show_tests", are_shown)?;
        let book = self.book.now()?;
        let secrecy = book.named(assignment).map(|it| it.secrecy);
        if !are_shown && matches!(secrecy, Some(Secrecy::Show)) {
            // The top of the file shows them.
            self.set_flag(assignment, "hide_tests", true)?;
        }
        Ok(())
    }

    fn set_flag(&mut self, assignment: &str, key: &str, is_on: bool) -> Result<()> {
        let typed = if is_on { "true" } else { "" };
        self.book.set(Some(assignment), key, typed)
    }

    pub fn give_time(&mut self, assignment: &str, student: &str, until: &str) -> Result<()> {
        let student = self.as_listed(assignment, Allowance::Time, student)?;
        let mut give = || {
            ensure!(
                !until.trim().is_empty(),
                text!(
                    "say until when, such as 2027-03-08 18:00",
                    "scrieți până când, de exemplu 08.03.2027 18:00"
                )
            );
            let key = Allowance::Time.key();
            self.book
                .set_for_student(assignment, key, &student, until.trim())?;
            self.book.check()
        };
        Ok(give().in_field("until")?)
    }

    /// It is one more at each of the assignment's problems.
    pub fn give_try(&mut self, assignment: &str, student: &str) -> Result<()> {
        let student = self.as_listed(assignment, Allowance::Tries, student)?;
        let mut given = self.assignment(assignment)?.hand_in.extra_tries.iter();
        let so_far = given
            .find(|(name, _)| *name == student)
            .map_or(0, |it| it.1);
        let (key, count) = (Allowance::Tries.key(), (so_far + 1).to_string());
        self.book
            .set_for_student(assignment, key, &student, &count)?;
        self.book.check()
    }

    /// `student` is as the file spells her, and need not be on the class list any more.
    pub fn take_back(
        &mut self,
        assignment: &str,
        allowance: Allowance,
        student: &str,
    ) -> Result<()> {
        let given = self.book.by_student(assignment, allowance.key());
        ensure!(
            given.iter().any(|(name, _)| name == student),
            Stale::default()
        );
        self.book
            .set_for_student(assignment, allowance.key(), student, "")
    }

    /// The name under which she already has this allowance, or else one that a namesake cannot take from her.
    fn as_listed(&self, assignment: &str, allowance: Allowance, student: &str) -> Result<String> {
        let roster = self.book.saved.load_roster()?;
        let roster = roster
            .explain(|| text!("add the class list first", "adăugați întâi lista elevilor"))?
            .directory;
        let place = roster.find_typed(student).in_field("student")?;
        let given = self.book.by_student(assignment, allowance.key());
        let mut names = given.into_iter().map(|(name, _)| name);
        let known = names.find(|name| roster.find_typed(name) == Ok(place));
        Ok(known.unwrap_or_else(|| roster.lasting_label(place)))
    }

    /// Lists its folder of hand-ins as a download, so that it keeps that folder under any name.
    pub(super) fn pin_hand_ins(&mut self, assignment: &str) -> Result<()> {
        let book = self.book.now()?;
        let Some(found) = book.named(assignment).filter(|it| !it.is_by_hand) else {
            return Ok(());
        };
        let folder = &found.hand_in.folder;
        if self.workspace.folder.join(folder).exists() {
            self.book
                .include(assignment, "downloads", &tree::slashed(folder), true)?;
        }
        Ok(())
    }
}
