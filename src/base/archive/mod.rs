//! Reads zips, and .7z and tar archives, that nobody has vouched for.
//!
//! Opening one checks its whole table of contents against the caller's [`Limits`] and inflates
//! nothing. After that every [`Entry`] is a plain file or folder with a relative name of its own,
//! which cannot leave the folder that it is joined to, and it yields no more than its stated size.

mod error;
mod formats;
mod meter;
mod names;
mod repack;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

pub use error::ArchiveError;
use error::Fault;
use formats::{Source, Zip};
pub use names::CodePage;
use zip::CompressionMethod;
use zip::result::ZipError;

use super::libraries;

/// How many folders deep a path may go.
pub const MAX_DEPTH: usize = 64;

/// Totals for a zip and for all the zips that are opened inside it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Unpacked.
    pub bytes: u64,
    pub entries: usize,
    /// 1 allows no zip inside the zip.
    pub depth: usize,
    /// For students' work: links, and paths that go wrong inside a folder, are listed and not
    /// refused. Hidden folders and libraries count for nothing.
    pub is_lenient: bool,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// In NFC, with `/` between its parts, none of which is empty, `.` or `..`.
    pub name: String,
    pub size: u64,
    pub is_folder: bool,
    /// It stands for a whole folder of libraries, whose files are left out.
    pub is_library: bool,
    /// It stands for a path that is too long or leaves its folder, and has only the start of it.
    pub is_cut: bool,
    /// Only if the limits are lenient, or after [`Archive::open_with_links`].
    /// Its content is the path that it names, unchecked.
    pub is_link: bool,
    index: usize,
}

pub struct Archive {
    name: String,
    zip: Zip,
    entries: Vec<Entry>,
    code_page: CodePage,
    /// What the zips inside this one may still take.
    left: Limits,
}

impl Archive {
    /// `name` is what refusals call the zip.
    pub fn open(
        path: &Path,
        name: &str,
        limits: Limits,
        page: CodePage,
    ) -> Result<Self, ArchiveError> {
        Self::open_with_links(path, name, limits, page)?.without_links()
    }

    pub fn open_with_links(
        path: &Path,
        name: &str,
        limits: Limits,
        page: CodePage,
    ) -> Result<Self, ArchiveError> {
        let file = File::open(path).map_err(|error| Fault::Io(error).of(name, None))?;
        Self::new(Box::new(BufReader::new(file)), name, limits, page, &mut 0)
    }

    pub fn of_bytes(bytes: bytes::Bytes, name: &str, limits: Limits) -> Result<Self, ArchiveError> {
        let source = Box::new(Cursor::new(bytes));
        Self::new(source, name, limits, CodePage::default(), &mut 0)?.without_links()
    }

    fn without_links(self) -> Result<Self, ArchiveError> {
        match self
            .entries
            .iter()
            .find(|entry| entry.is_link && !self.left.is_lenient)
        {
            Some(link) => Err(Fault::Link.of(&self.name, Some(&link.name))),
            None => Ok(self),
        }
    }

    /// `repacked` counts the bytes that had to be unpacked in order to list the files.
    fn new(
        source: Box<dyn Source>,
        name: &str,
        limits: Limits,
        code_page: CodePage,
        repacked: &mut u64,
    ) -> Result<Self, ArchiveError> {
        let mut room = limits.bytes;
        let zip = formats::open(source, &mut room);
        *repacked = limits.bytes - room;
        let zip = zip.map_err(|fault| fault.of(name, None))?;
        if zip.has_duplicate_names() {
            return Err(Fault::Repeated.of(name, None));
        }
        let mut left = Limits {
            depth: limits.depth.saturating_sub(1),
            ..limits
        };
        let headers = (0..zip.len())
            .filter(|_| limits.is_lenient)
            .filter_map(|at| zip.by_index_data(at).ok());
        let all: HashSet<String> = headers
            .filter_map(|it| names::relative(&code_page.decode(it.name_raw())))
            .collect();
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        for index in 0..zip.len() {
            let header = (zip.by_index_data(index)).map_err(|_| Fault::Damaged.of(name, None))?;
            // The zip crate has put a Unicode Path field (0x7075) in the place of the raw name.
            let written = code_page.decode(header.name_raw());
            let refuse = |fault: Fault| fault.of(name, Some(&written));
            let (path, is_cut) = match names::checked(&written) {
                Ok(path) => (path, false),
                // In a class's zip, the folder is one student's.
                Err(fault) => {
                    let start = names::safe_start(&written).filter(|_| limits.is_lenient);
                    (start.ok_or_else(|| refuse(fault))?, true)
                }
            };
            let is_folder = !is_cut && (path.is_empty() || written.ends_with(['/', '\\']));
            if limits.is_lenient
                && let Some(folder) = libraries::around(&path, |it| all.contains(it))
            {
                if seen.insert(format!("{folder}/")) {
                    let name = folder.to_owned();
                    entries.push(Entry {
                        name,
                        size: 0,
                        is_folder: true,
                        is_library: true,
                        is_cut: false,
                        is_link: false,
                        index,
                    });
                }
                continue;
            }
            left.entries = (left.entries.checked_sub(1))
                .ok_or_else(|| Fault::TooMany(limits.entries).of(name, None))?;
            if header.encrypted() {
                return Err(refuse(Fault::Encrypted));
            } else if !is_folder && !is_supported(header.compression()) {
                return Err(refuse(Fault::Method));
            } else if !is_folder && !seen.insert(path.clone()) {
                if is_cut {
                    continue;
                }
                return Err(refuse(Fault::Repeated));
            }
            left.bytes = (left.bytes.checked_sub(header.size()))
                .ok_or_else(|| refuse(Fault::TooLarge(limits.bytes)))?;
            if !path.is_empty() {
                entries.push(Entry {
                    name: path,
                    size: header.size(),
                    is_folder,
                    is_library: false,
                    is_cut,
                    is_link: header.is_symlink(),
                    index,
                });
            }
        }
        Ok(Self {
            name: name.to_owned(),
            zip,
            entries,
            code_page,
            left,
        })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Streams an entry. Its checksum is known only at the end: discard the copy after a refusal.
    pub fn copy(&mut self, entry: &Entry, to: &mut impl Write) -> Result<(), ArchiveError> {
        let refuse = |fault: Fault| fault.of(&self.name, Some(&entry.name));
        let from = self
            .zip
            .by_index(entry.index)
            .map_err(|error| match error {
                ZipError::CompressionMethodNotSupported(_) => refuse(Fault::Method),
                _ => refuse(Fault::Damaged),
            })?;
        copy_exactly(from, entry.size, to, Fault::Io).map_err(refuse)
    }

    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>, ArchiveError> {
        let mut bytes = Vec::new();
        self.copy(entry, &mut bytes).map(|()| bytes)
    }

    /// Opens an entry as a zip, in memory. It gets at most `share` of this zip's limits, so that
    /// one such zip cannot starve the others, and what it used is then taken off them.
    pub fn nested<T>(
        &mut self,
        entry: &Entry,
        share: Limits,
        visit: impl FnOnce(&mut Self) -> Result<T, ArchiveError>,
    ) -> Result<T, ArchiveError> {
        let limits = Limits {
            bytes: self.left.bytes.min(share.bytes),
            entries: self.left.entries.min(share.entries),
            depth: self.left.depth.min(share.depth),
            ..share
        };
        if limits.depth == 0 {
            return Err(Fault::TooDeep.of(&entry.name, None));
        } else if entry.size > share.bytes {
            return Err(Fault::TooLarge(share.bytes).of(&entry.name, None));
        }
        let (source, mut repacked) = (Box::new(Cursor::new(self.read(entry)?)), 0);
        let inner = Self::new(source, &entry.name, limits, self.code_page, &mut repacked);
        self.left.bytes -= repacked;
        let mut inner = (inner.and_then(Self::without_links)).map_err(|it| it.within(share))?;
        let outcome = visit(&mut inner);
        let used = (limits.bytes - inner.left.bytes).saturating_sub(repacked);
        self.left.bytes -= used;
        self.left.entries -= limits.entries - inner.left.entries;
        outcome
    }
}

/// Content of any other size is damaged. `cannot_write` names a failure on the other side.
fn copy_exactly(
    mut from: impl Read,
    size: u64,
    to: &mut impl Write,
    cannot_write: fn(io::Error) -> Fault,
) -> Result<(), Fault> {
    let mut buffer = [0; 1 << 15];
    let mut expected = size;
    loop {
        let count = match from.read(&mut buffer) {
            Ok(0) if expected == 0 => return Ok(()),
            Ok(count) if (1..=expected).contains(&(count as u64)) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            _ => return Err(Fault::Damaged),
        };
        expected -= count as u64;
        to.write_all(&buffer[..count]).map_err(cannot_write)?;
    }
}

fn is_supported(method: CompressionMethod) -> bool {
    use CompressionMethod::{Deflate64, Deflated, Stored};
    matches!(method, Stored | Deflated | Deflate64)
}
