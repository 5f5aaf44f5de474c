//! Opens an archive of any format as a zip, so that one set of checks serves them all.
//!
//! One that was cut short is refused, and no header is held in memory beyond a bound.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use flate2::read::MultiGzDecoder;
use sevenz_rust2::{ArchiveReader, Error, Password};
use zip::ZipArchive;

use super::error::Fault;
use super::meter::Meter;
use super::repack::Repacked;
use crate::model::MIB;

/// Enough for the dictionary of 7-Zip's strongest setting.
const SEVEN_ZIP_MEMORY_KIB: usize = 320 << 10;
/// Enough for the list of a hundred thousand files, and for the dictionary that it is packed with.
const SEVEN_ZIP_HEADER_KIB: usize = 20 << 10;
/// Where a tar's first header says `ustar`.
const TAR_MARK: std::ops::Range<usize> = 257..262;
/// For one file's name and attributes.
const TAR_HEADER_BYTES: u64 = 4 * MIB;

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub type Zip = ZipArchive<Box<dyn Source>>;

pub enum Stream {
    SevenZip,
    Tar,
    GzippedTar,
}

/// A .7z or a tar is one stream, so even the files that will be left out are unpacked. Their bytes
/// are taken off `room`, also when the archive is then refused.
pub fn open(mut source: Box<dyn Source>, room: &mut u64) -> Result<Zip, Fault> {
    let listing_room = (*room / 16).max(MIB);
    let mut start = Vec::new();
    let read = (source.by_ref().take(TAR_MARK.end as u64)).read_to_end(&mut start);
    read.and_then(|_| source.rewind()).map_err(Fault::Io)?;
    let stream = match start[..] {
        [b'P', b'K', 3, 4, ..] => return whole_zip(source, listing_room),
        [b'7', b'z', 0xBC, 0xAF, 0x27, 0x1C, ..] => Stream::SevenZip,
        [0x1F, 0x8B, ..] => Stream::GzippedTar,
        _ if start.get(TAR_MARK) == Some(b"ustar") => Stream::Tar,
        // A zip that unpacks itself starts with a program.
        _ => return zip(source, listing_room),
    };
    let file = tempfile::tempfile().map_err(Fault::NoRoom)?;
    let repacked = Repacked::new(BufWriter::new(&file), listing_room);
    repack(stream, source, repacked, room)?;
    zip(Box::new(BufReader::new(file)), u64::MAX)
}

/// A zip is read from its end. If that is missing, the end of a zip inside it is found instead.
fn whole_zip(source: Box<dyn Source>, listing_room: u64) -> Result<Zip, Fault> {
    let zip = zip(source, listing_room)?;
    if zip.offset() > 0 {
        return Err(Fault::Damaged);
    }
    Ok(zip)
}

fn zip(source: Box<dyn Source>, listing_room: u64) -> Result<Zip, Fault> {
    let (source, meter) = Meter::on(source);
    meter.allow(listing_room);
    let zip = Zip::new(Box::new(source));
    if meter.was_exceeded() {
        return Err(Fault::HugeListing);
    }
    meter.allow(u64::MAX);
    zip.map_err(|_| Fault::Damaged)
}

pub fn repack(
    stream: Stream,
    source: impl Source,
    mut to: Repacked<impl Write>,
    room: &mut u64,
) -> Result<(), Fault> {
    match stream {
        Stream::SevenZip => from_seven_zip(source, &mut to, room)?,
        Stream::Tar => from_tar(source, &mut to, room)?,
        Stream::GzippedTar => from_tar(MultiGzDecoder::new(source), &mut to, room)?,
    }
    to.finish()
}

fn from_seven_zip(
    mut source: impl Source,
    to: &mut Repacked<impl Write>,
    room: &mut u64,
) -> Result<(), Fault> {
    let size = seven_zip_size(&mut source)?;
    *room = room.checked_sub(size).ok_or(Fault::TooLarge(*room))?;
    let mut reader =
        ArchiveReader::new_with_memory_limit(source, Password::empty(), SEVEN_ZIP_MEMORY_KIB)
            .map_err(seven_zip_fault)?;
    reader.set_thread_count(1);
    let mut added = Ok(());
    let read = reader.for_each_entries(|entry, content| {
        added = if entry.is_directory {
            to.add_folder(&entry.name)
        } else {
            to.add_file(&entry.name, entry.size, content)
        };
        match added {
            Ok(()) => Ok(true),
            Err(_) => Err(Error::Other("the cause is in `added`".into())),
        }
    });
    added?;
    read.map_err(seven_zip_fault)
}

/// The library has one limit for a header and for a dictionary, so the header is tried first alone.
fn seven_zip_size(source: &mut impl Source) -> Result<u64, Fault> {
    let password = Password::empty();
    match sevenz_rust2::Archive::read_with_memory_limit(source, &password, SEVEN_ZIP_HEADER_KIB) {
        Ok(archive) => {
            let sizes = archive.files.iter().map(|file| file.size);
            Ok(sizes.fold(0, u64::saturating_add))
        }
        Err(Error::MaxMemLimited { .. }) => Err(Fault::HugeListing),
        Err(error) => Err(seven_zip_fault(error)),
    }
}

fn seven_zip_fault(error: Error) -> Fault {
    match error {
        Error::PasswordRequired | Error::MaybeBadPassword(_) => Fault::Encrypted,
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => Fault::Encrypted,
        Error::UnsupportedCompressionMethod(_) | Error::MaxMemLimited { .. } => Fault::Method,
        _ => Fault::Damaged,
    }
}

fn from_tar(source: impl Read, to: &mut Repacked<impl Write>, room: &mut u64) -> Result<(), Fault> {
    let most = *room;
    let mut source = source.take(most);
    let copied = copy_tar(&mut source, to).and_then(|()| expect_only_zeros(&mut source));
    *room = source.limit();
    if *room == 0 {
        return Err(Fault::TooLarge(most));
    }
    copied
}

/// Reads up to the tar's end mark.
fn copy_tar(source: impl Read, to: &mut Repacked<impl Write>) -> Result<(), Fault> {
    let (source, meter) = Meter::on(source);
    let fault = |_: io::Error| {
        if meter.was_exceeded() {
            Fault::HugeListing
        } else {
            Fault::Damaged
        }
    };
    let mut archive = tar::Archive::new(source);
    meter.allow(TAR_HEADER_BYTES);
    for entry in archive.entries().map_err(fault)? {
        let mut entry = entry.map_err(fault)?;
        meter.allow(u64::MAX);
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        // Content that is not read here is passed over on the way to the next header.
        let mut unread = entry.header().entry_size().unwrap_or(0);
        match entry.header().entry_type() {
            tar::EntryType::XGlobalHeader => {}
            tar::EntryType::Directory => to.add_folder(&name)?,
            tar::EntryType::Regular => {
                to.add_file(&name, entry.size(), &mut entry)?;
                unread = 0;
            }
            _ => {
                let target = entry.link_name_bytes().unwrap_or_default();
                to.add_link(&name, &String::from_utf8_lossy(&target))?;
            }
        }
        meter.allow(unread.saturating_add(TAR_HEADER_BYTES));
    }
    // The library takes a file that ends between two entries for a whole one.
    if meter.met_the_end() {
        return Err(Fault::Damaged);
    }
    Ok(())
}

/// Anything else after the end mark is files that would be lost. Reading on also reaches the
/// checksum of a .tar.gz.
fn expect_only_zeros(rest: impl Read) -> Result<(), Fault> {
    for byte in BufReader::new(rest).bytes() {
        if !matches!(byte, Ok(0)) {
            return Err(Fault::Damaged);
        }
    }
    Ok(())
}
