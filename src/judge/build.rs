//! Turns source files into a [`Program`], with the compiler inside the sandbox.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::kit::Kit;
use super::{Company, Judge};
use crate::language::{Layout, Toolchain};
use crate::model::{Limits, MIB, Text, text};
use crate::sandbox::{self, Budget, Ending, Role, RunOutcome, RunSpec, Stop};

const BUDGET: Budget = Budget {
    cpu: Duration::from_secs(20),
    idle: Duration::MAX,
    wall: Duration::from_secs(600),
    memory: 2048 * MIB,
    stack: 64 * MIB,
    file_size: 64 * MIB,
    disk: 128 * MIB,
};
const KEPT_OUTPUT: u64 = 8 << 10;
/// What compilers say when the machine runs out of memory, space, processes or files.
const MACHINE_TROUBLE: &[&str] = &[
    "Killed",
    "signal 9",
    "SIGKILL",
    "Cannot allocate memory",
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
];

pub enum Build {
    Ready {
        program: Program,
        warnings: String,
    },
    /// Through the source's fault.
    Failed {
        message: Text,
        output: String,
    },
}

/// Something that can be run. Its files are removed on drop.
pub struct Program {
    pub command: Vec<String>,
    pub env: Vec<String>,
    pub readable: Vec<PathBuf>,
    /// The memory that its code and globals span, if it is native.
    pub static_size: Option<u64>,
    folder: Folder,
}

struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Program {
    pub fn folder(&self) -> &Path {
        &self.folder.0
    }

    fn in_folder(folder: Folder, kit: &Kit, layout: &Layout, limits: Limits) -> Result<Self> {
        let native = folder.0.join(Toolchain::PROGRAM);
        let executable = sandbox::inspect(&native);
        if executable.is_some() {
            sandbox::make_executable(&native)?;
        }
        let mut readable = vec![folder.0.clone()];
        if executable.is_none_or(|executable| executable.needs_libraries) {
            readable.extend_from_slice(&kit.runtime_paths);
        }
        Ok(Self {
            command: kit.toolchain.run_command(&folder.0, layout, limits),
            env: kit.toolchain.language.env.clone(),
            readable,
            static_size: executable.map(|executable| executable.size),
            folder,
        })
    }
}

/// `limits` are the problem's, which some runtimes take as arguments. An error is our own failure.
pub fn build(judge: &Judge, kit: &Kit, layout: &Layout, limits: Limits) -> Result<Build> {
    match attempt(judge, kit, layout, limits, Company::Others)? {
        // A source can put any words in a compiler's mouth, so they only prompt a second look.
        Build::Failed { output, .. }
            if MACHINE_TROUBLE.iter().any(|sign| output.contains(sign)) =>
        {
            kit.self_test(judge, 1)
                .context("the compiler has stopped working")?;
            attempt(judge, kit, layout, limits, Company::Alone)
        }
        built => Ok(built),
    }
}

pub fn attempt(
    judge: &Judge,
    kit: &Kit,
    layout: &Layout,
    limits: Limits,
    company: Company,
) -> Result<Build> {
    let folder = Folder(judge.new_folder()?);
    write_sources(&folder.0, layout).context("cannot copy the source to the work folder")?;
    let command = kit.toolchain.compile_command(layout);
    let mut output = String::new();
    if !command.is_empty() {
        let spec = RunSpec {
            command,
            env: kit.toolchain.compile_env(),
            folder: folder.0.clone(),
            readable: kit.compiler_paths.clone(),
            role: Role::Compiler,
            budget: BUDGET,
        };
        let (outcome, said) = judge.at_station(|station| {
            let (outcome, said) =
                judge.in_company(company, || station.compile(&spec, KEPT_OUTPUT))?;
            if outcome.ending != Ending::Exited(0) {
                station.ensure_room(BUDGET.file_size / 4)?;
            }
            Ok((outcome, said))
        })?;
        output = String::from_utf8_lossy(&said).replace(&format!("{}/", folder.0.display()), "");
        if outcome.ending != Ending::Exited(0) {
            let message = why_it_failed(outcome, &output)?;
            return Ok(Build::Failed { message, output });
        }
    }
    let program = Program::in_folder(folder, kit, layout, limits)?;
    if program
        .command
        .first()
        .is_some_and(|first| !Path::new(first).exists())
    {
        let message = text!(
            "the source compiles, but it is a library or a unit and not a program",
            "sursa se compilează, dar este o bibliotecă sau un unit, nu un program",
        );
        return Ok(Build::Failed { message, output });
    }
    Ok(Build::Ready {
        program,
        warnings: output,
    })
}

fn write_sources(folder: &Path, layout: &Layout) -> std::io::Result<()> {
    for file in &layout.files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &file.bytes)?;
    }
    Ok(())
}

/// An error if the machine is to blame, and not the source.
fn why_it_failed(outcome: RunOutcome, output: &str) -> Result<Text> {
    let seconds = BUDGET.cpu.as_secs();
    Ok(match outcome.ending {
        _ if outcome.usage.cpu >= BUDGET.cpu => text!(
            "the compiler was stopped after {seconds} seconds of work",
            "compilatorul a fost oprit după {seconds} de secunde de lucru",
        ),
        ending if ending == Ending::Stopped(Stop::Memory) || outcome.memory_refused => text!(
            "the compiler ran out of memory; look for a huge array with initial values",
            "compilatorul a rămas fără memorie; caută un tablou uriaș cu valori inițiale",
        ),
        ending
            if ending == Ending::Stopped(Stop::Disk)
                || output.contains("File size limit exceeded") =>
        {
            text!(
                "the compiled program is too large; a big array with initial values is stored whole, \
             so fill it when the program starts",
                "programul compilat este prea mare; un tablou mare cu valori inițiale este stocat în \
             întregime, deci completează-l la pornirea programului",
            )
        }
        Ending::Stopped(_) => bail!("the machine was too busy to run the compiler. Grade again"),
        Ending::Crashed(sandbox::Crash::Killed) => {
            bail!("the compiler was killed, perhaps for lack of memory. Grade with fewer --jobs")
        }
        _ => match first_error(output) {
            Some(error) => text!("does not compile: {error}", "nu se compilează: {error}"),
            None => text!("does not compile", "nu se compilează"),
        },
    })
}

fn first_error(output: &str) -> Option<String> {
    const SIGNS: [&str; 4] = ["undefined reference", "error:", "error[", "fatal:"];
    let mut own_lines = output.lines().filter(|line| !line.starts_with(' '));
    let line =
        own_lines.find(|line| SIGNS.iter().any(|sign| line.to_lowercase().contains(sign)))?;
    Some(line.chars().take(160).collect())
}
