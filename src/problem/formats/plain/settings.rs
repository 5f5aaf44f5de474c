//! Gathers what the files around a plain folder's tests say, and names those that were not used.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

use super::listing::Listing;
use super::points::{self, Scoring};
use super::{cms, extension, kilonova, list, lowercase_name, pairs};
use crate::base::{Explain, pattern};
use crate::model::{Io, Text, text};

/// A longer text is no note about the tests.
const MAX_NOTE_BYTES: u64 = 64 << 10;

static SETTINGS_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\.(cfg|conf|config|ini|properties|ya?ml)$|(punct|point|score|scoring|limit|setting|setari|config|subtask|grup|group|meta|problem).*\.(txt|json|xml|csv|xlsx?)$",
    )
});
static SETTINGS_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)subtask|group ?m|score (type|param)|(time|memory) limit|\d (de )?(puncte|points)|\[\[\s*\d",
    )
});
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
}

/// A file that is made for a judge comes before a note that is made for people.
pub fn read(
    listing: &Listing,
    a_test: &Path,
    tests: &[&str],
    has_checker: bool,
    notes: &mut Vec<Text>,
) -> Result<Settings> {
    let is_around = |file: &Path| file.parent().is_some_and(|it| a_test.starts_with(it));
    let others = Vec::from_iter(listing.files.iter().filter(|it| !pairs::is_test(it)));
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
    let mut settings = Settings::default();
    let (mut used, mut unused) = (Vec::from_iter(properties), Vec::new());
    if let Some(file) = properties {
        settings = kilonova::read(&listing.text(file)?, tests)
            .explain(|| Text::verbatim(listing.show(file)))?;
    }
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
        let is_prose = PROSE_NAME.is_match(&crate::base::tree::slashed(file).to_lowercase());
        let is_note = matches!(&*extension(file), "txt" | "md")
            && is_around(file)
            && !is_prose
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
        let is_used = taken.contains(&Some(true));
        let looks_so = !is_prose
            && (SETTINGS_NAME.is_match(&lowercase_name(file)) || SETTINGS_TEXT.is_match(&text));
        used.extend(is_used.then_some(file));
        unused.extend((taken.contains(&Some(false)) || (looks_so && !is_used)).then_some(file));
    }
    let [used, unused] = [used, unused].map(|files| list(files.iter().map(|it| it.display())));
    notes.extend((!used.is_empty()).then(|| {
        text!(
            "settings were read from {used}",
            "setările au fost citite din {used}"
        )
    }));
    notes.extend((!unused.is_empty()).then(|| not_used(&unused)));
    Ok(settings)
}

pub fn not_used(files: &str) -> Text {
    text!(
        "these may hold limits or points that are NOT used: {files}",
        "acestea pot conține limite sau punctaje care NU sunt folosite: {files}"
    )
}

/// Whether what was said holds. The first word on a setting does.
fn take<T: PartialEq + Clone>(setting: &mut Option<T>, said: Option<T>) -> Option<bool> {
    said.map(|said| *setting.get_or_insert_with(|| said.clone()) == said)
}
