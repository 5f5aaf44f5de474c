//! One cairn to a folder.
//!
//! The first one locks a file in the folder, and the system lets go of it however that cairn ends.
//! Its address holds the key, so it is not left there, where others may read it, but among the
//! user's own files. A second lock, beside the address, says that it is a running cairn's.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::guard::Guard;
use crate::base::{Explain, folders, tree};
use crate::model::text;
use crate::sandbox;

const LOCK_FILE: &str = ".cairn.lock";
/// How long the first cairn may take between locking the folder and leaving its address.
const PATIENCE: Duration = Duration::from_secs(2);
/// A process that a cairn was starting as it was killed holds its locks a moment longer.
const LINGERING: Duration = Duration::from_millis(400);
const NAP: Duration = Duration::from_millis(20);

pub enum Claimed {
    Ours(Claim),
    /// This user's other cairn has the folder.
    Taken {
        address: String,
    },
}

/// The folder is ours for as long as this lives.
pub struct Claim {
    /// `None` for a user with no home folder.
    note: Option<Note>,
    locks: Vec<File>,
}

/// Where a cairn leaves its address, for the next one on the same folder.
struct Note {
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Listening {
    address: String,
    port: u16,
}

/// Makes the folder if there is none.
pub fn claim(folder: &Path) -> Result<Claimed> {
    let shown = folder.display();
    let (lock, note) = open(folder).explain(|| {
        text!(
            "cannot work in {shown}. Name a folder that you can write in",
            "nu se poate lucra în {shown}. Alegeți un dosar în care puteți scrie"
        )
    })?;
    let deadline = Instant::now() + PATIENCE;
    loop {
        let running_at = || note.as_ref().and_then(Note::running_at);
        if running_at().is_some() {
            std::thread::sleep(LINGERING);
            if let Some(address) = running_at() {
                return Ok(Claimed::Taken { address });
            }
        }
        // Some network disks lock nothing. There the note alone keeps a second cairn out.
        if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            let locks = vec![lock];
            return Ok(Claimed::Ours(Claim { note, locks }));
        }
        if Instant::now() > deadline {
            bail!(text!(
                "{shown} is open in the cairn of another user, or of another computer. Stop that \
                 one first",
                "{shown} este deschis în cairn de alt utilizator sau de pe alt calculator. \
                 Opriți-l întâi pe acela"
            ));
        }
        std::thread::sleep(NAP);
    }
}

fn open(folder: &Path) -> io::Result<(File, Option<Note>)> {
    fs::create_dir_all(folder)?;
    let folder = dunce::canonicalize(folder)?;
    let path = folder.join(LOCK_FILE);
    // Another user's file may be closed to writing, and can be locked all the same.
    let mut options = File::options();
    let lock = options.create(true).read(true).append(true).open(&path);
    let lock = lock.or_else(|error| File::open(&path).map_err(|_| error))?;
    let name = blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex();
    let note = folders::addresses().map(|notes| Note {
        path: notes.join(format!("{name:.32}.json")),
    });
    Ok((lock, note))
}

impl Claim {
    /// That of the last cairn on this folder. On the same port its tabs can carry on, and hand in
    /// what was typed while it was stopped.
    pub fn last_port(&self) -> Option<u16> {
        Some(self.note.as_ref()?.read()?.port)
    }

    /// Where the address cannot be left, a second cairn is still kept out.
    pub fn publish(&mut self, guard: &Guard) {
        let listening = Listening {
            address: guard.address(),
            port: guard.port(),
        };
        if let Some(Ok(lock)) = self.note.as_ref().map(|note| note.write(&listening)) {
            self.locks.push(lock);
        }
    }
}

impl Note {
    fn read(&self) -> Option<Listening> {
        serde_json::from_slice(&fs::read(&self.path).ok()?).ok()
    }

    /// A file of its own, since Windows lets nobody else read a locked one.
    fn lock_file(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    fn running_at(&self) -> Option<String> {
        match File::open(self.lock_file()).ok()?.try_lock_shared() {
            Err(TryLockError::WouldBlock) => Some(self.read()?.address),
            _ => None,
        }
    }

    /// It counts until the file that is returned is closed.
    fn write(&self, listening: &Listening) -> io::Result<File> {
        let notes = self.path.with_file_name("");
        tree::create_private(&notes)?;
        let mut file = tempfile::NamedTempFile::new_in(&notes)?;
        sandbox::make_secret(file.path())?;
        file.write_all(&serde_json::to_vec(listening)?)?;
        file.persist(&self.path)?;
        let lock = tree::open_private(&self.lock_file())?;
        lock.lock()?;
        Ok(lock)
    }
}
