//! Makes responses: bodies that a visitor may already have, downloads and refusals.

use std::sync::Arc;

use axum::Extension;
use axum::http::StatusCode;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Serialize;

use super::context::RequestContext;
use super::shell::headers;
use crate::contest::{OrRefusal, Refusal};
use crate::report;

pub const HTML: &str = "text/html; charset=utf-8";

/// A page that follows the scoreboard asks again and again, and mostly gets an empty "as before".
pub fn tagged(context: &RequestContext, kind: &'static str, body: Vec<u8>) -> Response {
    let known = if context.is_reading {
        &context.has_copy
    } else {
        ""
    };
    headers::tagged(known, kind, body.into())
}

pub fn json(context: &RequestContext, value: &impl Serialize) -> OrRefusal<Response> {
    let mut body = Vec::new();
    report::json::write(&mut body, value)?;
    Ok(tagged(context, "application/json", body))
}

/// A browser saves it, and never shows it as one of our pages.
pub fn download(name: &str, body: Vec<u8>) -> Response {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-".contains(c);
    let name = name.replace(|c| !is_plain(c), "_");
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_DISPOSITION, disposition)], body).into_response()
}

/// Whether a browser that is sent there stays on this site.
pub fn is_own_path(path: &str) -> bool {
    path.starts_with('/')
        && !path.starts_with("//")
        && path.bytes().all(|it| it.is_ascii_graphic() && it != b'\\')
}

pub fn go_to(path: &str) -> Response {
    Redirect::to(path).into_response()
}

pub fn status(refusal: &Refusal) -> StatusCode {
    use Refusal::*;
    match refusal {
        Malformed(_) | Field(_) | BadName | BadPassword | EmptySource | NotSource => {
            StatusCode::BAD_REQUEST
        }
        UnknownProblem { .. } | UnknownLanguage { .. } => StatusCode::BAD_REQUEST,
        NotLoggedIn | WrongLogin => StatusCode::UNAUTHORIZED,
        TeacherOnly | ForeignForm | WrongJoinCode | Suspended => StatusCode::FORBIDDEN,
        JoiningClosed | Full | NotStarted | Over => StatusCode::FORBIDDEN,
        Closed | NoTriesLeft { .. } => StatusCode::FORBIDDEN,
        NotReady | NotDelivered => StatusCode::SERVICE_UNAVAILABLE,
        NotFound => StatusCode::NOT_FOUND,
        NameTaken | Outdated(_) => StatusCode::CONFLICT,
        TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        TooManyJoinCodes | TooManyLogins { .. } => StatusCode::TOO_MANY_REQUESTS,
        TooManyWaiting | TooFast { .. } | TooManyRuns { .. } | QuotaUsed => {
            StatusCode::TOO_MANY_REQUESTS
        }
        Failure(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// It has no words yet: the middleware adds them, since it knows the visitor's language.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (status(&self), Extension(Arc::new(self))).into_response()
    }
}
