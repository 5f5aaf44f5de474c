//! The contest's problems, which can be corrected while it runs.
//!
//! A new statement is taken up as soon as it is saved. New tests or limits change marks, so they
//! wait until the teacher rejudges.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::problem_version::ProblemVersion;
use super::statements::{self, GuessedFile};
use super::{Contest, OrRefusal, Rules, Store};
use crate::base::cache::Key;
use crate::base::describe_fact;
use crate::base::locks::lock;
use crate::grading::privacy;
use crate::judge::{Judge, prepare};
use crate::model::{ProblemSummary, Text, text};
use crate::problem::{Problem, Suite, statement};

const POLL: Duration = Duration::from_millis(200);
const POLLS_BETWEEN_LOOKS: u32 = 10;

/// Reads the problems from their files.
pub type Loader = Box<dyn Fn() -> Result<Vec<Problem>> + Send + Sync>;

pub struct ContestProblem {
    /// Stands for it in the database and in addresses. In a contest it is its name.
    pub key: String,
    pub suite: Suite,
    pub summary: ProblemSummary,
    /// As students see it while its tests are secret.
    pub redacted: ProblemSummary,
    /// With no test but the examples.
    pub examples: ProblemSummary,
    /// The site keeps its statement's HTML here.
    pub html: OnceLock<Text>,
    /// With all of its statement. `suite` has only what students may get.
    pub written: Problem,
    pub guessed_files: Vec<GuessedFile>,
    /// Of each attachment's content, by its path.
    pub fingerprints: HashMap<String, String>,
}

impl ContestProblem {
    pub(super) fn new(key: String, mut suite: Suite, rules: &Rules, store: &Store) -> Result<Self> {
        let (summary, written) = (suite.summary()?, suite.problem.clone());
        let guessed_files = statements::guessed_files(&written, rules, store)?;
        for file in guessed_files
            .iter()
            .filter(|it| it.is_statement != Some(true))
        {
            statement::withhold(&mut suite.problem, &file.path);
        }
        let mut fingerprints = HashMap::new();
        for file in &written.attachments {
            let hash = blake3::hash(&file.data.read()?).to_hex();
            fingerprints.insert(file.path.clone(), format!("{hash:.12}"));
        }
        Ok(Self {
            key,
            redacted: privacy::problem(&summary, true),
            examples: privacy::examples(&summary),
            summary,
            suite,
            html: OnceLock::new(),
            written,
            guessed_files,
            fingerprints,
        })
    }

    /// All that can be corrected without changing a mark.
    fn words(&self) -> impl PartialEq {
        let problem = &self.written;
        let texts = (&problem.title, &problem.statement, &problem.editorial);
        (texts, &problem.guessed_statements, &self.fingerprints)
    }

    /// Its own tests and limits, with the words of `new`.
    fn reworded(&self, new: &Problem) -> Suite {
        let problem = Problem {
            title: new.title.clone(),
            statement: new.statement.clone(),
            editorial: new.editorial.clone(),
            attachments: new.attachments.clone(),
            guessed_statements: new.guessed_statements.clone(),
            ..self.written.clone()
        };
        Suite {
            problem,
            tests: self.suite.tests.clone(),
        }
    }
}

pub fn prepare(
    definitions: Vec<Problem>,
    rules: &Rules,
    store: &Store,
    judge: &Judge,
) -> Result<(Vec<ContestProblem>, Vec<ProblemVersion>)> {
    let one = |problem: Problem| {
        let time_rule = problem.time_rule;
        let mut suite = prepare::suite(problem, judge)?;
        let version = ProblemVersion::settle(store, &mut suite, time_rule)?;
        let key = suite.problem.name.clone();
        Ok((ContestProblem::new(key, suite, rules, store)?, version))
    };
    definitions.into_iter().map(one).collect()
}

impl Contest {
    /// A corrected list takes the old one's place. That is not freed while the contest lasts, so that
    /// pages and runs can go on borrowing from it.
    pub fn problems(&self) -> &[ContestProblem] {
        self.editions.latest()
    }

    /// A term makes its tests now, if it has not yet. Do not call this within a transaction.
    pub fn problem(&self, position: usize) -> OrRefusal<&ContestProblem> {
        match &self.term {
            Some(term) => self.prepared(term, position),
            None => Ok(&self.problems()[position]),
        }
    }

    /// As [`ContestProblem::key`], with no need for its tests.
    pub fn problem_key(&self, position: usize) -> &str {
        match &self.term {
            Some(term) => term.key(position),
            None => &self.problems()[position].key,
        }
    }

    pub fn problem_title(&self, position: usize) -> &Text {
        match &self.term {
            Some(term) => &term.definition(position).title,
            None => &self.problems()[position].summary.title,
        }
    }

    /// What the teacher should know about the problems' files.
    pub fn files_notice(&self) -> Option<Text> {
        lock(&self.files_notice).clone()
    }

    /// Returns when the judge is cancelled.
    pub fn watch_problems(&self) {
        let stamp = || {
            let on_disk = self
                .problems()
                .iter()
                .map(|it| &it.suite.problem)
                .filter(|it| it.unpacked.is_none());
            Key::of_trees(on_disk.filter_map(|it| it.folder.clone()))
        };
        let mut known = stamp();
        for polls in (1..).take_while(|_| self.judge.check_cancelled().is_ok()) {
            std::thread::sleep(POLL);
            if polls % POLLS_BETWEEN_LOOKS == 0 && std::mem::replace(&mut known, stamp()) != known {
                let _ = self.read_problems_again(false);
            }
        }
    }

    /// With `takes_tests`, the submissions to each problem that has changed are judged again.
    pub(super) fn read_problems_again(&self, takes_tests: bool) -> Result<()> {
        let _alone = lock(&self.reloading);
        let outcome = self.reload(takes_tests);
        *lock(&self.files_notice) = match &outcome {
            Ok(changed) if changed.is_empty() || takes_tests => None,
            Ok(changed) => {
                let names = changed.join(", ");
                Some(text!(
                    "The tests, limits or rules of {names} have changed on the disk. Rejudge to take them up.",
                    "Testele, limitele sau regulile pentru {names} s-au schimbat pe disc. Reevaluați ca să fie preluate."
                ))
            }
            Err(error) => Some(describe_fact(error)),
        };
        outcome.map(drop)
    }

    /// Gives the names of the problems whose results would change.
    fn reload(&self, takes_tests: bool) -> Result<Vec<String>> {
        let (old, (new, versions)) = (
            self.problems(),
            prepare((self.load)()?, &self.rules, &self.store, &self.judge)?,
        );
        ensure!(
            old.iter()
                .map(|it| &it.summary.name)
                .eq(new.iter().map(|it| &it.summary.name)),
            text!(
                "the list of problems has changed; restart cairn to take that up",
                "lista problemelor s-a schimbat; reporniți cairn ca să fie preluată"
            )
        );
        let mut changed = Vec::new();
        for version in &versions {
            changed.extend(
                (!self.store.read(|db| version.is_current(db))?).then(|| version.problem.clone()),
            );
        }
        if takes_tests && !changed.is_empty() {
            self.store.write(|db| {
                (0..)
                    .zip(&versions)
                    .try_for_each(|(position, version)| version.enter(db, position).map(drop))?;
                self.editions.replace(new);
                anyhow::Ok(())
            })?;
        } else if old
            .iter()
            .zip(&new)
            .any(|(old, new)| old.words() != new.words())
        {
            self.take_words_from(&new)?;
        }
        Ok(changed)
    }

    /// Takes up the teacher's word on a statement's file.
    pub(super) fn show_statements_again(&self) -> Result<()> {
        let _alone = lock(&self.reloading);
        self.take_words_from(self.problems())
    }

    fn take_words_from(&self, new: &[ContestProblem]) -> Result<()> {
        let reworded = self.problems().iter().zip(new).map(|(old, new)| {
            ContestProblem::new(
                old.key.clone(),
                old.reworded(&new.written),
                &self.rules,
                &self.store,
            )
        });
        self.editions.replace(reworded.collect::<Result<_>>()?);
        Ok(())
    }
}
