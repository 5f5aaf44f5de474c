//! Whose work and whose decisions they are, when the roster changes or a download has her too.

use super::*;

const IONS: &str = "Name,Class\nIon Marin,9A\nIon Marin,9B\nAna Pop,9A\n";
const RELEASED: &str = "released = true\nadjustments = 'adjust.csv'\n";

/// Answers the question that the page of the class asks.
fn answer(server: &Server, action: &str, name: &str) {
    let address = server.banner["teacher_address"].as_str().unwrap();
    let (site, key) = address.split_once("/?").unwrap();
    let mut teacher = Client::new(site);
    teacher.cookie = teacher.get(&format!("/class?{key}")).cookie();
    until(|| teacher.get("/class").text().contains("hint missing"));
    let form = teacher.get("/class").between("hint missing", "<p>");
    let account = form.rsplit('"').nth(1).unwrap();
    let fields = [("action", action), ("student", account), ("name", name)];
    teacher.bare_form("/class", &fields).is(303);
}

fn mark(student: &Client) -> Value {
    assignments(student)[0]["mark"]["mark"].clone()
}

fn questions(book: &Value) -> usize {
    book["review"].as_array().unwrap().len()
}

#[test]
fn one_who_leaves_neither_sees_nor_takes_nor_gives_a_namesakes_mark() {
    let desk = term(&[
        assignment("Week 1", RELEASED),
        assignment("Week 2", RELEASED),
    ]);
    desk.write("class.csv", IONS);
    desk.write("adjust.csv", "student,comment\nIon Marin (9B),Private\n");
    let server = open(&desk);
    let [leaver, other] = ["Ion Marin (9A)", "Ion Marin (9B)"].map(|it| log_in(&server, it));
    leaver.result(send(&leaver, FIRST, &partly_right()));
    leaver.result(send(&leaver, "week-2.double", &partly_right()));
    other.result(send(&other, FIRST, &right()));
    until(|| mark(&other) == 100 && mark(&leaver) == 40);

    desk.write("class.csv", IONS.replace("Ion Marin,9A\n", ""));
    until(|| mark(&leaver).is_null() && mark(&other) == 100);
    leaver.get("/").lacks("Private");
    other.get("/").has("Private");
    assert!(mark(&leaver).is_null());

    answer(&server, "left", "");
    drop(server);
    let book = gradebook(&desk);
    assert_eq!(book["review"], json!([]));
    assert_eq!(first_mark(&book, "Ion Marin"), 100);
    assert_eq!(book["students"][0]["assignments"][1]["mark"], 0);

    fs::remove_dir_all(desk.path(".cairn-class")).unwrap();
    let server = open(&desk);
    let own = assignments(&log_in(&server, "Ion Marin"));
    assert_eq!(
        [0, 1].map(|at| own[at]["problems"][0]["tries"].clone()),
        [1, 0]
    );
}

#[test]
fn a_download_that_is_surely_hers_is_one_more_try() {
    for folder in ["Ana Pop_101_assignsubmission_file_", "Ana Pop"] {
        let desk = term(&[assignment("Week 1", "released = true\ndownloads = ['dl']")]);
        desk.write("class.csv", "Name\nAna Pop\nDan Rusu\nEva Ilie\n");
        for (name, source) in [(ANA, right()), (DAN, partly_right()), (EVA, right())] {
            let own = folder
                .replace(ANA, name)
                .replace("101", &name.bytes().next().unwrap().to_string());
            desk.write(&format!("dl/{own}/double.c"), source);
        }
        let server = open(&desk);
        let [ana, dan, eva] = [ANA, DAN, EVA].map(|it| log_in(&server, it));
        dan.result(send(&dan, FIRST, &right()));
        ana.result(send(&ana, FIRST, &partly_right()));
        until(|| [&ana, &dan, &eva].map(mark) == [100; 3]);
        assert_eq!(standing(&ana)["best"], 100);
        eva.get("/").lacks("Nothing sent yet");
        drop(server);
        let book = gradebook(&desk);
        assert_eq!(book["students"].as_array().unwrap().len(), 3);
        assert_eq!([ANA, DAN, EVA].map(|it| first_mark(&book, it)), [100; 3]);
        assert_eq!(book["review"], json!([]));
    }
}

#[test]
fn a_download_that_may_be_hers_is_asked_about_once_and_her_tries_count() {
    let desk = term(&[assignment(
        "Week 1",
        &format!("{RELEASED}downloads = ['dl']"),
    )]);
    desk.write("adjust.csv", "student,file\n");
    desk.write("dl/Ion Marin/double.c", right());
    desk.write("dl/Ana Pop/double.c", right());
    desk.write("class.csv", IONS.replace("Pop,9A", "Pop,9C"));
    let server = open(&desk);
    let ion = log_in(&server, "Ion Marin (9A)");
    ion.result(send(&ion, FIRST, &partly_right()));
    drop(server);
    let first_row = |book: &Value| {
        (
            book["students"][0]["assignments"][0]["mark"].clone(),
            questions(book),
        )
    };
    assert_eq!(first_row(&gradebook(&desk)), (json!(40), 1));
    desk.write(
        "adjust.csv",
        "student,file\nIon Marin (9A),dl/Ion Marin/double.c\n",
    );
    assert_eq!(first_row(&gradebook(&desk)), (json!(100), 0));
}

#[test]
fn a_row_that_two_senders_claim_is_open() {
    let desk = term(&[assignment("Week 1", "released = true\ndownloads = ['dl']")]);
    desk.write("class.csv", "Name\nAna Pop\nDan Rusu\n");
    desk.write("dl/Ana Pop/double.c", right());
    desk.write("dl/Pop Ana/double.c", partly_right());
    let book = gradebook(&desk);
    let marks = [0, 1].map(|at| book["students"][at]["assignments"][0]["mark"].clone());
    assert_eq!(marks, [Value::Null, json!(0)]);
}

#[test]
fn all_that_is_hers_follows_a_corrected_name_and_outlasts_a_namesake() {
    let (past, own) = (at(-DAY), at(DAY));
    let late = format!("deadline = {past}\nlate_penalty = '50%'\n");
    let granted =
        format!("tries = 1\nextensions = {{ '{ANA}' = {own} }}\nextra_tries = {{ '{ANA}' = 2 }}");
    let desk = term(&[
        assignment("Before", &late),
        assignment("Week 1", &format!("{late}{granted}")),
        assignment("Week 2", &format!("{late}adjustments = 'adjust.csv'")),
        assignment("Week 3", "downloads = ['dl']"),
        format!("[joined]\n'{ANA}' = 'Week 1'\n"),
    ]);
    let roster = "Name,Class\nAna Pop,9A\nDan Rusu,9A\n";
    desk.write("class.csv", roster);
    desk.write("adjust.csv", format!("student,forgive\n{ANA},late\n"));
    for name in [ANA, DAN] {
        desk.write(&format!("dl/{name}/double.c"), right());
    }
    let server = open(&desk);
    let ana = log_in(&server, ANA);
    for key in [FIRST, "week-2.double"] {
        ana.result(send(&ana, key, &right()));
    }
    let marks = |book: &Value| {
        [0, 1, 2, 3].map(|at| book["students"][0]["assignments"][at]["mark"].as_u64())
    };
    let expected = [None, Some(100), Some(100), Some(100)];
    let keeps_her_grants = || {
        let problem = assignments(&ana)[1]["problems"][0].clone();
        assert_eq!(
            (&problem["best"], &problem["tries_left"]),
            (&json!(100), &json!(2))
        );
    };

    desk.write("class.csv", format!("{roster}Ana Pop,9B\n"));
    until(|| ana.get("/").text().contains("Ana Pop (9A)"));
    until(|| {
        fs::read_to_string(desk.path(".cairn-class/names.json"))
            .unwrap()
            .contains("9B")
    });
    keeps_her_grants();
    let book = gradebook(&desk);
    assert_eq!(marks(&book)[..3], expected[..3]);
    assert!(
        book["review"]
            .to_string()
            .contains("several students have had")
    );

    desk.write("class.csv", roster);
    until(|| !ana.get("/").text().contains("Ana Pop (9A)"));
    desk.write("class.csv", roster.replace(ANA, "Ioana Albu"));
    answer(&server, "renamed", "Ioana Albu");
    keeps_her_grants();
    let book = gradebook(&desk);
    assert_eq!((marks(&book), &book["review"]), (expected, &json!([])));
}
