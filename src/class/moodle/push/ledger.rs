//! What this computer has sent to one assignment, so that cairn can tell its own from a person's.
//!
//! An entry is written before its request, and confirmed once it has been read back. It holds no name
//! and no text. If the file is lost, cairn only asks more often.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::cache::Key;
use crate::base::{Explain, folders, tree};
use crate::class::moodle::Address;
use crate::model::text;

/// A file of version 1 has a single line.
const FORMAT_VERSION: u32 = 2;

/// By the student's id. The last entry is the newest, and any before it may still be what stands there.
type Students = BTreeMap<String, Vec<Entry>>;

pub struct Ledger {
    students: Students,
    path: Option<PathBuf>,
}

/// A line of the file. It replaces what earlier lines say of its students, so that a mark costs the
/// same to note in a class of any size.
#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u32,
    students: Students,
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
        Self::read(folders::moodle().map(|it| it.join(name)))
    }

    fn read(path: Option<PathBuf>) -> Self {
        let bytes = path.as_ref().and_then(|it| fs::read(it).ok());
        let mut students = BTreeMap::new();
        for line in bytes.unwrap_or_default().split(|&byte| byte == b'\n') {
            if let Ok(record) = serde_json::from_slice::<Record>(line)
                && record.format_version <= FORMAT_VERSION
            {
                students.extend(record.students);
            }
        }
        Self { students, path }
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

    /// Writes the file anew, as one line.
    pub fn save(&self) -> Result<()> {
        self.write(self.students.clone(), |path, line| {
            tree::create_private(&path.with_file_name(""))?;
            tree::replace(path, line)
        })
    }

    /// Adds a line to the file that [`Self::save`] has written.
    pub fn save_student(&self, student: &str) -> Result<()> {
        let entries = self.students.get(student).cloned().unwrap_or_default();
        self.write([(student.to_owned(), entries)].into(), |path, line| {
            let mut file = fs::File::options().append(true).create(true).open(path)?;
            file.write_all(&[b"\n", line].concat())?;
            file.sync_all()
        })
    }

    fn write(
        &self,
        students: Students,
        put: impl Fn(&Path, &[u8]) -> io::Result<()>,
    ) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let line = serde_json::to_vec(&Record {
            format_version: FORMAT_VERSION,
            students,
        })?;
        put(path, &line).explain(|| {
            text!(
                "cannot note in {shown} what is sent to Moodle",
                "nu se poate nota în {shown} ce se trimite în Moodle",
                shown = path.display()
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"format_version":1,"students":{"7":[{"content":{"attempt":0,"grade":9.0,"comment":null,"page":null},"before":null,"confirmed":100}]}}"#;

    fn grades(path: &Path, student: &str) -> Vec<Option<f64>> {
        let ledger = Ledger::read(Some(path.into()));
        Vec::from_iter(ledger.entries(student, 0).iter().map(|it| it.content.grade))
    }

    #[test]
    fn later_lines_replace_their_own_students_and_a_cut_one_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sent.json");
        fs::write(&path, format!("{VERSION_1}\n{}", &VERSION_1[..50])).unwrap();
        let mut ledger = Ledger::read(Some(path.clone()));
        for grade in [5.0, 6.0] {
            let content = Content {
                grade: Some(grade),
                ..ledger.entries("7", 0)[0].content
            };
            ledger.confirm("8", content, Some(200));
            ledger.save_student("8").unwrap();
        }
        let expected = [[Some(9.0)], [Some(6.0)]];
        assert_eq!([grades(&path, "7"), grades(&path, "8")], expected);
        ledger.save().unwrap();
        assert_eq!([grades(&path, "7"), grades(&path, "8")], expected);
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 1);
    }
}
