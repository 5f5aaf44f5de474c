//! Tells a decision that has ceased to apply from a mistake in typing.
//!
//! A hidden file beside the teacher's own lists what the pages of `cairn open` wrote there, or saw to
//! apply. Such an entry is set aside when it no longer fits. Any other that does not fit is refused.
//! The command line only reads the list, so both give the same marks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::base::tree;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Applied {
    path: PathBuf,
    stored: Stored,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stored {
    format_version: u32,
    entries: BTreeSet<String>,
}

impl Applied {
    /// A list that cannot be read is empty, so that nothing is set aside by mistake.
    pub fn beside(file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let path = file.with_file_name(format!(".{name}.applied.json"));
        let bytes = fs::read(&path).unwrap_or_default();
        Self {
            path,
            stored: serde_json::from_slice(&bytes).unwrap_or_default(),
        }
    }

    pub fn has(&self, entry: &str) -> bool {
        self.stored.entries.contains(entry)
    }

    pub fn is_empty(&self) -> bool {
        self.stored.entries.is_empty()
    }

    pub fn add(mut self, entries: impl IntoIterator<Item = String>) -> io::Result<()> {
        let count = self.stored.entries.len();
        self.stored.entries.extend(entries);
        if self.stored.entries.len() == count || self.stored.format_version > FORMAT_VERSION {
            return Ok(());
        }
        self.stored.format_version = FORMAT_VERSION;
        tree::replace(&self.path, &serde_json::to_vec(&self.stored)?)
    }
}
