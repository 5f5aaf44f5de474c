//! Names the files of a CMS or ICPC package that its format has no place for, and that may change marks.

use std::collections::BTreeMap;
use std::path::Path;

use super::kinds::{self, Kind, Surroundings};
use super::listing::START_BYTES;
use super::{account, list};
use crate::base::encoding;
use crate::model::Io;
use crate::problem::formats::files::{Files, Node};
use crate::problem::{Problem, Unread, UnreadKind};

/// What a format makes of a file.
pub enum Place {
    Known,
    /// A test that lies where none is judged.
    StrayTest,
    Unknown,
}

/// `place` is given a path in small letters. Generators, notes and loose data are usual in a
/// package, and are passed over.
pub fn find(files: &Files, problem: &Problem, place: impl Fn(&str) -> Place) -> Vec<Unread> {
    // Only names are shown, so where a link leads does not matter.
    let Ok(top) = Node::of_trusted_folder(files) else {
        return Vec::new();
    };
    let mut by_kind: BTreeMap<UnreadKind, Vec<&Node>> = BTreeMap::new();
    for file in top.files() {
        let kind = match place(&file.path.to_lowercase()) {
            Place::Known => None,
            Place::StrayTest => Some(UnreadKind::Tests),
            Place::Unknown => kind_of(files, &file.path, problem),
        };
        if let Some(kind) = kind {
            by_kind.entry(kind).or_default().push(file);
        }
    }
    let describe = |(kind, found): (UnreadKind, Vec<&Node>)| {
        Some(Unread {
            kind,
            file: found.first()?.shown.clone(),
            fact: account::fact(kind, &list(found.iter().map(|it| &it.path))),
        })
    };
    by_kind.into_iter().filter_map(describe).collect()
}

fn kind_of(files: &Files, path: &str, problem: &Problem) -> Option<UnreadKind> {
    let around = Surroundings {
        problem: &problem.name,
        a_test: Path::new("test"),
        test_count: problem.tests.len(),
        has_points: true,
        has_subtasks: true,
    };
    let file = Path::new(path);
    let start = || {
        let bytes = files.find(path).and_then(|it| it.start(START_BYTES).ok());
        encoding::decode(&bytes.unwrap_or_default())
    };
    // A jury's many tools take arguments as a checker does, so a program is told by its name.
    let text = || match kinds::is_source(file) {
        true => String::new(),
        false => start(),
    };
    let Kind::Unread(kind) = kinds::of(file, text, &around) else {
        return None;
    };
    let matters = match kind {
        UnreadKind::Checker => true,
        UnreadKind::Interactor => problem.io != Io::Interactive,
        UnreadKind::Grader => problem.graders.is_empty(),
        UnreadKind::Settings => kinds::speaks_of_judging(file, &start()),
        _ => false,
    };
    matters.then_some(kind)
}
