//! Where the password and the token go, and where they do not.

use std::fs::File;

use super::School;
use super::stand_in::*;
use crate::support::{Outcome, needs};

fn pull_typing(school: &School, typed: &str, flags: &[&str]) -> Outcome {
    school.desk.write("tmp/typed", typed);
    let usual = ["moodle", "pull", &school.address, "--out", "work"];
    let mut command = school.desk.command(&[&usual, flags].concat());
    let outcome = Outcome::of(command.stdin(File::open(school.desk.path("tmp/typed")).unwrap()));
    std::fs::remove_file(school.desk.path("tmp/typed")).unwrap();
    outcome
}

fn holders(school: &School, secret: &str) -> Vec<String> {
    let files = school.files("").into_iter();
    files
        .filter(|(_, text)| text.contains(secret))
        .map(|it| it.0)
        .collect()
}

#[test]
fn a_login_is_in_no_file_address_or_message() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    pull_typing(&school, "", &[])
        .exits(2)
        .complains("CAIRN_MOODLE_TOKEN");
    pull_typing(&school, "prof\nwrong\n", &[])
        .exits(2)
        .complains("username and password");
    let pulled = pull_typing(&school, &format!("prof\n{PASSWORD}\n"), &[]).exits(0);
    assert!(!format!("{pulled:?}").contains(PASSWORD));
    school.grade(&[]);
    school.push(&[]).exits(0);
    assert!(holders(&school, PASSWORD).is_empty() && holders(&school, &school.token).is_empty());
    for request in &school.site.moodle().requests {
        assert_eq!((&*request.method, &*request.query), ("POST", ""));
        assert!(!request.path.contains(&school.token));
    }

    school.site.moodle().faults.echo_token = Some(Kind::Download);
    school
        .moodle(&["pull", &school.address, "--out", "again"])
        .exits(3)
        .prints("Moodle says");
    assert!(holders(&school, &school.token).is_empty());
    school.site.moodle().faults.echo_token = Some(Kind::Read);
    school.pull().exits(2).complains("Moodle says");
}

#[test]
fn a_token_is_remembered_only_when_asked_and_where_it_is_safe() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let login = format!("prof\n{PASSWORD}\n");
    let first = pull_typing(&school, &login, &["--remember"]).exits(0);
    let kept = holders(&school, &school.token);
    assert!(holders(&school, PASSWORD).is_empty());
    if cfg!(windows) {
        first.complains("not remembered");
        return assert!(kept.is_empty());
    }
    assert!(
        matches!(&kept[..], [only] if only.starts_with("data/cairn/")),
        "{kept:?}"
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = school
            .desk
            .path(&kept[0])
            .metadata()
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }
    pull_typing(&school, "", &[]).exits(0);

    // Not even a language that may read the whole desk finds it, nor the variable.
    let row = format!(
        "[language.c]\nlink = [[]]\nreads = [{:?}]",
        school.desk.path("")
    );
    school.desk.write("config/cairn/config.toml", row);
    school.desk.write("public/note", "public");
    let [public, secret] = ["public/note", &kept[0]].map(|it| school.desk.path(it));
    let spy = format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ printf(\"seen %d %d %d\", \
         !!fopen({public:?}, \"r\"), !!fopen({secret:?}, \"r\"), !!getenv(\"CAIRN_MOODLE_TOKEN\")); }}"
    );
    school.desk.write("spy.c", spy);
    let mut run = school
        .desk
        .command(&["run", "suma", "spy.c", "--input", "suma/1.in"]);
    if needs("gcc") {
        Outcome::of(run.env("CAIRN_MOODLE_TOKEN", &school.token)).prints("seen 1 0 0");
    }

    school.site.moodle().user(PROF).token = "renewed0123456789".into();
    pull_typing(&school, &login, &[])
        .exits(0)
        .complains("Log in again");
    assert_eq!(holders(&school, "renewed0123456789"), kept);
    school
        .desk
        .run(&["moodle", "logout", &school.address])
        .exits(0);
    assert!(holders(&school, "renewed0123456789").is_empty());
}

#[test]
fn single_sign_on_takes_the_pasted_link() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.site.moodle().single_sign_on = true;
    pull_typing(&school, "my password\n", &[])
        .exits(2)
        .complains("moodlemobile://token=");
    let link = school.site.sign_on_link(PROF);
    pull_typing(&school, &format!("{link}\n"), &[])
        .exits(0)
        .complains("launch.php");
}

#[test]
fn no_redirect_or_file_address_leads_to_another_site() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    let other = StandIn::start();
    let login = format!("prof\n{PASSWORD}\n");
    for (kind, status) in [(Kind::Login, 2), (Kind::Read, 2), (Kind::Download, 3)] {
        school.site.moodle().faults.redirect = Some(Redirect {
            only: Some(kind),
            to: other.address(),
        });
        let refused = pull_typing(&school, &login, &[]).exits(status);
        assert!(format!("{refused:?}").contains("points"), "{refused:?}");
    }
    school.site.moodle().faults = Faults {
        file_root: Some(other.address()),
        ..Faults::default()
    };
    let mut command = school
        .desk
        .command(&["moodle", "pull", &school.address, "--out", "work"]);
    command.env("CAIRN_MOODLE_TOKEN", &school.token);
    command
        .env("ALL_PROXY", other.address())
        .env_remove("NO_PROXY")
        .env_remove("no_proxy");
    Outcome::of(&mut command).exits(3).prints("kept outside");
    assert!(other.moodle().requests.is_empty());
}

#[test]
fn a_site_with_the_service_off_gets_the_steps_for_files_and_no_password() {
    let Some(school) = School::with(Assignment::usual("suma")) else {
        return;
    };
    school.site.moodle().services_on = false;
    let steps = "“Download all submissions”";
    school.pull().exits(2).complains(steps);
    pull_typing(&school, &format!("prof\n{PASSWORD}\n"), &[])
        .exits(2)
        .complains(steps);
    assert!(school.site.moodle().requests_of(Kind::Login).is_empty());
}
