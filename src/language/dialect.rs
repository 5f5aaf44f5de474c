//! The ways in which one language can be compiled, and the order in which to try them.

use anyhow::{Result, ensure};
use regex_lite::Regex;
use serde::{Deserialize, Deserializer, de};

use super::table::{Language, Languages, built_in, has_extension};
use crate::model::{Text, text};

/// An entry of a row's `dialects`. The default, with no name, stands for a row that has none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub name: String,
    pub flags: Vec<String>,
    /// A file with one of these is tried in this dialect first.
    pub extensions: Vec<String>,
    /// The words that it knows without any library, and that the dialects before it do not.
    pub keywords: String,
    /// If there are any, the dialect is tried only after an error that matches one.
    pub for_errors: Patterns,
    /// The id of another row, whose own dialects take this entry's place.
    pub language: Option<String>,
}

/// What fills a row's commands in, besides the files.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub dialect: Dialect,
    /// Each is `NAME` or `NAME=value`.
    pub defines: Vec<String>,
}

impl Languages {
    /// The dialects to try on a program, in order, each with the row that compiles it. Never empty.
    pub fn dialects<'a>(
        &'a self,
        language: &'a Language,
        main_file: &str,
    ) -> Vec<(&'a Language, Dialect)> {
        let mut all = Vec::new();
        for dialect in &language.dialects {
            match dialect.language.as_deref().and_then(|id| self.get(id)) {
                Some(other) => all.extend(other.own_dialects().into_iter().map(|it| (other, it))),
                None => all.push((language, dialect.clone())),
            }
        }
        if all.is_empty() {
            all.push((language, Dialect::default()));
        }
        all.sort_by_key(|(_, dialect)| !has_extension(main_file, &dialect.extensions));
        all
    }
}

/// The built-in name of a dialect that a problem can ask for. Letter case and spaces do not count.
pub fn dialect_named(typed: &str) -> Result<String, Text> {
    let plain = |name: &str| name.to_lowercase().replace(' ', "");
    let mut names = Vec::new();
    for row in ["c", "cpp", "pascal"].map(built_in) {
        let own = row.other_dialects.iter().chain(&row.dialects);
        names.extend(own.filter(|it| it.language.is_none()).map(|it| &*it.name));
    }
    match names.iter().find(|name| plain(name) == plain(typed)) {
        Some(name) => Ok((*name).to_owned()),
        None => Err(text!(
            "there is no dialect \"{typed}\"; choose from: {names}",
            "nu există dialectul \"{typed}\"; alegeți dintre: {names}",
            names = names.join(", ")
        )),
    }
}

impl Language {
    /// One that its own tool compiles, even if it is not among those that are usually tried.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        let mut own = self.own_dialects();
        if !self.dialects.is_empty() {
            let shipped = built_in(&self.id).own_dialects();
            own.extend(self.other_dialects.iter().cloned().chain(shipped));
        }
        own.into_iter().find(|it| it.name == name)
    }

    /// Those of its own among `names`, each to be tried whatever the one before has said.
    pub fn dialects_among(&self, names: &[String]) -> Vec<Dialect> {
        let always = |dialect| Dialect {
            for_errors: Patterns::default(),
            ..dialect
        };
        let found = names.iter().filter_map(|name| self.dialect(name));
        found.map(always).collect()
    }

    /// Those that its own tool compiles. Never empty.
    pub fn own_dialects(&self) -> Vec<Dialect> {
        let mut own = self.dialects.clone();
        own.retain(|dialect| dialect.language.is_none());
        if own.is_empty() {
            own.push(Dialect::default());
        }
        own
    }

    /// A `compile` with no place for a dialect is the one way to compile.
    pub(super) fn settle_dialects(&mut self, is_language: impl Fn(&str) -> bool) -> Result<()> {
        for dialect in &self.dialects {
            ensure!(
                !dialect.name.is_empty(),
                text!(
                    "give each of `dialects` a `name`",
                    "dați câte un `name` fiecărui element din `dialects`"
                )
            );
            if let Some(id) = &dialect.language {
                ensure!(
                    is_language(id),
                    text!(
                        "there is no [language.{id}] for the dialect {name}",
                        "nu există [language.{id}] pentru dialectul {name}",
                        name = dialect.name
                    )
                );
            }
        }
        if !self.compile.iter().any(|word| word == "{dialect}") {
            self.dialects.clear();
        }
        let Some(pinned) = &self.pinned_dialect else {
            return Ok(());
        };
        let names = Vec::from_iter(self.dialects.iter().map(|it| it.name.clone()));
        ensure!(
            !names.is_empty(),
            text!(
                "`dialect` needs `dialects`, and the word \"{{dialect}}\" in `compile`. Add \
                 them, or remove `dialect`",
                "`dialect` are nevoie de `dialects` și de cuvântul \"{{dialect}}\" în `compile`. \
                 Adăugați-le sau ștergeți `dialect`"
            )
        );
        self.dialects
            .retain(|it| it.name.eq_ignore_ascii_case(pinned));
        ensure!(
            !self.dialects.is_empty(),
            text!(
                "there is no dialect \"{pinned}\". Choose from: {names}",
                "nu există dialectul \"{pinned}\". Alegeți dintre: {names}",
                names = names.join(", ")
            )
        );
        Ok(())
    }
}

/// Regular expressions from the table.
#[derive(Clone, Debug, Default)]
pub struct Patterns(Vec<Regex>);

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find_in(&self, text: &str) -> bool {
        self.name_in(text).is_some()
    }

    /// If a pattern matches, its group called `name`, if it has one.
    pub fn name_in<'a>(&self, text: &'a str) -> Option<Option<&'a str>> {
        let found = self.0.iter().find_map(|pattern| pattern.captures(text))?;
        Some(found.name("name").map(|name| name.as_str()))
    }
}

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let compile = |text: &String| Regex::new(text).map_err(de::Error::custom);
        let texts = Vec::<String>::deserialize(from)?;
        Result::from_iter(texts.iter().map(compile)).map(Self)
    }
}
