//! What a command has written, and whether the disk had room for it.

use std::fs::{self, DirEntry, Metadata};
use std::io;

use super::{RunSpec, backend};
use crate::model::MIB;

/// A disk with less room than this counts as full, since it may have been so between two polls.
const LEAST_ROOM: u64 = MIB;

pub fn is_full(spec: &RunSpec) -> bool {
    backend::free_space(&spec.folder).is_ok_and(|free| free < LEAST_ROOM)
}

/// `streams` are the sizes of its two outputs.
pub fn is_over_budget(
    spec: &RunSpec,
    streams: [u64; 2],
    metadata: impl Fn(&DirEntry) -> io::Result<Metadata>,
) -> bool {
    let mut total: u64 = streams.iter().sum();
    let mut count = 0;
    let mut folders = vec![spec.folder.clone()];
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            // A path too long to list could hide anything.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return true,
            Err(_) => continue,
        };
        for entry in entries.flatten() {
            count += 1;
            if count > spec.budget.files {
                return true;
            }
            match metadata(&entry) {
                Ok(found) if found.is_dir() => folders.push(entry.path()),
                Ok(found) => total += found.len(),
                // The command has just deleted it.
                Err(_) => {}
            }
        }
    }
    total > spec.budget.disk
}
