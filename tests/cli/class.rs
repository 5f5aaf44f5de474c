//! The sample class and gramada's own solutions, on the real tests.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Desk, Graded, Mark, Outcome, needs, repo};

/// With its Pascal, which is kept apart so that the class needs no more than g++ and Python.
fn sample_class(jobs: &str) -> Graded {
    let desk = Desk::new();
    for folder in ["samples/class", "samples/pascal"] {
        for file in fs::read_dir(repo(folder)).unwrap().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            desk.submit(&name, fs::read(file.path()).unwrap());
        }
    }
    let mut command = desk.grade_command("gramada", &["--jobs", jobs]);
    Outcome::of(&mut command).exits(0).graded()
}

#[test]
fn the_sample_class_needs_only_gcc_and_python() {
    for file in fs::read_dir(repo("samples/class")).unwrap() {
        let path = file.unwrap().path();
        let extension = path.extension().unwrap().to_str().unwrap();
        assert!(["c", "cpp", "py"].contains(&extension), "{path:?}");
    }
}

fn assert_expected_verdicts(graded: &Graded) {
    let mut table = csv::Reader::from_path(repo("samples/class-expected.csv")).unwrap();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    let expected: BTreeMap<_, _> = rows.iter().map(|row| (&row[0], &row[1])).collect();
    let got: BTreeMap<_, _> = (graded.results())
        .map(|mark| (mark.text("source"), mark.text("verdict")))
        .collect();
    assert_eq!(got, expected);
    assert_eq!(graded.results().count(), 30);
    for mark in graded.results() {
        let is_full = mark.0["score"] == 100;
        mark.holds(
            is_full == (mark.text("verdict") == "AC"),
            "100 points for AC alone",
        );
    }
}

/// One test, since each grading is long, and a test that waited for another's would hold up a thread.
#[test]
fn the_sample_class_gets_the_expected_marks_under_any_load() {
    if !(needs("fpc") && needs("python3")) {
        return;
    }
    let (quiet, loaded) = (sample_class("1"), sample_class("16"));
    assert_expected_verdicts(&quiet);
    assert_expected_verdicts(&loaded);
    assert_same_marks(&loaded, &quiet);
    assert_a_slow_but_right_program_earns_the_small_groups(&loaded);
}

fn assert_same_marks(loaded: &Graded, quiet: &Graded) {
    let row = |mark: Mark| {
        let verdicts = mark
            .tests()
            .iter()
            .map(|test| test["verdict"].as_str().unwrap());
        let verdicts = verdicts.collect::<Vec<_>>().join(" ");
        format!("{} {} {verdicts}", mark.text("student"), mark.0["score"])
    };
    assert_eq!(loaded.results().count(), quiet.results().count());
    for (loaded, quiet) in loaded.results().zip(quiet.results()) {
        assert_eq!(row(loaded), row(quiet));
    }
}

fn assert_a_slow_but_right_program_earns_the_small_groups(graded: &Graded) {
    let slow = graded
        .of("s07")
        .is("TLE")
        .scores(70)
        .hints("too slow on large ones");
    let groups = slow.0["groups"].as_array().unwrap();
    let scores: Vec<_> = groups.iter().map(|group| &group["score"]).collect();
    assert_eq!(scores, [0, 10, 15, 20, 25, 0]);
}

#[test]
fn the_solutions_of_gramada_get_what_its_manifest_says() {
    let manifest = fs::read_to_string(repo("problems/gramada/problem.toml")).unwrap();
    let manifest: toml::Table = manifest.parse().unwrap();
    let samples = manifest["sample"].as_array().unwrap();
    let solutions = repo("problems/gramada/solutions");
    let call = ["grade", "gramada", &solutions, "--format", "json"];
    let graded = Desk::new().run(&call).exits(0).graded();
    assert_eq!(graded.results().count(), samples.len());
    for sample in samples {
        let file = std::path::Path::new(sample["file"].as_str().unwrap());
        (graded.of(file.file_stem().unwrap().to_str().unwrap()))
            .is(sample["verdict"].as_str().unwrap())
            .scores(sample["score"].as_integer().unwrap().try_into().unwrap());
    }
    graded
        .of("smallest_move")
        .says("1 wins, but 4 is a larger winning move");
}
