//! Reads a package's programs, each of which is a file or a folder.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::scripts;
use crate::base::Explain;
use crate::language::built_in;
use crate::model::{MIB, SourceFile, text};
use crate::problem::Code;
use crate::problem::formats::files::Node;

const MAX_PROGRAM_MIB: u64 = 16;
/// The files that lie beside a program and are not another one.
const COMPANIONS: [&str; 8] = ["h", "hpp", "hh", "inc", "md", "txt", "dat", "json"];

/// Python 2 gets the extension `.py2`.
pub fn code(program: &Node) -> Result<Arc<Code>> {
    Ok(Code::new(program.shown.clone(), sources(program)?))
}

/// A validator or a grader, which may have `build` and `run` scripts.
pub fn tool(program: &Node) -> Result<Arc<Code>> {
    scripts::followed(&program.shown, sources(program)?)
}

/// The program of a folder that has to hold just one. Loose files make one program together, if
/// all but one are headers, data or modules that it imports.
pub fn only_one_in(folder: &Node) -> Option<&Node> {
    if let [only] = &folder.children[..] {
        return Some(only);
    }
    if folder.any(&scripts::NAMES).is_some_and(|it| !it.is_folder) {
        return Some(folder);
    }
    let modules = imported_modules(&sources(folder).ok()?);
    let is_program = |child: &&Node| {
        let is_companion = COMPANIONS.iter().any(|end| child.stem(end).is_some());
        !is_companion && !modules.contains(&child.name)
    };
    match Vec::from_iter(folder.children.iter().filter(is_program))[..] {
        [only] if only.is_folder => Some(only),
        [_] => Some(folder),
        _ => None,
    }
}

fn sources(program: &Node) -> Result<Vec<SourceFile>> {
    let mut size = 0;
    let mut sources = Vec::new();
    for file in program.files() {
        let unreadable = || {
            text!(
                "cannot read {shown}",
                "nu se poate citi {shown}",
                shown = file.shown
            )
        };
        size += file.absolute.metadata().explain(unreadable)?.len();
        ensure!(
            size <= MAX_PROGRAM_MIB * MIB,
            text!(
                "{shown} is over the limit of {MAX_PROGRAM_MIB} MiB for a program; keep only its \
                 sources",
                "{shown} trece de limita de {MAX_PROGRAM_MIB} MiB pentru un program; păstrați \
                 doar sursele",
                shown = program.shown
            )
        );
        let bytes = std::fs::read(&file.absolute).explain(unreadable)?;
        let inside = file.path.strip_prefix(&format!("{}/", program.path));
        let mut name = inside.unwrap_or(&file.name).to_owned();
        let first_line = bytes.split(|&byte| byte == b'\n').next();
        let first_line = String::from_utf8_lossy(first_line.unwrap_or_default());
        if name.ends_with(".py") && first_line.starts_with("#!") && first_line.contains("python2") {
            name.push('2');
        }
        sources.push(SourceFile {
            name,
            bytes: bytes.into(),
        });
    }
    put_main_first(&mut sources);
    Ok(sources)
}

/// In Python, where nothing else tells, the main file is one that no other imports.
fn put_main_first(sources: &mut [SourceFile]) {
    let is_main = |file: &SourceFile| {
        let name = file.name.to_lowercase();
        name.starts_with("main.") || name == "__main__.py"
    };
    sources.sort_by_key(|file| !is_main(file));
    let python = built_in("python");
    let scripts = Vec::from_iter(sources.iter().filter(|it| python.claims(&it.name)));
    let is_told = |file: &&SourceFile| is_main(file) || python.outline(&file.bytes).has_entry;
    if scripts.len() < 2 || scripts.iter().any(is_told) {
        return;
    }
    let modules = imported_modules(sources);
    if modules.contains(&scripts[0].name) {
        sources.sort_by_key(|file| modules.contains(&file.name));
    }
}

/// The paths that the Python files among these would import.
fn imported_modules(files: &[SourceFile]) -> Vec<String> {
    let python = built_in("python");
    let scripts = files.iter().filter(|file| python.claims(&file.name));
    let imports = scripts.flat_map(|file| python.outline(&file.bytes).imports);
    imports.map(|it| it.replace('.', "/") + ".py").collect()
}
