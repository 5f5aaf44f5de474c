//! The right values, with other letters or signs around them.

use super::items::{Item, ItemKind, first_left_out, shared_start, span, texts};
use super::outputs::{Outputs, quote};
use crate::model::{Finding, FindingKind, text};

pub fn letter_case(outputs: &Outputs) -> Option<Finding> {
    let pairs = outputs.output.differing(&outputs.answer)?;
    let is_case =
        |(got, wanted): &(Item, Item)| got.text.to_lowercase() == wanted.text.to_lowercase();
    let (got, wanted) = pairs.first().filter(|_| pairs.iter().all(is_case))?;
    let plain = text!(
        "Only capital and small letters differ from the answer, and they count.",
        "Doar literele mari și mici diferă de răspuns, iar ele contează."
    );
    let finding = outputs.finding(
        FindingKind::LetterCase,
        outputs.string_at(got.bytes()),
        plain,
    );
    Some(outputs.with_contrast(finding, got.text, wanted.text))
}

pub fn misspelt(outputs: &Outputs) -> Option<Finding> {
    let pairs = outputs.output.differing(&outputs.answer)?;
    let is_slip = |(got, wanted): &(Item, Item)| {
        let allowed = (wanted.text.chars().count() / 3).min(2);
        // The distance takes the product of the lengths.
        [got.kind, wanted.kind] == [ItemKind::Word; 2]
            && got.text.len().max(wanted.text.len()) <= 64
            && strsim::osa_distance(&got.text.to_lowercase(), &wanted.text.to_lowercase())
                <= allowed
    };
    let (got, wanted) = pairs.first().filter(|_| pairs.iter().all(is_slip))?;
    // A program that has both `possible` and `impossible` took the wrong branch.
    if knows(outputs, wanted) || outputs.failed.test.input.text.contains(got.text) {
        return None;
    }
    let place = outputs.string_at(got.bytes())?;
    let plain = text!(
        "A word is not spelt as in the answer. Copy it from the statement.",
        "Un cuvânt nu este scris ca în răspuns. Copiază-l din enunț."
    );
    let finding = outputs.finding(FindingKind::Wording, Some(place), plain);
    Some(outputs.with_contrast(finding, got.text, wanted.text))
}

/// The numbers are right, but words that every answer has are not in the program.
pub fn other_wording(outputs: &Outputs) -> Option<Finding> {
    let (output, answer) = (&outputs.output, &outputs.answer);
    let [got, wanted] = [output, answer].map(|side| side.of_kind(ItemKind::Number));
    if wanted.is_empty() || texts(&got) != texts(&wanted) || outputs.passed_any() {
        return None;
    }
    let (got_words, words) = (
        output.of_kind(ItemKind::Word),
        answer.of_kind(ItemKind::Word),
    );
    let lacking = words.get(shared_start(&got_words, &words))?;
    let is_data = outputs.failed.test.input.text.contains(lacking.text);
    if is_data || !outputs.is_label(lacking) || knows(outputs, lacking) {
        return None;
    }
    let next = wanted.iter().position(|it| it.start > lacking.start);
    let nearest = next.unwrap_or(wanted.len() - 1);
    let (kind, place, plain) = if first_left_out(&got_words, &words).is_some() {
        let plain = text!(
            "The numbers are right, but some of the answer's words are missing. Print the text exactly as the statement shows it.",
            "Numerele sunt corecte, dar lipsesc cuvinte din răspuns. Afișează textul exact cum apare în enunț."
        );
        (
            FindingKind::MissingText,
            outputs.writer_at(got[nearest].bytes()),
            plain,
        )
    } else {
        let plain = text!(
            "The numbers are right, but the words around them are not the answer's. Print the text exactly as the statement shows it.",
            "Numerele sunt corecte, dar cuvintele din jurul lor nu sunt cele din răspuns. Afișează textul exact cum apare în enunț."
        );
        let other = got_words.get(shared_start(&got_words, &words))?;
        (
            FindingKind::Wording,
            outputs.string_at(other.bytes()),
            plain,
        )
    };
    let line = quote(answer.around(lacking.bytes()));
    let detail = text!("The answer has {line}.", "Răspunsul conține {line}.");
    Some(outputs.with_detail(outputs.finding(kind, place, plain), detail))
}

pub fn punctuation(outputs: &Outputs) -> Option<Finding> {
    let (output, answer) = (&outputs.output, &outputs.answer);
    let at = shared_start(&output.all, &answer.all);
    let (got, wanted) = (output.all.get(at), answer.all.get(at));
    let with_points = output.text.replace(',', ".");
    let is_comma = with_points
        .split_ascii_whitespace()
        .eq(answer.text.split_ascii_whitespace());
    let values = output.values();
    let has_same_values = !values.is_empty() && texts(&values) == texts(&answer.values());
    if !(has_same_values || is_comma) || got.or(wanted).is_none() {
        return None;
    }
    // In a drawing, or in text that comes from the input, signs are the answer itself.
    let is_data = |item: Option<&Item>| {
        let sign = item.filter(|it| it.kind == ItemKind::Sign);
        sign.is_some_and(|it| !",.:;()[]{}'\"=!?/|".contains(it.text))
    };
    if is_data(got) || is_data(wanted) {
        return None;
    }
    let last = output.all.len().checked_sub(1)?;
    let near = output.all[at.min(last)];
    let place = match got {
        Some(sign) if sign.kind == ItemKind::Sign => {
            let in_string = outputs.string_at(sign.bytes());
            in_string.or_else(|| outputs.writer_at(sign.bytes()))
        }
        _ => outputs.writer_at(span(&output.all[at.saturating_sub(1)..=at.min(last)])?),
    };
    let plain = text!(
        "Only the punctuation differs from the answer: signs such as commas, brackets and quotes count too.",
        "Doar punctuația diferă de răspuns: contează și semnele, cum sunt virgulele, parantezele și ghilimelele."
    );
    let finding = outputs.finding(FindingKind::Punctuation, place, plain);
    let in_answer = wanted.or(answer.all.last())?;
    let (got, wanted) = (
        output.around(near.bytes()),
        answer.around(in_answer.bytes()),
    );
    Some(outputs.with_contrast(finding, got, wanted))
}

/// Whether one of the program's strings has the word.
fn knows(outputs: &Outputs, word: &Item) -> bool {
    let phrases = outputs.prints().phrases.iter();
    let mut words = phrases.flat_map(|it| it.text.split(|c: char| !c.is_alphabetic()));
    words.any(|it| it == word.text)
}
