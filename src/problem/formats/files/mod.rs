//! A package's files, read alike from the binary and from a folder.
//!
//! Paths are relative, with `/` or `\` between their parts. As on Windows, where many packages
//! are made, their letter case need not match.

mod walk;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use include_dir::Dir;

pub use self::walk::Node;
use crate::base::tree::slashed;
use crate::base::{Data, Explain, encoding};
use crate::model::{MIB, text};

const MAX_TEXT_MIB: u64 = 4;

pub enum Files {
    Embedded(&'static Dir<'static>),
    Folder {
        absolute: PathBuf,
        /// As the user wrote it.
        shown: PathBuf,
    },
}

impl Files {
    /// How a message names a file of the package.
    pub fn show(&self, path: &str) -> String {
        match self {
            Self::Embedded(root) => format!("builtin:{}", slashed(&root.path().join(path))),
            Self::Folder { shown, .. } => slashed(&shown.join(path)),
        }
    }

    pub fn find(&self, path: &str) -> Option<Data> {
        self.exactly(path)
            .or_else(|| self.exactly(&self.respell(path)?))
    }

    /// Refuses a file that a link takes out of the package.
    pub fn expect_inside(&self, path: &str) -> Result<()> {
        if let (Self::Folder { absolute, .. }, Some(Data::File(file))) = (self, self.find(path)) {
            let is_inside = dunce::canonicalize(file)?.starts_with(dunce::canonicalize(absolute)?);
            ensure!(is_inside, walk::leads_out(&self.show(path)));
        }
        Ok(())
    }

    /// The text of a file, or `None` if there is no such file.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        let read = |data: Data| {
            let fits = data.size()? <= MAX_TEXT_MIB * MIB;
            ensure!(
                fits,
                text!(
                    "it is over the limit of {MAX_TEXT_MIB} MiB; make it shorter",
                    "depășește limita de {MAX_TEXT_MIB} MiB; scurtați-l"
                )
            );
            Ok(encoding::decode(&data.read()?))
        };
        (self.find(path).map(read).transpose()).explain(|| {
            text!(
                "cannot read {shown}",
                "nu se poate citi {shown}",
                shown = self.show(path)
            )
        })
    }

    /// The names in a folder of the package, in no order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        (self.respell(folder)).map_or_else(Vec::new, |folder| self.list_exactly(&folder))
    }

    /// The path as the package spells it, if it names just one thing there.
    fn respell(&self, path: &str) -> Option<String> {
        let mut parts = path
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."));
        parts.try_fold(String::new(), |folder, part| {
            let mut names = self.list_exactly(&folder);
            names.retain(|name| name.to_lowercase() == part.to_lowercase());
            let name = match names.as_slice() {
                [only] => only,
                several => several.iter().find(|name| *name == part)?,
            };
            Some(if folder.is_empty() {
                name.clone()
            } else {
                format!("{folder}/{name}")
            })
        })
    }

    fn exactly(&self, path: &str) -> Option<Data> {
        match self {
            Self::Embedded(root) => {
                let file = root.get_file(root.path().join(path))?;
                Some(Data::Memory(file.contents().into()))
            }
            Self::Folder { absolute, .. } => {
                let path = absolute.join(path);
                path.is_file().then_some(Data::File(path))
            }
        }
    }

    fn list_exactly(&self, folder: &str) -> Vec<String> {
        match self {
            Self::Embedded(root) => (root.get_dir(root.path().join(folder)))
                .or(folder.is_empty().then_some(root))
                .into_iter()
                .flat_map(Dir::entries)
                .filter_map(|entry| Some(entry.path().file_name()?.to_str()?.to_owned()))
                .collect(),
            Self::Folder { absolute, .. } => {
                let entries = walk::entries(&absolute.join(folder)).unwrap_or_default();
                entries.into_iter().map(|(name, _)| name).collect()
            }
        }
    }
}
