//! The pages' forms, cookies and headers, without a browser.

use super::secrecy::TEACHERS_FORMS;
use super::server::Server;
use super::{CODE, PASSWORD, contest};
use crate::programs::right;
use crate::support::{Mark, needs};

#[test]
fn a_form_counts_only_with_its_own_visitors_proof() {
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let others = ["/join", "/login", "/logout", "/problems/double"]
        .map(|path| (path, ("source", "int main(){}")));
    for (path, field) in TEACHERS_FORMS.into_iter().chain(others) {
        for proof in ["", &ana.proof()] {
            let reply = teacher.bare_form(path, &[field, ("csrf", proof)]);
            reply.is(403).has("another site");
        }
        let foreign = teacher.with_header("sec-fetch-site", "same-site");
        foreign.form(path, &[field]).is(403);
    }
    ana.get("/").is(200).lacks("hello");

    // Another site's form comes with no cookie at all, and its answer must not replace the real one.
    let forged = server.stranger().bare_form("/logout", &[]).is(403);
    assert_eq!(forged.header("set-cookie"), "");
    let mut browser = ana.clone();
    browser.token.clear();
    browser.try_submit("a.c", "x").is(401);
}

#[test]
fn logging_in_gives_a_new_cookie_that_scripts_cannot_read() {
    let desk = contest("");
    let server = Server::start(&desk);
    let mut browser = server.stranger().with_cookie();
    browser.get("/").leads_to("/join");
    let fields = |code| [("name", "Ana"), ("password", PASSWORD), ("join_code", code)];
    let again = browser.form("/join", &fields("sticks")).is(403);
    again
        .has("value=\"Ana\"")
        .has("not the join code")
        .lacks(PASSWORD);

    let behind_tls = browser.with_header("x-forwarded-proto", "https");
    let joined = behind_tls.form("/join", &fields(CODE)).leads_to("/");
    assert!((joined.header("set-cookie")).ends_with("; HttpOnly; SameSite=Lax; Secure"));
    browser.get("/").leads_to("/join");
    browser.cookie = format!("other=\"a b\"; {}", joined.cookie());
    let home = browser.get("/").is(200).has("Ana");
    assert_eq!(home.header("cache-control"), "no-store");
    assert!((home.header("content-security-policy")).starts_with("default-src 'none'"));

    let follower = browser.with_header("if-none-match", home.header("etag"));
    follower.get("/").is(304);
    (server
        .teacher()
        .form("/teacher/announce", &[("text", "News")]))
    .is(303);
    follower.get("/").is(200).has("News");
}

#[test]
fn the_language_follows_the_link_then_the_browser() {
    let desk = contest("");
    let server = Server::start(&desk);
    let mut browser = (server.student("Ana")).with_header("accept-language", "ro-RO,en;q=0.5");
    browser.get("/").has("Clasament");
    browser.try_submit("a.c", "").has("Programul este gol");
    let choice = browser.get("/?lang=en").has("Scoreboard").cookie();
    browser.cookie += &format!("; {choice}");
    browser.get("/").has("Scoreboard");
}

#[test]
fn a_file_is_judged_the_same_however_it_was_saved() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    let windows = format!("\u{feff}// țintă\n{}", right()).replace('\n', "\r\n");
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [b"// \xfeint\xe3\n", right().as_bytes()].concat();
    let files = [
        ("a.c", windows.as_bytes()),
        ("Țintă (1).c.txt", &utf16),
        ("-o.c", &legacy),
    ];
    for (id, (name, content)) in (1..).zip(files) {
        (ana.upload(name, content)).leads_to(&format!("/submissions/{id}"));
        Mark(&ana.result(id)).is("AC");
        assert_eq!(ana.get(&format!("/submissions/{id}/source")).bytes, content);
    }
    (ana.form("/problems/double", &[("source", &right())])).leads_to("/submissions/4");
    Mark(&ana.result(4)).is("AC");
}

#[test]
fn a_refused_form_keeps_what_was_pasted() {
    let desk = contest("");
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    let refused = ana.form("/problems/double", &[("source", "a </textarea>\r\n\tb")]);
    (refused.is(400).has("language is not clear")).has("a &lt;/textarea&gt;\n\tb</textarea>");
    let logged_out = server.stranger().with_cookie();
    let refused = logged_out.form("/problems/double", &[("source", "int main()")]);
    refused.is(401).has("int main()</textarea>");
    ana.upload("a.c", &vec![b'x'; 3 << 20])
        .is(413)
        .has("128 KB");
    let kind = "multipart/form-data; boundary=edge";
    ana.send("POST", "/problems/double", kind, b"--edge\r\nx")
        .is(400);
}
