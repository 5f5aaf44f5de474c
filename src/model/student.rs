//! Who a student is, and what reports call her.

use std::collections::{HashMap, HashSet};

/// A key: within one grading, two students are the same exactly when all of it is equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Student {
    pub name: String,
    /// The learning platform's number for the student, or the school's.
    pub id: Option<String>,
    /// What tells her from a namesake when no id does: her class, or where her work was found.
    pub qualifiers: Vec<String>,
}

impl Student {
    pub fn new(name: &str, id: Option<String>) -> Self {
        Self {
            name: name.to_owned(),
            id,
            qualifiers: Vec::new(),
        }
    }

    pub fn named(name: &str) -> Self {
        Self::new(name, None)
    }

    /// Such as `Ana Pop` or `Ana Pop (9A)`, for a table that gives the id beside it.
    pub fn full_name(&self) -> String {
        let qualifiers = self.qualifiers.iter().map(|it| format!(" ({it})"));
        self.name.clone() + &qualifiers.collect::<String>()
    }

    /// Such as `Ana Pop (123)`.
    pub fn name_with_id(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.full_name()),
            None => self.full_name(),
        }
    }
}

/// Names each student of a group so that no two are confused. A label is only ever shown or
/// compared, and never taken apart.
pub struct Labels {
    shared_names: HashSet<String>,
}

impl Labels {
    pub fn among<'a>(students: impl IntoIterator<Item = &'a Student>) -> Self {
        let mut bearers: HashMap<String, HashSet<&Student>> = HashMap::new();
        for student in students {
            bearers
                .entry(student.full_name())
                .or_default()
                .insert(student);
        }
        bearers.retain(|_, students| students.len() > 1);
        Self {
            shared_names: bearers.into_keys().collect(),
        }
    }

    /// Her name, with the id added if somebody else has that name too.
    pub fn of(&self, student: &Student) -> String {
        let name = student.full_name();
        if self.shared_names.contains(&name) {
            student.name_with_id()
        } else {
            name
        }
    }
}
