//! One request: who sent it, in what language, and with what.
//!
//! The API knows a visitor by the `Authorization` header alone, and pages by a cookie alone. A
//! browser sends cookies for any site that asks it to, so each form also carries a CSRF token
//! that only a reader of our own page can have: a hash of the cookie. A stranger gets a cookie too,
//! which protects the forms for joining and logging in.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use super::form::Form;
use super::listener::Peer;
use super::shell::headers::{self, cookie, text};
use super::shell::typing::Typist;
use super::shell::{self, PageKeys};
use super::site::Site;
use crate::contest::{self, Account, Contest, OrRefusal, Refusal};
use crate::report::html::Translator;

const WANTED_COOKIE: &str = "cairn-wanted";

#[derive(Clone)]
pub struct RequestContext {
    pub site: Arc<Site>,
    pub from: IpAddr,
    pub path: String,
    pub is_api: bool,
    /// Whether it only reads, so that it can be repeated.
    pub is_reading: bool,
    pub t: Translator,
    pub token: String,
    pub account: Option<Account>,
    pub query: Arc<Form>,
    pub form: Arc<Form>,
    pub body: Bytes,
    /// The tag of the copy that the visitor already has.
    pub has_copy: String,
    /// The page that the visitor asked for before she was sent to log in.
    pub wanted: Option<String>,
    /// The visitor's account is suspended, so she counts as a stranger.
    pub is_suspended: bool,
    is_token_new: bool,
    /// Whether a proxy says that the browser speaks TLS to it.
    is_secure: bool,
}

impl RequestContext {
    /// Asks nothing of the database, so the visitor is still a stranger.
    pub fn new(site: Arc<Site>, head: &Parts) -> Self {
        let (headers, path) = (&head.headers, head.uri.path());
        let query = Form::of_uri(&head.uri);
        let is_api = path.starts_with("/api/");
        let token = match is_api {
            true => bearer(headers).map(str::to_owned),
            false => cookie(headers, &cookie_name(&site.contest)),
        };
        let peer = head.extensions.get::<Peer>();
        Self {
            from: peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.0),
            path: path.to_owned(),
            is_api,
            is_reading: head.method.is_safe(),
            t: shell::translator(head),
            token: token.unwrap_or_default(),
            account: None,
            query: Arc::new(query),
            form: Arc::default(),
            body: Bytes::new(),
            has_copy: text(headers, header::IF_NONE_MATCH).to_owned(),
            wanted: cookie(headers, WANTED_COOKIE).filter(|it| super::replies::is_own_path(it)),
            is_suspended: false,
            is_token_new: false,
            is_secure: text(headers, "x-forwarded-proto") == "https",
            site,
        }
    }

    pub fn identified(mut self) -> OrRefusal<Self> {
        if !self.token.is_empty() {
            self.account = self.contest().account(&self.token)?;
            self.is_suspended = self.account.take_if(|it| it.is_suspended).is_some();
        } else if !self.is_api {
            (self.token, self.is_token_new) = (contest::token()?, true);
        }
        self.account = self.site.options.owner.clone().or(self.account);
        Ok(self)
    }

    pub fn is_alone(&self) -> bool {
        self.site.options.owner.is_some()
    }

    /// Remembers a page for ten minutes. An empty path forgets it.
    pub fn wanted_cookie(path: &str) -> String {
        format!(
            "{WANTED_COOKIE}={}; Path=/; Max-Age=600; HttpOnly; SameSite=Lax",
            path.replace(';', "%3B")
        )
    }

    pub fn contest(&self) -> &Contest {
        &self.site.contest
    }

    pub fn member(&self) -> OrRefusal<&Account> {
        self.account.as_ref().ok_or(Refusal::NotLoggedIn)
    }

    pub fn teacher(&self) -> OrRefusal<&Account> {
        (Some(self.member()?).filter(|account| account.is_teacher)).ok_or(Refusal::TeacherOnly)
    }

    pub fn typist(&self) -> Option<Typist> {
        let account = self.account.as_ref()?;
        Some(Typist::of_account(&self.contest().instance, account.id))
    }

    pub fn page_keys(&self) -> PageKeys {
        let once = self.account.as_ref().map(|it| self.site.once.key(it.id));
        PageKeys {
            once: once.unwrap_or_default(),
            typist: self.typist().map(|it| it.id).unwrap_or_default(),
            is_local: self.is_alone(),
            query: shell::rest_of_query(&self.query),
        }
    }

    /// The value of each form's hidden field `csrf`.
    pub fn csrf_token(&self) -> blake3::Hash {
        blake3::derive_key("cairn form proof", self.token.as_bytes()).into()
    }

    pub fn check_origin(&self, head: &Parts) -> OrRefusal<()> {
        let is_ours = headers::is_from_this_site(&head.headers);
        let sent = blake3::Hash::from_hex(self.form.text("csrf"));
        match is_ours && sent.is_ok_and(|sent| sent == self.csrf_token()) {
            true => Ok(()),
            false => Err(Refusal::ForeignForm),
        }
    }

    /// It lasts until the browser is closed.
    pub fn session_cookie(&self, token: &str) -> String {
        let secure = if self.is_secure { "; Secure" } else { "" };
        let name = cookie_name(self.contest());
        format!("{name}={token}; Path=/; HttpOnly; SameSite=Lax{secure}")
    }

    pub fn set_cookies(&self, headers: &mut HeaderMap) {
        // Another site's form comes without our cookie, and must not replace it.
        if self.is_token_new && self.is_reading && is_page(headers) {
            headers::set_cookie(headers, self.session_cookie(&self.token));
        }
    }
}

impl<S: Sync> FromRequestParts<S> for RequestContext {
    type Rejection = Refusal;

    async fn from_request_parts(head: &mut Parts, _: &S) -> OrRefusal<Self> {
        head.extensions.get().cloned().ok_or(Refusal::NotFound)
    }
}

fn is_page(headers: &HeaderMap) -> bool {
    text(headers, header::CONTENT_TYPE).starts_with("text/html")
}

/// Browsers share cookies between ports, so two contests on one computer need two names.
fn cookie_name(contest: &Contest) -> String {
    format!("cairn-{}", contest.instance)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = text(headers, header::AUTHORIZATION).split_once(' ')?;
    (scheme.eq_ignore_ascii_case("bearer")).then_some(token.trim())
}
