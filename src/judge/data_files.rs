//! The files that a program finds in its folder: the problem's given files, and its author's own data.
//!
//! Each run gets fresh copies, so that what a program does to one reaches no other test or student.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::program::Placed;
use crate::base::cache::Key;
use crate::base::encoding;
use crate::language::Language;
use crate::model::{Io, SourceFile, Submission};
use crate::problem::Problem;
use crate::sandbox;

/// It is serialised only for keys.
#[derive(Clone, Default, Serialize)]
pub struct DataFiles {
    #[serde(skip)]
    given: Vec<SourceFile>,
    /// Stands for `given`, which may be large and is the same for a whole class.
    given_key: Option<Key>,
    /// Given files under the other paths by which the program opens them.
    #[serde(skip)]
    respelled: Vec<SourceFile>,
    own: Vec<SourceFile>,
    /// The program has data of its own, and can get its test only by reading standard input.
    pub may_ignore_input: bool,
    /// The problem's input and output files.
    reserved: Vec<String>,
}

/// Which of the files a run gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    All,
    OnlyGiven,
}

impl DataFiles {
    pub fn new(language: &Language, submission: &Submission, problem: &Problem) -> Self {
        let given = &problem.given;
        if given.files.is_empty() && submission.data.is_empty() {
            return Self::default();
        }
        let text = encoding::program_text(&submission.files);
        let opens_input = problem
            .io
            .files()
            .is_some_and(|[input, _]| text.contains(input));
        let is_whole_program = problem.task() == crate::model::Task::Program;
        let mut own = submission.data.clone();
        own.retain(|file| given.named(&file.name).is_none());
        if matches!(problem.io, Io::Files { .. }) && is_whole_program && !opens_input {
            // What it reads in place of the input file is only a test that its author typed.
            own.clear();
        }
        let respelled = |path: String| {
            let file = given.named(&path).filter(|it| it.name != path)?;
            Some(SourceFile {
                name: path,
                bytes: file.bytes.clone(),
            })
        };
        let paths = language.named_paths(&submission.files).into_iter();
        Self {
            given: given.files.clone(),
            given_key: given.fingerprint,
            respelled: paths.filter_map(|it| respelled(it.path)).collect(),
            may_ignore_input: !own.is_empty()
                && is_whole_program
                && !opens_input
                && !text.contains("/dev/stdin"),
            own,
            reserved: (problem.io.files().into_iter().flatten())
                .map(String::from)
                .collect(),
        }
    }

    /// Further files of the problem's, which students do not get.
    pub fn add_given(&mut self, files: &[SourceFile]) {
        if !files.is_empty() {
            self.given.extend_from_slice(files);
            self.given_key = Some(Key::of(&(self.given_key, files)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty() && self.own.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        let mut all = self.given.iter().chain(&self.respelled).chain(&self.own);
        all.any(|file| top_of(&file.name) == name)
    }

    /// Her own data is kept from a compiler, which could take it for its settings.
    pub fn lay_for_compiler(&self, folder: &Path) -> io::Result<Placed> {
        let mut placed = Placed::default();
        let is_for_compiler =
            |it: &&SourceFile| it.name != sandbox::PROGRAM && !it.name.contains('/');
        let files = self.given.iter().filter(is_for_compiler);
        self.lay_each(files, folder, &mut placed)?;
        Ok(placed)
    }

    /// Adds them to what is `placed` in a run's folder already.
    pub fn lay(&self, supply: Supply, work: &Path, placed: &mut Placed) -> io::Result<()> {
        let own = self.own.iter().filter(|_| supply == Supply::All);
        let files = self.given.iter().chain(&self.respelled).chain(own);
        self.lay_each(files, work, placed)
    }

    /// None takes the place of a file that is there, or goes into a folder of the program's, which
    /// is a link to its original.
    fn lay_each<'a>(
        &self,
        files: impl Iterator<Item = &'a SourceFile>,
        folder: &Path,
        placed: &mut Placed,
    ) -> io::Result<()> {
        for file in files {
            let top = folder.join(top_of(&file.name));
            let is_reserved = self.reserved.iter().any(|it| file.shares_name_with(it));
            let is_taken = top.symlink_metadata().is_ok_and(|it| !it.is_dir());
            let path = sandbox::path_in(folder, &file.name)?;
            if is_reserved || is_taken || path.exists() {
                continue;
            }
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(&path)?.write_all(&file.bytes)?;
            placed.count += file.name.split('/').count();
            placed.size += file.bytes.len() as u64;
            placed.paths.push(top);
        }
        Ok(())
    }

    /// A program may add to the largest of them as much as it may write to any file.
    pub fn largest(&self) -> u64 {
        let sizes = self.given.iter().chain(&self.own).map(|it| it.bytes.len());
        sizes.max().unwrap_or(0) as u64
    }
}

fn top_of(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}
