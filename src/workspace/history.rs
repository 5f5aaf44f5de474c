//! What each change did to the files, so that it can be undone and redone.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::{Stale, Workspace};
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::base::{Explain, tree};
use crate::model::{Text, text};

const MOST_UNDONE: usize = 200;

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// A change, as a page offers to undo or redo it.
#[derive(Clone)]
pub struct StepName {
    pub id: String,
    pub about: Text,
}

pub struct Step {
    name: StepName,
    /// In the order in which they were done.
    acts: Vec<Act>,
}

enum Act {
    /// `None` stands for no file.
    Write {
        path: PathBuf,
        before: Option<Vec<u8>>,
        after: Option<Vec<u8>>,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
}

impl History {
    pub fn push(&mut self, step: Step) {
        if step.acts.is_empty() {
            return;
        }
        self.undone.clear();
        self.done.push(step);
        if self.done.len() > MOST_UNDONE {
            self.done.remove(0);
        }
    }

    /// The steps to take from, and those to add to.
    fn stacks(&mut self, direction: Direction) -> (&mut Vec<Step>, &mut Vec<Step>) {
        match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        }
    }
}

impl Workspace {
    pub fn next_step(&self, direction: Direction) -> Option<StepName> {
        let mut history = lock(&self.history);
        let (next, _) = history.stacks(direction);
        next.last().map(|step| step.name.clone())
    }

    /// Undoes or redoes the step that has this id, and says what it was about.
    pub fn retrace(&self, direction: Direction, id: &str) -> Result<Text> {
        let mut history = lock(&self.history);
        let (next, taken) = history.stacks(direction);
        let step = next.pop_if(|it| it.name.id == id).ok_or_else(|| {
            Stale(text!(
                "nothing was done, because this page was not showing the latest change. Now it does",
                "nu s-a făcut nimic, fiindcă pagina nu arăta ultima schimbare. Acum o arată"
            ))
        })?;
        for act in &step.acts {
            let shown = self.relative(act.path());
            ensure!(
                act.can_be_reversed()?,
                text!(
                    "{shown} has been edited since, so this change can be neither undone nor redone",
                    "{shown} a fost modificat între timp, așa că schimbarea nu mai poate fi anulată sau refăcută"
                )
            );
        }
        let mut reverse = Step {
            name: step.name.clone(),
            acts: Vec::new(),
        };
        for act in step.acts.iter().rev() {
            if let Err(error) = reverse.carry_out(act.reversed()) {
                reverse.take_back();
                next.push(step);
                return Err(error);
            }
        }
        taken.push(reverse);
        Ok(step.name.about)
    }
}

impl Step {
    pub fn new(about: Text) -> Self {
        let id = Key::of(&SystemTime::now()).to_string();
        Self {
            name: StepName { id, about },
            acts: Vec::new(),
        }
    }

    pub fn write(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<()> {
        let (before, after) = (read(&path)?, Some(bytes));
        if before == after {
            return Ok(());
        }
        self.carry_out(Act::Write {
            path,
            before,
            after,
        })
    }

    pub fn rename(&mut self, from: PathBuf, to: PathBuf) -> Result<()> {
        self.carry_out(Act::Move { from, to })
    }

    /// For a change that cannot be finished.
    pub fn take_back(&self) {
        for act in self.acts.iter().rev() {
            let _ = act.reversed().run();
        }
    }

    fn carry_out(&mut self, act: Act) -> Result<()> {
        let shown = act.path().display();
        act.run().explain(|| text!(
            "cannot save {shown}. Check the free space, and close the file if it is open",
            "nu se poate salva {shown}. Verificați spațiul liber și închideți fișierul dacă este deschis"
        ))?;
        // Two writes to one file count as one.
        let earlier = self.acts.iter_mut().find(|it| it.path() == act.path());
        match (earlier, act) {
            (Some(Act::Write { after, .. }), Act::Write { after: last, .. }) => *after = last,
            (_, act) => self.acts.push(act),
        }
        Ok(())
    }
}

impl Act {
    fn path(&self) -> &Path {
        match self {
            Self::Write { path, .. } | Self::Move { to: path, .. } => path,
        }
    }

    fn reversed(&self) -> Self {
        match self {
            Self::Write {
                path,
                before,
                after,
            } => Self::Write {
                path: path.clone(),
                before: after.clone(),
                after: before.clone(),
            },
            Self::Move { from, to } => Self::Move {
                from: to.clone(),
                to: from.clone(),
            },
        }
    }

    /// Whether the files are as it left them.
    fn can_be_reversed(&self) -> io::Result<bool> {
        Ok(match self {
            Self::Write { path, after, .. } => read(path)? == *after,
            Self::Move { from, to } => to.exists() && !from.exists(),
        })
    }

    fn run(&self) -> io::Result<()> {
        let folder = self.path().with_file_name("");
        match self {
            Self::Write {
                path, after: None, ..
            } => {
                fs::remove_file(path)?;
                // Only an empty one goes.
                let _ = fs::remove_dir(folder);
                Ok(())
            }
            Self::Write {
                path,
                after: Some(bytes),
                ..
            } => {
                fs::create_dir_all(folder)?;
                tree::replace(path, bytes)
            }
            Self::Move { from, to } => {
                fs::create_dir_all(folder)?;
                fs::rename(from, to)
            }
        }
    }
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}
