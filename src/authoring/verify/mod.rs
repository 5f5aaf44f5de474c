//! Checks a problem against itself: its inputs, its answers and the solutions that come with it.
//!
//! What is wrong with the problem is a finding in the [`Verification`]. The only error is
//! [`Cancelled`].

mod expectations;
mod generators;
mod rules;
mod samples;
mod weaknesses;

use std::collections::HashMap;

use anyhow::Result;

pub use self::samples::Solution;
pub use self::weaknesses::{Warning, evident_weaknesses};
use crate::base::{Cancelled, describe_fact};
use crate::diagnose;
use crate::judge::{Decision, Judge, prepare};
use crate::model::{Notice, Skipped, Text, Verdict, text};
use crate::problem::{
    Answer, Checker, Code, Input, Problem, Program, Protocol, Suite, Test, TestPlan, Validator,
};

pub struct Verification {
    /// With the time limit that was derived, if the package gives none.
    pub problem: Problem,
    /// `None` if the tests could not be made, so that nothing further was checked.
    pub counts: Option<Counts>,
    pub solutions: Vec<Solution>,
    pub faults: Vec<Finding>,
    /// What this machine could not decide.
    pub not_judged: Vec<Finding>,
    pub skipped: Vec<Skipped>,
    /// Ways in which the tests are weaker than they look. They are no faults.
    pub warnings: Vec<Warning>,
    /// What was not checked, if the tests are too few for a lack of faults to mean much.
    pub unchecked: Option<Notice>,
}

/// How many tests there are, and how many each check covered.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Counts {
    pub tests: usize,
    pub validated: usize,
    pub solved: usize,
    pub checked: usize,
}

pub struct Finding {
    pub part: Part,
    pub message: Text,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// Making the tests, and building the programs that this takes.
    Tests,
    Input,
    Answer,
    Checker,
    Solution,
}

impl Part {
    fn finding(self, message: Text) -> Finding {
        Finding {
            part: self,
            message,
        }
    }
}

pub fn run(mut problem: Problem, judge: &Judge) -> Result<Verification, Cancelled> {
    let mut found = Verification {
        problem: problem.clone(),
        counts: None,
        solutions: Vec::new(),
        faults: Vec::new(),
        not_judged: Vec::new(),
        warnings: Vec::new(),
        unchecked: None,
        skipped: drop_unusable_validators(&mut problem, judge),
    };
    let mut needed = problem.tests.iter().flat_map(programs_needed);
    if let Some(skipped) = needed.find_map(|code| judge.runnable(code).err()) {
        let message = Text::verbatim(skipped.path).then(": ", skipped.reason);
        found.not_judged.push(Part::Tests.finding(message));
    } else {
        let time_rule = problem.time_rule;
        match prepare::suite(problem, judge) {
            Ok(suite) => {
                found.examine(&suite, judge)?;
                found.time_margins(&suite, time_rule, judge)?;
                found.weaknesses(&suite, judge);
                let broken = rules::broken_by_solutions(&suite.problem, judge.languages());
                found.warnings.extend(broken);
                found.generators(&suite.problem, judge);
            }
            Err(error) => found
                .faults
                .push(Part::Tests.finding(describe_fact(&error))),
        }
    }
    // Whatever was cut short would look like a fault.
    judge.check_cancelled()?;
    Ok(found)
}

/// Removes the validators that this machine cannot run, and lists each once.
pub fn drop_unusable_validators(problem: &mut Problem, judge: &Judge) -> Vec<Skipped> {
    let mut dropped = Vec::new();
    // Looking for a toolchain that is missing is slow.
    let mut tried = HashMap::new();
    for plan in &mut problem.tests {
        plan.validators.retain(|validator| {
            let (Validator::Source { code, .. } | Validator::OfFile { code, .. }) = validator
            else {
                return true;
            };
            let skipped = tried.entry(code.shown.clone());
            let skipped = skipped
                .or_insert_with(|| judge.runnable(code).err())
                .clone();
            let usable = skipped.is_none();
            dropped.extend(skipped.filter(|skipped| !dropped.contains(skipped)));
            usable
        });
    }
    dropped
}

/// Those without which the test cannot be made or judged.
fn programs_needed(plan: &TestPlan) -> Vec<&Code> {
    let mut needed: Vec<&Code> = Vec::new();
    if let Input::Generated {
        generator: Program::Source(code),
        ..
    } = &plan.input
    {
        needed.push(code);
    }
    if let Input::Written { generator, .. } = &plan.input {
        needed.push(generator);
    }
    if let Answer::SolvedBy(Program::Source(code)) = &plan.answer {
        needed.push(code);
    }
    needed.extend(plan.checker.programs().into_iter().map(|r| &*r.code));
    needed
}

type Case<'a> = (&'a TestPlan, &'a Test);

impl Verification {
    fn examine(&mut self, suite: &Suite, judge: &Judge) -> Result<(), Cancelled> {
        let problem = &suite.problem;
        self.problem.clone_from(problem);
        let mut cases: Vec<Case> = problem.tests.iter().zip(&suite.tests).collect();
        let validated = self.inputs(&cases, problem, judge);
        self.samples(suite, judge)?;
        cases.retain(|(_, test)| !matches!(test.checker, Checker::Interactor(_)));
        self.counts = Some(Counts {
            tests: suite.tests.len(),
            validated,
            checked: self.checker(&cases, problem, judge),
            solved: self.answers(&cases, problem, judge),
        });
        let all = Vec::from_iter(0..suite.tests.len());
        if let Ok(Some(fault)) = diagnose::solution_fault(judge, suite, &all) {
            let remedy = text!(
                "correct it, or narrow the description",
                "corectați-o sau restrângeți descrierea"
            );
            let message = fault.then("; ", remedy);
            self.faults.push(Part::Solution.finding(message));
        }
        Ok(())
    }

    fn inputs(&mut self, cases: &[Case], problem: &Problem, judge: &Judge) -> usize {
        let mut cases = cases.to_vec();
        cases.retain(|(plan, _)| !plan.validators.is_empty());
        self.check(Part::Input, &cases, judge, |(plan, test)| {
            match plan.input {
                Input::Given(_) | Input::Generated { .. } => match invalidity(plan, test, judge)? {
                    Some(why) => Ok(Some(why)),
                    None => broken_condition(test, problem),
                },
                // `prepare` has validated what it made.
                Input::Written { .. } => broken_condition(test, problem),
                Input::Chosen { .. } => Ok(None),
            }
        })
    }

    fn checker(&mut self, cases: &[Case], problem: &Problem, judge: &Judge) -> usize {
        // An ICPC answer file need not look like an output. A solution that passes shows that the
        // checker understands it.
        let proven = (self.solutions.iter()).any(|s| s.verdict == Verdict::Accepted);
        let mut cases = cases.to_vec();
        cases.retain(|(_, test)| {
            !(proven
                && matches!(&test.checker, Checker::Program(r) if r.protocol == Protocol::Icpc))
        });
        self.check(Part::Checker, &cases, judge, |(_, test)| {
            let why = refusal(judge.check(problem, test, &test.answer)?);
            Ok(why.map(|Text { en, ro }| {
                text!("the checker refuses the test's own answer: {en}; correct one of them", "verificatorul respinge chiar răspunsul testului: {ro}; corectați unul dintre ele")
            }))
        })
    }

    fn answers(&mut self, cases: &[Case], problem: &Problem, judge: &Judge) -> usize {
        let (Some(solution), [_, ..]) = (&problem.solution, cases) else {
            return 0;
        };
        if let Program::Source(code) = solution
            && let Err(skipped) = judge.runnable(code)
        {
            self.skip(skipped);
            return 0;
        }
        self.check(Part::Answer, cases, judge, |(plan, test)| {
            if matches!(plan.answer, Answer::SolvedBy(_)) {
                return Ok(None);
            }
            let output = judge.solve(solution, problem, &test.input, judge.tests_folder())?;
            Ok(refusal(judge.check(problem, test, &output)?).map(|Text { en, ro }| {
                text!("the reference solution disagrees with the stored answer: {en}; \
                     correct one of them", "soluția de referință nu dă răspunsul din test: {ro}; corectați unul dintre ele")
            }))
        })
    }

    /// Records each fault that `fault_of` finds, and returns how many cases it was asked about. A
    /// program that breaks on one test is likely to break on all, so that ends the check.
    fn check(
        &mut self,
        part: Part,
        cases: &[Case],
        judge: &Judge,
        fault_of: impl Fn(&Case) -> Result<Option<Text>> + Sync,
    ) -> usize {
        let broken = std::sync::OnceLock::new();
        let asked = judge.each(cases, |case @ (plan, _)| {
            broken.get().is_none().then(|| {
                let fault = fault_of(case)
                    .unwrap_or_else(|error| broken.set(()).ok().map(|()| describe_fact(&error)))?;
                Some(part.finding(plan.label().then(": ", fault)))
            })
        });
        let count = asked.iter().flatten().count();
        self.faults.extend(asked.into_iter().flatten().flatten());
        count
    }

    fn skip(&mut self, skipped: Skipped) {
        if !self.skipped.contains(&skipped) {
            self.skipped.push(skipped);
        }
    }
}

/// What the first validator that refuses the test's input says.
fn invalidity(plan: &TestPlan, test: &Test, judge: &Judge) -> Result<Option<Text>> {
    // `prepare` has put what it made before all the other kinds.
    let is_due = |validator: &&Validator| {
        matches!(plan.input, Input::Given(_)) || matches!(validator, Validator::OfFile { .. })
    };
    for validator in plan.validators.iter().filter(is_due) {
        if let Some(why) = judge.validate(validator, &test.input)? {
            let refusal = match validator {
                Validator::Described(_) => text!(
                    "the input does not fit the description",
                    "intrarea nu se potrivește cu descrierea"
                ),
                _ => text!(
                    "the validator refuses the input",
                    "validatorul respinge intrarea"
                ),
            };
            return Ok(Some(refusal.then(": ", why)));
        }
    }
    Ok(None)
}

/// Why the test does not belong in its group, if that has a `where`.
fn broken_condition(test: &Test, problem: &Problem) -> Result<Option<Text>> {
    let Some(description) = problem.description_of(&test.group) else {
        return Ok(None);
    };
    let refusal = text!(
        "the input does not fit the `where` of its group",
        "intrarea nu respectă condiția `where` a grupului ei"
    );
    let why = description.check(&test.input.read()?).err();
    Ok(why.map(|why| refusal.then(": ", why)))
}

/// Why an output earned less than the whole test.
fn refusal(decision: Decision) -> Option<Text> {
    let said = decision
        .teacher_message
        .map(Text::verbatim)
        .or(decision.message);
    (decision.credit < 1.0)
        .then(|| said.unwrap_or_else(|| text!("it gave no reason", "nu a dat niciun motiv")))
}
