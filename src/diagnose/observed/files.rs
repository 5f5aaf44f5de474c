//! Reading or writing in the wrong place.

use super::{Case, cause, passed_any};
use crate::diagnose::slips::Slip;
use crate::diagnose::source::files::{self, Named, Spelling, Way};
use crate::diagnose::source::{Source, streams};
use crate::language::TokenKind;
use crate::model::{Cause, Failure, Finding, FindingKind, Io, Role, text};

pub fn findings(case: &Case, failure: &Failure) -> Vec<Finding> {
    let named = files::named(&case.source);
    match &case.problem.io {
        Io::Files { input, output } => {
            if let Some(finding) = commented_out(case, input, output) {
                return vec![finding];
            }
            let writing = wrong_output(case, failure, &named, output);
            writing
                .into_iter()
                .chain(wrong_input(case, &named, input, output))
                .collect()
        }
        Io::Either { output, .. } if matches!(failure.cause, Cause::NoFile { .. }) => {
            Vec::from_iter(wrong_output(case, failure, &named, output))
        }
        Io::Standard | Io::Interactive => Vec::from_iter(unwanted(case, &named)),
        Io::Either { .. } | Io::OutputOnly | Io::Calls => Vec::new(),
    }
}

fn of_slip(case: &Case, slip: &Slip, at: Option<usize>) -> Finding {
    let finding = slip.finding(Role::Cause, case.source.language());
    finding.at(at.and_then(|at| case.source.place(at)))
}

fn misnamed(case: &Case, file: &Named, right: &str) -> Finding {
    let slip = Slip::WrongName {
        used: file.name.clone(),
        right: right.into(),
    };
    of_slip(case, &slip, Some(file.at))
}

fn commented_out(case: &Case, input: &str, output: &str) -> Option<Finding> {
    let source = &case.source;
    let comment_that_opens = |name: &str| {
        let quoted = [format!("\"{name}\""), format!("'{name}'")];
        let opens = |line: &str| line.contains('(') && quoted.iter().any(|it| line.contains(it));
        source.typed().find_map(|(token, text)| {
            // Python's long strings serve as comments.
            let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
            (token.kind == TokenKind::Comment || is_long).then_some(())?;
            let mut place = source.place_of(token);
            place.line += text.lines().position(opens)?;
            Some(place)
        })
    };
    let mut unnamed = [input, output]
        .into_iter()
        .filter(|name| !may_name(source, name));
    let (name, place) = unnamed.find_map(|name| Some((name, comment_that_opens(name)?)))?;
    let message = text!(
        "The line that opens {name} is commented out. Remove the comment marks, so that the \
         program reads {input} and writes {output}.",
        "Linia care deschide {name} este comentată. Scoate semnele de comentariu, ca programul \
         să citească din {input} și să scrie în {output}."
    );
    Some(cause(FindingKind::WrongFile, message).at(Some(place)))
}

fn wrong_input(case: &Case, named: &[Named], input: &str, output: &str) -> Option<Finding> {
    let source = &case.source;
    (!may_name(source, input)).then_some(())?;
    match files::nearest(named, Way::In, input) {
        Some(file) => (file.name != output).then(|| misnamed(case, file, input)),
        None => {
            let read = streams::first_use(source, Way::In)?;
            Some(of_slip(
                case,
                &Slip::Stream(Way::In, input.into()),
                Some(read),
            ))
        }
    }
}

fn wrong_output(case: &Case, failure: &Failure, named: &[Named], output: &str) -> Option<Finding> {
    let is_opened = |way| named.iter().find(|it| it.way == way && it.name == output);
    if let (Some(file), None) = (is_opened(Way::In), is_opened(Way::Out)) {
        return (!passed_any(case)).then(|| opened_for_reading(case, file));
    }
    let (created, printed) = match &failure.cause {
        Cause::NoFile { created, printed } => (&created[..], *printed),
        _ => (&[][..], false),
    };
    let may_be_right = created.is_empty() && (passed_any(case) || may_name(&case.source, output));
    let typed = files::nearest(named, Way::Out, output);
    let typed = typed.filter(|it| it.name != output && !matches!(it.spelling, Spelling::Unknown));
    match typed {
        Some(file) if !may_be_right => Some(misnamed(case, file, output)),
        _ if printed && created.is_empty() => {
            let write = streams::first_use(&case.source, Way::Out);
            Some(of_slip(case, &Slip::Stream(Way::Out, output.into()), write))
        }
        _ => None,
    }
}

fn opened_for_reading(case: &Case, file: &Named) -> Finding {
    let (source, name) = (&case.source, &file.name);
    let (wrong, right) = match (source.literal(file.at + 2), source.language()) {
        (Some(mode), _) if source.is(file.at + 1, ",") => (format!("\"{mode}\""), "\"w\""),
        (_, "pascal") => ("reset".into(), "rewrite"),
        (_, "cpp") => ("ifstream".into(), "ofstream"),
        (_, "python") => ("open(…)".into(), "open(…, \"w\")"),
        _ => ("FileReader".into(), "FileWriter"),
    };
    let message = text!(
        "`{wrong}` opens {name} for reading. To write it, use `{right}`.",
        "`{wrong}` deschide {name} pentru citire. Ca să scrii în el, folosește `{right}`."
    );
    cause(FindingKind::WrongFile, message).at(source.place(file.at))
}

fn unwanted(case: &Case, named: &[Named]) -> Option<Finding> {
    let source = &case.source;
    // One that passes tests, or asks first, opens the file only where there is one.
    let is_optional = passed_any(case)
        || !case.problem.given.is_empty()
        || files::takes_precautions(source)
        || source.has("except");
    let file = named.first().filter(|_| !is_optional)?;
    let is_guarded = source.is(source.line_start(file.at), "if");
    let slip = Slip::File(file.way, file.name.clone());
    (!is_guarded).then(|| of_slip(case, &slip, Some(file.at)))
}

/// Whether the program spells `name`, or could be building it, as in `TASK ".in"` or `f"{task}.in"`.
fn may_name(source: &Source, name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or(name);
    source.literals().any(|(_, literal)| {
        let built = (literal.strip_suffix(extension))
            .is_some_and(|stem| matches!(stem, "" | ".") || stem.contains(['%', '{']));
        built || literal.trim_start_matches("./") == name
    })
}
