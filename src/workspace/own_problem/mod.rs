//! A problem that the teacher writes on a page. It is an ordinary problem folder, in which the page
//! changes only what she has edited. All else stays as it was written.
//!
//! [`fields`] has the form's single fields, [`inputs`] its lists of tests and [`description`] what an
//! input looks like. Each knows how to read its part of the folder, and how to change it.
//! [`dropped`] gives the same form to tests that came without a manifest.

mod comparison;
mod description;
mod dropped;
mod fields;
mod given;
mod inputs;
mod manual;
mod rules;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::description::{DESCRIPTION, Preview, Unsaved};
pub use self::fields::ProblemField;
pub use self::given::GivenEdits;
pub use self::inputs::InputList;
pub use self::manual::ManualEdits;
pub use self::rules::RuleField;
use super::toml_file::{TomlFile, put, read_text, typed_in};
use super::{Draft, Edit, PROBLEMS, Stale, Workspace, slug};
use crate::base::{FieldError, InField};

const MANIFEST: &str = "problem.toml";
const NEW_MANIFEST: &str = r#"format_version = 1
name = ""
title = ""
solution = "solution.cpp"

[limits]
time = 1
memory = 256

[[sample]]
verdict = "AC"
file = "solution.cpp"
"#;
/// Where a problem goes when she deletes it.
const DELETED: &str = "deleted-problems";
const LONGEST_NAME: usize = 25;

/// The files of a problem that the form can hold.
#[derive(Clone)]
pub struct OwnProblem {
    manifest: TomlFile,
    statement: String,
    solution: String,
    /// If not, its tests are the files of its folder, which a group would replace.
    pub lists_tests: bool,
    /// It is only tests so far, and its manifest is yet to be saved.
    pub is_dropped: bool,
    /// What she types as a test is a call, and not an input.
    pub has_calls: bool,
}

/// What the teacher has edited in the form.
#[derive(Default)]
pub struct ProblemEdits {
    pub fields: Vec<(ProblemField, Edit)>,
    pub description: Option<Edit>,
    pub manual: ManualEdits,
    pub rules: Vec<(RuleField, Edit)>,
    /// Each with the name of its field.
    pub inputs: Vec<(InputList, String, Edit)>,
    /// The files of inputs to take out of the tests.
    pub removed_files: Vec<String>,
    /// The upload that holds more of them, or else empty.
    pub batch: String,
    pub given: GivenEdits,
}

impl OwnProblem {
    pub fn blank() -> Result<Self> {
        Ok(Self {
            manifest: TomlFile::parse(Path::new(""), NEW_MANIFEST)?,
            statement: String::new(),
            solution: String::new(),
            lists_tests: true,
            has_calls: false,
            is_dropped: false,
        })
    }

    fn solution_file(&self) -> String {
        typed_in(self.manifest.document.get("solution"))
    }

    /// The files that differ from those of `old`, by their names.
    fn changed_files(&self, old: &Self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        if self.solution != old.solution || self.solution_file() != old.solution_file() {
            files.push((self.solution_file(), self.solution.clone()));
        }
        if self.statement != old.statement {
            files.push((fields::STATEMENT.into(), self.statement.clone()));
        }
        files.extend(self.manifest.new_text().map(|text| (MANIFEST.into(), text)));
        files
    }
}

impl Workspace {
    pub(super) fn problem_folder(&self, name: &str) -> Result<PathBuf> {
        self.inside(&Path::new(PROBLEMS).join(name))
    }

    /// `None` if the problem is not one that the form can hold.
    pub fn own_problem(&self, name: &str) -> Result<Option<OwnProblem>> {
        let folder = self.problem_folder(name)?;
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return self.dropped_problem(name);
        }
        let text = read_text(&path)?;
        let Some(manifest) = text.and_then(|it| TomlFile::parse(&path, &it).ok()) else {
            return Ok(None);
        };
        let solution = typed_in(manifest.document.get("solution"));
        let has_one_title = manifest.document.get("title").is_some_and(|it| it.is_str());
        if !has_one_title || !solution.starts_with("solution.") {
            return Ok(None);
        }
        let read = |name: &str| {
            let text = read_text(&self.inside(&folder.join(name))?)?;
            anyhow::Ok(text.unwrap_or_default())
        };
        Ok(Some(OwnProblem {
            statement: read(fields::STATEMENT)?,
            solution: read(&solution)?,
            lists_tests: inputs::has_scored_group(&manifest),
            is_dropped: false,
            has_calls: inputs::has_calls(&manifest),
            manifest,
        }))
    }

    /// A name for a new problem's folder.
    fn free_problem_name(&self, title: &str) -> String {
        let stem = String::from_iter(slug(title).chars().take(LONGEST_NAME));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut names = [stem.clone()].into_iter().chain(numbered);
        let is_free = |name: &String| {
            self.folder
                .join(PROBLEMS)
                .join(name)
                .symlink_metadata()
                .is_err()
        };
        names.find(is_free).unwrap_or_default()
    }
}

impl Draft<'_> {
    /// A new problem is saved whole, or not at all. Gives its name.
    pub fn create_problem(&mut self, edits: &ProblemEdits) -> Result<String> {
        let blank = OwnProblem::blank()?;
        let mut problem = blank.clone();
        self.fill_in(&mut problem, edits)?;
        let name = self
            .workspace
            .free_problem_name(&problem.get(ProblemField::Title));
        put(
            problem.manifest.document.as_table_mut(),
            "name",
            Some((&name).into()),
        );
        let folder = self.workspace.problem_folder(&name)?;
        self.placed.push(folder);
        self.edit_inputs(&name, &mut problem, edits)?;
        problem.edit_manual_groups(&edits.manual)?;
        self.edit_given(&name, &mut problem, &edits.given)?;
        self.save_problem(&name, &problem, &blank)?;
        Ok(name)
    }

    /// Saves every field that it can, and gives the first edit that it cannot.
    pub fn edit_problem(&mut self, name: &str, edits: &ProblemEdits) -> Result<Option<FieldError>> {
        let old = self
            .workspace
            .own_problem(name)?
            .ok_or_else(Stale::default)?;
        let mut problem = old.clone();
        let mut refused = self.edit_fields(&mut problem, edits);
        // The form stays as she typed it after a refusal, so its lists must not shift under it.
        if refused.is_none() {
            let mut with_inputs = problem.clone();
            let edited = self.edit_inputs(name, &mut with_inputs, edits);
            match edited.and_then(|()| Ok(with_inputs.edit_manual_groups(&edits.manual)?)) {
                Ok(()) => {
                    problem = with_inputs;
                    self.follow_renamed_groups(name, &edits.manual)?;
                }
                Err(error) => refused = Some(error.downcast()?),
            }
        }
        if refused.is_none() {
            self.edit_given(name, &mut problem, &edits.given)?;
        }
        self.save_problem(name, &problem, &old)?;
        Ok(refused)
    }

    /// Takes it out of every assignment, and moves its files to a folder of deleted problems. Gives their path.
    pub fn delete_problem(&mut self, name: &str) -> Result<String> {
        let folder = self.workspace.problem_folder(name)?;
        for (assignment, listed) in self.book.uses_of(name) {
            self.include_problem(&assignment, &listed, false)?;
        }
        self.workspace.end_trial(&folder);
        let kept = self.workspace.free_path(DELETED, name);
        self.moves.push((folder, (&kept).into()));
        Ok(kept)
    }

    /// For a problem's first saving, which needs every edit and every required field.
    fn fill_in(&self, problem: &mut OwnProblem, edits: &ProblemEdits) -> Result<(), FieldError> {
        if let Some(refused) = self.edit_fields(problem, edits) {
            return Err(refused);
        }
        for field in ProblemField::REQUIRED {
            let typed = problem.get(field);
            problem
                .set(field, &typed, &self.workspace.options.languages)
                .in_field(field.name())?;
        }
        Ok(())
    }

    /// Gives the first edit that was refused.
    fn edit_fields(&self, problem: &mut OwnProblem, edits: &ProblemEdits) -> Option<FieldError> {
        let old_solution = problem.solution.clone();
        let mut refused = None;
        for (field, edit) in &edits.fields {
            let saved = edit.check_against(&problem.get(*field));
            let saved = saved
                .and_then(|()| problem.set(*field, &edit.typed, &self.workspace.options.languages));
            refused = refused.or(saved.in_field(field.name()).err());
        }
        if problem.solution != old_solution {
            let followed = problem.follow_solution(&self.workspace.options.languages);
            refused = refused.or(followed.in_field(ProblemField::Extension.name()).err());
        }
        refused.or_else(|| problem.edit_rules(&edits.rules).err())
    }

    fn save_problem(&mut self, name: &str, problem: &OwnProblem, old: &OwnProblem) -> Result<()> {
        let folder = self.workspace.problem_folder(name)?;
        for (file, text) in problem.changed_files(old) {
            self.files.push((folder.join(file), text.into()));
        }
        Ok(())
    }
}
