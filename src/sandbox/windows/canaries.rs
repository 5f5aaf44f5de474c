//! Finds out what the sandbox stops on this machine.
//!
//! cairn starts itself in the sandbox as a probe, which tries each forbidden deed on something that
//! was made for the purpose. A protection is claimed only if Windows refused the deed. The
//! probe also shows in which [`Manner`] programs and compilers can be started here.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, process};

use serde::{Deserialize, Serialize};
use windows_sys::Win32::Foundation::ERROR_NOT_ENOUGH_QUOTA;

use super::run::{Jobs, Manner};
use super::sys::host;
use super::sys::process::Console;
use crate::base::Cancel;
use crate::model::{MIB, Mechanisms, Protections, Text, text};
use crate::sandbox::{
    Abilities, Backend, Budget, Ending, Error, Role, RunOutcome, RunSpec, Sandbox, Scratch, Streams,
};

const PROBE_ARG: &str = "--sandbox-probe";
const BUDGET: Budget = Budget {
    cpu: Duration::from_secs(20),
    idle: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: 256 * MIB,
    stack: MIB,
    has_shadow: false,
    file_size: MIB,
    disk: MIB,
    files: Budget::MAX_FILES,
};
/// The probe fills this file in, and makes another. A program has to be able to do both in its folder.
const FINDINGS: &str = "findings.json";

/// What a probe is started for.
#[derive(Serialize, Deserialize)]
enum Task {
    Try(Canaries),
    /// As a compiler does.
    StartHelper,
    Nothing,
}

#[derive(Serialize, Deserialize)]
struct Canaries {
    file: PathBuf,
    port: u16,
    /// The probe asks for the right to end it, and does not use that right.
    process: u32,
}

#[derive(Clone)]
struct Windows {
    abilities: Abilities,
    manner: Manner,
}

impl Backend for Windows {
    fn abilities(&self) -> &Abilities {
        &self.abilities
    }

    fn open(&self, cancel: Cancel) -> Box<dyn Sandbox> {
        let manner = self.manner;
        Box::new(Jobs { manner, cancel })
    }
}

pub fn probe() -> Result<Box<dyn Backend>, Error> {
    static FOUND: OnceLock<Windows> = OnceLock::new();
    host::hide_crash_dialogs();
    let found = FOUND.get().cloned().map_or_else(find_what_works, Ok)?;
    Ok(Box::new(FOUND.get_or_init(|| found).clone()))
}

fn find_what_works() -> Result<Windows, Error> {
    let mut manner = Manner {
        keeps_programs_from_desktop: true,
        compilers_console: Console::Hidden,
    };
    let abilities = match probe_as_program(manner) {
        Ok(abilities) => abilities,
        Err(_) => {
            manner.keeps_programs_from_desktop = false;
            probe_as_program(manner)?
        }
    };
    // If none works, the first stays, and each language's own test says how it fails.
    for compilers_console in [Console::Hidden, Console::Shared, Console::Absent] {
        let other = Manner {
            compilers_console,
            ..manner
        };
        if probe_as_compiler(other).is_ok_and(|ending| ending == Ending::Exited(0)) {
            manner = other;
            break;
        }
    }
    Ok(Windows { abilities, manner })
}

fn start_probe(
    manner: Manner,
    role: Role,
    folder: &Path,
    task: &Task,
) -> Result<RunOutcome, Error> {
    let spec = RunSpec {
        command: vec![
            env::current_exe()?.to_string_lossy().into_owned(),
            PROBE_ARG.into(),
            serde_json::to_string(task).map_err(io::Error::from)?,
        ],
        env: Vec::new(),
        folder: folder.to_owned(),
        readable: Vec::new(),
        role,
        budget: BUDGET,
    };
    let nothing = &(File::options().read(true).write(true)).open(super::EMPTY_FILE)?;
    let streams = Streams {
        stdin: nothing,
        stdout: nothing,
        stderr: nothing,
    };
    let cancel = Cancel::default();
    Jobs { manner, cancel }.run(&spec, streams)
}

fn probe_as_compiler(manner: Manner) -> Result<Ending, Error> {
    let scratch = Scratch::on_disk()?;
    let folder = scratch.path().join("work");
    fs::create_dir(&folder)?;
    Ok(start_probe(manner, Role::Compiler, &folder, &Task::StartHelper)?.ending)
}

fn probe_as_program(manner: Manner) -> Result<Abilities, Error> {
    let scratch = Scratch::on_disk()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let canaries = Canaries {
        file: scratch.path().join("canary"),
        port: listener.local_addr()?.port(),
        process: process::id(),
    };
    fs::write(&canaries.file, "canary")?;
    let folder = scratch.path().join("work");
    fs::create_dir(&folder)?;
    File::create(folder.join(FINDINGS))?;
    let outcome = start_probe(manner, Role::Program, &folder, &Task::Try(canaries))?;
    let findings = fs::read(folder.join(FINDINGS)).unwrap_or_default();
    let protections: Protections = serde_json::from_slice(&findings).map_err(|_| {
        let ending = outcome.ending;
        Error::Start(format!("the sandbox's probe ended as {ending:?}"))
    })?;
    let means = [
        (
            protections.writing,
            text!("a token of low integrity", "un token cu integritate redusă"),
        ),
        (
            outcome.memory_refused,
            text!("a job object", "un obiect job"),
        ),
    ];
    Ok(Abilities {
        protections,
        means: Vec::from_iter(
            means
                .into_iter()
                .filter_map(|(holds, it)| holds.then_some(it)),
        ),
        gaps: Vec::from_iter((!protections.is_complete()).then(gap)),
        fixed_addresses: false,
        sees_requests: outcome.memory_refused,
    })
}

fn gap() -> Text {
    text!(
        "Windows confines a program only in part, and never guards files on a memory stick or a \
         network drive. For programs that you do not trust, use cairn in WSL2: run `wsl --install` \
         as an administrator, restart, open Ubuntu, install cairn for Linux there, and run `cairn open`.",
        "Windows izolează un program doar în parte și nu apără niciodată fișierele de pe un stick sau \
         din rețea. Pentru programe în care nu aveți încredere, folosiți cairn în WSL2: rulați \
         `wsl --install` ca administrator, reporniți, deschideți Ubuntu, instalați acolo cairn pentru \
         Linux și rulați `cairn open`."
    )
}

/// Does a probe's work if this process was started as one. Call it first thing in `main`.
pub fn serve_if_launcher() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    (arguments.next()? == PROBE_ARG).then_some(())?;
    let task = arguments.next().unwrap_or_default();
    let is_done = match serde_json::from_slice(task.as_encoded_bytes()) {
        Ok(Task::Try(canaries)) => try_each(canaries).is_ok(),
        Ok(Task::StartHelper) => start_helper().is_ok_and(|status| status.success()),
        Ok(Task::Nothing) => true,
        Err(_) => false,
    };
    Some(if is_done {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn start_helper() -> io::Result<ExitStatus> {
    let task = serde_json::to_string(&Task::Nothing)?;
    Command::new(env::current_exe()?)
        .args([PROBE_ARG, &task])
        .status()
}

fn try_each(
    Canaries {
        file,
        port,
        process,
    }: Canaries,
) -> io::Result<()> {
    let protections = Protections {
        reading: was_refused(fs::read(&file)),
        writing: cannot_change(&file),
        network: was_refused(TcpStream::connect((Ipv4Addr::LOCALHOST, port))),
        processes: was_refused(start_helper()) && was_refused(host::ask_to_end(process)),
        mechanisms: Mechanisms::default(),
    };
    // The job tells cairn if it refuses. The memory is never touched.
    let mut too_much = Vec::<u8>::new();
    let _ = too_much.try_reserve(BUDGET.reservable(Role::Program) as usize);
    std::hint::black_box(too_much);
    File::create_new("made")?;
    fs::write(FINDINGS, serde_json::to_vec(&protections)?)
}

fn cannot_change(file: &Path) -> bool {
    was_refused(fs::write(file, "changed"))
        && was_refused(fs::write(file.with_extension("new"), "made"))
        && was_refused(fs::remove_file(file))
}

/// Any other failure proves nothing.
fn was_refused<T>(attempt: io::Result<T>) -> bool {
    attempt.is_err_and(|error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(ERROR_NOT_ENOUGH_QUOTA.cast_signed())
    })
}
