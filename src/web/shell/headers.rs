//! Reads a request's headers, and writes those that every answer has.

use axum::body::Bytes;
use axum::http::header::{self, AsHeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; \
                      img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub fn text(headers: &HeaderMap, name: impl AsHeaderName) -> &str {
    (headers.get(name).and_then(|value| value.to_str().ok())).unwrap_or_default()
}

/// Another program's cookie may hold any bytes, and must not hide ours.
pub fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter();
    let mut pairs = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs.find_map(|pair| {
        let (key, value) = str::from_utf8(pair).ok()?.split_once('=')?;
        (key.trim() == name).then(|| value.trim().to_owned())
    })
}

/// False if the browser says that another site's page made the request.
pub fn is_from_this_site(headers: &HeaderMap) -> bool {
    matches!(text(headers, "sec-fetch-site"), "" | "none" | "same-origin")
}

/// Whether `server.js` made the request. A browser lets no other site's page send this header.
pub fn is_from_script(headers: &HeaderMap) -> bool {
    headers.contains_key("cairn-script")
}

pub fn set_cookie(headers: &mut HeaderMap, cookie: String) {
    if let Ok(value) = HeaderValue::try_from(cookie) {
        headers.append(header::SET_COOKIE, value);
    }
}

/// The body with its tag, or an empty "as before" if that tag is among the `known` ones.
pub fn tagged(known: &str, kind: &'static str, body: Bytes) -> Response {
    let tag = format!("\"{:.32}\"", blake3::hash(&body).to_hex());
    match known.contains(&tag) {
        true => (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response(),
        false => ([(header::ETAG, tag)], [(header::CONTENT_TYPE, kind)], body).into_response(),
    }
}

pub(super) fn add_precautions(headers: &mut HeaderMap) {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // School computers are shared, so nothing private may stay behind in a browser.
        (header::CACHE_CONTROL, "no-store"),
    ] {
        headers
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
}
