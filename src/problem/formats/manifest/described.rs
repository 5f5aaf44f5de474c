//! Reads a manifest's `input` and its groups' `where`, and plans the tests that they call for.

use std::sync::Arc;

use anyhow::{Error, Result};

use crate::model::{Io, text};
use crate::problem::fields::Field;
use crate::problem::inputs::{Described, Description, Mistake};
use crate::problem::{Choice, Program};

/// As a group's `where`, it stands for the whole description.
const ANY: &str = "any";

pub fn read(root: &Field, io: &Io, seed: u64) -> Result<Option<Described>> {
    let Some(field) = root.get("input") else {
        return Ok(None);
    };
    match io {
        Io::Interactive => Err(field.fault(text!(
            "tests cannot be chosen for an interactive problem; remove this key, and store or generate them",
            "pentru o problemă interactivă nu se pot alege teste; ștergeți această cheie și scrieți-le sau generați-le"
        ))),
        Io::OutputOnly => Err(field.fault(text!(
            "tests cannot be chosen for an output-only task; remove this key, and store or generate them",
            "pentru o problemă output-only nu se pot alege teste; ștergeți această cheie și scrieți-le sau generați-le"
        ))),
        _ => {
            let description = Description::parse(field.text()?).map_err(|it| fault(&field, &it))?;
            Ok(Some(Described { description, seed }))
        }
    }
}

fn fault(field: &Field, mistake: &Mistake) -> Error {
    field.fault_inside(mistake.line, mistake.column, mistake.text())
}

/// All that choosing tests takes.
pub struct Chooser<'a> {
    /// The manifest's `input`.
    pub field: Field<'a>,
    pub described: &'a Described,
    pub solution: Option<Program>,
}

impl Chooser<'_> {
    pub fn whole(&self) -> &Description {
        &self.described.description
    }

    /// The inputs that a group's `where` allows.
    pub fn restricted(&self, condition: &Field) -> Result<Description> {
        let written = condition.text()?;
        if written.trim().eq_ignore_ascii_case(ANY) {
            return Ok(self.whole().clone());
        }
        (self.whole().restricted(written)).map_err(|mistake| fault(condition, &mistake))
    }

    /// It has fewer tests than `wanted` if the description allows few.
    pub fn choice(&self, description: Description, wanted: usize) -> Result<Arc<Choice>> {
        let solution = self.solution.clone().ok_or_else(|| {
            self.field.fault(text!(
                "the tests need a program that answers them; add solution = \"solution.cpp\" above this line",
                "testele au nevoie de un program care să le dea răspunsurile; adăugați solution = \"solutie.cpp\" deasupra acestei linii"
            ))
        })?;
        Ok(Arc::new(Choice {
            count: description.test_count(wanted),
            description,
            seed: self.described.seed,
            solution,
        }))
    }
}
