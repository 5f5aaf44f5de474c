//! `cairn moodle push`.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::login::{Logins, answer};
use super::with_progress;
use crate::base::names::squashed;
use crate::base::{Explain, outputs};
use crate::class::moodle::{self, Approval, Marks, Preview, State};
use crate::cli::Exit;
use crate::cli::args::{Format, PushArgs};
use crate::cli::console::{self, Console};
use crate::model::{Lang, Text, text};
use crate::report::json;
use crate::report::page::{Line, Page};
use crate::report::style::{BAD, BOLD, FAINT, GOOD, PLAIN, WARNING};

pub fn run(args: &PushArgs, console: &Console) -> Result<Exit> {
    let all = read_marks(&args.results)?;
    check_names(&args.replace, &all)?;
    let sites = Vec::from_iter(all.iter().map(|it| &it.address.site));
    let mut logins = Logins::new(&args.login, &sites, &args.results, console.lang)?;
    let (mut views, mut is_complete) = (Vec::new(), true);
    for marks in &all {
        let outcome = push(marks, args, &mut logins, console)?;
        is_complete &= args.dry_run || outcome.is_complete();
        views.push(view(marks, &outcome, console.lang));
    }
    console.report(&json!({ "assignments": views }), |_| Ok(()))?;
    Ok(if is_complete {
        Exit::Done
    } else {
        Exit::CheckFailed
    })
}

/// Tells of the next step, if these results have marks for Moodle.
pub fn offer_push(results: &Path) {
    if !marks_files(results).is_empty() {
        console::advice(&text!(
            "to send these marks to Moodle, run `cairn moodle push {shown}`",
            "ca să trimiteți notele în Moodle, rulați `cairn moodle push {shown}`",
            shown = results.display()
        ));
    }
}

fn push(marks: &Marks, args: &PushArgs, logins: &mut Logins, console: &Console) -> Result<Preview> {
    let site = &marks.address.site;
    let preview = logins.with(site, |session| {
        with_progress(|watch| moodle::preview(session, marks, watch))
    })?;
    print(console, |page| write_preview(page, marks, &preview))?;
    let approval = approve(&preview, args, console);
    if approval.seals.is_empty() {
        return Ok(preview);
    }
    let outcome = logins.with(site, |session| {
        with_progress(|watch| moodle::send(session, marks, &approval, watch))
    })?;
    print(console, |page| write_outcome(page, &preview, &outcome))?;
    Ok(outcome)
}

/// With nobody at the terminal, only what replaces nothing of a person's is sent.
fn approve(preview: &Preview, args: &PushArgs, console: &Console) -> Approval {
    let mut approval = Approval {
        seals: Default::default(),
        notify: args.notify,
    };
    if args.dry_run {
        return approval;
    }
    let can_ask = io::stdin().is_terminal() && console.format == Format::Text && !args.yes;
    let agrees = |question: Text| {
        let said = answer(&question, console.lang).unwrap_or_default();
        matches!(&*squashed(&said), "y" | "yes" | "d" | "da")
    };
    for line in &preview.lines {
        let name = &line.name;
        let is_named = args.replace.iter().any(|it| squashed(it) == squashed(name));
        let is_wanted = match line.state {
            State::Ready => true,
            State::Asks(_) if is_named => true,
            State::Asks(_) if can_ask => agrees(text!(
                "Replace what Moodle has for {name}? [y/N]",
                "Înlocuiți ce este în Moodle pentru {name}? [d/N]"
            )),
            State::Asks(_) => {
                console::advice(&text!(
                    "to replace what Moodle has for {name}, add --replace {name:?}",
                    "ca să înlocuiți ce este în Moodle pentru {name}, adăugați --replace {name:?}"
                ));
                false
            }
            _ => false,
        };
        if is_wanted {
            approval.seals.insert(line.seal.clone());
        }
    }
    let count = approval.seals.len();
    let question = text!(
        "Marks to send: {count}. Send them? [y/N]",
        "Note de trimis: {count}. Le trimiteți? [d/N]"
    );
    if can_ask && count > 0 && !agrees(question) {
        approval.seals.clear();
    }
    approval
}

/// Those of one grading, or of each assignment of a term.
fn marks_files(results: &Path) -> Vec<PathBuf> {
    let inside = fs::read_dir(results).into_iter().flatten().flatten();
    let is_term = results.join(outputs::TERM_CSV).exists();
    let mut folders = Vec::from_iter(inside.filter(|_| is_term).map(|it| it.path()));
    folders.push(results.into());
    folders.sort();
    let files = folders.iter().map(|it| it.join(outputs::MOODLE_MARKS));
    files.filter(|it| it.is_file()).collect()
}

fn read_marks(results: &Path) -> Result<Vec<Marks>> {
    let mut all = Vec::new();
    for file in marks_files(results) {
        let shown = file.display();
        let marks = fs::read(&file)
            .map_err(Into::into)
            .and_then(|it| Marks::from_json(&it));
        all.extend(marks.explain(|| text!("cannot use {shown}", "nu se poate folosi {shown}"))?);
    }
    ensure!(
        !all.is_empty(),
        text!(
            "{shown} has no marks for Moodle. Fetch the work with `cairn moodle pull`, grade that folder with --out, and name the folder of --out here",
            "{shown} nu are note pentru Moodle. Aduceți lucrările cu `cairn moodle pull`, evaluați acel dosar cu --out și dați aici dosarul de la --out",
            shown = results.display()
        )
    );
    Ok(all)
}

fn check_names(typed: &[String], all: &[Marks]) -> Result<()> {
    for name in typed {
        let mut students = all.iter().flat_map(|it| &it.students);
        ensure!(
            students.any(|it| squashed(&it.name) == squashed(name)),
            text!(
                "no student is called {name:?}. Write the name as --dry-run shows it",
                "niciun elev nu se numește {name:?}. Scrieți numele așa cum îl arată --dry-run"
            )
        );
    }
    Ok(())
}

/// JSON is printed once, at the end.
fn print(console: &Console, write: impl FnOnce(&mut Page) -> io::Result<()>) -> Result<()> {
    match console.format {
        Format::Text => console.report(&(), write),
        Format::Json => Ok(()),
    }
}

fn write_preview(page: &mut Page, marks: &Marks, preview: &Preview) -> io::Result<()> {
    page.line(Line::new(BOLD, &preview.name).and(FAINT, format!("  {}", marks.address)))?;
    page.gap()?;
    let margin = || Line::plain("    ");
    for line in &preview.lines {
        let grades =
            [&line.old_grade, &line.new_grade].map(|it| it.as_ref().map(|it| it.get(page.lang)));
        let grades = match grades {
            [Some(old), Some(new)] if old != new => format!("  {old} → {new}"),
            [_, Some(only)] | [Some(only), None] => format!("  {only}"),
            [None, None] => String::new(),
        };
        let title = page.text(style_of(&line.state), &line.state.title());
        page.line(
            Line::new(BOLD, &line.name)
                .and(PLAIN, grades)
                .and(PLAIN, "  ")
                .then(&title),
        )?;
        if matches!(line.state, State::Ready | State::Asks(_)) {
            for paragraph in line.new_comment.lines() {
                page.hang(margin(), Line::new(FAINT, paragraph))?;
            }
        }
        for note in line.state.reason().into_iter().chain(&line.notes) {
            page.hang(margin(), page.text(PLAIN, note))?;
        }
    }
    page.gap()?;
    for note in &preview.notes {
        page.say(PLAIN, note)?;
    }
    if marks.questions > 0 {
        let count = marks.questions;
        page.say(
            WARNING,
            &text!(
                "Some marks may still change. Left on the review list: {count}.",
                "Unele note se mai pot schimba. Rămase pe lista de verificat: {count}."
            ),
        )?;
    }
    page.say(BOLD, &preview.summary())
}

fn write_outcome(page: &mut Page, preview: &Preview, outcome: &Preview) -> io::Result<()> {
    page.gap()?;
    for (before, line) in preview.lines.iter().zip(&outcome.lines) {
        if let State::Failed(why) = &line.state {
            page.hang(
                Line::new(BAD, format!("{}: ", line.name)),
                page.text(PLAIN, why),
            )?;
        }
        for note in line.notes.iter().filter(|it| !before.notes.contains(it)) {
            page.hang(
                Line::new(WARNING, format!("{}: ", line.name)),
                page.text(PLAIN, note),
            )?;
        }
    }
    page.say(BOLD, &outcome.summary())
}

fn style_of(state: &State) -> anstyle::Style {
    match state {
        State::Ready | State::Sent => GOOD,
        State::Asks(_) => WARNING,
        State::Failed(_) => BAD,
        State::Same | State::Held(_) => FAINT,
    }
}

fn view(marks: &Marks, preview: &Preview, lang: Lang) -> Value {
    let student = |line: &moodle::Line| {
        json!({
            "student": line.name,
            "state": line.state.code(),
            "reason": line.state.reason().map(|it| it.get(lang)),
            "old_grade": line.old_grade.as_ref().map(|it| &it.en),
            "grade": line.new_grade.as_ref().map(|it| &it.en),
            "comment": line.new_comment,
            "notes": json::texts(&line.notes, lang),
        })
    };
    json!({
        "name": preview.name,
        "address": marks.address,
        "notes": json::texts(&preview.notes, lang),
        "students": Vec::from_iter(preview.lines.iter().map(student)),
    })
}
