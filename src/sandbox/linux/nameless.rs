//! Files without a name: made so by `tmpfile()`, or deleted while they are still in use.
//!
//! They take room on the disk, and no list of the work folder shows them. The filters leave a
//! program two ways to hold one, a descriptor and a mapping, and `/proc` shows both.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// What a command gets for `O_TMPFILE`, whichever folder it named: C's `tmpfile()` knows only `/tmp`.
///
/// It is made and then deleted, since the launcher would wait for itself if it used that flag.
pub fn create_in(folder: &Path) -> io::Result<File> {
    let path = folder.join(".tmpfile");
    let file = File::create_new(&path)?;
    fs::remove_file(&path)?;
    Ok(file)
}

/// Whether the process holds more than `most` bytes in nameless files of `folder`.
///
/// The size of one that is only mapped cannot be asked, so it counts as `most`.
pub fn exceed(pid: i32, folder: &Path, most: u64) -> bool {
    let Some(thread) = live_thread(pid) else {
        return false;
    };
    let mut sizes = open_files(&thread);
    let mut total: u64 = sizes.values().sum();
    for inode in mapped_files(&thread, folder) {
        if total > most {
            break;
        }
        sizes.entry(inode).or_insert_with(|| {
            total += most;
            most
        });
    }
    total > most
}

/// Its folder in `/proc`. Once the first thread has ended, the process's own folder shows nothing.
fn live_thread(pid: i32) -> Option<PathBuf> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    threads
        .map(|thread| thread.path())
        .find(|thread| thread.join("exe").read_link().is_ok())
}

/// The size of each, by its inode.
fn open_files(thread: &Path) -> HashMap<u64, u64> {
    let descriptors = fs::read_dir(thread.join("fd")).into_iter().flatten();
    descriptors
        .filter_map(|descriptor| descriptor.ok()?.path().metadata().ok())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (file.ino(), file.len()))
        .collect()
}

/// An inode for each mapping. Outside `folder`, a deleted file is a library that was upgraded.
fn mapped_files(thread: &Path, folder: &Path) -> impl Iterator<Item = u64> {
    let folder = folder.to_string_lossy().into_owned();
    let maps = File::open(thread.join("maps")).into_iter();
    let lines = maps.flat_map(|maps| BufReader::new(maps).split(b'\n').map_while(Result::ok));
    lines.filter_map(move |line| {
        let line = String::from_utf8_lossy(&line);
        if line.ends_with(" (deleted)") && line.contains(&folder) {
            line.split_whitespace().nth(4)?.parse().ok()
        } else {
            None
        }
    })
}
