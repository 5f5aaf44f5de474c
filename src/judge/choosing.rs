//! Chooses the inputs of described tests, by trying candidates on the problem's solution.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Judge;
use super::prepare::{self, each_until_error};
use crate::base::{Data, Explain};
use crate::model::{Text, text};
use crate::problem::{Answer, Choice, Input, Problem, Program, Suite, TestPlan};

/// So much of an answer tells its kind.
const ANSWER_BYTES: u64 = 4096;
/// So much of an input is quoted in a message.
const SHOWN_BYTES: u64 = 200;

/// The inputs of every choice that some plans refer to.
pub struct ChosenInputs(Vec<Made>);

struct Made {
    choice: Arc<Choice>,
    inputs: Vec<Data>,
}

impl ChosenInputs {
    /// Large inputs are kept in the folder `scratch`.
    pub fn make(
        problem: &Problem,
        plans: &[TestPlan],
        judge: Option<&Judge>,
        scratch: &Path,
    ) -> Result<Self> {
        let mut all = Self(Vec::new());
        for plan in plans {
            if let Input::Chosen { choice, .. } = &plan.input
                && all.of(choice).is_none()
            {
                let inputs = choose(choice, problem, judge, scratch);
                all.0.push(Made {
                    inputs: inputs.explain(|| plan.origin.clone())?,
                    choice: choice.clone(),
                });
            }
        }
        Ok(all)
    }

    pub fn get(&self, choice: &Arc<Choice>, position: usize) -> Result<Data> {
        let input = self.of(choice).and_then(|inputs| inputs.get(position));
        input.cloned().explain(|| {
            text!(
                "cairn found too few inputs that fit the description; widen its bounds",
                "cairn a găsit prea puține intrări potrivite cu descrierea; lărgiți-i limitele"
            )
        })
    }

    fn of(&self, choice: &Arc<Choice>) -> Option<&[Data]> {
        let made = self.0.iter().find(|it| Arc::ptr_eq(&it.choice, choice))?;
        Some(&made.inputs)
    }
}

fn choose(
    choice: &Choice,
    problem: &Problem,
    judge: Option<&Judge>,
    scratch: &Path,
) -> Result<Vec<Data>> {
    // A solution that does not compile is not to be blamed on an input.
    if let Program::Source(code) = &choice.solution {
        prepare::needed(judge)?.tool_with(code, Some(problem))?;
    }
    let answer = |candidate: &Vec<u8>| {
        let input = Data::from(candidate.clone());
        let answer = prepare::solve(&choice.solution, problem, &input, judge, scratch)
            .explain(|| solution_failed_on(choice, &input))?;
        Ok(answer.start(ANSWER_BYTES)?)
    };
    let solve = |candidates: &[Vec<u8>]| each_until_error(judge, candidates, answer);
    let inputs = (choice.description).choose(choice.seed, choice.count, &solve)?;
    let keep = |input: Vec<u8>| Ok(Data::from(input).keep_in(scratch)?);
    inputs.into_iter().map(keep).collect()
}

/// A solution that fails the teacher's own tests would give the chosen ones wrong answers.
pub fn check_solution(suite: &Suite, judge: &Judge) -> Result<()> {
    let problem = &suite.problem;
    let Some(solution) = problem.solution.as_ref() else {
        return Ok(());
    };
    if !problem.has_chosen_tests() {
        return Ok(());
    }
    let mut answered = Vec::from_iter(problem.tests.iter().zip(&suite.tests));
    answered.retain(|(plan, _)| matches!(plan.answer, Answer::Given(_)));
    each_until_error(Some(judge), &answered, |(plan, test)| {
        let output = judge.solve(solution, problem, &test.input, judge.tests_folder());
        let output = output.explain(|| plan.label())?;
        if judge.check(problem, test, &output)?.credit >= 1.0 {
            return Ok(());
        }
        let (given, stored) = (quoted_input(&output), quoted_input(&test.answer));
        let disagreement = text!(
            "the solution disagrees with the stored answer: it gives {given_en}, not {stored_en}; \
             correct one of them, since the solution answers the tests that cairn chooses",
            "soluția nu dă răspunsul din test: dă {given_ro}, nu {stored_ro}; \
             corectați unul dintre ele, fiindcă soluția dă răspunsurile testelor alese de cairn",
            given_en = given.en,
            given_ro = given.ro,
            stored_en = stored.en,
            stored_ro = stored.ro
        );
        Err(plan.label().then(": ", disagreement).into())
    })?;
    Ok(())
}

/// The teacher has never seen a chosen input, so its name would tell her nothing.
pub fn solution_failed_on(choice: &Choice, input: &Data) -> Text {
    let Text { en, ro } = quoted_input(input);
    let failure = text!(
        "the description allows the input {en}, but the solution failed on it",
        "descrierea permite intrarea {ro}, dar soluția a eșuat pe ea"
    );
    // On a large input it is the size that the solution fails on, and no one value.
    let is_small = input.size().is_ok_and(|size| size <= SHOWN_BYTES);
    let bytes = is_small.then(|| input.read().ok()).flatten();
    match bytes.and_then(|it| choice.description.condition_against(&it)) {
        Some(condition) => failure.then(
            " ",
            text!(
                "(if the statement rules it out, add a line such as `where {condition}` to the description)",
                "(dacă enunțul o exclude, adăugați în descriere o linie precum `where {condition}`)"
            ),
        ),
        None => failure,
    }
}

pub fn validator_refused(input: &Data) -> Text {
    let Text { en, ro } = quoted_input(input);
    text!(
        "the description allows the input {en}, but the validator refused it; make them agree",
        "descrierea permite intrarea {ro}, dar validatorul a respins-o; puneți-le de acord"
    )
}

/// Its start, on one line.
pub fn quoted_input(input: &Data) -> Text {
    let start = input.start(SHOWN_BYTES).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    let start = (start.strip_suffix('\n').unwrap_or(&start)).replace('\n', " ↵ ");
    match input.size() {
        Ok(size) if size > SHOWN_BYTES => {
            text!("`{start}…` ({size} bytes)", "`{start}…` (octeți: {size})")
        }
        _ => Text::verbatim(format!("`{start}`")),
    }
}
