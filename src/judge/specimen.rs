//! Builds a copy of a program to be examined, and runs it. No verdict ever comes of such a run.
//!
//! A specimen is built in the dialect that its original was judged in, and runs in the same sandbox.
//! A checked one has its language's `checked` flags, and more memory to pay for them.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{Build, Builder};
use super::dialects::Source;
use super::program::Program;
use super::ready_toolchain::ReadyToolchain;
use super::recipe::Recipe;
use super::run::RunRequest;
use super::{Exclusivity, Job, Judge, compiler, dialogue, headers, wrong_output};
use crate::base::encoding;
use crate::language::Variant;
use crate::model::{Limits, MIB, Usage};
use crate::problem::{Checker, Problem, Test};
use crate::sandbox::Ending;

/// A sanitizer keeps freed memory for a while, and pads every block.
const CHECKING_MEMORY: u64 = 320 * MIB;
/// Enough for a sanitizer's longest report.
const STDERR_END: u64 = 64 << 10;
const KEPT_OUTPUT: u64 = 4 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    Off,
    On,
}

pub struct Specimen<'a> {
    judge: &'a Judge,
    problem: &'a Problem,
    recipe: Recipe,
    program: Program,
    limits: Limits,
    pub warnings: String,
}

/// What one run of a [`Specimen`] did.
pub struct Observed {
    pub ending: Ending,
    pub usage: Usage,
    /// It ended well, and the test's checker accepts its output.
    pub has_passed: bool,
    /// The start of its output, and a hash of all its words. Only of a run that ended well.
    pub output: String,
    pub output_hash: Option<u64>,
    pub stderr: String,
}

impl Judge {
    /// `None` if it does not compile, or this machine cannot make such a build.
    pub fn specimen<'a>(
        &'a self,
        job: Job<'a>,
        dialect: Option<&str>,
        checks: Checks,
    ) -> Result<Option<Specimen<'a>>> {
        let (id, problem) = (&job.submission.language, &job.suite.problem);
        let ready = match checks {
            Checks::Off => self.ready_toolchain(id)?,
            Checks::On => match self.checked_toolchain(id) {
                Some(ready) => ready,
                None => return Ok(None),
            },
        };
        let language = &ready.toolchain.language;
        let Some(dialect) = language.dialect(dialect.unwrap_or_default()) else {
            return Ok(None);
        };
        let mut limits = problem.limits.with(language.allowance);
        let source = Source::of_job(self, job);
        let mut layout = source.layout().clone();
        if let (Checks::On, Some(main)) = (checks, layout.files.first_mut()) {
            let epilogue = language.checked.epilogue.as_bytes();
            main.bytes = [&main.bytes[..], b"\n", epilogue].concat().into();
            limits.memory = 2 * limits.memory + CHECKING_MEMORY;
        }
        let defines = problem.defines();
        let builder = Builder {
            judge: self,
            recipe: Recipe {
                ready,
                variant: Variant { dialect, defines },
            },
            layout: &layout,
            data: source.data(),
            limits: problem.limits,
            asked_at: Instant::now(),
            watch: None,
        };
        let Some(Build::Ready { program, warnings }) = build(&builder)? else {
            return Ok(None);
        };
        Ok(Some(Specimen {
            judge: self,
            problem,
            recipe: builder.recipe,
            program,
            limits,
            warnings,
        }))
    }

    pub fn has_checked_build(&self, language: &str) -> bool {
        self.checked_toolchain(language).is_some()
    }

    fn checked_toolchain(&self, id: &str) -> Option<Arc<ReadyToolchain>> {
        let set_up = || {
            let row = self.languages().get(id)?.checked_row()?;
            let ready = ReadyToolchain::set_up(self, &row).ok()?;
            let symbolizer = ready.toolchain.symbolizer_command(Path::new(""));
            symbolizer.is_some().then_some(ready)
        };
        self.checked.get(id)?.get_or_init(set_up).clone()
    }
}

/// A copy that does not compile blames nobody, so it gets no second try.
fn build(builder: &Builder) -> Result<Option<Build>> {
    if let Some(ready) = builder.recall()? {
        return Ok(Some(ready));
    }
    let includes = builder.includes();
    let header = includes.and_then(|it| headers::on_demand(builder.judge, &builder.recipe, it));
    builder
        .compile(header.as_ref(), Exclusivity::Shared)
        .map(Some)
}

impl Specimen<'_> {
    /// It is stopped after `time` on the processor, on top of its runtime's allowance.
    pub fn run(&self, test: &Test, env: &[String], time: Duration) -> Result<Observed> {
        let (judge, problem) = (self.judge, self.problem);
        let allowance = Duration::from_millis(self.recipe.language().allowance.time_ms.into());
        let request = RunRequest {
            cutoff: time + allowance,
            env,
            stderr_end: STDERR_END,
            calls: problem.calls.as_ref(),
            ..RunRequest::new(&self.program, &problem.io, &test.input, self.limits)
        };
        judge.with_runner(|runner| {
            let (run, ruling) = judge.with_exclusivity(Exclusivity::Shared, || {
                let Checker::Interactor(interactor) = &test.checker else {
                    return anyhow::Ok((runner.run(request)?, None));
                };
                let (run, dialogue) = dialogue::hold(judge, runner, request, interactor, test)?;
                Ok((run, Some(dialogue.decision?)))
            })?;
            let mut observed = Observed {
                ending: run.outcome.ending,
                usage: run.outcome.usage,
                has_passed: false,
                output: String::new(),
                output_hash: None,
                stderr: self.program.without_folder(&run.stderr),
            };
            if let (Ending::Exited(0), Some(output)) = (observed.ending, &run.output) {
                let decision = ruling.map_or_else(|| judge.check(problem, test, output), Ok)?;
                observed.has_passed = decision.credit >= 1.0;
                observed.output = encoding::for_display(&output.start(KEPT_OUTPUT)?, true);
                observed.output_hash = Some(wrong_output::hash(output)?);
            }
            Ok(observed)
        })
    }

    /// A line of `file:line` for each of a checked program's `addresses`.
    pub fn symbolize(&self, addresses: &[u64]) -> Result<String> {
        let own = self.program.folder.path();
        let command = self.recipe.toolchain().symbolizer_command(own);
        let Some(mut command) = command.filter(|it| !it.is_empty() && !addresses.is_empty()) else {
            return Ok(String::new());
        };
        command.extend(addresses.iter().map(|address| format!("{address:#x}")));
        let folder = self.judge.new_folder()?;
        let mut spec = compiler::spec(&self.recipe, &folder, command);
        spec.readable.push(own.to_owned());
        let (_, said) = compiler::run(self.judge, spec, Exclusivity::Shared)?;
        Ok(self.program.without_folder(&said))
    }
}
