//! The teacher's pages of `cairn open`, over a [`Workspace`].
//!
//! Each request gets a thread of its own. `open.js` sends every form with the version of the files
//! that its page showed, and then puts the answering page in place of the old one.

mod assignment;
mod decisions;
mod handout;
mod problems;
mod protection;
mod settings;
mod setup;
mod student;
mod term;

use std::io::{self, Read};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use askama::Template;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Router};
use http_body_util::BodyExt;
use tokio::runtime::Handle;

use super::form::Form;
use super::replies::go_to;
use super::shell::complaint::Complaint;
use super::shell::once::{Once, Restarted};
use super::shell::typing::{self, Typing, Typist};
use super::shell::{self, Assets, PageKeys, Shell};
use super::{Guard, Listener};
use crate::base::{FieldError, describe_fact};
use crate::grading::term::Assignment;
use crate::model::{Lang, Text, text};
use crate::report::html::{self, Translator};
use crate::workspace::{Book, Draft, NoConsent, Stage, Stale, Workspace};

const MAX_FORM_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("no such page")]
struct NotFound;

/// The site's one visitor, to [`Once`].
const TEACHER: i64 = 0;

struct Site {
    workspace: Arc<Workspace>,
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
    version: String,
}

#[derive(Template)]
#[template(path = "open_frame.html")]
struct Frame<'a> {
    t: Translator,
    name: &'a str,
    title: &'a str,
    path: &'a str,
    links: Vec<(&'a str, &'static str)>,
    version: &'a str,
    last_change: Option<Text>,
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

/// Returns when it is cancelled.
pub fn run(workspace: Arc<Workspace>, guard: Guard, listener: &Listener, lang: Lang) -> Result<()> {
    let site = Arc::new(Site {
        workspace: workspace.clone(),
        once: Once::new()?,
        typing: Typing::new(&workspace.folder),
        typist: Typist::of_folder(&workspace.folder),
    });
    let routes = Router::new().fallback(async move |request: Request| {
        let answered = tokio::task::spawn_blocking(move || {
            let (head, body) = request.into_parts();
            answer(&site, &head, body).unwrap_or_else(|it| failure(shell::translator(&head), &it))
        });
        let failed = |_| StatusCode::INTERNAL_SERVER_ERROR.into_response();
        answered.await.unwrap_or_else(failed)
    });
    let shell = Shell {
        lang,
        assets: Assets::new(
            &[html::TEACHER_STYLE],
            &[include_str!("templates/open.css")],
            &[html::TEACHER_SCRIPT, include_str!("templates/open.js")],
        ),
        guard: Some(guard),
    };
    let served = listener.run(shell.around(routes), || workspace.options.cancel.is_set());
    workspace.cancel();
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
            Ok(StatusCode::NO_CONTENT.into_response())
        }
        ("POST", typing::ADDRESS) => site.typing.exchange(&site.typist, &read_form(body)?),
        ("POST", _) => {
            let bytes = read_form(body)?;
            let act = || {
                let page = serve(site, head, Form::of_query(&bytes));
                page.unwrap_or_else(|error| failure(shell::translator(head), &error))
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
        version: site.workspace.version(&book),
        book,
    };
    match route(&context, head.method.as_str()) {
        Err(error) if error.is::<NoConsent>() => Ok(protection::ask(&context)),
        answered => answered,
    }
}

fn route(context: &Context, method: &str) -> Result<Response> {
    let path = percent_encoding::percent_decode_str(&context.path).decode_utf8_lossy();
    let parts = Vec::from_iter(path.split('/').skip(1));
    // Addresses count from 1.
    let position = |part: &str| {
        part.parse::<usize>()
            .ok()
            .and_then(|it| it.checked_sub(1))
            .context(NotFound)
    };
    if let ("POST", choice @ ("yes" | "no")) = (method, context.form.text("consent")) {
        context.workspace.set_consent(choice == "yes")?;
    }
    match (method, &parts[..]) {
        ("GET", ["protection"]) => protection::show(context),
        ("POST", ["protection"]) => Ok(go_to(protection::ADDRESS)),
        ("GET", [""]) => term::show(context),
        ("POST", [""]) => term::change(context),
        ("POST", ["undo"]) => context
            .workspace
            .undo(context.form.text("version"))
            .map(|()| context.back()),
        ("POST", ["cancel"]) => {
            context.workspace.cancel();
            Ok(context.back())
        }
        ("GET", ["students", at]) => term::student(context, position(at)?),
        ("GET", ["files", name]) => handout::term_file(context, name),
        ("GET", ["problems"]) => problems::show(context, None),
        ("GET", ["problems", name]) => problems::show(context, Some(name)),
        ("POST", ["problems"]) => problems::save(context, None),
        ("POST", ["problems", name]) => problems::save(context, Some(name)),
        (_, ["assignments", at, rest @ ..]) => {
            let at = position(at)?;
            match (method, rest) {
                ("GET", []) => assignment::show(context, at),
                ("POST", ["grade"]) => assignment::grade(context, at),
                ("GET", ["setup"]) => setup::show(context, at),
                ("POST", ["setup"]) => setup::change(context, at),
                ("POST", ["adjust"]) => decisions::adjust(context, at),
                ("GET", ["results", result]) => {
                    student::show(context, at, result.parse().ok().context(NotFound)?)
                }
                ("GET", ["copies", group]) => assignment::copies(context, at, position(group)?),
                ("GET", ["out"]) => handout::show(context, at),
                ("GET", ["files", name]) => handout::file(context, at, name),
                _ => Err(NotFound.into()),
            }
        }
        _ => Err(NotFound.into()),
    }
}

fn failure(t: Translator, error: &anyhow::Error) -> Response {
    let (status, words) = match error {
        _ if error.is::<NotFound>() => (
            StatusCode::NOT_FOUND,
            text!("there is no such page", "nu există această pagină"),
        ),
        _ if error.is::<Stale>() => (
            StatusCode::CONFLICT,
            text!(
                "nothing was saved, because the files were changed meanwhile, by hand or in another tab. The page now shows them as they are: check it, and try again",
                "nu s-a salvat nimic, fiindcă fișierele au fost schimbate între timp, de mână sau în altă filă. Pagina le arată acum așa cum sunt: verificați-o și încercați din nou"
            ),
        ),
        _ if error.is::<Restarted>() => (StatusCode::CONFLICT, Restarted::text()),
        _ => (StatusCode::BAD_REQUEST, describe_fact(error)),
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
        version: "",
        last_change: None,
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
        let new = address(book.assignments.len(), "/setup");
        let mut links = vec![
            ("/", t.say("The term", "Semestrul")),
            (&*new, t.say("New assignment", "Temă nouă")),
            ("/problems", t.say("Your problems", "Problemele mele")),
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
            version: &self.version,
            last_change: self.workspace.last_change(),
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

    fn assignment(&self, at: usize) -> Result<(&Assignment, Stage)> {
        let assignment = self.book.saved.assignments.get(at).context(NotFound)?;
        Ok((assignment, self.workspace.stage(assignment)))
    }

    fn change<T>(
        &self,
        at: Option<usize>,
        about: Text,
        edit: impl FnOnce(&mut Draft) -> Result<T>,
    ) -> Result<T> {
        self.workspace
            .change(self.form.text("version"), at, about, edit)
    }

    /// To the page that the form was on.
    fn back(&self) -> Response {
        let page = self.form.text("page");
        go_to(if super::replies::is_own_path(page) {
            page
        } else {
            "/"
        })
    }
}

fn address(at: usize, rest: &str) -> String {
    format!("/assignments/{}{rest}", at + 1)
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
