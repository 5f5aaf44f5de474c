//! Finds the files of a task that one of its generators or validators may open while it runs.
//!
//! Tools run such a program in the task's folder, or with the files of its own folder at hand. It
//! gets both: the files that its text or its arguments name, and the texts in a folder that it names.

use std::sync::Arc;

use anyhow::Result;

use super::Task;
use super::sources::{split, stem};
use crate::base::encoding::program_text;
use crate::model::MIB;
use crate::problem::formats::manifest::sources::inside;
use crate::problem::{Code, TaskFile, WORK_FOLDER};

const TEXTS: [&str; 7] = ["tex", "txt", "md", "in", "yaml", "json", "csv"];
const LARGEST_UNNAMED: u64 = MIB;

impl Task<'_> {
    /// `arguments` are those of all its runs.
    pub(super) fn with_readable(
        self,
        code: &Code,
        path: &str,
        arguments: &[&str],
    ) -> Result<Arc<Code>> {
        let text = program_text(&code.files);
        let quoted = Vec::from_iter(text.split(['"', '\'']).filter(|it| is_like_a_path(it)));
        let home = split(path).0;
        let mut found = Vec::new();
        for name in &quoted {
            // An included source may be a link to one that tasks share, which data may not be.
            if code.files.iter().all(|it| it.name != *name) {
                found.extend(self.named_file(name, home, false)?);
            }
            found.extend(self.texts_in(split(name).0.trim_end_matches('/')));
            found.extend(self.texts_in(name));
        }
        if text.contains("getcwd") {
            found.extend(self.named_after_work_folder(&found));
        }
        for argument in arguments {
            let value = argument.rsplit('=').next().unwrap_or(argument);
            found.extend(self.named_file(value, home, true)?);
        }
        // Its own sources are there already.
        found.retain(|file| code.files.iter().all(|it| it.name != file.name));
        found.sort_by(|a, b| (&a.name, a.is_for_argument).cmp(&(&b.name, b.is_for_argument)));
        found.dedup_by(|a, b| a.name == b.name);
        Ok(code.reading(found))
    }

    fn named_file(self, name: &str, home: &str, is_for_argument: bool) -> Result<Option<TaskFile>> {
        let name = name.trim_start_matches("./");
        if !is_like_a_path(name) {
            return Ok(None);
        }
        for path in [name.to_owned(), format!("{home}{name}")] {
            if let Some(data) = self.links.data(&path)? {
                return Ok(Some(TaskFile {
                    name: name.to_owned(),
                    data,
                    is_for_argument,
                }));
            }
        }
        Ok(None)
    }

    /// A link that leads out of the task is left out, since the program may well not need it.
    fn texts_in(self, folder: &str) -> Vec<TaskFile> {
        let folder = folder.trim_start_matches("./");
        if !is_like_a_path(folder) {
            return Vec::new();
        }
        let take = |name: String| {
            let (_, extension) = name.rsplit_once('.')?;
            let path = format!("{folder}/{name}");
            let data = self.links.data(&path).ok()??;
            (TEXTS.contains(&extension) && data.size().ok()? <= LARGEST_UNNAMED).then_some(
                TaskFile {
                    name: path,
                    data,
                    is_for_argument: false,
                },
            )
        };
        Vec::from_iter(self.files.list(folder).into_iter().filter_map(take))
    }

    /// A program that takes its folder's name for the task's looks for these under another name.
    fn named_after_work_folder(self, found: &[TaskFile]) -> Vec<TaskFile> {
        let own = self.links.folder_name();
        let renamed = |file: &TaskFile| {
            let (folder, name) = split(&file.name);
            (stem(name) == own).then(|| TaskFile {
                name: format!("{folder}{WORK_FOLDER}{}", &name[own.len()..]),
                ..file.clone()
            })
        };
        found.iter().filter_map(renamed).collect()
    }
}

/// Hidden files, such as git's, are not the task's to read.
fn is_like_a_path(word: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._-/".contains(c);
    let mut parts = word.trim_start_matches("./").split('/');
    word.len() <= 200
        && word.chars().all(is_plain)
        && word.chars().any(char::is_alphabetic)
        && inside(word).is_ok()
        && parts.all(|part| !part.starts_with('.'))
}
