//! The inputs that a group has already, and that are not worth choosing again.

use std::collections::HashSet;

use crate::base::Data;

/// They are read whenever the problem is loaded, and a larger one is unlikely to be chosen too.
const MOST_BYTES: u64 = 64 << 10;

#[derive(Debug, Default)]
pub struct Stored(HashSet<blake3::Hash>);

impl Stored {
    /// One that cannot be read is reported when its own test is prepared.
    pub fn of(inputs: &[Data]) -> Self {
        let is_small = |input: &&Data| input.size().is_ok_and(|size| size <= MOST_BYTES);
        let contents = inputs.iter().filter(is_small).flat_map(Data::read);
        Self(contents.map(|it| key(&it)).collect())
    }

    pub fn has(&self, input: &[u8]) -> bool {
        !self.0.is_empty() && self.0.contains(&key(input))
    }
}

/// The way in which an editor starts a file and ends its lines makes no other input.
fn key(input: &[u8]) -> blake3::Hash {
    let input = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
    let mut hasher = blake3::Hasher::new();
    for line in input.trim_ascii_end().split(|it| *it == b'\n') {
        hasher.update(line.trim_ascii_end()).update(b"\n");
    }
    hasher.finalize()
}
