//! The column `file`: which program counts, and so whose an unmatched file is.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Adjustment, Adjustments, Column, Decision, Lapse};
use crate::base::{Cancelled, Explain};
use crate::class::candidate::Candidate;
use crate::class::intake::{self, NamedFiles};
use crate::class::roster::Roster;
use crate::class::{Arrival, Class, Lateness, Sender, Sent};
use crate::model::{Doubt, Question, Text, text};

const MOST_LISTED: usize = 10;

/// The senders who have each file, by every path that names it without doubt. A bare name such as
/// `main.cpp` must not reach a classmate's file, so only the download's own name may be left out.
struct Holders(HashMap<String, BTreeSet<usize>>);

/// What a row's `file` comes to.
struct Named {
    problem: usize,
    /// The ways to build it, as for any candidate.
    programs: Vec<Candidate>,
    question: Option<Question>,
}

impl Holders {
    fn new(class: &Class) -> Self {
        let mut holders: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (at, sender) in class.senders.iter().enumerate() {
            for path in sender.nameable.iter().map(|it| &it.paths[0]) {
                let starts = [0]
                    .into_iter()
                    .chain(path.match_indices('/').map(|(slash, _)| slash + 1));
                for start in starts.filter(|&start| sender.download.starts_with(&path[..start])) {
                    holders
                        .entry(path[start..].to_owned())
                        .or_default()
                        .insert(at);
                }
            }
        }
        Self(holders)
    }

    /// The members of a group hold the same file, and any of them will do.
    fn of(&self, file: &str, class: &Class) -> Option<usize> {
        let all = self.0.get(file)?;
        let paths: BTreeSet<String> = all
            .iter()
            .flat_map(|&at| named_by(&class.senders[at], file))
            .map(|mut it| it.paths.swap_remove(0))
            .collect();
        all.first().copied().filter(|_| paths.len() == 1)
    }
}

impl Adjustments {
    fn files(&self) -> impl Iterator<Item = (&Adjustment, &str)> {
        self.rows
            .iter()
            .filter_map(|row| Some((row, row.file.as_deref()?)))
    }

    pub fn named_files(&self) -> NamedFiles {
        NamedFiles::new(self.files().map(|(_, file)| file))
    }

    /// All that decides which programs are graded, and as whose.
    pub(super) fn choices(&self) -> impl Iterator<Item = &Decision> {
        self.decisions.iter().filter(|it| it.column == Column::File)
    }

    /// Reports put a download's name before a path only while there are several. A row that was
    /// written then must still name its file when `download` is the only one left.
    pub fn shorten_paths(&mut self, download: &str) {
        let name = download.rsplit('/').next().unwrap_or_default();
        for at in 0..self.rows.len() {
            let Some(file) = self.rows[at].file.as_deref() else {
                continue;
            };
            let short = match file.strip_prefix(download) {
                Some("") => Some(name),
                rest => rest.and_then(|it| it.strip_prefix('/')),
            };
            if let Some(short) = short.filter(|_| !self.beside(file).exists()) {
                self.rows[at].file = Some(short.to_owned());
            }
        }
    }

    /// Sets aside the files that an earlier reading of the table did not find.
    pub(super) fn set_aside_files_as(&mut self, earlier: &Self) {
        let is_lost = |it: &&Decision| earlier.lapse(it) == Some(Lapse::NoFile);
        let lost: HashSet<String> = earlier
            .choices()
            .filter(is_lost)
            .map(Decision::id)
            .collect();
        for at in 0..self.rows.len() {
            let mut decisions = self.in_row(self.rows[at].row).iter();
            if decisions.any(|it| it.column == Column::File && lost.contains(&it.id())) {
                self.put_cell_aside(at, Column::File, Lapse::NoFile);
            }
        }
    }

    /// Where each named file would be, if it lies beside the table.
    pub fn files_beside(&self) -> Vec<PathBuf> {
        self.choices()
            .map(|it| self.beside(&it.value.replace('\\', "/")))
            .collect()
    }

    fn beside(&self, file: &str) -> PathBuf {
        self.path
            .clone()
            .unwrap_or_default()
            .with_file_name("")
            .join(file)
    }

    /// Before the class meets the roster: a file that only one sender has says who that sender is.
    /// Gives an entry for a sender, both by position.
    pub fn owners(&self, class: &Class, roster: &Roster) -> HashMap<usize, usize> {
        let holders = Holders::new(class);
        let owner = |(row, file): (&Adjustment, &str)| {
            Some((
                holders.of(file, class)?,
                roster.directory.find_typed(&row.student).ok()?,
            ))
        };
        // Where several rows name one file, the sender is the first of them on the roster.
        let mut owners = Vec::from_iter(self.files().filter_map(owner));
        owners.sort_by(|a, b| b.cmp(a));
        owners.into_iter().collect()
    }

    /// It also fails if any row matches no student, so that this costs no waiting.
    pub fn choose_files(&mut self, class: &mut Class, reading: &intake::Options) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let students = class.directory();
        self.set_aside_strangers(&students);
        let holders = Holders::new(class);
        let mut chosen = Vec::new();
        for at in 0..self.rows.len() {
            let row = &self.rows[at];
            let Some(file) = &row.file else {
                continue;
            };
            let sender = students
                .find_typed(&row.student)
                .explain(|| self.place(row))?;
            let holder = holders.of(file, class).map(|it| &class.senders[it]);
            match self.find(&class.senders[sender], holder, row, file, reading) {
                Err(error)
                    if !error.is::<Cancelled>() && self.cell_has_applied(row, Column::File) =>
                {
                    self.put_cell_aside(at, Column::File, Lapse::NoFile);
                }
                named => chosen.push((at, sender, named.explain(|| self.place(row))?)),
            }
        }
        self.set_aside_overruled(&students);
        self.resolve(&students)?;
        for (at, sender, named) in chosen {
            if self.rows[at].file.is_some() {
                class.questions.extend(named.question);
                class.senders[sender].prefer(named.problem, named.programs);
            }
        }
        Ok(())
    }

    /// A file is looked for among the student's own, then with its `holder`, and then beside the table.
    fn find(
        &self,
        own: &Sender,
        holder: Option<&Sender>,
        row: &Adjustment,
        file: &str,
        reading: &intake::Options,
    ) -> Result<Named> {
        let in_class = [own]
            .into_iter()
            .chain(holder)
            .map(|it| (it, named_by(it, file)))
            .find(|(_, programs)| !programs.is_empty());
        let (sender, programs) = match in_class {
            Some(found) => found,
            None => (own, Vec::from_iter(self.loose(own, row, file, reading)?)),
        };
        let paths = BTreeSet::from_iter(programs.iter().map(|it| it.paths[0].clone()));
        let (Some(path), 1) = (paths.first(), paths.len()) else {
            bail!(not_one_source(own, file));
        };
        let has_it = |sent: &Sent| sent.candidates().iter().any(|it| it.paths[0] == *path);
        let problem = row
            .problem
            .or(sender.work.iter().position(has_it))
            .ok_or_else(|| {
                text!(
                    "name the problem that {file} solves",
                    "scrieți ce problemă rezolvă {file}"
                )
            })?;

        let is_sent = sender.nameable.iter().any(|it| it.paths[0] == *path);
        let twin = self
            .loose(own, row, file, reading)
            .ok()
            .flatten()
            .filter(|_| is_sent);
        let differs = twin.is_some_and(|it| it.files[0].bytes != programs[0].files[0].bytes);
        let question = differs.then(|| Question {
            problem: Some(problem),
            ..Question::about_student(own.student(), Doubt::Choice(vec![(path.clone(), None), (format!("./{file}"), None)]), text!(
                "{file} names both {path}, which was graded, and another program beside the adjustments, which is ./{file}.",
                "{file} înseamnă și {path}, care a fost evaluat, și un alt program de lângă ajustări, adică ./{file}."
            ))
        });
        Ok(Named {
            problem,
            programs,
            question,
        })
    }

    /// The program beside the table. Nothing says when it came.
    fn loose(
        &self,
        own: &Sender,
        row: &Adjustment,
        file: &str,
        reading: &intake::Options,
    ) -> Result<Option<Candidate>> {
        let path = self.beside(file);
        if !path.exists() {
            return Ok(None);
        }
        let tasks = row
            .problem
            .and_then(|at| reading.tasks.get(at..=at))
            .unwrap_or_default();
        let called = row.problem.and_then(|at| reading.called.get(at..=at));
        let found = intake::collect(
            &[path],
            &intake::Options {
                problems: &[],
                given: &[],
                tasks,
                called: called.unwrap_or_default(),
                roster: None,
                ..*reading
            },
        )?;
        let replaced = own
            .work
            .iter()
            .flat_map(Sent::candidates)
            .next()
            .map(|it| it.arrival);
        let arrival = match replaced {
            Some(Arrival { due, stated, .. }) if stated != Lateness::OnTime => Arrival {
                due,
                ..Arrival::UNKNOWN
            },
            _ => Arrival::default(),
        };
        let mut programs = found.senders.iter().flat_map(|it| it.work[0].to_build());
        Ok(programs.next().map(|it| Candidate {
            arrival,
            ..it.clone()
        }))
    }
}

fn named_by(sender: &Sender, file: &str) -> Vec<Candidate> {
    let named = NamedFiles::new([file]);
    sender
        .nameable
        .iter()
        .filter(|it| named.contains(&it.paths[0]))
        .cloned()
        .collect()
}

fn not_one_source(sender: &Sender, file: &str) -> Text {
    let all = BTreeSet::from_iter(
        sender
            .work
            .iter()
            .flat_map(Sent::candidates)
            .map(|it| &*it.paths[0]),
    );
    let (name, list) = (
        sender.student().full_name(),
        Vec::from_iter(all.into_iter().take(MOST_LISTED)).join(", "),
    );
    text!(
        "{file} is not one source of {name}'s ({list}), nor a file beside this one. Give its path as the report shows it",
        "{file} nu este o singură sursă a elevului {name} ({list}) și nici un fișier de lângă acesta. Scrieți calea așa cum apare în raport"
    )
}
