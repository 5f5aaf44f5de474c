//! How the outputs of a problem of her own are compared, which is its manifest's `checker`.

use toml_edit::{InlineTable, Value};

use super::{MANIFEST, OwnProblem};
use crate::model::{Text, text};
use crate::problem;
use crate::problem::compare::{Aspect, Mode, Rule};
use crate::workspace::toml_file::put;

const CHECKER: &str = "checker";

impl OwnProblem {
    /// `None` if it has a checker that the form cannot hold.
    pub fn comparison(&self) -> Option<Vec<Rule>> {
        let manifest = self.manifest.document.to_string();
        let mode = problem::parse_toml(MANIFEST, &manifest, |root| match root.get(CHECKER) {
            Some(checker) => problem::read_comparison(&checker),
            None => Ok(Some(Mode::default())),
        });
        mode.ok()??.rules()
    }

    pub(super) fn set_comparison(&mut self, aspect: Aspect, typed: &str) -> Result<(), Text> {
        let mut rules = self.comparison().ok_or_else(|| {
            text!(
                "this problem has a checker of its own. Change it in {MANIFEST}",
                "această problemă are un verificator propriu. Schimbați-l în {MANIFEST}"
            )
        })?;
        // An assumed comparison stays so, and may still be asked about.
        if aspect.typed(&rules) == typed {
            return Ok(());
        }
        aspect.replace(&mut rules, typed)?;
        let checker = as_value(Mode::default().with(&rules)?);
        put(
            self.manifest.document.as_table_mut(),
            CHECKER,
            Some(checker),
        );
        Ok(())
    }
}

fn as_value(mode: Mode) -> Value {
    let (name, words) = match mode {
        Mode::Exact => return "exact".into(),
        Mode::Tokens(words) => ("tokens", words),
        Mode::Lines(words) => ("lines", words),
    };
    let mut table = InlineTable::new();
    if words.ignore_case {
        table.insert("ignore_case", true.into());
    }
    if words.equal_numbers {
        table.insert("equal_numbers", true.into());
    }
    if let Some(tolerance) = words.absolute_tolerance {
        table.insert("tolerance", tolerance.into());
    }
    if table.is_empty() {
        return name.into();
    }
    if let Mode::Lines(_) = mode {
        table.insert("lines", true.into());
    }
    table.into()
}
