//! The keyboard or the screen, in a problem that asks for files.

use super::evidence::Evidence;
use super::slip::Slip;
use crate::diagnose::source::files::{self, Way};
use crate::diagnose::source::{Source, streams};
use crate::model::{Cause, Failure, Io};

/// A program that opens a file is taken to use it, until `is_unexplained` says that it has no other slip.
pub fn misused(code: &Source, evidence: &Evidence, is_unexplained: bool) -> Vec<Slip> {
    let Io::Files { input, output } = &evidence.problem.io else {
        return Vec::new();
    };
    if !evidence.may_be_cut_off() {
        return Vec::new();
    }
    let named = files::named(code);
    let is_misused = |way, is_suspect| {
        let opens_file = named.iter().any(|file| file.way == way);
        let is_unused = || is_suspect && is_unexplained && !streams::is_redirected(code, way);
        streams::first_use(code, way).is_some() && (!opens_file || is_unused())
    };
    let wrote_nothing = |it: &Failure| it.output.size == 0;
    let ended_well = |it: &Failure| matches!(it.cause, Cause::Rejected | Cause::NoFile { .. });
    let is_silent = evidence.failures().all(wrote_nothing);
    let screen = is_silent && is_misused(Way::Out, evidence.failures().any(ended_well));
    let slips = [
        is_misused(Way::In, true).then(|| Slip::Stream(Way::In, input.clone())),
        screen.then(|| Slip::Stream(Way::Out, output.clone())),
    ];
    slips.into_iter().flatten().collect()
}
