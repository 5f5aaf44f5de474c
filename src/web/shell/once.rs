//! A request counts once, however often it is sent.
//!
//! Every page carries a key, which changes with each form that its visitor sends, and every form
//! sends it back as the field `once`. The same fields with the same key are therefore a repeat,
//! and get the first answer. To do the same thing twice, she sends it again from the page that
//! answered. A refused request has done nothing, so its repeat is tried afresh.
//!
//! Both sites pass their forms through [`Once::answer`], so handlers and templates need nothing.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use axum::body::{Body, Bytes};
use axum::http;
use axum::response::Response;
use http_body_util::BodyExt;
use tokio::runtime::Handle;

use crate::base::cache::Key;
use crate::base::locks::lock;
use crate::contest;
use crate::model::{Text, text};
use crate::web::form::Form;

const REMEMBERED_PER_VISITOR: usize = 16;

pub struct Once {
    /// Tells this start of cairn from the earlier ones.
    start: String,
    /// By account.
    visitors: Mutex<HashMap<i64, Visitor>>,
}

#[derive(Default)]
struct Visitor {
    sent: u64,
    latest: VecDeque<(Key, Answer)>,
}

/// Locked while the request is carried out, so that a repeat waits for it.
type Answer = Arc<Mutex<Option<http::Response<Bytes>>>>;

/// The form's page is from an earlier start, so it cannot be told whether it was sent before.
#[derive(Debug, thiserror::Error)]
#[error("cairn was started again")]
pub struct Restarted;

impl Restarted {
    pub fn text() -> Text {
        text!(
            "cairn was started again after this page was opened, so nothing was done. If it is \
             still needed, send it again.",
            "cairn a fost repornit după deschiderea acestei pagini, așa că nu s-a făcut nimic. \
             Dacă mai este nevoie, cererea se poate trimite din nou."
        )
    }
}

impl Once {
    pub fn new() -> Result<Self> {
        Ok(Self {
            start: format!("{:.12}", contest::token()?),
            visitors: Mutex::default(),
        })
    }

    /// For a page that is made now. A site with only one visitor gives any fixed `account`.
    pub fn key(&self, account: i64) -> String {
        let sent = lock(&self.visitors).get(&account).map_or(0, |it| it.sent);
        format!("{}-{sent}", self.start)
    }

    /// Calls `act`, unless this is a repeat. A form with no key, as from a script of the user's,
    /// always counts. It blocks, on a thread that the runtime has lent.
    pub fn answer(
        &self,
        account: i64,
        path: &str,
        form: &Form,
        act: impl FnOnce() -> Response,
    ) -> Result<Response, Restarted> {
        match form.text("once").split_once('-') {
            None => return Ok(act()),
            Some((start, _)) if start != self.start => return Err(Restarted),
            Some(_) => {}
        }
        let answer = self.answer_to(account, Key::of(&(path, form.in_order())));
        let mut answer = lock(&answer);
        if let Some(first) = &*answer {
            return Ok(first.clone().map(Body::from));
        }
        let response = act();
        if response.status().is_client_error() || response.status().is_server_error() {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let body = Handle::current().block_on(body.collect());
        let first = http::Response::from_parts(head, body.unwrap_or_default().to_bytes());
        *answer = Some(first.clone());
        Ok(first.map(Body::from))
    }

    fn answer_to(&self, account: i64, request: Key) -> Answer {
        let mut visitors = lock(&self.visitors);
        let visitor = visitors.entry(account).or_default();
        if let Some((_, answer)) = visitor.latest.iter().find(|(it, _)| *it == request) {
            return answer.clone();
        }
        visitor.sent += 1;
        let answer = Answer::default();
        visitor.latest.push_front((request, answer.clone()));
        visitor.latest.truncate(REMEMBERED_PER_VISITOR);
        answer
    }
}
