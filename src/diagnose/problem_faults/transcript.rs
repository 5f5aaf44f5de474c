//! Answers that were copied from a terminal, together with what was typed there.

use std::collections::BTreeMap;

use anyhow::Result;

use super::spelling::{accepts, rejected};
use super::{Class, Credits, Fault};
use crate::model::{ProblemFault, text};
use crate::problem::compare::Rule;
use crate::problem::{Answer, transcript};

pub fn typed_input(class: &Class) -> Result<Option<Fault>> {
    let (problem, tests) = (&class.suite.problem, &class.suite.tests);
    let is_copied = problem.has_typed_inputs()
        && !problem.comparison_rules.contains(&Rule::Transcript)
        && problem
            .tests
            .iter()
            .all(|it| matches!(it.answer, Answer::Given(_)));
    let Some(mode) = problem.comparison().filter(|_| is_copied) else {
        return Ok(None);
    };
    let (mut printed, mut is_plain_to_see) = (BTreeMap::new(), false);
    for (position, test) in tests.iter().enumerate() {
        if let Some(found) = transcript::read(&test.input, &test.answer)? {
            let input = test.input.read()?;
            let has_several_words = input.trim_ascii().iter().any(u8::is_ascii_whitespace);
            is_plain_to_see |= found.has_prompt || has_several_words;
            printed.insert(
                position,
                String::from_utf8_lossy(&found.printed).into_owned(),
            );
        }
    }
    let Some(&example) = printed
        .keys()
        .next()
        .filter(|_| 2 * printed.len() > tests.len())
    else {
        return Ok(None);
    };

    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for program in &class.programs {
        // An output that has the typed input in it is right no longer.
        let mut credits = Credits::from_iter(printed.keys().map(|&at| (at, 0.0)));
        let mut cut = Vec::new();
        for (position, output) in rejected(program) {
            match printed.get(&position) {
                Some(_) if output.is_cut() => cut.push(position),
                Some(answer) if accepts(mode, answer, &output.text) => {
                    credits.insert(position, 1.0);
                }
                _ => {}
            }
        }
        known.push(credits);
        unknown.push(cut);
    }
    let rerun = class.run_again(&unknown, &|test| {
        if let Some(found) = transcript::read(&test.input, &test.answer)? {
            test.answer = found.printed.into();
        }
        Ok(())
    })?;
    for (credits, rerun) in known.iter_mut().zip(rerun) {
        credits.extend(rerun);
    }

    // A countdown starts with its input too, and leaving that out is a usual mistake.
    let scores = class.scores(&known);
    let (gaining, losing) = (class.count_gaining(&scores), class.count_losing(&scores));
    let is_likely = if is_plain_to_see {
        gaining > losing
    } else {
        gaining > 1 && losing == 0
    };
    Ok(is_likely.then(|| Fault {
        kind: ProblemFault::TypedInput,
        evidence: text!(
            "The answers, such as that of test {name}, seem to be copied from a terminal: they hold the typed input, which a program does not print.",
            "Răspunsurile, precum cel al testului {name}, par copiate dintr-un terminal: conțin și datele tastate, pe care programul nu le afișează.",
            name = tests[example].name
        ),
        scores,
    }))
}
