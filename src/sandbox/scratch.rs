//! The private folder where one cairn process builds and runs programs.
//!
//! Its owner holds a lock on it. A killed cairn cannot clean up, but the kernel frees its lock, and
//! so the next cairn knows that the folder is abandoned and removes it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use tempfile::TempDir;

use super::backend;
use crate::model::text;

const PREFIX: &str = "cairn-work-";
const LOCK: &str = "cairn.lock";

#[derive(Debug)]
pub struct Scratch {
    /// First, since Windows may not remove a folder while a file in it is open.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Uses `$TMPDIR` if it is set. Otherwise it prefers memory, where a test's files cost a
    /// fraction of what they do on a disk, as long as `room` bytes are free there.
    pub fn for_programs(room: u64) -> io::Result<Self> {
        let in_memory = backend::memory_folder()
            .filter(|_| env::var_os("TMPDIR").is_none())
            .filter(|folder| backend::free_space(folder).is_ok_and(|free| free >= room));
        let (temp, spare) = (temporary_folder(), backend::spare_folder());
        for parent in in_memory.iter().chain([&temp, &spare]) {
            if backend::allows_programs(parent)
                && let Ok(scratch) = Self::create_in(parent)
            {
                return Ok(scratch);
            }
        }
        Err(io::Error::other(text!(
            "cannot build and run programs in {shown}: it is missing, read-only or mounted noexec. \
             Set TMPDIR to another folder",
            "nu se pot compila și rula programe în {shown}: lipsește, nu poate fi scris sau este montat noexec. Puneți alt dosar în TMPDIR",
            shown = temp.display()
        )))
    }

    /// For data that may be larger than memory.
    pub fn on_disk() -> io::Result<Self> {
        Self::create_in(&temporary_folder()).or_else(|_| Self::create_in(&backend::spare_folder()))
    }

    fn create_in(parent: &Path) -> io::Result<Self> {
        let parent = dunce::canonicalize(parent)?;
        remove_abandoned(&parent);
        let mut name = tempfile::Builder::new();
        let folder = backend::private_folder(name.prefix(PREFIX).rand_bytes(12), &parent)?;
        // The lock gets its name only once it is held, or another cairn could take it for free.
        let lock = tempfile::NamedTempFile::new_in(folder.path())?;
        lock.as_file().lock()?;
        let _lock = lock.persist(folder.path().join(LOCK))?;
        Ok(Self { folder, _lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Where a file goes that a user has named. Windows takes `aux.h` for a device, and would lose what
/// is written there without an error.
pub fn path_in(folder: &Path, name: &str) -> io::Result<PathBuf> {
    match backend::can_name(name) {
        true => Ok(folder.join(name)),
        false => Err(io::Error::other(text!(
            "this system allows no file called {name}. Rename it, or grade on Linux or in WSL2",
            "acest sistem nu permite un fișier numit {name}. Redenumiți-l sau evaluați pe Linux ori în WSL2"
        ))),
    }
}

/// `$TMPDIR` counts on every system.
fn temporary_folder() -> PathBuf {
    env::var_os("TMPDIR").map_or_else(env::temp_dir, PathBuf::from)
}

fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|m| backend::is_own_folder(&m));
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // What cannot be removed now is tried again by the next run.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
