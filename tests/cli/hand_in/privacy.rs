//! What no request of a student's may reach.

use super::*;
use crate::serve::SECRET;

/// Every address in the site's table of routes, so that a new one is walked too.
fn routes() -> Vec<String> {
    let table = fs::read_to_string(crate::support::repo("src/web/routes.rs")).unwrap();
    let quoted = table.split('"').skip(1).step_by(2);
    let routes = Vec::from_iter(quoted.filter(|it| it.starts_with('/')).map(String::from));
    assert!(routes.len() > 40);
    routes
}

fn filled(route: &str, key: &str, id: u64, other: u64) -> String {
    let (id, other) = (id.to_string(), other.to_string());
    let parts = [
        ("{name}", key),
        ("{key}", key),
        ("{id}", &id),
        ("{other}", &other),
        ("{number}", "0"),
        ("{file}", "data.txt"),
    ];
    (parts.iter()).fold(route.into(), |path, (name, value)| {
        path.replace(name, value)
    })
}

#[test]
fn no_route_shows_a_classmate_or_belongs_to_the_teacher() {
    let desk = term(&[assignment("Week 1", "show_tests = true\nreleased = true")]);
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    let own = send(&ana, FIRST, &partly_right());
    ana.result(own);
    until(|| !assignments(&ana)[0]["mark"]["mark"].is_null());
    let walk = |id, other| {
        let mut seen = Vec::new();
        for route in routes().iter().filter(|it| !it.ends_with("logout")) {
            let path = filled(route, FIRST, id, other) + "?student=2&live=true";
            for reply in [ana.get(&path), ana.form(&path, &[("student", "2")])] {
                let is_contests = ["/teacher", "/join", "register", "scoreboard", "/questions"];
                if is_contests.iter().any(|it| route.contains(it)) {
                    assert_eq!(reply.status, 404, "{route}");
                }
                seen.push((route.clone(), reply.status, reply.text()));
            }
        }
        seen
    };
    let dans = own + 1;
    let asked = [(dans, own), (own, dans), (dans, dans)];
    let before = asked.map(|(id, other)| walk(id, other));
    assert_eq!(send(&dan, FIRST, &(right() + "// by-dan")), dans);
    dan.result(dans);
    until(|| assignments(&dan)[0]["mark"]["mark"] == 100);
    // Findings join her own result a moment after it, whatever the others do.
    let has_findings = |route: &str| route.contains("/problems/") || route.ends_with("{id}");
    for (before, (id, other)) in before.into_iter().zip(asked) {
        for (old, new) in before.into_iter().zip(walk(id, other)) {
            let (route, status, text) = &new;
            assert!(
                !["Rusu", "Ilie", "by-dan"]
                    .iter()
                    .any(|it| text.contains(it)),
                "{route}"
            );
            assert!(
                old == new || (*status < 400 && has_findings(route)),
                "{old:?}\n{new:?}"
            );
        }
    }
    let stranger = server.stranger().with_cookie();
    for route in routes() {
        let reply = stranger.get(&filled(&route, FIRST, dans, own));
        assert!(reply.status != 200 || route == "/login", "{route}");
    }
    stranger.get("/login").lacks("/join");
    let teacher = json!({ "name": "teacher", "password": "" });
    stranger.post("/api/login", &teacher).is(401);
}

#[test]
fn an_assignment_that_is_not_open_to_her_does_not_exist() {
    let hidden = [
        assignment("Surprise", &format!("opens = {}\nreleased = true", at(DAY))),
        assignment("Theirs", "classes = ['9B']\nreleased = true"),
    ];
    let desk = term(&hidden);
    let server = open(&desk);
    let (ana, eva) = (log_in(&server, ANA), log_in(&server, EVA));
    eva.get("/problems/theirs.double").has("Double the number");
    assert_eq!(assignments(&ana), json!([]));
    ana.get("/")
        .lacks("Surprise")
        .lacks("Theirs")
        .lacks("Twice");
    for key in ["surprise.double", "theirs.double", "double"] {
        try_send(&ana, key, &right()).refuses(404, "not_found");
        for route in routes().iter().filter(|it| it.contains("/problems/")) {
            let [real, none] = [key, "no.such"].map(|it| filled(route, it, 1, 1));
            let fields = [("source", "int main() {}"), ("run", "")];
            assert_eq!(ana.get(&real).status, ana.get(&none).status, "{real}");
            assert_eq!(ana.get(&real).text(), ana.get(&none).text(), "{real}");
            assert!(ana.form(&real, &fields).status >= 404, "{real}");
        }
    }
}

#[test]
fn tests_and_scores_wait_for_the_teacher_and_for_her_own_extension() {
    let dates = format!(
        "deadline = {0}\ncloses = {0}\nfeedback = 'examples'\nextensions = {{ '{ANA}' = {1} }}\n",
        at(-DAY),
        at(DAY)
    );
    let desk = term(&[assignment("Week 1", "feedback = 'examples'")]);
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    let echo = crate::programs::c_main(
        "",
        r#"int n; scanf("%d", &n); printf("%d\n", n < 99 ? 2 * n : n);"#,
    );
    let [anas, dans] = [&ana, &dan].map(|it| send(it, FIRST, &echo));
    let shown = |student: &Client, id| {
        let paths = [
            format!("/api/submissions/{id}"),
            format!("/submissions/{id}"),
            format!("/problems/{FIRST}"),
            format!("/problems/{FIRST}?test=2"),
        ];
        paths.map(|it| student.get(&it).text()).concat()
    };
    let tells_answer = |student: &Client| {
        let fields = [
            ("source", &*echo),
            ("language", "c"),
            ("input", "21"),
            ("test", "1"),
        ];
        student.form(&format!("/problems/{FIRST}"), &fields).status == 200
    };
    let is_sealed = |student: &Client, id| {
        let result = student.result(id);
        assert!(!shown(student, id).contains(SECRET));
        result["verdict"] == "AC"
            && result["score"].is_null()
            && standing(student)["best"].is_null()
    };
    assert!(is_sealed(&ana, anas) && is_sealed(&dan, dans));

    plan(
        &desk,
        &[assignment(
            "Week 1",
            "feedback = 'examples'\nreleased = true",
        )],
    );
    until(|| standing(&dan)["best"] == 40);
    assert!(!is_sealed(&dan, dans));

    plan(&desk, &[assignment("Week 1", "show_tests = true")]);
    until(|| shown(&dan, dans).contains(SECRET));
    assert!(!tells_answer(&dan));

    plan(
        &desk,
        &[assignment(
            "Week 1",
            &(dates + "show_tests = true\nreleased = true"),
        )],
    );
    until(|| assignments(&dan)[0]["open"] == false);
    assert!(shown(&dan, dans).contains(SECRET) && tells_answer(&dan));
    assert!(is_sealed(&ana, anas) && !tells_answer(&ana));
    assert_eq!(assignments(&ana)[0]["released"], false);
    ana.get("/").lacks("Your mark");
}

#[test]
fn the_tests_of_a_built_in_problem_are_secret_too() {
    let desk = term(&[assignment("Week 1", "").replace("double", "gramada")]);
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    let id = send(&ana, "week-1.gramada", "int main() {}");
    let result = ana.result(id);
    let last = result["tests"].as_array().unwrap().last().unwrap();
    assert!(last["name"].as_str().unwrap().starts_with('#'), "{last}");
    for page in ["editorial", "play"] {
        ana.get(&format!("/problems/week-1.gramada/{page}")).is(404);
    }
}
