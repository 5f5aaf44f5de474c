//! Runs a [`Task`] in the background, and keeps how it ended for its page.
//!
//! One of Moodle's assignments has one errand at a time. One that needs a login ends by saying so,
//! and is started again after it.

use std::sync::Arc;
use std::thread;

use anyhow::{Error, Result};

use super::{Fetched, Task};
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Cancel, Cancelled, describe_fact};
use crate::class::moodle::{self, Address, LoginNeeded, Preview, ServiceOff, Watch, WayIn};
use crate::model::Text;
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Errand {
    pub task: Task,
    pub state: ErrandState,
    cancel: Cancel,
}

#[derive(Clone)]
pub enum ErrandState {
    /// `all` is zero until it is known.
    Running {
        done: usize,
        all: usize,
    },
    NeedsLogin {
        by_link: bool,
        has_expired: bool,
    },
    Fetched(Fetched),
    /// What would change, or after sending what was read back.
    Compared(Arc<Preview>),
    Stopped,
    ServiceOff(Text),
    Failed(Text),
}

/// Stands for the address, in a page's own.
pub fn errand_key(address: &Address) -> String {
    let mut key = Key::of(&address.to_string()).to_string();
    key.truncate(16);
    key
}

impl Errand {
    pub fn is_running(&self) -> bool {
        matches!(self.state, ErrandState::Running { .. })
    }

    pub fn is_stopping(&self) -> bool {
        self.cancel.is_set()
    }
}

impl Workspace {
    /// Gives false, and does nothing, while another runs for the same address.
    pub fn start_errand(self: &Arc<Self>, task: Task) -> Result<bool> {
        let key = errand_key(&task.address);
        let mut errands = lock(&self.moodle.errands);
        if errands.get(&key).is_some_and(Errand::is_running) {
            return Ok(false);
        }
        let errand = Errand {
            task,
            state: ErrandState::Running { done: 0, all: 0 },
            cancel: Cancel::default(),
        };
        let (workspace, own) = (self.clone(), errand.clone());
        thread::Builder::new().spawn(move || workspace.run(&own))?;
        errands.insert(key, errand);
        Ok(true)
    }

    pub fn errand(&self, key: &str) -> Option<Errand> {
        lock(&self.moodle.errands).get(key).cloned()
    }

    /// It does not wait, since Moodle may be slow to answer the request that is on its way.
    pub fn stop_errand(&self, key: &str) {
        if let Some(errand) = self.errand(key) {
            errand.cancel.set();
        }
    }

    pub fn stop_errands(&self) {
        for errand in lock(&self.moodle.errands).values() {
            errand.cancel.set();
        }
    }

    fn run(self: &Arc<Self>, Errand { task, cancel, .. }: &Errand) {
        let key = errand_key(&task.address);
        let report = |state| {
            if let Some(errand) = lock(&self.moodle.errands).get_mut(&key) {
                errand.state = state;
            }
        };
        let watch = Watch {
            cancel,
            on_step: &|done, all| report(ErrandState::Running { done, all }),
        };
        let ended = self.attempt(task, &watch);
        report(ended.unwrap_or_else(|error| self.failure(&error)));
    }

    fn attempt(self: &Arc<Self>, task: &Task, watch: &Watch) -> Result<ErrandState> {
        let site = &task.address.site;
        let session = self.session(site);
        if let Some(session) = &session {
            match self.carry_out(task, session, watch) {
                Err(error) if error.is::<LoginNeeded>() => self.drop_session(site),
                ended => return ended,
            }
        }
        let way_in = moodle::way_in(site)?;
        watch.cancel.check()?;
        Ok(ErrandState::NeedsLogin {
            by_link: matches!(way_in, WayIn::Link),
            has_expired: session.is_some(),
        })
    }

    fn failure(&self, error: &Error) -> ErrandState {
        let words = self.plain(&describe_fact(error));
        if error.is::<Cancelled>() {
            ErrandState::Stopped
        } else if error.is::<ServiceOff>() {
            ErrandState::ServiceOff(words)
        } else {
            ErrandState::Failed(words)
        }
    }
}
