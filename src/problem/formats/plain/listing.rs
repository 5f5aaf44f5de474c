//! The files of a plain folder, with those of the zip that holds its tests, if one does.
//!
//! Paths are relative to the folder, and lead through that zip as if it were a folder too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use super::{extension, list, pairs};
use crate::base::cache::Key;
use crate::base::tree::{is_litter, slashed};
use crate::base::{Data, Explain};
use crate::model::{Text, text};
use crate::problem::files::Files;
use crate::problem::formats::zipped;
use crate::sandbox::Scratch;

const MAX_DEPTH: usize = 5;
const MAX_FILES: usize = 50_000;

pub struct Listing<'a> {
    package: &'a Files,
    /// In order.
    pub files: Vec<PathBuf>,
    zip: Option<(PathBuf, Files)>,
    pub unpacked: Option<Arc<Scratch>>,
}

impl<'a> Listing<'a> {
    /// `root` is the package's folder.
    pub fn new(package: &'a Files, root: &Path, notes: &mut Vec<Text>) -> Result<Self> {
        let mut listing = Self {
            package,
            files: walk(package)?,
            zip: None,
            unpacked: None,
        };
        if let Some(zip) = listing.zip_of_tests(root, notes)? {
            let (inside, scratch) = zipped::unpack_as(&root.join(&zip), listing.show(&zip).into())?;
            (listing.files).extend(walk(&inside)?.iter().map(|file| zip.join(file)));
            listing.zip = Some((zip, inside));
            listing.unpacked = Some(Arc::new(scratch));
        }
        Ok(listing)
    }

    pub fn leave_out(&mut self, paths: &[String]) {
        for path in paths.iter().map(|it| it.trim_start_matches("./")) {
            self.files
                .retain(|file| !slashed(file).eq_ignore_ascii_case(path));
        }
    }

    /// The files among which the tests are.
    pub fn test_files(&self) -> Vec<PathBuf> {
        let is_inside = |file: &&PathBuf| self.zip.iter().all(|(zip, _)| file.starts_with(zip));
        self.files.iter().filter(is_inside).cloned().collect()
    }

    /// The package that holds a file, and its path there.
    pub fn locate(&self, file: &Path) -> (&Files, String) {
        let zipped = (self.zip.as_ref())
            .and_then(|(zip, inside)| Some((inside, file.strip_prefix(zip).ok()?)));
        let (package, path) = zipped.unwrap_or((self.package, file));
        (package, slashed(path))
    }

    pub fn show(&self, file: &Path) -> String {
        let (package, path) = self.locate(file);
        package.show(&path)
    }

    pub fn data(&self, file: &Path) -> Result<Data> {
        let (package, path) = self.locate(file);
        package.find(&path).explain(|| self.unreadable(file))
    }

    pub fn size(&self, file: &Path) -> Result<u64> {
        self.data(file)?.size().explain(|| self.unreadable(file))
    }

    pub fn text(&self, file: &Path) -> Result<String> {
        let (package, path) = self.locate(file);
        package.text(&path)?.explain(|| self.unreadable(file))
    }

    fn unreadable(&self, file: &Path) -> Text {
        let shown = self.show(file);
        text!("cannot read {shown}", "nu se poate citi {shown}")
    }

    /// Loose tests are preferred to a zip that has no more of them. A single one is an example.
    fn zip_of_tests(&self, root: &Path, notes: &mut Vec<Text>) -> Result<Option<PathBuf>> {
        let loose = pairs::count_inputs(&self.files);
        let (mut zips, mut contents, mut most) = (Vec::new(), Vec::new(), 0);
        for zip in self.files.iter().filter(|file| extension(file) == "zip") {
            let count = match zipped::names(&root.join(zip), &self.show(zip)) {
                Ok(names) => pairs::count_inputs(&names),
                Err(error) if loose == 0 => return Err(error),
                Err(_) => 0,
            };
            most = most.max(count);
            zips.extend((count > 0).then_some(zip));
        }
        let names = list(zips.iter().map(|zip| slashed(zip)));
        if most <= loose {
            notes.extend((most > 0).then(|| {
                text!(
                    "the tests in {names} are NOT used, as there are unzipped ones",
                    "testele din {names} NU sunt folosite, fiindcă există teste nearhivate"
                )
            }));
            return Ok(None);
        }
        let shown = self.package.show("");
        ensure!(
            loose < 2,
            text!(
                "{shown} has unzipped tests, and more in {names}; name the zip, or keep only one set",
                "{shown} are teste nearhivate și mai multe în {names}; alegeți arhiva sau păstrați un singur set"
            )
        );
        for zip in zips.iter().filter(|_| zips.len() > 1) {
            contents.push(Key::of_content(self.data(zip)?.open()?)?);
        }
        if contents.iter().any(|content| *content != contents[0]) {
            bail!(text!(
                "{shown} has several sets of tests: {names}; name one of them, or keep only one",
                "{shown} are mai multe seturi de teste: {names}; alegeți unul sau păstrați doar unul"
            ));
        }
        Ok(zips.first().map(|zip| zip.to_path_buf()))
    }
}

fn walk(package: &Files) -> Result<Vec<PathBuf>> {
    let Files::Folder { absolute, shown } = package else {
        return Ok(Vec::new());
    };
    let walk = WalkDir::new(absolute).min_depth(1).max_depth(MAX_DEPTH);
    let entries = (walk.follow_links(true).sort_by_file_name().into_iter())
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let (mut files, shown) = (Vec::new(), shown.display());
    for (count, entry) in entries.enumerate() {
        ensure!(
            count < MAX_FILES,
            text!(
                "{shown} is over the limit of {MAX_FILES} files; name the folder of the tests alone",
                "{shown} depășește limita de {MAX_FILES} de fișiere; alegeți doar dosarul cu teste"
            )
        );
        let entry = entry.explain(|| {
            text!(
                "cannot read all of {shown}",
                "nu se poate citi tot ce este în {shown}"
            )
        })?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(absolute)?.to_owned());
        }
    }
    Ok(files)
}
