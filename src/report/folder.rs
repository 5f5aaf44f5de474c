//! The `--out` folder. Each file appears whole, and only files that cairn wrote are ever replaced.
//!
//! A ledger in the folder lists those files with their hashes. A file that someone has edited since
//! is no longer cairn's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use crate::base::cache::Key;
use crate::base::outputs::LEDGER;
use crate::base::{Explain, tree};
use crate::model::{Notice, Text, text};

pub const LOCK: &str = ".cairn-output.lock";
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Ledger {
    format_version: u32,
    /// A file has two hashes while it is being replaced, so that a kill leaves it ours either way.
    files: BTreeMap<String, Vec<String>>,
}

pub struct Folder {
    root: PathBuf,
    ledger: Ledger,
    /// Names, with their hashes and where they wait.
    staged: Vec<(String, String, TempPath)>,
    /// Keeps other cairns out, and ends with this one however it ends.
    _lock: Option<File>,
}

impl Folder {
    /// Waits for any other cairn that is writing there, and clears up after one that was killed.
    pub fn open(root: &Path) -> Result<Self> {
        (fs::create_dir_all(root).and_then(|()| tree::open_private(&root.join(LOCK))))
            .explain(|| unwritable(root))?;
        let folder = Self::inspect(root)?;
        tree::remove_temporaries(root);
        Ok(folder)
    }

    /// As [`Self::open`], but it makes and removes nothing.
    pub fn inspect(root: &Path) -> Result<Self> {
        // A disk that has no locks is still written to.
        let _lock = File::open(root.join(LOCK))
            .ok()
            .filter(|it| it.lock().is_ok());
        let mut around = root.ancestors().chain([Path::new(".")]);
        let nearest = around.find(|it| it.exists());
        tempfile::tempfile_in(nearest.unwrap_or(root)).explain(|| unwritable(root))?;
        Ok(Self {
            root: root.to_owned(),
            ledger: read_ledger(&root.join(LEDGER))?,
            staged: Vec::new(),
            _lock,
        })
    }

    /// Nothing shows in the folder until [`Self::commit`].
    pub fn stage(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.check_free(name)?;
        let staged = self
            .temporary(fill)
            .and_then(|file| Ok((hash(&file)?, file)));
        let (hash, file) = staged.explain(|| self.cannot_write(name))?;
        self.staged.push((name.to_owned(), hash, file));
        Ok(())
    }

    /// Also removes what an earlier run wrote and this one does not, which would show old marks.
    pub fn commit(mut self) -> Result<()> {
        let staged = std::mem::take(&mut self.staged);
        let mut current = BTreeMap::new();
        for (name, hash, _) in &staged {
            self.ledger
                .files
                .entry(name.clone())
                .or_default()
                .push(hash.clone());
            current.insert(name.clone(), vec![hash.clone()]);
        }
        self.write_ledger()?;
        for name in self.ledger.files.keys() {
            if !current.contains_key(name) && self.is_ours(name) {
                fs::remove_file(self.root.join(name)).explain(|| self.cannot_write(name))?;
            }
        }
        for (name, _, file) in staged {
            let path = self.root.join(&name);
            (fs::create_dir_all(path.parent().unwrap_or(&self.root)))
                .and_then(|()| Ok(file.persist(&path)?))
                .explain(|| self.cannot_write(&name))?;
        }
        self.ledger.files = current;
        self.write_ledger()
    }

    pub fn check_free(&self, name: &str) -> Result<()> {
        let path = self.root.join(name);
        let obstacle = match self.blocked_parent(name) {
            Some(parent) => parent,
            None if path.symlink_metadata().is_err() || self.is_ours(name) => return Ok(()),
            None => path,
        };
        bail!(or_elsewhere(text!(
            "{shown} was not written by cairn, or has been edited since, so nothing was overwritten. Move it away",
            "{shown} nu a fost scris de cairn sau a fost modificat între timp, așa că nu s-a suprascris nimic. Mutați-l",
            shown = obstacle.display()
        )))
    }

    /// A file or a link that stands where one of `name`'s folders should be.
    fn blocked_parent(&self, name: &str) -> Option<PathBuf> {
        let parents = name
            .match_indices('/')
            .map(|(end, _)| self.root.join(&name[..end]));
        parents
            .into_iter()
            .find(|parent| parent.symlink_metadata().is_ok_and(|found| !found.is_dir()))
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.root.join(name);
        let known = self.ledger.files.get(name);
        tree::stays_inside(name)
            && self.blocked_parent(name).is_none()
            && path.symlink_metadata().is_ok_and(|found| found.is_file())
            && known.is_some_and(|known| hash(&path).is_ok_and(|hash| known.contains(&hash)))
    }

    fn write_ledger(&self) -> Result<()> {
        (self.temporary(|file| Ok(serde_json::to_writer_pretty(file, &self.ledger)?)))
            .and_then(|file| Ok(file.persist(self.root.join(LEDGER))?))
            .explain(|| self.cannot_write(LEDGER))
    }

    fn temporary(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<TempPath> {
        let mut out = BufWriter::new(tree::temporary_in(&self.root)?);
        fill(&mut out)?;
        Ok(out.into_inner()?.into_temp_path())
    }

    fn cannot_write(&self, name: &str) -> Text {
        let path = self.root.join(name);
        text!(
            "cannot write {shown}; check the free space, and close the file if it is open",
            "nu se poate scrie {shown}; verificați spațiul liber și închideți fișierul dacă este deschis",
            shown = path.display()
        )
    }
}

fn unwritable(root: &Path) -> Notice {
    let shown = root.display();
    Notice::new(
        text!(
            "cannot write in the folder {shown}",
            "nu se poate scrie în dosarul {shown}"
        ),
        text!("; choose another with --out", "; alegeți altul cu --out"),
    )
}

fn or_elsewhere(fact: Text) -> Notice {
    Notice::new(
        fact,
        text!(
            ", or choose another folder with --out",
            " sau alegeți alt dosar cu --out"
        ),
    )
}

/// Without a ledger that can be read, no file is ours.
fn read_ledger(path: &Path) -> Result<Ledger> {
    let stored = path.is_file().then(|| fs::read(path).ok()).flatten();
    let stored: Option<Ledger> = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let ledger = stored.unwrap_or(Ledger {
        format_version: FORMAT_VERSION,
        files: BTreeMap::new(),
    });
    ensure!(
        ledger.format_version <= FORMAT_VERSION,
        or_elsewhere(text!(
            "{shown} was written by a newer cairn. Upgrade cairn",
            "{shown} a fost scris de un cairn mai nou. Actualizați cairn",
            shown = path.display()
        ))
    );
    Ok(ledger)
}

fn hash(path: &Path) -> io::Result<String> {
    Ok(Key::of_content(File::open(path)?)?.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(root: &Path, files: &[(&str, &str)]) -> Result<()> {
        let mut folder = Folder::open(root)?;
        files.iter().try_for_each(|(name, text)| {
            folder.stage(name, |file| file.write_all(text.as_bytes()))
        })?;
        folder.commit()
    }

    fn read(root: &Path, name: &str) -> Option<String> {
        fs::read_to_string(root.join(name)).ok()
    }

    #[test]
    fn a_second_run_replaces_and_removes_only_its_own() {
        let temp = tempfile::tempdir().unwrap();
        let root = temp.path();
        write(root, &[("a", "1"), ("f/old", "1"), ("f/edited", "1")]).unwrap();
        fs::write(root.join("f/edited"), "mine").unwrap();
        fs::write(root.join("notes"), "mine").unwrap();
        write(root, &[("a", "2")]).unwrap();
        let found = ["a", "f/old", "f/edited", "notes"].map(|name| read(root, name));
        assert_eq!(
            found.each_ref().map(Option::as_deref),
            [Some("2"), None, Some("mine"), Some("mine")]
        );
    }

    #[test]
    fn one_edited_file_stops_every_write() {
        let temp = tempfile::tempdir().unwrap();
        let root = temp.path();
        write(root, &[("a", "1"), ("b", "1")]).unwrap();
        fs::write(root.join("b"), "mine").unwrap();
        let error = write(root, &[("a", "2"), ("b", "2")]).unwrap_err();
        assert!(error.to_string().contains("has been edited"));
        assert_eq!(
            [read(root, "a").unwrap(), read(root, "b").unwrap()],
            ["1", "mine"]
        );
        assert_eq!(fs::read_dir(root).unwrap().count(), 4);
    }

    #[test]
    #[cfg(unix)]
    fn neither_a_link_nor_a_forged_ledger_leads_outside() {
        let temp = tempfile::tempdir().unwrap();
        let (root, canary) = (temp.path().join("out"), temp.path().join("canary"));
        fs::create_dir(&root).unwrap();
        fs::write(&canary, "alive").unwrap();
        std::os::unix::fs::symlink(temp.path(), root.join("f")).unwrap();
        let known = [hash(&canary).unwrap()];
        let ledger = serde_json::json!({"format_version": 1, "files": {"../canary": known, "f/canary": known}});
        fs::write(root.join(LEDGER), ledger.to_string()).unwrap();
        assert!(write(&root, &[("f/canary", "x")]).is_err());
        write(&root, &[("a", "1")]).unwrap();
        assert_eq!(fs::read_to_string(canary).unwrap(), "alive");
    }
}
