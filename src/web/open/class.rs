//! The page with the switch: the address for the board, the students' accounts and their login slips.

use std::sync::Arc;

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::{Context, OpenSite, address, refused, setup};
use crate::base::names::natural;
use crate::contest::{Account, Missing, Slip, Whereabouts};
use crate::model::{Text, text};
use crate::report::html::Translator;
use crate::web::replies::go_to;
use crate::workspace::{Stale, Zone};

#[derive(Template)]
#[template(path = "open_class.html")]
struct View<'a> {
    t: Translator,
    has_roster: bool,
    may_grade: bool,
    notices: Vec<Text>,
    /// The names of the assignments that students hand in here.
    lessons: Vec<&'a str>,
    open: Option<Accounts>,
    new_password: Option<NewPassword>,
}

struct Accounts {
    site: Arc<OpenSite>,
    students: Vec<Account>,
    missing: Vec<Missing>,
    /// The names on the slips that have not been used yet.
    slips: Vec<String>,
}

pub struct NewPassword {
    student: String,
    password: String,
}

pub fn show(context: &Context, new_password: Option<NewPassword>) -> Result<Response> {
    let (t, book, site) = (context.t, &context.book.saved, context.site.class.get());
    let handed_in = book.assignments.iter().filter(|it| it.hand_in.is_on);
    let view = View {
        t,
        has_roster: book.roster.is_some(),
        may_grade: context.workspace.may_grade(),
        notices: match &site {
            Some(site) => site.classroom.notices(),
            None => Vec::from_iter(context.site.class.trouble()),
        },
        lessons: handed_in.map(|it| &*it.name).collect(),
        open: site.map(Accounts::of).transpose()?,
        new_password,
    };
    context.page(t.say("The class", "Clasa"), &view)
}

impl Accounts {
    fn of(site: Arc<OpenSite>) -> Result<Self> {
        let contest = &site.classroom.contest;
        let mut students = contest.students().map_err(refused)?;
        students.sort_by_cached_key(|it| it.class.as_deref().map(natural));
        Ok(Self {
            students,
            missing: contest.missing_students(),
            slips: contest.slips()?.into_iter().map(|it| it.name).collect(),
            site,
        })
    }
}

pub fn open(context: &Context) -> Result<Response> {
    context.site.class.turn_on()?;
    Ok(go_to(address::CLASS))
}

pub fn change(context: &Context) -> Result<Response> {
    let form = &context.form;
    if form.text("action") == "roster" {
        let taken = setup::take_drop(context, None, Zone::Roster);
        context.tell_the_class();
        return taken;
    }
    let site = context.site.class.get().ok_or_else(|| {
        Stale(text!(
            "nothing was done, because the students' site is closed. Open it first",
            "nu s-a făcut nimic, fiindcă site-ul elevilor este închis. Deschideți-l întâi"
        ))
    })?;
    let contest = &site.classroom.contest;
    let student = form.number("student").ok_or_else(Stale::default)?;
    let done = match form.text("action") {
        "password" => {
            let (student, password) = contest.reset_password(student).map_err(refused)?;
            return show(context, Some(NewPassword { student, password }));
        }
        "suspend" => contest.suspend(student, true),
        "restore" => contest.suspend(student, false),
        "renamed" => contest.settle_missing(student, Whereabouts::Renamed(form.text("name"))),
        "left" => contest.settle_missing(student, Whereabouts::Left),
        "stays" => contest.settle_missing(student, Whereabouts::Stays),
        _ => return Err(Stale::default().into()),
    };
    done.map_err(refused)?;
    context.tell_the_class();
    Ok(go_to(address::CLASS))
}

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    t: Translator,
    contest: String,
    address: &'a str,
    slips: Vec<Slip>,
}

pub fn slips(context: &Context) -> Result<Response> {
    let Some(site) = context.site.class.get() else {
        return Ok(go_to(address::CLASS));
    };
    let (t, contest) = (context.t, &site.classroom.contest);
    let mut slips = contest.slips()?;
    if let Some(only) = context.form.number("student") {
        let name = contest.student(only).map_err(refused)?.name;
        slips.retain(|it| it.name == name);
    }
    let view = Slips {
        t,
        contest: context.book.saved.name.clone(),
        address: site.address(),
        slips,
    };
    context.page(t.say("Login slips", "Bilete cu parole"), &view)
}
