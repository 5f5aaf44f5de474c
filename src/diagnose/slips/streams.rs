//! The keyboard or the screen, in a problem that asks for files.

use std::collections::HashSet;

use super::evidence::Evidence;
use super::files;
use super::slip::{Slip, Way};
use crate::diagnose::source::Source;
use crate::model::{Cause, Failure, Io};

const KEYBOARD: &[&str] = &[
    "cin >>",
    "getline ( cin",
    "cin . getline",
    "scanf|getchar|gets|input (",
    "stdin",
    "System . in",
    "open|readFileSync ( 0",
];
const SCREEN: &[&str] = &[
    "cout <<",
    "printf|puts|putchar|print (",
    "stdout",
    "System . out",
    "console . log",
    "println|print !",
];
/// These make a standard stream, or its name, stand for a file.
const KEYBOARD_IS_FILE: &[&str] = &[
    "freopen|rdbuf|setIn",
    "ifstream|define cin",
    "stdin|input =",
    "( input ,",
];
const SCREEN_IS_FILE: &[&str] = &[
    "freopen|rdbuf|setOut",
    "ofstream|define cout",
    "stdout|file =",
    "( output ,",
];

/// A program that opens a file is taken to use it, until `is_unexplained` says that it has no other slip.
pub fn misused(code: &Source, evidence: &Evidence, is_unexplained: bool) -> Vec<Slip> {
    let Io::Files { input, output } = &evidence.problem.io else {
        return Vec::new();
    };
    if !evidence.may_be_cut_off() {
        return Vec::new();
    }
    let named = files::named(code);
    let has_any = |patterns: &[&str]| patterns.iter().any(|pattern| code.has(pattern));
    let is_misused = |way, is_suspect| {
        let (uses, redirections, procedures) = match way {
            Way::In => (KEYBOARD, KEYBOARD_IS_FILE, "read|readln ("),
            Way::Out => (SCREEN, SCREEN_IS_FILE, "write|writeln ("),
        };
        let is_used = match code.language() {
            "pascal" => is_called_without_file(code, procedures),
            _ => has_any(uses),
        };
        let opens_file = named.iter().any(|file| file.way == way);
        is_used && (!opens_file || (is_suspect && is_unexplained && !has_any(redirections)))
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

fn is_called_without_file(code: &Source, procedures: &str) -> bool {
    let first_argument = |call: usize| code.text(call + 2).to_lowercase();
    let files: HashSet<String> = code
        .find("assign|assignfile (")
        .map(first_argument)
        .collect();
    code.find(procedures)
        .any(|call| !files.contains(&first_argument(call)))
}
