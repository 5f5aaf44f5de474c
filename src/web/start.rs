//! The page that a double click opens: grading, or practice.
//!
//! The chosen site takes over this one's address, so the browser only has to ask again.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use askama::Template;
use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use super::shell::{self, Assets, PageKeys, Shell};
use super::{Guard, Listener};
use crate::base::Cancel;
use crate::base::locks::lock;
use crate::model::{Lang, Text};
use crate::report::html::Translator;

/// The tab may have been closed meanwhile.
const WAIT_FOR_TAB: Duration = Duration::from_secs(30);
/// A page asks for its styles after it has come.
const WAIT_FOR_ASSETS: Duration = Duration::from_secs(2);

/// The user's other cairn has the folder, so this one has nothing left to do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OpenElsewhere(pub Text);

#[derive(Clone, Copy)]
pub enum Choice {
    Grading,
    Practice,
}

#[derive(Template)]
#[template(path = "start.html")]
struct View<'a> {
    t: Translator,
    message: Option<&'a Text>,
    has_choice: bool,
    name: &'a str,
    title: &'a str,
    path: &'a str,
    links: Vec<(&'a str, &'a str)>,
    is_live: bool,
    keys: PageKeys,
    body: &'a str,
}

struct Start {
    /// Why the last choice came to nothing.
    failure: Option<Text>,
    choice: OnceLock<Choice>,
}

/// `None` if it was cancelled.
pub fn ask(
    guard: Guard,
    listener: &Listener,
    lang: Lang,
    failure: Option<Text>,
    cancel: &Cancel,
) -> Result<Option<Choice>> {
    let choice = OnceLock::new();
    let start = Arc::new(Start { failure, choice });
    let shared = start.clone();
    let routes = Router::new().fallback(async move |request: Request| shared.answer(request));
    let is_over = || cancel.is_set() || start.choice.get().is_some();
    listener.run(shell_of(guard, lang).around(routes), is_over)?;
    Ok(start.choice.get().copied())
}

/// Shows a last message to the tab that waits for its choice, and returns once that has had it.
pub fn say_goodbye(
    guard: Guard,
    listener: &Listener,
    lang: Lang,
    message: Text,
    cancel: &Cancel,
) -> Result<()> {
    let end = Arc::new(Mutex::new(Instant::now() + WAIT_FOR_TAB));
    let shared = end.clone();
    let routes = Router::new().fallback(async move |request: Request| {
        *lock(&shared) = Instant::now() + WAIT_FOR_ASSETS;
        let (head, _) = request.into_parts();
        page(shell::translator(&head), Some(&message), false)
    });
    let is_over = || cancel.is_set() || Instant::now() > *lock(&end);
    listener.run(shell_of(guard, lang).around(routes), is_over)
}

fn shell_of(guard: Guard, lang: Lang) -> Shell {
    Shell {
        lang,
        assets: Assets::new(&[], &[], &[]),
        guard: Some(guard),
    }
}

impl Start {
    fn answer(&self, request: Request) -> Response {
        let (head, _) = request.into_parts();
        match (head.method.as_str(), head.uri.path()) {
            ("POST", "/grading") => self.choose(Choice::Grading),
            ("POST", "/practice") => self.choose(Choice::Practice),
            _ if self.choice.get().is_some() => ask_again(),
            _ => page(shell::translator(&head), self.failure.as_ref(), true),
        }
    }

    /// The first choice stands.
    fn choose(&self, choice: Choice) -> Response {
        self.choice.get_or_init(|| choice);
        ask_again()
    }
}

fn page(t: Translator, message: Option<&Text>, has_choice: bool) -> Response {
    let view = View {
        t,
        message,
        has_choice,
        name: "cairn",
        title: t.say("Welcome", "Bun venit"),
        path: "/",
        links: Vec::new(),
        is_live: false,
        keys: PageKeys::default(),
        body: "",
    };
    let page = view.render().map(Html);
    page.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
        .into_response()
}

/// By then this site has stopped, and the request waits for the chosen one.
fn ask_again() -> Response {
    ([(header::REFRESH, "1; url=/")], Html("")).into_response()
}
