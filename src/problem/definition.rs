//! What every loader yields, and what it becomes once its tests exist.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::compare::{Aspect, Mode, Rule};
use super::inputs::Description;
use super::score::leaves;
use super::{Checker, Program, Sample, Stress, Unread, UnreadKind, Validator};
use crate::base::Data;
use crate::base::cache::Key;
use crate::model::{
    Aggregation, Decimal, Group, GroupSummary, Io, Limits, MIB, ManualGroup, Notice,
    ProblemSummary, TestSummary, Text, text,
};
use crate::sandbox::Scratch;

/// A problem as its package describes it. Nothing has been generated or solved yet.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub title: Text,
    /// Markdown.
    pub statement: Option<Text>,
    /// The statement's pictures and PDF.
    pub attachments: Vec<super::statement::Attachment>,
    /// The statement's files that have nothing but the problem's name, as a solution's may too.
    pub guessed_statements: Vec<String>,
    /// How to solve it, in Markdown.
    pub editorial: Option<Text>,
    pub limits: Limits,
    /// If the package states no output limit, the one from which `limits.output` grows.
    pub default_output: Option<u64>,
    pub io: Io,
    /// See [`Problem::defines`].
    pub stated_defines: Option<Vec<String>>,
    pub rules: Vec<super::SourceRule>,
    pub warnings: Option<super::Warnings>,
    /// The only ones to compile in, for each language that has one among them.
    pub dialects: Vec<String>,
    /// See [`Problem::checker_stem`].
    pub stated_stem: Option<String>,
    /// If set, `limits.time` is a placeholder until the samples have been timed.
    pub time_rule: Option<TimeRule>,
    pub groups: Group,
    /// There exactly if a group's aggregation is [`Aggregation::Custom`].
    pub custom_grading: Option<super::custom_grading::CustomGrading>,
    /// If set, preparing the tests asks the checker what they are worth.
    pub checker_points: Option<super::checker_points::CheckerPoints>,
    /// They stand apart from `groups`, so no result depends on them.
    pub manual_groups: Vec<ManualGroup>,
    pub tests: Vec<TestPlan>,
    /// The absolute path of a package on disk. It holds answers, so no submission may read it.
    pub folder: Option<PathBuf>,
    /// Keeps `folder` in being, if the package came in a zip.
    pub unpacked: Option<Arc<Scratch>>,
    /// If there are any, students write a function that the grader of their language calls.
    pub graders: Vec<Arc<super::Code>>,
    /// There exactly if `io` is [`Io::Calls`].
    pub calls: Option<super::calls::Calls>,
    pub given: super::given::Given,
    pub included: super::included::Included,
    /// Keeps the tests in being, if they came in a zip inside `folder`.
    pub unpacked_tests: Option<Arc<Scratch>>,
    /// Sources that may be the checker. Preparing the tests finds out.
    pub found_checkers: Vec<Arc<super::Code>>,
    /// See [`Problem::open_doubts`].
    pub unread: Vec<Unread>,
    /// The reference solution.
    pub solution: Option<Program>,
    pub samples: Vec<Sample>,
    pub stress: Option<Stress>,
    /// What its inputs look like, if the package says.
    pub described: Option<super::inputs::Described>,
    /// The package does not say how outputs are compared.
    pub is_comparison_assumed: bool,
    /// Its format has a comparison for packages that name none, so a tolerance may have been forgotten.
    pub compares_by_default: bool,
    /// What the teacher has said of that. The tests' checkers follow it.
    pub comparison_rules: Vec<Rule>,
    /// See [`untidy`](super::untidy).
    pub tidies_inputs: bool,
    /// What neither the package nor a flag has set.
    pub guessed: Vec<Setting>,
    /// What else the package does not say, and cairn took for granted.
    pub assumptions: Vec<Notice>,
}

/// What a flag can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Time,
    Memory,
    Io,
}

impl Problem {
    /// With the manual groups.
    pub fn max_score(&self) -> f64 {
        self.groups.points + ManualGroup::worth(&self.manual_groups)
    }

    /// The built-in game that it is about.
    pub fn game(&self) -> Option<&'static dyn crate::reference::Reference> {
        match self.tests.first()?.checker {
            Checker::Builtin(game) | Checker::Interactor(super::Interactor::Builtin(game)) => {
                Some(game)
            }
            _ => None,
        }
    }

    /// What the inputs of a group have to fit, if tests are chosen for it.
    pub fn description_of(&self, group: &str) -> Option<&Description> {
        let mut own = self.tests.iter().filter(|test| test.group == group);
        own.find_map(|test| match &test.input {
            Input::Chosen { choice, .. } => Some(&choice.description),
            _ => None,
        })
    }

    pub fn has_chosen_tests(&self) -> bool {
        (self.tests.iter()).any(|test| matches!(test.input, Input::Chosen { .. }))
    }

    /// How its outputs are compared with the answers. `None` if a program checks them, or its tests differ in that.
    pub fn comparison(&self) -> Option<Mode> {
        let mode = |test: &TestPlan| match test.checker {
            Checker::Compare(mode) => Some(mode),
            _ => None,
        };
        let modes: Vec<Mode> = self.tests.iter().map(mode).collect::<Option<_>>()?;
        let first = *modes.first()?;
        modes.iter().all(|mode| *mode == first).then_some(first)
    }

    /// [`Self::comparison`] in a teacher's terms. `None` if it cannot be put in them.
    pub fn comparison_in_full(&self) -> Option<Vec<Rule>> {
        let mut rules = self.comparison()?.rules()?;
        rules.extend(Aspect::Answers.among(&self.comparison_rules));
        Some(rules)
    }

    /// Whether programs read inputs that a person may have typed.
    pub fn has_typed_inputs(&self) -> bool {
        self.folder.is_some() && self.io.is_reading_and_writing()
    }

    /// Those of the functions that its tests call, if they are calls.
    pub fn called_names(&self) -> Vec<String> {
        (self.calls.as_ref()).map_or(Vec::new(), |calls| calls.names.clone())
    }

    pub fn task(&self) -> crate::model::Task {
        match self.io {
            Io::OutputOnly => crate::model::Task::Answers,
            Io::Calls => crate::model::Task::Calls,
            _ if self.graders.is_empty() => crate::model::Task::Program,
            _ => crate::model::Task::Function,
        }
    }
    /// What a submission is compiled with, each as `NAME` or `NAME=value`. Programs use
    /// `ONLINE_JUDGE` to leave their files alone on a judge, so a problem with files lacks it.
    pub fn defines(&self) -> Vec<String> {
        match (&self.stated_defines, &self.io) {
            (Some(stated), _) => stated.clone(),
            (None, Io::Files { .. }) => Vec::new(),
            (None, _) => vec!["ONLINE_JUDGE".into()],
        }
    }

    /// What a checker program's files are called, before `.in`, `.out` and `.ok`.
    pub fn checker_stem(&self) -> &str {
        match (&self.stated_stem, &self.io) {
            (Some(stem), _) => stem,
            (None, Io::Files { input, .. }) => input.trim_end_matches(".in"),
            (None, Io::Either { input, .. }) => input.rsplit_once('.').map_or(input, |it| it.0),
            (None, _) => &self.name,
        }
    }

    /// Changes only how a program meets its test. It is compiled and checked as before.
    pub fn reroute(&mut self, io: Io) {
        self.stated_defines = Some(self.defines());
        self.stated_stem = Some(self.checker_stem().into());
        self.io = io;
    }
    /// What was taken for granted, each with the flag that changes it, if there is one.
    pub fn assumed(&self) -> Vec<Text> {
        self.notices().iter().map(Notice::message).collect()
    }

    /// As [`Self::assumed`], naming no flag.
    pub fn assumed_facts(&self) -> Vec<Text> {
        self.notices().into_iter().map(|it| it.fact).collect()
    }

    /// The other PDFs in the folder of a statement that was only guessed to be one.
    pub fn pdfs_beside(&self, statement: &str) -> Vec<String> {
        let is_guess = self.guessed_statements.iter().any(|it| it == statement);
        let (Some(top), Some((folder, _)), true) =
            (&self.folder, statement.rsplit_once('/'), is_guess)
        else {
            return Vec::new();
        };
        let entries = top.join(folder).read_dir().into_iter().flatten().flatten();
        let paths = entries.map(|it| format!("{folder}/{}", it.file_name().to_string_lossy()));
        let is_used = |path: &String| self.attachments.iter().any(|it| it.path == *path);
        let mut others =
            Vec::from_iter(paths.filter(|it| it.to_lowercase().ends_with(".pdf") && !is_used(it)));
        others.sort();
        others
    }

    /// What its folder holds that may change the marks, and that nothing has used or replaced.
    pub fn open_doubts(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter().filter(|unread| match unread.kind {
            UnreadKind::Checker => {
                let is_yet_to_be_tried =
                    self.found_checkers.iter().any(|it| it.shown == unread.file);
                !is_yet_to_be_tried && self.comparison().is_some()
            }
            UnreadKind::Limits => self.guessed.iter().any(|it| *it != Setting::Io),
            _ => true,
        })
    }

    /// The guessed settings, and then the other assumptions.
    fn notices(&self) -> Vec<Notice> {
        let seconds = Decimal(self.limits.time.as_secs_f64());
        let mib = self.limits.memory / MIB;
        let change = |flag| text!("; change it with {flag}", "; se schimbă cu {flag}");
        let describe = |setting: &Setting| match (setting, &self.io) {
            (Setting::Time, _) => Notice::new(
                text!(
                    "a time limit of {seconds} s",
                    "o limită de timp de {seconds:#} s"
                ),
                change("--time-limit"),
            ),
            (Setting::Memory, _) => Notice::new(
                text!(
                    "a memory limit of {mib} MB",
                    "o limită de memorie de {mib} MB"
                ),
                change("--memory-limit"),
            ),
            (Setting::Io, Io::Either { input, output }) => Notice::new(
                text!(
                    "programs may use standard input and output, or the files {input} and {output}",
                    "programele pot folosi intrarea și ieșirea standard sau fișierele {input} și {output}"
                ),
                text!(
                    "; change that with --files or --stdio",
                    "; se schimbă cu --files sau --stdio"
                ),
            ),
            (Setting::Io, _) => Notice::new(
                text!("standard input and output", "intrare și ieșire standard"),
                text!("; change that with --files", "; se schimbă cu --files"),
            ),
        };
        let guesses = self.guessed.iter().map(describe);
        let untried = self.found_checkers.iter().map(|code| {
            let file = &code.shown;
            Notice::from(text!(
                "{file} looks like a checker, and is used if it accepts the answers and rejects an empty output",
                "{file} pare un evaluator și este folosit dacă acceptă răspunsurile și respinge o ieșire goală"
            ))
        });
        guesses
            .chain(self.assumptions.iter().cloned())
            .chain(self.open_doubts().map(|it| it.fact.clone().into()))
            .chain(untried)
            .collect()
    }
}

/// The time limit is the slowest time among the samples' lower bounds, times `factor`, rounded up
/// to `step`.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
    /// An upper bound has to take this many times the limit.
    pub margin: f64,
}

#[derive(Clone, Debug)]
pub struct TestPlan {
    /// Unique in the problem, and fit to be a file's name.
    pub name: String,
    pub group: String,
    pub example: bool,
    pub input: Input,
    pub answer: Answer,
    pub checker: Checker,
    pub validators: Vec<Validator>,
    /// Where the package defines the test, for messages.
    pub origin: Text,
}

impl TestPlan {
    /// Its place and its name, to start a message with.
    pub fn label(&self) -> Text {
        let name = &self.name;
        self.origin
            .clone()
            .then(": ", text!("test {name}", "testul {name}"))
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Given(Data),
    Generated {
        generator: Program,
        arguments: Vec<String>,
        /// It follows the arguments. Other judges' generators get none.
        seed: Option<u32>,
    },
    /// One of the files that a single run of a generator writes.
    Written {
        generator: Arc<super::Code>,
        arguments: Vec<String>,
        file: String,
    },
    Chosen {
        choice: Arc<Choice>,
        /// Among the choice's inputs, which go from the smallest to the largest.
        position: usize,
    },
}

/// The tests that one group gets from a description. Which they are depends on the solution's answers.
#[derive(Debug)]
pub struct Choice {
    /// With the group's `where`.
    pub description: Description,
    pub seed: u64,
    pub count: usize,
    pub solution: Program,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Given(Data),
    SolvedBy(Program),
}

/// A problem that is ready to judge. Its tests are in the order of [`Problem::tests`].
#[derive(Clone, Debug)]
pub struct Suite {
    pub problem: Problem,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// The innermost group that holds the test.
    pub group: String,
    pub example: bool,
    pub input: Data,
    pub answer: Data,
    pub checker: Checker,
    /// Of the input, and of the answer.
    pub contents: [Key; 2],
    /// Of the contents and the checker.
    pub fingerprint: Key,
}

impl Suite {
    /// Whether a program may read letters beyond ASCII in UTF-8, going by the start of each input.
    pub fn gives_utf8_letters(&self) -> bool {
        // The start may end inside a letter.
        let has_them = |start: Vec<u8>| {
            let chunks = Vec::from_iter(start.utf8_chunks().take(2));
            matches!(&chunks[..], [only] if !only.valid().is_ascii())
        };
        let mut starts = self
            .tests
            .iter()
            .filter_map(|it| it.input.start(1 << 16).ok());
        self.problem.io == Io::Interactive || starts.any(has_them)
    }
    pub fn new(problem: Problem, tests: Vec<Test>) -> io::Result<Self> {
        let mut suite = Self { problem, tests };
        if suite.problem.default_output.is_some() {
            suite.problem.limits = suite.problem.limits.with_room_for(suite.largest_answer()?);
        }
        Ok(suite)
    }

    /// The same problem with only these tests, which share one point.
    pub fn with_tests(&self, tests: Vec<Test>) -> Self {
        let mut problem = self.problem.clone();
        problem.groups = Group {
            points: 1.0,
            tests: 0..tests.len(),
            aggregation: Aggregation::Sum,
            ..Group::default()
        };
        Self { problem, tests }
    }

    pub fn largest_answer(&self) -> io::Result<u64> {
        (self.tests.iter()).try_fold(0, |largest, test| Ok(test.answer.size()?.max(largest)))
    }
    pub fn summary(&self) -> io::Result<ProblemSummary> {
        let summarise = |test: &Test| {
            io::Result::Ok(TestSummary {
                name: test.name.clone(),
                example: test.example,
                input: test.input.excerpt()?,
                answer: test.answer.excerpt()?,
                matching: test.checker.matching(),
            })
        };
        let group = |group: &Group| GroupSummary {
            title: Text {
                en: group.name.clone(),
                ro: group.romanian_name.clone().unwrap_or_else(|| {
                    // The names that cairn itself gives.
                    match group.name.as_str() {
                        "examples" => "exemple".into(),
                        "tests" => "teste".into(),
                        name => name.into(),
                    }
                }),
            },
            name: group.name.clone(),
            points: group.points,
            tests: group.tests.clone(),
            sums_tests: group.aggregation == Aggregation::Sum,
            is_named_after_tests: group.is_named_after_tests
                || (self.tests[group.tests.clone()].iter()).any(|test| test.name == group.name),
        };
        let problem = &self.problem;
        Ok(ProblemSummary {
            name: problem.name.clone(),
            title: problem.title.clone(),
            limits: problem.limits,
            io: problem.io.clone(),
            task: problem.task(),
            given: Vec::from_iter(problem.given.files.iter().map(|it| it.name.clone())),
            defines: problem.defines(),
            assumptions: problem.assumed(),
            assumed_facts: problem.assumed_facts(),
            max_score: problem.max_score(),
            manual_groups: problem.manual_groups.clone(),
            free_points: super::score::total(&problem.groups, &[]),
            is_built_in: problem.folder.is_none(),
            groups: leaves(&problem.groups).into_iter().map(group).collect(),
            tests: Result::from_iter(self.tests.iter().map(summarise))?,
        })
    }
}
