//! Faults that a language's runtime names on standard error, each at the student's own line.

use super::{Case, cause, symptom};
use crate::diagnose::slips::no_files;
use crate::diagnose::tables::{SIGNATURES, Signature};
use crate::model::{Cause, Failure, Finding, FindingKind, Place, Task, text};

/// A runtime names the fault within so many lines of the end.
const MOST_LINES: usize = 60;

pub fn named(case: &Case, failure: &Failure) -> Option<Finding> {
    let ended_itself = matches!(
        failure.cause,
        Cause::ExitCode(_) | Cause::Aborted | Cause::StackOverflow
    );
    ended_itself.then_some(())?;
    let place = own_line(case, &failure.stderr);
    let known = messages(case, failure).iter().find_map(|message| {
        (SIGNATURES.runtime.iter()).find_map(|it| finding(case, it, message, place.as_ref()))
    });
    let unknown = || {
        let message = text!(
            "The program stopped here, with an exception that nothing caught.",
            "Programul s-a oprit aici, cu o excepție pe care nu a prins-o."
        );
        place
            .is_some()
            .then(|| cause(FindingKind::Exception, message))
    };
    Some(known.or_else(unknown)?.at(place))
}

/// The lines that may name the fault, the likeliest first.
fn messages(case: &Case, failure: &Failure) -> Vec<String> {
    // Indented lines quote the source, or list calls.
    let is_message = |line: &&str| !line.starts_with([' ', '\t']) && !line.is_empty();
    let last_first = failure
        .stderr
        .lines()
        .rev()
        .filter(is_message)
        .map(String::from);
    match (case.source.language(), &failure.cause) {
        // Those before the last are faults that the program has handled.
        ("python", _) => last_first.take(1).collect(),
        // It may print nothing, and its exit code is the error's number.
        ("pascal", Cause::ExitCode(code)) => {
            let by_number = format!("Run-time error {code}");
            last_first.take(MOST_LINES).chain([by_number]).collect()
        }
        _ => last_first.take(MOST_LINES).collect(),
    }
}

fn finding(
    case: &Case,
    signature: &Signature,
    message: &str,
    place: Option<&Place>,
) -> Option<Finding> {
    let name = signature.name_in(message)?;
    // Any other name could be a test's data.
    (name.is_empty() || case.source.has(name)).then_some(())?;
    if let Some(pattern) = &signature.on_line {
        case.source.line_has(place?, pattern).then_some(())?;
    }
    let advice = match signature.kind {
        FindingKind::WrongFile if !case.problem.given.is_empty() => text!(
            "The program opens a file that is not there. It finds only these beside it, each by its name alone, with no folder: {names}.",
            "Programul deschide un fișier care nu există. Lângă el se află doar acestea, fiecare doar cu numele lui, fără dosar: {names}.",
            names = case.problem.given.join(", ")
        ),
        FindingKind::WrongFile if case.problem.task != Task::Program => text!(
            "The function opens a file that is not there. Use its parameters, or send the file together with your source.",
            "Funcția deschide un fișier care nu există. Folosește parametrii ei sau trimite fișierul împreună cu sursa."
        ),
        FindingKind::WrongFile if case.problem.io.files().is_none() => no_files(None),
        _ => signature.advice(name),
    };
    Some(match place {
        Some(_) => cause(signature.kind, advice),
        None => symptom(signature.kind, advice),
    })
}

/// The innermost call that is in one of her files.
pub fn own_line(case: &Case, stderr: &str) -> Option<Place> {
    let frame = |line: &str| {
        let groups = SIGNATURES.frame.iter().find_map(|it| it.captures(line))?;
        case.place(&groups["file"], groups["line"].parse().ok()?)
    };
    match case.source.language() {
        "python" => {
            let last_traceback = stderr.rsplit("Traceback (most recent").next()?;
            last_traceback
                .lines()
                .rev()
                .take(MOST_LINES)
                .find_map(frame)
        }
        _ => stderr.lines().take(MOST_LINES).find_map(frame),
    }
}
