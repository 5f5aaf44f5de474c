//! Outputs that are no answer at all: nothing, bytes that are not text, or a value that is none.

use super::items::Items;
use super::outputs::Outputs;
use crate::model::{Finding, FindingKind, Io, Task, Text, text};

pub fn no_output(outputs: &Outputs) -> Option<Finding> {
    if !outputs.output.all.is_empty() || outputs.failed.failure.output.is_cut() {
        return None;
    }
    let is_always =
        !outputs.passed_any() && outputs.rejected().all(|(_, it)| it.text.trim().is_empty());
    let plain = match (is_always, &outputs.case.problem.io) {
        _ if outputs.answer.all.is_empty() => return None,
        // A file that always stays empty has causes and findings of its own.
        (true, Io::Files { .. }) => return None,
        (true, _) => text!(
            "The program ends without printing an answer. Check that it reaches a line that prints one.",
            "Programul se termină fără să afișeze un răspuns. Verifică dacă ajunge la o linie care îl afișează."
        ),
        (false, _) => text!(
            "On this test the program ends without printing anything, though it prints on others. Check that every case reaches a line that prints the answer.",
            "La acest test programul se termină fără să afișeze nimic, deși la altele afișează. Verifică dacă în fiecare caz se ajunge la o linie care afișează răspunsul."
        ),
    };
    Some(outputs.finding(FindingKind::MissingText, None, plain))
}

pub fn unprintable(outputs: &Outputs) -> Option<Finding> {
    let (source, input) = (&outputs.case.source, &outputs.failed.test.input);
    // Stray bytes are shown as the letters of some code page, so only their origin gives them away.
    let is_all_ascii = source.is_c_or_cpp()
        && !input.is_cut()
        && input.text.is_ascii()
        && outputs.answer.text.is_ascii()
        && source
            .literals()
            .all(|(_, it)| it.is_ascii() && !it.contains("\\u"));
    let is_stray = |c: char| match c.is_control() {
        true => !c.is_ascii_whitespace() && !outputs.answer.text.contains(c),
        false => !c.is_ascii() && is_all_ascii,
    };
    let (start, stray) = outputs
        .output
        .text
        .char_indices()
        .find(|&(_, c)| is_stray(c))?;
    let plain = match stray {
        '\0' => text!(
            "The output has a NUL character (`\\0`), which a screen does not show. It marks the end of a string, and must not be printed.",
            "Ieșirea conține un caracter NUL (`\\0`), care nu se vede pe ecran. El marchează sfârșitul unui șir și nu trebuie afișat."
        ),
        '\x1b' | '\x08' | '\x0c' => text!(
            "The output has a code that controls the screen. It is not seen there, but it is compared with the answer like any character.",
            "Ieșirea conține un cod care controlează ecranul. El nu se vede acolo, dar este comparat cu răspunsul ca orice caracter."
        ),
        _ if source.is_c_or_cpp() => text!(
            "The output has bytes that are not text. The usual causes are a string with no `\\0` at its end, and a number or `EOF` that is printed as a character.",
            "Ieșirea conține octeți care nu sunt text. De obicei cauza este un șir fără `\\0` la sfârșit, ori un număr sau `EOF` afișat drept caracter."
        ),
        _ => text!(
            "The output has a character that cannot be seen. Check whether a number is printed as a character.",
            "Ieșirea conține un caracter care nu se vede. Verifică dacă un număr este afișat drept caracter."
        ),
    };
    let bytes = start..start + stray.len_utf8();
    Some(match outputs.string_at(bytes.clone()) {
        None => outputs.symptom(FindingKind::Unprintable, bytes, plain),
        place => outputs.finding(FindingKind::Unprintable, place, plain),
    })
}

/// What a language prints for something that is not a number or a text.
pub fn no_value(outputs: &Outputs) -> Option<Finding> {
    let language = outputs.case.source.language();
    let (item, plain) = outputs.output.all.iter().find_map(|item| {
        let rest = &outputs.output.text[item.start..];
        Some((item, meaning(language, item.text, rest)?))
    })?;
    let has_it = |text: &str| Items::of(text).all.iter().any(|it| it.text == item.text);
    let is_meant = has_it(outputs.answer.text)
        || has_it(&outputs.failed.test.input.text)
        || outputs.string_at(item.bytes()).is_some();
    if is_meant {
        return None;
    }
    returns_nothing(outputs)
        .or_else(|| Some(outputs.symptom(FindingKind::NoValue, item.bytes(), plain)))
}

/// The grader printed `None`, and it is plain which function it called.
fn returns_nothing(outputs: &Outputs) -> Option<Finding> {
    let source = &outputs.case.source;
    if outputs.case.problem.task != Task::Function || outputs.output.text.trim() != "None" {
        return None;
    }
    let mut functions = Vec::from_iter(source.find("def * ("));
    if functions.len() > 1 {
        let (called, _) = outputs.failed.test.input.text.split_once('(')?;
        functions.retain(|&at| source.text(at + 1) == called);
    }
    let [function] = functions[..] else {
        return None;
    };
    let plain = text!(
        "This function gives `None` on this test. Check that every way through it ends at a `return` with a value.",
        "La acest test, funcția dă `None`. Verifică dacă orice drum prin ea se termină cu un `return` cu o valoare."
    );
    Some(outputs.finding(FindingKind::NoValue, source.place(function), plain))
}

/// `rest` is the output from `word` on.
fn meaning(language: &str, word: &str, rest: &str) -> Option<Text> {
    let is_object = match language {
        "python" => rest.starts_with("at 0x"),
        "java" => ["[I@", "[J@", "[D@", "[C@", "[Ljava"]
            .iter()
            .any(|it| rest.starts_with(it)),
        "javascript" => rest.starts_with("[object "),
        _ => false,
    };
    Some(match (language, word) {
        ("python", "None") | ("javascript", "undefined") => text!(
            "The output has `{word}` in the place of a value. A function gives that when it ends without reaching a `return` with a value, and so do many that only change a list or print.",
            "Ieșirea conține `{word}` în locul unei valori. Asta dă o funcție care se termină fără să ajungă la un `return` cu o valoare, la fel ca multe dintre cele care doar schimbă o listă sau afișează."
        ),
        ("javascript", "NaN") => text!(
            "A result is not a number. Look for an index past the end of an array, a variable with no value, or text that is not a number.",
            "Un rezultat nu este un număr. Caută un indice de după sfârșitul tabloului, o variabilă fără valoare sau un text care nu este număr."
        ),
        (_, "nan" | "NaN" | "Nan" | "inf" | "Inf" | "Infinity") => text!(
            "A result is infinite or not a number. Look for a division by zero, the root of a negative number, or a first value that is never replaced.",
            "Un rezultat este infinit sau nu este un număr. Caută o împărțire la zero, un radical dintr-un număr negativ sau o valoare inițială care nu este înlocuită."
        ),
        _ if is_object => text!(
            "The output describes an object, and does not show what it holds. Print its elements, or call it if it is a function.",
            "Ieșirea descrie un obiect, în loc să arate ce conține. Afișează-i elementele sau apelează-l, dacă este o funcție."
        ),
        _ => return None,
    })
}
