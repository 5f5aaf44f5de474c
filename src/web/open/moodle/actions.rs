//! The buttons that start, stop and repeat an errand, and those that untie an assignment from Moodle.

use anyhow::Result;
use axum::response::Response;

use super::comparison::SEAL;
use crate::base::InField;
use crate::class::moodle::{Address, Marks};
use crate::grading::Grading;
use crate::grading::term::Assignment;
use crate::model::{Lang, Text, text};
use crate::report::{html, upload};
use crate::web::open::{Context, address};
use crate::web::replies::go_to;
use crate::workspace::{Scope, Stale, Task, Work};

/// The first fetch. `assignment` is `None` for one that it is to make.
pub fn take_address(context: &Context, assignment: Option<&Assignment>) -> Result<Response> {
    let pasted = context.form.text("address").trim().parse::<Address>();
    let pasted = pasted.in_field("address")?;
    match context.book.linked_to(&pasted) {
        Some(owner) => Ok(go_to_owner(context, &owner)),
        None => start(context, task(context, pasted, assignment, Work::Fetch), &[]),
    }
}

fn go_to_owner(context: &Context, owner: &str) -> Response {
    if context.book.saved.named(owner).is_some() {
        let note = text!(
            "“{owner}” already takes its work from this address.",
            "„{owner}” își ia deja lucrările de la această adresă."
        );
        context.go_and_tell(&address::setup(owner), &[note])
    } else {
        let note = text!(
            "“{owner}” has this address, and is set aside. You can bring it back here.",
            "„{owner}” are această adresă și este pusă deoparte. O puteți readuce de aici."
        );
        context.go_and_tell("/", &[note])
    }
}

pub fn act(context: &Context, assignment: &Assignment) -> Result<Response> {
    let form = &context.form;
    if form.text("action") == "address" {
        return take_address(context, Some(assignment));
    }
    let linked = assignment.moodle.as_ref().map(|it| it.address.clone());
    let linked = linked.filter(|it| it.to_string() == form.text("linked"));
    let linked = linked.ok_or_else(Stale::default)?;
    let work = match form.text("action") {
        "fetch" => Work::Fetch,
        "preview" => Work::Preview(render),
        "send" => approved(context),
        "unlink" => return unlink(context, &assignment.name, &linked),
        "log-out" => return log_out(context, &linked),
        _ => return Err(Stale::default().into()),
    };
    start(context, task(context, linked, Some(assignment), work), &[])
}

pub fn act_on_errand(context: &Context, key: &str) -> Result<Response> {
    let errand = context.workspace.errand(key).ok_or_else(Stale::default)?;
    match context.form.text("action") {
        "cancel" => {
            context.workspace.stop_errand(key);
            Ok(go_to(&address::errand(&errand.task.address)))
        }
        "log-out" => {
            context.workspace.log_out(&errand.task.address.site)?;
            start(context, without_approval(errand.task), &[])
        }
        _ => start(context, without_approval(errand.task), &[]),
    }
}

/// A sending that was cut off is tried again from what Moodle has now.
fn without_approval(mut task: Task) -> Task {
    if let Work::Send { render, .. } = task.work {
        task.work = Work::Preview(render);
    }
    task
}

pub(super) fn start(context: &Context, task: Task, notes: &[Text]) -> Result<Response> {
    let (page, mut notes) = (address::errand(&task.address), notes.to_vec());
    if !context.workspace.start_errand(task)? {
        notes.push(text!(
            "That was not started, because this is still under way.",
            "Nu s-a pornit nimic nou, fiindcă aceasta este încă în curs."
        ));
    }
    Ok(context.go_and_tell(&page, &notes))
}

fn task(context: &Context, address: Address, assignment: Option<&Assignment>, work: Work) -> Task {
    Task {
        address,
        assignment: assignment.map(|it| it.name.clone()),
        // The comments go as she saw them, even if she has since changed the pages' language.
        lang: Lang::named(context.form.text("written_in")).unwrap_or(context.t.0),
        work,
    }
}

fn approved(context: &Context) -> Work {
    let names = context.form.in_order().into_keys();
    let seals = names.filter_map(|name| name.strip_prefix(SEAL));
    Work::Send {
        render,
        seals: seals.map(String::from).collect(),
        notify: context.form.get("notify").is_some(),
    }
}

fn render(assignment: &Assignment, grading: &Grading, lang: Lang) -> Result<Vec<Marks>> {
    let secrecy = assignment.secrecy;
    upload::moodle_marks(grading, &html::Options { lang, secrecy })
}

fn unlink(context: &Context, name: &str, linked: &Address) -> Result<Response> {
    let about = text!(
        "removing the address in Moodle",
        "scoaterea adresei din Moodle"
    );
    let scope = Scope::Assignment(name);
    let workspace = &context.workspace;
    workspace.change(scope, about, |draft| draft.unlink(name, linked))?;
    Ok(go_to(&address::setup(name)))
}

fn log_out(context: &Context, linked: &Address) -> Result<Response> {
    context.workspace.log_out(&linked.site)?;
    let note = text!(
        "cairn has forgotten your login.",
        "cairn a uitat datele dumneavoastră de conectare."
    );
    Ok(context.go_and_tell(context.sending_page(), &[note]))
}
