//! The right characters, with other spaces or line breaks between them.

use std::ops::Range;

use super::outputs::Outputs;
use crate::model::{Finding, FindingKind, Text, text};

/// `/n` typed for `\n`.
pub fn slash_n(outputs: &Outputs) -> Option<Finding> {
    let output = outputs.output.text;
    let start = output
        .find("/n")
        .filter(|_| !outputs.is_in_an_answer("/n"))?;
    let place = outputs.string_at(start..start + 2)?;
    let mended = output.replace("/n", "\n");
    let answer = outputs.answer.text.split_ascii_whitespace();
    let is_all = mended.split_ascii_whitespace().eq(answer);
    let plain = text!(
        "`/n` is printed as it stands. A line break is written `\\n`, with a backslash.",
        "`/n` se afișează ca atare. Trecerea la linie nouă se scrie `\\n`, cu bara inversă."
    );
    if is_all {
        return Some(outputs.finding(FindingKind::Spacing, Some(place), plain));
    }
    // As in "yes/no".
    if output[start + 2..].starts_with(char::is_alphabetic) {
        return None;
    }
    let more = text!(
        "The rest of the output differs from the answer too.",
        "Și restul ieșirii diferă de răspuns."
    );
    Some(outputs.finding(FindingKind::Spacing, Some(place), plain.then(" ", more)))
}

pub fn gaps(outputs: &Outputs) -> Option<Finding> {
    let (output, answer) = (outputs.output.text, outputs.answer.text);
    if !marks(output).eq(marks(answer)) {
        return None;
    }
    let pairs = Vec::from_iter(gaps_of(output).into_iter().zip(gaps_of(answer)));
    let spaces = |(got, wanted): &(Range<usize>, Range<usize>)| {
        (
            output[got.clone()].replace('\r', ""),
            answer[wanted.clone()].replace('\r', ""),
        )
    };
    // Every comparison minds where a word ends, and most mind nothing else, so that comes first.
    let inner = pairs.get(1..pairs.len() - 1).unwrap_or_default();
    let splits_words = inner
        .iter()
        .find(|(got, wanted)| got.is_empty() != wanted.is_empty());
    let differing = |is_same: fn(&str, &str) -> bool| {
        pairs.iter().find(|pair| {
            let (got, wanted) = spaces(pair);
            !is_same(&got, &wanted)
        })
    };
    let pair = splits_words
        .or_else(|| differing(|a, b| a == b || is_line_end(a, b)))
        .or_else(|| differing(|a, b| a == b))?;
    let (got, wanted) = spaces(pair);
    let (in_output, in_answer) = pair.clone();

    let is_at_end = in_output.end == output.len();
    let before = output[..in_output.start].char_indices().next_back();
    let place = match (got.contains('\n') || got.is_empty(), before) {
        (false, _) => outputs.writer_at(in_output.clone()),
        (true, Some((start, _))) => outputs.writer_at(start..in_output.start),
        (true, None) => None,
    };
    let opening = text!(
        "Only the spacing differs from the answer:",
        "Doar spațierea diferă de răspuns:"
    );
    let plain = opening.then(" ", fault(&got, &wanted, is_at_end));
    let finding = outputs.finding(FindingKind::Spacing, place, plain);
    let (got, wanted) = (
        outputs.output.around(in_output),
        outputs.answer.around(in_answer),
    );
    Some(outputs.with_contrast(finding, got, wanted))
}

fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_ascii_whitespace())
}

/// The white space before each other character, which may be none, and that at the end.
fn gaps_of(text: &str) -> Vec<Range<usize>> {
    let (mut gaps, mut start) = (Vec::new(), 0);
    for (at, mark) in text
        .char_indices()
        .filter(|(_, c)| !c.is_ascii_whitespace())
    {
        gaps.push(start..at);
        start = at + mark.len_utf8();
    }
    gaps.push(start..text.len());
    gaps
}

/// Whether two gaps differ only in spaces at the end of a line.
fn is_line_end(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|gap| gap.trim_start_matches([' ', '\t']));
    a == b && a.starts_with('\n')
}

fn fault(got: &str, wanted: &str, is_at_end: bool) -> Text {
    let [has, needs] = [got, wanted].map(|gap| gap.matches('\n').count());
    if has < needs && is_at_end {
        text!(
            "the last line break is missing.",
            "lipsește ultima trecere la linie nouă."
        )
    } else if has < needs {
        text!(
            "a line break is missing.",
            "lipsește o trecere la linie nouă."
        )
    } else if has > needs {
        text!(
            "there is a line break too many.",
            "este o trecere la linie nouă în plus."
        )
    } else if wanted.contains('\t') && !got.contains('\t') {
        text!("a tab is missing.", "lipsește un tab.")
    } else if got.contains('\t') && !wanted.contains('\t') {
        text!(
            "there is a tab that the answer does not have.",
            "este un tab pe care răspunsul nu îl are."
        )
    } else if got.len() < wanted.len() {
        text!("a space is missing.", "lipsește un spațiu.")
    } else if got.len() > wanted.len() {
        text!("there is a space too many.", "este un spațiu în plus.")
    } else {
        text!(
            "a space is in the wrong place.",
            "un spațiu nu este la locul lui."
        )
    }
}
