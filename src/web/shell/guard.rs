//! Keeps a site to the one person who started it, on this computer.
//!
//! The address carries a random key, which the first page moves into a cookie. A page from any
//! other site, even one on another port of this computer, is refused whatever it holds. So is any
//! other host name, by which a stranger's site could pass for this one.
//!
//! Each start has a new key: while cairn is stopped, another user could take its port and be sent
//! the old one. So a tab that has outlived a restart is refused, in a way that `server.js` knows.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::headers::{cookie, is_from_this_site, text};
use crate::contest;
use crate::web::Listener;
use crate::web::form::Form;

const REFUSAL: &str = "Open the whole address that cairn printed. It is a new one each time that \
    cairn starts.\n\
    Deschideți adresa întreagă pe care a afișat-o cairn. Este alta la fiecare pornire.\n";

#[derive(Clone)]
pub struct Guard {
    key: String,
    bound: SocketAddr,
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

    pub(super) fn admits(&self, headers: &HeaderMap, query: &Form) -> bool {
        let has_key = self.is_key(query.text("key"))
            || cookie(headers, &self.cookie_name()).is_some_and(|it| self.is_key(&it));
        let (host, origin) = (text(headers, header::HOST), text(headers, header::ORIGIN));
        let is_our_host =
            host == self.bound.to_string() || host == format!("localhost:{}", self.port());
        let is_our_page = origin.is_empty() || origin.strip_prefix("http://") == Some(host);
        has_key && is_our_host && is_our_page && is_from_this_site(headers)
    }

    /// Remembers the key that a query brings.
    pub(super) fn cookie(&self, query: &Form) -> Option<String> {
        let (name, key) = (self.cookie_name(), &self.key);
        self.is_key(query.text("key"))
            .then(|| format!("{name}={key}; Path=/; HttpOnly; SameSite=Strict"))
    }

    /// Browsers share cookies between ports.
    fn cookie_name(&self) -> String {
        format!("cairn-key-{}", self.port())
    }

    /// Hashes are compared in constant time.
    fn is_key(&self, sent: &str) -> bool {
        blake3::hash(sent.as_bytes()) == blake3::hash(self.key.as_bytes())
    }
}

pub(super) fn refusal() -> Response {
    (StatusCode::FORBIDDEN, [("cairn-key", "refused")], REFUSAL).into_response()
}
