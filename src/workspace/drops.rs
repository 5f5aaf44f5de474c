//! Sorts what was dropped on a page, so that each file goes where it belongs, wherever it landed.
//!
//! What a file holds counts first, and then the place that it was dropped on. The teacher is told of
//! each file that went anywhere else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::uploads::{entries_of, name_of};
use super::{Draft, PROBLEMS, without_folder};
use crate::base::describe_fact;
use crate::class::intake::{self, is_zip};
use crate::class::roster::Roster;
use crate::class::{Class, Origin};
use crate::model::{Lang, Text, text};
use crate::problem;

const TABLES: [&str; 3] = ["csv", "xlsx", "tsv"];

/// The places on a page that take files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Work,
    Tests,
    Roster,
}

pub struct Dropped {
    /// The assignment that took the work or the tests. It is a new one if they were dropped on none.
    pub assignment: Option<String>,
    pub notes: Vec<Text>,
}

#[derive(Default)]
struct Sorted {
    downloads: Vec<Download>,
    /// Students' own files, folders and zips, which make one download together.
    work: Vec<PathBuf>,
    /// Each of these is a problem.
    problems: Vec<PathBuf>,
    /// These make one together.
    tests: Vec<PathBuf>,
    worksheets: Vec<Roster>,
    lists: Vec<Roster>,
}

/// A platform's archive of a class.
struct Download {
    path: PathBuf,
    ids: BTreeSet<String>,
}

impl Draft<'_> {
    pub fn take_drop(
        &mut self,
        assignment: Option<&str>,
        zone: Zone,
        batch: &str,
        lang: Lang,
    ) -> Result<Dropped> {
        let mut sorted = self.sort(self.entries(batch)?, zone)?;
        let mut dropped = Dropped {
            assignment: assignment.map(String::from),
            notes: sorted.notes(zone),
        };
        if assignment.is_none() && sorted.needs_an_assignment(zone) {
            dropped.assignment = Some(self.book.add_numbered(lang));
        }
        self.take_class_list(&sorted.lists, zone, &mut dropped.notes)?;
        self.take_worksheets(&mut sorted, &mut dropped)?;
        if let Some(assignment) = &dropped.assignment {
            self.take_work(assignment, &sorted)?;
            self.take_tests(assignment, &sorted)?;
        }
        self.clear_batch(batch);
        Ok(dropped)
    }

    fn sort(&self, entries: Vec<PathBuf>, zone: Zone) -> Result<Sorted> {
        let mut sorted = Sorted::default();
        let has_loose_files = entries.iter().any(|it| !is_table(it) && !is_bundle(it));
        // One archive alone is what its place says, and is not read twice to find that out.
        let is_mixed = entries.len() > 1;
        for path in entries {
            if path.is_dir() && zone == Zone::Work {
                sorted.worksheets.extend(worksheets_in(&path));
            }
            let is_source = self
                .workspace
                .options
                .languages
                .for_file(&name_of(&path))
                .is_some();
            if zone == Zone::Roster && !is_bundle(&path) && !is_source {
                sorted.add_roster(load(&path)?);
            } else if is_table(&path)
                && let Ok(roster) = Roster::load(&path)
                && (!roster.is_list() || (zone == Zone::Work && !has_loose_files))
            {
                sorted.add_roster(roster);
            } else if is_mixed && is_bundle(&path) {
                self.sort_bundle(path, zone, &mut sorted);
            } else if zone == Zone::Tests {
                sorted.tests.push(path);
            } else {
                sorted.work.push(path);
            }
        }
        Ok(sorted)
    }

    fn sort_bundle(&self, path: PathBuf, zone: Zone, sorted: &mut Sorted) {
        let class = self.read_work(std::slice::from_ref(&path));
        let ids = platform_ids(&class);
        let is_archive = path.is_file();
        if is_archive && ids.len() > 1 {
            sorted.downloads.push(Download { path, ids });
        } else if zone == Zone::Tests && !is_archive {
            sorted.tests.push(path);
        } else if zone == Zone::Tests
            || (ids.is_empty() && class.sources.is_empty() && problem::open(&path).is_ok())
        {
            sorted.problems.push(path);
        } else {
            sorted.work.push(path);
        }
    }

    /// Empty if it cannot be read, which grading will then explain.
    fn read_work(&self, paths: &[PathBuf]) -> Class {
        let options = intake::Options {
            home: &self.workspace.folder,
            ..intake::Options::new(&self.workspace.options.languages)
        };
        intake::collect(paths, &options).unwrap_or_default()
    }

    /// Only a list that was dropped on its own place replaces the one that the term has.
    fn take_class_list(
        &mut self,
        lists: &[Roster],
        zone: Zone,
        notes: &mut Vec<Text>,
    ) -> Result<()> {
        let names = Vec::from_iter(lists.iter().map(|it| name_of(&it.path))).join(", ");
        let Some(list) = lists.first() else {
            return Ok(());
        };
        ensure!(
            lists.len() == 1,
            text!(
                "these are several class lists: {names}. Put the students in one table, with a column Class, and drop that",
                "acestea sunt mai multe liste de elevi: {names}. Puneți elevii într-un singur tabel, cu o coloană Clasa, și trageți-l aici"
            )
        );
        if zone != Zone::Roster && self.book.saved.roster.is_some() {
            notes.push(text!(
                "{names} was not used, since the term has a class list. To replace that, drop it on the class list's own place.",
                "{names} nu a fost folosit, fiindcă semestrul are o listă a elevilor. Ca să o înlocuiți, trageți-l în locul pentru listă."
            ));
            return Ok(());
        }
        if zone != Zone::Roster {
            notes.push(text!(
                "{names} is now the class list.",
                "{names} este acum lista elevilor."
            ));
        }
        self.set_roster(None, list)
    }

    /// An assignment takes one. Each further one starts a new assignment, with the downloads that it is of.
    fn take_worksheets(&mut self, sorted: &mut Sorted, dropped: &mut Dropped) -> Result<()> {
        let (own, others) = (
            dropped.assignment.as_deref(),
            self.lacking_a_worksheet(dropped),
        );
        let mut homeless = std::mem::take(&mut sorted.worksheets);
        let mut own_sheet = None;
        if let Some(own) =
            own.filter(|_| homeless.len() > 1 || (homeless.len() == 1 && !others.is_empty()))
        {
            let earlier = take_fitting(&mut homeless, &self.ids_in(own));
            own_sheet = earlier.or_else(|| {
                sorted
                    .downloads
                    .iter()
                    .find_map(|it| take_fitting(&mut homeless, &it.ids))
            });
        }
        for other in &others {
            if !homeless.is_empty()
                && let Some(sheet) = take_fitting(&mut homeless, &self.ids_in(other))
            {
                dropped.notes.push(went_to(&sheet, other));
                self.set_roster(Some(other), &sheet)?;
            }
        }
        let has_room = own.is_some() || homeless.len() == 1;
        if own_sheet.is_none() && has_room && !homeless.is_empty() {
            own_sheet = Some(homeless.remove(0));
        }
        for sheet in homeless {
            let name = self.book.add(&title_of(&sheet));
            let is_of_it = |it: &mut Download| {
                fits(&sheet, &it.ids) && !own_sheet.as_ref().is_some_and(|own| fits(own, &it.ids))
            };
            for download in Vec::from_iter(sorted.downloads.extract_if(.., is_of_it)) {
                self.add_download(&name, &[download.path])?;
            }
            dropped.notes.push(went_to(&sheet, &name));
            self.set_roster(Some(&name), &sheet)?;
        }
        own_sheet.map_or(Ok(()), |sheet| self.set_roster(own, &sheet))
    }

    fn lacking_a_worksheet(&self, dropped: &Dropped) -> Vec<String> {
        let names = self.book.saved.assignments.iter().map(|it| it.name.clone());
        let others = names.filter(|it| Some(it) != dropped.assignment.as_ref());
        others
            .filter(|it| self.book.get(Some(it), "worksheet").is_empty())
            .collect()
    }

    fn ids_in(&self, assignment: &str) -> BTreeSet<String> {
        let saved = self.book.saved.named(assignment);
        saved
            .map(|it| platform_ids(&self.read_work(&it.request.submissions)))
            .unwrap_or_default()
    }

    fn set_roster(&mut self, assignment: Option<&str>, roster: &Roster) -> Result<()> {
        let (key, folder) = match assignment {
            Some(name) => ("worksheet", self.folder_of(name)),
            None => ("roster", self.folder_of("rosters")),
        };
        let path = self.place_all(std::slice::from_ref(&roster.path), &folder, "")?;
        self.book.set(assignment, key, &path)
    }

    fn take_work(&mut self, assignment: &str, sorted: &Sorted) -> Result<()> {
        for download in &sorted.downloads {
            self.add_download(assignment, std::slice::from_ref(&download.path))?;
        }
        if sorted.work.is_empty() {
            return Ok(());
        }
        self.add_download(assignment, &sorted.work)
    }

    fn add_download(&mut self, assignment: &str, entries: &[PathBuf]) -> Result<()> {
        let path = self.place_all(entries, &self.folder_of(assignment), "sources")?;
        self.book.include(assignment, "downloads", &path, true)
    }

    fn take_tests(&mut self, assignment: &str, sorted: &Sorted) -> Result<()> {
        let together = Some(&sorted.tests[..]).filter(|it| !it.is_empty());
        for entries in sorted.problems.chunks(1).chain(together) {
            let entries = &match entries {
                // Such a folder says nothing of the problem's name, so its files count as loose.
                [only] if only.is_dir() && problem::is_tests_folder(&name_of(only)) => {
                    entries_of(only)
                }
                _ => entries.to_vec(),
            };
            let name = match &entries[..] {
                [only] => name_of(only),
                _ => super::slug(assignment),
            };
            // Under its own name, since that is the problem's.
            let is_taken = self.workspace.folder.join(PROBLEMS).join(&name).exists();
            let folder = if is_taken {
                self.folder_of(assignment)
            } else {
                PROBLEMS.into()
            };
            let path = self.place_all(entries, &folder, &name)?;
            self.refuse_namesake(assignment, &path)?;
            self.include_problem(assignment, &path, true)?;
        }
        Ok(())
    }

    /// Tests that come under the name of others may be their correction, or another problem's.
    fn refuse_namesake(&self, assignment: &str, path: &str) -> Result<()> {
        let name_at =
            |path: &str| Some(problem::open(&self.workspace.folder.join(path)).ok()?.name);
        let listed = self.book.list(Some(assignment), "problems");
        let others = Vec::from_iter(listed.iter().filter_map(|it| name_at(it)));
        if !others.is_empty()
            && let Some(name) = name_at(path)
        {
            ensure!(
                !others.contains(&name),
                text!(
                    "this assignment has the tests of “{name}” already. To replace them, press Remove beside that name, and drop the new ones again. To add a second problem, drop a folder that is named after it",
                    "această temă are deja testele pentru „{name}”. Ca să le înlocuiți, apăsați Scoate lângă acest nume și trageți-le din nou pe cele noi. Ca să adăugați încă o problemă, trageți un dosar cu numele ei"
                )
            );
        }
        Ok(())
    }
}

impl Sorted {
    fn add_roster(&mut self, roster: Roster) {
        if roster.is_list() {
            self.lists.push(roster);
        } else {
            self.worksheets.push(roster);
        }
    }

    fn needs_an_assignment(&self, zone: Zone) -> bool {
        let has_work = !self.downloads.is_empty() || !self.work.is_empty();
        has_work || !self.problems.is_empty() || zone != Zone::Roster
    }

    /// Of the work and the tests that were dropped on another place than their own.
    fn notes(&self, zone: Zone) -> Vec<Text> {
        let work = self.downloads.iter().map(|it| &it.path).chain(&self.work);
        let work = Vec::from_iter(work.map(|it| name_of(it))).join(", ");
        let tests = Vec::from_iter(self.problems.iter().map(|it| name_of(it))).join(", ");
        let mut notes = Vec::new();
        if zone != Zone::Work && !work.is_empty() {
            notes.push(text!(
                "Taken for the students' work: {work}.",
                "Luate drept lucrările elevilor: {work}."
            ));
        }
        if zone != Zone::Tests && !tests.is_empty() {
            notes.push(text!(
                "Taken for a problem's tests: {tests}.",
                "Luate drept testele unei probleme: {tests}."
            ));
        }
        notes
    }
}

fn is_table(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && TABLES.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// A folder, or an archive.
fn is_bundle(path: &Path) -> bool {
    path.is_dir() || is_zip(&name_of(path))
}

fn load(path: &Path) -> Result<Roster, Text> {
    Roster::load(path)
        .map_err(|error| without_folder(&path.with_file_name(""), &describe_fact(&error)))
}

/// A platform's own files, at the top of a folder of work.
fn worksheets_in(folder: &Path) -> Vec<Roster> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let tables = entries.map(|it| it.path()).filter(|it| is_table(it));
    let rosters = tables.filter_map(|it| Roster::load(&it).ok());
    rosters.filter(|it| !it.is_list()).collect()
}

fn platform_ids(class: &Class) -> BTreeSet<String> {
    let senders = class.senders.iter().filter(|it| it.origin != Origin::Typed);
    senders.filter_map(|it| it.student().id.clone()).collect()
}

/// Moodle numbers the students anew in each assignment.
fn fits(worksheet: &Roster, ids: &BTreeSet<String>) -> bool {
    ids.iter()
        .any(|id| worksheet.directory.with_id(id).is_some())
}

fn take_fitting(worksheets: &mut Vec<Roster>, ids: &BTreeSet<String>) -> Option<Roster> {
    let at = worksheets.iter().position(|it| fits(it, ids))?;
    Some(worksheets.remove(at))
}

/// A name for the assignment that it starts.
fn title_of(worksheet: &Roster) -> String {
    let stem = worksheet
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    if stem.contains(char::is_alphanumeric) {
        stem.trim().into()
    } else {
        super::slug("")
    }
}

fn went_to(worksheet: &Roster, assignment: &str) -> Text {
    text!(
        "{name} belongs to another assignment, and went to “{assignment}”.",
        "{name} ține de altă temă și a ajuns la „{assignment}”.",
        name = name_of(&worksheet.path)
    )
}
