//! Takes out of a test's file what an editor on Windows adds, and changes no other byte.
//!
//! The data may be huge, or not text at all. Contests store a hash of the result, so it has to stay
//! the same from release to release.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::base::Data;
use crate::model::{Text, text};

/// DOS ends a text file with this.
const CTRL_Z: u8 = 0x1a;
/// How much of a file is enough to tell whether it is text.
const SAMPLE_BYTES: u64 = 4096;
/// Cleaned data that was larger than this goes to a file.
const MAX_HELD_BYTES: u64 = 1 << 18;

/// Drops a byte order mark, the Ctrl-Z that ends a text and the CRs before an LF, and turns UTF-16
/// into UTF-8. Data that needs none of that is returned uncopied; a large result is a file in `scratch`.
pub fn clean(data: &Data, scratch: &Path) -> io::Result<Data> {
    let (size, mut start) = (data.size()?, data.start(SAMPLE_BYTES)?);
    if has_zero_beside_each_character(&start) {
        return Err(refusal(text!(
            "it looks like UTF-16 text with no byte order mark",
            "pare text UTF-16 fără marcajul de ordine a octeților"
        )));
    }
    let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
    let is_text = start
        .iter()
        .all(|byte| matches!(*byte, b'\t'..=b'\r' | CTRL_Z | b' '..));
    let end_mark = encoding == UTF_8 && is_text && data.last_byte()? == Some(CTRL_Z);
    if encoding == UTF_8 && mark == 0 && !end_mark && !has_crlf(data.open()?)? {
        return Ok(data.clone());
    }

    let mut reader = data.open()?.take(size - u64::from(end_mark));
    reader.read_exact(&mut start[..mark])?;
    store(reader, size, encoding, scratch)
}

/// Only drops the CRs before an LF.
pub fn with_unix_lines(data: &Data, scratch: &Path) -> io::Result<Data> {
    store(data.open()?, data.size()?, UTF_8, scratch)
}

fn store(
    reader: impl BufRead,
    size: u64,
    encoding: &'static Encoding,
    scratch: &Path,
) -> io::Result<Data> {
    if size <= MAX_HELD_BYTES {
        return Ok(convert(reader, encoding, Vec::new())?.into());
    }
    let file = tempfile::Builder::new()
        .prefix("test-")
        .tempfile_in(scratch)?;
    convert(reader, encoding, BufWriter::new(file.as_file()))?.flush()?;
    Ok(Data::File(file.keep()?.1))
}

fn refusal(why: Text) -> io::Error {
    let message = why.then(
        "; ",
        text!("save it again as UTF-8", "salvați-l din nou ca UTF-8"),
    );
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// No program could read such a test, and a whole class would fail it.
fn has_zero_beside_each_character(start: &[u8]) -> bool {
    let fits = |read: fn([u8; 2]) -> u16| {
        let mut units = start.as_chunks().0.iter();
        units.all(|&unit| matches!(read(unit), 0x09..=0x0d | 0x20..=0x7e))
    };
    start.len() > 1 && (fits(u16::from_le_bytes) || fits(u16::from_be_bytes))
}

fn has_crlf(mut reader: impl BufRead) -> io::Result<bool> {
    while reader.skip_until(b'\r')? > 0 {
        if reader.fill_buf()?.first() == Some(&b'\n') {
            return Ok(true);
        }
    }
    Ok(false)
}

fn convert<W: Write>(mut from: impl BufRead, encoding: &'static Encoding, to: W) -> io::Result<W> {
    let mut lines = UnixLines { to, held_crs: 0 };
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut decoded = [0; 8192];
    loop {
        let chunk = from.fill_buf()?;
        let last = chunk.is_empty();
        let read = if encoding == UTF_8 {
            lines.push(chunk)?;
            chunk.len()
        } else {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(chunk, &mut decoded, last);
            if let DecoderResult::Malformed(..) = result {
                return Err(refusal(text!(
                    "it starts as UTF-16 text but is damaged",
                    "începe ca text UTF-16, dar este deteriorat"
                )));
            }
            lines.push(&decoded[..written])?;
            read
        };
        from.consume(read);
        if last {
            lines.release_crs()?;
            return Ok(lines.to);
        }
    }
}

/// Passes bytes on, holding back CRs until it is known whether an LF follows them.
struct UnixLines<W> {
    to: W,
    held_crs: u64,
}

impl<W: Write> UnixLines<W> {
    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        for (position, run) in bytes.split(|&byte| byte == b'\r').enumerate() {
            self.held_crs += u64::from(position > 0);
            match run.first() {
                None => continue,
                Some(b'\n') => self.held_crs = 0,
                Some(_) => self.release_crs()?,
            }
            self.to.write_all(run)?;
        }
        Ok(())
    }

    fn release_crs(&mut self) -> io::Result<()> {
        (0..std::mem::take(&mut self.held_crs)).try_for_each(|_| self.to.write_all(b"\r"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::encoding::tests::saved_forms;

    fn cleaned(bytes: &[u8]) -> io::Result<Vec<u8>> {
        clean(&bytes.to_vec().into(), Path::new("unused"))?.read()
    }

    #[test]
    fn test_data_is_the_same_in_every_form() {
        for form in saved_forms("3\n\n1 2 3\n") {
            assert_eq!(cleaned(&form).unwrap(), b"3\n\n1 2 3\n", "{form:?}");
        }
    }

    #[test]
    fn a_final_ctrl_z_is_dropped_from_text_only() {
        assert_eq!(cleaned(b"3\r\n\x1a").unwrap(), b"3\n");
        assert_eq!(cleaned(b"3\x1a").unwrap(), b"3");
        assert_eq!(cleaned(b"\x013\x1a").unwrap(), b"\x013\x1a");
    }

    #[test]
    fn other_bytes_are_untouched() {
        let binary: Vec<u8> = (0..=255).chain(*b"\r\r \x1a\r").collect();
        assert_eq!(cleaned(&binary).unwrap(), binary);
        assert_eq!(cleaned(b"a\0\x01\0").unwrap(), b"a\0\x01\0");
        let after_crlf = cleaned(&[b"\r\n", &binary[..]].concat()).unwrap();
        assert_eq!(after_crlf, [b"\n", &binary[..]].concat());
    }

    #[test]
    fn damaged_utf16_is_refused() {
        let error = cleaned(b"\xFF\xFE1\x002").unwrap_err();
        assert!(error.to_string().contains("UTF-16"));
    }

    #[test]
    fn utf16_with_no_mark_is_refused() {
        for bytes in [b"1\0\n\0", b"\x001\0\n"] {
            let error = cleaned(bytes).unwrap_err();
            assert!(error.to_string().contains("no byte order mark"));
        }
    }

    #[test]
    fn a_large_file_is_copied_only_if_it_changes() {
        let scratch = tempfile::tempdir().unwrap();
        let source = scratch.path().join("01.in");
        // Lines of an odd length put a CR at the end of some buffer.
        let text = "123\n".repeat(70_000);
        for form in saved_forms(&text) {
            std::fs::write(&source, &form).unwrap();
            let Data::File(path) = clean(&Data::File(source.clone()), scratch.path()).unwrap()
            else {
                panic!("held in memory");
            };
            assert_eq!(path == source, form == text.as_bytes());
            assert!(std::fs::read(path).unwrap() == text.as_bytes());
        }
    }
}
