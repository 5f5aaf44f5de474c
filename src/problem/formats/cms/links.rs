//! Decides which of a task's links are followed.
//!
//! A task may come from anyone, and what it reads can end up in a test or a message. So a link has
//! to stay inside the task. The one exception is a source file that the tasks of one repository share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::{FILE_NAME, ORIGINAL};
use crate::base::Data;
use crate::base::tree::slashed;
use crate::model::text;
use crate::problem::formats::files::Files;

const SHAREABLE: [&str; 13] = [
    "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "inc", "pas", "py", "java", "rs", "sh",
];

pub struct Links<'a> {
    files: &'a Files,
}

impl<'a> Links<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files }
    }

    /// A test, a setting or other data. It has to be inside the task.
    pub fn data(&self, path: &str) -> Result<Option<Data>> {
        self.find(path, |_, _| false)
    }

    pub fn text(&self, path: &str) -> Result<Option<String>> {
        self.data(path)?;
        self.files.text(path)
    }

    /// A part of a program. A link that leads nowhere is a fault, since the program would lack it.
    pub fn source(&self, path: &str) -> Result<Option<Data>> {
        let found = self.find(path, |task, target| is_shared(task, path, target))?;
        if let Some(target) = self.written_target(path)
            && self.top().is_some_and(|top| !top.join(path).exists())
        {
            bail!(text!(
                "{shown} is a link to {target}, which is not there; get the whole repository, or put the file itself in its place",
                "{shown} este o legătură către {target}, care lipsește; luați tot depozitul sau puneți chiar fișierul în locul ei",
                shown = self.files.show(path),
                target = target.display()
            ));
        }
        Ok(found)
    }

    /// Whether the path is a link to this system command. The command need not be on this machine.
    pub fn is_command(&self, path: &str, name: &str) -> bool {
        let is_it = |target: PathBuf| {
            let mut folders = ["/bin", "/usr/bin"].into_iter();
            folders.any(|folder| target == Path::new(folder).join(name))
        };
        self.written_target(path).is_some_and(is_it)
    }

    pub fn folder_name(&self) -> String {
        let name = self.top().and_then(Path::file_name).unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    fn top(&self) -> Option<&Path> {
        match self.files {
            Files::Folder { absolute, .. } => Some(absolute),
            Files::Embedded(_) => None,
        }
    }

    fn written_target(&self, path: &str) -> Option<PathBuf> {
        self.top()?.join(path).read_link().ok()
    }

    fn find(&self, path: &str, may_leave: impl Fn(&Path, &Path) -> bool) -> Result<Option<Data>> {
        let found = self.files.find(path);
        if let (Some(top), Some(Data::File(file))) = (self.top(), &found) {
            let (top, target) = (dunce::canonicalize(top)?, dunce::canonicalize(file)?);
            ensure!(
                target.starts_with(&top) || may_leave(&top, &target),
                text!(
                    "{shown} is a link that leads out of the task, and not to a source in the task's own repository; put a copy there instead",
                    "{shown} este o legătură care duce în afara problemei, dar nu la o sursă din depozitul ei; puneți o copie în locul ei",
                    shown = self.files.show(path)
                )
            );
        }
        Ok(found)
    }
}

/// Whether `target` is a source, as the link says it is, that came with the task.
fn is_shared(task: &Path, link: &str, target: &Path) -> bool {
    let is_source = |path: &Path| {
        (path.extension())
            .is_some_and(|end| SHAREABLE.iter().any(|it| end.eq_ignore_ascii_case(it)))
    };
    let is_plainly_in = |root: &Path| {
        let is_hidden = |inside: &Path| slashed(inside).split('/').any(|it| it.starts_with('.'));
        let holds_home = dirs::home_dir().is_some_and(|home| home.starts_with(root));
        !holds_home && target.strip_prefix(root).is_ok_and(|it| !is_hidden(it))
    };
    if !is_source(Path::new(link)) || !is_source(target) {
        return false;
    }
    match task.ancestors().find(|it| it.join(".git").exists()) {
        Some(root) => is_plainly_in(root) && are_tracked(root, task, target),
        // A repository that was downloaded as an archive keeps only this trace of git.
        None => (task.ancestors()).any(|it| it.join(".gitignore").is_file() && is_plainly_in(it)),
    }
}

/// A task that was only unpacked into the teacher's repository is not a part of it.
fn are_tracked(root: &Path, task: &Path, target: &Path) -> bool {
    let own = root.join(".git");
    let pointer = std::fs::read_to_string(&own).unwrap_or_default();
    let folder = (pointer.strip_prefix("gitdir:")).map_or(own, |it| root.join(it.trim()));
    let index = std::fs::read(folder.join("index")).unwrap_or_default();
    let is_listed = |file: &Path| {
        let path = slashed(file.strip_prefix(root).unwrap_or(file));
        // In git's index, a path follows the low byte of its length and ends with a zero.
        let entry = [&path.len().to_le_bytes()[..1], path.as_bytes(), &[0]].concat();
        index.windows(entry.len()).any(|it| it == entry)
    };
    is_listed(target)
        && [FILE_NAME, ORIGINAL]
            .iter()
            .any(|it| is_listed(&task.join(it)))
}
