//! Keeps results for good, so that old marks do not change with a compiler, the cache or the load.
//!
//! A folder holds one file for each version of a problem. In it a result is found by its program.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Setup;
use super::stored::{Detail, StoredFinding, convert};
use crate::base::locks::lock;
use crate::base::{Explain, tree};
use crate::diagnose::{self, Lab, Tests};
use crate::judge::{Event, Job, Judge};
use crate::language::Toolchain;
use crate::model::{
    Finding, ProblemSummary, SourceFile, Submission, SubmissionResult, Verdict, text,
};
use crate::problem::{Suite, TimeRule, version};

const FORMAT_VERSION: u32 = 1;

/// The class's site and a grading may add to one file at once.
static REWRITING: Mutex<()> = Mutex::new(());

#[derive(Default, Serialize, Deserialize)]
struct File {
    format_version: u32,
    /// A time limit that was measured from the problem's solutions.
    #[serde(default)]
    time_limit: Option<Duration>,
    results: BTreeMap<String, Kept>,
    /// The programs that could not be judged the last time.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    failures: BTreeMap<String, Kept>,
    /// What the experiments found of the programs in `results`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    explanations: BTreeMap<String, Vec<StoredFinding>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    verdict: Verdict,
    score: Option<f64>,
    /// It may differ from the one that the program was handed in as.
    language: String,
    detail: Detail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recall {
    /// Everything is judged again, and replaces what was kept.
    Never,
    /// A program is judged unless it has a score on record.
    Scores,
    /// No program is run. One that could not be judged stays so.
    Only,
}

impl Recall {
    pub fn of(options: &crate::judge::Options) -> Self {
        if options.rejudge {
            Self::Never
        } else {
            Self::Scores
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a program has not been judged yet")]
pub struct NotRecorded;

/// A judge with a memory. With no folder it remembers nothing.
pub struct Record<'a> {
    judge: &'a Judge,
    folder: Option<&'a Path>,
    recall: Recall,
    earlier: Mutex<Setup>,
}

/// Where a job's result is kept.
struct Place {
    file: PathBuf,
    key: String,
}

impl<'a> Record<'a> {
    pub fn new(judge: &'a Judge, folder: Option<&'a Path>, recall: Recall) -> Self {
        let earlier = Mutex::new(Setup::of(judge, Duration::ZERO));
        Self {
            judge,
            folder,
            recall,
            earlier,
        }
    }

    /// What the results that were recalled had been judged with.
    pub fn earlier(&self) -> Setup {
        lock(&self.earlier).clone()
    }

    /// A time limit that `rule` measured goes back to its first value.
    pub fn keep_time_limit(&self, suite: &mut Suite, rule: TimeRule) -> Result<()> {
        let Some(folder) = self.folder else {
            return Ok(());
        };
        let path = path(folder, &version::timing_basis(suite, rule));
        let (mut file, time) = (read(&path)?, &mut suite.problem.limits.time);
        *time = *file.time_limit.get_or_insert(*time);
        write(&path, file)
    }

    /// As [`Judge::grade`], with what each result shows by itself.
    pub fn grade(
        &self,
        jobs: &[Job],
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<SubmissionResult>> {
        let Some(folder) = self.folder else {
            return self.judge_afresh(jobs, on_event);
        };
        let places = places(folder, jobs);
        let mut files: HashMap<&PathBuf, File> = HashMap::new();
        let mut results = Vec::new();
        for (job, place) in jobs.iter().zip(&places) {
            let file = opened(&mut files, &place.file)?;
            let kept = match self.recall {
                Recall::Never => None,
                Recall::Scores => file.results.get(&place.key),
                Recall::Only => file
                    .results
                    .get(&place.key)
                    .or(file.failures.get(&place.key)),
            };
            results.push(kept.map(|kept| self.recall(job, kept.clone(), on_event)));
        }
        let new = Vec::from_iter((0..jobs.len()).filter(|&at| results[at].is_none()));
        let can_run = |at: &usize| {
            let language = self.judge.languages().get(&jobs[*at].submission.language);
            language.is_none_or(Toolchain::is_installed)
        };
        ensure!(
            self.recall != Recall::Only || !new.iter().any(can_run),
            NotRecorded
        );

        if !new.is_empty() {
            let judged =
                self.judge_afresh(&Vec::from_iter(new.iter().map(|&at| jobs[at])), on_event)?;
            self.keep(new.iter().map(|&at| &places[at]).zip(&judged))?;
            for (at, result) in new.into_iter().zip(judged) {
                results[at] = Some(result);
            }
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Keeps results that were judged elsewhere, each with its findings, so that no grading runs them again.
    pub fn add(&self, jobs: &[Job], results: &[SubmissionResult]) -> Result<()> {
        match self.folder {
            Some(folder) => self.keep(places(folder, jobs).iter().zip(results)),
            None => Ok(()),
        }
    }

    fn keep<'b>(
        &self,
        judged: impl Iterator<Item = (&'b Place, &'b SubmissionResult)>,
    ) -> Result<()> {
        // They are read again, since another cairn may have added to them meanwhile.
        let _alone = lock(&REWRITING);
        let mut files = HashMap::new();
        for (place, result) in judged {
            let kept = Kept {
                verdict: result.verdict,
                score: result.score,
                language: result.language.clone(),
                detail: Detail::new(result.clone(), self.judge),
            };
            let file = opened(&mut files, &place.file)?;
            if result.verdict == Verdict::NotJudged {
                file.failures.insert(place.key.clone(), kept);
            } else {
                file.failures.remove(&place.key);
                file.explanations
                    .remove(&key(&result.language, &result.files, &result.data));
                file.results.insert(place.key.clone(), kept);
            }
        }
        files
            .into_iter()
            .try_for_each(|(path, file)| write(path, file))
    }

    fn judge_afresh(
        &self,
        jobs: &[Job],
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<SubmissionResult>> {
        let mut results = self.judge.grade(jobs, on_event)?;
        let mut summaries: HashMap<*const Suite, ProblemSummary> = HashMap::new();
        for (result, job) in results.iter_mut().zip(jobs) {
            let problem = match summaries.entry(job.suite) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(job.suite.summary()?),
            };
            result.findings =
                diagnose::observe(result, problem, self.judge.languages(), Tests::All);
        }
        Ok(results)
    }

    /// What the experiments find of each result of one problem. With [`Recall::Only`] they are not
    /// run, and a result that is not on record gets `None`.
    pub fn explain(
        &self,
        results: &[&SubmissionResult],
        problem: &ProblemSummary,
        suite: &Suite,
        lab: &Lab,
    ) -> Result<Vec<Option<Vec<Finding>>>> {
        let path = self.folder.map(|folder| path(folder, &version::of(suite)));
        let kept = match (&path, self.recall) {
            (None, _) | (_, Recall::Never) => BTreeMap::new(),
            (Some(path), _) => read(path)?.explanations,
        };
        let keys = Vec::from_iter(
            results
                .iter()
                .map(|it| key(&it.language, &it.files, &it.data)),
        );
        let mut found = Vec::from_iter(keys.iter().map(|key| kept.get(key).cloned().map(convert)));
        let new = Vec::from_iter((0..results.len()).filter(|&at| found[at].is_none()));
        if new.is_empty() || self.recall == Recall::Only {
            return Ok(found);
        }

        let explain = |&at: &usize| {
            diagnose::explain(results[at], problem, lab, Tests::All)?.with_fresh_input(
                results[at],
                problem,
                lab,
            )
        };
        let mut complete = Vec::new();
        for (&at, explanation) in new.iter().zip(self.judge.each(&new, explain)) {
            let explanation = explanation?;
            if explanation.is_complete && results[at].score.is_some() {
                complete.push((keys[at].clone(), convert(explanation.findings.clone())));
            }
            found[at] = Some(explanation.findings);
        }
        if let Some(path) = path.filter(|_| !complete.is_empty()) {
            let _alone = lock(&REWRITING);
            let mut file = read(&path)?;
            file.explanations.extend(complete);
            write(&path, file)?;
        }
        Ok(found)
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
}

fn path(folder: &Path, version: &str) -> PathBuf {
    folder.join(format!("{version:.32}.json"))
}

fn places(folder: &Path, jobs: &[Job]) -> Vec<Place> {
    // A version takes a pass over the tests, so it is worked out once for each suite.
    let mut files: HashMap<*const Suite, PathBuf> = HashMap::new();
    let place = |job: &Job| {
        let file = files
            .entry(job.suite)
            .or_insert_with(|| path(folder, &version::of(job.suite)));
        Place {
            file: file.clone(),
            key: key(
                &job.submission.language,
                &job.submission.files,
                &job.submission.data,
            ),
        }
    };
    jobs.iter().map(place).collect()
}

fn opened<'a, 'p>(
    files: &'a mut HashMap<&'p PathBuf, File>,
    path: &'p PathBuf,
) -> Result<&'a mut File> {
    Ok(match files.entry(path) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(slot) => slot.insert(read(path)?),
    })
}

fn read(path: &Path) -> Result<File> {
    let read = || match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(File::default()),
        bytes => match serde_json::from_slice::<File>(&bytes?)? {
            file if file.format_version > FORMAT_VERSION => {
                bail!(text!(
                    "it is for a newer cairn",
                    "este pentru un cairn mai nou"
                ))
            }
            file => Ok(file),
        },
    };
    let shown = path.display();
    read().explain(|| text!(
        "cannot read the earlier results in {shown}. Put back a good copy, or delete it to have them judged again",
        "nu se pot citi rezultatele vechi din {shown}. Puneți la loc o copie bună sau ștergeți-l ca să fie evaluate din nou"
    ))
}

fn write(path: &Path, file: File) -> Result<()> {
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
    write().explain(|| {
        text!(
            "cannot keep the results in {shown}. Check the free space and the permissions",
            "nu se pot păstra rezultatele în {shown}. Verificați spațiul liber și permisiunile"
        )
    })
}

/// Stands for a program's content. It is part of the stored format.
pub fn key(language: &str, files: &[SourceFile], data: &[SourceFile]) -> String {
    let files = Vec::from_iter(files.iter().chain(data).map(|it| (&it.name, &it.bytes)));
    let bytes = postcard::to_stdvec(&(language, files)).unwrap_or_default();
    format!("{:.32}", blake3::hash(&bytes).to_hex())
}
