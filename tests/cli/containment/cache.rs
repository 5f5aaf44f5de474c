//! The cache is closed to programs, and grading goes on when it is closed to cairn too.

use std::process::Command;

use super::Lab;
use crate::cache::entries;
use crate::support::{Graded, Outcome, needs};

fn warns_and_grades(graded: Graded, cause: &str) {
    graded.of("honest").is("AC");
    graded.outcome.complains(cause).complains("XDG_CACHE_HOME");
}

#[test]
fn neither_a_program_nor_its_compiler_reads_the_cache() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        // Even where the language may read the folder that holds it.
        let row = format!("[language.c]\nlink = [[]]\nreads = [{}]", lab.literal(""));
        lab.desk.write("config/cairn/config.toml", row);
        lab.probe("honest", "return 0;");
        lab.grade();
        let entry = format!("{:?}", entries(&lab.desk)[0]);
        let incbin = format!(".data\n.incbin {entry}, 0, 1\n.text");
        lab.probe("compiler", &format!("__asm__({incbin:?}); return 1;"));
        lab.probe("reader", &format!("return open({entry}, O_RDONLY) >= 0;"));
        let folder = lab.literal("cache/cairn");
        lab.probe("lister", &format!("return opendir({folder}) != NULL;"));
        let graded = lab.grade();
        for (name, verdict) in [("compiler", "CE"), ("reader", "AC"), ("lister", "AC")] {
            graded.of(name).is(verdict);
            lab.succeeds_outside(name);
        }
    }
}

#[test]
fn a_read_only_cache_is_still_read() {
    // Permissions do not bind root, who comes first.
    let lab = Lab::for_each_user().last().unwrap();
    let chmod = |mode| {
        let mut chmod = Command::new("chmod");
        Outcome::of(chmod.args(["-R", mode]).arg(lab.desk.path("cache"))).exits(0);
    };
    lab.probe("early", "return 0 * 1;");
    lab.grade();
    lab.probe("honest", "return 0;");
    chmod("a-w");
    let graded = lab.grade();
    chmod("u+w");
    warns_and_grades(graded.did(1, 2), "Permission denied");
}

#[test]
fn a_full_disk_under_the_cache_costs_no_result() {
    let mount = r#"mount -t tmpfs -o size=16k tmpfs cache && exec "$@""#;
    let wrapper = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        mount,
        "sh",
    ];
    let lab = Lab::new(None);
    let trial = lab
        .command(wrapper[0])
        .args(&wrapper[1..])
        .arg("true")
        .output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        return crate::support::skip("this user cannot mount a private tmpfs");
    }
    lab.probe("honest", "return 0;");
    warns_and_grades(lab.grade_under(&wrapper, &[]), "No space left");
}
