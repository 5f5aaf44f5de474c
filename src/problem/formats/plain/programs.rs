//! Tells a plain folder's checker and its solution among its sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::listing::Listing;
use super::{PROGRAM_EXTENSIONS, extension, list, lowercase_name};
use crate::model::{Text, text};
use crate::problem::formats::manifest::sources;
use crate::problem::{Code, Program};

const CHECKER_WORDS: [&str; 6] = ["check", "verif", "eval", "chk", "interact", "corector"];
/// How the names of a problem's other programs start.
const HELPER_WORDS: [&str; 4] = ["gen", "valid", "grader", "stub"];
/// Each costs a compilation.
const MOST_CHECKERS: usize = 3;

fn is_source(file: &Path) -> bool {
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

/// The sources that are worth trying as the checker. What cannot be tried goes in `notes`.
pub fn checkers(listing: &Listing, notes: &mut Vec<Text>) -> Vec<Arc<Code>> {
    let mut files = Vec::from_iter(listing.files.iter().filter(|it| is_like_a_checker(it)));
    // Its own name is better evidence than its folder's.
    files.sort_by_key(|file| !is_like_a_checker(Path::new(&lowercase_name(file))));
    let can_be_tried =
        |file: &&&PathBuf| is_source(file) && !lowercase_name(file).contains("interact");
    let sources = files.iter().filter(can_be_tried).take(MOST_CHECKERS);
    let found = Vec::from_iter(sources.filter_map(|file| code(listing, file).ok()));
    if found.is_empty() && !files.is_empty() {
        let file = list(files.iter().map(|file| file.display()));
        notes.push(text!(
            "{file} looks like a checker but is NOT used, so only the stored answer is accepted; \
             to use it, name its source in a problem.toml",
            "{file} pare un evaluator, dar NU este folosit, deci se acceptă doar răspunsul din test; \
             ca să fie folosit, treceți sursa lui într-un problem.toml",
        ));
    }
    found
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
