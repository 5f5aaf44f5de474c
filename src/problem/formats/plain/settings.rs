//! Gathers what the files around a plain folder's tests say.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

use super::listing::Listing;
use super::points::{self, Scoring};
use super::{cms, extension, kilonova, list, lowercase_name, places};
use crate::base::{Explain, pattern};
use crate::model::{Io, Text, text};
use crate::problem::formats::field::Field;
use crate::problem::{CheckerProgram, Code, Unread, UnreadKind};

/// A longer text is no note about the tests.
const MAX_NOTE_BYTES: u64 = 64 << 10;

static PROSE_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"statement|enun|editorial|descri|solu"));

#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub io: Option<Io>,
    pub scoring: Option<Scoring>,
    /// Points that are given for no test.
    pub free_points: f64,
    pub checker: Option<CheckerProgram>,
    pub graders: Vec<Arc<Code>>,
    /// The files for a judge that were read.
    pub used: Vec<PathBuf>,
    /// The notes for people from which something was taken.
    pub read_notes: Vec<PathBuf>,
    /// The files that the format itself does not judge with.
    pub harmless: Vec<PathBuf>,
    pub unread: Vec<Unread>,
}

/// A file that is made for a judge comes before a note that is made for people.
/// `stated` is what the package's own format has said already.
pub fn read(
    listing: &Listing,
    stated: Option<Settings>,
    a_test: &Path,
    tests: &[&str],
    has_checker: bool,
    notes: &mut Vec<Text>,
) -> Result<Settings> {
    let is_around = |file: &Path| file.parent().is_some_and(|it| a_test.starts_with(it));
    let of_tests: HashSet<_> = places::of(&listing.files)
        .into_iter()
        .map(|(file, _)| file)
        .collect();
    let others = Vec::from_iter(listing.files.iter().filter(|it| !of_tests.contains(it)));
    let only = |names: &[&str]| {
        let is_it = |file: &&PathBuf| is_around(file) && names.contains(&&*lowercase_name(file));
        match Vec::from_iter(others.iter().copied().filter(is_it))[..] {
            [] => Ok(None),
            [file] => Ok(Some(file)),
            ref several => bail!(text!(
                "there are several files of points: {files}; keep one",
                "există mai multe fișiere cu punctaje: {files}; păstrați unul",
                files = list(several.iter().map(|file| listing.show(file)))
            )),
        }
    };
    let (properties, of_points) = (only(&[kilonova::FILE_NAME])?, only(&points::FILE_NAMES)?);
    let mut settings = match (stated, properties) {
        (Some(stated), _) => stated,
        (None, Some(file)) => {
            let said = kilonova::read(&listing.text(file)?, &listing.show(file), tests)?;
            Settings {
                used: vec![file.clone()],
                ..said
            }
        }
        (None, None) => Settings::default(),
    };
    let mut listed = None;
    if let Some(file) = of_points {
        let text = listing.text(file)?;
        if !cms::has_parameters(&text) {
            listed = Some(file);
            if settings.scoring.is_none() {
                let points = points::read(&text, &listing.show(file), tests, notes)?;
                settings.scoring = Some(Scoring::Tests(points));
            }
        }
    }

    let mut scored_by: Option<&PathBuf> = None;
    for file in others {
        if [properties, listed].contains(&Some(file)) {
            continue;
        }
        let is_note = matches!(&*extension(file), "txt" | "md")
            && is_around(file)
            && !is_prose(file)
            && listing.size(file)? <= MAX_NOTE_BYTES;
        let text = if is_note {
            listing.text(file)?
        } else {
            String::new()
        };
        let said =
            cms::read(&text, tests, has_checker).explain(|| Text::verbatim(listing.show(file)))?;
        if said.scoring.is_some() && (scored_by.is_some() || settings.scoring.is_none()) {
            let (first, second) = (scored_by.get_or_insert(file).display(), file.display());
            ensure!(
                settings.scoring.is_none() || settings.scoring == said.scoring,
                text!(
                    "{first} and {second} give different points; keep one",
                    "{first} și {second} dau punctaje diferite; păstrați unul"
                )
            );
        }
        let taken = [
            take(&mut settings.time, said.time),
            take(&mut settings.memory, said.memory),
            take(&mut settings.scoring, said.scoring),
        ];
        if taken.contains(&Some(true)) {
            settings.read_notes.push(file.clone());
        }
        if taken.contains(&Some(false)) {
            settings.unread.push(Unread {
                kind: UnreadKind::Settings,
                file: listing.show(file),
                fact: not_used(&file.display().to_string()),
            });
        }
    }
    let used = settings.used.iter().chain(&settings.read_notes);
    let used = list(used.map(|file| file.display()));
    notes.extend((!used.is_empty()).then(|| {
        text!(
            "settings were read from {used}",
            "setările au fost citite din {used}"
        )
    }));
    settings.used.extend(listed.cloned());
    Ok(settings)
}

/// Whether its path is that of a statement or of the account of a solution.
pub fn is_prose(file: &Path) -> bool {
    PROSE_NAME.is_match(&crate::base::tree::slashed(file).to_lowercase())
}

/// For a key of another judge's settings that cairn does not follow.
pub fn refusal(value: &Field, format: &str) -> anyhow::Error {
    value.refusal(
        text!("this setting of {format}", "această setare din {format}"),
        text!(
            "remove it to grade without it, or describe the problem in a problem.toml, with groups",
            "ștergeți-o ca să evaluați fără ea sau descrieți problema într-un problem.toml, cu grupuri"
        ),
    )
}

pub fn not_used(files: &str) -> Text {
    text!(
        "cairn did not use {files}, which may hold limits or points",
        "cairn nu a folosit {files}, unde pot fi limite sau punctaje"
    )
}

/// Whether what was said holds. The first word on a setting does.
fn take<T: PartialEq + Clone>(setting: &mut Option<T>, said: Option<T>) -> Option<bool> {
    said.map(|said| *setting.get_or_insert_with(|| said.clone()) == said)
}
