//! The problems of a term's assignments. The tests of each are made when it is first needed, so a
//! start costs the same in June as in September.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use rusqlite::{Connection, params};

use super::course::Offer;
use super::{TermSite, stamps};
use crate::base::cache::Key;
use crate::base::{describe_fact, tree};
use crate::class::candidate::Candidate;
use crate::class::intake::{self, Starter};
use crate::contest::problem_version::ProblemVersion;
use crate::contest::store::first;
use crate::contest::{Contest, ContestProblem, OrRefusal, Refusal};
use crate::grading::term::Assignment;
use crate::grading::{Recall, Record};
use crate::judge::prepare;
use crate::model::{Submission, Text, text};
use crate::problem::Problem;

/// One problem of one assignment.
pub struct TermProblem {
    /// Stands for it in the database and in addresses.
    pub key: String,
    pub definition: Problem,
    pub stamp: Key,
    /// It has tries, and its files are not those that they were judged by.
    pub may_have_changed: bool,
    /// The folder of the term's record.
    pub record: Option<std::path::PathBuf>,
    starter: Arc<Starter>,
    starter_stamp: Key,
    prepared: OnceLock<Result<Prepared, Text>>,
}

struct Prepared {
    problem: ContestProblem,
    version: ProblemVersion,
}

impl TermProblem {
    /// Whether asking for its tests would take no time.
    pub fn is_settled(&self) -> bool {
        self.prepared.get().is_some()
    }

    /// Why its tests could not be made.
    pub fn fault(&self) -> Option<&Text> {
        self.prepared.get()?.as_ref().err()
    }

    /// Gives it its place in the database. If its tests are made and have changed, its tries wait again.
    pub fn enter(&self, db: &Connection, position: usize) -> Result<()> {
        if let Some(Ok(prepared)) = self.prepared.get() {
            return self.enter_prepared(db, position, prepared);
        }
        db.execute(
            "INSERT INTO problems (name, position, edition) VALUES (?1, ?2, '')
             ON CONFLICT DO UPDATE SET position = ?2",
            params![self.key, position as i64],
        )?;
        Ok(())
    }

    fn enter_prepared(&self, db: &Connection, position: usize, prepared: &Prepared) -> Result<()> {
        prepared.version.enter(db, position as u32)?;
        let note = "UPDATE problems SET stamp = ? WHERE name = ?";
        db.execute(note, [&self.stamp.to_string(), &self.key])?;
        Ok(())
    }

    /// For the teacher.
    pub fn withheld_statements(&self) -> impl Iterator<Item = Text> {
        let name = &self.definition.name;
        self.definition.guessed_statements.iter().map(move |path| {
            let ending = path.rsplit('.').next().unwrap_or_default();
            text!(
                "{name}: {path} may be the statement or a solution, so students do not get it. If it is the statement, rename it to statement.{ending}",
                "{name}: {path} poate fi enunțul sau o soluție, așa că elevii nu îl primesc. Dacă este enunțul, redenumiți-l enunt.{ending}"
            )
        })
    }
}

/// Such as `week-1.suma`, for the folder `week-1/hand-ins`.
fn key(folder: &Path, problem: &str) -> String {
    let folder = tree::slashed(folder);
    let short = folder.strip_suffix("/hand-ins").unwrap_or(&folder);
    format!("{}.{problem}", short.replace('/', "~"))
}

impl TermSite {
    pub(super) fn problem(&self, position: usize) -> &TermProblem {
        &self.problems.latest()[position]
    }

    pub(super) fn problems_of(&self, offer: &Offer) -> impl Iterator<Item = &TermProblem> {
        offer.problems.iter().map(|&at| self.problem(at))
    }

    pub fn key(&self, position: usize) -> &str {
        &self.problem(position).key
    }

    pub fn definition(&self, position: usize) -> &Problem {
        &self.problem(position).definition
    }
}

impl Contest {
    /// Reads an assignment's problems, and shares those that `known` has unchanged. One that takes
    /// the place of a problem in use has its tests made first, so a fault leaves the old one there.
    pub(super) fn read_problems(
        &self,
        assignment: &Assignment,
        definitions: Vec<Problem>,
        known: &[Arc<TermProblem>],
    ) -> Result<Vec<Arc<TermProblem>>> {
        let request = &assignment.request;
        let reading = intake::Options {
            called: &Vec::from_iter(definitions.iter().map(Problem::called_names)),
            code_page: request.code_page,
            ..intake::Options::new(self.judge.languages())
        };
        let starter = Arc::new(Starter::read(&request.starter, &reading)?);
        let mut problems = Vec::new();
        for definition in definitions {
            let key = key(&assignment.hand_in.folder, &definition.name);
            let stamp = stamps::of_problem(&definition, request, self.judge.this_cairn());
            let old = known.iter().find(|it| it.key.eq_ignore_ascii_case(&key));
            let old = old.filter(|it| it.fault().is_none());
            if let Some(same) = old.filter(|it| it.stamp == stamp) {
                problems.push(same.clone());
                continue;
            }
            let mut problem = TermProblem {
                may_have_changed: self.has_tries_by_other_files(&key, stamp)?,
                key,
                definition,
                stamp,
                record: request.record.clone(),
                starter: starter.clone(),
                starter_stamp: stamps::of_starter(request),
                prepared: OnceLock::new(),
            };
            if old.is_some_and(|it| it.is_settled()) {
                problem.prepared = OnceLock::from(Ok(self.prepare(&problem)?));
            }
            problems.push(Arc::new(problem));
        }
        Ok(problems)
    }

    fn has_tries_by_other_files(&self, key: &str, stamp: Key) -> rusqlite::Result<bool> {
        let query = "SELECT 1 FROM problems WHERE name = ?1 AND stamp IS NOT ?2
                     AND EXISTS (SELECT 1 FROM submissions WHERE problem = ?1)";
        let values = params![key, stamp.to_string()];
        let found = self.store.read(|db| first(db, query, values, |_| Ok(())))?;
        Ok(found.is_some())
    }

    fn prepare(&self, problem: &TermProblem) -> Result<Prepared> {
        let mut suite = prepare::suite(problem.definition.clone(), &self.judge)?;
        if let Some(rule) = problem.definition.time_rule {
            let record = Record::new(&self.judge, problem.record.as_deref(), Recall::Only);
            record.keep_time_limit(&mut suite, rule)?;
        }
        let key = problem.key.clone();
        Ok(Prepared {
            version: ProblemVersion::in_term(&key, &suite, problem.starter_stamp),
            problem: ContestProblem::new(key, suite, &self.rules, &self.store)?,
        })
    }

    /// Only those who ask for this problem wait while its tests are made.
    pub(in crate::contest) fn prepared<'a>(
        &self,
        term: &'a TermSite,
        position: usize,
    ) -> OrRefusal<&'a ContestProblem> {
        let problem = term.problem(position);
        let is_current = || std::ptr::eq(problem, term.problem(position));
        let prepare = || {
            let prepared = self.prepare(problem)?;
            self.store.write(|db| {
                let replaced = text!("it has just changed", "tocmai s-a schimbat");
                ensure!(is_current(), replaced);
                problem.enter_prepared(db, position, &prepared)
            })?;
            self.queue.wake();
            Ok(prepared)
        };
        let leave_queue = |error: anyhow::Error| {
            let leave = "UPDATE problems SET position = NULL WHERE name = ? AND ?";
            // If this fails too, the queue says that it cannot judge the problem's tries.
            let _ = (self.store).write(|db| db.execute(leave, params![problem.key, is_current()]));
            describe_fact(&error)
        };
        match problem
            .prepared
            .get_or_init(|| prepare().map_err(leave_queue))
        {
            Ok(prepared) => Ok(&prepared.problem),
            Err(_) if !is_current() => self.prepared(term, position),
            Err(_) => Err(Refusal::NotReady),
        }
    }

    /// Whether [`Self::problem`] would answer at once.
    pub(in crate::contest) fn is_settled(&self, position: usize) -> bool {
        let term = self.term.as_ref();
        term.is_none_or(|it| it.problem(position).is_settled())
    }

    /// With the assignment's starter files that it uses, as grading adds them.
    pub(in crate::contest) fn with_starter(&self, position: usize, sent: Submission) -> Submission {
        let Some(problem) = self.term.as_ref().map(|it| it.problem(position)) else {
            return sent;
        };
        let mut program = Candidate {
            language: sent.language,
            files: sent.files,
            data: sent.data,
            paths: vec![sent.source],
            faults: Vec::new(),
            arrival: Default::default(),
            is_inferred: false,
            attempt: None,
        };
        problem.starter.complete(&mut program, self.all_languages());
        let given = &problem.definition.given.files;
        let mut added = program.files.split_off(1);
        added.retain(|file| given.iter().all(|it| it.name != file.name));
        program.files.extend(added);
        program.submission_of(&sent.student)
    }

    /// The code that the class was given, in which no rule is broken.
    pub(in crate::contest) fn starter_programs(&self, position: usize) -> Vec<Submission> {
        let Some(problem) = self.term.as_ref().map(|it| it.problem(position)) else {
            return Vec::new();
        };
        let mut programs = problem.starter.programs.clone();
        programs.extend(problem.definition.given.as_starter(self.all_languages()));
        programs
    }
}
