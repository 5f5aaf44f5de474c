//! `cairn moodle`: the only commands that contact another computer.

mod login;
mod pull;
mod push;

use std::path::Path;

use anyhow::Result;

pub use self::push::offer_push;
use super::Exit;
use super::args::MoodleCommand;
use super::console::{self, Console};
use super::progress::Progress;
use crate::base::Cancel;
use crate::class::moodle::{Address, Watch, remembered};
use crate::grading::term::Gradebook;
use crate::model::text;

pub fn run(command: &MoodleCommand, console: &Console) -> Result<Exit> {
    match command {
        MoodleCommand::Pull(args) => pull::run(args, console),
        MoodleCommand::Push(args) => push::run(args, console),
        MoodleCommand::Logout { address } => {
            let site = address.parse::<Address>()?.site;
            remembered::forget(&site)?;
            console::advice(&text!(
                "any login for {site} is now forgotten",
                "orice conectare la {site} a fost uitată"
            ));
            Ok(Exit::Done)
        }
    }
}

/// Grading a term contacts nobody, so it says how to get the work.
pub fn warn_of_unfetched(book: &Gradebook, file: &Path) {
    for assignment in &book.assignments {
        if let Some(link) = &assignment.moodle
            && !assignment.request.submissions.contains(&link.folder)
        {
            console::warning(&text!(
                "the work of {name:?} is still in Moodle. Fetch it with `cairn moodle pull {file}`",
                "lucrările de la {name:?} sunt încă în Moodle. Aduceți-le cu `cairn moodle pull {file}`",
                name = assignment.name,
                file = file.display()
            ));
        }
    }
}

/// Ctrl-C ends the process at once, which leaves a pull or a push fit to be repeated.
fn with_progress<T>(exchange: impl FnOnce(&Watch) -> Result<T>) -> Result<T> {
    let progress = Progress::of_steps("Moodle", 1);
    exchange(&Watch {
        cancel: &Cancel::default(),
        on_step: &|done, all| progress.set(done, all),
    })
}
