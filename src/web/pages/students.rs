//! The teacher's list of students, her answers about the class list, and the login slips.

use askama::Template;
use axum::response::Response;

use super::{Life, page};
use crate::contest::{Account, Missing, OrRefusal, Refusal, Slip, State, Whereabouts};
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::replies::go_to;
use crate::web::times;

#[derive(Template)]
#[template(path = "students.html")]
struct Students<'a> {
    context: &'a RequestContext,
    t: Translator,
    title: &'a str,
    students: Vec<Account>,
    state: State,
    missing: Vec<Missing>,
    has_slips: bool,
    /// A student's name and new password.
    reset: Option<(String, String)>,
    /// Whose account has just been suspended, restored or settled.
    changed: Option<i64>,
}

pub async fn show(context: RequestContext) -> OrRefusal<Response> {
    list(&context, None)
}

fn list(context: &RequestContext, reset: Option<(String, String)>) -> OrRefusal<Response> {
    let view = Students {
        context,
        t: context.t,
        title: context.t.say("Students", "Elevi"),
        students: context.contest().students()?,
        state: context.contest().state()?,
        missing: context.contest().missing_students(),
        has_slips: !context.contest().slips()?.is_empty(),
        reset,
        changed: context.query.number("changed"),
    };
    // Rows that moved under the pointer would get the wrong student's password reset.
    page(context, view.title, Life::Still, &view)
}

pub async fn change(context: RequestContext) -> OrRefusal<Response> {
    let (contest, form) = (context.contest(), &context.form);
    if let Some(student) = form.number("reset") {
        return list(&context, Some(contest.reset_password(student)?));
    }
    let student = form
        .number("suspend")
        .or(form.number("restore"))
        .ok_or(Refusal::NotFound)?;
    contest.suspend(student, form.get("suspend").is_some())?;
    Ok(go_to(&format!("/teacher/students?changed={student}")))
}

pub async fn settle_missing(context: RequestContext) -> OrRefusal<Response> {
    let form = &context.form;
    let student = form.number("student").ok_or(Refusal::NotFound)?;
    let whereabouts = match form.text("has") {
        "another-name" => Whereabouts::Renamed(form.text("name")),
        "left" => Whereabouts::Left,
        "stayed" => Whereabouts::Stays,
        _ => return Err(Refusal::NotFound),
    };
    context.contest().settle_missing(student, whereabouts)?;
    Ok(go_to(&format!("/teacher/students?changed={student}")))
}

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    t: Translator,
    contest: String,
    address: &'a str,
    slips: Vec<Slip>,
}

pub async fn slips(context: RequestContext) -> OrRefusal<Response> {
    let (contest, t) = (context.contest(), context.t);
    let address = context.site.urls.first().map_or("", |it| it);
    let view = Slips {
        t,
        contest: t.read(&contest.name()),
        address,
        slips: contest.slips()?,
    };
    page(
        &context,
        t.say("Login slips", "Bilete cu parole"),
        Life::Still,
        &view,
    )
}
