//! An errand's page: its progress, the login that it needs, or how it ended.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::comparison::Comparison;
use super::login::LoginForm;
use super::{AddressForm, Link};
use crate::grading::term::Assignment;
use crate::report::html::Translator;
use crate::web::open::assignment::Heading;
use crate::web::open::{Context, address};
use crate::workspace::{Errand, ErrandState, Fetched, Login, Stage, Work, errand_key};

#[derive(Template)]
#[template(path = "open_moodle.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    action: String,
    errand: &'a Errand,
    title: &'static str,
    /// Where she came from.
    back: String,
    /// Where Moodle's files are dropped.
    files: String,
    is_sending: bool,
    is_explaining: bool,
    is_logged_in: bool,
    /// Until a fetch has succeeded, the address can be corrected.
    address_form: Option<AddressForm>,
    login: Option<LoginForm>,
    comparison: Option<Comparison<'a>>,
}

pub fn show(context: &Context, key: &str) -> Result<Response> {
    let (book, workspace) = (&context.book.saved, &context.workspace);
    let Some(errand) = workspace.errand(key) else {
        let page = linked(&book.assignments, key).map(|it| address::assignment(&it.name));
        return Ok(context.pass_on(page.as_deref().unwrap_or("/")));
    };
    if let ErrandState::Fetched(fetched) = &errand.state {
        return go_to_work(context, key, fetched);
    }
    let (t, task) = (context.t, &errand.task);
    let linked = linked(&book.assignments, key);
    let assignment = linked.or_else(|| workspace.find(book, task.assignment.as_deref()?));
    let stage = assignment.map(|it| workspace.stage(it)).unwrap_or_default();
    let is_fetch = matches!(task.work, Work::Fetch);
    let step = if is_fetch { "setup" } else { "out" };
    let setup = assignment.map_or(address::NEW_ASSIGNMENT.into(), |it| {
        address::setup(&it.name)
    });
    let mut view = View {
        t,
        heading: Heading::at_step(context, assignment, &stage, Some(step)),
        action: address::errand(&task.address),
        errand: &errand,
        title: title(t, &task.work),
        back: match assignment {
            Some(it) if !is_fetch => address::assignment(&it.name),
            _ => setup.clone(),
        },
        files: setup,
        is_sending: matches!(task.work, Work::Send { .. }),
        is_explaining: matches!(task.work, Work::Preview(_)) && workspace.is_explaining(),
        is_logged_in: workspace.login(&task.address.site) != Login::None,
        address_form: None,
        login: None,
        comparison: linked.and_then(|it| comparison(context, it, &stage, &errand)),
    };
    match errand.state {
        ErrandState::NeedsLogin {
            by_link,
            has_expired,
        } => view.login = Some(LoginForm::new(context, &task.address, by_link, has_expired)),
        ErrandState::Compared(_) if linked.is_none() => return Ok(context.pass_on(&view.back)),
        _ if is_fetch && linked.is_none() => {
            let form = AddressForm::new(t, assignment);
            view.address_form = Some(form.holding(task.address.to_string()));
        }
        _ => {}
    }
    context.page(view.heading.name, &view)
}

fn linked<'a>(assignments: &'a [Assignment], key: &str) -> Option<&'a Assignment> {
    assignments.iter().find(|assignment| {
        let link = assignment.moodle.as_ref();
        link.is_some_and(|it| errand_key(&it.address) == key)
    })
}

fn go_to_work(context: &Context, key: &str, fetched: &Fetched) -> Result<Response> {
    // The fetch may have made the assignment after this request read the term.
    let book = context.workspace.book()?;
    let page = match linked(&book.saved.assignments, key) {
        Some(it) if fetched.was_graded => address::assignment(&it.name),
        Some(it) => address::setup(&it.name),
        None => return Ok(context.pass_on("/")),
    };
    Ok(context.go_and_tell(&page, std::slice::from_ref(&fetched.summary)))
}

fn title(t: Translator, work: &Work) -> &'static str {
    match work {
        Work::Fetch => t.say(
            "Fetching the work from Moodle",
            "Aducerea lucrărilor din Moodle",
        ),
        Work::Preview(_) => t.say(
            "Comparing your marks with Moodle's",
            "Compararea notelor cu cele din Moodle",
        ),
        Work::Send { .. } => t.say(
            "Sending the marks to Moodle",
            "Trimiterea notelor în Moodle",
        ),
    }
}

fn comparison<'a>(
    context: &Context,
    assignment: &Assignment,
    stage: &Stage,
    errand: &'a Errand,
) -> Option<Comparison<'a>> {
    let ErrandState::Compared(preview) = &errand.state else {
        return None;
    };
    Some(Comparison {
        t: context.t,
        task: &errand.task,
        preview,
        link: Link::of(context, assignment)?,
        review: address::assignment(&assignment.name),
        waiting: stage.grading.as_ref().map_or(0, |it| it.review.len()),
    })
}
