//! Names what went wrong in a run, short of checking its output.
//!
//! Limits are examined before crashes, because enforcing a limit is itself a way to die.

use super::run::Run;
use crate::language::Language;
use crate::model::{Cause, Limits, Misfit, Verdict};
use crate::sandbox::{Crash, Ending, Stop};

/// A loop that prints a byte at a time runs out of time long before it reaches the output limit.
/// Past this size, and far past the answer's, the printing is the better thing to report.
const RUNAWAY_OUTPUT: u64 = 8 << 10;

/// `None` if the program ended well and left an output to check.
pub fn cause(run: &Run, limits: Limits, language: &Language, answer_size: u64) -> Option<Cause> {
    let (ending, usage) = (run.outcome.ending, run.outcome.usage);
    let failed = !matches!(ending, Ending::Exited(0) | Ending::Stopped(_));
    let says = |signs: &[String]| failed && signs.iter().any(|sign| run.stderr.contains(sign));
    let refused = failed && run.outcome.memory_refused;
    if usage.memory > limits.memory || refused || says(&language.out_of_memory) {
        return Some(Cause::OutOfMemory);
    }
    let runaway = run.written > RUNAWAY_OUTPUT + 4 * answer_size;
    Some(match ending {
        Ending::Stopped(Stop::Memory) => Cause::OutOfMemory,
        Ending::Stopped(Stop::Disk) => Cause::TooMuchOutput,
        Ending::Stopped(Stop::Cpu) if runaway => Cause::TooMuchOutput,
        Ending::Stopped(Stop::Cpu) => Cause::TooSlow,
        _ if usage.cpu > limits.time => Cause::TooSlow,
        Ending::Stopped(Stop::Idle) => Cause::Waited,
        Ending::Stopped(Stop::Wall) => Cause::NotJudged,
        Ending::Stopped(Stop::Threads) => Cause::TooManyThreads,
        _ if says(&language.stack_overflow) => Cause::StackOverflow,
        _ if says(&language.aborted) => Cause::Aborted,
        Ending::Crashed(Crash::StackOverflow) => Cause::StackOverflow,
        Ending::Crashed(Crash::BadAccess) => Cause::BadAccess,
        Ending::Crashed(Crash::BadArithmetic) => Cause::BadArithmetic,
        Ending::Crashed(Crash::Aborted) => Cause::Aborted,
        Ending::Crashed(Crash::Trapped) => Cause::Trapped,
        Ending::Crashed(Crash::Killed) => Cause::Signal(9),
        Ending::Crashed(Crash::Signal(number)) => Cause::Signal(number),
        Ending::Exited(0) if run.output.is_some() => return None,
        Ending::Exited(0) if let Some(called) = &run.called => {
            Cause::Call(called.fault(called.misfit.unwrap_or(Misfit::Exited)))
        }
        Ending::Exited(0) => Cause::NoFile {
            created: run.created.clone(),
            printed: run.printed > 0,
        },
        Ending::Exited(code) => Cause::ExitCode(code),
    })
}

pub fn verdict(cause: &Cause) -> Verdict {
    match cause {
        Cause::Rejected => Verdict::WrongAnswer,
        Cause::Call(fault) if fault.misfit == Misfit::Printed => Verdict::WrongAnswer,
        Cause::PartlyRight => Verdict::Partial,
        Cause::TooSlow | Cause::Waited => Verdict::TimeLimit,
        Cause::OutOfMemory => Verdict::MemoryLimit,
        Cause::TooMuchOutput => Verdict::OutputLimit,
        Cause::NoFile { .. } => Verdict::NoOutput,
        Cause::NotJudged => Verdict::NotJudged,
        Cause::StackOverflow
        | Cause::BadAccess
        | Cause::BadArithmetic
        | Cause::Aborted
        | Cause::Trapped
        | Cause::Signal(_)
        | Cause::ExitCode(_)
        | Cause::Call(_)
        | Cause::TooManyThreads => Verdict::RuntimeError,
    }
}
