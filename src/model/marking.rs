//! What stands between the judge's score and the final one: the teacher's word, and her rules.

use super::{ManualScore, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marking {
    /// In the order in which they were applied.
    pub changes: Vec<Change>,
    pub comments: Vec<Comment>,
    pub late: Option<Late>,
    /// The teacher has had her say on this mark.
    pub is_decided: bool,
    /// What she did not send does not count against her.
    pub is_excused: bool,
    /// A slip that has not been forgiven.
    pub slip: Option<Forgiven>,
    /// One for each of the problem's manual groups. Empty if there is nothing to mark.
    pub manual: Vec<ManualScore>,
    /// What she has so far, while a manual group keeps her score open.
    pub so_far: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    /// A clause, such as "a penalty of 20%".
    pub reason: Text,
    /// `None` if there was no score.
    pub before: Option<f64>,
    pub after: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// Points that take the place of the judge's.
    Points,
    Slip,
    /// The penalty of a problem's rule.
    Rule,
    /// Such a penalty was lifted, so the score is as it was.
    Pardon,
    /// The points of the manual groups.
    Manual,
    Lateness,
    Penalty,
}

/// The teacher's own words, for the student.
#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// In the main source, from 1. `None` for the whole program.
    pub line: Option<usize>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Late {
    /// Each day that was begun counts. `None` if the platform does not say how late it was.
    pub days: Option<u32>,
}

/// What a program would score but for a slip.
#[derive(Clone, Debug, PartialEq)]
pub struct Forgiven {
    /// A clause that can follow "if", such as "gramezi.out is read as gramada.out".
    pub slip: Text,
    pub score: f64,
}

impl Marking {
    pub fn has_rule_penalty(&self) -> bool {
        self.changes.iter().any(|it| it.kind == ChangeKind::Rule)
    }

    /// The reasons for the changes, and then the comments on the whole program.
    pub fn reason(&self) -> Option<Text> {
        let comments = self.comments.iter().filter(|it| it.line.is_none());
        let reasons = self.changes.iter().map(|it| it.reason.clone());
        Text::join(
            reasons.chain(comments.map(|it| Text::verbatim(&it.text))),
            "; ",
        )
    }
}

impl Late {
    pub fn text(self) -> Text {
        match self.days {
            None => super::text!("late", "cu întârziere"),
            Some(1) => super::text!("1 day late", "cu o zi întârziere"),
            Some(days @ 2..20) => super::text!("{days} days late", "cu {days} zile întârziere"),
            Some(days) => super::text!("{days} days late", "cu {days} de zile întârziere"),
        }
    }
}
