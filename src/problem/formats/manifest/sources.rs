//! Reads the programs that a manifest names: a built-in one, a source file or a folder.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use crate::base::describe_io;
use crate::language::built_in;
use crate::model::{MIB, SourceFile, Text, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::Files;
use crate::problem::{Code, Program, Validator};
use crate::reference::{self, Reference};

pub const MAX_FILES: usize = 200;
pub const MAX_MIB: u64 = 16;
/// It also ends the walk of a folder that links to itself.
const MAX_DEPTH: usize = 8;

/// `role` is the last word of a built-in's name, such as `solve`.
pub fn program(field: &Field, files: &Files, role: &str) -> Result<Program> {
    match builtin(field, role)? {
        Some(reference) => Ok(Program::Builtin(reference)),
        None => code(field, files).map(Program::Source),
    }
}

pub fn validator(field: &Field, files: &Files) -> Result<Validator> {
    Ok(match program(field, files, "validate")? {
        Program::Builtin(reference) => Validator::Builtin(reference),
        Program::Source(code) => Validator::Source {
            code,
            arguments: Vec::new(),
            valid: 0,
        },
    })
}

/// `None` unless the text starts with `builtin:`.
pub fn builtin(field: &Field, role: &str) -> Result<Option<&'static dyn Reference>> {
    let written = field.text()?;
    let lowercase = written.to_lowercase();
    let Some(path) = lowercase.strip_prefix("builtin:") else {
        return Ok(None);
    };
    let name = path.strip_suffix(&format!("/{role}"));
    if let Some(reference) = name.and_then(reference::find) {
        return Ok(Some(reference));
    }
    let known: Vec<String> = (reference::ALL.iter())
        .map(|reference| format!("builtin:{}/{role}", reference.name()))
        .collect();
    Err(field.fault(text!(
        "`{written}` cannot go here; name a source file, or choose from: {list}",
        "`{written}` nu poate sta aici; dați un fișier sursă sau alegeți dintre: {list}",
        list = known.join(", ")
    )))
}

/// A file with all that it includes from its own folder, or a whole folder.
pub fn code(field: &Field, files: &Files) -> Result<Arc<Code>> {
    code_at(&field.path()?, files, &|why| field.fault(why))
}

/// The path with `/` between its parts, unless it leads out of the package.
pub fn inside(path: &str) -> Result<String, Text> {
    let path = path.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
        return Err(text!(
            "copy the file into the problem's folder, and give its path from there",
            "copiați fișierul în dosarul problemei și scrieți calea pornind de acolo"
        ));
    }
    Ok(path)
}

/// As [`code`]. `fault` says where the path was written.
pub fn code_at(
    path: &str,
    files: &Files,
    fault: &dyn Fn(Text) -> anyhow::Error,
) -> Result<Arc<Code>> {
    let path = path.trim_end_matches('/');
    if path.split('/').all(|part| matches!(part, "" | ".")) {
        return Err(fault(text!(
            "name a source file, or a folder that holds only the program",
            "dați un fișier sursă sau un dosar în care este doar programul"
        )));
    }
    let is_file = files.find(path).is_some();
    let (folder, main) = split(path);
    let mut reader = Reader {
        fault,
        files,
        folder: if is_file { folder } else { &format!("{path}/") },
        found: Vec::new(),
        size: 0,
    };
    if is_file {
        reader.file_with_includes(main)?;
    } else {
        reader.subfolder("")?;
        reader.found.sort_by_cached_key(rank);
    }
    if reader.found.is_empty() {
        return Err(fault(text!(
            "there is no file {shown}, nor a folder of sources by that name; correct the path",
            "nu există fișierul {shown} și nici un dosar de surse cu acest nume; corectați calea",
            shown = files.show(path)
        )));
    }
    Ok(Code::new(files.show(path), reader.found))
}

struct Reader<'a> {
    fault: &'a dyn Fn(Text) -> anyhow::Error,
    files: &'a Files,
    /// Empty, or with its final slash.
    folder: &'a str,
    found: Vec<SourceFile>,
    size: u64,
}

impl Reader<'_> {
    /// A header that is not there may be the compiler's own, so that is no fault.
    fn file_with_includes(&mut self, main: &str) -> Result<()> {
        let mut seen = HashSet::new();
        let mut waiting = vec![main.to_owned()];
        while let Some(name) = waiting.pop() {
            if seen.insert(name.clone())
                && let Some(file) = self.take(&name)?
            {
                let headers = built_in("c").outline(&file.bytes).includes;
                waiting.extend(headers.iter().filter_map(|it| resolve(split(&name).0, it)));
            }
        }
        Ok(())
    }

    fn subfolder(&mut self, prefix: &str) -> Result<()> {
        for name in self.files.list(&format!("{}{prefix}", self.folder)) {
            let path = format!("{prefix}{name}");
            if name.starts_with('.') || name == "__pycache__" || self.take(&path)?.is_some() {
                continue;
            }
            if path.split('/').count() > MAX_DEPTH {
                return Err((self.fault)(text!(
                    "its folders go over {MAX_DEPTH} deep; keep only the program's sources there",
                    "are dosare pe mai mult de {MAX_DEPTH} niveluri; păstrați acolo doar sursele programului"
                )));
            }
            self.subfolder(&format!("{path}/"))?;
        }
        Ok(())
    }

    /// Adds the file of that name, if there is one.
    fn take(&mut self, name: &str) -> Result<Option<&SourceFile>> {
        let path = format!("{}{name}", self.folder);
        let Some(data) = self.files.find(&path) else {
            return Ok(None);
        };
        let (fault, shown) = (self.fault, self.files.show(&path));
        let unreadable = |error| {
            fault(
                text!("cannot read {shown}", "nu se poate citi {shown}")
                    .then(": ", describe_io(&error)),
            )
        };
        self.size += data.size().map_err(unreadable)?;
        if self.size > MAX_MIB * MIB || self.found.len() == MAX_FILES {
            return Err(fault(text!(
                "a program is limited to {MAX_FILES} files and {MAX_MIB} MiB; keep only its sources",
                "un program poate avea cel mult {MAX_FILES} de fișiere și {MAX_MIB} MiB; păstrați doar sursele lui"
            )));
        }
        self.found.push(SourceFile {
            name: name.to_owned(),
            bytes: data.read().map_err(unreadable)?.into(),
        });
        Ok(self.found.last())
    }
}

/// Puts `main.*` first, and the top folder before the others.
fn rank(file: &SourceFile) -> (bool, usize, String) {
    let is_main = file.name.to_lowercase().starts_with("main.");
    (!is_main, file.name.split('/').count(), file.name.clone())
}

/// The folder, with its final slash, and the name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// `None` for a header outside the program's folder.
pub fn resolve(folder: &str, header: &str) -> Option<String> {
    if header.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(header.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
