//! `cairn verify`.

use std::io::{self};

use anyhow::Result;
use serde_json::{Value, json};

use super::args::VerifyArgs;
use super::console::Console;
use super::{Exit, setup};
use crate::authoring::verify;
use crate::authoring::verify::{Counts, Finding, Solution, Verification};
use crate::model::{Lang, Text, Verdict, text};
use crate::problem::inputs::propose_from;
use crate::problem::{self, Problem};
use crate::report::json::{self, LimitsView, Number};
use crate::report::page::{Line, Page};
use crate::report::style::{self, BAD, FAINT, GOOD, PLAIN, WARNING};
use crate::report::{terminal, units};

/// How many findings of one part the text lists.
const LISTED: usize = 10;
/// An accepted solution that needs this share of a limit may fail on another machine.
const TIGHT: f64 = 0.5;

pub fn run(args: &VerifyArgs, console: &Console) -> Result<Exit> {
    let mut problem = problem::open(&args.problem)?;
    args.conditions
        .overrides()
        .apply(std::slice::from_mut(&mut problem))?;
    let judge = setup::judge_for(&args.machine, &problem)?;
    let found = verify::run(problem, &judge)?;
    let exit = match (&found.faults[..], &found.not_judged[..]) {
        ([], []) => Exit::Done,
        ([], _) => Exit::NotJudged,
        _ => Exit::CheckFailed,
    };
    let proposal = proposal(&found.problem);
    let mut document = document(&found, exit, console.lang);
    document["proposal"] = json!(proposal);
    console.report(&document, |page| {
        write(page, &found, exit, console.lang)?;
        match &proposal {
            Some(proposal) if found.unchecked.is_some() => write_proposal(page, proposal),
            _ => Ok(()),
        }
    })?;
    Ok(exit)
}

/// A description for a problem whose inputs are all stored, and checked by nothing.
fn proposal(problem: &Problem) -> Option<String> {
    let inputs = problem.stored_inputs();
    let has_validator = problem.tests.iter().any(|it| !it.validators.is_empty());
    if has_validator || inputs.len() < problem.tests.len() {
        return None;
    }
    propose_from(&inputs)
}

/// As it would stand in problem.toml, where single quotes keep every character as it is.
fn write_proposal(page: &mut Page, proposal: &str) -> io::Result<()> {
    page.gap()?;
    let advice = text!(
        "The inputs look like this. Correct the limits to those of the statement, and put it at the top of problem.toml:",
        "Intrările arată așa. Corectați limitele după enunț și puneți descrierea la începutul fișierului problem.toml:"
    );
    page.say(PLAIN, &advice)?;
    let setting = format!("input = '''\n{proposal}\n'''");
    let mut lines = setting.lines();
    lines.try_for_each(|line| page.unbroken(Line::plain(format!("    {line}"))))
}

fn document(found: &Verification, exit: Exit, lang: Lang) -> Value {
    let solutions = found.solutions.iter().map(|solution| {
        json!({
            "source": solution.source,
            "language": solution.language,
            "expected": solution.expected,
            "verdict": solution.verdict,
            "score": solution.score.map(Number),
            "ok": solution.as_expected,
            "cpu_ms": units::milliseconds(solution.cpu),
            "memory_kib": solution.memory.div_ceil(1024),
            "time_share": Number(solution.time_share()),
            "memory_share": Number(solution.memory_share()),
        })
    });

    let findings = |all: &[Finding]| {
        Value::from_iter(
            all.iter()
                .map(|it| json!({ "part": it.part, "message": it.message.get(lang) })),
        )
    };
    let warnings = (found.warnings.iter())
        .map(|it| json!({ "kind": it.kind, "message": it.notice.message().get(lang), "tests": it.tests }));
    json!({
        "format_version": 1,
        "problem": found.problem.name,
        "ok": exit == Exit::Done,
        "limits": LimitsView::from(found.problem.limits),
        "assumptions": json::texts(&found.problem.assumed(), lang),
        "counts": found.counts,
        "solutions": Value::from_iter(solutions),
        "faults": findings(&found.faults),
        "not_judged": findings(&found.not_judged),
        "warnings": Value::from_iter(warnings),
        "unchecked": found.unchecked.as_ref().map(|it| it.message().get(lang).to_owned()),
        "not_rendered": json::texts(&problem::statement::flaws(&found.problem), lang),
        "skipped": json::skipped(&found.skipped, lang),
    })
}

fn write(page: &mut Page, found: &Verification, exit: Exit, lang: Lang) -> io::Result<()> {
    let problem = &found.problem;
    page.title(&problem.title, problem.limits, &problem.io)?;
    page.assumptions(&problem.assumed())?;
    page.gap()?;
    for line in found.counts.into_iter().flat_map(coverage) {
        page.say(PLAIN, &line)?;
    }
    page.gap()?;
    let names = short_names(&found.solutions);
    let name_width = terminal::widest(&names);
    for (solution, name) in found.solutions.iter().zip(names) {
        row(page, solution, &Line::plain(name).pad(name_width))?;
    }
    page.skipped(&text!("Skipped", "Omise"), &found.skipped)?;
    let flaws = problem::statement::flaws(problem);
    if !flaws.is_empty() {
        page.heading(&text!(
            "Not shown as written",
            "Nu apare așa cum a fost scris"
        ))?;
    }
    for flaw in &flaws {
        page.hang(Line::plain("- "), page.text(WARNING, flaw))?;
    }
    if !found.warnings.is_empty() {
        page.heading(&text!("Warnings", "Avertismente"))?;
    }
    for warning in &found.warnings {
        let message = warning.notice.message();
        page.hang(Line::plain("- "), page.text(WARNING, &message))?;
    }
    list(page, &Verdict::NotJudged.name(), &found.not_judged, lang)?;
    list(page, &text!("Faults", "Greșeli"), &found.faults, lang)?;
    page.gap()?;
    if let (Exit::Done, Some(unchecked)) = (exit, &found.unchecked) {
        return page.say(WARNING, &unchecked.message());
    }
    let count = found.faults.len();
    let (style, conclusion) = match exit {
        Exit::Done if !found.warnings.is_empty() => (
            WARNING,
            text!(
                "It can be graded, but read the warnings.",
                "Se poate evalua, dar citiți avertismentele."
            ),
        ),
        Exit::Done => (GOOD, text!("No faults found.", "Nicio greșeală găsită.")),
        Exit::CheckFailed => (
            BAD,
            text!("Faults found: {count}.", "Greșeli găsite: {count}."),
        ),
        _ => (
            WARNING,
            text!("The check is incomplete.", "Verificarea este incompletă."),
        ),
    };
    page.say(style.bold(), &conclusion)
}

/// Without the folders that they all share, save the last.
fn short_names(solutions: &[Solution]) -> Vec<&str> {
    let sources = || solutions.iter().map(|solution| solution.source.as_str());
    let first = sources().next().unwrap_or_default();
    let ends = first.rmatch_indices('/').map(|(slash, _)| slash + 1);
    let mut shared = ends.filter(|&end| sources().all(|source| source.starts_with(&first[..end])));
    let cut = shared.nth(1).unwrap_or(0);
    sources().map(|source| &source[cut..]).collect()
}

fn coverage(counts: Counts) -> [Text; 3] {
    let Counts {
        tests,
        validated,
        solved,
        checked,
    } = counts;
    [
        text!(
            "Inputs put to a validator: {validated} of {tests}",
            "Intrări trecute prin validator: {validated} din {tests}"
        ),
        text!(
            "Answers compared with the reference solution: {solved} of {tests}",
            "Răspunsuri comparate cu soluția de referință: {solved} din {tests}"
        ),
        text!(
            "Answers put to the checker: {checked} of {tests}",
            "Răspunsuri trecute prin verificator: {checked} din {tests}"
        ),
    ]
}

fn row(page: &mut Page, solution: &Solution, name: &Line) -> io::Result<()> {
    let mark = match solution.verdict {
        _ if solution.as_expected => Line::new(GOOD, "✓ "),
        Verdict::NotJudged => Line::new(WARNING, "? "),
        _ => Line::new(BAD, "✗ "),
    };
    let score = solution.score.map(units::points).unwrap_or_default();
    let verdict = format!("  {:3}", solution.verdict.code());
    let label = (mark.then(name))
        .and(style::of_verdict(solution.verdict), verdict)
        .and(PLAIN, format!(" {score:>3}  "));
    let used = |amount: String, share: f64| {
        let style = if share > TIGHT { WARNING } else { PLAIN };
        Line::new(style, format!("{amount} ({}%)", (share * 100.0).ceil()))
    };
    let expected = &solution.expected;
    let note = match solution.verdict {
        Verdict::Accepted if solution.as_expected => {
            (used(units::duration(solution.cpu), solution.time_share()).and(PLAIN, ", "))
                .then(&used(units::size(solution.memory), solution.memory_share()))
        }
        _ => page.text(FAINT, &text!("marked {expected}", "marcată {expected}")),
    };
    page.hang(label, note)
}

fn list(page: &mut Page, heading: &Text, findings: &[Finding], lang: Lang) -> io::Result<()> {
    if !findings.is_empty() {
        page.heading(heading)?;
    }
    for part in findings.chunk_by(|a, b| a.part == b.part) {
        for finding in part.iter().take(LISTED) {
            let message = finding.message.get(lang);
            let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
            page.hang(Line::plain("- "), Line::plain(first))?;
            page.block(&Line::plain("    "), FAINT, rest)?;
        }
        if let more @ 1.. = part.len().saturating_sub(LISTED) {
            let more = text!(
                "  and {more} more, which --format json lists",
                "  și încă {more}, pe care le arată --format json"
            );
            page.say(FAINT, &more)?;
        }
    }
    Ok(())
}
