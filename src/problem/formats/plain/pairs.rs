//! Pairs each input of a plain folder with its answer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::namings::Role;
use super::{is_tests_folder, names, places};
use crate::model::{Text, text};
use crate::problem::formats::manifest::plans::test_order;

pub struct Pair {
    pub name: String,
    /// Both are relative to the problem's folder.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub subtask: Option<u64>,
    /// It earns no points, and students may see it.
    pub is_example: bool,
}

/// Which tests may lack their answers.
#[derive(Clone, Copy)]
pub enum Solvable {
    None,
    /// But not only some.
    All,
    Any,
}

#[derive(Default)]
struct Candidates {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

impl Pair {
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self {
            subtask: names::subtask(&name),
            is_example: false,
            name,
            input,
            answer,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.answer)
    }
}

/// The tests of each folder, by name.
type Folders = BTreeMap<String, BTreeMap<String, Candidates>>;

/// The tests in order, or none if there is no input at all. What is left out goes in `notes`.
pub fn find(
    files: &[PathBuf],
    shown: &Path,
    solvable: Solvable,
    notes: &mut Vec<Text>,
) -> Result<Vec<Pair>> {
    let mut folders = Folders::new();
    for (file, place) in places::of(files) {
        let tests = folders.entry(place.folder).or_default();
        let candidates = tests.entry(place.test).or_default();
        match place.role {
            Role::Input => candidates.inputs.push(file.clone()),
            Role::Answer => candidates.answers.push(file.clone()),
        }
    }
    for tests in folders.values_mut() {
        // A compiler leaves an `a.out`.
        tests.retain(|name, test| name != "a" || !test.inputs.is_empty());
        // Sinol and autoconf keep their settings in one.
        tests.retain(|name, test| name != "makefile" || !test.answers.is_empty());
    }
    folders.retain(|_, tests| tests.values().any(|test| !test.inputs.is_empty()));
    join_test_folders(&mut folders);
    let chosen = choose(&folders, shown, notes)?;

    let mut tests = folders.remove(&chosen).unwrap_or_default();
    drop_trial_run(&mut tests, notes);

    let may_lack_answer = match solvable {
        Solvable::None => false,
        Solvable::All => tests.values().all(|test| test.answers.is_empty()),
        Solvable::Any => true,
    };
    let (mut pairs, mut faults) = (Vec::new(), Vec::new());
    let show = |paths: &[PathBuf]| super::list(paths.iter().map(|path| path.display()));
    for (name, Candidates { inputs, answers }) in tests {
        let (input_names, answer_names) = (show(&inputs), show(&answers));
        match (inputs.as_slice(), answers.as_slice()) {
            ([input], [] | [_]) if may_lack_answer || !answers.is_empty() => {
                pairs.push(Pair::new(name, input.clone(), answers.first().cloned()))
            }
            ([], _) => faults.push(text!(
                "{answer_names} has no input",
                "{answer_names} nu are intrare"
            )),
            (_, []) => faults.push(text!(
                "{input_names} has no answer",
                "{input_names} nu are răspuns"
            )),
            ([_], _) => faults.push(text!(
                "{input_names} has several answers ({answer_names})",
                "{input_names} are mai multe răspunsuri ({answer_names})"
            )),
            _ => faults.push(text!(
                "{answer_names} has several inputs ({input_names})",
                "{answer_names} are mai multe intrări ({input_names})"
            )),
        }
    }
    ensure!(
        faults.is_empty(),
        text!(
            "{shown}: {en}; give each test one input and one answer, such as 1.in and 1.ok",
            "{shown}: {ro}; dați fiecărui test o intrare și un răspuns, de exemplu 1.in și 1.ok",
            shown = shown.display(),
            en = super::list(faults.iter().map(|it| &it.en)),
            ro = super::list(faults.iter().map(|it| &it.ro))
        )
    );
    pairs.sort_by_cached_key(|pair| (pair.subtask, test_order(&pair.name)));
    Ok(pairs)
}

/// `Test01/sum.in` and `Test02/sum.in` are the tests `test01` and `test02` of the folder around them.
fn join_test_folders(folders: &mut Folders) {
    let mut series: BTreeMap<_, Vec<(String, String)>> = BTreeMap::new();
    for (folder, tests) in folders.iter().filter(|(_, tests)| tests.len() == 1) {
        let (around, own) = folder.rsplit_once('/').unwrap_or(("", folder));
        if own.contains(|c: char| c.is_ascii_digit()) && !folders.contains_key(around) {
            let outlines = Vec::from_iter(tests.keys().map(|test| names::outline(test)));
            let members = series.entry((around.to_owned(), outlines)).or_default();
            members.push((folder.clone(), own.to_owned()));
        }
    }
    for ((around, _), members) in series.into_iter().filter(|(_, it)| it.len() > 1) {
        for (folder, own) in members {
            let tests = folders.remove(&folder).unwrap_or_default().into_values();
            let joined = folders.entry(around.clone()).or_default();
            joined.extend(tests.map(|test| (own.clone(), test)));
        }
    }
}

/// `sum.in` and `sum.out` beside `1-sum.in` and `2-sum.in` are left over from trying a program out.
fn drop_trial_run(tests: &mut BTreeMap<String, Candidates>, notes: &mut Vec<Text>) {
    let names_the_rest = |name: &&String| {
        let is_word = !name.contains(|c: char| c.is_ascii_digit());
        let carries_it = |other: &String| {
            names::problem(other, false).as_ref() == Some(*name)
                || (is_word && other.contains(*name))
        };
        tests.keys().filter(|other| other != name).all(carries_it)
    };
    if let Some(name) = tests
        .keys()
        .find(names_the_rest)
        .filter(|_| tests.len() > 2)
        .cloned()
    {
        tests.remove(&name);
        notes.push(text!(
            "`{name}` is not a test, since it alone has no number",
            "`{name}` nu este un test, fiind singurul fără număr",
        ));
    }
}

/// The folder called `tests`, or else the only one that has answers.
fn choose(all: &Folders, shown: &Path, notes: &mut Vec<Text>) -> Result<String> {
    let folders: BTreeSet<&str> = all.keys().map(String::as_str).collect();
    let label = |folder: &&str| format!("./{folder}");
    if folders.len() < 2 {
        return Ok(folders.first().copied().unwrap_or_default().to_owned());
    }
    let mut likely = Vec::from_iter(folders.iter().filter(|it| is_tests_folder(it)));
    if likely.is_empty() {
        let has_answers = |folder: &&&str| all[**folder].values().any(|it| !it.answers.is_empty());
        likely.extend(folders.iter().filter(has_answers));
    }
    let [chosen] = likely[..] else {
        bail!(text!(
            "{shown} has tests in several folders: {list}; name one of them, or list them in a problem.toml",
            "{shown} are teste în mai multe dosare: {list}; alegeți unul sau treceți-le într-un problem.toml",
            shown = shown.display(),
            list = super::list(folders.iter().map(label))
        ));
    };
    let others = super::list(folders.iter().filter(|folder| *folder != chosen).map(label));
    notes.push(text!(
        "the tests are those in ./{chosen}, and not those in {others}",
        "testele sunt cele din ./{chosen}, nu și cele din {others}",
    ));
    Ok((*chosen).to_owned())
}
