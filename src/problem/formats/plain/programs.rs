//! Tells a plain folder's checker and its solution among its sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::listing::Listing;
use super::{PROGRAM_EXTENSIONS, extension, lowercase_name};
use crate::model::{Text, text};
use crate::problem::formats::manifest::sources;
use crate::problem::{CheckerProgram, Code, Program, Protocol};

const CHECKER_WORDS: [&str; 6] = ["check", "verif", "eval", "chk", "interact", "corector"];
/// How the names of a problem's other programs start.
const HELPER_WORDS: [&str; 4] = ["gen", "valid", "grader", "stub"];
/// Each costs a compilation.
const MOST_CHECKERS: usize = 3;

pub fn is_source(file: &Path) -> bool {
    let extension = extension(file);
    extension != "exe"
        && PROGRAM_EXTENSIONS
            .split(' ')
            .any(|known| known == extension)
}

fn is_like_a_checker(file: &Path) -> bool {
    let (name, path) = (
        lowercase_name(file),
        crate::base::tree::slashed(file).to_lowercase(),
    );
    CHECKER_WORDS.iter().any(|word| match &*extension(file) {
        "" => name.starts_with(word),
        end => (is_source(file) || matches!(end, "exe" | "dll")) && path.contains(word),
    })
}

fn code(listing: &Listing, file: &Path) -> Result<Arc<Code>> {
    let (package, path) = listing.locate(file);
    sources::code_at(&path, package, &|why| {
        Text::verbatim(package.show(&path)).then(": ", why).into()
    })
}

/// A checker whose protocol the package's format gives.
pub fn stated(listing: &Listing, file: &Path, protocol: Protocol) -> Result<CheckerProgram> {
    ensure!(
        is_source(file),
        text!(
            "{shown} is the checker, and cairn cannot build it; put its source there",
            "{shown} este evaluatorul, iar cairn nu îl poate compila; puneți acolo sursa lui",
            shown = listing.show(file)
        )
    );
    Ok(CheckerProgram {
        code: code(listing, file)?,
        protocol,
        arguments: Vec::new(),
        full_points: protocol.usual_scale(),
        default_arguments: None,
    })
}

/// The sources that are worth trying as the checker.
pub fn checkers(listing: &Listing) -> Vec<Arc<Code>> {
    let is_candidate = |file: &&PathBuf| {
        is_like_a_checker(file)
            || (is_source(file) && listing.start(file).contains("registerTestlibCmd"))
    };
    let mut files = Vec::from_iter(listing.files.iter().filter(is_candidate));
    // Its own name is better evidence than its folder's.
    files.sort_by_key(|file| !is_like_a_checker(Path::new(&lowercase_name(file))));
    let can_be_tried =
        |file: &&&PathBuf| is_source(file) && !lowercase_name(file).contains("interact");
    let sources = files.iter().filter(can_be_tried).take(MOST_CHECKERS);
    sources
        .filter_map(|file| code(listing, file).ok())
        .collect()
}

/// The only source that has no other job.
pub fn lone_solution<'a>(listing: &'a Listing) -> Option<&'a PathBuf> {
    let is_helper = |file: &Path| {
        HELPER_WORDS
            .iter()
            .any(|word| lowercase_name(file).starts_with(word))
    };
    let mut sources = (listing.files.iter())
        .filter(|file| is_source(file) && !is_like_a_checker(file) && !is_helper(file));
    sources.next().filter(|_| sources.next().is_none())
}

pub fn solution(listing: &Listing, file: &Path, notes: &mut Vec<Text>) -> Result<Program> {
    let shown = file.display();
    notes.push(text!(
        "the right answers are those that {shown} gives",
        "răspunsurile corecte sunt cele date de {shown}"
    ));
    code(listing, file).map(Program::Source)
}
