//! The folder of a pull. Nothing in it is ever deleted: a file that Moodle has replaced or dropped
//! moves to [`EARLIER`].
//!
//! Outdated files leave before the new list is written, and new ones come after it. So wherever a pull
//! stops, a listed file is right or is absent. An absent one keeps a mark open, and is fetched next time.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tempfile::{NamedTempFile, TempPath};

use super::layout::Wanted;
use crate::base::cache::Key;
use crate::base::{Explain, tree};
use crate::class::hand_ins::{self, HandIns};
use crate::class::moodle::Address;
use crate::model::{Text, text};

const EARLIER: &str = ".earlier";
const LOCK: &str = ".cairn-pull.lock";

pub struct Folder {
    root: PathBuf,
    pub earlier: Option<HandIns>,
    /// Of the files that the earlier list has, by their paths.
    stamps: HashMap<String, String>,
    _lock: File,
}

/// The assignment whose work was fetched into this folder.
pub fn pulled_from(folder: &Path) -> Option<Address> {
    Some(read_list(folder).ok()??.moodle?.address.clone())
}

impl Folder {
    /// Refuses a folder that holds anything but a pull of this assignment. Gives that one's list.
    pub fn check(root: &Path, address: &Address) -> Result<Option<HandIns>> {
        let shown = root.display();
        let list = read_list(root)
            .explain(|| text!("cannot use {shown}", "nu se poate folosi {shown}"))?;
        let mut entries = fs::read_dir(root).into_iter().flatten().flatten();
        let is_vacant = entries.all(|it| tree::is_litter(&it.file_name().to_string_lossy()));
        match list.as_ref().and_then(|it| it.moodle.as_ref()) {
            Some(source) if source.address != *address => bail!(text!(
                "{shown} holds the work of another assignment, {other}. Name a new folder",
                "{shown} cuprinde lucrările altei teme, {other}. Alegeți un dosar nou",
                other = source.address
            )),
            None if !is_vacant => bail!(text!(
                "{shown} is not empty, so nothing was fetched. Name a new folder",
                "{shown} nu este gol, așa că nu s-a adus nimic. Alegeți un dosar nou"
            )),
            _ => Ok(list),
        }
    }

    /// Waits for any other pull into it.
    pub fn open(root: &Path, address: &Address) -> Result<Self> {
        let lock = fs::create_dir_all(root).and_then(|()| tree::open_private(&root.join(LOCK)));
        let lock = lock.explain(|| unwritable(root))?;
        // A disk that has no locks is still written to.
        let _ = lock.lock();
        tree::remove_temporaries(root);
        let earlier = Self::check(root, address)?;
        Ok(Self {
            root: root.into(),
            stamps: earlier.as_ref().map(stamps).unwrap_or_default(),
            earlier,
            _lock: lock,
        })
    }

    /// Whether it was fetched before, and has not changed in Moodle. The teacher may have edited it.
    pub fn has(&self, file: &Wanted) -> bool {
        self.stamps.get(&file.path) == Some(&file.stamp) && self.root.join(&file.path).is_file()
    }

    pub fn temporary(&self) -> Result<NamedTempFile> {
        tree::temporary_in(&self.root).explain(|| unwritable(&self.root))
    }

    /// A pull that brings nothing new leaves every file as it is.
    pub fn commit(self, list: &HandIns, mut fetched: Vec<(String, TempPath)>) -> Result<()> {
        let mut write = || -> io::Result<()> {
            fetched.retain(|(path, new)| !is_same(&self.root.join(path), new));
            let current = stamps(list);
            let dropped = self.stamps.keys().filter(|it| !current.contains_key(*it));
            for path in dropped.chain(fetched.iter().map(|(path, _)| path)) {
                self.set_aside(path)?;
            }
            let (path, bytes) = (
                self.root.join(hand_ins::FILE_NAME),
                serde_json::to_vec_pretty(list)?,
            );
            if fs::read(&path).ok().as_ref() != Some(&bytes) {
                tree::replace(&path, &bytes)?;
            }
            for (path, new) in fetched.drain(..) {
                let path = self.root.join(path);
                fs::create_dir_all(path.with_file_name(""))?;
                new.persist(path)?;
            }
            Ok(())
        };
        write().explain(|| unwritable(&self.root))
    }

    fn set_aside(&self, path: &str) -> io::Result<()> {
        let from = self.root.join(path);
        if from.symlink_metadata().is_err() {
            return Ok(());
        }
        let mut places =
            (1..).map(|number: u32| self.root.join(format!("{EARLIER}/{number}/{path}")));
        let is_free = |it: &PathBuf| {
            it.symlink_metadata()
                .is_err_and(|it| it.kind() != ErrorKind::NotADirectory)
        };
        let to = places.find(is_free).ok_or(ErrorKind::AlreadyExists)?;
        fs::create_dir_all(to.with_file_name(""))?;
        fs::rename(&from, to)?;
        // An empty folder would pass for a student who sent nothing.
        for folder in from.ancestors().skip(1).take_while(|it| *it != self.root) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}

fn read_list(folder: &Path) -> Result<Option<HandIns>> {
    match fs::read(folder.join(hand_ins::FILE_NAME)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => HandIns::parse(&bytes?).map(Some),
    }
}

/// Of the files that are there. A list that was edited cannot lead out of its folder.
fn stamps(list: &HandIns) -> HashMap<String, String> {
    let files = list.students.iter().flat_map(|it| &it.files);
    let files = files.filter(|it| it.fault.is_none() && tree::stays_inside(&it.path));
    files
        .filter_map(|it| Some((it.path.clone(), it.stamp.clone()?)))
        .collect()
}

fn is_same(old: &Path, new: &Path) -> bool {
    let hash = |path: &Path| Key::of_content(File::open(path).ok()?).ok();
    hash(old).is_some_and(|old| Some(old) == hash(new))
}

fn unwritable(root: &Path) -> Text {
    text!(
        "cannot write in {shown}. Check the free space, and close any of its files that is open",
        "nu se poate scrie în {shown}. Verificați spațiul liber și închideți fișierele deschise de acolo",
        shown = root.display()
    )
}
