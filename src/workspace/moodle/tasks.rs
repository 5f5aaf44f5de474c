//! What an errand does, once she is logged in.

use std::collections::HashSet;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::ErrandState;
use crate::base::Explain;
use crate::class::moodle::{self, Address, Approval, Marks, Session, Watch};
use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::{Lang, Text, text};
use crate::workspace::{Scope, Workspace};

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// The marks of an assignment, for each address that its work came from.
pub type Render = fn(&Assignment, &Grading, Lang) -> Result<Vec<Marks>>;

/// It holds no marks, so one that waited for a login sends only what is still as she saw it.
#[derive(Clone)]
pub struct Task {
    pub address: Address,
    /// `None` for one that the fetch is to make.
    pub assignment: Option<String>,
    pub lang: Lang,
    pub work: Work,
}

#[derive(Clone)]
pub enum Work {
    Fetch,
    Preview(Render),
    Send {
        render: Render,
        seals: HashSet<String>,
        notify: bool,
    },
}

#[derive(Clone)]
pub struct Fetched {
    pub summary: Text,
    pub notes: Vec<Text>,
    /// Then any new work is being graded too.
    pub was_graded: bool,
}

impl Workspace {
    pub(super) fn carry_out(
        self: &Arc<Self>,
        task: &Task,
        session: &Session,
        watch: &Watch,
    ) -> Result<ErrandState> {
        let lines = match &task.work {
            Work::Fetch => return self.fetch(task, session, watch).map(ErrandState::Fetched),
            Work::Preview(render) => {
                // Findings are in the comments, so those that came later would undo her approval.
                while self.is_explaining() {
                    watch.cancel.check()?;
                    thread::sleep(LOOK_EVERY);
                }
                moodle::preview(session, &self.marks(task, *render)?, watch)?
            }
            Work::Send {
                render,
                seals,
                notify,
            } => {
                let approval = Approval {
                    seals: seals.clone(),
                    notify: *notify,
                };
                moodle::send(session, &self.marks(task, *render)?, &approval, watch)?
            }
        };
        Ok(ErrandState::Compared(lines.into()))
    }

    /// The term changes only after all has arrived, so a fetch that fails makes no assignment.
    fn fetch(self: &Arc<Self>, task: &Task, session: &Session, watch: &Watch) -> Result<Fetched> {
        let linked = self.linked(&task.address)?;
        let link = linked.as_ref().and_then(|it| it.moodle.as_ref());
        let folder = link.map_or_else(|| task.address.folder(), |it| it.folder.clone());
        let was_graded = linked
            .as_ref()
            .is_some_and(|it| self.stage(it).grading.is_some());
        let pulled = moodle::pull(session, &task.address, &self.inside(&folder)?, watch)?;
        if linked.is_none() {
            watch.cancel.check()?;
            self.adopt(task, &pulled.name)?;
        }
        if was_graded {
            self.grade_new_work(&task.address)?;
        }
        Ok(Fetched {
            summary: pulled.summary(),
            notes: pulled.notes,
            was_graded,
        })
    }

    fn adopt(&self, task: &Task, title: &str) -> Result<()> {
        let about = text!(
            "fetching “{title}” from Moodle",
            "aducerea temei „{title}” din Moodle"
        );
        self.change(Scope::Term, about, |draft| {
            // It may have been renamed while the work was on its way.
            let name = task.assignment.as_deref().map(|name| {
                let found = self.find(&draft.book.saved, name);
                found.map(|it| it.name.clone()).explain(gone)
            });
            let name = name.transpose()?;
            draft.link(name.as_deref(), &task.address, title, task.lang)
        })?;
        Ok(())
    }

    fn grade_new_work(self: &Arc<Self>, address: &Address) -> Result<()> {
        let linked = self.linked(address)?;
        if let Some(assignment) = linked.filter(|it| self.stage(it).is_ready(it)) {
            // If it cannot start now, the set-up page has the button.
            let _ = self.grade(vec![assignment], false);
        }
        Ok(())
    }

    fn marks(&self, task: &Task, render: Render) -> Result<Marks> {
        let assignment = self.linked(&task.address)?.explain(gone)?;
        let grading = self.stage(&assignment).grading.explain(|| {
            text!(
                "some of the work has not been graded. Grade it first",
                "unele lucrări nu sunt evaluate. Evaluați-le întâi"
            )
        })?;
        let mut all = render(&assignment, &grading, task.lang)?.into_iter();
        all.find(|it| it.address == task.address).explain(|| {
            text!(
                "none of this work came from that assignment in Moodle. Fetch it first",
                "nicio lucrare nu vine de la acea temă din Moodle. Aduceți întâi lucrările"
            )
        })
    }

    fn linked(&self, address: &Address) -> Result<Option<Assignment>> {
        let book = self.book()?;
        let name = book.linked_to(address);
        Ok(name.and_then(|it| book.saved.named(&it).cloned()))
    }
}

fn gone() -> Text {
    text!(
        "meanwhile that assignment was removed, or lost its address in Moodle",
        "între timp acea temă a fost scoasă sau nu mai are adresa din Moodle"
    )
}
