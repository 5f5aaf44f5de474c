//! Runs the programs that belong to a problem, in the same sandbox as students' own.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::program::Program as Built;
use super::run::{Run, RunRequest};
use super::{Exclusivity, Judge, lacks};
use crate::base::cache::{Key, Kind};
use crate::base::{Data, Explain, describe_fact};
use crate::language::Interpreter;
use crate::model::{Io, Limits, MIB, Text, text};
use crate::problem::{Code, Problem, Program, TaskFile, VALIDATED_FILE, Validator};
use crate::sandbox::{Ending, Stop};

pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MIB,
    stack: 256 * MIB,
    output: 1024 * MIB,
};
/// A tool gets a further second for each time that it has to read this much.
const BYTES_PER_SECOND: u64 = 2 * MIB;
/// For another judge's generators and validators, which were written with no limit in mind, and
/// often for PyPy.
const FOREIGN_TIME: Duration = Duration::from_secs(120);

pub struct Tool {
    pub program: Built,
    pub shown: String,
    pub interpreter: Option<Interpreter>,
    /// It was written for a faster interpreter, which this machine lacks.
    pub has_stand_in: bool,
    /// Of its source and its toolchain.
    pub key: Key,
}

/// A test is the first making of its input. A second shows whether the generator repeats itself.
#[derive(Clone, Copy)]
pub enum Making {
    First,
    Second,
}

/// Where a solution wrote.
pub struct Traces {
    /// The names of the files that it made.
    pub files: Vec<String>,
    pub printed: bool,
    pub complained: bool,
}

impl Tool {
    pub fn request<'a>(
        &'a self,
        input: &'a Data,
        arguments: &'a [String],
        files: &'a [(&'a str, &'a Data)],
    ) -> Result<RunRequest<'a>> {
        let sizes = files
            .iter()
            .map(|(_, data)| data.size())
            .chain([input.size()]);
        let reading = Duration::from_secs(sizes.sum::<std::io::Result<u64>>()? / BYTES_PER_SECOND);
        let limits = Limits {
            time: LIMITS.time + reading,
            ..LIMITS
        };
        Ok(RunRequest {
            arguments,
            files,
            ..RunRequest::new(&self.program, &Io::Standard, input, limits)
        })
    }

    fn request_to_solve<'a>(
        &'a self,
        problem: &'a Problem,
        input: &'a Data,
        files: &'a [(&'a str, &'a Data)],
    ) -> Result<RunRequest<'a>> {
        let mut request = self.request(input, &[], files)?;
        request.beside = problem.io.files();
        request.calls = problem.calls.as_ref();
        request.cutoff = request.cutoff.max(10 * problem.limits.time);
        Ok(request)
    }

    /// Its exit code. Any other end is the problem's fault.
    pub fn exit_code(&self, run: &Run) -> Result<i32> {
        if let Some(lack) = lacks::find(self, run) {
            return Err(lack.into());
        }
        let how = match run.outcome.ending {
            // Python and Java end with 1 on an exception, which some protocols take for "wrong".
            Ending::Exited(1)
                if ["Traceback (most", "Exception in thread"]
                    .iter()
                    .any(|sign| run.stderr.lines().any(|line| line.starts_with(sign))) =>
            {
                text!("crashed", "s-a oprit cu o eroare")
            }
            Ending::Exited(code) => return Ok(code),
            Ending::Crashed(_) | Ending::Stopped(Stop::Threads) => {
                text!("crashed", "s-a oprit cu o eroare")
            }
            Ending::Stopped(Stop::Cpu | Stop::Idle | Stop::Wall) => {
                text!("did not finish in time", "nu a terminat la timp")
            }
            Ending::Stopped(Stop::Memory) => text!("ran out of memory", "a rămas fără memorie"),
            Ending::Stopped(Stop::Disk) => text!("wrote too much", "a scris prea mult"),
        };
        Err(self.fault(how, &run.stderr))
    }

    pub fn expect_success(&self, run: &Run) -> Result<()> {
        match self.exit_code(run)? {
            0 => Ok(()),
            code => {
                let how = text!(
                    "ended with exit code {code}",
                    "s-a încheiat cu codul {code}"
                );
                Err(self.fault(how, &run.stderr))
            }
        }
    }

    pub fn fault(&self, Text { en, ro }: Text, said: &str) -> anyhow::Error {
        let shown = &self.shown;
        let fault = text!("{shown} {en}; correct it", "{shown} {ro}; corectați-l");
        match self.program.without_folder(said.trim()) {
            said if said.is_empty() => fault.into(),
            said => fault
                .then(". ", text!("It said: {said}", "A afișat: {said}"))
                .into(),
        }
    }
}

impl Judge {
    /// Why the input is invalid, if it is.
    pub fn validate(&self, validator: &Validator, input: &Data) -> Result<Option<Text>> {
        match validator {
            Validator::Builtin(reference) => {
                let why = reference.validate(input).err();
                Ok(why.map(|why| describe_fact(&why)))
            }
            Validator::Described(description) => Ok(description.check(&input.read()?).err()),
            Validator::Source {
                code,
                arguments,
                valid,
            } => {
                let tool = self.tool(code)?;
                self.objection(&tool, tool.request(input, arguments, &[])?, *valid)
            }
            Validator::OfFile {
                code,
                arguments,
                env,
            } => {
                let tool = self.tool(code)?;
                let mut files = readable(code, arguments);
                files.push((VALIDATED_FILE, input));
                let request = RunRequest {
                    env,
                    ..as_in_its_own_judge(tool.request(input, arguments, &files)?)
                };
                self.objection(&tool, request, 0)
            }
        }
    }

    /// What a validator says, unless it ends with the code `valid`.
    fn objection(&self, tool: &Tool, request: RunRequest, valid: i32) -> Result<Option<Text>> {
        self.run_tool(request, |run, _| {
            // A failed assertion is the usual way for a validator to say no.
            let ending = run.outcome.ending;
            if matches!(ending, Ending::Stopped(_)) || lacks::find(tool, run).is_some() {
                tool.exit_code(run)?;
            }
            let said = run.stderr.trim().lines().last();
            let said = said.map_or_else(
                || text!("it gave no reason", "nu a dat niciun motiv"),
                Text::verbatim,
            );
            Ok((ending != Ending::Exited(valid))
                .then(|| Text::verbatim(&tool.shown).then(": ", said)))
        })
    }

    /// A generator gets `arguments` and then the seed, if there is one, and prints the input.
    /// Each `making` has a run and a place in the cache of its own.
    pub fn generate(
        &self,
        code: &Code,
        arguments: &[String],
        seed: Option<u32>,
        making: Making,
        scratch: &Path,
    ) -> Result<Data> {
        let tool = self.tool(code)?;
        let arguments = [arguments, seed.map(|seed| seed.to_string()).as_slice()].concat();
        let mut key = match making {
            Making::First => Key::of(&(tool.key, &arguments)),
            Making::Second => Key::of(&(tool.key, &arguments, "second")),
        };
        let files = readable(code, &arguments);
        for (name, data) in &files {
            key = Key::of(&(key, name, Key::of_content(data.open()?)?));
        }
        let nothing = Data::from(Vec::new());
        let mut request = tool.request(&nothing, &arguments, &files)?;
        if seed.is_none() {
            request = as_in_its_own_judge(request);
        }
        self.produce(&tool, key, request, None, scratch)
    }

    /// The solution may use the problem's files, or standard input and output.
    pub fn solve(
        &self,
        solution: &Program,
        problem: &Problem,
        input: &Data,
        scratch: &Path,
    ) -> Result<Data> {
        let code = match solution {
            Program::Builtin(reference) => return Ok(reference.solve(input)?.into()),
            Program::Source(code) => code,
        };
        let tool = self.tool_with(code, Some(problem))?;
        let files = input_file(problem, input);
        let request = tool.request_to_solve(problem, input, &files)?;
        let output = problem.io.files().map(|[_, output]| output);
        let key = Key::of(&(tool.key, &problem.io, Key::of_content(input.open()?)?));
        self.produce(&tool, key, request, output, scratch)
    }

    /// Runs the solution again, to see where it writes.
    pub(super) fn trace_solution(
        &self,
        code: &Code,
        problem: &Problem,
        input: &Data,
    ) -> Result<Traces> {
        let tool = self.tool_with(code, Some(problem))?;
        let files = input_file(problem, input);
        let request = tool.request_to_solve(problem, input, &files)?;
        self.run_tool(request, |run, runner| {
            let mut written = runner.file_names()?;
            written.retain(|name| {
                let is_input = files.iter().any(|(input, _)| input == name);
                !is_input
                    && !tool.program.data.has(name)
                    && !tool.program.folder.path().join(name).exists()
            });
            Ok(Traces {
                files: written,
                printed: run.printed > 0,
                complained: !run.stderr.is_empty(),
            })
        })
    }

    /// What the tool writes to the file `output` or else prints, from the cache if it is there.
    fn produce(
        &self,
        tool: &Tool,
        key: Key,
        request: RunRequest,
        output: Option<&str>,
        scratch: &Path,
    ) -> Result<Data> {
        let cache = &self.options.cache;
        if let Some(kept) = cache
            .get_file(Kind::Tests, key)
            .and_then(|path| Data::File(path).keep_in(scratch).ok())
        {
            return Ok(kept);
        }
        let made = self.run_tool(request, |run, runner| {
            tool.expect_success(run)?;
            if let Some(called) = &run.called
                && let Some(misfit) = called.misfit
            {
                let fault = called.fault(misfit).message();
                return Err(Text::verbatim(&tool.shown).then(": ", fault).into());
            }
            let file = output.map(|name| runner.file(name)).transpose()?.flatten();
            let made = file.as_ref().or(run.output.as_ref());
            Ok(made
                .explain(|| text!("it left no output", "nu a scris nimic"))?
                .keep_in(scratch)?)
        })?;
        cache.put_data(Kind::Tests, key, &made);
        Ok(made)
    }

    /// `read` sees the run while its files are still there. Only the sandbox's failures are retried.
    pub(super) fn run_tool<T>(
        &self,
        request: RunRequest,
        read: impl Fn(&Run, &super::Runner) -> Result<T>,
    ) -> Result<T> {
        self.with_runner(|runner| {
            let run = self.with_exclusivity(Exclusivity::Shared, || runner.run(request))?;
            Ok(read(&run, runner))
        })?
    }
}

/// The package's files that a run with these arguments gets.
fn readable<'a>(code: &'a Code, arguments: &[String]) -> Vec<(&'a str, &'a Data)> {
    let is_wanted = |file: &&TaskFile| {
        !file.is_for_argument || arguments.iter().any(|it| it.ends_with(&file.name))
    };
    let wanted = code.readable.iter().filter(is_wanted);
    wanted
        .map(|file| (file.name.as_str(), &file.data))
        .collect()
}

/// With ample time, and in one folder with its files, since it may look for them beside itself.
fn as_in_its_own_judge(request: RunRequest) -> RunRequest {
    RunRequest {
        cutoff: request.cutoff.max(FOREIGN_TIME),
        beside: request.files.first().map(|_| [VALIDATED_FILE; 2]),
        ..request
    }
}

/// The input under its name, if the problem has files.
fn input_file<'a>(problem: &'a Problem, input: &'a Data) -> Vec<(&'a str, &'a Data)> {
    Vec::from_iter(problem.io.files().map(|[name, _]| (name, input)))
}
