//! Reads `[[rule]]`, `warnings` and `dialect`.

use std::str::FromStr;

use anyhow::Result;

use crate::language::dialect_named;
use crate::model::{Io, Text, text};
use crate::problem::formats::field::Field;
use crate::problem::{Problem, SourceRule};

pub fn read(root: &Field, problem: &mut Problem) -> Result<()> {
    for key in ["rule", "warnings", "dialect"] {
        if let Some(field) = root.get(key)
            && problem.io == Io::OutputOnly
        {
            return Err(field.fault(text!(
                "no program is handed in for an output-only task; remove this key",
                "la o problemă output-only nu se predă niciun program; ștergeți această cheie"
            )));
        }
    }
    for table in root.optional("rule", Field::list)?.unwrap_or_default() {
        problem.rules.push(rule(&table)?);
    }
    problem.warnings = root.optional("warnings", parsed)?;
    for field in root.texts_under("dialect")? {
        let name = dialect_named(field.text()?).map_err(|remedy| field.fault(remedy))?;
        problem.dialects.push(name);
    }
    Ok(())
}

fn rule(table: &Field) -> Result<SourceRule> {
    table.expect_keys(&["forbid", "require", "penalty"])?;
    let rule = SourceRule {
        forbidden: Result::from_iter(table.texts_under("forbid")?.iter().map(parsed))?,
        required: Result::from_iter(table.texts_under("require")?.iter().map(parsed))?,
        penalty: table.optional("penalty", parsed)?,
    };
    if rule.forbidden.is_empty() && rule.required.is_empty() {
        return Err(table.fault(text!(
            "say what it asks for, such as forbid = [\"loops\"] or require = [\"recursion\"]",
            "spuneți ce cere, de exemplu forbid = [\"bucle\"] sau require = [\"recursivitate\"]"
        )));
    }
    Ok(rule)
}

fn parsed<T: FromStr<Err = Text>>(field: &Field) -> Result<T> {
    let typed = field.as_written()?;
    typed.parse().map_err(|remedy| field.fault(remedy))
}
