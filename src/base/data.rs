//! Bytes that may be too many to hold.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use crate::model::Excerpt;

/// A test's input or answer, or a file of a problem. It need not be UTF-8.
#[derive(Clone, Debug)]
pub enum Data {
    Memory(Bytes),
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

    /// Its first bytes, `most` of them at most.
    pub fn start(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        self.open()?.take(most).read_to_end(&mut start)?;
        Ok(start)
    }

    pub fn last_byte(&self) -> io::Result<Option<u8>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.last().copied()),
            Self::File(path) => {
                let (mut file, mut last) = (File::open(path)?, Vec::new());
                file.seek(SeekFrom::Start(self.size()?.saturating_sub(1)))?;
                file.take(1).read_to_end(&mut last)?;
                Ok(last.pop())
            }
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
        let (size, mut start) = (self.size()?, Vec::new());
        (self.open()?.take(Excerpt::MAX_BYTES)).read_to_end(&mut start)?;
        let text = super::encoding::for_display(&start, size > Excerpt::MAX_BYTES);
        Ok(Excerpt { text, size })
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

impl From<Bytes> for Data {
    fn from(bytes: Bytes) -> Self {
        Self::Memory(bytes)
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}
