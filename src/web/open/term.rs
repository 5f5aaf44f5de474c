//! The first page: every assignment and every student. And one student's history.

use anyhow::{Context as _, Result};
use askama::Template;
use axum::response::Response;

use super::manual::marks;
use super::moodle::AddressForm;
use super::settings::{self, Settings};
use super::{Context, NotFound, address, setup};
use crate::base::describe_fact;
use crate::grading::term::{Assignment, TermRow};
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::report::html::term::{StudentTerm, TermTable};
use crate::web::replies::go_to;
use crate::workspace::{Scope, Stage, Workspace, Zone};

#[derive(Template)]
#[template(path = "open_term.html")]
struct View<'a> {
    t: Translator,
    tiles: Vec<Tile<'a>>,
    set_aside: &'a [String],
    can_grade: bool,
    address_form: AddressForm,
    table: Result<TermTable<'a>, Text>,
    roster: String,
    settings: Settings,
    folder: String,
}

struct Tile<'a> {
    name: &'a str,
    address: String,
    /// Its state, as a class of the style sheet and in words.
    class: &'static str,
    state: Text,
}

pub fn show(context: &Context) -> Result<Response> {
    let (t, book, workspace) = (context.t, &context.book.saved, &context.workspace);
    if book.assignments.is_empty() && book.set_aside.is_empty() {
        return setup::show(context, None);
    }
    let running = workspace.progress().map(|it| it.assignment);
    let (mut tiles, mut gradings, mut can_grade) = (Vec::new(), Vec::new(), false);
    for assignment in &book.assignments {
        let stage = workspace.stage(assignment);
        let is_in_hand = workspace.expects_hand_ins()
            && stage.lacks_hand_ins(assignment)
            && stage.grading.is_none();
        can_grade |= running.is_none() && stage.is_ready(assignment) && !is_in_hand;
        tiles.push(Tile::new(
            assignment,
            &stage,
            is_in_hand || running.as_ref() == Some(&assignment.name),
        ));
        gradings.push(stage.grading);
    }
    let term = Workspace::term_of(book, gradings);
    for (position, assignment) in book.assignments.iter().enumerate() {
        if marks::has_own_page(assignment) {
            let tile = &mut tiles[position];
            (tile.class, tile.state) = marks::state(term.as_ref().ok(), position);
        }
    }
    let table = match &term {
        Ok(term) => Ok(TermTable {
            t,
            term,
            has_links: true,
            mark_actions: book.assignments.iter().map(mark_action).collect(),
        }),
        Err(error) => Err(workspace.plain(&describe_fact(error))),
    };
    let view = View {
        t,
        tiles,
        set_aside: &book.set_aside,
        can_grade,
        address_form: AddressForm::new(t, None),
        table,
        roster: context.book.get(None, "roster"),
        settings: Settings::new(context, None, "term", settings::TERM),
        folder: workspace.folder.display().to_string(),
    };
    context.page(t.say("The term", "Semestrul"), &view)
}

fn mark_action(assignment: &Assignment) -> String {
    address::assignment(&assignment.name) + "/marks"
}

impl<'a> Tile<'a> {
    fn new(assignment: &'a Assignment, stage: &Stage, is_running: bool) -> Self {
        let (class, state) = match stage.grading.as_ref().map(|it| it.review.len()) {
            _ if is_running => ("waiting", text!("being graded", "se evaluează")),
            _ if stage.is_waiting => (
                "waiting",
                text!("its problem is being tried", "problema se verifică"),
            ),
            _ if stage.refusal.is_some() || stage.trouble.is_some() => {
                ("none", text!("needs attention", "are o problemă"))
            }
            Some(0) => ("full", text!("graded", "evaluată")),
            Some(count) => ("some", text!("{count} to review", "{count} de verificat")),
            None if assignment.is_due() => ("open", text!("ready to grade", "gata de evaluat")),
            None if assignment.hand_in.is_on && !assignment.request.problems.is_empty() => {
                ("open", text!("nothing handed in yet", "încă nimic predat"))
            }
            None => ("NS", text!("not set up", "nepregătită")),
        };
        Self {
            name: &assignment.name,
            address: address::assignment(&assignment.name),
            class,
            state,
        }
    }
}

pub fn change(context: &Context) -> Result<Response> {
    match context.form.text("action") {
        "grade" => grade_all(context)?,
        "by-hand" => return marks::create(context),
        "sample" => return add_sample(context),
        "roster" => return setup::take_drop(context, None, Zone::Roster),
        "no-roster" => setup::remove_roster(context, None)?,
        "bring-back" => bring_back(context)?,
        "joined" => set_joined(context)?,
        _ => {
            settings::save(context, None, settings::TERM)?;
        }
    }
    Ok(context.back())
}

fn grade_all(context: &Context) -> Result<()> {
    let (workspace, assignments) = (&context.workspace, &context.book.saved.assignments);
    let ready = assignments
        .iter()
        .filter(|it| workspace.stage(it).is_ready(it));
    workspace.grade(ready.cloned().collect(), false)
}

fn add_sample(context: &Context) -> Result<Response> {
    let about = text!("adding the sample class", "adăugarea clasei model");
    let name = context
        .workspace
        .change(Scope::Term, about, |draft| draft.add_sample(context.t.0))?;
    Ok(go_to(&address::setup(&name)))
}

fn bring_back(context: &Context) -> Result<()> {
    let name = context.form.text("assignment");
    let about = text!("bringing back “{name}”", "readucerea temei „{name}”");
    // If its files have gone meanwhile, its own page says so, and lets her mend that.
    context.workspace.change(Scope::Nothing, about, |draft| {
        draft.book.set_aside(name, false)
    })
}

fn set_joined(context: &Context) -> Result<()> {
    let (student, first) = (context.form.text("student"), context.form.text("first"));
    let first = context
        .workspace
        .find(&context.book.saved, first)
        .map_or(first, |it| &it.name);
    let about = text!("{student}, the first assignment", "{student}, prima temă");
    context.workspace.change(Scope::Term, about, |draft| {
        draft.book.set_joined(student, first);
        Ok(())
    })
}

#[derive(Template)]
#[template(path = "open_history.html")]
struct History<'a> {
    t: Translator,
    row: &'a TermRow,
    marks: StudentTerm<'a>,
    /// Each assignment's name, whether it was her first, and the address of her work.
    assignments: Vec<(&'a str, bool, Option<String>)>,
    /// She joined at an assignment that is set aside, and after all that count.
    joined_later: Option<String>,
    /// As the gradebook spells it.
    name: &'a str,
}

pub fn student(context: &Context, label: &str) -> Result<Response> {
    let (t, term) = (context.t, &context.workspace.term(&context.book.saved)?);
    let directory = term.directory();
    let place = directory.find_typed(label).ok().context(NotFound)?;
    let row = &term.students[place];
    let mut joined = term.book.joined.iter();
    let joined = joined.find(|(name, _)| directory.find_typed(name) == Ok(place));
    let assignments = term
        .book
        .assignments
        .iter()
        .enumerate()
        .map(|(at, assignment)| {
            let work = term
                .row_in(at, row)
                .and_then(|(grading, own)| grading.named(&own.student, 0));
            let is_first = joined.is_some_and(|(_, first)| *first == at);
            (
                &*assignment.name,
                is_first,
                work.map(|it| address::work(&assignment.name, &it)),
            )
        });
    let later = joined.filter(|(_, first)| *first == term.book.assignments.len());
    let view = History {
        t,
        row,
        marks: StudentTerm { t, term, row },
        assignments: assignments.collect(),
        joined_later: later.map(|(name, _)| context.book.first_assignment(name)),
        name: joined.map_or(&row.label, |(name, _)| name),
    };
    context.page(&row.label, &view)
}
