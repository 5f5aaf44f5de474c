//! The files of a plain folder, with those of the zip that holds its tests, if one does.
//!
//! Paths are relative to the folder, and lead through that zip as if it were a folder too.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::{list, places};
use crate::base::cache::Key;
use crate::base::tree::slashed;
use crate::base::{Data, Explain, encoding};
use crate::model::{Text, text};
use crate::problem::formats::field::Field;
use crate::problem::formats::files::{Files, Node};
use crate::problem::formats::zipped;
use crate::sandbox::Scratch;

/// Enough of a file to tell its kind.
pub const START_BYTES: u64 = 64 << 10;

pub struct Listing<'a> {
    package: &'a Files,
    /// In order.
    pub files: Vec<PathBuf>,
    zip: Option<(PathBuf, Files)>,
    /// That zip, and those that hold nothing more.
    pub opened: Vec<PathBuf>,
    pub unpacked: Option<Arc<Scratch>>,
}

impl<'a> Listing<'a> {
    /// `root` is the package's folder. Its settings may have `stated` which zip holds the tests.
    /// Only the links of a trusted folder may lead out of it.
    pub fn new(
        package: &'a Files,
        root: &Path,
        stated: Option<PathBuf>,
        is_trusted: bool,
    ) -> Result<Self> {
        let top = match is_trusted {
            true => Node::of_trusted_folder(package)?,
            false => Node::of_loose_folder(package)?,
        };
        if let Some(zip) = stated.as_ref().filter(|_| !is_trusted) {
            package.expect_inside(&slashed(zip))?;
        }
        let mut listing = Self {
            package,
            files: paths_under(&top),
            zip: None,
            opened: Vec::new(),
            unpacked: None,
        };
        listing.opened = match stated {
            Some(zip) => vec![zip],
            None => listing.zips_of_tests(root)?,
        };
        if let Some(zip) = listing.opened.first().cloned() {
            let (inside, scratch) = zipped::unpack_as(&root.join(&zip), listing.show(&zip).into())?;
            (listing.files).extend(paths(&inside)?.iter().map(|file| zip.join(file)));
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

    /// What the walk leaves out at the top of the folder, for starting with a dot.
    pub fn hidden_files(&self) -> Vec<PathBuf> {
        let mut names = self.package.list("");
        names.retain(|name| name.starts_with('.'));
        names.sort();
        names.into_iter().map(PathBuf::from).collect()
    }

    /// The files among which the tests are.
    pub fn test_files(&self) -> Vec<PathBuf> {
        let is_inside = |file: &&PathBuf| self.zip.iter().all(|(zip, _)| file.starts_with(zip));
        self.files.iter().filter(is_inside).cloned().collect()
    }

    /// The file at this path from the top of the folder, or else of the zip, whose wrapping folders
    /// the path may still have.
    pub fn named(&self, path: &str) -> Option<&PathBuf> {
        let path = Path::new(path.trim_start_matches("./"));
        let in_zip = || {
            let (zip, _) = self.zip.as_ref()?;
            let fits = |file: &&PathBuf| {
                (file.strip_prefix(zip)).is_ok_and(|it| it != Path::new("") && path.ends_with(it))
            };
            (self.files.iter().filter(fits)).max_by_key(|file| file.as_os_str().len())
        };
        self.files.iter().find(|file| *file == path).or_else(in_zip)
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

    /// Empty if it cannot be read.
    pub fn start(&self, file: &Path) -> String {
        let start = self
            .data(file)
            .ok()
            .and_then(|it| it.start(START_BYTES).ok());
        encoding::decode(&start.unwrap_or_default())
    }

    pub fn key(&self, file: &Path) -> Result<Key> {
        Ok(Key::of_content(self.data(file)?.open()?)?)
    }

    pub fn yaml(&self, file: &Path) -> Result<Field> {
        let (package, path) = self.locate(file);
        Field::yaml(package, &path)
    }

    /// The files of an archive, with their sizes.
    pub fn archive_entries(&self, file: &Path) -> Result<BTreeMap<PathBuf, u64>> {
        match self.data(file)? {
            Data::File(path) => zipped::entries(&path, &self.show(file)),
            _ => bail!(self.unreadable(file)),
        }
    }

    fn unreadable(&self, file: &Path) -> Text {
        let shown = self.show(file);
        text!("cannot read {shown}", "nu se poate citi {shown}")
    }

    /// The one to use, and then its copies. Loose tests are preferred to a zip that has no more of
    /// them. A single one is an example.
    fn zips_of_tests(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let loose = places::count_inputs(&self.files);
        let (mut zips, mut most) = (Vec::new(), 0);
        for zip in self.files.iter().filter(|file| zipped::is_archive(file)) {
            let count = match self.archive_entries(zip) {
                Ok(entries) => places::count_inputs(&Vec::from_iter(entries.into_keys())),
                Err(error) if loose == 0 => return Err(error),
                Err(_) => 0,
            };
            most = most.max(count);
            zips.extend((count > 0).then(|| zip.clone()));
        }
        if most <= loose {
            return Ok(Vec::new());
        }
        let names = list(zips.iter().map(|zip| slashed(zip)));
        let shown = self.package.show("");
        ensure!(
            loose < 2,
            text!(
                "{shown} has unzipped tests, and more in {names}; name the zip, or keep only one set",
                "{shown} are teste nearhivate și mai multe în {names}; alegeți arhiva sau păstrați un singur set"
            )
        );
        if zips.len() == 1 {
            return Ok(zips);
        }
        let contents = zips
            .iter()
            .map(|zip| contents(&root.join(zip), self.show(zip)));
        let contents = contents.collect::<Result<Vec<_>>>()?;
        let holds_all = |own: &Contents| {
            (contents.iter()).all(|it| it.inputs == own.inputs && it.files.is_subset(&own.files))
        };
        let Some(fullest) = contents.iter().position(holds_all) else {
            bail!(text!(
                "{shown} has several sets of tests: {names}; name one of them, or keep only one",
                "{shown} are mai multe seturi de teste: {names}; alegeți unul sau păstrați doar unul"
            ));
        };
        zips.swap(0, fullest);
        Ok(zips)
    }
}

/// What a zip holds, whatever its dates and its wrapping folders.
struct Contents {
    files: HashSet<(PathBuf, Key)>,
    inputs: usize,
}

fn contents(zip: &Path, shown: String) -> Result<Contents> {
    let (inside, _scratch) = zipped::unpack_as(zip, shown.into())?;
    let names = paths(&inside)?;
    let mut files = HashSet::new();
    for name in &names {
        if let Some(data) = inside.find(&slashed(name)) {
            files.insert((name.clone(), Key::of_content(data.open()?)?));
        }
    }
    Ok(Contents {
        files,
        inputs: places::count_inputs(&names),
    })
}

/// Unpacking has already kept the zip's links inside it.
fn paths(unzipped: &Files) -> Result<Vec<PathBuf>> {
    Ok(paths_under(&Node::of_trusted_folder(unzipped)?))
}

fn paths_under(top: &Node) -> Vec<PathBuf> {
    let path = |file: &Node| PathBuf::from_iter(file.path.split('/'));
    top.files().into_iter().map(path).collect()
}
