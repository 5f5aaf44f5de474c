//! Runs that ended badly, told by how they ended.

use super::Evidence;
use super::source::Source;
use crate::model::{Cause, Failure, Io, Text, text};

/// In C++ the optimiser takes the end of such a function to be unreachable, so anything can follow.
pub fn missing_return(evidence: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    let warned = |words| {
        evidence
            .compiler_output
            .lines()
            .find(|line| line.contains(words))
    };
    let crashed = matches!(failure.cause, Cause::Trapped | Cause::BadAccess);
    let warning = warned("no return statement in function returning non-void")
        .or_else(|| warned("control reaches end of non-void function").filter(|_| crashed))
        .filter(|_| evidence.language == "cpp")?;
    let line = warning
        .split(':')
        .find_map(|part| part.parse::<u32>().ok())?;
    Some(text!(
        "The function that ends at line {line} promises a value but can end without `return`, \
         which can crash or hang the program. Return a value, or make the function `void`.",
        "Funcția care se termină la linia {line} promite o valoare, dar se poate încheia fără \
         `return`, ceea ce poate opri sau bloca programul. Returnează o valoare sau fă-o `void`."
    ))
}

pub fn void_main(evidence: &Evidence, source: &Source, failure: &Failure) -> Option<Text> {
    let declared = source.after_word("void").any(|rest| {
        (rest.strip_prefix("main")).is_some_and(|rest| rest.trim_start().starts_with('('))
    });
    (evidence.language == "c" && declared && matches!(failure.cause, Cause::ExitCode(_)))
        .then(int_main)
}

pub fn int_main() -> Text {
    text!(
        "`void main` is not standard. Write `int main()` and end it with `return 0;`.",
        "`void main` nu este standard. Scrie `int main()` și încheie cu `return 0;`."
    )
}

pub fn by_cause(evidence: &Evidence, _: &Source, failure: &Failure) -> Option<Text> {
    Some(match failure.cause {
        Cause::StackOverflow => stack_overflow(),
        Cause::BadAccess => bad_access(),
        Cause::BadArithmetic => division_by_zero(),
        Cause::Aborted => text!(
            "The program stopped itself: an `assert` failed, an exception was not caught, or a \
             write past the end of an array damaged its memory.",
            "Programul s-a oprit singur: un `assert` a eșuat, o excepție nu a fost prinsă sau o \
             scriere în afara unui tablou i-a stricat memoria."
        ),
        Cause::Trapped if evidence.is_c_or_cpp() => text!(
            "The program reached a point that it never should. Check that every function that is \
             not `void` returns a value, and that nothing is divided by 0.",
            "Programul a ajuns unde nu trebuia. Verifică dacă fiecare funcție care nu este `void` \
             returnează o valoare și dacă nu împarți la 0."
        ),
        Cause::ExitCode(code) if failure.stderr.trim().is_empty() => text!(
            "The program ends with exit code {code}, and any code but 0 counts as a failure. End \
             with code 0 (in C and C++, `return 0;`).",
            "Programul se încheie cu codul {code}, iar orice cod diferit de 0 înseamnă eroare. \
             Încheie cu codul 0 (în C și C++, `return 0;`)."
        ),
        Cause::NoFile { .. } => {
            let Io::Files { output, .. } = evidence.io else {
                return None;
            };
            text!(
                "The program ends without creating {output}. Open that file for writing at the \
                 start, and write the answer in every case.",
                "Programul se încheie fără să creeze {output}. Deschide fișierul pentru scriere la \
                 început și scrie răspunsul în toate cazurile."
            )
        }
        _ => return None,
    })
}

pub fn stack_overflow() -> Text {
    text!(
        "The stack overflowed: the recursion goes too deep or never stops, or a function declares \
         a large array. Use a loop for deep recursion, and make large arrays global.",
        "Stiva s-a umplut: recursivitatea este prea adâncă sau nu se oprește, ori o funcție declară \
         un tablou mare. Folosește o buclă în locul recursivității și declară global tablourile mari."
    )
}

pub fn bad_access() -> Text {
    text!(
        "The program touched memory that is not its own. Look for an index outside an array, an \
         array too small for the largest input, or an element taken from an empty container.",
        "Programul a accesat memorie care nu îi aparține. Caută un indice în afara tabloului, un \
         tablou prea mic pentru datele cele mai mari sau un element luat dintr-un container gol."
    )
}

pub fn division_by_zero() -> Text {
    text!(
        "The program divided by zero. Check what you divide by, in remainders too.",
        "Programul a împărțit la zero. Verifică împărțitorul, inclusiv când calculezi un rest."
    )
}
