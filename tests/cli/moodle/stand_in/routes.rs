//! Logs a request, applies the faults that are on, and hands it to the script that it names.

use super::faults::Kind;
use super::http::{Request, Response};
use super::rest::Refusal;
use super::site::Moodle;
use super::{files, login, rest};

/// `None` means that the connection is cut.
pub fn answer(moodle: &mut Moodle, mut request: Request) -> Option<Response> {
    moodle.now += 1;
    moodle.requests.push(request.clone());
    request.fields.0.truncate(moodle.max_input_vars);
    let Some(path) = request.path.strip_prefix(&moodle.prefix) else {
        return Some(Response::empty(404));
    };
    let kind = Kind::of(&request);
    if let Some(response) = faulty_response(moodle, &request, path, kind) {
        return Some(response);
    }
    let Some(cut) = moodle.faults.cut_for(kind) else {
        return Some(route(moodle, &request, path));
    };
    if cut.applied {
        route(moodle, &request, path);
    }
    None
}

fn faulty_response(
    moodle: &mut Moodle,
    request: &Request,
    path: &str,
    kind: Kind,
) -> Option<Response> {
    let faults = &mut moodle.faults;
    if let Some(redirect) = &faults.redirect
        && redirect.only.is_none_or(|only| only == kind)
    {
        // Status 307 asks for the same body again, and so for the token.
        let location = Some(format!("{}{path}", redirect.to));
        return Some(Response {
            location,
            ..Response::empty(307)
        });
    }
    if faults.unavailable_reads > 0 && matches!(kind, Kind::Read | Kind::Download) {
        faults.unavailable_reads -= 1;
        return Some(Response::empty(503));
    }
    if faults.echo_token == Some(kind) {
        let token = request.token().unwrap_or_default();
        let refusal = Refusal::new("generalexceptionmessage", &format!("Trouble with {token}"));
        return Some(match kind {
            Kind::Read | Kind::Write => refusal.into_exception(),
            _ => refusal.into_error(),
        });
    }
    None
}

fn route(moodle: &mut Moodle, request: &Request, path: &str) -> Response {
    if let Some(file) = path.strip_prefix("/webservice/pluginfile.php") {
        return files::download(moodle, request, file).unwrap_or_else(Refusal::into_error);
    }
    match path {
        "/lib/ajax/service-nologin.php" => login::public_config(moodle, request),
        "/login/token.php" => login::token(moodle, request).unwrap_or_else(Refusal::into_error),
        "/webservice/upload.php" => {
            files::upload(moodle, request).unwrap_or_else(Refusal::into_error)
        }
        "/webservice/rest/server.php" => rest::answer(moodle, request),
        _ => Response::empty(404),
    }
}
