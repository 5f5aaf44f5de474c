//! Finds the one student whom a teacher means by a name or an id.

use std::collections::HashMap;

use super::enrolment::Enrolment;
use super::index::Index;
use crate::grading::labels;
use crate::model::{Student, Text, text};

pub struct Directory {
    labels: Vec<String>,
    by_label: HashMap<String, usize>,
    index: Index,
}

impl Directory {
    pub fn new<'a>(students: impl Iterator<Item = &'a Student> + Clone) -> Self {
        // Without what was added to tell namesakes apart, a name fits them all.
        let entry = |Student { name, id }: &Student| {
            let name = name
                .split_once(" (")
                .map_or(&**name, |(name, _)| name)
                .into();
            Enrolment {
                student: Student {
                    name,
                    id: id.clone(),
                },
                row: 0,
                class: None,
            }
        };
        let labels = labels(students.clone());
        Self {
            by_label: labels.iter().cloned().zip(0..).collect(),
            labels,
            index: Index::new(
                students.map(entry).collect(),
                &Default::default(),
                false,
                false,
            ),
        }
    }

    pub fn find(&self, typed: &str) -> Result<usize, Text> {
        if let Some(&exact) = self.by_label.get(typed) {
            return Ok(exact);
        }
        let fitting = Vec::from_iter(self.index.with_name(typed));
        let nearest = || {
            self.index
                .closest(typed, &Vec::from_iter(0..self.labels.len()), 0.0)
        };
        let list = Vec::from_iter(
            fitting
                .iter()
                .take(10)
                .map(|&at| format!("{:?}", self.labels[at])),
        )
        .join(", ");
        match fitting[..] {
            [only] => Ok(only),
            [] => {
                let nearest = nearest().map_or("", |at| &self.labels[at]);
                Err(text!(
                    "no student is called {typed:?}. The nearest name is {nearest:?}",
                    "niciun elev nu se numește {typed:?}. Cel mai apropiat nume este {nearest:?}"
                ))
            }
            _ => Err(text!(
                "{typed:?} fits several students. Write one of {list}",
                "{typed:?} se potrivește mai multor elevi. Scrieți unul dintre {list}"
            )),
        }
    }
}
