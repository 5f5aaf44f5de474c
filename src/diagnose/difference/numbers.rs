//! The right numbers, written with other zeros or decimals.

use super::items::{Item, ItemKind, Items};
use super::outputs::Outputs;
use crate::model::{Finding, FindingKind, Matching, Text, text};

/// How two spellings of a number differ.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    FewerZeros,
    MoreZeros,
    FewerDecimals,
    MoreDecimals,
    Exponent,
    NegativeZero,
}

pub fn format(outputs: &Outputs) -> Option<Finding> {
    let mut pairs = differing_numbers(&outputs.output, &outputs.answer)?;
    if outputs.failed.test.matching == Matching::WithTolerance {
        // There a spelling costs nothing, unless it loses digits.
        pairs.retain(|(got, wanted)| value(got.text) != value(wanted.text));
        let loses_digits =
            |(got, wanted): &(Item, Item)| decimals(got.text) < decimals(wanted.text);
        pairs.iter().all(loses_digits).then_some(())?;
    }
    let formats = pairs
        .iter()
        .map(|(got, wanted)| difference(got.text, wanted.text));
    let format = *formats.collect::<Option<Vec<_>>>()?.first()?;
    let (got, wanted) = pairs[0];
    let kind = match format {
        Format::FewerZeros | Format::MoreZeros => FindingKind::Padding,
        _ => FindingKind::Decimals,
    };
    let language = outputs.case.source.language();
    let finding = outputs.finding(
        kind,
        outputs.writer_at(got.bytes()),
        advice(format, language, decimals(wanted.text) == 0),
    );
    let (got, wanted) = (
        outputs.output.around(got.bytes()),
        outputs.answer.around(wanted.bytes()),
    );
    Some(outputs.with_contrast(finding, got, wanted))
}

/// Every wrong number is the right one without what follows its point.
pub fn lost_fraction(outputs: &Outputs) -> Option<Finding> {
    let cut_short = |output: &Items, answer: &Items| {
        let mut pairs = differing_numbers(output, answer)?;
        pairs.retain(|(got, wanted)| value(got.text) != value(wanted.text));
        let is_cut = |(got, wanted): &(Item, Item)| value(got.text) == value(wanted.text).trunc();
        let first = pairs.first().filter(|_| pairs.iter().all(is_cut))?;
        Some((first.0.text.to_owned(), first.1.text.to_owned()))
    };
    let (got, wanted) = cut_short(&outputs.output, &outputs.answer)?;
    let is_alike = |output: &str, answer: &str| {
        let (output, answer) = (Items::of(output), Items::of(answer));
        let is_equal = |(got, wanted): &(Item, Item)| value(got.text) == value(wanted.text);
        let pairs = differing_numbers(&output, &answer);
        cut_short(&output, &answer).is_some() || pairs.is_some_and(|it| it.iter().all(is_equal))
    };
    let mut rejected = outputs.rejected();
    let is_everywhere = rejected.all(|(test, output)| is_alike(&output.text, &test.answer.text));
    let plain = text!(
        "A number has lost what follows its decimal point. That happens when it is kept or printed as a whole number, or comes from a division of whole numbers.",
        "Un număr și-a pierdut zecimalele. Asta se întâmplă când este păstrat sau afișat ca întreg, ori vine dintr-o împărțire de numere întregi."
    );
    let finding = outputs.finding(FindingKind::Decimals, None, plain);
    is_everywhere.then(|| outputs.with_contrast(finding, &got, &wanted))
}

/// `None` if anything but numbers differs.
fn differing_numbers<'a>(
    output: &Items<'a>,
    answer: &Items<'a>,
) -> Option<Vec<(Item<'a>, Item<'a>)>> {
    let pairs = output.differing(answer)?;
    let are_numbers =
        |(got, wanted): &(Item, Item)| [got.kind, wanted.kind] == [ItemKind::Number; 2];
    pairs.iter().all(are_numbers).then_some(pairs)
}

fn value(number: &str) -> f64 {
    number.parse().unwrap_or(f64::NAN)
}

fn decimals(number: &str) -> usize {
    let fraction = number.split_once('.').map_or("", |(_, fraction)| fraction);
    fraction.chars().take_while(char::is_ascii_digit).count()
}

/// `None` if they are different numbers.
fn difference(got: &str, wanted: &str) -> Option<Format> {
    let distance = (value(got) - value(wanted)).abs();
    let (has, needs) = (decimals(got), decimals(wanted));
    // Half a unit of the last decimal that both have, and a little for the binary fraction.
    let rounding = 0.500_001 / 10f64.powf(has.min(needs) as f64);
    let unpadded = |number: &str| {
        let digits = number.trim_start_matches('-').trim_start_matches('0');
        (number.starts_with('-'), digits.to_owned())
    };
    if wanted.contains(['e', 'E']) {
        None
    } else if got.contains(['e', 'E']) {
        (distance <= value(wanted).abs() * 1e-5).then_some(Format::Exponent)
    } else if got.strip_prefix('-') == Some(wanted) {
        (distance == 0.0).then_some(Format::NegativeZero)
    } else if unpadded(got) == unpadded(wanted) {
        Some(if got.len() < wanted.len() {
            Format::FewerZeros
        } else {
            Format::MoreZeros
        })
    } else if has < needs {
        (distance <= rounding).then_some(Format::FewerDecimals)
    } else {
        // A whole answer is not a rounded one.
        let allowed = if needs == 0 { 0.0 } else { rounding };
        (has > needs && distance <= allowed).then_some(Format::MoreDecimals)
    }
}

fn advice(format: Format, language: &str, is_whole: bool) -> Text {
    let fault = match format {
        Format::FewerZeros => text!(
            "A number is right, but the answer has zeros in front of it.",
            "Un număr este corect, dar în răspuns are zerouri în față."
        ),
        Format::MoreZeros => text!(
            "A number is printed with zeros in front that the answer does not have.",
            "Un număr este afișat cu zerouri în față pe care răspunsul nu le are."
        ),
        Format::FewerDecimals => text!(
            "A number is printed with fewer decimals than the answer has.",
            "Un număr este afișat cu mai puține zecimale decât în răspuns."
        ),
        Format::MoreDecimals => text!(
            "A number is printed with more decimals than the answer has.",
            "Un număr este afișat cu mai multe zecimale decât în răspuns."
        ),
        Format::Exponent => text!(
            "A real number is printed with an exponent, and the answer has all its digits.",
            "Un număr real este afișat cu exponent, iar răspunsul are toate cifrele lui."
        ),
        Format::NegativeZero => text!(
            "A zero is printed with a minus, which a tiny negative number keeps when it is rounded.",
            "Un zero este afișat cu minus, pe care un număr negativ foarte mic îl păstrează la rotunjire."
        ),
    };
    let (two_digits, two_decimals) = match language {
        "c" | "java" | "go" => (Some("%02d"), "%.2f"),
        "cpp" => (Some("setw(2) << setfill('0')"), "fixed << setprecision(2)"),
        "python" => (Some("f\"{x:02}\""), "f\"{x:.2f}\""),
        "rust" => (Some("{:02}"), "{:.2}"),
        "javascript" => (Some("String(x).padStart(2, \"0\")"), "x.toFixed(2)"),
        "pascal" => (None, "x:0:2"),
        _ => return fault,
    };
    let example = match (format, two_digits) {
        (Format::FewerZeros, Some(code)) => text!(
            "For example, `{code}` fills a number to two digits.",
            "De exemplu, `{code}` completează un număr până la două cifre."
        ),
        (Format::MoreDecimals | Format::Exponent, _) if is_whole => text!(
            "If it is always a whole number, keep it in a type for whole numbers.",
            "Dacă este mereu un număr întreg, păstrează-l într-un tip pentru numere întregi."
        ),
        (Format::FewerDecimals | Format::MoreDecimals | Format::Exponent, _) => text!(
            "You can choose how many decimals: `{two_decimals}` gives two.",
            "Poți alege numărul de zecimale: `{two_decimals}` dă două."
        ),
        _ => return fault,
    };
    fault.then(" ", example)
}
