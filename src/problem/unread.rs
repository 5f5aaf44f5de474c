//! What a folder holds that may change its marks, and that cairn does not follow.

use crate::model::Text;

#[derive(Clone, Debug)]
pub struct Unread {
    pub kind: UnreadKind,
    /// The first file that it is about, as messages show it.
    pub file: String,
    /// A clause that names the files.
    pub fact: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnreadKind {
    Interactor,
    Grader,
    /// It matters only once an output is found wrong.
    Checker,
    Generator,
    /// It takes arguments, so it is no solution.
    Script,
    Tests,
    /// Every test is named as an example.
    OnlyExamples,
    Settings,
    /// Subtasks or points, in a note for people.
    Points,
    /// In such a note. They matter only while the limits are guessed.
    Limits,
}
