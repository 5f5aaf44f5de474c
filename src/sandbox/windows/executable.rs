//! Reads and changes the header of an `.exe`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::retry;
use crate::model::MIB;
use crate::sandbox::Executable;

/// Where the file says that its header is.
const HEADER_POINTER: u64 = 0x3c;
/// These count from the header's start, and are the same for 32 and 64 bits.
const MAGIC: u64 = 24;
const IMAGE_SIZE: u64 = 80;
const STACK_SIZE: u64 = 96;
const MAGIC_OF_32_BITS: u16 = 0x10b;

struct Header {
    file: File,
    start: u64,
}

impl Header {
    fn of(file: File) -> io::Result<Self> {
        let mut header = Self { file, start: 0 };
        header.start = u32::from_le_bytes(header.field(HEADER_POINTER)?).into();
        match &header.field(0)? {
            b"PE\0\0" => Ok(header),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn field<const N: usize>(&mut self, at: u64) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.file.seek(SeekFrom::Start(self.start + at))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// `None` if the file is not a native executable.
pub fn inspect(executable: &Path) -> Option<Executable> {
    let mut header = Header::of(retry::while_held(|| File::open(executable)).ok()?).ok()?;
    Some(Executable {
        size: u32::from_le_bytes(header.field(IMAGE_SIZE).ok()?).into(),
        needs_libraries: true,
    })
}

/// Windows takes the stack's size from the executable. Writing it there, and not asking the linker,
/// serves every language, and lets one build serve every limit.
pub fn set_stack(executable: &Path, size: u64) -> io::Result<()> {
    let open = || File::options().read(true).write(true).open(executable);
    let mut header = Header::of(retry::while_held(open)?)?;
    // The system's own threads reserve as much again, and 32 bits span only 2 GiB.
    let (most, width) = match u16::from_le_bytes(header.field(MAGIC)?) {
        MAGIC_OF_32_BITS => (256 * MIB, 4),
        _ => (u64::MAX, 8),
    };
    header
        .file
        .seek(SeekFrom::Start(header.start + STACK_SIZE))?;
    header
        .file
        .write_all(&size.min(most).to_le_bytes()[..width])
}
