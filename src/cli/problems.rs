//! `cairn problems`, `cairn show` and `cairn tests`: looking at problems without judging anything.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::console::Console;
use super::{Exit, setup};
use crate::base::Explain;
use crate::cli::args::TestsArgs;
use crate::judge::{Judge, prepare};
use crate::model::{Io, Lang, Notice, text};
use crate::problem::statement::Role;
use crate::problem::{self, Problem};
use crate::report::json::{self, IoView, LimitsView, Number};
use crate::report::page::{Line, Page};
use crate::report::style::{ACCENT, BOLD, FAINT, PLAIN};
use crate::report::{markdown, remarks, units};
use crate::sandbox::Scratch;

#[derive(Serialize)]
struct ProblemView<'a> {
    name: &'a str,
    title: &'a str,
    limits: LimitsView,
    /// Grading measures the time limit, so the one in `limits` is only a stand-in.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    time_is_derived: bool,
    io: IoView<'a>,
    max_score: Number,
    test_count: usize,
    assumptions: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statement: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    editorial: Option<&'a str>,
}

impl<'a> ProblemView<'a> {
    fn new(problem: &'a Problem, lang: Lang) -> Self {
        Self {
            name: &problem.name,
            title: problem.title.get(lang),
            limits: problem.limits.into(),
            time_is_derived: problem.time_rule.is_some(),
            io: (&problem.io).into(),
            max_score: Number(problem.max_score()),
            test_count: problem.tests.len(),
            assumptions: json::texts(&problem.assumed(), lang),
            input: problem.described.as_ref().map(|it| it.description.text()),
            statement: None,
            editorial: None,
        }
    }
}

pub fn list(console: &Console) -> Result<Exit> {
    let (problems, lang) = (problem::builtins()?, console.lang);
    let text = |page: &mut Page| {
        let widest = problems.iter().map(|problem| problem.name.len()).max();
        for (number, problem) in (1..).zip(&problems) {
            let name = Line::new(FAINT, format!("{number:>2}  ")).and(ACCENT, &problem.name);
            let mut title = Line::new(BOLD, problem.title.get(lang));
            if problem.io == Io::Interactive {
                title = title.and(FAINT, text!(" (interactive)", " (interactivă)").get(lang));
            }
            page.hang(name.pad(widest.unwrap_or(0) + 6), title)?;
        }
        page.gap()?;
        let next = text!(
            "Easiest first. Read one with `cairn show NAME`; try it with `cairn play NAME`.",
            "De la ușor la greu. Enunțul: `cairn show NUME`; jocul: `cairn play NUME`."
        );
        page.say(PLAIN, &next)
    };
    let views = Vec::from_iter(problems.iter().map(|it| ProblemView::new(it, lang)));
    console.report(&json!({ "problems": views }), text)?;
    Ok(Exit::Done)
}

pub fn show(problem: &Path, editorial: bool, console: &Console) -> Result<Exit> {
    let (mut problem, lang) = (problem::open(problem)?, console.lang);
    if let Some(rule) = problem.time_rule {
        let note = text!(
            "the time limit is derived when grading: {factor} times the slowest time of the package's solutions, rounded up",
            "limita de timp se calculează la evaluare: de {factor} ori cel mai mare timp al soluțiilor din pachet, rotunjit în sus",
            factor = rule.factor
        );
        let remedy = text!("; `cairn verify` prints it", "; o arată `cairn verify`");
        problem.assumptions.push(Notice::new(note, remedy));
    }
    ensure!(
        !editorial || problem.editorial.is_some(),
        text!(
            "{name} has no editorial; put one in editorial.md in its folder",
            "{name} nu are o descriere a soluției; scrieți una în editorial.md, în dosarul \
             problemei",
            name = problem.name
        )
    );
    let editorial = problem.editorial.as_ref().filter(|_| editorial);
    let view = ProblemView {
        statement: problem.statement.as_ref().map(|text| text.get(lang)),
        editorial: editorial.map(|text| text.get(lang)),
        ..ProblemView::new(&problem, lang)
    };
    console.report(&view, |page| {
        match (view.editorial, view.statement) {
            (Some(editorial), _) => return markdown::write(page, editorial),
            (None, Some(statement)) => markdown::write(page, statement)?,
            (None, None) => page.say(BOLD, &problem.title)?,
        }
        if let Some(pdf) = (problem.attachments.iter()).find(|it| it.role == Role::Pdf(lang)) {
            let path = &pdf.path;
            page.gap()?;
            page.say(
                PLAIN,
                &text!(
                    "The statement as a PDF: {path}",
                    "Enunțul în format PDF: {path}"
                ),
            )?;
            let others = problem.pdfs_beside(path).join(", ");
            if !others.is_empty() {
                let also = text!(
                    "Beside it, and not used: {others}",
                    "Alături, dar cairn nu folosește: {others}"
                );
                page.say(PLAIN, &also)?;
            }
        }
        if let (None, Some(description)) = (view.statement, view.input) {
            page.gap()?;
            page.say(BOLD, &text!("Input:", "Date de intrare:"))?;
            page.block(&Line::plain("  "), PLAIN, description.trim())?;
        }
        for demand in problem.demands() {
            page.gap()?;
            page.say(PLAIN, &demand)?;
        }
        page.gap()?;
        if !problem.given.files.is_empty() {
            let label = page.text(BOLD, &text!("Given files: ", "Fișiere date: "));
            page.hang(
                label,
                page.text(PLAIN, &crate::model::Text::verbatim(problem.given.names())),
            )?;
        }
        let label = page.text(BOLD, &text!("Limits: ", "Limite: "));
        let conditions = match problem.time_rule {
            Some(_) => {
                let time = text!(
                    "time derived from the solutions",
                    "timp calculat din soluții"
                );
                units::conditions_with(time, problem.limits, &problem.io)
            }
            None => units::conditions(problem.limits, &problem.io),
        };
        page.hang(label, page.text(PLAIN, &conditions))?;
        if let Some(note) = remarks::manual_note(&problem.manual_groups) {
            page.say(PLAIN, &note)?;
        }
        page.assumptions(&problem.assumed())
    })?;
    Ok(Exit::Done)
}

pub fn write_tests(args: &TestsArgs, console: &Console) -> Result<Exit> {
    let (problem, folder) = (problem::open(&args.problem)?, &args.out);
    // Most problems need no sandbox to make their tests, so the lack of one is no error yet.
    let judge = setup::judge_for(&args.machine, &problem).ok();
    let spare = Scratch::on_disk().explain(|| {
        text!(
            "cannot make a folder for the tests",
            "nu se poate crea un dosar pentru teste"
        )
    })?;
    let scratch = judge.as_ref().map_or(spare.path(), Judge::tests_folder);
    let tests = prepare::all_tests(&problem, judge.as_ref(), scratch)?;
    prepare::write_tests(&tests, folder)?;
    let (count, folder) = (tests.len(), folder.to_string_lossy());
    let done = text!(
        "Tests written to {folder}: {count}",
        "Teste scrise în {folder}: {count}"
    );
    let tests: Vec<_> = (tests.iter())
        .map(|test| json!({ "name": test.name, "group": test.group, "example": test.example }))
        .collect();
    let view = json!({ "problem": problem.name, "out": folder, "tests": tests });
    console.report(&view, |page| page.say(PLAIN, &done))?;
    Ok(Exit::Done)
}
