//! Finds the user's own tools, and asks them about themselves. They are trusted, so they run
//! outside the sandbox, and nothing of a student's reaches them here.

use std::cmp::Reverse;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use wait_timeout::ChildExt;

use super::Language;
use crate::base::{Explain, names};
use crate::model::text;

const DEADLINE: Duration = Duration::from_secs(30);
const MOST_HEARD: u64 = 1 << 20;
/// These pose as compilers on the PATH, and need a cache or a network that the sandbox denies.
const WRAPPERS: &[&str] = &["ccache", "sccache", "distcc", "icecc"];
/// Windows keeps a `python.exe` in this folder that only opens its shop.
const STORE_ALIASES: &str = "WindowsApps";

/// The executable that a command's name, or its path, stands for.
pub fn on_path(name: &str) -> Option<PathBuf> {
    all_on_path(name).next()
}

/// As [`on_path`], and then those that it hides.
pub fn all_on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let is_wrapper = |path: &PathBuf| {
        path.iter().any(|folder| folder == STORE_ALIASES)
            || dunce::canonicalize(path)
                .is_ok_and(|real| WRAPPERS.iter().any(|name| real.ends_with(name)))
    };
    let found = which::which_all(name).into_iter().flatten();
    (found.filter(move |path| !is_wrapper(path))).filter_map(|path| std::path::absolute(path).ok())
}

/// A language's tool, in the first of its `places` that has it or else on the PATH.
pub fn tool_of(language: &Language) -> Option<PathBuf> {
    let folders = Vec::from_iter(
        language
            .places
            .iter()
            .filter_map(|it| folders(it))
            .flatten(),
    );
    language.tool.iter().find_map(|name| {
        let in_folder = |folder: &PathBuf| which::which(folder.join(name)).ok();
        folders.iter().find_map(in_folder).or_else(|| on_path(name))
    })
}

/// A place may start with `%VARIABLE%` and hold `*`. The highest version comes first.
fn folders(place: &str) -> Option<Vec<PathBuf>> {
    let pattern = match place.strip_prefix('%').and_then(|it| it.split_once('%')) {
        Some((variable, rest)) => glob::Pattern::escape(&std::env::var(variable).ok()?) + rest,
        None => place.to_owned(),
    };
    let mut folders = Vec::from_iter(glob::glob(&pattern).ok()?.flatten());
    folders.sort_by_cached_key(|it| Reverse(names::natural(&it.to_string_lossy())));
    Some(folders)
}

/// Some tools print their version on standard error.
pub fn first_line_of(program: &Path, arguments: &[String]) -> Result<String> {
    let (status, said) = run(program, arguments)?;
    let line = said.trim().lines().next().unwrap_or_default();
    ensure!(
        status.success(),
        text!(
            "{shown} ended with {status}: {line}",
            "{shown} s-a încheiat cu {status}: {line}",
            shown = program.display()
        )
    );
    Ok(line.to_owned())
}

/// How it ended, and its standard output followed by its standard error.
pub fn run(program: &Path, arguments: &[String]) -> Result<(ExitStatus, String)> {
    let shown = program.display();
    let mut streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(streams[0].try_clone()?)
        .stderr(streams[1].try_clone()?)
        .spawn()
        .explain(|| text!("cannot start {shown}", "nu se poate porni {shown}"))?;
    let Some(status) = child.wait_timeout(DEADLINE)? else {
        child.kill()?;
        child.wait()?;
        bail!(text!(
            "{shown} gave no answer in {DEADLINE:?}",
            "{shown} nu a răspuns în {DEADLINE:?}"
        ));
    };
    let mut said = Vec::new();
    for stream in &mut streams {
        stream.rewind()?;
        stream.take(MOST_HEARD).read_to_end(&mut said)?;
    }
    Ok((status, String::from_utf8_lossy(&said).into_owned()))
}
