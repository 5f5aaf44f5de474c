//! The only files of a problem that students get.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex_lite::Regex;

use crate::base::{Data, pattern};
use crate::model::{Lang, MIB};
use crate::problem::formats::files::Files;

pub const MAX_MIB: u64 = 32;
const PDF: &str = "application/pdf";

#[derive(Clone, Debug)]
pub struct Attachment {
    pub role: Role,
    /// From the problem's folder.
    pub path: String,
    pub media_type: &'static str,
    pub data: Data,
}

/// What a file is to the statement in one language.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Pdf(Lang),
    /// With its address, as the statement writes it.
    Picture(Lang, String),
}

impl Attachment {
    /// `None` unless the file is inside the problem and is what its role says.
    pub(super) fn read(files: &Files, path: &str, role: Role) -> Option<Self> {
        let data = inside(files, path)?;
        let media_type = media_type(&data.start(4096).ok()?)?;
        let fits = (media_type == PDF) == matches!(role, Role::Pdf(_));
        (fits && data.size().ok()? <= MAX_MIB * MIB).then(|| Self {
            role,
            path: path.to_owned(),
            media_type,
            data,
        })
    }

    pub(super) fn picture(files: &Files, folder: &str, address: &str, lang: Lang) -> Option<Self> {
        let decoded = percent_decode_str(address).decode_utf8_lossy();
        // LaTeX lets an author leave the extension out.
        ["", ".png", ".jpg", ".jpeg", ".svg"]
            .iter()
            .find_map(|end| {
                let role = Role::Picture(lang, address.to_owned());
                Self::read(files, &format!("{folder}{decoded}{end}"), role)
            })
    }
}

/// The file, unless it is a link that leads out of the problem.
pub(super) fn inside(files: &Files, path: &str) -> Option<Data> {
    let data = files.find(path)?;
    if let (Files::Folder { absolute, .. }, Data::File(file)) = (files, &data) {
        dunce::canonicalize(file)
            .ok()?
            .strip_prefix(dunce::canonicalize(absolute).ok()?)
            .ok()?;
    }
    Some(data)
}

fn media_type(start: &[u8]) -> Option<&'static str> {
    static SVG: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^\x{feff}?\s*(?:<[?!].*?>\s*)*<svg[\s>]"));
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        _ if start.starts_with(b"GIF87a") || start.starts_with(b"GIF89a") => "image/gif",
        _ if start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP") => "image/webp",
        _ if start.trim_ascii_start().starts_with(b"%PDF-") => PDF,
        _ if SVG.is_match(&String::from_utf8_lossy(start)) => "image/svg+xml",
        _ => return None,
    })
}
