//! Questions to the jury. The teacher answers them on the same page.

use askama::Template;
use axum::response::Response;

use super::{Life, again, page, typed};
use crate::contest::{ContestProblem, MAX_ANNOUNCEMENT_CHARS, OrRefusal, Question, Refusal};
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::replies::go_to;
use crate::web::times;

#[derive(Template)]
#[template(path = "questions.html")]
struct View<'a> {
    context: &'a RequestContext,
    t: Translator,
    title: &'a str,
    is_teacher: bool,
    problems: &'a [ContestProblem],
    questions: Vec<Question>,
    error: Option<String>,
}

impl View<'_> {
    fn was_refused(&self, question: &Question) -> bool {
        self.context.form.number("question") == Some(question.id)
    }

    /// What its field holds.
    fn answer_to(&self, question: &Question) -> String {
        match self.was_refused(question) {
            true => typed(self.context, "text"),
            false => question.answer.clone().unwrap_or_default(),
        }
    }
}

pub async fn show(context: RequestContext) -> OrRefusal<Response> {
    list(&context, None)
}

fn list(context: &RequestContext, error: Option<String>) -> OrRefusal<Response> {
    let (contest, account, t) = (context.contest(), context.member()?, context.t);
    let view = View {
        context,
        t,
        title: t.say("Questions", "Întrebări"),
        is_teacher: account.is_teacher,
        problems: contest.problems_for(account)?,
        questions: contest.questions(account)?,
        error,
    };
    page(context, view.title, Life::Live, &view)
}

pub async fn send(context: RequestContext) -> OrRefusal<Response> {
    let (contest, form) = (context.contest(), &context.form);
    let done = match form.get("question") {
        None => contest.ask(context.member()?, form.text("problem"), form.text("text")),
        Some(_) => {
            context.teacher()?;
            contest.answer(
                form.number("question").ok_or(Refusal::NotFound)?,
                form.text("text"),
                form.text("to") == "all",
            )
        }
    };
    done.map(|()| go_to("/questions"))
        .or_else(|refusal| again(&context, refusal, |error| list(&context, Some(error))))
}
