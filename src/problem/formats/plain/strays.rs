//! Picks out, among the files that were not used, those that look like further tests.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::listing::Listing;
use super::pairs::Pair;
use super::{lowercase_name, names};
use crate::base::cache::Key;
use crate::base::pattern;
use crate::base::tree::slashed;

/// Two pairs. Fewer files are a series only if their names or their content say that they are tests.
const SURE_SERIES: usize = 4;

pub fn is_example(file: &Path) -> bool {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)sample|exampl|exempl|esempi|ejempl|dummy|pelda|przyklad|beispiel")
    });
    WORD.is_match(&slashed(file))
}

/// Those that lie among the tests and are named like them but for the extension.
pub fn misnamed<'a>(files: &[&'a PathBuf], pairs: &[Pair]) -> Vec<&'a PathBuf> {
    let outline = |file: &Path| names::outline(&lowercase_name(file));
    let tests = pairs.iter().flat_map(Pair::files);
    let usual: HashSet<_> = tests.map(|it| (it.parent(), outline(it))).collect();
    let is_so =
        |file: &&PathBuf| is_numbered(file) && usual.contains(&(file.parent(), outline(file)));
    files.iter().copied().filter(is_so).collect()
}

/// Those that come in a series. Examples, trial runs and copies of the tests are left out.
pub fn series<'a>(
    files: &[&'a PathBuf],
    named_like_tests: &HashSet<&PathBuf>,
    listing: &Listing,
    pairs: &[Pair],
    problem: &str,
) -> Vec<&'a PathBuf> {
    let mut by_size: HashMap<u64, Vec<&PathBuf>> = HashMap::new();
    for file in pairs.iter().flat_map(Pair::files) {
        let size = listing.size(file).unwrap_or_default();
        by_size.entry(size).or_default().push(file);
    }
    let mut keys: HashMap<u64, HashSet<Key>> = HashMap::new();
    let mut is_copy = |file: &Path| {
        let size = listing.size(file).unwrap_or_default();
        let Some(tests) = by_size.get(&size) else {
            return false;
        };
        let known = (keys.entry(size))
            .or_insert_with(|| tests.iter().filter_map(|it| listing.key(it).ok()).collect());
        listing.key(file).is_ok_and(|key| known.contains(&key))
    };

    let mut all: BTreeMap<_, Vec<&PathBuf>> = BTreeMap::new();
    for &file in files {
        let is_trial = (file.file_stem()).is_some_and(|it| it.eq_ignore_ascii_case(problem))
            && !is_numbered(Path::new(file.extension().unwrap_or_default()));
        if is_example(file) || is_trial {
            continue;
        }
        let folder = slashed(file.parent().unwrap_or(file)).replace(char::is_numeric, "");
        let outline =
            (!named_like_tests.contains(file)).then(|| names::outline(&lowercase_name(file)));
        all.entry((folder, outline)).or_default().push(file);
    }
    let mut found = Vec::new();
    for ((_, outline), members) in all {
        let numbered = members.iter().filter(|it| is_numbered(it)).count();
        let is_telling = outline.is_none() || members.iter().all(|it| holds_numbers(listing, it));
        if members.len() >= SURE_SERIES || (numbered > 1 && is_telling) {
            found.extend(members.into_iter().filter(|file| !is_copy(file)));
        }
    }
    found
}

fn is_numbered(file: &Path) -> bool {
    lowercase_name(file).contains(|c: char| c.is_ascii_digit())
}

fn holds_numbers(listing: &Listing, file: &Path) -> bool {
    let start = listing.start(file);
    let is_numeric = |c: char| c.is_ascii_digit() || c.is_whitespace() || "-.".contains(c);
    start
        .lines()
        .next()
        .is_some_and(|it| it.chars().all(is_numeric))
}
