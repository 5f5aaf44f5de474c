//! The one walk of a package: its limits, what it takes for litter, and which links it follows.

use std::fs::{DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::Files;
use crate::base::Explain;
use crate::base::tree::is_litter;
use crate::model::{Text, text};

struct Rules {
    max_entries: usize,
    /// What lies deeper does not exist.
    max_depth: usize,
    is_litter: fn(&str) -> bool,
    link_out: fn(&str) -> LinkOut,
    /// Whether to refuse what is neither a file nor a folder. If not, it is left out.
    refuses_devices: bool,
}

/// What becomes of a link that leads out of the package.
enum LinkOut {
    Refused,
    LeftOut,
    Followed,
}

/// A package may come from anyone, and what is in it can end up in a test or a message.
const PACKAGE: Rules = Rules {
    max_entries: 100_000,
    max_depth: usize::MAX,
    is_litter: |name| name.starts_with(['.', '-']) || name == "__pycache__",
    link_out: |_| LinkOut::Refused,
    refuses_devices: true,
};

/// A teacher may name too wide a folder by mistake.
const LOOSE_FOLDER: Rules = Rules {
    max_entries: 50_000,
    max_depth: 5,
    is_litter,
    link_out: link_out_of_loose_folder,
    refuses_devices: false,
};

/// A statement or a tool's library changes no mark, so the folder can do without it.
fn link_out_of_loose_folder(path: &str) -> LinkOut {
    let path = path.to_lowercase();
    let is_library = |part: &str| matches!(part, "venv" | "node_modules" | "site-packages");
    let ends = [".pdf", ".md", ".tex", ".png", ".jpg", ".jpeg", ".svg"];
    match path.split('/').any(is_library) || ends.iter().any(|end| path.ends_with(end)) {
        true => LinkOut::LeftOut,
        false => LinkOut::Refused,
    }
}

pub fn leads_out(shown: &str) -> Text {
    text!(
        "{shown} is a link that leads out of the package; put a copy there instead",
        "{shown} este o legătură care duce în afara pachetului; puneți o copie în locul ei"
    )
}

/// A file, or a folder with its children in order of name.
pub struct Node {
    pub name: String,
    /// From the top of the package, with `/` between its parts.
    pub path: String,
    pub shown: String,
    /// With every link resolved.
    pub absolute: PathBuf,
    pub is_folder: bool,
    pub children: Vec<Node>,
}

impl Node {
    /// Of the package's top, only the `parts` are taken. They are in small letters.
    pub fn of_package(files: &Files, parts: &[&str]) -> Result<Self> {
        walk(files, &PACKAGE, Some(parts))
    }

    pub fn of_loose_folder(files: &Files) -> Result<Self> {
        walk(files, &LOOSE_FOLDER, None)
    }

    /// As [`Self::of_loose_folder`], but every link is followed.
    pub fn of_trusted_folder(files: &Files) -> Result<Self> {
        let rules = Rules {
            link_out: |_| LinkOut::Followed,
            ..LOOSE_FOLDER
        };
        walk(files, &rules, None)
    }

    /// For a package whose settings may name any path in it, even a hidden one.
    pub fn of_whole_package(files: &Files) -> Result<Self> {
        let rules = Rules {
            is_litter: |_| false,
            refuses_devices: false,
            ..PACKAGE
        };
        walk(files, &rules, None)
    }

    /// The child of that name, in another letter case if need be.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let children = || self.children.iter();
        (children().find(|child| child.name == name))
            .or_else(|| children().find(|child| child.name.eq_ignore_ascii_case(name)))
    }

    /// The first of these children that holds a file or is one.
    pub fn any(&self, names: &[&str]) -> Option<&Self> {
        (names.iter().filter_map(|name| self.get(name))).find(|child| !child.files().is_empty())
    }

    /// The name of a file that has this extension, without it.
    pub fn stem(&self, extension: &str) -> Option<&str> {
        let (stem, end) = self.name.rsplit_once('.')?;
        (!self.is_folder && end.eq_ignore_ascii_case(extension)).then_some(stem)
    }

    /// Every file at any depth, or the file itself.
    pub fn files(&self) -> Vec<&Self> {
        if !self.is_folder {
            return vec![self];
        }
        self.children.iter().flat_map(Self::files).collect()
    }
}

/// What is right inside a folder, each with its name and in no order.
pub fn entries(folder: &Path) -> io::Result<Vec<(String, DirEntry)>> {
    let named = |entry: DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry);
    folder.read_dir()?.map(|entry| entry.map(named)).collect()
}

fn walk(files: &Files, rules: &Rules, parts: Option<&[&str]>) -> Result<Node> {
    let shown = files.show("");
    let Files::Folder { absolute, .. } = files else {
        bail!(text!(
            "{shown} has to be a folder on disk",
            "{shown} trebuie să fie un dosar de pe disc"
        ));
    };
    let top = dunce::canonicalize(absolute).explain(|| unreadable_folder(&shown))?;
    let mut walk = Walk {
        files,
        rules,
        parts,
        top: &top,
        ancestors: Vec::new(),
        count: 0,
    };
    Ok(Node {
        name: String::new(),
        path: String::new(),
        shown,
        is_folder: true,
        children: walk.children(&top, "")?,
        absolute: top.clone(),
    })
}

struct Walk<'a> {
    files: &'a Files,
    rules: &'a Rules,
    parts: Option<&'a [&'a str]>,
    top: &'a Path,
    ancestors: Vec<PathBuf>,
    count: usize,
}

impl Walk<'_> {
    /// `folder` has every link resolved, so only an entry that is itself a link needs resolving.
    fn children(&mut self, folder: &Path, path: &str) -> Result<Vec<Node>> {
        if self.ancestors.len() >= self.rules.max_depth {
            return Ok(Vec::new());
        }
        let mut found = entries(folder).explain(|| unreadable_folder(&self.files.show(path)))?;
        found.retain(|(name, _)| match self.parts {
            Some(parts) if path.is_empty() => parts.contains(&name.to_lowercase().as_str()),
            _ => !(self.rules.is_litter)(name),
        });
        found.sort_by(|a, b| a.0.cmp(&b.0));
        self.count_in(found.len())?;

        self.ancestors.push(folder.to_owned());
        let mut children = Vec::new();
        for (name, entry) in found {
            children.extend(self.node(&entry, name, path)?);
        }
        self.ancestors.pop();
        Ok(children)
    }

    fn count_in(&mut self, more: usize) -> Result<()> {
        self.count += more;
        ensure!(
            self.count <= self.rules.max_entries,
            text!(
                "{shown} is over the limit of {most} files; remove some, or name the folder of the tests alone",
                "{shown} depășește limita de {most} de fișiere; ștergeți o parte sau alegeți doar dosarul cu teste",
                shown = self.files.show(""),
                most = self.rules.max_entries
            )
        );
        Ok(())
    }

    fn node(&mut self, entry: &DirEntry, name: String, parent: &str) -> Result<Option<Node>> {
        let path = match parent {
            "" => name.clone(),
            parent => format!("{parent}/{name}"),
        };
        let shown = self.files.show(&path);
        let (absolute, kind) = resolve(entry).explain(|| {
            text!(
                "cannot open {shown}; if it is a link, put the file itself there",
                "nu se poate deschide {shown}; dacă este o legătură, puneți acolo chiar fișierul"
            )
        })?;
        let is_ordinary = kind.is_dir() || kind.is_file();
        if !absolute.starts_with(self.top) {
            match (self.rules.link_out)(&path) {
                LinkOut::Refused => bail!(leads_out(&shown)),
                LinkOut::LeftOut => return Ok(None),
                LinkOut::Followed => {}
            }
        }
        if self.rules.refuses_devices {
            ensure!(
                is_ordinary,
                text!(
                    "{shown} is neither a file nor a folder; remove it",
                    "{shown} nu este nici fișier, nici dosar; ștergeți-l"
                )
            );
        }
        let mut children = Vec::new();
        if kind.is_dir() {
            ensure!(
                !self.ancestors.contains(&absolute),
                text!(
                    "{shown} is a link to a folder that holds it; remove the link",
                    "{shown} este o legătură către un dosar care o conține; ștergeți legătura"
                )
            );
            children = self.children(&absolute, &path)?;
        }
        Ok(is_ordinary.then_some(Node {
            name,
            path,
            shown,
            absolute,
            is_folder: kind.is_dir(),
            children,
        }))
    }
}

/// The place and the kind of an entry, or of what it links to.
fn resolve(entry: &DirEntry) -> io::Result<(PathBuf, FileType)> {
    let kind = entry.file_type()?;
    if !kind.is_symlink() {
        return Ok((entry.path(), kind));
    }
    let target = dunce::canonicalize(entry.path())?;
    let kind = target.metadata()?.file_type();
    Ok((target, kind))
}

fn unreadable_folder(shown: &str) -> Text {
    text!(
        "cannot open the folder {shown}",
        "nu se poate deschide dosarul {shown}"
    )
}
