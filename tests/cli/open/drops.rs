//! Each file that is dropped goes where it belongs.

use super::*;

/// A Moodle download and its worksheet, in which Ana's number is `first`.
fn moodle(first: u32) -> (Vec<u8>, Vec<u8>) {
    let students = [("Ana Pop", first), ("Dan Voicu", first + 1)];
    let [ana, dan] = students.map(|(name, id)| format!("{name}_{id}_assignsubmission_file/a.c"));
    let rows =
        students.map(|(name, id)| format!("Participant {id},{name},Submitted,,10.00,Yes,-,-,\n"));
    let header = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
        Last modified (submission),Last modified (grade),Feedback comments\n";
    (
        zip(&[(&ana, WRONG), (&dan, &right())]),
        (header.to_owned() + &rows.concat()).into(),
    )
}

/// For each assignment: its name, and then the names of its problems, downloads and worksheet.
fn assignments(desk: &Desk) -> Vec<String> {
    let book: toml::Table = read(desk, "term/gradebook.toml").parse().unwrap();
    let described = book["assignment"]
        .as_array()
        .unwrap()
        .iter()
        .map(|assignment| {
            let values =
                ["name", "problems", "downloads", "worksheet"].map(|key| assignment.get(key));
            let paths = values
                .into_iter()
                .flatten()
                .flat_map(|it| it.as_array().cloned().unwrap_or(vec![it.clone()]));
            Vec::from_iter(
                paths.map(|it| it.as_str().unwrap().rsplit('/').next().unwrap().to_owned()),
            )
            .join(" | ")
        });
    described.collect()
}

#[test]
fn the_sample_class_takes_no_number_from_her_own_assignments() {
    let desk = Desk::new();
    desk.write(
        "term/gradebook.toml",
        "format_version = 1\n[[assignment]]\nname = 'Sample class'\nproblems = []\n",
    );
    let (work, _) = moodle(10);
    let teacher = Teacher::start(&desk);
    teacher
        .drop_at("/new", "download", &[("one.zip", &work)])
        .is(303);
    assert_eq!(
        assignments(&desk),
        ["Sample class", "Assignment 1 | one.zip"]
    );
}

#[test]
fn tests_that_are_dropped_a_second_time_are_refused_with_both_ways_forward() {
    let desk = term();
    let teacher = Teacher::start(&desk);
    let tests: [(&str, &[u8]); 2] = [("tests/1.in", b"1"), ("tests/1.ok", b"2")];
    teacher.drop_on("tests", &tests);
    let book = read(&desk, "term/gradebook.toml");
    let refused = teacher.drop_at(SETUP, "tests", &tests);
    refused.is(400).has("press Remove").has("a second problem");
    assert_eq!(read(&desk, "term/gradebook.toml"), book);
}

#[test]
fn work_tests_worksheets_and_a_class_list_are_sorted_wherever_they_are_dropped() {
    let [(one, first), (two, second), (three, third)] = [10, 20, 30].map(moodle);
    let tests = zip(&[("1.in", "21\n"), ("1.ok", "42\n")]);
    for zone in ["download", "roster"] {
        let desk = Desk::new();
        let teacher = Teacher::start(&desk);
        let drop =
            |address, zone, files: &[(&str, &[u8])]| teacher.drop_at(address, zone, files).is(303);
        drop(
            "/new",
            zone,
            &[
                ("one.zip", &one),
                ("z.csv", &first),
                ("double.zip", &tests),
                ("list.csv", b"Ana Pop\nDan Voicu\n"),
            ],
        );
        assert_eq!(
            assignments(&desk),
            ["Assignment 1 | double.zip | one.zip | z.csv"]
        );
        assert!(read(&desk, "term/gradebook.toml").contains("roster = \"rosters/list.csv\""));

        let told = drop(
            "/new",
            zone,
            &[
                ("a.zip", &three),
                ("b.zip", &two),
                ("Second.csv", &second),
                ("Third.csv", &third),
            ],
        );
        teacher
            .get(told.header("location"))
            .has("Second.csv belongs to another assignment");
        assert_eq!(
            assignments(&desk)[1..],
            [
                "Assignment 2 | a.zip | Third.csv",
                "Second | b.zip | Second.csv"
            ]
        );
    }
}

#[test]
fn worksheets_find_the_assignments_that_they_are_of() {
    let [(one, first), (two, second)] = [10, 20].map(moodle);
    let desk = Desk::new();
    let teacher = Teacher::start(&desk);
    teacher
        .drop_at("/new", "download", &[("one.zip", &one)])
        .is(303);
    teacher
        .drop_at("/new", "download", &[("two.zip", &two)])
        .is(303);
    let sorted = [
        "Assignment 1 | one.zip | b.csv",
        "Assignment 2 | two.zip | a.csv",
    ];
    for address in ["/", "/assignments/assignment-1/setup"] {
        teacher
            .drop_at(address, "roster", &[("a.csv", &second), ("b.csv", &first)])
            .is(303);
        assert_eq!(assignments(&desk), sorted);
        teacher.undo();
    }
    let lists: [(_, &[u8]); 2] = [("9A.csv", b"Ana Pop\n"), ("9B.csv", b"Dan Voicu\n")];
    teacher
        .drop_at("/", "roster", &lists)
        .is(400)
        .has("several class lists: 9A.csv, 9B.csv");
}

#[test]
fn a_download_within_another_is_read_once() {
    let desk = term();
    fs::rename(desk.path("term/week"), desk.path("term/week-1")).unwrap();
    let book = read(&desk, "term/gradebook.toml").replace("'week'", "'week-1'");
    desk.write("term/gradebook.toml", &book);
    let late = zip(&[("Eva Radu/a.c", &right()), ("Ion Alb/a.c", WRONG)]);
    let teacher = Teacher::start(&desk);
    teacher.drop_on("download", &[("late.zip", &late)]);
    teacher.grade().has("Nothing is left to decide");
    assert_eq!(teacher.scores(), ["0", "100", "100", "0"]);
    teacher.undo();
    assert_eq!(teacher.scores(), ["0", "100"]);

    // As an earlier release left it.
    desk.write("term/week-1/late.zip", late).write(
        "term/gradebook.toml",
        book.replace(
            "'week-1'",
            "['week-1', 'week-1/late.zip', 'week-1/Ana Pop.c']",
        ),
    );
    assert_eq!(teacher.scores(), ["0", "100", "100", "0"]);
}
