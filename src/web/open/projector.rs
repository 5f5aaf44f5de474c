//! The one page that the whole class may see: the address, and counts.
//!
//! It stands apart from the other pages' frame and failures, and never leads to another page by itself.
//! Whatever cannot be found or read, it leaves out.

use anyhow::Result;
use askama::Template;
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};

use super::{Frame, OpenSite, Site, address};
use crate::classroom::Overview;
use crate::report::html::Translator;
use crate::web::shell::{self, PageKeys};

#[derive(Template)]
#[template(path = "open_projector.html")]
struct View<'a> {
    t: Translator,
    address: Option<&'a str>,
    counts: Option<Counts>,
}

struct Counts {
    students: usize,
    logged_in: usize,
    begun: usize,
    finished: usize,
}

pub fn show(site: &Site, head: &Parts) -> Result<Response> {
    let (t, open) = (shell::translator(head), site.class.get());
    let view = View {
        t,
        address: open.as_deref().map(OpenSite::address),
        counts: open
            .as_deref()
            .and_then(|it| counts(site, it, head.uri.path())),
    };
    let frame = Frame {
        t,
        name: "cairn",
        title: t.say("Projector", "Videoproiector"),
        path: "",
        links: Vec::new(),
        undo: None,
        redo: None,
        told: "",
        class_address: None,
        is_live: false,
        keys: PageKeys {
            is_local: true,
            ..PageKeys::default()
        },
        body: view.render()?,
    };
    Ok(Html(frame.render()?).into_response())
}

fn counts(site: &Site, open: &OpenSite, path: &str) -> Option<Counts> {
    let (parts, book) = (address::parts(path), site.workspace.book().ok()?.saved);
    let assignment = site.workspace.find(&book, parts.get(1)?)?;
    let lesson = open
        .classroom
        .contest
        .lesson(&assignment.hand_in.folder)
        .ok()?;
    let overview = Overview::new(&lesson, parts.get(2).map(|it| &**it));
    Some(Counts {
        students: overview.students.len(),
        logged_in: overview.logged_in,
        begun: overview.begun,
        finished: overview.finished,
    })
}
