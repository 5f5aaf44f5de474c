//! The first page: every assignment and every student. And one student's history.

use anyhow::{Context as _, Result};
use askama::Template;
use axum::response::Response;

use super::assignment::is_ready;
use super::settings::{self, Settings};
use super::{Context, NotFound, address, setup};
use crate::base::describe_fact;
use crate::grading::term::{Assignment, TermRow};
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::report::html::term::{StudentTerm, TermTable};
use crate::web::replies::go_to;

#[derive(Template)]
#[template(path = "open_term.html")]
struct View<'a> {
    t: Translator,
    /// Each with its address, and its state as a class of the style sheet and in words.
    assignments: Vec<(&'a Assignment, String, &'static str, Text)>,
    can_grade: bool,
    table: Result<TermTable<'a>, Text>,
    roster: String,
    settings: Settings,
    folder: String,
}

pub fn show(context: &Context) -> Result<Response> {
    let (t, book, workspace) = (context.t, &context.book.saved, &context.workspace);
    if book.assignments.is_empty() {
        return setup::show(context, 0);
    }
    let running = workspace.progress().map(|it| it.assignment);
    let mut can_grade = false;
    let assignments =
        Vec::from_iter(book.assignments.iter().enumerate().map(|(at, assignment)| {
            let stage = workspace.stage(assignment);
            can_grade |= running.is_none() && is_ready(assignment, &stage);
            let (class, words) = match stage.grading.as_ref().map(|it| it.review.len()) {
                _ if running.as_ref() == Some(&assignment.name) => {
                    ("waiting", text!("being graded", "se evaluează"))
                }
                _ if stage.refusal.is_some() || stage.trouble.is_some() => {
                    ("none", text!("needs attention", "are o problemă"))
                }
                Some(0) => ("full", text!("graded", "evaluată")),
                Some(count) => ("some", text!("{count} to review", "{count} de verificat")),
                None if assignment.is_due() => ("open", text!("ready to grade", "gata de evaluat")),
                None => ("NS", text!("not set up", "nepregătită")),
            };
            (assignment, address(at, ""), class, words)
        }));
    let term = workspace.term(book);
    let view = View {
        t,
        assignments,
        can_grade,
        table: term
            .as_ref()
            .map(|term| TermTable {
                t,
                term,
                has_links: true,
            })
            .map_err(describe_fact),
        roster: context.book.get(None, "roster"),
        settings: Settings::new(context, None, "term", settings::TERM),
        folder: workspace.folder.display().to_string(),
    };
    context.page(t.say("The term", "Semestrul"), &view)
}

pub fn change(context: &Context) -> Result<Response> {
    let (form, workspace) = (&context.form, &context.workspace);
    match form.text("action") {
        "grade" => {
            let ready = context
                .book
                .saved
                .assignments
                .iter()
                .filter(|it| is_ready(it, &workspace.stage(it)));
            workspace.grade(ready.cloned().collect(), false)?;
        }
        "sample" => {
            let at = context.change(None, text!("the sample class", "clasa model"), |draft| {
                draft.add_sample(context.t.0)
            })?;
            return Ok(go_to(&address(at, "/setup")));
        }
        "roster" => context.change(None, text!("the class list", "lista elevilor"), |draft| {
            draft.add_roster(None, form.text("batch"))
        })?,
        "no-roster" => {
            context.change(None, text!("the class list", "lista elevilor"), |draft| {
                draft.book.set(None, "roster", "")
            })?
        }
        "joined" => context.change(None, text!("the first assignment", "prima temă"), |draft| {
            draft
                .book
                .set_joined(form.text("student"), form.text("first"));
            Ok(())
        })?,
        _ => context.change(
            None,
            text!("the term's settings", "setările semestrului"),
            |draft| settings::save(context, draft, None, settings::TERM),
        )?,
    }
    Ok(context.back())
}

#[derive(Template)]
#[template(path = "open_history.html")]
struct History<'a> {
    t: Translator,
    row: &'a TermRow,
    marks: StudentTerm<'a>,
    /// Each assignment's name, whether it was her first, and the address of her work.
    assignments: Vec<(&'a str, bool, Option<String>)>,
    /// As the gradebook spells it.
    name: &'a str,
}

pub fn student(context: &Context, place: usize) -> Result<Response> {
    let (t, term) = (context.t, &context.workspace.term(&context.book.saved)?);
    let row = term.students.get(place).context(NotFound)?;
    let directory = term.directory();
    let joined = term
        .book
        .joined
        .iter()
        .find(|(name, _)| directory.find_typed(name) == Ok(place));
    let assignments = term
        .book
        .assignments
        .iter()
        .enumerate()
        .map(|(at, assignment)| {
            let result = || {
                let (grading, own) = term.row_in(at, row)?;
                Some(grading.named(&own.student, 0)?.number)
            };
            (
                &*assignment.name,
                joined.is_some_and(|it| it.1 == at),
                result().map(|it| address(at, &format!("/results/{it}"))),
            )
        });
    let view = History {
        t,
        row,
        marks: StudentTerm { t, term, row },
        assignments: assignments.collect(),
        name: joined.map_or(&row.label, |it| &it.0),
    };
    context.page(&row.label, &view)
}
