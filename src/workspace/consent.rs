//! The teacher's choice to grade on a computer whose sandbox lacks some protection.
//!
//! It is kept with her settings and not with her classes, since it is about this computer. It names
//! the protections that were in force, so she is asked again if another goes missing.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::base::{Explain, folders, tree};
use crate::judge;
use crate::model::{Protections, text};
use crate::sandbox::{self, Abilities};

const FILE: &str = "consent.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error("the sandbox is weak, and the teacher has not agreed to that")]
pub struct NoConsent;

#[derive(PartialEq, Serialize, Deserialize)]
struct Consent {
    format_version: u32,
    reading: bool,
    writing: bool,
    network: bool,
    processes: bool,
}

impl From<Protections> for Consent {
    fn from(protections: Protections) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            reading: protections.reading,
            writing: protections.writing,
            network: protections.network,
            processes: protections.processes,
        }
    }
}

/// What there is to agree to. A sandbox that fails outright is reported by the first grading.
pub fn weak_sandbox(options: &judge::Options) -> Option<Abilities> {
    let abilities = sandbox::probe().ok()?.abilities().clone();
    (!abilities.protections.is_complete() && !options.allow_weak_sandbox).then_some(abilities)
}

impl Workspace {
    pub fn may_grade(&self) -> bool {
        let given = || serde_json::from_slice::<Consent>(&fs::read(path().ok()?).ok()?).ok();
        (self.weak_sandbox.as_ref()).is_none_or(|it| given() == Some(it.protections.into()))
    }

    pub fn grading_options(&self) -> judge::Options {
        let mut options = self.options.clone();
        options.allow_weak_sandbox |= self.weak_sandbox.is_some() && self.may_grade();
        options
    }

    pub fn set_consent(&self, is_given: bool) -> Result<()> {
        let Some(abilities) = &self.weak_sandbox else {
            return Ok(());
        };
        let (path, consent) = (path()?, Consent::from(abilities.protections));
        let save = || -> io::Result<()> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            tree::replace(&path, &serde_json::to_vec(&is_given.then_some(consent))?)
        };
        save().explain(|| {
            text!(
                "cannot save your choice in {shown}",
                "alegerea nu se poate salva în {shown}",
                shown = path.display()
            )
        })
    }
}

fn path() -> Result<PathBuf> {
    let folder = folders::config().explain(|| {
        text!(
            "you have no home folder in which to keep your choice",
            "nu aveți un dosar personal în care să se păstreze alegerea"
        )
    })?;
    Ok(folder.join(FILE))
}
