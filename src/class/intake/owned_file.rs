//! A file, with the student whose it is.

use crate::class::intake::scan::Found;
use crate::class::intake::{Problems, names, platforms};
use crate::class::senders::Origin;
use crate::model::Student;

/// What students send by mistake. Any other stray file, such as a class list, is nobody's.
const MISTAKES: [&str; 16] = [
    "docx", "doc", "odt", "rtf", "pdf", "pages", "pptx", "exe", "jar", "class", "cbp", "jpg",
    "jpeg", "png", "heic", "lnk",
];

pub struct OwnedFile<'a> {
    pub found: &'a Found,
    pub student: Option<Student>,
    /// The path that the student gave it, which ends in the file's name.
    pub own_path: Vec<String>,
    /// The platform's attempt, then the version folder's number. A later one is greater.
    pub attempt: (Option<String>, Option<String>),
    pub is_receipt: bool,
    pub is_late: bool,
    pub origin: Origin,
    /// A name in a platform's form says whose it is.
    pub is_labelled: bool,
    /// The position in the path of the part that names the student.
    pub depth: usize,
}

impl OwnedFile<'_> {
    pub fn name(&self) -> &str {
        self.own_path.last().map_or("", String::as_str)
    }

    pub fn folders(&self) -> &[String] {
        self.own_path.split_last().map_or(&[], |(_, rest)| rest)
    }

    pub fn is_generated(&self) -> bool {
        // Cargo keeps a project's programs in `src/bin`.
        let mut folders = self.folders().iter().enumerate();
        folders.any(|(at, name)| {
            names::is_generated(name)
                && (name != "bin" || at == 0 || self.own_path[at - 1] != "src")
        })
    }

    pub fn give(&mut self, student: Student, depth: usize, own_path: Vec<String>) {
        self.depth = depth;
        self.student = Some(student);
        self.own_path = own_path;
        self.attempt.1 = (self.folders().iter()).find_map(|folder| platforms::version(folder));
    }

    /// Takes the part of the path at this depth for the student's name.
    pub fn give_by_name(&mut self, depth: usize, problems: &Problems) {
        let (name, own_path) = match self.found.path.get(depth..) {
            Some([file]) if self.is_handed_in() => (names::stem(file), vec![file.clone()]),
            Some([folder, rest @ ..]) if !rest.is_empty() => (names::folder(folder), rest.to_vec()),
            _ => return,
        };
        let name = problems.taken_from(name);
        self.give(Student { name, id: None }, depth, own_path);
    }

    fn is_handed_in(&self) -> bool {
        !self.name().is_empty() && self.found.content.is_code()
            || MISTAKES.contains(&&*names::extension(self.name()))
    }
}
