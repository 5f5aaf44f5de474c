//! The teacher's pages of `cairn open`, over a [`Workspace`].
//!
//! Each request gets a thread of its own. `open.js` sends every form, and then puts the answering
//! page in place of the old one. A form names what it acts on. With each field it also sends, as
//! `was.NAME`, what she typed over, so that only her own edits are saved and nobody else's is lost.

mod address;
mod assignment;
mod class;
mod class_check;
mod class_site;
mod comparison;
mod decisions;
mod description;
mod hand_in;
mod handout;
mod lesson;
mod manual;
mod moodle;
mod problems;
mod projector;
mod protection;
mod settings;
mod setup;
mod student;
mod term;
mod undo;

use std::io::{self, Read};
use std::sync::Arc;

use anyhow::Result;
use askama::Template;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Router};
use http_body_util::BodyExt;
use tokio::runtime::Handle;

pub use self::class_site::{ClassSite, OpenSite, Terminal};
use super::form::Form;
use super::replies::{go_to, is_own_path};
use super::shell::complaint::Complaint;
use super::shell::once::{Once, Restarted};
use super::shell::typing::{self, Typing, Typist};
use super::shell::{self, Assets, PageKeys, Shell};
use super::{Guard, Listener};
use crate::base::{FieldError, describe_fact};
use crate::contest::Refusal;
use crate::grading::term::Assignment;
use crate::model::{Lang, Text, text};
use crate::report::html::{self, Translator};
use crate::workspace::{Book, Direction, Edit, NoConsent, Stale, StepName, Workspace};

const MAX_FORM_BYTES: u64 = 16 << 20;
/// The field of an address's query that holds a message for its page.
const TOLD: &str = "told";

#[derive(Debug, thiserror::Error)]
#[error("no such page")]
struct NotFound;

/// The site's one visitor, to [`Once`].
const TEACHER: i64 = 0;

struct Site {
    workspace: Arc<Workspace>,
    class: ClassSite,
    once: Once,
    typing: Typing,
    typist: Typist,
}

struct Context {
    site: Arc<Site>,
    workspace: Arc<Workspace>,
    t: Translator,
    path: String,
    /// The body's fields, or else the query's.
    form: Form,
    book: Book,
}

#[derive(Template)]
#[template(path = "open_frame.html")]
struct Frame<'a> {
    t: Translator,
    name: &'a str,
    title: &'a str,
    path: &'a str,
    links: Vec<(&'a str, &'static str)>,
    undo: Option<StepName>,
    redo: Option<StepName>,
    /// What came of the request that led here.
    told: &'a str,
    /// Where students connect, while they can.
    class_address: Option<String>,
    is_live: bool,
    keys: PageKeys,
    body: String,
}

#[derive(Template)]
#[template(path = "open_error.html")]
struct Failed {
    t: Translator,
    words: Text,
}

/// Returns when it is cancelled, and has closed the students' site by then.
pub fn run(
    workspace: Arc<Workspace>,
    class: ClassSite,
    guard: Guard,
    listener: &Listener,
    lang: Lang,
) -> Result<()> {
    let site = Arc::new(Site {
        workspace: workspace.clone(),
        class,
        once: Once::new()?,
        typing: Typing::new(&workspace.folder),
        typist: Typist::of_folder(&workspace.folder),
    });
    let shared = site.clone();
    let routes = Router::new().fallback(async move |request: Request| {
        let site = shared.clone();
        let answered = tokio::task::spawn_blocking(move || {
            let (head, body) = request.into_parts();
            answer(&site, &head, body).unwrap_or_else(|it| failure(&site, &head, &it))
        });
        let failed = |_| StatusCode::INTERNAL_SERVER_ERROR.into_response();
        answered.await.unwrap_or_else(failed)
    });
    let shell = Shell {
        lang,
        assets: Assets::new(
            &[html::TEACHER_STYLE],
            &[
                include_str!("templates/open.css"),
                include_str!("templates/lesson.css"),
                include_str!("templates/manual.css"),
                include_str!("templates/moodle.css"),
            ],
            &[
                html::TEACHER_SCRIPT,
                include_str!("templates/description.js"),
                include_str!("templates/open.js"),
                include_str!("templates/manual.js"),
                include_str!("templates/moodle.js"),
            ],
        ),
        guard: Some(guard),
    };
    let served = listener.run(shell.around(routes), || workspace.options.cancel.is_set());
    site.class.shut_down();
    workspace.stop_errands();
    workspace.cancel();
    workspace.end_trials();
    served
}

fn answer(site: &Arc<Site>, head: &Parts, body: Body) -> Result<Response> {
    let (path, query) = (head.uri.path(), Form::of_uri(&head.uri));
    let size = body.size_hint().exact().unwrap_or(u64::MAX);
    let body = Incoming(body, Bytes::new());
    match (head.method.as_str(), path) {
        ("POST", "/upload") => {
            let (batch, path) = (query.text("batch"), query.text("path"));
            site.workspace.receive(batch, path, size, body)?;
            if query.text("unzip") == "true" {
                site.workspace.unzip(batch, path)?;
            }
            Ok(StatusCode::NO_CONTENT.into_response())
        }
        ("POST", typing::ADDRESS) => site.typing.exchange(&site.typist, &read_form(body)?),
        ("POST", address::PREVIEW) => {
            let bytes = read_form(body)?;
            description::preview(
                &site.workspace,
                shell::translator(head),
                &Form::of_query(&bytes),
            )
        }
        ("GET", _) if path.starts_with(address::PROJECTOR) => projector::show(site, head),
        // It must work whatever has become of the term file.
        ("POST", address::CLOSE_SITE) => {
            site.class.turn_off()?;
            Ok(go_to(sending_page(&Form::of_query(&read_form(body)?))))
        }
        // Not through `Once`, which would keep a digest of her password. A repeat does no harm.
        ("POST", address::MOODLE_LOGIN) => serve(site, head, Form::of_query(&read_form(body)?)),
        ("POST", _) => {
            let bytes = read_form(body)?;
            let act = || {
                let page = serve(site, head, Form::of_query(&bytes));
                page.unwrap_or_else(|error| failure(site, head, &error))
            };
            Ok(site
                .once
                .answer(TEACHER, path, &Form::of_query(&bytes), act)?)
        }
        _ => serve(site, head, query),
    }
}

fn read_form(body: Incoming) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    body.take(MAX_FORM_BYTES + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(
        bytes.len() as u64 <= MAX_FORM_BYTES,
        text!(
            "that is too long to type in. Drop it as a file",
            "textul este prea lung. Trageți-l ca fișier"
        )
    );
    Ok(bytes)
}

fn serve(site: &Arc<Site>, head: &Parts, form: Form) -> Result<Response> {
    let book = site.workspace.book()?;
    let context = Context {
        site: site.clone(),
        workspace: site.workspace.clone(),
        t: shell::translator(head),
        path: head.uri.path().into(),
        form,
        book,
    };
    let answered = route(&context, head.method.as_str());
    if let Some(open) = site.class.get().filter(|_| !head.method.is_safe()) {
        open.classroom.look_soon();
    }
    match answered {
        Err(error) if error.is::<NoConsent>() => Ok(protection::ask(&context)),
        answered => answered,
    }
}

/// The page that a form was on.
fn sending_page(form: &Form) -> &str {
    let page = form.text("page");
    if is_own_path(page) { page } else { "/" }
}

fn route(context: &Context, method: &str) -> Result<Response> {
    let parts = address::parts(&context.path);
    let parts = Vec::from_iter(parts.iter().map(|it| &**it));
    if let ("POST", choice @ ("yes" | "no")) = (method, context.form.text("consent")) {
        context.workspace.set_consent(choice == "yes")?;
        if !context.workspace.may_grade() {
            context.site.class.turn_off()?;
        }
    }
    match (method, &parts[..]) {
        ("GET", ["protection"]) => protection::show(context),
        ("POST", ["protection"]) => Ok(go_to(protection::ADDRESS)),
        ("GET", [""]) => term::show(context),
        ("POST", [""]) => term::change(context),
        ("POST", ["undo"]) => undo::retrace(context, Direction::Undo),
        ("POST", ["redo"]) => undo::retrace(context, Direction::Redo),
        ("POST", ["cancel"]) => {
            context.workspace.cancel();
            Ok(context.back())
        }
        ("GET", ["class"]) => class::show(context, None),
        ("POST", ["class"]) => class::change(context),
        ("POST", ["class", "open"]) => class::open(context),
        ("GET", ["class", "slips"]) => class::slips(context),
        ("GET", ["students", label]) => term::student(context, label),
        ("GET", ["files", name]) => handout::term_file(context, name),
        ("GET", ["problems"]) => problems::show(context, None),
        ("GET", ["problems", name]) => problems::show(context, Some(name)),
        ("POST", ["problems"]) => problems::create(context),
        ("POST", ["problems", name]) => problems::change(context, name),
        ("GET", ["new"]) => setup::show(context, None),
        ("POST", ["new"]) => setup::start(context),
        ("POST", ["moodle"]) => moodle::take_address(context, None),
        ("GET", ["moodle", key]) => moodle::show(context, key),
        ("POST", ["moodle", key]) => moodle::act_on_errand(context, key),
        ("POST", ["moodle-login"]) => moodle::log_in(context),
        (_, ["assignments", name, rest @ ..]) => {
            match context.workspace.find(&context.book.saved, name) {
                Some(assignment) => route_within(context, assignment, method, rest),
                None if method == "GET" => Ok(context.pass_on("/")),
                None => Err(Stale(text!(
                    "nothing was saved, because that assignment is not in the term now",
                    "nu s-a salvat nimic, fiindcă acea temă nu este acum în semestru"
                ))
                .into()),
            }
        }
        _ => Err(NotFound.into()),
    }
}

fn route_within(
    context: &Context,
    assignment: &Assignment,
    method: &str,
    parts: &[&str],
) -> Result<Response> {
    match (method, parts) {
        ("GET", []) => assignment::show(context, assignment),
        ("POST", ["grade"]) => assignment::grade(context, assignment),
        ("POST", ["check"]) => class_check::start(context, assignment),
        ("POST", ["tests"]) => class_check::add(context, assignment),
        ("GET", ["setup"]) => setup::show(context, Some(assignment)),
        ("POST", ["setup"]) => setup::change(context, &assignment.name),
        ("POST", ["hand-in"]) => hand_in::change(context, assignment),
        ("GET", ["lesson"]) => lesson::show(context, assignment, None),
        ("GET", ["lesson", class]) => lesson::show(context, assignment, Some(class)),
        ("GET", ["tries", id]) => lesson::show_try(context, assignment, id),
        ("POST", ["adjust"]) => decisions::adjust(context, assignment),
        ("POST", ["manual"]) => manual::actions::act(context, assignment),
        ("POST", ["moodle"]) => moodle::act(context, assignment),
        ("POST", ["marks"]) => manual::marks::edit(context, assignment),
        ("GET", ["results", problem, student]) => {
            student::show(context, assignment, problem, student)
        }
        ("GET", ["copies", problem, student]) => {
            assignment::copies(context, assignment, problem, student)
        }
        ("GET", ["out"]) => handout::show(context, assignment),
        ("GET", ["files", name]) => handout::file(context, assignment, name),
        _ => Err(NotFound.into()),
    }
}

fn failure(site: &Site, head: &Parts, error: &anyhow::Error) -> Response {
    let t = shell::translator(head);
    let (status, words) = match error {
        _ if error.is::<NotFound>() => (
            StatusCode::NOT_FOUND,
            text!("there is no such page", "nu există această pagină"),
        ),
        _ if error.is::<Stale>() => (StatusCode::CONFLICT, describe_fact(error)),
        _ if error.is::<Restarted>() => (StatusCode::CONFLICT, Restarted::text()),
        _ => (
            StatusCode::BAD_REQUEST,
            site.workspace.plain(&describe_fact(error)),
        ),
    };
    let complaint = Complaint {
        words: words.clone(),
        field: error.downcast_ref().map(|it: &FieldError| it.field.clone()),
    };
    let title = t.say("That did not work", "Nu a mers");
    let body = Failed { t, words }.render().unwrap_or_default();
    let frame = Frame {
        t,
        name: "cairn",
        title,
        path: "",
        links: Vec::new(),
        undo: None,
        redo: None,
        told: "",
        class_address: site.class.get().map(|it| it.address().to_owned()),
        is_live: false,
        keys: PageKeys {
            is_local: true,
            ..PageKeys::default()
        },
        body,
    };
    let page = Html(frame.render().unwrap_or_default());
    (status, Extension(complaint), page).into_response()
}

impl Context {
    fn page(&self, title: &str, body: &impl Template) -> Result<Response> {
        let (t, book) = (self.t, &self.book.saved);
        let mut links = vec![
            ("/", t.say("The term", "Semestrul")),
            (
                address::NEW_ASSIGNMENT,
                t.say("New assignment", "Temă nouă"),
            ),
            (address::PROBLEMS, t.say("Your problems", "Problemele mele")),
            (address::CLASS, t.say("The class", "Clasa")),
        ];
        if self.workspace.weak_sandbox.is_some() {
            links.push((protection::ADDRESS, t.say("Protection", "Protecție")));
        }
        let body = body.render()?;
        let frame = Frame {
            t,
            name: Some(&*book.name)
                .filter(|it| !it.is_empty())
                .unwrap_or("cairn"),
            title,
            path: &self.path,
            links,
            undo: self.workspace.next_step(Direction::Undo),
            redo: self.workspace.next_step(Direction::Redo),
            told: self.form.text(TOLD),
            class_address: self.site.class.get().map(|it| it.address().to_owned()),
            is_live: false,
            keys: PageKeys {
                once: self.site.once.key(TEACHER),
                typist: self.site.typist.id.clone(),
                is_local: true,
                ..PageKeys::default()
            },
            body,
        };
        Ok(Html(frame.render()?).into_response())
    }

    /// `None` if the form lacks this field, or she has left it as it was.
    fn edit(&self, field: &str) -> Option<Edit> {
        let text = |name: &str| {
            self.form.get(name)?;
            Some(self.form.text(name).replace("\r\n", "\n"))
        };
        let (typed, was) = (text(field)?, text(&format!("was.{field}")));
        (was.as_ref() != Some(&typed)).then_some(Edit { typed, was })
    }

    /// The page that the form was on.
    fn sending_page(&self) -> &str {
        sending_page(&self.form)
    }

    /// Has the students' site take in a change to the term file before the page answers.
    fn tell_the_class(&self) {
        if let Some(open) = self.site.class.get() {
            open.classroom.contest.follow_term();
        }
    }

    fn back(&self) -> Response {
        go_to(self.sending_page())
    }

    fn go_and_tell(&self, page: &str, notes: &[Text]) -> Response {
        match Text::join(notes.to_vec(), " ") {
            Some(told) => go_to(&format!(
                "{page}?{TOLD}={}",
                address::escaped(told.get(self.t.0))
            )),
            None => go_to(page),
        }
    }

    /// From a page that has nothing to show now, with the message that was meant for it.
    fn pass_on(&self, page: &str) -> Response {
        let told = Some(self.form.text(TOLD)).filter(|it| !it.is_empty());
        self.go_and_tell(page, &Vec::from_iter(told.map(Text::verbatim)))
    }
}

/// What the students' site has turned down, as these pages say it.
fn refused(refusal: Refusal) -> anyhow::Error {
    match refusal {
        Refusal::Failure(error) => error,
        Refusal::NotFound => Stale::default().into(),
        Refusal::Field(error) => error.into(),
        other => other.text().into(),
    }
}

/// A request's body, for a thread that may block.
struct Incoming(Body, Bytes);

impl Read for Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.1.is_empty() {
            let Some(frame) = Handle::current().block_on(self.0.frame()) else {
                return Ok(0);
            };
            self.1 = frame
                .map_err(io::Error::other)?
                .into_data()
                .unwrap_or_default();
        }
        let part = self.1.split_to(buffer.len().min(self.1.len()));
        buffer[..part.len()].copy_from_slice(&part);
        Ok(part.len())
    }
}
