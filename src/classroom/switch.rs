//! Whether a term was open to its class when cairn last ran, and where.
//!
//! It is a stored format, kept among the user's own files and by the term file's path. So a folder that
//! is copied, or taken to another computer, opens no port.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{Explain, folders, tree};
use crate::model::text;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Switch {
    format_version: u32,
    pub is_on: bool,
    /// Where the students' site listened.
    pub address: SocketAddr,
}

impl Switch {
    pub fn new(is_on: bool, address: SocketAddr) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            is_on,
            address,
        }
    }

    /// `None` if it was never turned, or cannot be read.
    pub fn of(term_file: &Path) -> Option<Self> {
        let switch: Self = serde_json::from_slice(&fs::read(path(term_file)?).ok()?).ok()?;
        (switch.format_version == FORMAT_VERSION).then_some(switch)
    }

    /// For a user with no home folder nothing is remembered, so it is off at each start.
    pub fn remember(self, term_file: &Path) -> Result<()> {
        let Some(path) = path(term_file) else {
            return Ok(());
        };
        let save = || -> io::Result<()> {
            tree::create_private(&path.with_file_name(""))?;
            tree::replace(&path, &serde_json::to_vec(&self)?)
        };
        save().explain(|| {
            text!(
                "cannot save in {shown} whether the site is open. Check the free space",
                "nu se poate salva în {shown} dacă site-ul este deschis. Verificați spațiul liber",
                shown = path.display()
            )
        })
    }
}

fn path(term_file: &Path) -> Option<PathBuf> {
    let name = blake3::hash(term_file.as_os_str().as_encoded_bytes()).to_hex();
    Some(folders::switches()?.join(format!("{name:.32}.json")))
}
