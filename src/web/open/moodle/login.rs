//! Asks for her login, and goes on with the errand that waited for it.
//!
//! The password and the pasted link are in fields of the type `password`, which no script keeps.
//! They are read once, and nothing that answers the form is made from them.

use anyhow::Result;
use askama::Template;
use axum::response::Response;

use super::actions::start;
use crate::base::InField;
use crate::class::moodle::{self, Address};
use crate::report::html::Translator;
use crate::web::open::{Context, address};
use crate::web::replies::go_to;
use crate::workspace::{Credentials, ErrandState, Stale, errand_key};

#[derive(Template)]
#[template(path = "open_moodle_login.html")]
pub struct LoginForm {
    t: Translator,
    key: String,
    site: String,
    /// Where she gets the link to paste.
    sign_on: String,
    by_link: bool,
    has_expired: bool,
    can_remember: bool,
}

impl LoginForm {
    pub fn new(context: &Context, address: &Address, by_link: bool, has_expired: bool) -> Self {
        Self {
            t: context.t,
            key: errand_key(address),
            site: address.site.to_string(),
            sign_on: moodle::sign_on_address(&address.site),
            by_link,
            has_expired,
            can_remember: context.workspace.can_remember_login(),
        }
    }
}

pub fn log_in(context: &Context) -> Result<Response> {
    let (form, workspace) = (&context.form, &context.workspace);
    let waiting = || workspace.errand(form.text("errand"));
    let site = waiting().ok_or_else(Stale::default)?.task.address.site;
    let (field, credentials) = match form.get("link") {
        Some(_) => ("link", Credentials::Link(form.text("link").trim())),
        None => (
            "password",
            Credentials::Password {
                username: form.text("username").trim(),
                password: form.text("password"),
            },
        ),
    };
    let warning = workspace.log_in(&site, &credentials, form.get("remember").is_some());
    let warning = warning.in_field(field)?;
    // Another tab may have gone on with it while Moodle was answering.
    let errand = waiting().ok_or_else(Stale::default)?;
    match errand.state {
        ErrandState::NeedsLogin { .. } => start(context, errand.task, warning.as_slice()),
        _ => Ok(go_to(&address::errand(&errand.task.address))),
    }
}
