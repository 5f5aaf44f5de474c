//! A decision is one thing: it is removed alone, follows its work, and is set aside when it ceases to apply.

use super::*;

const ANA: &str = "/assignments/week-1/results/double/Ana%20Pop";
const TABLE: &str = "term/week-1/adjustments.csv";

/// The id of the decision that a page describes with these words.
fn decision(page: &Reply, words: &str) -> String {
    let text = page.text();
    let (_, after) = text
        .rsplit_once(words)
        .unwrap_or_else(|| panic!("{words:?} in {text}"));
    after.split("name=\"remove\" value=\"").nth(1).unwrap()[..16].to_owned()
}

fn with_table(desk: &Desk, table: &str) {
    desk.write(TABLE, table);
    add_to_book(desk, "adjustments = 'week-1/adjustments.csv'\n");
}

fn with_roster(desk: &Desk, names: &str) {
    let book = read(desk, "term/gradebook.toml");
    desk.write("term/list.csv", names).write(
        "term/gradebook.toml",
        format!("roster = 'list.csv'\n{book}"),
    );
}

#[test]
fn each_decision_of_a_hand_written_row_is_shown_asked_about_and_removed_alone() {
    let desk = term();
    desk.write("term/week-1/mended.c", format!("{WRONG} // mended"));
    with_table(
        &desk,
        "student,points,penalty,file,comment,why\nAna Pop,60,10,mended.c,Came by mail,her mother rang\n",
    );
    let teacher = Teacher::start(&desk);
    teacher.grade();
    desk.write("term/week-1/mended.c", right());
    let page = teacher
        .grade()
        .has("Your change: points set to 60")
        .has("Your change: a penalty of 10");

    teacher
        .post(
            ADJUST,
            &[("remove", &decision(&page, "Your change: points"))],
        )
        .is(303);
    assert_eq!(teacher.scores(), ["90", "100"]);
    let page = teacher.results().has("Your change: a penalty of 10");
    teacher
        .post(
            ADJUST,
            &[("confirm", &decision(&page, "Your change: a penalty"))],
        )
        .is(303);
    teacher.results().has("Nothing is left to decide");

    let comment = decision(&teacher.get(ANA), "the comment “Came by mail”</p>");
    // The row moves under the page, and the request is sent twice.
    desk.write(
        TABLE,
        read(&desk, TABLE).replacen("\r\n", "\r\nDan Voicu,,,,Good\r\n", 1),
    );
    teacher.post(ADJUST, &[("remove", &comment)]).is(303);
    teacher.post(ADJUST, &[("remove", &comment)]).is(409);
    teacher
        .get(ANA)
        .has("mended.c is graded")
        .has("a penalty of 10");
    let table = read(&desk, TABLE);
    assert!(
        table.contains("Good") && table.contains("her mother rang") && !table.contains("by mail"),
        "{table}"
    );
    assert_eq!(teacher.scores(), ["90", "100"]);
}

#[test]
fn a_lines_comment_is_on_a_line_that_exists_and_is_asked_about_when_the_file_is_replaced() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    let work = teacher.get(ANA).between("name=\"work\" value=\"", "\"");
    let on_line = |line| {
        [
            ("student", "Ana Pop"),
            ("work", &*work),
            ("line", line),
            ("comment", "Read n"),
        ]
    };
    assert!(
        teacher
            .refusal(ADJUST, &on_line("999"), "line")
            .contains("from 1 to 4")
    );
    teacher.post(ADJUST, &on_line("3")).is(303);
    teacher.decide("Ana Pop", "comment", "Try again");
    teacher.decide("Ana Pop", "points", "20");

    teacher.upload("a", "notes.docx", "PK").is(204);
    let replace = |batch| teacher.post(ADJUST, &[("student", "Ana Pop"), ("batch", batch)]);
    replace("a")
        .is(400)
        .has("no program that cairn can grade")
        .lacks(".csv");
    teacher.upload("b", "new.c", right()).is(204);
    replace("b").is(303);
    let page = teacher.results().has("commented on its line 3");
    teacher
        .post(ADJUST, &on_line("2"))
        .is(409)
        .has("was replaced meanwhile");

    teacher
        .post(
            ADJUST,
            &[("remove", &decision(&page, "Your change: points"))],
        )
        .is(303);
    teacher
        .get(ANA)
        .has("Try again")
        .has("Read n")
        .has("new.c is graded");
    assert_eq!(teacher.scores(), ["100", "100"]);
}

#[test]
fn decisions_follow_a_program_to_its_owner_and_back() {
    let desk = term();
    desk.write("term/week/xyz.c", right() + "// whose?");
    with_roster(&desk, "Ana Pop\nDan Voicu\nEva Radu\n");
    let teacher = Teacher::start(&desk);
    teacher.grade().has("<option value=\"Ana Pop\">");
    for (student, field, value) in [
        ("Ana Pop", "points", "30"),
        ("Ana Pop", "comment", "On her own"),
        ("xyz", "points", "80"),
        ("xyz", "comment", "Sign it"),
        ("xyz", "owner", "Ana Pop"),
    ] {
        teacher.decide(student, field, value);
    }
    let page = teacher
        .get(ANA)
        .has("Sign it")
        .has("a later decision counts in its place");
    assert_eq!(teacher.scores(), ["80", "100", ""]);
    assert_eq!(marks_by_command(&desk)["Ana Pop"], Some(8.0));

    teacher
        .post(ADJUST, &[("remove", &decision(&page, "xyz.c is graded"))])
        .is(303);
    assert_eq!(teacher.scores(), ["30", "100", "", "80"]);
    teacher.get(ANA).has("On her own").lacks("Sign it");
    teacher.decide("xyz", "owner", "Eva Radu");
    assert_eq!(teacher.scores(), ["30", "100", "80"]);

    // Without the list there is no Eva, and her decisions wait for her.
    teacher
        .post("/", &[("action", "no-roster"), ("path", "list.csv")])
        .is(303);
    teacher
        .results()
        .has("set aside, since they do not apply now: 3 (Eva Radu)");
    assert_eq!(marks_by_command(&desk)["xyz"], Some(10.0));
    teacher.drop_on(
        "roster",
        &[("again.csv", b"Ana Pop\nDan Voicu\nEva Radu\n")],
    );
    assert_eq!(teacher.scores(), ["30", "100", "80"]);
}

#[test]
fn decisions_follow_a_program_to_the_name_that_a_class_list_gives_it() {
    let desk = term();
    fs::rename(
        desk.path("term/week/Ana Pop.c"),
        desk.path("term/week/Ana Pop homework one.c"),
    )
    .unwrap();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher.decide("Ana Pop homework one", "points", "40");
    teacher.drop_on("roster", &[("list.csv", b"Ana Pop\nDan Voicu\n")]);
    assert_eq!(marks_by_command(&desk)["Ana Pop"], Some(4.0));
    teacher.undo();
    assert_eq!(teacher.scores(), ["40", "100"]);
}

#[test]
fn what_no_longer_applies_is_set_aside_and_comes_back_and_a_typing_mistake_is_still_refused() {
    let desk = term();
    desk.problem("term/problems/triple", "", &[("21", "63")]);
    with_table(&desk, "student,points\nAna Pop,50\n");
    let teacher = Teacher::start(&desk);
    let late = zip(&[
        ("Eva Radu/one.c", &right()),
        ("Eva Radu/two.c", WRONG),
        ("Ion Alb/a.c", WRONG),
    ]);
    teacher.drop_on("download", &[("late.zip", &late)]);
    let file = teacher.grade().between("name=\"file\" value=\"", "\"");
    teacher.decide("Eva Radu", "file", &file);
    teacher.decide("Eva Radu", "penalty", "10");
    teacher
        .post(
            "/",
            &[
                ("action", "joined"),
                ("student", "Eva Radu"),
                ("first", "Week 1"),
            ],
        )
        .is(303);
    let all = ["50", "100", "90", "0"];
    assert_eq!(teacher.scores(), all);
    let remove = |kind, path| {
        teacher
            .post(SETUP, &[("action", kind), ("path", path)])
            .is(303)
    };

    remove("no-download", "week");
    assert_eq!(teacher.scores(), ["90", "0"]);
    teacher.undo();
    remove("no-download", "week-1/late.zip");
    teacher
        .results()
        .has("this student is not in the assignment now");
    teacher
        .get("/")
        .has("joined later but are not in the term now");
    let command = desk.run(&["gradebook", "term/gradebook.toml"]).exits(0);
    command.complains("set aside").complains("Eva Radu");
    teacher.drop_on("download", &[("late.zip", &late)]);
    assert_eq!(teacher.scores(), all);

    // The row by hand names no problem, and stays with the one that it was written for.
    teacher
        .post(SETUP, &[("action", "problem"), ("path", "problems/triple")])
        .is(303);
    remove("no-problem", "double");
    teacher
        .grade()
        .has("its problem is not in the assignment now");
    assert_eq!(teacher.scores(), ["0"; 4]);
    teacher.undo();
    teacher.undo();
    assert_eq!(teacher.scores(), all);

    teacher.post(SETUP, &[("action", "delete")]).leads_to("/");
    teacher.get("/").has("Bring back");
    assert_eq!(marks_by_command(&desk), BTreeMap::new());
    teacher
        .post("/", &[("action", "bring-back"), ("assignment", "Week 1")])
        .is(303);
    assert_eq!(teacher.scores(), all);

    fs::rename(
        desk.path("term/week/Ana Pop.c"),
        desk.path("term/week/Ana Popa.c"),
    )
    .unwrap();
    let lost = decision(&teacher.grade(), "points set to 50");
    assert!(
        teacher
            .refusal(ADJUST, &[("move", &lost), ("to", "Ana")], "to")
            .contains("Ana Popa")
    );
    teacher
        .post(ADJUST, &[("move", &lost), ("to", "ana popa")])
        .is(303);
    assert_eq!(teacher.scores(), all);

    desk.write(TABLE, read(&desk, TABLE) + "Dan Voiku,5\n");
    desk.run(&["gradebook", "term/gradebook.toml"])
        .exits(2)
        .complains("no student is called \"Dan Voiku\"");
    let typo = decision(&teacher.get(SETUP).has("Dan Voiku"), "points set to 5<");
    teacher.post(ADJUST, &[("remove", &typo)]).is(303);
    assert_eq!(teacher.scores(), all);
}

#[test]
fn the_queue_offers_only_what_helps_and_tells_files_apart() {
    let desk = term();
    desk.write("term/week/Eva Radu.ipynb", "{}");
    for (download, source) in [("monday", right()), ("friday", WRONG.into())] {
        desk.write(
            &format!("term/{download}/Ion Alb_7_assignsubmission_file/gramada.c"),
            source,
        );
    }
    desk.write(
        "term/sunday/Ion Alb_7_assignsubmission_file/gramada.c",
        "#include <stdio.h>\nint main() { puts(\"1\"); }",
    );
    let book = read(&desk, "term/gradebook.toml")
        .replace("'week'", "['week', 'monday', 'friday', 'sunday']");
    desk.write("term/gradebook.toml", book);
    let teacher = Teacher::start(&desk);
    let page = teacher
        .grade()
        .lacks("Grade Eva Radu.ipynb")
        .has("Replace the file, or give points");
    page.has("Grade gramada.c (monday)")
        .has("Grade gramada.c (friday)");

    teacher.upload("a", "exported.c", WRONG).is(204);
    teacher.decide("Eva Radu", "batch", "a");
    teacher.results().lacks("Replace the file");
}

#[test]
fn decisions_wait_while_a_class_is_left_out_or_two_programs_claim_one_student() {
    let desk = term();
    with_roster(&desk, "Name,Class\nAna Pop,9A\nDan Voicu,9B\n");
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher.decide("Dan Voicu", "penalty", "10");
    teacher.post(SETUP, &[("classes", "9A")]).is(303);
    teacher.decide("Ana Pop", "penalty", "5");
    teacher.results().has("do not apply now: 1 (Dan Voicu)");
    let list = [("action", "no-roster"), ("path", "list.csv")];
    teacher
        .post("/", &list)
        .is(400)
        .has("“Week 1” is set only for 9A");
    teacher.post(SETUP, &[("classes", "")]).is(303);

    teacher.drop_on("download", &[("late/Ana Pop.c", right().as_bytes())]);
    let page = teacher.grade().has("It is Ana Pop").text();
    let mut senders = page
        .split("name=\"student\" value=\"")
        .skip(1)
        .map(|it| it.split('"').next().unwrap());
    teacher.decide(
        senders.find(|it| it.contains("late")).unwrap(),
        "owner",
        "Ana Pop",
    );
    assert_eq!(teacher.scores(), ["95", "90"]);
}

#[test]
fn a_table_with_semicolons_keeps_them() {
    const TABLE: &str = "term/week-1/adjustments.csv";
    let desk = term();
    let teacher = Teacher::start(&desk);
    teacher.grade();
    teacher.decide("Ana Pop", "points", "40");
    desk.write(TABLE, "elev;puncte\nAna Pop;17,5\n");
    teacher.decide("Dan Voicu", "points", "30");
    assert!(read(&desk, TABLE).contains("Ana Pop;17,5"));
    assert_eq!(teacher.scores(), ["17.5", "30"]);
}
