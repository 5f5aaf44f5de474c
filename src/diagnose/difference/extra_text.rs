//! Prompts, labels and traces: text from the program's own strings that no answer has.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::items::{Items, first_left_out, texts};
use super::outputs::{Outputs, quote};
use super::prints::Phrase;
use crate::model::{Finding, FindingKind, Text, text};

pub struct ExtraText<'a> {
    pub finding: Finding,
    /// The output without that text.
    pub rest: Outputs<'a>,
}

/// Where a phrase stands in the output.
struct Seen<'a> {
    phrase: &'a Phrase,
    bytes: Range<usize>,
}

/// Unless it `can_compare`, nothing is said of the rest of the output.
pub fn find<'a>(outputs: &Outputs<'a>, can_compare: bool) -> Option<ExtraText<'a>> {
    let seen = foreign_phrases(outputs);
    let is_wordy = |it: &&Seen| {
        it.phrase
            .text
            .contains(|c: char| c.is_alphabetic() || c == '?')
    };
    let first = seen.iter().find(is_wordy)?.phrase;

    let (output, answer) = (outputs.output.text, outputs.answer.text);
    let mut rest = Outputs::new(outputs.case, outputs.failed, output, answer);
    rest.output = Items::without(
        output,
        &Vec::from_iter(seen.iter().map(|it| it.bytes.clone())),
    );
    let (got, wanted) = (rest.output.values(), rest.answer.values());
    let is_all = can_compare
        && !rest.answer.all.is_empty()
        && texts(&got) == texts(&wanted)
        && (!wanted.is_empty() || texts(&rest.output.all) == texts(&rest.answer.all));
    if !is_all && !is_always_in_the_way(first, &rest) {
        return None;
    }

    let advice = text!(
        "The output is checked by a program, so write only what the statement asks for, with no prompts or labels of your own.",
        "Ieșirea este verificată de un program, așa că scrie doar ce cere enunțul, fără mesaje în plus."
    );
    let plain = text!(
        "This prints text that is not part of the answer.",
        "Aici se afișează un text care nu face parte din răspuns."
    );
    let words = quote(&first.text);
    let mut quoting = text!(
        "This prints {words}, which is not part of the answer.",
        "Aici se afișează {words}, care nu face parte din răspuns."
    );
    let source = &outputs.case.source;
    let place = source.place(first.token)?;
    let places = seen
        .iter()
        .filter(is_wordy)
        .filter_map(|it| source.place(it.phrase.token));
    let others = places.filter(|it| it.file == place.file && it.line != place.line);
    if let Some(sentence) = other_lines(others.map(|it| it.line).collect()) {
        quoting = quoting.then(" ", sentence);
    }
    quoting = quoting.then(" ", advice.clone());
    if can_compare && !is_all && first_left_out(&wanted, &got).is_none() {
        let more = text!(
            "The rest of the output differs from the answer too.",
            "Și restul ieșirii diferă de răspuns."
        );
        quoting = quoting.then(" ", more);
    }
    let finding = outputs.finding(FindingKind::Prompt, Some(place), plain.then(" ", advice));
    let finding = finding.quoting(outputs.failed.position, quoting);
    Some(ExtraText { finding, rest })
}

/// In the order of the output. A longer phrase wins over one that it holds.
fn foreign_phrases<'a>(outputs: &'a Outputs) -> Vec<Seen<'a>> {
    let output = outputs.output.text;
    let is_foreign = |phrase: &&Phrase| {
        let words = phrase.text.as_str();
        let is_number =
            words.contains(|c: char| c.is_ascii_digit()) && !words.contains(char::is_alphabetic);
        let is_lone_letter = words.len() == 1 && words.contains(char::is_alphabetic);
        let is_echo = is_lone_letter && outputs.failed.test.input.text.contains(words);
        output.contains(words) && !is_number && !is_echo && !outputs.is_in_an_answer(words)
    };
    let mut phrases = Vec::from_iter(outputs.prints().phrases.iter().filter(is_foreign));
    phrases.sort_by_key(|phrase| Reverse(phrase.text.len()));
    let mut is_taken = vec![false; output.len()];
    let mut seen = Vec::new();
    for phrase in phrases {
        for (start, words) in output.match_indices(&phrase.text) {
            let bytes = start..start + words.len();
            // A full stop or a dash in a string must not split a number.
            let is_in_number = matches!(words, "." | "-")
                && output[bytes.end..].starts_with(|c: char| c.is_ascii_digit());
            if !is_in_number && !is_taken[bytes.clone()].contains(&true) {
                is_taken[bytes.clone()].fill(true);
                seen.push(Seen { phrase, bytes });
            }
        }
    }
    seen.sort_by_key(|it| it.bytes.start);
    seen
}

/// Words that only some outputs hold, or that stand in the place of the answer or of its labels,
/// are the program's answer and not an addition to it.
fn is_always_in_the_way(phrase: &Phrase, rest: &Outputs) -> bool {
    let is_everywhere = rest
        .rejected()
        .all(|(_, it)| it.text.contains(&phrase.text));
    let has_answer = rest
        .output
        .all
        .iter()
        .any(|it| !matches!(it.text, "." | "!"));
    let got = texts(&rest.output.all);
    let mut labels = rest.answer.all.iter().filter(|it| rest.is_label(it));
    let has_labels = labels.all(|it| got.contains(&it.text));
    is_everywhere && !rest.passed_any() && has_answer && has_labels
}

fn other_lines(lines: BTreeSet<usize>) -> Option<Text> {
    let list = Vec::from_iter(lines.iter().take(8).map(usize::to_string)).join(", ");
    match lines.len() {
        0 => None,
        1 => Some(text!(
            "Line {list} adds text too.",
            "Și linia {list} adaugă text."
        )),
        _ => Some(text!(
            "Lines {list} add text too.",
            "Și liniile {list} adaugă text."
        )),
    }
}
