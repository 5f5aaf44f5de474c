//! A header, unit or module that the judge does not have, or that the program forgot.

use std::collections::BTreeSet;

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::Source;
use crate::diagnose::tables::LIBRARIES;

pub fn unavailable(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let after = |words: &str| Some(evidence.errors.text().split_once(words)?.1);
    match code.language() {
        "c" | "cpp" => {
            let header = after("fatal error: ").and_then(|it| it.split_once(": No such file"));
            header.map_or_else(Vec::new, |(header, _)| include(code, header))
        }
        "pascal" => {
            let unit = after("Can't find unit ").and_then(|it| it.split_whitespace().next());
            unit.map_or_else(Vec::new, |unit| unlist(code, "uses", unit))
        }
        "python" => (LIBRARIES.windows_modules.iter())
            .filter(|module| evidence.stderr_has(&format!("No module named '{module}'")))
            .flat_map(|module| unlist(code, "import", module))
            .collect(),
        _ => Vec::new(),
    }
}

/// Pascal's `crt` exists on the judge, where its calls can garble the output or wait.
pub fn crt(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    match code.language() == "pascal" && evidence.may_be_cut_off() {
        true => unlist(code, "uses", "crt"),
        false => Vec::new(),
    }
}

fn include(code: &Source, header: &str) -> Vec<Edit> {
    let plain = header
        .to_lowercase()
        .replace("\\\\", "/")
        .replace('\\', "/");
    let renamed = |right: &str| Slip::WrongHeader {
        used: header.into(),
        right: right.into(),
    };
    let (with, slip) = if LIBRARIES.old_headers.contains(&plain) {
        let new = plain.trim_end_matches(".h");
        let lines = format!("#include <iostream>\n#include <{new}>\nusing namespace std;");
        (lines, renamed(new))
    } else if plain != header && !LIBRARIES.windows_headers.contains(&plain) {
        (format!("#include \"{plain}\""), renamed(&plain))
    } else {
        (String::new(), Slip::Stray(header.into()))
    };
    let edit = |at: usize| {
        let end = (at + 3..).find(|&it| code.starts_line(it) || code.is(it, ""))?;
        (code.joined(at + 2..end).trim_matches(['<', '>', '"']) == header).then_some(())?;
        code.replace(at..end, &with, slip.clone())
    };
    code.find("# include")
        .filter(|&at| code.starts_line(at))
        .filter_map(edit)
        .collect()
}

/// Takes `name` out of the list that follows `keyword`.
fn unlist(code: &Source, keyword: &str, name: &str) -> Vec<Edit> {
    let edit = |at: usize| {
        let clause = code.statement(at);
        let start = (clause.start..at).find(|&it| code.is(it, keyword))?;
        let (tokens, with) = match (code.follows(at, ","), code.is(at + 1, ",")) {
            (true, _) => (at - 1..at + 1, ""),
            (_, true) => (at..at + 2, ""),
            _ if code.language() == "pascal" => (start..at + 2, ""),
            _ => (clause, code.nothing()),
        };
        code.replace(tokens, with, Slip::Stray(format!("{keyword} {name}")))
    };
    code.find(name).filter_map(edit).collect()
}

pub fn missing(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    match code.language() {
        "c" | "cpp" => {
            let line = |header| bring_in(code, &format!("#include <{header}>"));
            c_headers(code, evidence)
                .into_iter()
                .flat_map(line)
                .collect()
        }
        "pascal" => Vec::from_iter(pascal_unit(code, evidence)),
        "java" => {
            let at = if code.is(0, "package") {
                code.statement(0).end + 1
            } else {
                0
            };
            let import = |package| {
                let line = format!("import {package}.*");
                code.replace(at..at, &format!("{line};"), Slip::Missing(line))
            };
            let names = evidence.unknown_names.iter();
            BTreeSet::from_iter(names.filter_map(|name| LIBRARIES.home_of("java", name)))
                .into_iter()
                .filter_map(import)
                .collect()
        }
        "python" => (LIBRARIES.python_modules.iter())
            .filter(|module| evidence.stderr_has(&format!("NameError: name '{module}' is not")))
            .filter(|module| {
                code.has(&format!("{module} .")) && !code.has(&format!("import {module}"))
            })
            .flat_map(|module| bring_in(code, &format!("import {module}")))
            .collect(),
        _ => Vec::new(),
    }
}

fn bring_in(code: &Source, line: &str) -> Vec<Edit> {
    code.prepend(line, &Slip::Missing(line.into()))
}

fn c_headers<'a>(code: &Source, evidence: &'a Evidence) -> BTreeSet<&'a str> {
    let is_usable = |header: &str| {
        header.ends_with(".h")
            || (code.language() == "cpp" && (header.starts_with('c') || code.has("std")))
    };
    (evidence.unknown_names.iter())
        .filter(|it| !code.is_variable(it))
        .filter_map(|it| evidence.errors.header_of(it))
        .filter(|header| is_usable(header) && !code.includes(header))
        .collect()
}

fn pascal_unit(code: &Source, evidence: &Evidence) -> Option<Edit> {
    let unit = (evidence.unknown_names.iter())
        .filter(|name| !code.is_variable(name))
        .filter_map(|name| LIBRARIES.home_of("pascal", &name.to_lowercase()))
        .find(|unit| !code.has(unit))?;
    let (at, with) = match code.find("uses").next() {
        Some(uses) => (uses + 1, format!("{unit}, ")),
        None if code.is(0, "program") => (code.statement(0).end + 1, format!("uses {unit}; ")),
        None => (0, format!("uses {unit}; ")),
    };
    code.replace(at..at, &with, Slip::Missing(format!("uses {unit}")))
}
