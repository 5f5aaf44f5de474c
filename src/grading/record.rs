//! Keeps results for good, so that old marks do not change with a compiler, the cache or the load.
//!
//! A folder holds one file for each version of a problem. In it a result is found by its program.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::Setup;
use super::stored::Detail;
use crate::base::locks::lock;
use crate::base::{Cancelled, Explain, tree};
use crate::diagnose::hints;
use crate::judge::{Event, Job, Judge};
use crate::model::{Submission, SubmissionResult, Verdict, text};
use crate::problem::{Suite, TimeRule, version};

const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct File {
    format_version: u32,
    /// A time limit that was measured from the problem's solutions.
    #[serde(default)]
    time_limit: Option<Duration>,
    results: BTreeMap<String, Kept>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    verdict: Verdict,
    score: Option<f64>,
    /// It may differ from the one that the program was handed in as.
    language: String,
    detail: Detail,
}

/// A judge with a memory. With no folder it remembers nothing.
pub struct Record<'a> {
    judge: &'a Judge,
    folder: Option<&'a Path>,
    is_ignored: bool,
    /// A program that would have to be run cancels the grading.
    pub only_recall: bool,
    /// Gathers what the results that were recalled had been judged with.
    pub earlier: Mutex<Setup>,
    /// The first reason why a file could not be read or written.
    pub trouble: Mutex<Option<anyhow::Error>>,
}

impl<'a> Record<'a> {
    /// With `is_ignored`, everything is judged again and replaces what was kept.
    pub fn new(judge: &'a Judge, folder: Option<&'a Path>, is_ignored: bool) -> Self {
        let earlier = Mutex::new(Setup::of(judge, Duration::ZERO));
        Self {
            judge,
            folder,
            is_ignored,
            only_recall: false,
            earlier,
            trouble: Mutex::default(),
        }
    }

    /// A time limit that `rule` measured goes back to its first value.
    pub fn keep_time_limit(&self, suite: &mut Suite, rule: TimeRule) {
        let Some(path) = self.path(&version::timing_basis(suite, rule)) else {
            return;
        };
        let (mut file, time) = (self.read(&path), &mut suite.problem.limits.time);
        *time = *file.time_limit.get_or_insert(*time);
        self.write(&path, file);
    }

    /// As [`Judge::grade`].
    pub fn grade(
        &self,
        jobs: &[Job],
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<SubmissionResult>, Cancelled> {
        if self.folder.is_none() {
            return self.with_hints(jobs, on_event);
        }
        let mut paths = HashMap::new();
        let mut place = |job: &Job| {
            let path = paths.entry(std::ptr::from_ref(job.suite));
            (
                path.or_insert_with(|| self.path(&version::of(job.suite)).unwrap_or_default())
                    .clone(),
                key(job.submission),
            )
        };
        let places: Vec<(PathBuf, String)> = jobs.iter().map(&mut place).collect();
        let mut files: HashMap<&PathBuf, File> = HashMap::new();
        let mut results = Vec::new();
        for (job, (path, key)) in jobs.iter().zip(&places) {
            let file = files.entry(path).or_insert_with(|| self.read(path));
            let kept = file.results.get(key).filter(|_| !self.is_ignored);
            results.push(kept.map(|kept| self.recall(job, kept.clone(), on_event)));
        }
        let new = Vec::from_iter((0..jobs.len()).filter(|&at| results[at].is_none()));
        let can_run = |at: &usize| {
            self.judge
                .languages()
                .get(&jobs[*at].submission.language)
                .is_some_and(crate::language::Toolchain::is_installed)
        };
        if self.only_recall && new.iter().any(can_run) {
            return Err(Cancelled);
        } else if !new.is_empty() {
            let judged =
                self.with_hints(&Vec::from_iter(new.iter().map(|&at| jobs[at])), on_event)?;
            let mut changed = HashMap::new();
            for (at, result) in new.into_iter().zip(judged) {
                let (path, key) = &places[at];
                if result.verdict != Verdict::NotJudged {
                    let kept = Kept {
                        verdict: result.verdict,
                        score: result.score,
                        language: result.language.clone(),
                        detail: Detail::new(result.clone(), self.judge),
                    };
                    // Read again, since another cairn may have added to it meanwhile.
                    let file = changed.entry(path).or_insert_with(|| self.read(path));
                    file.results.insert(key.clone(), kept);
                }
                results[at] = Some(result);
            }
            changed
                .into_iter()
                .for_each(|(path, file)| self.write(path, file));
        }
        Ok(results.into_iter().flatten().collect())
    }

    fn with_hints(
        &self,
        jobs: &[Job],
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<SubmissionResult>, Cancelled> {
        let mut results = self.judge.grade(jobs, on_event)?;
        for (result, job) in results.iter_mut().zip(jobs) {
            hints::add(result, &job.suite.problem, self.judge.languages());
        }
        Ok(results)
    }

    fn recall(&self, job: &Job, kept: Kept, on_event: &(dyn Fn(Event) + Sync)) -> SubmissionResult {
        let program = Submission {
            language: kept.language,
            ..job.submission.clone()
        };
        let judged = kept
            .detail
            .restore(program, job.problem, kept.verdict, kept.score);
        lock(&self.earlier).note(&judged);
        on_event(Event::TestsDone(job.suite.tests.len()));
        on_event(Event::SubmissionDone(&judged.result));
        judged.result
    }

    fn path(&self, version: &str) -> Option<PathBuf> {
        Some(self.folder?.join(format!("{version:.32}.json")))
    }

    fn read(&self, path: &Path) -> File {
        let read = || match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(File::default()),
            bytes => match serde_json::from_slice::<File>(&bytes?)? {
                file if file.format_version > FORMAT_VERSION => bail!(text!(
                    "it is for a newer cairn",
                    "este pentru un cairn mai nou"
                )),
                file => Ok(file),
            },
        };
        let shown = path.display();
        self.or_note(read().explain(|| text!(
            "cannot read the earlier results in {shown}. Put back a good copy, or delete it to have them judged again",
            "nu se pot citi rezultatele vechi din {shown}. Puneți la loc o copie bună sau ștergeți-l ca să fie evaluate din nou"
        )))
    }

    fn write(&self, path: &Path, file: File) {
        if lock(&self.trouble).is_some() {
            return;
        }
        let write = || {
            tree::create_private(path.parent().unwrap_or(path))?;
            tree::replace(
                path,
                &serde_json::to_vec(&File {
                    format_version: FORMAT_VERSION,
                    ..file
                })?,
            )
        };
        let shown = path.display();
        self.or_note(write().explain(|| {
            text!(
                "cannot keep the results in {shown}. Check the free space and the permissions",
                "nu se pot păstra rezultatele în {shown}. Verificați spațiul liber și permisiunile"
            )
        }))
    }

    fn or_note<T: Default>(&self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| {
            lock(&self.trouble).get_or_insert(error);
            T::default()
        })
    }
}

fn key(program: &Submission) -> String {
    let files: Vec<_> = program
        .files
        .iter()
        .map(|it| (&it.name, &it.bytes))
        .collect();
    let bytes = postcard::to_stdvec(&(&program.language, files)).unwrap_or_default();
    format!("{:.32}", blake3::hash(&bytes).to_hex())
}
