//! What the three sites share: a contest's or a student's own, the teacher's, and the first page.
//!
//! ```text
//! guard ──▶ shell: assets, language, headers ──▶ a site's routes
//! ```
//!
//! A site puts [`Shell::around`] its routes, and its pages extend `frame.html`. Each rule that all
//! sites keep has a module and a script, which say at their top how a page uses them:
//!
//! | rule | server | browser |
//! | --- | --- | --- |
//! | a request counts once | [`once`] | `forms.js`, `clicks.js` |
//! | an error stands beside its field | [`complaint`] | `forms.js` |
//! | typing is kept | [`typing`] | `typing.js`, `morph.js` |
//! | a tab that has outlived a restart says so | [`guard`], [`once`] | `server.js` |
//! | one cairn to a folder | [`claim`] | |

mod assets;
pub mod claim;
pub mod complaint;
pub mod guard;
pub mod headers;
mod language;
pub mod once;
pub mod typing;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;

pub use self::assets::Assets;
use self::complaint::Complaint;
use self::guard::{Admission, Guard};
pub use self::language::{rest_of_query, translator};
use super::form::Form;
use crate::model::Lang;

pub struct Shell {
    /// For a visitor who has not chosen one.
    pub lang: Lang,
    pub assets: Assets,
    /// Keeps the site to this computer's user.
    pub guard: Option<Guard>,
}

/// What `frame.html` tells the scripts. The default is for a page that has no forms to keep.
#[derive(Default)]
pub struct PageKeys {
    /// See [`once::Once::key`].
    pub once: String,
    /// See [`typing::Typist::id`]. Empty for a stranger, whose typing is not kept.
    pub typist: String,
    /// cairn runs on the visitor's own computer, so she is the one who starts it.
    pub is_local: bool,
    /// See [`rest_of_query`].
    pub query: String,
}

impl Shell {
    pub fn around(self, routes: Router) -> Router {
        // Around the router, not in it, so that the shell also sees what matches no route.
        let layer = from_fn_with_state(Arc::new(self), pass);
        Router::new().fallback_service(tower_layer::Layer::layer(&layer, routes))
    }
}

async fn pass(State(shell): State<Arc<Shell>>, request: Request, next: Next) -> Response {
    let query = Form::of_uri(request.uri());
    let admission = match &shell.guard {
        Some(guard) => guard.admit(request.headers(), &query),
        None => Admission::Known,
    };
    let mut response = match admission {
        Admission::Refused => guard::refusal(),
        _ => answer(&shell, &query, request, next).await,
    };
    if let Admission::New(cookie) = admission {
        headers::set_cookie(response.headers_mut(), cookie);
    }
    headers::add_precautions(response.headers_mut());
    response
}

async fn answer(shell: &Shell, query: &Form, mut request: Request, next: Next) -> Response {
    let lang = language::choose(request.headers(), query, shell.lang);
    request.extensions_mut().insert(lang);
    let is_api = request.uri().path().starts_with("/api/");
    let is_scripts_form = headers::is_from_script(request.headers()) && !request.method().is_safe();

    let mut response = match shell.assets.answer(&request) {
        Some(asset) => asset,
        None => next.run(request).await,
    };
    if is_scripts_form {
        response = for_script(response, lang);
    }
    if !is_api && let Some(cookie) = language::cookie(query) {
        headers::set_cookie(response.headers_mut(), cookie);
    }
    response
}

/// A script stays on its page. It needs only a refusal's words, or the address to go to, which a
/// browser hides from it in a real redirection.
fn for_script(mut response: Response, lang: Lang) -> Response {
    if let Some(complaint) = response.extensions_mut().remove::<Complaint>() {
        return complaint.in_place_of(response, lang);
    }
    if response.status().is_redirection() && response.headers().contains_key(header::LOCATION) {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}
