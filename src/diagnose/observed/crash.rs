//! Runs that ended badly, told by how they ended.

use super::{Case, cause, symptom};
use crate::diagnose::slips::Slip;
use crate::diagnose::tables::SIGNATURES;
use crate::judge::place_in_message;
use crate::model::{Cause, Failure, Finding, FindingKind, Role, text};

/// In C++ the optimiser takes the end of such a function to be unreachable, so anything can follow.
pub fn missing_return(case: &Case, failure: &Failure) -> Option<Finding> {
    let warned = |words| {
        case.result
            .compiler_output
            .lines()
            .find(|line| line.contains(words))
    };
    let crashed = matches!(failure.cause, Cause::Trapped | Cause::BadAccess);
    let warning = warned("no return statement in function returning non-void")
        .or_else(|| warned("control reaches end of non-void function").filter(|_| crashed))
        .filter(|_| case.source.language() == "cpp")?;
    let (file, line) = place_in_message(warning)?;
    let message = text!(
        "The function that ends here promises a value but can end without `return`, which can \
         crash or hang the program. Return a value, or make the function `void`.",
        "Funcția care se termină aici promite o valoare, dar se poate încheia fără `return`, ceea \
         ce poate opri sau bloca programul. Returnează o valoare sau fă-o `void`."
    );
    Some(cause(FindingKind::MissingReturn, message).at(Some(case.place(file, line)?)))
}

pub fn void_main(case: &Case, failure: &Failure) -> Option<Finding> {
    (case.source.language() == "c" && matches!(failure.cause, Cause::ExitCode(_))).then_some(())?;
    let place = case.source.first_place("void main (")?;
    Some(Slip::VoidMain.finding(Role::Cause, "c").at(Some(place)))
}

pub fn by_cause(case: &Case, failure: &Failure) -> Option<Finding> {
    // A signal gets the words of the exception that means the same.
    let as_exception = |name| {
        let signature = SIGNATURES
            .runtime
            .iter()
            .find(|it| it.name_in(name).is_some())?;
        Some(symptom(signature.kind, signature.advice("")))
    };
    Some(match failure.cause {
        Cause::StackOverflow => as_exception("StackOverflowError")?,
        Cause::BadAccess => as_exception("EAccessViolation")?,
        Cause::BadArithmetic => as_exception("ZeroDivisionError")?,
        Cause::Aborted => symptom(
            FindingKind::Exception,
            text!(
                "The program stopped itself: an `assert` failed, an exception was not caught, or a \
             write past the end of an array damaged its memory.",
                "Programul s-a oprit singur: un `assert` a eșuat, o excepție nu a fost prinsă sau o \
             scriere în afara unui tablou i-a stricat memoria."
            ),
        ),
        Cause::Trapped if case.source.is_c_or_cpp() => symptom(
            FindingKind::MissingReturn,
            text!(
                "The program reached a point that it never should. Check that every function that is \
             not `void` returns a value, and that nothing is divided by 0.",
                "Programul a ajuns unde nu trebuia. Verifică dacă fiecare funcție care nu este `void` \
             returnează o valoare și dacă nu împarți la 0."
            ),
        ),
        Cause::ExitCode(code) if failure.stderr.trim().is_empty() => {
            let advice = text!(
                "As an exit code, any code but 0 counts as a failure. End with code 0 (in C and C++, `return 0;`).",
                "Orice cod de ieșire diferit de 0 înseamnă eroare. Încheie cu codul 0 (în C și C++, `return 0;`)."
            );
            let ending = text!(
                "The program ends with exit code {code}.",
                "Programul se încheie cu codul {code}."
            );
            let quoting = ending.then(" ", advice.clone());
            symptom(FindingKind::ExitCode, advice).quoting(case.failed?.position, quoting)
        }
        Cause::NoFile { .. } => {
            let [_, output] = case.problem.io.files()?;
            symptom(
                FindingKind::WrongFile,
                text!(
                    "The program ends without creating {output}. Open that file for writing at the \
                 start, and write the answer in every case.",
                    "Programul se încheie fără să creeze {output}. Deschide fișierul pentru scriere la \
                 început și scrie răspunsul în toate cazurile."
                ),
            )
        }
        _ => return None,
    })
}
