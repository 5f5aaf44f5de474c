//! Every address that the server answers. They are a contract with scripts and bookmarks.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};

use super::context::RequestContext;
use super::pages::{
    assignments, desk, home, login, problem, scoreboard, statement, student, students, submissions,
};
use super::shell::typing;
use super::site::Site;
use super::{api, downloads, middleware, term_api};
use crate::contest::{OrRefusal, Refusal};

pub fn all(site: Arc<Site>) -> Router {
    let routes = match site.contest.is_term() {
        true => shared().merge(for_term()),
        false => shared().merge(for_contest()).merge(for_teacher()),
    };
    // Around the router, not in it, so that the middleware also sees what matches no route.
    let wrapped = tower_layer::Layer::layer(&from_fn_with_state(site, middleware::pass), routes);
    Router::new().fallback_service(wrapped)
}

/// A term's site has these too, so none of them may show a student anything of a classmate's.
fn shared() -> Router {
    Router::new()
        .route("/api/login", post(api::log_in))
        .route("/api/logout", post(api::log_out))
        .route("/api/submissions", get(api::submissions).post(api::submit))
        .route("/api/submissions/{id}", get(api::submission))
        .route(typing::ADDRESS, post(keep_typing))
        .route("/login", get(login::show).post(login::log_in))
        .route("/logout", post(login::log_out))
        .route(
            "/password",
            get(login::show_password).post(login::change_password),
        )
        .route("/problems/{name}", get(problem::show).post(problem::submit))
        .route("/problems/{name}/read", post(problem::read))
        .route("/problems/{name}/play", get(super::pages::play::show))
        .route("/problems/{name}/inputs.zip", get(problem::inputs))
        .route(
            "/problems/{name}/files/{number}",
            get(statement::attachment),
        )
        .route("/problems/{name}/given/{file}", get(statement::given))
        .route("/problems/{name}/editorial", get(problem::editorial))
        .route(
            "/submissions/{id}/compare/{other}",
            get(submissions::compare),
        )
        .route("/submissions", get(submissions::list))
        .route("/submissions/{id}", get(submissions::show))
        .route("/submissions/{id}/source", get(submissions::source))
}

fn for_term() -> Router {
    Router::new()
        .route("/", get(assignments::show))
        .route("/api/assignments", get(term_api::assignments))
        .route("/api/problems/{key}", get(term_api::problem))
}

fn for_contest() -> Router {
    Router::new()
        .route("/api/register", post(api::register))
        .route("/api/contest", get(api::contest))
        .route("/api/scoreboard", get(api::scoreboard))
        .route("/", get(home::show))
        .route("/join", get(login::show).post(login::join))
        .route(
            "/questions",
            get(super::pages::questions::show).post(super::pages::questions::send),
        )
        .route("/scoreboard", get(scoreboard::public))
}

async fn keep_typing(context: RequestContext) -> OrRefusal<Response> {
    let typist = context.typist().ok_or(Refusal::NotLoggedIn)?;
    Ok(context.site.typing.exchange(&typist, &context.body)?)
}

fn for_teacher() -> Router {
    async fn only_teacher(
        context: RequestContext,
        request: Request,
        next: Next,
    ) -> OrRefusal<Response> {
        context.teacher()?;
        Ok(next.run(request).await)
    }
    Router::new()
        .route("/teacher", get(desk::show))
        .route("/teacher/announce", post(desk::announce))
        .route("/teacher/withdraw", post(desk::withdraw))
        .route("/teacher/start", post(desk::start))
        .route("/teacher/end", post(desk::end))
        .route("/teacher/slips", get(students::slips))
        .route(
            "/teacher/students/{id}",
            get(student::show).post(student::change),
        )
        .route("/teacher/missing", post(students::settle_missing))
        .route(
            "/teacher/statement",
            get(statement::guessed).post(desk::confirm_statement),
        )
        .route("/teacher/extend", post(desk::extend))
        .route("/teacher/switch", post(desk::switch))
        .route("/teacher/rejudge", post(desk::rejudge))
        .route("/teacher/ignore", post(desk::ignore))
        .route("/teacher/reports/{name}", get(downloads::report))
        .route("/teacher/scoreboard", get(scoreboard::live))
        .route(
            "/teacher/students",
            get(students::show).post(students::change),
        )
        .route_layer(from_fn(only_teacher))
}
