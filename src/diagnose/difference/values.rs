//! The answer's values, but in another order, or with some left out or added.

use super::items::{Item, ItemKind, first_left_out, shared_start, span, texts};
use super::outputs::{Outputs, quote};
use crate::model::{Finding, FindingKind, Text, text};

/// So many values must agree before a likeness in the middle is more than chance.
const TELLING: usize = 3;

/// The numbers and words of the output and of the answer. A drawing has only its signs.
fn values<'a>(outputs: &Outputs<'a>) -> (Vec<Item<'a>>, Vec<Item<'a>>) {
    let is_drawing =
        outputs.answer.values().is_empty() && !outputs.answer.text.contains(['[', '(', '{']);
    match is_drawing {
        true => (outputs.output.all.clone(), outputs.answer.all.clone()),
        false => (outputs.output.values(), outputs.answer.values()),
    }
}

pub fn order(outputs: &Outputs) -> Option<Finding> {
    let (mut got, mut wanted) = (
        texts(&outputs.output.values()),
        texts(&outputs.answer.values()),
    );
    if got == wanted {
        return None;
    }
    let is_reversed = got.iter().rev().eq(&wanted);
    got.sort_unstable();
    wanted.sort_unstable();
    let plain = match is_reversed {
        true => text!(
            "The output has the answer's values, but in the opposite order.",
            "Ieșirea are valorile din răspuns, dar în ordine inversă."
        ),
        false => text!(
            "The output has the answer's values, but in another order.",
            "Ieșirea are valorile din răspuns, dar în altă ordine."
        ),
    };
    (got == wanted).then(|| outputs.finding(FindingKind::Order, None, plain))
}

pub fn repeated(outputs: &Outputs) -> Option<Finding> {
    let [got, wanted] = [&outputs.output, &outputs.answer].map(|side| texts(&side.all));
    let is_repeated = !outputs.answer.values().is_empty()
        && got.len() > wanted.len()
        && got.chunks(wanted.len()).all(|it| it == wanted);
    let plain = text!(
        "The right answer is printed more than once. Check whether it is printed inside a loop, or in two places.",
        "Răspunsul corect este afișat de mai multe ori. Verifică dacă este afișat într-o buclă sau în două locuri."
    );
    is_repeated.then(|| outputs.finding(FindingKind::ExtraValues, None, plain))
}

/// Where the longer of two lists has what the shorter one lacks.
enum Surplus {
    End,
    Start,
    Among,
}

pub fn missing_or_extra(outputs: &Outputs) -> Option<Finding> {
    let (got, wanted) = values(outputs);
    let is_short = got.len() < wanted.len();
    let (side, (surplus, items)) = match is_short {
        true => (&outputs.answer, surplus(&got, &wanted)?),
        false => (&outputs.output, surplus(&wanted, &got)?),
    };
    let bytes = span(&items)?;
    let words = quote(&side.text[bytes.clone()]);
    if is_short {
        let finding = outputs.finding(FindingKind::MissingText, None, missing(&surplus));
        let detail = match surplus {
            Surplus::Among => text!("The first is {words}.", "Prima este {words}."),
            _ => text!("It lacks {words}.", "Lipsește {words}."),
        };
        return Some(outputs.with_detail(finding, detail));
    }
    let place = match items[0].kind {
        ItemKind::Word => outputs.string_at(items[0].bytes()),
        // Among the answer's own numbers, an extra one is more likely the fault of a loop.
        _ if !outputs.answer.of_kind(ItemKind::Number).is_empty() => None,
        ItemKind::Number => {
            let right = got.iter().find(|it| it.text == wanted[0].text)?;
            let writer = outputs.writer_at(items[0].bytes());
            writer.filter(|it| {
                outputs
                    .writer_at(right.bytes())
                    .is_some_and(|other| other != *it)
            })
        }
        ItemKind::Sign => None,
    };
    let finding = outputs.finding(FindingKind::ExtraValues, place, extra(&surplus));
    let detail = match surplus {
        Surplus::Among => text!("The first is {words}.", "Prima este {words}."),
        _ => text!("It adds {words}.", "În plus este {words}."),
    };
    Some(outputs.with_detail(finding, detail))
}

fn surplus<'a>(short: &[Item], long: &[Item<'a>]) -> Option<(Surplus, Vec<Item<'a>>)> {
    let first = first_left_out(short, long).filter(|_| !short.is_empty())?;
    let (before, after) = long.split_at(long.len() - short.len());
    if shared_start(short, long) == short.len() {
        Some((Surplus::End, long[short.len()..].to_vec()))
    } else if first.kind == ItemKind::Sign {
        // Any drawing is a part of a larger one.
        None
    } else if shared_start(short, after) == short.len() {
        Some((Surplus::Start, before.to_vec()))
    } else {
        let is_telling = short.len() >= TELLING && 2 * short.len() >= long.len();
        is_telling.then(|| (Surplus::Among, vec![first]))
    }
}

fn missing(surplus: &Surplus) -> Text {
    match surplus {
        Surplus::End => text!(
            "The output starts as the answer does, but stops too soon.",
            "Ieșirea începe la fel ca răspunsul, dar se oprește prea devreme."
        ),
        Surplus::Start => text!(
            "The output ends as the answer does, but the start is missing.",
            "Ieșirea se termină la fel ca răspunsul, dar îi lipsește începutul."
        ),
        Surplus::Among => text!(
            "The output leaves out some of the answer's values.",
            "Din ieșire lipsesc unele valori ale răspunsului."
        ),
    }
}

fn extra(surplus: &Surplus) -> Text {
    match surplus {
        Surplus::End => text!(
            "The output has the answer, and then goes on with more.",
            "Ieșirea conține răspunsul, dar continuă și după el."
        ),
        Surplus::Start => text!(
            "The output ends with the answer, but has more before it.",
            "Ieșirea se termină cu răspunsul, dar mai are ceva înaintea lui."
        ),
        Surplus::Among => text!(
            "The output has the answer's values, with others among them.",
            "Ieșirea are valorile din răspuns, dar și altele printre ele."
        ),
    }
}

/// One word, made from the input, has lost or gained letters at an end.
pub fn cut_word(outputs: &Outputs) -> Option<Finding> {
    let [(got, wanted)] = outputs.output.differing(&outputs.answer)?[..] else {
        return None;
    };
    let are_words = [got.kind, wanted.kind] == [ItemKind::Word; 2];
    let is_telling = got.text.len().min(wanted.text.len()) > TELLING;
    if !are_words || !is_telling || outputs.string_at(got.bytes()).is_some() {
        return None;
    }
    let (kind, plain) = if wanted.text.starts_with(got.text) {
        let plain = text!(
            "A word lacks its end.",
            "Unui cuvânt îi lipsește sfârșitul."
        );
        (FindingKind::MissingText, plain)
    } else if wanted.text.ends_with(got.text) {
        let plain = text!(
            "A word lacks its start.",
            "Unui cuvânt îi lipsește începutul."
        );
        (FindingKind::MissingText, plain)
    } else if got.text.starts_with(wanted.text) {
        let plain = text!(
            "A word goes on past its end.",
            "Un cuvânt continuă după sfârșitul lui."
        );
        (FindingKind::ExtraValues, plain)
    } else {
        return None;
    };
    Some(outputs.with_contrast(outputs.finding(kind, None, plain), got.text, wanted.text))
}
