//! Who may reach the teacher's pages, and what they may reach.

use super::*;

#[test]
fn only_the_holder_of_the_key_is_let_in_and_only_from_this_site() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    let (site, key) = teacher.server.url().split_once("/?").unwrap();
    let stranger = Client::new(site);
    for path in [
        "/",
        "/?key=",
        "/?key=guess",
        "/site.js",
        "/files/gradebook.csv",
    ] {
        stranger.get(path).is(403).lacks("Week 1");
    }
    stranger.get(&format!("/?{key}")).is(200).has("Week 1");
    let port = site.rsplit(':').next().unwrap();
    for (name, value) in [
        ("host", &*format!("example.test:{port}")),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
        ("sec-fetch-site", "same-site"),
        ("sec-fetch-site", "cross-site"),
    ] {
        let foreign = teacher.client.with_header(name, value);
        foreign.get(&format!("/?{key}")).is(403);
        foreign.bare_form("/", &[("scale", "5")]).is(403);
    }
    assert!(read(&desk, "term/gradebook.toml").contains("scale = 10"));
    desk.run(&["open", "term", "--no-browser", "--listen", "0.0.0.0:0"])
        .exits(2)
        .complains("this computer alone");
}

#[test]
#[cfg(unix)]
fn no_path_leaves_the_folder() {
    let desk = term();
    desk.write("outside/canary.c", right())
        .problem("outside/p", "", &[("1", "2")]);
    std::os::unix::fs::symlink(desk.path("outside"), desk.path("term/week-1")).unwrap();
    let teacher = Teacher::start(&desk);
    let absolute = desk.path("outside/new").display().to_string();
    for (batch, path) in [
        ("a", "../../../outside/new"),
        ("a", &*absolute),
        ("..", "new"),
        ("a", "x%5C..%5Cnew"),
    ] {
        teacher.upload(batch, path, "x").is(400);
    }
    teacher.upload("a", "late.c", "x").is(204);
    teacher
        .post(SETUP, &[("action", "download"), ("batch", "a")])
        .is(400)
        .has("is outside");
    teacher
        .post(SETUP, &[("action", "problem"), ("path", "../outside/p")])
        .is(409);
    teacher
        .post(
            ADJUST,
            &[("student", "Ana Pop"), ("file", "../../outside/canary.c")],
        )
        .is(409);
    teacher
        .post(ADJUST, &[("student", "Ana Pop"), ("points", "5")])
        .is(400)
        .has("is outside");
    teacher.get("/problems/..%2F..%2Foutside%2Fp").is(404);
    assert_eq!(fs::read_dir(desk.path("outside")).unwrap().count(), 2);
}

#[test]
fn too_large_an_upload_is_refused_before_it_is_read() {
    use std::io::{BufRead, BufReader, Write};
    let desk = term();
    let teacher = Teacher::start(&desk);
    let (host, key) = teacher
        .server
        .url()
        .trim_start_matches("http://")
        .split_once("/?")
        .unwrap();
    let mut stream = std::net::TcpStream::connect(host).unwrap();
    write!(stream, "POST /upload?batch=a&path=a.zip&{key} HTTP/1.1\r\nHost: {host}\r\nContent-Length: 3000000000\r\n\r\n").unwrap();
    assert!(
        BufReader::new(stream)
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains("400")
    );
}

#[test]
#[cfg(unix)]
fn students_text_stays_text() {
    const NAME: &str = "=<img src=x>";
    let desk = term();
    desk.write(
        &format!("term/week/{NAME}.c"),
        "int main() { puts(\"<img src=x>\"); }",
    );
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher
        .post(
            ADJUST,
            &[
                ("student", NAME),
                ("points", "7"),
                ("comment", "@<img src=x>"),
            ],
        )
        .is(303);
    assert!(teacher.scores().contains(&"7".into()));
    let name = "%3D%3Cimg%20src%3Dx%3E";
    for path in [
        "/",
        SETUP,
        "/assignments/week-1",
        &format!("/assignments/week-1/results/double/{name}"),
        &format!("/students/{name}"),
    ] {
        teacher
            .get(path)
            .is(200)
            .has("=&lt;img src=x&gt;")
            .lacks("<img src=x");
    }
    let table = read(&desk, "term/week-1/adjustments.csv");
    assert!(
        table.contains("'=<img src=x>,double,7,")
            && table.contains("'=<img src=x>,double,,,,'@<img")
    );
}
