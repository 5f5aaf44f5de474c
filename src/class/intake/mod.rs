//! Finds a class's submissions in files, folders and archives. `docs/classes.md` states the rules.
//!
//! [`scan`] lists the files, [`owners`] says whose each one is, and [`candidates`] lists each
//! student's programs for each problem. Nothing is modified.

mod candidates;
mod content;
mod names;
mod owned_file;
mod owners;
mod pasted;
mod platforms;
mod problems;
mod program;
mod scan;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, bail};

use self::content::Content;
pub use self::content::real_name;
pub use self::names::is_class;
use self::owned_file::OwnedFile;
pub use self::pasted::language as language_of_pasted;
use self::platforms::Labeller;
use self::problems::Problems;
use self::scan::Root;
pub use self::scan::{CLASS_LIMITS, Options, is_meant};
use super::senders::{Class, Sender, Sent, order};
use crate::grading::review::{Doubt, Question};
use crate::model::{Student, Submission, Text, text};

pub fn collect(paths: &[PathBuf], options: &Options) -> Result<Class> {
    let roots = scan::roots(paths, options)?;
    let problems = Problems::new(options.problems).asking_for(options.tasks);
    let mut labeller = Labeller {
        problems: &problems,
        is_enrolled: &|name| options.roster.is_some_and(|roster| roster.has(name)),
        overruled: Vec::new(),
    };
    let owned: Vec<Vec<OwnedFile>> = (roots.iter())
        .map(|root| owners::assign(root, &mut labeller, roots.len() > 1))
        .collect();

    // Files with a platform's id are one student's wherever they were found. A name that was typed
    // never joins one in a platform's form, since a student can imitate either.
    let mut students: BTreeMap<(&Student, &str, bool), (&str, Vec<&OwnedFile>)> = BTreeMap::new();
    for (root, files) in roots.iter().zip(&owned) {
        for (file, student) in files
            .iter()
            .filter_map(|it| Some((it, it.student.as_ref()?)))
        {
            let path = given_path(root, file, files);
            let scope = if student.id.is_some() && !root.is_named_files {
                ""
            } else {
                path
            };
            students
                .entry((student, scope, file.is_labelled))
                .or_insert((path, Vec::new()))
                .1
                .push(file);
        }
    }
    let all = || owned.iter().flatten();
    let is_shared = |file: &&OwnedFile| {
        file.student.is_none() && matches!(file.found.content, Content::Header(_))
    };
    let shared: Vec<&OwnedFile> = all().filter(is_shared).collect();

    let mut class = Class::default();
    let mut senders = Vec::new();
    for ((student, ..), (path, files)) in students {
        options.cancel.map_or(Ok(()), crate::base::Cancel::check)?;
        let (work, untried, spares) = candidates::list(&files, &shared, &problems, options);
        let download = format!("{path}/{}", files[0].found.path[..files[0].depth].join("/"));
        senders.push((
            [path, &files[0].found.shown],
            Sender {
                untried,
                spares,
                ..Sender::new(student.clone(), files[0].origin, download, work)
            },
        ));
    }
    class.senders = distinct(senders);
    class.leftovers = all()
        .filter_map(|it| candidates::leftover(it, &problems))
        .collect();
    class
        .review
        .extend(labeller.overruled.iter().map(|name| Question {
            doubt: Doubt::Layout,
            student: None,
            problem: None,
            fact: text!(
                "{name} was taken for one student, though it holds the names of several.",
                "{name} a fost socotit un singur elev, deși cuprinde numele mai multora."
            ),
        }));

    let is_one_file = matches!(&roots[..], [root] if root.is_named_files && root.files.len() == 1);
    let has_program = class
        .senders
        .iter()
        .flat_map(|it| &it.work)
        .any(|it| matches!(it, Sent::Programs(_)));
    if !has_program && (class.senders.is_empty() || class.leftovers.is_empty() || is_one_file) {
        let list = class.leftovers.iter().take(10);
        let list = list.map(|it| Text::verbatim(&it.path).then(": ", it.reason.clone()));
        let paths = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
        let nothing = text!(
            "there is nothing to grade in {paths}. Give source files, or a folder or zip of them",
            "nu este nimic de evaluat în {paths}. Dați fișiere sursă sau un dosar ori un zip cu ele"
        );
        bail!(list.fold(nothing, |all, file| all.then("\n  ", file)));
    }
    Ok(class)
}

/// Reads the code that the class was given.
pub fn starter(paths: &[PathBuf], options: &Options) -> Result<Vec<Submission>> {
    let options = Options {
        problems: &[],
        tasks: &[],
        ..*options
    };
    let each = paths
        .chunks(1)
        .map(|path| Ok(collect(path, &options)?.likeliest()));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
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

/// Namesakes from different downloads are one student if they solved different problems: Moodle
/// gives her another id in each. Others who could not be told apart get their path added: the one
/// that the user gave, or else a file's.
fn distinct(mut senders: Vec<([&str; 2], Sender)>) -> Vec<Sender> {
    senders.sort_by_cached_key(|(_, sender)| order(&sender.student));
    let mut result = Vec::new();
    for namesakes in senders.chunk_by(|a, b| a.1.student.name == b.1.student.name) {
        let (mut joined, mut is_one) = (namesakes[0].1.clone(), true);
        let mut downloads = HashSet::from([&namesakes[0].1.download]);
        for (_, other) in &namesakes[1..] {
            let is_elsewhere = downloads.insert(&other.download) || other.student == joined.student;
            is_one &= is_elsewhere && other.work.len() > 1 && !joined.overlaps(other);
            joined.absorb(other.clone());
        }
        if is_one
            && namesakes
                .iter()
                .all(|(_, it)| it.student.id.is_some() == joined.student.id.is_some())
        {
            joined.other_ids = namesakes[1..]
                .iter()
                .filter_map(|it| it.1.student.id.clone())
                .collect();
            result.push(joined);
            continue;
        }
        let mut paths = HashMap::<&Student, Vec<&str>>::new();
        for ([given, _], sender) in namesakes {
            paths.entry(&sender.student).or_default().push(given);
        }
        result.extend(namesakes.iter().map(|([given, file], sender)| {
            match &paths[&sender.student][..] {
                [_] => sender.clone(),
                all => Sender {
                    student: Student {
                        name: match all.iter().filter(|it| *it == given).count() {
                            1 => format!("{} ({given})", sender.student.name),
                            _ => format!("{} ({file})", sender.student.name),
                        },
                        id: None,
                    },
                    ..sender.clone()
                },
            }
        }));
    }
    result.sort_by_cached_key(|sender| order(&sender.student));
    result
}
