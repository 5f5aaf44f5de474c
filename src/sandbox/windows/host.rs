//! What the rest of cairn needs to know about Windows's folders and files.

use std::fs::{self, File, Metadata};
use std::os::windows::io::OwnedHandle;
use std::path::{Path, PathBuf};
use std::{env, io};

use tempfile::TempDir;

use super::retry;
use super::sys::integrity::{self, Label};
use super::sys::owner;
use crate::base::tree;

pub const PROGRAM: &str = "program.exe";
/// A program may read every file, so none has to be named.
pub const SYSTEM_LIBRARIES: &[&str] = &[];
pub const EMPTY_FILE: &str = "NUL";
pub const WRITES_CRLF: bool = true;

pub fn memory_folder() -> Option<PathBuf> {
    None
}

/// Its path does not hold the user's name.
pub fn spare_folder() -> PathBuf {
    env::var_os("ProgramData").unwrap_or_default().into()
}

/// MinGW and Java get their arguments in an old code page, and none of those has `ș` or `ț`.
pub fn allows_programs(folder: &Path) -> bool {
    dunce::canonicalize(folder).is_ok_and(|real| real.as_os_str().is_ascii())
}

/// Another user's folder cannot be removed anyway.
pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir()
}

/// Whether a file can have this relative path.
pub fn can_name(path: &str) -> bool {
    let is_refused = |c: char| c.is_ascii_control() || r#"<>:"|?*"#.contains(c);
    !path.contains(is_refused) && !path.split(['/', '\\']).any(tree::is_device)
}

/// Windows has no such limit.
pub fn raise_file_limit() -> u64 {
    u64::MAX
}

/// The end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        OwnedHandle::from(reader).into(),
        OwnedHandle::from(writer).into(),
    ))
}

/// A copy, since a symbolic link takes an administrator.
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    if target.is_file() {
        return fs::copy(target, link).map(drop);
    }
    fs::create_dir(link)?;
    fs::read_dir(target)?.try_for_each(|entry| {
        let entry = entry?;
        self::link(&entry.path(), &link.join(entry.file_name()))
    })
}

/// A new folder that only its owner can use.
pub fn private_folder(name: &mut tempfile::Builder, parent: &Path) -> io::Result<TempDir> {
    let folder = name.tempdir_in(parent)?;
    owner::keep_to_user(folder.path())?;
    Ok(folder)
}

/// Any file may be run.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// No command can read the file, though it can read the user's others.
pub fn make_secret(file: &Path) -> io::Result<()> {
    retry::while_held(|| integrity::label(file, Label::Secret))
}

/// No command can change the file, even in a folder where it may write.
pub fn make_read_only(file: &Path) -> io::Result<()> {
    retry::while_held(|| integrity::label(file, Label::Guarded))
}
