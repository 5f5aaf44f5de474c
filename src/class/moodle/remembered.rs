//! The tokens that a teacher has asked cairn to keep. Moodle's last for weeks and open all that she
//! can do, so each is in a file that only she can read, where no student's program can.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Session, Site};
use crate::base::cache::Key;
use crate::base::{Explain, folders, tree};
use crate::model::text;
use crate::sandbox;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Login {
    format_version: u32,
    site: String,
    token: String,
}

/// `backed_up` is the folder that she copies and shares.
pub fn is_possible(backed_up: &Path) -> bool {
    let real = |path: &Path| path.ancestors().find_map(|it| dunce::canonicalize(it).ok());
    let own = folders::moodle().and_then(|it| real(&it));
    let backed_up = dunce::canonicalize(backed_up).unwrap_or_else(|_| backed_up.into());
    own.is_some_and(|it| !it.starts_with(backed_up)) && is_hidden_from_programs()
}

pub fn save(session: &Session) -> Result<()> {
    let path = path(session.site()).filter(|_| is_hidden_from_programs());
    let path = path.explain(|| {
        text!(
            "on this computer a student's program could read your login, so it is not remembered",
            "pe acest calculator programul unui elev v-ar putea citi datele de conectare, așa că nu sunt ținute minte"
        )
    })?;
    let login = Login {
        format_version: FORMAT_VERSION,
        site: session.site().to_string(),
        token: session.token.clone(),
    };
    let write = || -> io::Result<()> {
        let folder = path.with_file_name("");
        tree::create_private(&folder)?;
        // A temporary file is its owner's alone from the start.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(&login)?)?;
        file.persist(&path)?;
        Ok(())
    };
    write().explain(|| {
        text!(
            "cannot keep your login in {shown}",
            "datele de conectare nu se pot păstra în {shown}",
            shown = path.display()
        )
    })
}

pub fn has(site: &Site) -> bool {
    token(site).is_some()
}

pub fn forget(site: &Site) -> Result<()> {
    let Some(path) = path(site) else {
        return Ok(());
    };
    match fs::remove_file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.explain(|| {
            text!(
                "cannot delete {shown}, which holds your login",
                "nu se poate șterge {shown}, unde sunt datele de conectare",
                shown = path.display()
            )
        }),
    }
}

pub(super) fn token(site: &Site) -> Option<String> {
    let login: Login = serde_json::from_slice(&fs::read(path(site)?).ok()?).ok()?;
    if !is_hidden_from_programs() {
        // The computer has changed since, and she will be asked to log in.
        let _ = forget(site);
        return None;
    }
    (login.format_version <= FORMAT_VERSION && login.site == site.to_string())
        .then_some(login.token)
}

fn is_hidden_from_programs() -> bool {
    sandbox::probe().is_ok_and(|it| it.abilities().protections.reading)
}

fn path(site: &Site) -> Option<PathBuf> {
    let name = format!("login-{}.json", Key::of(&site.to_string()));
    Some(folders::moodle()?.join(name))
}
