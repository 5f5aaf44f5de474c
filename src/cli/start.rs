//! `cairn start`, which is also what a double click runs.

use std::path::Path;

use anyhow::{Result, bail};

use super::args::StartArgs;
use super::console::{self, Console};
use super::{Exit, local, open, practice, setup};
use crate::base::{describe, describe_fact};
use crate::grading::term::GRADEBOOK;
use crate::model::text;
use crate::web::start::{self, Choice, OpenElsewhere};
use crate::web::{self, Claim, Claimed, Guard, Listener};
use crate::workspace::Workspace;

/// A choice that fails leads back to the page, since a window that closes would hide the reason.
pub fn run(args: &StartArgs, console: &Console) -> Result<Exit> {
    let (guard, listener) = local::bind(&args.local, Some(practice::USUAL_PORT))?;
    let cancel = setup::cancel()?;
    local::announce(&guard, &args.local, None, console)?;
    let mut failure = None;
    while let Some(choice) = start::ask(guard.clone(), &listener, console.lang, failure, &cancel)? {
        let Err(error) = serve(choice, guard.clone(), &listener, args, console) else {
            break;
        };
        if let Some(OpenElsewhere(words)) = error.downcast_ref() {
            console::advice(words);
            start::say_goodbye(guard, &listener, console.lang, words.clone(), &cancel)?;
            break;
        }
        console::error(&describe(&error));
        failure = Some(describe_fact(&error));
    }
    Ok(Exit::Done)
}

fn serve(
    choice: Choice,
    guard: Guard,
    listener: &Listener,
    args: &StartArgs,
    console: &Console,
) -> Result<()> {
    match choice {
        Choice::Grading => {
            let folder = open::folder(None)?;
            let _claim = claim(&folder, &guard, args)?;
            let workspace = Workspace::open(&folder, GRADEBOOK, setup::options(&args.machine)?)?;
            let class_site = open::class_site(&workspace, None, console);
            class_site.restore();
            web::open::run(workspace, class_site, guard, listener, console.lang)
        }
        Choice::Practice => {
            let data = practice::folder(None)?;
            let _claim = claim(&data, &guard, args)?;
            let course = practice::course(&data, &args.machine)?;
            practice::host(course, &data, guard, listener, console).map(drop)
        }
    }
}

fn claim(folder: &Path, guard: &Guard, args: &StartArgs) -> Result<Claim> {
    match web::claim(folder)? {
        Claimed::Ours(mut claim) => {
            claim.publish(guard);
            Ok(claim)
        }
        // A link would not do: that cairn lets in no visitor who comes from another site's page.
        Claimed::Taken { address } => {
            local::open_browser(&address, &args.local);
            bail!(OpenElsewhere(text!(
                "this is already open in another cairn. If no tab has opened for it, copy this \
                 address into one: `{address}`",
                "acesta este deja deschis în alt cairn. Dacă nu s-a deschis o filă pentru el, \
                 copiați într-una această adresă: `{address}`"
            )))
        }
    }
}
