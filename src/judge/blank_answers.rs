//! Refuses a problem on which a program that does nothing would be right.
//!
//! Some answers may rightly be empty, so no single one is doubted.

use std::io;
use std::path::Path;

use anyhow::{Result, bail};

use super::Judge;
use super::tools::Traces;
use crate::base::Data;
use crate::model::{Text, text};
use crate::problem::calls::{self, Call, Value};
use crate::problem::compare::Words;
use crate::problem::{Answer, Checker, Problem, Program, Test};

/// `tests` are in the order of the problem's plans.
pub fn refuse(
    problem: &Problem,
    tests: &[Test],
    judge: Option<&Judge>,
    scratch: &Path,
) -> Result<()> {
    if problem.calls.is_some() {
        return refuse_calls_without_values(problem, tests);
    }
    if let Some(judge) = judge {
        refuse_silent_solution(problem, tests, judge, scratch)?;
    }
    let all_compare = (tests.iter()).all(|test| matches!(test.checker, Checker::Compare(_)));
    if all_compare && first_with_an_answer(tests)?.is_none() {
        bail!(text!(
            "every answer of {name} is empty, so a program that does nothing would get all the points; write the answers again",
            "toate răspunsurile problemei {name} sunt goale, așa că un program care nu face nimic ar lua toate punctele; scrieți din nou răspunsurile",
            name = problem.name
        ));
    }
    Ok(())
}

fn refuse_calls_without_values(problem: &Problem, tests: &[Test]) -> Result<()> {
    let mut has_value = false;
    for test in tests {
        let (call, answer) = (test.input.excerpt()?.text, test.answer.excerpt()?.text);
        let (call, answer) = (calls::clipped(&call), answer.trim());
        if Value::parse(answer).is_none() && answer.contains(" object>") {
            bail!(text!(
                "`{call}` gives {answer}, which says nothing of its value, so any such object would be right; make the test ask for a value, as in list({call})",
                "`{call}` dă {answer}, care nu spune nimic despre valoare, așa că orice astfel de obiect ar fi corect; cereți în test o valoare, ca în list({call})"
            ));
        }
        has_value |= Value::parse(answer) != Some(Value::None);
    }
    if !has_value {
        bail!(text!(
            "no call of {name} gives a value, so a function that does nothing would get all the points; make the solution return its result instead of printing it, and leave `print` out of the calls",
            "niciun apel al problemei {name} nu dă o valoare, așa că o funcție care nu face nimic ar lua toate punctele; faceți soluția să își returneze rezultatul în loc să îl afișeze și nu puneți `print` în apeluri",
            name = problem.name
        ));
    }
    Ok(())
}

fn refuse_silent_solution(
    problem: &Problem,
    tests: &[Test],
    judge: &Judge,
    scratch: &Path,
) -> Result<()> {
    let mut silent = None;
    for (plan, test) in problem.tests.iter().zip(tests) {
        if let Answer::SolvedBy(solution @ Program::Source(code)) = &plan.answer {
            if !is_blank(&test.answer)? {
                return Ok(());
            }
            silent.get_or_insert((solution, code, test));
        }
    }
    let Some((solution, code, mut test)) = silent else {
        return Ok(());
    };
    // It may have been left only the tests that have nothing to print.
    if let Some(answered) = first_with_an_answer(tests)? {
        if !is_blank(&judge.solve(solution, problem, &answered.input, scratch)?)? {
            return Ok(());
        }
        test = answered;
    }
    let traces = judge.trace_solution(code, problem, &test.input)?;
    let Text { en, ro } = match Call::parse(&test.input.excerpt()?.text) {
        Some(call) => text!(
            "If students write only a function, say that the tests are calls: choose that on the problem's page, or write {{ call = '{call}' }} in problem.toml",
            "Dacă elevii scriu doar o funcție, precizați că testele sunt apeluri: alegeți asta în pagina problemei sau scrieți {{ call = '{call}' }} în problem.toml"
        ),
        None => what_it_did(problem, &traces),
    };
    bail!(text!(
        "the solution {shown} gives an empty answer to every test, so a program that does nothing would be right. {en}",
        "soluția {shown} dă un răspuns gol la fiecare test, așa că un program care nu face nimic ar fi corect. {ro}",
        shown = code.shown
    ))
}

fn what_it_did(problem: &Problem, traces: &Traces) -> Text {
    let output = problem.io.files().map(|[_, output]| output);
    let stray = traces
        .files
        .iter()
        .find(|name| Some(name.as_str()) != output);
    match (stray, output) {
        (Some(stray), Some(output)) => text!(
            "It writes {stray}, but the problem's file is {output}; correct one of the names",
            "Ea scrie în {stray}, dar fișierul problemei este {output}; corectați unul dintre nume"
        ),
        (Some(stray), None) => text!(
            "It writes {stray}, but the problem names no files; name them in the problem, or print the answer",
            "Ea scrie în {stray}, dar problema nu are fișiere; numiți-le în problemă sau afișați răspunsul"
        ),
        (None, Some(output)) if traces.printed && !traces.files.is_empty() => text!(
            "It prints to the screen, and leaves {output} empty; write the answer in that file",
            "Ea afișează pe ecran și lasă {output} gol; scrieți răspunsul în acel fișier"
        ),
        (None, _) if traces.complained => text!(
            "It writes only to standard error; correct it",
            "Ea scrie doar la stderr; corectați-o"
        ),
        (None, _) => text!(
            "Check that it reads the right input, and that it closes its output",
            "Verificați că citește intrarea potrivită și că își închide ieșirea"
        ),
    }
}

fn first_with_an_answer(tests: &[Test]) -> io::Result<Option<&Test>> {
    for test in tests {
        if !is_blank(&test.answer)? {
            return Ok(Some(test));
        }
    }
    Ok(None)
}

fn is_blank(answer: &Data) -> io::Result<bool> {
    Ok(!Words::new(answer.open()?)?.next_word()?)
}
