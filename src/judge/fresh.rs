//! Makes new tests from a problem's description of its input, and shrinks one that a program fails.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::{Built, Judge, prepare};
use crate::base::cache::Key;
use crate::base::{Data, Explain};
use crate::model::{TestResult, Verdict, text};
use crate::problem::inputs::Description;
use crate::problem::{Problem, Program, Suite, Test, Validator, score};

/// So many inputs at a time are put in order of length. The most telling still come early.
const SORTED_TOGETHER: usize = 120;
/// How many of the smallest inputs are listed, and how many are simplified to find them.
const SMALLEST: usize = 60;
const MOST_SIMPLIFIED: usize = 4 * SMALLEST;
/// In bytes. Of longer inputs there are too many to go through in order.
const LONGEST_SIMPLIFIED: usize = 64;

pub struct FreshTests<'a> {
    judge: &'a Judge,
    suite: &'a Suite,
    description: &'a Description,
    /// A new input has to fit one of these.
    admitted: Vec<&'a Description>,
    solution: &'a Program,
    /// New tests get its checker.
    model: &'a Test,
    /// Holds the answers that are too large for memory.
    scratch: TempDir,
}

/// A test that a program did not pass. Its verdict may be [`Verdict::NotJudged`].
pub struct Failed {
    pub test: Test,
    pub run: TestResult,
}

impl Failed {
    /// `None` if the program passes.
    pub fn of(program: &Built, test: &Test) -> Option<Self> {
        let run = program.run(test);
        run.failure.is_some().then(|| Self {
            test: test.clone(),
            run,
        })
    }

    /// The least input that runs out of time is on the edge of the limit, and makes a poor test.
    fn can_be_shrunk(&self) -> bool {
        !matches!(self.run.verdict, Verdict::TimeLimit | Verdict::NotJudged)
    }
}

impl Problem {
    /// Stands for what its fresh tests are made from: the descriptions and the solution.
    pub fn fresh_basis(&self) -> Key {
        let descriptions =
            Vec::from_iter(self.admitted_inputs().into_iter().map(Description::text));
        let solution = match &self.solution {
            Some(Program::Source(code)) => Some(code.fingerprint),
            Some(Program::Builtin(_)) | None => None,
        };
        Key::of(&(descriptions, solution))
    }

    /// The descriptions of the inputs for which points are given: the whole one, unless
    /// every group that earns points has a `where` that narrows it.
    fn admitted_inputs(&self) -> Vec<&Description> {
        let Some(whole) = self.described.as_ref().map(|it| &it.description) else {
            return Vec::new();
        };
        let mut narrowed = Vec::new();
        for group in score::leaves(&self.groups) {
            if group.points <= 0.0 || group.tests.is_empty() {
                continue;
            }
            match self.description_of(&group.name) {
                Some(own) if own.text() != whole.text() => narrowed.push(own),
                _ => return vec![whole],
            }
        }
        if narrowed.is_empty() {
            vec![whole]
        } else {
            narrowed
        }
    }
}

impl<'a> FreshTests<'a> {
    /// `None` if the problem lacks a description or a solution.
    pub fn new(suite: &'a Suite, judge: &'a Judge) -> Result<Option<Self>> {
        let problem = &suite.problem;
        let (Some(described), Some(solution), Some(model)) =
            (&problem.described, &problem.solution, suite.tests.last())
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            judge,
            suite,
            description: &described.description,
            admitted: problem.admitted_inputs(),
            solution,
            model,
            scratch: tempfile::tempdir_in(judge.tests_folder())?,
        }))
    }

    /// Small inputs, in the order in which to try them.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> {
        let lists = self.admitted.iter().map(|it| it.fresh(seed).collect());
        let mut fresh = in_turn(lists.collect()).into_iter();
        let batches = std::iter::from_fn(move || {
            let mut batch = Vec::from_iter(fresh.by_ref().take(SORTED_TOGETHER));
            batch.sort_by_key(Vec::len);
            (!batch.is_empty()).then_some(batch)
        });
        batches.flatten()
    }

    /// As [`Self::inputs`], with the very smallest among them, telling or not. Those are the
    /// easiest to work through by hand.
    pub fn inputs_with_smallest(&self, seed: u64) -> Vec<Vec<u8>> {
        let telling = Vec::from_iter(self.inputs(seed));
        let smallest = smallest(self.description, &telling);
        in_turn(vec![smallest, telling])
    }

    /// A few of the greatest size that the groups allow.
    pub fn large_inputs(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> {
        self.admitted
            .iter()
            .rev()
            .flat_map(move |it| it.large(seed))
    }

    /// With the solution's answer. `None` if no program could be blamed for failing it: no group
    /// allows the input, the problem's validator refuses it, or the answer is over the output limit.
    pub fn test(&self, input: &[u8]) -> Result<Option<Test>> {
        self.judge.check_cancelled()?;
        let (problem, input) = (&self.suite.problem, Data::from(input.to_vec()));
        if self.is_refused(&input)? {
            return Ok(None);
        }
        let shown = input.excerpt()?;
        let answer = self
            .judge
            .solve(self.solution, problem, &input, self.scratch.path())
            .explain(|| {
                let (start, rest) = (shown.text.trim_end(), if shown.is_cut() { " …" } else { "" });
                text!(
                    "the solution failed on the input `{start}{rest}`; correct the solution, or narrow the description",
                    "soluția a eșuat pe intrarea `{start}{rest}`; corectați soluția sau restrângeți descrierea"
                )
            })?;
        if answer.size()? > problem.limits.output {
            return Ok(None);
        }
        self.model.with_data(input, answer, self.judge).map(Some)
    }

    fn is_refused(&self, input: &Data) -> Result<bool> {
        let bytes = input.read()?;
        if self.admitted.iter().all(|it| it.check(&bytes).is_err()) {
            return Ok(true);
        }
        // Where groups differ, the last one usually allows the most.
        let last = self.suite.problem.tests.last();
        for validator in last.into_iter().flat_map(|plan| &plan.validators) {
            let is_program = matches!(validator, Validator::Source { .. } | Validator::Builtin(_));
            if is_program && self.judge.validate(validator, input)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The simplest failure that is found within `patience`, among the inputs that are allowed.
    pub fn shrink(
        &self,
        program: &Built,
        mut failed: Failed,
        patience: Duration,
        is_allowed: &dyn Fn(&[u8]) -> bool,
    ) -> Result<Failed> {
        let (stopwatch, mut seen) = (program.stopwatch(), HashSet::new());
        while failed.can_be_shrunk() {
            let candidates = self.description.smaller(&failed.test.input.read()?);
            let simpler = candidates
                .iter()
                .take_while(|_| stopwatch.is_within(patience))
                .filter(|input| is_allowed(input) && seen.insert(blake3::hash(input)))
                // An input that the solution cannot answer proves nothing.
                .filter_map(|input| self.test(input).ok().flatten())
                .filter_map(|test| Failed::of(program, &test))
                .find(Failed::can_be_shrunk);
            match simpler {
                Some(simpler) => failed = simpler,
                None => break,
            }
        }
        self.judge.check_cancelled()?;
        Ok(failed)
    }
}

/// One from each list, then the next from each, and so on. None comes twice.
fn in_turn(lists: Vec<Vec<Vec<u8>>>) -> Vec<Vec<u8>> {
    let rounds = lists.iter().map(Vec::len).max().unwrap_or(0);
    let mut lists = Vec::from_iter(lists.into_iter().map(Vec::into_iter));
    let mut seen = HashSet::new();
    let mut merged = Vec::new();
    for _ in 0..rounds {
        for input in lists.iter_mut().filter_map(Iterator::next) {
            if seen.insert(blake3::hash(&input)) {
                merged.push(input);
            }
        }
    }
    merged
}

/// The least inputs that come of simplifying `known` over and over, the shortest first.
fn smallest(description: &Description, known: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let by_length = |input: Vec<u8>| (input.len(), input);
    let short = known.iter().filter(|it| it.len() <= LONGEST_SIMPLIFIED);
    let mut waiting = BTreeSet::from_iter(short.cloned().map(by_length));
    let mut simplified = BTreeSet::new();
    while simplified.len() < MOST_SIMPLIFIED
        && let Some((length, input)) = waiting.pop_first()
    {
        let simpler = description.smaller(&input).into_iter().map(by_length);
        waiting.extend(simpler.filter(|it| !simplified.contains(it)));
        simplified.insert((length, input));
    }
    simplified.append(&mut waiting);
    let least = simplified.into_iter().take(SMALLEST);
    least.map(|(_, input)| input).collect()
}

impl Test {
    /// A new test that is checked as this one is.
    pub fn with_data(&self, input: Data, answer: Data, judge: &Judge) -> Result<Self> {
        let mut test = Self {
            example: false,
            input,
            answer,
            ..self.clone()
        };
        prepare::set_keys(&mut test, Some(judge))?;
        Ok(test)
    }
}
