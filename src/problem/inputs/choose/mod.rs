//! Chooses a description's tests.
//!
//! 1. Thousands of small inputs are drawn, which costs next to nothing.
//! 2. A few hundred, which have the most [`features`] between them, are given to the solution.
//! 3. Where nearly all answers are the same, a [`sweep`] of a small domain looks for the others.
//! 4. Where there are few different answers, the [`thresholds`] between them are found.
//! 5. Those are kept which best cover the features, the kinds of [`answers`], and the two together.
//! 6. A few inputs of the greatest size are added.

mod answers;
mod cover;
mod features;
mod stored;
mod sweep;
mod thresholds;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use self::features::{CHOICE, Feature, MUST, ZERO};
pub use self::stored::Stored;
use super::draw::{self, MOST_BYTES, Recipe};
use super::values::Input;
use super::{Description, Solve};
use crate::model::text;

const DRAWN: usize = 3000;
/// Drawing stops early once its inputs have so many bytes in all.
const DRAWN_BYTES: usize = 1 << 20;
/// The solution gets so many at a time, and further batches while nearly all answers are the same.
const BATCH: usize = 200;
const MOST_BATCHES: usize = 5;
/// With so many answers besides the commonest, no more are sought.
const ENOUGH_RARE: usize = 16;
const FEWEST_LARGE: usize = 3;

struct Candidate {
    bytes: Vec<u8>,
    input: Input,
    features: Vec<Feature>,
}

struct Tried {
    candidate: Candidate,
    answer: String,
}

/// What a test can add to the others.
#[derive(PartialEq, Eq, Hash)]
enum Novelty<'a> {
    Feature(Feature),
    Answer(&'a str),
    Kind(&'a str),
    FeatureWithKind(Feature, &'a str),
    FeatureWithChoice(Feature, Feature),
}

/// Different inputs, as they are drawn.
fn drawn(description: &Description, seed: u64) -> impl Iterator<Item = (draw::Drawn, Vec<u8>)> {
    let (shape, mut seen) = (&description.shape, HashSet::new());
    let recipes = Recipe::varied(seed, !description.survey.is_ever_large());
    // Every draw of a large input takes long, even one that brings nothing new.
    let most = (MOST_BYTES / description.survey.least.max(1)).clamp(4 * FEWEST_LARGE, DRAWN);
    let inputs = recipes.take(most).filter_map(|it| draw::input(shape, &it));
    inputs.filter_map(move |drawn| {
        let bytes = drawn.input.write(shape);
        seen.insert(blake3::hash(&bytes)).then_some((drawn, bytes))
    })
}

pub fn count(description: &Description, wanted: usize) -> usize {
    if description.survey.is_always_large() {
        return (MOST_BYTES / description.survey.least)
            .max(2 * FEWEST_LARGE)
            .min(wanted);
    }
    let new = drawn(description, 0).filter(|(_, bytes)| !description.stored.has(bytes));
    // A group keeps its description in its chosen tests, so it has one even if all are stored.
    new.take(wanted).count().max(1)
}

/// At least `fewest` if there are so many, with the most telling first.
fn candidates(description: &Description, seed: u64, fewest: usize) -> Vec<Candidate> {
    let (mut all, mut total) = (Vec::new(), 0);
    for (drawn, bytes) in drawn(description, seed) {
        total += bytes.len();
        let features = features::of(&description.shape, &drawn);
        // Only a small input is ever halved, and a large one's values take much memory.
        let input = if description.survey.is_always_large() {
            Input::default()
        } else {
            drawn.input
        };
        all.push(Some(Candidate {
            bytes,
            input,
            features,
        }));
        if total > DRAWN_BYTES && all.len() >= fewest {
            break;
        }
    }
    let order = Vec::from_iter(cover::order(
        all.iter().flatten().map(|it| novelties(&it.features)),
    ));
    order.into_iter().filter_map(|at| all[at].take()).collect()
}

fn novelties<'a>(features: &[Feature]) -> Vec<(Novelty<'a>, u64)> {
    let mut all = Vec::from_iter(features.iter().map(|it| (Novelty::Feature(*it), it.weight)));
    if let Some(choice) = features.iter().find(|it| it.name == CHOICE) {
        for feature in features {
            // Each operator treats 0 in its own way.
            let weight = match feature.name {
                ZERO => MUST,
                _ => beside(feature),
            };
            all.push((Novelty::FeatureWithChoice(*feature, *choice), weight));
        }
    }
    all
}

/// The weight of a feature together with something else.
fn beside(feature: &Feature) -> u64 {
    feature.weight.min(features::SHOULD).div_ceil(2)
}

pub fn telling(description: &Description, seed: u64) -> Vec<Vec<u8>> {
    let all = candidates(description, seed, FEWEST_LARGE);
    all.into_iter().map(|it| it.bytes).collect()
}

pub fn large(description: Description, seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let survey = description.survey;
    let count = match survey.is_ever_large() {
        true => (MOST_BYTES / survey.greatest).max(FEWEST_LARGE),
        false => 0,
    };
    let made = move |recipe| {
        Some(
            draw::input(&description.shape, &recipe)?
                .input
                .write(&description.shape),
        )
    };
    Recipe::large(seed).take(count).filter_map(made)
}

pub fn tests(
    description: &Description,
    seed: u64,
    count: usize,
    solve: Solve,
) -> Result<Vec<Vec<u8>>> {
    let (shape, stored) = (&description.shape, &description.stored);
    let mut large = Vec::from_iter(large(description.clone(), seed).take(count / 3));
    large.retain(|it| !stored.has(it));
    let wanted = count - large.len();
    let mut waiting = candidates(description, seed, wanted);
    waiting.retain(|it| !large.contains(&it.bytes));
    let new_count = waiting.iter().filter(|it| !stored.has(&it.bytes)).count();
    let mut tests = if new_count <= wanted || description.survey.is_always_large() {
        if new_count > 0 {
            waiting.retain(|it| !stored.has(&it.bytes));
        }
        Vec::from_iter(waiting.into_iter().take(wanted).map(|it| it.bytes))
    } else {
        let mut tried = try_until_varied(waiting, solve)?;
        sweep::find(shape, &mut tried, solve)?;
        thresholds::find(shape, &mut tried, solve)?;
        let kept = best(&tried, stored, wanted).into_iter();
        kept.map(|at| tried[at].candidate.bytes.clone()).collect()
    };
    tests.extend(large);
    ensure!(
        !tests.is_empty(),
        text!(
            "cairn finds no input that meets the description; let its bounds say more, and its conditions less",
            "cairn nu găsește nicio intrare care să respecte descrierea; puneți mai mult în limite și mai puțin în condiții"
        )
    );
    for at in 0..count.saturating_sub(tests.len()) {
        tests.push(tests[at].clone());
    }
    tests.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    Ok(tests)
}

fn try_all(candidates: Vec<Candidate>, solve: Solve) -> Result<Vec<Tried>> {
    let inputs = Vec::from_iter(candidates.iter().map(|it| it.bytes.clone()));
    let answers = solve(&inputs)?.into_iter().map(|it| answers::cleaned(&it));
    let pairs = candidates.into_iter().zip(answers);
    Ok(pairs
        .map(|(candidate, answer)| Tried { candidate, answer })
        .collect())
}

fn try_until_varied(candidates: Vec<Candidate>, solve: Solve) -> Result<Vec<Tried>> {
    let (mut waiting, mut tried) = (candidates.into_iter(), Vec::new());
    for _ in 0..MOST_BATCHES {
        tried.extend(try_all(waiting.by_ref().take(BATCH).collect(), solve)?);
        let others = tried.len() - commonest(&tried).1;
        if others >= ENOUGH_RARE || waiting.len() == 0 {
            break;
        }
    }
    Ok(tried)
}

/// The answer, and how often it is given.
fn commonest(tried: &[Tried]) -> (&str, usize) {
    let mut counts = HashMap::<&str, usize>::new();
    for it in tried {
        *counts.entry(&it.answer).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|(answer, count)| (*count, *answer))
        .unwrap_or_default()
}

/// Positions among `tried`. The commonest answer gets half of them, and up to three quarters if
/// other answers are rare. Beyond that, the rare ones count twice or more.
fn best(tried: &[Tried], stored: &Stored, count: usize) -> Vec<usize> {
    let kinds = answers::kinds(&Vec::from_iter(tried.iter().map(|it| it.answer.as_str())));
    let candidates = tried.iter().zip(&kinds).map(|(it, kind)| {
        let features = &it.candidate.features;
        let mut all = novelties(features);
        all.extend(
            features
                .iter()
                .map(|it| (Novelty::FeatureWithKind(*it, kind), beside(it))),
        );
        all.extend([
            (Novelty::Kind(kind), MUST),
            (Novelty::Answer(&it.answer), features::MAY),
        ]);
        all
    });
    let mut order = Vec::from_iter(cover::order(candidates));
    // Only now, so that storing an input moves no other test than its twin.
    order.retain(|at| !stored.has(&tried[*at].candidate.bytes));
    let usual = commonest(tried).0;
    let (common, rare): (Vec<usize>, Vec<usize>) =
        order.iter().partition(|at| tried[**at].answer == usual);
    if rare.is_empty() {
        return order.into_iter().take(count).collect();
    }
    let natural = order
        .iter()
        .take(count)
        .filter(|at| tried[**at].answer == usual)
        .count();
    let common_count = natural
        .min(count.div_ceil(2))
        .max(count.saturating_sub(rare.len()))
        .min(count - count / 4);
    let mut kept = Vec::from_iter(common.into_iter().take(common_count));
    kept.extend(rare.iter().cycle().take(count - kept.len()));
    kept
}
