//! Faults that a language's runtime names on standard error.

use super::source::Source;
use super::{Evidence, between, crash, files};
use crate::model::{Cause, Failure, Text, text};

/// What a runtime prints, and what to do about it. On one line, the first match wins.
type Exception = (&'static [&'static str], fn() -> Text);

const FILE_NOT_FOUND: &[&str] = &[
    "FileNotFound",
    "NoSuchFileException",
    "ENOENT",
    "kind: NotFound",
    "File not found",
];

const EXCEPTIONS: &[Exception] = &[
    (&["RecursionError"], || {
        text!(
            "Python stops a recursion after about 1000 calls. Check that yours ends, then use a loop or raise the limit with `sys.setrecursionlimit`.",
            "Python oprește recursivitatea după circa 1000 de apeluri. Verifică dacă a ta se termină, apoi folosește o buclă sau `sys.setrecursionlimit`."
        )
    }),
    (
        &[
            "StackOverflowError",
            "Maximum call stack size",
            "EStackOverflow",
        ],
        crash::stack_overflow,
    ),
    (
        &[
            "ZeroDivisionError",
            "/ by zero",
            "Division by zero",
            "divide by zero",
            "divisor of zero",
        ],
        crash::division_by_zero,
    ),
    (&["EAccessViolation"], crash::bad_access),
    (
        &["is an empty sequence", "iterable argument is empty"],
        || {
            text!(
                "`max` or `min` was given an empty list. Handle the case in which there is nothing to choose from.",
                "`max` sau `min` a primit o listă goală. Tratează cazul în care nu ai din ce alege."
            )
        },
    ),
    (
        &[
            "IndexError",
            "IndexOutOfBoundsException",
            "std::out_of_range",
            "index out of bounds",
            "ERangeError",
        ],
        || {
            text!(
                "An index is outside its array, list or string. Check the first and the last position, and the case in which it is empty.",
                "Un indice este în afara tabloului, listei sau șirului. Verifică prima și ultima poziție, precum și cazul în care nu există elemente."
            )
        },
    ),
    (
        &[
            "invalid literal for int",
            "could not convert string",
            "NumberFormatException",
            "InputMismatchException",
            "ParseIntError",
            "std::invalid_argument",
            "Invalid input",
        ],
        bad_number,
    ),
    (&["values to unpack"], || {
        text!(
            "A line holds more or fewer values than the program expects. Compare the reading with the statement's input format.",
            "O linie are mai multe sau mai puține valori decât așteaptă programul. Compară citirea cu formatul datelor din enunț."
        )
    }),
    (&["EOFError", "NoSuchElementException"], || {
        text!(
            "The program asked for more when nothing was left, in the input or in a collection. Check how much it reads, and from where.",
            "Programul a cerut o valoare când nu mai era niciuna, la intrare sau într-o colecție. Verifică ce citește și de unde."
        )
    }),
    (&["name 'raw_input'", "name 'xrange'"], python_2),
    (
        &["NameError", "UnboundLocalError", "ReferenceError"],
        || {
            text!(
                "A name is used before it has a value. If it comes from a module, import that. Otherwise check its spelling, and that every path through the program sets it.",
                "Un nume este folosit înainte să aibă o valoare. Dacă vine dintr-un modul, importă-l. Altfel verifică dacă este scris corect și dacă primește o valoare în toate cazurile."
            )
        },
    ),
    (&["ModuleNotFoundError", "Cannot find module"], || {
        text!(
            "The program imports a module that is not installed here. Use only the language's standard library.",
            "Programul importă un modul care nu este instalat aici. Folosește doar biblioteca standard a limbajului."
        )
    }),
    (&["KeyError"], || {
        text!(
            "A key is not in the dictionary or set. Test it first with `in`, or use `get`.",
            "O cheie nu se află în dicționar sau în mulțime. Verifică întâi cu `in` sau folosește `get`."
        )
    }),
    (
        &[
            "NullPointerException",
            "properties of undefined",
            "properties of null",
            "'NoneType'",
        ],
        || {
            text!(
                "The program uses a value that does not exist. Look for something never created, a function that returns nothing, or a read past the end.",
                "Programul folosește o valoare care nu există. Caută ceva necreat, o funcție care nu returnează nimic sau o citire după sfârșitul datelor."
            )
        },
    ),
    (&["TypeError", "AttributeError"], || {
        text!(
            "A value is not of the type that an operation needs. Convert text to a number after reading it, and a number to text before writing it.",
            "O valoare nu are tipul cerut de o operație. Transformă textul în număr după citire și numărul în text înainte de scriere."
        )
    }),
    (
        &["AssertionError", "Assertion `", "assertion failed"],
        || {
            text!(
                "An `assert` failed: something that the program takes for granted is false on this input.",
                "Un `assert` a eșuat: o presupunere a programului este falsă pentru aceste date."
            )
        },
    ),
    (
        &[
            "std::length_error",
            "std::bad_array_new_length",
            "NegativeArraySizeException",
            "Invalid array length",
        ],
        || {
            text!(
                "An array was given a negative or enormous size. Check that the size was read before it is used.",
                "Un tablou a primit o dimensiune negativă sau uriașă. Verifică dacă dimensiunea a fost citită înainte să fie folosită."
            )
        },
    ),
    (
        &["OverflowError", "with overflow", "EIntOverflow"],
        too_large,
    ),
];

pub fn file_not_found(evidence: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    // Python quotes the source, and the faults that it has handled, before the one that ended it.
    let last_fault = || failure.stderr.lines().rfind(|line| !line.starts_with(' '));
    let said = if evidence.language == "python" {
        last_fault()?
    } else {
        &failure.stderr
    };
    let is_named = FILE_NOT_FOUND.iter().any(|sign| said.contains(sign));
    (matches!(failure.cause, Cause::ExitCode(_)) && is_named).then(|| missing_file(evidence))
}

pub fn named(_: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    let ended_itself = matches!(
        failure.cause,
        Cause::ExitCode(_) | Cause::Aborted | Cause::StackOverflow
    );
    ended_itself.then_some(())?;
    // Python quotes the source before it names the fault, so the last match is the true one.
    let known = failure.stderr.lines().rev().find_map(|line| {
        (EXCEPTIONS.iter()).find(|(signs, _)| signs.iter().any(|sign| line.contains(sign)))
    });
    known.map(|(_, hint)| hint()).or_else(|| {
        let name = between(&failure.stderr, "throwing an instance of '", "'")?;
        Some(text!(
            "An exception of type `{name}` was thrown and never caught.",
            "O excepție de tipul `{name}` a fost aruncată și nu a fost prinsă."
        ))
    })
}

pub fn pascal_error(evidence: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    let ("pascal", &Cause::ExitCode(code)) = (evidence.language, &failure.cause) else {
        return None;
    };
    let Text { en, ro } = match code {
        2 | 3 => missing_file(evidence),
        102..=105 => text!(
            "A file is not open. After `assign`, call `reset` to read it or `rewrite` to write it.",
            "Un fișier nu este deschis. După `assign`, apelează `reset` pentru citire sau `rewrite` pentru scriere."
        ),
        106 => bad_number(),
        200 => crash::division_by_zero(),
        201 => text!(
            "An index is outside its array, or a value does not fit its type.",
            "Un indice este în afara tabloului sau o valoare nu încape în tipul ei."
        ),
        202 => crash::stack_overflow(),
        215 => too_large(),
        216 => crash::bad_access(),
        _ => return None,
    };
    Some(text!(
        "Run-time error {code}. {en}",
        "Eroarea de execuție {code}. {ro}"
    ))
}

pub fn python_2() -> Text {
    text!(
        "This is Python 2, and the judge runs Python 3. Write `print(x)`, `input()` and `range`.",
        "Acesta este Python 2, iar evaluatorul rulează Python 3. Scrie `print(x)`, `input()` și `range`."
    )
}

fn bad_number() -> Text {
    text!(
        "The program read something that is not a number of the expected type. Check the order of the reads, and that the type is large enough.",
        "Programul a citit ceva care nu este un număr de tipul așteptat. Verifică ordinea citirilor și dacă tipul este destul de mare."
    )
}

fn missing_file(evidence: &Evidence) -> Text {
    if evidence.io.files().is_none() {
        return files::no_files(None);
    }
    text!(
        "The program opens a file that does not exist. Compare its name with the statement, letter by letter.",
        "Programul deschide un fișier care nu există. Compară numele lui cu cel din enunț, literă cu literă."
    )
}

fn too_large() -> Text {
    text!(
        "A result does not fit its type. Use a larger integer type.",
        "Un rezultat nu încape în tipul lui. Folosește un tip întreg mai mare."
    )
}
