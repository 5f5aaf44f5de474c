//! Compile errors about a name: unknown, taken, or from another system or standard.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{between, portability};
use crate::base::pattern;
use crate::model::{Text, text};

const FOREIGN_FUNCTIONS: &[(&str, &str)] = &[
    ("scanf_s", "scanf"),
    ("fscanf_s", "fscanf"),
    ("printf_s", "printf"),
    ("fopen_s", "fopen"),
    ("freopen_s", "freopen"),
    ("strcpy_s", "strcpy"),
    ("gets_s", "fgets"),
    ("itoa", "sprintf"),
    ("ltoa", "sprintf"),
    ("strrev", "std::reverse"),
    ("strlwr", "tolower"),
    ("strupr", "toupper"),
    ("stricmp", "strcasecmp"),
    ("__int64", "long long"),
];

/// The words that stand around a name that is not declared, in each compiler's errors.
static UNKNOWN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"'([\w:]+)' (?:was not declared|has not been declared|undeclared|does not name a type",
        r"|is not a member of 'std'|in namespace 'std' does not name)",
        r"|(?:implicit declaration of function|unknown type name|undefined reference to",
        r#"|cannot find value|Identifier not found|undefined symbol:) ['"]?([\w:]+)"#,
    ))
});

pub fn foreign_function(error: &str) -> Option<Text> {
    let name = unknown_name(error)?;
    if name == "gets" {
        return Some(portability::no_gets());
    }
    let (_, other) = FOREIGN_FUNCTIONS
        .iter()
        .find(|(foreign, _)| *foreign == name)?;
    let other = match (name, error.contains("not declared")) {
        ("strrev", false) => "for",
        _ => other,
    };
    Some(text!(
        "`{name}` is not standard, and does not exist on Linux. Do its work with `{other}`.",
        "`{name}` nu este standard și nu există pe Linux. Obține același lucru cu `{other}`."
    ))
}

pub fn newer_standard(error: &str) -> Option<Text> {
    let in_std = [
        "ranges",
        "views",
        "span",
        "format",
        "numbers",
        "popcount",
        "bit_width",
        "midpoint",
        "erase_if",
        "ssize",
    ];
    let has_it_later = |member: &&str| match *member {
        "contains" => error.contains("set<") || error.contains("map<"),
        "starts_with" | "ends_with" => error.contains("basic_string"),
        _ => false,
    };
    let feature = match between(error, "has no member named '", "'") {
        Some(member) => Some(member).filter(has_it_later),
        None => unknown_name(error).filter(|name| {
            let qualified = error.contains("'std") || matches!(*name, "ranges" | "views");
            (in_std.contains(name) && qualified) || matches!(*name, "concept" | "consteval")
        }),
    };
    feature.map(needs_cpp_20)
}

fn needs_cpp_20(feature: &str) -> Text {
    text!(
        "`{feature}` is from C++20, and the compiler here did not accept it. If its header is \
         included, do without it.",
        "`{feature}` este din C++20, iar compilatorul de aici nu l-a acceptat. Dacă ai inclus \
         biblioteca lui, renunță la el."
    )
}

pub fn taken_name(error: &str) -> Option<Text> {
    let declaration = between(error, "'", "' redeclared as different kind")
        .or_else(|| between(error, "reference to '", "' is ambiguous"))?;
    let name = declaration.split(['[', '(']).next()?.trim_end();
    let name = name.rsplit([' ', '*', '&']).next()?;
    Some(text!(
        "The name `{name}` is already taken, by the standard library or by your own code. Give \
         yours another name.",
        "Numele `{name}` este deja folosit, de biblioteca standard sau de codul tău. Alege alt nume."
    ))
}

pub fn undeclared(error: &str) -> Option<Text> {
    let name = unknown_name(error)?;
    Some(if error.contains("undefined ") {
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
    })
}

/// The name that an error says is not declared or not defined.
pub fn unknown_name(error: &str) -> Option<&str> {
    let found = UNKNOWN_NAME.captures(error)?;
    Some(
        found
            .get(1)
            .or(found.get(2))?
            .as_str()
            .trim_start_matches("std::"),
    )
}
