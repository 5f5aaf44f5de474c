//! The sites. [`open`] is the teacher's own, and the rest is a [`Contest`]'s pages and JSON API.
//!
//! ```text
//! listener ──▶ shell ──▶ middleware ──▶ routes ──▶ pages, api ──▶ contest
//! ```
//!
//! One thread serves the sockets, and all async code is in [`listener`], [`shell`] and
//! [`middleware`]. The last hands each whole request to a thread of its own, so a handler may block, and is `async`
//! only because axum asks for that. A handler turns a request down by returning a `Refusal`.

mod api;
mod context;
mod downloads;
mod form;
mod listener;
mod middleware;
pub mod open;
mod pages;
mod redacted;
mod replies;
mod routes;
mod shell;
mod site;
mod sources;
pub mod start;
mod term_api;
mod times;
mod turns;

use std::sync::Arc;

use anyhow::Result;

pub use self::listener::Listener;
use self::shell::Shell;
pub use self::shell::claim::{Claim, Claimed, claim};
pub use self::shell::guard::{Guard, with_ticket};
use self::shell::once::Once;
use self::shell::typing::Typing;
pub use self::site::Options;
use self::site::Site;
pub use self::times::schedule;
use self::turns::Turns;
use crate::contest::Contest;

/// Returns when it is cancelled.
pub fn run(
    contest: Arc<Contest>,
    listener: &Listener,
    options: Options,
    guard: Option<Guard>,
) -> Result<()> {
    let cancel = options.cancel.clone();
    let shell = Shell {
        lang: options.lang,
        assets: pages::assets(),
        guard,
    };
    let site = Site {
        contest,
        urls: listener.urls.clone(),
        turns: Turns::default(),
        once: Once::new()?,
        typing: Typing::new(&options.data),
        options,
    };
    let routes = shell.around(routes::all(Arc::new(site)));
    listener.run(routes, || cancel.is_set())
}
