//! A file, with the student whose it is.

use crate::class::Arrival;
use crate::class::Origin;
use crate::class::intake::content::Content;
use crate::class::intake::scan::Found;
use crate::class::intake::{Problems, names, platforms};
use crate::model::{Student, Text};

pub struct OwnedFile<'a> {
    pub found: &'a Found,
    pub student: Option<Student>,
    /// The path that the student gave it, which ends in the file's name.
    pub own_path: Vec<String>,
    /// The platform's attempt, then the version folder's number. A later one is greater.
    pub attempt: (Option<String>, Option<String>),
    /// The try that a list of hand-ins says it is.
    pub listed_try: Option<u32>,
    pub is_receipt: bool,
    pub arrival: Arrival,
    /// The problem that a list of hand-ins gives it.
    pub problem: Option<usize>,
    /// Why it is not for this grading at all.
    pub set_aside: Option<Text>,
    /// Its first folder may be an assignment's, as in Teams.
    pub is_by_assignment: bool,
    pub origin: Origin,
    /// A name in a platform's form says whose it is.
    pub is_labelled: bool,
    /// The position in the path of the part that names the student.
    pub depth: usize,
}

impl<'a> OwnedFile<'a> {
    /// It is nobody's yet.
    pub fn new(found: &'a Found) -> Self {
        Self {
            found,
            student: None,
            own_path: found.path.last().cloned().into_iter().collect(),
            attempt: (None, None),
            listed_try: None,
            is_receipt: false,
            arrival: Arrival::default(),
            problem: None,
            set_aside: None,
            is_by_assignment: false,
            origin: Origin::Typed,
            is_labelled: false,
            depth: 0,
        }
    }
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
        self.attempt.1 = (self.folders().iter()).find_map(|folder| platforms::attempt(folder));
    }

    /// Takes the part of the path at this depth for the student's name.
    pub fn give_by_name(&mut self, depth: usize, problems: &Problems) {
        let (name, own_path) = match self.found.path.get(depth..) {
            Some([file]) if self.is_handed_in() => (names::bare(file), vec![file.clone()]),
            Some([folder, rest @ ..]) if !rest.is_empty() => (names::folder(folder), rest.to_vec()),
            _ => return,
        };
        let name = problems.taken_from(name);
        self.give(Student::named(&name), depth, own_path);
    }

    /// Any other stray file, such as a class list, is nobody's.
    fn is_handed_in(&self) -> bool {
        let content = &self.found.content;
        let may_be_code = content.is_code() || matches!(content, Content::Foreign);
        (!self.name().is_empty() && may_be_code && !content.is_given())
            || names::is_mistake(&names::extension(self.name()))
    }
}
