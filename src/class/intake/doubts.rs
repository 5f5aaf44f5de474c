//! What a download may hold besides one assignment's work by single students.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::content::{ADJUSTMENTS, Content};
use super::owned_file::OwnedFile;
use super::problems::Problems;
use super::scan::Options;
use super::{names, platforms, shape};
use crate::class::{Origin, hand_ins};
use crate::model::{Doubt, Question, Skipped, Student, text};

/// So many programs with names of their own are more than one student's drafts.
const CROWD: usize = 3;
const MOST_LISTED: usize = 5;

/// Teams puts all of a team's assignments into one download. Where some are named after the problem,
/// the others are set aside.
pub fn other_assignments(files: &mut [OwnedFile], problems: &Problems) -> Vec<Question> {
    let assignments = assignment_folders(files);
    if assignments.len() < 2 || problems.names().is_empty() {
        return Vec::new();
    }
    if !assignments.iter().any(|name| problems.is_in(name)) {
        let list =
            Vec::from_iter(assignments.iter().take(MOST_LISTED).map(String::as_str)).join(", ");
        return vec![Question::about_class(
            Doubt::Layout,
            text!(
                "The download holds several assignments ({list}), and none is named after the problem. A program may have been taken from the wrong one.",
                "Arhiva cuprinde mai multe teme ({list}) și niciuna nu poartă numele problemei. Un program poate să fi fost luat din altă temă."
            ),
        )];
    }
    let mut passed_over: BTreeMap<Student, Skipped> = BTreeMap::new();
    for file in files.iter_mut().filter(|it| it.is_by_assignment) {
        let Some(folder) = file
            .folders()
            .first()
            .filter(|it| assignments.contains(*it))
        else {
            continue;
        };
        if !file.own_path.iter().any(|name| problems.is_in(name)) {
            let reason = text!(
                "it belongs to another assignment, {folder}",
                "aparține altei teme, {folder}"
            );
            if let Some(student) = file
                .student
                .clone()
                .filter(|_| file.found.content.is_code())
            {
                let path = file.found.shown.clone();
                passed_over.insert(
                    student,
                    Skipped {
                        path,
                        reason: reason.clone(),
                    },
                );
            }
            file.set_aside = Some(reason);
        }
    }
    // She may have handed in under the wrong assignment.
    for file in files
        .iter()
        .filter(|it| it.set_aside.is_none() && it.found.content.is_code())
    {
        if let Some(student) = &file.student {
            passed_over.remove(student);
        }
    }
    passed_over
        .into_iter()
        .map(|(student, file)| Question::untried(&student, file))
        .collect()
}

/// A student's first folder is an assignment's if it holds versions, or if a classmate has it too.
fn assignment_folders(files: &[OwnedFile]) -> BTreeSet<String> {
    let mut holders: BTreeMap<&String, HashSet<&Student>> = BTreeMap::new();
    let mut assignments = BTreeSet::new();
    for file in files.iter().filter(|it| it.is_by_assignment) {
        if let ([first, rest @ ..], Some(student)) = (file.folders(), &file.student) {
            let students = holders.entry(first).or_default();
            students.insert(student);
            let has_versions = rest
                .first()
                .is_some_and(|it| platforms::version(it).is_some());
            if (students.len() > 1 || has_versions) && platforms::version(first).is_none() {
                assignments.insert(first.clone());
            }
        }
    }
    assignments
}

/// Asks about each folder that was taken for one student's, and holds programs named as people are.
pub fn crowded_folders(
    students: &[&[&OwnedFile]],
    problems: &Problems,
    options: &Options,
) -> Vec<Question> {
    let is_enrolled = |name: &str| options.roster.is_some_and(|it| it.has(name));
    let folders = students.iter().filter_map(|files| {
        let student = files
            .first()
            .filter(|it| it.origin == Origin::Typed)?
            .student
            .as_ref()?;
        Some((student, personal_names(files, problems))).filter(|_| !is_enrolled(&student.name))
    });
    let folders = Vec::from_iter(folders);
    let are_all_shared =
        folders.len() == students.len() && folders.iter().all(|(_, names)| names.len() > 1);
    let is_crowded = |names: &BTreeSet<String>| {
        let is_person = |name: &&String| is_enrolled(name) || name.split_whitespace().count() > 1;
        are_all_shared || names.len() >= CROWD || names.iter().filter(is_person).count() > 1
    };
    let crowded = folders.iter().filter(|(_, names)| is_crowded(names));
    let question = |(student, names): &(&Student, BTreeSet<String>)| {
        let list = Vec::from_iter(names.iter().take(MOST_LISTED).map(String::as_str)).join(", ");
        let name = student.full_name();
        Question::about_class(
            Doubt::Layout,
            text!(
                "{name} was taken for one student, and may be a class: it holds programs called {list}.",
                "{name} a fost socotit un singur elev, dar poate fi o clasă: cuprinde programe numite {list}."
            ),
        )
    };
    crowded.map(question).collect()
}

/// The names of a folder's entries that hold a whole program, without the numbers and the problem's name.
fn personal_names(files: &[&OwnedFile], problems: &Problems) -> BTreeSet<String> {
    let is_program = |file: &&&OwnedFile| {
        !file.is_generated()
            && file
                .found
                .content
                .code()
                .is_some_and(|it| it.outline.is_program)
    };
    let name = |file: &&OwnedFile| {
        let entry = file
            .folders()
            .first()
            .map_or(names::stem(file.name()), String::as_str);
        let words = problems.other_words(entry);
        (!shape::is_stock_name(&words) && platforms::version(entry).is_none())
            .then(|| words.join(" "))
    };
    files.iter().filter(is_program).filter_map(name).collect()
}

/// A list of hand-ins or of appeals that lies among the work, and was not used.
pub fn unused_record(file: &OwnedFile, options: &Options) -> Option<Question> {
    let (Content::Record(bytes), None) = (&file.found.content, &file.student) else {
        return None;
    };
    let (path, list) = (&file.found.shown, hand_ins::FILE_NAME);
    let has_rows = bytes.trim_ascii().contains(&b'\n');
    let fact = match file.name() {
        ADJUSTMENTS if !has_rows || bytes == options.adjustments => return None,
        ADJUSTMENTS => text!(
            "{path} holds changes to the marks, such as appeals, and they were not applied. They count once it is given as the adjustments.",
            "{path} cuprinde modificări ale notelor, de exemplu contestații, care nu au fost aplicate. Ele contează doar dacă fișierul este dat drept ajustări."
        ),
        _ => text!(
            "{path} says who sent what and when, and was not used: a {list} counts only at the top of a folder or zip that you name.",
            "{path} arată cine, ce și când a trimis, dar nu a fost folosit: un {list} contează doar la rădăcina unui dosar sau zip ales de dumneavoastră."
        ),
    };
    Some(Question::about_class(Doubt::Layout, fact))
}
