//! `cairn open`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::OpenArgs;
use super::console::Console;
use super::{Exit, local, setup};
use crate::base::{Explain, folders};
use crate::model::text;
use crate::web;
use crate::workspace::Workspace;

pub fn run(args: &OpenArgs, console: &Console) -> Result<Exit> {
    let folder = folder(args.folder.clone())?;
    let Some(site) = local::begin(&folder, &args.local, None, console)? else {
        return Ok(Exit::Done);
    };
    let workspace = Workspace::open(&folder, setup::options(&args.machine)?)?;
    local::announce(&site.guard, &args.local, Some(&workspace.folder), console)?;
    web::open::run(workspace, site.guard, &site.listener, console.lang)?;
    Ok(Exit::Done)
}

pub fn folder(named: Option<PathBuf>) -> Result<PathBuf> {
    named.or_else(folders::documents).explain(|| {
        text!(
            "you have no home folder; name a folder to work in",
            "nu aveți un dosar personal; numiți un dosar în care să lucrați"
        )
    })
}
