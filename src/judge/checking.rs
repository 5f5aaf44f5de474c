//! Puts an output before the test's checker.

use anyhow::{Result, bail};

use super::Judge;
use super::protocols::{self, CheckerOutput, Decision};
use super::run::Run;
use super::runner::Runner;
use super::tools::Tool;
use crate::base::cache::Key;
use crate::base::{Data, encoding};
use crate::model::MIB;
use crate::problem::{Checker, CheckerProgram, Problem, Protocol, Test, calls, compare};

/// How much of a checker's output is read.
const OUTPUT_BYTES: u64 = 4096;
/// The most that is held in memory. A larger output is checked only as it is spelled.
const HELD_BYTES: u64 = 16 * MIB;

impl Judge {
    /// An output earns what the best of its spellings does. An error means that it was not judged.
    pub fn check(&self, problem: &Problem, test: &Test, output: &Data) -> Result<Decision> {
        let as_written = self.check_bytes(problem, test, output);
        if as_written.as_ref().is_ok_and(|it| it.credit >= 1.0)
            || output.size()?.max(test.answer.size()?) > HELD_BYTES
        {
            return as_written;
        }
        let bytes = output.read()?;
        if bytes.is_ascii() {
            return as_written;
        }
        let answer = test.answer.read()?;
        let decisions = compare::spellings(&answer, &bytes)
            .into_iter()
            .filter_map(|spelling| {
                match spelling == bytes {
                    true => as_written.as_ref().ok().cloned(),
                    // A checker that reads only one encoding may crash on the other.
                    false => self.check_bytes(problem, test, &spelling.into()).ok(),
                }
            });
        let best = decisions.reduce(|best, it| if it.credit > best.credit { it } else { best });
        best.map_or(as_written, Ok)
    }

    fn check_bytes(&self, problem: &Problem, test: &Test, output: &Data) -> Result<Decision> {
        Ok(match &test.checker {
            Checker::Compare(mode) => {
                compare::by(*mode, test.answer.open()?, output.open()?)?.into()
            }
            Checker::Value(rules) => {
                let text = |data: &Data| data.read().map(|bytes| encoding::decode(&bytes));
                calls::rule(
                    *rules,
                    &text(&test.input)?,
                    &text(&test.answer)?,
                    &text(output)?,
                )
                .into()
            }
            Checker::Builtin(reference) => {
                reference.check(&test.input, &test.answer, output)?.into()
            }
            Checker::Program(program) => self.consult(program, problem, test, output)?,
            Checker::Interactor(_) => bail!("an interactive problem has no output to check"),
        })
    }

    /// Builds the checker's programs, and stands for all that their decisions depend on.
    pub fn checker_key(&self, checker: &Checker) -> Result<Key> {
        let programs = checker.programs();
        if programs.is_empty() {
            // A built-in's code is part of cairn, whose build is in every result's key already.
            return Ok(Key::of(&format!("{checker:?}")));
        }
        let mut keys = Vec::new();
        for program in programs {
            let call = (
                program.protocol as u8,
                &program.arguments,
                program.default_arguments,
                program.full_points,
            );
            keys.push(Key::of(&(self.tool(&program.code)?.key, call)));
        }
        Ok(Key::of(&keys))
    }

    pub(super) fn consult(
        &self,
        program: &CheckerProgram,
        problem: &Problem,
        test: &Test,
        output: &Data,
    ) -> Result<Decision> {
        let stem = problem.checker_stem();
        let [input_name, output_name, answer_name] =
            ["in", "out", "ok"].map(|end| format!("{stem}.{end}"));
        let mut files = vec![
            (input_name.as_str(), &test.input),
            (answer_name.as_str(), &test.answer),
        ];
        let nothing = Data::from(Vec::new());
        let stdin = if program.protocol == Protocol::Icpc {
            output
        } else {
            files.push((output_name.as_str(), output));
            &nothing
        };
        let arguments = arguments(program, &input_name, &output_name, &answer_name);
        let tool = self.tool(&program.code)?;
        self.run_tool(tool.request(stdin, &arguments, &files)?, |run, runner| {
            decision(&tool, program, run, runner)
        })
    }
}

pub fn arguments(program: &CheckerProgram, input: &str, output: &str, answer: &str) -> Vec<String> {
    let names: &[&str] = match program.protocol {
        Protocol::Testlib | Protocol::Sinol => &[input, output, answer],
        Protocol::Kilonova => &[output, answer, input],
        Protocol::Cms => &[input, answer, output],
        // The work folder serves as the feedback folder.
        Protocol::Icpc => &[input, answer, ""],
        Protocol::Olympiad => &[],
    };
    let paths = names.iter().map(|name| format!("./{name}"));
    let defaults = (program.default_arguments.iter())
        .flat_map(|(number, points)| [number.to_string(), points.to_string()]);
    paths
        .chain(defaults)
        .chain(program.arguments.iter().cloned())
        .collect()
}

pub fn decision(
    tool: &Tool,
    program: &CheckerProgram,
    run: &Run,
    runner: &Runner,
) -> Result<Decision> {
    let text = |data: &Data| Some(encoding::decode(&data.start(OUTPUT_BYTES).ok()?));
    // The run keeps only both ends, and a long message after long chatter has its verdict between.
    let stderr = match runner.stderr() {
        whole if whole.size()? <= HELD_BYTES => encoding::decode(&whole.read()?),
        _ => run.stderr.clone(),
    };
    let said = CheckerOutput {
        exit_code: tool.exit_code(run)?,
        stdout: &run.output.as_ref().and_then(text).unwrap_or_default(),
        stderr: &stderr,
        file: &|name| text(&runner.file(name).ok()??),
    };
    let read = |full_points| protocols::read(program.protocol, &said, full_points);
    let decision = read(program.full_points).or_else(|how| match program.default_arguments {
        // It may count to a stand-in that it was given. Up to 100, it has a scale of its own.
        Some((_, given)) => read(given)
            .ok()
            .filter(|it| it.credit * given > 100.5)
            .ok_or(how),
        None => Err(how),
    });
    decision.map_err(|how| tool.fault(how, &run.stderr))
}
