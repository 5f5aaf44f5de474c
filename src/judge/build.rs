//! Turns source files into a [`Program`] by one [`Recipe`], from the cache or by compiling them.

use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::compile_errors::{self, Reach};
use super::data_files::DataFiles;
use super::headers::{self, Header, Includes};
use super::program::{self, Program};
use super::recipe::Recipe;
use super::warnings::{Remarks, Watch};
use super::{Exclusivity, Judge, compiler, grader};
use crate::base::Explain;
use crate::base::cache::{Key, Kind};
use crate::language::Layout;
use crate::model::{Limits, SourceFile, Text, text};
use crate::sandbox::Ending;

/// What a compiler says when a precompiled header may be the cause of its failure.
const HEADER_TROUBLE: &[&str] = &["precompiled", "PCH", ".gch", "internal compiler error"];

pub enum Build {
    Ready { program: Program, warnings: String },
    Failed(CompileFailure),
}

/// Why a source does not build, through its own fault.
#[derive(Clone, Serialize, Deserialize)]
pub struct CompileFailure {
    pub message: Text,
    pub output: String,
    /// The compiler did not reject the source's words, so no other dialect would help.
    pub is_final: bool,
    /// The output names a precompiled header's files, which mean nothing to a student.
    pub names_header: bool,
    /// False if a faster or emptier machine might have built it.
    certain: bool,
}

/// A cache entry.
#[derive(Serialize, Deserialize)]
struct Stored {
    files: Vec<SourceFile>,
    warnings: String,
}

/// One program to build. An error from its methods is our own failure.
pub struct Builder<'a> {
    pub judge: &'a Judge,
    pub recipe: Recipe,
    pub layout: &'a Layout,
    pub data: &'a DataFiles,
    /// The problem's. They change how the program is started, and not how it is built.
    pub limits: Limits,
    /// A failure stands only if the toolchain has been seen to work since then.
    pub asked_at: Instant,
    /// If the problem asks for warnings.
    pub watch: Option<&'a Watch>,
}

impl Builder<'_> {
    pub fn key(&self) -> Key {
        Key::of(&(
            env!("CARGO_PKG_VERSION"),
            self.recipe.key(),
            self.command(),
            &self.layout.files,
            self.watch,
            self.data,
        ))
    }

    /// Failures are kept apart, so that looking for one never loads a program.
    fn failure_key(&self) -> Key {
        Key::of(&("failure", self.key()))
    }

    fn command(&self) -> Vec<String> {
        (self.recipe.toolchain()).compile_command(self.layout, &self.recipe.variant)
    }

    pub fn known_failure(&self) -> Option<CompileFailure> {
        self.judge.cache().get(Kind::Programs, self.failure_key())
    }

    pub fn recall(&self) -> Result<Option<Build>> {
        let Some(Stored { files, warnings }) = self.judge.cache().get(Kind::Programs, self.key())
        else {
            return Ok(None);
        };
        let program = self.program_in(self.folder_with(&files)?)?;
        Ok(Some(Build::Ready { program, warnings }))
    }

    /// What a precompiled header could hold for it. `None` if it can use none, or needs no compiling.
    pub fn includes(&self) -> Option<Includes> {
        let (options, language) = (&self.judge.options, self.recipe.language());
        let can_use = options.precompiled_headers
            && !language.precompile.is_empty()
            && !options.cache.seems_to_hold(Kind::Programs, self.key());
        can_use.then(|| self.layout.leading_includes(language))
    }

    /// Compiles it, and keeps the outcome in the cache.
    pub fn build(&self, header: Option<&Header>) -> Result<Build> {
        let (cache, built) = (self.judge.cache(), self.compile_with_care(header)?);
        match &built {
            Build::Ready { program, warnings } => {
                let (files, warnings) = (program.files()?, warnings.clone());
                cache.put(Kind::Programs, self.key(), &Stored { files, warnings });
            }
            Build::Failed(failure) if failure.certain => {
                cache.put(Kind::Programs, self.failure_key(), failure);
            }
            Build::Failed(_) => {}
        }
        Ok(built)
    }

    /// Lets a failure stand only once the header, the toolchain and the machine are cleared of it.
    fn compile_with_care(&self, header: Option<&Header>) -> Result<Build> {
        let is_troubled = |output: &str| HEADER_TROUBLE.iter().any(|sign| output.contains(sign));
        let failure = match self.compile(header, Exclusivity::Shared)? {
            Build::Failed(failure) => failure,
            Build::Ready { warnings, .. }
                if header.is_some_and(|it| names(it, &warnings) || is_troubled(&warnings)) =>
            {
                return self.compile(None, Exclusivity::Shared);
            }
            ready => return Ok(ready),
        };
        let is_machines = compiler::hints_at_machine_trouble(&failure.output);
        // A compiler that names a line of the source is at least able to read it.
        let reach = compile_errors::reach(&failure.output);
        let since = match reach {
            Reach::Line(..) | Reach::Linker if !is_machines => self.asked_at,
            _ => Instant::now(),
        };
        self.recipe.ready.confirm(self.judge, since)?;
        if is_machines {
            self.compile(None, Exclusivity::Exclusive)
        } else if header.is_some()
            && (!failure.certain || reach == Reach::Nowhere || is_troubled(&failure.output))
        {
            self.compile(None, Exclusivity::Shared)
        } else {
            Ok(Build::Failed(failure))
        }
    }

    pub fn compile(&self, header: Option<&Header>, exclusivity: Exclusivity) -> Result<Build> {
        let (folder, command) = (
            self.folder_with(self.layout.written_files())?,
            self.command(),
        );
        let mut output = String::new();
        if !command.is_empty() {
            let mut spec = compiler::spec(&self.recipe, &folder, command);
            if let Some(header) = header {
                spec.command
                    .push(format!("-I{}", header.folder.path().display()));
                spec.readable
                    .extend([header.folder.path().to_owned(), header.file.clone()]);
            }
            let given = self.data.lay_for_compiler(folder.path())?;
            let outcome;
            (outcome, output) =
                compiler::run_on(self.judge, spec, self.layout.piped(), exclusivity)?;
            // Each run gets copies that it can change, and the cache need not hold them.
            given.paths.iter().try_for_each(std::fs::remove_file)?;
            if outcome.ending != Ending::Exited(0) {
                let certain = matches!(outcome.ending, Ending::Exited(_))
                    && outcome.usage.cpu < compiler::BUDGET.cpu
                    && !outcome.memory_refused
                    && !compiler::hints_at_machine_trouble(&output);
                let stopped = compiler::why_it_was_stopped(outcome, &output)?;
                return Ok(Build::Failed(CompileFailure {
                    is_final: stopped.is_some(),
                    message: stopped.unwrap_or_else(|| compiler::rejection(&output)),
                    names_header: header.is_some_and(|it| names(it, &output)),
                    output,
                    certain,
                }));
            }
        }
        grader::secrets::remove(folder.path(), &self.layout.secrets)?;
        let program = self.program_in(folder)?;
        if !program.can_start() {
            let message = text!(
                "the source compiles, but it is a library or a unit and not a program",
                "sursa se compilează, dar este o bibliotecă sau un unit, nu un program",
            );
            return Ok(Build::Failed(CompileFailure {
                message,
                output,
                is_final: true,
                names_header: false,
                certain: true,
            }));
        }
        let remarks = match self.watch {
            Some(watch) => watch.review(self.layout, &output),
            None => Remarks::Harmless(output),
        };
        Ok(match remarks {
            Remarks::Harmless(warnings) => Build::Ready { program, warnings },
            Remarks::Refused { message, output } => Build::Failed(CompileFailure {
                message,
                output,
                is_final: true,
                names_header: false,
                certain: true,
            }),
        })
    }

    fn program_in(&self, folder: TempDir) -> Result<Program> {
        Ok(Program {
            data: self.data.clone(),
            ..Program::new(folder, &self.recipe, self.layout, self.limits)?
        })
    }

    pub fn folder_with(&self, files: &[SourceFile]) -> Result<TempDir> {
        let folder = self.judge.new_folder()?;
        program::write_files(&folder, files).explain(|| {
            text!(
                "cannot write to the work folder",
                "nu se poate scrie în dosarul de lucru"
            )
        })?;
        Ok(folder)
    }
}

/// As a message about a standard header does.
fn names(header: &Header, output: &str) -> bool {
    output.contains(headers::SOURCE) || output.contains(&*header.folder.path().to_string_lossy())
}
