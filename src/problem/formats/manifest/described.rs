//! Reads a manifest's `input` and its groups' `where`, and plans the tests that they call for.

use std::sync::Arc;

use anyhow::{Error, Result};

use crate::model::{Io, text};
use crate::problem::formats::field::Field;
use crate::problem::inputs::{Described, Description, Mistake};
use crate::problem::{Choice, Program};

/// TOML gives a key to the table above it, so these are lost at the end of a file.
const TOP_KEYS: [&str; 3] = ["input", "solution", "seed"];
const TABLES: [&str; 6] = ["limits", "title", "checker", "stress", "group", "sample"];

/// Refuses a key of the description that stands in one of the tables inside `outer`.
pub fn refuse_misplaced(outer: &Field) -> Result<()> {
    for field in TABLES.iter().filter_map(|key| outer.get(key)) {
        for table in field.items().unwrap_or_else(|_| vec![field.clone()]) {
            if let Some(misplaced) = TOP_KEYS.iter().find_map(|key| table.get(key)) {
                return Err(misplaced.fault(text!(
                    "a key belongs to the [table] above it; move this one to the top of the file, under format_version = 1",
                    "o cheie ține de [tabelul] de deasupra ei; mutați-o la începutul fișierului, sub format_version = 1"
                )));
            }
            refuse_misplaced(&table)?;
        }
    }
    Ok(())
}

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
    pub field: Field,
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
