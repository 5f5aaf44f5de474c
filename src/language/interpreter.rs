//! The interpreters that only a problem's own scripts get. No student is offered one.

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpreter {
    Python2,
    /// The students' Python, with the packages that are installed for it.
    Python3,
    PyPy2,
    PyPy3,
    Sh,
    Bash,
}

impl Interpreter {
    /// Of its row in the table.
    pub fn id(self) -> &'static str {
        match self {
            Self::Python2 => "problem-python2",
            Self::Python3 => "problem-python3",
            Self::PyPy2 => "problem-pypy2",
            Self::PyPy3 => "problem-pypy3",
            Self::Sh => "problem-sh",
            Self::Bash => "problem-bash",
        }
    }

    /// What runs the same scripts, though more slowly, where this one is missing.
    pub fn stand_in(self) -> Option<Self> {
        match self {
            Self::PyPy2 => Some(Self::Python2),
            Self::PyPy3 => Some(Self::Python3),
            _ => None,
        }
    }

    /// The rows for problems are told by their ids.
    pub(super) fn has_row(language: &Language) -> bool {
        let all = [
            Self::Python2,
            Self::Python3,
            Self::PyPy2,
            Self::PyPy3,
            Self::Sh,
            Self::Bash,
        ];
        all.iter().any(|it| it.id() == language.id)
    }
}

/// The row of [`Interpreter::Python3`]. It follows whatever the config file says of `python`.
pub(super) fn with_packages(python: &Language) -> Language {
    let mut row = python.clone();
    Interpreter::Python3.id().clone_into(&mut row.id);
    for word in row.run.iter_mut().filter(|word| *word == "-SBc") {
        "-sBc".clone_into(word);
    }
    row.reads.push("{home}/local/lib".into());
    row.env.push("OPENBLAS_NUM_THREADS=1".into());
    row
}
