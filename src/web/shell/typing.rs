//! Keeps what was typed into a form and not yet sent. `typing.js` says how a page takes part.
//!
//! It is kept in a file for each typist, beside her other work, so it outlives the browser and the
//! port. A field has any number of *versions*. A tab only ever changes its own, and drops only one
//! that it has shown, exactly as it showed it. So when two tabs meet, both versions survive.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use crate::base::locks::lock;
use crate::base::{Explain, tree};
use crate::model::text;

pub const ADDRESS: &str = "/typing";
const FORMAT_VERSION: u32 = 1;
/// Past this, a typist's oldest versions make room.
const MAX_BYTES: usize = 4 << 20;

pub struct Typing {
    folder: PathBuf,
    /// Held while a file is read and written back.
    turn: Mutex<()>,
}

pub struct Typist {
    /// Tells her from all others who may use the same browser and address.
    pub id: String,
    file_name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Version {
    form: String,
    field: String,
    /// Random, and new each time that a tab begins to type in the field.
    writer: String,
    /// Milliseconds since 1970, greater with each change by the same writer.
    at: u64,
    /// `None` takes the writer's version back.
    text: Option<String>,
    /// A hash of what the field held before the typing.
    base: String,
}

#[derive(Deserialize)]
struct Edit {
    #[serde(flatten)]
    version: Version,
    /// The versions that it takes the place of, each by its `writer` and `at`.
    drops: Vec<(String, u64)>,
}

#[derive(Deserialize)]
struct Exchange {
    typist: String,
    edits: Vec<Edit>,
    /// Those whose versions are wanted back.
    forms: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format_version: u32,
    /// The oldest first.
    versions: Vec<Version>,
}

impl Typist {
    /// The one user of a folder, whose typing moves with it.
    pub fn of_folder(folder: &Path) -> Self {
        let id = blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex();
        Self {
            id: format!("{id:.16}"),
            file_name: "own.json".into(),
        }
    }

    pub fn of_account(database: &str, account: i64) -> Self {
        let id = format!("{database}-{account}");
        Self {
            file_name: format!("{id}.json"),
            id,
        }
    }
}

impl Typing {
    /// `folder` is the site's own.
    pub fn new(folder: &Path) -> Self {
        let folder = folder.join(".cairn-typing");
        tree::remove_temporaries(&folder);
        Self {
            folder,
            turn: Mutex::default(),
        }
    }

    /// Answers a request to [`ADDRESS`].
    pub fn exchange(&self, typist: &Typist, request: &[u8]) -> Result<Response> {
        let Ok(request) = serde_json::from_slice::<Exchange>(request) else {
            return Ok(StatusCode::BAD_REQUEST.into_response());
        };
        // Somebody else has logged in, in another tab.
        if request.typist != typist.id {
            return Ok(StatusCode::CONFLICT.into_response());
        }
        let path = self.folder.join(&typist.file_name);
        let mut versions = self.update(&path, request.edits).explain(|| {
            text!(
                "cannot keep what was typed in {shown}",
                "nu se poate păstra în {shown} ce s-a scris",
                shown = path.display()
            )
        })?;
        versions.retain(|it| request.forms.contains(&it.form));
        let kind = [(header::CONTENT_TYPE, "application/json")];
        Ok((kind, serde_json::to_vec(&versions)?).into_response())
    }

    fn update(&self, path: &Path, edits: Vec<Edit>) -> Result<Vec<Version>> {
        let _turn = lock(&self.turn);
        let mut stored = read(path)?;
        if edits.is_empty() {
            return Ok(stored.versions);
        }
        for edit in edits {
            apply(&mut stored.versions, edit);
        }
        make_room(&mut stored.versions);
        // It does not wait for the disk, which a class that types would keep from its submissions.
        tree::create_private(&self.folder)?;
        let mut file = tree::temporary_in(&self.folder)?;
        file.write_all(&serde_json::to_vec(&stored)?)?;
        file.persist(path)?;
        Ok(stored.versions)
    }
}

fn read(path: &Path) -> Result<Stored> {
    let empty = Stored {
        format_version: FORMAT_VERSION,
        versions: Vec::new(),
    };
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(empty),
        bytes => bytes?,
    };
    let Ok(stored) = serde_json::from_slice::<Stored>(&bytes) else {
        // A power cut has caught it half written.
        fs::rename(path, path.with_extension("damaged"))?;
        return Ok(empty);
    };
    ensure!(
        stored.format_version <= FORMAT_VERSION,
        text!(
            "it is from a newer cairn, so upgrade cairn",
            "este de la un cairn mai nou, așa că actualizați cairn"
        )
    );
    Ok(stored)
}

/// An edit may arrive twice, or after a later one.
fn apply(versions: &mut Vec<Version>, Edit { version, drops }: Edit) {
    versions.retain(|it| {
        let is_dropped = drops.contains(&(it.writer.clone(), it.at));
        let is_outdated = it.writer == version.writer && it.at <= version.at;
        !is_dropped && !is_outdated
    });
    let is_late = versions.iter().any(|it| it.writer == version.writer);
    if version.text.is_some() && !is_late {
        versions.push(version);
    }
}

fn make_room(versions: &mut Vec<Version>) {
    let mut bytes = 0;
    let newest_first = versions.iter().rev();
    let fitting = newest_first.take_while(|it| {
        let parts = [&it.form, &it.field, &it.writer, &it.base].into_iter();
        bytes += size_of::<Version>() + parts.chain(&it.text).map(String::len).sum::<usize>();
        bytes <= MAX_BYTES
    });
    let excess = versions.len() - fitting.count();
    versions.drain(..excess);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(writer: &str, at: u64, text: Option<&str>, drops: &[(&str, u64)]) -> Edit {
        let version = Version {
            form: "send".into(),
            field: "source".into(),
            writer: writer.into(),
            at,
            text: text.map(str::to_owned),
            base: String::new(),
        };
        let drops = drops.iter().map(|&(it, at)| (it.into(), at)).collect();
        Edit { version, drops }
    }

    /// The texts that are kept afterwards, by a cairn that was started for each edit.
    fn after(folder: &Path, edit: Edit) -> Vec<String> {
        let typing = Typing::new(folder);
        let versions = typing.update(&typing.folder.join("own.json"), vec![edit]);
        Vec::from_iter(versions.unwrap().into_iter().filter_map(|it| it.text))
    }

    #[test]
    fn a_tab_drops_only_what_it_has_seen() {
        let folder = tempfile::tempdir().unwrap();
        let after = |edit| after(folder.path(), edit);
        assert_eq!(after(edit("a", 1, Some("old"), &[])), ["old"]);
        assert_eq!(after(edit("b", 2, Some("new"), &[("a", 1)])), ["new"]);
        assert_eq!(after(edit("a", 3, Some("old!"), &[])), ["new", "old!"]);
        assert_eq!(after(edit("a", 1, Some("old"), &[])), ["new", "old!"]);
        assert_eq!(after(edit("b", 4, None, &[("a", 1)])), ["old!"]);
    }

    #[test]
    fn the_oldest_makes_room_and_a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let after = |edit| after(folder.path(), edit);
        let large = "x".repeat(MAX_BYTES / 2);
        after(edit("a", 1, Some(&large), &[]));
        after(edit("b", 2, Some("small"), &[]));
        assert!(after(edit("c", 3, Some(&large), &[])) == ["small", &large]);

        let file = folder.path().join(".cairn-typing/own.json");
        fs::write(&file, "{\"format_v").unwrap();
        assert_eq!(after(edit("d", 4, Some("next"), &[])), ["next"]);
        assert!(file.with_extension("damaged").exists());
    }
}
