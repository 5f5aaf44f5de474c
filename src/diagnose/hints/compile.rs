//! Compile errors, told by the compiler's own words.

use super::source::Source;
use super::{Evidence, between, crash, exceptions, libraries, names};
use crate::model::{Text, text};

type ErrorRule = fn(&str) -> Option<Text>;

/// These hold wherever they appear among the errors.
const ANY_ERROR: &[ErrorRule] = &[
    header,
    names::foreign_function,
    names::taken_name,
    known_words,
];

pub fn explain(evidence: &Evidence, source: &Source) -> Vec<Text> {
    if let Some(hint) = cpp_as_c(evidence, source) {
        return vec![hint];
    }
    let output = evidence.compiler_output.replace(['‘', '’', '`'], "'");
    let errors: Vec<&str> = output.lines().filter(|line| is_error(line)).collect();
    let hints = errors.iter().enumerate().filter_map(|(position, error)| {
        let too_new = names::newer_standard(error).filter(|_| !evidence.had_choice);
        let known = too_new.or_else(|| ANY_ERROR.iter().find_map(|rule| rule(error)));
        // Later errors of the other kinds are often mere echoes of the first.
        if known.is_some() || position > 0 {
            return known;
        }
        libraries::missing(evidence, source, error, &output)
            .or_else(|| names::undeclared(error))
            .or_else(|| missing_semicolon(error))
    });
    hints.collect()
}

pub fn is_error(line: &str) -> bool {
    let signs = [
        "error:",
        "error[",
        "Error:",
        "Fatal:",
        "undefined reference",
        "relocation ",
    ];
    // Indented lines quote the source.
    !line.starts_with(' ') && signs.iter().any(|sign| line.contains(sign))
}

fn cpp_as_c(evidence: &Evidence, source: &Source) -> Option<Text> {
    let signs = [
        "using namespace",
        "<iostream>",
        "<fstream>",
        "<cstdio>",
        "<bits/stdc++.h>",
        "std::",
    ];
    // A header such as conio.h is missing in C++ too.
    let missing = between(evidence.compiler_output, "fatal error: ", ": No such file");
    let would_help = missing.is_none_or(|name| !name.ends_with(".h") || name == "bits/stdc++.h");
    (evidence.language == "c" && would_help && signs.iter().any(|sign| source.code.contains(sign))).then(|| {
        text!(
            "This is C++ in a `.c` file, so it was compiled as C. Rename the file to end in `.cpp`.",
            "Acesta este cod C++ într-un fișier `.c`, deci a fost compilat ca C. Schimbă extensia în `.cpp`."
        )
    })
}

fn header(error: &str) -> Option<Text> {
    let name = between(error, "fatal error: ", ": No such file")?;
    Some(match name.to_lowercase().as_str() {
        "conio.h" | "windows.h" | "dos.h" | "tchar.h" | "graphics.h" => text!(
            "`{name}` exists only on Windows. Remove its `#include` and the calls that need it, \
             such as `getch()` and `clrscr()`.",
            "`{name}` există doar pe Windows. Scoate acel `#include` și apelurile care au nevoie de \
             el, precum `getch()` și `clrscr()`."
        ),
        "stdafx.h" | "pch.h" => text!(
            "`{name}` belongs to a Visual Studio project. Remove its `#include`.",
            "`{name}` ține de un proiect Visual Studio. Scoate acel `#include`."
        ),
        old @ ("iostream.h" | "fstream.h" | "iomanip.h") => {
            let new = old.trim_end_matches(".h");
            text!(
                "`<{name}>` is from old compilers. Write `#include <{new}>` and `using namespace std;`.",
                "`<{name}>` este de la compilatoarele vechi. Scrie `#include <{new}>` și `using namespace std;`."
            )
        }
        "format" | "print" => text!(
            "The compiler here is too old for `<{name}>`, even as C++20 or later. Use `cout` or `printf`.",
            "Compilatorul de aici este prea vechi pentru `<{name}>`, chiar și în C++20 sau mai nou. Folosește `cout` sau `printf`."
        ),
        _ => text!(
            "There is no header `{name}` here. If it is your own, send it too. Otherwise check its spelling: small letters, and `/` between folders.",
            "Aici nu există fișierul `{name}`. Dacă este al tău, trimite-l și pe el. Altfel verifică scrierea: litere mici și `/` între foldere."
        ),
    })
}

fn known_words(error: &str) -> Option<Text> {
    let says = |words: &[&str]| words.iter().any(|words| error.contains(words));
    Some(if says(&["'::main' must return 'int'"]) {
        crash::int_main()
    } else if says(&["Missing parentheses in call to 'print'"]) {
        exceptions::python_2()
    } else if says(&["IndentationError", "TabError"]) {
        text!(
            "The lines of a block must be indented alike. Use only spaces, four for each level.",
            "Liniile unui bloc trebuie aliniate la fel. Folosește doar spații, câte patru pe nivel."
        )
    } else if says(&["relocation ", "Data element too large"])
        || (says(&["size of array"]) && says(&["exceeds", "too large"]))
    {
        text!(
            "The global arrays take gigabytes, far over the memory limit. Make them smaller, or \
             find a method that does not need them.",
            "Tablourile globale ocupă gigaocteți, mult peste limita de memorie. Micșorează-le sau \
             caută o metodă care nu are nevoie de ele."
        )
    } else if names::unknown_name(error) == Some("main") {
        text!(
            "The program has no `main` function. Check its spelling.",
            "Programul nu are funcția `main`. Verifică dacă numele este scris corect."
        )
    } else {
        return None;
    })
}

fn missing_semicolon(error: &str) -> Option<Text> {
    let signs = [
        "expected ';'",
        "expected ',' or ';'",
        "';' expected",
        "\";\" expected",
    ];
    signs.iter().any(|sign| error.contains(sign)).then(|| {
        text!(
            "A `;` seems to be missing, often at the end of the line before the one that the \
             compiler names.",
            "Pare să lipsească un `;`, de obicei la sfârșitul liniei dinaintea celei indicate de compilator."
        )
    })
}
