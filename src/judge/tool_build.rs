//! Builds the programs that belong to a problem, each once and on first use.

use std::sync::Arc;

use anyhow::Result;

use super::build::Build;
use super::calls::wrong_language_of_solution;
use super::dialects::Source;
use super::tools::{LIMITS, Tool};
use super::{Judge, testlib};
use crate::base::Explain;
use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::language::Interpreter;
use crate::model::{Skipped, Student, Submission, Text, text};
use crate::problem::{Code, Problem};

/// Whether a solution is built into its problem's grader.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Linking {
    /// Unless it looks like a whole program.
    AsItSeems,
    InGrader,
}

impl Judge {
    /// `None` if no file is in a known language.
    pub fn submission(&self, code: &Code) -> Option<Submission> {
        let (languages, main) = (self.languages(), code.files.first());
        let (language, files) = match (code.interpreter, main.filter(|_| code.is_main_stated)) {
            (Some(it), _) => (
                languages.get_or_unknown(self.at_hand(it).id()),
                code.files.clone(),
            ),
            (None, Some(main)) => (languages.for_file(&main.name)?, code.files.clone()),
            (None, None) => languages.arrange(&code.files)?,
        };
        Some(Submission {
            student: Student::named(&code.shown),
            source: code.shown.clone(),
            language: language.id.clone(),
            files,
            data: Vec::new(),
            choice: None,
        })
    }

    /// That interpreter, or its stand-in if it does not work here.
    fn at_hand(&self, wanted: Interpreter) -> Interpreter {
        match wanted.stand_in() {
            Some(other) if self.ready_toolchain(wanted.id()).is_err() => other,
            _ => wanted,
        }
    }

    /// The code as a submission, unless its language is unknown or its toolchain does not work.
    pub fn runnable(&self, code: &Code) -> Result<Submission, Skipped> {
        let skipped = |reason| Skipped {
            path: code.shown.clone(),
            reason,
        };
        let submission = self.submission(code).ok_or_else(|| {
            skipped(text!(
                "it is in no language that cairn knows",
                "nu este într-un limbaj pe care cairn îl cunoaște"
            ))
        })?;
        self.ready_toolchain(&submission.language)
            .map_err(skipped)?;
        Ok(submission)
    }

    /// Built on first use.
    pub(super) fn tool(&self, code: &Code) -> Result<Arc<Tool>> {
        self.tool_with(code, None)
    }

    /// A solution is built as a submission to its problem would be.
    pub(super) fn tool_with(&self, code: &Code, solves: Option<&Problem>) -> Result<Arc<Tool>> {
        let conditions = solves.map(|it| {
            (
                it.defines(),
                it.given.fingerprint,
                Vec::from_iter(it.graders.iter().map(|it| it.fingerprint)),
                &it.calls,
            )
        });
        let key = Key::of(&(
            code.fingerprint,
            code.interpreter.map(Interpreter::id),
            conditions,
        ));
        let slot = lock(&self.tools).entry(key).or_default().clone();
        let mut slot = lock(&slot);
        let built = match slot.take() {
            Some(built) => built,
            None => self.build_alone_or_in_grader(code, solves)?,
        };
        let built = slot.insert(built).clone();
        self.check_cancelled()?;
        Ok(built?)
    }

    /// A solution's own `main` may be there only for its author, behind an `#ifdef`.
    fn build_alone_or_in_grader(
        &self,
        code: &Code,
        solves: Option<&Problem>,
    ) -> Result<Result<Arc<Tool>, Text>> {
        let built = self.build_tool(code, solves, Linking::AsItSeems)?;
        if built.is_err() && solves.is_some_and(|it| !it.graders.is_empty()) {
            return Ok(self.build_tool(code, solves, Linking::InGrader)?.or(built));
        }
        Ok(built)
    }

    fn build_tool(
        &self,
        code: &Code,
        solves: Option<&Problem>,
        linking: Linking,
    ) -> Result<Result<Arc<Tool>, Text>> {
        let shown = code.shown.clone();
        let mut submission = self.submission(code).explain(|| {
            text!("{shown} is in no language that cairn knows; give its source, or add the language to the config file", "{shown} nu este într-un limbaj pe care cairn îl cunoaște; dați sursa lui sau adăugați limbajul în fișierul de configurare")
        })?;
        testlib::supply(&mut submission.files);
        self.ready_toolchain(&submission.language)
            .explain(|| Text::verbatim(&shown))?;
        let mut source = Source::new(
            self,
            &submission,
            solves.map_or_else(testlib_defines, Problem::defines),
            LIMITS,
        );
        if let Some(problem) = solves {
            source = source.with_given(&submission, problem);
        }
        let language = self.languages().get_or_unknown(&submission.language);
        if let Some(problem) = solves.filter(|_| {
            linking == Linking::InGrader
                || !language
                    .outline(&submission.files[0].bytes)
                    .is_whole_program()
        }) {
            source = source.with_grader(&submission, problem);
        }
        if let Some(problem) = solves
            && let Some(calls) = &problem.calls
        {
            if !calls.suits(&language.id) {
                return Ok(Err(wrong_language_of_solution(
                    &shown,
                    self.languages(),
                    calls,
                )));
            }
            source = source.with_calls(problem);
        }
        let (builder, built) = source.build(None)?;
        Ok(match built {
            Build::Ready { program, .. } => Ok(Arc::new(Tool {
                key: Key::of(&(builder.key(), &builder.recipe.variant.defines)),
                program,
                shown,
                interpreter: code.interpreter,
                has_stand_in: code
                    .interpreter
                    .is_some_and(|it| it.id() != submission.language),
            })),
            // This is not kept, so that the header is found once it has been put there.
            Build::Failed(_) if testlib::is_lacking(&submission.files) => {
                return Err(testlib::missing(&shown).into());
            }
            Build::Failed(why) => {
                let (Text { en, ro }, output) = (why.message, why.output.trim_end());
                Err(text!(
                    "{shown}: {en}; correct it\n{output}",
                    "{shown}: {ro}; corectați-l\n{output}"
                ))
            }
        })
    }
}

/// On Windows, testlib wants each line of an input to end in CRLF unless it is told this.
fn testlib_defines() -> Vec<String> {
    Vec::from_iter(crate::sandbox::WRITES_CRLF.then(|| "FOR_LINUX".into()))
}
