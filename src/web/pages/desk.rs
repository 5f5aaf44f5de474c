//! The teacher's desk: the clock, announcements, rejudging and the reports.

use askama::Template;
use axum::response::Response;

use super::{Life, again, page};
use crate::contest::appeals::Outdated;
use crate::contest::breaches::OpenBreach;
use crate::contest::{
    Account, Announcement, Audience, Contest, MAX_ANNOUNCEMENT_CHARS, MAX_EXTENSION_MINUTES,
    Opening, OrRefusal, Phase, Refusal, Rejudge, State, Switch, Tally,
};
use crate::model::{Text, text};
use crate::report::bundle::File;
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::downloads::{ARCHIVE, STANDINGS};
use crate::web::replies::go_to;
use crate::web::times;

#[derive(Template)]
#[template(path = "desk.html")]
struct Desk<'a> {
    context: &'a RequestContext,
    t: Translator,
    title: &'a str,
    contest: &'a Contest,
    state: State,
    students: usize,
    /// The students whose extra time has yet to end.
    with_extra: Vec<Account>,
    tally: Tally,
    outdated: Vec<Outdated>,
    breaches: Vec<OpenBreach>,
    /// How many students wait for a word about the class list.
    missing: usize,
    announcements: Vec<Announcement>,
    error: Option<String>,
}

impl Desk<'_> {
    fn names_with_extra(&self) -> String {
        Vec::from_iter(self.with_extra.iter().map(|it| it.name.as_str())).join(", ")
    }

    /// Who is still working after the common end, as a sentence. Empty if nobody is.
    fn still_working(&self) -> String {
        if self.state.phase() != Phase::Over || self.with_extra.is_empty() {
            return String::new();
        }
        let names = self.names_with_extra();
        self.t.read(&text!(
            "Still working: {names}. Each of them gets this only when their own time is over.",
            "Încă lucrează: {names}. Fiecare primește aceasta abia când i se termină timpul."
        ))
    }

    /// What to ask before a secret is opened. Empty if everyone has finished.
    fn caution(&self, question: &str) -> String {
        let warning = match self.state.phase() {
            _ if self.contest.rules.practice || self.state.is_over_for_all() => {
                return String::new();
            }
            Phase::Over => self.still_working(),
            Phase::Before | Phase::Running => self.too_early(),
        };
        format!("{question}\n\n{warning}")
    }

    /// What it means to open a secret before the common end.
    fn too_early(&self) -> String {
        let mut warning = vec![text!(
            "The contest is not over: every student sees this while they can still submit.",
            "Concursul nu s-a încheiat: fiecare elev vede aceasta cât încă poate trimite."
        )];
        if !self.with_extra.is_empty() {
            warning.push(text!(
                "So do those with extra time: {names}. If you wait for the common end, they get it only at their own.",
                "La fel și cei cu timp în plus: {names}. Dacă așteptați finalul comun, ei o primesc abia la finalul lor.",
                names = self.names_with_extra()
            ));
        }
        self.t.read(&Text::join(warning, " ").unwrap_or_default())
    }

    fn has_confirmed_files(&self) -> bool {
        let mut files = self
            .contest
            .problems()
            .iter()
            .flat_map(|it| &it.guessed_files);
        files.any(|it| it.is_statement.is_some())
    }

    /// What an open secret means to those who are working, as a sentence. Empty if nobody is.
    fn while_working(&self, opening: &Opening) -> &str {
        match opening {
            _ if self.contest.rules.practice || self.state.is_over_for_all() => "",
            Opening::Closed => "",
            Opening::AtOwnEnd => self.t.say(
                "Those who are working wait for their own end.",
                "Cei care lucrează așteaptă până li se termină timpul.",
            ),
            Opening::ToAll => self.t.say(
                "This includes those who are still working.",
                "Este valabil și pentru cei care încă lucrează.",
            ),
        }
    }
}

pub async fn show(context: RequestContext) -> OrRefusal<Response> {
    desk(&context, None)
}

fn desk(context: &RequestContext, error: Option<String>) -> OrRefusal<Response> {
    let contest = context.contest();
    let life = if error.is_none() {
        Life::Live
    } else {
        Life::Still
    };
    let state = contest.state()?;
    let desk = Desk {
        context,
        t: context.t,
        title: context.t.say("The teacher's desk", "Catedra"),
        contest,
        state,
        with_extra: contest.with_extra_time_left(&state)?,
        students: contest.competitors()?.count(),
        tally: contest.tally()?,
        outdated: contest.outdated_appeals()?,
        breaches: contest.open_breaches()?,
        missing: contest.missing_students().len(),
        announcements: contest.announcements()?,
        error,
    };
    page(context, desk.title, life, &desk)
}

fn back(context: &RequestContext, done: OrRefusal<()>) -> OrRefusal<Response> {
    match done {
        Ok(()) => Ok(go_to("/teacher")),
        Err(refusal) => again(context, refusal, |error| desk(context, Some(error))),
    }
}

pub async fn announce(context: RequestContext) -> OrRefusal<Response> {
    back(
        &context,
        context.contest().announce(context.form.text("text")),
    )
}

pub async fn withdraw(context: RequestContext) -> OrRefusal<Response> {
    let id = context.form.number("id").ok_or(Refusal::NotFound)?;
    back(&context, context.contest().withdraw(id))
}

pub async fn start(context: RequestContext) -> OrRefusal<Response> {
    back(&context, context.contest().start_now())
}

pub async fn end(context: RequestContext) -> OrRefusal<Response> {
    back(&context, context.contest().end_now())
}

pub async fn extend(context: RequestContext) -> OrRefusal<Response> {
    let minutes = context.form.number::<u16>("minutes").map_or(0, i32::from);
    let minutes = if context.form.get("back").is_some() {
        -minutes
    } else {
        minutes
    };
    let seen_end = context.form.number("version");
    let extended = context.contest().extend(minutes, seen_end);
    back(&context, extended.map_err(|it| it.beside("minutes")))
}

pub async fn switch(context: RequestContext) -> OrRefusal<Response> {
    let (switch, is_on) = match context.form.text("action") {
        "lift-freeze" => (Switch::FreezeLifted, true),
        "restore-freeze" => (Switch::FreezeLifted, false),
        "release" => (Switch::Released, true),
        "withhold" => (Switch::Released, false),
        "open-upsolving" => (Switch::Upsolving, true),
        "close-upsolving" => (Switch::Upsolving, false),
        "show-tests" => (Switch::TestsShown, true),
        "hide-tests" => (Switch::TestsShown, false),
        "close-joining" => (Switch::JoiningClosed, true),
        "open-joining" => (Switch::JoiningClosed, false),
        _ => return Err(Refusal::NotFound),
    };
    let audience = match context.form.text("to") {
        "finished" => Audience::Finished,
        _ => Audience::Everyone,
    };
    let done = match is_on {
        true => context.contest().turn_on(switch, audience),
        false => context.contest().turn_off(switch),
    };
    back(&context, done)
}

pub async fn confirm_statement(context: RequestContext) -> OrRefusal<Response> {
    let (contest, form) = (context.contest(), &context.form);
    let problem = contest.find_problem(context.member()?, form.text("problem"))?;
    let is_statement = form.text("is") == "statement";
    back(
        &context,
        contest.confirm_statement(problem, form.text("file"), is_statement),
    )
}

pub async fn rejudge(context: RequestContext) -> OrRefusal<Response> {
    let contest = context.contest();
    if let Some(id) = context.form.number("submission") {
        contest.correct_and_rejudge(Rejudge::Submission(id))?;
        return Ok(go_to(&format!("/submissions/{id}")));
    }
    let what = context.form.text("what");
    let which = match (what, what.strip_prefix("problem:")) {
        (_, Some(name)) => Rejudge::Problem(contest.find_problem(context.member()?, name)?),
        ("all", _) => Rejudge::All,
        ("not-judged", _) => Rejudge::NotJudged,
        _ => return Err(Refusal::NotFound),
    };
    back(&context, contest.correct_and_rejudge(which))
}

pub async fn ignore(context: RequestContext) -> OrRefusal<Response> {
    let id = context.form.number("submission").ok_or(Refusal::NotFound)?;
    (context.contest()).ignore(id, context.form.text("action") != "count")?;
    Ok(go_to(&format!("/submissions/{id}")))
}
