//! Each test describes a submission, and checks what is said of it and what is not.

mod compiling;
mod files;
mod running;
mod scaling;

use std::sync::LazyLock;

use proptest::prelude::*;

use crate::diagnose::{Case, Tests};
use crate::grading::fixtures;
use crate::language::Languages;
use crate::model::{
    Cause, Excerpt, Failure, Io, MIB, SourceFile, Student, SubmissionResult, TestResult, Text,
    Usage, Verdict,
};

static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| Languages::load(None).unwrap());

#[derive(Clone)]
struct Program {
    language: String,
    source: String,
    io: Io,
    verdict: Verdict,
    compiler_output: String,
    tests: Vec<TestResult>,
}

/// An accepted program, which has run no test yet. An empty `source` stands for any.
fn program(language: &str, source: &str) -> Program {
    Program {
        language: language.into(),
        source: if source.is_empty() { "int n;" } else { source }.into(),
        io: Io::named("gramada").unwrap(),
        verdict: Verdict::Accepted,
        compiler_output: String::new(),
        tests: Vec::new(),
    }
}

impl Program {
    fn passes(mut self, count: usize) -> Self {
        let test = TestResult {
            verdict: Verdict::Accepted,
            credit: 1.0,
            checker_score: None,
            usage: Usage::default(),
            borderline: false,
            layout: None,
            failure: None,
        };
        self.tests.extend(vec![test; count]);
        self
    }

    /// The rules tell failures apart by their cause, so any failing verdict will do.
    fn fails_with(self, cause: Cause, output: &str, stderr: &str) -> Self {
        let mut program = self.passes(1);
        program.verdict = Verdict::WrongAnswer;
        let test = program.tests.last_mut().unwrap();
        test.verdict = Verdict::WrongAnswer;
        test.failure = Some(Box::new(Failure {
            output: Excerpt {
                text: output.into(),
                size: output.len() as u64,
            },
            stderr: stderr.into(),
            ..Failure::new(cause, Text::default())
        }));
        program
    }

    fn fails(self, cause: Cause) -> Self {
        self.fails_with(cause, "", "")
    }

    fn answers(self, output: &str) -> Self {
        self.fails_with(Cause::Rejected, output, "")
    }

    fn warned(self, output: &str) -> Self {
        Self {
            compiler_output: output.into(),
            ..self
        }
    }

    fn refused(self, output: &str) -> Self {
        Self {
            verdict: Verdict::CompileError,
            ..self.warned(output)
        }
    }

    fn with_standard_io(self) -> Self {
        Self {
            io: Io::Standard,
            ..self
        }
    }

    fn interactive(self) -> Self {
        Self {
            io: Io::Interactive,
            ..self
        }
    }

    fn hints(&self) -> Vec<Text> {
        let mut result = SubmissionResult {
            files: vec![SourceFile {
                name: String::new(),
                bytes: self.source.clone().into(),
            }],
            compiler_output: self.compiler_output.clone(),
            tests: self.tests.clone(),
            ..SubmissionResult::unscored(Student::named(""), 0, self.verdict, Text::default())
        };
        let defines = crate::problem::Problem {
            io: self.io.clone(),
            ..Default::default()
        }
        .defines();
        let mut problem = fixtures::problem(1, self.tests.len().max(1));
        (problem.io, problem.defines) = (self.io.clone(), defines);
        problem.limits.memory = 16 * MIB;
        result.language = self.language.clone();
        result.findings = crate::diagnose::ranked(
            Case::new(&result, &problem, &LANGUAGES, Tests::All)
                .iter()
                .flat_map(super::findings),
        );
        result.hints()
    }

    /// There is one hint for each phrase, in that order, and no other.
    #[track_caller]
    fn hears(&self, phrases: &[&str]) {
        let hints = self.hints();
        let matched = (hints.iter().zip(phrases)).all(|(hint, phrase)| hint.en.contains(phrase));
        assert!(
            matched && hints.len() == phrases.len(),
            "wanted {phrases:?}, got {hints:#?}"
        );
    }
}

#[test]
fn the_sample_class_hears_nothing_false_from_its_sources() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");
    let files = |folder| std::fs::read_dir(format!("{samples}/{folder}")).unwrap();
    for entry in files("class").chain(files("pascal")) {
        let path = entry.unwrap().path();
        let language = match path.extension().unwrap().to_str().unwrap() {
            "pas" => "pascal",
            "py" => "python",
            other => other,
        };
        let sample = program(language, &std::fs::read_to_string(&path).unwrap());
        sample.hears(&[]);
        let slips: &[&str] = match path.file_stem().unwrap().to_str().unwrap() {
            "s09" => &["keyboard"],
            "s27" => &["`gramezi.out`"],
            _ => &[],
        };
        sample.clone().answers("1").hears(slips);
        if slips.is_empty() {
            sample.passes(8).answers("1").hears(&[]);
        }
    }
}

#[test]
fn our_own_failure_blames_nothing_on_the_student() {
    let paused = program("cpp", r#"system("pause");"#);
    Program {
        verdict: Verdict::NotJudged,
        ..paused
    }
    .hears(&[]);
}

proptest! {
    #![proptest_config(crate::base::seeded::config(2))]

    #[test]
    fn any_text_gives_at_most_three_hints(
        language in "c|cpp|pascal|python|java|rust|javascript|go",
        text in r#"("|'|\\|//|/\*|\*/|\{|\}|#if|#endif|\n| |ș|İ|a\.in|error: |rewrite\(|%I64d){0,40}"#,
    ) {
        let program = program(&language, &text);
        prop_assert!(program.clone().refused(&text).hints().len() <= 3);
        let run = program.answers(&text).fails(Cause::TooSlow).fails(Cause::BadAccess).fails(Cause::Waited);
        prop_assert!(run.hints().len() <= 3);
    }
}
