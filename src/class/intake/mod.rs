//! Finds a class's submissions in files, folders and archives.
//! `docs/reference/classes.md` sums the rules up.
//!
//! [`scan`] lists the files, [`listed`] or else [`owners`] says whose each one is, and [`candidates`]
//! lists each student's programs for each problem. Nothing is modified.

mod candidates;
mod content;
mod doubts;
mod listed;
mod merits;
mod named_files;
mod names;
mod namesakes;
mod own_data;
mod owned_file;
mod owners;
mod past;
mod pasted;
mod platforms;
mod problems;
mod program;
mod scan;
mod shape;
mod starter;
#[cfg(test)]
mod tests;
mod tries;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use self::content::Content;
pub use self::content::real_name;
use self::listed::ListedRoot;
pub use self::named_files::NamedFiles;
pub use self::names::{is_class, is_zip};
use self::namesakes::Found;
use self::owned_file::OwnedFile;
pub use self::past::{NamedBy, Past};
pub use self::pasted::{language as language_of_pasted, other_language};
use self::platforms::Labeller;
use self::problems::Problems;
use self::scan::Root;
pub use self::scan::{CLASS_LIMITS, Options, STUDENT_LIMITS};
pub use self::starter::Starter;
use super::matching::{Classmates, Person};
use super::{Class, Group, Origin, Sender, Sent};
use crate::base::Cancel;
use crate::model::{Doubt, Question, Student, Text, text};

/// Turns files into a class.
struct Intake<'a> {
    options: &'a Options<'a>,
    problems: &'a Problems,
    /// The headers that lie among the students' files and are nobody's.
    shared: Vec<&'a OwnedFile<'a>>,
    senders: Vec<Found<'a>>,
    class: Class,
}

/// What some paths hold.
struct Collected {
    class: Class,
    /// There is no program, and no student to be told why.
    is_empty: bool,
}

pub fn collect(paths: &[PathBuf], options: &Options) -> Result<Class> {
    let Collected { class, is_empty } = collect_any(paths, options)?;
    ensure!(!is_empty, nothing_to_grade(paths, &class));
    Ok(class)
}

fn collect_any(paths: &[PathBuf], options: &Options) -> Result<Collected> {
    let mut roots = scan::roots(paths, options)?;
    let problems = &Problems::new(options.problems).asking_for(options.tasks, options.called);
    let mut lists = Vec::new();
    for root in &mut roots {
        lists.extend(ListedRoot::take_from(root, options)?);
    }
    let mut class = Class::default();
    let owned = find_owners(&roots, problems, options, &mut class.questions);
    let is_shared = |file: &&OwnedFile| {
        file.student.is_none() && matches!(file.found.content, Content::Header(_))
    };
    let shared = owned.iter().flatten().filter(is_shared).collect();

    let mut intake = Intake {
        options,
        problems,
        shared,
        senders: Vec::new(),
        class,
    };
    for list in &lists {
        intake.add_listed(list, lists.len() < roots.len())?;
    }
    intake.add_found(&roots, &owned)?;
    let class = intake.finish();

    let is_one_file = matches!(&roots[..], [root] if root.is_named_files && root.files.len() == 1);
    let mut sent = class.senders.iter().flat_map(|it| &it.work);
    let has_program = sent.any(|it| matches!(it, Sent::Programs(_)));
    let tells_nobody = class.senders.is_empty() || class.leftovers.is_empty() || is_one_file;
    Ok(Collected {
        is_empty: !has_program && tells_nobody && lists.is_empty(),
        class,
    })
}

/// The files of each root, with the owners that their paths tell of.
fn find_owners<'a>(
    roots: &'a [Root],
    problems: &Problems,
    options: &Options,
    questions: &mut Vec<Question>,
) -> Vec<Vec<OwnedFile<'a>>> {
    let mut labeller = Labeller {
        problems,
        is_enrolled: &|name| options.roster.is_some_and(|roster| roster.has(name)),
        overruled: Vec::new(),
    };
    let mut owned = Vec::new();
    for root in roots {
        let mut files = match options.is_one_students {
            true => owners::assign_whole(root, problems),
            false => owners::assign(root, &mut labeller, roots.len() > 1),
        };
        questions.extend(doubts::other_assignments(&mut files, problems));
        questions.extend(
            files
                .iter()
                .filter_map(|it| doubts::unused_record(it, options)),
        );
        owned.push(files);
    }
    questions.extend(labeller.overruled.iter().map(|name| {
        Question::about_class(
            Doubt::Layout,
            text!(
                "{name} was taken for one student, though it holds the names of several.",
                "{name} a fost socotit un singur elev, deși cuprinde numele mai multora."
            ),
        )
    }));
    owned
}

impl<'a> Intake<'a> {
    /// `has_company` says that other paths were given too, so this one may be a student's own zip.
    fn add_listed(&mut self, root: &'a ListedRoot, has_company: bool) -> Result<()> {
        let trusts_problems = root.names_a_problem(self.problems);
        self.class
            .questions
            .extend(root.renamed_problem(self.problems));
        for (hand_in, person) in root.list.students.iter().zip(root.list.people()) {
            let files = root.files_of(
                hand_in,
                &person.student,
                trusts_problems,
                self.problems,
                self.options,
            );
            self.list_as_leftovers(&files);
            let mut sender = self.sender(
                person,
                Origin::Platform,
                root.typed.clone(),
                &Vec::from_iter(&files),
            )?;
            if files.is_empty() {
                sender.work.fill(Sent::Absent);
            }
            if let Some(unfinished) = hand_in.unfinished.filter(|_| sender.has_sent()) {
                self.class
                    .questions
                    .push(unfinished.question(sender.student()));
            }
            sender.is_from_site = hand_in.files.iter().any(|it| it.attempt.is_some());
            sender.group = hand_in.group.clone().map(|name| Group { name, id: None });
            sender.awards = listed::awards(hand_in, self.problems);
            self.senders.push(Found {
                sender,
                given: &root.typed,
                first_file: &root.typed,
            });
        }
        let mut changes = root.list.students.iter().flat_map(|it| &it.changes);
        if changes.any(|it| it.points.is_some()) && (has_company || root.list.students.len() == 1) {
            self.class.questions.push(Question::about_class(Doubt::Layout, text!(
                "{typed} comes with points of its own, as a contest's sources do, and they were applied. Check that no student made it.",
                "{typed} vine cu punctaje proprii, ca sursele unui concurs, iar acestea au fost aplicate. Verificați să nu fie făcut de un elev.",
                typed = root.typed
            )));
        }
        Ok(())
    }

    /// Files with a platform's id are one student's wherever they were found. A name that was typed
    /// never joins one in a platform's form, since a student can imitate either.
    fn add_found(&mut self, roots: &'a [Root], owned: &'a [Vec<OwnedFile<'a>>]) -> Result<()> {
        let mut students: BTreeMap<(&Student, &str, bool), (&str, Vec<&OwnedFile>)> =
            BTreeMap::new();
        let mut in_order = Vec::from_iter(roots.iter().zip(owned));
        in_order.sort_by_key(|(root, _)| &root.typed);
        for (root, files) in in_order {
            for file in files {
                let Some(student) = &file.student else {
                    continue;
                };
                let given = given_path(root, file, files);
                let scope = if student.id.is_some() && !root.is_named_files {
                    ""
                } else {
                    given
                };
                let (_, own) = students
                    .entry((student, scope, file.is_labelled))
                    .or_insert((given, Vec::new()));
                own.push(file);
            }
        }
        for files in owned {
            self.list_as_leftovers(files);
        }
        let folders = Vec::from_iter(students.values().map(|(_, files)| &files[..]));
        self.class.questions.extend(doubts::crowded_folders(
            &folders,
            self.problems,
            self.options,
        ));

        for ((student, ..), (given, files)) in students {
            let first = files[0];
            let download = format!("{given}/{}", first.found.path[..first.depth].join("/"));
            let person = Person {
                places: vec![download.clone()],
                ..Person::new(student.clone())
            };
            let sender = self.sender(person, first.origin, download, &files)?;
            self.senders.push(Found {
                sender,
                given,
                first_file: &first.found.shown,
            });
        }
        Ok(())
    }

    fn list_as_leftovers(&mut self, files: &[OwnedFile]) {
        let leftovers = files
            .iter()
            .filter_map(|it| candidates::leftover(it, self.problems));
        self.class.leftovers.extend(leftovers);
        let is_source = |it: &Content| matches!(it, Content::Source(_)) || it.is_unnamed_code();
        let sources = files.iter().filter(|it| is_source(&it.found.content));
        self.class
            .sources
            .extend(sources.map(|it| it.found.shown.clone()));
    }

    fn sender(
        &self,
        person: Person,
        origin: Origin,
        download: String,
        files: &[&OwnedFile],
    ) -> Result<Sender> {
        self.options.cancel.map_or(Ok(()), Cancel::check)?;
        let files = Vec::from_iter(files.iter().copied().filter(|it| it.set_aside.is_none()));
        let listed = if files.iter().any(|it| it.listed_try.is_some()) {
            tries::list(&files, self.problems, self.options)
        } else {
            candidates::list(&files, &self.shared, self.problems, self.options)
        };
        Ok(Sender {
            untried: listed.untried,
            nameable: listed.nameable,
            ..Sender::new(person, origin, download, listed.work)
        })
    }

    fn finish(mut self) -> Class {
        let mut names: HashMap<String, Classmates> = HashMap::new();
        for Found { sender, .. } in &self.senders {
            names
                .entry(sender.download.clone())
                .or_default()
                .add(&sender.student().name);
        }
        let names: HashMap<String, Arc<Classmates>> = names
            .into_iter()
            .map(|(download, all)| (download, all.into()))
            .collect();
        for Found { sender, .. } in &mut self.senders {
            sender.person.classmates = names[&sender.download].clone();
        }
        let has_roster = self.options.roster.is_some();
        self.class.senders = namesakes::settle(self.senders, has_roster, &mut self.class.questions);
        // The members of a group list the same files.
        let mut seen = HashSet::new();
        self.class
            .leftovers
            .retain(|it| seen.insert(it.path.clone()));
        self.class
    }
}

fn nothing_to_grade(paths: &[PathBuf], class: &Class) -> Text {
    let paths = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
    let nothing = text!(
        "there is nothing to grade in {paths}. Give source files, or a folder or zip of them",
        "nu este nimic de evaluat în {paths}. Dați fișiere sursă sau un dosar ori un zip cu ele"
    );
    let files = class.leftovers.iter().take(10);
    let lines = files.map(|it| Text::verbatim(&it.path).then(": ", it.reason.clone()));
    lines.fold(nothing, |all, line| all.then("\n  ", line))
}

/// Each source that the user named stands alone, and its student's other files go with the first.
fn given_path<'a>(root: &'a Root, file: &OwnedFile<'a>, files: &[OwnedFile<'a>]) -> &'a str {
    if !root.is_named_files {
        return &root.typed;
    }
    let theirs = || files.iter().filter(|other| other.student == file.student);
    let mut sources = (std::iter::once(file).chain(theirs()))
        .filter(|f| f.found.content.is_work() && !matches!(f.found.content, Content::Answer(_)));
    let leader = sources.next().or_else(|| theirs().next());
    &leader.unwrap_or(file).found.typed
}
