//! What this computer has sent to one assignment, so that cairn can tell its own from a person's.
//!
//! An entry is written before its request, and confirmed once it has been read back. It holds no name
//! and no text. If the file is lost, cairn only asks more often.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::cache::Key;
use crate::base::{Explain, folders, tree};
use crate::class::moodle::Address;
use crate::model::text;

const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    format_version: u32,
    /// By the student's id. The last is the newest, and any before it may still be what stands there.
    students: BTreeMap<String, Vec<Entry>>,
    #[serde(skip)]
    path: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub content: Content,
    /// Moodle's time of saving, before the request.
    pub before: Option<i64>,
    /// The same, as it was read back.
    pub confirmed: Option<i64>,
}

/// Stands for what one request gives a student. A part that the assignment does not take is `None`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub attempt: u32,
    pub grade: Option<f64>,
    /// Of the words of cairn's block.
    pub comment: Option<Key>,
    pub page: Option<Page>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub hash: Key,
    pub size: u64,
}

impl Ledger {
    pub fn of(address: &Address) -> Self {
        let name = format!("sent-{}.json", Key::of(&address.to_string()));
        let path = folders::moodle().map(|it| it.join(name));
        let bytes = path.as_ref().and_then(|it| fs::read(it).ok());
        let stored = bytes.and_then(|it| serde_json::from_slice::<Self>(&it).ok());
        let stored = stored.filter(|it| it.format_version <= FORMAT_VERSION);
        Self {
            format_version: FORMAT_VERSION,
            students: stored.unwrap_or_default().students,
            path,
        }
    }

    pub fn entries(&self, student: &str, attempt: u32) -> Vec<&Entry> {
        let entries = self.students.get(student).into_iter().flatten();
        entries.filter(|it| it.content.attempt == attempt).collect()
    }

    pub fn announce(&mut self, student: &str, entry: Entry) {
        self.students.entry(student.into()).or_default().push(entry);
    }

    /// What was sent before it no longer stands, so a person who types that again is not taken for cairn.
    pub fn confirm(&mut self, student: &str, content: Content, saved: Option<i64>) {
        let entry = Entry {
            content,
            before: None,
            confirmed: saved,
        };
        self.students.insert(student.into(), vec![entry]);
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let write = || -> io::Result<()> {
            tree::create_private(&path.with_file_name(""))?;
            tree::replace(path, &serde_json::to_vec(self)?)
        };
        write().explain(|| {
            text!(
                "cannot note in {shown} what is sent to Moodle",
                "nu se poate nota în {shown} ce se trimite în Moodle",
                shown = path.display()
            )
        })
    }
}
