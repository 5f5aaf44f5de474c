//! The mistakes of a function that the tests call.

use super::{Case, cause, symptom};
use crate::language::Function;
use crate::model::{
    CallFault, Cause, Failure, Finding, FindingKind, Misfit, Place, Task, Text, Verdict, text,
};
use crate::problem::calls::{Call, Value};

/// What a compiler calls the code that makes the calls, in C and C++.
const HARNESS_FILE: &str = "<calls>";
/// Of the functions that may set something up. It keeps the work linear.
const MOST_CANDIDATES: usize = 16;

/// For a file that compiles by itself, but not with the calls.
pub fn uncallable(case: &Case) -> Option<Finding> {
    let result = case.result;
    if case.problem.task != Task::Calls || result.verdict != Verdict::CompileError {
        return None;
    }
    let mut lines = result.compiler_output.lines();
    let first_error = lines.find(|line| line.to_lowercase().contains("error"))?;
    let lines_of_hers = case.source.texts.first()?.lines().count();
    let is_past_her_lines = crate::judge::place_in_message(first_error)
        .is_some_and(|(_, line)| result.files.len() == 1 && line > lines_of_hers + 1);
    let message = text!(
        "The tests cannot call your function. Check that every bracket is closed, and that its parameters and its result are numbers, strings or lists.",
        "Testele nu îți pot apela funcția. Verifică dacă toate parantezele sunt închise și dacă parametrii și rezultatul ei sunt numere, șiruri de caractere sau liste."
    );
    (first_error.starts_with(HARNESS_FILE) || is_past_her_lines)
        .then(|| cause(FindingKind::NotTheFunction, message))
}

pub fn finding(case: &Case, failure: &Failure) -> Option<Finding> {
    match &failure.cause {
        _ if case.problem.task != Task::Calls => None,
        Cause::Call(fault) => Some(of_fault(case, fault)),
        Cause::Rejected => of_value(case, failure)
            .or_else(|| set_up_in_main(case))
            .or_else(|| letters_as_bytes(case)),
        Cause::ExitCode(_) => reads_input(case, failure),
        _ => None,
    }
}

/// Those of her main file.
fn functions(case: &Case) -> Vec<Function> {
    let text = case.source.texts.first().map_or("", String::as_str);
    let code = Vec::from_iter(case.language.syntax.code(text));
    case.language.functions(&code)
}

/// The last, since in Python it replaces any earlier one.
fn named(case: &Case, name: &str) -> Option<Function> {
    let mut all = functions(case).into_iter();
    all.rfind(|it| case.language.syntax.equates(&it.name, name))
}

fn place(case: &Case, function: Option<&Function>) -> Option<Place> {
    Some(Place {
        file: case.result.files.first()?.name.clone(),
        line: function?.line,
    })
}

fn of_fault(
    case: &Case,
    CallFault {
        function: name,
        misfit,
    }: &CallFault,
) -> Finding {
    let own = named(case, name);
    let (kind, message) = match *misfit {
        Misfit::Missing => return missing(case, name, own.as_ref()),
        Misfit::Arguments(count) => (
            FindingKind::NotTheFunction,
            arguments(name, count, own.as_ref()),
        ),
        Misfit::Parameter(position) => {
            let parameter = own
                .as_ref()
                .and_then(|it| it.parameters.get(position.wrapping_sub(1)));
            let parameter = parameter.filter(|it| !it.name.is_empty());
            let shown = parameter.map_or(position.to_string(), |it| format!("`{}`", it.name));
            let message = text!(
                "The type of the parameter {shown} cannot hold what the test gives it. See in the statement whether that is a large number, a decimal, a string or a list.",
                "În tipul parametrului {shown} nu încape ce îi dă testul. Vezi în enunț dacă este vorba de un număr mare, de unul cu zecimale, de un șir de caractere sau de o listă."
            );
            (FindingKind::WrongType, message)
        }
        Misfit::Result => (
            FindingKind::WrongType,
            text!(
                "The tests cannot read what `{name}` returns. Return a number, a string or a list; in C++, a list is a `vector`.",
                "Testele nu pot citi ce returnează `{name}`. Returnează un număr, un șir de caractere sau o listă; în C++, lista este un `vector`."
            ),
        ),
        Misfit::Printed => (
            FindingKind::PrintsResult,
            text!(
                "`{name}` prints its result, but the tests look only at what it returns. Return the result instead.",
                "`{name}` își afișează rezultatul, dar testele se uită doar la ce returnează. Returnează rezultatul în loc să îl afișezi."
            ),
        ),
        Misfit::Exited => (
            FindingKind::MissingReturn,
            text!(
                "`{name}` stops the whole program, so it gives no result. Return the result instead.",
                "`{name}` oprește tot programul, așa că nu dă niciun rezultat. Returnează rezultatul în loc să oprești programul."
            ),
        ),
    };
    cause(kind, message).at(place(case, own.as_ref()))
}

/// `namesake` is a function of that name that the tests could not reach.
fn missing(case: &Case, name: &str, namesake: Option<&Function>) -> Finding {
    let mut others = functions(case);
    others.retain(|it| it.name != "main");
    let likeness = |it: &Function| {
        strsim::normalized_damerau_levenshtein(&it.name.to_lowercase(), &name.to_lowercase())
    };
    let closest = others
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let meant = closest.filter(|it| others.len() == 1 || likeness(it) >= 0.6);
    let message = match (namesake, meant) {
        (Some(_), _) => text!(
            "`{name}` is inside a class, a function or an `if`, where the tests cannot reach it. Move it out, to the margin.",
            "`{name}` este într-o clasă, într-o funcție sau într-un `if`, unde testele nu o găsesc. Scoate-o de acolo, la marginea din stânga."
        ),
        (None, Some(Function { name: own, .. })) => text!(
            "The tests call `{name}`, and this function is called `{own}`. Use the name from the statement, with the same capitals.",
            "Testele apelează `{name}`, iar această funcție se numește `{own}`. Folosește numele din enunț, cu aceleași litere mari și mici."
        ),
        (None, None) => text!(
            "The tests call a function named `{name}`, which is not in your file. Write it, with the name and the parameters from the statement.",
            "Testele apelează o funcție numită `{name}`, care nu este în fișierul tău. Scrie-o, cu numele și parametrii din enunț."
        ),
    };
    cause(FindingKind::NotTheFunction, message).at(place(case, namesake.or(meant)))
}

fn arguments(name: &str, count: usize, own: Option<&Function>) -> Text {
    match own.map(|it| it.parameters.len()) {
        Some(has) => text!(
            "The number of parameters of `{name}` is {has}, and the tests give it {count}. Write the parameters as the statement does.",
            "Numărul parametrilor funcției `{name}` este {has}, iar testele îi dau {count}. Scrie parametrii ca în enunț."
        ),
        None => text!(
            "The tests give `{name}` another number of arguments than it takes. Write the parameters as the statement does.",
            "Testele îi dau funcției `{name}` alt număr de argumente decât primește ea. Scrie parametrii ca în enunț."
        ),
    }
}

/// For a value of another kind than the answer.
fn of_value(case: &Case, failure: &Failure) -> Option<Finding> {
    let test = case.failed?.test;
    let (given, answer) = (
        Value::parse(&failure.output.text)?,
        Value::parse(&test.answer.text)?,
    );
    let (Some(is), Some(wanted)) = (kind_of(&given), kind_of(&answer)) else {
        let message = text!(
            "The function gives no value on this test. Check that every way through it ends by returning one.",
            "La acest test, funcția nu dă nicio valoare. Verifică dacă orice drum prin ea se încheie returnând una."
        );
        return (given == Value::None)
            .then(|| cause(FindingKind::NoValue, message).at(called(case)));
    };
    let message = text!(
        "The function returns {is}, and has to return {wanted}.",
        "Funcția returnează {is_ro}, dar trebuie să returneze {wanted_ro}.",
        is_ro = is.ro,
        wanted_ro = wanted.ro
    );
    (is != wanted).then(|| cause(FindingKind::WrongType, message).at(called(case)))
}

/// A function with no parameters that only her main program calls, such as one that fills a sieve.
fn set_up_in_main(case: &Case) -> Option<Finding> {
    let text = case.source.texts.first()?;
    let code = Vec::from_iter(case.language.syntax.code(text));
    let mut functions = case.language.functions(&code);
    functions.retain(|it| it.name != "main");
    let asked = Call::parse(&case.failed?.test.input.text)?.name;
    let same = |a: &str, b: &str| case.language.syntax.equates(a, b);
    let mut is_in_function = vec![false; code.len()];
    for function in functions.iter().filter(|it| !it.is_inner()) {
        is_in_function[function.whole.clone()].fill(true);
    }
    // Python runs what stands at the margin, apart from what this name guards.
    let main_start = match case.language.id.as_str() {
        "python" => code.iter().position(|it| it.text == "__name__")?,
        _ => 0,
    };
    let is_set_up = |function: &&Function| {
        let is_use =
            |at: &usize| same(code[*at].text, &function.name) && !function.whole.contains(at);
        let uses = Vec::from_iter((0..code.len()).filter(is_use));
        let tries_asked = code[function.whole.clone()]
            .iter()
            .any(|it| same(it.text, &asked));
        !tries_asked
            && !uses.is_empty()
            && uses
                .iter()
                .all(|&at| at >= main_start && !is_in_function[at])
    };
    let candidates = functions.iter().filter(|it| it.parameters.is_empty());
    let function = candidates.take(MOST_CANDIDATES).find(is_set_up)?;
    let name = &function.name;
    let message = text!(
        "Only your main program calls `{name}`, and the tests do not run that. If `{asked}` needs it, call it from there.",
        "Doar programul tău principal apelează `{name}`, iar testele nu îl rulează. Dacă `{asked}` are nevoie de ea, apeleaz-o de acolo."
    );
    Some(cause(FindingKind::NoFirstValue, message).at(place(case, Some(function))))
}

fn letters_as_bytes(case: &Case) -> Option<Finding> {
    let has_letters = !case.failed?.test.input.text.is_ascii();
    let message = text!(
        "This test has letters such as ă or ț. In your language each of them takes two places in a string, so a length or an index may be off.",
        "Acest test are litere precum ă sau ț. În limbajul tău, fiecare ocupă două poziții în șir, așa că o lungime sau un indice poate ieși greșit."
    );
    (has_letters && case.language.syntax.byte_strings)
        .then(|| symptom(FindingKind::Unprintable, message))
}

/// Where the function of the failed test is.
fn called(case: &Case) -> Option<Place> {
    let call = Call::parse(&case.failed?.test.input.text)?;
    place(case, named(case, &call.name).as_ref())
}

fn kind_of(value: &Value) -> Option<Text> {
    Some(match value {
        Value::None => return None,
        Value::Boolean(_) | Value::Whole(_) | Value::Real(_) => {
            text!(
                "a number or a truth value",
                "un număr sau o valoare de adevăr"
            )
        }
        Value::Text(_) => text!("a string", "un șir de caractere"),
        Value::List(_) => text!("a list", "o listă"),
        Value::Tuple(_) => text!("a tuple", "un tuplu"),
        Value::Set(_) => text!("a set", "o mulțime"),
        Value::Dictionary(_) => text!("a dictionary", "un dicționar"),
    })
}

fn reads_input(case: &Case, failure: &Failure) -> Option<Finding> {
    let signs = ["EOFError", "java.util.Scanner.throwFor", "No line found"];
    let message = text!(
        "The function needs something from the keyboard, where the tests type nothing. Use only its parameters.",
        "Funcția are nevoie de ceva de la tastatură, unde testele nu scriu nimic. Folosește doar parametrii ei."
    );
    (signs.iter().any(|sign| failure.stderr.contains(sign))).then(|| {
        cause(FindingKind::Reading, message).at(super::exceptions::own_line(case, &failure.stderr))
    })
}
