//! What a problem asks of a source besides right answers, and the words in which a teacher says it.
//! `diagnose::rules` checks them.

use std::str::FromStr;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::names::squashed;
use crate::base::pattern;
use crate::language::{built_in, is_name_char};
use crate::model::{Penalty, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub struct SourceRule {
    pub forbidden: Vec<Forbidden>,
    pub required: Vec<Required>,
    /// With none, a breach is a question for the teacher.
    pub penalty: Option<Penalty>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forbidden {
    Loops,
    Globals,
    Recursion,
    AnyImport,
    /// A module, a package, a header or a unit.
    Import(String),
    /// Such as `sort`, `math.gcd` or `std::sort`.
    Name(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Required {
    Recursion,
    Loop,
    AnyFunction,
    Function(String),
}

/// What becomes of the compiler's warnings about a student's own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warnings {
    Show,
    Error,
}

/// The plain words, in lower case and with no spaces or diacritics.
const LOOPS: &str = "loops loop aloop iteration bucle bucla obucla cicluri ciclu \
    structurirepetitive instructiunirepetitive";
const GLOBALS: &str = "globals global globalvariables globalvariable globale variabileglobale";
const RECURSION: &str = "recursion recursive recursivefunction recursivitate recursie recursiv";
const IMPORTS: &str = "imports import libraries modules importuri biblioteci module";
const FUNCTION: &str = "function functions afunction ownfunction procedure method subprogram \
    functie ofunctie functii procedura metoda subprograme";

/// The languages whose sources are read, and in which a keyword can therefore name no function.
const LANGUAGES: [&str; 4] = ["cpp", "java", "pascal", "python"];

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"^(?i:(?:import|from|uses|module|unit|header)\s+|#?\s*include\b\s*)"#,
        r#"[<"]?([\w./+]+?)(?:\.\*)?[>";]?$"#,
        r"|^<([\w./+]+)>$|^([\w/+]+\.h(?:pp)?)$"
    ))
});

fn is_one_of(words: &str, typed: &str) -> bool {
    // `loops()` and `is_loop` are names.
    let is_plain = typed.chars().all(|c| c.is_alphabetic() || " -".contains(c));
    is_plain && words.split_whitespace().any(|it| it == squashed(typed))
}

fn is_name(typed: &str) -> bool {
    let starts_well = typed.starts_with(|c: char| !c.is_ascii_digit());
    starts_well && typed.chars().all(is_name_char)
}

/// Without the marks that say that it is a name.
fn bare(typed: &str) -> &str {
    let name = match typed.split_once(' ') {
        Some((word, name)) if is_one_of(FUNCTION, word) => name.trim(),
        _ => typed,
    };
    name.trim_matches('`').trim_end_matches("()")
}

impl FromStr for Forbidden {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let typed = typed.trim();
        let plain_words = [
            (LOOPS, Self::Loops),
            (GLOBALS, Self::Globals),
            (RECURSION, Self::Recursion),
            (IMPORTS, Self::AnyImport),
        ];
        for (words, meaning) in plain_words {
            if is_one_of(words, typed) {
                return Ok(meaning);
            }
        }
        let import = IMPORT.captures(typed);
        if let Some(module) = import.and_then(|it| it.iter().skip(1).flatten().next()) {
            return Ok(Self::Import(module.as_str().into()));
        }
        let name = bare(typed).trim_start_matches('.');
        if name.replace("::", ".").split('.').all(is_name) {
            return Ok(Self::Name(name.into()));
        }
        Err(text!(
            "cairn cannot forbid “{typed}”; write loops, globals, recursion, imports, a name such as sort, or an import such as import math",
            "cairn nu poate interzice „{typed}”; scrieți bucle, globale, recursivitate, importuri, un nume precum sort sau un import precum import math"
        ))
    }
}

impl FromStr for Required {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let typed = typed.trim();
        let plain_words = [
            (RECURSION, Self::Recursion),
            (LOOPS, Self::Loop),
            (FUNCTION, Self::AnyFunction),
        ];
        for (words, meaning) in plain_words {
            if is_one_of(words, typed) {
                return Ok(meaning);
            }
        }
        let keywords = LANGUAGES.map(|id| &built_in(id).syntax.keywords);
        let is_keyword = (keywords.iter()).any(|all| all.split_whitespace().any(|it| it == typed));
        if is_name(bare(typed)) && !is_keyword {
            return Ok(Self::Function(bare(typed).into()));
        }
        Err(text!(
            "cairn cannot require “{typed}”; write recursion, loop, function, or a function's name such as is_prime()",
            "cairn nu poate cere „{typed}”; scrieți recursivitate, buclă, funcție sau numele unei funcții, de exemplu prim()"
        ))
    }
}

impl FromStr for Warnings {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        match typed.trim().to_lowercase().as_str() {
            "show" => Ok(Self::Show),
            "error" => Ok(Self::Error),
            _ => Err(text!(
                "write \"show\" or \"error\"",
                "scrieți \"show\" sau \"error\""
            )),
        }
    }
}

impl Forbidden {
    /// A sentence for students.
    pub fn demand(&self) -> Text {
        match self {
            Self::Loops => text!("Loops are not allowed.", "Buclele nu sunt permise."),
            Self::Globals => text!(
                "Global variables are not allowed.",
                "Variabilele globale nu sunt permise."
            ),
            Self::Recursion => text!(
                "Recursion is not allowed.",
                "Recursivitatea nu este permisă."
            ),
            Self::AnyImport => text!("Imports are not allowed.", "Importurile nu sunt permise."),
            Self::Import(module) => text!(
                "The library `{module}` is not allowed.",
                "Biblioteca `{module}` nu este permisă."
            ),
            Self::Name(name) => text!(
                "Using `{name}` is not allowed.",
                "Folosirea lui `{name}` nu este permisă."
            ),
        }
    }
}

impl Required {
    /// A sentence for students.
    pub fn demand(&self) -> Text {
        match self {
            Self::Recursion => text!("Recursion is required.", "Se cere recursivitate."),
            Self::Loop => text!("A loop is required.", "Se cere o buclă."),
            Self::AnyFunction => text!(
                "A function of your own is required.",
                "Se cere o funcție scrisă de tine."
            ),
            Self::Function(name) => text!(
                "A function called `{name}` is required.",
                "Se cere o funcție numită `{name}`."
            ),
        }
    }
}

impl SourceRule {
    /// All of it, for those who have yet to write their program.
    pub fn summary(&self) -> Text {
        let forbidden = self.forbidden.iter().map(Forbidden::demand);
        let required = self.required.iter().map(Required::demand);
        let sentences = required.chain(forbidden).chain(self.cost());
        Text::join(sentences, " ").unwrap_or_default()
    }

    pub fn cost(&self) -> Option<Text> {
        let penalty = self.penalty.filter(|it| !it.is_free())?;
        Some(text!(
            "Breaking this rule costs {penalty}.",
            "Încălcarea acestei reguli costă {penalty:#}."
        ))
    }
}

impl super::Problem {
    /// What students should know beforehand of how their source is read and compiled.
    pub fn demands(&self) -> Vec<Text> {
        let mut demands = Vec::from_iter(self.rules.iter().map(SourceRule::summary));
        if !self.dialects.is_empty() {
            demands.push(text!(
                "Programs are compiled as: {names}.",
                "Programele se compilează ca: {names}.",
                names = self.dialects.join(", ")
            ));
        }
        if self.warnings == Some(Warnings::Error) {
            demands.push(text!(
                "The compiler's warnings count as errors.",
                "Avertismentele compilatorului contează ca erori."
            ));
        }
        demands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_understood() {
        let (import, name) = (
            |it: &str| Forbidden::Import(it.into()),
            |it: &str| Forbidden::Name(it.into()),
        );
        for (typed, meaning) in [
            ("Loops", Forbidden::Loops),
            ("global variables", Forbidden::Globals),
            ("variabile globale", Forbidden::Globals),
            ("import math", import("math")),
            ("import java.util.*;", import("java.util")),
            ("#include <algorithm>", import("algorithm")),
            ("<bits/stdc++.h>", import("bits/stdc++.h")),
            ("string.h", import("string.h")),
            ("globals()", name("globals")),
            ("includes", name("includes")),
            (".sort()", name("sort")),
            ("std::sort", name("std::sort")),
        ] {
            assert_eq!(typed.parse(), Ok(meaning), "{typed}");
        }
        assert_eq!("funcție".parse(), Ok(Required::AnyFunction));
        assert_eq!(
            "function loop".parse(),
            Ok(Required::Function("loop".into()))
        );
    }

    #[test]
    fn what_cannot_be_checked_is_refused() {
        for typed in ["", "**", "long lines", "a..b"] {
            assert!(typed.parse::<Forbidden>().is_err(), "{typed}");
        }
        for typed in ["", "while", "good names"] {
            assert!(typed.parse::<Required>().is_err(), "{typed}");
        }
    }
}
