//! An assignment's folder of hand-ins, which is all that grading reads of the site.
//!
//! Its `hand-ins.json` lists every try. The folder and the database each regain what only the other
//! has. No file is overwritten, and no try leaves the list.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::course::{Member, Offer};
use super::{Course, TermSite};
use crate::base::tree;
use crate::class::accounts::Listing;
use crate::class::hand_ins::{self, HandIn, HandIns};
use crate::contest::store::all;
use crate::contest::submissions::NewSubmission;
use crate::contest::{Millis, Store, clock};
use crate::language::Languages;
use crate::model::{Submission, Task};

const MAX_NAME_BYTES: usize = 120;

pub struct Folder<'a> {
    course: &'a Course,
    offer: &'a Offer,
    path: PathBuf,
    /// As the column `hand_ins.folder` has it.
    key: String,
    list: HandIns,
    /// The list's bytes on the disk.
    written: Vec<u8>,
}

/// A try that the database has.
struct Stored {
    submission: i64,
    account: i64,
    file: hand_ins::File,
}

impl<'a> Folder<'a> {
    pub fn open(course: &'a Course, offer: &'a Offer) -> Result<Self> {
        let path = offer.whole_folder();
        if !path.exists() {
            offer.assignment.claim_hand_in_folder()?;
        }
        let written = read_list(&path)?;
        Ok(Self {
            list: match written.is_empty() {
                true => HandIns::new(None, Vec::new()),
                false => HandIns::parse(&written)?,
            },
            key: tree::slashed(offer.folder()),
            course,
            offer,
            path,
            written,
        })
    }

    /// Takes in the tries that only the list has, where it is sure whose they are.
    pub fn import(&self, db: &Connection, term: &TermSite, languages: &Languages) -> Result<()> {
        let query = "SELECT path FROM hand_ins WHERE folder = ?";
        let known = all(db, query, [&self.key], |row| row.get::<_, String>(0))?;
        let mut known: HashSet<String> = known.into_iter().collect();
        for (entry, person) in self.list.students.iter().zip(self.list.people()) {
            for file in &entry.files {
                if known.insert(file.path.clone())
                    && let Some(account) = self.course.account_of(&person)
                {
                    self.import_one(db, account, file, term, languages)?;
                }
            }
        }
        Ok(())
    }

    /// What the site could not have written is left to grading.
    fn import_one(
        &self,
        db: &Connection,
        account: i64,
        file: &hand_ins::File,
        term: &TermSite,
        languages: &Languages,
    ) -> Result<()> {
        let (Some(name), Some(sent), Some(attempt)) = (&file.problem, file.sent, file.attempt)
        else {
            return Ok(());
        };
        let mut problems = term.problems_of(self.offer);
        let Some(problem) = problems.find(|it| it.definition.name.eq_ignore_ascii_case(name))
        else {
            return Ok(());
        };
        let file_name = file.path.rsplit('/').next().unwrap_or_default();
        let language = match problem.definition.task() {
            Task::Answers => Some(Submission::ANSWERS),
            _ => languages.for_file(file_name).map(|it| &*it.id),
        };
        if tree::stays_inside(&file.path)
            && let Some(language) = language
            && let Ok(source) = fs::read(self.path.join(&file.path))
        {
            let found = NewSubmission {
                account,
                problem: &problem.key,
                sent: sent.as_millisecond(),
                file_name,
                language,
                source: &source,
                key: None,
                is_upsolved: false,
            };
            let id = found.insert(db)?;
            // It goes after the tries that students are waiting for.
            db.execute(
                "UPDATE submissions SET waiting = 'again' WHERE id = ?",
                [id],
            )?;
            self.insert(db, id, name, attempt, &file.path)?;
        }
        Ok(())
    }

    /// Gives a new submission a number above `last` and above any in the list, and a path that is free.
    pub fn place(
        &self,
        db: &Connection,
        submission: i64,
        member: &Member,
        problem: &str,
        file_name: &str,
        last: u32,
    ) -> Result<()> {
        let identity = entry_of(member);
        let own = self
            .list
            .students
            .iter()
            .filter(|it| is_same(it, &identity));
        let listed = own.flat_map(|it| &it.files);
        let listed = listed.filter(|it| it.problem.as_deref() == Some(problem));
        let mut attempt = listed.filter_map(|it| it.attempt).fold(last, u32::max);
        let student = plain_name(&member.label);
        loop {
            attempt += 1;
            let own_folder = format!("{student}/{}-{attempt}", plain_name(problem));
            let path = format!("{own_folder}/{file_name}");
            let query = "SELECT EXISTS (SELECT 1 FROM hand_ins WHERE folder = ? AND path = ?)";
            let mut files = self.list.students.iter().flat_map(|it| &it.files);
            let is_taken = self.path.join(&own_folder).exists()
                || files.any(|it| it.path == path)
                || db.query_row(query, [&self.key, &path], |row| row.get(0))?;
            if !is_taken {
                return self.insert(db, submission, problem, attempt, &path);
            }
        }
    }

    fn insert(
        &self,
        db: &Connection,
        submission: i64,
        problem: &str,
        attempt: u32,
        path: &str,
    ) -> Result<()> {
        db.execute(
            "INSERT INTO hand_ins (submission, folder, problem, attempt, path) VALUES (?, ?, ?, ?, ?)",
            params![submission, self.key, problem, attempt, path],
        )?;
        Ok(())
    }

    /// Writes the files that are missing, and then the list, with each student as the roster now has her.
    pub fn save(mut self, store: &Store) -> Result<()> {
        let stored = store.read(|db| self.stored(db))?;
        for one in &stored {
            let path = self.path.join(&one.file.path);
            if !path.exists() {
                let query = "SELECT bytes FROM sources WHERE submission = ?";
                let source: Vec<u8> =
                    store.read(|db| db.query_row(query, [one.submission], |row| row.get(0)))?;
                create(&path, &source)?;
            }
        }
        self.relist(stored);
        let bytes = serde_json::to_vec_pretty(&self.list)?;
        if bytes != self.written && !self.list.students.is_empty() {
            tree::replace(&self.path.join(hand_ins::FILE_NAME), &bytes)?;
            sync_folder(&self.path);
        }
        Ok(())
    }

    fn stored(&self, db: &Connection) -> rusqlite::Result<Vec<Stored>> {
        let query = "SELECT s.id, s.account, s.sent, h.problem, h.attempt, h.path
                     FROM hand_ins h JOIN submissions s ON s.id = h.submission WHERE h.folder = ?";
        all(db, query, [&self.key], |row| {
            let (submission, account, sent, problem, attempt, path): (_, _, Millis, _, _, _) =
                row.try_into()?;
            let file = hand_ins::File {
                path,
                problem,
                attempt,
                sent: Timestamp::from_millisecond(sent).ok(),
                ..hand_ins::File::default()
            };
            Ok(Stored {
                submission,
                account,
                file,
            })
        })
    }

    fn relist(&mut self, mut stored: Vec<Stored>) {
        let (members, entries) = (&self.course.members, &mut self.list.students);
        stored.retain(|it| members.contains_key(&it.account));
        stored.sort_by_key(|it| it.submission);
        let paths: HashSet<&String> = stored.iter().map(|it| &it.file.path).collect();
        for entry in entries.iter_mut() {
            entry.files.retain(|it| !paths.contains(&it.path));
        }
        let mut by_account = BTreeMap::<i64, Vec<hand_ins::File>>::new();
        for one in stored {
            by_account.entry(one.account).or_default().push(one.file);
        }
        for (account, files) in by_account {
            let new = entry_of(&members[&account]);
            match entries.iter_mut().find(|it| is_same(it, &new)) {
                Some(entry) => {
                    (entry.class, entry.known_as) = (new.class, new.known_as);
                    entry.files.extend(files);
                }
                None => entries.push(HandIn { files, ..new }),
            }
        }
        entries.retain(|it| !it.files.is_empty() || !it.changes.is_empty());
        entries.sort_by(|a, b| (&a.name, &a.id, &a.class).cmp(&(&b.name, &b.id, &b.class)));
    }
}

/// With no files.
fn entry_of(member: &Member) -> HandIn {
    let person = &member.person;
    let Listing {
        name, id, class, ..
    } = member.listing();
    HandIn {
        name,
        id,
        class,
        known_as: person.logins.clone(),
        ..HandIn::default()
    }
}

/// A list with two such entries could not be read.
fn is_same(a: &HandIn, b: &HandIn) -> bool {
    (&a.name, &a.id) == (&b.name, &b.id) && (a.id.is_some() || a.class == b.class)
}

/// One that any system takes for a file's or a folder's.
pub fn plain_name(name: &str) -> String {
    let plain = tree::component(name, MAX_NAME_BYTES);
    match tree::is_device(&plain) {
        true => format!("-{plain}"),
        false => plain,
    }
}

/// Empty if there is none. One that is not even JSON is set aside, so that the class can go on.
fn read_list(folder: &Path) -> io::Result<Vec<u8>> {
    let path = folder.join(hand_ins::FILE_NAME);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read?,
    };
    let text = crate::base::encoding::decode(&bytes);
    if serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok() {
        return Ok(bytes);
    }
    fs::rename(
        &path,
        folder.join(format!(".damaged-{}.json", clock::now())),
    )?;
    Ok(Vec::new())
}

/// The file is whole or absent, whenever the computer stops.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let own_folder = path.with_file_name("");
    fs::create_dir_all(&own_folder)?;
    let mut file = tree::temporary_in(&own_folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    own_folder.ancestors().take(2).for_each(sync_folder);
    Ok(())
}

/// Not every system can do it. Where a power cut then loses a file, the next start puts it back.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|it| it.sync_all());
}
