//! Says where a problem's tests prove less than their passing suggests.

use std::collections::BTreeMap;

use super::Verification;
use crate::base::{Data, encoding};
use crate::judge::Judge;
use crate::model::{Decimal, Io, Notice, ProblemSummary, Text, text};
use crate::problem::{Answer, Input, Problem, Suite, score};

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
    BrokenRule,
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

/// The weaknesses that show with no program run, so a test is passed only by its own answer.
/// `made` has the answers that come from a solution, if it has been run.
pub fn evident_weaknesses(problem: &Problem, made: Option<&ProblemSummary>) -> Vec<Notice> {
    if matches!(problem.io, Io::Interactive | Io::OutputOnly) {
        return Vec::new();
    }
    let answers = known_answers(problem, made);
    let constant = best_guess(problem, &answers).and_then(|position| {
        let guess = &answers[position];
        let credits = Vec::from_iter(answers.iter().map(|it| f64::from(it == guess)));
        constant_warning(problem, guess.as_ref()?, &credits)
    });
    let warnings = no_chosen_tests(problem).into_iter().chain(constant);
    let notices = unchecked(problem).into_iter();
    notices.chain(warnings.map(|it| it.notice)).collect()
}

/// The [`words`] of each test's answer, if it is known and short.
fn known_answers(problem: &Problem, made: Option<&ProblemSummary>) -> Vec<Option<String>> {
    let made = made.filter(|it| it.tests.len() == problem.tests.len());
    let answer_at = |position: usize| match &problem.tests[position].answer {
        Answer::Given(answer) => words(answer),
        Answer::SolvedBy(_) => {
            let answer = &made?.tests[position].answer;
            words(&Data::from(answer.text.clone().into_bytes()))
        }
    };
    (0..problem.tests.len()).map(answer_at).collect()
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
    let remedy = if problem.described.is_some() || problem.calls.is_some() {
        Text::verbatim(".")
    } else {
        text!(
            ". With a `solution` and a line such as input = \"n 1..10^9\" in problem.toml, cairn chooses more.",
            ". Cu o soluție la `solution` și o linie precum input = \"n 1..10^9\" în problem.toml, cairn alege și altele."
        )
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
    let answers = Vec::from_iter(suite.tests.iter().map(|test| words(&test.answer)));
    let position = best_guess(problem, &answers)?;
    let output = &suite.tests[position].answer;
    // A checker may crash on the answer of another test, which then earns nothing.
    let credits = judge.each(&suite.tests, |test| {
        let decision = judge.check(problem, test, output);
        decision.map_or(0.0, |it| it.credit)
    });
    constant_warning(problem, answers[position].as_ref()?, &credits)
}

/// `None` unless printing these words earns too much. `credits` has its share of each test.
fn constant_warning(problem: &Problem, words: &str, credits: &[f64]) -> Option<Warning> {
    let (score, total) = (
        score::total(&problem.groups, credits),
        problem.groups.points,
    );
    let free = score::total(&problem.groups, &[]);
    if score <= free || score - free < score::round(MOST_POINTS * (total - free)) {
        return None;
    }
    let passed = (problem.tests.iter().zip(credits)).filter(|(_, credit)| **credit >= 1.0);
    let tests = Vec::from_iter(passed.map(|(test, _)| test.name.clone()));
    let mut listed = tests[..tests.len().min(LISTED_TESTS)].join(", ");
    if tests.len() > LISTED_TESTS {
        listed.push_str(", …");
    }
    let Text { en, ro } = match words {
        "" => text!("prints nothing", "nu afișează nimic"),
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

/// The position of a test whose short answer earns the most from the tests that have it.
fn best_guess(problem: &Problem, answers: &[Option<String>]) -> Option<usize> {
    let mut tests_by_answer: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, answer) in answers.iter().enumerate() {
        if let Some(answer) = answer {
            tests_by_answer.entry(answer).or_default().push(position);
        }
    }
    let score = |positions: &[usize]| {
        let mut credits = vec![0.0; answers.len()];
        for &position in positions {
            credits[position] = 1.0;
        }
        score::total(&problem.groups, &credits)
    };
    let best = (tests_by_answer.values())
        .max_by(|a, b| score(a).total_cmp(&score(b)).then(a.len().cmp(&b.len())))?;
    best.first().copied()
}

/// With one space between them. `None` if the answer is long.
fn words(answer: &Data) -> Option<String> {
    if answer.size().ok()? > GUESSABLE_BYTES {
        return None;
    }
    let text = encoding::decode(&answer.read().ok()?);
    Some(Vec::from_iter(text.split_whitespace()).join(" "))
}
