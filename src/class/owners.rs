//! Says whose each file is: from a platform's label, or else from the shape of the folders.

use std::collections::BTreeSet;

use super::content::Content;
use super::problems::Problems;
use super::scan::{Found, Root};
use super::{names, pasted, platforms, program};
use crate::model::Student;

/// What students send by mistake. Any other stray file, such as a class list, is nobody's.
const MISTAKES: [&str; 16] = [
    "docx", "doc", "odt", "rtf", "pdf", "pages", "pptx", "exe", "jar", "class", "cbp", "jpg",
    "jpeg", "png", "heic", "lnk",
];
const PROJECTS: [&str; 4] = ["cbp", "sln", "vcxproj", "lpi"];

pub struct Sent<'a> {
    pub found: &'a Found,
    pub student: Option<Student>,
    /// The path that the student gave it, which ends in the file's name.
    pub own_path: Vec<String>,
    /// The platform's attempt, then the version folder's number. A later one is greater.
    pub attempt: (Option<String>, Option<String>),
    pub is_receipt: bool,
}

impl Sent<'_> {
    pub fn name(&self) -> &str {
        self.own_path.last().map_or("", String::as_str)
    }

    pub fn folders(&self) -> &[String] {
        self.own_path.split_last().map_or(&[], |(_, rest)| rest)
    }

    pub fn is_generated(&self) -> bool {
        self.folders().iter().any(|name| names::is_generated(name))
    }

    fn give(&mut self, student: Student, own_path: Vec<String>) {
        self.student = Some(student);
        self.own_path = own_path;
        self.attempt.1 = (self.folders().iter()).find_map(|folder| platforms::version(folder));
    }

    /// Takes the part of the path at this depth for the student's name.
    fn give_by_name(&mut self, depth: usize, problems: &Problems) {
        let (name, own_path) = match self.found.path.get(depth..) {
            Some([file]) if self.is_handed_in() => (names::stem(file), vec![file.clone()]),
            Some([folder, rest @ ..]) if !rest.is_empty() => (names::folder(folder), rest.to_vec()),
            _ => return,
        };
        let name = problems.taken_from(name);
        self.give(Student { name, id: None }, own_path);
    }

    fn is_handed_in(&self) -> bool {
        match &self.found.content {
            Content::Note(note) => pasted::language(note).is_some(),
            content => {
                !self.name().is_empty() && content.is_work()
                    || MISTAKES.contains(&&*names::extension(self.name()))
            }
        }
    }
}

/// `has_company` says that the user gave other paths too, so this one may be a single student's.
pub fn assign<'a>(root: &'a Root, problems: &Problems, has_company: bool) -> Vec<Sent<'a>> {
    let mut sent = Vec::new();
    let mut class_folders = BTreeSet::new();
    for (found, label) in (root.files.iter()).zip(platforms::labels(&root.files, problems)) {
        let mut file = Sent {
            found,
            student: None,
            own_path: found.path.last().cloned().into_iter().collect(),
            attempt: (None, None),
            is_receipt: false,
        };
        if let Some(label) = label {
            class_folders.insert(&found.path[..label.depth]);
            let below = found.path.iter().skip(label.depth + 1).cloned();
            file.give(
                label.student,
                label.own_name.into_iter().chain(below).collect(),
            );
            file.attempt.0 = label.attempt;
            file.is_receipt = label.is_receipt;
        }
        sent.push(file);
    }

    let mut rest = Vec::new();
    for file in sent.iter_mut().filter(|file| file.student.is_none()) {
        let path = &file.found.path;
        if !class_folders.is_empty() && !file.found.content.is_work() {
            continue;
        }
        // Work that came late, and was put beside the platform's.
        match class_folders.iter().rfind(|f| path.starts_with(f)) {
            Some(folder) => file.give_by_name(folder.len(), problems),
            None if root.is_named_files => file.give_by_name(1, problems),
            None => rest.push(file),
        }
    }
    let shape = Shape {
        problems,
        may_be_student: has_company || names::is_zip(&root.typed),
    };
    shape.assign(&mut rest, 1);
    sent
}

struct Shape<'a> {
    problems: &'a Problems,
    /// Whether the root itself may be one student's.
    may_be_student: bool,
}

impl Shape<'_> {
    /// The files are sorted, and their paths agree before `top`.
    fn assign(&self, files: &mut [&mut Sent], top: usize) {
        let is_work = |file: &&Found| file.content.is_work();
        let mut guides: Vec<&Found> = files.iter().map(|f| f.found).filter(is_work).collect();
        if guides.is_empty() {
            guides = files.iter().map(|file| file.found).collect();
        }
        let Some(first) = guides.first().map(|file| &file.path) else {
            return;
        };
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

        let mut depth = fork;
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
        }
        let is_problem = |file: &&Found| {
            file.path.len() > depth + 1 && self.problems.is_name(names::folder(&file.path[depth]))
        };
        let is_by_problem = depth == fork && guides.iter().all(is_problem);
        for group in files.chunk_by_mut(|a, b| a.found.path.get(depth) == b.found.path.get(depth)) {
            if !is_by_problem {
                (group.iter_mut())
                    .filter(|file| file.found.path.starts_with(&first[..depth]))
                    .for_each(|file| file.give_by_name(depth, self.problems));
            } else if group.iter().all(|file| is_problem(&file.found)) {
                self.assign(group, depth + 1);
            }
        }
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
