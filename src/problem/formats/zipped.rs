//! Unpacks a problem's zip, .7z or tar into a private folder, where any loader can read it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use crate::base::archive::{Archive, CodePage, Limits};
use crate::base::tree::{self, Tree, is_litter};
use crate::base::{Data, Explain};
use crate::model::{MIB, text};
use crate::problem::formats::files::Files;
use crate::sandbox::{Scratch, path_in};

const LIMITS: Limits = Limits {
    bytes: 8192 * MIB,
    entries: 50_000,
    depth: 1,
    is_lenient: false,
};
const MAX_LINK_BYTES: u64 = 4096;

/// Both paths are relative to the top of the zip.
struct Link {
    name: PathBuf,
    target: PathBuf,
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// Whether its name is that of an archive that cairn opens.
pub fn is_archive(path: &Path) -> bool {
    ends_in(path, &[".zip", ".kpp", ".7z", ".tar", ".tgz", ".tar.gz"])
}

/// The same, of any archive.
pub fn is_packed(path: &Path) -> bool {
    is_archive(path) || ends_in(path, &[".rar", ".xz", ".bz2", ".zst", ".gz"])
}

/// The package starts below any folders that merely wrap it.
pub fn unpack(zip: &Path) -> Result<(Files, Scratch)> {
    unpack_as(zip, zip.to_owned())
}

/// Unpacks it for good, into a new folder. Messages call the zip `shown`.
pub fn unzip(zip: &Path, shown: &str, folder: &Path) -> Result<()> {
    let (files, _scratch) = unpack_as(zip, shown.into())?;
    let Files::Folder { absolute, .. } = files else {
        return Ok(());
    };
    let mut tree = Tree::new();
    for entry in WalkDir::new(&absolute) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = tree::slashed(entry.path().strip_prefix(&absolute)?);
            tree.push((name, Data::File(entry.into_path())));
        }
    }
    tree::write(folder, &tree)
}

/// The paths of its files, and their sizes.
pub fn entries(zip: &Path, shown: &str) -> Result<BTreeMap<PathBuf, u64>> {
    let archive = Archive::open_with_links(zip, shown, LIMITS, CodePage::default())?;
    let files = (archive.entries().iter())
        .filter(|entry| !entry.is_folder && !entry.name.split('/').any(is_litter));
    Ok(files
        .map(|entry| (PathBuf::from(&entry.name), entry.size))
        .collect())
}

/// Messages call the zip `shown`.
pub fn unpack_as(zip: &Path, mut shown: PathBuf) -> Result<(Files, Scratch)> {
    let name = shown.display().to_string();
    let mut archive = Archive::open_with_links(zip, &name, LIMITS, CodePage::default())?;
    let scratch = Scratch::on_disk()
        .explain(|| text!("cannot unpack {name}", "nu se poate dezarhiva {name}"))?;
    // A problem that states no name takes that of its folder.
    let mut stem = zip.file_stem().map(Path::new).and_then(Path::file_name);
    if ends_in(zip, &[".tar.gz"]) {
        stem = stem.map(Path::new).and_then(Path::file_stem);
    }
    let stem = stem.map(Path::new).and_then(Path::file_name);
    let mut absolute = scratch.path().join("zip");
    absolute.push(stem.unwrap_or("problem".as_ref()));
    fs::create_dir_all(&absolute)?;

    let mut links = Vec::new();
    for entry in archive.entries().to_vec() {
        let failed = || {
            text!(
                "cannot unpack {name}/{file}",
                "nu se poate dezarhiva {name}/{file}",
                file = entry.name
            )
        };
        if entry.name.split('/').any(|part| part == "__MACOSX") {
            continue;
        }
        let path = path_in(&absolute, &entry.name).explain(failed)?;
        let folder = path.parent().filter(|_| !entry.is_folder).unwrap_or(&path);
        fs::create_dir_all(folder).explain(failed)?;
        if entry.is_link {
            let written = (entry.size <= MAX_LINK_BYTES).then(|| archive.read(&entry));
            let link = (written.transpose()?)
                .and_then(|target| Link::new(&entry.name, &CodePage::default().decode(&target)));
            links.push(link.explain(|| {
                let entry = &entry.name;
                text!("{name}/{entry} is a link that leads outside the zip; zip the file itself", "{name}/{entry} este o legătură care duce în afara arhivei; arhivați chiar fișierul")
            })?);
        } else if !entry.is_folder {
            archive.copy(&entry, &mut File::create_new(&path).explain(failed)?)?;
        }
    }
    copy_targets(&absolute, links, &name)?;
    while let Some(wrapper) = only_folder(&absolute) {
        absolute.push(&wrapper);
        shown.push(&wrapper);
    }
    Ok((Files::Folder { absolute, shown }, scratch))
}

impl Link {
    /// `None` if it leaves the zip.
    fn new(name: &str, written: &str) -> Option<Self> {
        let mut target = Path::new(name).parent()?.to_owned();
        for part in Path::new(written).components() {
            match part {
                Component::Normal(part) => target.push(part),
                Component::CurDir => {}
                Component::ParentDir if target.pop() => {}
                _ => return None,
            }
        }
        let name = name.into();
        Some(Self { name, target })
    }
}

/// No symbolic link is ever made. The copies are hard links, which take no room.
fn copy_targets(root: &Path, mut links: Vec<Link>, zip: &str) -> Result<()> {
    let mut copied = 0;
    while let Some(stuck) = links.first() {
        let is_whole = |link: &Link| {
            root.join(&link.target).exists()
                && (root.join(&link.target).is_file()
                    || !links
                        .iter()
                        .any(|other| other.name.starts_with(&link.target)))
        };
        let Some(ready) = links.iter().position(is_whole) else {
            bail!(text!(
                "{zip}/{link} is a link to nothing, or leads in a circle; zip the file itself",
                "{zip}/{link} este o legătură care nu duce nicăieri sau duce în cerc; arhivați chiar fișierul",
                link = stuck.name.display()
            ));
        };
        let Link { name, target } = links.swap_remove(ready);
        let target = root.join(target);
        for entry in WalkDir::new(&target) {
            copied += 1;
            ensure!(
                copied <= LIMITS.entries,
                text!(
                    "{zip}: its links are over the limit of {most} files; remove some",
                    "{zip}: legăturile din ea depășesc limita de {most} de fișiere; scoateți câteva",
                    most = LIMITS.entries
                )
            );
            let entry = entry?;
            let mut copy = root.join(&name);
            copy.extend(entry.path().strip_prefix(&target)?);
            if entry.file_type().is_dir() {
                fs::create_dir(copy)
            } else {
                fs::hard_link(entry.path(), copy)
            }
            .explain(|| {
                text!(
                    "cannot unpack {zip}/{link}",
                    "nu se poate dezarhiva {zip}/{link}",
                    link = name.display()
                )
            })?;
        }
    }
    Ok(())
}

fn only_folder(folder: &Path) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?.flatten();
    let mut entries = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let only = entries.next().filter(|entry| entry.path().is_dir())?;
    entries.next().is_none().then(|| only.file_name().into())
}
