//! The term's files are edited while the class works.

use super::*;

/// The teacher's page about the class's site.
fn notices(server: &Server) -> String {
    let address = server.banner["teacher_address"].as_str().unwrap();
    let (site, key) = address.split_once("/?").unwrap();
    Client::new(site)
        .get(&format!("/class?{key}"))
        .is(200)
        .text()
}

#[test]
fn a_renamed_assignment_keeps_its_work_and_changed_tests_are_judged_again() {
    let desk = term(&[assignment("Week 1", "")]);
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    let id = send(&ana, FIRST, &right());
    ana.result(id);

    plan(
        &desk,
        &[
            assignment("Warm-up", "time_limit = 3"),
            assignment("Loops", "tries = 5"),
        ]
        .map(|it| it.replace("time_limit", &format!("deadline = {}\ntime_limit", at(DAY)))),
    );
    until(|| assignments(&ana)[1]["name"] == "Loops");
    let all = assignments(&ana);
    assert_eq!(all[0]["problems"][0]["tries"], 0);
    assert_eq!(all[1]["problems"][0]["key"], FIRST);
    assert_eq!(all[1]["problems"][0]["best"], 100);
    let limits = |key: &str| ana.get(&format!("/api/problems/{key}")).json()["limits"].take();
    assert_ne!(limits("warm-up.double"), limits(FIRST));

    desk.write("double/statement.en.md", "# Twice\n\nAdd it to itself.");
    until(|| {
        ana.get(&format!("/problems/{FIRST}"))
            .text()
            .contains("Add it to itself")
    });
    desk.write("double/large-test.ok", "0\n");
    until(|| ana.submission(id)["score"] == 40);

    plan(&desk, &[assignment("Loops", "set_aside = true")]);
    until(|| assignments(&ana) == json!([]));
    ana.get(&format!("/submissions/{id}")).is(404);
    plan(
        &desk,
        &[assignment("Loops", "").replace("hand_in = true", "")],
    );
    until(|| standing(&ana)["best"] == 40);
    try_send(&ana, FIRST, &right()).refuses(403, "over");
}

#[test]
fn what_is_broken_stays_as_it_was_and_the_rest_is_followed() {
    let lost = assignment("Lost", "").replace("double", "nowhere");
    let desk = term(&[assignment("Week 1", ""), lost.clone()]);
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    until(|| notices(&server).contains("students cannot hand in"));
    ana.result(send(&ana, FIRST, &partly_right()));

    desk.write("gradebook.toml", "[[assignment");
    desk.write("double/statement.en.md", "# Twice\n\nAdd it to itself.");
    let page = format!("/problems/{FIRST}");
    until(|| ana.get(&page).text().contains("Add it to itself"));

    plan(&desk, &[assignment("Week 1", ""), lost.clone()]);
    desk.write("double/problem.toml", "nonsense");
    until(|| notices(&server).contains("as they were"));
    assert_eq!(ana.result(send(&ana, FIRST, &right()))["score"], 100);

    desk.problem("nowhere", "", &[("1", "2")]);
    plan(&desk, &[assignment("Week 1", "tries = 2"), lost]);
    until(|| assignments(&ana)[1]["name"] == "Lost");
    try_send(&ana, FIRST, &(right() + "// another")).refuses(403, "no_tries_left");
}

#[test]
fn the_roster_is_followed_into_the_accounts_and_the_list() {
    let desk = term(&[assignment("Week 1", "classes = ['9A']")]);
    let server = open(&desk);
    let (ana, eva) = (log_in(&server, ANA), log_in(&server, EVA));
    send(&ana, FIRST, &right());
    assert_eq!(assignments(&eva), json!([]));
    let roster = ROSTER.replace(ANA, "Ana Popp").replace("9B", "9A") + "10,Ion Albu,9A\n";
    desk.write("class.csv", roster);
    until(|| listed(&desk) == json!([["Ana Popp", [1]]]));
    send(&eva, FIRST, &right());
    let database = rusqlite::Connection::open(desk.path(".cairn-class/contest.db")).unwrap();
    let query = "SELECT slip FROM accounts WHERE name = 'Ion Albu'";
    let password: String = database.query_row(query, [], |row| row.get(0)).unwrap();
    send(&server.log_in("Ion Albu", &password), FIRST, &right());
    drop(server);
    let book = gradebook(&desk);
    assert_eq!(
        ["Ana Popp", EVA, "Ion Albu"].map(|it| first_mark(&book, it)),
        [100; 3]
    );
}
