//! Wrong answers whose cause shows in the output and the source together.

use std::collections::HashSet;

use super::{Case, cause, is_silent, passed_any, portability, symptom};
use crate::diagnose::source::Source;
use crate::model::{Cause, Failure, Finding, FindingKind, Io, Role, text};

pub fn unclosed(case: &Case, failure: &Failure) -> Option<Finding> {
    let source = &case.source;
    (failure.cause == Cause::Rejected).then_some(())?;
    let first = |pattern| source.find(pattern).next();
    let (at, call) = match source.language() {
        "pascal" => {
            let at = unclosed_pascal_file(source)?;
            (at, format!("close({})", source.text(at).to_lowercase()))
        }
        _ if failure.output.size > 0 || source.has("close|flush") => return None,
        "java" if !source.has("try (") => {
            let writer = first("PrintWriter|BufferedWriter|FileWriter|OutputStreamWriter (")?;
            (writer, "close()".into())
        }
        "rust" if source.has("BufWriter") => (first("exit (")?, "flush()".into()),
        "python" => (first("_exit")?, "close()".into()),
        _ => return None,
    };
    let message = text!(
        "The output is never closed, so what was written to it is lost. Call `{call}` after the \
         last write.",
        "Ieșirea nu este închisă, așa că ce ai scris în ea se pierde. Apelează `{call}` după \
         ultima scriere."
    );
    Some(cause(FindingKind::UnclosedOutput, message).at(source.place(at)))
}

/// The position of its name, where it is opened.
fn unclosed_pascal_file(source: &Source) -> Option<usize> {
    let name = |at: usize| source.text(at).to_lowercase();
    let closers = source.find("close|closefile|flush (");
    let finished: HashSet<String> = closers.map(|call| name(call + 2)).collect();
    let mut opened = source.find("rewrite (").map(|call| call + 2);
    // The runtime closes `output` by itself.
    opened.find(|&at| name(at) != "output" && !finished.contains(&name(at)))
}

pub fn empty(case: &Case, failure: &Failure) -> Option<Finding> {
    let Io::Files { output, .. } = &case.problem.io else {
        return None;
    };
    (failure.cause == Cause::Rejected && is_silent(case)).then_some(())?;
    Some(symptom(
        FindingKind::UnclosedOutput,
        text!(
            "The program creates {output} but leaves it empty. Check that the answer goes to that \
             file and not to the screen, and that the file is closed at the end.",
            "Programul creează {output}, dar îl lasă gol. Verifică dacă răspunsul ajunge în acel \
             fișier, nu pe ecran, și dacă fișierul este închis la sfârșit."
        ),
    ))
}

pub fn short_integer(case: &Case, failure: &Failure) -> Option<Finding> {
    let source = &case.source;
    let sets_mode = || {
        source.typed().any(|(_, text)| {
            let directive = text.to_lowercase();
            directive.starts_with("{$mode")
                && (directive.contains("objfpc") || directive.contains("delphi"))
        })
    };
    let only_short = source.language() == "pascal"
        && !matches!(
            case.result.dialect.as_deref(),
            Some("Object Pascal" | "Delphi")
        )
        && source.has("integer")
        && !source.has("longint|int64|qword|longword|cardinal|dword")
        && !sets_mode();
    let could_follow = matches!(failure.cause, Cause::Rejected | Cause::TooSlow);
    (only_short && passed_any(case) && could_follow).then_some(())?;
    Some(symptom(
        FindingKind::Overflow,
        text!(
            "In Pascal an `integer` holds at most 32767. If the numbers can be larger, use \
             `longint` or `int64`.",
            "În Pascal, un `integer` ajunge doar până la 32767. Dacă numerele pot fi mai mari, \
             folosește `longint` sau `int64`."
        ),
    ))
}

pub fn overflow(case: &Case, failure: &Failure) -> Option<Finding> {
    let source = &case.source;
    let (narrow, wide) = match source.language() {
        "c" | "cpp" => ("int|short", "long long"),
        "pascal" => ("integer|longint", "int64"),
        "java" => ("int|Integer", "long"),
        "rust" => ("i32", "i64"),
        _ => return None,
    };
    (failure.cause == Cause::Rejected && passed_any(case)).then_some(())?;
    // Such a format cuts a number short however wide its variable is.
    if let Some(mut finding) = portability::windows_format(case) {
        finding.role = Role::Cause;
        return Some(finding);
    }
    // A small negative number, such as -1, is more often meant.
    let is_far_below_zero = |word: &&str| word.parse::<i32>().is_ok_and(|number| number < -1000);
    let failed = case.failed?;
    let expected = &failed.test.answer.text;
    let number = failure
        .output
        .text
        .split_whitespace()
        .find(is_far_below_zero);
    let number = number.filter(|_| !expected.contains('-'))?;
    let has_format = |format| source.literals().any(|(_, it)| it.contains(format));
    let prints_32_bits = source.is_c_or_cpp()
        && has_format("%d")
        && !has_format("%l")
        && !source.has("cout|ofstream");
    let is_narrow =
        source.find(narrow).any(|at| !source.is(at + 1, "main")) && !source.has("define int");
    let advice = if source.has(wide) && prints_32_bits {
        text!(
            "`%d` reads and writes just 32 bits. For a `long long`, use `%lld`.",
            "`%d` citește și scrie numai 32 de biți. Pentru un `long long`, folosește `%lld`."
        )
    } else if is_narrow {
        text!(
            "A value may have outgrown its type. Every sum and product on the way to the answer has \
             to be computed in `{wide}`.",
            "Se poate ca o valoare să nu fi încăput în tipul ei. Toate sumele și produsele din care \
             rezultă răspunsul trebuie calculate în `{wide}`."
        )
    } else {
        return None;
    };
    let written = text!("The program writes {number}.", "Programul scrie {number}.");
    let quoting = written.then(" ", advice.clone());
    Some(symptom(FindingKind::Overflow, advice).quoting(failed.position, quoting))
}
