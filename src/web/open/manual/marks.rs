//! An assignment with no problem: making one, its own page, and its cells in the term's table.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use crate::base::InField;
use crate::grading::term::{Assignment, Standing, Term};
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::web::open::decisions::DecisionList;
use crate::web::open::hand_in::Release;
use crate::web::open::settings::{self, Settings};
use crate::web::open::{Context, address};
use crate::web::replies::go_to;
use crate::workspace::Scope;

#[derive(Template)]
#[template(path = "open_by_hand.html")]
struct View<'a> {
    t: Translator,
    name: &'a str,
    action: String,
    settings: Settings,
    release: Option<Release>,
    decisions: DecisionList,
}

/// Until it has a table of marks, it may be one whose problems are still to come.
pub fn has_own_page(assignment: &Assignment) -> bool {
    assignment.is_by_hand && assignment.request.adjustments.is_some()
}

pub fn show(context: &Context, assignment: &Assignment) -> Result<Response> {
    let (t, name) = (context.t, &*assignment.name);
    // The term's own page says why it cannot be worked out.
    let term = context.workspace.term(&context.book.saved).ok();
    let marks = term
        .as_ref()
        .and_then(|it| it.hand_marks[it.book.position(name)?].as_ref());
    let view = View {
        t,
        name,
        action: address::setup(name),
        settings: Settings::new(context, Some(name), "assignment", settings::BY_HAND),
        release: Release::of(context, assignment),
        decisions: DecisionList::set_aside_in(t, assignment, marks.map(|it| &it.adjustments)),
    };
    context.page(name, &view)
}

/// For its tile: a class of the style sheet, and words.
pub fn state(term: Option<&Term>, position: usize) -> (&'static str, Text) {
    let Some(term) = term else {
        return ("NS", text!("marked by hand", "notată manual"));
    };
    let count = |standing| {
        let entries = term.students.iter().map(|row| &row.entries[position]);
        entries.filter(|it| it.standing == standing).count()
    };
    match (count(Standing::Graded), count(Standing::Open)) {
        (0, _) => (
            "open",
            text!("type its marks below", "scrieți notele mai jos"),
        ),
        (_, 0) => ("full", text!("marked by hand", "notată manual")),
        (_, open) => ("some", text!("{open} to mark", "{open} de notat")),
    }
}

pub fn create(context: &Context) -> Result<Response> {
    const FIELD: &str = "by_hand";
    let name = context.form.text(FIELD).trim();
    let about = text!("adding “{name}”", "adăugarea temei „{name}”");
    let added = context.workspace.change(Scope::Term, about, |draft| {
        draft.add_assignment_by_hand(name)
    });
    added.in_field(FIELD)?;
    Ok(go_to("/"))
}

pub fn edit(context: &Context, assignment: &Assignment) -> Result<Response> {
    const FIELD: &str = "mark";
    let (name, student) = (&assignment.name, context.form.text("student"));
    if let Some(edit) = context.edit(FIELD) {
        let about = match edit.typed.trim() {
            "" => text!("{student}, {name}: no mark", "{student}, {name}: fără notă"),
            typed => text!("{student}, {name}: {typed}", "{student}, {name}: {typed}"),
        };
        let saved = context.workspace.change(Scope::Term, about, |draft| {
            draft.edit_mark(name, student, &edit)
        });
        saved.in_field(FIELD)?;
    }
    Ok(go_to("/"))
}
