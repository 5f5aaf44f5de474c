//! The fields of a form or a query, in whichever way they were encoded.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;

use crate::contest::{OrRefusal, Refusal};
use crate::model::text;

#[derive(Default)]
pub struct Form(HashMap<String, Field>);

pub struct Field {
    pub bytes: Bytes,
    pub file_name: Option<String>,
}

impl Form {
    pub fn of_uri(uri: &Uri) -> Self {
        Self::of_query(uri.query().unwrap_or_default().as_bytes())
    }

    pub fn of_query(query: &[u8]) -> Self {
        let fields = form_urlencoded::parse(query).map(|(name, value)| {
            let field = Field {
                bytes: value.into_owned().into(),
                file_name: None,
            };
            (name.into_owned(), field)
        });
        Self(fields.collect())
    }

    pub async fn of_body(head: &Parts, body: Bytes) -> OrRefusal<Self> {
        let kind = head.headers.get(CONTENT_TYPE);
        if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            return Ok(Self::of_query(&body));
        }
        let request = Request::from_parts(head.clone(), Body::from(body));
        Self::of_parts(request).await.ok_or_else(|| {
            Refusal::Malformed(text!(
                "The form arrived damaged. Go back and send it again.",
                "Formularul a ajuns stricat. Întoarce-te și trimite-l din nou.",
            ))
        })
    }

    async fn of_parts(request: Request) -> Option<Self> {
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await.ok()? {
            let name = part.name()?.to_owned();
            // A file field in which nothing was chosen has an empty name.
            let file_name = (part.file_name().filter(|name| !name.is_empty())).map(str::to_owned);
            let bytes = part.bytes().await.ok()?;
            form.0.insert(name, Field { bytes, file_name });
        }
        Some(form)
    }

    pub fn get(&self, name: &str) -> Option<&Field> {
        self.0.get(name)
    }

    /// The same for the same fields, however they were sent.
    pub fn in_order(&self) -> BTreeMap<&str, &[u8]> {
        let fields = self.0.iter();
        fields.map(|(name, it)| (&**name, &*it.bytes)).collect()
    }

    /// Empty if the field is missing.
    pub fn text(&self, name: &str) -> &str {
        let field = self.get(name);
        (field.and_then(|field| str::from_utf8(&field.bytes).ok())).unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }
}
