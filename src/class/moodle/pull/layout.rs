//! Gives each file of an assignment its place in the folder, and lists them for `hand-ins.json`.
//!
//! Students name their own files, so each name is made one that any system takes. A student keeps
//! her folder from pull to pull, since the teacher's decisions name files by their paths.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use crate::base::tree::{component, is_device};
use crate::class::hand_ins::{self, HandIn, HandIns};
use crate::class::intake::{CLASS_LIMITS, STUDENT_LIMITS};
use crate::class::moodle::assignment::{Assignment, Student};
use crate::class::moodle::replies::{self, RemoteFile, Submission};
use crate::model::{MIB, Text, text};

/// What a student typed into Moodle's editor.
pub const ONLINE_TEXT: &str = "onlinetext.html";
const MAX_NAME_BYTES: usize = 120;
const MAX_ENDING_BYTES: usize = 16;
const MOST_FOLDERS: usize = 6;

pub struct Layout {
    pub list: HandIns,
    /// Each once, though a group's members all list it.
    pub files: Vec<Wanted>,
}

pub struct Wanted {
    pub path: String,
    pub stamp: String,
    pub content: Content,
}

pub enum Content {
    Remote(RemoteFile),
    Text(String),
}

impl Layout {
    pub fn of(assignment: &Assignment, earlier: Option<&HandIns>) -> Result<Self> {
        let before = earlier.iter().flat_map(|it| &it.students);
        let before: HashMap<&str, &HandIn> = before
            .filter_map(|it| Some((it.id.as_deref()?, it)))
            .collect();
        let mut layout = Self {
            list: HandIns::new(assignment.due(), Vec::new()),
            files: Vec::new(),
        };
        layout.list.moodle = Some(assignment.source.clone().into());
        // By the ending of the folder's name, which tells whose it is.
        let mut placed: HashMap<String, Vec<hand_ins::File>> = HashMap::new();
        for student in &assignment.students {
            let before = before.get(&*student.id).copied();
            let mut hand_in = hand_in(student, before, assignment);
            if let Some(work) = &student.work {
                let (name, ending) = match &student.group {
                    Some(group) => (&group.name, format!("_group-{}", group.id)),
                    None => (&student.name, format!("_{}", student.id)),
                };
                let folder = earlier_folder(before, &ending)
                    .unwrap_or_else(|| format!("{}{ending}", file_name(name)));
                let files = placed.entry(ending);
                let files = files.or_insert_with(|| layout.place(work, &folder, student));
                hand_in.files = files.clone();
            }
            layout.list.students.push(hand_in);
        }
        layout.check_size()?;
        Ok(layout)
    }

    fn place(&mut self, work: &Submission, folder: &str, student: &Student) -> Vec<hand_ins::File> {
        let listed = |path: String, stamp: Option<String>, fault: Option<Text>| hand_ins::File {
            path,
            problem: None,
            attempt: None,
            sent: student.version.sent,
            stamp,
            fault,
        };
        let remote = replies::files_in(&work.plugins, "file");
        if let Some(fault) = too_much(&remote) {
            return vec![listed(format!("{folder}/…"), None, Some(fault))];
        }
        let (mut names, mut wanted) = (Names::default(), Vec::new());
        if let Some(html) = replies::text_in(&work.plugins, "onlinetext") {
            wanted.push(Wanted {
                path: format!("{folder}/{}", names.claim("", ONLINE_TEXT)),
                stamp: blake3::hash(html.as_bytes()).to_string(),
                content: Content::Text(html),
            });
        }
        for file in remote {
            // A file that is replaced may keep its size and its date, but its submission does not.
            let (attempt, sent) = (work.attemptnumber, work.timemodified);
            wanted.push(Wanted {
                path: format!("{folder}/{}", names.claim(&file.filepath, &file.filename)),
                stamp: format!("{attempt}-{sent}-{}-{}", file.timemodified, file.filesize),
                content: Content::Remote(file.clone()),
            });
        }
        let files = wanted.iter();
        let files = files.map(|it| listed(it.path.clone(), Some(it.stamp.clone()), None));
        let files = files.collect();
        self.files.extend(wanted);
        files
    }

    fn check_size(&self) -> Result<()> {
        let size = |file: &Wanted| match &file.content {
            Content::Remote(remote) => remote.filesize,
            Content::Text(html) => html.len() as u64,
        };
        let (most_mib, most_files) = (CLASS_LIMITS.bytes / MIB, CLASS_LIMITS.entries);
        ensure!(
            self.files.iter().map(size).sum::<u64>() <= CLASS_LIMITS.bytes
                && self.files.len() <= most_files,
            text!(
                "the work comes to more than {most_mib} MB or {most_files} files, so nothing was fetched. Remove the largest submissions in Moodle, or download the programs yourself",
                "lucrările trec de {most_mib} MB sau de {most_files} de fișiere, așa că nu s-a adus nimic. Scoateți din Moodle cele mai mari lucrări sau descărcați dumneavoastră programele"
            )
        );
        Ok(())
    }
}

/// With no files yet. Her earlier names stay, since the teacher's decisions may use them.
fn hand_in(student: &Student, before: Option<&HandIn>, assignment: &Assignment) -> HandIn {
    let mut known_as = Vec::from_iter(student.email.clone().filter(|it| !it.is_empty()));
    for name in before
        .iter()
        .flat_map(|it| it.known_as.iter().chain([&it.name]))
    {
        if *name != student.name && !known_as.contains(name) {
            known_as.push(name.clone());
        }
    }
    HandIn {
        id: Some(student.id.clone()),
        name: student.name.clone(),
        group: student.group.as_ref().map(|it| it.name.clone()),
        due: student
            .version
            .due
            .filter(|&it| Some(it) != assignment.due()),
        known_as,
        unfinished: student.unfinished,
        moodle: Some(student.version),
        ..HandIn::default()
    }
}

fn earlier_folder(before: Option<&HandIn>, ending: &str) -> Option<String> {
    let (folder, _) = before?.files.first()?.path.split_once('/')?;
    let name = folder.strip_suffix(ending)?;
    Some(format!("{}{ending}", file_name(name)))
}

fn too_much(files: &[&RemoteFile]) -> Option<Text> {
    let size = files
        .iter()
        .fold(0, |sum: u64, it| sum.saturating_add(it.filesize));
    let (most_mib, most_files) = (STUDENT_LIMITS.bytes / MIB, STUDENT_LIMITS.entries);
    (size > STUDENT_LIMITS.bytes || files.len() > most_files).then(|| {
        text!(
            "it was not fetched, since it comes to more than {most_mib} MB or {most_files} files; send only the sources",
            "nu a fost adus, fiindcă trece de {most_mib} MB sau de {most_files} de fișiere; trimite doar sursele"
        )
    })
}

/// The paths within one student's folder, as a system that ignores letter case sees them.
#[derive(Default)]
struct Names {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl Names {
    /// A path that is taken goes into a numbered folder, so that the file keeps its name.
    fn claim(&mut self, folder: &str, name: &str) -> String {
        let folders = folder.split('/').filter(|it| !it.is_empty());
        let parts = folders.take(MOST_FOLDERS).chain([name]).map(file_name);
        let wish = Vec::from_iter(parts).join("/");
        let (mut path, mut number) = (wish.clone(), 1);
        while !self.take(&path.to_lowercase().to_uppercase()) {
            number += 1;
            path = format!("{number}/{wish}");
        }
        path
    }

    fn take(&mut self, path: &str) -> bool {
        let folders = Vec::from_iter(path.match_indices('/').map(|(end, _)| &path[..end]));
        let is_free = !self.files.contains(path)
            && !self.folders.contains(path)
            && !folders.iter().any(|it| self.files.contains(*it));
        if is_free {
            self.files.insert(path.to_owned());
            self.folders.extend(folders.into_iter().map(String::from));
        }
        is_free
    }
}

/// A name that is cut keeps its ending, which tells its language.
fn file_name(wish: &str) -> String {
    let name = match wish.rsplit_once('.') {
        Some((stem, ending)) if wish.len() > MAX_NAME_BYTES => format!(
            "{}.{}",
            component(stem, MAX_NAME_BYTES - MAX_ENDING_BYTES - 1),
            component(ending, MAX_ENDING_BYTES)
        ),
        _ => component(wish, MAX_NAME_BYTES),
    };
    if is_device(&name) || name.starts_with('~') {
        return format!("_{name}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_gets_a_path_of_its_own_inside_the_folder() {
        let long = format!("{}.py", "ă".repeat(200));
        let mut names = Names::default();
        let paths = [
            ("/", "a.py"),
            ("/", "A.PY"),
            ("/a.py/", "b.py"),
            ("/../../", "..\\c.py"),
            ("/", "con.py"),
            ("/", &long),
        ]
        .map(|(folder, name)| names.claim(folder, name));
        let cut = format!("{}.py", "ă".repeat(51));
        let expected = [
            "a.py",
            "2/A.PY",
            "3/a.py/b.py",
            "-/-/-c.py",
            "_con.py",
            &cut,
        ];
        assert_eq!(paths, expected);
    }
}
