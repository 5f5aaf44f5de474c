//! Files on their way in from the browser. Each streams into a hidden batch, which a change then
//! moves to its place.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::{Draft, PROBLEMS, Workspace, slug};
use crate::base::locks::lock;
use crate::base::{Explain, tree};
use crate::class::intake::CLASS_LIMITS;
use crate::class::roster::Roster;
use crate::model::{Lang, MIB, text};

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

    fn batch(&self, name: &str) -> Result<PathBuf> {
        let is_plain =
            (1..=64).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric());
        ensure!(
            is_plain,
            text!(
                "no file arrived. Drop it again",
                "nu a sosit niciun fișier. Trageți-l din nou"
            )
        );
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
}

impl Draft<'_> {
    /// What was dropped, as one file or folder.
    fn dropped(&self, batch: &str) -> Result<(PathBuf, Option<String>)> {
        let root = self.workspace.uploads.batch(batch)?;
        let entries = fs::read_dir(&root).into_iter().flatten().flatten();
        match &Vec::from_iter(
            entries
                .take(2)
                .map(|it| it.file_name().to_string_lossy().into_owned()),
        )[..]
        {
            [] => bail!(text!(
                "no file arrived. Drop it again",
                "nu a sosit niciun fișier. Trageți-l din nou"
            )),
            [only] => Ok((root.join(only), Some(only.clone()))),
            _ => Ok((root, None)),
        }
    }

    fn put(&mut self, from: &Path, path: String) -> Result<String> {
        let target = self.workspace.inside(Path::new(&path))?;
        (fs::create_dir_all(target.with_file_name("")).and_then(|()| fs::rename(from, &target)))
            .explain(|| text!("cannot save {path}", "nu se poate salva {path}"))?;
        self.placed.push(target);
        let _ = fs::remove_dir(from.with_file_name(""));
        Ok(path)
    }

    /// Moves a batch into `folder`, and gives its path. Loose files get a folder of this `name`.
    pub(super) fn place(&mut self, batch: &str, folder: &str, name: &str) -> Result<String> {
        let (from, own) = self.dropped(batch)?;
        self.put(
            &from,
            self.workspace
                .free_path(folder, own.as_deref().unwrap_or(name)),
        )
    }

    fn folder_of(&self, at: usize) -> String {
        slug(&self.book.get(Some(at), "name"))
    }

    pub fn add_download(&mut self, at: usize, batch: &str) -> Result<()> {
        let path = self.place(batch, &self.folder_of(at), "sources")?;
        self.book.include(at, "downloads", &path, true)
    }

    pub fn add_tests(&mut self, at: usize, batch: &str) -> Result<()> {
        let (from, own) = self.dropped(batch)?;
        let name = own.unwrap_or_else(|| self.folder_of(at));
        let first = format!("{PROBLEMS}/{name}");
        let is_taken = self.workspace.folder.join(&first).exists();
        let path = self.put(
            &from,
            if is_taken {
                self.workspace.free_path(&self.folder_of(at), &name)
            } else {
                first
            },
        )?;
        self.book.include(at, "problems", &path, true)
    }

    /// A platform's file belongs to the assignment `at`, and a class list to the whole term.
    pub fn add_roster(&mut self, at: Option<usize>, batch: &str) -> Result<()> {
        let is_list = Roster::load(&self.dropped(batch)?.0)?.is_list();
        let (at, key, folder) = match at.filter(|_| !is_list) {
            Some(at) => (Some(at), "worksheet", self.folder_of(at)),
            None => (None, "roster", "rosters".into()),
        };
        let path = self.place(batch, &folder, "")?;
        self.book.set(at, key, &path)
    }

    /// Adds an assignment with the sample class, and gives its position.
    pub fn add_sample(&mut self, lang: Lang) -> Result<usize> {
        let at = self.book.saved.assignments.len();
        self.book.reach(at, lang)?;
        self.book.set(
            Some(at),
            "name",
            text!("Sample class", "Clasa model").get(lang),
        )?;
        let path = self.workspace.free_path(&self.folder_of(at), "class");
        let target = self.workspace.inside(Path::new(&path))?;
        self.placed.push(target.clone());
        let files = SAMPLE_CLASS.files().map(|it| {
            (
                it.path().to_string_lossy().into_owned(),
                it.contents().to_vec().into(),
            )
        });
        tree::write(&target, &files.collect())?;
        self.book.include(at, "problems", "gramada", true)?;
        self.book.include(at, "downloads", &path, true).map(|()| at)
    }
}
