//! Tells a harness which call to make, and takes its reply out of what the program prints.
//!
//! Standard input has two lines. The first is for compiled languages, and is only numbers: the
//! call's shape, and then each argument as a tag and its content. The second is the call as Python
//! reads it.
//!
//! On standard output, a [`MARK`] and `call` come just before the call is made, and a last mark
//! starts the reply. A function that forges one gains nothing that it could not return.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::Result;

use crate::base::{Data, encoding};
use crate::judge::run::{Run, RunRequest};
use crate::judge::runner::Runner;
use crate::judge::test_run::MAX_SHOWN_BYTES;
use crate::model::{CallFault, MIB, Misfit};
use crate::problem::calls::{self, Call, Calls, Value};
use crate::problem::compare::TokenRules;

const MARK: char = '\x1e';
/// A longer reply is not looked for.
const LONGEST_REPLY: u64 = 64 * MIB;

/// The tags of arguments. A string is its length and its bytes, and a list its length and its items.
const WHOLE: u8 = 0;
const REAL: u8 = 1;
const TEXT: u8 = 2;
const LIST: u8 = 3;
const BOOLEAN: u8 = 4;

/// What came of a call, apart from its value.
pub struct Called {
    pub function: String,
    /// The start of what the function itself printed.
    pub printed: String,
    /// Why there is no value, if the program ended well.
    pub misfit: Option<Misfit>,
}

impl Called {
    pub fn fault(&self, misfit: Misfit) -> CallFault {
        let function = self.function.clone();
        CallFault { function, misfit }
    }

    /// For a function whose `value` is wrong: whether it printed in place of returning.
    pub fn has_printed_result(&self, value: &Data, answer: &Data) -> io::Result<bool> {
        let text = |data: &Data| io::Result::Ok(encoding::decode(&data.start(MAX_SHOWN_BYTES)?));
        let (value, answer, printed) = (text(value)?, text(answer)?, self.printed.trim());
        let is_answer = calls::same_value(TokenRules::default(), &answer, printed)
            || Value::parse(&answer) == Some(Value::Text(printed.to_owned()));
        Ok(!printed.is_empty() && (is_answer || value.trim() == Value::None.to_string()))
    }
}

/// The run's output is then the value that the function gave.
pub fn run(runner: &mut Runner, request: RunRequest, calls: &Calls) -> Result<Run> {
    let typed = encoding::decode(&request.input.read()?);
    let call = Call::parse(&typed);
    let lines = match &call {
        Some(call) => format!("{}\n{call}\n", numbers(calls, call)),
        None => format!("\n{}\n", typed.trim()),
    };
    let mut run = runner.run_program(RunRequest {
        input: &Data::from(lines),
        ..request
    })?;
    let stdout = runner.stdout();
    let end = encoding::decode(&last_reply(&stdout)?);
    let (word, rest) = end.split_once(' ').unwrap_or((&end, ""));
    let mut called = Called {
        function: function(calls, call.as_ref(), &typed),
        printed: printed(&stdout)?,
        misfit: None,
    };
    let arguments = call.as_ref().map_or(0, |it| it.arguments.len());
    run.output = None;
    match word {
        "value" => {
            let value = Value::parse(rest).map_or_else(|| rest.to_owned(), |it| it.to_string());
            run.output = Some(format!("{value}\n").into());
        }
        "missing" => {
            // A name that the test does not hold may be made up, to carry the test's data out.
            if calls.names.iter().any(|name| name == rest) {
                called.function = rest.to_owned();
            }
            called.misfit = Some(Misfit::Missing);
        }
        "arguments" => called.misfit = Some(Misfit::Arguments(arguments)),
        "parameter" => {
            let position = rest.parse().unwrap_or(1);
            called.misfit = Some(Misfit::Parameter(position.min(arguments)));
        }
        "result" => called.misfit = Some(Misfit::Result),
        _ => called.misfit = Some(Misfit::Exited),
    }
    run.called = Some(called);
    Ok(run)
}

/// The one of hers that a test is about.
fn function(calls: &Calls, call: Option<&Call>, typed: &str) -> String {
    let mut names = calls.names.iter();
    let name = match call {
        Some(call) => Some(&call.name),
        None => names.find(|name| typed.contains(&format!("{name}("))),
    };
    name.or(calls.names.first()).cloned().unwrap_or_default()
}

fn numbers(calls: &Calls, call: &Call) -> String {
    let mut words = Vec::from_iter(calls.shape_of(call).map(|it| it.to_string()));
    for argument in &call.arguments {
        add_numbers(argument, &mut words);
    }
    words.join(" ")
}

fn add_numbers(value: &Value, words: &mut Vec<String>) {
    match value {
        Value::Whole(digits) => words.push(format!("{WHOLE} {digits}")),
        Value::Real(number) => words.push(format!("{REAL} {number:e}")),
        Value::Boolean(truth) => words.push(format!("{BOOLEAN} {}", u8::from(*truth))),
        Value::Text(text) => {
            words.push(format!("{TEXT} {}", text.len()));
            words.extend(text.bytes().map(|byte| byte.to_string()));
        }
        Value::List(items) => {
            words.push(format!("{LIST} {}", items.len()));
            for item in items {
                add_numbers(item, words);
            }
        }
        // Only Python takes these, and it reads the other line.
        Value::None | Value::Tuple(_) | Value::Set(_) | Value::Dictionary(_) => {}
    }
}

/// The line that the last mark starts, without the mark.
fn last_reply(stdout: &Data) -> io::Result<Vec<u8>> {
    let mut end = Vec::new();
    match stdout {
        Data::Memory(bytes) => end.extend_from_slice(bytes),
        Data::File(path) => {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(
                stdout.size()?.saturating_sub(LONGEST_REPLY),
            ))?;
            file.read_to_end(&mut end)?;
        }
    }
    let Some(mark) = end.iter().rposition(|&byte| char::from(byte) == MARK) else {
        return Ok(Vec::new());
    };
    let mut lines = end[mark + 1..].split(|&byte| byte == b'\n' || byte == b'\r');
    Ok(lines.next().unwrap_or_default().to_vec())
}

/// What came after the call began. C++ may flush its own buffer only after the reply.
fn printed(stdout: &Data) -> io::Result<String> {
    let start = encoding::for_display(&stdout.start(MAX_SHOWN_BYTES)?, true);
    let parts = start.split(MARK).skip(1);
    let after_first_lines = parts.filter_map(|part| Some(part.split_once('\n')?.1));
    Ok(String::from_iter(after_first_lines).replace("\r\n", "\n"))
}
