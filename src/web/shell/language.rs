//! The visitor's language: that of her link, else of her last choice, else of her browser.

use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use super::headers;
use crate::model::Lang;
use crate::report::html::Translator;
use crate::web::form::Form;

const COOKIE: &str = "cairn-lang";

/// For a request that has passed through the shell.
pub fn translator(head: &Parts) -> Translator {
    Translator(head.extensions.get().copied().unwrap_or_default())
}

/// What the link to the other language needs before `lang`, in order to show the same page.
pub fn rest_of_query(query: &Form) -> String {
    let mut rest = String::new();
    for (name, value) in query.in_order() {
        if !matches!(name, "lang" | "key" | "ticket") {
            rest.extend(form_urlencoded::byte_serialize(name.as_bytes()));
            rest.push('=');
            rest.extend(form_urlencoded::byte_serialize(value));
            rest.push('&');
        }
    }
    rest
}

pub(super) fn choose(sent: &HeaderMap, query: &Form, usual: Lang) -> Lang {
    // Many who read Romanian keep their browser in English, so only Romanian is a sign.
    let browsers = parse(headers::text(sent, header::ACCEPT_LANGUAGE)).filter(|&it| it == Lang::Ro);
    parse(query.text("lang"))
        .or_else(|| parse(&headers::cookie(sent, COOKIE)?))
        .or(browsers)
        .unwrap_or(usual)
}

/// Remembers the language that a query asks for.
pub(super) fn cookie(query: &Form) -> Option<String> {
    let code = parse(query.text("lang"))?.code();
    Some(format!(
        "{COOKIE}={code}; Path=/; Max-Age=31536000; SameSite=Lax"
    ))
}

/// Reads the first of a list such as `ro-RO, en;q=0.8`.
fn parse(tags: &str) -> Option<Lang> {
    Lang::named(tags.trim().split(['-', ',', ';']).next()?)
}
