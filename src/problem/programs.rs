//! The programs that belong to a problem, and what each of them is for.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::Data;
use crate::base::cache::Key;
use crate::language::Interpreter;
use crate::model::{Matching, SourceFile, Verdict};
use crate::problem::compare;
use crate::problem::inputs::Description;
use crate::reference::Reference;

/// What the folder is called in which a program runs.
pub const WORK_FOLDER: &str = "work";
/// Where a [`Validator::OfFile`] finds the input. The name is task-maker's.
pub const VALIDATED_FILE: &str = "tm_validation_file";

/// The source of one program. The files' extensions give its language and its main file.
#[derive(Clone, Debug)]
pub struct Code {
    /// Its file or folder, for messages.
    pub shown: String,
    pub files: Vec<SourceFile>,
    /// Whether the package says that the first file is the main one.
    pub is_main_stated: bool,
    /// If it is a script that needs other than its extension's language.
    pub interpreter: Option<Interpreter>,
    /// What it may open as a generator or a validator.
    pub readable: Vec<TaskFile>,
    pub fingerprint: Key,
}

/// A file of the package, for the folder in which one of its programs runs.
#[derive(Clone, Debug)]
pub struct TaskFile {
    /// From that folder, with `/` between its parts.
    pub name: String,
    pub data: Data,
    /// Only a run whose arguments name it gets it.
    pub is_for_argument: bool,
}

impl Code {
    /// Where several files could be the main one, the first is.
    pub fn new(shown: String, files: Vec<SourceFile>) -> Arc<Self> {
        let fingerprint = Key::of(&files);
        Arc::new(Self {
            shown,
            files,
            is_main_stated: false,
            interpreter: None,
            readable: Vec::new(),
            fingerprint,
        })
    }

    /// The first file is the main one.
    pub fn for_interpreter(
        shown: String,
        files: Vec<SourceFile>,
        interpreter: Option<Interpreter>,
    ) -> Arc<Self> {
        Arc::new(Self {
            shown,
            fingerprint: Key::of(&files),
            files,
            is_main_stated: true,
            interpreter,
            readable: Vec::new(),
        })
    }

    /// The same program, with these files to open.
    pub fn reading(&self, readable: Vec<TaskFile>) -> Arc<Self> {
        Arc::new(Self {
            readable,
            ..self.clone()
        })
    }

    /// Whether its own text has these characters, the testlib library aside.
    pub fn mentions(&self, words: &str) -> bool {
        let mut own =
            (self.files.iter()).filter(|file| !file.name.to_lowercase().contains("testlib."));
        own.any(|file| String::from_utf8_lossy(&file.bytes).contains(words))
    }

    /// The same program, with `main` as its main file if it has one of that name.
    pub fn starting_at(&self, main: &str) -> Arc<Self> {
        let mut files = self.files.clone();
        files.sort_by_key(|file| file.name != main);
        Arc::new(Self {
            shown: self.shown.clone(),
            is_main_stated: files.first().is_some_and(|file| file.name == main),
            interpreter: self.interpreter,
            readable: self.readable.clone(),
            fingerprint: Key::of(&files),
            files,
        })
    }
}

/// A solution or a generator.
#[derive(Clone, Debug)]
pub enum Program {
    Builtin(&'static dyn Reference),
    Source(Arc<Code>),
}

/// Says whether an input is one that the statement allows.
#[derive(Clone, Debug)]
pub enum Validator {
    Builtin(&'static dyn Reference),
    /// The problem's `input`.
    Described(Description),
    /// It gets the input on standard input.
    Source {
        code: Arc<Code>,
        arguments: Vec<String>,
        /// The exit code that means "valid".
        valid: i32,
    },
    /// It reads [`VALIDATED_FILE`], and ends with 0 if that is valid. Only `verify` runs it.
    OfFile {
        code: Arc<Code>,
        arguments: Vec<String>,
        /// As `NAME=value`.
        env: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub enum Checker {
    Compare(compare::Mode),
    /// For a test that is a call.
    Value(compare::TokenRules),
    Builtin(&'static dyn Reference),
    Program(CheckerProgram),
    /// For a problem whose I/O is interactive, and for no other.
    Interactor(Interactor),
}

impl Checker {
    pub fn matching(&self) -> Matching {
        match self {
            Self::Compare(compare::Mode::Tokens(rules)) if rules.has_tolerance() => {
                Matching::WithTolerance
            }
            Self::Compare(_) => Matching::AsText,
            Self::Value(_) => Matching::AsValue,
            _ => Matching::ByChecker,
        }
    }

    /// The teacher's programs that it runs.
    pub fn programs(&self) -> Vec<&CheckerProgram> {
        match self {
            Self::Compare(_)
            | Self::Value(_)
            | Self::Builtin(_)
            | Self::Interactor(Interactor::Builtin(_)) => Vec::new(),
            Self::Program(program) => vec![program],
            Self::Interactor(Interactor::Program { program, checker }) => {
                [program].into_iter().chain(checker).collect()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Interactor {
    Builtin(&'static dyn Reference),
    /// In the ICPC or the testlib protocol. A testlib one may leave a file for `checker`.
    Program {
        program: CheckerProgram,
        checker: Option<CheckerProgram>,
    },
}

/// A teacher's checker or interactor, as it is called for one test.
#[derive(Clone, Debug)]
pub struct CheckerProgram {
    pub code: Arc<Code>,
    pub protocol: Protocol,
    /// They follow those that the protocol gives.
    pub arguments: Vec<String>,
    /// The points, as this program counts them, that earn the whole test. CMS always counts to 1.
    pub full_points: f64,
    /// The test's number and points, for an olympiad checker whose manifest gives no `arguments`.
    pub default_arguments: Option<(u64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Cms,
    Icpc,
    /// That of the Romanian olympiads.
    Olympiad,
    /// That of Kilonova's `checker_legacy`.
    Kilonova,
    Sinol,
}

impl Protocol {
    /// The points that earn a whole test, unless the problem says otherwise.
    pub fn usual_scale(self) -> f64 {
        match self {
            Self::Kilonova | Self::Sinol => 100.0,
            _ => 1.0,
        }
    }
}

/// A solution that comes with the problem, and what it has to get.
#[derive(Clone, Debug)]
pub struct Sample {
    pub code: Arc<Code>,
    /// The expectation in the package's own words, such as `WA` or `time_limit_exceeded`.
    pub label: String,
    /// The submission's verdict has to be one of these. Empty allows any.
    pub overall: Vec<Verdict>,
    /// Every test's verdict has to be one of these. Empty allows any.
    pub permitted: Vec<Verdict>,
    /// Some test's verdict has to be one of these. Empty demands none.
    pub required: Vec<Verdict>,
    pub score: Option<RangeInclusive<f64>>,
    /// It has to pass every test.
    pub accepted: bool,
    pub time_bounds: TimeBounds,
    pub parts: Vec<Expectation>,
}

/// What a solution has to get on some of the tests.
#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// The package's name for those tests.
    pub name: String,
    pub tests: Vec<usize>,
    /// As in [`Sample`].
    pub permitted: Vec<Verdict>,
    pub required: Vec<Verdict>,
    /// Only where the tests are those of one group.
    pub score: Option<RangeInclusive<f64>>,
}

/// What a solution says about a time limit that is derived. Tests go by their positions.
#[derive(Clone, Debug, Default)]
pub struct TimeBounds {
    /// The tests that it has to finish with time to spare.
    pub lower: BTreeSet<usize>,
    /// In each of these sets, some test has to take it well over the limit.
    pub upper: Vec<BTreeSet<usize>>,
}

impl Sample {
    /// One of which nothing more is expected yet.
    pub fn new(code: Arc<Code>, label: &str, accepted: bool) -> Self {
        Self {
            code,
            label: label.to_owned(),
            overall: Vec::new(),
            permitted: Vec::new(),
            required: Vec::new(),
            score: None,
            accepted,
            time_bounds: TimeBounds::default(),
            parts: Vec::new(),
        }
    }

    /// A right solution need not be the best one, in a problem that is worth `most`.
    pub fn expect_score(&mut self, score: RangeInclusive<f64>, most: f64) {
        self.accepted &= *score.start() >= most - 0.01;
        self.score = Some(score);
    }
}

/// How `cairn stress` makes inputs of a given size, and their answers.
#[derive(Clone, Debug)]
pub struct Stress {
    pub generator: Program,
    /// `{size}` in them stands for a number from `sizes`.
    pub arguments: Vec<String>,
    pub sizes: RangeInclusive<u64>,
    pub solution: Program,
}
