//! Puts the cause of a failed test into words. Advice on mending it is left to `diagnose`.

use super::run::Run;
use crate::model::{Cause, Io, Limits, Text, text};
use crate::sandbox::{Budget, Ending, Stop};

pub fn message(cause: &Cause, run: &Run, limits: Limits, io: &Io) -> Text {
    let seconds = limits.time.as_secs_f64();
    let [memory, stack, output] = [limits.memory, limits.stack, limits.output].map(Limits::in_mib);
    match cause {
        Cause::Rejected => text!("the answer is wrong", "răspunsul este greșit"),
        Cause::PartlyRight => text!(
            "the answer is partly right",
            "răspunsul este parțial corect"
        ),
        Cause::TooSlow => text!(
            "needed more than {seconds} s of processor time",
            "a avut nevoie de mai mult de {seconds} s de timp de procesor",
        ),
        Cause::Waited if *io == Io::Interactive => text!(
            "waited for a reply that never came; flush the output after each line",
            "a așteptat un răspuns care nu a venit; golește bufferul (flush) după fiecare linie",
        ),
        Cause::Waited => text!(
            "waited or slept instead of computing, and was stopped",
            "a așteptat în loc să calculeze și a fost oprit",
        ),
        Cause::OutOfMemory if run.outcome.usage.memory > limits.memory => text!(
            "used more than {memory} MB of memory",
            "a folosit mai mult de {memory} MB de memorie",
        ),
        Cause::OutOfMemory => text!(
            "asked for more memory than the {memory} MB allowed",
            "a cerut mai multă memorie decât cei {memory} MB permiși",
        ),
        Cause::TooMuchOutput if run.outcome.ending == Ending::Stopped(Stop::Cpu) => text!(
            "kept printing until its time ran out",
            "a tot afișat până i s-a terminat timpul",
        ),
        Cause::TooMuchOutput => {
            let files = Budget::MAX_FILES;
            text!(
                "wrote more than {output} MB to files, the screen and stderr, or over {files} files",
                "a scris peste {output} MB în fișiere, pe ecran și la stderr sau peste {files} de fișiere",
            )
        }
        Cause::StackOverflow => text!(
            "stack overflow: calls too deep, or local arrays too big, for {stack} MB",
            "depășire de stivă: apeluri prea adânci sau tablouri locale prea mari pentru {stack} MB",
        ),
        Cause::BadAccess => text!(
            "crashed on an invalid memory access (segmentation fault)",
            "s-a oprit la un acces nepermis la memorie (segmentation fault)",
        ),
        Cause::BadArithmetic => text!(
            "crashed on a division by zero",
            "s-a oprit la o împărțire la zero",
        ),
        Cause::Aborted => text!(
            "aborted on a failed assert or an uncaught exception",
            "s-a oprit la un assert eșuat sau la o excepție netratată",
        ),
        Cause::Trapped => text!(
            "crashed on an illegal instruction",
            "s-a oprit la o instrucțiune ilegală",
        ),
        Cause::Signal(number) => text!(
            "was ended by signal {number}",
            "a fost oprit de semnalul {number}",
        ),
        Cause::ExitCode(code) => match named_fault(&run.stderr) {
            Some(fault) => text!("stopped with {fault}", "s-a oprit cu {fault}"),
            None => text!(
                "ended with exit code {code} instead of 0",
                "s-a încheiat cu codul {code} în loc de 0",
            ),
        },
        Cause::TooManyThreads => {
            let most = Budget::MAX_THREADS;
            text!(
                "started more than {most} threads",
                "a pornit mai mult de {most} de fire de execuție",
            )
        }
        Cause::NoFile { created, printed } => missing_file(io, created, *printed),
        Cause::Call(fault) => fault.message(),
        Cause::NotJudged => text!(
            "the machine was too busy to time this test; grade again when it is quieter",
            "calculatorul a fost prea ocupat ca să cronometreze testul; evaluează din nou mai târziu",
        ),
    }
}

fn missing_file(io: &Io, created: &[String], printed: bool) -> Text {
    let wanted = io.files().map_or("stdout", |[_, output]| output);
    match created.first() {
        Some(other) => text!(
            "wrote {other} instead of {wanted}",
            "a scris {other} în loc de {wanted}",
        ),
        None if printed => text!(
            "printed to the screen (stdout) instead of writing {wanted}",
            "a afișat pe ecran (stdout) în loc să scrie în {wanted}",
        ),
        None => text!("did not create {wanted}", "nu a creat {wanted}"),
    }
}

/// The last line on which a runtime names an exception, such as `ValueError: empty sequence`.
fn named_fault(stderr: &str) -> Option<String> {
    stderr.lines().rev().find_map(|line| {
        let line = line
            .strip_prefix("Exception in thread \"main\" ")
            .unwrap_or(line);
        let name = line.split([':', ' ']).next()?;
        let is_fault = name.ends_with("Error") || name.ends_with("Exception");
        is_fault.then(|| line.chars().take(100).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_are_found_by_name() {
        let python = "Traceback:\n  File \"main.py\"\n    raise KeyError\nValueError: empty\n";
        assert_eq!(named_fault(python).unwrap(), "ValueError: empty");
        let java = "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat M";
        assert_eq!(
            named_fault(java).unwrap(),
            "java.lang.ArithmeticException: / by zero"
        );
        assert_eq!(named_fault("debug: n = 5\n"), None);
    }
}
