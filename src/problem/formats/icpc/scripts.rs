//! Follows a program's `build` and `run` scripts by reading them. They are never run.
//!
//! A script may do only what cairn does anyway: compile the sources, and start the program with the
//! arguments that it was given. Any other line is refused.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};
use regex_lite::Regex;

use crate::base::{encoding, pattern};
use crate::language::built_in;
use crate::model::{SourceFile, text};
use crate::problem::Code;

pub const NAMES: [&str; 2] = ["build", "run"];

/// The program that `files` are, without the scripts.
pub fn followed(shown: &str, mut files: Vec<SourceFile>) -> Result<Arc<Code>> {
    let mut named = Vec::new();
    for file in &mut files {
        if file.name == "run" && is_python(file) {
            file.name = "run.py".into();
            named.push(file.name.clone());
        }
    }
    let (scripts, mut files): (Vec<_>, Vec<_>) =
        (files.into_iter()).partition(|file| NAMES.contains(&&*file.name));
    for script in &scripts {
        for line in encoding::decode(&script.bytes).replace("\\\n", " ").lines() {
            let Some(sources) = sources_in(line, &files) else {
                bail!(text!(
                    "{shown}/{name}: cairn runs no build and run scripts, and cannot do without the line `{line:.80}`; leave only the program's sources there",
                    "{shown}/{name}: cairn nu rulează scripturile build și run și nu se poate lipsi de linia `{line:.80}`; lăsați acolo doar sursele programului",
                    name = script.name,
                    line = line.trim()
                ));
            };
            named.extend(sources);
        }
    }
    let is_compiled = |name: &str| ["c", "cpp"].iter().any(|id| built_in(id).claims(name));
    if named.iter().any(|name| is_compiled(name)) {
        // Any other source there is not a part of it, unless it is included.
        let outline = |file: &SourceFile| built_in("c").outline(&file.bytes);
        let included = Vec::from_iter(files.iter().flat_map(|file| outline(file).includes));
        files.retain(|file| {
            let is_foreign = is_compiled(&file.name) || built_in("python").claims(&file.name);
            !is_foreign || named.contains(&file.name) || included.contains(&file.name)
        });
    }
    let code = Code::new(shown.to_owned(), files);
    Ok(match named.iter().find(|name| !is_compiled(name)) {
        Some(main) => code.starting_at(main),
        None => code,
    })
}

fn is_python(file: &SourceFile) -> bool {
    let text = String::from_utf8_lossy(&file.bytes);
    let first_line = text.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("python") && !first_line.contains("python2")
}

/// The sources that a line compiles or starts. `None` if it does anything else.
fn sources_in(line: &str, files: &[SourceFile]) -> Option<Vec<String>> {
    static OWN_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\$\(dirname \$0\)|`dirname \$0`|\$\(dirname \$\((?:realpath|readlink -f) \$0\)\)|\$\{0%/\*\}",
        )
    });
    static NOISE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|\s)#.*|\|\|\s*exit\s*\d*"));
    let line = line.replace(['"', '\''], "");
    let line = OWN_FOLDER.replace_all(&line, ".");
    let line = NOISE.replace_all(&line, "").replace("&&", ";");
    let mut sources = Vec::new();
    for command in line.split(';') {
        let words = command.split_whitespace();
        let words = Vec::from_iter(words.map(|word| word.strip_prefix("./").unwrap_or(word)));
        sources.extend(sources_of(
            words.strip_prefix(&["exec"]).unwrap_or(&words),
            files,
        )?);
    }
    Some(sources)
}

fn sources_of(words: &[&str], files: &[SourceFile]) -> Option<Vec<String>> {
    let has = |name: &str| files.iter().any(|file| file.name == name);
    let is_script = |name: &str| has(name) && built_in("python").claims(name);
    let passes_all =
        |arguments: &[&str]| matches!(arguments, ["$@" | "$*" | "${@}"] | ["$1", "$2", "$3"]);
    match words {
        [] | ["set", ..] | ["chmod", ..] | ["true"] | ["exit"] | ["exit", "0" | "$?"] => {
            Some(Vec::new())
        }
        ["cd", "."] => Some(Vec::new()),
        [
            "g++" | "gcc" | "c++" | "cc" | "clang" | "clang++",
            options @ ..,
        ] => compiled(options, &has),
        ["cp" | "mv" | "ln", .., source, "run"] if is_script(source) => {
            Some(vec![(*source).to_owned()])
        }
        ["cp" | "mv" | "ln", .., built, "run"] if !has(built) => Some(Vec::new()),
        ["python3" | "python" | "pypy3", script, arguments @ ..] | [script, arguments @ ..]
            if is_script(script) && passes_all(arguments) =>
        {
            Some(vec![(*script).to_owned()])
        }
        [built, arguments @ ..] if !has(built) && !built.contains('/') && passes_all(arguments) => {
            Some(Vec::new())
        }
        _ => None,
    }
}

/// `None` at an option that changes what the program does, such as a define or a library.
fn compiled(options: &[&str], has: &dyn Fn(&str) -> bool) -> Option<Vec<String>> {
    static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^-(?:O\w*|g\w*|W[\w=-]*|w|s|std=\S+|static|pipe|pedantic|lm|I\.?/?|march=\S+)$")
    });
    let (mut sources, mut options) = (Vec::new(), options.iter());
    while let Some(&option) = options.next() {
        if option == "-o" {
            options.next();
        } else if has(option) {
            sources.push(option.to_owned());
        } else if !HARMLESS.is_match(option) && !["*.cpp", "*.cc", "*.c"].contains(&option) {
            return None;
        }
    }
    Some(sources)
}
