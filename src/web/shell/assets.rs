//! The style sheet, the script and the icon, which are part of the binary.

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, IF_NONE_MATCH};
use axum::response::{IntoResponse, Response};

use super::headers;
use crate::report::html;

const STYLE: &str = include_str!("templates/site.css");
const ICON: &str = include_str!("templates/icon.svg");
/// Each uses only those before it.
const SCRIPTS: &[&str] = &[
    "\"use strict\";\n",
    include_str!("templates/server.js"),
    include_str!("templates/fields.js"),
    include_str!("templates/outbox.js"),
    include_str!("templates/notes.js"),
    include_str!("templates/typing.js"),
    include_str!("templates/morph.js"),
    include_str!("templates/clicks.js"),
    include_str!("templates/forms.js"),
];

pub struct Assets {
    style: Bytes,
    script: Bytes,
}

impl Assets {
    /// A site's own `styles` and `scripts` follow the shell's. Its `report_styles` stand before
    /// them, beside the style that every report has.
    pub fn new(report_styles: &[&str], styles: &[&str], scripts: &[&str]) -> Self {
        let style = [&[html::STYLE], report_styles, &[STYLE], styles].concat();
        Self {
            style: style.concat().into(),
            script: [SCRIPTS, scripts].concat().concat().into(),
        }
    }

    /// `None` if the request is for something else.
    pub(super) fn answer(&self, request: &Request) -> Option<Response> {
        if !request.method().is_safe() {
            return None;
        }
        let (kind, body) = match request.uri().path() {
            "/site.css" => ("text/css; charset=utf-8", self.style.clone()),
            "/site.js" => ("text/javascript; charset=utf-8", self.script.clone()),
            "/icon.svg" => ("image/svg+xml", Bytes::from(ICON)),
            _ => return None,
        };
        let known = headers::text(request.headers(), IF_NONE_MATCH);
        let body = headers::tagged(known, kind, body);
        Some(([(CACHE_CONTROL, "no-cache")], body).into_response())
    }
}
