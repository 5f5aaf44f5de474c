//! Writes the zip that stands in for a .7z or a tar.
//!
//! A failure to read is the archive's fault, and a failure to write is the temporary disk's.

use std::io::{self, Read, Write};

use zip::result::ZipError;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZIP64_BYTES_THR, ZipWriter};

use super::error::Fault;
use super::names::MAX_PATH_BYTES;

const STORED: SimpleFileOptions =
    SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
/// About what an entry takes in memory, besides its name.
const ENTRY_BYTES: u64 = 256;
/// No system makes a link to a longer path.
const MAX_TARGET_BYTES: usize = 4096;

pub struct Repacked<W: Write> {
    zip: ZipWriter<StreamWriter<FailsOnce<W>>>,
    /// What the list of files may still take.
    listing_room: u64,
}

impl<W: Write> Repacked<W> {
    pub fn new(to: W, listing_room: u64) -> Self {
        let zip = ZipWriter::new_stream(FailsOnce(Some(to)));
        Self { zip, listing_room }
    }

    pub fn add_folder(&mut self, name: &str) -> Result<(), Fault> {
        let name = self.listed(name)?;
        self.zip.add_directory(name, STORED).map_err(fault)
    }

    pub fn add_link(&mut self, name: &str, target: &str) -> Result<(), Fault> {
        let name = self.listed(name)?;
        let target = &target[..target.floor_char_boundary(MAX_TARGET_BYTES)];
        self.zip.add_symlink(name, target, STORED).map_err(fault)
    }

    pub fn add_file(&mut self, name: &str, size: u64, content: impl Read) -> Result<(), Fault> {
        let name = self.listed(name)?;
        let options = STORED.large_file(size >= ZIP64_BYTES_THR);
        self.zip.start_file(name, options).map_err(fault)?;
        super::copy_exactly(content.take(size), size, &mut self.zip, Fault::NoRoom)
    }

    pub fn finish(self) -> Result<(), Fault> {
        let mut written = self.zip.finish().map_err(fault)?;
        written.flush().map_err(Fault::NoRoom)
    }

    /// A name that is too long stays too long, so that it is refused as it would be in any zip.
    fn listed(&mut self, name: &str) -> Result<String, Fault> {
        let mut listed = name[..name.floor_char_boundary(2 * MAX_PATH_BYTES)].to_owned();
        if listed.len() < name.len() {
            // The number is different for each entry.
            listed += &format!("{:0MAX_PATH_BYTES$}", self.listing_room);
        }
        let room = self
            .listing_room
            .checked_sub(ENTRY_BYTES + listed.len() as u64);
        self.listing_room = room.ok_or(Fault::HugeListing)?;
        Ok(listed)
    }
}

fn fault(error: ZipError) -> Fault {
    match error {
        ZipError::Io(error) => Fault::NoRoom(error),
        // With names and sizes in bounds, the writer refuses nothing else.
        _ => Fault::Repeated,
    }
}

/// Discards what follows a failure. A `ZipWriter` writes on when it is dropped, and would print the
/// second failure on the terminal.
struct FailsOnce<W>(Option<W>);

impl<W: Write> Write for FailsOnce<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(mut writer) = self.0.take() {
            writer.write_all(bytes)?;
            self.0 = Some(writer);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(mut writer) = self.0.take() {
            writer.flush()?;
            self.0 = Some(writer);
        }
        Ok(())
    }
}
