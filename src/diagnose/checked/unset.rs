//! Names a variable that is used before it has a value.
//!
//! A probe fills each such variable as it is declared, with zeros or with junk as the run's
//! environment says. A variable is named only if its junk alone changes what the program does.

use anyhow::Result;

use super::brackets::{main_end, skip};
use super::copy::ProbedCopy;
use super::declarations::Variable;
use crate::diagnose::case::FailedTest;
use crate::diagnose::source::Source;
use crate::judge::Observed;
use crate::model::{Finding, FindingKind, Role, Text, text};

pub fn add_probes(copy: &mut ProbedCopy, unset: &[Variable]) {
    if !unset.is_empty() {
        copy.define(include_str!("probes/unset.c"));
    }
    for (number, variable) in unset.iter().enumerate() {
        let name = copy.source().text(variable.name);
        // One more variable of the same declaration is allowed wherever that is.
        let probe = format!(", cairn_{number} = cairn_fill({number}, &{name}, sizeof {name})");
        copy.after(variable.last, probe);
    }
}

/// The position of a variable, among `count`, on which the program's doings depend.
pub fn culprit(
    count: usize,
    zeroed: &Observed,
    run: impl Fn(&[String]) -> Result<Observed>,
) -> Result<Option<usize>> {
    let differs_with_junk_in = |first: usize| -> Result<bool> {
        let other = run(&[format!("CAIRN_JUNK={first}")])?;
        Ok((other.ending, other.output_hash) != (zeroed.ending, zeroed.output_hash))
    };
    if count == 0 || !differs_with_junk_in(count)? {
        return Ok(None);
    }
    let (mut harmless, mut harmful) = (0, count);
    while harmless + 1 < harmful {
        let middle = harmless.midpoint(harmful);
        match differs_with_junk_in(middle)? {
            true => harmful = middle,
            false => harmless = middle,
        }
    }
    // A program that prints the time or a random number differs even from itself.
    Ok((!differs_with_junk_in(0)?).then_some(harmless))
}

/// Whether its first mention does anything but give it a value. Only a run can be sure.
pub fn seems_used(source: &Source, variable: &Variable) -> bool {
    let mut mentions = mentions(source, variable);
    let Some(first) = mentions.next() else {
        return false;
    };
    let mut after = first + 1;
    while source.is(after, "[") {
        after = skip(source, after);
    }
    if source.is(after, "=") {
        return mentions
            .next()
            .is_some_and(|it| it < source.statement(after).end);
    }
    let is_passed_whole = variable.is_array && after == first + 1;
    !is_passed_whole && !source.follows(first, "&|>>")
}

fn mentions<'a>(source: &'a Source, variable: &Variable) -> impl Iterator<Item = usize> + use<'a> {
    let name = source.text(variable.name);
    (variable.name + 1..main_end(source)).filter(move |&at| source.text(at) == name)
}

pub fn in_accepted(source: &Source, variable: &Variable) -> Finding {
    let luck = text!(
        "The tests passed by luck, and may fail on another computer.",
        "Testele au trecut din noroc și pot pica pe alt calculator."
    );
    let words = wording(source, variable).then(" ", luck);
    Finding::new(FindingKind::NoFirstValue, Role::Aside, words).at(source.place(variable.name))
}

pub fn in_failed(
    source: &Source,
    variable: &Variable,
    failed: FailedTest,
    zeroed: &Observed,
) -> Finding {
    let role = if zeroed.has_passed {
        Role::Proved
    } else if zeroed.output_hash.is_some() && zeroed.output_hash == failed.failure.output_hash {
        // It gives the same wrong answer with a first value, so there may be another fault.
        Role::Aside
    } else {
        Role::Cause
    };
    Finding::new(FindingKind::NoFirstValue, role, wording(source, variable))
        .at(source.place(variable.name))
        .on_test(failed.position)
}

fn wording(source: &Source, variable: &Variable) -> Text {
    let name = source.text(variable.name);
    let is_read = mentions(source, variable).any(|at| source.follows(at, "&|>>"));
    let is_read_as_text = mentions(source, variable).any(|at| {
        let mut statement = source.statement(at);
        !source.is(at + 1, "[")
            && statement.any(|it| source.is(it, "scanf|fscanf|fgets|gets|getline|>>"))
    });
    match (variable.is_array, variable.holds_characters) {
        (true, true) if is_read_as_text => text!(
            "The program uses a part of `{name}` that was never given a value. A read that finds nothing leaves `{name}` unset: check the reads against the input, and use nothing after the `'\\0'`.",
            "Programul folosește o parte din `{name}` care nu a primit nicio valoare. O citire care nu găsește nimic lasă `{name}` fără valoare: compară citirile cu datele și nu folosi nimic de după `'\\0'`."
        ),
        (true, true) => text!(
            "The program uses a part of `{name}` that was never given a value. If `{name}` holds text, put `'\\0'` right after its last character, and stop there.",
            "Programul folosește o parte din `{name}` care nu a primit nicio valoare. Dacă `{name}` conține text, pune `'\\0'` imediat după ultimul caracter și oprește-te acolo."
        ),
        (true, false) => text!(
            "The program uses an element of `{name}` that was never given a value. Set the elements first, and check that no index goes past those that you set.",
            "Programul folosește un element din `{name}` care nu a primit nicio valoare. Dă întâi valori elementelor și verifică dacă vreun indice trece de cele completate."
        ),
        (false, _) if is_read => text!(
            "`{name}` is used while it has no value. Check that it is read before it is used, and that the read fits the input: one that fails leaves it unset.",
            "`{name}` este folosită când încă nu are o valoare. Verifică dacă este citită înainte de folosire și dacă citirea se potrivește cu datele: una care eșuează o lasă fără valoare."
        ),
        (false, _) => text!(
            "`{name}` is used before it is given a value, so it holds whatever was in memory. Give it a first value.",
            "`{name}` este folosită înainte să primească o valoare, așa că are ce se afla în memorie. Dă-i o valoare inițială."
        ),
    }
}
