//! The form's two lists of inputs, each a `[[group]]` of the manifest.
//!
//! The form shows a test only if it is just an input, a call or a file. Any other test of those groups,
//! and any other group, was written by hand and is never touched.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, Value};
use walkdir::WalkDir;

use super::description::{DESCRIPTION, WHERE};
use super::{OwnProblem, ProblemEdits};
use crate::base::names::natural;
use crate::base::{InField, tree};
use crate::model::{Text, text};
use crate::problem::calls;
use crate::workspace::toml_file::{TomlFile, as_typed, is_manual_group, typed_in};
use crate::workspace::{Draft, Edit, PROBLEMS};

const INPUT: &str = "input";
const CALL: &str = "call";
const FILE: &str = "file";
const POINTS: i64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputList {
    Examples,
    Tests,
}

/// One list, as the form shows it.
pub struct Inputs {
    pub typed: Vec<String>,
    pub files: Vec<String>,
    /// What its tests are worth together.
    pub points: String,
}

impl InputList {
    pub const ALL: [Self; 2] = [Self::Examples, Self::Tests];

    /// The names of its fields are this and a number.
    pub fn field(self) -> &'static str {
        match self {
            Self::Examples => "example",
            Self::Tests => "test",
        }
    }

    /// The names that its fields may have, without end.
    pub fn fields(self) -> impl Iterator<Item = String> {
        (0..).map(move |number| format!("{}{number}", self.field()))
    }

    pub(super) fn group_name(self) -> &'static str {
        match self {
            Self::Examples => "examples",
            Self::Tests => "tests",
        }
    }

    pub(super) fn is_group(self, group: &Table) -> bool {
        typed_in(group.get("name")) == self.group_name()
    }

    fn new_group(self) -> Table {
        let (points, key, value): (i64, &str, Value) = match self {
            Self::Examples => (0, "example", true.into()),
            Self::Tests => (POINTS, "scoring", "sum".into()),
        };
        Table::from_iter([
            ("name", self.group_name().into()),
            ("points", points.into()),
            (key, value),
        ])
    }
}

impl OwnProblem {
    pub fn inputs(&self, list: InputList) -> Inputs {
        let group = self.groups().find(|it| list.is_group(it));
        let tests = group.and_then(|it| it.get("tests")?.as_array());
        let with_only =
            |key| Vec::from_iter(tests.into_iter().flatten().filter_map(|it| only(it, key)));
        Inputs {
            typed: with_only(self.typed_key()),
            files: with_only(FILE),
            points: group.map_or(POINTS.to_string(), |it| typed_in(it.get("points"))),
        }
    }

    fn typed_key(&self) -> &'static str {
        if self.has_calls { CALL } else { INPUT }
    }

    /// What she has typed stays, as the other kind of test.
    pub(super) fn set_has_calls(&mut self, has_calls: bool) {
        let old_key = self.typed_key();
        self.has_calls = has_calls;
        let new_key = self.typed_key();
        let groups = self.manifest.document.get_mut("group");
        let Some(groups) = groups.and_then(Item::as_array_of_tables_mut) else {
            return;
        };
        let lists = groups
            .iter_mut()
            .filter_map(|it| it.get_mut("tests")?.as_array_mut());
        for test in lists
            .flat_map(Array::iter_mut)
            .filter_map(Value::as_inline_table_mut)
        {
            if let Some(typed) = test.remove(old_key) {
                test.insert(new_key, typed);
            }
        }
    }

    /// The names of the groups that the form does not show.
    pub fn other_groups(&self) -> Vec<String> {
        let others = self
            .groups()
            .filter(|it| !InputList::ALL.iter().any(|list| list.is_group(it)));
        others.map(|it| typed_in(it.get("name"))).collect()
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &Table> {
        groups_of(&self.manifest)
    }

    pub(super) fn groups_mut(&mut self) -> Result<&mut ArrayOfTables, Text> {
        let groups = self
            .manifest
            .document
            .entry("group")
            .or_insert(ArrayOfTables::new().into());
        groups.as_array_of_tables_mut().ok_or_else(written_by_hand)
    }

    /// It adds the group if there is none. Examples come first.
    pub(super) fn group_mut(&mut self, list: InputList) -> Result<&mut Table, Text> {
        let groups = self.groups_mut()?;
        if !groups.iter().any(|it| list.is_group(it)) {
            let mut all = Vec::from_iter(groups.iter().cloned());
            let mut group = list.new_group();
            if list == InputList::Examples {
                group.set_position(all.first().and_then(Table::position));
                all.insert(0, group);
            } else {
                all.push(group);
            }
            *groups = all.into_iter().collect();
        }
        let group = groups.iter_mut().find(|it| list.is_group(it));
        group.ok_or_else(written_by_hand)
    }

    pub(super) fn tests_mut(&mut self, list: InputList) -> Result<&mut Array, Text> {
        let is_new = !self.groups().any(|it| list.is_group(it));
        let group = self.group_mut(list)?;
        if is_new || group.contains_key(WHERE) {
            let mut none = Array::new();
            none.set_trailing_comma(true);
            none.set_trailing("\n");
            group.entry("tests").or_insert(toml_edit::value(none));
        }
        let tests = group.get_mut("tests").and_then(Item::as_array_mut);
        tests.ok_or_else(written_by_hand)
    }

    /// The test is found by what it held. If that is gone meanwhile, hers is added.
    fn edit_input(&mut self, list: InputList, edit: &Edit) -> Result<(), Text> {
        let (was, typed) = (
            edit.was.as_deref().unwrap_or_default(),
            edit.typed.trim_end(),
        );
        if was.trim().is_empty() && typed.is_empty() {
            return Ok(());
        }
        let key = self.typed_key();
        // Several calls are often pasted into one box.
        let lines = Vec::from_iter(typed.lines().filter(|line| !line.trim().is_empty()));
        let are_calls = self.has_calls && lines.iter().all(|it| calls::mistake_in(it).is_none());
        let new_tests = match are_calls || typed.is_empty() {
            true => lines,
            false => vec![typed],
        };
        if !are_calls
            && self.has_calls
            && let Some(mistake) = calls::mistake_in(typed)
        {
            return Err(mistake);
        }
        let tests = self.tests_mut(list)?;
        let is_shown =
            |test: &Value| !was.is_empty() && only(test, key).is_some_and(|it| it == was);
        let shown = tests.iter().position(is_shown);
        if let Some(at) = shown {
            tests.remove(at);
        }
        for (at, typed) in (shown.unwrap_or(tests.len())..).zip(new_tests) {
            tests.insert_formatted(at, test(key, typed));
        }
        Ok(())
    }

    /// A group with no tests would give its points for nothing.
    fn remove_emptied_groups(&mut self, before: &Self) -> Result<(), Text> {
        let is_empty = |group: &Table| {
            let tests = group.get("tests").and_then(Item::as_array);
            tests.is_some_and(Array::is_empty) && !group.contains_key(WHERE)
        };
        for list in InputList::ALL {
            let was_empty = before.groups().any(|it| list.is_group(it) && is_empty(it));
            self.groups_mut()?
                .retain(|it| was_empty || !list.is_group(it) || !is_empty(it));
        }
        let is_described = !self.description().is_empty();
        let has_tests = |group: &Table| {
            is_described || group.contains_key("tests") || group.contains_key("group")
        };
        if self
            .groups()
            .any(|it| !InputList::Examples.is_group(it) && has_tests(it))
        {
            return Ok(());
        }
        if self.has_calls {
            return Err(text!(
                "type at least one call as a test, such as top([3, 1, 2], 2)",
                "scrieți ca test cel puțin un apel, de exemplu top([3, 1, 2], 2)"
            ));
        }
        Err(text!(
            "describe the input under your solution, or type or drop at least one test",
            "descrieți intrarea sub soluție, ori scrieți sau trageți cel puțin un test"
        ))
    }
}

impl Draft<'_> {
    pub(super) fn edit_inputs(
        &mut self,
        name: &str,
        problem: &mut OwnProblem,
        edits: &ProblemEdits,
    ) -> Result<()> {
        if problem.groups().next().is_some()
            && edits.description.is_none()
            && edits.inputs.is_empty()
            && edits.removed_files.is_empty()
            && edits.batch.is_empty()
        {
            return Ok(());
        }
        let (before, first_test) = (problem.clone(), &format!("{}0", InputList::Tests.field()));
        if let Some(edit) = &edits.description {
            problem.edit_description(edit).in_field(DESCRIPTION)?;
        }
        if !problem.lists_tests {
            return Ok(());
        }
        for (list, field, edit) in &edits.inputs {
            problem.edit_input(*list, edit).in_field(field)?;
        }
        for list in InputList::ALL {
            let is_removed = |file: &String| edits.removed_files.contains(file);
            if problem.inputs(list).files.iter().any(is_removed) {
                let tests = problem.tests_mut(list).in_field(first_test)?;
                tests.retain(|it| !only(it, FILE).is_some_and(|file| is_removed(&file)));
            }
        }
        if !edits.batch.is_empty() {
            let tests = problem.tests_mut(InputList::Tests).in_field(first_test)?;
            for file in self.place_inputs(name, &edits.batch)? {
                tests.push_formatted(test(FILE, &file));
            }
        }
        Ok(problem
            .remove_emptied_groups(&before)
            .in_field(first_test)?)
    }

    /// Gives their paths from the problem's folder.
    fn place_inputs(&mut self, name: &str, batch: &str) -> Result<Vec<String>> {
        let folder = self.workspace.problem_folder(name)?;
        let placed = self.place(batch, &format!("{PROBLEMS}/{name}/tests"), "inputs")?;
        let mut files = Vec::new();
        for input in inputs_in(&self.workspace.folder.join(placed)) {
            files.push(tree::slashed(with_ending(input)?.strip_prefix(&folder)?));
        }
        Ok(files)
    }
}

/// Those of tests.
fn groups_of(manifest: &TomlFile) -> impl Iterator<Item = &Table> {
    let groups = manifest.document.get("group");
    groups
        .and_then(Item::as_array_of_tables)
        .into_iter()
        .flatten()
        .filter(|group| !is_manual_group(group))
}

pub(super) fn has_calls(manifest: &TomlFile) -> bool {
    let lists = groups_of(manifest).filter_map(|group| group.get("tests")?.as_array());
    let mut tests = lists.flatten().filter_map(Value::as_inline_table);
    tests.any(|test| test.contains_key(CALL))
}

pub(super) fn has_scored_group(manifest: &TomlFile) -> bool {
    let is_worthless = |group: &Table| typed_in(group.get("points")).parse() == Ok(0.0);
    groups_of(manifest).any(|group| !is_worthless(group))
}

fn written_by_hand() -> Text {
    text!(
        "these tests were written by hand, in a way that this page cannot change. Edit them in the problem's folder",
        "aceste teste au fost scrise de mână, într-un fel pe care pagina nu îl poate schimba. Modificați-le în dosarul problemei"
    )
}

/// The value of a test that has this key and no other.
fn only(test: &Value, key: &str) -> Option<String> {
    let test = test.as_inline_table().filter(|it| it.len() == 1)?;
    Some(as_typed(test.get(key)?).replace("\r\n", "\n"))
}

/// On a line of its own.
fn test(key: &str, value: &str) -> Value {
    Value::from(InlineTable::from_iter([(key, value)])).decorated("\n    ", "")
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

/// Answers are left out, and stay beside their inputs.
pub(super) fn inputs_in(dropped: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(dropped).into_iter().flatten();
    let files = entries.filter(|it| {
        it.file_type().is_file() && !tree::is_litter(&it.file_name().to_string_lossy())
    });
    let mut paths = Vec::from_iter(files.map(|it| it.into_path()));
    paths.retain(|path| !["ok", "ans", "out"].iter().any(|it| ends_in(path, it)));
    paths.sort_by_cached_key(|path| natural(&path.to_string_lossy()));
    paths
}

/// Gives an input the ending that a manifest needs.
fn with_ending(input: PathBuf) -> std::io::Result<PathBuf> {
    let mut named = input.clone();
    while !ends_in(&named, "in") || (named != input && named.exists()) {
        named.add_extension("in");
    }
    std::fs::rename(&input, &named)?;
    Ok(named)
}
