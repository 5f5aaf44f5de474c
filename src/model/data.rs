//! Bytes that may be too many to hold, and the part of them that a report shows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A test's input or answer, or a file of a problem. It need not be UTF-8.
#[derive(Clone, Debug)]
pub enum Data {
    Memory(Arc<[u8]>),
    File(PathBuf),
}

impl Data {
    pub fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(&bytes[..]),
            Self::File(path) => Box::new(BufReader::with_capacity(1 << 16, File::open(path)?)),
        })
    }

    pub fn size(&self) -> io::Result<u64> {
        match self {
            Self::Memory(bytes) => Ok(bytes.len() as u64),
            Self::File(path) => Ok(path.metadata()?.len()),
        }
    }

    /// The whole of it, for data that is known to be small.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.to_vec()),
            Self::File(path) => std::fs::read(path),
        }
    }

    pub fn copy_to(&self, file: &mut File) -> io::Result<u64> {
        match self {
            Self::Memory(bytes) => io::Write::write_all(file, bytes).map(|()| bytes.len() as u64),
            Self::File(path) => io::copy(&mut File::open(path)?, file),
        }
    }

    /// A copy that outlives the original: in memory if it is small, and otherwise in `folder`.
    pub fn keep_in(&self, folder: &Path) -> io::Result<Self> {
        const MOST_HELD: u64 = 1 << 16;
        if self.size()? <= MOST_HELD {
            return Ok(self.read()?.into());
        }
        let (mut file, path) = tempfile::NamedTempFile::new_in(folder)?.keep()?;
        self.copy_to(&mut file)?;
        Ok(Self::File(path))
    }

    pub fn excerpt(&self) -> io::Result<Excerpt> {
        Excerpt::read(self.open()?, self.size()?)
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

/// The start of some data, with what is not UTF-8 replaced. Whatever shows it must escape it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    /// The size of the whole, in bytes.
    pub size: u64,
}

impl Excerpt {
    pub const MAX_BYTES: u64 = 512;

    pub fn read(data: impl Read, size: u64) -> io::Result<Self> {
        let mut start = Vec::new();
        data.take(Self::MAX_BYTES).read_to_end(&mut start)?;
        let text = String::from_utf8_lossy(&start).into_owned();
        Ok(Self { text, size })
    }

    pub fn lines(&self) -> Vec<&str> {
        Self::lines_of(&self.text)
    }

    /// Without the white space at their ends, which no checker counts.
    pub fn lines_of(text: &str) -> Vec<&str> {
        let lines = text.trim_ascii_end().lines();
        lines.map(str::trim_ascii_end).collect()
    }

    /// The lines of both, as far as they are known whole on both sides.
    pub fn comparable(both: [&Self; 2]) -> [Vec<&str>; 2] {
        let mut lines = both.map(Self::lines);
        let known = (both.iter().zip(&lines))
            .filter(|(excerpt, _)| excerpt.is_cut())
            .map(|(_, lines)| lines.len().saturating_sub(1))
            .min();
        (lines.iter_mut()).for_each(|lines| lines.truncate(known.unwrap_or(usize::MAX)));
        lines
    }

    pub fn is_cut(&self) -> bool {
        self.size > Self::MAX_BYTES
    }
}
