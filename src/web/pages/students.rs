//! The teacher's list of students, each one's own page, and the login slips.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::{Life, again, page};
use crate::contest::{Account, Cell, MAX_EXTENSION_MINUTES, MINUTE, OrRefusal, Refusal, Slip};
use crate::grading::adjustments::Adjustment;
use crate::model::ProblemSummary;
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::replies::go_to;

#[derive(Template)]
#[template(path = "students.html")]
struct Students<'a> {
    context: &'a RequestContext,
    t: Translator,
    title: &'a str,
    students: Vec<Account>,
    has_slips: bool,
    /// A student's name and new password.
    reset: Option<(String, String)>,
    /// Whose account has just been suspended or restored.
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

#[derive(Template)]
#[template(path = "student.html")]
struct One<'a> {
    context: &'a RequestContext,
    t: Translator,
    student: &'a Account,
    has_end: bool,
    problems: Vec<(&'a ProblemSummary, Cell, Adjustment)>,
    error: Option<String>,
}

pub async fn show_one(context: RequestContext, Path(id): Path<i64>) -> OrRefusal<Response> {
    one(&context, &context.contest().student(id)?, None)
}

fn one(context: &RequestContext, student: &Account, error: Option<String>) -> OrRefusal<Response> {
    let contest = context.contest();
    let (cells, mut appeals) = (contest.true_cells(student.id)?, contest.appeals()?);
    let problems = contest.problems().iter().enumerate().map(|(at, problem)| {
        (
            &problem.summary,
            cells.get(at).copied().unwrap_or_default(),
            appeals.remove(&(student.id, at)).unwrap_or_default(),
        )
    });
    let view = One {
        context,
        t: context.t,
        student,
        has_end: contest.state()?.end.is_some(),
        problems: problems.collect(),
        error,
    };
    page(context, &student.name, Life::Still, &view)
}

pub async fn change_one(context: RequestContext, Path(id): Path<i64>) -> OrRefusal<Response> {
    let (contest, form, student) = (
        context.contest(),
        &context.form,
        context.contest().student(id)?,
    );
    let done = match form.get("extra") {
        Some(_) => contest.give_extra(&student, form.number("extra").unwrap_or(u32::MAX)),
        None => contest
            .find_problem(context.member()?, form.text("problem"))
            .and_then(|problem| {
                contest.adjust(
                    id,
                    problem,
                    ["points", "penalty", "comment"].map(|it| form.text(it)),
                )
            }),
    };
    let saved = |()| go_to(&format!("/teacher/students/{id}?saved"));
    done.map(saved).or_else(|refusal| {
        again(&context, refusal, |error| {
            one(&context, &student, Some(error))
        })
    })
}
