//! One student's dates and tries for one assignment. What she may see by them is for `access` to say.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::course::{Member, Offer};
use crate::class::{Arrival, Due};
use crate::contest::Millis;
use crate::grading::policy::{Deadline, Penalty, has_passed};
use crate::grading::term::Assignment;
use crate::model::Late;

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub(super) offer: &'a Offer,
    pub(super) member: &'a Member,
    pub is_for_her_class: bool,
    pub(super) is_before_she_joined: bool,
    pub(super) extension: Option<Deadline>,
    pub(super) extra_tries: u32,
}

/// How late a try is, and what the assignment's rule takes off for that.
#[derive(Clone, Copy)]
pub struct LateCost {
    pub late: Late,
    pub penalty: Option<Penalty>,
}

impl LateCost {
    pub fn taken_from(self, score: f64) -> f64 {
        self.penalty.map_or(score, |it| it.taken_from(score))
    }
}

/// On the teacher's clock.
pub fn local(moment: Millis) -> DateTime {
    TimeZone::system().to_datetime(Timestamp::from_millisecond(moment).unwrap_or_default())
}

impl Conditions<'_> {
    pub fn assignment(&self) -> &Assignment {
        &self.offer.assignment
    }

    fn class_deadline(&self) -> Option<DateTime> {
        self.assignment().request.policy.deadline.map(|it| it.0)
    }

    fn extension(&self) -> Option<DateTime> {
        self.extension.map(|it| it.0)
    }

    /// The last minute in which her work is taken. `None` if there is no last one.
    pub(super) fn closes(&self) -> Option<DateTime> {
        let Deadline(for_class) = self.assignment().hand_in.closes?;
        Some(for_class).max(self.extension())
    }

    /// The last minute in which her work is both taken and on time.
    pub(super) fn due(&self) -> Option<DateTime> {
        let deadline = self.class_deadline().max(self.extension());
        deadline.or(self.closes())
    }

    fn class_due(&self) -> Option<DateTime> {
        let closes = self.assignment().hand_in.closes;
        self.class_deadline().or(closes.map(|it| it.0))
    }

    pub(super) fn is_extended(&self) -> bool {
        self.class_due().is_some() && self.due() > self.class_due()
    }

    /// For each problem. `None` if they are not limited.
    pub(super) fn tries(&self) -> Option<u32> {
        Some(self.assignment().hand_in.tries? + self.extra_tries)
    }

    pub fn has_opened(&self, now: DateTime) -> bool {
        self.assignment().hand_in.opens.is_none_or(|it| it <= now)
    }

    pub fn has_closed(&self, now: DateTime) -> bool {
        !self.assignment().hand_in.is_on || self.closes().is_some_and(|it| has_passed(it, now))
    }

    pub(super) fn is_overdue(&self, now: DateTime) -> bool {
        self.due().is_some_and(|it| has_passed(it, now))
    }

    /// The class's time is up, and hers is not.
    pub fn is_in_extra_time(&self, now: DateTime) -> bool {
        self.class_due().is_some_and(|it| has_passed(it, now))
            && self.extension().is_some_and(|it| !has_passed(it, now))
    }

    /// As grading reckons it. `None` for a try that is on time.
    pub(super) fn late_cost(&self, sent: DateTime) -> Option<LateCost> {
        let own = self.extension().map(|it| Due::Extended(Some(it)));
        let arrival = Arrival {
            sent: Some(sent),
            due: own.unwrap_or_default(),
            ..Arrival::default()
        };
        let late = arrival.lateness(self.class_deadline()).late()?;
        let rule = self.assignment().request.policy.late_penalty;
        let penalty = rule.map(|it| it.for_being(late));
        Some(LateCost {
            late,
            penalty: penalty.filter(|it| !it.is_free()),
        })
    }
}
