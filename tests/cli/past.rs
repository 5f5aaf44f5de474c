//! `cairn grade --past`.

use std::fs;

use serde_json::json;
use walkdir::WalkDir;

use crate::programs::right;
use crate::support::{CLASS, Desk, repo};

pub fn sample(name: &str) -> String {
    fs::read_to_string(repo(&format!("samples/copies/{name}.cpp"))).unwrap()
}

/// Ana has renamed Veteran's program. Two others of that year had the same file as each other.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.problem("double", "", &[("21", "42")])
        .submit("ana.cpp", sample("c12"))
        .submit("dan.c", right())
        .write("2025/veteran.cpp", sample("c19") + "// de anul trecut\n")
        .write("2024/eva.cpp", sample("c23"))
        .write("2024/ion.cpp", sample("c23"));
    desk
}

#[test]
fn past_work_is_compared_and_shown_to_the_teacher_alone() {
    let desk = desk();
    let flags = ["--past", "2025", "--past", "2024", "--out", "out"];
    let without = desk.grade("double", &[]);
    assert_eq!(without.json["past_copies"], json!([]));
    let graded = desk.grade("double", &flags[..4]).did(0, 0);
    assert_eq!(graded.json["students"].as_array().unwrap().len(), 2);
    assert_eq!(graded.json["copies"], json!([]));
    let [group] = &graded.json["copy_groups"].as_array().unwrap()[..] else {
        panic!("{}", graded.json["copy_groups"])
    };
    assert_eq!(group["students"], json!(["ana"]));
    assert_eq!(group["past"], json!(["veteran (2025)"]));
    let pair = &graded.json["past_copies"][0];
    assert_eq!(
        [&pair["student"], &pair["past"], &pair["past_source"]],
        ["ana", "veteran (2025)", "veteran.cpp"]
    );

    desk.run(&[&["grade", "double", CLASS], &flags[..]].concat())
        .exits(0)
        .prints("ana, veteran (2025)");
    let mut telling = Vec::new();
    for file in WalkDir::new(desk.path("out")).sort_by_file_name() {
        let file = file.unwrap();
        let text = fs::read_to_string(file.path()).unwrap_or_default();
        if text.contains("veteran") || text.contains("de anul trecut") {
            telling.push(file.file_name().to_str().unwrap().to_owned());
        }
    }
    assert_eq!(telling, ["report.html", "results.json"]);
    let report = fs::read_to_string(desk.path("out/report.html")).unwrap();
    assert!(report.contains("veteran (2025): veteran.cpp") && report.contains("de anul trecut"));
}

#[test]
fn a_bad_path_is_refused_before_anything_is_graded() {
    let desk = desk();
    desk.write("papers/notes.pdf", "%PDF-1.4");
    fs::create_dir(desk.path("empty")).unwrap();
    for (path, words) in [
        ("empty", "there is no program in empty"),
        ("lost", "cannot find lost"),
        ("papers", "in papers"),
        (CLASS, "the class's own work"),
    ] {
        desk.run(&["grade", "double", CLASS, "--past", path, "--out", "out"])
            .exits(2)
            .complains("earlier years")
            .complains(words);
        assert!(!desk.path("out/results.json").exists());
    }
    desk.run(&["grade", "double", CLASS, "--past", "lost", "--lang", "ro"])
        .complains("anii trecuți");
}

#[test]
fn one_year_may_lie_inside_the_other() {
    let desk = desk();
    desk.submit("old/veteran.cpp", sample("c19"));
    let graded = desk.grade("double", &["--past", "class/old"]);
    assert_eq!(graded.results().count(), 2);
    assert_eq!(graded.json["past_copies"].as_array().unwrap().len(), 1);

    desk.write("2025/now/ana.cpp", sample("c23"));
    desk.run(&["grade", "double", "2025/now", "--past", "2025"])
        .exits(0);
    let found = desk.run(&["similar", "2025/now", "--past", "2025", "--format", "json"]);
    assert_eq!(found.json()["past"], 1);
    assert_eq!(found.json()["groups"], json!([]));
}

#[test]
fn each_problem_is_compared_with_its_own_past() {
    let desk = Desk::new();
    desk.problem("first", "", &[("21", "42")])
        .problem("second", "", &[("21", "42")])
        .write("contest.toml", "problems = ['first', 'second']")
        .submit("ana/first.cpp", sample("c23"))
        .submit("ana/second.cpp", sample("c12"))
        .submit("dan/first.c", right())
        .write("old/eva/second.cpp", sample("c19"))
        .write("old/ion/second.cpp", sample("c23"));
    let graded = desk.grade("contest.toml", &["--past", "old"]);
    let [pair] = &graded.json["past_copies"].as_array().unwrap()[..] else {
        panic!("{}", graded.json["past_copies"])
    };
    assert_eq!([&pair["problem"], &pair["past"]], ["second", "eva (old)"]);
}
