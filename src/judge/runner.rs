//! A place to run one command at a time: a sandbox, an empty work folder and three stream files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use tempfile::TempDir;

use crate::base::{Data, Explain, test_data};
use crate::judge::data_files::Supply;
use crate::judge::program::{Placed, without_folder};
use crate::judge::run::{Run, RunRequest};
use crate::model::{Io, SourceFile, text};
use crate::problem::WORK_FOLDER;
use crate::sandbox::{self, Budget, Ending, Role, RunOutcome, RunSpec, Sandbox, Streams, path_in};

/// An output up to this size is read in one go.
const HELD_OUTPUT: u64 = 1 << 16;

pub struct Runner {
    sandbox: Box<dyn Sandbox>,
    work: PathBuf,
    no_input: File,
    stdin: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
    /// Holds all of these. Declared after the sandbox, so that it outlives the launcher.
    _folder: TempDir,
}

impl Runner {
    pub fn new(folder: TempDir, sandbox: Box<dyn Sandbox>) -> io::Result<Self> {
        let runner = Self {
            sandbox,
            work: folder.path().join(WORK_FOLDER),
            no_input: File::open(sandbox::EMPTY_FILE)?,
            stdin: folder.path().join("stdin"),
            stdout: folder.path().join("stdout"),
            stderr: folder.path().join("stderr"),
            _folder: folder,
        };
        fs::create_dir(&runner.work)?;
        Ok(runner)
    }

    /// Returns the first `keep` bytes of what the compiler said on either stream.
    pub fn compile(
        &mut self,
        spec: &RunSpec,
        piped: Option<&SourceFile>,
        keep: u64,
    ) -> Result<(RunOutcome, Vec<u8>)> {
        let log = File::create(&self.stdout)?;
        let pipe = piped.map(pipe_with).transpose()?;
        let streams = Streams {
            stdin: pipe.as_ref().unwrap_or(&self.no_input),
            stdout: &log,
            stderr: &log,
        };
        let outcome = self.sandbox.run(spec, streams)?;
        self.ensure_it_had_room(outcome)?;
        Ok((outcome, Data::File(self.stdout.clone()).start(keep)?))
    }

    pub fn run(&mut self, request: RunRequest) -> Result<Run> {
        match request.calls {
            Some(calls) => super::calls::exchange::run(self, request, calls),
            None => self.run_program(request),
        }
    }

    /// With the input as it is.
    ///
    /// A program's own data must not stand in for its test. So one that leaves its standard input
    /// unread, as `if exists("mine.txt")` makes it do, is run without that data.
    pub fn run_program(&mut self, request: RunRequest) -> Result<Run> {
        let with_data = self.run_with(request, Supply::All)?;
        if !request.program.data.may_ignore_input || !with_data.has_ignored_input {
            return Ok(with_data);
        }
        let without = self.run_with(request, Supply::OnlyGiven)?;
        let has_failed_early = with_data.outcome.ending != Ending::Exited(0);
        if has_failed_early && without.has_ignored_input {
            // It needs its data, and the failure to show is the one that it has with it.
            return self.run_with(request, Supply::All);
        }
        Ok(without)
    }

    fn run_with(&mut self, request: RunRequest, supply: Supply) -> Result<Run> {
        self.clear_work().explain(|| {
            text!(
                "cannot empty the work folder",
                "nu se poate goli dosarul de lucru"
            )
        })?;
        let (stdin, mut input_size) = self.lay_input(request).explain(|| {
            text!(
                "cannot copy the test's input",
                "nu se poate copia intrarea testului"
            )
        })?;
        for (name, data) in request.files {
            let path = self.work.join(name);
            if let Some(folder) = path.parent().filter(|it| *it != self.work) {
                fs::create_dir_all(folder)?;
            }
            input_size += data.copy_to(&mut File::create(path)?)?;
        }
        let program = request.program;
        let (command, mut placed) = match request.beside {
            None if program.data.is_empty() => (program.command.clone(), Placed::default()),
            names => (
                program.command_in(&self.work),
                program.place_in(&self.work, names.as_ref().map_or(&[], |it| it))?,
            ),
        };
        program.data.lay(supply, &self.work, &mut placed)?;
        // A hard link has the rights of its original, but a copy has not.
        let executable = placed
            .paths
            .iter()
            .filter(|it| command.first().is_some_and(|first| *it == Path::new(first)));
        let (stdout, stderr) = (File::create(&self.stdout)?, File::create(&self.stderr)?);
        let streams = Streams {
            stdin: request
                .pipes
                .map_or(stdin.as_ref().unwrap_or(&self.no_input), |ends| &ends.reads),
            stdout: request.pipes.map_or(&stdout, |ends| &ends.writes),
            stderr: &stderr,
        };
        let spec = RunSpec {
            readable: program.readable.iter().chain(executable).cloned().collect(),
            command: [&command, request.arguments].concat(),
            env: [&program.env, request.env].concat(),
            folder: self.work.clone(),
            role: Role::Program,
            budget: budget(request, input_size, &placed),
        };
        let outcome = self.sandbox.run(&spec, streams)?;
        self.ensure_it_had_room(outcome)?;

        let (printed, complained) = (stdout.metadata()?.len(), stderr.metadata()?.len());
        let mut run = Run {
            outcome,
            output: None,
            created: Vec::new(),
            called: None,
            has_ignored_input: match &stdin {
                Some(file) if program.data.may_ignore_input => is_unread(file)?,
                _ => false,
            },
            printed,
            written: printed + complained,
            stderr: without_folder(
                &both_ends(&self.stderr, complained, request.stderr_end)?,
                &self.work,
            ),
        };
        self.collect_output(&mut run, request.io, &placed)?;
        if sandbox::WRITES_CRLF {
            let as_on_linux = |output| test_data::with_unix_lines(output, &self.work);
            run.output = run.output.as_ref().map(as_on_linux).transpose()?;
        }
        Ok(run)
    }

    /// All that the last run wrote to standard output.
    pub fn stdout(&self) -> Data {
        Data::File(self.stdout.clone())
    }

    /// All that the last run wrote to standard error.
    pub fn stderr(&self) -> Data {
        Data::File(self.stderr.clone())
    }

    /// A file that the last run left. It can be read until the next one.
    pub fn file(&self, name: &str) -> io::Result<Option<Data>> {
        read_back(path_in(&self.work, name)?)
    }

    /// All that the last run's folder holds, sorted.
    pub fn file_names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.work)? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
        names.sort();
        Ok(names)
    }

    /// A compiler that fails on a full disk frees some of it before anyone can look.
    pub fn ensure_room(&self, bytes: u64) -> Result<()> {
        match sandbox::free_space(&self.work)? >= bytes {
            true => Ok(()),
            false => Err(self.full_disk()),
        }
    }

    /// What a command writes to a full disk is cut short, even if it ends well.
    fn ensure_it_had_room(&self, outcome: RunOutcome) -> Result<()> {
        match outcome.disk_was_full {
            true => Err(self.full_disk()),
            false => Ok(()),
        }
    }

    fn full_disk(&self) -> Error {
        anyhow!(text!(
            "the disk that holds {shown} is full. Free some space, or set TMPDIR to another folder",
            "discul pe care se află {shown} este plin. Eliberați spațiu sau puneți alt dosar în TMPDIR",
            shown = self.work.display()
        ))
    }

    fn clear_work(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.work)? {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(())
    }

    /// Returns the standard input, if the test goes there, and how many bytes went in the work folder.
    /// The input is always a copy, so that the program learns nothing of where the tests are kept.
    fn lay_input(&self, request: RunRequest) -> io::Result<(Option<File>, u64)> {
        let copy_to = |path: &Path| request.input.copy_to(&mut File::create(path)?);
        let stdin = match (request.io, request.ready_stdin) {
            (Io::Interactive | Io::Files { .. }, _) => None,
            (_, Some(ready)) => Some(File::open(ready)?),
            (_, None) => {
                copy_to(&self.stdin)?;
                Some(File::open(&self.stdin)?)
            }
        };
        let in_folder =
            (request.io.files()).map(|[input, _]| copy_to(&path_in(&self.work, input)?));
        Ok((stdin, in_folder.transpose()?.unwrap_or(0)))
    }

    /// The files that the program itself has made.
    fn created(&self, input: &str, placed: &Placed) -> io::Result<Vec<String>> {
        let mut names = self.file_names()?;
        names.retain(|name| name != input && !placed.paths.contains(&self.work.join(name)));
        Ok(names)
    }

    /// From the problem's file or from standard output, whichever counts.
    fn collect_output(&self, run: &mut Run, io: &Io, placed: &Placed) -> io::Result<()> {
        let needs_file = matches!(io, Io::Files { .. });
        if let Some([input, output]) = io.files() {
            match self.file(output)? {
                Some(data) if needs_file || data.size()? > 0 => {
                    run.written += data.size()?;
                    run.output = Some(data);
                }
                None if needs_file || run.printed == 0 => {
                    run.created = self.created(input, placed)?
                }
                _ => {}
            }
        }
        if run.output.is_none() && !needs_file {
            run.output = Some(held_if_small(&self.stdout, run.printed)?);
        }
        Ok(())
    }
}

/// Unlike a file, it cannot be read again under the name /dev/stdin.
fn pipe_with(source: &SourceFile) -> io::Result<File> {
    let ((reader, mut writer), bytes) = (sandbox::pipe()?, source.bytes.clone());
    // The write fails only if the compiler has ended without reading, and its outcome tells of that.
    std::thread::Builder::new().spawn(move || writer.write_all(&bytes))?;
    Ok(reader)
}

/// The program shared this file's position. A blank input gives it nothing to read.
fn is_unread(mut stdin: &File) -> io::Result<bool> {
    if stdin.stream_position()? > 0 {
        return Ok(false);
    }
    let mut start = Vec::new();
    stdin.take(HELD_OUTPUT).read_to_end(&mut start)?;
    Ok(!start.trim_ascii().is_empty())
}

/// `None` if the program left no plain file of that name.
fn read_back(path: PathBuf) -> io::Result<Option<Data>> {
    let Some(metadata) = path.symlink_metadata().ok().filter(fs::Metadata::is_file) else {
        return Ok(None);
    };
    // `open` with no mode argument creates a file that its own owner may not read.
    let held = held_if_small(&path, metadata.len()).or_else(|_| {
        sandbox::make_executable(&path)?;
        held_if_small(&path, metadata.len())
    });
    held.map(Some)
}

/// A large file is opened too, to show that it can be read.
fn held_if_small(path: &Path, size: u64) -> io::Result<Data> {
    if size == 0 {
        return Ok(Vec::new().into());
    }
    let mut file = File::open(path)?;
    if size > HELD_OUTPUT {
        return Ok(Data::File(path.to_owned()));
    }
    let mut bytes = vec![0; size as usize];
    file.read_exact(&mut bytes)?;
    Ok(bytes.into())
}

fn budget(request: RunRequest, input_size: u64, placed: &Placed) -> Budget {
    let limits = request.limits;
    let laid = request
        .files
        .iter()
        .map(|(name, _)| name.split('/').count());
    Budget {
        cpu: request.cutoff,
        idle: request.patience,
        wall: request.longest_wall(),
        memory: limits.memory,
        stack: match request.program.asks_for_stack {
            true => limits.stack.max(limits.memory),
            false => limits.stack,
        },
        has_shadow: request.program.has_shadow,
        file_size: limits.output + request.program.data.largest(),
        disk: limits.output + input_size + placed.size,
        files: Budget::MAX_FILES + placed.count + laid.sum::<usize>(),
    }
}

fn both_ends(path: &Path, size: u64, end: u64) -> io::Result<String> {
    let mut kept = Vec::new();
    if size > 0 {
        let mut file = File::open(path)?;
        if size > 2 * end {
            (&mut file).take(end).read_to_end(&mut kept)?;
            kept.extend("\n…\n".bytes());
            file.seek(SeekFrom::Start(size - end))?;
        }
        file.take(2 * end).read_to_end(&mut kept)?;
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}
