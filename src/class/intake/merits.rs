//! Weighs each of a student's sources as the program that she means for one problem.

use std::collections::HashMap;

use super::owned_file::OwnedFile;
use super::problems::Problems;
use super::program::Project;
use super::{names, platforms};
use crate::base::encoding;
use crate::base::names::words;
use crate::class::candidate::{Faults, Merit};
use crate::language::built_in;
use crate::model::Task;

type Attempt = (Option<String>, Option<String>);

pub struct Merits<'a> {
    project: &'a Project<'a>,
    problem: usize,
    problems: &'a Problems,
    /// Of the platform's attempts that hold a whole program.
    last_attempt: Option<&'a Option<String>>,
    /// The same for versions, in each assignment's folder.
    last_versions: HashMap<&'a [String], &'a Attempt>,
    /// For each of the project's files, whether it is test code.
    tests: Vec<bool>,
}

impl<'a> Merits<'a> {
    /// `mains` are the positions of the sources that may be for this problem.
    pub fn new(
        project: &'a Project<'a>,
        mains: &[usize],
        problem: usize,
        problems: &'a Problems,
    ) -> Self {
        let mut merits = Self {
            project,
            problem,
            problems,
            last_attempt: None,
            last_versions: HashMap::new(),
            tests: Vec::new(),
        };
        // An attempt that holds no whole program does not replace one that does.
        for (file, code) in mains.iter().map(|&at| project.files[at]) {
            if merits.is_function() || code.outline.is_program {
                merits.last_attempt = merits.last_attempt.max(Some(&file.attempt.0));
                let last = merits
                    .last_versions
                    .entry(assignment(file))
                    .or_insert(&file.attempt);
                *last = (*last).max(&file.attempt);
            }
        }
        merits.tests = (0..project.files.len())
            .map(|at| merits.is_test(at))
            .collect();
        merits
    }

    pub fn faults(&self, at: usize) -> Faults {
        let ((file, source), problems) = (self.project.files[at], self.problems);
        let is_latest = self.last_attempt.is_none_or(|last| *last == file.attempt.0)
            && self.last_versions.get(assignment(file)) <= Some(&&file.attempt);
        let is_kept_whole = self.is_named(at) && source.outline.is_program;
        let is_used = self
            .project
            .users(at)
            .any(|user| !self.tests[user] && (self.is_main(user) || !is_kept_whole));
        let is_in_named_folder = file
            .folders()
            .iter()
            .any(|it| problems.is_name(names::folder(it)));
        let merits = [
            (Merit::Latest, is_latest),
            (
                Merit::Function,
                !self.is_function() || self.may_hold_the_function(at),
            ),
            (
                Merit::Whole,
                self.is_function() || source.outline.is_program,
            ),
            (Merit::NoTest, !self.tests[at]),
            (Merit::Unused, self.is_function() || !is_used),
            (Merit::Attached, !source.is_pasted),
            (Merit::Named, self.is_named(at)),
            (Merit::InNamedFolder, is_in_named_folder),
            (
                Merit::MentionsProblem,
                file.own_path.iter().any(|name| problems.is_in(name)),
            ),
            (
                Merit::ReadsInput,
                problems.read_by(&source.bytes) == Some(self.problem),
            ),
            (Merit::Main, self.is_main(at)),
        ];
        merits
            .into_iter()
            .filter(|(_, has)| !has)
            .map(|(merit, _)| merit)
            .collect()
    }

    /// Calls name their function. Otherwise a source with a main program may still be the one, if it has other functions too. Its name
    /// can say so, or else a grader that has to be linked with it will.
    fn may_hold_the_function(&self, at: usize) -> bool {
        let (_, source) = self.project.files[at];
        let language = built_in(&source.language);
        if self.problems.task(self.problem) == Task::Calls {
            let text = encoding::decode(&source.bytes);
            let functions = language.functions(&Vec::from_iter(language.syntax.code(&text)));
            let is_defined = |name: &String| {
                source.outline.types.contains(name)
                    || functions
                        .iter()
                        .any(|it| language.syntax.equates(&it.name, name))
            };
            return self.problems.called(self.problem).iter().any(is_defined);
        }
        if !source.outline.is_whole_program() {
            return true;
        }
        let is_linked = ["c", "java"].contains(&&*language.syntax_name);
        (self.is_named(at) || is_linked) && !language.is_only_a_program(&source.bytes)
    }

    fn is_function(&self) -> bool {
        matches!(
            self.problems.task(self.problem),
            Task::Function | Task::Calls
        )
    }

    fn stem(&self, at: usize) -> &str {
        names::stem(self.project.files[at].0.name())
    }

    fn is_named(&self, at: usize) -> bool {
        self.problems.is_name(self.stem(at))
    }

    fn is_main(&self, at: usize) -> bool {
        self.stem(at).eq_ignore_ascii_case("main")
    }

    fn is_test(&self, at: usize) -> bool {
        let (file, code) = self.project.files[at];
        let is_called_so = file
            .own_path
            .iter()
            .flat_map(|it| words(it))
            .any(|it| it.contains("test"));
        let is_checking =
            code.outline.has_test_signs && (is_called_so || !code.outline.reads_input);
        !self.is_named(at)
            && !self.is_main(at)
            && (is_checking || (is_called_so && self.project.uses_a_program(at)))
    }
}

/// Each assignment numbers its versions afresh.
fn assignment<'a>(file: &'a OwnedFile) -> &'a [String] {
    let mut pieces = (file.folders()).split(|folder| platforms::attempt(folder).is_some());
    pieces.next().unwrap_or_default()
}
