//! What one student sees of the term: her assignments, her tries and her marks. It holds nothing that
//! she may not know.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::DateTime;

use super::handing_in::obstacle;
use super::tries::{self, BestTry, Tries};
use super::{Conditions, LateCost, TermSite, local};
use crate::base::locks::lock;
use crate::contest::{Access, Account, Contest, OrRefusal, SubmissionInfo, clock};
use crate::grading::policy::LatePenalty;
use crate::grading::term::Standing;
use crate::model::{Marking, Student, Text};

/// By the assignment's folder of hand-ins, and then by the roster's student.
pub type Marks = HashMap<PathBuf, HashMap<Student, ReleasedMark>>;

#[derive(Clone, Debug)]
pub struct ReleasedMark {
    pub mark: Option<f64>,
    /// The scale's highest mark.
    pub top: f64,
    pub standing: Standing,
    pub works: Vec<ReleasedWork>,
    /// On a mark that was given by hand, and so has no problem.
    pub comments: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ReleasedWork {
    /// Its name.
    pub problem: String,
    pub score: Option<f64>,
    pub max_score: f64,
    /// The try that counts. `None` if the work did not come through the site.
    pub attempt: Option<u32>,
    pub marking: Marking,
}

pub struct OwnAssignment {
    pub name: String,
    /// Her last minute that is on time.
    pub due: Option<DateTime>,
    pub is_overdue: bool,
    /// She has more time than the class.
    pub is_extended: bool,
    /// The last minute in which her work is taken.
    pub closes: Option<DateTime>,
    pub takes_work: bool,
    pub late_penalty: Option<LatePenalty>,
    /// What a try would cost her now.
    pub late_now: Option<LateCost>,
    pub is_before_she_joined: bool,
    /// Empty if it is not handed in here.
    pub problems: Vec<OwnProblem>,
    pub mark: OwnMark,
}

pub enum OwnMark {
    NotReleased,
    BeingWorkedOut,
    Released(ReleasedMark),
}

pub struct OwnProblem {
    pub position: usize,
    pub key: String,
    pub name: String,
    pub title: Text,
    /// Of the tests.
    pub max_score: f64,
    /// Each try's submission, by its number.
    pub tries: HashMap<u32, i64>,
    pub tries_left: Option<u32>,
    /// She learns only how the examples went.
    pub is_sealed: bool,
    pub is_waiting: bool,
    /// As far as the site can tell, which knows nothing of what the teacher decided.
    pub best: Option<BestTry>,
    /// She knows that a try has all the points of the tests, late or not.
    pub is_solved: bool,
    /// Why she cannot send now.
    pub obstacle: Option<Text>,
}

impl OwnAssignment {
    /// Her work on the problem, once its score is released.
    pub fn released(&self, problem: &OwnProblem) -> Option<&ReleasedWork> {
        let OwnMark::Released(mark) = &self.mark else {
            return None;
        };
        let mut works = mark.works.iter();
        works.find(|it| it.problem == problem.name && it.score.is_some())
    }
}

impl Contest {
    /// Takes the place of all that was published. A student gets her mark only while it is released.
    pub fn publish(&self, marks: Marks) {
        if let Some(term) = &self.term {
            *lock(&term.marks) = Arc::new(marks);
        }
    }

    /// In the term's order.
    pub fn own_assignments(&self, account: &Account) -> OrRefusal<Vec<OwnAssignment>> {
        let Some(term) = &self.term else {
            return Ok(Vec::new());
        };
        let (course, now) = (term.course(), local(clock::now()));
        let tries = self.store.read(|db| tries::of_student(db, account.id))?;
        let all = (0..course.offers.len()).filter_map(|at| course.conditions(account.id, at));
        Ok(all.filter_map(|it| term.own(&it, &tries, now)).collect())
    }

    /// The one that has the problem at this position. `None` in a contest.
    pub fn own_assignment(
        &self,
        account: &Account,
        problem: usize,
    ) -> OrRefusal<Option<OwnAssignment>> {
        let Some(term) = &self.term else {
            return Ok(None);
        };
        let (course, now) = (term.course(), local(clock::now()));
        let tries = self.store.read(|db| tries::of_student(db, account.id))?;
        let conditions = course.conditions_on(account.id, problem);
        Ok(conditions.and_then(|it| term.own(&it, &tries, now)))
    }

    /// `None` in a contest.
    pub fn assignment_name(&self, sent: &SubmissionInfo) -> Option<String> {
        let course = self.term.as_ref()?.course();
        let conditions = course.conditions_on(sent.account, sent.problem)?;
        Some(conditions.assignment().name.clone())
    }

    /// `None` if it was on time, as in a contest every submission is.
    pub fn late_cost(&self, sent: &SubmissionInfo) -> Option<LateCost> {
        let course = self.term.as_ref()?.course();
        let conditions = course.conditions_on(sent.account, sent.problem)?;
        conditions.late_cost(local(sent.at))
    }
}

impl TermSite {
    /// `None` if there is nothing of it that she may see.
    fn own(&self, conditions: &Conditions, tries: &Tries, now: DateTime) -> Option<OwnAssignment> {
        let (access, assignment) = (Access::in_term(conditions, now), conditions.assignment());
        let mark = match conditions.shows_mark(now) {
            true => self.mark(conditions),
            false => OwnMark::NotReleased,
        };
        let positions = &conditions.offer.problems;
        if !access.sees_problems || (positions.is_empty() && !conditions.shows_mark(now)) {
            return None;
        }
        let problem = |&at: &usize| self.own_problem(at, conditions, access, tries);
        Some(OwnAssignment {
            name: assignment.name.clone(),
            due: conditions.due(),
            is_overdue: conditions.is_overdue(now),
            is_extended: conditions.is_extended(),
            closes: conditions.closes(),
            takes_work: !conditions.has_closed(now),
            late_penalty: assignment.request.policy.late_penalty,
            late_now: conditions.late_cost(now),
            is_before_she_joined: conditions.is_before_she_joined,
            problems: positions.iter().map(problem).collect(),
            mark,
        })
    }

    fn mark(&self, conditions: &Conditions) -> OwnMark {
        let marks = lock(&self.marks).clone();
        let class = marks.get(conditions.offer.folder());
        match class.and_then(|it| it.get(conditions.member.in_term.as_ref()?)) {
            Some(mark) => OwnMark::Released(mark.clone()),
            None => OwnMark::BeingWorkedOut,
        }
    }

    fn own_problem(
        &self,
        position: usize,
        conditions: &Conditions,
        access: Access,
        tries: &Tries,
    ) -> OwnProblem {
        let (problem, is_sealed) = (self.problem(position), !access.sees_scores);
        let own = tries.get(&tries::key(&problem.key));
        let own = own.map_or(&[][..], Vec::as_slice);
        OwnProblem {
            position,
            key: problem.key.clone(),
            name: problem.definition.name.clone(),
            title: problem.definition.title.clone(),
            max_score: problem.definition.groups.points,
            tries: own.iter().map(|it| (it.attempt, it.submission)).collect(),
            tries_left: tries::left(conditions, own),
            is_sealed,
            // How long the secret tests take is a secret too.
            is_waiting: !is_sealed && own.iter().any(|it| it.is_waiting),
            best: tries::best(conditions, own).filter(|_| !is_sealed),
            is_solved: !is_sealed
                && own
                    .iter()
                    .any(|it| it.score >= Some(problem.definition.groups.points)),
            obstacle: obstacle(conditions, access, own).map(|it| it.text()),
        }
    }
}
