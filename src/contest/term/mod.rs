//! A term's hand-in site: a [`Contest`] whose problems, accounts and rules follow a gradebook.
//!
//! | module | job |
//! | --- | --- |
//! | [`following`] | reads the term's files again when they change, and makes a new [`Course`] |
//! | [`problems`] | each assignment's problems, whose tests are made when they are first needed |
//! | [`names`] | lists each account's names, so that grading follows her when the roster changes |
//! | [`conditions`] | one student's dates and tries for one assignment |
//! | [`handing_in`], [`folder`] | take a try into the database, and then into the assignment's folder |
//! | [`recording`] | shares results with the term's record, so that no grading runs them again |
//! | [`overview`], [`lesson`] | what a student sees of her own work, and the teacher of the class's |
//!
//! The site gives no marks. Grading works those out from the folders, and they are published here.

mod conditions;
mod course;
mod folder;
mod following;
mod handing_in;
mod lesson;
mod names;
mod overview;
mod problems;
mod recording;
mod stamps;
mod tries;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use rusqlite::Connection;

pub use self::conditions::{Conditions, LateCost, local};
pub use self::course::Course;
use self::following::Followed;
pub use self::lesson::{Lesson, LessonCell, LessonRow, ScoreFrom, WholeSubmission};
pub use self::overview::{OwnAssignment, OwnMark, OwnProblem, ReleasedMark, ReleasedWork};
use self::problems::TermProblem;
pub use self::recording::{note_explanation, note_result};
use super::edition::Edition;
use super::reconcile::{self, Adopted};
use super::store::Purpose;
use super::{Contest, Rules, Store, secrets};
use crate::base::locks::lock;
pub use crate::class::accounts::CLASS_DATA;
use crate::judge::{self, Judge};
use crate::model::Text;

pub struct TermSite {
    file: PathBuf,
    /// Held while a new course is made. No page waits for it.
    followed: Mutex<Followed>,
    course: Mutex<Arc<Course>>,
    /// A position never passes to another key. The list is replaced only within a write to the database.
    problems: Edition<Vec<Arc<TermProblem>>>,
    /// Held from reading an assignment's list of hand-ins until it is written.
    writing: Mutex<()>,
    /// The folders that lack something which the database has, each with the reason.
    behind: Mutex<BTreeMap<PathBuf, Text>>,
    record_trouble: Mutex<Option<Text>>,
    marks: Mutex<Arc<overview::Marks>>,
}

impl TermSite {
    pub fn course(&self) -> Arc<Course> {
        lock(&self.course).clone()
    }
}

impl Contest {
    /// Makes the accounts and mends the folders of hand-ins. No problem's tests are made yet.
    pub fn open_term(file: &Path, options: judge::Options) -> Result<Self> {
        let followed = Followed::begin(file)?;
        let home = std::path::absolute(file)?.with_file_name("");
        let store = Store::open_for(&file.with_file_name(CLASS_DATA), Purpose::Term)?;
        let private = Vec::from_iter([home].into_iter().chain(followed.named_paths()));
        let judge = Judge::new(options, &[], &private)?;
        let stored = store.write(adopt)?;
        let site = TermSite {
            file: file.into(),
            followed: Mutex::new(followed),
            course: Mutex::new(Arc::new(Course::empty())),
            problems: Edition::default(),
            writing: Mutex::default(),
            behind: Mutex::default(),
            record_trouble: Mutex::default(),
            marks: Mutex::default(),
        };
        let load = Box::new(|| Ok(Vec::new()));
        let languages = judge.languages().all().iter();
        let contest = Self {
            allowed: languages.map(|it| it.id.clone()).collect(),
            term: Some(site),
            ..Self::new(store, Rules::default(), stored, load, judge)
        };
        contest.follow_at_start()?;
        Ok(contest)
    }

    pub fn is_term(&self) -> bool {
        self.term.is_some()
    }

    /// What the teacher should mend, for as long as it lasts.
    pub fn term_notices(&self) -> Vec<Text> {
        let Some(term) = &self.term else {
            return Vec::new();
        };
        let course = term.course();
        let mut notices = Vec::from_iter(self.disk_trouble());
        notices.extend(lock(&term.behind).values().cloned());
        notices.extend(lock(&term.record_trouble).clone());
        notices.extend(course.notices.clone());
        for offer in &course.offers {
            let problems = term.problems_of(offer);
            let faults = problems.filter_map(|it| it.fault().cloned());
            notices.extend(faults.map(|why| offer.withheld(why)));
        }
        notices
    }
}

/// A term has no clock of its own, and nobody joins it.
fn adopt(db: &Connection) -> Result<Adopted> {
    db.execute(
        "INSERT OR IGNORE INTO contest (id, instance, join_code, plan, start, joining_closed)
         VALUES (1, ?, ?, 'term', 0, 1)",
        [secrets::code(1)?, secrets::code(2)?],
    )?;
    db.execute("UPDATE problems SET position = NULL", [])?;
    reconcile::retry_unjudged(db)?;
    Ok(Adopted::read(db, Vec::new())?)
}
