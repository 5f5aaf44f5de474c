//! The files that a package adds to every submission: ICPC's `include/`.

use std::sync::Arc;

use super::Code;

/// The name of the set for the languages that have none of their own.
pub const DEFAULT_SET: &str = "default";

/// A driver among them is one of the problem's graders too.
#[derive(Clone, Debug, Default)]
pub struct Included {
    /// Each under the id of its language, or [`DEFAULT_SET`].
    pub sets: Vec<(String, Arc<Code>)>,
    /// The name under which a Python driver imports the student's file, such as `solution.py`.
    pub python_module: Option<String>,
}

impl Included {
    pub fn of(&self, language: &str) -> Option<&Code> {
        let named = |name: &str| self.sets.iter().find(|(id, _)| id == name);
        let (_, code) = named(language).or_else(|| named(DEFAULT_SET))?;
        Some(code)
    }

    pub fn has(&self, language: &str, path: &str) -> bool {
        let mut files = self.of(language).into_iter().flat_map(|set| &set.files);
        files.any(|file| file.name.eq_ignore_ascii_case(path))
    }
}
