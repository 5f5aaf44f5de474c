//! The sites. [`open`] is the teacher's own, and the rest is a [`Contest`]'s pages and JSON API.
//!
//! ```text
//! listener ──▶ middleware ──▶ routes ──▶ pages, api ──▶ contest
//! ```
//!
//! One thread serves the sockets, and all async code is in [`listener`] and [`middleware`]. The
//! latter hands each whole request to a thread of its own, so a handler may block, and is `async`
//! only because axum asks for that. A handler turns a request down by returning a `Refusal`.

mod api;
mod context;
mod downloads;
mod form;
mod listener;
mod local;
mod middleware;
pub mod open;
mod pages;
mod redacted;
mod replies;
mod routes;
mod site;
mod sources;
pub mod start;
mod times;
mod turns;

use std::sync::Arc;

use anyhow::Result;

pub use self::listener::Listener;
pub use self::local::Guard;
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
    let site = Site {
        contest,
        options,
        urls: listener.urls.clone(),
        turns: Turns::default(),
    };
    let routes = routes::all(Arc::new(site));
    listener.run(
        match guard {
            Some(guard) => guard.around(routes),
            None => routes,
        },
        || cancel.is_set(),
    )
}
