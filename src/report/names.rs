//! What a report calls each student, so that nobody is taken for a namesake.

use std::collections::{HashMap, HashSet};

use crate::model::{Grading, Student};

pub struct Names<'a> {
    bearers: HashMap<&'a str, HashSet<&'a Student>>,
}

impl<'a> Names<'a> {
    pub fn among(students: impl IntoIterator<Item = &'a Student>) -> Self {
        let mut bearers = HashMap::<&str, HashSet<&Student>>::new();
        for student in students {
            bearers.entry(&student.name).or_default().insert(student);
        }
        Self { bearers }
    }

    pub fn new(grading: &'a Grading) -> Self {
        Self::among(grading.results.iter().map(|result| &result.student))
    }

    /// The name, with the id added if somebody else has that name too.
    pub fn of(&self, Student { name, id }: &Student) -> String {
        let is_shared = (self.bearers.get(name.as_str())).is_some_and(|all| all.len() > 1);
        match id {
            Some(id) if is_shared => format!("{name} ({id})"),
            _ => name.clone(),
        }
    }
}
