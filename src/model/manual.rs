//! Points that the teacher gives by hand, such as those for style.

use super::Text;

/// A part of a problem that has no tests. The judge knows nothing of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ManualGroup {
    /// The English one is its name.
    pub title: Text,
    pub points: f64,
}

/// What one student has in a manual group.
#[derive(Clone, Debug, PartialEq)]
pub struct ManualScore {
    pub group: ManualGroup,
    /// What the deductions come off, if the teacher has said. Otherwise it is all the group's points.
    pub start: Option<f64>,
    pub deductions: Vec<Deduction>,
    /// `None` until the teacher has marked it.
    pub score: Option<f64>,
}

/// Points that are taken off a manual group, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Deduction {
    pub points: f64,
    /// The teacher's own, for the student. They may be empty.
    pub words: String,
}

impl ManualGroup {
    pub fn name(&self) -> &str {
        &self.title.en
    }

    /// What these are worth together.
    pub fn worth(groups: &[Self]) -> f64 {
        groups.iter().fold(0.0, |sum, group| sum + group.points)
    }
}
