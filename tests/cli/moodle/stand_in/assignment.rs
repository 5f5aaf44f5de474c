//! One assignment: its settings, the work handed in, and the grades.

use std::collections::{BTreeMap, BTreeSet};

use super::site::{Id, Time};

#[derive(Clone, Debug, Default)]
pub struct Assignment {
    pub id: Id,
    /// The number in its page's address.
    pub cmid: Id,
    /// The number in its files' addresses.
    pub context: Id,
    pub name: String,
    pub grading: Grading,
    pub rubric: bool,
    pub due: Time,
    pub cutoff: Time,
    pub teams: bool,
    pub separate_groups: bool,
    pub blind: bool,
    pub workflow: bool,
    pub drafts: bool,
    pub file_submissions: bool,
    pub online_text: bool,
    pub feedback_comments: bool,
    pub feedback_files: bool,
    /// A row's id comes from its place, here and in `grades`.
    pub attempts: Vec<Attempt>,
    pub grades: Vec<Grade>,
    pub flags: BTreeMap<Id, Flags>,
    /// Due dates that replace `due`.
    pub overrides: BTreeMap<Owner, Time>,
    /// Students whose grade is locked in the gradebook.
    pub locked: BTreeSet<Id>,
    /// Marks typed into the gradebook, by student.
    pub overridden: BTreeMap<Id, f64>,
    /// What the gradebook still holds after an earlier attempt was graded, which does not reach it.
    pub stale_gradebook: BTreeMap<Id, Option<f64>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Grading {
    #[default]
    None,
    Points(u32),
    Scale(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    User(Id),
    /// Group 0 is the default group.
    Group(Id),
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub owner: Owner,
    pub number: i64,
    pub status: Status,
    pub time: Time,
    pub files: Vec<File>,
    /// Online text, as HTML.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    New,
    Draft,
    Submitted,
    Reopened,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// Begins and ends with a slash.
    pub folder: String,
    pub name: String,
    pub content: Vec<u8>,
    /// Bytes that a download sends after `content`, and that no stated size includes.
    pub unstated_bytes: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub user: Id,
    pub attempt: i64,
    pub mark: Mark,
    pub grader: Option<Id>,
    pub time: Time,
    /// HTML, empty if there is none.
    pub comment: String,
    pub files: Vec<File>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// Read as "-1.00000".
    NeverGiven,
    /// Emptied in the grading form, and read as "".
    Cleared,
    /// Points, or a position in the scale, from 1.
    Given(f64),
}

#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub extension: Time,
    pub workflow_state: String,
    pub marker: Id,
    pub notification_queued: bool,
}

impl Grading {
    pub fn scale(items: &[&str]) -> Self {
        Self::Scale(items.iter().map(ToString::to_string).collect())
    }

    pub(super) fn accepts(&self, mark: f64) -> bool {
        match self {
            Self::None => false,
            Self::Points(most) => (0.0..=f64::from(*most)).contains(&mark),
            Self::Scale(items) => (1..=items.len()).contains(&(mark as usize)),
        }
    }
}

impl Attempt {
    /// A first attempt with nothing in it.
    pub fn empty(owner: Owner, status: Status, time: Time) -> Self {
        Self {
            owner,
            number: 0,
            status,
            time,
            files: Vec::new(),
            text: String::new(),
        }
    }

    pub fn submitted(owner: Owner, time: Time, files: Vec<File>) -> Self {
        Self {
            files,
            ..Self::empty(owner, Status::Submitted, time)
        }
    }
}

impl Status {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Draft => "draft",
            Self::Submitted => "submitted",
            Self::Reopened => "reopened",
        }
    }
}

impl File {
    pub fn new(name: &str, content: impl Into<Vec<u8>>) -> Self {
        Self {
            folder: "/".into(),
            name: name.into(),
            content: content.into(),
            unstated_bytes: 0,
        }
    }
}

impl Mark {
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Given(mark) => Some(mark),
            Self::NeverGiven | Self::Cleared => None,
        }
    }
}

impl Assignment {
    /// The latest attempt, to be changed.
    pub fn attempt(&mut self, owner: Owner) -> &mut Attempt {
        let place = self.latest(owner).unwrap();
        &mut self.attempts[place]
    }

    pub fn flags_of(&mut self, user: Id) -> &mut Flags {
        self.flags.entry(user).or_default()
    }

    /// The grade of the last attempt that has one.
    pub fn grade_of(&self, user: Id) -> Option<&Grade> {
        self.grades
            .iter()
            .filter(|grade| grade.user == user)
            .max_by_key(|grade| grade.attempt)
    }

    pub fn mark_of(&self, user: Id) -> Option<f64> {
        self.grade_of(user)?.mark.value()
    }

    /// The grade of one attempt, made blank if there is none.
    pub fn grade_row(&mut self, user: Id, attempt: i64) -> &mut Grade {
        if self.grade_place(user, attempt).is_none() {
            self.grades.push(Grade {
                user,
                attempt,
                mark: Mark::NeverGiven,
                grader: None,
                time: self.due,
                comment: String::new(),
                files: Vec::new(),
            });
        }
        let place = self.grade_place(user, attempt).unwrap();
        &mut self.grades[place]
    }

    pub(super) fn grade_place(&self, user: Id, attempt: i64) -> Option<usize> {
        self.grades
            .iter()
            .position(|grade| grade.user == user && grade.attempt == attempt)
    }

    /// The latest attempt's place in `attempts`.
    pub(super) fn latest(&self, owner: Owner) -> Option<usize> {
        (0..self.attempts.len())
            .filter(|&place| self.attempts[place].owner == owner)
            .max_by_key(|&place| self.attempts[place].number)
    }

    pub(super) fn latest_number(&self, owner: Owner) -> Option<i64> {
        self.latest(owner).map(|place| self.attempts[place].number)
    }

    /// Moodle makes an empty attempt wherever a teacher touches one that is missing.
    pub(super) fn touch_attempt(&mut self, owner: Owner, number: i64, now: Time) {
        if !self
            .attempts
            .iter()
            .any(|attempt| attempt.owner == owner && attempt.number == number)
        {
            self.attempts.push(Attempt {
                number,
                ..Attempt::empty(owner, Status::New, now)
            });
        }
    }

    pub(super) fn workflow_state(&self, user: Id) -> &str {
        self.flags
            .get(&user)
            .map_or("", |flags| &flags.workflow_state)
    }

    pub(super) fn is_withheld(&self, user: Id) -> bool {
        self.workflow && self.workflow_state(user) != "released"
    }

    pub(super) fn is_frozen(&self, user: Id) -> bool {
        self.locked.contains(&user) || self.overridden.contains_key(&user)
    }

    /// What the gradebook holds, which is what the student sees.
    pub fn gradebook_mark(&self, user: Id) -> Option<f64> {
        if let Some(&mark) = self.overridden.get(&user) {
            return Some(mark);
        }
        if self.blind || self.is_withheld(user) {
            return None;
        }
        self.stale_gradebook
            .get(&user)
            .copied()
            .unwrap_or(self.mark_of(user))
    }

    pub(super) fn scale_id(&self) -> Id {
        self.id + 300
    }

    /// The maximum, or the scale's id made negative.
    pub(super) fn grade_setting(&self) -> i64 {
        match self.grading {
            Grading::None => 0,
            Grading::Points(most) => most.into(),
            Grading::Scale(_) => -self.scale_id(),
        }
    }

    pub(super) fn row_id(&self, place: usize) -> Id {
        self.id * 1000 + place as Id
    }

    /// The number that stands for a student under blind marking.
    pub fn participant_number(&self, user: Id) -> Id {
        self.id * 1000 + 999 - user
    }
}
