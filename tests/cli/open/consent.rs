//! On a computer whose sandbox lacks something, the pages ask once.

use std::process::Command;

use super::{Teacher, term};
use crate::support::Desk;

const OPEN: [&str; 5] = ["open", "term", "--no-browser", "--format", "json"];

#[cfg(windows)]
fn weakened(desk: &Desk) -> Command {
    desk.without_consent(&OPEN)
}

#[cfg(unix)]
fn weakened(desk: &Desk) -> Command {
    use crate::support::{Outcome, repo};
    let (source, wrapper) = (
        repo("tests/cli/containment/older_kernel.c"),
        desk.path("older_kernel"),
    );
    Outcome::of(Command::new("gcc").args([&source, "-o"]).arg(&wrapper)).exits(0);
    let mut command = Command::new(wrapper);
    command
        .args(["no-landlock", env!("CARGO_BIN_EXE_cairn")])
        .args(OPEN);
    desk.isolate(command.current_dir(desk.path("")));
    command
}

#[test]
fn one_choice_is_remembered_until_it_is_taken_back() {
    let desk = term();
    let teacher = Teacher::of(&desk, &mut weakened(&desk));
    let asked = teacher.post("/assignments/week-1/grade", &[]).is(303);
    let page = teacher.get(asked.header("location")).is(200);
    assert!(page.text().contains("read your files and the answers"));
    assert!(!desk.path("term/.cairn-judged").exists());

    let then = page.between("<form method=\"post\" action=\"", "\"");
    teacher.post(&then, &[("consent", "yes")]).is(303);
    teacher.results();
    assert_eq!(teacher.scores(), ["0", "100"]);
    drop(teacher);

    let teacher = Teacher::of(&desk, &mut weakened(&desk));
    let goes_to = || {
        teacher
            .post("/assignments/week-1/grade", &[])
            .header("location")
            .to_owned()
    };
    assert_eq!(goes_to(), "/assignments/week-1");
    teacher.post("/protection", &[("consent", "no")]).is(303);
    assert!(goes_to().starts_with("/protection"));
}

#[test]
fn a_choice_made_under_more_protection_does_not_count() {
    let desk = term();
    let stored =
        r#"{"format_version":1,"reading":true,"writing":true,"network":true,"processes":false}"#;
    desk.write("config/cairn/consent.json", stored);
    let teacher = Teacher::of(&desk, &mut weakened(&desk));
    let asked = teacher.post("/assignments/week-1/grade", &[]);
    assert!(asked.header("location").starts_with("/protection"));
}
