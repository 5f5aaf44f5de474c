//! The files that leave cairn: the platform's own, the spreadsheets, the pages and the printouts.

use anyhow::{Context as _, Result};
use askama::Template;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};

use super::assignment::Heading;
use super::hand_in::Release;
use super::moodle::Link;
use super::{Context, NotFound, address};
use crate::base::describe_fact;
use crate::base::outputs;
use crate::grading::term::Assignment;
use crate::model::Text;
use crate::report::bundle::{self, Sink};
use crate::report::html::{self, Translator};
use crate::report::term;
use crate::report::upload::{self, Filled};
use crate::web::replies::download;

const PAGES: &str = "pages.zip";
const EVERYTHING: &str = "everything.zip";

#[derive(Template)]
#[template(path = "open_handout.html")]
struct View<'a> {
    t: Translator,
    heading: Heading<'a>,
    waiting: usize,
    release: Option<Release>,
    moodle: Option<Link>,
    filled: Result<Option<Filled>, Text>,
    /// What the students' pages show, said once for the problems of which it holds.
    secrecy: Vec<Text>,
}

impl View<'_> {
    /// Marks that can be sent straight to Moodle need no file, unless she has given one.
    fn shows_file_steps(&self) -> bool {
        self.moodle.is_none() || !matches!(self.filled, Ok(None))
    }
}

pub fn show(context: &Context, assignment: &Assignment) -> Result<Response> {
    let (t, stage) = (context.t, context.workspace.stage(assignment));
    let Some(grading) = stage.grading.as_deref() else {
        return Ok(context.pass_on(&address::assignment(&assignment.name)));
    };
    let filled = upload::filled(grading, t.0);
    let mut secrecy = Vec::from_iter(
        grading
            .problems()
            .iter()
            .map(|it| assignment.secrecy.describe(it)),
    );
    secrecy.dedup();
    let view = View {
        t,
        heading: Heading::new(context, Some(assignment), &stage),
        waiting: grading.review.len(),
        release: Release::of(context, assignment),
        moodle: Link::of(context, assignment),
        filled: filled.map_err(|error| describe_fact(&error)),
        secrecy,
    };
    context.page(&assignment.name, &view)
}

pub fn file(context: &Context, assignment: &Assignment, name: &str) -> Result<Response> {
    let stage = context.workspace.stage(assignment);
    let grading = stage.grading.as_deref().context(NotFound)?;
    let options = html::Options {
        lang: context.t.0,
        secrecy: assignment.secrecy,
    };
    pick(name, outputs::FEEDBACK_FOLDER, |put| {
        bundle::each(grading, &options, &|_| {}, put)
    })
}

pub fn term_file(context: &Context, name: &str) -> Result<Response> {
    let whole = context.workspace.term(&context.book.saved)?;
    pick(name, outputs::STUDENTS_FOLDER, |put| {
        term::each(&whole, context.t.0, &|_| {}, put)
    })
}

/// One of the files that `all` hands over, or a zip of them. `pages` is the folder of the students' pages.
fn pick(
    wanted: &str,
    pages: &str,
    all: impl FnOnce(&mut Sink) -> Result<Result<()>>,
) -> Result<Response> {
    if [PAGES, EVERYTHING].contains(&wanted) {
        let is_wanted = |name: &str| {
            wanted == EVERYTHING || name.split_once('/').is_some_and(|it| it.0 == pages)
        };
        let zip = bundle::in_zip(|put| {
            all(&mut |name, fill| {
                if is_wanted(name) {
                    put(name, fill)
                } else {
                    Ok(())
                }
            })
            .map(|_| Ok(()))
        })?;
        return Ok(download(wanted, zip));
    }
    let mut bytes = None;
    let outcome = all(&mut |name, fill| {
        if name == wanted {
            fill(bytes.insert(Vec::new()))
        } else {
            Ok(())
        }
    })?;
    let Some(bytes) = bytes else {
        return outcome.and(Err(NotFound.into()));
    };
    Ok(match wanted.ends_with(".html") {
        // It has a policy of its own, and is kept apart from the site like a saved file.
        true => (
            [(
                CONTENT_SECURITY_POLICY,
                "sandbox allow-scripts allow-modals; frame-ancestors 'none'",
            )],
            Html(bytes),
        )
            .into_response(),
        false => download(wanted, bytes),
    })
}
