//! `cairn practice`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args::{MachineArgs, PracticeArgs};
use super::console::{self, Console};
use super::{Exit, local, serve, setup};
use crate::base::{Explain, folders, tree};
use crate::contest::{Contest, Rules, Store};
use crate::judge::Judge;
use crate::model::text;
use crate::problem;
use crate::web::{self, Guard, Listener};

/// For a first start. Earlier releases left a student's drafts in the browser, under this port.
pub const USUAL_PORT: u16 = 8137;

pub fn run(args: &PracticeArgs, console: &Console) -> Result<Exit> {
    let data = folder(args.data.clone())?;
    let Some(site) = local::begin(&data, &args.local, Some(USUAL_PORT), console)? else {
        return Ok(Exit::Done);
    };
    let course = course(&data, &args.machine)?;
    local::announce(&site.guard, &args.local, Some(&data), console)?;
    host(course, &data, site.guard, &site.listener, console)
}

/// The one that keeps her progress, which is hers alone.
pub fn folder(named: Option<PathBuf>) -> Result<PathBuf> {
    let folder = named.or_else(folders::practice).explain(|| {
        text!(
            "you have no home folder; name a folder for your progress with --data",
            "nu ai un dosar personal; alege cu --data un dosar pentru progresul tău"
        )
    })?;
    // If it cannot be made, claiming it says why.
    let _ = tree::create_private(&folder);
    Ok(folder)
}

pub fn course(data: &Path, machine: &MachineArgs) -> Result<Contest> {
    let (store, problems) = (Store::open(data)?, problem::builtins()?);
    let options = setup::options(machine)?.for_own_programs();
    let judge = Judge::new(options, &problems, &[data.into()])?;
    let reload = Box::new(problem::builtins);
    let (course, _) = Contest::open(store, Rules::practice(), problems, reload, judge, false)?;
    Ok(course)
}

pub fn host(
    course: Contest,
    data: &Path,
    guard: Guard,
    listener: &Listener,
    console: &Console,
) -> Result<Exit> {
    let options = web::Options {
        lang: console.lang,
        data: data.into(),
        cancel: setup::cancel()?,
        warn: console::warning,
        owner: Some(course.only_student()?),
    };
    serve::until_interrupted(course, listener, options, Some(guard))
}
