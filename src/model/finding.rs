//! Why a program fails: a cause, its line, the test that shows it, and what it costs.
//!
//! A finding is born with a wording that quotes nothing which a run could carry out of a test: no
//! value, output, index or exception's text. What stands in the student's source is fine. A second
//! wording may quote those, and can be given only together with its test.

use serde::{Deserialize, Serialize};

use super::{Text, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub role: Role,
    pub place: Option<Place>,
    /// A position among the problem's tests. Every finding that rests on a run has one.
    pub test: Option<usize>,
    /// The score of a copy of the program in which this is mended.
    pub would_score: Option<f64>,
    plain: Text,
    quoting: Option<Text>,
}

/// A line of one of a student's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// As she named it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

/// How much of a failure a finding accounts for. Findings are shown in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// Without it the test passes, or the program compiles.
    Proved,
    /// A fault that the compiler or a run points to.
    Cause,
    /// How the run went wrong. It is shown only if nothing says why.
    Symptom,
    /// Worth knowing, but not why the program failed.
    Aside,
}

impl Finding {
    /// `plain` is whole sentences, without the line's number.
    pub fn new(kind: FindingKind, role: Role, plain: Text) -> Self {
        Self {
            kind,
            role,
            place: None,
            test: None,
            would_score: None,
            plain,
            quoting: None,
        }
    }

    #[allow(dead_code, reason = "no finding has a line yet")]
    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub fn on_test(self, test: usize) -> Self {
        Self {
            test: Some(test),
            ..self
        }
    }

    /// Adds the wording for those who may see the data of `test`.
    pub fn quoting(self, test: usize, wording: Text) -> Self {
        Self {
            quoting: Some(wording),
            ..self.on_test(test)
        }
    }

    /// For those who may not see its test's data.
    pub fn without_values(self) -> Self {
        Self {
            quoting: None,
            ..self
        }
    }

    pub fn message(&self) -> &Text {
        self.quoting.as_ref().unwrap_or(&self.plain)
    }

    /// The plain wording, and the one that quotes the test.
    pub fn wordings(&self) -> (&Text, Option<&Text>) {
        (&self.plain, self.quoting.as_ref())
    }

    /// The message after its line's number.
    pub fn with_line(&self, names_file: bool) -> Text {
        let Text { en, ro } = self.message();
        match &self.place {
            Some(Place { file, line }) if names_file => {
                text!("{file}, line {line}: {en}", "{file}, linia {line}: {ro}")
            }
            Some(Place { line, .. }) => text!("Line {line}: {en}", "Linia {line}: {ro}"),
            None => self.message().clone(),
        }
    }
}

/// Declares each kind with its code, and its title in English and Romanian.
macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident $code:literal $en:literal $ro:literal;)*) => {
        /// What a teacher groups a class by.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum FindingKind { $($(#[$doc])* $name,)* }

        impl FindingKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The codes are part of the JSON contract, and are stored.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            /// A few words, as a heading.
            pub fn title(self) -> Text {
                match self { $(Self::$name => text!($en, $ro),)* }
            }
        }
    };
}

kinds! {
    /// An earlier release stored it as a bare sentence, which may quote any test.
    Hint "hint" "Other causes" "Alte cauze";
    ProblemAtFault "problem_at_fault" "The tests may be at fault" "Poate că testele sunt de vină";
    OtherProblem "other_problem" "Solves another problem" "Rezolvă altă problemă";
}

impl FindingKind {
    pub fn of_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.code() == code)
    }
}
