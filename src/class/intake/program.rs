//! Gathers the files of one program: a main source, and what it includes, imports or calls.
//!
//! A file that nothing refers to stays out, so that an old draft cannot break the build. Files are
//! found through indexes, so the work grows only with the size of the sources.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::content::Source;
use super::names;
use super::owned_file::OwnedFile;
use super::scan::Found;
use crate::base::encoding;
use crate::model::SourceFile;

/// Of the files that share a name or define the same one, so many are looked at.
pub const MOST_NAMESAKES: usize = 16;
pub const MOST_PARTS: usize = 200;

/// One student's sources and headers.
pub struct Project<'a> {
    pub files: Vec<(&'a OwnedFile<'a>, &'a Source)>,
    /// By a file's name, by the path that imports it, and by what it offers to be called.
    index: HashMap<(Way, String), Vec<usize>>,
    users: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    Included,
    Imported,
    Called,
}

/// Which files a program takes, besides those that it includes or imports.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Those that define what it calls, and those named after its headers.
    Likely,
    None,
    /// Also every source that cannot run alone, as an editor's project would.
    All,
}

/// A program's files under their names there, and what reports call each.
pub type Program = (Vec<SourceFile>, Vec<String>);

impl<'a> Project<'a> {
    pub fn new(files: impl Iterator<Item = &'a OwnedFile<'a>>) -> Self {
        let files = files.filter(|file| !file.is_generated());
        let files: Vec<_> = files
            .filter_map(|it| Some((it, it.found.content.code()?)))
            .collect();
        let mut index = HashMap::<_, Vec<usize>>::new();
        for (at, (file, code)) in files.iter().enumerate() {
            let stem = names::stem(file.name());
            // A package is imported by its folder's name.
            let is_package = ["__init__", "mod", "index"].contains(&stem);
            let module = [
                file.folders(),
                &Vec::from_iter((!is_package).then(|| stem.to_owned())),
            ]
            .concat();
            let keys = [
                (Way::Included, file.name().to_lowercase()),
                (Way::Imported, module.join("/").to_lowercase()),
            ];
            for key in keys
                .into_iter()
                .chain(code.offers(stem).map(|name| (Way::Called, name.clone())))
            {
                let namesakes = index.entry(key).or_default();
                namesakes.extend((namesakes.len() < MOST_NAMESAKES).then_some(at));
            }
        }
        let mut project = Self {
            users: vec![Vec::new(); files.len()],
            files,
            index,
        };
        for at in 0..project.files.len() {
            let included = project.includes(at).map(|(_, other)| other);
            let used: HashSet<usize> = (included.chain(project.imports(at, at)))
                .chain(project.calls(at).into_iter().map(|(_, other)| other))
                .collect();
            used.into_iter()
                .for_each(|other| project.users[other].push(at));
        }
        project
    }

    pub fn users(&self, file: usize) -> impl Iterator<Item = usize> {
        self.users[file].iter().copied()
    }

    /// Whether it imports or includes a file that can also run alone.
    pub fn uses_a_program(&self, at: usize) -> bool {
        let mut used = self
            .imports(at, at)
            .chain(self.includes(at).map(|(_, other)| other));
        used.any(|other| self.files[other].1.outline.is_program)
    }

    /// The program that starts at `main`. That a file defines a name which the program mentions is
    /// only a guess, so the program with fewer files and with more follow, in case the first does not build.
    pub fn programs(&self, main: usize) -> Vec<Program> {
        let all = [Reach::Likely, Reach::None, Reach::All].map(|reach| self.gather(main, reach));
        let mut seen = HashSet::new();
        Vec::from_iter(
            all.into_iter()
                .filter(|(_, paths)| seen.insert(paths.clone())),
        )
    }

    fn gather(&self, main: usize, reach: Reach) -> Program {
        let (home, start) = self.files[main];
        let is_linked = |&at: &usize| {
            let (file, code) = self.files[at];
            code.is_linked() && code.language == start.language && file.attempt == home.attempt
        };
        let linked = (0..self.files.len()).filter(|_| reach != Reach::None);
        let linked = Vec::from_iter(linked.filter(is_linked).take(MOST_PARTS));
        let mut parts = vec![(home.name().to_owned(), main)];
        let mut defined: HashSet<&String> = HashSet::new();
        let (mut files, mut paths) = (Vec::new(), Vec::new());
        while let Some((name, at)) = parts.get(files.len()).cloned() {
            let (file, code) = self.files[at];
            let mut rewritten: Option<String> = None;
            let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
            let mut add = |name: String, other: usize, is_header: bool| {
                let is_known = |part: &(String, usize)| {
                    part.0 == name || (part.1 == other && (!is_header || other == main))
                };
                if parts.len() < MOST_PARTS && !parts.iter().any(is_known) {
                    parts.push((name, other));
                }
            };
            // The file takes the name by which it is included: Windows ignores letter case, and a
            // project may keep its headers in a folder of their own.
            for (include, header) in self.includes(at).take(MOST_PARTS) {
                let name = resolve(folder, include).unwrap_or_else(|| {
                    let base = self.files[header].0.name();
                    let text = rewritten.get_or_insert_with(|| encoding::decode(&code.bytes));
                    *text = text.replace(&format!("\"{include}\""), &format!("\"{base}\""));
                    format!("{folder}{base}")
                });
                add(name, header, true);
            }
            defined.extend(&code.outline.functions);
            defined.extend(&code.outline.types);
            let calls = self
                .calls(at)
                .into_iter()
                .filter(|(name, _)| reach != Reach::None && !defined.contains(name));
            let stem = |at: usize| names::stem(self.files[at].0.name());
            let is_companion = |&&other: &&usize| {
                reach == Reach::All
                    || (code.is_header && stem(other).eq_ignore_ascii_case(stem(at)))
            };
            let unnamed =
                (self.imports(at, main)).chain(linked.iter().filter(is_companion).copied());
            for (called, other) in calls
                .map(|(name, it)| (&**name, it))
                .chain(unnamed.map(|it| (stem(it), it)))
            {
                add(self.name_of_part(other, home, called), other, false);
            }
            let bytes = rewritten.map_or_else(|| code.bytes.clone(), Into::into);
            files.push(SourceFile { name, bytes });
            paths.push(file.found.shown.clone());
        }
        (files, paths)
    }

    /// Compilers know an extension only in lower case, and Java wants a file named after its class.
    fn name_of_part(&self, at: usize, home: &OwnedFile, called: &str) -> String {
        let (file, code) = self.files[at];
        let stem = names::stem(file.name());
        let stem = if code.is_misnamed(stem) { called } else { stem };
        let name = format!("{stem}.{}", names::extension(file.name()));
        let folders = file.folders().strip_prefix(home.folders());
        [folders.unwrap_or(file.folders()), &[name]]
            .concat()
            .join("/")
    }

    fn includes(&self, at: usize) -> impl Iterator<Item = (&'a String, usize)> {
        self.files[at]
            .1
            .outline
            .includes
            .iter()
            .filter_map(move |include| {
                let base = include.rsplit(['/', '\\']).next()?;
                Some((
                    include,
                    self.nearest(at, Way::Included, base.to_lowercase())?,
                ))
            })
    }

    /// A module lies beside the file that imports it, beside `main`, or in a folder named after the
    /// file that imports it.
    fn imports(&self, at: usize, main: usize) -> impl Iterator<Item = usize> {
        self.files[at]
            .1
            .outline
            .imports
            .iter()
            .flat_map(move |import| {
                let steps = import.split(['.', '/']).filter(|step| !step.is_empty());
                let steps: Vec<&str> = steps.take(MOST_NAMESAKES).collect();
                (1..=steps.len()).filter_map(move |length| {
                    let own = Some(names::stem(self.files[at].0.name()));
                    [(at, None), (main, None), (at, own)]
                        .into_iter()
                        .find_map(|(from, below)| {
                            let folders = self.files[from].0.folders().iter().map(String::as_str);
                            let path: Vec<&str> = folders
                                .chain(below)
                                .chain(steps[..length].iter().copied())
                                .collect();
                            self.nearest(at, Way::Imported, path.join("/").to_lowercase())
                        })
                })
            })
    }

    /// The names that a file mentions and does not define, each with a file that does.
    fn calls(&self, at: usize) -> Vec<(&'a String, usize)> {
        let outline = &self.files[at].1.outline;
        let wanted = (outline.words.iter())
            .filter(|it| !outline.functions.contains(*it) && !outline.types.contains(*it));
        let mut calls: Vec<_> = wanted
            .filter_map(|name| Some((name, self.nearest(at, Way::Called, name.clone())?)))
            .collect();
        calls.sort();
        calls
    }

    fn nearest(&self, at: usize, way: Way, key: String) -> Option<usize> {
        let (own, code) = self.files[at];
        let folder = |file: &'a OwnedFile| file.found.path.split_last().map(|(_, folder)| folder);
        let fits = |&other: &usize| {
            let (file, theirs) = self.files[other];
            let is_near = match (&own.student, &file.student) {
                (Some(_), Some(_)) => file.attempt == own.attempt,
                _ => folder(file) == folder(own),
            };
            other != at
                && is_near
                && match way {
                    Way::Included => true,
                    Way::Imported => theirs.language == code.language,
                    Way::Called => theirs.language == code.language || code.is_header,
                }
        };
        let nearness = |&other: &usize| {
            let file = self.files[other].0;
            let shared = (file.folders().iter().zip(own.folders())).take_while(|(a, b)| a == b);
            (
                shared.count(),
                Reverse((file.folders().len(), file.name().len(), other)),
            )
        };
        self.index
            .get(&(way, key))?
            .iter()
            .copied()
            .filter(fits)
            .max_by_key(nearness)
    }
}

/// Whether `part` may belong to the program whose main source is `main`.
pub fn may_use(main: &Found, part: &Found) -> bool {
    let Some((own, other)) = main.content.code().zip(part.content.code()) else {
        return false;
    };
    let (user, used) = (&own.outline, &other.outline);
    if used.has_preprocessor && !used.is_program {
        return user.has_preprocessor;
    }
    let stem = names::stem(part.path.last().map_or("", String::as_str));
    let mut imported = user.imports.iter().flat_map(|it| it.split(['.', '/']));
    let is_called = |name| {
        user.words.contains(name) && !user.functions.contains(name) && !user.types.contains(name)
    };
    own.language == other.language
        && (imported.any(|it| it.eq_ignore_ascii_case(stem)) || other.offers(stem).any(is_called))
}

/// `None` for a path that leaves the program's folder.
fn resolve(folder: &str, include: &str) -> Option<String> {
    let mut path: Vec<&str> = folder.split_terminator('/').collect();
    for part in include.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => drop(path.pop()?),
            _ if part.contains(['\\', ':']) => return None,
            _ => path.push(part),
        }
    }
    Some(path.join("/"))
}
