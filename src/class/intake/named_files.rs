//! The files that a teacher names in her adjustments. She may leave out a file's folders, and what a
//! platform put before its name.

use std::collections::HashSet;

pub struct NamedFiles(HashSet<String>);

impl NamedFiles {
    pub fn new<'a>(typed: impl IntoIterator<Item = &'a str>) -> Self {
        Self(typed.into_iter().map(str::to_ascii_lowercase).collect())
    }

    /// Whether she may mean the file that reports call `shown`.
    pub fn contains(&self, shown: &str) -> bool {
        let shown = shown.to_ascii_lowercase();
        let starts = shown.match_indices(['/', '_']).map(|(at, _)| at + 1);
        [0].into_iter()
            .chain(starts)
            .any(|start| self.0.contains(&shown[start..]))
    }
}
