//! Tells, without reading them, whether the files of an assignment's problems have changed.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::cache::Key;
use crate::base::tree;
use crate::grading::Request;
use crate::problem::Problem;

pub fn of_assignment(request: &Request, folders: &[PathBuf]) -> Key {
    let paths = named(request).chain(folders.iter().cloned());
    let files = of_trees(paths.chain(request.starter.iter().cloned()));
    Key::of(&(&request.problems, &request.overrides, files))
}

/// It stays the same while only the assignment's other problems change.
pub fn of_problem(problem: &Problem, request: &Request, this_cairn: Key) -> Key {
    let files = match (&problem.folder, &problem.unpacked) {
        (None, _) => this_cairn,
        (Some(folder), None) => of_trees([folder.clone()]),
        (Some(_), Some(_)) => of_trees(named(request).filter(|it| it.is_file())),
    };
    let overrides = request.overrides.within(std::slice::from_ref(problem));
    Key::of(&(files, overrides, of_starter(request)))
}

pub fn of_starter(request: &Request) -> Key {
    of_trees(request.starter.iter().cloned())
}

/// Those that only a contest file or a manifest leads to.
pub fn unnamed_folders(request: &Request, problems: &[Problem]) -> Vec<PathBuf> {
    let is_toml = |path: PathBuf| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"))
    };
    if !named(request).any(is_toml) {
        return Vec::new();
    }
    let on_disk = problems.iter().filter(|it| it.unpacked.is_none());
    on_disk.filter_map(|it| it.folder.clone()).collect()
}

fn named(request: &Request) -> impl Iterator<Item = PathBuf> {
    request.problems.iter().map(|it| request.home.join(it))
}

/// A problem's folder may be the term's own, where the site keeps writing. That is left out.
fn of_trees(roots: impl IntoIterator<Item = PathBuf>) -> Key {
    let counts = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(tree::is_litter(&name) || name.starts_with("hand-ins"))
    };
    let mut files: Vec<PathBuf> = Vec::new();
    for root in roots {
        let entries = WalkDir::new(root).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(counts).flatten();
        let plain = entries.filter(|it| !it.file_type().is_dir());
        files.extend(plain.map(DirEntry::into_path));
    }
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let names = Vec::from_iter(files.iter().map(|it| name(it)));
    Key::of(&(names, Key::of_stamps(&files)))
}
