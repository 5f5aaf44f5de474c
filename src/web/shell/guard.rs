//! Keeps a site to the one person who started it, on this computer.
//!
//! The address carries a random key, which the first page moves into a cookie. A page from any
//! other site, even one on another port of this computer, is refused whatever it holds. So is any
//! other host name, by which a stranger's site could pass for this one.
//!
//! Each start has a new key: while cairn is stopped, another user could take its port and be sent
//! the old one. So a tab that has outlived a restart is refused, in a way that `server.js` knows.
//!
//! A browser's command line can be read by every user of the computer. So a browser that cairn
//! starts gets a *ticket* in place of the key, which lets in one visitor, soon after it was made.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::headers::{cookie, is_from_this_site, text};
use crate::base::locks::lock;
use crate::contest;
use crate::web::Listener;
use crate::web::form::Form;

const REFUSAL: &str = "Open the whole address that cairn printed. It is a new one each time that \
    cairn starts.\n\
    Deschideți adresa întreagă pe care a afișat-o cairn. Este alta la fiecare pornire.\n";

const TICKET_MILLISECONDS: i64 = 5 * 60 * 1000;

#[derive(Clone)]
pub struct Guard {
    key: String,
    bound: SocketAddr,
    used_tickets: Arc<Mutex<HashSet<i64>>>,
}

pub(super) enum Admission {
    Refused,
    Known,
    /// She is given this cookie.
    New(String),
}

impl Guard {
    pub fn check(address: SocketAddr) -> Result<()> {
        ensure!(
            address.ip().is_loopback(),
            crate::model::text!(
                "these pages are for this computer alone; give an address such as 127.0.0.1:8080",
                "aceste pagini sunt doar pentru acest calculator; dați o adresă precum 127.0.0.1:8080"
            )
        );
        Ok(())
    }

    /// Checks the address before anything listens on it.
    pub fn bind(address: SocketAddr) -> Result<(Self, Listener)> {
        Self::check(address)?;
        let listener = Listener::bind(address)?;
        Ok((
            Self {
                key: contest::token()?,
                bound: listener.bound,
                used_tickets: Arc::default(),
            },
            listener,
        ))
    }

    pub fn address(&self) -> String {
        format!("http://{}/?key={}", self.bound, self.key)
    }

    pub fn port(&self) -> u16 {
        self.bound.port()
    }

    pub(super) fn admit(&self, headers: &HeaderMap, query: &Form) -> Admission {
        let (host, origin) = (text(headers, header::HOST), text(headers, header::ORIGIN));
        let is_our_host =
            host == self.bound.to_string() || host == format!("localhost:{}", self.port());
        let is_our_page = origin.is_empty() || origin.strip_prefix("http://") == Some(host);
        let (name, key) = (self.cookie_name(), &self.key);
        if !(is_our_host && is_our_page && is_from_this_site(headers)) {
            Admission::Refused
        } else if is_same(query.text("key"), key) || self.take_ticket(query.text("ticket")) {
            Admission::New(format!("{name}={key}; Path=/; HttpOnly; SameSite=Strict"))
        } else if cookie(headers, &name).is_some_and(|it| is_same(&it, key)) {
            Admission::Known
        } else {
            Admission::Refused
        }
    }

    fn take_ticket(&self, sent: &str) -> bool {
        let Some(Ok(made)) = sent.split_once('-').map(|(made, _)| made.parse()) else {
            return false;
        };
        is_same(sent, &ticket(&self.key, made))
            && now() - made < TICKET_MILLISECONDS
            && lock(&self.used_tickets).insert(made)
    }

    /// Browsers share cookies between ports.
    fn cookie_name(&self) -> String {
        format!("cairn-key-{}", self.port())
    }
}

/// A [`Guard::address`] with a new ticket in place of its key.
pub fn with_ticket(address: &str) -> String {
    let (site, key) = address.split_once("?key=").unwrap_or((address, ""));
    format!("{site}?ticket={}", ticket(key, now()))
}

fn ticket(key: &str, made: i64) -> String {
    let key = blake3::derive_key("cairn ticket", key.as_bytes());
    format!("{made}-{}", blake3::keyed_hash(&key, &made.to_le_bytes()))
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Hashes are compared in constant time.
fn is_same(sent: &str, secret: &str) -> bool {
    blake3::hash(sent.as_bytes()) == blake3::hash(secret.as_bytes())
}

pub(super) fn refusal() -> Response {
    (StatusCode::FORBIDDEN, [("cairn-key", "refused")], REFUSAL).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_lets_in_once_and_soon_and_does_not_hold_the_key() {
        let (guard, _listener) = Guard::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let host = [(header::HOST, guard.bound.to_string().parse().unwrap())];
        let headers = HeaderMap::from_iter(host);
        let lets_in = |ticket: &str| {
            let query = Form::of_query(format!("ticket={ticket}").as_bytes());
            matches!(guard.admit(&headers, &query), Admission::New(_))
        };
        let address = with_ticket(&guard.address());
        assert!(!address.contains(&guard.key));
        let (_, fresh) = address.split_once("?ticket=").unwrap();
        assert!(!lets_in(&ticket("another key", now())));
        assert!(!lets_in(&ticket(&guard.key, now() - TICKET_MILLISECONDS)));
        assert!(lets_in(fresh));
        assert!(!lets_in(fresh));
    }
}
