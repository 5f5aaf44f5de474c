//! The files of a package that matter to judging, listed once and in order of name.
//!
//! Links are followed as long as they stay inside the package. Hidden files do not exist.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::base::Explain;
use crate::model::text;
use crate::problem::files::Files;

const USED: &[&str] = &[
    ".timelimit",
    "data",
    "graders",
    "include",
    "input_format_validators",
    "input_validators",
    "output_validator",
    "output_validators",
    "problem.yaml",
    "problem_statement",
    "statement",
    "static_validator",
    "submissions",
];
const MAX_ENTRIES: usize = 100_000;

pub struct Node {
    pub name: String,
    /// From the top of the package, with `/` between its parts.
    pub path: String,
    pub shown: String,
    /// With every link resolved.
    pub absolute: PathBuf,
    pub is_folder: bool,
    pub children: Vec<Node>,
}

impl Node {
    pub fn of(files: &Files) -> Result<Self> {
        let Files::Folder { absolute, .. } = files else {
            bail!(text!(
                "{shown} has to be a folder on disk",
                "{shown} trebuie să fie un dosar de pe disc",
                shown = files.show("")
            ));
        };
        let mut walk = Walk {
            files,
            top: absolute,
            ancestors: Vec::new(),
            count: 0,
        };
        walk.entry(absolute, String::new())
    }

    /// The child of that name, in another letter case if need be.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let children = || self.children.iter();
        (children().find(|child| child.name == name))
            .or_else(|| children().find(|child| child.name.eq_ignore_ascii_case(name)))
    }

    /// The first of these children that holds a file or is one.
    pub fn any(&self, names: &[&str]) -> Option<&Self> {
        (names.iter().filter_map(|name| self.get(name))).find(|child| !child.files().is_empty())
    }

    /// The name of a file that has this extension, without it.
    pub fn stem(&self, extension: &str) -> Option<&str> {
        let (stem, end) = self.name.rsplit_once('.')?;
        (!self.is_folder && end.eq_ignore_ascii_case(extension)).then_some(stem)
    }

    /// Every file at any depth, or the file itself.
    pub fn files(&self) -> Vec<&Self> {
        if !self.is_folder {
            return vec![self];
        }
        self.children.iter().flat_map(Self::files).collect()
    }
}

struct Walk<'a> {
    files: &'a Files,
    top: &'a Path,
    ancestors: Vec<PathBuf>,
    count: usize,
}

impl Walk<'_> {
    fn entry(&mut self, place: &Path, path: String) -> Result<Node> {
        let shown = self.files.show(&path);
        let absolute = dunce::canonicalize(place).explain(|| {
            text!(
                "cannot open {shown}; if it is a link, put the file itself there",
                "nu se poate deschide {shown}; dacă este o legătură, puneți acolo chiar fișierul"
            )
        })?;
        ensure!(
            absolute.starts_with(self.top),
            text!(
                "{shown} is a link that leads out of the package; put a copy there instead",
                "{shown} este o legătură care duce în afara pachetului; puneți o copie în locul \
                 ei"
            )
        );
        ensure!(
            !self.ancestors.contains(&absolute),
            text!(
                "{shown} is a link to a folder that holds it; remove the link",
                "{shown} este o legătură către un dosar care o conține; ștergeți legătura"
            )
        );
        self.count += 1;
        ensure!(
            self.count <= MAX_ENTRIES,
            text!(
                "{shown}: the package has over {MAX_ENTRIES} files; remove some",
                "{shown}: pachetul are peste {MAX_ENTRIES} de fișiere; ștergeți o parte"
            )
        );
        let is_folder = absolute.is_dir();
        ensure!(
            is_folder || absolute.is_file(),
            text!(
                "{shown} is neither a file nor a folder; remove it",
                "{shown} nu este nici fișier, nici dosar; ștergeți-l"
            )
        );
        let mut children = Vec::new();
        if is_folder {
            self.ancestors.push(absolute.clone());
            let unreadable = || {
                text!(
                    "cannot open the folder {shown}",
                    "nu se poate deschide dosarul {shown}"
                )
            };
            for child in absolute.read_dir().explain(unreadable)? {
                let child = child.explain(unreadable)?;
                let name = child.file_name().to_string_lossy().into_owned();
                if path.is_empty() {
                    if USED.contains(&name.to_lowercase().as_str()) {
                        children.push(self.entry(&child.path(), name)?);
                    }
                } else if !name.starts_with(['.', '-']) && name != "__pycache__" {
                    children.push(self.entry(&child.path(), format!("{path}/{name}"))?);
                }
            }
            self.ancestors.pop();
            children.sort_by(|a, b| a.name.cmp(&b.name));
        }
        Ok(Node {
            name: path.rsplit('/').next().unwrap_or_default().to_owned(),
            path,
            shown,
            absolute,
            is_folder,
            children,
        })
    }
}
