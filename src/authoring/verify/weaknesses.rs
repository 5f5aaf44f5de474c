//! Says where a problem's tests prove less than their passing suggests.

use std::collections::BTreeMap;

use super::Verification;
use crate::base::{Data, encoding};
use crate::judge::Judge;
use crate::model::{Decimal, Io, Notice, Text, text};
use crate::problem::{Input, Problem, Suite, score};

/// Fewer tests than this, typed or stored, are likely to miss a usual mistake.
const ENOUGH_TESTS: usize = 20;
/// Of the points that tests earn. Where the answer is yes or no, half cannot be avoided.
const MOST_POINTS: f64 = 0.6;
/// Nobody guesses a longer answer.
const GUESSABLE_BYTES: u64 = 200;
const LISTED_TESTS: usize = 12;

pub struct Warning {
    pub kind: Kind,
    pub notice: Notice,
    /// The names of the tests that it is about.
    pub tests: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    ConstantOutput,
    SeedIgnored,
    NoChosenTests,
}

impl Verification {
    pub(super) fn weaknesses(&mut self, suite: &Suite, judge: &Judge) {
        let problem = &suite.problem;
        if matches!(problem.io, Io::Interactive | Io::OutputOnly) {
            return;
        }
        self.unchecked = unchecked(problem);
        self.warnings.extend(no_chosen_tests(problem));
        self.warnings.extend(constant_output(suite, judge));
    }
}

fn unchecked(problem: &Problem) -> Option<Notice> {
    let count = problem.tests.len();
    let are_all_given = (problem.tests.iter()).all(|it| matches!(it.input, Input::Given(_)));
    if count >= ENOUGH_TESTS || !are_all_given {
        return None;
    }
    let fact = text!(
        "It can be graded, but has few tests ({count}). Nothing checked that they include the smallest, \
         the largest and the special cases, so a wrong program may get all the points",
        "Se poate evalua, dar are puține teste ({count}). Nu s-a verificat dacă ele cuprind cazurile cele \
         mai mici, cele mai mari și pe cele speciale, așa că un program greșit poate lua toate punctele"
    );
    let remedy = match problem.described {
        Some(_) => Text::verbatim("."),
        None => text!(
            ". With a `solution` and a line such as input = \"n 1..10^9\" in problem.toml, cairn chooses more.",
            ". Cu o soluție la `solution` și o linie precum input = \"n 1..10^9\" în problem.toml, cairn alege și altele."
        ),
    };
    Some(Notice::new(fact, remedy))
}

fn no_chosen_tests(problem: &Problem) -> Option<Warning> {
    if problem.described.is_none() || problem.has_chosen_tests() {
        return None;
    }
    let notice = match problem.solution {
        None => Notice::new(
            text!(
                "the description adds no test, as there is no solution to answer it",
                "descrierea nu adaugă niciun test, fiindcă nu există o soluție care să dea răspunsurile"
            ),
            text!("; name one as `solution`", "; dați una la `solution`"),
        ),
        Some(_) => Notice::new(
            text!(
                "the description adds no test, as all the points are given to other tests",
                "descrierea nu adaugă niciun test, fiindcă toate punctele sunt date altor teste"
            ),
            text!(
                "; write where = \"any\" in a [[group]] that should get some",
                "; scrieți where = \"any\" într-un [[group]] care să primească teste"
            ),
        ),
    };
    Some(Warning {
        kind: Kind::NoChosenTests,
        notice,
        tests: Vec::new(),
    })
}

fn constant_output(suite: &Suite, judge: &Judge) -> Option<Warning> {
    let problem = &suite.problem;
    let output = best_guess(suite)?;
    // A checker may crash on the answer of another test, which then earns nothing.
    let credits = judge.each(&suite.tests, |test| {
        let decision = judge.check(problem, test, output);
        decision.map_or(0.0, |it| it.credit)
    });
    let (score, total) = (
        score::total(&problem.groups, &credits),
        problem.groups.points,
    );
    let free = score::total(&problem.groups, &[]);
    if score <= free || score - free < score::round(MOST_POINTS * (total - free)) {
        return None;
    }
    let passed = (suite.tests.iter().zip(credits)).filter(|(_, credit)| *credit >= 1.0);
    let tests = Vec::from_iter(passed.map(|(test, _)| test.name.clone()));
    let mut listed = tests[..tests.len().min(LISTED_TESTS)].join(", ");
    if tests.len() > LISTED_TESTS {
        listed.push_str(", …");
    }
    let Text { en, ro } = match words(output)? {
        words if words.is_empty() => text!("prints nothing", "nu afișează nimic"),
        words => text!("always prints `{words}`", "afișează mereu `{words}`"),
    };
    let (score, total) = (Decimal((score * 100.0).round() / 100.0), Decimal(total));
    let notice = Notice::from(text!(
        "a program that {en} scores {score} of {total}, from these tests: {listed}; add tests with other answers",
        "un program care {ro} are punctajul {score:#} din {total:#}, din aceste teste: {listed}; adăugați teste cu alte răspunsuri"
    ));
    Some(Warning {
        kind: Kind::ConstantOutput,
        notice,
        tests,
    })
}

/// The short answer that earns the most from the tests that have it.
fn best_guess(suite: &Suite) -> Option<&Data> {
    let mut tests_by_answer: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (position, test) in suite.tests.iter().enumerate() {
        if let Some(answer) = words(&test.answer) {
            tests_by_answer.entry(answer).or_default().push(position);
        }
    }
    let score = |positions: &[usize]| {
        let mut credits = vec![0.0; suite.tests.len()];
        for &position in positions {
            credits[position] = 1.0;
        }
        score::total(&suite.problem.groups, &credits)
    };
    let best = (tests_by_answer.values())
        .max_by(|a, b| score(a).total_cmp(&score(b)).then(a.len().cmp(&b.len())))?;
    Some(&suite.tests.get(*best.first()?)?.answer)
}

/// With one space between them. `None` if the answer is long.
fn words(answer: &Data) -> Option<String> {
    if answer.size().ok()? > GUESSABLE_BYTES {
        return None;
    }
    let text = encoding::decode(&answer.read().ok()?);
    Some(Vec::from_iter(text.split_whitespace()).join(" "))
}
