//! Turns the bytes of an entry's name into a safe relative path.

use std::str::FromStr;

use encoding_rs::Encoding;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use unicode_normalization::UnicodeNormalization;

use super::MAX_DEPTH;
use super::error::Fault;
use crate::model::{Text, text};

/// Four times what Windows allows. Much of the work on a file is repeated for each byte of its path.
pub(super) const MAX_PATH_BYTES: usize = 1024;

/// How to read a name that is not UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct CodePage(Table);

#[derive(Clone, Copy, Debug)]
enum Table {
    /// Windows uses these in zips, and `encoding_rs` lacks them.
    Dos(u16),
    Web(&'static Encoding),
}

impl CodePage {
    pub fn name(self) -> String {
        match self.0 {
            Table::Dos(number) => number.to_string(),
            Table::Web(encoding) => encoding.name().to_owned(),
        }
    }
}

impl Default for CodePage {
    fn default() -> Self {
        Self(Table::Dos(852))
    }
}

impl FromStr for CodePage {
    type Err = Text;

    fn from_str(typed: &str) -> Result<Self, Text> {
        let label = typed.trim().to_ascii_lowercase();
        let number = label.trim_start_matches(|c: char| !c.is_ascii_digit());
        let web = |label: &str| Encoding::for_label(label.as_bytes());
        let table = match number.parse() {
            Ok(page) if DECODING_TABLE_CP_MAP.contains_key(&page) => Some(Table::Dos(page)),
            _ => (web(&label).or_else(|| web(&format!("cp{number}"))))
                .filter(|encoding| encoding.is_ascii_compatible())
                .map(Table::Web),
        };
        let advice = text!(
            "give a code page such as 852, 437, 850, 866, 1250 or shift_jis",
            "scrieți o pagină de cod precum 852, 437, 850, 866, 1250 sau shift_jis"
        );
        table.map(Self).ok_or(advice)
    }
}

impl CodePage {
    /// Valid UTF-8 is taken as such, flagged or not, since many tools leave the flag out. The
    /// result is in NFC, since macOS stores a letter and its accent apart.
    pub fn decode(self, raw: &[u8]) -> String {
        match (str::from_utf8(raw), self.0) {
            (Ok(name), _) => name.nfc().collect(),
            (_, Table::Web(encoding)) => {
                encoding.decode_without_bom_handling(raw).0.nfc().collect()
            }
            (_, Table::Dos(page)) => (DECODING_TABLE_CP_MAP.get(&page))
                .map_or_else(String::new, |table| table.decode_string_lossy(raw)),
        }
    }
}

/// As [`relative`], within the limits.
pub(super) fn checked(name: &str) -> Result<String, Fault> {
    let path = relative(name).ok_or(Fault::Escapes)?;
    let fits = path.len() <= MAX_PATH_BYTES && path.matches('/').count() <= MAX_DEPTH;
    fits.then_some(path).ok_or(Fault::TooDeep)
}

/// The folders of a refused path that come before its fault, and `…` for the rest.
pub(super) fn safe_start(name: &str) -> Option<String> {
    let start = &name[..name.floor_char_boundary(MAX_PATH_BYTES / 2)];
    let folders = start.rsplit_once(['/', '\\'])?.0.split(['/', '\\']);
    let safe = folders.take_while(|&part| part != "..").take(MAX_DEPTH / 2);
    let path = relative(&Vec::from_iter(safe).join("/"))?;
    (!path.is_empty()).then(|| path + "/…")
}

/// `None` for a path that could leave its folder, on any system.
pub(super) fn relative(name: &str) -> Option<String> {
    let parts: Vec<&str> = (name.split(['/', '\\']))
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let first = parts.first().copied().unwrap_or_default();
    let has_drive = matches!(first.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
    let escapes = has_drive || name.starts_with(['/', '\\']) || parts.contains(&"..");
    // Some services begin their zips with an entry for the root itself.
    (parts.is_empty() || !(escapes || name.contains('\0'))).then(|| parts.join("/"))
}
