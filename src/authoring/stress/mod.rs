//! Searches for a small input on which a submission fails.
//!
//! Inputs are judged as ordinary tests, so a finding is what `cairn grade` would say of that input.
//! One input is smaller than another if it is shorter, or as long and earlier in text order.

pub mod adding;
mod bench;
pub mod class;
mod cover;
mod described;
mod sizes;

use std::iter;
use std::time::Duration;

use anyhow::Result;

use self::bench::{Bench, Case};
pub use self::bench::{Counterexample, Outcome};
use crate::judge::{FreshTests, Judge};
use crate::model::{Io, Submission, Text};
use crate::problem::{Answer, Input, Problem, Stress, Suite, TestPlan};
use crate::reference::Rng;

/// So many of the least sizes are tried one by one.
const SWEPT: usize = 300;
/// The first few of them show whether the seed changes the input.
const PROBED: usize = 8;
const SEEDS_PER_SIZE: usize = 4;
/// The shares of the budget by which the sweep and the ladder give way, so that a slow program
/// still meets large inputs.
const SWEEP_ENDS: f64 = 0.4;
const LADDER_ENDS: f64 = 0.6;

/// The suite's problem must not be interactive.
pub fn search(
    suite: &Suite,
    submission: &Submission,
    budget: Duration,
    seed: u64,
    judge: &Judge,
) -> Result<Outcome> {
    if let Some(fresh) = FreshTests::new(suite, judge)? {
        return described::search(&fresh, suite, submission, budget, seed, judge);
    }
    let mut bench = Bench::new(suite, submission, budget, judge);
    let mut rng = Rng::new(seed);
    let mut own: Vec<_> = suite.tests.iter().collect();
    own.sort_by_cached_key(|test| test.input.size().ok());
    let own = own.into_iter().map(Case::Own);
    // Where groups differ, the last one usually allows the most.
    match (&suite.problem.stress, suite.problem.tests.last()) {
        (Some(stress), Some(model)) => by_size(&mut bench, stress, model, own, &mut rng)?,
        _ => {
            bench.run(own, f64::INFINITY)?;
            let lines: Vec<_> = generator_lines(&suite.problem).collect();
            let mut fresh = lines.iter().cycle().map(|plan| reseeded(plan, &mut rng));
            while bench.run(&mut fresh, 1.0)? {}
        }
    }
    Ok(bench.outcome)
}

/// Whether a search has anything to try but the problem's own tests.
pub fn has_new_inputs(problem: &Problem) -> bool {
    let has_outputs = !matches!(problem.io, Io::Interactive | Io::OutputOnly);
    let is_generated = problem.stress.is_some() || generator_lines(problem).next().is_some();
    has_outputs && (is_described(problem) || is_generated)
}

pub fn is_described(problem: &Problem) -> bool {
    problem.described.is_some() && problem.solution.is_some()
}

/// The problem's tests that can be made again with another seed, and then solved.
fn generator_lines(problem: &Problem) -> impl Iterator<Item = &TestPlan> {
    problem.tests.iter().filter(|plan| {
        matches!(plan.input, Input::Generated { seed: Some(_), .. })
            && matches!(plan.answer, Answer::SolvedBy(_))
    })
}

fn by_size<'a>(
    bench: &mut Bench<'a>,
    stress: &Stress,
    model: &TestPlan,
    own: impl Iterator<Item = Case<'a>>,
    rng: &mut Rng,
) -> Result<()> {
    let all = &stress.sizes;
    let case = |size, rng: &mut Rng| sized(stress, model, size, rng);
    let each = |seeds| move |size| iter::repeat_n(size, seeds);

    let probe = all.clone().take(PROBED).flat_map(each(SEEDS_PER_SIZE));
    bench.run_until_found(probe.map(|size| case(size, rng)), SWEEP_ENDS)?;
    let varies = bench.outcome.tried > PROBED;
    let seeds = if varies { SEEDS_PER_SIZE } else { 1 };
    let sweep = all.clone().take(SWEPT).skip(PROBED).flat_map(each(seeds));
    bench.run_until_found(sweep.map(|size| case(size, rng)), SWEEP_ENDS)?;
    let ladder = sizes::ladder(all).map(|size| case(size, rng));
    bench.run_until_found(ladder, LADDER_ENDS)?;
    bench.run(own, f64::INFINITY)?;
    let random = iter::repeat_with(|| case(sizes::random(all, rng), rng));
    bench.run_until_found(random, 1.0)?;

    while let Some(found) = &bench.outcome.found {
        let top = found
            .size
            .map_or(Some(*all.end()), |size| size.checked_sub(1));
        let Some(below) = top.map(|top| *all.start()..=top).filter(|r| !r.is_empty()) else {
            break;
        };
        let smaller = iter::repeat_with(|| case(sizes::random(&below, rng), rng));
        if !bench.run(smaller, 1.0)? {
            break;
        }
    }
    Ok(())
}

fn sized<'a>(stress: &Stress, model: &TestPlan, size: u64, rng: &mut Rng) -> Case<'a> {
    let fill = |argument: &String| argument.replace("{size}", &size.to_string());
    let seed = seed(rng);
    let plan = TestPlan {
        name: format!("of size {size} and seed {seed}"),
        origin: Text::verbatim("[stress]"),
        input: Input::Generated {
            generator: stress.generator.clone(),
            arguments: stress.arguments.iter().map(fill).collect(),
            seed: Some(seed),
        },
        answer: Answer::SolvedBy(stress.solution.clone()),
        ..model.clone()
    };
    Case::Made(Box::new(plan), Some(size))
}

fn reseeded<'a>(plan: &TestPlan, rng: &mut Rng) -> Case<'a> {
    let mut plan = Box::new(plan.clone());
    if let Input::Generated {
        seed: Some(old), ..
    } = &mut plan.input
    {
        *old = seed(rng);
        plan.name = format!("{} with seed {old}", plan.name);
    }
    Case::Made(plan, None)
}

/// It fits the `int` that a generator is likely to read it into.
fn seed(rng: &mut Rng) -> u32 {
    rng.pick(0..=i32::MAX as u64) as u32
}
