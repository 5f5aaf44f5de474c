//! Keeps the inputs of a class check as tests of the problem.
//!
//! A manifest with groups gets them in [`groups`], and any other problem as [`files`] beside its own.
//! Once they are written, the problem is opened again to see that they count.

mod files;
mod groups;
mod rehearsal;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use self::rehearsal::rehearse;
use super::class::Catch;
use crate::base::{Explain, tree};
use crate::model::{Text, text};
use crate::problem::{self, Input, Problem, score};

/// What has to be written, and what has to hold afterwards.
pub struct Addition {
    /// Each with its whole new content.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the problem is opened by.
    path: PathBuf,
    before: Problem,
    inputs: Vec<Vec<u8>>,
}

/// Why no test can be added to this problem, if that can be told beforehand.
pub fn obstacle(problem: &Problem) -> Option<Text> {
    let name = &problem.name;
    if problem.folder.is_none() {
        Some(text!(
            "{name} is built into cairn, so no test can be added to it",
            "problema {name} este inclusă în cairn, așa că nu i se pot adăuga teste"
        ))
    } else if problem.unpacked.is_some() || problem.unpacked_tests.is_some() {
        Some(text!(
            "the tests of {name} are in a zip, so none can be added; unpack it, and use its folder",
            "testele problemei {name} sunt într-o arhivă zip, așa că nu se pot adăuga altele; dezarhivați-o și folosiți dosarul"
        ))
    } else {
        None
    }
}

/// Whether a stored test that earns points has this input.
pub fn counts(problem: &Problem, input: &[u8]) -> bool {
    let groups = score::leaves(&problem.groups).into_iter();
    let mut plans = groups
        .filter(|group| group.points > 0.0)
        .flat_map(|group| &problem.tests[group.tests.clone()]);
    plans.any(|plan| match &plan.input {
        Input::Given(data) => {
            data.size().is_ok_and(|size| size == input.len() as u64)
                && data.read().is_ok_and(|stored| stored == input)
        }
        _ => false,
    })
}

impl Addition {
    /// `path` is the problem's folder or its manifest. Nothing is written yet.
    pub fn new(path: &Path, catches: &[&Catch]) -> Result<Self> {
        let before = problem::open(path)?;
        if let Some(why) = obstacle(&before) {
            bail!(why);
        }
        let folder = before.folder.clone().unwrap_or_default();
        let mut catches = catches.to_vec();
        catches.retain(|catch| !counts(&before, &catch.input));
        let files = match groups::Manifest::with_groups(path, &folder)? {
            Some(manifest) => manifest.add(&before, &catches)?,
            None => files::beside_tests(&before, &folder, &catches),
        };
        Ok(Self {
            files,
            path: path.to_owned(),
            inputs: catches.iter().map(|catch| catch.input.clone()).collect(),
            before,
        })
    }

    /// For when the files are written. If it fails, they have to be taken back.
    pub fn confirm(&self) -> Result<()> {
        let name = &self.before.name;
        let nothing_added = || {
            text!(
                "no test can be added to {name}",
                "nu se poate adăuga niciun test la {name}"
            )
        };
        let after = problem::open(&self.path).explain(nothing_added)?;
        let is_same_problem = after.name == *name
            && after.groups.points == self.before.groups.points
            && after.tests.len() >= self.before.tests.len();
        ensure!(
            is_same_problem && self.inputs.iter().all(|input| counts(&after, input)),
            nothing_added().then(
                ", ",
                text!(
                    "since its own files say which tests earn points; add the test there by hand",
                    "fiindcă fișierele ei spun care teste aduc puncte; adăugați testul acolo, de mână"
                )
            )
        );
        Ok(())
    }

    /// Writes all the files, or leaves all as they were.
    pub fn save(&self) -> Result<()> {
        let mut written = Vec::new();
        let outcome = self.write(&mut written).and_then(|()| self.confirm());
        if outcome.is_err() {
            written.iter().rev().for_each(Overwritten::restore);
        }
        outcome
    }

    fn write<'a>(&'a self, written: &mut Vec<Overwritten<'a>>) -> Result<()> {
        for (path, bytes) in &self.files {
            let mut write = || {
                let content = path.exists().then(|| fs::read(path)).transpose()?;
                fs::create_dir_all(path.with_file_name(""))?;
                tree::replace(path, bytes)?;
                written.push(Overwritten { path, content });
                std::io::Result::Ok(())
            };
            let shown = path.display();
            write().explain(|| text!(
                "cannot write {shown}, so no test was added; check the free space and the permissions",
                "nu se poate scrie {shown}, așa că nu s-a adăugat niciun test; verificați spațiul liber și permisiunile"
            ))?;
        }
        Ok(())
    }
}

struct Overwritten<'a> {
    path: &'a Path,
    /// `None` if there was no such file.
    content: Option<Vec<u8>>,
}

impl Overwritten<'_> {
    fn restore(&self) {
        let _ = match &self.content {
            Some(content) => tree::replace(self.path, content),
            // Only an empty folder goes.
            None => fs::remove_file(self.path)
                .and_then(|()| fs::remove_dir(self.path.with_file_name(""))),
        };
    }
}
