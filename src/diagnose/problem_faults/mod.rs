//! Asks whether points were lost, or won, by the problem's fault and not by the programs' merit.
//!
//! Each experiment changes one thing in the tests, as the teacher could, and gives every program's
//! score after that. It starts from what the judged runs show, so a clean class costs next to nothing.
//! No experiment changes a mark.

mod layout;
mod spelling;
mod transcript;
mod untidy;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::slips::Grade;
use crate::judge::{Job, Judge, prepare};
use crate::model::{ProblemFault, SubmissionResult, Text, Verdict};
use crate::problem::{Suite, Test, score};

type Experiment = fn(&Class) -> Result<Option<Fault>>;

const EXPERIMENTS: [Experiment; 6] = [
    untidy::inputs,
    transcript::typed_input,
    spelling::numbers,
    spelling::rounding,
    spelling::letter_case,
    layout::shapes,
];

/// The programs that ran on one problem.
pub struct Class<'a> {
    pub suite: &'a Suite,
    pub programs: Vec<&'a SubmissionResult>,
    pub judge: &'a Judge,
    pub grade: Grade<'a>,
}

pub struct Fault {
    pub kind: ProblemFault,
    /// What was seen, in a sentence for the teacher.
    pub evidence: Text,
    /// What each of [`Class::programs`] would score without the fault.
    pub scores: Vec<Rescored>,
}

pub struct Rescored {
    pub score: f64,
    /// The tests on which the program would earn more.
    pub gains: Vec<usize>,
}

/// What one program would earn on the tests that an experiment bears on, by their positions.
type Credits = BTreeMap<usize, f64>;

/// Each experiment's outcome stands alone, so that one which cannot be run hides no other.
pub fn find(class: &Class) -> Vec<Result<Fault>> {
    let outcomes = EXPERIMENTS.iter().map(|experiment| experiment(class));
    outcomes.filter_map(Result::transpose).collect()
}

impl Class<'_> {
    /// Runs each program on the tests that are `wanted` of it, as `change` makes them.
    fn run_again(
        &self,
        wanted: &[Vec<usize>],
        change: &dyn Fn(&mut Test) -> Result<()>,
    ) -> Result<Vec<Credits>> {
        let mut changed = HashMap::new();
        for &position in wanted.iter().flatten() {
            if let Entry::Vacant(slot) = changed.entry(position) {
                let test = slot.insert(self.suite.tests[position].clone());
                change(test)?;
                prepare::set_keys(test, Some(self.judge))?;
            }
        }
        let (mut suites, mut runs) = (HashMap::new(), Vec::new());
        for (at, positions) in wanted.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let tests = positions.iter().map(|position| changed[position].clone());
            suites
                .entry(positions)
                .or_insert_with(|| self.suite.with_tests(tests.collect()));
            runs.push((at, self.programs[at].submission()));
        }
        let mut credits = vec![Credits::new(); wanted.len()];
        if runs.is_empty() {
            return Ok(credits);
        }
        let jobs = runs
            .iter()
            .map(|(at, program)| Job::new(program, &suites[&wanted[*at]], 0));
        let results = (self.grade)(&Vec::from_iter(jobs))?;
        for ((at, _), result) in runs.iter().zip(results) {
            let tests = wanted[*at].iter().zip(&result.tests);
            let judged = tests.filter(|(_, run)| run.verdict != Verdict::NotJudged);
            credits[*at] = judged.map(|(at, run)| (*at, run.credit)).collect();
        }
        Ok(credits)
    }

    /// Any other test counts as it was judged.
    fn scores(&self, credits: &[Credits]) -> Vec<Rescored> {
        let score = |(program, changed): (&&SubmissionResult, &Credits)| {
            let runs = program.tests.iter().enumerate();
            let all = runs.map(|(at, run)| changed.get(&at).copied().unwrap_or(run.credit));
            let gains = changed
                .iter()
                .filter(|(at, new)| **new > program.tests[**at].credit);
            Rescored {
                score: score::total(&self.suite.problem.groups, &Vec::from_iter(all)),
                gains: gains.map(|(at, _)| *at).collect(),
            }
        };
        self.programs.iter().zip(credits).map(score).collect()
    }

    fn count_gaining(&self, scores: &[Rescored]) -> usize {
        let pairs = self.programs.iter().zip(scores);
        pairs.filter(|(it, new)| Some(new.score) > it.score).count()
    }

    fn count_losing(&self, scores: &[Rescored]) -> usize {
        let pairs = self.programs.iter().zip(scores);
        pairs.filter(|(it, new)| Some(new.score) < it.score).count()
    }
}
