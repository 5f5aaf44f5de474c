//! Finds each assignment's folder of hand-ins, also after the assignment has been renamed by hand.
//!
//! Such a folder has a label, [`LABEL`], which is a stored format. It belongs to the assignment that
//! lists it as a download, or else to the one that it names, or else to the only one that is left with
//! its problems and its deadline. Any other that holds work is reported.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Assignment;
use crate::base::names::squashed;
use crate::base::tree;
use crate::class::hand_ins;

const LABEL: &str = ".cairn-hand-ins.json";
const FOLDER: &str = "hand-ins";
const FORMAT_VERSION: u32 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
struct Label {
    format_version: u32,
    assignment: String,
    problems: Vec<String>,
    deadline: Option<String>,
}

impl Label {
    fn of(assignment: &Assignment) -> Self {
        let request = &assignment.request;
        Self {
            format_version: FORMAT_VERSION,
            assignment: assignment.name.clone(),
            problems: request
                .problems
                .iter()
                .map(|it| tree::slashed(it))
                .collect(),
            deadline: request.policy.deadline.map(|it| it.0.to_string()),
        }
    }

    fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(LABEL)).ok()?).ok()
    }

    fn is_like(&self, assignment: &Assignment) -> bool {
        let own = Self::of(assignment);
        (&self.problems, &self.deadline) == (&own.problems, &own.deadline)
    }
}

impl Assignment {
    /// Makes its folder of hand-ins, or brings that one's label up to date. Gives its whole path.
    pub fn claim_hand_in_folder(&self) -> io::Result<PathBuf> {
        let (folder, label) = (
            self.request.home.join(&self.hand_in.folder),
            Label::of(self),
        );
        if Label::read(&folder).as_ref() != Some(&label) {
            fs::create_dir_all(&folder)?;
            tree::replace(&folder.join(LABEL), &serde_json::to_vec_pretty(&label)?)?;
        }
        Ok(folder)
    }
}

/// Gives each assignment its folder, which is one of its downloads once it holds work. Returns the
/// folders with work that are nobody's.
pub(super) fn assign(home: &Path, assignments: &mut [&mut Assignment]) -> Vec<PathBuf> {
    let mut free = labelled_folders(home);
    let is_listed = |assignment: &Assignment, path: &PathBuf, _: &Label| {
        assignment.request.submissions.contains(path)
    };
    let is_named = |assignment: &Assignment, _: &PathBuf, label: &Label| {
        squashed(&label.assignment) == squashed(&assignment.name)
    };
    let is_like = |assignment: &Assignment, _: &PathBuf, label: &Label| {
        assignment.hand_in.is_on && label.is_like(assignment)
    };
    pair(assignments, &mut free, is_listed);
    pair(assignments, &mut free, is_named);
    pair(assignments, &mut free, is_like);

    let has_work = |folder: &Path| home.join(folder).join(hand_ins::FILE_NAME).exists();
    let mut new: Vec<PathBuf> = Vec::new();
    for assignment in assignments {
        if !has_folder(assignment) {
            assignment.hand_in.folder = new_folder(home, &assignment.name, &new);
            new.push(assignment.hand_in.folder.clone());
        }
        let (folder, downloads) = (
            &assignment.hand_in.folder,
            &mut assignment.request.submissions,
        );
        downloads.retain(|it| it != folder || has_work(folder));
        if has_work(folder) && !downloads.contains(folder) {
            downloads.push(folder.clone());
        }
    }
    let left = free.into_iter().map(|(path, _)| path);
    left.filter(|it| has_work(it)).collect()
}

fn has_folder(assignment: &Assignment) -> bool {
    assignment.hand_in.folder != Path::new("")
}

/// Joins each assignment and folder that fit only each other.
fn pair(
    assignments: &mut [&mut Assignment],
    free: &mut Vec<(PathBuf, Label)>,
    fits: impl Fn(&Assignment, &PathBuf, &Label) -> bool,
) {
    for at in 0..assignments.len() {
        let wants = |it: &Assignment, (path, label): &(PathBuf, Label)| {
            !has_folder(it) && fits(it, path, label)
        };
        let wanted =
            Vec::from_iter((0..free.len()).filter(|&place| wants(assignments[at], &free[place])));
        if let [place] = wanted[..]
            && assignments
                .iter()
                .filter(|it| wants(it, &free[place]))
                .count()
                == 1
        {
            assignments[at].hand_in.folder = free.remove(place).0;
        }
    }
}

/// Their paths start from `home`.
fn labelled_folders(home: &Path) -> Vec<(PathBuf, Label)> {
    let names_in = |folder: &Path| {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries.filter_map(|it| it.file_name().into_string().ok())
    };
    let mut found = Vec::new();
    for parent in names_in(home).filter(|it| !tree::is_litter(it)) {
        for name in names_in(&home.join(&parent)).filter(|it| it.starts_with(FOLDER)) {
            let path = PathBuf::from(format!("{parent}/{name}"));
            found.extend(Label::read(&home.join(&path)).map(|label| (path, label)));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

fn new_folder(home: &Path, assignment: &str, taken: &[PathBuf]) -> PathBuf {
    let plain = format!("{}/{FOLDER}", slug(assignment));
    let numbered = (2..).map(|number| format!("{plain}-{number}"));
    let mut paths = [plain.clone()]
        .into_iter()
        .chain(numbered)
        .map(PathBuf::from);
    let is_free = |path: &PathBuf| !taken.contains(path) && !home.join(path).exists();
    paths.find(is_free).unwrap_or_default()
}

/// A name that any system takes for a folder's, and that is not the folder of the teacher's problems.
pub fn slug(name: &str) -> String {
    let words = crate::base::names::words(name).join("-");
    match &words[..words.floor_char_boundary(60)] {
        "" | "problems" => "assignment".into(),
        short if tree::is_device(short) => format!("{short}-1"),
        short => short.into(),
    }
}
