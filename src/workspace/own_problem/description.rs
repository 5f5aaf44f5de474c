//! The description of a problem's input: saving it, and what the form shows while she types it.
//!
//! Its tests go into the same group as those that she types, by `where = "any"` on that group.

use anyhow::Result;
use toml_edit::{Item, Table};

use super::OwnProblem;
use super::inputs::{InputList, inputs_in};
use crate::base::Data;
use crate::model::{Text, text};
use crate::problem::inputs::{Description, Mistake, propose_from};
use crate::problem::{self, Problem};
use crate::workspace::toml_file::{put, typed_in};
use crate::workspace::{Edit, Workspace};

/// The name of the form's field.
pub const DESCRIPTION: &str = "description";
const KEY: &str = "input";
pub(super) const WHERE: &str = "where";
const ANY: &str = "any";
const SAMPLES: usize = 6;

/// The form as it is now, saved or not.
pub struct Unsaved<'a> {
    /// `None` for a new problem.
    pub problem: Option<&'a str>,
    pub description: &'a str,
    pub typed_inputs: Vec<String>,
    /// The upload that holds more inputs, or else empty.
    pub batch: &'a str,
}

pub enum Preview {
    Nothing,
    /// For a form that has tests and no description.
    Proposal(String),
    Mistake(Mistake),
    Samples {
        inputs: Vec<String>,
        misfit: Option<Misfit>,
    },
}

/// An input of hers that the description does not allow.
pub struct Misfit {
    pub input: String,
    pub why: Text,
}

impl OwnProblem {
    /// Empty if it has none.
    pub fn description(&self) -> String {
        let written = typed_in(self.manifest.document.get(KEY));
        written.trim_end().replace("\r\n", "\n")
    }

    pub(super) fn edit_description(&mut self, edit: &Edit) -> Result<(), Text> {
        let old = self.description();
        edit.check_against(&old)?;
        let typed = edit.typed.trim_end();
        if typed == old {
            return Ok(());
        }
        if typed.is_empty() {
            put(self.manifest.document.as_table_mut(), KEY, None);
            return self.take_out_described_tests();
        }
        Description::parse(typed).map_err(|mistake| {
            let line = mistake.line;
            text!("line {line}", "linia {line}").then(": ", mistake.message)
        })?;
        let line_end = if typed.contains('\n') { "\n" } else { "" };
        let value = format!("{typed}{line_end}").into();
        put(self.manifest.document.as_table_mut(), KEY, Some(value));

        let has_own_group = self.groups().any(|it| InputList::Tests.is_group(it));
        let is_arranged_by_hand = !old.is_empty() && !has_own_group;
        if self.lists_tests && !is_arranged_by_hand && !self.groups().any(has_condition) {
            put(self.group_mut(InputList::Tests)?, WHERE, Some(ANY.into()));
        }
        Ok(())
    }

    fn take_out_described_tests(&mut self) -> Result<(), Text> {
        let has_them = |it: &Table| InputList::Tests.is_group(it) && typed_in(it.get(WHERE)) == ANY;
        if self.groups().any(has_them) {
            // Without a list of tests, the group would give its points for nothing.
            self.tests_mut(InputList::Tests)?;
            put(self.group_mut(InputList::Tests)?, WHERE, None);
        }
        Ok(())
    }
}

fn has_condition(group: &Table) -> bool {
    let inner = group.get("group").and_then(Item::as_array_of_tables);
    group.contains_key(WHERE) || inner.into_iter().flatten().any(has_condition)
}

impl Workspace {
    /// It changes nothing, and runs no program.
    pub fn preview(&self, form: &Unsaved) -> Result<Preview> {
        if form.description.trim().is_empty() {
            let proposal = self.proposal(form)?;
            return Ok(proposal.map_or(Preview::Nothing, Preview::Proposal));
        }
        let description = match Description::parse(form.description) {
            Ok(description) => description,
            Err(mistake) => return Ok(Preview::Mistake(mistake)),
        };
        let misfit = form.typed_inputs.iter().find_map(|input| {
            let why = description.check(format!("{input}\n").as_bytes()).err()?;
            let input = input.clone();
            Some(Misfit { input, why })
        });
        Ok(Preview::Samples {
            inputs: description.samples(SAMPLES),
            misfit,
        })
    }

    fn proposal(&self, form: &Unsaved) -> Result<Option<String>> {
        let typed = form.typed_inputs.iter();
        let mut inputs = Vec::from_iter(typed.map(|it| Data::from(it.as_bytes().to_vec())));
        if !form.batch.is_empty() {
            let dropped = inputs_in(&self.uploads.batch(form.batch)?);
            inputs.extend(dropped.into_iter().map(Data::File));
        }
        let folder = form.problem.map(|it| self.problem_folder(it)).transpose()?;
        let saved = folder.and_then(|it| problem::open(&it).ok());
        // The inputs that are in the manifest are in the form too, where she may have edited them.
        let stored = saved.iter().flat_map(Problem::stored_inputs);
        inputs.extend(stored.filter(|it| matches!(it, Data::File(_))));
        Ok(propose_from(&inputs))
    }
}
