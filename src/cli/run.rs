//! `cairn run`.

use std::io::{self, IsTerminal, Read};
use std::slice;

use anyhow::{Result, ensure};
use serde_json::json;

use super::args::RunArgs;
use super::console::{self, Console};
use super::{Exit, setup, stress};
use crate::authoring::own_input::{self, OwnRun};
use crate::authoring::verify;
use crate::base::{Data, Explain};
use crate::judge::prepare;
use crate::language::Languages;
use crate::model::{MIB, Text, Verdict, text};
use crate::problem::{self, Problem};
use crate::report::own_names::OwnNames;
use crate::report::page::{Line, Page};
use crate::report::style::{FAINT, PLAIN};
use crate::report::terminal::widest;
use crate::report::{findings, invisible};
use crate::report::{json, units};

const MAX_INPUT_MIB: u64 = 256;
const SHOWN_LINES: usize = 40;

pub fn run(args: &RunArgs, console: &Console) -> Result<Exit> {
    let mut problem = problem::open(&args.problem)?;
    args.conditions
        .overrides()
        .apply(slice::from_mut(&mut problem))?;
    let submission = stress::submission(
        &args.source,
        &problem,
        &setup::languages(args.machine.config.clone())?,
    )?;
    // Before Ctrl-C is taken over, so that it ends a wait for the keyboard.
    let input = input(args)?;
    let judge = setup::judge(
        setup::options(&args.machine)?,
        slice::from_ref(&problem),
        slice::from_ref(&args.source),
    )?;
    verify::drop_unusable_validators(&mut problem, &judge);
    let suite = prepare::suite(problem, &judge)?;
    let run = own_input::run(&suite, &submission, &input, true, &judge)?;
    let (result, lang) = (&run.trial.result, console.lang);
    let document = json!({
        "format_version": 1,
        "verdict": run.verdict,
        "message": run.reason.get(lang),
        "output": run.trial.written.output,
        "screen": run.trial.written.screen,
        "expected": run.expected,
        "stderr": run.trial.written.stderr,
        "cpu_ms": run.usage.map(|it| units::milliseconds(it.cpu)),
        "memory_kib": run.usage.map(|it| it.memory.div_ceil(1024)),
        "compiler_output": result.compiler_output,
        "findings": json::findings(result, None, lang),
        "hints": json::texts(&result.hints(), lang),
    });
    console.report(&document, |page| {
        write(page, &run, &suite.problem, judge.languages())
    })?;
    Ok(if result.verdict == Verdict::NotJudged {
        Exit::NotJudged
    } else {
        Exit::Done
    })
}

fn input(args: &RunArgs) -> Result<Data> {
    let (reader, shown): (io::Result<Box<dyn Read>>, _) =
        match args.input.as_ref().filter(|it| it.as_os_str() != "-") {
            Some(path) => (
                std::fs::File::open(path).map(|it| Box::new(it) as _),
                Text::verbatim(path.to_string_lossy()),
            ),
            None => {
                if io::stdin().is_terminal() {
                    let advice = text!(
                        "type the input, and then Ctrl-D on a line of its own",
                        "scrie datele de intrare, apoi Ctrl-D pe un rând nou"
                    );
                    console::advice(&advice);
                }
                (Ok(Box::new(io::stdin())), text!("the input", "intrarea"))
            }
        };
    let (mut bytes, Text { en, ro }) = (Vec::new(), shown);
    (reader.and_then(|it| it.take(MAX_INPUT_MIB * MIB + 1).read_to_end(&mut bytes)))
        .explain(|| text!("cannot read {en}", "nu se poate citi {ro}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_INPUT_MIB * MIB,
        text!(
            "{en} is over the limit of {MAX_INPUT_MIB} MB",
            "{ro} trece de limita de {MAX_INPUT_MIB} MB"
        )
    );
    Ok(bytes.into())
}

fn write(
    page: &mut Page,
    run: &OwnRun,
    problem: &Problem,
    languages: &Languages,
) -> io::Result<()> {
    let result = &run.trial.result;
    page.title(&problem.title, problem.limits, &problem.io)?;
    page.gap()?;
    if run.usage.is_some() {
        let own = match run.is_dialogue {
            true => run.output_heading(),
            false => text!("your output", "ai afișat"),
        };
        let right = match run.is_another_answer {
            true => text!("another right answer", "alt răspuns corect"),
            false => text!("right answer", "răspunsul corect"),
        };
        let shown = invisible::Outputs::of(run);
        let mut columns = vec![column(page, own, &shown.written)];
        columns.extend(shown.expected.as_ref().map(|it| column(page, right, it)));
        let width = widest(&columns[0]) + 4;
        if columns.iter().map(widest).sum::<usize>() + 4 > page.width() {
            columns = vec![columns.join(&String::new())];
        }
        for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |at: usize| {
                Line::new(
                    if row == 0 { FAINT } else { PLAIN },
                    columns
                        .get(at)
                        .and_then(|it| it.get(row))
                        .map_or("", |it| it),
                )
            };
            page.line(if columns.len() > 1 {
                cell(0).pad(width).then(&cell(1))
            } else {
                cell(0)
            })?;
        }
        if let Some(legend) = &shown.legend {
            page.say(FAINT, legend)?;
        }
        page.gap()?;
    }
    let verdict = run
        .verdict
        .map(|it| page.verdict(it).and(PLAIN, ": "))
        .unwrap_or_default();
    page.line(verdict.then(&page.text(PLAIN, &run.reason)))?;
    if let Some(usage) = run.usage {
        page.line(Line::new(
            FAINT,
            format!(
                "{}, {}",
                units::duration(usage.cpu),
                units::size(usage.memory)
            ),
        ))?;
    }
    for (heading, said) in [
        (run.screen_heading(), &run.trial.written.screen),
        (
            text!("Error output", "Ieșirea de eroare"),
            &run.trial.written.stderr,
        ),
        (result.compiler_heading(), &result.compiler_output),
    ] {
        if !said.trim().is_empty() {
            page.heading(&heading)?;
            page.block(&Line::plain("  "), PLAIN, said)?;
        }
    }
    let told = findings::told(result, &OwnNames::new(languages, result));
    told.iter().try_for_each(|finding| page.finding(finding))
}

fn column(page: &Page, heading: Text, data: &str) -> Vec<String> {
    let mut lines = data.lines();
    let mut column = Vec::from_iter(
        [heading.get(page.lang)]
            .into_iter()
            .chain(lines.by_ref().take(SHOWN_LINES))
            .map(String::from),
    );
    column.extend(lines.next().map(|_| "…".into()));
    column
}
