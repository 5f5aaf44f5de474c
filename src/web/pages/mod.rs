//! The pages, one module for each, and the frame around them.
//!
//! Every page works without scripts. With them, `site.js` fetches the page again every few seconds
//! and replaces the elements marked `data-live`. Templates escape every value, and use `|safe` only
//! on other templates and on statements.

mod assignment_words;
pub mod assignments;
pub mod desk;
mod drawing;
mod history;
pub mod home;
pub mod login;
pub mod play;
pub mod problem;
pub mod questions;
mod result;
mod run;
pub mod scoreboard;
pub mod statement;
pub mod student;
pub mod students;
pub mod submissions;

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::response::{IntoResponse, Response};

use super::context::RequestContext;
use super::shell::{Assets, PageKeys};
use super::{replies, times};
use crate::base::encoding;
use crate::contest::{Announcement, Millis, OrRefusal, Phase, Refusal};
use crate::report::html::Translator;

#[derive(Template)]
#[template(path = "contest_frame.html")]
struct Frame<'a> {
    context: &'a RequestContext,
    /// Empty if the page cannot be asked for again.
    path: &'a str,
    t: Translator,
    name: String,
    title: &'a str,
    links: Vec<(&'static str, &'static str)>,
    schedule: String,
    /// What the clock counts down to.
    deadline: Option<Millis>,
    /// Announcements, of which the latest is shown. Empty on pages that list them all.
    news: Vec<Announcement>,
    /// Answers or questions that wait to be read.
    unread: u32,
    is_live: bool,
    keys: PageKeys,
    body: String,
}

/// Whether a page keeps itself up to date. That is safe only if fetching it again gives it again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    Live,
    Still,
}

pub fn assets() -> Assets {
    let scripts = [
        include_str!("templates/site.js"),
        include_str!("templates/editor.js"),
        include_str!("templates/sending.js"),
        include_str!("templates/play.js"),
    ];
    let styles = [
        include_str!("templates/play.css"),
        include_str!("templates/assignments.css"),
    ];
    Assets::new(&[], &styles, &scripts)
}

fn page(
    context: &RequestContext,
    title: &str,
    life: Life,
    body: &impl Template,
) -> OrRefusal<Response> {
    let (contest, t) = (context.contest(), context.t);
    let state = contest.state_for(context.account.as_ref())?;
    let has_news = context.account.is_some() && !matches!(&*context.path, "/" | "/teacher");
    let frame = Frame {
        context,
        path: if context.is_reading {
            &context.path
        } else {
            ""
        },
        t,
        name: t.read(&contest.name()),
        title,
        links: links(context),
        schedule: match contest.is_term() {
            true => String::new(),
            false => t.read(&times::schedule(&contest.rules, &state)),
        },
        deadline: match state.phase() {
            Phase::Before => Some(state.start),
            Phase::Running => state.end,
            Phase::Over => None,
        },
        news: match has_news {
            true => contest.announcements()?,
            false => Vec::new(),
        },
        unread: context
            .account
            .as_ref()
            .filter(|_| context.path != "/questions")
            .map_or(Ok(0), |it| contest.unread(it))?,
        is_live: life == Life::Live,
        keys: context.page_keys(),
        body: body.render()?,
    };
    let html = frame.render()?;
    Ok(replies::tagged(context, replies::HTML, html.into()))
}

fn links(context: &RequestContext) -> Vec<(&'static str, &'static str)> {
    let say = |en, ro| context.t.say(en, ro);
    let problems = ("/", say("Problems", "Probleme"));
    let submissions = ("/submissions", say("Submissions", "Trimiteri"));
    let scoreboard = ("/scoreboard", say("Scoreboard", "Clasament"));
    let desk = ("/teacher", say("Desk", "Catedră"));
    let students = ("/teacher/students", say("Students", "Elevi"));
    let questions = ("/questions", say("Questions", "Întrebări"));
    let is_term = context.contest().is_term();
    match &context.account {
        None if is_term => Vec::new(),
        Some(_) if is_term => vec![("/", say("Assignments", "Teme")), submissions],
        None => vec![
            ("/join", say("Join", "Înscriere")),
            ("/login", say("Log in", "Intră în cont")),
        ],
        Some(_) if context.is_alone() => vec![problems, submissions],
        Some(it) if it.is_teacher => {
            vec![desk, problems, submissions, questions, students, scoreboard]
        }
        Some(_) => vec![problems, submissions, scoreboard, questions],
    }
}

/// Where a stranger is sent. Whoever follows a link to an inner page has been here before.
pub fn door(context: &RequestContext) -> &'static str {
    if context.path == "/"
        && !context.is_suspended
        && !context.contest().state().is_ok_and(|it| it.joining_closed)
    {
        "/join"
    } else {
        "/login"
    }
}

pub fn refusal(context: &RequestContext, words: &str) -> OrRefusal<Response> {
    #[derive(Template)]
    #[template(path = "refusal.html")]
    struct Refused<'a> {
        t: Translator,
        words: &'a str,
        pasted: String,
    }
    let t = context.t;
    let title = t.say("That did not work", "Nu a mers");
    let pasted = typed(context, "source");
    page(context, title, Life::Still, &Refused { t, words, pasted })
}

/// What was typed into a text area, with the plain line ends that it needs to be shown again.
fn typed(context: &RequestContext, field: &str) -> String {
    encoding::decode(context.form.text(field).as_bytes())
}

/// Shows a form again, with what was typed into it and the reason why it was turned down.
fn again(
    context: &RequestContext,
    refusal: Refusal,
    form: impl FnOnce(String) -> OrRefusal<Response>,
) -> OrRefusal<Response> {
    let page = form(context.t.read(&refusal.text()))?;
    let status = replies::status(&refusal);
    Ok((status, Extension(Arc::new(refusal)), page).into_response())
}
