//! Adds tests to a copy of a problem, so that adding is offered only where it will work.
//!
//! Many of a package's files can say which tests earn points, and only its loader knows them all.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::Addition;
use crate::authoring::stress::class::Catch;
use crate::base::describe_fact;
use crate::model::Text;
use crate::problem;

/// A larger problem is not worth copying. Adding to it is still checked, and taken back if it fails.
const MOST_COPIED_BYTES: u64 = 256 << 20;

/// Why these inputs cannot be added. `None` if they can, or if no copy could be made to find out.
/// `path` is what the problem is opened by: its `folder`, or a manifest in it.
pub fn rehearse(path: &Path, folder: &Path, catches: &[&Catch]) -> Option<Text> {
    let scratch = tempfile::tempdir().ok()?;
    // A problem may take its name from its folder.
    let mut copy = scratch.path().join(folder.file_name()?);
    copy_folder(folder, &copy).ok()?;
    let (stand_in, real) = (copy.display().to_string(), folder.display().to_string());
    if path.is_file() {
        copy.push(path.file_name()?);
    }
    problem::open(&copy).ok()?;
    let added = Addition::new(&copy, catches).and_then(|addition| addition.save());
    let Text { en, ro } = describe_fact(&added.err()?);
    Some(Text {
        en: en.replace(&stand_in, &real),
        ro: ro.replace(&stand_in, &real),
    })
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let mut bytes = 0;
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            ensure!(bytes <= MOST_COPIED_BYTES);
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
