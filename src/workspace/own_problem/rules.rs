//! The part of a problem's form that says how a source has to be written: its rules, `warnings`
//! and `dialect`.

use std::str::FromStr;

use toml_edit::{Array, ArrayOfTables, Item, Table, Value};

use super::OwnProblem;
use crate::base::{FieldError, InField};
use crate::language::dialect_named;
use crate::model::{Penalty, Text, text};
use crate::problem::{Forbidden, Required, Warnings};
use crate::workspace::Edit;
use crate::workspace::toml_file::{as_typed, from_typed, put};

const RULE: &str = "rule";

#[derive(Clone, Copy)]
pub enum RuleField {
    /// Each of these three has the position of its rule.
    Forbid(usize),
    Require(usize),
    Penalty(usize),
    Warnings,
    Dialect,
}

impl RuleField {
    pub fn of_rule(position: usize) -> [Self; 3] {
        [Self::Forbid, Self::Require, Self::Penalty].map(|field| field(position))
    }

    /// In the form.
    pub fn name(self) -> String {
        match self.rule() {
            Some(position) => format!("{}{position}", self.key()),
            None => self.key().into(),
        }
    }

    /// In the manifest.
    fn key(self) -> &'static str {
        match self {
            Self::Forbid(_) => "forbid",
            Self::Require(_) => "require",
            Self::Penalty(_) => "penalty",
            Self::Warnings => "warnings",
            Self::Dialect => "dialect",
        }
    }

    fn rule(self) -> Option<usize> {
        match self {
            Self::Forbid(position) | Self::Require(position) | Self::Penalty(position) => {
                Some(position)
            }
            Self::Warnings | Self::Dialect => None,
        }
    }

    /// `None` takes its key out.
    fn value(self, typed: &str) -> Result<Option<Value>, Text> {
        let typed = typed.trim();
        let items = typed.split([',', ';']).map(str::trim);
        let items = Vec::from_iter(items.filter(|it| !it.is_empty()));
        if items.is_empty() {
            return Ok(None);
        }
        Ok(Some(match self {
            Self::Forbid(_) => list_of::<Forbidden>(&items)?,
            Self::Require(_) => list_of::<Required>(&items)?,
            Self::Penalty(_) => match typed.parse()? {
                Penalty::Points(points) => from_typed(&points.to_string()),
                share => share.to_string().into(),
            },
            Self::Warnings => {
                typed.parse::<Warnings>()?;
                typed.into()
            }
            Self::Dialect => {
                let names = items.into_iter().map(dialect_named);
                names.collect::<Result<Array, _>>()?.into()
            }
        }))
    }
}

/// In the teacher's own words, once each is known to mean something.
fn list_of<T: FromStr<Err = Text>>(items: &[&str]) -> Result<Value, Text> {
    for item in items {
        item.parse::<T>()?;
    }
    Ok(Array::from_iter(items.iter().copied()).into())
}

impl OwnProblem {
    /// However they were written.
    fn rules(&self) -> ArrayOfTables {
        let item = self.manifest.document.get(RULE).cloned();
        let tables = item.and_then(|it| it.into_array_of_tables().ok());
        tables.unwrap_or_default()
    }

    pub fn rule_count(&self) -> usize {
        self.rules().len()
    }

    /// As the form shows it.
    pub fn rule_field(&self, field: RuleField) -> String {
        let rules = self.rules();
        let table = match field.rule() {
            Some(position) => rules.get(position),
            None => Some(self.manifest.document.as_table()),
        };
        match table.and_then(|it| it.get(field.key())?.as_value()) {
            Some(Value::Array(items)) => Vec::from_iter(items.iter().map(as_typed)).join(", "),
            Some(value) => as_typed(value),
            None => String::new(),
        }
    }

    /// Makes all of the edits or none, since an emptied rule moves those after it.
    pub(super) fn edit_rules(&mut self, edits: &[(RuleField, Edit)]) -> Result<(), FieldError> {
        let (mut document, mut rules) = (self.manifest.document.clone(), self.rules());
        for (field, edit) in edits {
            let checked = edit.check_against(&self.rule_field(*field));
            let value = checked.and_then(|()| field.value(&edit.typed));
            let value = value.in_field(&field.name())?;
            let Some(position) = field.rule() else {
                put(document.as_table_mut(), field.key(), value);
                continue;
            };
            while rules.len() <= position {
                rules.push(Table::new());
            }
            if let Some(rule) = rules.get_mut(position) {
                put(rule, field.key(), value);
            }
        }
        if edits.iter().any(|(field, _)| field.rule().is_some()) {
            check_penalties(&rules)?;
            rules.retain(|rule| !rule.is_empty());
            document.remove(RULE);
            if !rules.is_empty() {
                document.insert(RULE, Item::ArrayOfTables(rules));
            }
        }
        self.manifest.document = document;
        Ok(())
    }
}

fn check_penalties(rules: &ArrayOfTables) -> Result<(), FieldError> {
    for (position, rule) in rules.iter().enumerate() {
        let field = RuleField::Penalty(position);
        if rule.len() == 1 && rule.contains_key(field.key()) {
            let remedy = text!(
                "say what this rule forbids or requires, or delete its penalty too",
                "spuneți ce interzice sau ce cere această regulă, ori ștergeți și penalizarea"
            );
            return Err(remedy).in_field(&field.name());
        }
    }
    Ok(())
}
