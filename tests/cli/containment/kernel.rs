//! cairn on a kernel that gives less than it asks for.

use std::process::Command;

use super::Lab;
use crate::support::{Outcome, needs, repo};

/// Returns the wrapper's path. The class has a right answer and a probe that reads a canary.
fn prepare(lab: &Lab) -> String {
    lab.desk.write("canary", "secret");
    lab.probe("honest", "return 0;");
    let canary = lab.literal("canary");
    lab.probe("reader", &format!("return open({canary}, O_RDONLY) >= 0;"));
    let wrapper = lab.desk.path("older_kernel").display().to_string();
    let source = repo("tests/cli/containment/older_kernel.c");
    Outcome::of(Command::new("gcc").args([&source, "-o", &wrapper])).exits(0);
    wrapper
}

#[test]
fn without_landlock_nobody_is_graded() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        let wrapper = [&prepare(&lab), "no-landlock"];
        let outcome = Outcome::of(&mut lab.grade_command(&wrapper, &["--out", "marks"]))
            .exits(3)
            .complains("Landlock is missing")
            .complains("--allow-weak-sandbox");
        assert_eq!(outcome.stdout, "");
        assert!(!lab.desk.path("marks/results.json").exists());
    }
}

#[test]
fn a_weak_sandbox_can_be_allowed_and_is_recorded() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        let wrapper = [&prepare(&lab), "no-landlock"];
        let flags = ["--allow-weak-sandbox"];
        let graded = lab.grade_under(&wrapper, &flags);
        graded.of("honest").is("AC").scores(100);
        graded.of("reader").is("WA");
        let protections = &graded.json["protections"];
        assert_eq!(protections["complete"], false);
        assert!(protections["landlock_abi"].is_null());
        assert_eq!(protections["seccomp"], true);
        Outcome::of(&mut lab.grade_command(&wrapper, &flags))
            .exits(0)
            .prints("THE SANDBOX WAS INCOMPLETE")
            .complains("Landlock is missing");
    }
}

#[test]
fn a_listener_that_is_already_taken_weakens_nothing() {
    if !needs("gcc") {
        return;
    }
    for lab in Lab::for_each_user() {
        let wrapper = [&prepare(&lab), "listener-taken"];
        lab.probe(
            "forker",
            "int child = fork(); if (!child) _exit(0); return child > 0;",
        );
        lab.probe(
            "allocator",
            "char *volatile block = malloc(8 << 20); return !block;",
        );
        let graded = lab.grade_under(&wrapper, &[]);
        for name in ["honest", "reader", "forker", "allocator"] {
            graded.of(name).is("AC");
        }
        assert_eq!(graded.json["protections"]["complete"], true);
    }
}
