//! Gives files to students as a `hand-ins.json` says. It counts only at the top of a folder or zip
//! that the teacher names: anywhere else a student could have written it.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;

use super::content::{ADJUSTMENTS, Content, real_name};
use super::owned_file::OwnedFile;
use super::problems::Problems;
use super::scan::{Found, Options, Root};
use crate::base::Explain;
use crate::class::hand_ins::{self, HandIn, HandIns};
use crate::class::matching::spelling;
use crate::class::{Award, Origin};
use crate::model::{Doubt, Question, Student, Verdict, text};

/// A list, and the files that it names.
pub struct ListedRoot {
    pub typed: String,
    pub list: HandIns,
    files: Vec<Found>,
    /// The positions of the files at or under each of the list's paths.
    by_path: HashMap<Vec<String>, Vec<usize>>,
}

impl ListedRoot {
    /// Takes the list and its files out of `root`. What is left came in some other way.
    pub fn take_from(root: &mut Root, options: &Options) -> Result<Option<Self>> {
        let is_on_top =
            |file: &Found, name: &str| matches!(&file.path[..], [_, own] if own == name);
        let found = root
            .files
            .iter()
            .find(|it| is_on_top(it, hand_ins::FILE_NAME));
        let Some(Found {
            content: Content::Record(bytes),
            path: list_path,
            shown: list_shown,
            ..
        }) = found.filter(|_| !root.is_named_files)
        else {
            return Ok(None);
        };
        let list = HandIns::parse(bytes).explain(|| {
            text!(
                "cannot use {name} in {typed}",
                "nu se poate folosi {name} din {typed}",
                name = hand_ins::FILE_NAME,
                typed = root.typed
            )
        })?;
        let (top, shown_top) = (
            list_path[0].clone(),
            list_shown.trim_end_matches(hand_ins::FILE_NAME).to_owned(),
        );
        let listed = Vec::from_iter(list.students.iter().flat_map(|it| &it.files));
        let mut by_path: HashMap<Vec<String>, Vec<usize>> = listed
            .iter()
            .map(|it| (parts(&it.path, options), Vec::new()))
            .collect();

        let folders: HashSet<String> = by_path
            .keys()
            .filter_map(|it| it.first().cloned())
            .collect();

        let mut files = Vec::new();
        for file in std::mem::take(&mut root.files) {
            let below = Vec::from_iter(file.path[1..].iter().map(|it| spelling::tidy(it)));
            let mut is_listed = false;
            for length in 1..=below.len() {
                if let Some(positions) = by_path.get_mut(&below[..length]) {
                    positions.push(files.len());
                    is_listed = true;
                }
            }
            let is_emptied = matches!(file.content, Content::Emptiness)
                && below.first().is_some_and(|it| folders.contains(it));
            if is_listed {
                files.push(file);
            } else if !is_emptied
                && !is_on_top(&file, hand_ins::FILE_NAME)
                && !is_on_top(&file, ADJUSTMENTS)
            {
                root.files.push(file);
            }
        }
        for hand_ins::File { path, fault, .. } in listed {
            let key = parts(path, options);
            if let Some(positions) = by_path.get_mut(&key).filter(|it| it.is_empty()) {
                positions.push(files.len());
                let reason = fault.clone().unwrap_or(text!(
                    "it was handed in, and is not here any more; download the work again",
                    "a fost predat, dar nu mai este aici; descărcați din nou lucrările"
                ));
                files.push(Found {
                    path: [vec![top.clone()], key].concat(),
                    shown: format!("{shown_top}{path}"),
                    typed: root.typed.clone(),
                    content: Content::Refused(Verdict::NotJudged, reason),
                });
            }
        }
        Ok(Some(Self {
            typed: root.typed.clone(),
            list,
            files,
            by_path,
        }))
    }

    /// Whether the list calls any of the problems as this grading does. If not, its names say nothing.
    pub fn names_a_problem(&self, problems: &Problems) -> bool {
        let files = self.list.students.iter().flat_map(|it| &it.files);
        let names: HashSet<&String> = files.filter_map(|it| it.problem.as_ref()).collect();
        names
            .into_iter()
            .any(|name| problems.position(name).is_some())
    }

    /// A problem that was renamed since the list was made would lose its work and its appeals.
    pub fn renamed_problem(&self, problems: &Problems) -> Option<Question> {
        let (files, changes) = (
            self.list.students.iter().flat_map(|it| &it.files),
            self.list.students.iter().flat_map(|it| &it.changes),
        );
        let names: BTreeSet<&str> = files
            .filter_map(|it| it.problem.as_deref())
            .chain(changes.clone().map(|it| &*it.problem))
            .collect();
        let (known, unknown): (Vec<&str>, Vec<&str>) = names
            .into_iter()
            .partition(|it| problems.position(it).is_some());
        let is_at_stake = !known.is_empty() || changes.count() > 0;
        (is_at_stake && !unknown.is_empty() && known.len() < problems.names().len()).then(|| {
            Question::about_class(Doubt::Layout, text!(
                "{typed} has work or points for {list}, and no problem here is called so. If one was renamed, those points were not applied, and that work may be left out.",
                "{typed} are lucrări sau punctaje pentru {list}, dar nicio problemă de aici nu se numește așa. Dacă una a fost redenumită, acele punctaje nu s-au aplicat, iar lucrările pot lipsi.",
                typed = self.typed, list = unknown.join(", ")
            ))
        })
    }

    pub fn files_of(
        &self,
        hand_in: &HandIn,
        student: &Student,
        trusts_problems: bool,
        problems: &Problems,
        options: &Options,
    ) -> Vec<OwnedFile<'_>> {
        let mut owned = Vec::new();
        for listed in &hand_in.files {
            // A try at a problem that has since been replaced is no try at the new one.
            let name = listed
                .problem
                .as_ref()
                .filter(|_| trusts_problems || listed.attempt.is_some());
            let problem = name.and_then(|name| problems.position(name));
            for &at in self
                .by_path
                .get(&parts(&listed.path, options))
                .into_iter()
                .flatten()
            {
                let mut file = OwnedFile::new(&self.files[at]);
                // The first folder is named after her, and the rest is as she sent it.
                // A try also has a folder of its own.
                let start = if listed.attempt.is_some() { 3 } else { 2 };
                let own_path = &file.found.path[start.min(file.found.path.len() - 1)..];
                file.give(student.clone(), 1, own_path.to_vec());
                file.origin = Origin::Platform;
                file.arrival = self.list.arrival(hand_in, listed);
                file.problem = problem;
                file.listed_try = listed.attempt;
                file.set_aside = name.filter(|_| problem.is_none()).map(|name| {
                    text!(
                        "it was sent for another problem, {name}",
                        "a fost trimis la altă problemă, {name}"
                    )
                });
                owned.push(file);
            }
        }
        owned
    }
}

/// By problem.
pub fn awards(hand_in: &HandIn, problems: &Problems) -> HashMap<usize, Award> {
    let changes = hand_in.changes.iter();
    changes
        .filter_map(|it| Some((problems.position(&it.problem)?, it.award())))
        .collect()
}

/// As the scan spells them.
fn parts(path: &str, options: &Options) -> Vec<String> {
    let parts = real_name(path, options.languages).split('/');
    parts
        .filter(|it| !matches!(*it, "" | "."))
        .map(spelling::tidy)
        .collect()
}
