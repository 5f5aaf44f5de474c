//! Takes out of a test's input what nobody can see, and a program that reads by lines trips over.
//!
//! To some problems those bytes are data, so it is done only when the teacher asks. Results are stored
//! under a hash of the tidied input, which therefore has to stay the same from release to release.

use std::io::{self, BufRead, BufWriter, Write};
use std::path::Path;

use crate::base::Data;

const SAMPLE_BYTES: u64 = 4096;

/// `None` if it is tidy already, or is not text. A large result is a file in `scratch`.
pub fn tidied(input: &Data, scratch: &Path) -> io::Result<Option<Data>> {
    if !is_untidy(input)? {
        return Ok(None);
    }
    if let Data::Memory(bytes) = input {
        let mut tidy = Vec::new();
        write_tidy(&bytes[..], &mut tidy)?;
        return Ok(Some(tidy.into()));
    }
    let (file, path) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
    let mut writer = BufWriter::new(file);
    write_tidy(input.open()?, &mut writer)?;
    writer.flush()?;
    Ok(Some(Data::File(path)))
}

pub fn is_untidy(input: &Data) -> io::Result<bool> {
    if input.start(SAMPLE_BYTES)?.contains(&0) {
        return Ok(false);
    }
    write_tidy(input.open()?, &mut io::sink())
}

/// Gives whether anything was changed.
fn write_tidy(mut input: impl BufRead, output: &mut impl Write) -> io::Result<bool> {
    let (mut line, mut is_changed) = (Vec::new(), false);
    let mut held_empty_lines = 0;
    // An empty line is data where it is the whole input, or the list that follows a count of 0.
    let mut may_end_empty = true;
    while input.read_until(b'\n', &mut line)? > 0 {
        let tidy = tidy_line(&line);
        is_changed |= line.strip_suffix(b"\n") != Some(&tidy);
        if tidy.is_empty() {
            held_empty_lines += 1;
        } else {
            output.write_all(&b"\n".repeat(held_empty_lines))?;
            output.write_all(&tidy)?;
            output.write_all(b"\n")?;
            held_empty_lines = 0;
            may_end_empty = tidy.split(|&byte| byte == b' ').any(|word| word == b"0");
        }
        line.clear();
    }
    if held_empty_lines > 0 && may_end_empty {
        output.write_all(b"\n")?;
        held_empty_lines -= 1;
    }
    Ok(is_changed || held_empty_lines > 0)
}

/// Without its line end. Inside a line, spaces are plainly no data only between numbers.
fn tidy_line(line: &[u8]) -> Vec<u8> {
    let mut line = line.trim_ascii_end().to_vec();
    let is_number = |word: &[u8]| {
        let is_part = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
        word.iter().all(is_part) && word.last().is_none_or(u8::is_ascii_digit)
    };
    if line.split(|&byte| byte == b' ').all(is_number) {
        line.dedup_by(|a, b| *a == b' ' && *b == b' ');
        if line.first() == Some(&b' ') {
            line.remove(0);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidy(input: &str) -> Option<String> {
        let tidy = tidied(&input.to_owned().into(), Path::new("unused")).unwrap()?;
        Some(String::from_utf8(tidy.read().unwrap()).unwrap())
    }

    #[test]
    fn what_cannot_be_seen_is_taken_out() {
        for (input, expected) in [
            ("hello you", "hello you\n"),
            ("1 \n9\t\n", "1\n9\n"),
            (" 3\n1  -2   3.5\n", "3\n1 -2 3.5\n"),
            ("a\n\nb\n \n\n", "a\n\nb\n"),
            ("0\n\n\n", "0\n\n"),
        ] {
            assert_eq!(tidy(input).as_deref(), Some(expected));
            assert_eq!(tidy(expected), None);
        }
    }

    #[test]
    fn what_may_be_data_stays() {
        for input in [
            "",
            "\n",
            "0\n\n",
            "  two  words\n",
            " .  .\n",
            "1\t2\n",
            "\0 ",
        ] {
            assert_eq!(tidy(input), None, "{input:?}");
        }
    }
}
