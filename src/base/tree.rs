//! A user's folders: what in them is litter, and adding to them so that nothing is overwritten.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use anyhow::{Result, bail};
use tempfile::NamedTempFile;
use unicode_normalization::UnicodeNormalization;

use crate::base::encoding::is_unsafe;
use crate::base::{Data, Explain, describe_io};
use crate::model::{Text, text};

/// Files by their relative paths.
pub type Tree = Vec<(String, Data)>;

/// Whether a name is one that a system or a tool leaves in a folder.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// Windows takes these for devices, whatever follows the first dot.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_uppercase();
    let port = stem.strip_suffix(char::is_numeric);
    matches!(port, Some("COM" | "LPT"))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
}

/// One step of a path: never empty, hidden or a way out of its folder.
pub fn component(text: &str, max_bytes: usize) -> String {
    let forbidden = |c: char| is_unsafe(c) || r#"<>:"/\|?*"#.contains(c);
    let plain = |c| if forbidden(c) { '-' } else { c };
    let text: String = text.nfc().map(plain).collect();
    match text[..text.floor_char_boundary(max_bytes)].trim_matches(['.', ' ']) {
        "" => "-".into(),
        text => text.into(),
    }
}

/// Whether a path, joined to a folder, names something in it. Links are not looked at.
pub fn stays_inside(path: &str) -> bool {
    let mut parts = Path::new(path).components();
    parts.all(|part| matches!(part, Component::Normal(_)))
}

/// With `/` between its parts on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn check_vacant(folder: &Path) -> Result<()> {
    let shown = folder.display();
    match folder
        .read_dir()
        .map(|mut entries| entries.next().is_none())
    {
        Ok(true) => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Ok(false) => bail!(text!(
            "{shown} is not empty, so nothing was written; name a new folder",
            "{shown} nu este gol, așa că nu s-a scris nimic; alegeți un dosar nou"
        )),
        Err(error) => {
            let Text { en, ro } = describe_io(&error);
            bail!(text!(
                "cannot use {shown} as a folder: {en}; name a new one",
                "{shown} nu poate fi folosit ca dosar: {ro}; alegeți unul nou"
            ))
        }
    }
}

pub fn write(folder: &Path, tree: &Tree) -> Result<()> {
    check_vacant(folder)?;
    tree.iter().try_for_each(|(name, data)| {
        let path = folder.join(name);
        create(&path, data).explain(|| {
            text!(
                "cannot write {shown}, so the folder is incomplete",
                "nu se poate scrie {shown}, așa că dosarul este incomplet",
                shown = path.display()
            )
        })
    })
}

/// A hidden file, to be renamed once it is whole.
pub fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default. This leaves the choice to the user's umask.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(".cairn-").tempfile_in(folder)
}

/// The file holds either its old bytes or the new ones, whenever the computer stops.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary_in(&Path::new(".").join(path).with_file_name(""))?;
    io::Write::write_all(&mut file, bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

/// Removes what [`temporary_in`] made for a process that was killed.
pub fn remove_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(".cairn-"));
        if random.is_some_and(|it| it.len() == 6 && it.chars().all(char::is_alphanumeric)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes a folder, and any that lead to it, which only their owner may enter.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Opens a file as it is, or makes an empty one that only its owner may read.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Windows locks no file that is open only for appending.
    options.create(true).read(true).append(true).open(path)
}

fn create(path: &Path, data: &Data) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    data.copy_to(&mut File::create_new(path)?).map(drop)
}
