//! Keeps the term's marks in step with the hand-ins, and the students' marks in step with the term.
//!
//! A look costs a few files' dates for each assignment. Only an assignment for which one of those has
//! changed is read again, and one other in turn, for changes deeper in its problems and downloads.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;

use super::released;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancel, describe_fact};
use crate::class::accounts::Accounts;
use crate::class::hand_ins;
use crate::contest::Contest;
use crate::grading::term::{Assignment, Gradebook};
use crate::model::{Text, text};
use crate::workspace::{Stage, Workspace};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Catching up reads a whole class's work, so hand-ins that come close together share one.
const REST: Duration = Duration::from_secs(2);
/// Experiments wait until nothing has been handed in for this long, as after a lesson.
const QUIET: Duration = Duration::from_mins(3);

pub struct Watch {
    workspace: Arc<Workspace>,
    contest: Arc<Contest>,
    trouble: Arc<Mutex<Option<Text>>>,
    /// By the assignment's name.
    seen: HashMap<String, Seen>,
    looks: usize,
    /// Stands for the files and the minute of the marks that students see.
    published: Option<Key>,
    caught_up_at: Option<Instant>,
    busy_at: Instant,
    /// The names of the assignments whose experiments are owed.
    unexplained: HashSet<String>,
}

struct Seen {
    stamps: Key,
    stage: Stage,
}

impl Watch {
    pub fn new(
        workspace: Arc<Workspace>,
        contest: Arc<Contest>,
        trouble: Arc<Mutex<Option<Text>>>,
    ) -> Self {
        Self {
            workspace,
            contest,
            trouble,
            seen: HashMap::new(),
            looks: 0,
            published: None,
            caught_up_at: None,
            busy_at: Instant::now(),
            unexplained: HashSet::new(),
        }
    }

    pub fn run(mut self, woken: &Receiver<()>, cancel: &Cancel) {
        while !cancel.is_set() {
            let failure = self.look(cancel).err().map(|error| {
                let stale = text!(
                    "Students go on seeing their earlier marks",
                    "Elevii văd în continuare notele de dinainte"
                );
                stale.then(": ", describe_fact(&error))
            });
            *lock(&self.trouble) = failure;
            let _ = woken.recv_timeout(LOOK_EVERY);
        }
    }

    fn look(&mut self, cancel: &Cancel) -> Result<()> {
        // The date comes first, so that a change while the file is read is noticed the next time.
        let term_stamp = Key::of_stamps(&[&self.workspace.file]);
        let book = self.workspace.book()?.saved;
        self.seen
            .retain(|name, _| book.assignments.iter().any(|it| it.name == *name));
        self.looks += 1;
        let (released, others): (Vec<_>, Vec<_>) = (book.assignments.iter())
            .filter(|it| it.hand_in.is_released || it.has_hand_ins())
            .partition(|it| it.hand_in.is_released);
        let in_turn = self.looks % (released.len() + others.len()).max(1);
        for (at, assignment) in released.iter().enumerate() {
            cancel.check()?;
            self.see(assignment, term_stamp, at == in_turn);
        }
        let published = self.publish(&book, term_stamp);
        for (at, assignment) in others.iter().enumerate() {
            cancel.check()?;
            self.see(assignment, term_stamp, released.len() + at == in_turn);
        }
        self.grade(&book)?;
        published
    }

    fn see(&mut self, assignment: &Assignment, term_stamp: Key, is_in_turn: bool) {
        let request = &assignment.request;
        let list = request
            .home
            .join(&assignment.hand_in.folder)
            .join(hand_ins::FILE_NAME);
        let files = Vec::from_iter([list].into_iter().chain(decisive_files(assignment)));
        let stamps = Key::of(&(term_stamp, Key::of_stamps(&files), &request.submissions));
        let seen = self.seen.get(&assignment.name);
        let is_as_seen =
            seen.zip(self.workspace.last_stage(assignment))
                .is_some_and(|(seen, now)| {
                    seen.stamps == stamps && is_same(&seen.stage, &now) && !now.is_waiting
                });
        if is_as_seen && !is_in_turn {
            return;
        }
        let stage = self.workspace.stage(assignment);
        if !seen.is_some_and(|it| has_same_marks(&it.stage, &stage))
            && assignment.hand_in.is_released
        {
            self.published = None;
        }
        if assignment.has_hand_ins() && !seen.is_some_and(|it| has_same_work(&it.stage, &stage)) {
            self.unexplained.insert(assignment.name.clone());
        }
        self.seen
            .insert(assignment.name.clone(), Seen { stamps, stage });
    }

    fn publish(&mut self, book: &Gradebook, term_stamp: Key) -> Result<()> {
        let is_released = |it: &&Assignment| it.hand_in.is_released;
        let files = book
            .assignments
            .iter()
            .filter(is_released)
            .flat_map(decisive_files);
        let files = Vec::from_iter(files.chain(book.roster.clone()));
        let folders = Vec::from_iter(book.assignments.iter().map(|it| &it.hand_in.folder));
        // Work that is not sent starts to count as missing when its last minute ends.
        let minute = Timestamp::now().as_second() / 60;
        let key = Key::of(&(term_stamp, Key::of_stamps(&files), folders, minute));
        if self.published == Some(key) {
            return Ok(());
        }
        let gradings = book.assignments.iter().map(|assignment| {
            let seen = self
                .seen
                .get(&assignment.name)
                .filter(|_| is_released(&assignment));
            seen?.stage.grading.clone()
        });
        self.contest
            .publish(released::marks(book.clone(), gradings.collect())?);
        self.published = Some(key);
        Ok(())
    }

    /// Gives the computer to the students first, then to their marks, and last to experiments.
    fn grade(&mut self, book: &Gradebook) -> Result<()> {
        let is_owed = |assignment: &&Assignment| {
            let stage = self.seen.get(&assignment.name).map(|it| &it.stage);
            stage.is_some_and(|it| it.lacks_hand_ins(assignment))
        };
        let owed = Vec::from_iter(book.assignments.iter().filter(is_owed).cloned());
        let is_idle = self.contest.is_idle();
        if is_idle && owed.is_empty() {
            return self.explain(book);
        }
        self.busy_at = Instant::now();
        if self.workspace.stop_explaining() {
            // What was found so far is on record, and is not looked for again.
            self.unexplained
                .extend(book.assignments.iter().map(|it| it.name.clone()));
        }
        if is_idle && self.caught_up_at.is_none_or(|it| it.elapsed() >= REST) {
            self.caught_up_at = Some(Instant::now());
            // The job may outlive the classroom, and must not keep its database locked.
            let contest = Arc::downgrade(&self.contest);
            self.workspace.catch_up(owed, move || {
                contest.upgrade().is_none_or(|it| it.is_idle())
            })?;
        }
        Ok(())
    }

    fn explain(&mut self, book: &Gradebook) -> Result<()> {
        if self.unexplained.is_empty() || self.busy_at.elapsed() < QUIET {
            return Ok(());
        }
        let owed = book
            .assignments
            .iter()
            .filter(|it| self.unexplained.contains(&it.name));
        if self.workspace.start_explaining(owed.cloned().collect())? {
            self.unexplained.clear();
        }
        Ok(())
    }
}

/// Those beside the term file by which a teacher changes an assignment's marks.
fn decisive_files(Assignment { request, .. }: &Assignment) -> impl Iterator<Item = PathBuf> {
    let downloads = request.submissions.iter().map(|it| request.home.join(it));
    let tables = request.adjustments.iter().chain(&request.roster).cloned();
    tables
        .chain(downloads)
        .chain([Accounts::path(&request.home)])
}

fn is_same(a: &Stage, b: &Stage) -> bool {
    has_same_marks(a, b) && a.is_behind == b.is_behind && a.trouble == b.trouble
}

fn has_same_marks(a: &Stage, b: &Stage) -> bool {
    a.grading.as_ref().map(Arc::as_ptr) == b.grading.as_ref().map(Arc::as_ptr)
}

fn has_same_work(a: &Stage, b: &Stage) -> bool {
    let judged = |stage: &Stage| stage.grading.as_ref().map(|it| Arc::as_ptr(&it.judged));
    judged(a) == judged(b)
}
