//! Changes to the folder: saved whole, never over another's, and undone.

use super::*;

#[test]
fn a_change_survives_a_kill_keeps_the_teachers_comments_and_runs_nothing_again() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.get("/assignments/week-1").leads_to(SETUP);
    teacher.grade();
    teacher
        .post(ADJUST, &[("student", "Ana Pop"), ("points", "87,5")])
        .is(303);
    teacher
        .post(SETUP, &[("weight", ""), ("name", "Week one")])
        .is(303);
    teacher.post("/", &[("scale", "1-10")]).is(303);
    drop(teacher);

    let book = read(&desk, "term/gradebook.toml");
    assert!(
        book.starts_with("# Autumn\nscale = \"1-10\" # as at school\n")
            && book.contains("# It was hard."),
        "{book}"
    );
    fs::remove_dir_all(desk.path("cache")).unwrap();
    let grades = Teacher::start(&desk).get("/assignments/week-one/files/grades.csv");
    assert_eq!(scores_in(&grades), ["87.5", "100"]);
    let term = desk
        .run(&["gradebook", "term/gradebook.toml", "--format", "json"])
        .json();
    assert_eq!(
        [
            &term["students"][0]["mark"],
            &term["assignments"][0]["work"]["tests_run"]
        ],
        [8.88, 0.0]
    );
}

#[test]
fn an_edit_by_hand_or_in_another_tab_is_never_overwritten() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    let over = |was, field, typed| {
        let was_field = if field == "points" {
            "was.points"
        } else {
            "was.comment"
        };
        [("student", "Ana Pop"), (field, typed), (was_field, was)]
    };
    // All of these tabs were opened before any of them saved.
    teacher.post(ADJUST, &over("", "points", "10")).is(303);
    teacher
        .post(ADJUST, &over("", "comment", "From one tab"))
        .is(303);
    teacher
        .post(ADJUST, &over("", "comment", "From another"))
        .is(303);
    let said = teacher.refusal(ADJUST, &over("", "points", "20"), "points");
    assert!(said.contains("changed meanwhile to “10”"), "{said}");
    teacher
        .get(SETUP)
        .has("“From one tab”")
        .has("“From another”");
    assert_eq!(teacher.scores(), ["10", "100"]);

    let table = "Elev;Puncte;De ce\nDan Voicu;50;am eu un motiv\nAna Pop;15\n";
    desk.write("term/week-1/adjustments.csv", table);
    teacher.refusal(ADJUST, &over("10", "points", "30"), "points");
    teacher
        .post("/undo", &[("step", &teacher.step("undo").unwrap())])
        .is(400)
        .has("has been edited since");
    assert_eq!(teacher.scores(), ["15", "50"]);
    teacher.post(ADJUST, &over("15", "points", "40")).is(303);
    assert_eq!(teacher.scores(), ["40", "50"]);
    assert!(read(&desk, "term/week-1/adjustments.csv").contains("Dan Voicu;50;am eu un motiv"));
}

#[test]
fn a_bad_change_leaves_nothing_behind_and_a_good_one_can_be_undone() {
    let desk = term();
    let (before, teacher) = (read(&desk, "term/gradebook.toml"), Teacher::start(&desk));
    teacher.grade();
    teacher
        .post(ADJUST, &[("student", "Ana Pop"), ("points", "101")])
        .is(400)
        .has("from 0 to 100");
    teacher
        .post(&format!("{SETUP}?lang=ro"), &[("deadline", "mâine")])
        .is(400)
        .has("scrieți data");
    teacher.upload("a", "broken.zip", "PK not really").is(204);
    teacher
        .post(SETUP, &[("action", "download"), ("batch", "a")])
        .is(400)
        .has("broken.zip")
        .lacks("--");
    assert_eq!(read(&desk, "term/gradebook.toml"), before);
    assert!(!desk.path("term/week-1/broken.zip").exists());

    teacher
        .upload("b", "again.c", format!("{}// by mail", right()))
        .is(204);
    teacher
        .post(
            ADJUST,
            &[
                ("student", "Ana Pop"),
                ("problem", "double"),
                ("batch", "b"),
            ],
        )
        .is(303);
    teacher.results();
    teacher
        .post(ADJUST, &[("student", "Ana Pop"), ("penalty", "10%")])
        .is(303);
    for scores in [["90", "100"], ["100", "100"]] {
        assert_eq!(teacher.scores(), scores);
        teacher.undo();
    }
    assert_eq!(teacher.scores(), ["0", "100"]);
    assert_eq!(read(&desk, "term/gradebook.toml"), before);
}

#[test]
fn each_kind_of_question_is_settled_by_one_button() {
    let desk = term();
    fs::remove_dir_all(desk.path("term/week")).unwrap();
    desk.write("term/week/Ana Pop/one.c", right())
        .write("term/week/Ana Pop/two.c", WRONG);
    desk.write("term/week/Dan Voiku/a.c", right()).write(
        "term/week/Eva Radu/a.c",
        crate::programs::c("", "printf(\"n=\");"),
    );
    let teacher = Teacher::start(&desk);
    teacher
        .upload("a", "list.csv", "Ana Pop\nDan Voicu\nEva Radu\n")
        .is(204);
    teacher
        .post(SETUP, &[("action", "roster"), ("batch", "a")])
        .is(303);
    teacher.get(SETUP).has("name=\"owner\" value=\"Dan Voicu\"");
    teacher.grade().has("For you to decide: 3").lacks("--");
    for (student, field, value) in [
        ("Ana Pop", "file", "Ana Pop/one.c"),
        ("Dan Voiku", "owner", "Dan Voicu"),
        ("Eva Radu", "forgive", "slip"),
    ] {
        teacher
            .results()
            .has(&format!("name=\"{field}\" value=\"{value}\""));
        teacher
            .post(ADJUST, &[("student", student), (field, value)])
            .is(303);
    }
    teacher.results().has("Nothing is left to decide");
    assert_eq!(teacher.scores(), ["100"; 3]);

    desk.write("term/week/Eva Radu/a.c", WRONG);
    let row = teacher.grade().between("name=\"confirm\" value=\"", "\"");
    teacher.post(ADJUST, &[("confirm", &row)]).is(303);
    teacher.results().has("Nothing is left to decide");
}

#[test]
fn a_grading_can_be_cancelled_and_leaves_the_term_open() {
    let desk = term();
    desk.problem("term/double", "[limits]\ntime = 30", &[("21", "42")])
        .write(
            "term/week/Ana Pop.c",
            "#include <unistd.h>\nint main() { sleep(50); }",
        );
    let teacher = Teacher::start(&desk);
    teacher.post("/assignments/week-1/grade", &[]).is(303);
    eventually(|| {
        teacher
            .get("/assignments/week-1")
            .text()
            .contains("badge AC")
            .then_some(())
    });
    teacher.post("/cancel", &[]).is(303);
    teacher.get("/assignments/week-1").leads_to(SETUP);
    teacher.get("/").has("ready to grade");
}

#[test]
fn an_error_stands_beside_its_field_and_the_rest_is_saved() {
    let desk = term();
    add_to_book(&desk, "[[assignment]]\nname = 'Week 2'\n");
    let teacher = Teacher::start(&desk);
    teacher.grade();
    for (address, field, typed, words) in [
        (SETUP, "name", "", "give the assignment a name"),
        (SETUP, "name", "week 2", "another assignment has this name"),
        (SETUP, "deadline", "soon", "give a date"),
        (SETUP, "classes", "9A", "no roster has the classes"),
        (SETUP, "time_limit", "fast", "give a number"),
        ("/", "missing", "11", "from 0 to 10"),
        ("/", "round", "70", "round to a step"),
    ] {
        let said = teacher.refusal(address, &[(field, typed), ("late_penalty", "7")], field);
        assert!(said.contains(words) && !said.contains("toml"), "{said}");
    }
    assert_eq!(
        read(&desk, "term/gradebook.toml")
            .matches("late_penalty = 7")
            .count(),
        2
    );
    teacher.post("/", &[("missing", "8")]).is(303);
    teacher.post("/", &[("scale", "1-5")]).is(303);
    teacher.get("/").has("8 is not on your scale");
    desk.run(&["gradebook", "term/gradebook.toml"])
        .complains("so 5 is given");

    let typed = [
        ("student", "Ana Pop"),
        ("points", "66,67"),
        ("penalty", "lots"),
        ("comment", "Nearly"),
    ];
    teacher.refusal(ADJUST, &typed, "penalty");
    let page = teacher.get(&format!("{WEEK}/results/double/Ana%20Pop?lang=ro"));
    page.has("Nearly").has("acum 66,67").lacks("66.67");
    teacher.get("/?lang=ro").has(">3,67<");
}

#[test]
fn a_request_reaches_what_it_names_whatever_has_moved() {
    let desk = term();
    let book = read(&desk, "term/gradebook.toml");
    desk.write(
        "term/gradebook.toml",
        book.replace(
            "[[assignment]]",
            "[[assignment]]\nname = 'Week 0'\n[[assignment]]",
        ),
    );
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher
        .post("/assignments/week-0/setup", &[("action", "delete")])
        .is(303);
    teacher
        .post("/assignments/week-0/setup", &[("action", "delete")])
        .is(409);
    teacher.drop_on("download", &[("Aba Ion.c", WRONG.as_bytes())]);
    teacher.grade();
    teacher
        .post(SETUP, &[("name", "Week 0")])
        .leads_to("/assignments/week-0/setup");
    teacher.decide("Ana Pop", "points", "40");
    teacher
        .get(&format!("{WEEK}/results/double/Ana%20Pop"))
        .has("now 40");
    assert_eq!(teacher.scores(), ["0", "40", "100"]);

    let older = teacher.step("undo").unwrap();
    teacher.decide("Dan Voicu", "penalty", "5");
    teacher.post("/undo", &[("step", &older)]).is(409);
    assert_eq!(teacher.scores(), ["0", "40", "95"]);
}
