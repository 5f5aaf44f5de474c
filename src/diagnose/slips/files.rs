//! A file that is opened under the wrong name, or in a problem that has no files.
//!
//! The name is changed in the source, so no name of a student's choosing reaches the judge.

use super::edit::Edit;
use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::Source;
use crate::diagnose::source::files::{
    MOST_FILES, Named, Spelling, Way, extension, named, nearest, takes_precautions,
};
use crate::model::Io;
use crate::problem::Problem;

/// A program that reads one of these is not looking for its input.
const ANSWER_EXTENSIONS: &[&str] = &["out", "ok", "ans", "sol", "a"];
/// Of the input and the output. A problem without files is given some.
pub fn right_names(problem: &Problem) -> [String; 2] {
    let own = Io::named(&problem.name).unwrap_or_default();
    let names = problem.io.files().or(own.files());
    names
        .unwrap_or(["problem.in", "problem.out"])
        .map(String::from)
}

pub fn wrong_names(code: &Source, evidence: &Evidence) -> Vec<Edit> {
    let io = &evidence.problem.io;
    let is_optional = *io == Io::Standard && takes_precautions(code);
    if !evidence.may_be_cut_off() || *io == Io::Interactive || is_optional {
        return Vec::new();
    }
    let (named, mut edits) = (named(code), Vec::new());
    if named.len() > MOST_FILES || looks_for_answer(&named) {
        return edits;
    }
    for (way, right) in [Way::In, Way::Out]
        .into_iter()
        .zip(right_names(evidence.problem))
    {
        let files = || named.iter().filter(|file| file.way == way);
        let Some(meant) = nearest(&named, way, &right) else {
            continue;
        };
        let used = meant.name.clone();
        let slip = match io {
            Io::Standard => Slip::File(way, used),
            _ if used == right => continue,
            _ => Slip::WrongName {
                used,
                right: right.clone(),
            },
        };
        let stem = right.rsplit_once('.').map_or(&*right, |(stem, _)| stem);
        for file in files().filter(|file| file.name == meant.name) {
            edits.extend(match file.spelling {
                Spelling::Whole(at) => code.reword(at, &right, slip.clone()),
                Spelling::Stem(at) => code.reword(at, stem, slip.clone()),
                Spelling::Unknown => None,
            });
        }
    }
    edits
}

/// One that also writes to `NAME.in` has only swapped the two names.
fn looks_for_answer(named: &[Named]) -> bool {
    let has = |way, extensions: &[&str]| {
        (named.iter()).any(|it| it.way == way && extensions.contains(&&*extension(&it.name)))
    };
    has(Way::In, ANSWER_EXTENSIONS) && !has(Way::Out, &["in"])
}
