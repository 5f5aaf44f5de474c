//! Finds a task's programs, and reads each with the files that it includes or imports.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::{Task, interpreters};
use crate::base::{Explain, encoding};
use crate::language::{Interpreter, Language, built_in};
use crate::model::{MIB, SourceFile, text};
use crate::problem::Code;
use crate::problem::formats::manifest::sources::{MAX_FILES, MAX_MIB, inside, resolve};

/// Where a task has one program in several languages, the first is used.
const SOURCES: [&str; 9] = ["cpp", "cc", "cxx", "c", "pas", "py", "java", "rs", "go"];
/// A program is built in a folder of its own, where this stands for the folder above its real one.
const ABOVE: &str = "_above/";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It makes or checks tests, and may use the packages that are installed.
    Tool,
    /// It gets no more than a student's program does.
    Submission,
}

impl Task<'_> {
    /// The files that have one of these paths, with any extension or none.
    pub(super) fn named(self, stems: &[&str]) -> Vec<String> {
        let mut paths = Vec::new();
        for (folder, wanted) in stems.iter().filter_map(|stem| stem.split_once('/')) {
            let names = self.files.list(folder).into_iter();
            let meant = names.filter(|name| stem(name).eq_ignore_ascii_case(wanted));
            paths.extend(meant.map(|name| format!("{folder}/{name}")));
        }
        paths.sort();
        paths
    }

    /// The sources among [`Self::named`] in the order of [`SOURCES`], and then the scripts.
    pub(super) fn programs(self, stems: &[&str]) -> Vec<String> {
        let is_script = |path: &str| {
            let start = self.files.find(path).and_then(|it| it.start(2).ok());
            let is_command = ["echo", "true"]
                .iter()
                .any(|it| self.links.is_command(path, it));
            path.ends_with(".sh")
                || (!path.contains('.') && (is_command || start == Some(b"#!".to_vec())))
        };
        let mut paths = self.named(stems);
        paths.retain(|path| source_rank(path).is_some() || is_script(path));
        paths.sort_by_key(|path| source_rank(path).unwrap_or(SOURCES.len()));
        paths
    }

    pub(super) fn sources_in(self, folder: &str) -> Vec<String> {
        let mut names = self.files.list(folder);
        names.retain(|name| source_rank(name).is_some() && !name.starts_with('.'));
        names.sort();
        Vec::from_iter(names.iter().map(|name| format!("{folder}/{name}")))
    }

    pub(super) fn code(self, path: &str, role: Role) -> Result<Arc<Code>> {
        let path = &inside(path).map_err(|why| self.file(path).fault(why))?;
        let path = path.trim_start_matches("./");
        let files = self.files_of(path)?;
        let interpreter = interpreters::of(&files).map_err(|name| {
            let what = text!("scripts for `{name}`", "scripturi pentru `{name}`");
            self.file(path).unsupported(what)
        })?;
        let is_as_students = role == Role::Submission
            && matches!(interpreter, Some(Interpreter::Python3 | Interpreter::PyPy3));
        Ok(Code::for_interpreter(
            self.files.show(path),
            files,
            interpreter.filter(|_| !is_as_students),
        ))
    }

    /// The main one comes first. A header or a module that is not there may be the language's own.
    fn files_of(self, path: &str) -> Result<Vec<SourceFile>> {
        let (folder, main) = split(path);
        let above = split(folder.trim_end_matches('/')).0;
        let language = language_of(main);
        let (mut waiting, mut seen) = (vec![main.to_owned()], HashSet::new());
        let (mut found, mut size) = (Vec::<SourceFile>::new(), 0);
        while let Some(name) = waiting.pop() {
            let place = match name.strip_prefix(ABOVE) {
                Some(rest) => format!("{above}{rest}"),
                None => format!("{folder}{name}"),
            };
            if !seen.insert(name.clone()) {
                continue;
            }
            let Some(data) = self.links.source(&place)? else {
                continue;
            };
            size += data.size()?;
            if size > MAX_MIB * MIB || found.len() == MAX_FILES {
                let remedy = text!(
                    "a program is limited to {MAX_FILES} files and {MAX_MIB} MiB; keep only its sources",
                    "un program poate avea cel mult {MAX_FILES} de fișiere și {MAX_MIB} MiB; păstrați doar sursele lui"
                );
                return Err(self.file(path).fault(remedy));
            }
            let shown = self.files.show(&place);
            let mut bytes = (data.read())
                .explain(|| text!("cannot read {shown}", "nu se poate citi {shown}"))?;
            if !folder.is_empty() && !name.contains('/') {
                bytes = with_includes_from_above(language, bytes);
            }
            waiting.extend(needed_by(language, &name, &bytes));
            found.push(SourceFile {
                name,
                bytes: bytes.into(),
            });
        }
        if found.is_empty() {
            let remedy = text!(
                "there is no such file; correct the path",
                "nu există acest fișier; corectați calea"
            );
            return Err(self.file(path).fault(remedy));
        }
        Ok(found)
    }
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The folder, with its final slash, and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn source_rank(path: &str) -> Option<usize> {
    let (_, extension) = path.rsplit_once('.')?;
    SOURCES
        .iter()
        .position(|it| it.eq_ignore_ascii_case(extension))
}

/// A file with no extension is a script, and of those only Python's take in others.
pub fn language_of(name: &str) -> &'static Language {
    let mut known = ["python", "pascal", "rust", "java"]
        .map(built_in)
        .into_iter();
    let otherwise = built_in(if name.contains('.') { "cpp" } else { "python" });
    known.find(|it| it.claims(name)).unwrap_or(otherwise)
}

fn with_includes_from_above(language: &Language, mut bytes: Vec<u8>) -> Vec<u8> {
    for include in language.outline(&bytes).includes {
        if let Some(rest) = include.strip_prefix("../") {
            let text = encoding::decode(&bytes);
            let moved = text.replace(&format!("\"{include}\""), &format!("\"{ABOVE}{rest}\""));
            bytes = encoding::encode_like(&bytes, &moved);
        }
    }
    bytes
}

/// Where the files that this one takes in would be, from the program's folder.
fn needed_by(language: &Language, name: &str, bytes: &[u8]) -> Vec<String> {
    let (folder, outline) = (split(name).0, language.outline(bytes));
    let mut needed = Vec::from_iter(outline.includes.iter().filter_map(|it| resolve(folder, it)));
    let endings: &[&str] = match language.id.as_str() {
        "python" => &[".py", "/__init__.py"],
        "pascal" => &[".pas"],
        "rust" => &[".rs", "/mod.rs"],
        _ => &[],
    };
    for module in &outline.imports {
        let mut path = String::new();
        for part in module.split('.') {
            path += part;
            for file in endings.iter().map(|ending| format!("{path}{ending}")) {
                needed.extend(
                    [resolve("", &file), resolve(folder, &file)]
                        .into_iter()
                        .flatten(),
                );
            }
            path.push('/');
        }
    }
    needed.retain(|path| inside(path).is_ok());
    needed
}
