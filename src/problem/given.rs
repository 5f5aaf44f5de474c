//! The files that a teacher hands out: data and modules that every program finds beside itself.

use anyhow::Result;

use super::Field;
use super::formats::files::Files;
use crate::base::cache::Key;
use crate::base::{Data, describe_io, encoding};
use crate::language::Languages;
use crate::model::{Io, MIB, SourceFile, Student, Submission, Text, text};

const MOST_FILES: usize = 50;
/// For all of them together, since each run gets copies of its own.
pub const MAX_MIB: u64 = 16;

#[derive(Clone, Debug, Default)]
pub struct Given {
    /// Each has its name alone, without the folder that the problem keeps it in.
    pub files: Vec<SourceFile>,
    /// `None` if there are no files.
    pub fingerprint: Option<Key>,
}

impl Given {
    /// Reads the key `given` of a manifest.
    pub(super) fn read(root: &Field, package: &Files, io: &Io) -> Result<Self> {
        let mut files = Vec::new();
        for item in root.texts_under("given")? {
            let path = item.path()?;
            let added = refuse_secret(&path, root, io)
                .and_then(|()| read_file(package, &path, size_of(&files)))
                .and_then(|file| {
                    files.push(file);
                    check(&files)
                });
            added.map_err(|why| item.fault(why))?;
        }
        let fingerprint = (!files.is_empty()).then(|| Key::of(&files));
        Ok(Self { files, fingerprint })
    }

    /// The one that a file at this path would be a copy of.
    pub fn named(&self, path: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.shares_name_with(path))
    }

    /// Its sources, for the search for copies.
    pub fn as_starter(&self, languages: &Languages) -> Vec<Submission> {
        let program = |file: &SourceFile| {
            let is_header = file.name.ends_with(".h") || file.name.ends_with(".hpp");
            let language = match is_header {
                true => languages.get("cpp"),
                false => languages.for_file(&file.name),
            };
            Some(Submission {
                student: Student::named(&file.name),
                source: file.name.clone(),
                language: language?.id.clone(),
                files: vec![file.clone()],
                data: Vec::new(),
                choice: None,
            })
        };
        self.files.iter().filter_map(program).collect()
    }

    /// For a message.
    pub fn names(&self) -> String {
        Vec::from_iter(self.files.iter().map(|file| &*file.name)).join(", ")
    }
}

/// Where the package keeps them.
pub(super) fn paths(root: &Field) -> Result<Vec<String>> {
    root.texts_under("given")?.iter().map(Field::path).collect()
}

/// Refuses too many files, too many bytes, and two files of one name.
pub fn check(files: &[SourceFile]) -> Result<(), Text> {
    if files.len() > MOST_FILES || size_of(files) > MAX_MIB * MIB {
        return Err(too_much());
    }
    for (position, SourceFile { name, .. }) in files.iter().enumerate() {
        if (files[..position].iter()).any(|earlier| earlier.shares_name_with(name)) {
            return Err(text!(
                "two given files are called {name}; rename one",
                "două dintre fișierele date se numesc {name}; redenumiți unul"
            ));
        }
    }
    Ok(())
}

fn refuse_secret(path: &str, root: &Field, io: &Io) -> Result<(), Text> {
    let is_it = |other: &str| {
        let [path, other] = [path, other].map(|it| it.trim_start_matches("./"));
        path.eq_ignore_ascii_case(other)
    };
    let solution = root.get("solution").and_then(|field| field.path().ok());
    if is_it(super::FILE_NAME) || solution.is_some_and(|it| is_it(&it)) {
        return Err(text!(
            "every student could read {path}, which gives the answers away; take it off this list",
            "orice elev ar putea citi {path}, care dezvăluie răspunsurile; scoateți-l din această listă"
        ));
    }
    let name = SourceFile::name_in(path);
    if (io.files().into_iter().flatten()).any(|own| own.eq_ignore_ascii_case(name)) {
        return Err(text!(
            "programs read each test, or write its answer, under the name {name}; rename the given file",
            "programele citesc fiecare test sau îi scriu răspunsul sub numele {name}; redenumiți fișierul dat"
        ));
    }
    Ok(())
}

/// `taken` is the size of the files before it.
fn read_file(package: &Files, path: &str, taken: u64) -> Result<SourceFile, Text> {
    let shown = package.show(path);
    let data = package.find(path).ok_or_else(|| {
        text!(
            "there is no file {shown}; correct the path, and name each file of a folder by itself",
            "nu există fișierul {shown}; corectați calea și scrieți separat fiecare fișier dintr-un dosar"
        )
    })?;
    if leads_outside(package, &data) {
        return Err(text!(
            "{shown} is a link that leaves the problem's folder; put a copy of the file there",
            "{shown} este o legătură care iese din dosarul problemei; puneți acolo o copie a fișierului"
        ));
    }
    let unreadable = |error| {
        text!("cannot read {shown}", "nu se poate citi {shown}").then(": ", describe_io(&error))
    };
    if taken + data.size().map_err(unreadable)? > MAX_MIB * MIB {
        return Err(too_much());
    }
    Ok(SourceFile {
        name: SourceFile::name_in(path).into(),
        bytes: encoding::as_plain_text(data.read().map_err(unreadable)?.into()),
    })
}

/// Students can download a given file, so a stranger's package must not point it at the teacher's own.
fn leads_outside(package: &Files, data: &Data) -> bool {
    let (Files::Folder { absolute, .. }, Data::File(file)) = (package, data) else {
        return false;
    };
    match (dunce::canonicalize(file), dunce::canonicalize(absolute)) {
        (Ok(file), Ok(folder)) => !file.starts_with(folder),
        _ => true,
    }
}

fn size_of(files: &[SourceFile]) -> u64 {
    files.iter().map(|file| file.bytes.len() as u64).sum()
}

pub fn too_much() -> Text {
    text!(
        "a problem can give {MOST_FILES} files, of {MAX_MIB} MB in all; give fewer or smaller ones",
        "o problemă poate da cel mult {MOST_FILES} de fișiere, de {MAX_MIB} MB în total; dați mai puține sau mai mici"
    )
}
