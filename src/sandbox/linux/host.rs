//! What the rest of cairn needs to know about Linux's folders and executables.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use object::{Object, ObjectSegment, ReadCache};
use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::process::{Resource, getrlimit, setrlimit};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use crate::base::Cancel;
use crate::sandbox::Executable;

/// What any dynamically linked program has to read in order to start.
pub const SYSTEM_LIBRARIES: &[&str] = &[
    "/etc/ld.so.cache",
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
];

pub const PROGRAM: &str = "program";
pub const EMPTY_FILE: &str = "/dev/null";
/// Whether a program that prints `\n` writes `\r\n`.
pub const WRITES_CRLF: bool = false;

/// For when the temporary folder will not do.
pub fn spare_folder() -> PathBuf {
    "/var/tmp".into()
}

/// Whether a file can have this relative path.
pub fn can_name(path: &str) -> bool {
    !path.contains('\0')
}

/// The path by which to start a tool.
pub fn plain_path(file: PathBuf) -> PathBuf {
    file
}

/// A second signal ends cairn at once. The launchers then end their programs.
pub fn cancel_on_interrupt(cancel: &Cancel) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, cancel.0.clone())?;
        signal_hook::flag::register(signal, cancel.0.clone())?;
    }
    Ok(())
}

/// A menu entry starts cairn with a command.
pub fn was_double_clicked() -> bool {
    false
}

pub fn memory_folder() -> Option<PathBuf> {
    Some(PathBuf::from("/dev/shm")).filter(|folder| folder.is_dir())
}

pub fn free_space(folder: &Path) -> io::Result<u64> {
    let disk = statvfs(folder)?;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 0;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize) * u64::from(has_inodes))
}

pub fn allows_programs(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|disk| !disk.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

pub fn is_own_folder(metadata: &Metadata) -> bool {
    metadata.is_dir() && metadata.uid() == rustix::process::geteuid().as_raw()
}

/// Lets this process hold as many files and sockets as it may, and says how many that is.
pub fn raise_file_limit() -> u64 {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum.or(limit.current);
    // The old limit stands if the new one is refused.
    let _ = setrlimit(Resource::Nofile, limit);
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// The end to read, and the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// A new folder that only its owner can use.
pub fn private_folder(name: &mut tempfile::Builder, parent: &Path) -> io::Result<TempDir> {
    name.permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)
}

/// Gives the owner every right. Nothing in the sandbox can change a file's mode itself.
pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o700))
}

/// No other user can read the file. A command reads only what it was granted.
pub fn make_secret(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o600))
}

/// Leaves the file to be read and run, and to be changed by no command, even one that root started.
pub fn make_read_only(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o500))
}

/// The stack's size is set at each start, and not in the file.
pub fn set_stack(_: &Path, _: u64) -> io::Result<()> {
    Ok(())
}

/// `None` if the file is not a native executable.
pub fn inspect(executable: &Path) -> Option<Executable> {
    let data = ReadCache::new(File::open(executable).ok()?);
    let elf = object::File::parse(&data).ok()?;
    let sizes = elf.segments().map(|segment| segment.size());
    Some(Executable {
        size: sizes.fold(0, u64::saturating_add),
        needs_libraries: elf.section_by_name(".interp").is_some(),
    })
}
