//! The cache saves work, and never changes a result.

mod changes;
mod upkeep;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::programs::{c, right};
use crate::support::{Desk, Graded, LIMITS, needs};

/// So generous that no run is borderline, however busy the machine.
const ROOMY: &str = "[limits]\ntime = 5\nmemory = 16\nstack = 1\noutput = 1\n";
const TESTS: [(&str, &str); 3] = [("1", "2"), ("2", "4"), ("3", "6")];

/// Three tests; `ana` is right, and `dan` is wrong on the last.
fn ungraded() -> Desk {
    let desk = Desk::new().with_empty_cache();
    desk.problem("double", ROOMY, &TESTS)
        .submit("ana.c", right())
        .submit("dan.c", c("", "if (n == 3) n = 0;"));
    desk
}

fn graded_once() -> Desk {
    let desk = ungraded();
    grade(&desk, &[]).did(2, 6);
    desk
}

#[track_caller]
fn grade(desk: &Desk, flags: &[&str]) -> Graded {
    usual(desk.grade("double", flags))
}

#[track_caller]
fn usual(graded: Graded) -> Graded {
    graded.of("ana").is("AC").scores(100);
    graded.of("dan").is("WA").scores(0);
    graded
}

pub fn entries(desk: &Desk) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(desk.path("cache")).into_iter();
    let paths = walk.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).collect()
}

fn bytes_held(desk: &Desk) -> u64 {
    let size = |path| fs::metadata(path).unwrap().len();
    entries(desk).iter().map(size).sum()
}

fn summary(desk: &Desk, flags: &[&str]) -> Value {
    let outcome = desk.run(&[&["cache", "--format", "json"], flags].concat());
    outcome.exits(0).json()
}

#[test]
fn a_regrade_runs_nothing_and_reports_the_same() {
    let desk = ungraded();
    desk.submit("crash.c", c("", "assert(n < 2);"))
        .submit("warned.c", c("#warning mind this", ""))
        .submit("broken.c", format!("#include <conio.h>\n{}", right()));
    // `broken` is also judged with its slip forgiven.
    let first = grade(&desk, &[]).did(6, 15);
    first.of("broken").is("CE").hints("conio.h");
    first.of("crash").is("RTE");
    let warnings = first.of("warned").text("compiler_output");
    assert!(warnings.contains("mind this"), "{warnings}");

    let second = grade(&desk, &[]).did(0, 0);
    assert_eq!(second.work("programs_reused"), 6);
    assert_eq!(second.work("tests_reused"), 15);
    assert_eq!(second.json["results"], first.json["results"]);
    assert_eq!(second.json["toolchains"], first.json["toolchains"]);
}

#[test]
fn a_regrade_can_be_in_the_other_language() {
    let romanian = grade(&ungraded(), &["--lang", "ro"]);
    let desk = graded_once();
    let recalled = grade(&desk, &["--lang", "ro"]).did(0, 0);
    let message = recalled.of("dan").text("message");
    assert_eq!(message, romanian.of("dan").text("message"));
    assert_ne!(message, grade(&desk, &[]).of("dan").text("message"));
}

#[test]
fn rejudge_runs_the_tests_but_not_the_compiler() {
    let rejudged = grade(&graded_once(), &["--rejudge"]).did(0, 6);
    assert_eq!(rejudged.work("tests_reused"), 0);
}

#[test]
fn a_borderline_test_is_run_again() {
    let desk = Desk::new().with_empty_cache();
    desk.problem("double", LIMITS, &TESTS)
        .submit("ana.c", c("", "if (n == 3) spin(110);"));
    let first = desk.grade("double", &[]);
    let tests = first.of("ana").is("TLE").tests();
    assert_eq!(tests[2]["borderline"], true);
    let borderline = tests.iter().filter(|test| test["borderline"] == true);
    let borderline = borderline.count() as u64;
    desk.grade("double", &[]).did(0, borderline);
}

#[test]
fn what_was_not_judged_is_tried_again() {
    if !needs("perl") {
        return;
    }
    // The runtime breaks and recovers with no change that the cache could see.
    let desk = Desk::new().with_empty_cache();
    let switch = desk.path("runtime/switch");
    let source = format!("die if -s {switch:?}; print 2 * <STDIN>;");
    let row = format!(
        "[language.perl]\nextensions = ['pl']\ntool = ['perl']\nrun = ['{{tool}}', '{{main}}']\n\
         self_test = '{source}'"
    );
    desk.problem("double", ROOMY, &TESTS)
        .write("config/cairn/config.toml", row)
        .write("runtime/switch", "broken")
        .submit("ana.pl", &source);
    desk.grade("double", &[]).of("ana").is("JE");
    desk.write("runtime/switch", "");
    desk.grade("double", &[]).of("ana").is("AC");

    desk.write("runtime/switch", "broken")
        .submit("dan.pl", format!("{source} # another"));
    desk.grade("double", &[]).of("dan").is("JE");
    desk.write("runtime/switch", "");
    desk.grade("double", &[]).did(0, 3).of("dan").is("AC");
}
