//! What happens to every request before and after its handler, so that no handler can forget it.
//!
//! In: who asks, the size of the body, a form's CSRF token, and whether it is a repeat. Out: a
//! refusal put into words.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use serde_json::json;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::context::RequestContext;
use super::form::Form;
use super::shell::complaint::Complaint;
use super::shell::once::Restarted;
use super::shell::{headers, typing};
use super::site::Site;
use super::{pages, replies};
use crate::contest::{MAX_ANSWERS_MIB, OrRefusal, Oversized, Refusal};
use crate::model::{Text, text};

const MAX_FORM_BYTES: usize = 32 << 10;
/// Enough for the largest zip with the rest of its form, or the largest source however it is escaped.
const MAX_UPLOAD_BYTES: usize = (MAX_ANSWERS_MIB << 20) + MAX_FORM_BYTES;
/// A browser shows our answer only if it may finish sending, so this much is read and dropped.
const MAX_DROPPED_BYTES: usize = 32 << 20;
const BODY_TIME: Duration = Duration::from_secs(60);
/// The wait before each try at joining, from an address that has guessed at the code.
const GUESSING_PAUSE: Duration = Duration::from_secs(1);

pub async fn pass(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let mut context = RequestContext::new(site, &head);
    let answer = admit(&mut context, head, body, next).await;
    let finished = spawn_blocking(move || finish(&context, answer.into_response())).await;
    finished.unwrap_or_else(|error| Refusal::from(error).into_response())
}

async fn admit(
    context: &mut RequestContext,
    mut head: Parts,
    body: Body,
    next: Next,
) -> OrRefusal<Response> {
    let (site, kind) = (context.site.clone(), Kind::of(&head));
    let stranger = context.clone();
    *context = spawn_blocking(move || stranger.identified()).await??;

    let mut turn = None;
    context.body = match (kind, &context.account) {
        (Kind::Upload | Kind::Typing, Some(account)) => {
            turn = Some(site.turns.upload(account.id).await?);
            read(body, MAX_UPLOAD_BYTES, Oversized::Upload).await?
        }
        (Kind::Upload, None) => {
            // The refusal gives back what was pasted.
            let body = read(body, MAX_FORM_BYTES, Oversized::Form)
                .await
                .unwrap_or_default();
            context.form = Arc::new(Form::of_body(&head, body).await.unwrap_or_default());
            return Err(Refusal::NotLoggedIn);
        }
        _ => read(body, MAX_FORM_BYTES, Oversized::Form).await?,
    };
    if kind == Kind::Typing {
        if !headers::is_from_script(&head.headers) {
            return Err(Refusal::ForeignForm);
        }
    } else if !context.is_api && !head.method.is_safe() {
        context.form = Arc::new(Form::of_body(&head, context.body.clone()).await?);
        context.check_origin(&head)?;
    }
    if kind == Kind::Join && site.contest.is_guessing_codes(context.from) {
        sleep(GUESSING_PAUSE).await;
    }
    if matches!(kind, Kind::Join | Kind::Login) {
        turn = Some(site.turns.passwords.clone().acquire_owned().await?);
    }

    head.extensions.insert(context.clone());
    let context = context.clone();
    let handle = move || {
        // It is held here, since a visitor who hangs up ends this function but not the handler.
        let _turn = turn;
        let request = Request::from_parts(head, Body::empty());
        let act = || Handle::current().block_on(next.run(request));
        match &context.account {
            // A program has a key in the database, by which it counts once even across a restart.
            Some(account) if kind != Kind::Upload => {
                let (path, form) = (&context.path, &context.form);
                site.once.answer(account.id, path, form, act)
            }
            _ => Ok(act()),
        }
    };
    let answer = spawn_blocking(handle).await?;
    answer.map_err(|Restarted| Refusal::Outdated(Restarted::text()))
}

async fn read(mut body: Body, most: usize, what: Oversized) -> OrRefusal<Bytes> {
    if body.size_hint().lower() > MAX_DROPPED_BYTES as u64 {
        return Err(Refusal::TooLarge(what));
    }
    let (mut kept, mut size) = (Vec::new(), 0);
    let whole = async {
        while size <= MAX_DROPPED_BYTES
            && let Some(frame) = body.frame().await
        {
            let data = frame.ok()?.into_data().unwrap_or_default();
            size += data.len();
            if size <= most {
                kept.extend_from_slice(&data);
            }
        }
        Some(())
    };
    match timeout(BODY_TIME, whole).await {
        _ if size > most => Err(Refusal::TooLarge(what)),
        Ok(Some(())) => Ok(kept.into()),
        _ => Err(Refusal::Malformed(text!(
            "Only a part of the request arrived. Check the network and send it again.",
            "A ajuns doar o parte din cerere. Verifică rețeaua și trimite din nou.",
        ))),
    }
}

fn finish(context: &RequestContext, response: Response) -> Response {
    let mut response = in_words(context, response);
    context.set_cookies(response.headers_mut());
    response
}

/// Gives a refusal, ours or the router's, its page or its JSON.
fn in_words(context: &RequestContext, mut response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE);
    let has_page = kind.is_some_and(|kind| kind == replies::HTML);
    let allowed = response.headers().get(header::ALLOW).cloned();
    let (status, refusal) = match (response.extensions_mut().remove(), response.status()) {
        (Some(refusal), status) => (status, refusal),
        // The reload of a page that was the answer to one of the desk's forms.
        (None, StatusCode::METHOD_NOT_ALLOWED)
            if context.is_reading && context.path.starts_with("/teacher/") =>
        {
            return replies::go_to("/teacher");
        }
        (None, status @ StatusCode::METHOD_NOT_ALLOWED) => (status, Arc::new(wrong_method())),
        (None, status) if status.is_client_error() && !has_page => {
            (StatusCode::NOT_FOUND, Arc::new(Refusal::NotFound))
        }
        _ => return response,
    };
    let refusal: &Refusal = &refusal;
    if let Refusal::Failure(error) = refusal {
        let Text { en, ro } = crate::base::describe(error);
        let failure = text!(
            "cannot answer {path}: {en}",
            "nu se poate răspunde la {path}: {ro}",
            path = context.path
        );
        let remedy = context.contest().disk_trouble().unwrap_or_default();
        (context.site.options.warn)(&failure.then(". ", remedy));
    }
    let words = context.t.read(&refusal.text());
    let worded = match refusal {
        _ if has_page => Ok(response),
        _ if context.is_api => {
            replies::json(context, &json!({ "error": words, "code": refusal.code() }))
        }
        Refusal::NotLoggedIn if context.is_reading => {
            let wanted = [(
                header::SET_COOKIE,
                RequestContext::wanted_cookie(&context.path),
            )];
            return (wanted, replies::go_to(pages::door(context))).into_response();
        }
        _ => pages::refusal(context, &words),
    };
    let mut response = (status, worded.map_err(|_| words)).into_response();
    response.extensions_mut().insert(Complaint {
        words: refusal.text(),
        field: refusal.field().map(str::to_owned),
    });
    let headers = response.headers_mut();
    headers.extend(allowed.map(|methods| (header::ALLOW, methods)));
    if let Refusal::TooManyLogins { seconds } | Refusal::TooFast { seconds } = refusal {
        headers.insert(header::RETRY_AFTER, (*seconds).into());
    }
    if context.is_api && status == StatusCode::UNAUTHORIZED {
        headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

fn wrong_method() -> Refusal {
    Refusal::Malformed(text!(
        "This address does not take that kind of request. Go back to the first page.",
        "Această adresă nu primește astfel de cereri. Mergi la prima pagină.",
    ))
}

/// What the middleware has to know of a route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Join,
    Login,
    /// It carries a program.
    Upload,
    /// It carries what was typed and not yet sent.
    Typing,
    Other,
}

impl Kind {
    fn of(head: &Parts) -> Self {
        match head.uri.path() {
            _ if head.method != Method::POST => Self::Other,
            typing::ADDRESS => Self::Typing,
            "/join" | "/api/register" => Self::Join,
            "/login" | "/api/login" | "/password" => Self::Login,
            path if path == "/api/submissions" || path.starts_with("/problems/") => Self::Upload,
            _ => Self::Other,
        }
    }
}
