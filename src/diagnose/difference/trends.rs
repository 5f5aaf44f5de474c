//! What all the wrong outputs have in common. One test alone would show these by chance.

use std::collections::HashSet;

use super::outputs::Outputs;
use crate::model::{Finding, FindingKind, text};

const FEWEST_TESTS: usize = 3;

/// Each wrong output, and its answer. `None` if they are too few, or some are not known whole.
fn wrong<'a>(outputs: &Outputs<'a>) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pairs = Vec::new();
    for (test, output) in outputs.rejected() {
        if output.is_cut() || test.answer.is_cut() {
            return None;
        }
        pairs.push((output.text.trim(), test.answer.text.trim()));
    }
    (pairs.len() >= FEWEST_TESTS).then_some(pairs)
}

fn different_answers(pairs: &[(&str, &str)]) -> usize {
    HashSet::<&str>::from_iter(pairs.iter().map(|(_, answer)| *answer)).len()
}

pub fn off_by_one(outputs: &Outputs) -> Option<Finding> {
    let pairs = wrong(outputs).filter(|it| different_answers(it) >= FEWEST_TESTS)?;
    let excess =
        |(got, wanted): &(&str, &str)| got.parse::<i128>().ok()?.checked_sub(wanted.parse().ok()?);
    let first = excess(&pairs[0]);
    let plain = match first.filter(|_| pairs.iter().all(|it| excess(it) == first))? {
        1 => text!(
            "Every wrong result is 1 more than the answer. Check where counting starts, and where it stops.",
            "Fiecare rezultat greșit este cu 1 mai mare decât răspunsul. Verifică de unde începe numărarea și unde se oprește."
        ),
        -1 => text!(
            "Every wrong result is 1 less than the answer. Check where counting starts, and where it stops.",
            "Fiecare rezultat greșit este cu 1 mai mic decât răspunsul. Verifică de unde începe numărarea și unde se oprește."
        ),
        _ => return None,
    };
    Some(outputs.finding(FindingKind::OffByOne, None, plain))
}

pub fn opposite(outputs: &Outputs) -> Option<Finding> {
    let pairs = wrong(outputs).filter(|it| it.len() == outputs.runs().count())?;
    let (one, other) = pairs[0];
    let is_swapped = pairs
        .iter()
        .all(|&it| it == (one, other) || it == (other, one));
    let plain = text!(
        "There are two possible answers, and on every test the program gives the other one. Check whether a condition is the wrong way round.",
        "Sunt două răspunsuri posibile, iar la fiecare test programul îl dă pe celălalt. Verifică dacă o condiție este pusă invers."
    );
    (is_swapped && different_answers(&pairs) == 2)
        .then(|| outputs.finding(FindingKind::Opposite, None, plain))
}

pub fn constant(outputs: &Outputs) -> Option<Finding> {
    let output = outputs.output.text.trim();
    let is_constant = outputs.runs().all(|(test, run)| {
        let written = run.failure.as_ref().map_or(&test.answer, |it| &it.output);
        !written.is_cut() && written.text.trim() == output
    });
    let plain = text!(
        "The output is the same on every test, whatever the input.",
        "Ieșirea este aceeași la toate testele, oricare ar fi datele de intrare."
    );
    let is_telling = wrong(outputs).is_some();
    (is_constant && is_telling).then(|| outputs.finding(FindingKind::SameOutput, None, plain))
}
