//! What cairn knows of compilers, runtimes and libraries. It is data, in the files beside this one.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::model::{FindingKind, Text};

pub static SIGNATURES: LazyLock<Signatures> =
    LazyLock::new(|| load(include_str!("signatures.toml")));
pub static CHECKED: LazyLock<Checked> = LazyLock::new(|| load(include_str!("checked.toml")));
pub static LIBRARIES: LazyLock<Libraries> = LazyLock::new(|| load(include_str!("libraries.toml")));

/// A student chooses how long a message is, and the words that matter come first.
const LONGEST_LINE: usize = 400;

#[allow(clippy::expect_used, reason = "a test loads each table")]
fn load<T: DeserializeOwned>(table: &str) -> T {
    toml::from_str(table).expect("a valid table")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signatures {
    /// Each has the name as its only group.
    pub unknown_name: Vec<Pattern>,
    /// Each has the groups `file` and `line`.
    pub frame: Vec<Pattern>,
    pub compiler: Vec<Signature>,
    pub runtime: Vec<Signature>,
}

/// A message that a compiler or a runtime prints, and what to do about it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    #[serde(deserialize_with = "kind")]
    pub kind: FindingKind,
    pattern: Pattern,
    /// Tokens that the student's line must hold too.
    pub on_line: Option<String>,
    /// It is often a mere echo of an earlier error.
    #[serde(default)]
    pub only_first: bool,
    /// It holds only if the problem fixes the dialect.
    #[serde(default)]
    pub only_fixed_dialect: bool,
    en: String,
    ro: String,
}

/// The messages of a checked build.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checked {
    /// Each has the groups `file` and `line`.
    pub frame: Vec<Pattern>,
    pub warning: Vec<CheckedSignature>,
    pub fault: Vec<CheckedSignature>,
}

/// `checked.toml` explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckedSignature {
    #[serde(deserialize_with = "kind")]
    pub kind: FindingKind,
    pub pattern: Pattern,
    pub says: Text,
    pub quoting: Option<Text>,
    pub on_line: Option<String>,
    #[serde(default)]
    pub output_has: Vec<String>,
}

pub struct Pattern(Regex);

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let pattern = Regex::new(&String::deserialize(input)?);
        pattern.map(Self).map_err(D::Error::custom)
    }
}

fn kind<'de, D: Deserializer<'de>>(input: D) -> Result<FindingKind, D::Error> {
    let code = String::deserialize(input)?;
    FindingKind::of_code(&code).ok_or_else(|| D::Error::custom(format!("no such kind: {code}")))
}

impl Pattern {
    pub fn captures<'a>(&self, line: &'a str) -> Option<regex_lite::Captures<'a>> {
        (self.0).captures(&line[..line.floor_char_boundary(LONGEST_LINE)])
    }
}

impl Signature {
    /// `None` if the line is another message, and empty if the message names nothing.
    pub fn name_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        let groups = self.pattern.captures(line)?;
        let name = groups.iter().skip(1).flatten().next();
        Some(name.map_or("", |name| name.as_str()))
    }

    pub fn advice(&self, name: &str) -> Text {
        Text {
            en: self.en.replace("{name}", name),
            ro: self.ro.replace("{name}", name),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Libraries {
    /// By language and library, with spaces between them.
    names: HashMap<String, HashMap<String, String>>,
    pub python_modules: Vec<String>,
    pub windows_modules: Vec<String>,
    pub windows_headers: Vec<String>,
    pub old_headers: Vec<String>,
    /// As a pattern of tokens.
    pub console_calls: String,
    pub foreign: HashMap<String, Foreign>,
}

/// A name that only some compilers for Windows have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foreign {
    /// What does its work everywhere.
    pub standard: String,
    /// What follows the name in a `#define` that stands in for it.
    pub stand_in: Option<String>,
}

impl Libraries {
    /// The header, unit or package that has `name`.
    pub fn home_of(&self, language: &str, name: &str) -> Option<&str> {
        let has = |names: &str| names.split_whitespace().any(|it| it == name);
        let (library, _) = self.names.get(language)?.iter().find(|it| has(it.1))?;
        Some(library)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_one_home() {
        for (language, libraries) in &LIBRARIES.names {
            let all = Vec::from_iter(libraries.values().flat_map(|it| it.split_whitespace()));
            let distinct = std::collections::HashSet::<_>::from_iter(&all);
            assert_eq!(all.len(), distinct.len(), "{language}");
        }
    }

    #[test]
    fn a_checked_builds_wordings_quote_only_what_they_may() {
        let name = Regex::new(r"\$(\w+)").unwrap();
        for row in CHECKED.warning.iter().chain(&CHECKED.fault) {
            let wordings = row.quoting.iter().chain([&row.says]);
            for words in wordings.flat_map(|it| [&it.en, &it.ro]) {
                for used in name.captures_iter(words) {
                    let mut groups = row.pattern.0.capture_names();
                    assert!(groups.any(|it| it == Some(&used[1])), "{words}");
                }
            }
        }
        assert!(CHECKED.fault.iter().all(|it| !it.says.en.contains('$')));
    }

    #[test]
    fn advice_quotes_only_what_its_pattern_catches() {
        for signature in SIGNATURES.compiler.iter().chain(&SIGNATURES.runtime) {
            let has_group = signature.pattern.0.captures_len() > 1;
            for words in [&signature.en, &signature.ro] {
                assert_eq!(words.contains("{name}"), has_group, "{words}");
            }
        }
    }
}
