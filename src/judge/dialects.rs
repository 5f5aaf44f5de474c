//! Builds a source in the first of its language's dialects that compiles it.
//!
//! Each dialect's outcome is cached by itself, so a regrade walks the same list without a compiler.
//! A dialect that the compiler lacks needs no rule: it fails before any line of the source, and so
//! its error is never the one that is shown.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::{Result, bail};

use super::build::{Build, Builder, CompileFailure};
use super::data_files::DataFiles;
use super::headers::{self, Header};
use super::recipe::Recipe;
use super::warnings::Watch;
use super::{Judge, compile_errors, plain_errors};
use crate::base::Explain;
use crate::base::cache::Key;
use crate::language::{Dialect, Language, Layout, Toolchain, Variant};
use crate::model::{Limits, SourceFile, Submission, text};
use crate::problem::{Suite, Warnings};

/// A program that is ready for a compiler.
pub struct Source<'a> {
    judge: &'a Judge,
    language: &'a Language,
    layout: Layout,
    data: DataFiles,
    dialects: Vec<(&'a Language, Dialect)>,
    defines: Vec<String>,
    limits: Limits,
    asked_at: Instant,
    /// The problem has named the dialects.
    is_pinned: bool,
    warnings: Option<Watch>,
}

/// The state of a walk through a source's dialects.
struct Attempts<'a> {
    source: &'a Source<'a>,
    untried: VecDeque<&'a (&'a Language, Dialect)>,
    failed: Vec<(Builder<'a>, CompileFailure)>,
}

impl<'a> Source<'a> {
    pub fn new(
        judge: &'a Judge,
        submission: &Submission,
        defines: Vec<String>,
        limits: Limits,
    ) -> Self {
        let language = judge.languages().get_or_unknown(&submission.language);
        let main = submission.files.first().map_or("", |file| &file.name);
        Self {
            judge,
            language,
            layout: Layout::new(language, &submission.files),
            data: DataFiles::default(),
            dialects: judge.languages().dialects(language, main),
            defines,
            limits,
            asked_at: Instant::now(),
            is_pinned: false,
            warnings: None,
        }
    }

    pub fn of_job(
        judge: &'a Judge,
        super::Job {
            submission, suite, ..
        }: super::Job,
    ) -> Self {
        let problem = &suite.problem;
        let completed = super::included::complete(judge.languages(), submission, problem);
        let submission = completed.as_ref().map_or(submission, |it| &it.submission);
        let alone = Self::new(judge, submission, problem.defines(), problem.limits)
            .fitted_to(submission, suite);
        let mut own_files = alone.layout.files.clone();
        own_files.retain(|file| problem.given.files.iter().all(|it| it.bytes != file.bytes));
        alone
            .with_given(submission, problem)
            .with_data(completed.as_ref().map_or(&[], |it| &it.data))
            .with_grader(submission, problem)
            .in_dialects(&problem.dialects)
            .with_warnings(problem.warnings, &own_files)
            .with_calls(problem)
    }

    /// Built to make the problem's calls, if its tests are such.
    pub fn with_calls(mut self, problem: &crate::problem::Problem) -> Self {
        if let Some(calls) = &problem.calls
            && calls.suits(&self.language.id)
        {
            self.layout = super::calls::layout(self.language, calls, self.layout);
        }
        self
    }

    /// A language that has none of these names keeps all its dialects.
    fn in_dialects(mut self, names: &[String]) -> Self {
        let mut dialects = Vec::new();
        for usual in self.dialects.chunk_by(|a, b| a.0.id == b.0.id) {
            let language = usual[0].0;
            let named = language.dialects_among(names);
            if named.is_empty() {
                dialects.extend_from_slice(usual);
                continue;
            }
            dialects.extend(named.into_iter().map(|it| (language, it)));
            // C that has to be C99 is not to be tried as C++.
            if language.id == self.language.id {
                self.is_pinned = true;
                break;
            }
        }
        Self { dialects, ..self }
    }

    fn with_warnings(mut self, warnings: Option<Warnings>, own_files: &[SourceFile]) -> Self {
        if let Some(warnings) = warnings.filter(|_| !self.language.warnings.is_empty()) {
            for (language, dialect) in &mut self.dialects {
                dialect.flags.extend_from_slice(&language.warnings);
            }
            self.warnings = Some(Watch::new(warnings, own_files, &self.layout));
        }
        self
    }

    /// With the problem's given files, and the submission's own data. Its main file stays first.
    pub fn with_given(
        mut self,
        submission: &Submission,
        problem: &crate::problem::Problem,
    ) -> Self {
        self.data = DataFiles::new(self.language, submission, problem);
        if !problem.given.files.is_empty() {
            self.layout = super::given::layout(self.language, &self.layout, problem);
        }
        self
    }

    fn with_data(mut self, files: &[SourceFile]) -> Self {
        self.data.add_given(files);
        self
    }

    /// Built into the problem's grader, if that has one for it.
    pub fn with_grader(
        mut self,
        submission: &Submission,
        problem: &crate::problem::Problem,
    ) -> Self {
        if let Some((language, grader)) =
            super::grader::of(self.judge.languages(), problem, submission)
        {
            self.layout = super::grader::layout(language, grader, problem, &self.layout.files);
            self.dialects = self.judge.languages().dialects(language, "");
            self.language = language;
        }
        self
    }

    /// With its strings in UTF-8 if they were saved otherwise and a test or a data file gives it text in UTF-8,
    /// since they could then equal no word that it reads.
    pub fn fitted_to(mut self, submission: &Submission, suite: &Suite) -> Self {
        let is_legacy = |file: &SourceFile| str::from_utf8(&file.bytes).is_err();
        let has_letters = |file: &SourceFile| !file.bytes.is_ascii() && !is_legacy(file);
        let mut data = suite.problem.given.files.iter().chain(&submission.data);
        if self.layout.files.iter().any(is_legacy)
            && (suite.gives_utf8_letters() || data.any(has_letters))
        {
            let mut language = self.language.clone();
            language.syntax.byte_strings = false;
            self.layout = Layout::new(&language, &submission.files);
        }
        self
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn data(&self) -> &DataFiles {
        &self.data
    }

    /// In one language and for one problem, sources with one key are the same program.
    pub fn key(&self) -> Key {
        let order = Vec::from_iter(self.dialects.iter().map(|(_, it)| &it.name));
        Key::of(&(&self.layout.files, &self.data, order))
    }

    /// For the first dialect in which the source is not known to fail.
    pub fn builder(&'a self) -> Result<Option<Builder<'a>>> {
        self.attempts().next()
    }

    /// What came of it, and the builder that it came from. `planned` is a header for
    /// [`Self::builder`]; the later dialects get theirs as the demand adds up.
    pub fn build(&'a self, planned: Option<&Header>) -> Result<(Builder<'a>, Build)> {
        let mut attempts = self.attempts();
        let (mut compiled, mut with_header) = (false, false);
        let built = loop {
            let Some(builder) = attempts.next()? else {
                break attempts.most_useful_failure()?;
            };
            if let Some(ready) = builder.recall()? {
                break (builder, ready);
            }
            let wanted = || headers::on_demand(self.judge, &builder.recipe, builder.includes()?);
            let own = compiled.then(wanted).flatten();
            let header = planned
                .filter(|it| it.serves(&builder.recipe))
                .or(own.as_ref());
            (compiled, with_header) = (true, with_header || header.is_some());
            match builder.build(header)? {
                Build::Failed(failure) => attempts.note(builder, failure),
                ready => break (builder, ready),
            }
        };
        self.judge.count(|work| {
            work.compiled += usize::from(compiled);
            work.programs_reused += usize::from(!compiled);
            work.compiled_with_header += usize::from(with_header);
        });
        Ok(built)
    }

    fn attempts(&'a self) -> Attempts<'a> {
        Attempts {
            source: self,
            untried: self.dialects.iter().collect(),
            failed: Vec::new(),
        }
    }
}

impl<'a> Attempts<'a> {
    fn next(&mut self) -> Result<Option<Builder<'a>>> {
        let source = self.source;
        while let Some((language, dialect)) = self.untried.pop_front() {
            let is_at_hand = language.id == source.language.id || Toolchain::is_installed(language);
            if !is_at_hand || !self.is_called_for(dialect)? {
                continue;
            }
            let ready = source.judge.ready_toolchain(&language.id);
            let builder = Builder {
                judge: source.judge,
                recipe: Recipe {
                    ready: ready?,
                    variant: Variant {
                        dialect: dialect.clone(),
                        defines: source.defines.clone(),
                    },
                },
                layout: &source.layout,
                data: &source.data,
                limits: source.limits,
                asked_at: source.asked_at,
                watch: source.warnings.as_ref(),
            };
            if let Some((failed, failure)) = self.failed.last()
                && failed.recipe.language().id == language.id
                && plain_errors::would_recur(&failure.output, failed, &builder)
                && !self.last_dialect_is_broken()?
            {
                continue;
            }
            match builder.known_failure() {
                Some(failure) => self.note(builder, failure),
                None => return Ok(Some(builder)),
            }
        }
        Ok(None)
    }

    fn is_called_for(&self, dialect: &Dialect) -> Result<bool> {
        Ok(dialect.for_errors.is_empty()
            || self.failed.is_empty()
            || (self.failed.iter()).any(|(_, it)| dialect.for_errors.find_in(&it.output))
            || self.last_dialect_is_broken()?)
    }

    /// Whether the compiler fails on its own headers in the dialect that was tried last, so that
    /// the failure says nothing about the source. The cache keeps the answer.
    fn last_dialect_is_broken(&self) -> Result<bool> {
        let Some((failed, failure)) = self.failed.last() else {
            return Ok(false);
        };
        let language = failed.recipe.language();
        let Some(test) = &language.dialect_test else {
            return Ok(false);
        };
        if !compile_errors::starts_in_a_header(&failure.output, &failed.layout.files) {
            return Ok(false);
        }
        let file = SourceFile {
            name: String::new(),
            bytes: test.clone().into_bytes().into(),
        };
        let builder = Builder {
            recipe: failed.recipe.clone(),
            layout: &Layout::new(language, &[file]),
            ..*failed
        };
        if builder.known_failure().is_some() {
            return Ok(true);
        }
        Ok(builder.recall()?.is_none() && matches!(builder.build(None)?, Build::Failed(_)))
    }

    fn note(&mut self, builder: Builder<'a>, failure: CompileFailure) {
        if failure.is_final {
            self.untried.clear();
        }
        self.failed.push((builder, failure));
    }

    fn most_useful_failure(self) -> Result<(Builder<'a>, Build)> {
        let best = self.failed.into_iter().reduce(|old, new| {
            let is_same_tool = new.0.recipe.language().id == old.0.recipe.language().id;
            let is_better = new.1.is_final
                || compile_errors::is_more_useful(&new.1.output, &old.1.output, is_same_tool);
            if is_better { new } else { old }
        });
        let (builder, failure) = best.explain(|| text!("the dialect that the config file asks for needs a compiler that is not installed", "dialectul cerut în fișierul de configurare are nevoie de un compilator care nu este instalat"),
        )?;
        if self.source.is_pinned && compile_errors::refuses_a_flag(&failure.output) {
            bail!(text!(
                "the problem asks for {name}, which this compiler does not have. Install a newer one, or change the problem's `dialect`",
                "problema cere {name}, pe care acest compilator nu îl are. Instalați unul mai nou sau schimbați `dialect` în problemă",
                name = builder.recipe.variant.dialect.name
            ));
        }
        let built = match failure.names_header {
            true => builder.build(None)?,
            false => Build::Failed(failure),
        };
        Ok((builder, built))
    }
}
