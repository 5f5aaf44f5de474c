//! What the loaders of other judges' packages share: checked values, and the start of a problem.

use anyhow::{Error, Result};

use super::field::Field;
use super::files::Files;
use crate::model::{Io, Limits, Text, text};
use crate::problem::Problem;

pub const MAX_TESTS: usize = 10_000;

pub fn test_count(stated: &Field) -> Result<usize> {
    checked_count(stated.text()?.trim().parse().unwrap_or(0), stated)
}

/// `source` is what gives that many tests.
pub fn checked_count(count: usize, source: &Field) -> Result<usize> {
    if !(1..=MAX_TESTS).contains(&count) {
        return Err(source.fault(text!(
            "there have to be from 1 to {MAX_TESTS} tests",
            "trebuie să fie de la 1 la {MAX_TESTS} de teste"
        )));
    }
    Ok(count)
}

/// The file that a program reads or writes.
pub struct Stream {
    /// Empty for a standard stream.
    pub name: String,
    pub source: Field,
}

impl Stream {
    fn file_name(&self, usual: &str) -> Result<String> {
        if self.name.is_empty() {
            return Ok(usual.to_owned());
        }
        Io::named(&self.name).map_err(|why| self.source.fault(why))?;
        Ok(self.name.clone())
    }
}

/// Where only one is a standard stream, both ways work.
pub fn io(read: &Stream, written: &Stream) -> Result<Io> {
    let input = read.file_name("input.txt")?;
    let output = written.file_name("output.txt")?;
    if input.eq_ignore_ascii_case(&output) {
        return Err(written.source.fault(text!(
            "give the two files different names",
            "dați nume diferite celor două fișiere"
        )));
    }
    Ok(match [read.name.is_empty(), written.name.is_empty()] {
        [true, true] => Io::Standard,
        [false, false] => Io::Files { input, output },
        _ => Io::Either { input, output },
    })
}

/// The fault of a test's file that is not there and cannot be made.
pub fn missing(files: &Files, path: &str) -> Error {
    text!(
        "{shown} is missing, and cairn cannot make it; get the full package, with all its tests",
        "{shown} lipsește, iar cairn nu îl poate crea; luați pachetul complet, cu toate testele",
        shown = files.show(path)
    )
    .into()
}

/// A problem with its statement, and no tests yet. Its name is the folder's, unless a plain one is stated.
pub fn problem(
    files: &Files,
    name: Option<&str>,
    title: Option<Text>,
    limits: Limits,
) -> Result<Problem> {
    let folder = match files {
        Files::Folder { absolute, .. } => Some(absolute.clone()),
        Files::Embedded(_) => None,
    };
    let own = folder.as_ref().and_then(|folder| folder.file_name());
    let name = (name.filter(|name| Io::named(name).is_ok())).map_or_else(
        || own.unwrap_or_default().to_string_lossy().into(),
        String::from,
    );
    let stated = crate::problem::statement::find(files, &name)?;
    Ok(Problem {
        title: title.unwrap_or_else(|| Text::verbatim(&name)),
        name,
        limits: Limits {
            stack: limits.memory,
            ..limits
        },
        default_output: Some(limits.output),
        folder,
        ..stated
    })
}
