//! A term while it is open to its class: the students' [`Contest`] beside the teacher's [`Workspace`].
//!
//! The two share only files. The contest writes hand-ins and their results, and the workspace grades
//! them like any download. [`watch`] has that done in time, and takes the released marks back.

mod overview;
mod released;
mod scores;
mod switch;
mod watch;

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use self::overview::{Overview, class_of};
pub use self::scores::take_scores;
pub use self::switch::Switch;
use self::watch::Watch;
use crate::base::Cancel;
use crate::base::locks::lock;
use crate::contest::Contest;
use crate::grading::policy::Deadline;
use crate::grading::term::Assignment;
use crate::judge;
use crate::model::Text;
use crate::workspace::Workspace;

/// How often it looks whether cairn is being stopped.
const NAP: Duration = Duration::from_millis(100);

pub struct Classroom {
    pub contest: Arc<Contest>,
    workspace: Arc<Workspace>,
    threads: Threads,
    wake: SyncSender<()>,
    /// Why the marks that students see cannot be brought up to date.
    trouble: Arc<Mutex<Option<Text>>>,
}

/// They end when `cancel` is set, which dropping this does too.
#[derive(Default)]
struct Threads {
    cancel: Cancel,
    running: Mutex<Vec<JoinHandle<()>>>,
}

impl Classroom {
    /// Starts to judge, grade and publish. `warn` gets the causes of our own failures.
    pub fn open(workspace: &Arc<Workspace>, warn: fn(&Text)) -> Result<Self> {
        let threads = Threads::default();
        let (own, interrupted) = (threads.cancel.clone(), workspace.options.cancel.clone());
        threads.spawn(move || {
            while !own.is_set() && !interrupted.is_set() {
                thread::sleep(NAP);
            }
            own.set();
        })?;
        let options = judge::Options {
            cancel: threads.cancel.clone(),
            ..workspace.grading_options()
        };
        let contest = Arc::new(Contest::open_term(&workspace.file, options)?);
        let (wake, woken) = mpsc::sync_channel(1);
        let classroom = Self {
            contest: contest.clone(),
            workspace: workspace.clone(),
            threads,
            wake,
            trouble: Arc::default(),
        };
        workspace.expect_hand_ins(true);
        if let Err(error) = classroom.start(woken, warn) {
            classroom.close();
            return Err(error);
        }
        Ok(classroom)
    }

    fn start(&self, woken: mpsc::Receiver<()>, warn: fn(&Text)) -> Result<()> {
        let contest = self.contest.clone();
        self.threads
            .spawn(move || contest.judge_submissions(&warn))?;
        let contest = self.contest.clone();
        self.threads.spawn(move || contest.watch_term())?;
        let watch = Watch::new(
            self.workspace.clone(),
            self.contest.clone(),
            self.trouble.clone(),
        );
        let cancel = self.cancel();
        self.threads.spawn(move || watch.run(&woken, &cancel))
    }

    /// It is set when the classroom closes.
    pub fn cancel(&self) -> Cancel {
        self.threads.cancel.clone()
    }

    /// For a caller that has just changed the term, so that students need not wait for the next look.
    pub fn look_soon(&self) {
        let _ = self.wake.try_send(());
    }

    /// What the teacher should put right.
    pub fn notices(&self) -> Vec<Text> {
        let mut notices = self.contest.term_notices();
        notices.extend(lock(&self.trouble).clone());
        notices.iter().map(|it| self.workspace.plain(it)).collect()
    }

    /// Returns once the site runs no program. A hand-in that still waits is judged at the next opening.
    pub fn close(&self) {
        self.threads.cancel.set();
        self.look_soon();
        self.threads.stop();
        self.workspace.expect_hand_ins(false);
    }
}

impl Threads {
    fn spawn(&self, work: impl FnOnce() + Send + 'static) -> Result<()> {
        lock(&self.running).push(thread::Builder::new().spawn(work)?);
        Ok(())
    }

    fn stop(&self) {
        self.cancel.set();
        for thread in lock(&self.running).drain(..) {
            let _ = thread.join();
        }
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Whether any student could hand in more work for it, now or later.
pub fn still_takes_work(assignment: &Assignment) -> bool {
    let mut extensions = assignment.request.extensions.iter();
    let is_extended = extensions.any(|(_, until)| is_ahead(*until));
    is_open_to_all(assignment) || (assignment.hand_in.is_on && is_extended)
}

/// Whether even a student who was given no more time could.
pub fn is_open_to_all(Assignment { hand_in, .. }: &Assignment) -> bool {
    hand_in.is_on && hand_in.closes.is_none_or(is_ahead)
}

fn is_ahead(Deadline(last_minute): Deadline) -> bool {
    let now = TimeZone::system().to_datetime(Timestamp::now());
    !crate::grading::policy::has_passed(last_minute, now)
}
