//! The built-in course: every problem verifies, can be stressed and can be played.

use std::fs::File;

use crate::support::{Desk, Outcome, needs, repo};

const INTERACTIVE: [&str; 2] = ["gramada-play", "discs"];

fn names(desk: &Desk) -> Vec<String> {
    let listed = desk.run(&["problems", "--format", "json"]).exits(0).json();
    let problems = listed["problems"].as_array().unwrap().iter();
    problems
        .map(|problem| problem["name"].as_str().unwrap().to_owned())
        .collect()
}

fn play(arguments: &[&str], keys: &str) -> Outcome {
    let desk = Desk::new();
    desk.write("keys", keys);
    let keys = File::open(desk.path("keys")).unwrap();
    Outcome::of(desk.command(&[&["play"], arguments].concat()).stdin(keys))
}

#[test]
fn each_of_the_fourteen_has_a_statement_and_an_editorial_in_both_languages() {
    let desk = Desk::new();
    let names = names(&desk);
    assert_eq!(names.len(), 14);
    for name in &names {
        let [en, ro] = ["en", "ro"].map(|lang| {
            let show = [
                "show",
                name,
                "--editorial",
                "--format",
                "json",
                "--lang",
                lang,
            ];
            desk.run(&show).exits(0).json()
        });
        for page in ["statement", "editorial"] {
            assert!(en[page].as_str().unwrap().len() > 300, "{page} of {name}");
            assert_ne!(en[page], ro[page], "{page} of {name}");
        }
    }
}

#[test]
fn a_statement_has_the_problems_examples_in_their_order_and_as_they_are_typed() {
    let desk = Desk::new();
    for name in &names(&desk) {
        let read =
            |file| std::fs::read_to_string(repo(&format!("problems/{name}/{file}"))).unwrap();
        let manifest: toml::Table = read("problem.toml").parse().unwrap();
        let examples = manifest["group"][0]["tests"].as_array().unwrap();
        for statement in ["statement.en.md", "statement.ro.md"].map(read) {
            let mut rest = statement.split_once("\n## Ex").unwrap().1;
            for example in examples {
                let input = example["input"].as_str().unwrap().replace('\n', "<br>");
                let (cell, code) = (format!("\n| {input} |"), format!("`{input}`"));
                let found = rest.split_once(&cell).or(rest.split_once(&code));
                rest = found.unwrap_or_else(|| panic!("{name}: {input}")).1;
            }
        }
    }
    let nim = desk.run(&["show", "nim"]);
    nim.prints("3 normal   1 2\n3 4 5\n\n2 normal   0\n10 10\n");
}

#[test]
fn every_problem_verifies_and_stress_catches_its_wrong_solution() {
    if !needs("g++") {
        return;
    }
    let desk = Desk::new();
    for name in &names(&desk) {
        desk.run(&["verify", name])
            .exits(0)
            .prints("No faults found");
        let manifest = std::fs::read_to_string(repo(&format!("problems/{name}/problem.toml")));
        let manifest: toml::Table = manifest.unwrap().parse().unwrap();
        let samples = manifest["sample"].as_array().unwrap();
        let with = |verdict| {
            samples
                .iter()
                .filter(move |sample| sample["verdict"].as_str() == Some(verdict))
        };
        assert!(
            with("AC").count() >= 1 && samples.len() - with("AC").count() >= 2,
            "{name}"
        );
        if !INTERACTIVE.contains(&name.as_str()) {
            let wrong = with("WA").next().unwrap()["file"].as_str().unwrap();
            let wrong = repo(&format!("problems/{name}/{wrong}"));
            let found = desk
                .run(&["stress", name, &wrong, "--format", "json"])
                .exits(1);
            assert_eq!(found.json()["found"], true, "{name}");
        }
    }
}

#[test]
fn every_game_draws_itself_explains_nonsense_and_gives_a_hint() {
    for name in &names(&Desk::new()) {
        let played = play(&[name], "what\n-5 -5 -5\nhint\nquit\n")
            .exits(0)
            .prints("left unfinished");
        assert_eq!(
            played.stdout.matches("Not a legal move").count(),
            2,
            "{name}"
        );
        assert!(
            played.stdout.lines().all(|line| line.chars().count() <= 80),
            "{name}"
        );
    }
}

#[test]
fn a_lost_game_shows_the_move_that_lost_it() {
    let lost = play(&["gramada", "10"], "hint\n10\n4\n").exits(0);
    lost.prints("The move 2 wins.")
        .prints("Not a legal move")
        .prints("The computer plays 6.")
        .prints("The computer wins.")
        .prints("In round 1 you played 4, which gave the win away: 2 would have won.");
}

#[test]
fn a_game_can_be_won_and_a_hopeless_one_is_not_blamed_on_the_player() {
    play(&["nim", "1 normal", "5"], "1 5\n")
        .exits(0)
        .prints("You win!");
    play(&["gramada", "2", "--lang", "ro"], "1\n")
        .exits(0)
        .prints("Nu ai greșit");
}

#[test]
fn a_bad_position_is_refused_with_an_example() {
    play(&["nim", "two"], "")
        .exits(2)
        .complains("cairn play nim ");
}
