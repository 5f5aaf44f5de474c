//! Pascal's declarations, which stand in sections and in the headings of subprograms.

use super::{Declaration, Kind};
use crate::diagnose::rules::code::Code;

/// Of the names that share one type.
const LONGEST_LIST: usize = 128;

pub fn find(code: &Code) -> Vec<Declaration> {
    let mut found = Vec::new();
    let (mut section, mut parameters_end, mut records) = (None, 0, 0_usize);
    for at in code.all() {
        let is_declared = code.is_word(at) && code.is(at + 1, ", : =");
        if at < parameters_end {
            if is_declared && !code.follows(at, ": of") {
                found.push(Declaration::new(at, Kind::Parameter));
            }
            continue;
        }
        match code.text(at) {
            "var" | "threadvar" => section = Some(Kind::Variable),
            "const" => section = Some(Kind::Constant),
            "type" => section = Some(Kind::Type),
            "record" => records += 1,
            "end" => records = records.saturating_sub(1),
            "begin" | "implementation" | "initialization" | "uses" | "label" => section = None,
            "program" | "unit" => found.push(Declaration::new(at + 1, Kind::Type)),
            "function" | "procedure" if code.is_word(at + 1) => {
                found.push(Declaration::new(at + 1, Kind::Heading));
                (section, parameters_end) = (None, code.after(at + 2));
            }
            _ => found.extend(section.and_then(|kind| in_section(code, at, kind, records > 0))),
        }
    }
    found
}

fn in_section(code: &Code, at: usize, section: Kind, is_in_record: bool) -> Option<Declaration> {
    if !code.is_word(at) || !code.follows(at, "var threadvar const type record ; , (") {
        return None;
    }
    let kind = match code.opener(at).map(|it| code.text(it)) {
        Some("(") => Kind::Constant,
        Some(_) => return None,
        None if !code.is(at + 1, ", : =") => return None,
        None if is_in_record => Kind::Field,
        None => section,
    };
    let colon = (at..at + LONGEST_LIST).find(|&it| code.is(it, ": ;"));
    Some(Declaration {
        is_stream: colon.is_some_and(|it| code.is(it + 1, "text textfile")),
        ..Declaration::new(at, kind)
    })
}
