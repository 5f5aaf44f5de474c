//! Fetches an assignment's work into a folder. It asks only for the files that have changed, and one
//! that cannot be had costs only its student's mark, which stays open.

mod folder;
mod layout;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use tempfile::TempPath;

use self::folder::Folder;
pub use self::folder::pulled_from;
pub use self::layout::ONLINE_TEXT;
use self::layout::{Content, Layout, Wanted};
use super::assignment::Assignment;
use super::http::Unreachable;
use super::{Address, LoginNeeded, ServiceOff, Session, Watch};
use crate::base::describe_fact;
use crate::class::hand_ins::{HandIn, HandIns, Unfinished};
use crate::model::{Text, text};

const MOST_NAMED: usize = 10;

pub struct Pulled {
    /// The assignment's.
    pub name: String,
    pub students: usize,
    pub with_work: usize,
    /// The students whose work, name or due date is not as it was. `None` after the first pull.
    pub changed: Option<Vec<String>>,
    pub missing_files: usize,
    pub notes: Vec<Text>,
}

pub fn pull(session: &Session, address: &Address, folder: &Path, watch: &Watch) -> Result<Pulled> {
    Folder::check(folder, address)?;
    let assignment = Assignment::read(session, address, watch)?;
    let folder = Folder::open(folder, address)?;
    let Layout { mut list, files } = Layout::of(&assignment, folder.earlier.as_ref())?;

    let needed = Vec::from_iter(files.iter().filter(|it| !folder.has(it)));
    let outcomes = watch.each(&needed, |file| fetch(session, &folder, file))?;
    let (mut fetched, mut faults) = (Vec::new(), HashMap::new());
    for (file, outcome) in needed.iter().zip(outcomes) {
        match outcome {
            Ok(temporary) => fetched.push((file.path.clone(), temporary)),
            Err(fault) => {
                faults.insert(&file.path, fault);
            }
        }
    }
    for file in list.students.iter_mut().flat_map(|it| &mut it.files) {
        if let Some(fault) = faults.get(&file.path) {
            file.fault = Some(fault.clone());
        }
    }
    let pulled = Pulled::of(&assignment, &list, folder.earlier.as_ref());
    folder.commit(&list, fetched)?;
    Ok(pulled)
}

/// The inner error concerns this file alone.
fn fetch(session: &Session, folder: &Folder, file: &Wanted) -> Result<Result<TempPath, Text>> {
    let mut temporary = folder.temporary()?;
    let written = match &file.content {
        Content::Text(html) => Ok(temporary.write_all(html.as_bytes())?),
        Content::Remote(remote) => session.download(remote, &mut temporary),
    };
    match written {
        Ok(()) => Ok(Ok(temporary.into_temp_path())),
        Err(error)
            if error.is::<LoginNeeded>()
                || error.is::<ServiceOff>()
                || error.is::<Unreachable>() =>
        {
            Err(error)
        }
        Err(error) => {
            let failed = text!("it was not fetched", "nu a fost adus");
            Ok(Err(failed.then(": ", describe_fact(&error))))
        }
    }
}

impl Pulled {
    fn of(assignment: &Assignment, list: &HandIns, earlier: Option<&HandIns>) -> Self {
        let mut notes = Vec::new();
        if assignment.source.is_blind {
            notes.push(text!(
                "Marking is blind, so the students go by numbers. Once you reveal their names in Moodle, fetch again.",
                "Notarea este anonimă, așa că elevii apar cu numere. După ce le dezvăluiți numele în Moodle, aduceți din nou lucrările."
            ));
        }
        if let Some(names) = names_of(list, Unfinished::Draft) {
            notes.push(text!(
                "Drafts that were never handed in: {names}.",
                "Ciorne care nu au fost predate: {names}."
            ));
        }
        if let Some(names) = names_of(list, Unfinished::Reopened) {
            notes.push(text!(
                "Reopened, with nothing new yet: {names}.",
                "Încercări redeschise, încă fără nimic nou: {names}."
            ));
        }
        let mut missing_files = 0;
        for file in list.students.iter().flat_map(|it| &it.files) {
            if let Some(Text { en, ro }) = &file.fault {
                let path = &file.path;
                notes.push(text!("{path}: {en}.", "{path}: {ro}."));
                missing_files += 1;
            }
        }
        let with_work = list.students.iter().filter(|it| !it.files.is_empty());
        Self {
            name: assignment.name(),
            students: list.students.len(),
            with_work: with_work.count(),
            changed: earlier.map(|it| changed(list, it)),
            missing_files,
            notes,
        }
    }

    pub fn summary(&self) -> Text {
        let (name, count, all) = (&self.name, self.with_work, self.students);
        let fetched = text!(
            "Fetched “{name}”. Students who sent work: {count} of {all}.",
            "S-a adus „{name}”. Elevi care au trimis: {count} din {all}."
        );
        let news = match self.changed.as_deref().map(some_of) {
            None => return fetched,
            Some(names) if names.is_empty() => text!("Nothing is new.", "Nu este nimic nou."),
            Some(names) => text!("New or changed: {names}.", "Nou sau schimbat: {names}."),
        };
        fetched.then(" ", news)
    }
}

fn names_of(list: &HandIns, state: Unfinished) -> Option<String> {
    let students = list.students.iter();
    let students = students.filter(|it| it.unfinished == Some(state));
    let names = Vec::from_iter(students.map(|it| it.name.clone()));
    (!names.is_empty()).then(|| some_of(&names))
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} (+{})", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}

fn changed(now: &HandIns, earlier: &HandIns) -> Vec<String> {
    let before: HashMap<_, &HandIn> = earlier.students.iter().map(|it| (&it.id, it)).collect();
    let faults = |it: &HandIn| it.files.iter().filter(|it| it.fault.is_some()).count();
    let has_changed = |it: &&HandIn| {
        let old = before.get(&it.id);
        old.is_none_or(|old| {
            old.moodle != it.moodle || old.name != it.name || faults(old) != faults(it)
        })
    };
    let students = now.students.iter().filter(has_changed);
    students.map(|it| it.name.clone()).collect()
}
