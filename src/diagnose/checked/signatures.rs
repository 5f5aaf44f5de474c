//! Turns the messages of a checked build into findings, by the rows of `tables/checked.toml`.

use anyhow::Result;
use regex_lite::Captures;

use super::trace;
use crate::diagnose::Case;
use crate::diagnose::tables::{CHECKED, CheckedSignature};
use crate::judge::{Observed, Specimen};
use crate::model::{Finding, FindingKind, Place, Role, Text};

/// A line that is on the stack this often is a recursive call.
const RECURSIVE_CALLS: usize = 8;
/// A report ends standard error, and takes fewer lines than this.
const MOST_LINES: usize = 400;

/// The first warning of each kind that is about the student's own code.
pub fn warnings(case: &Case, said: &str) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for line in said.lines() {
        let found = CHECKED.warning.iter().find_map(|signature| {
            let captures = signature.pattern.captures(line)?;
            let place = trace::own_place(case, line)?;
            let mut needed = signature.on_line.iter();
            let words = filled(&signature.says, &captures);
            needed
                .all(|tokens| case.source.line_has(&place, tokens))
                .then(|| Finding::new(signature.kind, Role::Cause, words).at(Some(place)))
        });
        findings.extend(found.filter(|new| findings.iter().all(|it| it.kind != new.kind)));
    }
    findings
}

/// What a checked build reports on a line of the program's own.
pub struct Fault {
    pub kind: FindingKind,
    pub place: Place,
    says: Text,
    /// With the test's values.
    quoting: Option<Text>,
}

impl Fault {
    pub fn on_test(self, position: usize) -> Finding {
        let finding = Finding::new(self.kind, Role::Cause, self.says).at(Some(self.place));
        match self.quoting {
            Some(words) => finding.quoting(position, words),
            None => finding.on_test(position),
        }
    }
}

/// The first one of a run. `ran_out` says whether the judged build ran out of memory or stack.
pub fn fault(
    case: &Case,
    specimen: &Specimen,
    run: &Observed,
    ran_out: bool,
) -> Result<Option<Fault>> {
    let shows = |it: &&CheckedSignature| {
        it.output_has.is_empty() || it.output_has.iter().any(|word| run.output.contains(word))
    };
    let lines = Vec::from_iter(run.stderr.lines());
    let faults = || CHECKED.fault.iter().filter(shows);
    let mut last_lines = lines.len().saturating_sub(MOST_LINES)..lines.len();
    let Some(start) =
        last_lines.find(|&at| faults().any(|it| it.pattern.captures(lines[at]).is_some()))
    else {
        return Ok(None);
    };
    let report = &lines[start..];
    let mut places = Vec::from_iter(report.iter().filter_map(|it| trace::own_place(case, it)));
    if places.is_empty() {
        places = trace::symbolized_places(case, specimen, report)?;
    }
    let fits_line = |it: &&CheckedSignature| match (&it.on_line, places.first()) {
        (Some(tokens), Some(place)) => case.source.line_has(place, tokens),
        _ => true,
    };
    let mut fitting = faults().filter(fits_line);
    let Some((signature, captures)) =
        fitting.find_map(|it| Some((it, it.pattern.captures(report[0])?)))
    else {
        return Ok(None);
    };
    let place = match signature.kind {
        // A checked build needs more stack than the judged one did.
        FindingKind::StackOverflow if !ran_out => None,
        FindingKind::StackOverflow => {
            let calls = |place: &Place| places.iter().filter(|it| *it == place).count();
            places.iter().find(|it| calls(it) >= RECURSIVE_CALLS)
        }
        _ => places.first(),
    };
    Ok(place.map(|place| Fault {
        kind: signature.kind,
        place: place.clone(),
        says: signature.says.clone(),
        quoting: (signature.quoting.as_ref()).map(|words| filled(words, &captures)),
    }))
}

fn filled(words: &Text, captures: &Captures) -> Text {
    let mut text = Text::default();
    captures.expand(&words.en, &mut text.en);
    captures.expand(&words.ro, &mut text.ro);
    text
}
