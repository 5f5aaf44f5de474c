//! A language's checked build: the same compiler, with flags that make a program report its faults.

use serde::Deserialize;

use super::Language;

/// A row's `checked` table. `docs/languages.md` explains the keys.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Checked {
    pub flags: Vec<String>,
    pub without: Vec<String>,
    pub link: Vec<Vec<String>>,
    pub epilogue: String,
    pub shadow_memory: bool,
    pub symbolizer: Vec<String>,
}

impl Language {
    /// The row that makes its checked build, if it has one. It judges nobody.
    pub fn checked_row(&self) -> Option<Self> {
        let checked = &self.checked;
        if checked.flags.is_empty() || self.compile.is_empty() {
            return None;
        }
        let mut row = self.clone();
        row.compile.retain(|word| !checked.without.contains(word));
        row.compile.extend_from_slice(&checked.flags);
        row.link.clone_from(&checked.link);
        if let Some(test) = &mut row.self_test {
            *test += &format!("\n{}", checked.epilogue);
        }
        row.helpers.extend(checked.symbolizer.first().cloned());
        row.has_shadow = checked.shadow_memory;
        Some(row)
    }
}
