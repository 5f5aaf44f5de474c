//! Says whose each file is: from a platform's label, or else from the shape of the folders.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::content::Content;
use super::names;
use super::owned_file::OwnedFile;
use super::platforms::Labeller;
use super::problems::Problems;
use super::scan::Root;
use super::shape::Shape;
use crate::base::names::squashed;

use crate::model::Student;

/// `has_company` says that the user gave other paths too, so this one may be a single student's.
pub fn assign<'a>(
    root: &'a Root,
    labeller: &mut Labeller,
    has_company: bool,
) -> Vec<OwnedFile<'a>> {
    let problems = labeller.problems;
    let mut sent = Vec::new();
    let mut class_folders = BTreeSet::new();
    for (found, label) in (root.files.iter()).zip(labeller.labels(&root.files, 0)) {
        let mut file = OwnedFile::new(found);
        if let Some(label) = label {
            class_folders.insert(&found.path[..label.depth]);
            let below = found.path.iter().skip(label.depth + 1).cloned();
            file.give(
                label.student,
                label.depth,
                label.own_name.into_iter().chain(below).collect(),
            );
            file.attempt.0 = label.attempt;
            file.arrival = label.arrival;
            file.is_receipt = label.is_receipt;
            file.is_by_assignment = label.is_by_assignment;
            file.origin = label.origin;
            file.is_labelled = true;
        }
        sent.push(file);
    }

    let mut rest = Vec::new();
    let mut late: BTreeMap<&[String], Vec<&mut OwnedFile>> = BTreeMap::new();
    for file in sent.iter_mut().filter(|file| file.student.is_none()) {
        let path = &file.found.path;
        let may_be_work =
            file.found.content.is_work() || matches!(file.found.content, Content::Foreign);
        if !class_folders.is_empty() && !may_be_work {
            continue;
        }
        // Work that came late, and was put beside the platform's.
        match (0..path.len())
            .rev()
            .map(|end| &path[..end])
            .find(|it| class_folders.contains(it))
        {
            Some(folder) => late.entry(folder).or_default().push(file),
            None if root.is_named_files => file.give_by_name(
                usize::from(!matches!(file.found.content, Content::Answer(_))),
                problems,
            ),
            None => rest.push(file),
        }
    }
    let shape = Shape {
        problems,
        is_enrolled: labeller.is_enrolled,
        may_be_student: has_company || names::is_zip(&root.typed),
    };
    for (folder, mut files) in late {
        shape.assign_entries(&mut files, folder);
    }
    shape.assign(&mut rest, 1);
    part_namesakes(&mut sent, problems);
    sent
}

/// Gives all the files to a student who is named after the root.
pub fn assign_whole<'a>(root: &'a Root, problems: &Problems) -> Vec<OwnedFile<'a>> {
    let mut files = Vec::from_iter(root.files.iter().map(OwnedFile::new));
    for file in &mut files {
        file.give_by_name(0, problems);
    }
    files
}

/// Those who share a name and have no id are told apart by their class.
fn part_namesakes(files: &mut [OwnedFile], problems: &Problems) {
    let class_of = |file: &OwnedFile| {
        let mut around = file.found.path.iter().take(file.depth).skip(1);
        let class = around.rfind(|folder| problems.is_class(folder))?;
        Some(names::folder(class).to_owned())
    };
    // For each name, its classes as they were first spelled.
    let mut classes: HashMap<String, HashMap<Option<String>, Option<String>>> = HashMap::new();
    let key = |class: &Option<String>| class.as_deref().map(squashed);
    for file in files.iter() {
        if let Some(Student { name, id: None, .. }) = &file.student {
            let class = class_of(file);
            let known = classes.entry(name.clone()).or_default();
            known.entry(key(&class)).or_insert(class);
        }
    }
    for file in files {
        let class = key(&class_of(file));
        if let Some(Student {
            name,
            id: None,
            qualifiers,
        }) = &mut file.student
            && let Some(known) = classes.get(name).filter(|known| known.len() > 1)
            && let Some(Some(class)) = known.get(&class)
        {
            qualifiers.push(class.clone());
        }
    }
}
