//! The files that a student hands in for an output-only task: loose, or as the one zip of a contest.
//!
//! A zip is checked against the limits before anything is inflated, and is then read a file at a time.

use bytes::Bytes;

use crate::base::archive::{Archive, Entry, Limits};
use crate::base::tree;
use crate::model::{MIB, SourceFile, Text, text};

pub const MAX_ANSWER_MIB: u64 = 64;
const ZIP_LIMITS: Limits = Limits {
    bytes: 256 * MIB,
    entries: 5_000,
    depth: 1,
    is_lenient: true,
};

pub enum AnswerFiles<'a> {
    Loose(&'a [SourceFile]),
    Zipped { zip: Archive, answers: Vec<Entry> },
}

impl<'a> AnswerFiles<'a> {
    /// An error is the student's to mend.
    pub fn open(files: &'a [SourceFile]) -> Result<Self, Text> {
        let file = match files {
            [only] if only.bytes.starts_with(b"PK\x03\x04") => only,
            _ => return Ok(Self::Loose(files)),
        };
        let zip = Archive::of_bytes(file.bytes.clone(), &file.name, ZIP_LIMITS)
            .map_err(|error| error.text())?;
        let is_plain = |entry: &&Entry| !(entry.is_folder || entry.is_link || entry.is_cut);
        let plain = zip.entries().iter().filter(is_plain);
        let answers = Vec::from_iter(plain.filter(|it| is_answer_name(&it.name)).cloned());
        if let Some(Entry { name, .. }) = answers.iter().find(|it| it.size > MAX_ANSWER_MIB * MIB) {
            return Err(text!(
                "{name} is larger than the {MAX_ANSWER_MIB} MB that an answer may be",
                "{name} este mai mare decât limita de {MAX_ANSWER_MIB} MB pentru un răspuns"
            ));
        }
        Ok(Self::Zipped { zip, answers })
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Loose(files) => files.iter().map(|it| it.name.clone()).collect(),
            Self::Zipped { answers, .. } => answers.iter().map(|it| it.name.clone()).collect(),
        }
    }

    /// By its position in [`Self::names`]. `None` for a compiled program, such as `a.out`.
    pub fn read(&mut self, position: usize) -> Result<Option<Bytes>, Text> {
        let bytes = match self {
            Self::Loose(files) => files[position].bytes.clone(),
            Self::Zipped { zip, answers } => {
                let bytes = zip.read(&answers[position]);
                bytes.map_err(|error| error.text())?.into()
            }
        };
        Ok((!bytes.starts_with(b"\x7fELF")).then_some(bytes))
    }
}

/// Whether a file at this path is meant as an answer, and is no program, input or note.
pub fn is_answer_name(path: &str) -> bool {
    if path.split('/').any(tree::is_litter) {
        return false;
    }
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
    match ending.trim() {
        "out" | "ans" | "ok" => true,
        "txt" => stem.contains(char::is_numeric) && !stem.starts_with("input"),
        _ => false,
    }
}
