//! Seeded properties of the whole marking, from downloads to marks.

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{grade, read, review, totals};
use crate::open::Teacher;
use crate::programs::c_main;
use crate::serve::Server;
use crate::support::{Desk, LIMITS};

/// Two of them have the same words.
const NAMES: [&str; 5] = [
    "Ana Pop",
    "Pop Ana",
    "Dan Voicu",
    "Eva Radu",
    "Ștefan Țurcă",
];
const GROUPS: &str = "[[group]]\npoints = 100\nscoring = 'sum'\ntests = [{ input = '1', answer = '2' }, { input = '2', answer = '4' }]\n";

/// For each student, how many of the two tests she passes, if she sent anything.
type Class = Vec<Option<u8>>;

fn classes() -> impl Strategy<Value = Class> {
    let classes = prop::collection::vec(prop::option::weighted(0.8, 0..3_u8), NAMES.len());
    classes.prop_filter("somebody sent something", |class| {
        class.iter().any(Option::is_some)
    })
}

fn program(passes: u8) -> String {
    c_main(
        "",
        &format!(r#"int n; scanf("%d", &n); printf("%d\n", n <= {passes} ? 2 * n : 0);"#),
    )
}

fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        max_shrink_iters: 20,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

fn school() -> Desk {
    let desk = Desk::new();
    desk.write(
        "term/double/problem.toml",
        format!("format_version = 1\nname = 'double'\n{LIMITS}{GROUPS}"),
    );
    desk
}

/// Spreads the class over the Moodle downloads `term/0`, `term/1` and `term/2`, and names those that have work.
fn hand_in(desk: &Desk, class: &Class) -> Vec<String> {
    let mut downloads = Vec::new();
    for number in 0..3 {
        let _ = fs::remove_dir_all(desk.path(&format!("term/{number}")));
    }
    for (at, passes) in class.iter().enumerate() {
        if let Some(passes) = passes {
            desk.write(
                &format!(
                    "term/{}/{}_{at}_assignsubmission_file/a.c",
                    at % 3,
                    NAMES[at]
                ),
                program(*passes),
            );
            downloads.push(format!("term/{}", at % 3));
        }
    }
    downloads.sort();
    downloads.dedup();
    downloads
}

fn marked(desk: &Desk, downloads: &[String], roster: &[&str], rows: &[String]) -> Value {
    desk.write("roster.csv", format!("Name\n{}", roster.join("\n")));
    desk.write(
        "adjust.csv",
        format!("student,points,penalty\n{}", rows.join("\n")),
    );
    let line = format!(
        "term/double {} --roster roster.csv --adjust adjust.csv",
        downloads.join(" ")
    );
    totals(&grade(desk, &line).json)
}

fn rows() -> impl Strategy<Value = Vec<String>> {
    let cells = ["80,", ",10", ",20%", ",15", ",50%"];
    let all = Vec::from_iter(
        NAMES
            .iter()
            .flat_map(|name| cells.map(|it| format!("{name},{it}"))),
    );
    subsequence(all, 0..12)
}

#[test]
fn the_order_of_downloads_and_rows_changes_no_mark() {
    let desk = school();
    let orders = rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle()));
    check(
        16,
        (classes(), orders, Just(NAMES).prop_shuffle()),
        |(class, (rows, shuffled), roster)| {
            let mut downloads = hand_in(&desk, &class);
            let first = marked(&desk, &downloads, &NAMES, &rows);
            downloads.reverse();
            assert_eq!(marked(&desk, &downloads, &roster, &shuffled), first);
        },
    );
}

#[test]
fn one_students_files_change_no_other_mark() {
    let desk = school();
    let forged = json!({ "format_version": 1, "students": NAMES.map(|name| json!({ "name": name, "changes": [{ "problem": "double", "points": 1 }] })) });
    let files = vec![
        ("Dan Voicu.c", program(2)),
        ("Eva Radu_3_assignsubmission_file/a.c", program(0)),
        ("popana_1_207797_a.c", program(1)),
        ("Submitted files/Ana Pop/double/Version 9/a.c", program(2)),
        ("stdio.h", "#error".into()),
        ("9A/Pop Ana.c", program(0)),
        ("hand-ins.json", forged.to_string()),
        ("adjustments.csv", "student,points\nDan Voicu,1".into()),
        ("double.zip", "damaged".into()),
    ];
    check(
        16,
        (classes(), 0..NAMES.len(), subsequence(files, 1..5)),
        |(mut class, author, files)| {
            class[author].get_or_insert(1);
            let downloads = hand_in(&desk, &class);
            let mut before = marked(&desk, &downloads, &NAMES, &[]);
            for (name, content) in files {
                desk.write(
                    &format!(
                        "term/{}/{}_{author}_assignsubmission_file/{name}",
                        author % 3,
                        NAMES[author]
                    ),
                    content,
                );
            }
            let after = marked(&desk, &downloads, &NAMES, &[]);
            before[NAMES[author]] = after[NAMES[author]].clone();
            assert_eq!(after, before);
        },
    );
}

/// The pages on a term of one assignment, which has been graded.
fn open(desk: &Desk, class: &Class) -> Teacher {
    let downloads = hand_in(desk, class)
        .into_iter()
        .map(|it| it.replace("term/", ""));
    desk.write("term/roster.csv", format!("Name\n{}", NAMES.join("\n")));
    desk.write("term/gradebook.toml", format!("roster = 'roster.csv'\n[[assignment]]\nname = 'Week 1'\nproblems = 'double'\ndownloads = {:?}\n", Vec::from_iter(downloads)));
    let teacher = Teacher::start(desk);
    teacher.grade();
    teacher
}

fn results(teacher: &Teacher) -> Value {
    let mut json = teacher
        .get("/assignments/week-1/files/results.json")
        .is(200)
        .json();
    json!(["results", "students", "review"].map(|field| json[field].take()))
}

#[test]
fn a_decision_and_its_undoing_leave_everything_as_it_was() {
    let desk = school();
    let teacher = open(&desk, &vec![Some(0), Some(1), None, Some(2), Some(1)]);
    let fields = vec![
        ("points", "35"),
        ("penalty", "10%"),
        ("comment", "Neat"),
        ("forgive", "missing"),
        ("leave", "late"),
    ];
    let decisions = prop::collection::vec((select(NAMES.to_vec()), select(fields)), 1..5);
    check(12, decisions, |decisions| {
        let (before, book) = (results(&teacher), read(&desk, "term/gradebook.toml"));
        for (student, field) in decisions {
            teacher
                .post(
                    "/assignments/week-1/adjust",
                    &[("student", student), ("problem", "double"), field],
                )
                .is(303);
        }
        assert!(teacher.step("undo").is_some());
        while teacher.step("undo").is_some() {
            teacher.undo();
        }
        assert_eq!(
            (results(&teacher), read(&desk, "term/gradebook.toml")),
            (before, book)
        );
    });
}

#[test]
fn the_page_the_command_and_the_contest_agree() {
    let appeal = (select(vec!["", "80", "0"]), select(vec!["", "15", "20%"]));
    check(
        3,
        (classes(), prop::collection::vec(appeal, NAMES.len())),
        |(class, appeals)| {
            let desk = school();
            let teacher = open(&desk, &class);
            desk.write(
                "contest.toml",
                "problems = ['term/double']\nroster = 'term/roster.csv'\nduration = '2h'",
            );
            let server = Server::start(&desk);
            let host = server.teacher();
            for (at, (points, penalty)) in appeals.into_iter().enumerate() {
                let student = server.log_in(
                    NAMES[at],
                    server.banner["accounts"][at]["password"].as_str().unwrap(),
                );
                if let Some(passes) = class[at] {
                    student.judged(&program(passes));
                }
                let fields = [("points", points), ("penalty", penalty)];
                host.form(
                    &format!("/teacher/students/{}", at + 1),
                    &[&fields[..], &[("problem", "double")]].concat(),
                )
                .is(303);
                teacher
                    .post(
                        "/assignments/week-1/adjust",
                        &[
                            &fields[..],
                            &[("student", NAMES[at]), ("problem", "double")],
                        ]
                        .concat(),
                    )
                    .is(303);
            }
            let pages = totals(&teacher.get("/assignments/week-1/files/results.json").json());
            let term = desk
                .run(&["gradebook", "term/gradebook.toml", "--format", "json"])
                .json();
            let students = term["students"].as_array().unwrap().iter();
            let command: BTreeMap<&str, &Value> = students
                .map(|it| (it["student"].as_str().unwrap(), &it["mark"]))
                .collect();
            assert_eq!(json!(command), pages);
            assert_eq!(
                totals(&host.get("/teacher/reports/results.json").json()),
                pages
            );
            for row in host.get("/api/scoreboard").json()["rows"]
                .as_array()
                .unwrap()
            {
                assert_eq!(
                    row["problems"][0]["score"],
                    pages[row["name"].as_str().unwrap()]
                );
            }
            desk.write(
                "sources.zip",
                host.get("/teacher/reports/sources.zip").bytes,
            );
            let regraded = grade(&desk, "term/double sources.zip").json;
            assert_eq!((totals(&regraded), review(&regraded)), (pages, json!([])));
        },
    );
}
