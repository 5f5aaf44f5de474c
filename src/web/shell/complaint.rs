//! An error stands beside its field.
//!
//! Code in any layer names the field with [`FieldError`](crate::base::FieldError), or with
//! `.in_field("points")` on a result, and returns it with `?`. Each site puts a [`Complaint`] in
//! the extensions of its error page. A script gets that in place of the page, and `forms.js` shows
//! it under the form's field of that `name`, or else at the end of the form. Templates need nothing.

use askama::Template;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::model::{Lang, Text};
use crate::report::html::Translator;

#[derive(Clone)]
pub struct Complaint {
    pub words: Text,
    pub field: Option<String>,
}

impl Complaint {
    pub(super) fn in_place_of(self, page: Response, lang: Lang) -> Response {
        let html = Translator(lang).prose(&self.words).render();
        let body = json!({ "html": html.unwrap_or_default(), "field": self.field });
        let (mut head, _) = page.into_parts();
        head.headers.remove(header::ETAG);
        head.headers.remove(header::CONTENT_LENGTH);
        let kind = [(header::CONTENT_TYPE, "application/json")];
        (head, kind, body.to_string()).into_response()
    }
}
