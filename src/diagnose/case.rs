//! What every observation and experiment starts from.

use super::source::Source;
use crate::language::{Language, Languages, Layout};
use crate::model::{
    Failure, Place, ProblemSummary, SubmissionResult, Task, TestResult, TestSummary, Verdict,
};

/// The tests that a diagnosis may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tests {
    All,
    /// As in a running contest, where even a line's number could carry a secret out.
    Examples,
}

/// One judged program.
pub struct Case<'a> {
    pub result: &'a SubmissionResult,
    pub problem: &'a ProblemSummary,
    pub language: &'a Language,
    pub source: Source<'a>,
    /// The failure to explain, which is the one that reports show. There is none if the program
    /// did not compile, or passed every test that may be used.
    pub failed: Option<FailedTest<'a>>,
    pub tests: Tests,
}

#[derive(Clone, Copy)]
pub struct FailedTest<'a> {
    /// Among the problem's tests.
    pub position: usize,
    pub test: &'a TestSummary,
    pub run: &'a TestResult,
    pub failure: &'a Failure,
}

impl<'a> Case<'a> {
    /// `None` if there is nothing to blame on a program.
    pub fn new(
        result: &'a SubmissionResult,
        problem: &'a ProblemSummary,
        languages: &'a Languages,
        tests: Tests,
    ) -> Option<Self> {
        if matches!(result.verdict, Verdict::NotJudged | Verdict::NotSubmitted) {
            return None;
        }
        let language = languages.get(&result.language)?;
        let smallest = result.smallest_failure_among(problem, |test| tests.allow(test));
        let failed = smallest.and_then(|position| {
            let run = Some(&result.tests[position]).filter(|run| run.has_run())?;
            Some(FailedTest {
                position,
                test: &problem.tests[position],
                run,
                failure: run.failure.as_deref()?,
            })
        });
        Some(Self {
            result,
            problem,
            language,
            source: Source::scan(language, &result.files, &problem.defines),
            failed,
            tests,
        })
    }

    /// The student's own line, for one that a compiler or a runtime names. `None` if it is in a
    /// library or a grader.
    pub fn place(&self, built_as: &str, line: usize) -> Option<Place> {
        let (files, name) = (&self.result.files, built_as.trim_start_matches("./"));
        let other = files.iter().skip(1).position(|file| file.name == name);
        let file = match other {
            Some(position) => position + 1,
            None if self.is_main_file(name) => 0,
            None => return None,
        };
        let lines = 1..=self.source.texts.get(file)?.lines().count();
        lines.contains(&line).then(|| Place {
            file: files[file].name.clone(),
            line,
        })
    }

    fn is_main_file(&self, name: &str) -> bool {
        let layout = Layout::new(self.language, &self.result.files);
        let is_usual_name = layout.files.first().is_some_and(|main| main.name == name);
        // A function's file takes the name by which the grader knows it.
        let is_beside_grader = self.problem.task == Task::Function
            && self.language.claims(name)
            && !name.contains('/')
            && !name.to_lowercase().starts_with("grader.")
            && !self.language.source.contains("{class}");
        let is_called_unit = self.problem.task == Task::Calls
            && self.language.id == "pascal"
            && !name.starts_with(crate::judge::HARNESS);
        is_usual_name || is_beside_grader || is_called_unit
    }
}

impl Tests {
    pub fn allow(self, test: &TestSummary) -> bool {
        self == Self::All || test.example
    }
}
