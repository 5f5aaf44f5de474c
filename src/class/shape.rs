//! Finds the students in folders that no platform has labelled.

use super::owners::Sent;
use super::problems::Problems;
use super::scan::Found;
use super::{names, platforms, program};

const PROJECTS: [&str; 4] = ["cbp", "sln", "vcxproj", "lpi"];

pub struct Shape<'a> {
    pub problems: &'a Problems,
    /// Whether the root itself may be one student's.
    pub may_be_student: bool,
}

/// The folder whose entries are the students, or else the problems.
struct Level<'a> {
    folder: &'a [String],
    is_by_problem: bool,
    /// The files are one student's, and no name in their paths says whose.
    is_nameless: bool,
}

impl Shape<'_> {
    /// The files are sorted, and their paths agree before `top`.
    pub fn assign(&self, files: &mut [&mut Sent], top: usize) {
        let Some(level) = self.level(files, top) else {
            return;
        };
        let depth = level.folder.len();
        let (entries, is_by_problem) = (entries(files, level.folder), level.is_by_problem);
        for entry in entries {
            if !is_by_problem {
                self.give(entry, depth);
            } else if entry.iter().all(|file| self.is_problem(file.found, depth)) {
                self.assign(entry, depth + 1);
            }
        }
    }

    /// Takes each entry of a folder for a student, or for a class of them.
    pub fn assign_entries(&self, files: &mut [&mut Sent], folder: &[String]) {
        entries(files, folder).for_each(|entry| self.give(entry, folder.len()));
    }

    fn give(&self, entry: &mut [&mut Sent], depth: usize) {
        let is_in_class = |file: &&mut Sent| match file.found.path.get(depth..) {
            Some([folder, _, ..]) => depth > 0 && self.problems.is_class(folder),
            _ => false,
        };
        if entry.iter().all(is_in_class)
            && (self.level(entry, depth + 1)).is_some_and(|level| !level.is_nameless)
        {
            return self.assign(entry, depth + 1);
        }
        (entry.iter_mut()).for_each(|file| file.give_by_name(depth, self.problems));
    }

    fn level<'a>(&self, files: &[&mut Sent<'a>], top: usize) -> Option<Level<'a>> {
        let is_work = |file: &&Found| file.content.is_work();
        let mut guides: Vec<&Found> = files.iter().map(|f| f.found).filter(is_work).collect();
        if guides.is_empty() {
            guides = files.iter().map(|file| file.found).collect();
        }
        let first = &guides.first()?.path;
        let is_wrapper = |&depth: &usize| {
            let inside = |f: &&Found| f.path.len() > depth + 1 && f.path[depth] == first[depth];
            guides.iter().all(inside)
        };
        let fork = top + (top..).take_while(is_wrapper).count();
        let is_project = files.iter().any(|file| {
            let mut path = file.found.path.iter().skip(fork);
            file.found.path.starts_with(&first[..fork])
                && (path.next()).is_some_and(|name| PROJECTS.contains(&&*names::extension(name)))
        });

        let (mut depth, mut is_nameless) = (fork, false);
        if self.is_one_students(&guides, fork, is_project) {
            let highest = match top {
                1 if self.may_be_student || is_project => 0,
                _ => top,
            };
            // Folders that hold no work are still evidence: the class may be where they are.
            let is_parting = |&depth: &usize| {
                let others = files.iter().map(|file| &file.found.path);
                let mut others = others.filter(|path| path.len() > depth + 1);
                others.any(|path| path[..depth] == first[..depth] && path[depth] != first[depth])
            };
            let end = (top..fork).find(is_parting).map_or(fork, |depth| depth + 1);
            let mut named = (highest..end).filter(|&depth| !self.is_impersonal(&first[depth]));
            let is_named = self.is_impersonal(&first[fork]) || is_project;
            depth = match named.next_back() {
                Some(0) if !is_named => fork,
                found => found.unwrap_or(fork),
            };
            is_nameless = depth == fork && (guides.len() > 1 || is_named);
        }
        Some(Level {
            folder: &first[..depth],
            is_by_problem: depth == fork && guides.iter().all(|f| self.is_problem(f, depth)),
            is_nameless,
        })
    }

    /// Whether the file is in a problem's folder at this depth.
    fn is_problem(&self, file: &Found, depth: usize) -> bool {
        file.path.len() > depth + 1 && self.problems.is_name(names::folder(&file.path[depth]))
    }

    /// Whether the sources, whose paths part at `fork`, are one person's and not a class's.
    fn is_one_students(&self, sources: &[&Found], fork: usize, is_project: bool) -> bool {
        let impersonal = |file: &&Found| file.path[fork..].iter().all(|p| self.is_impersonal(p));
        let is_variant = |file: &&Found| {
            let name = &file.path[fork];
            self.is_impersonal(name)
                || self.problems.is_in(name)
                || names::is_generated(name)
                || program::is_fragment(&file.content)
        };
        // More than a few are a class that wrote `gramada_ana.cpp`, and one who forgot the name.
        let is_extra = |file: &&&Found| {
            let name = &file.path[fork];
            !self.is_impersonal(name) && !names::is_generated(name)
        };
        let extras = sources.iter().filter(is_extra);
        let are_few = extras.filter(|f| !program::is_fragment(&f.content)).count() <= 2;
        let has_leader = sources.iter().any(impersonal);
        let are_versions = (sources.iter()).all(|f| platforms::version(&f.path[fork]).is_some());
        sources.len() == 1
            || are_versions
            || has_leader && are_few && (is_project || sources.iter().all(is_variant))
    }

    /// Whether the name is one that anybody's file or folder could have.
    fn is_impersonal(&self, name: &str) -> bool {
        let stem = names::stem(name);
        self.problems.is_name(stem)
            || ["main", "src"].contains(&&*names::fold(stem))
            || platforms::version(name).is_some()
    }
}

/// The files of each entry of a folder.
fn entries<'a, 'b, 'c>(
    files: &'a mut [&'b mut Sent<'c>],
    folder: &'a [String],
) -> impl Iterator<Item = &'a mut [&'b mut Sent<'c>]> {
    let depth = folder.len();
    (files.chunk_by_mut(move |a, b| a.found.path.get(..=depth) == b.found.path.get(..=depth)))
        .filter(move |entry| entry.iter().all(|file| file.found.path.starts_with(folder)))
}
