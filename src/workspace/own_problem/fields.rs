//! The single fields of a problem's form: where each is kept, and what it may hold.

use toml_edit::{Item, Value};

use super::OwnProblem;
use crate::base::decimal;
use crate::class::intake;
use crate::language::Languages;
use crate::model::{Io, Limits, Text, text};
use crate::problem::compare::Aspect;
use crate::workspace::toml_file::{from_typed, put, typed_in};

pub const STATEMENT: &str = "statement.md";
const CALLS: &str = "calls";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProblemField {
    Title,
    Statement,
    /// What students write: [`CALLS`], or else a whole program.
    Task,
    Seconds,
    Mebibytes,
    Files,
    Comparison(Aspect),
    Solution,
    /// The solution's, which tells its language.
    Extension,
}

impl ProblemField {
    /// In the form's order.
    pub const ALL: [Self; 11] = [
        Self::Title,
        Self::Statement,
        Self::Task,
        Self::Seconds,
        Self::Mebibytes,
        Self::Files,
        Self::Comparison(Aspect::Spacing),
        Self::Comparison(Aspect::Letters),
        Self::Comparison(Aspect::Numbers),
        Self::Solution,
        Self::Extension,
    ];
    pub const REQUIRED: [Self; 2] = [Self::Title, Self::Solution];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Statement => "statement",
            Self::Task => "task",
            Self::Seconds => "seconds",
            Self::Mebibytes => "mebibytes",
            Self::Files => "files",
            Self::Comparison(aspect) => aspect.name(),
            Self::Solution => "solution",
            Self::Extension => "extension",
        }
    }
}

impl OwnProblem {
    /// As the form shows it.
    pub fn get(&self, field: ProblemField) -> String {
        let document = &self.manifest.document;
        let limit = |key| typed_in(document.get("limits").and_then(|it| it.get(key)));
        match field {
            ProblemField::Title => typed_in(document.get("title")),
            ProblemField::Statement => self.statement.clone(),
            ProblemField::Task if self.has_calls => CALLS.into(),
            ProblemField::Task => "program".into(),
            ProblemField::Seconds => limit("time"),
            ProblemField::Mebibytes => limit("memory"),
            ProblemField::Files => typed_in(document.get("files")),
            ProblemField::Comparison(aspect) => {
                aspect.typed(&self.comparison().unwrap_or_default())
            }
            ProblemField::Solution => self.solution.clone(),
            ProblemField::Extension => self.solution_file().replacen("solution.", "", 1),
        }
    }

    /// What it refuses changes nothing.
    pub(super) fn set(
        &mut self,
        field: ProblemField,
        typed: &str,
        languages: &Languages,
    ) -> Result<(), Text> {
        let trimmed = typed.trim();
        let number = decimal::parse_typed(trimmed).unwrap_or(f64::NAN);
        match field {
            ProblemField::Title if trimmed.is_empty() => {
                return Err(text!("give the problem a title", "dați problemei un titlu"));
            }
            ProblemField::Title => self.set_key("title", Some(trimmed.into())),
            ProblemField::Statement => self.statement = typed.into(),
            ProblemField::Task => self.set_has_calls(trimmed == CALLS),
            ProblemField::Seconds => {
                Limits::time_from_seconds(number)?;
                self.set_limit("time", number);
            }
            ProblemField::Mebibytes => {
                Limits::size_from_mib(number)?;
                self.set_limit("memory", number);
            }
            ProblemField::Files if trimmed.is_empty() => self.set_key("files", None),
            ProblemField::Files => {
                Io::named(trimmed)?;
                self.set_key("files", Some(trimmed.into()));
            }
            ProblemField::Comparison(aspect) => self.set_comparison(aspect, trimmed)?,
            ProblemField::Solution if trimmed.is_empty() => {
                return Err(text!(
                    "give your solution: the answers come from it",
                    "dați soluția dumneavoastră: din ea vin răspunsurile"
                ));
            }
            ProblemField::Solution => self.solution = typed.into(),
            ProblemField::Extension => self.set_language(trimmed, languages)?,
        }
        Ok(())
    }

    /// Takes the solution's language, if that is plainly not the chosen one.
    pub(super) fn follow_solution(&mut self, languages: &Languages) -> Result<(), Text> {
        let chosen = languages.for_file(&self.solution_file());
        let other = chosen.and_then(|it| intake::other_language(&it.id, &self.solution));
        match other.and_then(|id| languages.get(id)?.extensions.first()) {
            Some(extension) => self.set_language(extension, languages),
            None => Ok(()),
        }
    }

    fn set_key(&mut self, key: &str, value: Option<Value>) {
        put(self.manifest.document.as_table_mut(), key, value);
    }

    fn set_limit(&mut self, key: &str, number: f64) {
        let limits = self
            .manifest
            .document
            .entry("limits")
            .or_insert(toml_edit::table());
        if let Some(limits) = limits.as_table_like_mut() {
            put(limits, key, Some(from_typed(&number.to_string())));
        }
    }

    /// A sample that names the solution follows it to its new file.
    fn set_language(&mut self, extension: &str, languages: &Languages) -> Result<(), Text> {
        let (old, new) = (self.solution_file(), format!("solution.{extension}"));
        if extension.contains(['/', '\\']) || languages.for_file(&new).is_none() {
            return Err(text!(
                "choose your solution's language",
                "alegeți limbajul soluției"
            ));
        }
        self.set_key("solution", Some((&new).into()));
        let samples = self.manifest.document.get_mut("sample");
        for sample in samples
            .and_then(Item::as_array_of_tables_mut)
            .into_iter()
            .flat_map(|it| it.iter_mut())
        {
            if typed_in(sample.get("file")) == old {
                put(sample, "file", Some((&new).into()));
            }
        }
        Ok(())
    }
}
