//! The answer's values, but in another order, or with some left out or added.

use super::items::{Item, ItemKind, first_left_out, shared_start, span, texts};
use super::outputs::{Outputs, quote};
use crate::model::{Excerpt, Finding, FindingKind, Text, text};

/// So many values must agree before a likeness in the middle is more than chance.
const TELLING: usize = 3;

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

/// A drawing that is upside down has the answer's signs too, and would pass for one that is badly spaced.
pub fn order_of_lines(outputs: &Outputs) -> Option<Finding> {
    let [mut got, mut wanted] = [outputs.output.text, outputs.answer.text]
        .map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
    if got == wanted || !outputs.answer.values().is_empty() {
        return None;
    }
    got.sort_unstable();
    wanted.sort_unstable();
    let plain = text!(
        "The output has the answer's lines, but in another order.",
        "Ieșirea are liniile din răspuns, dar în altă ordine."
    );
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
    let again = outputs
        .output
        .all
        .get(wanted.len())
        .filter(|_| is_repeated)?;
    Some(outputs.symptom(FindingKind::ExtraValues, again.bytes(), plain))
}

/// Where the longer of two lists has what the shorter one lacks.
enum Surplus {
    End,
    Start,
    Among,
}

pub fn missing_or_extra(outputs: &Outputs) -> Option<Finding> {
    let (got, wanted) = (outputs.output.values(), outputs.answer.values());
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
    let first = items.first()?;
    let string = outputs
        .string_at(first.bytes())
        .filter(|_| first.kind == ItemKind::Word);
    let finding = match string {
        None => outputs.symptom(FindingKind::ExtraValues, first.bytes(), extra(&surplus)),
        place => outputs.finding(FindingKind::ExtraValues, place, extra(&surplus)),
    };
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

/// Whole lines, since a drawing has no values and its signs agree by chance.
pub fn lines_of_drawing(outputs: &Outputs) -> Option<Finding> {
    let [got, wanted] = [&outputs.output, &outputs.answer].map(|side| Excerpt::lines_of(side.text));
    if got.is_empty() || wanted.is_empty() || got.len() == wanted.len() {
        None
    } else if wanted.starts_with(&got) {
        Some(outputs.finding(FindingKind::MissingText, None, missing(&Surplus::End)))
    } else if got.starts_with(&wanted) {
        Some(outputs.finding(FindingKind::ExtraValues, None, extra(&Surplus::End)))
    } else {
        None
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
