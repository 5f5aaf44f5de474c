//! A student on the roster.

use crate::model::Student;

#[derive(Clone, Debug)]
pub struct Enrolment {
    pub student: Student,
    /// The number of the row, as a spreadsheet shows it.
    pub row: usize,
    pub class: Option<String>,
}
