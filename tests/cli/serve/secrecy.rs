//! What a student must not see or reach.

use std::net::TcpListener;

use serde_json::json;

use super::server::{Server, eventually};
use super::{SECRET, contest, right_if};
use crate::programs::{c, c_main};
use crate::support::{Mark, needs};

/// Each is a form of the teacher's, with fields that it would act on.
pub const TEACHERS_FORMS: [(&str, (&str, &str)); 8] = [
    ("/teacher/ignore", ("submission", "1")),
    ("/teacher/announce", ("text", "hello")),
    ("/teacher/withdraw", ("id", "1")),
    ("/teacher/start", ("", "")),
    ("/teacher/extend", ("minutes", "5")),
    ("/teacher/switch", ("action", "show-tests")),
    ("/teacher/rejudge", ("what", "all")),
    ("/teacher/students", ("suspend", "2")),
];

#[test]
fn a_student_sees_neither_a_classmates_work_nor_the_teachers_pages() {
    let desk = contest("duration = '1h'");
    let server = Server::start(&desk);
    let (ana, dan, teacher) = (
        server.student("Ana"),
        server.student("Dan"),
        server.teacher(),
    );
    let stranger = server.stranger().with_cookie();
    let id = ana.submit("// my own idea");
    ana.result(id);
    for path in [
        "/submissions/ID",
        "/submissions/ID/source",
        "/api/submissions/ID",
    ] {
        let (own, missing) = (
            path.replace("ID", &id.to_string()),
            path.replace("ID", "99"),
        );
        ana.get(&own).is(200);
        teacher.get(&own).is(200);
        assert_eq!(dan.get(&own).is(404).text(), dan.get(&missing).text());
        assert!(matches!(stranger.get(&own).status, 303 | 401));
    }
    teacher.get("/submissions?student=2").has("/submissions/1");
    dan.get("/submissions?student=2").lacks("/submissions/1");
    dan.get("/api/submissions").lacks("Ana");

    for page in [
        "",
        "/students",
        "/scoreboard",
        "/reports/results.json",
        "/reports/results.zip",
    ] {
        let path = format!("/teacher{page}");
        teacher.get(&path).is(200);
        dan.get(&path).is(403).lacks("Ana");
        stranger.get(&path).leads_to("/login");
    }
    for (path, field) in TEACHERS_FORMS {
        dan.form(path, &[field]).is(403).has("Only the teacher");
        stranger.form(path, &[field]).is(401);
        teacher.form(path, &[field]).is(303);
    }
    for path in ["/scoreboard", "/problems/double", "/submissions"] {
        stranger.get(path).leads_to("/login");
    }
    for path in ["/api/scoreboard", "/api/contest", "/api/submissions"] {
        stranger.get(path).is(401);
    }
}

#[test]
fn no_program_can_carry_a_secret_test_out() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let on_large = |leak| c("", &format!("if (n > 100) {{ {leak} }}"));
    let leaks = [
        right_if("n < 100"),
        on_large(r#"fprintf(stderr, "ValueError: %d\n", n); return 1;"#),
        on_large(r#"fprintf(stderr, "%d\n", n); return n % 251;"#),
        on_large(r#"fprintf(stderr, "%d\n", n); touch(malloc(n), n);"#),
    ];
    for source in &leaks {
        let id = ana.submit(source);
        let result = ana.result(id);
        Mark(&result)
            .scores(40)
            .says("on test 3, whose data is hidden");
        assert!(result["smallest_failure"].is_null(), "{result}");
        let test = &result["tests"][2];
        let shown = ["name", "message", "cpu_ms", "wall_ms", "memory_kib"].map(|key| &test[key]);
        assert_eq!(json!(shown), json!(["#3", "", null, null, null]));
        for path in [
            format!("/submissions/{id}"),
            format!("/api/submissions/{id}"),
        ] {
            ana.get(&path)
                .lacks(SECRET)
                .lacks("147038568")
                .lacks("large-test");
            teacher.get(&path).has(SECRET);
        }
    }
    ana.get("/problems/double")
        .has("<pre>1</pre>")
        .lacks(SECRET);
    let example = ana.judged(&right_if("0"));
    assert_eq!(example["smallest_failure"]["output"], "-1\n");

    (teacher.form("/teacher/switch", &[("action", "show-tests")])).is(303);
    ana.get("/submissions/1").has(SECRET);
}

#[test]
fn open_practice_shows_the_failing_test() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    let server = Server::of(&desk, &mut Server::command(&desk, &["double"]));
    let request =
        json!({ "name": "Ana", "password": "pebbles", "join_code": server.banner["join_code"] });
    server.stranger().post("/api/register", &request).is(200);
    let result = server.log_in("Ana", "pebbles").judged(&right_if("n < 100"));
    assert_eq!(result["smallest_failure"]["input"], format!("{SECRET}\n"));
    assert!(desk.path("double-practice/contest.db").is_file());
}

#[test]
#[cfg(unix)]
fn a_program_reaches_neither_the_server_nor_its_files() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    // Even a config that lets the compiler read the whole desk does not open these.
    let root = desk.path("");
    let root = root.display();
    desk.write("open.txt", "x");
    desk.write(
        "config/cairn/config.toml",
        format!("[language.c]\nreads = ['{root}']"),
    );
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    let opens = |file: &str| {
        let work = format!(r#"if (!fopen("{root}{file}", "r")) return 1;"#);
        ana.judged(&c("", &work))
    };
    let embeds = |file: &str| {
        let data = format!(r#"__asm__(".data\n.incbin \"{root}{file}\"\n.text");"#);
        ana.judged(&c(&data, ""))
    };
    Mark(&embeds("open.txt")).is("AC");
    for file in [
        "contest-data/contest.db",
        "contest-data/contest.db-wal",
        "contest.toml",
        "double/large-test.ok",
    ] {
        assert!(desk.path(file).is_file());
        Mark(&opens(file)).is("RTE");
        Mark(&embeds(file)).is("CE");
    }

    let inherited = "for (int fd = 3; fd < 1024; fd++) if (dup(fd) >= 0) return 1;";
    Mark(&ana.judged(&c("", inherited))).is("AC");

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let own_port = server.url().rsplit(':').next().unwrap().parse().unwrap();
    for port in [listener.local_addr().unwrap().port(), own_port] {
        let connect = format!(
            "struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
             return connect(socket(AF_INET, SOCK_STREAM, 0), (void *) &to, sizeof to) != 0;"
        );
        Mark(&ana.judged(&c_main("#include <netinet/in.h>", &connect))).is("RTE");
    }
    assert!(listener.accept().is_err());
}

#[test]
fn a_group_does_not_give_its_tests_names_away() {
    if !needs("gcc") {
        return;
    }
    let desk = contest("");
    std::fs::remove_dir_all(desk.path("double")).unwrap();
    for name in ["1-overflow", "2-prime"] {
        desk.write(&format!("double/{name}.in"), "21");
        desk.write(&format!("double/{name}.ok"), "42");
    }
    let server = Server::start(&desk);
    let ana = server.student("Ana");
    assert_eq!(ana.judged(&right_if("0"))["groups"][0]["name"], "#1 … #2");
    for path in ["/submissions/1", "/api/submissions/1"] {
        ana.get(path)
            .has("#1 … #2")
            .lacks("overflow")
            .lacks("prime");
    }
    ana.get("/submissions/1").has("0/100");
}

#[test]
fn a_running_contest_explains_by_the_examples_alone() {
    let labelled = |condition: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n);\n\
             if ({condition}) printf(\"\\033c\");\nprintf(\"%d\", 2 * n); }}"
        )
    };
    for rules in ["duration = '1h'", "duration = '1h'\nfeedback = 'examples'"] {
        let desk = contest(rules);
        let server = Server::start(&desk);
        let ana = server.student("Ana");
        let is_explained = |id| ana.result(id)["findings"][0]["kind"] == "console";
        let in_secret = ana.submit(&labelled("n > 1"));
        ana.result(in_secret);
        let in_example = ana.submit(&labelled("n > 0"));
        eventually(|| is_explained(in_example).then_some(()));
        assert_eq!(ana.result(in_example)["findings"][0]["line"], 3);
        assert_eq!(ana.result(in_secret)["findings"], json!([]));
    }
}

#[test]
fn a_fresh_input_is_given_in_practice_and_never_in_a_running_contest() {
    use crate::class_check::{DESCRIBED, printing};
    let desk = contest("duration = '1h'");
    desk.write("double/problem.toml", DESCRIBED)
        .write("double/solution.c", printing("2 * n"));
    let wrong = printing("n < 10 ? 2 * n : 0");
    let fresh_input = |client: &super::Client, id| {
        let findings = client.result(id)["findings"].as_array().unwrap().clone();
        findings.into_iter().find(|it| it["kind"] == "fresh-input")
    };

    // The teacher's own submission is explained on every test, and the latest one first.
    let server = Server::start(&desk);
    let (ana, teacher) = (server.student("Ana"), server.teacher());
    let hers = ana.submit(&wrong);
    ana.result(hers);
    let explained = teacher.submit(&printing("2 * n").replace("printf(\"", "printf(\"\\033c"));
    eventually(|| (teacher.result(explained)["findings"][0]["kind"] == "console").then_some(()));
    assert_eq!(fresh_input(&teacher, explained), None);
    assert_eq!(fresh_input(&ana, hers), None);
    drop(server);

    let server = Server::of(&desk, &mut Server::command(&desk, &["double"]));
    let request =
        json!({ "name": "Ana", "password": "pebbles", "join_code": server.banner["join_code"] });
    server.stranger().post("/api/register", &request).is(200);
    let ana = server.log_in("Ana", "pebbles");
    let id = ana.submit(&wrong);
    assert_eq!(eventually(|| fresh_input(&ana, id))["input"], "10\n");
    ana.get(&format!("/submissions/{id}"))
        .has("none of the tests");

    super::switch(&server.teacher(), "hide-tests");
    let later = ana.submit(&printing("n < 12 ? 2 * n : 0"));
    assert_eq!(eventually(|| fresh_input(&ana, later))["input"], "12\n");
    assert_eq!(fresh_input(&ana, id).unwrap()["input"], "10\n");
}
