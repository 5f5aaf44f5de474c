//! The teacher's page about one student: her name, her extra time and her appeals.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::{Life, again, page};
use crate::base::InField;
use crate::contest::appeals::{self, Outdated, Replaced, Seen};
use crate::contest::{
    Account, Extra, MAX_EXTENSION_MINUTES, MAX_NAME_CHARS, OrRefusal, Phase, Refusal, State,
};
use crate::grading::adjustments::{Adjustment, Column};
use crate::model::{ProblemSummary, Text, text};
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::replies::go_to;
use crate::web::times;

#[derive(Template)]
#[template(path = "student.html")]
struct View<'a> {
    context: &'a RequestContext,
    t: Translator,
    student: &'a Account,
    state: State,
    is_working: bool,
    /// Whether more time would hide anything from her again.
    has_seen_secrets: bool,
    problems: Vec<ProblemRow<'a>>,
    error: Option<String>,
}

struct ProblemRow<'a> {
    problem: &'a ProblemSummary,
    /// Those that count.
    points: Option<f64>,
    judged: f64,
    appeal: Adjustment,
    outdated: Option<Outdated>,
    replaced: Vec<Replaced>,
}

impl View<'_> {
    /// What is saved, unless this form has just been refused.
    fn field(&self, row: &ProblemRow, name: &str) -> String {
        let (form, appeal) = (&self.context.form, &row.appeal);
        let saved = match name {
            _ if form.text("problem") == row.problem.name => Some(form.text(name).to_owned()),
            "points" => appeal.points.map(|it| self.t.number(it)),
            "penalty" => appeal.penalty.map(|it| self.t.number(it)),
            _ => appeal.comment.clone(),
        };
        saved.unwrap_or_default()
    }

    fn her_end(&self) -> String {
        let end = self.state.with_extra(self.student.extra).end;
        end.map(times::minute).unwrap_or_default()
    }

    fn saved(&self) -> Option<String> {
        let (name, end) = (&self.student.name, self.her_end());
        let words = match self.context.query.text("saved") {
            "time" if self.is_working => text!(
                "Saved. {name} can submit until {end}.",
                "S-a salvat. {name} poate trimite până la {end}."
            ),
            "time" => text!(
                "Time for {name} ended at {end}.",
                "Timpul pentru {name} s-a încheiat la {end}."
            ),
            "name" => text!(
                "Saved. The password stays, and the old name still works at the login.",
                "S-a salvat. Parola rămâne, iar la intrarea în cont merge și numele vechi."
            ),
            "appeal" => text!("Saved.", "S-a salvat."),
            _ => return None,
        };
        Some(self.t.read(&words))
    }
}

pub async fn show(context: RequestContext, Path(id): Path<i64>) -> OrRefusal<Response> {
    view(&context, &context.contest().student(id)?, None)
}

fn view(context: &RequestContext, student: &Account, error: Option<String>) -> OrRefusal<Response> {
    let contest = context.contest();
    let (cells, judged) = (
        contest.true_cells(student.id)?,
        contest.judged_points(student.id)?,
    );
    let (mut appeals, mut replaced) = (contest.appeals()?, contest.replaced_appeals()?);
    let mut outdated = contest.outdated_appeals()?;
    let mut problems = Vec::new();
    for (at, problem) in contest.problems().iter().enumerate() {
        let is_this = |it: &mut Outdated| (it.student.id, it.problem) == (student.id, at);
        problems.push(ProblemRow {
            problem: &problem.summary,
            points: cells.get(at).and_then(|it| it.points),
            judged: judged[at],
            appeal: appeals
                .remove(&(student.id, at))
                .map(|it| it.adjustment)
                .unwrap_or_default(),
            outdated: outdated.extract_if(.., is_this).next(),
            replaced: replaced.remove(&(student.id, at)).unwrap_or_default(),
        });
    }
    let state = contest.state()?;
    let life = if error.is_none() {
        Life::Live
    } else {
        Life::Still
    };
    let view = View {
        context,
        t: context.t,
        student,
        state,
        is_working: state.with_extra(student.extra).phase() != Phase::Over,
        has_seen_secrets: contest.shows_more_after_the_end(&state),
        problems,
        error,
    };
    page(context, &student.name, life, &view)
}

pub async fn change(context: RequestContext, Path(id): Path<i64>) -> OrRefusal<Response> {
    let (form, student) = (&context.form, context.contest().student(id)?);
    let (saved, done) = if form.get("extra").is_some() {
        ("time", give_extra(&context, &student))
    } else if form.get("name").is_some() {
        (
            "name",
            context.contest().rename(&student, form.text("name")),
        )
    } else {
        ("appeal", decide(&context, &student))
    };
    match done {
        Ok(()) => Ok(go_to(&format!("/teacher/students/{id}?saved={saved}"))),
        Err(refusal) => again(&context, refusal, |error| {
            view(&context, &student, Some(error))
        }),
    }
}

fn give_extra(context: &RequestContext, student: &Account) -> OrRefusal<()> {
    let minutes = context.form.number("extra").unwrap_or(u32::MAX);
    let extra = match context.form.text("from") {
        "now" => Extra::FromNow(minutes),
        _ => Extra::AfterTheEnd(minutes),
    };
    let given = context.contest().give_extra(student.id, extra);
    given.map_err(|refusal| refusal.beside("extra"))
}

/// The buttons `keep` and `drop` answer the question about points that are out of date.
/// A field that cannot be read keeps what it had, and the others are saved.
fn decide(context: &RequestContext, student: &Account) -> OrRefusal<()> {
    let (contest, form) = (context.contest(), &context.form);
    let position = contest.find_problem(context.member()?, form.text("problem"))?;
    let saved = contest.appeals()?.remove(&(student.id, position));
    let judged_before = saved.as_ref().and_then(|it| it.judged);
    let saved = saved.map(|it| it.adjustment);
    let answered = form.number("keep").or(form.number("drop"));
    let seen = Seen {
        judged: answered.or(form.number("judged")),
        version: form.get("version").map(|_| form.text("version")),
    };
    if answered.is_some() {
        let mut appeal = saved.ok_or(Refusal::NotFound)?;
        if form.get("keep").is_none() {
            appeal.points = None;
        }
        return contest.adjust(student, position, &appeal, seen);
    }

    let saved = saved.unwrap_or_default();
    let problem = &contest.problems()[position].summary;
    let read = |column: Column| {
        let field = column.heading();
        appeals::read_field(column, form.text(field), problem).in_field(field)
    };
    let (points, penalty) = (read(Column::Points), read(Column::Penalty));
    let appeal = Adjustment {
        points: points.as_ref().unwrap_or(&saved).points,
        penalty: penalty.as_ref().unwrap_or(&saved).penalty,
        comment: Some(form.text("comment").trim().to_owned()).filter(|it| !it.is_empty()),
        ..Adjustment::default()
    };
    let Some(mut refused) = points.err().or(penalty.err()) else {
        return contest.adjust(student, position, &appeal, seen);
    };
    if appeals::version(&appeal) != appeals::version(&saved) {
        // Half a decision does not answer a question about her old points.
        let judged = judged_before.or(seen.judged);
        contest.adjust(student, position, &appeal, Seen { judged, ..seen })?;
        let Text { en, ro } = refused.why;
        refused.why = text!("{en}. The rest was saved.", "{ro}. Restul s-a salvat.");
    }
    Err(refused.into())
}
