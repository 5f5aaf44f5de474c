//! Finds a class's submissions in files and folders.
//!
//! Every file is either a submission or listed with the reason why not. Nothing is modified.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::language::Languages;
use crate::model::{MIB, Skipped, SourceFile, Student, Submission, Text, text};

const MAX_SOURCE_MIB: u64 = 1;

#[derive(Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

pub fn collect(paths: &[PathBuf], languages: &Languages) -> Result<Class> {
    let mut class = Class::default();
    let mut seen = HashSet::new();
    for path in paths {
        let real = (path.canonicalize())
            .with_context(|| format!("cannot find {}. Check the path", path.display()))?;
        if !seen.insert(real.clone()) {
            continue;
        }
        if real.is_dir() {
            class.add_folder(path, languages);
        } else {
            class.add_file(
                &real,
                Path::new(path.file_name().unwrap_or_default()),
                languages,
            );
        }
    }
    if class.submissions.is_empty() {
        let list = class.skipped.iter().take(10);
        let list: String = list
            .map(|s| format!("\n  {}: {}", s.path, s.reason.en))
            .collect();
        let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        bail!(
            "there is nothing to grade in {}. Give source files, or a folder of them{list}",
            paths.join(", ")
        );
    }
    Ok(class)
}

impl Class {
    fn add_folder(&mut self, root: &Path, languages: &Languages) {
        let walk = WalkDir::new(root)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| !entry.is_hidden()) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_file(entry.path(), entry.relative_path(), languages),
                Err(error) => self.skipped.push(Skipped {
                    path: shown(error.path().unwrap_or(root)),
                    reason: unreadable(&error),
                }),
            }
        }
    }

    fn add_file(&mut self, path: &Path, relative: &Path, languages: &Languages) {
        match read(path, shown(relative), languages) {
            Ok(submission) => self.submissions.push(submission),
            Err(reason) => self.skipped.push(Skipped {
                path: shown(relative),
                reason,
            }),
        }
    }
}

/// The student is the top folder of `source` or, if it has none, the file's stem.
fn read(path: &Path, source: String, languages: &Languages) -> Result<Submission, Text> {
    let metadata = fs::symlink_metadata(path).map_err(|error| unreadable(&error))?;
    if !metadata.is_file() {
        return Err(text!(
            "it is a link or a device, and only plain files are graded",
            "este o legătură sau un dispozitiv, iar cairn evaluează doar fișiere obișnuite",
        ));
    }
    let language = languages.for_file(&source).ok_or_else(|| {
        text!(
            "it is not source code in a known language; send a file such as .cpp, .pas or .py",
            "nu este cod sursă într-un limbaj cunoscut; trimite un fișier .cpp, .pas sau .py",
        )
    })?;
    if metadata.len() > MAX_SOURCE_MIB * MIB {
        return Err(text!(
            "it is larger than the {MAX_SOURCE_MIB} MB that a source may be",
            "este mai mare decât limita de {MAX_SOURCE_MIB} MB pentru o sursă",
        ));
    }
    let bytes = fs::read(path).map_err(|error| unreadable(&error))?;
    let student = source.split_once('/').or_else(|| source.rsplit_once('.'));
    let name = source.rsplit('/').next().unwrap_or_default().to_owned();
    Ok(Submission {
        student: Student {
            name: student.unwrap_or_default().0.to_owned(),
            id: None,
        },
        language: language.id.clone(),
        files: vec![SourceFile { name, bytes }],
        source,
        choice: None,
    })
}

fn unreadable(error: &dyn std::error::Error) -> Text {
    text!("it cannot be read: {error}", "nu poate fi citit: {error}")
}

/// macOS stores a letter and its accent apart.
fn shown(path: &Path) -> String {
    path.to_string_lossy().nfc().collect()
}
