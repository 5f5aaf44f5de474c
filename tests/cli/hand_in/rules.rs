//! Dates, tries and marks, as a student meets them.

use std::thread;

use super::*;

#[test]
fn tries_hold_under_concurrent_sends_and_one_that_does_not_compile_is_free() {
    let rules = format!("tries = 2\nextra_tries = {{ '{DAN}' = 1 }}");
    let desk = term(&[
        assignment("Week 1", &rules),
        assignment("Week 2", "tries = 1"),
    ]);
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    assert_eq!(
        ana.result(send(&ana, FIRST, "int main( {"))["verdict"],
        "CE"
    );
    assert_eq!(standing(&ana)["tries_left"], 2);
    for (student, allowed) in [(&ana, 2), (&dan, 3)] {
        let replies = thread::scope(|scope| {
            let one = |n| {
                scope.spawn(move || try_send(student, FIRST, &format!("{}// {n}", partly_right())))
            };
            Vec::from_iter((0..8).map(one))
                .into_iter()
                .map(|it| it.join().unwrap())
                .collect::<Vec<_>>()
        });
        let (taken, refused): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|it| it.status == 200);
        assert_eq!(taken.len(), allowed);
        for reply in refused {
            reply.refuses(403, "no_tries_left");
        }
        for reply in taken {
            student.result(reply.json()["id"].as_u64().unwrap());
        }
    }
    assert_eq!(listed(&desk), json!([[ANA, [1, 2, 3]], [DAN, [1, 2, 3]]]));
    ana.get(&format!("/problems/{FIRST}"))
        .has("You have used all your tries");
    send(&ana, "week-2.double", &right());

    plan(&desk, &[assignment("Week 1", &rules.replace(DAN, ANA))]);
    until(|| standing(&ana)["tries_left"] == 1);
    send(&ana, FIRST, &right());
}

#[test]
fn a_late_try_is_announced_and_the_best_after_its_penalty_counts() {
    let desk = term(&[assignment("Week 1", "")]);
    let server = open(&desk);
    let [ana, dan, eva] = [ANA, DAN, EVA].map(|it| log_in(&server, it));
    let page = format!("/problems/{FIRST}");
    ana.get(&page)
        .has("Your best try counts")
        .lacks("that you send now");

    let rules = |closes| {
        let (due, own) = (at(-DAY - 60), at(60));
        let late = "late_penalty = '10%/day'";
        format!("deadline = {due}\ncloses = {closes}\n{late}\nextensions = {{ '{DAN}' = {own} }}\n")
    };
    plan(&desk, &[assignment("Week 1", &rules(at(30)))]);
    until(|| {
        ana.get(&page)
            .text()
            .contains("is 2 days late, and loses 20%")
    });
    dan.get(&page)
        .has("You have more time")
        .lacks("that you send now");
    let late = send(&ana, FIRST, &right());
    ana.result(late);
    ana.result(send(&ana, FIRST, &partly_right()));
    assert_eq!(standing(&ana)["best"], 80);
    ana.get(&format!("/submissions/{late}"))
        .has("is worth 80 p");

    plan(
        &desk,
        &[assignment("Week 1", &(rules(at(-2)) + "released = true"))],
    );
    until(|| assignments(&eva)[0]["open"] == false);
    try_send(&eva, FIRST, &right()).refuses(403, "over");
    eva.get(&page).has("takes no more work");
    dan.result(send(&dan, FIRST, &right()));
    assert_eq!(standing(&dan)["best"], 100);
    until(|| assignments(&ana)[0]["mark"]["mark"] == 80);
    ana.get("/")
        .has("Your mark:")
        .has("2 days late")
        .has(&format!("/submissions/{late}"));
    ana.get("/?lang=ro").has("Nota ta:");
    drop(server);
    let book = gradebook(&desk);
    assert_eq!(
        [ANA, DAN, EVA].map(|it| first_mark(&book, it)),
        [80, 100, 0]
    );
}

#[test]
fn a_mark_given_by_hand_appears_with_its_comment_once_it_is_released() {
    let oral = "[[assignment]]\nname = 'Oral'\nadjustments = 'oral.csv'\n".to_owned();
    let desk = term(std::slice::from_ref(&oral));
    desk.write(
        "oral.csv",
        format!("student,points,comment\n{ANA},90,Fluent\n{DAN},55,Halting\n"),
    );
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    ana.get("/").lacks("Oral");
    plan(&desk, &[oral + "released = true"]);
    until(|| assignments(&ana)[0]["mark"]["mark"] == 90);
    ana.get("/").has("Oral").has("Fluent").lacks("Halting");
    let mark = assignments(&ana)[0]["mark"].take();
    assert_eq!(
        (&mark["problems"], &mark["comments"]),
        (&json!([]), &json!(["Fluent"]))
    );
}

#[test]
fn a_term_needs_a_roster_and_one_server() {
    let desk = term(&[assignment("Week 1", "")]);
    let again = || crate::support::Outcome::of(&mut Server::command(&desk, &["gradebook.toml"]));
    let server = open(&desk);
    again().complains("another cairn");
    drop(server);
    desk.write("gradebook.toml", assignment("Week 1", ""));
    again().complains("roster");
    plan(&desk, &[assignment("Tema 1", ""), assignment("Tema-1", "")]);
    again().complains(r#""Tema 1" and "Tema-1""#);
}

#[test]
fn the_same_program_again_is_her_earlier_try() {
    let desk = term(&[assignment("Week 1", "tries = 2")]);
    let server = open(&desk);
    let (ana, dan) = (log_in(&server, ANA), log_in(&server, DAN));
    let id = send(&ana, FIRST, &right());
    assert_eq!(
        try_send(&ana, FIRST, &right()).json(),
        json!({ "id": id, "earlier": true })
    );
    let page = format!("/submissions/{id}?earlier=1");
    ana.upload_to(FIRST, "other.c", right().as_bytes())
        .leads_to(&page);
    ana.get(&page).has("no try was used");
    assert_eq!(standing(&ana)["tries_left"], 1);
    assert_ne!(send(&dan, FIRST, &right()), id);
}

#[test]
fn only_a_released_score_is_said_to_count_and_its_card_stays_while_she_can_raise_it() {
    let rules = "adjustments = 'adjust.csv'\n";
    let desk = term(&[assignment("Week 1", rules)]);
    desk.write("adjust.csv", format!("student,penalty\n{ANA},10\n"));
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    ana.result(send(&ana, FIRST, &partly_right()));
    ana.get("/")
        .has("Your best score so far")
        .lacks("The try that counts");
    plan(
        &desk,
        &[assignment("Week 1", &format!("{rules}released = true"))],
    );
    until(|| standing(&ana)["best"] == 30);
    ana.get("/").has("The try that counts").lacks("<h2>Earlier");
    ana.get(&format!("/problems/{FIRST}")).has("30 / 100");
    ana.result(send(&ana, FIRST, &right()));
    ana.get("/").has("<h2>Earlier");
}
