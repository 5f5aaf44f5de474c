//! Compile errors, told by the compiler's own words.

use super::{Case, cause, portability, symptom};
use crate::diagnose::errors::{Errors, unknown_name};
use crate::diagnose::slips::Slip;
use crate::diagnose::tables::{LIBRARIES, SIGNATURES};
use crate::judge::place_in_message;
use crate::model::{Finding, FindingKind, Place, Role, Text, text};

const SIGNS_OF_CPP: [&str; 4] = [
    "using namespace",
    "< iostream|fstream|cstdio >",
    "< bits / stdc",
    "std ::",
];

pub fn findings(case: &Case) -> Vec<Finding> {
    let errors = Errors::new(&case.result.compiler_output);
    if let Some(finding) = cpp_as_c(case, &errors) {
        return vec![finding];
    }
    let explain = |(position, error): (usize, &str)| {
        let is_first = position == 0;
        let finding = foreign_name(case, error)
            .or_else(|| known_message(case, error, is_first))
            // Later errors about a name are often mere echoes of the first.
            .or_else(|| is_first.then(|| missing_name(case, &errors, error))?)?;
        Some(finding.at(place(case, &errors, error)))
    };
    let findings = Vec::from_iter(errors.lines().enumerate().filter_map(explain));
    if findings.is_empty() {
        return Vec::from_iter(any_error(case, &errors));
    }
    findings
}

/// For a message that no rule knows.
fn any_error(case: &Case, errors: &Errors) -> Option<Finding> {
    let first = errors.lines().next()?;
    let place = place(case, errors, first)?;
    if first.contains("[-W") {
        let message = text!(
            "The compiler warns about this line, and here that counts as an error. Read what it says.",
            "Compilatorul dă un avertisment la această linie, iar aici el contează ca eroare. Citește ce spune."
        );
        return Some(symptom(FindingKind::Warning, message).at(Some(place)));
    }
    let message = text!(
        "The compiler's first error is on this line. Read what it says, and look at the line before too.",
        "Prima eroare a compilatorului este pe această linie. Citește ce spune și uită-te și la linia dinainte."
    );
    Some(symptom(FindingKind::Syntax, message).at(Some(place)))
}

fn place(case: &Case, errors: &Errors, error: &str) -> Option<Place> {
    // Python gives the line above the error, and a linker gives none.
    let message = if case.source.language() == "python" {
        errors.text()
    } else {
        error
    };
    match place_in_message(message) {
        Some((file, line)) => case.place(file, line),
        None => case.source.first_place(unknown_name(error)?),
    }
}

fn cpp_as_c(case: &Case, errors: &Errors) -> Option<Finding> {
    // A header such as conio.h is missing in C++ too.
    let lacks_c_header = errors
        .lines()
        .any(|it| it.contains(".h: No such file") && !it.contains("stdc++"));
    (case.source.language() == "c" && !lacks_c_header).then_some(())?;
    let place = SIGNS_OF_CPP
        .iter()
        .filter_map(|sign| case.source.first_place(sign))
        .min_by_key(|it| it.line)?;
    let message = text!(
        "This is C++ in a `.c` file, so it was compiled as C. Rename the file to end in `.cpp`.",
        "Acesta este cod C++ într-un fișier `.c`, deci a fost compilat ca C. Schimbă extensia în `.cpp`."
    );
    Some(cause(FindingKind::WrongLanguage, message).at(Some(place)))
}

fn foreign_name(case: &Case, error: &str) -> Option<Finding> {
    let name = unknown_name(error).filter(|_| case.source.is_c_or_cpp())?;
    if name == "gets" {
        return Some(cause(FindingKind::NotPortable, portability::no_gets()));
    }
    let slip = Slip::Foreign {
        name: name.into(),
        standard: LIBRARIES.foreign.get(name)?.standard.clone(),
    };
    Some(slip.finding(Role::Cause, case.source.language()))
}

fn known_message(case: &Case, error: &str, is_first: bool) -> Option<Finding> {
    let had_choice = case.result.dialect.is_some() && case.language.dialects.len() > 1;
    (SIGNATURES.compiler.iter())
        .filter(|it| (is_first || !it.only_first) && !(had_choice && it.only_fixed_dialect))
        .find_map(|it| Some(cause(it.kind, it.advice(it.name_in(error)?))))
}

fn missing_name(case: &Case, errors: &Errors, error: &str) -> Option<Finding> {
    let name = unknown_name(error)?;
    if let Some(message) = missing_library(case, errors, error, name) {
        return Some(cause(FindingKind::MissingLibrary, message));
    }
    let message = if error.contains("undefined ") {
        text!(
            "The program uses `{name}`, but its body is missing. Write it with the same name and \
             parameters, or send the file that has it.",
            "Programul folosește `{name}`, dar corpul ei lipsește. Scrie-l cu același nume și aceiași \
             parametri sau trimite fișierul în care se află."
        )
    } else {
        text!(
            "`{name}` is not known where it is used. If it comes from a library, name that library \
             at the top of the program. If it is your own, check its spelling and declare it earlier; \
             a name declared inside a loop or block exists only there.",
            "`{name}` nu este cunoscut acolo unde este folosit. Dacă vine dintr-o bibliotecă, include-o \
             la începutul programului. Dacă este al tău, verifică scrierea și declară-l mai sus; un \
             nume declarat într-o buclă sau într-un bloc există doar acolo."
        )
    };
    Some(cause(FindingKind::UnknownName, message))
}

/// For a name from the standard library of C or C++ that lacks its header or its namespace.
fn missing_library(case: &Case, errors: &Errors, error: &str, name: &str) -> Option<Text> {
    let source = &case.source;
    let is_qualified = error.contains("'std") && !error.contains("did you mean");
    (source.is_c_or_cpp() && (is_qualified || !source.is_variable(name))).then_some(())?;
    if error.contains(&format!("did you mean 'std::{name}'")) {
        return Some(namespace(name));
    }
    let header = errors.header_of(name)?;
    let is_from_c = header.ends_with(".h")
        || errors
            .text()
            .contains(&format!("note: '{name}' is defined"));
    (is_from_c || source.language() == "cpp").then_some(())?;
    let lacks_namespace = !is_from_c && !is_qualified && !source.has("namespace std");
    let Text { en, ro } = match (source.includes(header), lacks_namespace) {
        (true, false) => return None,
        (true, true) => return Some(namespace(name)),
        (false, false) => Text::default(),
        (false, true) => text!(" and `using namespace std;`", " și `using namespace std;`"),
    };
    Some(text!(
        "`{name}` needs `#include <{header}>`{en} at the top of the program.",
        "`{name}` are nevoie de `#include <{header}>`{ro} la începutul programului."
    ))
}

fn namespace(name: &str) -> Text {
    text!(
        "Write `std::{name}`, or add `using namespace std;` after the `#include` lines.",
        "Scrie `std::{name}` sau adaugă `using namespace std;` după liniile cu `#include`."
    )
}
