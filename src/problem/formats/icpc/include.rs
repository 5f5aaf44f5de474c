//! Reads `include/`: the files that are added to submissions, and the drivers among them.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::program;
use crate::language::{Language, built_in};
use crate::model::{SourceFile, text};
use crate::problem::Code;
use crate::problem::formats::files::Node;
use crate::problem::included::Included;

/// Those in which a student's function can be built into a driver.
const WITH_DRIVERS: [&str; 5] = ["c", "cpp", "pascal", "python", "java"];
const WITHOUT_DRIVERS: [&str; 2] = ["rust", "javascript"];
/// The format's codes that are not cairn's, the best first.
const CODES: [(&str, &str); 4] = [
    ("python3", "python"),
    ("python3numpy", "python"),
    ("cppgmp", "cpp"),
    ("cgmp", "c"),
];
const PROCESS_WORDS: &str = "fork vfork popen posix_spawn subprocess multiprocessing ProcessBuilder \
    child_process";
const STANDARD_MODULES: &str = "__future__ abc argparse array ast atexit base64 bisect builtins \
    collections contextlib copy ctypes dataclasses datetime decimal enum fractions functools gc glob \
    hashlib heapq importlib inspect io itertools json math numpy operator os pathlib pickle queue \
    random re resource runpy signal statistics string struct sys threading time traceback types typing";

#[derive(Default)]
pub struct Includes {
    pub included: Included,
    pub drivers: Vec<Arc<Code>>,
}

pub fn read(top: &Node, problem: &str) -> Result<Includes> {
    let mut found = Includes::default();
    let Some(folder) = top.any(&["include"]) else {
        return Ok(found);
    };
    found.included.sets = sets(folder)?;
    for language in WITH_DRIVERS
        .into_iter()
        .chain(WITHOUT_DRIVERS)
        .map(built_in)
    {
        let Some(set) = found.included.of(&language.id) else {
            continue;
        };
        expect_one_process(set, language)?;
        let Some(driver) = set.files.iter().find(|file| is_driver(file, language)) else {
            continue;
        };
        let shown = format!("{}/{}", set.shown, driver.name);
        if WITHOUT_DRIVERS.contains(&&*language.id) {
            if found.drivers.is_empty() {
                bail!(text!(
                    "{shown}: cairn does not support a driver in {name}; add one in C, C++, Pascal, Python or Java",
                    "{shown}: cairn nu acceptă un program principal în {name}; adăugați unul în C, C++, Pascal, Python sau Java",
                    name = language.name
                ));
            }
            continue;
        }
        let main = SourceFile {
            name: SourceFile::name_in(&driver.name).to_owned(),
            bytes: driver.bytes.clone(),
        };
        if language.id == "python" {
            found.included.python_module = Some(students_module(&shown, set, top, problem)?);
        }
        found.drivers.push(Code::new(shown, vec![main]));
    }
    Ok(found)
}

fn sets(include: &Node) -> Result<Vec<(String, Arc<Code>)>> {
    let mut sets = Vec::new();
    let mut folders = Vec::from_iter(include.children.iter().filter(|it| !it.files().is_empty()));
    let alias = |node: &Node| {
        CODES
            .iter()
            .position(|it| node.name.eq_ignore_ascii_case(it.0))
    };
    folders.sort_by_key(|folder| alias(folder));
    for folder in folders {
        if !folder.is_folder {
            bail!(text!(
                "{shown} is for no language; move it to a folder such as include/cpp or include/default",
                "{shown} nu este al niciunui limbaj; mutați-l într-un dosar precum include/cpp sau include/default",
                shown = folder.shown
            ));
        }
        let id = alias(folder).map_or(folder.name.to_lowercase(), |at| CODES[at].1.into());
        sets.push((id, program::code(folder)?));
    }
    Ok(sets)
}

fn is_driver(file: &SourceFile, language: &Language) -> bool {
    let name = SourceFile::name_in(&file.name).to_lowercase();
    language.claims(&name)
        && match &*language.id {
            "c" | "cpp" => language.outline(&file.bytes).functions.contains("main"),
            "java" => language.outline(&file.bytes).has_entry,
            _ => name.starts_with("main.") || name == "__main__.py",
        }
}

/// The sandbox lets no program start another, so every submission would fail.
fn expect_one_process(set: &Code, language: &Language) -> Result<()> {
    for file in set.files.iter().filter(|file| language.claims(&file.name)) {
        let words = language.outline(&file.bytes).words;
        if let Some(word) = (PROCESS_WORDS.split_whitespace()).find(|word| words.contains(*word)) {
            bail!(text!(
                "{shown}/{name}: it starts other processes with `{word}`, which cairn lets no submission do; rewrite it to work in one process",
                "{shown}/{name}: pornește alte procese cu `{word}`, ceea ce cairn nu permite niciunei soluții; rescrieți-l ca să lucreze într-un singur proces",
                shown = set.shown,
                name = file.name
            ));
        }
    }
    Ok(())
}

/// The one module that the included files import and that is neither theirs nor Python's. Among
/// several, it is the one named like the problem or like a file of the jury's solutions.
fn students_module(driver: &str, set: &Code, top: &Node, problem: &str) -> Result<String> {
    let python = built_in("python");
    let scripts = set.files.iter().filter(|file| python.claims(&file.name));
    let imports = scripts.flat_map(|file| python.outline(&file.bytes).imports);
    let mut modules =
        Vec::from_iter(imports.filter_map(|it| Some(it.split('.').next()?.to_owned())));
    modules.sort();
    modules.dedup();
    modules.retain(|module| {
        let is_it = |file: &SourceFile| file.name.split(['.', '/']).next() == Some(module);
        !set.files.iter().any(is_it) && !STANDARD_MODULES.split_whitespace().any(|it| it == module)
    });
    if modules.len() > 1 {
        let jurys = top.get("submissions").map(Node::files).unwrap_or_default();
        modules.retain(|module| {
            module == problem || jurys.iter().any(|file| file.stem("py") == Some(module))
        });
    }
    match &modules[..] {
        [only] => Ok(format!("{only}.py")),
        _ => bail!(text!(
            "{driver}: cairn cannot tell under which name it imports the student's file; make it `import {problem}`",
            "{driver}: cairn nu își dă seama sub ce nume importă fișierul elevului; scrieți în el `import {problem}`"
        )),
    }
}
