//! C and C++ as old textbooks and Visual Studio teach them.

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::Source;
use crate::diagnose::tables::LIBRARIES;
use crate::model::Cause;

/// C++ refuses it, and in C its exit code is left to chance.
pub fn void_main(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let is_refused = evidence.errors.text().contains("must return 'int'");
    let has_exit_code = (evidence.failures()).any(|it| matches!(it.cause, Cause::ExitCode(_)));
    let is_harmful = code.is_c_or_cpp() && (is_refused || has_exit_code);
    let Some(start) = code.find("void main (").next_back().filter(|_| is_harmful) else {
        return Vec::new();
    };
    let mut edits = Vec::from_iter(code.replace(start..start + 1, "int", Slip::VoidMain));
    let mut depth = 0;
    for at in code.after_call(start + 1)..code.tokens().len() {
        depth += i32::from(code.is(at, "{")) - i32::from(code.is(at, "}"));
        if depth <= 0 {
            edits.extend(code.replace(at..at, "return 0;", Slip::VoidMain));
            break;
        } else if code.is(at, "return ;") {
            edits.extend(code.replace(at..at + 1, "return 0", Slip::VoidMain));
        }
    }
    edits
}

/// Such as `scanf_s`.
pub fn foreign_names(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let mut edits = Vec::new();
    for name in evidence.unknown_names.iter().filter(|_| code.is_c_or_cpp()) {
        let Some(foreign) = LIBRARIES.foreign.get(name) else {
            continue;
        };
        let Some(stand_in) = &foreign.stand_in else {
            continue;
        };
        if code.has(&format!("define {name}")) {
            continue;
        }
        let slip = Slip::Foreign {
            name: name.clone(),
            standard: foreign.standard.clone(),
        };
        edits.extend(code.prepend(&format!("#define {name}{stand_in}"), &slip));
        for call in code.find(name) {
            // This changes nothing, and gives the slip its line.
            edits.extend(code.replace(call..call + 1, name, slip.clone()));
            if name.ends_with("scanf_s") {
                edits.extend(without_sizes(code, call, &slip));
            }
        }
    }
    edits
}

/// `scanf_s` takes a size after each place for text, which `scanf` would take for the next place.
fn without_sizes(code: &Source, call: usize, slip: &Slip) -> Vec<Edit> {
    let (end, mut depth) = (code.after_call(call) - 1, 0);
    let mut commas = Vec::from_iter((call + 2..end).filter(|&at| {
        depth += i32::from(code.is(at, "(|[")) - i32::from(code.is(at, ")|]"));
        depth == 0 && code.is(at, ",")
    }));
    commas.push(end);
    let has_stream = code.text(call) != "scanf_s";
    let after_format = commas.get(usize::from(has_stream)..).unwrap_or_default();
    let format = after_format.first().and_then(|&at| code.literal(at - 1));
    let format = format.unwrap_or_default().replace("%%", "");
    let (mut arguments, mut edits) = (after_format.windows(2), Vec::new());
    for conversion in format.split('%').skip(1).filter(|it| !it.starts_with('*')) {
        arguments.next();
        let letter = conversion.trim_start_matches(|c: char| c.is_ascii_digit());
        if letter.starts_with(['s', 'c', '['])
            && let Some(size) = arguments.next()
        {
            edits.extend(code.replace(size[0]..size[1], "", slip.clone()));
        }
    }
    edits
}
