//! Accounts for every file of a plain folder: it was used, is known to be harmless, or is named.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::kinds::{self, Kind, Surroundings};
use super::listing::Listing;
use super::pairs::Pair;
use super::points::Scoring;
use super::settings::{self, Settings};
use super::{lettered, list, places, strays};
use crate::model::{Text, text};
use crate::problem::formats::{marks, zipped};
use crate::problem::{Problem, Unread, UnreadKind};

/// More tests than this are no examples, whatever they are called.
const MOST_EXAMPLES: usize = 5;

/// What may change the marks. Other files that are not known to be harmless go in `notes`.
pub fn take(
    listing: &Listing,
    problem: &Problem,
    pairs: &[Pair],
    said: &Settings,
    notes: &mut Vec<Text>,
) -> Vec<Unread> {
    let around = Surroundings {
        problem: &problem.name,
        a_test: pairs.first().map_or(Path::new(""), |it| it.input.as_path()),
        test_count: pairs.len(),
        has_points: said.scoring.is_some(),
        has_subtasks: matches!(said.scoring, Some(Scoring::Subtasks(_)))
            || pairs.iter().any(|it| it.subtask.is_some()),
    };
    let named_like_tests = places::named_like_tests(&listing.files);
    let mut by_kind: BTreeMap<UnreadKind, Vec<&PathBuf>> = BTreeMap::new();
    let mut data = Vec::new();
    for file in unused(listing, problem, pairs, said) {
        let kind = if named_like_tests.contains(file) && !file.ends_with("makefile.in") {
            Kind::Data
        } else if zipped::is_packed(file) {
            archive(listing, file, pairs)
        } else {
            kinds::of(file, || listing.start(file), &around)
        };
        match kind {
            // Only a part of such a note may have been read.
            _ if said.read_notes.contains(file) && kind != Kind::Unread(UnreadKind::Points) => {}
            Kind::Harmless => {}
            Kind::Data => data.push(file),
            Kind::Unread(kind) => by_kind.entry(kind).or_default().push(file),
        }
    }

    let hidden = listing.hidden_files();
    for file in &hidden {
        if kinds::is_hidden_settings(file, || listing.start(file)) {
            by_kind.entry(UnreadKind::Settings).or_default().push(file);
        }
    }

    let (known, mut others): (Vec<_>, Vec<_>) = data
        .iter()
        .copied()
        .partition(|it| named_like_tests.contains(it));
    let misnamed = strays::misnamed(&others, pairs);
    others.retain(|file| !misnamed.contains(file));
    let candidates = [known, others.clone()].concat();
    let series = strays::series(
        &candidates,
        &named_like_tests,
        listing,
        pairs,
        &problem.name,
    );
    others.retain(|file| !series.contains(file));
    let has_only_examples = pairs.iter().all(|it| strays::is_example(&it.input));
    if pairs.len() == 1 && !has_only_examples {
        // A lone test may be the example, and any other data the real tests.
        let tests = by_kind.entry(UnreadKind::Tests).or_default();
        tests.append(&mut others);
    }
    others.retain(|file| super::extension(file) != "txt");
    by_kind.entry(UnreadKind::Tests).or_default().extend(series);
    if !others.is_empty() {
        notes.push(text!(
            "these files are of no kind that cairn knows, and are not used: {files}",
            "aceste fișiere nu sunt de un fel cunoscut de cairn și nu sunt folosite: {files}",
            files = list(others.iter().map(|it| it.display()))
        ));
    }

    let mut unread = said.unread.clone();
    for (kind, files) in by_kind {
        // The judge tries each checker by itself.
        let size = if kind == UnreadKind::Checker {
            1
        } else {
            usize::MAX
        };
        let each = files.chunks(size);
        unread.extend(each.map(|files| describe(kind, files, listing)));
    }
    unread.extend(describe_misnamed(&misnamed, listing));
    if has_only_examples {
        let inputs = Vec::from_iter(pairs.iter().map(|it| &it.input));
        unread.push(describe(UnreadKind::OnlyExamples, &inputs, listing));
    }
    if !around.has_subtasks {
        unread.extend(describe_lettered(pairs, listing));
    }
    unread
}

/// Refuses a problem whose marks would surely be wrong.
pub fn refuse_if_wrong(problem: &Problem, pairs: &[Pair]) -> Result<()> {
    let has_only_examples =
        pairs.len() <= MOST_EXAMPLES && pairs.iter().all(|it| strays::is_example(&it.input));
    for Unread { kind, file, fact } in &problem.unread {
        let Text { en, ro } = fact;
        match kind {
            UnreadKind::Interactor => bail!(text!(
                "{file} looks like the interactor of a communication task, which stored answers cannot grade; \
                 name it as the `interactor` in a problem.toml, or remove it",
                "{file} pare interactorul unei probleme de comunicare, care nu se poate evalua după răspunsuri; \
                 treceți-l la `interactor` într-un problem.toml sau ștergeți-l"
            )),
            UnreadKind::Generator | UnreadKind::Tests if has_only_examples => bail!(text!(
                "{file}: the only tests that cairn found are examples, and {en}; store the real tests \
                 as 1.in and 1.ok, or describe them in a problem.toml",
                "{file}: singurele teste găsite de cairn sunt exemple, iar {ro}; salvați testele adevărate \
                 ca 1.in și 1.ok sau descrieți-le într-un problem.toml"
            )),
            _ => {}
        }
    }
    Ok(())
}

fn unused<'a>(
    listing: &'a Listing,
    problem: &Problem,
    pairs: &[Pair],
    said: &Settings,
) -> Vec<&'a PathBuf> {
    let tests = pairs.iter().flat_map(Pair::files);
    let used: HashSet<&PathBuf> = (tests.chain(&said.used).chain(&said.harmless))
        .chain(&listing.opened)
        .collect();
    let checker = said.checker.iter().map(|it| &it.code);
    let programs = problem.graders.iter().chain(checker).map(|it| &it.shown);
    let told: HashSet<&String> = programs
        .chain(said.unread.iter().map(|it| &it.file))
        .collect();
    let is_unused = |file: &&PathBuf| !used.contains(file) && !told.contains(&listing.show(file));
    listing.files.iter().filter(is_unused).collect()
}

/// An archive is harmless if it has no tests, or going by their sizes, only those that are used.
fn archive(listing: &Listing, file: &Path, pairs: &[Pair]) -> Kind {
    let Ok(entries) = listing.archive_entries(file) else {
        return match settings::is_prose(file) {
            true => Kind::Harmless,
            false => Kind::Unread(UnreadKind::Tests),
        };
    };
    let tests = pairs.iter().flat_map(Pair::files);
    let sizes: HashSet<u64> = tests.filter_map(|it| listing.size(it).ok()).collect();
    let names = Vec::from_iter(entries.keys().cloned());
    let is_new = |name: &&PathBuf| !strays::is_example(name) && !sizes.contains(&entries[*name]);
    let new_tests = places::named_like_tests(&names).into_iter().filter(is_new);
    // One pair is what trying a solution out leaves.
    match new_tests.count() > 2 {
        true => Kind::Unread(UnreadKind::Tests),
        false => Kind::Harmless,
    }
}

/// `files` has at least one.
fn describe(kind: UnreadKind, files: &[&PathBuf], listing: &Listing) -> Unread {
    let with_format = |file: &&PathBuf| match marks::format_of(file, &listing.start(file)) {
        Some(format) => format!("{} ({format})", file.display()),
        None => file.display().to_string(),
    };
    let names = list(files.iter().map(with_format));
    Unread {
        kind,
        file: files.first().map(|it| listing.show(it)).unwrap_or_default(),
        fact: fact(kind, &names),
    }
}

/// A clause with no colon, which fits one name or several.
pub fn fact(kind: UnreadKind, names: &str) -> Text {
    match kind {
        UnreadKind::Script => text!(
            "cairn did not run {names}, which may make tests or judge outputs",
            "cairn nu a rulat {names}, de unde pot veni teste sau verdicte"
        ),
        UnreadKind::OnlyExamples => text!(
            "every test is named as an example ({names}), so the real tests may be missing",
            "toate testele au nume de exemple ({names}), deci pot lipsi testele adevărate"
        ),
        UnreadKind::Interactor => text!(
            "{names} looks like an interactor but is NOT used",
            "{names} pare un interactor, dar NU este folosit"
        ),
        UnreadKind::Grader => text!(
            "{names} looks like a grader but is NOT used, so students have to write whole programs",
            "{names} pare un grader, dar NU este folosit, deci elevii trebuie să scrie programe întregi"
        ),
        UnreadKind::Checker => text!(
            "{names} looks like a checker but is NOT used, so only the stored answer is accepted",
            "{names} pare un evaluator, dar NU este folosit, deci se acceptă doar răspunsul din test"
        ),
        UnreadKind::Generator => text!(
            "{names} looks like a generator but is NOT run, so tests may be missing",
            "{names} pare un generator, dar NU este rulat, deci pot lipsi teste"
        ),
        UnreadKind::Tests => text!(
            "cairn did not use {names}, which may hold tests",
            "cairn nu a folosit {names}, unde pot fi teste"
        ),
        UnreadKind::Settings => settings::not_used(names),
        UnreadKind::Points => text!(
            "the subtasks or points that {names} gives are NOT followed",
            "subtaskurile sau punctajele din {names} NU sunt respectate"
        ),
        UnreadKind::Limits => text!(
            "the limits that {names} gives are NOT used",
            "limitele din {names} NU sunt folosite"
        ),
    }
}

fn describe_lettered(pairs: &[Pair], listing: &Listing) -> Option<Unread> {
    let [first, second] = lettered::two_of_a_number(pairs)?;
    Some(Unread {
        kind: UnreadKind::Points,
        file: listing.show(&first.input),
        fact: text!(
            "tests such as {one} and {other} are scored one by one, though their number may be a subtask's",
            "teste precum {one} și {other} sunt punctate separat, deși numărul lor poate fi al unui subtask",
            one = first.input.display(),
            other = second.input.display()
        ),
    })
}

fn describe_misnamed(files: &[&PathBuf], listing: &Listing) -> Option<Unread> {
    Some(Unread {
        kind: UnreadKind::Tests,
        file: listing.show(files.first()?),
        fact: text!(
            "cairn did not use {names}, named like the tests but ending in neither .in nor .ok or the like",
            "cairn nu a folosit {names}, cu nume de test, dar fără .in, .ok sau ceva asemănător la sfârșit",
            names = list(files.iter().map(|file| file.display()))
        ),
    })
}
