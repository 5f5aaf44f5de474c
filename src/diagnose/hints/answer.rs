//! Wrong answers whose cause shows in the output.

use std::collections::HashSet;

use super::source::{Source, is_name_char};
use super::{Evidence, portability};
use crate::model::{Cause, Failure, Io, Text, text};

pub fn unclosed_output(evidence: &Evidence, source: &Source, failure: &Failure) -> Option<Text> {
    (failure.cause == Cause::Rejected).then_some(())?;
    let finishes = source.has_any_word(&["close", "flush"]);
    let call = match evidence.language {
        "pascal" => format!("close({})", unclosed_pascal_file(source)?),
        _ if failure.output.size > 0 || finishes => return None,
        "java" => {
            let closes_itself = source.after_word("try").any(|rest| rest.starts_with('('));
            let writers = [
                "PrintWriter",
                "BufferedWriter",
                "FileWriter",
                "OutputStreamWriter",
            ];
            (source.has_any_word(&writers) && !closes_itself)
                .then_some("close()")?
                .into()
        }
        "rust" if source.has_word("BufWriter") && source.has_word("exit") => "flush()".into(),
        "python" if source.has_word("_exit") => "close()".into(),
        _ => return None,
    };
    Some(text!(
        "The output is never closed, so what was written to it is lost. Call `{call}` after the \
         last write.",
        "Ieșirea nu este închisă, așa că ce ai scris în ea se pierde. Apelează `{call}` după \
         ultima scriere."
    ))
}

fn unclosed_pascal_file<'a>(source: &'a Source) -> Option<&'a str> {
    let arguments = |procedure| {
        source.after_word(procedure).filter_map(|rest| {
            (rest.strip_prefix('(')?.trim_start())
                .split(|c| !is_name_char(c))
                .next()
        })
    };
    let closers = ["close", "closefile", "flush"].into_iter();
    let finished: HashSet<&str> = closers.flat_map(arguments).collect();
    // The runtime closes `output` by itself.
    arguments("rewrite").find(|&file| file != "output" && !finished.contains(file))
}

pub fn empty_output(evidence: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    let Io::Files { output, .. } = evidence.io else {
        return None;
    };
    (failure.cause == Cause::Rejected && evidence.is_silent()).then(|| {
        text!(
            "The program creates {output} but leaves it empty. Check that the answer goes to that \
             file and not to the screen, and that the file is closed at the end.",
            "Programul creează {output}, dar îl lasă gol. Verifică dacă răspunsul ajunge în acel \
             fișier, nu pe ecran, și dacă fișierul este închis la sfârșit."
        )
    })
}

pub fn prompt(evidence: &Evidence, source: &Source, failure: &Failure) -> Option<Text> {
    (failure.cause == Cause::Rejected && !evidence.passed_any()).then_some(())?;
    let words = source.literals.iter().map(|literal| {
        let before_formats = literal.text.split(['%', '{', '\\']).next();
        before_formats.unwrap_or_default().trim()
    });
    let prompt = words
        .filter(|words| words.ends_with(['=', ':', '?']) && words.starts_with(char::is_alphabetic))
        .find(|words| failure.output.text.contains(words))?;
    Some(text!(
        "The output contains `{prompt}`. It is checked by a program, so write only what the \
         statement asks for, with no prompts or labels.",
        "Ieșirea conține `{prompt}`. Ea este verificată de un program, așa că scrie doar ce cere \
         enunțul, fără mesaje în plus."
    ))
}

pub fn short_integer(evidence: &Evidence, source: &Source, failure: &Failure) -> Option<Text> {
    let wider = ["longint", "int64", "qword", "longword", "cardinal", "dword"];
    let sets_mode = source.comments.iter().any(|comment| {
        let directive = comment.to_lowercase();
        directive.starts_with("$mode")
            && (directive.contains("objfpc") || directive.contains("delphi"))
    });
    let only_short = evidence.language == "pascal"
        && !matches!(evidence.dialect, "Object Pascal" | "Delphi")
        && source.has_word("integer")
        && !source.has_any_word(&wider)
        && !sets_mode;
    let could_follow = matches!(
        failure.cause,
        Cause::Rejected | Cause::TooSlow | Cause::ExitCode(201 | 215)
    );
    (only_short && evidence.passed_any() && could_follow).then(|| {
        text!(
            "In Pascal an `integer` holds at most 32767. If the numbers can be larger, use \
             `longint` or `int64`.",
            "În Pascal, un `integer` ajunge doar până la 32767. Dacă numerele pot fi mai mari, \
             folosește `longint` sau `int64`."
        )
    })
}

pub fn overflow(evidence: &Evidence, source: &Source, failure: &Failure) -> Option<Text> {
    let (narrow, wide): (&[&str], _) = match evidence.language {
        "c" | "cpp" => (&["int", "short"], "long long"),
        "pascal" => (&["integer", "longint"], "int64"),
        "java" => (&["int", "Integer"], "long"),
        "rust" => (&["i32"], "i64"),
        _ => return None,
    };
    (failure.cause == Cause::Rejected && evidence.passed_any()).then_some(())?;
    // Such a format cuts a number short however wide its variable is.
    if let Some(hint) = portability::windows_format(evidence, source) {
        return Some(hint);
    }
    // A small negative number, such as -1, is more often meant.
    let number = (evidence.failures())
        .flat_map(|failure| failure.output.text.split_whitespace())
        .find(|word| word.parse::<i32>().is_ok_and(|number| number < -1000))?;
    let has_format = |format| source.literals.iter().any(|it| it.text.contains(format));
    let is_wide = source.code.contains(wide);
    if is_wide
        && evidence.is_c_or_cpp()
        && has_format("%d")
        && !has_format("%l")
        && !source.has_any_word(&["cout", "ofstream"])
    {
        return Some(text!(
            "The program writes {number}, and `%d` reads and writes just 32 bits. For a `long long`, use `%lld`.",
            "Programul scrie {number}, iar `%d` citește și scrie numai 32 de biți. Pentru un `long long`, folosește `%lld`."
        ));
    }
    let mut uses = narrow.iter().flat_map(|name| source.after_word(name));
    let is_narrow =
        uses.any(|rest| !rest.starts_with("main")) && !source.code.contains("define int ");
    is_narrow.then(|| {
        text!(
            "Some tests pass, but on another the program writes {number}. If that should not be \
             negative, a value outgrew its type. Every sum and product on the way to it has to be \
             computed in `{wide}`.",
            "Unele teste trec, dar la altul programul scrie {number}. Dacă nu trebuia să fie negativ, \
             o valoare nu a încăput în tipul ei. Toate sumele și produsele din care rezultă trebuie \
             calculate în `{wide}`."
        )
    })
}
