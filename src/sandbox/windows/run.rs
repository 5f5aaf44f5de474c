//! Starts one command in a job of its own, in a folder that is open to it while it runs.

use std::io;
use std::path::Path;

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DISABLED_BY_POLICY, ERROR_ACCESS_DISABLED_NO_SAFER_UI_BY_POLICY,
    ERROR_BAD_EXE_FORMAT, ERROR_COMMITMENT_LIMIT, ERROR_NOT_ENOUGH_MEMORY, ERROR_NOT_ENOUGH_QUOTA,
    ERROR_VIRUS_DELETED, ERROR_VIRUS_INFECTED,
};

use super::sys::integrity::{self, Label};
use super::sys::is_one_of;
use super::sys::job::Job;
use super::sys::process::{self, Console, Plan};
use super::watch::{KnownStreams, Watch};
use super::{command_line, executable, retry};
use crate::base::Cancel;
use crate::model::{Text, Usage, text};
use crate::sandbox::{Ending, Error, Role, RunOutcome, RunSpec, Sandbox, Stop, Streams};

/// How Windows refuses an executable whose globals are too large to load.
const TOO_LARGE: [u32; 4] = [
    ERROR_BAD_EXE_FORMAT,
    ERROR_COMMITMENT_LIMIT,
    ERROR_NOT_ENOUGH_MEMORY,
    ERROR_NOT_ENOUGH_QUOTA,
];

/// Each verdict of Smart App Control, and of the policies that schools build on it.
const APP_CONTROL: std::ops::RangeInclusive<i32> = 4550..=4559;

/// How commands are started. Not every way works on every machine, so the probe chooses.
#[derive(Clone, Copy)]
pub struct Manner {
    /// A job inside another job may not have these limits.
    pub keeps_programs_from_desktop: bool,
    /// With none, each process that a compiler starts would open a window.
    pub compilers_console: Console,
}

pub struct Jobs {
    pub manner: Manner,
    pub cancel: Cancel,
}

impl Sandbox for Jobs {
    fn run(&mut self, spec: &RunSpec, streams: Streams) -> Result<RunOutcome, Error> {
        let program = spec.command.first().map_or("", String::as_str);
        let cannot_run = |error| match prohibition(&error) {
            Some(why) => Error::Forbidden(why),
            None => Error::Start(format!("cannot run {program}: {error}")),
        };
        integrity::label(&spec.folder, Label::Open).map_err(cannot_run)?;
        let outcome = self.run_in_job(program, spec, streams);
        integrity::label(&spec.folder, Label::Closed).map_err(cannot_run)?;
        outcome.map_err(cannot_run)?.ok_or(Error::Cancelled)
    }
}

impl Jobs {
    /// `None` if it was cancelled.
    fn run_in_job(
        &self,
        program: &str,
        spec: &RunSpec,
        streams: Streams,
    ) -> io::Result<Option<RunOutcome>> {
        // A batch file would have a shell read its arguments, among them students' file names.
        if !program.to_lowercase().ends_with(".exe") {
            return Err(io::Error::other("only an .exe can run in the sandbox"));
        }
        let reservable = spec.budget.reservable(spec.role);
        let job = Job::new(reservable, spec.role == Role::Program)?;
        if spec.role == Role::Program && self.manner.keeps_programs_from_desktop {
            job.keep_from_desktop()?;
        }
        let known_streams = KnownStreams::of(streams);
        let plan = Plan {
            program,
            line: &command_line::line(&spec.command),
            environment: &command_line::environment(spec),
            folder: &spec.folder,
            streams,
            console: match spec.role {
                Role::Program => Console::Absent,
                Role::Compiler => self.manner.compilers_console,
            },
        };
        match retry::while_held(|| process::spawn(&plan, &job)) {
            Ok(child) => Watch::new(spec, known_streams, job, child).until_end(&self.cancel),
            Err(error) if is_too_large(program, spec, &error) => Ok(Some(RunOutcome {
                ending: Ending::Stopped(Stop::Memory),
                usage: Usage::default(),
                reservable,
                memory_refused: true,
                disk_was_full: false,
            })),
            Err(error) => Err(error),
        }
    }
}

/// Which of the machine's rules refused a program, if one did.
fn prohibition(error: &io::Error) -> Option<Text> {
    let code = error.raw_os_error()?;
    let by_policy = [
        ERROR_ACCESS_DISABLED_BY_POLICY,
        ERROR_ACCESS_DISABLED_NO_SAFER_UI_BY_POLICY,
    ];
    if APP_CONTROL.contains(&code) {
        Some(text!(
            "Smart App Control, or the school's App Control policy, does not let Windows run newly compiled programs (error {code}). Grade in WSL2 or on another computer, or ask whoever looks after this one",
            "Smart App Control sau politica App Control a școlii nu lasă Windows să ruleze programe abia compilate (eroarea {code}). Evaluați în WSL2 ori pe alt calculator sau întrebați administratorul"
        ))
    } else if is_one_of(error, &by_policy) {
        Some(text!(
            "AppLocker or a group policy does not let Windows run programs from this folder (error {code}). Ask the administrator for a folder where they may run, and set TMPDIR to it",
            "AppLocker sau o politică de grup nu lasă Windows să ruleze programe din acest dosar (eroarea {code}). Cereți administratorului un dosar în care pot rula și puneți-l în TMPDIR"
        ))
    } else if is_one_of(error, &[ERROR_VIRUS_INFECTED, ERROR_VIRUS_DELETED]) {
        Some(text!(
            "the antivirus did not let the program run (error {code}). Read its report and the source before you allow it",
            "antivirusul nu a lăsat programul să ruleze (eroarea {code}). Citiți raportul lui și sursa înainte să îl permiteți"
        ))
    } else {
        None
    }
}

fn is_too_large(program: &str, spec: &RunSpec, error: &io::Error) -> bool {
    is_one_of(error, &TOO_LARGE)
        && executable::inspect(Path::new(program)).is_some_and(|it| it.size > spec.budget.memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::describe_fact;

    #[test]
    fn a_rule_that_refuses_a_program_is_named_in_both_languages() {
        let named = |code| prohibition(&io::Error::from_raw_os_error(code));
        for (code, rule) in [
            (4551, "Smart App Control"),
            (1260, "AppLocker"),
            (225, "antivirus"),
        ] {
            let why = describe_fact(&Error::Forbidden(named(code).unwrap()).into());
            assert!(
                why.en.contains(rule) && why.ro.contains("eroarea"),
                "{why:?}"
            );
        }
        assert_eq!(named(2), None);
    }
}
