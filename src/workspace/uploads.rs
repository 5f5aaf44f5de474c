//! Files on their way in from the browser. Each streams into a hidden batch, which a change then
//! moves to its place.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};

use super::{Draft, Workspace, slug};
use crate::base::locks::lock;
use crate::base::names::natural;
use crate::base::{Explain, tree};
use crate::class::intake::CLASS_LIMITS;
use crate::model::{Lang, MIB, Text, text};

static SAMPLE_CLASS: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/class");

pub struct Uploads {
    root: PathBuf,
    /// The bytes and the files that each batch has taken.
    batches: Mutex<HashMap<String, (u64, u64)>>,
}

impl Uploads {
    /// What a killed cairn had not confirmed is dropped.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let root = folder.join(".cairn-uploads");
        let _ = fs::remove_dir_all(&root);
        tempfile::tempfile_in(folder)?;
        Ok(Self {
            root,
            batches: Mutex::default(),
        })
    }

    pub(super) fn batch(&self, name: &str) -> Result<PathBuf> {
        let is_plain =
            (1..=64).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric());
        ensure!(is_plain, nothing_arrived());
        Ok(self.root.join(name))
    }
}

impl Workspace {
    /// `size` is what the browser announced, so that too much is refused before it is read.
    pub fn receive(&self, batch: &str, path: &str, size: u64, content: impl Read) -> Result<()> {
        let is_plain =
            |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', '\0']);
        ensure!(
            path.split('/').all(is_plain),
            text!(
                "{path:?} cannot be a file's name. Rename it, or drop a zip",
                "{path:?} nu poate fi numele unui fișier. Redenumiți-l sau trageți o arhivă zip"
            )
        );
        let target = self.inside(&crate::sandbox::path_in(&self.uploads.batch(batch)?, path)?)?;
        let (bytes, files) = {
            let mut batches = lock(&self.uploads.batches);
            let taken = batches.entry(batch.into()).or_default();
            *taken = (taken.0.saturating_add(size), taken.1 + 1);
            *taken
        };
        let (mib, most) = (CLASS_LIMITS.bytes / MIB, CLASS_LIMITS.entries as u64);
        ensure!(
            bytes <= CLASS_LIMITS.bytes && files <= most,
            text!(
                "that is more than {mib} MB or {most} files. Drop one class at a time",
                "sunt peste {mib} MB sau {most} de fișiere. Trageți câte o singură clasă"
            )
        );
        let save = || {
            fs::create_dir_all(target.with_file_name(""))?;
            let mut file = File::create_new(&target)?;
            io::copy(&mut content.take(size), &mut file)?;
            file.sync_all()
        };
        save()
            .inspect_err(|_| _ = self.uploads.batch(batch).map(fs::remove_dir_all))
            .explain(|| {
                text!(
                    "cannot save {path}. Check the free space, and drop it again",
                    "nu se poate salva {path}. Verificați spațiul liber și trageți-l din nou"
                )
            })
    }

    /// If a file that was received is a zip, puts a folder of its files in its place.
    pub fn unzip(&self, batch: &str, path: &str) -> Result<()> {
        let zip = crate::sandbox::path_in(&self.uploads.batch(batch)?, path)?;
        let is_zip = zip
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        if !is_zip {
            return Ok(());
        }
        let unzipped = crate::problem::unzip(&zip, path, &zip.with_extension(""));
        // One that cannot be read must not be taken for an input.
        fs::remove_file(&zip)?;
        unzipped
    }
}

impl Draft<'_> {
    /// The files and folders at the top of a batch, by name.
    pub(super) fn entries(&self, batch: &str) -> Result<Vec<PathBuf>> {
        let paths = entries_of(&self.workspace.uploads.batch(batch)?);
        ensure!(!paths.is_empty(), nothing_arrived());
        Ok(paths)
    }

    pub(super) fn clear_batch(&self, batch: &str) {
        if let Ok(folder) = self.workspace.uploads.batch(batch) {
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// Moves a whole batch, as [`Self::place_all`] does.
    pub(super) fn place(&mut self, batch: &str, folder: &str, name: &str) -> Result<String> {
        let path = self.place_all(&self.entries(batch)?, folder, name)?;
        self.clear_batch(batch);
        Ok(path)
    }

    /// Moves uploads into `folder`, and gives their path. Several get a folder of this `name` there.
    pub(super) fn place_all(
        &mut self,
        entries: &[PathBuf],
        folder: &str,
        name: &str,
    ) -> Result<String> {
        let path = match entries {
            [only] => self.workspace.free_path(folder, &name_of(only)),
            _ => self.workspace.free_path(folder, name),
        };
        let target = self.workspace.inside(Path::new(&path))?;
        self.placed.push(target.clone());
        for entry in entries {
            let to = match entries {
                [_] => target.clone(),
                _ => target.join(entry.file_name().unwrap_or_default()),
            };
            let moved =
                fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(entry, &to));
            moved.explain(|| text!("cannot save {path}", "nu se poate salva {path}"))?;
        }
        Ok(path)
    }

    /// Where an assignment's files are put. It is in no download, or they would be read as work in it.
    pub(super) fn folder_of(&self, assignment: &str) -> String {
        let names = self.book.names();
        let listed = names
            .iter()
            .flat_map(|it| self.book.list(Some(it), "downloads"));
        let home = &self.workspace.folder;
        let downloads = Vec::from_iter(listed.map(|it| home.join(it.trim().replace('\\', "/"))));
        let is_outside =
            |folder: &String| !downloads.iter().any(|it| home.join(folder).starts_with(it));
        let plain = slug(assignment);
        let usual = [plain.clone(), format!("{plain}-files")];
        // Where the whole folder is a download, only what is hidden stays out of it.
        usual
            .into_iter()
            .find(is_outside)
            .unwrap_or(format!(".files/{plain}"))
    }

    /// Adds an assignment with the sample class, and gives its name.
    pub fn add_sample(&mut self, lang: Lang) -> Result<String> {
        let name = self.book.add(super::book::sample_name().get(lang));
        let path = self.workspace.free_path(&self.folder_of(&name), "class");
        let target = self.workspace.inside(Path::new(&path))?;
        self.placed.push(target.clone());
        let files = SAMPLE_CLASS.files().map(|it| {
            (
                it.path().to_string_lossy().into_owned(),
                it.contents().to_vec().into(),
            )
        });
        tree::write(&target, &files.collect())?;
        self.book.include(&name, "problems", "gramada", true)?;
        self.book.include(&name, "downloads", &path, true)?;
        Ok(name)
    }
}

pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|it| it.path()));
    paths.retain(|it| !tree::is_litter(&name_of(it)));
    paths.sort_by_cached_key(|it| natural(&name_of(it)));
    paths
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn nothing_arrived() -> Text {
    text!(
        "no file arrived. Drop it again",
        "nu a sosit niciun fișier. Trageți-l din nou"
    )
}
