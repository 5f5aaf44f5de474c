//! Compares the names that people give to files, folders and themselves.

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In lower case, without diacritics.
pub fn fold(name: &str) -> String {
    let letters = name.nfd().filter(|&c| !is_combining_mark(c));
    letters.flat_map(char::to_lowercase).collect()
}

/// A key that puts `s2` before `s10`, and `Ștefan` among the other names in S.
pub fn natural(name: &str) -> String {
    let letters: Vec<char> = fold(name).chars().collect();
    let mut key = String::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let run: String = run.iter().collect();
        if run.starts_with(|c: char| c.is_ascii_digit()) {
            key += &format!("{run:0>20}");
        } else {
            key += &run;
        }
    }
    key
}

/// In lower case, and empty if there is none.
pub fn extension(name: &str) -> String {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extension.trim().to_lowercase()
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_zip(name: &str) -> bool {
    extension(name) == "zip"
}

/// A zip counts as a folder of the same name.
pub fn folder(name: &str) -> &str {
    if is_zip(name) { stem(name) } else { name }
}

/// What systems and editors leave behind without showing it.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Folders that tools fill.
pub fn is_generated(folder: &str) -> bool {
    let known = ["bin", "obj", "CMakeFiles", "__pycache__", "node_modules"];
    known.contains(&folder) || folder == "venv" || folder.starts_with("cmake-build-")
}

#[expect(
    clippy::expect_used,
    reason = "every pattern is a literal that tests use"
)]
pub fn pattern(literal: &'static str) -> Regex {
    Regex::new(literal).expect("a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_in_a_register() {
        let sorted = ["ana", "Bogdan", "s2", "s10", "Ștefan", "Sxe", "Tudor"];
        assert!(sorted.map(natural).is_sorted());
    }
}
